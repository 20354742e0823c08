#include "tools/debug/viewers.h"

#include "base/font.h"
#include "core/bytes.h"
#include "core/console/debug.h"
#include "tools/debug/scene.h"

enum {
    PAPER = RGB555(2, 3, 6),
    QUIET = RGB555(18, 20, 24),
    PLAIN = RGB555(30, 30, 31),
    ACCENT = RGB555(31, 26, 9),
    POINTED = RGB555(31, 10, 26),
    CHECK_DARK = RGB555(5, 5, 7),
    CHECK_LIGHT = RGB555(7, 7, 9),
};

enum {
    MAP_SIZE = MAP_TILES * TILE_SIZE,
    BANK_SIZE = SHEET_PATTERNS * TILE_SIZE,
    TITLE_HEIGHT = 12,
    LOWER_TOP = VIEWERS_TOP + MAP_SIZE + TITLE_HEIGHT + 8,
    THUMBNAIL = 16,
    TABLE_COLUMNS = 16,
    // The small panels: banks of patterns, and last the palettes.
    SMALL_COLUMNS = 4,
    SMALL_COLUMN = VIEWERS_COLUMN / 2,
    SMALL_ROW = BANK_SIZE + TITLE_HEIGHT + 3,
    SHOWN_BANKS = 2 * SMALL_COLUMNS - 1,
    FOOT_TOP = VIEWERS_HEIGHT - FONT_HEIGHT - 6,
};

static const char *const layer_names[LAYER_COUNT] = {"BG", "FG", "sprites"};

// How the picture uses a bank of patterns.
typedef struct BankUse {
    unsigned bank, layers;
    uint8_t attributes[BANK_PATTERNS];  // of a use of each pattern, with ATTRIBUTE_VISIBLE; or 0
} BankUse;

typedef struct Viewers {
    Canvas sheet;
    const Memory *memory;
    int pointer_x, pointer_y;
    Buffer foot;
    BankUse uses[SHOWN_BANKS];
    unsigned bank_count;  // shown or not
    bool is_counted[SCENE_BANK_COUNT];
} Viewers;

// A part of the sheet, with the pointer in its own coordinates.
typedef struct Panel {
    Canvas canvas;
    Area area;
    int x, y;
    bool has_pointer;
} Panel;

// ---- Drawing

static Panel open_panel(const Viewers *viewers, int left, int top, int size)
{
    Canvas sheet = viewers->sheet;
    Panel panel = {.canvas = {sheet.pixels + top * sheet.pitch + left, size, size, sheet.pitch},
                   .area = {left, top, size, size},
                   .x = viewers->pointer_x - left,
                   .y = viewers->pointer_y - top};
    panel.has_pointer = panel.x >= 0 && panel.x < size && panel.y >= 0 && panel.y < size;
    return panel;
}

static void draw_title(const Viewers *viewers, const Panel *panel, const char *title, char *detail)
{
    int top = panel->area.top - TITLE_HEIGHT + 1;
    int left = font_print(viewers->sheet, panel->area.left, top, PLAIN, "%s  ", title);
    font_print(viewers->sheet, left, top, QUIET, "%s", detail);
    free(detail);
}

// What shows through a colour 0.
static void draw_checks(Canvas canvas, Area area)
{
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            canvas_plot(canvas, area.left + x, area.top + y, (x ^ y) & 4 ? CHECK_LIGHT : CHECK_DARK);
        }
    }
}

static void plot(Canvas canvas, int x, int y, bool wraps, uint16_t colour)
{
    canvas_plot(canvas, wraps ? x & (MAP_SIZE - 1) : x, wraps ? y & (MAP_SIZE - 1) : y, colour);
}

// A line just outside the area.
static void draw_frame(Canvas canvas, Area area, bool wraps, uint16_t colour)
{
    for (int x = area.left - 1; x <= area.left + area.width; x++) {
        plot(canvas, x, area.top - 1, wraps, colour);
        plot(canvas, x, area.top + area.height, wraps, colour);
    }
    for (int y = area.top; y < area.top + area.height; y++) {
        plot(canvas, area.left - 1, y, wraps, colour);
        plot(canvas, area.left + area.width, y, wraps, colour);
    }
}

static void draw_viewport(Canvas canvas, int scroll_x, int scroll_y)
{
    Area screen = {SCREEN_ORIGIN + scroll_x, SCREEN_ORIGIN + scroll_y, ZILCH_SCREEN_WIDTH,
                   ZILCH_SCREEN_HEIGHT};
    draw_frame(canvas, screen, true, ACCENT);
}

// Frames the square of a grid that the pointer is in.
static void frame_pointed_square(const Viewers *viewers, const Panel *panel, int pitch, int size)
{
    Area square = {panel->area.left + panel->x / pitch * pitch, panel->area.top + panel->y / pitch * pitch,
                   size, size};
    draw_frame(viewers->sheet, square, false, POINTED);
}

static void draw_tile(const Viewers *viewers, Canvas canvas, int column, int row, SceneTile tile,
                      bool is_opaque)
{
    for (int y = 0; y < TILE_SIZE; y++) {
        for (int x = 0; x < TILE_SIZE; x++) {
            unsigned number = scene_tile_pixel(viewers->memory, tile, x, y);
            if (number || is_opaque) {
                canvas_plot(canvas, column * TILE_SIZE + x, row * TILE_SIZE + y,
                            scene_colour(viewers->memory, tile.attribute, number));
            }
        }
    }
}

// ---- What is in use

static void note_use(Viewers *viewers, Layer layer, SceneTile tile, bool is_drawn)
{
    if (!viewers->is_counted[tile.bank]) {
        viewers->is_counted[tile.bank] = true;
        if (viewers->bank_count++ < SHOWN_BANKS) {
            viewers->uses[viewers->bank_count - 1].bank = tile.bank;
        }
    }
    for (unsigned i = 0; i < viewers->bank_count && i < SHOWN_BANKS; i++) {
        BankUse *use = &viewers->uses[i];
        use->layers |= use->bank == tile.bank ? 1U << layer : 0;
        if (use->bank == tile.bank && is_drawn && !use->attributes[tile.pattern]) {
            use->attributes[tile.pattern] = ATTRIBUTE_VISIBLE | (tile.attribute & ATTRIBUTE_PALETTE);
        }
    }
}

static char *name_bank(unsigned bank)
{
    return string_format("%s bank %u", bank < SCENE_RAM_BANKS ? "ROM" : "RAM", bank % SCENE_RAM_BANKS);
}

static void describe_tile(Viewers *viewers, SceneTile tile, bool can_hide)
{
    char *bank = name_bank(tile.bank);
    buffer_printf(&viewers->foot, "pattern $%02X of %s, attribute $%02X: palette %d%s%s%s", tile.pattern,
                  bank, tile.attribute, tile.attribute & ATTRIBUTE_PALETTE,
                  tile.attribute & ATTRIBUTE_MIRROR_X ? ", mirrored across" : "",
                  tile.attribute & ATTRIBUTE_MIRROR_Y ? ", upside down" : "",
                  can_hide && !(tile.attribute & ATTRIBUTE_VISIBLE) ? ", hidden" : "");
    free(bank);
}

// ---- Maps

static void draw_map(Viewers *viewers, Layer layer)
{
    const Memory *memory = viewers->memory;
    Panel panel = open_panel(viewers, VIEWERS_LEFT + (int)layer * VIEWERS_COLUMN, VIEWERS_TOP, MAP_SIZE);
    const uint8_t *scroll =
        memory_vram(memory, layer == LAYER_FG ? REGISTER_FG_SCROLL_X : REGISTER_BG_SCROLL_X);
    draw_title(viewers, &panel, layer_names[layer], string_format("scrolled %d, %d", scroll[0], scroll[1]));
    draw_checks(viewers->sheet, panel.area);
    for (int row = 0; row < MAP_TILES; row++) {
        for (int column = 0; column < MAP_TILES; column++) {
            SceneTile tile = scene_map_tile(memory, layer, column, row);
            if (layer == LAYER_BG || tile.attribute & ATTRIBUTE_VISIBLE) {
                draw_tile(viewers, panel.canvas, column, row, tile, layer == LAYER_BG);
                note_use(viewers, layer, tile, true);
            }
        }
    }
    draw_viewport(panel.canvas, scroll[0], scroll[1]);
    if (panel.has_pointer) {
        int column = panel.x / TILE_SIZE, row = panel.y / TILE_SIZE;
        frame_pointed_square(viewers, &panel, TILE_SIZE, TILE_SIZE);
        buffer_printf(&viewers->foot, "%s column %d, row %d, at $%04X: ", layer_names[layer], column, row,
                      (layer == LAYER_FG ? ADDRESS_FG_NAMES : ADDRESS_BG_NAMES) + row * MAP_TILES + column);
        describe_tile(viewers, scene_map_tile(memory, layer, column, row), layer == LAYER_FG);
    }
}

// ---- Sprites

static bool is_shown(const SceneSprite *sprite)
{
    return sprite->oam[OAM_ATTRIBUTE] & ATTRIBUTE_VISIBLE;
}

static void draw_sprite(Viewers *viewers, Canvas canvas, const SceneSprite *sprite)
{
    for (int top = 0; top < sprite->height; top += TILE_SIZE) {
        for (int left = 0; left < sprite->width; left += TILE_SIZE) {
            SceneTile tile = scene_sprite_tile(viewers->memory, sprite, left / TILE_SIZE, top / TILE_SIZE);
            note_use(viewers, LAYER_SPRITES, tile, true);
            for (int at = 0; at < TILE_SIZE * TILE_SIZE; at++) {
                int x = at % TILE_SIZE, y = at / TILE_SIZE;
                unsigned number = scene_tile_pixel(viewers->memory, tile, x, y);
                if (number) {
                    plot(canvas, sprite->x + left + x, sprite->y + top + y, !sprite->is_wide,
                         scene_colour(viewers->memory, tile.attribute, number));
                }
            }
        }
    }
}

static bool covers(const SceneSprite *sprite, int x, int y)
{
    int mask = sprite->is_wide ? UINT16_MAX : MAP_SIZE - 1;
    return ((x - sprite->x) & mask) < sprite->width && ((y - sprite->y) & mask) < sprite->height;
}

// The sprite as large as fits, and at half its brightness if it is hidden.
static void draw_thumbnail(const Memory *memory, Canvas canvas, Area cell, const SceneSprite *sprite)
{
    int size = sprite->width > sprite->height ? sprite->width : sprite->height;
    for (int y = 0; y * size / THUMBNAIL < sprite->height; y++) {
        for (int x = 0; x * size / THUMBNAIL < sprite->width; x++) {
            int u = x * size / THUMBNAIL, v = y * size / THUMBNAIL;
            SceneTile tile = scene_sprite_tile(memory, sprite, u / TILE_SIZE, v / TILE_SIZE);
            unsigned number = scene_tile_pixel(memory, tile, u % TILE_SIZE, v % TILE_SIZE);
            uint16_t colour = scene_colour(memory, tile.attribute, number);
            if (number) {
                canvas_plot(canvas, cell.left + x, cell.top + y,
                            is_shown(sprite) ? colour : colour >> 1 & RGB555(15, 15, 15));
            }
        }
    }
}

static Area table_cell(const Panel *table, int number)
{
    return (Area){table->area.left + number % TABLE_COLUMNS * (THUMBNAIL + 1),
                  table->area.top + number / TABLE_COLUMNS * (THUMBNAIL + 1), THUMBNAIL, THUMBNAIL};
}

static void point_at_sprite(Viewers *viewers, const Panel *places, const Panel *table, int number)
{
    SceneSprite sprite = scene_sprite(viewers->memory, number);
    draw_frame(places->canvas, (Area){sprite.x, sprite.y, sprite.width, sprite.height}, !sprite.is_wide,
               POINTED);
    draw_frame(viewers->sheet, table_cell(table, number), false, POINTED);
    buffer_printf(&viewers->foot, "Sprite %d, at $%04X: x %d, y %d%s, %d x %d, ", number,
                  ADDRESS_OAM + number * OAM_BYTES, sprite.x, sprite.y, sprite.is_wide ? " by OAM16" : "",
                  sprite.width, sprite.height);
    uint8_t attribute = sprite.oam[OAM_ATTRIBUTE];
    int column = attribute & ATTRIBUTE_MIRROR_X ? sprite.width / TILE_SIZE - 1 : 0;
    int row = attribute & ATTRIBUTE_MIRROR_Y ? sprite.height / TILE_SIZE - 1 : 0;
    describe_tile(viewers, scene_sprite_tile(viewers->memory, &sprite, column, row), true);
}

static void draw_sprites(Viewers *viewers)
{
    Panel places = open_panel(viewers, VIEWERS_LEFT + LAYER_SPRITES * VIEWERS_COLUMN, VIEWERS_TOP, MAP_SIZE);
    Panel table = open_panel(viewers, VIEWERS_LEFT, LOWER_TOP, TABLE_COLUMNS * (THUMBNAIL + 1) - 1);
    int pointed =
        table.has_pointer ? table.y / (THUMBNAIL + 1) * TABLE_COLUMNS + table.x / (THUMBNAIL + 1) : -1;
    int shown = 0;
    draw_checks(viewers->sheet, places.area);
    for (int number = SPRITE_COUNT; number-- > 0;) {
        SceneSprite sprite = scene_sprite(viewers->memory, number);
        if (is_shown(&sprite)) {
            shown++;
            draw_sprite(viewers, places.canvas, &sprite);
            draw_checks(viewers->sheet, table_cell(&table, number));
            pointed = places.has_pointer && covers(&sprite, places.x, places.y) ? number : pointed;
        } else {
            canvas_fill(viewers->sheet, table_cell(&table, number), RGB555(3, 4, 7));
        }
        if (read_le64(sprite.oam) != 0) {
            draw_thumbnail(viewers->memory, viewers->sheet, table_cell(&table, number), &sprite);
        }
    }
    draw_viewport(places.canvas, 0, 0);
    draw_title(viewers, &places, "Sprites", string_format("%d shown", shown));
    draw_title(viewers, &table, "OAM",
               string_format("sprites 0 to %d; hidden ones are dim", SPRITE_COUNT - 1));
    if (pointed >= 0) {
        point_at_sprite(viewers, &places, &table, pointed);
    }
}

// ---- Patterns and palettes

static Panel open_small_panel(const Viewers *viewers, int index)
{
    return open_panel(viewers, VIEWERS_LEFT + VIEWERS_COLUMN + index % SMALL_COLUMNS * SMALL_COLUMN,
                      LOWER_TOP + index / SMALL_COLUMNS * SMALL_ROW, BANK_SIZE);
}

static char *name_layers(unsigned layers)
{
    Buffer text = {0};
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (layers >> layer & 1) {
            buffer_printf(&text, "%s%s", text.size ? " " : "", layer_names[layer]);
        }
    }
    return (char *)text.data;
}

// The palette in which the picture shows the pattern, or else the nearest one on the sheet that it does show.
static uint8_t likely_palette(const BankUse *use, int pattern)
{
    int nearest = 0, least = 2 * SHEET_PATTERNS;
    for (int other = 0; other < BANK_PATTERNS; other++) {
        int distance = abs(other % SHEET_PATTERNS - pattern % SHEET_PATTERNS) +
                       abs(other / SHEET_PATTERNS - pattern / SHEET_PATTERNS);
        if (use->attributes[other] && distance < least) {
            nearest = other;
            least = distance;
        }
    }
    return use->attributes[nearest] & ATTRIBUTE_PALETTE;
}

static void draw_bank(Viewers *viewers, int index)
{
    const BankUse *use = &viewers->uses[index];
    Panel panel = open_small_panel(viewers, index);
    char *name = name_bank(use->bank);
    draw_title(viewers, &panel, name, name_layers(use->layers));
    draw_checks(viewers->sheet, panel.area);
    for (int pattern = 0; pattern < BANK_PATTERNS; pattern++) {
        SceneTile tile = {use->bank, (unsigned)pattern, likely_palette(use, pattern)};
        draw_tile(viewers, panel.canvas, pattern % SHEET_PATTERNS, pattern / SHEET_PATTERNS, tile, false);
    }
    if (panel.has_pointer) {
        int pattern = panel.y / TILE_SIZE * SHEET_PATTERNS + panel.x / TILE_SIZE;
        frame_pointed_square(viewers, &panel, TILE_SIZE, TILE_SIZE);
        buffer_printf(&viewers->foot, "Pattern $%02X (%d) of %s, at offset $%04X: %s palette %d", pattern,
                      pattern, name, pattern * PATTERN_BYTES,
                      use->attributes[pattern] ? "in use with" : "not in use, and drawn with",
                      likely_palette(use, pattern));
    }
    free(name);
}

static void draw_palettes(Viewers *viewers)
{
    Panel panel = open_small_panel(viewers, SHOWN_BANKS);
    draw_title(viewers, &panel, "Palettes", string_format("one to a row"));
    for (int entry = 0; entry < PALETTE_COUNT * PALETTE_COLOURS; entry++) {
        int palette = entry / PALETTE_COLOURS, number = entry % PALETTE_COLOURS;
        uint16_t colour = scene_colour(viewers->memory, (unsigned)palette, (unsigned)number);
        canvas_fill(panel.canvas,
                    (Area){number * TILE_SIZE, palette * TILE_SIZE, TILE_SIZE - 1, TILE_SIZE - 1}, colour);
        if (panel.has_pointer && panel.x / TILE_SIZE == number && panel.y / TILE_SIZE == palette) {
            frame_pointed_square(viewers, &panel, TILE_SIZE, TILE_SIZE - 1);
            buffer_printf(
                &viewers->foot,
                "Palette %d, colour %d, at $%04X: $%04X, which is red %d, green %d, blue %d, or #%06X",
                palette, number, ADDRESS_PALETTES + 2 * entry, colour, colour >> 10, colour >> 5 & 31,
                colour & 31, colour_widen(colour));
        }
    }
}

void viewers_draw(Canvas sheet, const ZilchConsole *console, uint32_t frame, int pointer_x, int pointer_y)
{
    Viewers viewers = {
        .sheet = sheet, .memory = debug_memory(console), .pointer_x = pointer_x, .pointer_y = pointer_y};
    canvas_fill(sheet, (Area){0, 0, VIEWERS_WIDTH, VIEWERS_HEIGHT}, PAPER);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        note_use(&viewers, layer, (SceneTile){.bank = scene_first_bank(viewers.memory, layer)}, false);
    }
    draw_map(&viewers, LAYER_BG);
    draw_map(&viewers, LAYER_FG);
    draw_sprites(&viewers);
    for (unsigned i = 0; i < viewers.bank_count && i < SHOWN_BANKS; i++) {
        draw_bank(&viewers, (int)i);
    }
    draw_palettes(&viewers);
    int left = font_print(sheet, VIEWERS_LEFT, FOOT_TOP, QUIET, "Frame %u    ", (unsigned)frame);
    if (viewers.foot.size > 0) {
        font_print(sheet, left, FOOT_TOP, PLAIN, "%s", buffer_text(&viewers.foot));
    } else if (viewers.bank_count > SHOWN_BANKS) {
        font_print(sheet, left, FOOT_TOP, QUIET, "%d of the %u banks in use are shown", SHOWN_BANKS,
                   viewers.bank_count);
    }
    buffer_free(&viewers.foot);
}
