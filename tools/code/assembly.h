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

enum { RAM_PAGE_SIZE = 256, RAM_PAGES = CODE_RAM_SIZE / RAM_PAGE_SIZE };

// An SDK library has the whole of each page of main RAM that one of its structs touches.
typedef struct LibraryRam {
    const AsmProgram *program;
    const AsmSymbol *owners[RAM_PAGES];
} LibraryRam;

LibraryRam assembly_find_library_ram(Build *b, const AsmProgram *program);

// A struct of the library that has any of these bytes, or NULL.
const AsmSymbol *library_ram_owner(const LibraryRam *ram, int64_t start, int64_t size);

// Reports something of the author's for which there is such a struct. Returns false.
bool library_ram_report(Build *b, const LibraryRam *ram, Place place, Span name, int64_t start, int64_t size);

// Adds the program's bytes to the result.
void assembly_store(Build *b, const AsmProgram *program);

#endif
