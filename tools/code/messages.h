// Puts the messages of SDCC's programs in Zilch's form, at their places in the author's files.
#ifndef ZILCH_CODE_MESSAGES_H
#define ZILCH_CODE_MESSAGES_H

#include "base/process.h"
#include "tools/code/build.h"

// Each returns whether the program succeeded.
bool messages_of_preprocessor(Build *b, const Unit *unit, const Process *process);
bool messages_of_compiler(Build *b, const Unit *unit, const Process *process);
bool messages_of_assembler(Build *b, const Unit *unit, const Process *process, Span assembly);

// A line of one of a unit's files.
typedef struct UnitLine {
    const char *path;
    size_t number;
} UnitLine;

// Reads the name by which SDCC knows one of the unit's files. Returns NULL for any other.
const char *unit_file_named(const Unit *unit, Span name);

// Reads a symbol such as C$f0.c$12$1_0$3, with which SDCC marks where a line's code starts.
bool unit_line_of_symbol(const Unit *unit, Span symbol, UnitLine *line);

#endif
