// Animated PNG files, played back as the PNG specification says.
#include "players/common/animation.h"

#include <png.h>
#include <zlib.h>

#include "base/canvas.h"
#include "players/common/picture.h"
#include "tests/support/test.h"

static uint32_t big_endian(const uint8_t *at, int size)
{
    uint32_t value = 0;
    while (size-- > 0) {
        value = value << 8 | *at++;
    }
    return value;
}

static void draw_image(uint16_t *picture, const uint8_t *control, ZilchBytes packed, uint32_t transparent)
{
    size_t width = big_endian(control + 4, 4), height = big_endian(control + 8, 4);
    size_t left = big_endian(control + 12, 4), top = big_endian(control + 16, 4);
    assert_true(left + width <= ZILCH_SCREEN_WIDTH && top + height <= ZILCH_SCREEN_HEIGHT);
    uLongf size = height * (1 + 3 * width);
    uint8_t *at = test_keep(memory_new(size, 1));
    assert_int_equal(uncompress(at, &size, packed.data, packed.size), Z_OK);
    for (size_t y = top; y < top + height; y++) {
        assert_int_equal(*at++, 0);
        for (size_t x = left; x < left + width; x++, at += 3) {
            if (big_endian(at, 3) != transparent || control[25] == 0) {
                picture[y * ZILCH_PICTURE_PITCH + x] = RGB555(at[0] >> 3, at[1] >> 3, at[2] >> 3);
            }
        }
    }
}

// Returns the frame log of the file's sixtieths of a second, and counts its images.
static const char *play_back(ZilchBytes file, unsigned *images)
{
    static uint16_t picture[ZILCH_SCREEN_HEIGHT * ZILCH_PICTURE_PITCH];
    Buffer log = {0};
    const uint8_t *control = file.data;
    uint32_t sequence = 0, declared = 0, frame = 0, transparent = 0;
    *images = 0;
    for (const uint8_t *at = file.data + 8; at < file.data + file.size; at += 12 + big_endian(at, 4)) {
        ZilchBytes data = {at + 8, big_endian(at, 4)};
        assert_int_equal(test_crc32(at + 4, data.size + 4), big_endian(data.data + data.size, 4));
        bool is_later_image = !memcmp(at + 4, "fdAT", 4);
        if (!memcmp(at + 4, "acTL", 4)) {
            declared = big_endian(data.data, 4);
        } else if (!memcmp(at + 4, "tRNS", 4)) {
            transparent = data.data[1] << 16 | data.data[3] << 8 | data.data[5];
        } else if (!memcmp(at + 4, "fcTL", 4)) {
            control = data.data;
            assert_int_equal(big_endian(control, 4), sequence++);
            assert_int_equal(big_endian(control + 22, 2), ZILCH_FRAME_RATE);
        } else if (is_later_image || !memcmp(at + 4, "IDAT", 4)) {
            assert_true(!is_later_image || big_endian(data.data, 4) == sequence++);
            draw_image(picture, control, is_later_image ? (ZilchBytes){data.data + 4, data.size - 4} : data,
                       transparent);
            for (uint32_t i = 0; i < big_endian(control + 20, 2); i++) {
                buffer_printf(&log, "%u %08x\n", ++frame, picture_checksum(picture));
            }
            ++*images;
        }
    }
    assert_int_equal(*images, declared);
    return test_keep(log.data);
}

TEST(an_animation_holds_every_frame_of_a_run)
{
    Run run = ZILCH("run", test_source_path("tests/data/probes/scene-dpm.pkg"), "--headless", "--frames",
                    "12", "--animation", "run.png", "--frame-log", "-");
    assert_succeeded(run);
    unsigned images;
    assert_string_equal(play_back(test_read("run.png"), &images), run.out);

    // A reader that knows nothing of animation takes it too.
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "run.png"));
    assert_true(
        png_image_finish_read(&image, NULL, test_keep(memory_new(PNG_IMAGE_SIZE(image), 1)), 0, NULL));
    assert_int_equal(image.warning_or_error, 0);
}

TEST(few_changes_and_none_take_little_room)
{
    static uint16_t picture[ZILCH_SCREEN_HEIGHT * ZILCH_PICTURE_PITCH];
    Canvas canvas = canvas_of_picture(picture);
    uint64_t seed = 1;
    Animation *animation = animation_new(ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT);
    Buffer log = {0}, png = {0};
    for (unsigned frame = 1; frame <= 30; frame++) {
        for (int dot = 0; frame % 3 == 1 && dot < (frame == 1 ? 100000 : 3); dot++) {
            canvas_plot(canvas, random_below(&seed, canvas.width), random_below(&seed, canvas.height),
                        dot ? random_below(&seed, 0x8000) : 0);
        }
        assert_true(animation_add(animation, picture));
        buffer_printf(&log, "%u %08x\n", frame, picture_checksum(picture));
    }
    animation_finish(animation, &png);
    animation_free(animation);
    test_keep(png.data);
    test_keep(log.data);
    unsigned images;
    assert_string_equal(play_back(buffer_bytes(&png), &images), buffer_text(&log));
    assert_int_equal(images, 10);
    assert_true(png.size < 3 * ZILCH_SCREEN_WIDTH * ZILCH_SCREEN_HEIGHT);
}
