// Fits the colours that tiles need into few palettes, without changing any: docs/projects.md, "Palettes".
#ifndef ZILCH_TOOLS_ASSETS_PALETTE_H
#define ZILCH_TOOLS_ASSETS_PALETTE_H

#include "tools/assets/chr.h"
#include "tools/assets/drawing.h"

enum { PALETTE_COUNT = 16, PATTERN_SIZE = 32, PATTERNS_PER_BANK = ZILCH_BANK_SIZE / PATTERN_SIZE };

// A palette, or what something needs of one. A zeroed one is empty.
typedef struct Palette {
    uint16_t colours[COLOURS_PER_PALETTE];
    uint16_t used;    // a bit for each slot
    uint16_t pinned;  // those of the used slots whose colours may not move
} Palette;

// What becomes of slot 0.
typedef enum ZeroUse {
    ZERO_UNSEEN,      // on a sprite
    ZERO_BACKGROUND,  // on a layer, where it is transparent or shows the background
    ZERO_SOLID,       // on a layer that is only ever BG, where it is one more colour
} ZeroUse;

// Finds what a drawing needs. Returns false if that is more than a palette holds.
bool palette_of(Palette *need, const Drawing *drawing, ZeroUse zero, uint16_t background);

size_t palette_count_colours(const Drawing *drawing);

// Whether a palette, just as it is, has all that is needed.
bool palette_covers(const Palette *palette, const Palette *need);

// Makes up to PALETTE_COUNT palettes, and says in `homes` which one serves each need. Returns their number,
// or more than PALETTE_COUNT if they are not enough: the needs that are left over then have that as their
// home.
size_t palette_fit(Palette *palettes, const Palette *needs, size_t count, ZeroUse zero, uint8_t *homes);

// The slot for an ink, in a palette that covers its drawing.
uint8_t palette_slot(const Palette *palette, Ink ink);

// Appends a drawing of whole tiles as patterns, left to right and then downward.
void palette_append_patterns(Buffer *patterns, const Drawing *drawing, const Palette *palette);

// Makes a table that turns each byte of a pattern for one palette into the byte for another, which covers it.
void palette_translation(uint8_t table[256], const Palette *from, const Palette *to);

#endif
