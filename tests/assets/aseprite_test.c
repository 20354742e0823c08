// Aseprite files, built here chunk by chunk, into pixels, frames and tags.
#include "tools/assets/aseprite.h"

#include "tests/assets/helpers.h"

enum { SIDE = 8, HEADER_SIZE = 128, TRANSPARENT_AT = 28, FLAGS_AT = 14 };
enum { HIDDEN = 0, VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2 };

static Buffer file;
static size_t frame_at;

static void begin_frame(uint16_t milliseconds)
{
    write_le16(file.data + 6, read_le16(file.data + 6) + 1);
    frame_at = file.size;
    buffer_fill(&file, 0, 16);
    write_le32(file.data + frame_at, 16);
    write_le16(file.data + frame_at + 4, 0xF1FA);
    write_le16(file.data + frame_at + 8, milliseconds);
}

static void begin_sprite(uint16_t bits)
{
    buffer_free(&file);
    buffer_fill(&file, 0, HEADER_SIZE);
    write_le16(file.data + 4, 0xA5E0);
    write_le32(file.data + 8, SIDE << 16 | SIDE);
    write_le16(file.data + 12, bits);
    file.data[FLAGS_AT] = 1;
    begin_frame(100);
}

static void add_chunk(uint16_t type, ZilchBytes head, ZilchBytes tail)
{
    buffer_append_le32(&file, (uint32_t)(6 + head.size + tail.size));
    buffer_append_le16(&file, type);
    buffer_append(&file, head.data, head.size);
    buffer_append(&file, tail.data, tail.size);
    write_le32(file.data + frame_at, (uint32_t)(file.size - frame_at));
    file.data[frame_at + 12]++;
}

typedef struct Layer {
    uint8_t flags, kind, level, mode, clearness;
} Layer;

static void add_layer(Layer layer)
{
    uint8_t body[23] = {layer.flags,
                        [2] = layer.kind,
                        [4] = layer.level,
                        [10] = layer.mode,
                        [12] = (uint8_t)(OPAQUE - layer.clearness),
                        [16] = 1,
                        [18] = 'L'};
    add_chunk(0x2004, (ZilchBytes){body, sizeof body}, (ZilchBytes){0});
}

// A cel is one row, at the top.
typedef struct Cel {
    uint8_t layer;
    int16_t x, z;
    uint16_t width;
    CelKind kind;
} Cel;

static void add_cel(Cel cel, ZilchBytes content)
{
    uint8_t head[20] = {cel.layer, [6] = OPAQUE, [7] = (uint8_t)cel.kind, [18] = 1};
    write_le16(head + 2, (uint16_t)cel.x);
    write_le16(head + 9, (uint16_t)cel.z);
    write_le16(head + 16, cel.width);
    add_chunk(0x2005, (ZilchBytes){head, cel.kind == CEL_LINKED ? 16 : sizeof head},
              cel.kind == CEL_COMPRESSED ? deflated(content, false) : content);
}

static Run convert(const char *frame)
{
    return ZILCH("bmp2chr", saved("in.ase", buffer_bytes(&file)), "out.chr", "out.bin", "--frame", frame);
}

static Image draw(unsigned frame)
{
    Image image;
    Diagnostics diag = {0};
    image_decode(&image, "in.ase", buffer_bytes(&file), frame, &diag);
    assert_string_equal(buffer_text(&diag.text), "");
    test_keep(image.indices);
    test_keep(image.colours);
    return image;
}

#define assert_top_row(image, ...) assert_memory_equal((image).indices, ((uint8_t[SIDE]){__VA_ARGS__}), SIDE)

TEST(visible_layers_are_flattened_and_clipped)
{
    begin_sprite(8);
    const Layer layers[] = {
        {.flags = VISIBLE},
        {.flags = HIDDEN},
        {.flags = VISIBLE | REFERENCE},
        {.flags = HIDDEN, .kind = GROUP},
        {.flags = VISIBLE, .level = 1},
        {.flags = VISIBLE, .kind = GROUP},
        {.flags = VISIBLE, .level = 1},
    };
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        add_layer(layers[i]);
    }
    add_chunk(0x7777, BYTES(1, 2, 3), (ZilchBytes){0});
    add_cel((Cel){6, .x = 5, .width = 4, .kind = CEL_COMPRESSED}, BYTES(6, 0, 6, 6));
    add_cel((Cel){0, .x = -1, .width = 8}, BYTES(9, 1, 1, 1, 1, 1, 1, 1));
    add_cel((Cel){1, .x = 0, .width = 1}, BYTES(2));
    add_cel((Cel){2, .x = 1, .width = 1}, BYTES(3));
    add_cel((Cel){4, .x = 2, .width = 1}, BYTES(4));
    assert_top_row(draw(0), 1, 1, 1, 1, 1, 6, 1, 6);
}

TEST(a_z_index_moves_a_cel_among_the_layers)
{
    begin_sprite(8);
    for (int i = 0; i < 3; i++) {
        add_layer((Layer){.flags = VISIBLE});
    }
    add_cel((Cel){0, .z = 1, .width = 2}, BYTES(1, 1));
    add_cel((Cel){1, .width = 3}, BYTES(2, 2, 2));
    add_cel((Cel){2, .width = 1}, BYTES(3));
    assert_top_row(draw(0), 3, 1, 2);
}

TEST(the_canvas_is_the_transparent_index)
{
    begin_sprite(8);
    file.data[TRANSPARENT_AT] = 5;
    add_layer((Layer){.flags = VISIBLE});
    add_layer((Layer){.flags = VISIBLE, .clearness = 100});
    add_cel((Cel){0, .width = 2}, BYTES(1, 1));
    add_cel((Cel){1, .width = 2}, BYTES(0, 5));
    Run run = convert("1");
    assert_remarks(run, "index 5 is transparent");
    assert_remarks(run, "layer \"L\" is drawn solid");
    assert_memory_equal(test_read("out.chr").data, "\x01\x55\x55", 3);
}

TEST(a_background_has_no_transparent_colour)
{
    begin_sprite(8);
    file.data[TRANSPARENT_AT] = 5;
    add_layer((Layer){.flags = VISIBLE | BACKGROUND});
    assert_int_equal(draw(0).palette[5].alpha, OPAQUE);
}

TEST(each_kind_of_palette_is_read)
{
    begin_sprite(8);
    add_chunk(0x0011, BYTES(1, 0, 2, 1), BYTES(63, 0, 32));
    assert_memory_equal(&draw(0).palette[2], (&(Colour){255, 0, 130, OPAQUE}), sizeof(Colour));
    assert_int_equal(draw(0).palette_size, 16);
    begin_sprite(8);
    ZilchBytes range = {(uint8_t[20]){17, [4] = 1, [8] = 2}, 20};
    add_chunk(0x2019, range, BYTES(1, 0, 1, 2, 3, 255, 1, 0, 'N', /**/ 0, 0, 4, 5, 6, 255));
    add_chunk(0x0004, BYTES(1, 0, 2, 1), BYTES(7, 7, 7));
    assert_memory_equal(&draw(0).palette[1], "\1\2\3\xFF\4\5\6\xFF", 2 * sizeof(Colour));
    assert_int_equal(draw(0).palette_size, 256);
}

TEST(frames_have_cels_durations_and_tags)
{
    begin_sprite(8);
    add_layer((Layer){.flags = VISIBLE});
    add_cel((Cel){0, .width = 1}, BYTES(1));
    uint8_t tags[41] = {1,   [2] = 2, [4] = TAG_PING_PONG, [5] = 3, [17] = 3, [19] = 'r',
                        'u', 'n',     /**/[24] = 9};
    add_chunk(0x2018, (ZilchBytes){(uint8_t[10]){2}, 10}, (ZilchBytes){tags, sizeof tags});
    begin_frame(250);
    add_cel((Cel){0, .width = 1}, BYTES(2));
    begin_frame(30);
    add_cel((Cel){0, .x = 1, .kind = CEL_LINKED}, BYTES(0, 0));
    assert_top_row(draw(1), 2);
    assert_top_row(draw(2), 0, 1);
    assert_quiet(convert("2"));
    assert_int_equal(test_read("out.chr").data[0], 0x20);
    assert_refused(convert("4"), "there is no frame 4: the file has 3");

    Aseprite sprite;
    assert_true(aseprite_parse(&sprite, "in.ase", buffer_bytes(&file), &(Diagnostics){0}));
    assert_int_equal(sprite.frames[1].milliseconds, 250);
    assert_int_equal(sprite.tag_count, 2);
    AsepriteTag run = sprite.tags[0];
    assert_true(span_is(run.name, "run") && run.first == 1 && run.last == 2);
    assert_true(run.direction == TAG_PING_PONG && run.repeats == 3);
    assert_int_equal(sprite.tags[1].last, 2);
    aseprite_free(&sprite);
}

TEST(a_tilemap_layer_is_drawn_with_its_flips)
{
    begin_sprite(8);
    ZilchBytes tiles = deflated(BYTES(9, 9, 9, 9, /**/ 1, 2, 3, 4), false);
    uint8_t tileset[38] = {[4] = 6, [8] = 2, [12] = 2, [14] = 2, [34] = (uint8_t)tiles.size};
    add_chunk(0x2023, (ZilchBytes){tileset, sizeof tileset}, tiles);
    add_layer((Layer){.flags = VISIBLE, .kind = TILEMAP});
    Buffer cells = {0};
    buffer_append(&cells, (uint8_t[28]){32, [2] = 0xFF, [9] = 0x80, [13] = 0x40, [17] = 0x20}, 28);
    ZilchBytes packed =
        deflated(BYTES(1, 0, 0, 0x80, /**/ 0, 0, 0, 0, /**/ 1, 0, 0, 0x40, /**/ 1, 0, 0, 0x20), false);
    buffer_append(&cells, packed.data, packed.size);
    add_cel((Cel){0, .width = 4, .kind = CEL_TILEMAP}, kept(cells));
    assert_top_row(draw(0), 2, 1, 0, 0, 3, 4, 1, 3);
}

static Colour colour_over(Layer top, ZilchBytes under, ZilchBytes over)
{
    begin_sprite((uint16_t)(8 * under.size));
    add_layer((Layer){.flags = VISIBLE});
    add_layer(top);
    add_cel((Cel){0, .width = 1}, under);
    add_cel((Cel){1, .width = 1}, over);
    return draw(0).colours[0];
}

TEST(true_colour_layers_blend)
{
    // Worked out from the modes' definitions, for a grey of 0.8 under one of 0.4.
    static const uint8_t greys[BLEND_MODE_COUNT] = {102, 82,  224, 194, 102, 204, 255, 128, 163, 196,
                                                    102, 143, 204, 204, 204, 102, 255, 102, 255};
    for (int mode = 0; mode < BLEND_MODE_COUNT; mode++) {
        Colour colour =
            colour_over((Layer){VISIBLE, .mode = (uint8_t)mode}, BYTES(204, 255), BYTES(102, 255));
        assert_in_range(colour.green, greys[mode] - (mode == BLEND_BURN), greys[mode]);  // that one is 127.5
    }
    Colour faded =
        colour_over((Layer){VISIBLE, .clearness = 204}, BYTES(0, 0, 100, 255), BYTES(250, 0, 0, 255));
    assert_memory_equal(&faded, (&(Colour){50, 0, 80, OPAQUE}), sizeof faded);
}

TEST(a_composed_group_fades_as_one)
{
    begin_sprite(16);
    file.data[FLAGS_AT] |= 2;
    add_layer((Layer){VISIBLE, GROUP, .clearness = 155});
    for (uint8_t layer = 1; layer <= 2; layer++) {
        add_layer((Layer){VISIBLE, .level = 1});
        add_cel((Cel){layer, .width = 1}, BYTES(layer, 255));
    }
    assert_memory_equal(draw(0).colours, (&(Colour){2, 2, 2, 100}), sizeof(Colour));
}

TEST(huge_claims_are_refused)
{
    begin_sprite(32);
    add_layer((Layer){.flags = VISIBLE});
    add_cel((Cel){0, .width = UINT16_MAX, .kind = CEL_COMPRESSED}, BYTES(1));
    assert_refused(convert("1"), "compressed pixels are damaged");
    write_le16(file.data + file.size - deflated(BYTES(1), false).size - 2, UINT16_MAX);
    assert_refused(convert("1"), "layer \"L\" is too large");
    write_le32(file.data + 8, UINT32_MAX);
    assert_refused(convert("1"), "claims 65535x65535 pixels");
}
