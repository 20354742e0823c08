// A plain model of the badge library, a pixel at a time, as docs/badge.md words it.
#ifndef ZILCH_TESTS_BADGE_MODEL_H
#define ZILCH_TESTS_BADGE_MODEL_H

#include "tests/badge/calls.h"
#include "zilch.h"

enum { NO_RESULT = -1 };

typedef struct Picture {
    uint16_t pixels[ZILCH_SCREEN_HEIGHT][ZILCH_SCREEN_WIDTH];
} Picture;

typedef struct Cell {
    int tile, palette, flags;
} Cell;

typedef struct Model {
    const ZilchBytes *files;  // by TestAsset, as YY-CHR saves them
    int width, height;        // of the view
    uint16_t colours[64], palettes[64], border;
    uint8_t patterns[1024][16];
    Cell cells[32][32];
    int window_y, slices[32], top, bottom;
    struct {
        bool is_set;
        int row;
    } jumps[24];
    int clip_left, clip_top, clip_right, clip_bottom;
    uint8_t sprites[ZILCH_SCREEN_HEIGHT][ZILCH_SCREEN_WIDTH];  // an entry of the palettes, or 0
    int ascii_base, left_margin, right_margin;
    Picture shown;
} Model;

// Returns what the call returns, or NO_RESULT.
int model_call(Model *model, const Call *call);

#endif
