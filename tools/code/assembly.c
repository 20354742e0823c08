#include "tools/code/assembly.h"

#include <string.h>

#include "base/file.h"

enum { ROM_SPACE = CODE_HOME_BANKS * ZILCH_BANK_SIZE };

Place assembly_place(Build *b, const AsmProgram *program, AsmOrigin origin, const char *name)
{
    return build_place(b, program->files.items[origin.file], origin.line, span_of(name));
}

static Place place_of_section(Build *b, const AsmProgram *program, const AsmSection *section)
{
    for (size_t i = 0; i < program->symbols.count; i++) {
        const AsmSymbol *symbol = &program->symbols.items[i];
        if (strcmp(symbol->name, section->name) == 0) {
            return assembly_place(b, program, symbol->origin, symbol->name);
        }
    }
    return NOWHERE;
}

static bool check_main_program(Build *b, const AsmProgram *program)
{
    const AsmSection *main = &program->sections.items[0];
    size_t end = main->start.address + main->bytes.size, flat_size = b->options->flat_size;
    size_t room = flat_size ? flat_size : ROM_SPACE;
    for (size_t i = 0; i < program->statements.count && end > room; i++) {
        const AsmStatement *statement = &program->statements.items[i];
        if (statement->bytes.size > 0 && statement->start.address + statement->bytes.size > room) {
            diag_error(b->diag, assembly_place(b, program, statement->origin, ""),
                       "the main program runs past $%04zX here, and is %zu byte%s too big", room - 1,
                       end - room, end - room == 1 ? "" : "s");
            if (!flat_size) {
                diag_help(b->diag,
                          "put code and data between #section NAME and #endsection, to move them to banks");
            } else {
                diag_help(b->diag, "the board's ROM holds %zu bytes%s", room,
                          room < ROM_SPACE
                              ? "; one with a ROM chip in the Nano's place is \"machine\": \"oled-32k\""
                              : "");
            }
            return false;
        }
    }
    return true;
}

// ---- The libraries' RAM

static bool is_in_ram(const AsmSymbol *symbol)
{
    return symbol->kind == ASM_DATA && symbol->value >= ROM_SPACE && symbol->size > 0 &&
           !strchr(symbol->name, '.');
}

static bool is_of_sdk(Build *b, const AsmProgram *program, const AsmSymbol *symbol)
{
    return build_is_ours(b, build_path(b, program->files.items[symbol->origin.file]));
}

LibraryRam assembly_find_library_ram(Build *b, const AsmProgram *program)
{
    LibraryRam ram = {program, {0}};
    for (size_t i = 0; i < program->symbols.count; i++) {
        const AsmSymbol *symbol = &program->symbols.items[i];
        if (is_in_ram(symbol) && symbol->value >= RAM_START && is_of_sdk(b, program, symbol)) {
            for (int64_t at = symbol->value; at < (int64_t)symbol->value + symbol->size && at < ADDRESS_END;
                 at++) {
                const AsmSymbol **owner = &ram.owners[(at - RAM_START) / RAM_PAGE_SIZE];
                *owner = *owner ? *owner : symbol;
            }
        }
    }
    return ram;
}

const AsmSymbol *library_ram_owner(const LibraryRam *ram, int64_t start, int64_t size)
{
    for (int page = 0; page < RAM_PAGES; page++) {
        int64_t at = RAM_START + page * RAM_PAGE_SIZE;
        if (ram->owners[page] && start < at + RAM_PAGE_SIZE && start + size > at) {
            return ram->owners[page];
        }
    }
    return NULL;
}

bool library_ram_report(Build *b, const LibraryRam *ram, Place place, Span name, int64_t start, int64_t size)
{
    const AsmSymbol *owner = library_ram_owner(ram, start, size);
    int first = (owner->value - RAM_START) / RAM_PAGE_SIZE, end = first;
    while (first > 0 && ram->owners[first - 1]) {
        first--;
    }
    while (end < RAM_PAGES && ram->owners[end]) {
        end++;
    }
    Span file = span_of(path_name(ram->program->files.items[owner->origin.file]));
    diag_error(b->diag, place,
               "\"%.*s\", at $%04llX to $%04llX, overlaps the RAM of the %.*s library, at $%04X to $%04X",
               SPAN_ARGS(name), (long long)start, (long long)(start + size - 1),
               SPAN_ARGS(span_before(span_before(file, '.'), '_')), RAM_START + first * RAM_PAGE_SIZE,
               RAM_START + end * RAM_PAGE_SIZE - 1);
    diag_note(b->diag, assembly_place(b, ram->program, owner->origin, owner->name),
              "the library's \"%s\" is there", owner->name);
    diag_help(b->diag, "move it lower, or make it smaller");
    return false;
}

// ---- The whole

static bool check_places(Build *b, const AsmProgram *program)
{
    unsigned errors = b->diag->errors;
    for (size_t i = 1; i < program->sections.count; i++) {
        const AsmSection *section = &program->sections.items[i];
        if (b->options->flat_size) {
            diag_error(b->diag, place_of_section(b, program, section),
                       "this board has no banks for a section to go in");
            diag_help(b->diag, "remove #section and #endsection");
        } else if (section->start.bank >= CODE_HOME_BANKS &&
                   section->start.bank < (int)b->options->first_free_bank) {
            diag_error(b->diag, place_of_section(b, program, section),
                       "the section \"%s\" is in bank %d, which holds assets", section->name,
                       section->start.bank);
            diag_help(b->diag, "remove the number from \"#bank %s\", and the build chooses one",
                      section->bank_name);
        }
    }
    LibraryRam ram = assembly_find_library_ram(b, program);
    for (size_t i = 0; i < program->symbols.count && !diag_is_full(b->diag); i++) {
        const AsmSymbol *symbol = &program->symbols.items[i];
        int64_t end = (int64_t)symbol->value + symbol->size;
        if (is_in_ram(symbol) && library_ram_owner(&ram, symbol->value, symbol->size) &&
            !is_of_sdk(b, program, symbol)) {
            library_ram_report(b, &ram, assembly_place(b, program, symbol->origin, symbol->name),
                               span_of(symbol->name), symbol->value, symbol->size);
        } else if (is_in_ram(symbol) && end > ADDRESS_END) {
            diag_error(b->diag, assembly_place(b, program, symbol->origin, symbol->name),
                       "the struct \"%s\" has %d bytes, and runs %lld past the end of RAM", symbol->name,
                       symbol->size, (long long)(end - ADDRESS_END));
            diag_help(b->diag, "make it smaller, or keep some of it in the extra RAM banks at $A000");
        }
    }
    return check_main_program(b, program) && b->diag->errors == errors;
}

// The assembler opened the sources as messages show them. From here on they start from the project's folder.
static void rebase_files(Build *b, AsmProgram *program)
{
    for (size_t i = 0; i < program->files.count; i++) {
        char *real = realpath(program->files.items[i], NULL);
        if (real) {
            const char *inside = build_format(b, "%s/", b->project);
            size_t skipped = span_starts(span_of(real), inside) ? strlen(inside) : 0;
            program->files.items[i] = build_format(b, "%s", real + skipped);
        }
        free(real);
    }
}

bool assembly_run(Build *b, AsmOptions options, AsmProgram *program)
{
    const CodeOptions *given = b->options;
    Strings paths = {0}, folders = {0}, defines = {0};
    for (size_t i = 0; i < b->assembly.count; i++) {
        LIST_ADD(b->arena, paths) = build_shown_path(b, b->assembly.items[i]);
    }
    for (size_t i = 0; i < given->include_folder_count; i++) {
        LIST_ADD(b->arena, folders) = build_shown_path(b, given->include_folders[i]);
    }
    if (b->generated) {
        LIST_ADD(b->arena, folders) = given->generated_folder;
    }
    for (size_t i = 0; i < given->define_count; i++) {
        LIST_ADD(b->arena, defines) = given->defines[i];
    }
    if (b->units.count > 0) {
        LIST_ADD(b->arena, defines) = "ZILCH_WITH_C";
    }
    options.path = paths.items ? paths.items[0] : "";
    options.more_paths = paths.items;
    options.more_path_count = paths.count;
    options.include_folders = folders.items;
    options.include_folder_count = folders.count;
    options.standard_folder = build_format(b, "%s/asm", b->sdk);
    options.defines = defines.items;
    options.wants_details = true;
    options.define_count = defines.count;
    options.first_free_bank =
        given->first_free_bank > CODE_HOME_BANKS ? given->first_free_bank : CODE_HOME_BANKS;

    bool ok = asm_assemble(&options, program, b->diag) == ASM_OK;
    for (size_t i = 0; i < program->inputs.count; i++) {
        char *real = realpath(program->inputs.items[i], NULL);
        build_add_input(b, real ? real : program->inputs.items[i]);
        free(real);
    }
    rebase_files(b, program);
    return ok && check_places(b, program);
}

void assembly_mark_ram(const AsmProgram *program, bool taken[CODE_RAM_SIZE])
{
    for (size_t i = 0; i < program->symbols.count; i++) {
        const AsmSymbol *symbol = &program->symbols.items[i];
        int64_t start = symbol->value < RAM_START ? RAM_START : symbol->value;
        int64_t end = (int64_t)symbol->value + symbol->size;
        // A struct with no address is only a type, however large.
        if (symbol->kind == ASM_DATA && symbol->value >= ROM_SPACE && start < end && end <= ADDRESS_END) {
            memset(taken + (start - RAM_START), true, (size_t)(end - start));
        }
    }
}

void assembly_store(Build *b, const AsmProgram *program)
{
    for (size_t i = 0; i < program->sections.count; i++) {
        const AsmSection *section = &program->sections.items[i];
        build_store(b, (unsigned)section->start.bank, section->start.address, section->bytes);
    }
}
