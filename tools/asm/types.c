// The values of enums' members, and the addresses of structs and their fields.
#include "tools/asm/expressions.h"
#include "tools/asm/names.h"

static const Range count_range = {"a field's count", INT32_MIN, INT32_MAX, false, NULL};
static const Range skip_range = {"the number of structs to step over", 1, INT32_MAX, false, NULL};

// Returns whether there is work to do. The caller then ends with `finish`.
static bool begin(Assembly *a, Symbol *symbol, Progress *progress, Location use)
{
    if (*progress == UNDER_WAY && !symbol->is_broken) {
        asm_error(a, use, "\"%.*s\" is defined in terms of itself", SPAN_ARGS(symbol->name));
        symbol->is_broken = true;
    }
    if (*progress != NOT_BEGUN || symbol->is_broken) {
        return false;
    }
    symbol->is_broken = !asm_nest(a, use);
    *progress = UNDER_WAY;
    return !symbol->is_broken;
}

static void finish(Assembly *a, Symbol *symbol, Progress *progress, bool ok)
{
    a->nesting--;
    *progress = DONE;
    symbol->is_broken |= !ok;
}

static Value read_to_end(Assembly *a, const Token *at)
{
    Value value = asm_read_expression(a, &at);
    value.failed = value.failed || !asm_expect_end(a, at);
    return value;
}

Value asm_member_value(Assembly *a, Symbol *member, Location use)
{
    Value *value = &member->member.value;
    if (begin(a, member, &member->member.progress, use)) {
        Value steps = asm_number(member->member.steps, member->where);
        Symbol *anchor = member->member.anchor;
        *value = member->member.definition ? read_to_end(a, member->member.definition)
                 : anchor ? asm_operate(a, OP_ADD, asm_member_value(a, anchor, use), steps, member->where)
                          : steps;
        finish(a, member, &member->member.progress, !value->failed);
    }
    value->failed = member->is_broken;
    return *value;
}

static Symbol *find_struct(Assembly *a, const Token *name, const char *wanted)
{
    Symbol *symbol = name->kind == TOKEN_WORD ? asm_find(a, NULL, token_text(name)) : NULL;
    if (symbol && symbol->kind == SYMBOL_STRUCT) {
        return symbol;
    }
    asm_unexpected(a, name, wanted);
    Suggestion suggestion = {.word = token_text(name)};
    asm_offer_names(a, SYMBOL_STRUCT, &suggestion);
    diag_suggest(a->diag, &suggestion);
    return NULL;
}

// base: "<-" STRUCT ["[" expression "]"]
static Value read_base_after(Assembly *a, const Symbol *structure, const Token *name)
{
    Value failure = {.failed = true}, count = asm_number(1, name->where);
    Symbol *other = find_struct(a, name, "the name of a struct");
    if (!other) {
        return failure;
    }
    if (other->order >= structure->order) {
        asm_error(a, name->where, "the struct after \"<-\" must be defined above");
        return failure;
    }
    const Token *at = name + 1;
    if (at->kind == TOKEN_OPEN_INDEX) {
        at++;
        count = asm_check(a, asm_read_expression(a, &at), &skip_range);
        count.failed = count.failed || !asm_expect(a, &at, TOKEN_CLOSE_INDEX, "\"]\"");
    }
    if (count.failed || !asm_expect_end(a, at) || !asm_lay_out_struct(a, other, name->where)) {
        return failure;
    }
    Value size =
        asm_operate(a, OP_MULTIPLY, count, asm_number(other->structure.size, name->where), name->where);
    return asm_operate(a, OP_ADD, asm_struct_base(a, other, name->where), size, name->where);
}

Value asm_struct_base(Assembly *a, Symbol *structure, Location use)
{
    Value *base = &structure->structure.base;
    if (begin(a, structure, &structure->structure.base_progress, use)) {
        const Token *at = structure->structure.definition;
        *base = at->kind == TOKEN_END     ? asm_number(0, structure->where)
                : at->kind == TOKEN_AFTER ? read_base_after(a, structure, at + 1)
                                          : read_to_end(a, at);
        finish(a, structure, &structure->structure.base_progress, !base->failed);
    }
    base->failed = structure->is_broken;
    return *base;
}

// field: NAME ("ds.b" | "ds.w" | STRUCT) expression
static bool lay_out_field(Assembly *a, Symbol *field, int32_t *offset)
{
    const Token *type = field->field.definition;
    Keyword keyword = token_keyword(type);
    if (keyword == KEY_DS_B || keyword == KEY_DS_W) {
        field->field.element_size = keyword == KEY_DS_B ? 1 : 2;
    } else {
        field->field.type = find_struct(a, type, "ds.b, ds.w or the name of a struct");
        if (!field->field.type || !asm_lay_out_struct(a, field->field.type, type->where)) {
            return false;
        }
        field->field.element_size = field->field.type->structure.size;
    }
    if (type[1].kind == TOKEN_END) {
        return asm_unexpected(a, &type[1], "a count, such as 1,");
    }
    Value count = read_to_end(a, &type[1]);
    if (!asm_check_now(a, count, &count_range)) {
        return false;
    }
    field->field.offset = *offset;
    if (__builtin_mul_overflow(count.number, field->field.element_size, &field->field.size) ||
        __builtin_add_overflow(*offset, field->field.size, offset)) {
        return asm_error(a, count.where, "the struct is too large: its size must fit 32 bits");
    }
    return true;
}

bool asm_lay_out_struct(Assembly *a, Symbol *structure, Location use)
{
    if (begin(a, structure, &structure->structure.size_progress, use)) {
        bool ok = true;
        for (Symbol *field = structure->next; field && field->scope == structure && !asm_must_stop(a);
             field = field->next) {
            ok &= lay_out_field(a, field, &structure->structure.size);
        }
        finish(a, structure, &structure->structure.size_progress, ok);
    }
    return !structure->is_broken;
}

void asm_settle_types(Assembly *a)
{
    for (Symbol *symbol = a->first_symbol; symbol && !asm_must_stop(a); symbol = symbol->next) {
        if (symbol->kind == SYMBOL_MEMBER) {
            asm_member_value(a, symbol, symbol->where);
        } else if (symbol->kind == SYMBOL_STRUCT) {
            asm_lay_out_struct(a, symbol, symbol->where);
            asm_struct_base(a, symbol, symbol->where);
        }
    }
}
