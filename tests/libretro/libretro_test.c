// The libretro core, in a frontend of our own and in RetroArch.
#include <png.h>

#include "tests/libretro/frontend.h"
#include "tests/support/tally_game.h"

// The layout that docs/libretro.md promises.
enum {
    SRM_SIGNATURE = 16384,
    SRM_VERSION = SRM_SIGNATURE + 8,
    SRM_TALLY_BANK = (3 + TALLY_BANK) * ZILCH_BANK_SIZE,
    SRM_SIZE = 259 * ZILCH_BANK_SIZE,
    SAVE_FAILED = 0x7F00,  // as the game shows it
};

#define CONCERT test_source_path("tests/data/cross/concert.pkg")

// Returns the save RAM.
static uint8_t *load_tally_game(void)
{
    test_write_tally_game("tally.pkg");
    assert_true(frontend_load("tally.pkg"));
    assert_int_equal(CORE(retro_get_memory_size)(RETRO_MEMORY_SAVE_RAM), SRM_SIZE);
    return CORE(retro_get_memory_data)(RETRO_MEMORY_SAVE_RAM);
}

static uint8_t *serialize(size_t size)
{
    uint8_t *state = test_keep(memory_new(size, 1));
    assert_int_equal(CORE(retro_serialize_size)(), size);
    assert_true(CORE(retro_serialize)(state, size));
    return state;
}

static void assert_same_as(ZilchConsole *console)
{
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++) {
        const uint16_t *row = zilch_console_picture(console) + y * ZILCH_PICTURE_PITCH;
        assert_int_equal(memcmp(frontend.picture[y], row, sizeof frontend.picture[y]), 0);
    }
    assert_memory_equal(frontend.samples, zilch_console_samples(console), sizeof frontend.samples);
}

TEST(picture_and_sound_are_the_consoles_even_under_run_ahead_and_after_a_reset)
{
    ZilchPackage package;
    assert_int_equal(zilch_package_parse(&package, test_read(CONCERT)), ZILCH_PACKAGE_OK);
    ZilchConsole *console =
        zilch_console_init(test_keep(memory_new(zilch_console_size(), 1)), &package, NULL);
    assert_true(frontend_load(CONCERT));
    size_t size = CORE(retro_serialize_size)();
    for (int frame = 1; frame <= 130; frame++) {
        if (frame == 120) {
            CORE(retro_reset)();
            zilch_console_run_frame(console, ZILCH_RESET_BUTTONS);
        }
        frontend_run(1);
        zilch_console_run_frame(console, 0);
        assert_same_as(console);
        if (frame % 22 == 1) {
            const uint8_t *state = serialize(size);
            frontend_run(3);
            assert_true(CORE(retro_unserialize)(state, size));
        }
    }
}

TEST(each_button_reaches_the_game)
{
    static const unsigned ids_by_bit[] = {
        RETRO_DEVICE_ID_JOYPAD_B,     RETRO_DEVICE_ID_JOYPAD_A,     RETRO_DEVICE_ID_JOYPAD_SELECT,
        RETRO_DEVICE_ID_JOYPAD_START, RETRO_DEVICE_ID_JOYPAD_RIGHT, RETRO_DEVICE_ID_JOYPAD_LEFT,
        RETRO_DEVICE_ID_JOYPAD_DOWN,  RETRO_DEVICE_ID_JOYPAD_UP,
    };
    load_tally_game();
    for (unsigned bit = 0; bit < COUNT_OF(ids_by_bit); bit++) {
        frontend.pad = 1u << ids_by_bit[bit];
        frontend_run(2);
        assert_int_equal(frontend.picture[100][100], 1 << bit);
    }
}

TEST(a_save_dat_will_do_as_save_ram)
{
    uint8_t *ram = load_tally_game();
    write_le16(ram, 1000);
    frontend_run(5);
    assert_int_equal(read_le16(ram) - 1000, ram[SRM_TALLY_BANK]);
    assert_string_equal(ram + SRM_SIGNATURE, "ZILCHSV");
}

TEST(save_ram_from_a_later_version_is_left_alone)
{
    uint8_t *ram = load_tally_game();
    memcpy(ram + SRM_SIGNATURE, "ZILCHSV", 8);
    ram[SRM_VERSION] = 2;
    uint32_t before = test_crc32(ram, SRM_SIZE);
    frontend_run(3);
    assert_int_equal(test_crc32(ram, SRM_SIZE), before);
    assert_int_equal(frontend.picture[100][100], SAVE_FAILED);
    assert_contains(frontend.message, "a later Zilch");
}

TEST(only_run_ahead_and_netplay_take_saves_back)
{
    static const struct {
        int state_context, audio_video_enable, frames_kept;
    } frontends[] = {
        {RETRO_SAVESTATE_CONTEXT_NORMAL, 3, 5},
        {RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_INSTANCE, 3, 0},
        {RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY, 3, 0},
        {-1, 7, 0},
        {-1, 3, 5},
        {-1, -1, 5},
    };
    const uint8_t *ram = load_tally_game();
    size_t size = CORE(retro_serialize_size)();
    frontend_run(1);
    for (size_t i = 0; i < COUNT_OF(frontends); i++) {
        frontend.state_context = frontends[i].state_context;
        frontend.audio_video_enable = frontends[i].audio_video_enable;
        int tally = ram[0];
        const uint8_t *state = serialize(size);
        frontend_run(5);
        assert_true(CORE(retro_unserialize)(state, size));
        assert_int_equal(ram[0], tally + frontends[i].frames_kept);
        assert_int_equal(ram[SRM_TALLY_BANK], ram[0]);
    }
}

TEST(wrong_states_are_refused)
{
    assert_true(frontend_load(CONCERT));
    size_t size = CORE(retro_serialize_size)();
    uint8_t *state = serialize(size);
    assert_false(CORE(retro_serialize)(state, size - 1));
    assert_false(CORE(retro_unserialize)(state, 1000));
    assert_contains(frontend.message, "truncated");
    load_tally_game();
    assert_false(CORE(retro_unserialize)(state, size));
    assert_contains(frontend.message, "another game");
}

TEST(a_file_that_is_no_game_is_refused)
{
    test_write_text("notes.pkg", "Some notes, which are no package at all.");
    assert_false(frontend_load("notes.pkg"));
    assert_contains(frontend.message, zilch_package_status_text(ZILCH_PACKAGE_FOREIGN));
    assert_int_equal(CORE(retro_serialize_size)(), 0);
    assert_null(CORE(retro_get_memory_data)(RETRO_MEMORY_SAVE_RAM));
    assert_false(CORE(retro_load_game)(NULL));
}

// RetroArch cannot load a sanitized core.
#ifndef __SANITIZE_ADDRESS__
static void run_retroarch(const char *game, const char *settings)
{
    test_need_program("retroarch");
    assert_succeeded(test_run(WORDS("cp", CORE_PATH, (TEST_BUILD_DIR "/zilch_libretro.info"), ".")));
    test_write_text("test.cfg", test_format("video_driver = null\naudio_driver = null\ninput_driver = null\n"
                                            "input_joypad_driver = null\nmenu_driver = null\n"
                                            "video_gpu_screenshot = false\nconfig_save_on_exit = false\n"
                                            "libretro_directory = ~/\nlibretro_info_path = ~/\n%s",
                                            settings));
    Run run =
        test_run(WORDS("timeout", "60", "retroarch", "-v", "-c", "test.cfg", "-L", "./zilch_libretro.so",
                       game, "--max-frames=40", "--max-frames-ss", "--max-frames-ss-path=retroarch.png"));
    assert_succeeded(run);
    // Without the info file, it would quietly go on with neither rewind nor run-ahead.
    assert_null(strstr(run.err, "unavailable because"));
    if (strstr(settings, "rewind")) {
        assert_contains(run.err, "Initializing rewind buffer");
    }
}

static uint32_t picture_crc(const char *path)
{
    static uint8_t rgb[ZILCH_SCREEN_HEIGHT][ZILCH_SCREEN_WIDTH][3];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_true(image.width == ZILCH_SCREEN_WIDTH && image.height == ZILCH_SCREEN_HEIGHT);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, NULL, rgb, 0, NULL));
    return test_crc32(rgb, sizeof rgb);
}

TEST(retroarch_shows_what_zilch_run_does)
{
    const char *game = test_source_path("tests/data/probes/scene-dpm.pkg");
    run_retroarch(game, "");
    assert_succeeded(ZILCH("run", game, "--headless", "--frames", "40", "--screenshot", "zilch.png"));
    assert_int_equal(picture_crc("retroarch.png"), picture_crc("zilch.png"));
}

TEST(retroarch_keeps_saves_and_counts_no_frame_twice_under_rewind_or_run_ahead)
{
    static const char *const settings[] = {
        "",
        "rewind_enable = true\n",
        "run_ahead_enabled = true\nrun_ahead_frames = 2\nrun_ahead_secondary_instance = false\n",
        "run_ahead_enabled = true\nrun_ahead_frames = 2\nrun_ahead_secondary_instance = true\n",
    };
    test_write_tally_game("tally.pkg");
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        run_retroarch("tally.pkg", settings[i]);
        ZilchBytes file = test_read("config/retroarch/saves/tally.srm");
        assert_int_equal(file.size, SRM_SIZE);
        assert_int_equal(read_le16(file.data), 41 * (i + 1));
        assert_int_equal(file.data[SRM_TALLY_BANK], 41 * (i + 1));
    }
}
#endif
