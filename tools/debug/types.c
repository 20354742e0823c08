#include "tools/debug/types.h"

#include "core/bytes.h"

enum { DEEPEST_PATH = 32 };  // a damaged file could make a struct hold itself

const DebugType *type_integer(uint32_t size, bool is_signed)
{
    static const DebugType integers[] = {
        {.kind = TYPE_INTEGER, .size = 1}, {.kind = TYPE_INTEGER, .size = 1, .is_signed = true},
        {.kind = TYPE_INTEGER, .size = 2}, {.kind = TYPE_INTEGER, .size = 2, .is_signed = true},
        {.kind = TYPE_INTEGER, .size = 4}, {.kind = TYPE_INTEGER, .size = 4, .is_signed = true},
        {.kind = TYPE_INTEGER, .size = 8}, {.kind = TYPE_INTEGER, .size = 8, .is_signed = true},
    };
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        if (integers[i].size == size && integers[i].is_signed == is_signed) {
            return &integers[i];
        }
    }
    return NULL;
}

static bool needs_parentheses(const DebugType *pointer)
{
    return pointer->target->kind == TYPE_ARRAY || pointer->target->kind == TYPE_FUNCTION;
}

// What stands before the place of a variable's name.
static void format_front(const DebugType *type, Buffer *text)
{
    switch (type->kind) {
    case TYPE_VOID: buffer_printf(text, "void"); break;
    case TYPE_INTEGER: buffer_printf(text, "%sint%u_t", type->is_signed ? "" : "u", type->size * 8); break;
    case TYPE_BOOL: buffer_printf(text, "bool"); break;
    case TYPE_FLOAT: buffer_printf(text, "float"); break;
    case TYPE_STRUCT: buffer_printf(text, "struct %s", type->tag ? type->tag : "{...}"); break;
    case TYPE_ARRAY:
    case TYPE_FUNCTION: format_front(type->target, text); break;
    case TYPE_POINTER:
        format_front(type->target, text);
        buffer_printf(text, "%s%s*", type->target->kind == TYPE_POINTER ? "" : " ",
                      needs_parentheses(type) ? "(" : "");
        break;
    }
}

void type_format(const DebugType *type, const char *name, Buffer *text)
{
    format_front(type, text);
    buffer_printf(text, "%s%s", *name && text->data[text->size - 1] != '*' ? " " : "", name);
    if (type->bits) {
        buffer_printf(text, ":%u", type->bits);
    }
    for (; type->target; type = type->target) {
        if (type->kind == TYPE_ARRAY) {
            buffer_printf(text, "[%u]", type->count);
        } else {
            buffer_printf(text, "%s",
                          type->kind == TYPE_FUNCTION ? "()"
                          : needs_parentheses(type)   ? ")"
                                                      : "");
        }
    }
}

static const DebugMember *member_holding(const DebugType *type, uint32_t offset)
{
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        if (offset - type->members[i].offset < type->members[i].type->size) {
            return &type->members[i];
        }
    }
    return NULL;
}

uint32_t type_format_path(const DebugType *type, uint32_t offset, uint32_t size, Buffer *text)
{
    for (int depth = 0; depth < DEEPEST_PATH && (offset > 0 || type->size > size); depth++) {
        const DebugMember *member = member_holding(type, offset);
        if (member) {
            buffer_printf(text, ".%s", member->name);
            offset -= member->offset;
            type = member->type;
        } else if (type->kind == TYPE_ARRAY && type->target->size > 0) {
            type = type->target;
            buffer_printf(text, "[%u]", offset / type->size);
            offset %= type->size;
        } else {
            break;
        }
    }
    return offset;
}
