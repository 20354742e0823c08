// Runs the stages, and hands over what they made.
#include <string.h>

#include "tools/asm/encoder.h"
#include "tools/asm/expressions.h"
#include "tools/asm/lexer.h"
#include "tools/asm/outline.h"
#include "tools/asm/preprocessor.h"
#include "tools/asm/sections.h"
#include "tools/asm/statements.h"

static AsmOrigin origin_of(const Line *line)
{
    return (AsmOrigin){line->file->index, line->number};
}

static ZilchBytes bytes_at(Position position, size_t size)
{
    return (ZilchBytes){size ? position.section->bytes.items + position.offset : (const uint8_t *)"", size};
}

static const char *name_of(Assembly *a, const Symbol *symbol)
{
    return symbol ? arena_string(a->arena, symbol->name) : NULL;
}

static const char *join_names(Assembly *a, Span first, char mark, Span second)
{
    char *name = arena_new(a->arena, first.length + second.length + 2, 1);
    memcpy(name, first.start, first.length);
    name[first.length] = mark;
    memcpy(name + first.length + 1, second.start, second.length);
    return name;
}

static void export_sections(Assembly *a)
{
    size_t end = a->main.bytes.count;
    Position start = {&a->main, end ? (uint32_t)a->origin : 0};
    LIST_ADD(a->arena, a->program->sections) =
        (AsmSection){NULL, NULL, asm_locate(start), bytes_at(start, end - start.offset)};
    for (size_t i = 0; i < a->sections.count; i++) {
        Section *section = a->sections.items[i];
        start = (Position){section, 0};
        LIST_ADD(a->arena, a->program->sections) =
            (AsmSection){name_of(a, section->symbol), name_of(a, section->bank->symbol), asm_locate(start),
                         bytes_at(start, section->bytes.count)};
    }
}

static void export_image(Assembly *a)
{
    AsmProgram *program = a->program;
    program->image = program->sections.items[0].bytes;
    if (a->banks.count == 0) {
        return;
    }
    size_t size = (a->main.bytes.count + ZILCH_BANK_SIZE - 1) / ZILCH_BANK_SIZE * ZILCH_BANK_SIZE;
    for (size_t i = 0; i < a->banks.count; i++) {
        size_t end = (size_t)(a->banks.items[i]->number + 1) * ZILCH_BANK_SIZE;
        size = end > size ? end : size;
    }
    uint8_t *rom = memset(arena_new(a->arena, size, 1), ERASED, size);
    for (size_t i = 0; i < program->sections.count; i++) {
        const AsmSection *section = &program->sections.items[i];
        size_t offset =
            (size_t)section->start.bank * ZILCH_BANK_SIZE + section->start.address % ZILCH_BANK_SIZE;
        memcpy(rom + offset, section->bytes.data, section->bytes.size);
    }
    program->image = (ZilchBytes){rom, size};
}

static int32_t number_of(Value value)
{
    return asm_resolved(value.formula, value.number);
}

// Returns false for a name that means nothing outside the source.
static bool describe(Assembly *a, const Symbol *symbol, AsmSymbol *out)
{
    const Symbol *scope = symbol->scope;
    *out =
        (AsmSymbol){.name = name_of(a, symbol), .bank = ASM_NO_BANK, .origin = origin_of(symbol->where.line)};
    if ((symbol->kind == SYMBOL_LABEL && !(scope && scope->kind == SYMBOL_MACRO)) ||
        symbol->kind == SYMBOL_SECTION) {
        AsmAddress address =
            asm_locate(symbol->kind == SYMBOL_LABEL ? a->outermost.marks[symbol->index] : symbol->start);
        out->kind = ASM_LABEL;
        out->name = scope ? join_names(a, span_of(out->name + 1), '@', scope->name) : out->name;
        out->bank = address.bank;
        out->value = address.address;
    } else if (symbol->kind == SYMBOL_STRUCT) {
        out->kind = ASM_DATA;
        out->value = number_of(symbol->structure.base);
        out->size = symbol->structure.size;
    } else if (symbol->kind == SYMBOL_FIELD && scope) {
        out->kind = ASM_DATA;
        out->name = join_names(a, scope->name, '.', symbol->name);
        out->value = (int32_t)((int64_t)number_of(scope->structure.base) + symbol->field.offset);
        out->size = symbol->field.size;
    } else if (symbol->kind == SYMBOL_MEMBER || symbol->kind == SYMBOL_BANK) {
        out->kind = ASM_CONSTANT;
        out->value = symbol->kind == SYMBOL_BANK ? symbol->bank->number : number_of(symbol->member.value);
    } else {
        return false;
    }
    return true;
}

static void export_details(Assembly *a)
{
    AsmProgram *program = a->program;
    LIST_RESERVE(a->arena, program->symbols, a->symbols.count);
    for (const Symbol *symbol = a->first_symbol; symbol; symbol = symbol->next) {
        AsmSymbol described;
        if (describe(a, symbol, &described)) {
            LIST_ADD(a->arena, program->symbols) = described;
        }
    }
    LIST_RESERVE(a->arena, program->statements, a->records.count);
    for (size_t i = 0; i < a->records.count; i++) {
        const Record *record = &a->records.items[i];
        LIST_ADD(a->arena, program->statements) = (AsmStatement){record->kind,
                                                                 record->depth,
                                                                 asm_locate(record->start),
                                                                 bytes_at(record->start, record->size),
                                                                 origin_of(record->line),
                                                                 record->line->text};
    }
}

AsmStatus asm_assemble(const AsmOptions *options, AsmProgram *program, Diagnostics *diag)
{
    *program = (AsmProgram){0};
    Assembly a = {.options = options,
                  .program = program,
                  .arena = &program->memory,
                  .diag = diag,
                  .origin = -1,
                  .last_org = -1};
    a.expansion = &a.outermost;
    a.section = &a.main;
    a.main.counter = options->origin;
    unsigned errors = diag->errors;

    asm_lexer_begin(&a);
    asm_predefine(&a);
    if (diag->errors > errors) {
        return ASM_BAD_OPTIONS;
    }
    a.total_lines = 0;  // those so far are not the author's
    // Without all its files and conditions, a program would only be full of unknown names.
    asm_preprocess(&a);
    if (diag->errors > errors) {
        return ASM_BAD_SOURCE;
    }
    asm_outline(&a);
    asm_settle_types(&a);
    asm_encoder_begin(&a);
    asm_walk(&a);
    if (!asm_must_stop(&a)) {
        asm_lay_out(&a);
    }
    if (diag->errors > errors || asm_must_stop(&a)) {
        return ASM_BAD_SOURCE;
    }
    if (a.total_size == 0 && !options->import) {
        diag_error(diag, place_file(options->path), "the program has no instructions and no data");
        return ASM_BAD_SOURCE;
    }
    export_sections(&a);
    export_image(&a);
    if (options->wants_details) {
        export_details(&a);
    }
    return ASM_OK;
}

void asm_program_free(AsmProgram *program)
{
    arena_free(&program->memory);
    *program = (AsmProgram){0};
}
