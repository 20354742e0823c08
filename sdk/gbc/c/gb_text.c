// The text box. It is the hardware's window, in the last BG palette and in the tiles that the map leaves.
// SPDX-License-Identifier: MIT-0
#include <string.h>

#include "gb_runtime.h"

#define COLUMNS 18
#define LINES 3
#define ROW_SIZE 32
#define HEIGHT (8 + 8 * LINES + 4)

#define WINDOW_MAP 0x9C00
#define GLYPH_TILES 0x9200  // in bank 1, so that a character's code is its tile's name
#define GLYPHS 96
#define EDGE (' ' - 2)
#define EDGE_WITH_ARROW (' ' - 1)
#define PALETTE 7
#define ATTRIBUTES (0x88 | PALETTE)  // in front of sprites, and from bank 1

#define RGB(red, green, blue) ((blue) << 10 | (green) << 5 | (red))

static const uint16_t colours[] = {0, RGB(3, 4, 9), RGB(10, 13, 22), RGB(31, 31, 28)};
static const Far glyphs = {2, 0x4000}, edges = {2, 0x4000 + GLYPHS *TILE_SIZE};
static Far names;

static bool is_loaded, has_changed;

// Fills the box's rows of the window's map, by way of the names.
static void fill_window(uint8_t value, uint8_t video_bank)
{
    memset(gb_text_names, value, sizeof gb_text_names);
    gb_copy_now(&names, WINDOW_MAP + video_bank, sizeof gb_text_names / TILE_SIZE);
    gb_copy_now(&names, WINDOW_MAP + sizeof gb_text_names + video_bank, ROW_SIZE / TILE_SIZE);
}

void gb_text_load(void)
{
    if (is_loaded) {
        return;
    }
    is_loaded = true;
    names.address = (uint16_t)gb_text_names;
    uint8_t waiting[sizeof gb_text_names];
    memcpy(waiting, gb_text_names, sizeof waiting);
    fill_window(ATTRIBUTES, 1);
    fill_window(' ', 0);
    memcpy(gb_text_names, waiting, sizeof waiting);
    gb_copy_now(&glyphs, GLYPH_TILES + 1, GLYPHS);
    gb_copy_now(&edges, GLYPH_TILES - 2 * TILE_SIZE + 1, 2);
    memcpy(gb_colours + PALETTE * PALETTE_SIZE, colours, sizeof colours);
    gb_changed_palettes[0] |= 1 << PALETTE;
}

void gb_text_update(void)
{
    Copy *copy = has_changed ? gb_book_copy(sizeof gb_text_names / TILE_SIZE) : NULL;
    if (copy) {
        memcpy(&copy->from, &names, sizeof names);
        copy->to = WINDOW_MAP;
        gb_text_height = HEIGHT;
        has_changed = false;
    }
}

// Writes a line's worth of the text, and returns the rest.
static const char *write_line(uint8_t *name, const char *text)
{
    uint8_t length = 0, at_space = 0;
    for (const char *c = text; *c && *c != '\n'; c++, length++) {
        if (*c == ' ') {
            at_space = length;
        }
        if (length == COLUMNS) {
            length = at_space ? at_space : COLUMNS;
            break;
        }
    }
    for (; length > 0; length--) {
        uint8_t code = *text++;
        *name++ = (uint8_t)(code - ' ') < GLYPHS ? code : '?';
    }
    while (*text == ' ') {
        text++;
    }
    return *text == '\n' ? text + 1 : text;
}

const char *show_text(const char *text)
{
    memset(gb_text_names, EDGE, ROW_SIZE);
    memset(gb_text_names + ROW_SIZE, ' ', LINES * ROW_SIZE);
    for (uint8_t at = ROW_SIZE + 1; at < sizeof gb_text_names; at += ROW_SIZE) {
        text = write_line(gb_text_names + at, text);
    }
    has_changed = true;
    if (!*text) {
        return NULL;
    }
    gb_text_names[COLUMNS + 1] = EDGE_WITH_ARROW;
    return text;
}

void hide_text(void)
{
    has_changed = false;
    gb_text_height = 0;
}
