// Flattens one frame of an Aseprite file into a picture.
#include <string.h>
#include <zlib.h>

#include "core/bytes.h"
#include "tools/assets/aseprite.h"

// The pixels that one frame may unpack and draw: 32 full layers of the largest picture.
#define MAX_FRAME_WORK (UINT64_C(32) * IMAGE_MAX_PIXELS)

// Each group that is drawn by itself takes a canvas, as do those that it lies within.
#define MAX_GROUP_CANVASES (UINT64_C(4) * IMAGE_MAX_PIXELS)

enum { CELL_SIZE = 4 };

// A cel, or a group that is drawn by itself first.
typedef struct Step {
    const AsepriteCel *cel;  // NULL for a group
    size_t layer;
    int z;
} Step;

typedef struct Painter {
    const Aseprite *sprite;
    const AsepriteFrame *frame;
    Diagnostics *diag;
} Painter;

// How a cel's pixels go onto the canvas.
typedef struct Brush {
    const Aseprite *sprite;
    const AsepriteLayer *layer;
    Image *canvas;
    uint8_t opacity;
} Brush;

typedef struct Stamp {
    const uint8_t *pixels;
    int64_t x, y, width, height;
    bool mirrored, upside_down, diagonal;
} Stamp;

static void put_pixel(const Brush *brush, size_t at, const uint8_t *pixel)
{
    if (brush->sprite->depth == ASEPRITE_INDEXED) {
        if (*pixel != brush->sprite->transparent_index || brush->layer->is_background) {
            brush->canvas->indices[at] = *pixel;
        }
        return;
    }
    Colour colour = brush->sprite->depth == ASEPRITE_GREY ? (Colour){pixel[0], pixel[0], pixel[0], pixel[1]}
                                                          : (Colour){pixel[0], pixel[1], pixel[2], pixel[3]};
    Colour *under = &brush->canvas->colours[at];
    *under = blend(*under, colour, brush->layer->mode, brush->opacity);
}

static void put_stamp(const Brush *brush, Stamp stamp)
{
    int64_t canvas_width = brush->canvas->width, canvas_height = brush->canvas->height;
    for (int64_t y = stamp.y < 0 ? -stamp.y : 0; y < stamp.height && stamp.y + y < canvas_height; y++) {
        for (int64_t x = stamp.x < 0 ? -stamp.x : 0; x < stamp.width && stamp.x + x < canvas_width; x++) {
            int64_t across = stamp.mirrored ? stamp.width - 1 - x : x;
            int64_t down = stamp.upside_down ? stamp.height - 1 - y : y;
            int64_t column = stamp.diagonal ? down : across, row = stamp.diagonal ? across : down;
            if (column < stamp.width && row < stamp.height) {
                put_pixel(brush, (size_t)((stamp.y + y) * canvas_width + stamp.x + x),
                          stamp.pixels + (row * stamp.width + column) * brush->sprite->depth);
            }
        }
    }
}

// Returns exactly `size` new bytes, or reports why not.
static uint8_t *unpack(const Painter *painter, ZilchBytes packed, size_t size)
{
    uint8_t *bytes = memory_new(size, 1);
    uLongf made = size;
    if (size > 0 && (uncompress(bytes, &made, packed.data, packed.size) != Z_OK || made != size)) {
        image_damaged(painter->sprite->path, "Aseprite", "a layer's compressed pixels are damaged",
                      painter->diag);
        free(bytes);
        return NULL;
    }
    return bytes;
}

// Returns NULL unless the layer's tiles are in this file.
static const AsepriteTileset *find_tileset(const Aseprite *sprite, const AsepriteLayer *layer)
{
    for (size_t i = 0; i < sprite->tileset_count; i++) {
        if (sprite->tilesets[i].id == layer->tileset && sprite->tilesets[i].data.size > 0) {
            return &sprite->tilesets[i];
        }
    }
    return NULL;
}

static bool draw_tilemap(const Painter *painter, const Brush *brush, const AsepriteCel *cel)
{
    const AsepriteTileset *tileset = find_tileset(painter->sprite, brush->layer);
    size_t tile_size = (size_t)tileset->tile_width * tileset->tile_height * painter->sprite->depth;
    size_t count = (size_t)cel->width * cel->height;
    uint8_t *tiles = unpack(painter, tileset->data, tile_size * tileset->tile_count);
    uint8_t *cells = tiles ? unpack(painter, cel->data, count * CELL_SIZE) : NULL;
    bool ok = cells != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t cell = read_le32(cells + i * CELL_SIZE), tile = cell & cel->tile_mask;
        if (tile < tileset->tile_count && (tile != 0 || !tileset->zero_is_empty)) {
            put_stamp(brush, (Stamp){
                                 .pixels = tiles + tile * tile_size,
                                 .x = cel->x + (int64_t)(i % cel->width) * tileset->tile_width,
                                 .y = cel->y + (int64_t)(i / cel->width) * tileset->tile_height,
                                 .width = tileset->tile_width,
                                 .height = tileset->tile_height,
                                 .mirrored = cell & cel->mirror_mask,
                                 .upside_down = cell & cel->upside_down_mask,
                                 .diagonal = cell & cel->diagonal_mask,
                             });
        }
    }
    free(tiles);
    free(cells);
    return ok;
}

static bool draw_cel(const Painter *painter, const AsepriteCel *cel, Image *canvas)
{
    const Aseprite *sprite = painter->sprite;
    const AsepriteLayer *layer = &sprite->layers[cel->layer];
    Brush brush = {sprite, layer, canvas, blend_scale(cel->opacity, layer->opacity)};
    if (cel->kind == CEL_TILEMAP) {
        return draw_tilemap(painter, &brush, cel);
    }
    size_t size = (size_t)cel->width * cel->height * sprite->depth;
    Stamp stamp = {
        .pixels = cel->data.data, .x = cel->x, .y = cel->y, .width = cel->width, .height = cel->height};
    uint8_t *unpacked = NULL;
    if (cel->kind == CEL_COMPRESSED) {
        stamp.pixels = unpacked = unpack(painter, cel->data, size);
        if (!unpacked) {
            return false;
        }
    } else if (cel->data.size < size) {
        return image_damaged(sprite->path, "Aseprite", "a layer's pixels are cut short", painter->diag);
    }
    put_stamp(&brush, stamp);
    free(unpacked);
    return true;
}

static bool is_composed(const Aseprite *sprite, const AsepriteLayer *layer)
{
    return layer->is_group && layer->shown && sprite->groups_are_composed &&
           sprite->depth != ASEPRITE_INDEXED;
}

// The number of the first layer that a group does not hold.
static size_t group_end(const Aseprite *sprite, size_t group)
{
    size_t end = group + 1;
    while (end < sprite->layer_count && sprite->layers[end].level > sprite->layers[group].level) {
        end++;
    }
    return end;
}

// A z-index moves a cel that many layers up; of two in one place, the one that moved further up is on top.
static int compare_steps(const void *first, const void *second)
{
    const Step *a = first, *b = second;
    int difference = ((int)a->layer + a->z) - ((int)b->layer + b->z);
    return difference ? difference : a->z - b->z;
}

static bool draw_layers(const Painter *painter, size_t first, size_t end, Image *canvas);

static bool draw_group(const Painter *painter, size_t group, Image *canvas)
{
    const AsepriteLayer *layer = &painter->sprite->layers[group];
    Image alone = image_new(canvas->width, canvas->height, 0);
    bool ok = draw_layers(painter, group + 1, group_end(painter->sprite, group), &alone);
    for (size_t i = 0; ok && i < image_area(canvas); i++) {
        canvas->colours[i] = blend(canvas->colours[i], alone.colours[i], layer->mode, layer->opacity);
    }
    image_free(&alone);
    return ok;
}

static bool draw_layers(const Painter *painter, size_t first, size_t end, Image *canvas)
{
    const Aseprite *sprite = painter->sprite;
    Step *steps = memory_new(end - first, sizeof(Step));
    size_t count = 0;
    for (size_t layer = first; layer < end; layer++) {
        const AsepriteCel *cel = aseprite_cel(sprite, painter->frame, layer);
        if (is_composed(sprite, &sprite->layers[layer])) {
            steps[count++] = (Step){.layer = layer};
            layer = group_end(sprite, layer) - 1;
        } else if (cel && sprite->layers[layer].shown) {
            steps[count++] = (Step){cel, layer, cel->z};
        }
    }
    qsort(steps, count, sizeof(Step), compare_steps);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = steps[i].cel ? draw_cel(painter, steps[i].cel, canvas)
                          : draw_group(painter, steps[i].layer, canvas);
    }
    free(steps);
    return ok;
}

// Adds the pixels that drawing a cel unpacks and places, or reports why it cannot be drawn.
static bool measure_cel(const Painter *painter, const AsepriteCel *cel, uint64_t *work)
{
    const Aseprite *sprite = painter->sprite;
    const AsepriteLayer *layer = &sprite->layers[cel->layer];
    uint64_t area = (uint64_t)cel->width * cel->height, tiles_area = 0;
    if (cel->kind == CEL_TILEMAP) {
        const AsepriteTileset *tileset = find_tileset(sprite, layer);
        if (!tileset) {
            diag_error(painter->diag, place_file(sprite->path),
                       "the tiles of layer \"%.*s\" are not in this file", SPAN_ARGS(layer->name));
            diag_help(painter->diag,
                      "convert the tilemap to an ordinary layer, or export the picture as PNG");
            return false;
        }
        uint64_t tile_area = (uint64_t)tileset->tile_width * tileset->tile_height;
        area *= tile_area;
        tiles_area = tile_area * tileset->tile_count;
    }
    if (area > IMAGE_MAX_PIXELS || tiles_area > IMAGE_MAX_PIXELS) {
        diag_error(painter->diag, place_file(sprite->path), "layer \"%.*s\" is too large",
                   SPAN_ARGS(layer->name));
        diag_help(painter->diag,
                  "the limit for a layer, and for its tileset, is as many pixels as 4096x4096");
        return false;
    }
    *work += area + tiles_area;
    return true;
}

// Refuses a frame that claims too much before any of it is unpacked, and warns of what indices cannot show.
static bool check_frame(const Painter *painter)
{
    const Aseprite *sprite = painter->sprite;
    uint64_t work = 0;
    for (size_t i = 0; i < sprite->layer_count; i++) {
        const AsepriteLayer *layer = &sprite->layers[i];
        const AsepriteCel *cel = aseprite_cel(sprite, painter->frame, i);
        if (!layer->shown || (!cel && !layer->is_group)) {
            continue;
        }
        uint64_t canvas = is_composed(sprite, layer) ? (uint64_t)sprite->width * sprite->height : 0;
        if (canvas * (layer->level + 1U) > MAX_GROUP_CANVASES) {
            diag_error(painter->diag, place_file(sprite->path),
                       "group \"%.*s\" lies too deep for so large a picture", SPAN_ARGS(layer->name));
            diag_help(painter->diag,
                      "flatten it; at 4096x4096, groups that blend separately may nest 4 deep");
            return false;
        }
        work += canvas;
        if (cel && !measure_cel(painter, cel, &work)) {
            return false;
        }
        bool blends =
            layer->mode != BLEND_NORMAL || layer->opacity != OPAQUE || (cel && cel->opacity != OPAQUE);
        if (blends && sprite->depth == ASEPRITE_INDEXED) {
            diag_warning(painter->diag, place_file(sprite->path),
                         "layer \"%.*s\" is drawn solid: opacity and blend modes mean nothing for indices",
                         SPAN_ARGS(layer->name));
        }
    }
    if (work > MAX_FRAME_WORK) {
        diag_error(painter->diag, place_file(sprite->path),
                   "the frame is too large: the limit is as many pixels as 32 layers of 4096x4096");
        diag_help(painter->diag, "merge or hide some layers");
        return false;
    }
    return true;
}

static Image new_indexed_canvas(const Aseprite *sprite, const AsepriteFrame *frame)
{
    Image canvas =
        image_new(sprite->width, sprite->height,
                  frame->colour_count <= IMAGE_SHORT_PALETTE ? IMAGE_SHORT_PALETTE : IMAGE_FULL_PALETTE);
    memset(canvas.indices, sprite->transparent_index, image_area(&canvas));
    for (size_t i = 0; i < frame->colour_changes; i++) {
        if (sprite->colour_changes[i].index < frame->colour_count) {
            canvas.palette[sprite->colour_changes[i].index] = sprite->colour_changes[i].colour;
        }
    }
    if (sprite->layer_count == 0 || !sprite->layers[0].is_background || !sprite->layers[0].shown) {
        canvas.palette[sprite->transparent_index].alpha = 0;
    }
    return canvas;
}

bool aseprite_draw(const Aseprite *sprite, size_t frame, Image *image, Diagnostics *diag)
{
    Painter painter = {sprite, &sprite->frames[frame], diag};
    *image = (Image){0};
    if (!check_frame(&painter)) {
        return false;
    }
    *image = sprite->depth == ASEPRITE_INDEXED ? new_indexed_canvas(sprite, painter.frame)
                                               : image_new(sprite->width, sprite->height, 0);
    return draw_layers(&painter, 0, sprite->layer_count, image);
}
