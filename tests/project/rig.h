// Writes a project into the test's folder, builds it, and plays it a step at a time in either language.
#ifndef ZILCH_TESTS_PROJECT_RIG_H
#define ZILCH_TESTS_PROJECT_RIG_H

#include "tests/support/test.h"

#define PROJECT "my game ü"
#define IN_PROJECT(path) PROJECT "/" path

enum { CLEAR = 0x8000, BACKGROUND = 0x0443 /* #081018 */ };

// In the console's colours, or CLEAR.
typedef struct Art {
    int width, height;
    uint16_t *pixels;
} Art;

Art art_new(int width, int height, uint16_t colour);

// Noise, in which each 8x8 tile has the colours of one of a few sets.
Art art_random(uint64_t seed, int width, int height, unsigned sets, unsigned colours);

// A picture of which each tile is one from `tiles`, mirrored in some way.
Art art_tiled(uint64_t seed, int width, int height, Art tiles);

Art art_part(Art art, int left, int top, int width, int height);
Art art_flipped(Art art, bool left_right, bool up_down, bool diagonal);
void art_draw(Art to, Art from, int x, int y);
Art art_screen(void);  // of the background

// Paths are within the project.
void art_write(const char *path, Art art);
void project_write(const char *path, const char *text);

// Writes a manifest with these further members, and a program that does nothing.
void project_begin(const char *members);

// The value of a name in assets.h, which must be in assets.inc too; or -1.
long project_value(const char *name);

// A step is a few calls of helpers, divided by ";". One that begins with "A=" or "HL=" keeps its result.
// Builds the steps as "c" or "asm", and starts the game.
void steps_begin(const char *language, const char *const *steps);

// Runs the next step, and checks the screen after it unless `expected` has no pixels.
void step_shows(Art expected);
uint16_t step_result(void);

uint8_t console_byte(unsigned address);
uint16_t console_word(unsigned address);

#endif
