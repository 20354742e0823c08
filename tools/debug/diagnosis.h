// Says why the OLED board's display is blank, and what else its program has done wrong, from the board's
// clues. docs/oled.md, "A blank display".
#ifndef ZILCH_DEBUG_DIAGNOSIS_H
#define ZILCH_DEBUG_DIAGNOSIS_H

#include "tools/debug/symbols.h"

// A program may take this long to clear the display before it switches it on.
enum { DIAGNOSIS_PATIENT_FRAMES = 2 * ZILCH_FRAME_RATE };
enum { DIAGNOSIS_MAX_FAULTS = 20, FAULT_TEXT_SIZE = 400 };

typedef struct Fault {
    bool blanks;  // it is why the display is blank, or noise
    char cause[FAULT_TEXT_SIZE], place[FAULT_TEXT_SIZE], remedy[FAULT_TEXT_SIZE];
} Fault;

// A correct program that has shown something has no faults.
typedef struct Diagnosis {
    bool is_blank;
    bool is_noise;      // it shows only what its RAM held at power-up, which has the same causes
    bool may_be_early;  // it has only left things undone, and is still running
    Fault faults[DIAGNOSIS_MAX_FAULTS];  // those that blank come first
    size_t count;
} Diagnosis;

// The symbols may be empty.
void diagnose_board(ZilchOled *board, const Symbols *symbols, Diagnosis *diagnosis);

// A warning for each fault, at the end of a run of that many frames.
void diagnosis_report(const Diagnosis *diagnosis, uint32_t frames, Place game, Diagnostics *diag);

#endif
