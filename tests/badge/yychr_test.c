// `zilch yychr`, and YY-CHR's files as a project's assets.
#include <png.h>
#include <stdio.h>

#include "base/file.h"
#include "tests/support/test.h"

#define JASC "JASC-PAL\r\n0100\r\n2\r\n0 0 0\r\n255 255 255\r\n"

// Its top row is 0 1 2 3 3 2 1 0, and its last pixel 2.
static const uint8_t tile[16] = {0x5A, [8] = 0x3C, [15] = 0x01};
static const uint8_t pattern[32] = {0x01, 0x23, 0x32, 0x10, [31] = 0x02};

static void write_filled(const char *path, int value, size_t size)
{
    test_write(path, memset(test_keep(memory_new(size + 1, 1)), value, size), size);
}

static void assert_converts(const char *path, size_t count)
{
    assert_succeeded(ZILCH("yychr", path, "out.chr"));
    ZilchBytes chr = test_read("out.chr");
    assert_int_equal(chr.size, count * sizeof pattern);
    assert_memory_equal(chr.data, pattern, sizeof pattern);
    remove("out.chr");
}

static void assert_not_converted(const char *path, const char *cause)
{
    assert_refused(ZILCH("yychr", path, "out.chr"), cause);
    assert_false(file_exists("out.chr"));
}

// Bytes 4 to 9 of the header are given. The tile comes `before` bytes after it, and `size` bytes from the
// end.
static const char *rom(const uint8_t sizes[6], size_t before, size_t size)
{
    uint8_t *bytes = test_keep(memory_new(16 + before + size, 1));
    memcpy(bytes, (const uint8_t[]){'N', 'E', 'S', 0x1A}, 4);
    memcpy(bytes + 4, sizes, 6);
    memset(bytes + 16, 0xEA, before);
    memcpy(bytes + 16 + before, tile, size < sizeof tile ? size : sizeof tile);
    test_write("game.nes", bytes, 16 + before + size);
    return "game.nes";
}

#define HEADER(...) ((const uint8_t[6]){__VA_ARGS__})

TEST(tiles_are_found_bare_or_behind_any_header)
{
    test_write("bare.nes", tile, sizeof tile);
    assert_converts("bare.nes", 1);
    assert_converts(rom(HEADER(0, 1), 0, 8192), 512);
    assert_converts(rom(HEADER(2, 5), 32768, 40960 + 128), 2560);  // with a title at its end
    assert_converts(rom(HEADER(1, 1, 0x04), 512 + 16384, 8192), 512);
    assert_converts(rom(HEADER(1, 1, 0, 'D', 'i', 's'), 16384, 8192), 512);  // an old tool's "DiskDude!"
    assert_converts(rom(HEADER(0, 1, 0, 0x08, 0, 0x01), 256 * 16384, 8192), 512);
    assert_converts(rom(HEADER(10 << 2 | 1, 5 << 2 | 2, 0, 0x08, 0, 0xFF), 3 * 1024, 5 * 32), 10);
}

TEST(tiles_that_begin_like_a_bmp_are_tiles)
{
    test_write("a.NES", (const uint8_t[16]){'B', 'M'}, 16);
    assert_succeeded(ZILCH("yychr", "a.NES", "out.chr"));
}

TEST(missing_tiles_are_refused_with_the_cause)
{
    assert_not_converted(rom(HEADER(1, 0), 16384, 0), "no CHR ROM");
    assert_not_converted(rom(HEADER(1, 1), 16384, 4096), "its iNES header needs 24592");
    assert_not_converted(rom(HEADER(255, 255, 0, 0x08, 0, 0xFF), 0, 16), "cut off");
    test_write_text("a.nes", "NES\x1A\x01");
    assert_not_converted("a.nes", "cut off");
    write_filled("a.nes", 1, 40);
    assert_not_converted("a.nes", "tile 2 has 8 of its 16 bytes");
    test_write_text("a.nes", "");
    assert_not_converted("a.nes", "an empty file");
}

// The tile, in colours for its values, and with one more in its second row.
static void write_picture(const char *path, const uint32_t colours[5], bool is_indexed)
{
    uint8_t indices[64] = {0, 1, 2, 3, 3, 2, 1, 0, 4, [63] = 2};
    uint32_t pixels[64];
    for (int i = 0; i < 64; i++) {
        pixels[i] = colours[indices[i]];
    }
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 8, .height = 8, .colormap_entries = 5};
    image.format = is_indexed ? PNG_FORMAT_BGRA_COLORMAP : PNG_FORMAT_BGRA;
    test_write_text(path, "");
    assert_true(png_image_write_to_file(&image, path, 0, is_indexed ? (void *)indices : pixels, 0, colours));
}

TEST(a_picture_serves_as_tiles)
{
    write_picture("a.png", (const uint32_t[]){0x00FFFFFF, 0xFF000000, 0xFFFF0000, 0xFF00FF00, 0}, false);
    assert_converts("a.png", 1);
    write_picture("a.png", (const uint32_t[]){0xFF000000, 0xFF555555, 0xFFAAAAAA, 0xFFFFFFFF, 0xFF000000},
                  false);
    assert_converts("a.png", 1);
    const uint32_t five[] = {0xFFFFFFFF, 0xFF0000FF, 0xFF000000, 0xFF00FF00, 0xFF123456};
    write_picture("a.png", five, true);
    assert_converts("a.png", 1);
    write_picture("a.png", five, false);
    assert_not_converted("a.png", "a fifth at x=0, y=1");
}

static Run convert_palettes(void)
{
    test_write("a.nes", tile, sizeof tile);
    return ZILCH("yychr", "a.nes", "out.chr", "--pal", "a.pal", "--dat", "a.dat", "--palette", "out.bin");
}

TEST(palettes_take_the_first_four_colours_of_each_row)
{
    test_write("a.pal", (const uint8_t[768]){[3 * 63] = 0xFF, 0x87, 0x0F, 0xFF}, 768);
    test_write("a.dat", (const uint8_t[256]){[4 * 15 + 3] = 63, 200}, 256);
    assert_succeeded(convert_palettes());
    ZilchBytes bank = test_read("out.bin");
    assert_int_equal(bank.size, 8192);
    for (int i = 0; i < 4096; i++) {
        assert_int_equal(read_le16(bank.data + 2 * i), i == 16 * 15 + 3 ? 0x7E01 : i < 256 ? 0 : 0xFFFF);
    }
}

TEST(other_palettes_are_refused_with_the_cause)
{
    write_filled("a.dat", '\n', 64);  // it is no text, though it could be
    test_write_text("a.pal", "\xEF\xBB\xBF" JASC);
    assert_refused(convert_palettes(), "a JASC text palette");
    test_write_text("a.pal", test_format("%300s\n", "#ff0000"));
    assert_refused(convert_palettes(), "a text file");
    test_write("a.pal",
               "\xFF\xFE"
               "1\0 \0"
               "2\0\n\0",
               10);
    assert_refused(convert_palettes(), "a text file");
    test_write_text("a.pal", "RIFF....PAL data");
    assert_refused(convert_palettes(), "a RIFF palette");
    write_filled("a.pal", 0, 191);
    assert_refused(convert_palettes(), "cut off: it has 191 bytes");
    write_filled("a.pal", 0, 192);
    write_filled("a.dat", 0, 63);
    assert_refused(convert_palettes(), "cut off: it has 63 bytes");
    write_filled("a.dat", 64, 256);
    assert_refused(convert_palettes(), "is colour 64");
    assert_false(file_exists("out.chr") || file_exists("out.bin"));
    assert_refused(ZILCH("yychr", "a.nes", "out.chr", "--pal", "a.pal"), "--dat is missing");
    assert_refused(ZILCH("yychr", "a.nes", "a.nes"), "a.nes");
    write_filled("a.dat", '\n', 64);
    assert_succeeded(convert_palettes());
}

// ---- In a project

static Run build(void)
{
    test_write_text("p/zilch.json", "{\"format\": 1}");
    test_write_text("p/src/main.asm", "#include \"init.asm\"\nmain: halt\n");
    return ZILCH("build", "p");
}

TEST(the_files_get_plain_names)
{
    write_filled("p/assets/ship.nes", 0, 2560 * 16);
    write_filled("p/assets/ship.NES.pal", 0, 768);
    write_filled("p/assets/ship.nes.dat", 0, 256);
    write_filled("p/assets/ship.dat", 0, 256);
    write_filled("p/assets/data/level.dat", 200, 9);
    write_picture("p/assets/patterns/hero.png", (const uint32_t[5]){0}, false);
    assert_succeeded(build());
    const char *names = test_read_text("p/build/generated/assets.h");
    for (const char *const *name = WORDS("PATTERNS_SHIP_COUNT 2560", "COLOURS_SHIP ", "PALETTES_SHIP ",
                                         "PALETTES_SHIP_NES ", "DATA_LEVEL ", "PATTERNS_HERO_COUNT 1\n");
         *name; name++) {
        assert_contains(names, *name);
    }
    write_filled("p/assets/ship.nes", 0, 16385 * 16);
    assert_refused(build(), "the limit is 16384");
}

TEST(another_programs_palette_troubles_only_a_project_with_patterns)
{
    test_write_text("p/assets/aseprite.pal", JASC);
    write_filled("p/assets/short.pal", 1, 48);
    Run run = build();
    assert_succeeded(run);
    assert_null(strstr(run.err, "warning"));
    write_filled("p/assets/level.dat", 200, 1000);
    run = build();
    assert_succeeded(run);
    assert_contains(run.err, "left out");
    write_filled("p/assets/ship.nes", 0, 16);
    assert_refused(build(), "a JASC text palette");
}
