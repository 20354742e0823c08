// Nothing here knows how the console does it: there are no banks, no OAM and no limits.
#include "tests/badge/model.h"

#include <stdio.h>
#include <string.h>

static int least(int a, int b)
{
    return a < b ? a : b;
}

static uint16_t rgb555(int red, int green, int blue)
{
    return (uint16_t)((red & 255) / 8 * 1024 + (green & 255) / 8 * 32 + (blue & 255) / 8);
}

static int pattern_value(const Model *model, int tile, int x, int y)
{
    const uint8_t *planes = model->patterns[tile & 1023];
    return (planes[y] >> (7 - x) & 1) + 2 * (planes[8 + y] >> (7 - x) & 1);
}

static int tile_of(int px, int py)
{
    return (py & 255) * 16 + (px & 255);
}

static Cell *cell_at(Model *model, int x, int y)
{
    return &model->cells[y & 31][x & 31];
}

static void put(Model *model, int x, int y, int tile, int palette, int flags)
{
    *cell_at(model, x, y) = (Cell){tile & 1023, palette & 7, flags & 0xF8};
}

static int row_after(const Model *model, int row)
{
    return row + 1 > model->bottom ? model->top : row + 1;
}

static void begin(Model *model, bool is_full)
{
    const ZilchBytes *files = model->files;
    memset(model, 0, offsetof(Model, shown));
    model->files = files;
    model->width = is_full ? 240 : 120;
    model->height = is_full ? 192 : 120;
    model->bottom = 31;
    model->clip_right = model->width - 1;
    model->clip_bottom = model->height - 1;
    model->ascii_base = 32;
    model->right_margin = model->width / 8 - 1;
}

static void show(Model *model)
{
    int left = (ZILCH_SCREEN_WIDTH - model->width) / 2, top = (ZILCH_SCREEN_HEIGHT - model->height) / 2;
    for (int i = 0; i < ZILCH_SCREEN_WIDTH * ZILCH_SCREEN_HEIGHT; i++) {
        model->shown.pixels[i / ZILCH_SCREEN_WIDTH][i % ZILCH_SCREEN_WIDTH] = model->border;
    }
    int row = 0, line = 0;
    bool used_window = false;
    for (int y = 0; y < model->height; y++) {
        if (y % 8 == 0 && model->jumps[y / 8].is_set) {
            row = model->jumps[y / 8].row;
            line = 0;
        } else if (y % 8 == 0 && !used_window) {
            row = model->window_y / 8;
            line = model->window_y % 8;
            used_window = true;
        }
        for (int x = 0; x < model->width; x++) {
            int across = x + model->slices[row];
            const Cell *cell = cell_at(model, across / 8, row);
            int entry = model->sprites[y][x]
                            ? model->sprites[y][x]
                            : 4 * cell->palette + pattern_value(model, cell->tile, across % 8, line);
            model->shown.pixels[top + y][left + x] = model->palettes[entry];
        }
        if (++line == 8) {
            line = 0;
            row = row_after(model, row);
        }
    }
    memset(model->sprites, 0, sizeof model->sprites);
}

// ---- Loading

static bool load_rgb(Model *model, int asset)
{
    bool suits = asset == DAY || asset == NIGHT;
    for (int i = 0; suits && i < 64; i++) {
        const uint8_t *rgb = model->files[asset].data + 3 * i;
        model->colours[i] = rgb555(rgb[0], rgb[1], rgb[2]);
    }
    return suits;
}

static bool load_palette(Model *model, int asset)
{
    bool suits = asset == WARM || asset == COLD;
    for (int i = 0; suits && i < 64; i++) {
        model->palettes[i] = model->colours[model->files[asset].data[i]];
    }
    return suits;
}

static bool load_pattern(Model *model, int asset, uint16_t first, uint16_t start, uint16_t count)
{
    ZilchBytes file = model->files[asset];
    for (int i = 0; asset <= LONG_SHEET && i < count && start + i < 1024; i++) {
        memcpy(model->patterns[start + i], file.data + 16 * least(first + i, (int)file.size / 16 - 1), 16);
    }
    return asset <= LONG_SHEET;
}

// ---- Drawing

static void fill(Model *model, const int16_t *corners, int tile, int palette)
{
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            if (x >= corners[0] && y >= corners[1] && x <= corners[2] && y <= corners[3]) {
                put(model, x, y, tile, palette, 0);
            }
        }
    }
}

// `look` is the palette and the two flips.
static void sprite(Model *model, int left, int top, int tile, int columns, int rows, const int16_t *look)
{
    for (int y = top < 0 ? 0 : top; y < least(top + 8 * rows, model->height); y++) {
        for (int x = left < 0 ? 0 : left; x < least(left + 8 * columns, model->width); x++) {
            int u = look[1] ? 8 * columns - 1 - (x - left) : x - left;
            int v = look[2] ? 8 * rows - 1 - (y - top) : y - top;
            int value = pattern_value(model, tile + v / 8 * 16 + u / 8, u % 8, v % 8);
            if (value != 0 && !model->sprites[y][x] && x >= model->clip_left && x <= model->clip_right &&
                y >= model->clip_top && y <= model->clip_bottom) {
                model->sprites[y][x] = (uint8_t)(4 * (look[0] & 15) + value);
            }
        }
    }
}

static int glyph(const Model *model, char code)
{
    return (model->ascii_base + (uint8_t)code - 32) & 1023;
}

static void text(Model *model, const char *codes, int x, int y)
{
    for (int i = 0; codes[i]; i++) {
        cell_at(model, x + i, y)->tile = glyph(model, codes[i]);
    }
}

static void wrapped_text(Model *model, const char *codes, int x, int y)
{
    while (*codes) {
        bool at_right = x >= model->right_margin, ends_line = at_right;
        char drawn = *codes;
        if (*codes == ' ' && x == model->left_margin) {
            codes++;
            continue;
        }
        if (*codes == ' ' && !at_right) {
            codes += strspn(codes, " ");
            ends_line = x + (int)strcspn(codes, " ") > model->right_margin;
        } else if (*codes != ' ' && at_right && codes[1] != ' ' && model->left_margin < model->right_margin) {
            drawn = '-';
        } else {
            codes++;
        }
        put(model, x, y, glyph(model, drawn), 0, 0);
        x = ends_line ? model->left_margin : x + 1;
        y = ends_line ? row_after(model, y) : y;
    }
}

static void sprite_text(Model *model, const char *codes, int x, int y, int16_t palette)
{
    for (int i = 0; codes[i]; i++) {
        sprite(model, x + 8 * i, y, glyph(model, codes[i]), 1, 1, (const int16_t[]){palette, 0, 0});
    }
}

int model_call(Model *model, const Call *call)
{
    const int16_t *a = call->arguments;
    uint8_t first = (uint8_t)a[0], second = (uint8_t)a[1];  // where the parameters are bytes
    char digits[11];
    int digit_count = snprintf(digits, sizeof digits, "%u", call->value);
    switch ((Operation)call->operation) {
    case CALL_SHOW: show(model); break;
    case CALL_BEGIN: begin(model, a[0]); break;
    case CALL_LOAD_RGB: return load_rgb(model, a[0]);
    case CALL_LOAD_PALETTE: return load_palette(model, a[0]);
    case CALL_UPDATE_PALETTE:
        if (first < 64 && second < 64) {
            model->palettes[first] = model->colours[second];
        }
        break;
    case CALL_UPDATE_RGB:
        if (first < 64) {
            model->colours[first] = rgb555(a[1], a[2], a[3]);
        }
        break;
    case CALL_BORDER: model->border = rgb555(a[0], a[1], a[2]); break;
    case CALL_LOAD_PATTERN: return load_pattern(model, a[0], 0, a[1], a[2]);
    case CALL_LOAD_PATTERN_FROM: return load_pattern(model, a[0], a[1], a[2], a[3]);
    case CALL_TILE: put(model, a[0], a[1], tile_of(a[2], a[3]), a[4], 0); break;
    case CALL_TILE_FLAGS: put(model, a[0], a[1], tile_of(a[2], a[3]), a[4], a[5]); break;
    case CALL_TILE_NUMBER: put(model, a[0], a[1], a[2], a[3], 0); break;
    case CALL_TILE_NUMBER_FLAGS: put(model, a[0], a[1], a[2], a[3], a[4]); break;
    case CALL_FILL: fill(model, a, a[4], a[5]); break;
    case CALL_FILL_XY: fill(model, a, tile_of(a[4], a[5]), a[6]); break;
    case CALL_SET_TYPE: cell_at(model, a[0], a[1])->flags = a[2] & 0xF8; break;
    case CALL_GET_TYPE: return cell_at(model, a[0], a[1])->flags;
    case CALL_GET_VALUE: return cell_at(model, a[0], a[1])->tile;
    case CALL_SET_PALETTE: cell_at(model, a[0], a[1])->palette = a[2] & 7; break;
    case CALL_DIRECT: put(model, a[0], a[1], a[2] & 255, a[2] >> 8, a[2] >> 8); break;
    case CALL_WINDOW:
        model->window_y = second;
        for (int row = 0; row < 32; row++) {
            model->slices[row] = first;
        }
        break;
    case CALL_SLICE:
        if (first < 32) {
            model->slices[first] = second;
        }
        break;
    case CALL_JUMP:
    case CALL_CLEAR_JUMP:
        if (first < model->height / 8) {
            model->jumps[first].is_set = call->operation == CALL_JUMP;
            model->jumps[first].row = second % 32;
        }
        break;
    case CALL_ROLLOVER:
        model->top = least(first, 31);
        model->bottom = least(second, 31);
        break;
    case CALL_SPRITE_WINDOW:
        model->clip_left = a[0];
        model->clip_top = a[1];
        model->clip_right = a[2];
        model->clip_bottom = a[3];
        break;
    case CALL_SPRITE: sprite(model, a[0], a[1], tile_of(a[2], a[3]), a[4] & 255, a[5] & 255, a + 6); break;
    case CALL_SPRITE_TILE: sprite(model, a[0], a[1], tile_of(a[2], a[3]), 1, 1, a + 4); break;
    case CALL_SPRITE_NUMBER: sprite(model, a[0], a[1], a[2], 1, 1, a + 3); break;
    case CALL_CLEAR_SPRITE: memset(model->sprites, 0, sizeof model->sprites); break;
    case CALL_ASCII_BASE: model->ascii_base = a[0]; break;
    case CALL_MARGINS:
        model->left_margin = least(first, 31);
        model->right_margin = least(second, 31);
        break;
    case CALL_TEXT: text(model, call->text, a[0], a[1]); break;
    case CALL_TEXT_WRAPPED: wrapped_text(model, call->text, first % 32, second % 32); break;
    case CALL_DECIMAL: text(model, digits, a[0], a[1]); break;
    case CALL_DECIMAL_CENTERED: text(model, digits, (model->width / 8 + 1 - digit_count) / 2, a[0]); break;
    case CALL_SPRITE_TEXT: sprite_text(model, call->text, a[0], a[1], a[2]); break;
    case CALL_SPRITE_DECIMAL: sprite_text(model, digits, a[0], a[1], a[2]); break;
    case CALL_SPRITE_DECIMAL_RIGHT:
        sprite_text(model, digits, a[0] - 8 * (digit_count - 1), a[1], a[2]);
        break;
    case CALL_COUNT: break;
    }
    return NO_RESULT;
}
