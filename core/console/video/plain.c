// The picture a pixel at a time, sentence by sentence as docs/hardware.md gives it. It shares nothing with
// the painters, which the tests hold to its results.
#include "core/bytes.h"
#include "core/console/video/video.h"

enum { MAP_MASK = 255 };

static unsigned vram_byte(const Memory *memory, unsigned address)
{
    return *memory_vram(memory, address);
}

static unsigned pattern_pixel(const uint8_t *bank, unsigned pattern, unsigned x, unsigned y)
{
    uint8_t pair = bank[pattern * PATTERN_BYTES + y * PATTERN_ROW_BYTES + x / 2];
    return x % 2 ? pair & 15 : pair >> 4;
}

static uint16_t colour_of(const Memory *memory, unsigned attribute, unsigned index)
{
    unsigned entry = (attribute & ATTRIBUTE_PALETTE) * PALETTE_COLOURS + index;
    return read_le16(memory_vram(memory, ADDRESS_PALETTES + 2 * entry)) & 0x7FFF;
}

static bool is_dropped(unsigned interlace, unsigned x, unsigned y)
{
    return (interlace & INTERLACE_COLUMNS && x % 2) || (interlace & INTERLACE_ROWS && y % 2);
}

// `fg` is 0 for BG and 1 for FG.
static void draw_layer_pixel(uint16_t *pixel, const Memory *memory, unsigned fg, unsigned x, unsigned y)
{
    if (is_dropped(vram_byte(memory, REGISTER_INTERLACE) >> 2 * fg, x, y)) {
        *pixel = fg ? *pixel : 0;
        return;
    }
    unsigned map_x = (x + SCREEN_ORIGIN + vram_byte(memory, REGISTER_BG_SCROLL_X + 2 * fg)) & MAP_MASK;
    unsigned map_y = (y + SCREEN_ORIGIN + vram_byte(memory, REGISTER_BG_SCROLL_Y + 2 * fg)) & MAP_MASK;
    unsigned cell = map_y / TILE_SIZE * MAP_TILES + map_x / TILE_SIZE;
    unsigned attribute = vram_byte(memory, (fg ? ADDRESS_FG_ATTRIBUTES : ADDRESS_BG_ATTRIBUTES) + cell);
    if (fg && !(attribute & ATTRIBUTE_VISIBLE)) {
        return;
    }
    const uint8_t *bank = memory->extra_ram[memory->ram_bank];
    unsigned dpm = vram_byte(memory, REGISTER_BG_DPM + fg) % memory->rom_banks;
    if (dpm != 0) {
        unsigned quarter = vram_byte(memory, REGISTER_1024_PATTERNS) >> fg & 1 ? map_y / TILE_SIZE / 8 : 0;
        bank = memory_rom_bank(memory,
                               (dpm + (attribute & ATTRIBUTE_PTN ? 1 : 0) + quarter) % memory->rom_banks);
    }
    unsigned index = pattern_pixel(bank, vram_byte(memory, (fg ? ADDRESS_FG_NAMES : ADDRESS_BG_NAMES) + cell),
                                   (attribute & ATTRIBUTE_MIRROR_X ? ~map_x : map_x) % TILE_SIZE,
                                   (attribute & ATTRIBUTE_MIRROR_Y ? ~map_y : map_y) % TILE_SIZE);
    if (!fg || index != 0) {
        *pixel = colour_of(memory, attribute, index);
    }
}

// `onwards` is 1 for the bank that a pattern number past 255 runs on into.
static const uint8_t *sprite_bank(const Memory *memory, const uint8_t *sprite, unsigned onwards)
{
    unsigned dpm = vram_byte(memory, REGISTER_SPRITE_DPM) % memory->rom_banks;
    if (sprite[OAM_BANK] != 0) {
        return memory_rom_bank(memory, (sprite[OAM_BANK] + onwards) % memory->rom_banks);
    }
    if (dpm != 0) {
        unsigned ptn = sprite[OAM_ATTRIBUTE] & ATTRIBUTE_PTN ? 1 : 0;
        return memory_rom_bank(memory, (dpm + ptn + onwards) % memory->rom_banks);
    }
    return memory->extra_ram[(memory->ram_bank + onwards) % EXTRA_RAM_BANKS];
}

static void draw_sprite_row(uint16_t *row, const Memory *memory, unsigned number, unsigned y)
{
    const uint8_t *sprite = memory_vram(memory, ADDRESS_OAM + number * OAM_BYTES);
    const uint8_t *wide = memory_vram(memory, ADDRESS_OAM16 + number * OAM16_BYTES);
    bool is_wide = read_le32(wide) != 0;
    unsigned wrap = is_wide ? 65536 : 256;
    unsigned top = is_wide ? read_le16(wide + OAM16_Y) : sprite[OAM_Y];
    unsigned left = is_wide ? read_le16(wide + OAM16_X) : sprite[OAM_X];
    unsigned width = (sprite[OAM_WIDTH] % 16u + 1) * TILE_SIZE,
             height = (sprite[OAM_HEIGHT] % 16u + 1) * TILE_SIZE;
    unsigned attribute = sprite[OAM_ATTRIBUTE], down = (y + SCREEN_ORIGIN - top) % wrap;
    if (!(attribute & ATTRIBUTE_VISIBLE) || down >= height) {
        return;
    }
    for (unsigned across = 0; across < width; across++) {
        unsigned x = (left + across - SCREEN_ORIGIN) % wrap;
        if (x >= ZILCH_SCREEN_WIDTH || is_dropped(sprite[OAM_INTERLACE], x, y)) {
            continue;
        }
        unsigned u = attribute & ATTRIBUTE_MIRROR_X ? width - 1 - across : across;
        unsigned v = attribute & ATTRIBUTE_MIRROR_Y ? height - 1 - down : down;
        unsigned pattern = sprite[OAM_PATTERN] + 16 * (v / TILE_SIZE) + u / TILE_SIZE;
        unsigned index = pattern_pixel(sprite_bank(memory, sprite, pattern / 256), pattern % 256,
                                       u % TILE_SIZE, v % TILE_SIZE);
        if (index != 0) {
            row[x] = colour_of(memory, attribute, index);
        }
    }
}

void video_draw_row_plainly(Video *video, const Memory *memory, int y)
{
    uint16_t *row = &video->canvas[CANVAS_ORIGIN + y * CANVAS_PITCH];
    for (unsigned x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
        draw_layer_pixel(&row[x], memory, 0, x, (unsigned)y);
    }
    for (unsigned number = SPRITE_COUNT; number-- > 0;) {
        draw_sprite_row(row, memory, number, (unsigned)y);
    }
    for (unsigned x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
        draw_layer_pixel(&row[x], memory, 1, x, (unsigned)y);
    }
}
