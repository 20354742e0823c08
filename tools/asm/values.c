// A formula's operands are older than it is, so one pass in the order of their making resolves them all.
#include "tools/asm/values.h"

#include "tools/asm/names.h"

const Range asm_byte_range = {"a byte", INT8_MIN, UINT8_MAX, false, NULL};
const Range asm_word_range = {"a word", INT16_MIN, UINT16_MAX, true, NULL};
const Range asm_address_range = {"an address", 0, UINT16_MAX, true, NULL};

typedef enum FormulaKind { ADDRESS_OF, BANK_OF, AFTER_LAYOUT, OPERATION, CHECK } FormulaKind;

typedef struct Term {
    const Formula *formula;  // or NULL, for a number
    int32_t number;
} Term;

struct Formula {
    FormulaKind kind;
    union {
        const Position *position;
        const int32_t *number;
        Operator op;
        const Range *range;
    };
    Term left, right;
    Location where;
    const Expansion *expansion;
    int32_t result;
    bool failed;
    Formula *next;
};

int32_t asm_resolved(const Formula *formula, int32_t number)
{
    return formula ? formula->result : number;
}

AsmAddress asm_locate(Position position)
{
    const Section *section = position.section;
    uint32_t address = (uint32_t)section->address + position.offset;
    int bank = section->bank         ? section->bank->number
               : address < ROM_SPACE ? (int)address / ZILCH_BANK_SIZE
                                     : ASM_NO_BANK;
    return (AsmAddress){bank, (uint16_t)address};
}

// Sums and products wrap round, as 32-bit numbers do.
static bool calculate(Assembly *a, Formula *formula, int64_t left, int64_t right)
{
    Operator op = formula->op;
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && right == 0) {
        return asm_error(a, formula->where, "this divides by zero");
    }
    if ((op == OP_LEFT || op == OP_RIGHT) && (right < 0 || right > 31)) {
        return asm_error(a, formula->where, "a shift is by 0 to 31 bits, not %d", (int)right);
    }
    int64_t result = 0;
    switch (op) {
    case OP_OR: result = left | right; break;
    case OP_XOR: result = left ^ right; break;
    case OP_AND: result = left & right; break;
    case OP_LEFT: result = left * (INT64_C(1) << right); break;
    case OP_RIGHT: result = left >> right; break;
    case OP_ADD: result = left + right; break;
    case OP_SUBTRACT: result = left - right; break;
    case OP_MULTIPLY: result = left * right; break;
    case OP_DIVIDE: result = left / right; break;
    case OP_REMAINDER: result = left % right; break;
    case OP_NOT: result = ~right; break;
    }
    formula->result = (int32_t)result;
    return true;
}

static bool check(Assembly *a, int32_t number, const Range *range, Location where)
{
    if (number >= range->min && number <= range->max) {
        return true;
    }
    // The mistake in a parameter's value is the caller's.
    const Expansion *expansion = a->expansion;
    Location use = where;
    for (const Symbol *parameter;
         a->expansion->macro && (parameter = asm_find(a, a->expansion->macro, location_text(where)));) {
        where = a->expansion->arguments[parameter->index].where;
        a->expansion = a->expansion->caller;
    }
    asm_error(a, where, "%s must be from %d to %d, not %d", range->what, range->min, range->max, number);
    if (a->expansion != expansion) {
        asm_note(a, use, "the macro \"%.*s\" uses it here", SPAN_ARGS(expansion->macro->name));
    }
    a->expansion = expansion;
    if (range->help) {
        diag_help(a->diag, "%s", range->help);
    }
    return false;
}

static bool evaluate(Assembly *a, Formula *formula)
{
    Term left = formula->left, right = formula->right;
    if ((left.formula && left.formula->failed) || (right.formula && right.formula->failed)) {
        return false;
    }
    formula->result = asm_resolved(left.formula, left.number);
    switch (formula->kind) {
    case ADDRESS_OF:
        formula->result = formula->position->section->address + (int32_t)formula->position->offset;
        return true;
    case BANK_OF:
        formula->result = asm_locate(*formula->position).bank;
        return formula->result != ASM_NO_BANK ||
               asm_error(a, formula->where, "the label is in no bank: ROM ends at $7FFF");
    case AFTER_LAYOUT: formula->result = *formula->number; return true;
    case OPERATION: return calculate(a, formula, formula->result, asm_resolved(right.formula, right.number));
    case CHECK: return check(a, formula->result, formula->range, formula->where);
    }
    return false;
}

static Value make_value(Assembly *a, Formula formula, bool must_wait)
{
    Value value = {.where = formula.where};
    if (!must_wait) {
        value.failed = !evaluate(a, &formula);
        value.number = formula.result;
        return value;
    }
    Formula *kept = ARENA_NEW(a->arena, Formula);
    *kept = formula;
    kept->expansion = a->expansion;
    *(a->last_formula ? &a->last_formula->next : &a->first_formula) = kept;
    value.formula = a->last_formula = kept;
    return value;
}

Value asm_address_of(Assembly *a, const Position *position, Location where)
{
    Formula formula = {.kind = ADDRESS_OF, .position = position, .where = where};
    Value value = make_value(a, formula, position->section != &a->main);
    value.label = position;
    value.has_label = true;
    return value;
}

Value asm_bank_of(Assembly *a, const Position *position, Location where)
{
    Formula formula = {.kind = BANK_OF, .position = position, .where = where};
    return make_value(a, formula, position->section != &a->main);
}

Value asm_after_layout(Assembly *a, const int32_t *number, Location where)
{
    return make_value(a, (Formula){.kind = AFTER_LAYOUT, .number = number, .where = where}, true);
}

Value asm_operate(Assembly *a, Operator op, Value left, Value right, Location where)
{
    if (left.failed || right.failed) {
        return (Value){.failed = true, .where = where};
    }
    Formula formula = {.kind = OPERATION, .op = op, .where = where};
    formula.left = (Term){left.formula, left.number};
    formula.right = (Term){right.formula, right.number};
    Value value = make_value(a, formula, left.formula || right.formula);
    value.has_label = left.has_label || right.has_label;
    if ((op == OP_ADD || op == OP_SUBTRACT) && !right.label) {
        value.label = left.label;
    } else if (op == OP_ADD && !left.label) {
        value.label = right.label;
    }
    return value;
}

Value asm_check(Assembly *a, Value value, const Range *range)
{
    if (value.failed || (range->wraps && value.label)) {
        return value;
    }
    if (!value.formula) {
        value.failed = !check(a, value.number, range, value.where);
        return value;
    }
    Formula formula = {.kind = CHECK, .range = range, .left.formula = value.formula, .where = value.where};
    value.formula = make_value(a, formula, true).formula;
    return value;
}

bool asm_check_now(Assembly *a, Value value, const Range *range)
{
    if (value.formula) {
        asm_error(a, value.where, "%s must be known here, but this depends on the layout", range->what);
        diag_help(a->diag, "it cannot wait for a later label, or for anything in a section");
        return false;
    }
    return !value.failed && check(a, value.number, range, value.where);
}

void asm_resolve(Assembly *a)
{
    for (Formula *formula = a->first_formula; formula && !asm_must_stop(a); formula = formula->next) {
        a->expansion = formula->expansion;
        formula->failed = !evaluate(a, formula);
    }
    a->expansion = &a->outermost;
}
