// Gives a channel line's characters as its commands see them: macros replaced, spaces gone, in upper case.
// Each character knows its place in the file, and the uses of macros that brought it there.
#ifndef ZILCH_TOOLS_MML_READER_H
#define ZILCH_TOOLS_MML_READER_H

#include "base/diagnostics.h"

enum { MML_END = -1 };

typedef struct MmlMacro MmlMacro;

// The line itself, which is number 0, or one use of a macro in it.
typedef struct MmlExpansion {
    MmlMacro *macro;
    size_t parent;
    Span use, rest;
} MmlExpansion;

typedef struct MmlPlace {
    Span span;
    size_t expansion;
} MmlPlace;

// Start with {.source = ..., .diag = ...}.
typedef struct MmlReader {
    const Source *source;
    Diagnostics *diag;
    void *macro_tree;
    MmlMacro *last_macro;
    MmlExpansion *expansions;
    size_t expansion_count, expansion_capacity, expansion;
    size_t characters;  // read in the whole file
    bool line_failed;

    int next;  // or MML_END
    MmlPlace next_place, last_place;
} MmlReader;

// Takes a line that starts with '$'.
bool mml_define_macro(MmlReader *reader, Span line);

void mml_start_line(MmlReader *reader, Span commands);
void mml_advance(MmlReader *reader);

// Advances if the next character is `wanted`.
bool mml_accept(MmlReader *reader, char wanted);

// From `start` to the last character taken, or as much of that as is in one piece.
MmlPlace mml_place_since(const MmlReader *reader, MmlPlace start);

// Reports the line's first error, with its trail of macros and a remedy, and ends the line. Returns false.
bool mml_error(MmlReader *reader, MmlPlace place, const char *help, const char *format, ...) PRINTF_LIKE(4);

void mml_reader_free(MmlReader *reader);

#endif
