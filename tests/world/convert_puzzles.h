// Pictures that are hard to pack and yet have a packing, because each is drawn from one.
#ifndef ZILCH_TESTS_WORLD_CONVERT_PUZZLES_H
#define ZILCH_TESTS_WORLD_CONVERT_PUZZLES_H

#include "tests/world/generated.h"

typedef enum PuzzleLayout {
    LAYOUT_GRID,     // regions that meet in corners, with nearly every window at the limit
    LAYOUT_PATCHES,  // blobs of all sizes, added for as long as they fit
    LAYOUT_MINGLED,  // the same, but a blob takes only some of the cells that it covers
    LAYOUT_STREWN,   // one window's worth of palettes, all over the map
    LAYOUT_COUNT,
} PuzzleLayout;

typedef enum PuzzleColours {
    COLOURS_OWN,       // palettes seldom have a colour in common
    COLOURS_OUTLINED,  // a quarter of each is the same in all
    COLOURS_MASTER,    // all come from four palettes' worth
    COLOURS_DRIFTING,  // a palette is a stretch of a ramp that runs across the map
    COLOURS_COUNT,
} PuzzleColours;

typedef struct Puzzle {
    PuzzleLayout layout;
    PuzzleColours colours;
    int fewest, most;  // of its palette's colours that a cell uses
    int side;          // in cells
    uint32_t seed;
} Puzzle;

// No window needs more than `limits->window_palettes`.
GeneratedWorld draw_puzzle(const WorldLimits *limits, Puzzle puzzle);

// Smooth hills of colour with a grain, as in a photograph. No machine can show it as it is.
GeneratedWorld draw_photograph(int width, int height);

#endif
