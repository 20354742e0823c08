// The listing, for people, and the symbol file, for debuggers.
#include "tools/asm/assembler.h"

enum { SYMBOLS_VERSION = 1, BYTES_PER_ROW = 8 };

static void write_address(Buffer *out, AsmAddress address)
{
    if (address.bank == ASM_NO_BANK) {
        buffer_printf(out, "--:%04X", address.address);
    } else {
        buffer_printf(out, "%02X:%04X", (unsigned)address.bank, address.address);
    }
}

// ---- The listing

// Returns the number of columns that the bytes took.
static int write_row(Buffer *out, const AsmStatement *statement, size_t from, size_t size)
{
    write_address(out, (AsmAddress){statement->start.bank, (uint16_t)(statement->start.address + from)});
    int width = 0;
    for (size_t i = from; i < size && i < from + BYTES_PER_ROW; i++, width += 3) {
        uint8_t byte = statement->bytes.data[i];
        buffer_append(out, (char[]){' ', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]}, 3);
    }
    return width;
}

static void list_statement(Buffer *out, const AsmStatement *statement)
{
    size_t size = statement->kind == ASM_STATEMENT_CALL ? 0 : statement->bytes.size;
    int width = write_row(out, statement, 0, size);
    buffer_printf(out, "%*s %6u%c ", 3 * BYTES_PER_ROW - width, "", statement->origin.line,
                  statement->depth ? '+' : ' ');
    if (statement->kind == ASM_STATEMENT_STRING) {
        buffer_append_u8(out, '"');
        buffer_append_printable(out, (Span){(const char *)statement->bytes.data, size - 1});
        buffer_append_u8(out, '"');
    } else {
        buffer_append_printable(out, statement->text);
    }
    buffer_append_u8(out, '\n');
    for (size_t from = BYTES_PER_ROW; from < size; from += BYTES_PER_ROW) {
        write_row(out, statement, from, size);
        buffer_append_u8(out, '\n');
    }
}

void asm_write_listing(const AsmProgram *program, Buffer *out)
{
    const AsmStatement *statements = program->statements.items, *previous = NULL;
    for (size_t i = 0; i < program->statements.count; i++) {
        const AsmStatement *statement = &statements[i];
        if (statement->kind == ASM_STATEMENT_LABEL && i + 1 < program->statements.count &&
            statement[1].kind != ASM_STATEMENT_STRING && statement[1].text.start == statement->text.start) {
            continue;  // the rest of its line will show it
        }
        if (!previous || previous->origin.file != statement->origin.file) {
            buffer_printf(out, "; ");
            buffer_append_printable(out, span_of(program->files.items[statement->origin.file]));
            buffer_append_u8(out, '\n');
        }
        list_statement(out, statement);
        previous = statement;
    }
}

// ---- The symbol file

static void write_path(Buffer *out, const char *path)
{
    for (const char *c = path; *c; c++) {
        buffer_printf(out, (uint8_t)*c < ' ' || *c == '%' ? "%%%02X" : "%c", (uint8_t)*c);
    }
}

static void write_symbol(Buffer *out, const AsmSymbol *symbol)
{
    if (symbol->kind == ASM_LABEL) {
        buffer_printf(out, "label ");
        write_address(out, (AsmAddress){symbol->bank, (uint16_t)symbol->value});
    } else if (symbol->kind == ASM_DATA) {
        buffer_printf(out, "struct %04X %d", (unsigned)symbol->value, symbol->size);
    } else {
        buffer_printf(out, "constant %d", symbol->value);
    }
    buffer_printf(out, " %u:%u %s\n", symbol->origin.file, symbol->origin.line, symbol->name);
}

void asm_write_symbols(const AsmProgram *program, Buffer *out)
{
    buffer_printf(out, "zilch-symbols %d\n", SYMBOLS_VERSION);
    for (size_t i = 0; i < program->files.count; i++) {
        buffer_printf(out, "file %zu ", i);
        write_path(out, program->files.items[i]);
        buffer_append_u8(out, '\n');
    }
    for (size_t i = 0; i < program->sections.count; i++) {
        const AsmSection *section = &program->sections.items[i];
        buffer_printf(out, "section ");
        write_address(out, section->start);
        buffer_printf(out, " %zu %s\n", section->bytes.size, section->name ? section->name : "-");
    }
    for (size_t i = 0; i < program->symbols.count; i++) {
        write_symbol(out, &program->symbols.items[i]);
    }
    for (size_t i = 0; i < program->statements.count; i++) {
        const AsmStatement *statement = &program->statements.items[i];
        if (statement->bytes.size > 0) {
            AsmStatementKind kind = statement->kind;
            buffer_printf(out, "%s ",
                          kind == ASM_STATEMENT_CODE   ? "code"
                          : kind == ASM_STATEMENT_CALL ? "macro"
                                                       : "data");
            write_address(out, statement->start);
            buffer_printf(out, " %zu %u:%u %u\n", statement->bytes.size, statement->origin.file,
                          statement->origin.line, statement->depth);
        }
    }
}
