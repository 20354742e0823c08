// Makes one program of a project's C, its assembly and the libraries.
#ifndef ZILCH_CODE_LINK_H
#define ZILCH_CODE_LINK_H

#include "tools/asm/assembler.h"
#include "tools/code/messages.h"
#include "tools/code/object.h"

// A gate is a CALL, a port, a bank and an address: see sdk/c/lib/far.s.
enum { GATE_SIZE = 7, FIRST_BANK_PORT = 0xB0 };
#define GATE_ROUTINE "__far_call"

// A variable in the debugging records of a C file.
typedef struct Variable {
    const Name *name;  // its debugging symbol
    Span type;         // such as "DA2d,SI:S"
    uint32_t size;
} Variable;

// The room that a function's locals take on the stack.
typedef struct Frame {
    const Object *object;
    Span function;
    uint32_t size;
} Frame;

typedef struct Link {
    Build *b;
    LIST_OF(Object *)
    objects;                  // the start-up code, the C files, then the assembly and what the libraries add
    LIST_OF(Piece *) pieces;  // in the same order
    Table definitions, offers;  // by name: a Name; and the library's member that has one
    size_t resolved;            // the pieces whose fixups have their meanings
    LIST_OF(Variable) variables;
    Frame largest_frame;

    AsmProgram program;  // empty without assembly
    Piece *assembly;     // its main program, or NULL

    // The first `home_slots` of the ROM slots always show the banks of their own numbers. Banked code runs in
    // the slot `window`. The author's are those that the program switches by itself.
    bool is_authors[CODE_HOME_BANKS];
    unsigned home_slots, window;
    bool is_sharing_slots;  // home reaches into the author's slots
    size_t claims;          // the switches that have been found
} Link;

// Links the compiled units, and writes the result and the debugging files.
bool link_program(Build *b);

// Adds an object's pieces and definitions, and reports those that it shares with another.
void link_add_object(Link *link, Object *object);

// Lets link_find take the members of one of SDCC's libraries.
bool link_offer_archive(Link *link, const char *path);

// The definition of a name, from a library if need be; or NULL.
Name *link_find(Link *link, Span name);

// Gives meanings to the names of any objects that link_find has added.
bool link_resolve(Link *link);

// The piece that a fixup points into, or NULL for an absolute address.
Piece *fixup_target(const Fixup *fixup);

// Whether a fixup in `from` must get its target's gate in place of its address.
bool fixup_needs_gate(const Piece *from, const Fixup *fixup);

// After the layout.
uint32_t fixup_address(const Piece *from, const Fixup *fixup);
uint32_t name_address(const Name *name);

// The source line of the code at an offset, or else the piece's file.
UnitLine link_line(const Piece *piece, uint32_t offset);
Place link_place(Link *link, const Piece *piece, uint32_t offset, Span word);

// Where a C file first has a word: for variables and constants, whose lines SDCC does not record.
Place link_place_of_word(Link *link, const Object *object, Span word);

// ---- The later stages

bool layout_variables(Link *link);
bool layout_code(Link *link);

// Marks and places the pieces that go to banks. `room` is what home would have left with none gone.
bool banking_move_out(Link *link, int64_t room);

bool image_write(Link *link);

void debug_files_list_variables(Link *link);
void debug_files_write(Link *link);

#endif
