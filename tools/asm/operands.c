// Parses instructions, assignments, and the ++ and -- that either may carry.
#include "tools/asm/encoder.h"
#include "tools/asm/expressions.h"
#include "tools/asm/lexer.h"
#include "tools/asm/names.h"

bool asm_is_enclosed(const Token *first, const Token *end)
{
    if (first->kind != TOKEN_OPEN) {
        return false;
    }
    const Token *at = first + 1;
    for (int depth = 1; depth > 0 && at < end; at++) {
        depth += (at->kind == TOKEN_OPEN) - (at->kind == TOKEN_CLOSE);
    }
    return at == end;
}

static OperandKind memory_at(OperandKind kind)
{
    switch (kind) {
    case BC: return AT_BC;
    case DE: return AT_DE;
    case HL: return AT_HL;
    case SP: return AT_SP;
    case C: return AT_C;
    case IX: return AT_IX;
    case IY: return AT_IY;
    default: return NO_OPERAND;
    }
}

// memory: "(" REGISTER [("+" | "-") expression] ")", within any more parentheses
static bool read_register_memory(Assembly *a, const Token **at, const Token *name, Operand *operand)
{
    const Token *first = *at;
    operand->kind = memory_at(token_operand(name));
    if (!operand->kind) {
        return asm_error(a, name->where, "\"%.*s\" cannot point to memory", SPAN_ARGS(token_text(name)));
    }
    *at = name + 1;
    if (token_is_operator(*at, OP_ADD) || token_is_operator(*at, OP_SUBTRACT)) {
        if (operand->kind != AT_IX && operand->kind != AT_IY) {
            return asm_error(a, (*at)->where, "only ix and iy can have a displacement");
        }
        operand->value = asm_read_expression(a, at);
    }
    bool ok = !operand->value.failed;
    for (; ok && first < name; first++) {
        ok = asm_expect(a, at, TOKEN_CLOSE, "\")\"");
    }
    return ok;
}

// I and R are not reserved. A label of that name is no byte, so it gives way where the register fits.
static bool is_special_register(const Assembly *a, const Token *token, bool is_beside_a)
{
    const Symbol *symbol = asm_look_up(a, token_text(token));
    if (symbol && (symbol->kind == SYMBOL_PARAMETER || symbol->kind == SYMBOL_STRUCT)) {
        return false;
    }
    return is_beside_a && token[1].kind != TOKEN_OPERATOR;
}

// operand: REGISTER | CONDITION | memory | "(" expression ")" | expression
static bool read_operand(Assembly *a, const Token **at, Instruction *instruction, int index)
{
    Operand *operand = &instruction->operands[index];
    const Token *first = *at, *inner = first;
    while (inner->kind == TOKEN_OPEN) {
        inner++;
    }
    OperandKind kind = token_operand(inner);
    if (kind == I || kind == R) {
        bool is_beside_a = index ? instruction->operands[0].kind == A
                                 : inner[1].kind != TOKEN_END && token_operand(&inner[2]) == A;
        is_beside_a &= inner == first && instruction->mnemonic == LD;
        kind = is_special_register(a, inner, is_beside_a) ? kind : NO_OPERAND;
    }
    if (!kind) {
        operand->value = asm_read_expression(a, at);
        operand->kind = asm_is_enclosed(first, *at) ? AT_VALUE : VALUE;
        return !operand->value.failed;
    }
    if (inner == first) {
        operand->kind = kind;
        ++*at;
    } else if (!read_register_memory(a, at, inner, operand)) {
        return false;
    }
    operand->value.where = location_join(first->where, (*at)[-1].where);
    return true;
}

// In "ld a, table", the label was meant to have parentheses.
static bool check_load(Assembly *a, const Instruction *instruction, const Token *source)
{
    const Operand *operands = instruction->operands;
    bool is_bare_label = operands[1].kind == VALUE && operands[1].value.label && source[1].kind == TOKEN_END;
    if (instruction->mnemonic != LD || operands[0].kind > IYL || !is_bare_label) {
        return true;
    }
    Span name = location_text(source->where);
    asm_error(a, source->where, "an address does not go in an 8-bit register");
    diag_help(a->diag, "(%.*s) is the byte there; `%.*s & $FF` and `%.*s >> 8` are the address's halves",
              SPAN_ARGS(name), SPAN_ARGS(name), SPAN_ARGS(name));
    return false;
}

// instruction: MNEMONIC [operand ["," operand] ["&" REGISTER]]
static bool read_instruction(Assembly *a, const Token *at, Instruction *instruction)
{
    instruction->mnemonic = at++->word->mnemonic;
    if (at->kind == TOKEN_END) {
        return true;
    }
    if (!read_operand(a, &at, instruction, 0)) {
        return false;
    }
    const Token *source = at + (at->kind == TOKEN_COMMA);
    bool has_two = source > at;
    at = source;
    if (has_two && !read_operand(a, &at, instruction, 1)) {
        return false;
    }
    if (token_is_operator(at, OP_AND) && token_operand(&at[1])) {
        instruction->copy = token_operand(&at[1]);
        at += 2;
    }
    return asm_expect(a, &at, TOKEN_END, has_two ? "the end of the line" : "\",\" or the end of the line") &&
           check_load(a, instruction, source);
}

// assignment: operand ("=" | "+=" | ...) operand
static bool read_assignment(Assembly *a, const Token *at, Instruction *instruction)
{
    const Token *sign = at;
    while (sign->kind != TOKEN_ASSIGN && sign->kind != TOKEN_END) {
        sign++;
    }
    instruction->mnemonic = (Mnemonic)sign->number;
    if (!read_operand(a, &at, instruction, 0) ||
        !asm_expect(a, &at, TOKEN_ASSIGN, "an assignment such as \"=\"") ||
        !read_operand(a, &at, instruction, 1) || !asm_expect_end(a, at)) {
        return false;
    }
    Operand *left = &instruction->operands[0];
    if (instruction->mnemonic == LD && left->kind == VALUE) {
        if (left->value.label) {
            return asm_error(a, left->value.where, "a label needs parentheses to be stored to");
        }
        left->kind = AT_VALUE;
    }
    return check_load(a, instruction, sign + 1);
}

// ---- ++ and --

static bool can_step(const Token *token)
{
    return token_operand(token) >= A && token_operand(token) <= IY;
}

static bool is_suffix(const Token *tokens, const Token *step)
{
    return step > tokens && can_step(step - 1);
}

static void emit_step(Assembly *a, const Token *step, const Token *name)
{
    asm_encode(a,
               &(Instruction){.mnemonic = (Mnemonic)step->number, .operands[0].kind = token_operand(name)});
}

// Copies a statement to `a->scratch` without its steps.
static bool remove_steps(Assembly *a, const Token *tokens)
{
    a->scratch.count = 0;
    for (const Token *token = tokens;; token++) {
        if (token->kind != TOKEN_STEP) {
            LIST_ADD(a->arena, a->scratch) = *token;
        } else if (!is_suffix(tokens, token) && !can_step(token + 1)) {
            asm_error(a, token->where, "%s goes with a register", token->number == INC ? "++" : "--");
            diag_help(a->diag, "for memory or sp, use %s; for two signs, put a space between them",
                      asm_mnemonic_name((Mnemonic)token->number));
            return false;
        }
        if (token->kind == TOKEN_END) {
            return true;
        }
    }
}

static void assemble_without_steps(Assembly *a, const Token *tokens)
{
    Instruction instruction = {0};
    bool has_mnemonic = tokens->kind == TOKEN_WORD && tokens->word->mnemonic;
    if (has_mnemonic ? read_instruction(a, tokens, &instruction) : read_assignment(a, tokens, &instruction)) {
        asm_encode(a, &instruction);
    }
}

void asm_assemble_instruction(Assembly *a, const Token *tokens)
{
    const Token *end = tokens;
    bool has_steps = false;
    for (; end->kind != TOKEN_END; end++) {
        has_steps |= end->kind == TOKEN_STEP;
    }
    if (!has_steps) {
        assemble_without_steps(a, tokens);
        return;
    }
    if (!remove_steps(a, tokens)) {
        return;
    }
    for (const Token *token = tokens; token < end; token++) {
        if (token->kind == TOKEN_STEP && !is_suffix(tokens, token)) {
            emit_step(a, token, token + 1);
        }
    }
    if (a->scratch.count > 2) {  // more than a register and the line's end
        assemble_without_steps(a, a->scratch.items);
    }
    for (const Token *token = end; token > tokens; token--) {
        if (token->kind == TOKEN_STEP && is_suffix(tokens, token)) {
            emit_step(a, token, token - 1);
        }
    }
}
