#include "tools/debug/scene.h"

#include "core/bytes.h"

enum { QUARTER_ROWS = MAP_TILES / 4, LARGEST_SPRITE = 16 };  // in tiles

static unsigned dpm_of(const Memory *memory, Layer layer)
{
    return *memory_vram(memory, REGISTER_BG_DPM + (unsigned)layer) % memory->rom_banks;
}

unsigned scene_first_bank(const Memory *memory, Layer layer)
{
    return dpm_of(memory, layer) ? dpm_of(memory, layer) : SCENE_RAM_BANKS + (unsigned)memory->ram_bank;
}

SceneTile scene_map_tile(const Memory *memory, Layer layer, int column, int row)
{
    unsigned cell = (unsigned)(row * MAP_TILES + column);
    SceneTile tile = {
        .bank = scene_first_bank(memory, layer),
        .pattern = *memory_vram(memory, (layer == LAYER_FG ? ADDRESS_FG_NAMES : ADDRESS_BG_NAMES) + cell),
        .attribute =
            *memory_vram(memory, (layer == LAYER_FG ? ADDRESS_FG_ATTRIBUTES : ADDRESS_BG_ATTRIBUTES) + cell),
    };
    if (tile.bank < SCENE_RAM_BANKS) {
        tile.bank +=
            *memory_vram(memory, REGISTER_1024_PATTERNS) >> layer & 1 ? (unsigned)row / QUARTER_ROWS : 0;
        tile.bank = (tile.bank + (tile.attribute & ATTRIBUTE_PTN ? 1 : 0)) % memory->rom_banks;
    }
    return tile;
}

SceneSprite scene_sprite(const Memory *memory, int number)
{
    const uint8_t *oam = memory_vram(memory, (unsigned)(ADDRESS_OAM + number * OAM_BYTES));
    const uint8_t *wide = memory_vram(memory, (unsigned)(ADDRESS_OAM16 + number * OAM16_BYTES));
    bool is_wide = read_le32(wide) != 0;
    return (SceneSprite){
        .oam = oam,
        .is_wide = is_wide,
        .x = is_wide ? (int16_t)read_le16(wide + OAM16_X) : oam[OAM_X],
        .y = is_wide ? (int16_t)read_le16(wide + OAM16_Y) : oam[OAM_Y],
        .width = (oam[OAM_WIDTH] % LARGEST_SPRITE + 1) * TILE_SIZE,
        .height = (oam[OAM_HEIGHT] % LARGEST_SPRITE + 1) * TILE_SIZE,
    };
}

SceneTile scene_sprite_tile(const Memory *memory, const SceneSprite *sprite, int column, int row)
{
    uint8_t attribute = sprite->oam[OAM_ATTRIBUTE];
    column = attribute & ATTRIBUTE_MIRROR_X ? sprite->width / TILE_SIZE - 1 - column : column;
    row = attribute & ATTRIBUTE_MIRROR_Y ? sprite->height / TILE_SIZE - 1 - row : row;
    unsigned pattern = (unsigned)(sprite->oam[OAM_PATTERN] + row * SHEET_PATTERNS + column);
    unsigned onwards = pattern / BANK_PATTERNS, dpm = dpm_of(memory, LAYER_SPRITES), bank;
    if (sprite->oam[OAM_BANK]) {
        bank = (sprite->oam[OAM_BANK] + onwards) % memory->rom_banks;
    } else if (dpm) {
        bank = (dpm + (attribute & ATTRIBUTE_PTN ? 1 : 0) + onwards) % memory->rom_banks;
    } else {
        bank = SCENE_RAM_BANKS + (memory->ram_bank + onwards) % EXTRA_RAM_BANKS;
    }
    return (SceneTile){bank, pattern % BANK_PATTERNS, attribute};
}

unsigned scene_tile_pixel(const Memory *memory, SceneTile tile, int x, int y)
{
    const uint8_t *bank = tile.bank < SCENE_RAM_BANKS ? memory_rom_bank(memory, tile.bank)
                                                      : memory->extra_ram[tile.bank - SCENE_RAM_BANKS];
    x = tile.attribute & ATTRIBUTE_MIRROR_X ? TILE_SIZE - 1 - x : x;
    y = tile.attribute & ATTRIBUTE_MIRROR_Y ? TILE_SIZE - 1 - y : y;
    uint8_t pair = bank[(int)tile.pattern * PATTERN_BYTES + y * PATTERN_ROW_BYTES + x / 2];
    return x % 2 ? pair & 15 : pair >> 4;
}

uint16_t scene_colour(const Memory *memory, unsigned attribute, unsigned number)
{
    unsigned entry = (attribute & ATTRIBUTE_PALETTE) * PALETTE_COLOURS + number;
    return read_le16(memory_vram(memory, ADDRESS_PALETTES + 2 * entry)) & 0x7FFF;
}
