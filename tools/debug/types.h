// The types of a game's variables.
#ifndef ZILCH_DEBUG_TYPES_H
#define ZILCH_DEBUG_TYPES_H

#include "base/buffer.h"

typedef enum TypeKind {
    TYPE_VOID,
    TYPE_INTEGER,
    TYPE_BOOL,
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,  // or a union
    TYPE_FUNCTION,
} TypeKind;

typedef struct DebugType DebugType;

typedef struct DebugMember {
    const char *name;
    uint32_t offset;
    const DebugType *type;
} DebugMember;

struct DebugType {
    TypeKind kind;
    uint32_t size;
    bool is_signed;
    unsigned first_bit, bits;  // of a bit-field; otherwise 0
    const DebugType *target;   // what it points to, holds or returns
    uint32_t count;            // of an array's items, or a struct's members
    const DebugMember *members;
    const char *tag;    // a struct's; NULL if it has none
    bool ignores_case;  // in its members' names
};

// An integer of 1, 2, 4 or 8 bytes. Returns NULL for another size.
const DebugType *type_integer(uint32_t size, bool is_signed);

// Appends the type as C writes it. SDCC keeps no typedefs, so integers go by their sizes.
// With a name that is not empty, it is a declaration.
void type_format(const DebugType *type, const char *name, Buffer *text);

// Appends the way to the part that holds a byte, such as "[2].x", and returns the byte's offset in that part.
// It goes no deeper than a part that starts with the byte and is no larger than `size`.
uint32_t type_format_path(const DebugType *type, uint32_t offset, uint32_t size, Buffer *text);

#endif
