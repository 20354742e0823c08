// What the readers of the kinds of symbol file share.
#ifndef ZILCH_DEBUG_SYMBOL_READER_H
#define ZILCH_DEBUG_SYMBOL_READER_H

#include <jansson.h>

#include "tools/debug/symbols.h"

typedef struct SymbolReader {
    Symbols *symbols;
    Arena *arena;
    Diagnostics *diag;
    Source source;
    const char *root;                       // the folder in which sources are looked for
    json_t *files_by_path, *files_by_name;  // objects, as tables of indexes
    bool has_listed;
    LIST_OF(const char *) listing;  // the sources under `root`
} SymbolReader;

// These add lines and labels in any order. A size of 0 means up to whatever comes next.
bool read_assembler_symbols(SymbolReader *reader);
bool read_cdb(SymbolReader *reader);
bool read_noi(SymbolReader *reader);

// Reports a record that cannot be understood, and returns false.
bool reader_refuse(SymbolReader *reader, Span record);

// The index of a source, which is named by a path from some folder that is no longer known.
uint32_t reader_file_by_path(SymbolReader *reader, const char *path);

// The same for a name as SDCC records it: with no folder, and with '_' for all but letters, digits and dots.
// A file that cannot be found is added only if `always` is set; otherwise this returns UINT32_MAX.
uint32_t reader_file_by_name(SymbolReader *reader, Span name, bool always);

// A new string, which is the same for any two names that SDCC spells alike.
char *sdcc_spelling(Span name);

// Whether two names are the same once SDCC has spelled them.
bool sdcc_names_match(Span a, Span b);

#endif
