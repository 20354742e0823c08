// A project's .asm files, which make one program.
#ifndef ZILCH_CODE_ASSEMBLY_H
#define ZILCH_CODE_ASSEMBLY_H

#include "tools/asm/assembler.h"
#include "tools/code/build.h"

// Assembles them, and checks that the program keeps out of the assets' banks and within memory. In a project
// with C, `options` brings the origin and the imports; the rest is filled in here. The caller frees
// `program`.
bool assembly_run(Build *b, AsmOptions options, AsmProgram *program);

// Where something is defined.
Place assembly_place(Build *b, const AsmProgram *program, AsmOrigin origin, const char *name);

// Marks the bytes of main RAM that the program's structs name.
void assembly_mark_ram(const AsmProgram *program, bool taken[CODE_RAM_SIZE]);

// Adds the program's bytes to the result.
void assembly_store(Build *b, const AsmProgram *program);

#endif
