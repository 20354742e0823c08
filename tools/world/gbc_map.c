// Lays a world out in ROM, for sdk/gbc/lib/map.s.
//
// A chunk is 16 x 16 cells. A bank holds some chunks and the tileset that they share, so that the runtime
// switches banks only at a chunk's edge. Equal chunks are stored once.
//
//     a cell          its palette's number; and its tile's address, with flags in the low 4 bits
//     the directory   each chunk's bank and address, in rows of 32
//     the entry       where the directory and the palettes are; the width and the height
#include <string.h>

#include "core/bytes.h"
#include "tools/asm/table.h"
#include "tools/world/gbc_rom.h"

enum {
    CHUNK_SIDE = 16,
    CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE,
    CELL_SIZE = 4,
    CHUNK_SIZE = CHUNK_CELLS * CELL_SIZE,
    DIRECTORY_WIDTH = WORLD_MAX_SIDE / WORLD_CELL_SIDE / CHUNK_SIDE,
    CELL_SOLID = 0x01,
    FLAG_FLIP_X = 0x02,
    FLAG_FLIP_Y = 0x04,
};

typedef struct Chunk {
    struct ChunkCell {
        uint32_t pattern;
        uint16_t palette, flags;
    } cells[CHUNK_CELLS];
    size_t offset;  // in the ROM
} Chunk;

// In the ROM's last bank, chunks grow from the start and tiles from the end.
typedef struct Packer {
    GbcRom *rom;
    const World *world;
    size_t chunks_end, tiles_start;
    size_t *tile_offsets;  // of each pattern's latest copy, or 0
    Table chunks;
    Arena memory;
} Packer;

// Past the world's edge its last cells repeat, so that they ask for no further palette.
static void cut_chunk(Chunk *chunk, const World *world, int left, int top)
{
    for (int i = 0; i < CHUNK_CELLS; i++) {
        int column = left + i % CHUNK_SIDE, row = top + i / CHUNK_SIDE;
        const WorldCell *cell = world_cell(world, column < world->columns ? column : world->columns - 1,
                                           row < world->rows ? row : world->rows - 1);
        int flags = (cell->solid ? CELL_SOLID : 0) | (cell->flips & FLIP_X ? FLAG_FLIP_X : 0) |
                    (cell->flips & FLIP_Y ? FLAG_FLIP_Y : 0);
        chunk->cells[i] = (struct ChunkCell){cell->pattern, (uint16_t)cell->palette, (uint16_t)flags};
    }
}

static bool is_in_bank(const Packer *packer, uint32_t pattern)
{
    return packer->tile_offsets[pattern] >= packer->tiles_start;
}

// Stops at a tile for which there is no room. Those before it are then wasted, as their room would be anyway.
static bool store_tiles(Packer *packer, const Chunk *chunk)
{
    for (int i = 0; i < CHUNK_CELLS; i++) {
        uint32_t pattern = chunk->cells[i].pattern;
        size_t needed = CHUNK_SIZE + (is_in_bank(packer, pattern) ? 0 : GBC_TILE_SIZE);
        if (packer->chunks_end + needed > packer->tiles_start) {
            return false;
        }
        if (!is_in_bank(packer, pattern)) {
            packer->tile_offsets[pattern] = packer->tiles_start -= GBC_TILE_SIZE;
            gbc_encode_tile(packer->rom->bytes.data + packer->tiles_start,
                            packer->world->patterns[pattern].pixels);
        }
    }
    return true;
}

static void store_chunk(Packer *packer, Chunk *chunk)
{
    static const uint8_t blank[GBC_BANK_SIZE];
    if (!store_tiles(packer, chunk)) {
        packer->chunks_end = gbc_rom_add(packer->rom, (ZilchBytes){blank, sizeof blank}, GBC_BANK_SIZE);
        packer->tiles_start = packer->chunks_end + GBC_BANK_SIZE;
        store_tiles(packer, chunk);
    }
    chunk->offset = packer->chunks_end;
    packer->chunks_end += CHUNK_SIZE;
    uint8_t *out = packer->rom->bytes.data + chunk->offset;
    for (const struct ChunkCell *cell = chunk->cells; cell < chunk->cells + CHUNK_CELLS; cell++) {
        size_t address = GBC_BANK_SIZE + packer->tile_offsets[cell->pattern] % GBC_BANK_SIZE;
        write_le16(out, cell->palette);
        write_le16(out + 2, (uint16_t)(address | cell->flags));
        out += CELL_SIZE;
    }
}

static size_t add_chunk(Packer *packer, int left, int top)
{
    Chunk *chunk = ARENA_NEW(&packer->memory, Chunk);
    cut_chunk(chunk, packer->world, left, top);
    Span key = {(const char *)chunk->cells, sizeof chunk->cells};
    const Chunk *equal = asm_table_find(&packer->chunks, NULL, key);
    if (equal) {
        return equal->offset;
    }
    store_chunk(packer, chunk);
    asm_table_add(&packer->memory, &packer->chunks, NULL, key, chunk);
    return chunk->offset;
}

void gbc_map_add(GbcRom *rom, const World *world, Buffer *entry)
{
    Packer packer = {.rom = rom, .world = world};
    packer.tile_offsets = arena_new(&packer.memory, world->pattern_count, sizeof(size_t));
    Buffer directory = {0}, palettes = {0};
    for (int top = 0; top < world->rows; top += CHUNK_SIDE) {
        for (int left = 0; left < DIRECTORY_WIDTH * CHUNK_SIDE; left += CHUNK_SIDE) {
            gbc_append_far(&directory, left < world->columns ? add_chunk(&packer, left, top) : 0);
        }
    }
    for (size_t i = 0; i < world->palette_count * GBC_COLOURS; i++) {
        gbc_append_colour(&palettes, world->palettes[i / GBC_COLOURS].colours[i % GBC_COLOURS]);
    }
    gbc_append_far(entry, gbc_rom_add(rom, buffer_bytes(&directory), 1));
    gbc_append_far(entry, gbc_rom_add(rom, buffer_bytes(&palettes), 1));
    buffer_append_le16(entry, (uint16_t)world->width);
    buffer_append_le16(entry, (uint16_t)world->height);
    buffer_free(&directory);
    buffer_free(&palettes);
    arena_free(&packer.memory);
}
