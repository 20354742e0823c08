// SDCC's object files, and its archives of them.
#ifndef ZILCH_CODE_OBJECT_H
#define ZILCH_CODE_OBJECT_H

#include "tools/code/build.h"

typedef struct Object Object;
typedef struct Piece Piece;

typedef struct Name {
    Span text;  // with C's leading underscore
    Object *object;
    bool is_defined;
    Piece *piece;          // NULL if `value` is absolute
    uint32_t value;        // from the piece's start
    struct Name *meaning;  // the definition, once linked
} Name;

typedef enum FixupKind {
    FIXUP_WORD,
    FIXUP_LOW_BYTE,
    FIXUP_HIGH_BYTE,
    FIXUP_RELATIVE,  // the byte of a JR or a DJNZ
    FIXUP_NOTHING,   // the assembler asks for the address itself
} FixupKind;

// A use of an address: of a name, or else of a piece of the same object.
typedef struct Fixup {
    FixupKind kind;
    uint32_t offset;
    Name *name;
    Piece *piece;
    uint32_t addend;
} Fixup;

typedef enum PieceKind {
    PIECE_FIXED,     // in ROM, and always in view
    PIECE_PINNED,    // likewise, and a function
    PIECE_FUNCTION,  // may go in any bank
    PIECE_CONSTANT,  // may go in a bank with its readers
    PIECE_VARIABLES,
    PIECE_ABSOLUTE,  // only gives addresses to names
    PIECE_SECTION,   // a routine in a section of the assembly, which has placed it
} PieceKind;

// One object's share of an area.
struct Piece {
    Span area;
    Span label;  // the C name of a function or a constant
    Object *object;
    PieceKind kind;
    uint32_t size;
    uint8_t *bytes;  // NULL if it has none
    LIST_OF(Fixup) fixups;

    size_t index;  // among all the link's pieces
    bool is_banked, is_placed;
    bool switches_slot;
    unsigned bank;
    uint32_t address;
    uint32_t gate;    // the address by which other banks and pointers reach it, or 0
    const char *why;  // what keeps it out of the banks
};

struct Object {
    const char *title;  // for messages
    const Unit *unit;   // NULL unless it is one of the project's C files
    bool is_library;
    Span records;  // a unit's debugging records
    LIST_OF(Name *) names;
    LIST_OF(Piece *) pieces;
};

static inline bool piece_is_string(const Piece *piece)
{
    return span_starts(piece->label, "__str_");
}

// Returns NULL after reporting an error.
Object *object_read(Build *b, const char *title, Span text);

// The texts of an archive's objects.
typedef LIST_OF(Span) Members;
bool archive_read(Build *b, const char *path, Members *members);

// Takes the next name that an object's text defines, without reading the whole object.
bool object_take_definition(Span *rest, Span *name);

// The C name within a debugging symbol such as G$score$0_0$0.
Span debug_symbol_name(Span symbol);

#endif
