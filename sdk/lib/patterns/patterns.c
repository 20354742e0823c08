// C's side of patterns.asm: its memory, and the calls whose arguments do not fit C's registers.
// SPDX-License-Identifier: MIT-0
#include "patterns.h"

enum { PATTERN_MEMORY_SIZE = 1681 };  // sizeof(PatternMemory)

uint8_t pattern_memory[PATTERN_MEMORY_SIZE];

PatternPlace pool_take_shape(PatternArea area, uint16_t rows_and_columns);
bool pool_load_entry(PatternPlace place, Asset entry);
bool sheet_load_listed(PatternArea area, const uint16_t *number_sprite_frames);

PatternPlace pool_take(PatternArea area, uint8_t columns, uint8_t rows)
{
    return pool_take_shape(area, (uint16_t)rows << 8 | columns);
}

bool pool_load(PatternPlace place, Asset sprite, uint8_t frame)
{
    return pool_load_entry(place, sprite + frame * sizeof(OAM));
}

bool sheet_load(PatternArea area, uint8_t number, Asset sprite, uint16_t frames)
{
    uint16_t listed[] = {number, sprite, frames};
    return sheet_load_listed(area, listed);
}
