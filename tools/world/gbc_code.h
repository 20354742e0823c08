// Makes the code of a Game Boy Color cartridge, with SDCC and the stages of tools/code.
#ifndef ZILCH_TOOLS_WORLD_GBC_CODE_H
#define ZILCH_TOOLS_WORLD_GBC_CODE_H

#include "tools/project/code.h"
#include "tools/world/gbc_rom.h"

enum {
    GBC_VARIABLES_START = 0xC800,                               // sdk/gbc/lib/machine.inc has what lies below
    GBC_VARIABLES_SIZE = 0xE000 - GBC_VARIABLES_START - 0x200,  // the rest is the least for the stack
};

// As code_build, for C files alone. The routines that every cartridge has are joined by `last_routines`, the
// name of one more file of sdk/gbc/lib. `image` gets the ROM's start, with the header's logo, in the code's
// memory.
bool gbc_code_build(const CodeOptions *options, const char *last_routines, Code *code, ZilchBytes *image,
                    Diagnostics *diag);

#endif
