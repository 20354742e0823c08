// Packs sheets, or a pool's objects, as a game would when a scene begins. In a memory with rows each frame is
// a rectangle, and takes the first place where it fits, as in sdk/lib/patterns.
#include "tools/layout/stages.h"

// Packing goes on past the memory's end, to tell how much too large the whole is.
enum { FIELD_UNITS = 2 * LAYOUT_MAX_GRID, FIELD_ROWS = FIELD_UNITS + LAYOUT_MAX_SIDE };

typedef struct Field {
    int row;
    int64_t first_open;          // no unit before it is free
    uint64_t taken[FIELD_ROWS];  // a bit for each column
} Field;

// The first unit from this one on at which a rectangle fits, or FIELD_UNITS.
static int64_t first_fit(const Field *field, int columns, int rows, int64_t unit)
{
    uint64_t allowed = UINT64_MAX << unit % field->row;
    for (int64_t row = unit / field->row; row * field->row < FIELD_UNITS; row++, allowed = UINT64_MAX) {
        uint64_t open = UINT64_MAX >> (64 - field->row) & allowed;
        for (int i = 0; open && i < rows; i++) {
            open &= ~field->taken[row + i];
        }
        for (int i = 1; open && i < columns; i++) {
            open &= open >> 1;
        }
        if (open) {
            return row * field->row + __builtin_ctzll(open);
        }
    }
    return FIELD_UNITS;
}

// Returns the unit after the last that the sprite's copies take.
static int64_t pack_rectangles(Field *field, const Region *sprite, const Region **owners)
{
    int64_t unit = field->first_open = first_fit(field, 1, 1, field->first_open);
    int64_t end = 0, units = sprite->memory->size / sprite->memory->unit_bytes;
    for (int64_t copy = 0; copy < sprite->copies; copy++) {
        unit = first_fit(field, sprite->columns, sprite->rows, unit);
        if (unit >= FIELD_UNITS) {
            field->first_open = unit;
            return unit + (sprite->copies - copy) * sprite->columns * sprite->rows;
        }
        for (int i = 0; i < sprite->rows; i++) {
            field->taken[unit / field->row + i] |= UINT64_MAX >> (64 - sprite->columns) << unit % field->row;
            end = unit + i * field->row + sprite->columns;
            for (int64_t owned = end - sprite->columns; owners && owned < end && owned < units; owned++) {
                owners[owned] = sprite;
            }
        }
    }
    return end;
}

Packing region_pack(const Region *region, size_t scene, int64_t start, const Region **owners)
{
    const LayoutMemory *memory = region->memory;
    const Regions *sprites = region->is_pool ? &region->objects : &region->sheets;
    Field *field = memory->row && sprites->count ? memory_new(1, sizeof *field) : NULL;
    if (field) {
        field->row = memory->row;
        field->first_open = round_up(start, memory->unit_bytes) / memory->unit_bytes;
    }
    Packing packing = {0};
    for (size_t i = 0; i < sprites->count; i++) {
        const Region *sprite = sprites->items[i];
        if (!scenes_have(sprite->live, scene)) {
            continue;
        }
        packing.count++;
        if (field) {
            int64_t size = pack_rectangles(field, sprite, owners) * memory->unit_bytes - start;
            packing.size = size > packing.size ? size : packing.size;
        } else if (sprite->copies > 0) {
            packing.size +=
                round_up(sprite->size.value / sprite->copies, region->segment_size) * sprite->copies;
        }
    }
    free(field);
    return packing;
}
