// Reads the structure of an Aseprite file. aseprite_draw.c turns it into pixels.
#include "tools/assets/aseprite.h"

#include "core/bytes.h"

enum {
    HEADER_SIZE = 128,
    FRAME_MARK = 0xF1FA,
    MAX_LAYERS = 65536,  // a cel names its layer in 16 bits
    MAX_CELS = 1 << 20,
    MAX_TAGS = 65535,
    MAX_COLOUR_CHANGES = 1 << 20,  // in the palettes of all frames
};

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_6_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_TILESET = 0x2023,
};

enum { HEADER_LAYER_OPACITY = 1, HEADER_COMPOSED_GROUPS = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_KIND_GROUP = 1, LAYER_KIND_TILEMAP = 2 };
enum { TILESET_LINKED = 1, TILESET_INSIDE = 2, TILESET_ZERO_IS_EMPTY = 4 };
enum { COLOUR_NAMED = 1 };

// Reading past the end gives zeros, and is remembered.
typedef struct Cursor {
    ZilchBytes rest;
    bool overran;
} Cursor;

typedef struct Parser {
    Aseprite *sprite;
    AsepriteFrame *frame;
    uint32_t flags;
    bool has_new_palette;
    bool level_is_shown[ASEPRITE_MAX_NESTING + 1];  // of the last layer at each level
    size_t layer_capacity, cel_capacity, tag_capacity, tileset_capacity, change_capacity;
} Parser;

static ZilchBytes take(Cursor *cursor, size_t size)
{
    if (size > cursor->rest.size) {
        cursor->overran = true;
        size = cursor->rest.size;
    }
    ZilchBytes taken = {cursor->rest.data, size};
    cursor->rest = (ZilchBytes){taken.data + size, cursor->rest.size - size};
    return taken;
}

static uint8_t take_u8(Cursor *cursor)
{
    ZilchBytes bytes = take(cursor, 1);
    return bytes.size == 1 ? bytes.data[0] : 0;
}

static uint16_t take_u16(Cursor *cursor)
{
    ZilchBytes bytes = take(cursor, 2);
    return bytes.size == 2 ? read_le16(bytes.data) : 0;
}

static uint32_t take_u32(Cursor *cursor)
{
    ZilchBytes bytes = take(cursor, 4);
    return bytes.size == 4 ? read_le32(bytes.data) : 0;
}

static Span take_string(Cursor *cursor)
{
    ZilchBytes bytes = take(cursor, take_u16(cursor));
    return (Span){(const char *)bytes.data, bytes.size};
}

// Takes a frame or a chunk, which begins with a size that counts itself.
static Cursor take_block(Cursor *cursor)
{
    uint32_t size = take_u32(cursor);
    return (Cursor){.rest = take(cursor, size < 4 ? 0 : size - 4)};
}

static void take_colour(Parser *parser, Cursor *chunk, uint32_t index, uint16_t type)
{
    uint8_t channels[4] = {[3] = OPAQUE};
    for (int i = 0; i < (type == CHUNK_PALETTE ? 4 : 3); i++) {
        unsigned value = take_u8(chunk);
        channels[i] = (uint8_t)(type == CHUNK_6_BIT_PALETTE ? value << 2 | value >> 4 : value);
    }
    Aseprite *sprite = parser->sprite;
    if (index < IMAGE_FULL_PALETTE) {
        sprite->colour_changes = memory_grow(sprite->colour_changes, &parser->change_capacity,
                                             sprite->colour_change_count + 1, sizeof(ColourChange));
        sprite->colour_changes[sprite->colour_change_count++] =
            (ColourChange){(uint8_t)index, {channels[0], channels[1], channels[2], channels[3]}};
    }
}

static void parse_palette(Parser *parser, Cursor *chunk)
{
    parser->has_new_palette = true;
    parser->frame->colour_count = take_u32(chunk);
    uint32_t first = take_u32(chunk), last = take_u32(chunk);
    take(chunk, 8);
    for (uint32_t index = first; index <= last && !chunk->overran; index++) {
        uint16_t flags = take_u16(chunk);
        take_colour(parser, chunk, index, CHUNK_PALETTE);
        if (flags & COLOUR_NAMED) {
            take_string(chunk);
        }
    }
}

static void parse_old_palette(Parser *parser, Cursor *chunk, uint16_t type)
{
    if (parser->has_new_palette) {
        return;
    }
    uint32_t index = 0;
    for (unsigned packets = take_u16(chunk); packets > 0 && !chunk->overran; packets--) {
        index += take_u8(chunk);
        unsigned count = take_u8(chunk);
        for (count = count ? count : IMAGE_FULL_PALETTE; count > 0; count--) {
            take_colour(parser, chunk, index++, type);
        }
    }
    if (parser->frame == parser->sprite->frames || index > parser->frame->colour_count) {
        parser->frame->colour_count = index;
    }
}

// This and the functions below return what is wrong with the file, or NULL.
static const char *parse_layer(Parser *parser, Cursor *chunk)
{
    Aseprite *sprite = parser->sprite;
    uint16_t flags = take_u16(chunk), kind = take_u16(chunk), level = take_u16(chunk);
    take(chunk, 4);
    uint16_t mode = take_u16(chunk);
    uint8_t opacity = take_u8(chunk);
    take(chunk, 3);
    AsepriteLayer layer = {
        .name = take_string(chunk),
        .level = level,
        .is_group = kind == LAYER_KIND_GROUP,
        .is_background = flags & LAYER_BACKGROUND,
        .opacity = OPAQUE,
    };
    layer.tileset = kind == LAYER_KIND_TILEMAP ? take_u32(chunk) : 0;
    if (!layer.is_background && (!layer.is_group || sprite->groups_are_composed)) {
        layer.mode = (BlendMode)mode;
        layer.opacity = parser->flags & HEADER_LAYER_OPACITY ? opacity : OPAQUE;
    }
    if (kind > LAYER_KIND_TILEMAP || layer.mode >= BLEND_MODE_COUNT) {
        return "a layer is of an unknown kind, or has an unknown blend mode";
    }
    if (level > ASEPRITE_MAX_NESTING || sprite->layer_count == MAX_LAYERS) {
        return "it is over the limit of 65536 layers, in groups 32 deep";
    }
    const AsepriteLayer *previous = sprite->layer_count ? &sprite->layers[sprite->layer_count - 1] : NULL;
    if (level > (previous ? previous->level + previous->is_group : 0)) {
        return "a layer is in a group that does not exist";
    }
    layer.shown = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE &&
                  (level == 0 || parser->level_is_shown[level - 1]);
    parser->level_is_shown[level] = layer.shown;
    sprite->layers =
        memory_grow(sprite->layers, &parser->layer_capacity, sprite->layer_count + 1, sizeof layer);
    sprite->layers[sprite->layer_count++] = layer;
    return NULL;
}

static int compare_layers(const void *a, const void *b)
{
    return ((const AsepriteCel *)a)->layer - ((const AsepriteCel *)b)->layer;
}

const AsepriteCel *aseprite_cel(const Aseprite *sprite, const AsepriteFrame *frame, size_t layer)
{
    if (frame->cel_count == 0) {
        return NULL;
    }
    AsepriteCel key = {.layer = (uint16_t)layer};
    return bsearch(&key, sprite->cels + frame->first_cel, frame->cel_count, sizeof key, compare_layers);
}

// Gives a linked cel the content of its layer's cel in an earlier frame. Its place and opacity are its own.
static const char *follow_link(const Parser *parser, AsepriteCel *cel, uint16_t frame_number)
{
    const Aseprite *sprite = parser->sprite;
    bool is_earlier = frame_number < parser->frame - sprite->frames;
    const AsepriteCel *original =
        is_earlier ? aseprite_cel(sprite, &sprite->frames[frame_number], cel->layer) : NULL;
    if (!original) {
        return "a cel is linked to one that does not exist";
    }
    AsepriteCel link = *cel;
    *cel = *original;
    cel->x = link.x;
    cel->y = link.y;
    cel->z = link.z;
    cel->opacity = link.opacity;
    return NULL;
}

static const char *parse_cel_content(Cursor *chunk, AsepriteCel *cel)
{
    cel->width = take_u16(chunk);
    cel->height = take_u16(chunk);
    if (cel->kind == CEL_TILEMAP) {
        if (take_u16(chunk) != 32) {
            return "a tilemap's cells are not of 32 bits";
        }
        cel->tile_mask = take_u32(chunk);
        cel->mirror_mask = take_u32(chunk);
        cel->upside_down_mask = take_u32(chunk);
        cel->diagonal_mask = take_u32(chunk);
        take(chunk, 10);
    }
    cel->data = chunk->rest;
    return NULL;
}

static const char *parse_cel(Parser *parser, Cursor *chunk)
{
    Aseprite *sprite = parser->sprite;
    AsepriteCel cel = {.layer = take_u16(chunk)};
    cel.x = (int16_t)take_u16(chunk);
    cel.y = (int16_t)take_u16(chunk);
    cel.opacity = take_u8(chunk);
    cel.kind = (CelKind)take_u16(chunk);
    cel.z = (int16_t)take_u16(chunk);
    take(chunk, 5);
    if (cel.layer >= sprite->layer_count || sprite->layers[cel.layer].is_group || cel.kind > CEL_TILEMAP) {
        return "a cel is of an unknown kind, or on a layer that does not exist";
    }
    if (sprite->cel_count == MAX_CELS) {
        return "it is over the limit of 1048576 cels";
    }
    const char *fault =
        cel.kind == CEL_LINKED ? follow_link(parser, &cel, take_u16(chunk)) : parse_cel_content(chunk, &cel);
    sprite->cels = memory_grow(sprite->cels, &parser->cel_capacity, sprite->cel_count + 1, sizeof cel);
    sprite->cels[sprite->cel_count++] = cel;
    return fault;
}

// Tags play no part in a picture, so one that reaches past the last frame is trimmed rather than refused.
static void parse_tags(Parser *parser, Cursor *chunk)
{
    Aseprite *sprite = parser->sprite;
    unsigned count = take_u16(chunk);
    take(chunk, 8);
    for (; count > 0 && !chunk->overran; count--) {
        AsepriteTag tag = {.first = take_u16(chunk)};
        tag.last = take_u16(chunk);
        uint8_t direction = take_u8(chunk);
        tag.direction = direction <= TAG_REVERSE_PING_PONG ? (TagDirection)direction : TAG_FORWARD;
        tag.repeats = take_u16(chunk);
        take(chunk, 10);
        tag.name = take_string(chunk);
        if (tag.last >= sprite->frame_count) {
            tag.last = (uint16_t)(sprite->frame_count - 1);
        }
        if (tag.first <= tag.last) {
            sprite->tags =
                memory_grow(sprite->tags, &parser->tag_capacity, sprite->tag_count + 1, sizeof tag);
            sprite->tags[sprite->tag_count++] = tag;
        }
    }
}

static const char *parse_tileset(Parser *parser, Cursor *chunk)
{
    Aseprite *sprite = parser->sprite;
    AsepriteTileset tileset = {.id = take_u32(chunk)};
    uint32_t flags = take_u32(chunk);
    tileset.zero_is_empty = flags & TILESET_ZERO_IS_EMPTY;
    tileset.tile_count = take_u32(chunk);
    tileset.tile_width = take_u16(chunk);
    tileset.tile_height = take_u16(chunk);
    take(chunk, 16);
    take_string(chunk);
    take(chunk, flags & TILESET_LINKED ? 8 : 0);
    if (flags & TILESET_INSIDE) {
        tileset.data = take(chunk, take_u32(chunk));
    }
    if (tileset.tile_width == 0 || tileset.tile_height == 0) {
        return "a tileset's tiles have no size";
    }
    if (sprite->tileset_count == ASEPRITE_MAX_TILESETS) {
        return "it is over the limit of 1024 tilesets";
    }
    sprite->tilesets =
        memory_grow(sprite->tilesets, &parser->tileset_capacity, sprite->tileset_count + 1, sizeof tileset);
    sprite->tilesets[sprite->tileset_count++] = tileset;
    return NULL;
}

static const char *parse_chunk(Parser *parser, Cursor chunk)
{
    const char *fault = NULL;
    uint16_t type = take_u16(&chunk);
    switch (type) {
    case CHUNK_OLD_PALETTE:
    case CHUNK_6_BIT_PALETTE: parse_old_palette(parser, &chunk, type); break;
    case CHUNK_PALETTE: parse_palette(parser, &chunk); break;
    case CHUNK_LAYER: fault = parse_layer(parser, &chunk); break;
    case CHUNK_CEL: fault = parse_cel(parser, &chunk); break;
    case CHUNK_TAGS: parse_tags(parser, &chunk); break;
    case CHUNK_TILESET: fault = parse_tileset(parser, &chunk); break;
    default: break;
    }
    if (parser->sprite->tag_count > MAX_TAGS || parser->sprite->colour_change_count > MAX_COLOUR_CHANGES) {
        return "it is over the limit of 65535 tags, or of 1048576 colours in all its palettes";
    }
    return chunk.overran ? "a chunk is cut short" : fault;
}

static const char *parse_frame(Parser *parser, Cursor block)
{
    Aseprite *sprite = parser->sprite;
    AsepriteFrame *frame = parser->frame;
    if (take_u16(&block) != FRAME_MARK) {
        return "a frame lacks its mark";
    }
    uint16_t old_count = take_u16(&block);
    frame->milliseconds = take_u16(&block);
    take(&block, 2);
    uint32_t count = take_u32(&block);
    frame->first_cel = sprite->cel_count;
    parser->has_new_palette = false;
    for (count = count ? count : old_count; count > 0; count--) {
        Cursor chunk = take_block(&block);
        const char *fault =
            block.overran ? "a chunk runs past the end of its frame" : parse_chunk(parser, chunk);
        if (fault) {
            return fault;
        }
    }
    frame->colour_changes = sprite->colour_change_count;
    frame->cel_count = sprite->cel_count - frame->first_cel;
    if (frame->cel_count > 0) {
        qsort(sprite->cels + frame->first_cel, frame->cel_count, sizeof(AsepriteCel), compare_layers);
    }
    return NULL;
}

static const char *parse_frames(Parser *parser, Cursor file, uint32_t colour_count)
{
    Aseprite *sprite = parser->sprite;
    sprite->frames = memory_new(sprite->frame_count, sizeof(AsepriteFrame));
    for (size_t i = 0; i < sprite->frame_count; i++) {
        parser->frame = &sprite->frames[i];
        parser->frame->colour_count = i > 0 ? parser->frame[-1].colour_count : colour_count;
        Cursor block = take_block(&file);
        const char *fault = file.overran ? "it is cut short" : parse_frame(parser, block);
        if (fault) {
            return fault;
        }
    }
    return NULL;
}

bool aseprite_parse(Aseprite *sprite, const char *path, ZilchBytes file, Diagnostics *diag)
{
    *sprite = (Aseprite){.path = path};
    if (file.size < HEADER_SIZE) {
        return image_damaged(path, "Aseprite", "it is cut short in its header", diag);
    }
    const uint8_t *header = file.data;
    uint16_t bits = read_le16(header + 12), colour_count = read_le16(header + 32);
    Parser parser = {.sprite = sprite, .flags = read_le32(header + 14)};
    sprite->frame_count = read_le16(header + 6);
    sprite->width = read_le16(header + 8);
    sprite->height = read_le16(header + 10);
    sprite->depth = (AsepriteDepth)(bits / 8);
    sprite->transparent_index = header[28];
    sprite->groups_are_composed = parser.flags & HEADER_COMPOSED_GROUPS;
    if (!image_check_size(path, sprite->width, sprite->height, diag)) {
        return false;
    }
    if (bits != 8 && bits != 16 && bits != 32) {
        return image_damaged(path, "Aseprite", "its colour depth is unknown", diag);
    }
    Cursor frames = {.rest = {header + HEADER_SIZE, file.size - HEADER_SIZE}};
    const char *fault = parse_frames(&parser, frames, colour_count ? colour_count : IMAGE_FULL_PALETTE);
    return !fault || image_damaged(path, "Aseprite", fault, diag);
}

void aseprite_free(Aseprite *sprite)
{
    free(sprite->layers);
    free(sprite->frames);
    free(sprite->cels);
    free(sprite->tags);
    free(sprite->tilesets);
    free(sprite->colour_changes);
    *sprite = (Aseprite){0};
}
