// Makes the code of a Game Boy Color cartridge, with SDCC and the stages of tools/code.
#ifndef ZILCH_TOOLS_WORLD_GBC_CODE_H
#define ZILCH_TOOLS_WORLD_GBC_CODE_H

#include "tools/code/code.h"
#include "tools/world/gbc_rom.h"

enum {
    GBC_VARIABLES_START = 0xC800,                               // sdk/gbc/lib/machine.inc has what lies below
    GBC_VARIABLES_SIZE = 0xE000 - GBC_VARIABLES_START - 0x200,  // the rest is the least for the stack
};

// Each has a file of sdk/gbc/lib beside the routines that every cartridge has.
typedef enum GbcProgram { GBC_GAME, GBC_VIEWER } GbcProgram;

// As code_build, for C files alone. `image` gets the ROM's start, with the header's logo, in the code's
// memory.
bool gbc_code_build(CodeOptions options, GbcProgram program, Code *code, ZilchBytes *image,
                    Diagnostics *diag);

#endif
