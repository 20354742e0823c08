// The badge library on the console, against the plain model. Every frame is compared, also those between two
// pictures, so nothing may show early or in part.
#include <stdio.h>

#include "tests/badge/model.h"
#include "tests/support/test.h"

enum { BUDGET = 279620, OAM_ENTRIES = 256, CUT_TILES = 127, MAX_FRAMES_A_PICTURE = 60 };

// ---- A project with art that is noise

static ZilchBytes files[TEST_ASSETS];

static void write_project(const char *program)
{
    static const struct {
        const char *path;
        size_t size;
        unsigned limit;
    } art[TEST_ASSETS] = {
        {"game/assets/sheet.nes", 1024 * 16, 256}, {"game/assets/short.nes", 37 * 16, 256},
        {"game/assets/long.nes", 2560 * 16, 256},  {"game/assets/day.nes.pal", 768, 256},
        {"game/assets/night.pal", 192, 256},       {"game/assets/warm.nes.dat", 256, 64},
        {"game/assets/cold.dat", 64, 64},
    };
    test_need_program("sdcc");
    uint64_t seed = 1;
    for (int i = 0; i < TEST_ASSETS; i++) {
        uint8_t *bytes = test_keep(memory_new(art[i].size, 1));
        for (size_t k = 0; k < art[i].size; k++) {
            bytes[k] = (uint8_t)random_below(&seed, art[i].limit);
        }
        files[i] = (ZilchBytes){bytes, art[i].size};
        test_write(art[i].path, bytes, art[i].size);
    }
    test_write_text("game/zilch.json", "{\"format\": 1}");
    test_write_text("game/src/calls.h", test_read_text(test_source_path("tests/badge/calls.h")));
    test_write_text("game/src/main.c", test_read_text(test_source_path(program)));
    assert_succeeded(ZILCH("build", "game"));
}

// ---- The console and the model, side by side

static struct {
    Model model;
    Buffer calls, pictures, results;  // what the console is to do, and what should come of it
    Buffer actual_results;
    size_t calls_read, pictures_shown;
} script;

static void perform_unseen(Call call)
{
    buffer_append(&script.calls, &call, CALL_HEAD_SIZE + strlen(call.text) + 1);
}

static void perform(Call call)
{
    perform_unseen(call);
    int result = model_call(&script.model, &call);
    if (result != NO_RESULT) {
        buffer_append_le16(&script.results, (uint16_t)result);
    }
    if (call.operation == CALL_SHOW) {
        buffer_append(&script.pictures, &script.model.shown, sizeof(Picture));
    }
}

#define CALL(name, ...) ((Call){.operation = CALL_##name, .arguments = {__VA_ARGS__}})

// After the script, the player gets calls that do nothing.
static uint8_t read_port(void *context, uint8_t port)
{
    (void)context;
    assert_int_equal(port, PORT_CALLS);
    if (script.calls_read == script.calls.size) {
        perform_unseen(CALL(COUNT, 0));
    }
    return script.calls.data[script.calls_read++];
}

static void write_port(void *context, uint8_t port, uint8_t value)
{
    (void)context;
    if (port == PORT_CALLS) {
        buffer_append_u8(&script.actual_results, value);
    } else {
        script.pictures_shown++;
    }
}

// The first pixel that differs from a picture, counted from 1; or -1. Before the first, the screen is black.
static int find_difference(const ZilchConsole *console, size_t number)
{
    static const Picture black;
    const Picture *expected =
        number ? (const Picture *)(const void *)script.pictures.data + number - 1 : &black;
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++) {
        const uint16_t *row = zilch_console_picture(console) + y * ZILCH_PICTURE_PITCH;
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
            if (row[x] != expected->pixels[y][x]) {
                return y * ZILCH_SCREEN_WIDTH + x;
            }
        }
    }
    return -1;
}

static void play_script(const char *name)
{
    ZilchPackage package;
    assert_int_equal(zilch_package_parse(&package, test_read("game/build/game.pkg")), ZILCH_PACKAGE_OK);
    ZilchConsole *console =
        zilch_console_init(test_keep(memory_new(zilch_console_size(), 1)), &package,
                           &(ZilchHost){.read_port = read_port, .write_port = write_port});
    size_t count = script.pictures.size / sizeof(Picture), before = 0;
    for (size_t frame = 0; before < count; frame++) {
        assert_true(frame < MAX_FRAMES_A_PICTURE * count);
        before = script.pictures_shown;
        zilch_console_run_frame(console, 0);
        // A badgeShow may also end in the blank lines with which a frame begins.
        int at = find_difference(console, before);
        if (at >= 0 && (script.pictures_shown == before || find_difference(console, before + 1) >= 0)) {
            fail_msg("%s: picture %zu differs at %d, %d, in frame %zu", name, before, at % ZILCH_SCREEN_WIDTH,
                     at / ZILCH_SCREEN_WIDTH, frame);
        }
    }
    assert_int_equal(script.actual_results.size, script.results.size);
    assert_memory_equal(script.actual_results.data, script.results.data, script.results.size);
    buffer_free(&script.calls);
    buffer_free(&script.pictures);
    buffer_free(&script.results);
    buffer_free(&script.actual_results);
    script.calls_read = script.pictures_shown = 0;
}

static void begin(bool is_full)
{
    script.model.files = files;
    perform(CALL(BEGIN, is_full));
    perform(CALL(LOAD_RGB, DAY));
    perform(CALL(LOAD_PALETTE, WARM));
}

// ---- Random calls

static uint64_t seed;

static int16_t between(int low, int high)
{
    return (int16_t)(low + (int)random_below(&seed, (uint32_t)(high - low + 1)));
}

static bool one_in(int count)
{
    return between(1, count) == 1;
}

// As a rule within the range, but at times just outside it, or anything at all.
static int16_t about(int low, int high)
{
    return one_in(12)  ? (int16_t)random_next(&seed)
           : one_in(8) ? between(high - 1, high + 2)
                       : between(low, high);
}

static void randomise_text(Call *call, int longest)
{
    for (int i = 0, length = between(0, longest); i < length; i++) {
        call->text[i] = (char)(one_in(4) ? ' ' : between(1, 255));
    }
    call->value = one_in(8) ? 999999999 + (uint32_t)between(0, 1) : random_next(&seed) >> between(0, 31);
}

// A letter for each argument says what it is, and so what its range is.
static int16_t random_argument(char letter)
{
    switch (letter) {
    case 'a': return between(0, TEST_ASSETS - 1);
    case 'A': return between(0, DAY);
    case 'b': return about(0, 255);
    case 'c': return about(-1, 31);
    case 'e': return about(0, 63);
    case 'f': return between(0, 1);
    case 'F': return about(0, 2559);
    case 'j': return about(0, script.model.height / 8 - 1);
    case 'm': return about(0, script.model.width / 8 - 1);
    case 'n': return one_in(2) ? between(0, 40) : about(0, 400);
    case 'p': return about(0, 15);
    case 's': return between(0, 4);
    case 't': return about(0, 1023);
    case 'x': return about(-30, script.model.width + 8);
    default: return about(-30, script.model.height + 8);
    }
}

static Call random_call(Operation operation)
{
    static const char *const arguments[CALL_COUNT] = {
        [CALL_LOAD_RGB] = "a",
        [CALL_LOAD_PALETTE] = "a",
        [CALL_UPDATE_PALETTE] = "ee",
        [CALL_UPDATE_RGB] = "ebbb",
        [CALL_BORDER] = "bbb",
        [CALL_LOAD_PATTERN] = "Atn",
        [CALL_LOAD_PATTERN_FROM] = "AFtn",
        [CALL_TILE] = "ccpep",
        [CALL_TILE_FLAGS] = "ccpepb",
        [CALL_TILE_NUMBER] = "cctp",
        [CALL_TILE_NUMBER_FLAGS] = "cctpb",
        [CALL_FILL] = "cccctp",
        [CALL_FILL_XY] = "ccccpep",
        [CALL_SET_TYPE] = "ccb",
        [CALL_GET_TYPE] = "cc",
        [CALL_GET_VALUE] = "cc",
        [CALL_SET_PALETTE] = "ccp",
        [CALL_DIRECT] = "cct",
        [CALL_WINDOW] = "bb",
        [CALL_SLICE] = "cb",
        [CALL_JUMP] = "jc",
        [CALL_CLEAR_JUMP] = "j",
        [CALL_ROLLOVER] = "cc",
        [CALL_SPRITE_WINDOW] = "xyxy",
        [CALL_SPRITE] = "xypesspff",
        [CALL_SPRITE_TILE] = "xypepff",
        [CALL_SPRITE_NUMBER] = "xytpff",
        [CALL_CLEAR_SPRITE] = "",
        [CALL_ASCII_BASE] = "t",
        [CALL_MARGINS] = "mc",
        [CALL_TEXT] = "cc",
        [CALL_TEXT_WRAPPED] = "mc",
        [CALL_DECIMAL] = "cc",
        [CALL_DECIMAL_CENTERED] = "c",
        [CALL_SPRITE_TEXT] = "xyp",
        [CALL_SPRITE_DECIMAL] = "xyp",
        [CALL_SPRITE_DECIMAL_RIGHT] = "xyp",
    };
    Call call = {.operation = (int16_t)operation};
    for (int i = 0; arguments[operation][i]; i++) {
        call.arguments[i] = random_argument(arguments[operation][i]);
    }
    if (operation >= CALL_TEXT) {
        randomise_text(&call, operation == CALL_SPRITE_TEXT ? 10 : CALL_TEXT_SIZE - 1);
    }
    if (operation == CALL_DIRECT) {
        call.arguments[2] = (int16_t)random_next(&seed);
    }
    return call;
}

// At times it is empty, a few pixels wide, or the whole view.
static Call random_sprite_window(void)
{
    Call call = random_call(CALL_SPRITE_WINDOW);
    for (int axis = 0; axis < 2 && !one_in(10); axis++) {
        int side = axis ? script.model.height : script.model.width;
        call.arguments[axis] = one_in(3) ? between(-1, 2) : between(0, side / 2);
        call.arguments[axis + 2] = (int16_t)(one_in(3)   ? side - between(0, 3)
                                             : one_in(6) ? call.arguments[axis] + between(0, 9)
                                                         : between(side / 2, side));
    }
    return call;
}

// The sprites' tiles stay within the limits, even if every one is cut.
static void random_picture(void)
{
    int tiles_left = CUT_TILES;
    for (int count = between(0, 90); count > 0; count--) {
        Operation operation = one_in(3) ? CALL_SPRITE : (Operation)between(CALL_LOAD_RGB, CALL_COUNT - 1);
        Call call = operation == CALL_SPRITE_WINDOW ? random_sprite_window() : random_call(operation);
        int tiles = operation == CALL_SPRITE ? call.arguments[4] * call.arguments[5]
                    : operation >= CALL_SPRITE_TEXT
                        ? 10
                        : operation == CALL_SPRITE_TILE || operation == CALL_SPRITE_NUMBER;
        bool is_rare = operation == CALL_CLEAR_SPRITE || operation == CALL_JUMP ||
                       operation == CALL_LOAD_PATTERN || operation == CALL_LOAD_PATTERN_FROM;
        if (tiles <= tiles_left && (!is_rare || one_in(4))) {
            tiles_left -= tiles;
            perform(call);
        }
    }
    perform(CALL(SHOW, 0));
}

static void check_random_calls(bool is_full)
{
    for (int round = 0; round < 3; round++) {
        begin(is_full != (round == 1));
        perform(CALL(LOAD_PATTERN, SHEET, 0, round == 0 ? 700 : 1024));
        for (int picture = 0; picture < 40; picture++) {
            random_picture();
        }
        for (int16_t i = 0; i < 32 * 32; i += 7) {
            perform(CALL(GET_TYPE, i % 32, i / 32));
            perform(CALL(GET_VALUE, i % 32, i / 32));
        }
        perform(CALL(SHOW, 0));
    }
    play_script("random calls");
}

static void check_scrolling(bool is_full)
{
    begin(is_full);
    perform(CALL(LOAD_PATTERN, SHEET, 0, 1024));
    for (int16_t i = 0; i < 32 * 32; i++) {
        perform(CALL(TILE_NUMBER, i % 32, i / 32, i, between(0, 7)));
    }
    for (int picture = 0; picture < 100; picture++) {
        perform(random_call(CALL_WINDOW));
        perform(one_in(2) ? random_call(CALL_ROLLOVER) : CALL(ROLLOVER, 0, 31));
        int slices = between(1, 8), jumps = one_in(8) ? 1 : between(2, 30);
        for (int16_t row = 0; row < 32; row++) {
            perform(one_in(jumps) ? CALL(JUMP, row, between(0, 31)) : CALL(CLEAR_JUMP, row));
            if (one_in(slices)) {
                perform(CALL(SLICE, row, between(0, 255)));
            }
        }
        perform(CALL(SHOW, 0));
    }
    play_script("scrolling");
}

// One to a picture, as the window may cut over 100 of its tiles.
static void check_large_sprites(bool is_full)
{
    begin(is_full);
    perform(CALL(LOAD_PATTERN_FROM, LONG_SHEET, 1001, 0, 1024));
    for (int picture = 0; picture < 100; picture++) {
        perform(random_sprite_window());
        Call call = random_call(CALL_SPRITE);
        for (int axis = 0; axis < 2; axis++) {
            int tiles = one_in(6) ? between(1, 255) : between(1, 34);
            call.arguments[4 + axis] = (int16_t)tiles;
            call.arguments[axis] = (int16_t)(call.arguments[axis] - between(0, 8 * tiles));
        }
        perform(call);
        perform(CALL(SHOW, 0));
    }
    play_script("large sprites");
}

// ---- Limits: what is past them is left out, and nothing else changes

static void check_limits(void)
{
    begin(true);
    perform(CALL(LOAD_PATTERN, SHEET, 0, 1024));
    for (int i = 0; i < 2 * OAM_ENTRIES; i++) {
        Call call = CALL(SPRITE, i % 20 * 11, i / 20 * 7, i % 16, i / 16, 2, 1, i % 16);
        (i < OAM_ENTRIES ? perform : perform_unseen)(call);
    }
    perform(CALL(SHOW, 0));
    for (int i = 0; i < 3 * CUT_TILES; i++) {
        int x = i % 20 * 11, y = i / 20 * 9;
        perform(CALL(SPRITE_WINDOW, x + 1, y + 1, x + 6, y + 5));
        (i < CUT_TILES ? perform : perform_unseen)(CALL(SPRITE_NUMBER, x, y, i, i % 16));
    }
    perform(CALL(SPRITE_WINDOW, 0, 100, 239, 191));
    perform_unseen(CALL(SPRITE, 100, 96, 0, 0, 16, 1));
    perform(CALL(SPRITE, 100, 150, 0, 0, 3, 3));
    perform(CALL(SHOW, 0));
    perform(CALL(SHOW, 0));
    play_script("limits");
}

// SDCC is slow, so one program serves them all.
TEST(the_console_matches_the_model)
{
    write_project("tests/data/badge/player.c");
    seed = 10;
    for (int is_full = 0; is_full < 2; is_full++) {
        check_scrolling(is_full);
        check_large_sprites(is_full);
        check_random_calls(is_full);
    }
    check_limits();
}

// ---- The model itself, against cases worked out from the rules

static void assert_wraps(const char *text, int16_t x, const char *expected)
{
    Call call = CALL(TEXT_WRAPPED, x, 0);
    snprintf(call.text, sizeof call.text, "%s", text);
    model_call(&script.model, &CALL(BEGIN, 0));
    model_call(&script.model, &CALL(MARGINS, 0, 5));
    model_call(&script.model, &call);
    for (int i = 0; expected[i]; i++) {
        int tile = script.model.cells[i / 7][i % 7].tile;
        assert_int_equal(i % 7 == 6 ? '|' : tile ? tile : '.', expected[i]);
    }
}

TEST(the_model_wraps_words_by_the_rules)
{
    assert_wraps("  a   b cde", 0, "a b ..|cde...");
    assert_wraps("abcde fg", 0, "abcde |fg....");
    assert_wraps("abcdef gh", 0, "abcdef|gh....");
    assert_wraps("abcdefgh", 0, "abcde-|fgh...");
    assert_wraps("abcd", 3, "...ab-|cd....");
}

// ---- Speed, in the console's own T-states

static unsigned long most_work(const char *pad)
{
    test_write_text("pad.txt", pad);
    assert_succeeded(ZILCH("profile", "game/build/game.pkg", "--frames", "140", "--input", "pad.txt",
                           "--frame-times", "frames.csv"));
    unsigned long most = 0;
    for (const char *line = strstr(test_read_text("frames.csv"), "\n20,"); line && line[1];
         line = strchr(line + 1, '\n')) {
        unsigned long work = strtoul(strchr(line, ',') + 1, NULL, 10);
        most = work > most ? work : most;
    }
    return most;
}

TEST(a_typical_frame_takes_under_a_third_of_the_time)
{
    write_project("tests/data/badge/typical.c");
    static const char *const pads[][2] = {{"0\n", "0 a\n"}, {"0 b\n", "0 a b\n"}};
    for (size_t view = 0; view < COUNT_OF(pads); view++) {
        unsigned long inside = most_work(pads[view][0]), crossing = most_work(pads[view][1]);
        print_message("%lu T-states, and %lu with sprites crossing the window\n", inside, crossing);
        assert_in_range(inside, BUDGET / 20, BUDGET / 4);
        assert_in_range(crossing, inside + 1, BUDGET * 31 / 100);
    }
}
