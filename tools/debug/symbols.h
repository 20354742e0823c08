// What is known of a game's program: its names, source lines and variables. They come from the assembler's
// symbol file (docs/assembler.md) and from SDCC's .cdb and .noi files.
#ifndef ZILCH_DEBUG_SYMBOLS_H
#define ZILCH_DEBUG_SYMBOLS_H

#include "base/arena.h"
#include "base/diagnostics.h"
#include "tools/debug/inspect.h"
#include "tools/debug/types.h"

enum { SYMBOLS_MAX_FILE_SIZE = 64 << 20, MAX_VARIABLE_REGISTERS = 8 };

typedef struct DebugFile {
    const char *path;  // absolute, if the file was found
    const char *name;  // as many of its last parts as tell it from the others
    bool is_found;
} DebugFile;

// A stretch of code that one source line made.
typedef struct DebugLine {
    Address start;
    uint32_t size;
    uint32_t file, number;  // an index into `files`, and a line from 1
    unsigned macro_depth;
    bool is_prologue;       // it sets up a C function, whose variables are not yet in place
    bool continues;         // the stretch before it is of the same line
    unsigned level, block;  // SDCC's numbers for the innermost pair of braces
} DebugLine;

typedef enum Storage { STORED_NOWHERE, STORED_IN_MEMORY, STORED_ON_STACK, STORED_IN_REGISTERS } Storage;

typedef struct DebugVariable {
    const char *name;
    const DebugType *type;
    const char *module;    // the C file to which it is private, or NULL
    const char *function;  // likewise
    bool ignores_case;     // as the assembler's names do
    unsigned level, block;
    Storage storage;
    Address address;                                // in memory
    int offset;                                     // on the stack: from the frame pointer
    const char *registers[MAX_VARIABLE_REGISTERS];  // low byte first
} DebugVariable;

typedef enum LabelKind {
    LABEL_LOCAL,     // name@global
    LABEL_GLOBAL,    // of assembly, or of data that has no type
    LABEL_FUNCTION,  // of C
} LabelKind;

typedef struct DebugLabel {
    const char *name;
    LabelKind kind;
    Address start;
    uint32_t size;       // up to the next label that is not local, or the end of its code
    const char *module;  // of a C function
    bool ignores_case;
    bool has_file;  // the assembler's symbols say which source it is from
    uint32_t file;
} DebugLabel;

typedef struct DebugConstant {
    const char *name;
    int32_t value;
} DebugConstant;

// A zeroed Symbols is empty, and answers every question with nothing.
typedef struct Symbols {
    LIST_OF(DebugFile) files;
    LIST_OF(DebugLine) lines;        // by address; code from a macro has the line of the outermost call
    LIST_OF(DebugLine) macro_lines;  // the lines within macros, in no order
    LIST_OF(DebugLabel) labels;      // by address
    LIST_OF(DebugVariable) variables;
    LIST_OF(DebugConstant) constants;
    LIST_OF(const DebugType *) structs;  // C's, by their tags
    LIST_OF(const char *) inputs;        // the files that all this was read from
    Arena memory;
} Symbols;

// Reads whichever of NAME.sym, NAME.cdb and NAME.noi lie beside NAME.pkg. Sources are looked for from that
// folder, or from its parent if it is called "build". The caller frees `symbols` in any case.
bool symbols_read_beside(Symbols *symbols, const char *package, Diagnostics *diag);

// Adds one such file, of the kind that its extension says.
bool symbols_read(Symbols *symbols, const char *path, Diagnostics *diag);

void symbols_free(Symbols *symbols);

// A number below SYMBOLS_KEY_COUNT for each byte of ROM, whichever slot shows it, and each address above.
enum { SYMBOLS_ROM_KEYS = ZILCH_MAX_BANKS * ZILCH_BANK_SIZE, SYMBOLS_KEY_COUNT = SYMBOLS_ROM_KEYS + 0x8000 };

static inline uint32_t symbols_key(Address at)
{
    if (at.address >= ADDRESS_VRAM) {
        return SYMBOLS_ROM_KEYS + (uint32_t)(at.address - ADDRESS_VRAM);
    }
    return at.bank == NO_BANK ? at.address
                              : (uint32_t)(at.bank * ZILCH_BANK_SIZE + at.address % ZILCH_BANK_SIZE);
}

// An address keeps its bank only within that bank's 8 KiB.
static inline Address address_plus(Address at, int64_t offset)
{
    uint16_t address = (uint16_t)(at.address + (uint64_t)offset);
    return (Address){address / ZILCH_BANK_SIZE == at.address / ZILCH_BANK_SIZE ? at.bank : NO_BANK, address};
}

// ---- From addresses. Each returns NULL if there is none.

const DebugLine *symbols_line_at(const Symbols *symbols, Address at);

// The same, but at power-on and in code that has no source, the line of `main`.
const DebugLine *symbols_line_at_hand(const Symbols *symbols, Address at);

// The C function or the global label within which the address lies.
const DebugLabel *symbols_function_at(const Symbols *symbols, Address at);

// A label, local or not, for exactly this address.
const DebugLabel *symbols_label_at(const Symbols *symbols, Address at);

// Appends a name for the address, such as "main+3" or "enemies[2].x". Returns false if it has none.
bool symbols_describe(const Symbols *symbols, Address at, Buffer *text);

// The same, naming the outermost part that starts there and is no larger than `size`.
bool symbols_describe_part(const Symbols *symbols, Address at, uint32_t size, Buffer *text);

// ---- From names

const DebugLabel *symbols_find_label(const Symbols *symbols, Span name);

// Whether the name is the last parts of the file's path.
bool symbols_file_matches(const DebugFile *file, Span name);

// Finds a file by its path, or the last parts of it. Reports a name that means none, or several.
bool symbols_find_file(const Symbols *symbols, Span name, uint32_t *file, Diagnostics *diag);

// Splits FILE.EXT:LINE. A LINE or :LINE alone is in the file at hand, if there is one. Returns false for any
// other text.
bool symbols_split_location(const Symbols *symbols, Span text, Address at, Span *file, uint32_t *number);

// The first line from `number` on that made code, or 0.
uint32_t symbols_next_code_line(const Symbols *symbols, uint32_t file, uint32_t number);

static inline bool symbols_name_is(Span name, const char *known, bool ignores_case)
{
    return name.length > 0 && (name.start[0] | 0x20) == (known[0] | 0x20) && span_is(name, known) &&
           (ignores_case || __builtin_memcmp(name.start, known, name.length) == 0);
}

#endif
