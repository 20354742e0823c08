// The console: brings the board up, loads the card's game and plays it. docs/raspberry-pi.md describes it.
//
// There is one core and no interrupt. The main line of the program works the card, and whenever it would wait
// it calls keep_going(), which runs the next frame if that is due. So a slow card never holds up a game.
#include <stdio.h>

#include "players/common/pad_script.h"
#include "players/pi/hdmi_sound.h"
#include "players/pi/input.h"
#include "players/pi/kernel.h"
#include "players/pi/portable/card_saves.h"
#include "players/pi/portable/display.h"
#include "players/pi/portable/frame_loop.h"
#include "players/pi/portable/gpio.h"
#include "players/pi/portable/mailbox.h"
#include "players/pi/portable/message.h"
#include "players/pi/portable/sd.h"
#include "players/pi/portable/serial.h"
#include "players/pi/screens.h"

#define CONFIG "config.sys"
#define REPLAY "replay.txt"

enum {
    LED_PIN = 29,  // lit when low
    LED_AFTERGLOW_FRAMES = 6,
    LED_BLINK_FRAMES = 8,
    RESET_FRAMES = 16,
    MISTAKES_FRAMES = 10 * ZILCH_FRAME_RATE,
    MAX_REPLAY_SIZE = 1 << 20,
    IDLE_MICROSECONDS = 500,
};

static Sd sd;
static Fat fat;
static CardSaves saves;
static FrameLoop loop;
static bool has_input;

// ---- Between frames

static void keep_going(void)
{
    serial_pump();
    if (has_input) {
        input_poll();
    }
    frame_loop_step(&loop);
}

static void idle(void)
{
    keep_going();
    board_delay(IDLE_MICROSECONDS);
}

static void light_led(bool is_lit)
{
    gpio_set(LED_PIN, !is_lit);
}

// ---- Frames of text

static const uint16_t *page;

static const uint16_t *page_frame(void)
{
    return page;
}

static void show_page(const char *heading, const char *text)
{
    page = screen_of_text(heading, text);
    loop.run_frame = page_frame;
}

static _Noreturn PRINTF_LIKE(1) void halt(const char *format, ...)
{
    char text[256];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    serial_log("%s", text);
    show_page("The game cannot start", text);
    light_led(false);
    for (;;) {
        idle();
    }
}

static unsigned mistakes_frames_left;

// A fresh press ends it early. A button that is down from the start may be the very mistake.
static const uint16_t *mistakes_frame(void)
{
    static uint8_t held = 0xFF;
    uint8_t buttons = input_take_buttons();
    mistakes_frames_left = buttons & ~held ? 0 : mistakes_frames_left - 1;
    held = buttons;
    return page;
}

static void show_config_mistakes(const char *mistakes)
{
    for (Span rest = span_of(mistakes), line; span_take_line(&rest, &line);) {
        serial_log("%.*s", SPAN_ARGS(line));
    }
    show_page("Press a button to go on", mistakes);
    loop.run_frame = mistakes_frame;
    for (mistakes_frames_left = MISTAKES_FRAMES; mistakes_frames_left > 0;) {
        idle();
    }
    show_page("Zilch", "Loading...");
}

static const uint16_t *tester_frame(void)
{
    input_take_buttons();
    return screen_of_text("", input_tester_text());
}

// ---- Frames of the game

static ZilchConsole *console;
static PadScript replay;

// The log tells each change as a pad script would, so that `zilch run` can play the same game again.
static uint8_t take_buttons(void)
{
    static PadChange latest;
    static uint32_t frame;
    uint8_t buttons = input_take_buttons() | pad_script_buttons(&replay, ++frame);
    if (buttons != latest.buttons) {
        latest = (PadChange){frame, buttons};
        Buffer line = {0};
        pad_script_format(&line, latest);
        serial_log("Pad: %.*s", (int)line.size - 1, buffer_text(&line));
        buffer_free(&line);
    }
    return buttons;
}

static void show_saves_on_led(void)
{
    static unsigned frames, afterglow;
    CardSavesState state = card_saves_state(&saves);
    afterglow = state == SAVES_WRITING ? LED_AFTERGLOW_FRAMES : afterglow - (afterglow > 0);
    light_led(state == SAVES_FAILING ? frames++ / LED_BLINK_FRAMES % 2 == 0 : afterglow > 0);
}

static const uint16_t *game_frame(void)
{
    static unsigned grey_frames;
    if (grey_frames == 0) {
        uint8_t buttons = take_buttons();
        zilch_console_run_frame(console, buttons);
        hdmi_sound_play(zilch_console_samples(console));
        grey_frames = (buttons & ZILCH_RESET_BUTTONS) == ZILCH_RESET_BUTTONS ? RESET_FRAMES : 0;
    }
    show_saves_on_led();
    if (grey_frames > 0) {
        grey_frames--;
        return screen_with_messages(screen_of_reset());
    }
    return screen_with_messages(zilch_console_picture(console));
}

// ---- The card's files

// Reads a file into memory that is never freed: at most a byte past `limit`, so that the reader sees it is
// too long.
static CardStatus read_file(const char *name, uint32_t limit, ZilchBytes *content)
{
    *content = (ZilchBytes){0};
    FatFile file;
    CardStatus status = fat_find(&fat, name, &file);
    if (status) {
        return status;
    }
    uint32_t size = file.size <= limit ? file.size : limit + 1;
    uint8_t *bytes = memory_new(size, 1);
    *content = (ZilchBytes){bytes, size};
    status = fat_read(&fat, &file, bytes, size);
    content->size = status ? 0 : size;
    return status;
}

static ZilchBytes read_optional_file(const char *name, uint32_t limit)
{
    ZilchBytes content;
    CardStatus status = read_file(name, limit, &content);
    if (status && status != CARD_NO_SUCH_FILE) {
        message_show("Cannot read %s. %s", name, card_status_text(status));
    }
    return content;
}

static void read_replay(void)
{
    Source source = source_from_bytes(REPLAY, read_optional_file(REPLAY, MAX_REPLAY_SIZE));
    Diagnostics diag = {0};
    if (source.text.length > MAX_REPLAY_SIZE) {
        message_show(REPLAY " is over 1 MiB, and is not played.");
    } else if (!pad_script_parse(&replay, &source, &diag)) {
        message_show("%.*s", SPAN_ARGS(span_before(span_of(buffer_text(&diag.text)), '\n')));
        pad_script_free(&replay);
    }
    diag_free(&diag);
}

static void load_game(void)
{
    ZilchBytes file;
    CardStatus reading = read_file(CARD_GAME, ZILCH_MAX_PACKAGE_SIZE, &file);
    if (reading) {
        halt("Cannot read " CARD_GAME ". %s", card_status_text(reading));
    }
    ZilchPackage package;
    ZilchPackageStatus parsing = zilch_package_parse(&package, file);
    if (parsing) {
        halt("Cannot play " CARD_GAME ": %s. Copy it to the card again.", zilch_package_status_text(parsing));
    }
    saves.fat = &fat;
    card_saves_read(&saves);
    read_replay();
    ZilchHost host = {.context = &saves, .load = card_saves_load, .save = card_saves_store};
    console = zilch_console_init(memory_new(1, zilch_console_size()), &package, &host);
    serial_log("Playing " CARD_GAME ", %zu bytes, with %s", file.size,
               zilch_path_name(zilch_console_path(console)));
}

// ---- The start

static void start_board(void)
{
    gpio_configure(LED_PIN, GPIO_OUTPUT, GPIO_PULL_NONE);
    light_led(true);
    mailbox_raise_clock(MAILBOX_CLOCK_ARM);
    serial_start();
    serial_log("Zilch " ZILCH_VERSION " at %u MHz", mailbox_clock_rate(MAILBOX_CLOCK_ARM) / 1000000);
    if (!display_start()) {
        serial_log("The firmware gives no frame buffer, so there is no picture");
    }
    show_page("Zilch", "Loading...");
}

void kernel_main(void)
{
    start_board();
    fat.card = sd_start(&sd, keep_going);
    CardStatus status = fat_mount(&fat, CARD_GAME);
    if (status) {
        halt("%s", card_status_text(status));
    }
    input_init(read_optional_file(CONFIG, INPUT_MAX_CONFIG_SIZE));
    has_input = true;
    if (input_config_mistakes()) {
        show_config_mistakes(input_config_mistakes());
    }
    if (input_wants_tester()) {
        light_led(false);
        for (loop.run_frame = tester_frame;;) {
            idle();
        }
    }
    load_game();
    hdmi_sound_init();
    loop = (FrameLoop){.run_frame = game_frame, .next_report = ZILCH_FRAME_RATE};
    card_saves_survey(&saves);
    for (;;) {
        if (!card_saves_write_next(&saves)) {
            idle();
        }
    }
}
