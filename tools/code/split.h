// Rewrites SDCC's assembly of a C file so that each function and each constant has an area of its own, which
// the linker can place by itself. The symbols that --debug writes show where each begins.
#ifndef ZILCH_CODE_SPLIT_H
#define ZILCH_CODE_SPLIT_H

#include "tools/code/build.h"

// The areas' names are these and a number.
#define AREA_FUNCTION "_FUNCTION_"
#define AREA_PINNED "_PINNED_"  // a function that must always be in view
#define AREA_CONSTANT "_CONSTANT_"

// `plain` is the same file compiled without the peephole rules, or empty if `assembly` has lost no store.
// Whatever has lost one is taken from there.
void split_assembly(Arena *arena, Span assembly, Span plain, Buffer *out);

#endif
