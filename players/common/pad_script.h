// Pad scripts, which say what is down from which frame on: docs/headless.md.
#ifndef ZILCH_PLAYERS_PAD_SCRIPT_H
#define ZILCH_PLAYERS_PAD_SCRIPT_H

#include "base/diagnostics.h"

enum { PAD_SCRIPT_MAX_SIZE = 64 << 20 };

typedef struct PadChange {
    uint32_t frame;
    uint8_t buttons;
} PadChange;

// A zeroed script presses nothing.
typedef struct PadScript {
    PadChange *changes;  // in rising order of frame
    size_t count, capacity;
} PadScript;

void pad_script_add(PadScript *script, PadChange change);
bool pad_script_parse(PadScript *script, const Source *source, Diagnostics *diag);
bool pad_script_read(PadScript *script, const char *path, Diagnostics *diag);
uint8_t pad_script_buttons(const PadScript *script, uint32_t frame);
void pad_script_free(PadScript *script);

// Appends the line of a script that makes this change.
void pad_script_format(Buffer *text, PadChange change);

#endif
