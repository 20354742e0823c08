// Where the bytes go.
#ifndef ZILCH_ASM_SECTIONS_H
#define ZILCH_ASM_SECTIONS_H

#include "tools/asm/assembly.h"

// ---- sections.c

// The position of the next byte.
static inline Position asm_here(const Assembly *a)
{
    return (Position){a->section, a->section->counter};
}

// Makes the output begin no later than a position.
void asm_occupy(Assembly *a, Position position);

void asm_set_origin(Assembly *a, Value address);
void asm_emit_bytes(Assembly *a, const void *bytes, size_t count);

// Emits the low 1 or 2 bytes of a value, whose range the caller has checked.
void asm_emit_value(Assembly *a, Value value, unsigned size);

// Notes that the current section jumps to a position, or reads a string there.
void asm_need_in_reach(Assembly *a, const Position *target, Location where);

// ---- layout.c

// Numbers the banks, places the sections in them, and stores the values that had to wait.
void asm_lay_out(Assembly *a);

#endif
