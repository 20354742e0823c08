// The badge library's settings and loading, and the variables of its assembly.
// SPDX-License-Identifier: MIT-0
#include "badge_private.h"

enum { ACROSS, DOWN, AXES };
enum { TILE = 8, MAX_ROWS = 24, NO_JUMP = 0, END_OF_JUMPS = 0xFF, COLOURS = 64, BORDER_COLOUR = 15 };
enum { PATTERN_SIZE = 32, BATCH = 8, LIST_SIZE = 4 * 26 };  // as in badge_private.inc

// ---- Variables

uint8_t badge_columns, badge_rows;
uint8_t badge_corner[AXES];  // the view's top left, as OAM and the beam count
uint8_t badge_window_y, badge_slices[BADGE_SIDE], badge_top, badge_bottom;
uint8_t badge_jumps[MAX_ROWS + 1];  // a jump is its row plus 1
uint8_t badge_list[LIST_SIZE], *badge_change;
uint8_t badge_list_left;  // of the view that the list is for

// The sprite window. Where it ends with the view, which hides what is beyond, it is 7 pixels larger and cuts
// nothing.
int16_t badge_clip_shift[AXES];  // takes a position in the view to one in the window
uint8_t badge_clip_size[AXES], badge_clip_corner[AXES];
uint8_t badge_clip_room[AXES];  // the places in it at which a whole tile can begin
uint8_t badge_clip_cuts_start[AXES], badge_clip_cuts_end[AXES];  // 7 if that edge cuts, or else 0

uint16_t badge_next_sprite;  // an address in OAM
uint8_t badge_next_cut, badge_attribute;
uint8_t badge_cuts[(BATCH + 2) * PATTERN_SIZE];
uint16_t badge_kept_start, badge_kept_size;  // a cut tile's bytes within the window's rows
uint8_t badge_side_cuts[2];  // the pixels to take from its left and its right, before any flip

static uint16_t master_colours[COLOURS];

void badgeBegin(BadgeView view)
{
    bool is_small = view == BADGE_VIEW_120;
    badge_columns = is_small ? 15 : 30;
    badge_rows = is_small ? 15 : MAX_ROWS;
    badge_corner[ACROSS] = is_small ? TILE + 60 : TILE;
    badge_corner[DOWN] = is_small ? TILE + 36 : TILE;
    badge_clear_banks(is_small);
    vgs0_memset((uint16_t)master_colours, 0, sizeof master_colours);
    vgs0_memset((uint16_t)badge_jumps, NO_JUMP, sizeof badge_jumps);
    badge_jumps[badge_rows] = END_OF_JUMPS;
    setWindow(0, 0);
    setCoarseYRollover(0, BADGE_SIDE - 1);
    setSpriteWindow(0, 0, INT16_MAX, INT16_MAX);
    badge_kept_size = PATTERN_SIZE;
    clearSprite();
    badge_reset_text();
}

// ---- Loading. An asset's value is the offset of its entry in a directory, at the start of bank 4.

enum { DIRECTORY_BANK = 4, TAG_PATTERNS = 'P', TAG_COLOURS = 'C', TAG_PALETTES = 'E' };

static struct {
    uint8_t bank;
    uint16_t offset;
    uint8_t unused[5];
    uint16_t count;
    uint8_t pattern_bank, tag;
} entry;

static bool read_entry(uint16_t asset, uint8_t tag)
{
    vgs0_dma_ram(DIRECTORY_BANK + (uint8_t)(asset >> 13), asset, sizeof entry, (uint16_t)&entry);
    return entry.tag == tag && entry.pattern_bank == 0 && entry.count > 0;
}

bool loadRGB(uint16_t colours)
{
    if (!read_entry(colours, TAG_COLOURS)) {
        return false;
    }
    vgs0_dma_ram(entry.bank, entry.offset, sizeof master_colours, (uint16_t)master_colours);
    return true;
}

bool loadPalette(uint16_t palettes)
{
    uint8_t colours[COLOURS];
    if (!read_entry(palettes, TAG_PALETTES)) {
        return false;
    }
    vgs0_dma_ram(entry.bank, entry.offset, sizeof colours, (uint16_t)colours);
    for (uint8_t i = 0; i < COLOURS; i++) {
        updatePalette(i, colours[i]);
    }
    return true;
}

bool loadPatternFrom(uint16_t patterns, uint16_t first, uint16_t start, uint16_t count)
{
    if (!read_entry(patterns, TAG_PATTERNS)) {
        return false;
    }
    if (start >= BADGE_PATTERNS || count == 0) {
        return true;
    }
    if (count > BADGE_PATTERNS - start) {
        count = BADGE_PATTERNS - start;
    }
    if (first >= entry.count) {
        first = entry.count - 1;
    }
    uint16_t in_file = entry.count - first < count ? entry.count - first : count;
    uint16_t last_place = ((uint16_t)entry.bank << 8) + first + in_file - 1;
    badge_map_run(start + in_file - 1, last_place, in_file);
    if (in_file < count) {
        badge_map_same(start + count - 1, last_place, count - in_file);
    }
    badge_end_load(start, count);
    return true;
}

// ---- Colours

static uint16_t colour_of(uint8_t red, uint8_t green, uint8_t blue)
{
    return VGS0_RGB(red >> 3, green >> 3, blue >> 3);
}

void updatePalette(uint8_t position, uint8_t colour)
{
    if (position < COLOURS && colour < COLOURS) {
        badge_set_colour((uint8_t)(position << 2 & 0xF0) | (position & 3), master_colours[colour]);
    }
}

void updatePaletteRGB(uint8_t colour, uint8_t red, uint8_t green, uint8_t blue)
{
    if (colour < COLOURS) {
        master_colours[colour] = colour_of(red, green, blue);
    }
}

void setBorderRGB(uint8_t red, uint8_t green, uint8_t blue)
{
    badge_set_colour(BORDER_COLOUR, colour_of(red, green, blue));
}

// ---- The nametable and scrolling

void fillTiles(int16_t x0, int16_t y0, int16_t x1, int16_t y1, uint16_t tile, uint8_t palette)
{
    x0 = x0 < 0 ? 0 : x0;
    y0 = y0 < 0 ? 0 : y0;
    x1 = x1 < BADGE_SIDE ? x1 : BADGE_SIDE - 1;
    y1 = y1 < BADGE_SIDE ? y1 : BADGE_SIDE - 1;
    for (; x0 <= x1 && y0 <= y1; y0++) {
        badge_fill_row((uint8_t)x0, (uint8_t)y0, tile, palette & 7, (uint8_t)(x1 - x0 + 1));
    }
}

void setWindow(uint8_t x, uint8_t y)
{
    badge_window_y = y;
    vgs0_memset((uint16_t)badge_slices, x, sizeof badge_slices);
}

void setWinYjump(uint8_t view_row, uint8_t row)
{
    if (view_row < badge_rows) {
        badge_jumps[view_row] = row % BADGE_SIDE + 1;
    }
}

void clearWinYjump(uint8_t view_row)
{
    if (view_row < badge_rows) {
        badge_jumps[view_row] = NO_JUMP;
    }
}

void setCoarseYRollover(uint8_t top, uint8_t bottom)
{
    badge_top = top < BADGE_SIDE ? top : BADGE_SIDE - 1;
    badge_bottom = bottom < BADGE_SIDE ? bottom : BADGE_SIDE - 1;
}
