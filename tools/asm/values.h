// Arithmetic on values, some of which are not known until the layout is.
#ifndef ZILCH_ASM_VALUES_H
#define ZILCH_ASM_VALUES_H

#include "tools/asm/assembly.h"

// The numbers that fit some place.
typedef struct Range {
    const char *what;  // "a byte"
    int32_t min, max;
    bool wraps;        // a label, give or take a number, is cut to 16 bits
    const char *help;  // or NULL
} Range;

extern const Range asm_byte_range, asm_word_range, asm_address_range;

static inline Value asm_number(int32_t number, Location where)
{
    return (Value){.number = number, .where = where};
}

// What these point to must last as long as the assembly.
Value asm_address_of(Assembly *a, const Position *position, Location where);
Value asm_bank_of(Assembly *a, const Position *position, Location where);
Value asm_after_layout(Assembly *a, const int32_t *number, Location where);

// These report a mistake when the values are known, now or later.
Value asm_operate(Assembly *a, Operator op, Value left, Value right, Location where);
Value asm_check(Assembly *a, Value value, const Range *range);

// For a number that decides the layout, and so cannot wait for it.
bool asm_check_now(Assembly *a, Value value, const Range *range);

// Works out every formula. It comes after the layout.
void asm_resolve(Assembly *a);
int32_t asm_resolved(const Formula *formula, int32_t number);

// Where a position lies, after the layout.
AsmAddress asm_locate(Position position);

#endif
