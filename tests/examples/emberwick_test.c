// Emberwick, the game that `./dev run` plays; and through it, sdk/lib/save.
#include "base/text.h"
#include "tests/examples/examples.h"
#include "tests/support/test.h"

#define GAME TEST_BUILD_DIR "/examples/emberwick.pkg"
#define OPENING "The gale has blown out"

enum { SAVE_SIZE = 11 };

// Writes the buttons of the play-through up to a heading, and returns the last frame's number.
static const char *write_journey_until(const char *heading)
{
    Span rest = span_of(test_read_text(test_source_path("examples/emberwick/tests/journey.test")));
    Buffer script = {0};
    long frame = 0;
    for (Span line; span_take_line(&rest, &line) && !span_is(line, heading);) {
        const char *text = test_format("%.*s\n", SPAN_ARGS(line));
        long number = strtol(text, NULL, 10);
        frame = number > frame ? number : frame;
        buffer_printf(&script, "%s", strstr(text, "expect") ? "" : text);
    }
    assert_true(rest.length > 0);
    test_write_text("journey.txt", buffer_text(&script));
    buffer_free(&script);
    return test_format("%ld", frame);
}

// Returns the game's log.
static const char *play(const char *script, const char *frames)
{
    Run run = ZILCH("run", GAME, "--headless", "--input", script, "--frames", frames, "--save-dir", "saves");
    assert_succeeded(run);
    return run.err;
}

static unsigned crc16(const uint8_t *bytes, size_t size)
{
    unsigned crc = 0xFFFF;
    for (size_t i = 0; i < size * 8; i++) {
        crc = (crc << 1 ^ ((crc >> 15 ^ (unsigned)bytes[i / 8] >> (7 - i % 8)) & 1 ? 0x1021 : 0)) & 0xFFFF;
    }
    return crc;
}

static void need_plain_build(void)
{
#ifdef __SANITIZE_ADDRESS__
    test_skip("Emberwick's long runs are left to the plain build: they try the game's own code");
#endif
    test_need_program("sdcc");
}

TEST(it_plays_from_the_title_to_the_ending)
{
    need_plain_build();
    assert_int_equal(test_examples("emberwick"), 1);
}

TEST(no_frame_is_late_on_the_way_to_the_first_gate)
{
    need_plain_build();
    const char *frames = write_journey_until("# The Hushwood");
    assert_contains(ZILCH("profile", GAME, "--input", "journey.txt", "--frames", frames).out,
                    "Late frames  0\n");
}

TEST(a_saved_game_continues_with_its_bridge_mended)
{
    test_need_program("sdcc");
    assert_contains(play("journey.txt", write_journey_until("# The Hushwood")), OPENING);
    test_write_text("cross.txt", "60 start\n62\n150 left\n169 up b\n");
    const char *log = play("cross.txt", "270");
    assert_null(strstr(log, OPENING));
    assert_contains(log, "The Hushwood");

    // To start over takes two choices, and the second one's default keeps the save.
    ZilchBytes saved = test_read("saves/save.dat");
    test_write_text("keep.txt", "60 down\n62 a\n64\n68 a\n70\n");
    assert_contains(play("keep.txt", "140"), "The Hushwood");
    assert_memory_equal(test_read("saves/save.dat").data, saved.data, SAVE_SIZE);
    test_write_text("over.txt", "60 down\n62 a\n64\n66 down\n68 a\n70\n");
    assert_contains(play("over.txt", "240"), OPENING);
}

TEST(start_alone_gets_through_the_opening)
{
    test_need_program("sdcc");
    Buffer script = {0};
    for (int frame = 40; frame < 400; frame += 4) {
        buffer_printf(&script, "%d start\n%d\n", frame, frame + 2);
    }
    test_write_text("start.txt", buffer_text(&script));
    buffer_free(&script);
    play("start.txt", "400");
    assert_int_equal(test_read("saves/save.dat").size, SAVE_SIZE);  // the first comes when Gran has spoken
}

TEST(a_damaged_save_is_refused)
{
    test_need_program("sdcc");
    play("journey.txt", write_journey_until("# Blossom Acres"));
    ZilchBytes good = test_read("saves/save.dat");
    assert_int_equal(good.size, SAVE_SIZE);
    assert_int_equal(read_le16(good.data), crc16(good.data + 2, SAVE_SIZE - 2));
    test_write_text("idle.txt", "1\n");
    assert_null(strstr(play("idle.txt", "40"), "damaged"));

    uint8_t bad[SAVE_SIZE];
    for (size_t i = 0; i < SAVE_SIZE; i++) {
        memcpy(bad, good.data, SAVE_SIZE);
        bad[i] ^= 1;
        test_write("saves/save.dat", bad, SAVE_SIZE);
        assert_contains(play("idle.txt", "40"), "damaged");
    }
    for (size_t size = 0; size < SAVE_SIZE; size += 5) {
        test_write("saves/save.dat", good.data, size);
        assert_contains(play("idle.txt", "40"), "damaged");
    }
    for (size_t i = 2; i <= 3; i++) {  // whole, but of another version, or of a chapter that there is not
        memcpy(bad, good.data, SAVE_SIZE);
        bad[i] = 7;
        write_le16(bad, (uint16_t)crc16(bad + 2, SAVE_SIZE - 2));
        test_write("saves/save.dat", bad, SAVE_SIZE);
        assert_contains(play("idle.txt", "40"), "damaged");
    }
}
