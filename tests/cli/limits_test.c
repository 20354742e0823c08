// Inputs past the limits of docs/limits.md that once took minutes or gigabytes. Other areas test their own.
#include <unistd.h>
#include <zlib.h>

#include "base/file.h"
#include "tests/support/test.h"

// Writes the start, `count` times the middle, in which %d is the number, and the end.
static const char *repeated(const char *path, const char *start, const char *middle, int count,
                            const char *end)
{
    Buffer text = {0};
    buffer_printf(&text, "%s", start);
    for (int i = 0; i < count; i++) {
        if (strchr(middle, '%')) {
            buffer_printf(&text, middle, i);
        } else {
            buffer_append(&text, middle, strlen(middle));
        }
    }
    buffer_printf(&text, "%s", end);
    test_write(path, text.data, text.size);
    buffer_free(&text);
    return path;
}

static const char *saved(const char *path, Buffer *content)
{
    test_write(path, content->data, content->size);
    buffer_free(content);
    return path;
}

TEST(a_file_with_no_end_is_refused)
{
    static const char *const uses[][5] = {{"vgsasm", "/dev/zero"},
                                          {"vgsmml", "/dev/zero", "out"},
                                          {"vgsplay", "/dev/zero"},
                                          {"csv2bin", "/dev/zero", "out"},
                                          {"bmp2chr", "/dev/zero", "out"},
                                          {"makerom", "out", "/dev/zero"},
                                          {"makebgm", "out", "/dev/zero"},
                                          {"makese", "out", "/dev/zero"},
                                          {"makepkg", "-o", "out", "-r", "/dev/zero"}};
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        const char *const *use = uses[i];
        assert_refused(ZILCH(use[0], use[1], use[2], use[3], use[4]), "the file is too large: the limit is");
    }
    assert_false(file_exists("out"));
}

TEST(too_much_assembly_is_refused)
{
    assert_refused(ZILCH("vgsasm", repeated("a.asm", "", "nop\n", 1000001, "")),
                   "a.asm:1000001:1: error: the program is too long");
    assert_refused(ZILCH("vgsasm", repeated("a.asm", "", "l%d:\n", 250001, "")),
                   "a.asm:250001:1: error: the program has too many names");
}

TEST(too_much_json_is_refused)
{
    assert_refused(ZILCH("csv2bin", repeated("a.tmj", "{\"a\": [", "{},", 1 << 20, "0]}"), "out"),
                   "too large for JSON");
    assert_refused(
        ZILCH("csv2bin", repeated("a.tmj", "{\"a\": [", "0,0,0,0,0,0,0,0,", 1 << 20, "0]}"), "out"),
        "too large for JSON");
}

static void add_be32(Buffer *file, uint32_t value)
{
    buffer_append_le32(file, __builtin_bswap32(value));
}

static void add_png_chunk(Buffer *file, const char *name, const uint8_t *data, size_t size)
{
    add_be32(file, (uint32_t)size);
    buffer_append(file, name, 4);
    buffer_append(file, data, size);
    add_be32(file, test_crc32(file->data + file->size - size - 4, size + 4));
}

TEST(a_png_is_not_inflated_far_past_its_pixels)
{
    static const uint8_t header[] = {0, 0, 0, 8, 0, 0, 0, 8, 8, 0, 0, 0, 0}, zeros[200000];
    static uint8_t packed[2 * sizeof zeros];
    uLongf size = sizeof packed;
    assert_int_equal(compress2(packed, &size, zeros, sizeof zeros, Z_NO_COMPRESSION), Z_OK);
    Buffer file = {0};
    buffer_printf(&file, "\x89PNG\r\n\x1A\n");
    add_png_chunk(&file, "IHDR", header, sizeof header);
    add_png_chunk(&file, "IDAT", packed, size);
    assert_refused(ZILCH("bmp2chr", saved("a.png", &file), "out"), "far more pixels than its header says");
}

TEST(an_aseprite_file_cannot_ask_for_a_canvas_at_every_depth)
{
    enum { GROUPS = 5, LAYER_SIZE = 24, FRAME_SIZE = 16 + GROUPS * LAYER_SIZE };
    // The size, the mark, one frame, the sides, the depth, and the flag for groups that blend separately.
    static const uint16_t header[64] = {128 + FRAME_SIZE, 0, 0xA5E0, 1, 4096, 4096, 32, 2};
    static const uint16_t frame[8] = {FRAME_SIZE, 0, 0xF1FA, GROUPS};
    Buffer file = {0};
    buffer_append(&file, header, sizeof header);
    buffer_append(&file, frame, sizeof frame);
    for (int level = 0; level < GROUPS; level++) {
        buffer_append(&file, (uint16_t[LAYER_SIZE / 2]){LAYER_SIZE, 0, 0x2004, 1, 1, (uint16_t)level},
                      LAYER_SIZE);
    }
    assert_refused(ZILCH("bmp2chr", saved("a.ase", &file), "out"), "lies too deep for so large a picture");
}

TEST(a_sound_of_too_many_samples_is_refused)
{
    enum { COUNT = 20000001 };
    Buffer file = {0};
    buffer_printf(&file, "RIFF....WAVEfmt ");
    static const uint32_t format[] = {16, 0x10001, 384000, 384000, 0x80001};  // 8-bit mono PCM
    buffer_append(&file, format, sizeof format);
    buffer_printf(&file, "data");
    buffer_append_le32(&file, COUNT);
    buffer_fill(&file, 0x80, COUNT);
    assert_refused(ZILCH("makese", "out", saved("a.wav", &file)), "the limit is 20000000");
}

TEST(links_cannot_make_a_projects_folders_countless)
{
    test_write_text("zilch.json", "{\"format\": 1, \"sources\": [\"0\"]}");
    for (int i = 0; i <= 15; i++) {
        assert_true(folder_make(test_format("%d", i)));
        for (const char *name = "ab"; i > 0 && *name; name++) {
            assert_int_equal(symlink(test_format("../%d", i), test_format("%d/%c", i - 1, *name)), 0);
        }
    }
    assert_refused(ZILCH("build"), "over 20000 folders");
}

TEST(c_that_swells_without_end_is_refused)
{
    test_need_program("sdcc");
    test_write_text("zilch.json", "{\"format\": 1}");
    test_write_text("src/main.c", "#include \"main.c\"\n#include \"main.c\"\n");
    assert_refused(ZILCH("build"), "includes are nested too deeply");
    test_write_text("src/main.c", "#include \"/dev/zero\"\n");
    assert_refused(ZILCH("build"), "too large with its includes and macros");
}
