// Expressions, and the enums and structs that they name.
#ifndef ZILCH_ASM_EXPRESSIONS_H
#define ZILCH_ASM_EXPRESSIONS_H

#include "tools/asm/values.h"

// ---- expressions.c

// Reads an expression at `*at`, and steps over it. If the value has failed, `*at` may be anywhere within it.
Value asm_read_expression(Assembly *a, const Token **at);

// Counts one more level of nesting, or reports that there are too many. `a->nesting--` undoes a success.
bool asm_nest(Assembly *a, Location where);

// ---- types.c
// A definition is worked out when it is first needed, since it may use any other. `use` is what needs it.

Value asm_member_value(Assembly *a, Symbol *member, Location use);
Value asm_struct_base(Assembly *a, Symbol *structure, Location use);

// Finds a struct's size, and each field's type, offset and size.
bool asm_lay_out_struct(Assembly *a, Symbol *structure, Location use);

// Works out every enum and struct, used or not.
void asm_settle_types(Assembly *a);

#endif
