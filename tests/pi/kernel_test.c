// The whole kernel, under QEMU, from the card to the screen and back.
#include <time.h>

#include "players/common/picture.h"
#include "players/pi/portable/message.h"
#include "tests/pi/usb_pad.h"
#include "tests/support/games.h"
#include "tests/support/tally_game.h"

enum { PAPER = RGB555(1, 2, 6), MESSAGE_RED = RGB555(14, 0, 0), GPIO_LEVELS = 0x200034, LED = 1 << 29 };
#define RAM (0U - 0x3F000000)  // as an offset from the registers

static void copy_game(const char *path)
{
    ZilchBytes game = test_read(path);
    test_write("game.pkg", game.data, game.size);
}

// The frame that the next "Pad:" line names, which must tell of these buttons.
static unsigned long await_pad(Qemu *qemu, const char *buttons)
{
    char *rest;
    unsigned long frame = strtoul(qemu_await_log(qemu, "Pad: ") + strlen("Pad: "), &rest, 10);
    rest += *rest == ' ';
    assert_string_equal(test_format("%.*s", (int)strcspn(rest, "\r\n"), rest), buttons);
    return frame;
}

// The log's "Pad:" lines are a pad script. Returns the checksums of the frames that a headless run of it
// shows.
static const char *play_headless(unsigned long frames)
{
    Buffer script = {0};
    buffer_printf(&script, "0\n");
    for (const char *line = qemu_log(); (line = strstr(line, "Pad: "));) {
        line += strlen("Pad: ");
        buffer_append(&script, line, strcspn(line, "\n") + 1);
    }
    test_write_text("play.txt", test_keep(script.data));
    Run run = ZILCH("run", "game.pkg", "--headless", "--frames", test_format("%lu", frames), "--input",
                    "play.txt", "--frame-log", "-");
    assert_succeeded(run);
    return run.out;
}

static const char *checksum_on_screen(Qemu *qemu)
{
    return test_format(" %08x\n", picture_checksum(qemu_picture(qemu)));
}

// Holds buttons on the USB pad, or on the pins for NULL, for some frames.
static unsigned long hold(Qemu *qemu, UsbPad *pad, uint8_t buttons, const char *names)
{
    if (pad) {
        usb_pad_hold(pad, buttons);
    } else {
        qemu_hold_gpio_pad(qemu, buttons);
    }
    unsigned long frame = await_pad(qemu, names);
    nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    return frame;
}

TEST(a_game_plays_through_usb_and_gpio_as_it_does_headless)
{
    qemu_need();
    copy_game(TEST_BUILD_DIR "/examples/starling.pkg");
    qemu_make_card("card.img", 64, WORDS("game.pkg"));
    Qemu qemu = qemu_start("card.img", NULL);
    assert_contains(qemu_await_log(&qemu, "Playing game.pkg"), "with neon");
    qemu_await_log(&qemu, "60 frames");
    hold(&qemu, NULL, ZILCH_BUTTON_START, "start");
    hold(&qemu, NULL, ZILCH_BUTTON_LEFT | ZILCH_BUTTON_A, "left a");
    hold(&qemu, NULL, 0, "");
    const char *after_gpio = checksum_on_screen(&qemu);
    UsbPad pad = usb_pad_plug(&qemu, &shape_hat, USB_PAD_BEHIND_HUB);
    hold(&qemu, &pad, ZILCH_BUTTON_UP | ZILCH_BUTTON_RIGHT | ZILCH_BUTTON_A, "up right a");
    hold(&qemu, &pad, ZILCH_BUTTON_DOWN, "down");
    const char *after_usb = checksum_on_screen(&qemu);
    unsigned long frames = hold(&qemu, &pad, 0, "");
    qemu_stop(&qemu);

    const char *played = play_headless(frames);
    assert_contains(played, after_gpio);
    assert_contains(strstr(played, after_gpio) + 1, after_usb);
    Run idle =
        ZILCH("run", "game.pkg", "--headless", "--frames", test_format("%lu", frames), "--frame-log", "-");
    assert_null(strstr(idle.out, after_usb));
}

TEST(a_scene_that_changes_on_every_line_matches_headless)
{
    qemu_need();
    copy_game(test_source_path("tests/data/probes/raster-race.pkg"));
    test_write_text("replay.txt", "\xEF\xBB\xBF"
                                  "5 A\r\n");
    qemu_make_card("card.img", 4096, WORDS("game.pkg", "replay.txt"));
    Qemu qemu = qemu_start("card.img", NULL);
    assert_int_equal(await_pad(&qemu, "a"), 5);
    qemu_await_log(&qemu, "60 frames");
    const char *checksum = checksum_on_screen(&qemu);
    unsigned long frames = hold(&qemu, NULL, ZILCH_BUTTON_B, "a b");
    qemu_stop(&qemu);
    assert_contains(play_headless(frames), checksum);
}

// The screen has the colour of the last buttons pressed. They are the last byte of a save of all 16 KiB of
// RAM.
static void write_remembering_game(void)
{
    enum { CPL = 0x2F, OR_A = 0xB7, JR_Z = 0x28, LOOP = 8 };
    // clang-format off
    test_write_game("game.pkg", CODE(
        LD_BC(0xC000), LD_HL(0x4000), IN_A(0xDA),
        WAIT_FOR_VBLANK, IN_A(0xA0), CPL, OR_A, JR_Z, 5,
        STORE_A(0xFFFF), OUT_A(0xDA),
        LOAD_A(0xFFFF), STORE_A(0x9800), JP(LOOP)));
    // clang-format on
}

static void await_led(Qemu *qemu, bool is_lit)
{
    for (int looks = 0; !(qemu_read(qemu, GPIO_LEVELS) & LED) != is_lit; looks++) {
        assert_true(looks < 10000);
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
}

TEST(a_save_outlasts_the_power_on_small_and_large_cards)
{
    qemu_need();
    write_remembering_game();
    for (unsigned mebibytes = 64; mebibytes <= 4096; mebibytes *= 64) {
        qemu_make_card("card.img", mebibytes, WORDS("game.pkg"));
        Qemu qemu = qemu_start("card.img", NULL);
        qemu_await_log(&qemu, "Playing");
        await_led(&qemu, false);
        qemu_hold_gpio_pad(&qemu, ZILCH_BUTTON_A);
        qemu_await_log(&qemu, "Saved save.dat");
        qemu_hold_gpio_pad(&qemu, ZILCH_BUTTON_UP);
        qemu_await_log(&qemu, "Saved save.dat");
        await_led(&qemu, false);
        qemu_stop(&qemu);

        Run save = test_run(WORDS("mtype", "-i", qemu_card_volume("card.img"), "::save.dat"));
        assert_int_equal(save.out_size, ZILCH_MAX_SAVE_SIZE);
        assert_int_equal((uint8_t)save.out[ZILCH_MAX_SAVE_SIZE - 1], ZILCH_BUTTON_UP);

        qemu = qemu_start("card.img", NULL);
        qemu_await_log(&qemu, "Playing");
        qemu_await_pixel(&qemu, 100, 100, ZILCH_BUTTON_UP);
        qemu_stop(&qemu);
    }
}

TEST(the_led_is_lit_while_the_card_is_behind)
{
    qemu_need();
    test_write_tally_game("game.pkg");
    qemu_make_card("card.img", 64, WORDS("game.pkg"));
    Qemu qemu = qemu_start("card.img", NULL);
    qemu_await_log(&qemu, "Saved save007.dat");
    qemu_await_log(&qemu, "Saved save007.dat");
    assert_int_equal(qemu_read(&qemu, GPIO_LEVELS) & LED, 0);
    qemu_stop(&qemu);
}

TEST(the_game_goes_on_without_its_card_and_resets_from_the_pad)
{
    qemu_need();
    write_remembering_game();
    qemu_make_card("card.img", 64, WORDS("game.pkg"));
    Qemu qemu = qemu_start("card.img", NULL);
    qemu_await_log(&qemu, "60 frames");
    qemu_command(&qemu, "eject", "{\"device\":\"sd0\",\"force\":true}");
    qemu_hold_gpio_pad(&qemu, ZILCH_BUTTON_DOWN);
    qemu_await_log(&qemu, "Cannot save save.dat.");
    qemu_await_pixel(&qemu, 0, 10, MESSAGE_RED);
    qemu_await_pixel(&qemu, 100, 100, ZILCH_BUTTON_DOWN);
    qemu_command(&qemu, "blockdev-change-medium",
                 "{\"device\":\"sd0\",\"filename\":\"card.img\",\"format\":\"raw\"}");

    qemu_hold_gpio_pad(&qemu, ZILCH_RESET_BUTTONS);
    qemu_await_pixel(&qemu, 100, 100, RGB555(4, 4, 4));
    qemu_hold_gpio_pad(&qemu, 0);
    qemu_await_pixel(&qemu, 100, 100, ZILCH_BUTTON_DOWN);
    qemu_await_log(&qemu, "Saved save.dat after all.");
    qemu_stop(&qemu);
}

// Waits for a line of the log, and for the same words on the screen.
static void assert_tells(Qemu *qemu, const char *message)
{
    const char *line = qemu_await_log(qemu, message);
    static uint16_t expected[ZILCH_PICTURE_PITCH * ZILCH_SCREEN_HEIGHT];
    Canvas canvas = canvas_of_picture(expected);
    enum { TEXT_TOP = 22 };
    int bottom = message_draw_text(canvas, TEXT_TOP, test_format("%.*s", (int)strcspn(line, "\r"), line),
                                   RGB555(31, 31, 31), PAPER);
    size_t start = TEXT_TOP * ZILCH_PICTURE_PITCH,
           size = (size_t)(bottom - TEXT_TOP) * ZILCH_PICTURE_PITCH * 2;
    for (int looks = 0; memcmp(qemu_picture(qemu) + start, expected + start, size) != 0; looks++) {
        assert_true(looks < 500);
    }
    qemu_stop(qemu);
}

TEST(what_keeps_a_game_from_starting_is_told_on_screen_and_in_the_log)
{
    Qemu qemu = qemu_start(NULL, NULL);
    assert_tells(&qemu, "There is no card");

    qemu_make_card("card.img", 64, NULL);
    qemu = qemu_start("card.img", NULL);
    assert_tells(&qemu, "Cannot read game.pkg. It is not on the card.");

    test_write_text("game.pkg", "<html>Not found</html>");
    qemu_make_card("card.img", 64, WORDS("game.pkg"));
    qemu = qemu_start("card.img", NULL);
    assert_tells(&qemu, "Cannot play game.pkg: ");
}

TEST(a_mistake_in_config_sys_shows_until_a_button_is_pressed)
{
    qemu_need();
    write_remembering_game();
    test_write_text("CONFIG.SYS", "JUMP BUTTON_1\n");
    qemu_make_card("card.img", 64, WORDS("game.pkg", "CONFIG.SYS"));
    Qemu qemu = qemu_start("card.img", NULL);
    qemu_await_log(&qemu, "JUMP BUTTON_1");
    qemu_await_pixel(&qemu, 0, 0, PAPER);
    assert_null(strstr(qemu_log(), "Playing"));
    qemu_hold_gpio_pad(&qemu, ZILCH_BUTTON_B);
    qemu_await_pixel(&qemu, 100, 100, ZILCH_BUTTON_B);
    qemu_stop(&qemu);
}

TEST(the_kernel_also_starts_from_where_newer_firmware_loads_it)
{
    enum { DISTANCE = 0x200000 - 0x80000, BRANCH = 0x14000000 };
    qemu_need();
    ZilchBytes kernel = test_read(PI_KERNEL);
    uint8_t *moved = test_keep(memory_new(DISTANCE + kernel.size, 1));
    write_le32(moved, BRANCH | DISTANCE / 4);
    memcpy(moved + DISTANCE, kernel.data, kernel.size);
    test_write("moved.img", moved, DISTANCE + kernel.size);
    Qemu qemu = qemu_start(NULL, WORDS("-kernel", "moved.img", "-S"));
    assert_int_equal(qemu_read(&qemu, RAM + 0x200000), read_le32(kernel.data));
    qemu_command(&qemu, "cont", NULL);
    assert_tells(&qemu, "There is no card");
}

TEST(a_fault_of_the_kernels_own_is_shown)
{
    test_need_program("aarch64-linux-gnu-nm");
    Qemu qemu = qemu_start(NULL, NULL);
    qemu_await_log(&qemu, "There is no card");
    Run symbols =
        test_run(WORDS("aarch64-linux-gnu-nm", "-P", (TEST_BUILD_DIR "/raspberry-pi/pi/kernel.elf")));
    assert_contains(symbols.out, "\nframe_loop_step T ");
    uint32_t address = (uint32_t)strtoul(strstr(symbols.out, "\nframe_loop_step T ") + 19, NULL, 16);
    qemu_write(&qemu, RAM + address, 0);
    Qemu again = qemu;
    assert_contains(qemu_await_log(&again, "stopped at an undefined instruction"),
                    test_format("PC %X,", address));
    assert_tells(&qemu, "Zilch ");
}
