// bmp2chr on the kinds of BMP and PNG that tests/data/assets lacks, and on those that it must refuse.
#include "tests/assets/helpers.h"

enum { SIDE = 8, TILE_BYTES = 32, RLE8 = 1, BIT_MASKS = 3 };
enum { PNG_GREY = 0, PNG_RGB = 2, PNG_INDEXED = 3, PNG_RGBA = 6 };

// A tile whose top row begins with these bytes, and whose other pixels are 0.
#define TILE(...) ((ZilchBytes){(const uint8_t[TILE_BYTES]){__VA_ARGS__}, TILE_BYTES})

typedef struct Bmp {
    uint32_t header_size, width, height, bits, compression, colours, gap;
    ZilchBytes masks, pixels;
} Bmp;

// Palette entry i has a blue of 8 * i.
static const char *write_bmp(Bmp bmp)
{
    Buffer file = {0};
    buffer_printf(&file, "BM");
    buffer_fill(&file, 0, 12 + bmp.header_size);
    write_le32(file.data + 14, bmp.header_size);
    bool is_core = bmp.header_size == 12;
    if (is_core) {
        write_le32(file.data + 18, bmp.height << 16 | bmp.width);
    } else {
        write_le32(file.data + 18, bmp.width);
        write_le32(file.data + 22, bmp.height);
        write_le32(file.data + 30, bmp.compression);
        write_le32(file.data + 46, bmp.colours);
    }
    write_le32(file.data + (is_core ? 22 : 26), bmp.bits << 16 | 1);
    if (bmp.masks.size > 0) {
        memcpy(file.data + 54, bmp.masks.data, bmp.masks.size);
    }
    for (uint32_t i = 0; i < bmp.colours; i++) {
        buffer_append(&file, (uint8_t[4]){(uint8_t)(8 * i)}, is_core ? 3 : 4);
    }
    buffer_fill(&file, 0xEE, bmp.gap);
    write_le32(file.data + 10, (uint32_t)file.size);
    buffer_append(&file, bmp.pixels.data, bmp.pixels.size);
    write_le32(file.data + 2, (uint32_t)file.size);
    return saved("in.bmp", kept(file));
}

// The rows of a picture one tile high, bottom first, of which only the top one is not all zeros.
static ZilchBytes under_top_row(size_t row_size, ZilchBytes top)
{
    Buffer rows = {0};
    buffer_fill(&rows, 0, row_size * SIDE);
    memcpy(rows.data + row_size * (SIDE - 1), top.data, top.size);
    return kept(rows);
}

static void append_be32(Buffer *buffer, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        buffer_append_u8(buffer, (uint8_t)(value >> shift));
    }
}

static void append_png_chunk(Buffer *file, const char *name, ZilchBytes body)
{
    append_be32(file, (uint32_t)body.size);
    size_t start = file->size;
    buffer_append(file, name, 4);
    buffer_append(file, body.data, body.size);
    append_be32(file, test_crc32(file->data + start, file->size - start));
}

typedef struct Png {
    uint32_t width, height;
    uint8_t bits, kind;
    size_t row_size;
    ZilchBytes top_row, palette, transparency;
} Png;

// It holds 8 rows, whatever it claims. What `top_row` does not cover is zeros.
static const char *write_png(Png png)
{
    Buffer file = {0}, header = {0}, rows = {0};
    append_be32(&header, png.width);
    append_be32(&header, png.height);
    buffer_append(&header, (uint8_t[5]){png.bits, png.kind}, 5);
    buffer_append_u8(&rows, 0);
    buffer_append(&rows, png.top_row.data, png.top_row.size);
    buffer_fill(&rows, 0, (png.row_size + 1) * SIDE - rows.size);
    buffer_printf(&file, "\x89PNG\r\n\x1A\n");
    append_png_chunk(&file, "IHDR", kept(header));
    if (png.palette.size > 0) {
        append_png_chunk(&file, "PLTE", png.palette);
    }
    if (png.transparency.size > 0) {
        append_png_chunk(&file, "tRNS", png.transparency);
    }
    append_png_chunk(&file, "IDAT", deflated(kept(rows), false));
    append_png_chunk(&file, "IEND", (ZilchBytes){0});
    return saved("in.png", kept(file));
}

static Run convert(const char *picture)
{
    return ZILCH("bmp2chr", picture, "out.chr", "out.bin");
}

static uint16_t palette_entry(size_t index)
{
    return read_le16(test_read("out.bin").data + index * 2);
}

TEST(every_bmp_header_gives_the_same_tile_and_palette)
{
    static const uint32_t header_sizes[] = {12, 40, 52, 56, 108, 124};
    for (size_t i = 0; i < COUNT_OF(header_sizes); i++) {
        Bmp bmp = {header_sizes[i], SIDE,          SIDE,
                   .bits = 4,       .colours = 16, .pixels = under_top_row(4, BYTES(0x12, 0xF0))};
        assert_quiet(convert(write_bmp(bmp)));
        assert_file("out.chr", TILE(0x12, 0xF0));
        assert_int_equal(palette_entry(15), 15);
        assert_int_equal(palette_entry(16), 0xFFFF);
    }
}

TEST(a_gap_is_neither_pixels_nor_palette)
{
    Bmp bmp = {
        40, SIDE, SIDE, .bits = 8, .colours = 3, .gap = 41, .pixels = under_top_row(8, BYTES(2, 1, 0x37))};
    assert_quiet(convert(write_bmp(bmp)));
    assert_file("out.chr", TILE(0x21, 0x70));
    assert_int_equal(palette_entry(2), 2);
    assert_int_equal(palette_entry(3), 0);
    assert_int_equal(palette_entry(255), 0);
}

TEST(one_bit_pictures_have_indices_0_and_1)
{
    assert_quiet(convert(
        write_bmp((Bmp){40, SIDE, SIDE, .bits = 1, .colours = 2, .pixels = under_top_row(4, BYTES(0xB1))})));
    assert_file("out.chr", TILE(0x10, 0x11, 0x00, 0x01));
    assert_quiet(convert(
        write_png((Png){SIDE, SIDE, 1, PNG_INDEXED, 1, BYTES(0x4D), .palette = BYTES(9, 9, 9, 9, 9, 9)})));
    assert_file("out.chr", TILE(0x01, 0x00, 0x11, 0x01));
}

TEST(pixels_that_a_run_skips_stay_0)
{
    ZilchBytes runs = BYTES(0, 2, 1, 7, /**/ 2, 5, /**/ 0, 3, 1, 2, 3, 0, /**/ 0, 1);
    assert_quiet(convert(write_bmp((Bmp){40, SIDE, SIDE, 8, RLE8, 256, .pixels = runs})));
    assert_file("out.chr", TILE(0x05, 0x51, 0x23));
}

TEST(true_colours_are_numbered_as_they_appear)
{
    ZilchBytes blue_red_blue = BYTES(255, 0, 0, 0, 0, 255, 255, 0, 0);
    assert_quiet(
        convert(write_bmp((Bmp){40, SIDE, SIDE, .bits = 24, .pixels = under_top_row(24, blue_red_blue)})));
    assert_memory_equal(test_read("out.chr").data, "\x12\x13\x33\x33\x33", 5);
    assert_memory_equal(test_read("out.bin").data, "\0\0\x1F\0\0\x7C\0\0", 8);
    assert_int_equal(palette_entry(16), 0xFFFF);
}

TEST(transparent_pixels_get_index_0_whatever_their_colour)
{
    ZilchBytes row = BYTES(9, 9, 9, 0, /**/ 0, 0, 0, 255, /**/ 9, 9, 9, 255, /**/ 0, 0, 0, 255);
    assert_quiet(convert(write_png((Png){SIDE, SIDE, 8, PNG_RGBA, 32, .top_row = row})));
    assert_file("out.chr", TILE(0x01, 0x21));
    ZilchBytes masks = BYTES(0, 0, 255, 0, /**/ 0, 255, 0, 0, /**/ 255, 0, 0, 0, /**/ 0, 0, 0, 255);
    assert_quiet(convert(
        write_bmp((Bmp){124, SIDE, SIDE, 32, BIT_MASKS, .masks = masks, .pixels = under_top_row(32, row)})));
    assert_file("out.chr", TILE(0x01, 0x21));
    assert_quiet(convert(write_png(
        (Png){SIDE, SIDE, 16, PNG_GREY, 16, BYTES(0, 0, 200, 0, 100, 0), .transparency = BYTES(0, 0)})));
    assert_file("out.chr", TILE(0x01, 0x20));
}

TEST(partly_transparent_pixels_get_a_warning)
{
    Png png = {SIDE, SIDE, 8, PNG_RGBA, 32, .top_row = BYTES(1, 1, 1, 127, 2, 2, 2, 128)};
    assert_remarks(convert(write_png(png)), "partly transparent pixels (2 here)");
    assert_file("out.chr", TILE(0x01));
}

TEST(a_sixteenth_true_colour_is_refused_with_the_count)
{
    uint8_t row[24 * 3] = {0};
    for (uint8_t x = 0; x < 15; x++) {
        row[x * 3] = x;
    }
    Png png = {24, SIDE, 8, PNG_RGB, sizeof row, .top_row = {row, sizeof row}};
    assert_succeeded(ZILCH("bmp2chr", write_png(png), "fits.chr"));
    row[20 * 3] = 0xAB;
    row[21 * 3] = 0xCD;
    Run run = convert(write_png(png));
    assert_refused(run, "in.png: error: the picture has 17 colours");
    assert_contains(run.err, "#AB0000 at x=20, y=0");
    assert_false(file_exists("out.chr"));
}

TEST(a_transparent_index_that_the_console_draws_gets_a_warning)
{
    Png png = {SIDE, SIDE, 4, PNG_INDEXED, 4, BYTES(0x10), BYTES(0, 0, 0, 8, 8, 8), BYTES(255, 0)};
    assert_remarks(convert(write_png(png)), "index 1 is transparent");
    assert_file("out.chr", TILE(0x10));
}

TEST(other_widths_keep_the_order_of_tiles_and_get_a_note)
{
    uint8_t pixels[16 * 16] = {[0] = 1, [8] = 2, [128] = 3, [136] = 4};
    Bmp top_down = {40, 16, -16u, .bits = 8, .colours = 256, .pixels = {pixels, sizeof pixels}};
    assert_remarks(convert(write_bmp(top_down)), "numbered 2 to a row");
    uint8_t tiles[4 * TILE_BYTES] = {[0] = 0x10, [32] = 0x20, [64] = 0x30, [96] = 0x40};
    assert_file("out.chr", ((ZilchBytes){tiles, sizeof tiles}));
    assert_refused(convert(write_png((Png){12, SIDE, 8, PNG_GREY, .row_size = 12})),
                   "enlarge its canvas to 16x8");
}

TEST(a_header_that_claims_a_huge_size_is_refused)
{
    assert_refused(convert(write_bmp((Bmp){40, 1 << 30, 1 << 30, 8, RLE8, .pixels = BYTES(0, 1)})),
                   "too large");
    assert_refused(convert(write_bmp((Bmp){40, 8, 8, 8, RLE8, .pixels = BYTES(8, 1)})), "cut short");
    assert_refused(convert(write_bmp((Bmp){40, 4096, 4096, .bits = 32})), "cut short in its pixels");
    assert_refused(convert(write_png((Png){INT32_MAX, INT32_MAX, 8, PNG_RGBA, .row_size = 1})), "too large");
}

TEST(formats_are_told_by_content)
{
    assert_quiet(convert(saved("a png.bmp", test_read(sample("ref.png")))));
    assert_refused(convert(saved("photo.png", BYTES(0xFF, 0xD8, 0xFF, 0xE0))), "this is a JPEG picture");
    assert_refused(convert(sample("ref.wav")), "this is a WAV file");
}

TEST(only_a_lower_case_bin_ending_asks_for_a_bank)
{
    assert_quiet(ZILCH("bmp2chr", sample("ref.bmp"), "out.chr", "PALETTE.BIN"));
    assert_contains(test_read_text("PALETTE.BIN"), "void init_palette(void)\n{\n");
    assert_remarks(ZILCH("bmp2chr", sample("ref.bmp"), "out.chr", "out.bin", "more"), "ignores");
}

TEST(neither_output_is_written_unless_both_can_be)
{
    test_write_text("out.chr", "old");
    assert_refused(ZILCH("bmp2chr", sample("ref.bmp"), "out.chr", "no folder/out.bin"), "no folder/out.bin");
    assert_string_equal(test_read_text("out.chr"), "old");
}
