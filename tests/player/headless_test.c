// `zilch run --headless` as a person meets it: docs/headless.md.
#include <png.h>
#include <signal.h>
#include <unistd.h>

#include "base/file.h"
#include "core/console/hardware.h"
#include "tests/support/folders.h"
#include "tests/support/games.h"
#include "tests/support/hardships.h"

#define PLAY(frames, ...) ZILCH("run", "game.pkg", "--headless", "--frames", frames, __VA_ARGS__)

// The screen's colour is $C300 plus the pad's port, and an effect sounds at the start.
static void write_game(void)
{
    test_write_game("game.pkg", CODE(OUT_A(PORT_EFFECT_PLAY), LD_A(0xC3), STORE_A(ADDRESS_PALETTES + 1),
                                     IN_A(PORT_PAD), STORE_A(ADDRESS_PALETTES), JP(7)));
}

static uint32_t checksum_of_colour(uint16_t colour)
{
    static uint8_t pixels[2 * 240 * 192];
    for (size_t i = 0; i < sizeof pixels; i += 2) {
        write_le16(pixels + i, colour);
    }
    return test_crc32(pixels, sizeof pixels);
}

TEST(the_frame_log_shows_each_button_on_its_frame)
{
    write_game();
    test_write_text("my pad.txt", "2 up\n3 b\n");
    const char *expected = test_format("1 %08x\n2 %08x\n3 %08x\n", checksum_of_colour(0x43FF),
                                       checksum_of_colour(0x437F), checksum_of_colour(0x43FE));
    Run run = PLAY("3", "--input", "my pad.txt", "--frame-log", "-");
    assert_succeeded(run);
    assert_string_equal(run.out, expected);
    assert_string_equal(run.err, "");
    run = ZILCH("vgs0", "-f", "-g", "none", "--frame-log=log", "--input=my pad.txt", "--frames=3",
                "--headless");
    assert_succeeded(run);
    assert_string_equal(run.out, "");
    assert_string_equal(test_read_text("log"), expected);
}

TEST(a_recording_replays)
{
    write_game();
    test_write_text("pad.txt", "1 A\n2 a\n4 b select start a\n6\n7 left up\n99 down\n");
    Run first = PLAY("9", "--input", "pad.txt", "--record", "again.txt", "--frame-log", "-");
    assert_succeeded(first);
    assert_string_equal(test_read_text("again.txt"), "1 a\n4 start select a b\n6\n7 up left\n# 9 frames\n");
    assert_string_equal(PLAY("9", "--input", "again.txt", "--frame-log", "-").out, first.out);
}

TEST(the_screenshot_is_the_last_frame_with_its_channels_widened)
{
    static uint8_t pixels[192][240][3];
    write_game();
    test_write_text("pad.txt", "2 up left a");  // $435D is 16, 26, 29
    assert_succeeded(PLAY("2", "--input", "pad.txt", "--screenshot", "last.png"));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "last.png"));
    assert_true(image.width == 240 && image.height == 192);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels[0][0], CODE(132, 214, 239).data, 3);
    assert_memory_equal(pixels[191][239], pixels[0][0], 3);
}

TEST(the_wav_holds_735_samples_a_frame)
{
    write_game();
    assert_succeeded(PLAY("2", "--wav", "sound.wav"));
    ZilchBytes wav = test_read("sound.wav");
    assert_int_equal(wav.size, 44 + 2940);
    assert_memory_equal(wav.data,
                        "RIFF\xA0\x0B\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xAC\0\0\x88\x58\1\0\2\0\x10\0"
                        "data\x7C\x0B\0\0",
                        44);
    for (size_t i = 0; i < 1470; i++) {
        assert_int_equal(read_le16(wav.data + 44 + 2 * i), i < 1000 ? 1234 : 0);
    }
    Run piped = PLAY("2", "--wav", "-");
    assert_int_equal(piped.out_size, wav.size);
    assert_memory_equal(piped.out, wav.data, wav.size);
    assert_refused(PLAY("3000000", "--wav", "long.wav"), "a WAV file holds at most");
}

TEST(the_log_port_gives_harmless_lines_on_standard_error)
{
#define SAY(c) LD_A(c), OUT_A(PORT_LOG)
    test_write_game("game.pkg", CODE(SAY('h'), SAY('i'), OUT_A(1), SAY(0), SAY('%'), SAY('s'), SAY(27),
                                     SAY('\r'), SAY('\n'), SAY(0), SAY('.'), HALT));
    Run run = PLAY("1", NULL);
    assert_succeeded(run);
    assert_string_equal(run.err, "zilch: log: hi\nzilch: log: %s?\nzilch: log: .\n");
    assert_string_equal(run.out, "");

    test_write_game("game.pkg", CODE(SAY('x'), JP(0)));
    run = PLAY("1", NULL);
    assert_int_equal(strcspn(run.err, "\n"), strlen("zilch: log: ") + 900);
}

TEST(options_typed_wrongly_get_their_cause)
{
    write_game();
    assert_refused(ZILCH("run"), "usage: zilch run GAME");
    assert_refused(ZILCH("rnu", "game.pkg"), "did you mean \"run\"?");
    assert_refused(ZILCH("game.pkg"), "`zilch run GAME` plays a package");
    assert_refused(ZILCH("run", "game.pkg", "--headless"), "add --frames N");
    assert_refused(ZILCH("run", "game.pkg", "--headless", "60"), "does not expect \"60\"");
    assert_refused(ZILCH("run", "game.pkg", "-headless"), "did you mean \"--headless\"?");
    assert_refused(ZILCH("run", "game.pkg", "--headless=yes"), "--headless takes no value");
    const char *const counts[] = {"0", "-5", "1.5", "ten", "1,000", "4294967296"};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_refused(PLAY(counts[i], NULL), "--frames needs a whole number from 1 to");
    }
    assert_refused(PLAY("1", "--wav"), "--wav needs a value");
    assert_refused(PLAY("1", "--wav", "--record", "x"), "--wav needs a value");
    assert_refused(PLAY("1", "--screenshot", "-f"), "--screenshot needs a value");
    assert_refused(PLAY("1", "-g", "DirectX"), "-g takes None, OpenGL");
    assert_refused(PLAY("1", "--path", "fast", "--wav", "x"), "--path takes plain");
    assert_refused(PLAY("1", "--input", "none.txt", "--wav", "x"), "none.txt: error: cannot read");
    assert_refused(PLAY("1", "--save-dir", "game.pkg"), "need a folder");
    assert_refused(PLAY("1", "--wav", "x", "--screenshot", "shots/1.png"), "make its folder first");
    assert_int_equal(test_count_entries("."), 1);
}

TEST(help_goes_to_standard_output_with_an_example)
{
    Run run = ZILCH("run", "--help");
    assert_succeeded(run);
    assert_contains(run.out, "--frame-log FILE");
    assert_contains(run.out, "Example:\n  zilch run");
    assert_string_equal(ZILCH("help", "run").out, run.out);
    assert_contains(ZILCH("--help").out, "\n  vgs0 ");
}

TEST(no_output_overwrites_an_input_a_save_or_another_output)
{
    write_game();
    test_write_text("pad.txt", "1 a");
    test_write_text("saves/save007.dat", "mine");
    assert_int_equal(symlink("game.pkg", "link.png"), 0);
    assert_refused(PLAY("1", "--screenshot", "link.png"), "would overwrite an input");
    assert_refused(PLAY("1", "--input", "pad.txt", "--record", "./pad.txt"), "would overwrite an input");
    assert_refused(PLAY("1", "--wav", "out", "--frame-log", "saves/../out"),
                   "would overwrite another output");
    assert_refused(PLAY("1", "--wav", "-", "--frame-log", "-"), "only one output");
    assert_refused(PLAY("1", "--save-dir", "saves/", "--wav", "saves/save007.dat"),
                   "would overwrite a saved game");
    assert_string_equal(test_read_text("pad.txt"), "1 a");
    assert_string_equal(test_read_text("saves/save007.dat"), "mine");
    assert_succeeded(PLAY("1", "--save-dir", "saves", "--wav", "saves/sound.wav", "--record", "/dev/null"));
}

TEST(dev_stdout_adds_to_the_file_that_the_shell_opened)
{
    write_game();
    test_write_text("all.log", "earlier\n");
    assert_succeeded(test_run(WORDS(
        "sh", "-c", "\"$0\" vgs0 --headless --frames 1 --frame-log /dev/stdout >>all.log", ZILCH_PROGRAM)));
    assert_contains(test_read_text("all.log"), "earlier\n1 ");
}

TEST(a_full_disk_stops_the_run_and_replaces_no_output)
{
    write_game();
    test_write_text("log", "old");
    test_limit_file_size(20000);
    Run run = PLAY("2000000", "--frame-log", "log", "--wav", "sound.wav");
    test_end_hardships();
    assert_refused(run, "sound.wav: error: cannot write the file");
    assert_string_equal(test_read_text("log"), "old");
    assert_int_equal(test_count_entries("."), 2);
}

TEST(a_closed_pipe_stops_the_run)
{
    write_game();
    Run run = test_run(WORDS(
        "sh", "-c", "\"$0\" vgs0 --headless --frames 4000000000 --frame-log - | head -n 1", ZILCH_PROGRAM));
    assert_contains(run.err, "standard output: error: cannot write");
}

TEST(an_interrupt_leaves_the_old_outputs)
{
    write_game();
    test_write_text("log", "old");
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        signal(signals[i], SIG_DFL);  // a test started in the background would pass on SIG_IGN
        pid_t player = test_start(
            WORDS(ZILCH_PROGRAM, "vgs0", "--headless", "--frames", "4000000000", "--frame-log", "log"));
        test_wait_for_entries(".", 3);
        kill(player, signals[i]);
        assert_refused(test_finish(player), "interrupted");
        assert_string_equal(test_read_text("log"), "old");
        assert_int_equal(test_count_entries("."), 2);
    }
}
