// Evaluates an expression as it parses it, by recursive descent.
#include "tools/debug/expression.h"

#include <ctype.h>

#include "core/bytes.h"

enum { DEEPEST_NESTING = 100 };

typedef struct Parser {
    Scope scope;
    const char *at, *end;
    unsigned depth;
} Parser;

// ---- Words

static char peek(Parser *p)
{
    while (p->at < p->end && isspace((uint8_t)*p->at)) {
        p->at++;
    }
    return p->at < p->end ? *p->at : '\0';
}

static bool take(Parser *p, const char *mark)
{
    size_t length = strlen(mark);
    bool found = peek(p) == mark[0] && (size_t)(p->end - p->at) >= length && memcmp(p->at, mark, length) == 0;
    p->at += found ? length : 0;
    return found;
}

static bool refuse(Parser *p, const char *wanted)
{
    peek(p);
    return p->at < p->end
               ? diag_error(p->scope.diag, NOWHERE, "expected %s at \"%.*s\"", wanted, (int)(p->end - p->at),
                            p->at)
               : diag_error(p->scope.diag, NOWHERE, "expected %s, but the expression ends", wanted);
}

static bool is_name_byte(char c)
{
    return isalnum((uint8_t)c) || c == '_' || c == '@';
}

static Span take_word(Parser *p)
{
    peek(p);
    Span word = {p->at, 0};
    while (p->at < p->end && (is_name_byte(*p->at) || (*p->at == '\'' && p->at > word.start))) {
        p->at++;
    }
    word.length = (size_t)(p->at - word.start);
    return word;
}

static const DebugType *pointer_to(Parser *p, const DebugType *target)
{
    DebugType *type = ARENA_NEW(p->scope.arena, DebugType);
    *type = (DebugType){.kind = TYPE_POINTER, .size = 2, .target = target};
    return type;
}

static Value pointer_at(Parser *p, const DebugType *target, Address at)
{
    return (Value){pointer_to(p, target), HOME_NONE, at.address, .address = at};
}

// ---- Terms

static bool parse_binary(Parser *p, int tightness, Value *value);
static bool parse_unary(Parser *p, Value *value);

// BANK:ADDRESS, in hexadecimal as listings have it
static bool take_banked_address(Parser *p, Value *value)
{
    Parser ahead = *p;
    uint64_t bank, address;
    take(&ahead, "$");
    if (!span_to_number(take_word(&ahead), 16, 0xFF, &bank) || !take(&ahead, ":")) {
        return false;
    }
    take(&ahead, "$");
    if (!span_to_number(take_word(&ahead), 16, 0xFFFF, &address)) {
        return false;
    }
    *p = ahead;
    *value = pointer_at(p, type_integer(1, false), (Address){(int)bank, (uint16_t)address});
    return true;
}

// 42 | $2A | 0x2A | %101010 | 0b101010
static bool parse_number(Parser *p, Value *value)
{
    const char *start = p->at;
    unsigned base = take(p, "$") || take(p, "0x") || take(p, "0X") ? 16
                    : take(p, "%") || take(p, "0b")                ? 2
                                                                   : 10;
    uint64_t number;
    Span digits = take_word(p);
    if (!span_to_number(digits, base, INT64_MAX, &number)) {
        // Only two of gdb's names for registers are taken, as $de and its kin are numbers.
        bool is_register = *start == '$' && scope_find_register(&p->scope, digits, value);
        if (is_register && (span_is(digits, "pc") || span_is(digits, "sp"))) {
            return true;
        }
        diag_error(p->scope.diag, NOWHERE, "\"%.*s\" is not a number", (int)(p->at - start), start);
        diag_help(p->scope.diag, is_register
                                     ? "a register is written with no $, which begins a hexadecimal number"
                                     : "hexadecimal is written $C000 or 0xC000");
        return false;
    }
    *value = value_of_number((int64_t)number);
    return true;
}

// An enum's members have names like Song.title.
static bool find_constant(Parser *p, Span name, Value *value)
{
    Parser ahead = *p;
    Span dotted = name;
    if (take(&ahead, ".") && take_word(&ahead).length > 0) {
        dotted.length = (size_t)(ahead.at - name.start);
    }
    for (size_t i = 0; i < p->scope.symbols->constants.count; i++) {
        const DebugConstant *constant = &p->scope.symbols->constants.items[i];
        if (symbols_name_is(dotted, constant->name, true)) {
            p->at = dotted.start + dotted.length;
            *value = value_of_number(constant->value);
            return true;
        }
    }
    return false;
}

// "@loop" is the label of that name in the routine at hand.
static bool find_label(Parser *p, Span name, Value *value)
{
    static const DebugType nothing = {.kind = TYPE_VOID},
                           function = {.kind = TYPE_FUNCTION, .target = &nothing};
    const Symbols *symbols = p->scope.symbols;
    const DebugLabel *label = symbols_find_label(symbols, name);
    const DebugLabel *routine = name.start[0] == '@' ? symbols_function_at(symbols, p->scope.at) : NULL;
    if (routine) {
        char *full = string_format("%.*s@%s", (int)name.length - 1, name.start + 1, routine->name);
        label = symbols_find_label(symbols, span_of(full));
        free(full);
    }
    if (label) {
        *value =
            pointer_at(p, label->kind == LABEL_FUNCTION ? &function : type_integer(1, false), label->start);
    }
    return label != NULL;
}

static bool refuse_name(Parser *p, Span name)
{
    const Symbols *symbols = p->scope.symbols;
    Suggestion suggestion = {.word = name};
    const DebugVariable *local = NULL;
    for (size_t i = 0; i < symbols->variables.count; i++) {
        const DebugVariable *variable = &symbols->variables.items[i];
        local = variable->function && symbols_name_is(name, variable->name, false) ? variable : local;
        suggestion_offer(&suggestion, span_of(variable->name));
    }
    for (size_t i = 0; i < symbols->labels.count; i++) {
        suggestion_offer(&suggestion, span_of(symbols->labels.items[i].name));
    }
    Diagnostics *diag = p->scope.diag;
    diag_error(diag, NOWHERE, "nothing here is called \"%.*s\"", SPAN_ARGS(name));
    if (local) {
        diag_help(diag, "there is a variable of that name within %s", local->function);
    } else if (name.length == 4 && span_to_number(name, 16, 0xFFFF, &(uint64_t){0})) {
        diag_help(diag, "hexadecimal is written $%.*s", SPAN_ARGS(name));
    } else if (!diag_suggest(diag, &suggestion) && symbols->inputs.count == 0) {
        diag_help(diag, "the game has no symbols: no .sym or .cdb file lies beside its package");
    }
    return false;
}

// MODULE::NAME, after the colons
static bool parse_static(Parser *p, Span module, Value *value)
{
    Span name = take_word(p);
    for (size_t i = 0; i < p->scope.symbols->variables.count; i++) {
        const DebugVariable *variable = &p->scope.symbols->variables.items[i];
        if (variable->module && !variable->function && span_is(module, variable->module) &&
            symbols_name_is(name, variable->name, false)) {
            *value = value_of_variable(&p->scope, variable);
            return true;
        }
    }
    return diag_error(p->scope.diag, NOWHERE, "%.*s has no static called \"%.*s\"", SPAN_ARGS(module),
                      SPAN_ARGS(name));
}

// The game's own names come first, so "@a" is the way to the register A beside a variable `a`.
static bool parse_name(Parser *p, Value *value)
{
    Span name = take_word(p);
    if (name.length == 0) {
        return refuse(p, "a value");
    }
    if (take(p, "::")) {
        return parse_static(p, name, value);
    }
    const DebugVariable *variable = scope_find_variable(&p->scope, name);
    if (variable) {
        *value = value_of_variable(&p->scope, variable);
        if ((peek(p) || p->depth > 1) && !p->scope.is_trial && value_is_doubtful(&p->scope, value)) {
            diag_warning(p->scope.diag, NOWHERE,
                         "the registers of %s may have been reused: it was passed as $%04X", variable->name,
                         (unsigned)(uint16_t)value->number);
        }
        return true;
    }
    size_t mark = name.start[0] == '@';
    return find_constant(p, name, value) || find_label(p, name, value) ||
           scope_find_register(&p->scope, (Span){name.start + mark, name.length - mark}, value) ||
           refuse_name(p, name);
}

// Makes a value into one that has items: a plain number points to bytes.
static bool to_pointer(Parser *p, Value *value)
{
    Address at;
    int64_t number;
    if (value->type->kind == TYPE_POINTER || value->type->kind == TYPE_ARRAY) {
        return true;
    }
    if (!value_to_number(&p->scope, value, &number)) {
        return false;
    }
    at = (Address){NO_BANK, (uint16_t)number};
    *value = pointer_at(p, type_integer(1, false), at);
    return true;
}

// term: number | 'c' | name | ( expression ) | [ expression ]
static bool parse_term(Parser *p, Value *value)
{
    if (take(p, "(")) {
        return parse_binary(p, 0, value) && (take(p, ")") || refuse(p, "\")\""));
    }
    if (take(p, "[")) {
        if (!parse_binary(p, 0, value) || !to_pointer(p, value)) {
            return false;
        }
        *value = value_child(&p->scope, value, 0);
        value->type = type_integer(1, false);
        return take(p, "]") || refuse(p, "\"]\"");
    }
    char first = peek(p);
    if (first == '\'' && p->end - p->at >= 3 && p->at[2] == '\'') {
        *value = value_of_number((uint8_t)p->at[1]);
        p->at += 3;
        return true;
    }
    return take_banked_address(p, value) ||
           (isdigit((uint8_t)first) || first == '$' || first == '%' ? parse_number(p, value)
                                                                    : parse_name(p, value));
}

static bool parse_member(Parser *p, Value *value)
{
    if (value->type->kind == TYPE_POINTER || value->type->kind == TYPE_ARRAY) {
        *value = value_child(&p->scope, value, 0);
    }
    const DebugType *type = value->type;
    Span name = take_word(p);
    if (name.length == 0) {
        return refuse(p, "a member's name");
    }
    Suggestion suggestion = {.word = name};
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        if (symbols_name_is(name, type->members[i].name, type->ignores_case)) {
            *value = value_child(&p->scope, value, i);
            return true;
        }
        suggestion_offer(&suggestion, span_of(type->members[i].name));
    }
    diag_error(p->scope.diag, NOWHERE, "that has no member called \"%.*s\"", SPAN_ARGS(name));
    diag_suggest(p->scope.diag, &suggestion);
    return false;
}

// [ expression ]. As in the assembler, an index on a struct counts whole structs: OAM[3].x.
static bool parse_index(Parser *p, Value *value)
{
    Value index;
    int64_t number;
    if (value->type->kind == TYPE_STRUCT && value->home == HOME_MEMORY) {
        *value = pointer_at(p, value->type, value->address);
    }
    if (!to_pointer(p, value) || !parse_binary(p, 0, &index) ||
        !value_to_number(&p->scope, &index, &number)) {
        return false;
    }
    *value = value_child(&p->scope, value, number);
    return take(p, "]") || refuse(p, "\"]\"");
}

// postfix: term { [ expression ] | . name | -> name }
static bool parse_postfix(Parser *p, Value *value)
{
    for (bool ok = parse_term(p, value); ok;) {
        if (take(p, "[")) {
            ok = parse_index(p, value);
        } else if (take(p, ".") || take(p, "->")) {
            ok = parse_member(p, value);
        } else {
            return true;
        }
    }
    return false;
}

// ---- Operators

// cast: ( integer-type {*} ) | ( struct TAG {*} ). Returns NULL, and takes nothing, if there is none.
static const DebugType *take_cast(Parser *p)
{
    static const char *const integers[] = {"uint8_t",  "int8_t",  "uint16_t", "int16_t",
                                           "uint32_t", "int32_t", "uint64_t", "int64_t"};
    Parser ahead = *p;
    if (!take(&ahead, "(")) {
        return NULL;
    }
    const DebugType *type = NULL;
    Span word = take_word(&ahead), tag = span_is(word, "struct") ? take_word(&ahead) : (Span){0};
    word = span_is(word, "char") ? span_of("uint8_t") : span_is(word, "int") ? span_of("int16_t") : word;
    for (unsigned i = 0; i < COUNT_OF(integers); i++) {
        type = span_is(word, integers[i]) ? type_integer(1u << i / 2, i % 2) : type;
    }
    for (size_t i = 0; i < p->scope.symbols->structs.count; i++) {
        const DebugType *known = p->scope.symbols->structs.items[i];
        type = known->tag && symbols_name_is(tag, known->tag, known->ignores_case) ? known : type;
    }
    for (int depth = 0; type && depth < DEEPEST_NESTING && take(&ahead, "*"); depth++) {
        type = pointer_to(p, type);
    }
    if (!type || type->kind == TYPE_STRUCT || !take(&ahead, ")")) {
        return NULL;
    }
    *p = ahead;
    return type;
}

static bool apply_unary(Parser *p, char mark, Value *value)
{
    int64_t number;
    if (mark == '*') {
        if (!to_pointer(p, value)) {
            return false;
        }
        *value = value_child(&p->scope, value, 0);
    } else if (mark == '&') {
        if (value->home != HOME_MEMORY) {
            return (value->home == HOME_NONE && value->type->kind == TYPE_POINTER) ||
                   diag_error(p->scope.diag, NOWHERE, "that is not in memory, so it has no address");
        }
        *value = pointer_at(p, value->type, value->address);
    } else if (value_to_number(&p->scope, value, &number)) {
        *value = value_of_number(mark == '-'   ? (int64_t)(0 - (uint64_t)number)
                                 : mark == '~' ? ~number
                                               : !number);
    } else {
        return false;
    }
    return true;
}

static bool take_sizeof(Parser *p)
{
    Parser ahead = *p;
    bool found = span_is(take_word(&ahead), "sizeof");
    p->at = found ? ahead.at : p->at;
    return found;
}

// unary: postfix | cast unary | ( sizeof - ~ ! * & ) unary
static bool parse_unary(Parser *p, Value *value)
{
    *value = value_of_number(0);
    if (++p->depth > DEEPEST_NESTING) {
        return diag_error(p->scope.diag, NOWHERE, "an expression can nest only %d deep", DEEPEST_NESTING);
    }
    const DebugType *cast = take_cast(p);
    char mark = peek(p);
    bool ok;
    if (cast) {
        int64_t number = 0;
        ok = parse_unary(p, value) && value_to_number(&p->scope, value, &number);
        bool keeps_bank = ok && (value->home == HOME_NONE || value->type->kind == TYPE_ARRAY);
        *value = (Value){cast, HOME_NONE, number, .address = {keeps_bank ? value->address.bank : NO_BANK, 0}};
    } else if (take_sizeof(p)) {
        const DebugType *named = take_cast(p);
        ok = named || parse_unary(p, value);
        *value = value_of_number(!ok ? 0 : named ? named->size : value->type->size);
    } else if (mark && strchr("-~!*&", mark)) {
        p->at++;
        ok = parse_unary(p, value) && apply_unary(p, mark, value);
    } else {
        ok = parse_postfix(p, value);
    }
    p->depth--;
    return ok;
}

typedef enum Operation {
    OR_ELSE,
    AND_THEN,
    EQUAL,
    UNEQUAL,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    OPERATION_COUNT
} Operation;

// In the order of Operation, in which longer marks come before those that begin them.
static const struct {
    const char *mark;
    int tightness;
} operators[OPERATION_COUNT] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<<", 8}, {">>", 8},
                                {"<=", 7}, {">=", 7}, {"<", 7},  {">", 7},  {"|", 3},  {"^", 4},
                                {"&", 5},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

static int64_t compute(Operation operation, int64_t a, int64_t b)
{
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    switch (operation) {
    case OR_ELSE: return a || b;
    case AND_THEN: return a && b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case SHIFT_LEFT: return y < 64 ? (int64_t)(x << y) : 0;
    case SHIFT_RIGHT: return a >> (y < 64 ? y : 63);
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case LESS: return a < b;
    case MORE: return a > b;
    case BIT_OR: return a | b;
    case BIT_XOR: return a ^ b;
    case BIT_AND: return a & b;
    case ADD: return (int64_t)(x + y);
    case SUBTRACT: return (int64_t)(x - y);
    case MULTIPLY: return (int64_t)(x * y);
    case DIVIDE: return b == 0 ? 0 : b == -1 ? (int64_t)(0 - x) : a / b;
    default: return b == 0 || b == -1 ? 0 : a % b;
    }
}

static bool has_items(const Value *value)
{
    return value->type->kind == TYPE_POINTER || value->type->kind == TYPE_ARRAY;
}

static bool apply_binary(Parser *p, Operation operation, Value *left)
{
    int64_t a, b;
    Value right;
    if (!value_to_number(&p->scope, left, &a)) {
        return false;
    }
    bool was_trial = p->scope.is_trial;
    p->scope.is_trial |= (operation == OR_ELSE && a) || (operation == AND_THEN && !a);
    bool ok =
        parse_binary(p, operators[operation].tightness, &right) && value_to_number(&p->scope, &right, &b);
    p->scope.is_trial = was_trial;
    if (!ok) {
        return false;
    }
    if ((operation == DIVIDE || operation == REMAINDER) && b == 0 && !p->scope.is_trial) {
        return diag_error(p->scope.diag, NOWHERE, "this divides by zero");
    }
    uint32_t item_size = has_items(left) && left->type->target->size ? left->type->target->size : 1;
    if (has_items(left) && !has_items(&right) && (operation == ADD || operation == SUBTRACT)) {
        Value first = value_child(&p->scope, left, 0);
        *left =
            pointer_at(p, first.type,
                       address_plus(first.address, compute(operation, 0, compute(MULTIPLY, b, item_size))));
    } else {
        *left = value_of_number(compute(operation, a, b) / (operation == SUBTRACT ? (int64_t)item_size : 1));
    }
    return true;
}

// expression: unary { operator unary }, taking only operators that bind more tightly than `tightness`
static bool parse_binary(Parser *p, int tightness, Value *value)
{
    for (bool ok = parse_unary(p, value); ok;) {
        Parser ahead = *p;
        Operation operation = 0;
        while (operation < OPERATION_COUNT && !take(&ahead, operators[operation].mark)) {
            operation++;
        }
        if (operation == OPERATION_COUNT || operators[operation].tightness <= tightness) {
            return true;
        }
        *p = ahead;
        ok = apply_binary(p, operation, value);
    }
    return false;
}

bool expression_evaluate(const Scope *scope, Span text, Value *value)
{
    Parser p = {*scope, text.start, text.start + text.length, 0};
    if (!parse_binary(&p, 0, value)) {
        return false;
    }
    char next = peek(&p);
    if (p.at < p.end) {
        refuse(&p, "an operator");
        if (next == '=') {
            diag_help(scope->diag, "== compares");
        }
    }
    return p.at == p.end;
}

bool expression_number(const Scope *scope, Span text, int64_t *number)
{
    Value value;
    return expression_evaluate(scope, text, &value) && value_to_number(scope, &value, number);
}
