// The order of a code build. tools/code/build.h lists its stages.
#include "tools/code/code.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/code/assembly.h"
#include "tools/code/compile.h"
#include "tools/code/link.h"
#include "tools/code/sdcc.h"
#include "tools/code/stamp.h"

enum { MAX_MODULE_NAME = 40 };

// ---- Sources

// A game starts at a file called main, so that one comes first.
static int compare_sources(const void *left, const void *right)
{
    const char *paths[] = {*(const char *const *)left, *(const char *const *)right};
    size_t ranks[2];
    for (int i = 0; i < 2; i++) {
        bool is_main = span_is(span_before(span_of(path_name(paths[i])), '.'), "main");
        ranks[i] = is_main ? (size_t)(path_name(paths[i]) - paths[i]) : SIZE_MAX;
    }
    return ranks[0] != ranks[1] ? (ranks[0] < ranks[1] ? -1 : 1) : strcmp(paths[0], paths[1]);
}

// The file's name as SDCC would spell it, with a number if another file has that.
static const char *name_module(Build *b, Table *taken, const char *source)
{
    const char *name = path_name(source);
    size_t length = (size_t)(path_extension(name) - name);
    char *stem = arena_string(b->arena, (Span){name, length < MAX_MODULE_NAME ? length : MAX_MODULE_NAME});
    for (char *c = stem; *c; c++) {
        *c = isalnum((unsigned char)*c) ? *c : '_';
    }
    const char *module = stem;
    for (unsigned n = 2; asm_table_find(taken, NULL, span_of(module)); n++) {
        module = build_format(b, "%s_%u", stem, n);
    }
    asm_table_add(b->arena, taken, NULL, span_of(module), stem);
    return module;
}

static void sort_sources(Build *b)
{
    size_t count = b->options->source_count;
    const char **sources = arena_new(b->arena, count, sizeof *sources);
    for (size_t i = 0; i < count; i++) {
        sources[i] = b->options->sources[i];
    }
    qsort(sources, count, sizeof *sources, compare_sources);
    Table modules = {.ignores_case = true};
    for (size_t i = 0; i < count; i++) {
        build_add_input(b, build_path(b, sources[i]));
        if (span_is(span_of(path_extension(sources[i])), ".c")) {
            LIST_ADD(b->arena, b->units) = (Unit){sources[i], name_module(b, &modules, sources[i]), {0}};
        } else {
            LIST_ADD(b->arena, b->assembly) = sources[i];
        }
    }
}

static bool find_folder(Build *b, const char *path, const char **found)
{
    *found = build_keep(b, realpath(path, NULL));
    return *found || diag_error(b->diag, place_file(path), "cannot use the folder: %s", strerror(errno));
}

static bool find_folders(Build *b)
{
    const CodeOptions *options = b->options;
    const char *work = build_format(b, "%s/code", options->build_folder);
    if (!folder_make(work)) {
        return diag_error(b->diag, place_file(work), "cannot make the folder: %s", strerror(errno));
    }
    return find_folder(b, work, &b->work) && find_folder(b, options->project_folder, &b->project) &&
           find_folder(b, options->sdk_folder, &b->sdk) &&
           (!options->generated_folder || find_folder(b, options->generated_folder, &b->generated));
}

// ---- Assembly alone

static bool build_assembly(Build *b)
{
    AsmProgram program;
    bool ok = assembly_run(b, (AsmOptions){0}, &program);
    if (ok) {
        assembly_store(b, &program);
        bool *taken = arena_new(b->arena, CODE_RAM_SIZE, sizeof *taken);
        assembly_mark_ram(&program, taken);
        for (size_t i = 0; i < CODE_RAM_SIZE; i++) {
            b->code->ram_used += taken[i];
        }
        asm_write_symbols(&program, &b->code->symbols);
    }
    asm_program_free(&program);
    return ok;
}

// ---- With C

// The result as a stamp keeps it: the RAM used; the symbols and the records, each after its size; then each
// bank's number, bytes used and bytes.
enum { BANK_RECORD_SIZE = 4 + ZILCH_BANK_SIZE };

static bool remember(Build *b, Stamp *stamp)
{
    Buffer result = {0};
    buffer_append_le32(&result, (uint32_t)b->code->ram_used);
    const Buffer *texts[] = {&b->code->symbols, &b->code->records};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buffer_append_le32(&result, (uint32_t)texts[i]->size);
        buffer_append(&result, buffer_text(texts[i]), texts[i]->size);
    }
    for (size_t i = 0; i < b->code->banks.count; i++) {
        const CodeBank *bank = &b->code->banks.items[i];
        buffer_append_le16(&result, (uint16_t)bank->number);
        buffer_append_le16(&result, (uint16_t)bank->used);
        buffer_append(&result, bank->bytes, ZILCH_BANK_SIZE);
    }
    stamp->inputs = b->inputs;
    stamp->result = (Span){buffer_text(&result), result.size};
    bool ok = stamp_write(b, stamp);
    buffer_free(&result);
    return ok;
}

static void recall(Build *b, const Stamp *stamp)
{
    const uint8_t *result = (const uint8_t *)stamp->result.start;
    b->inputs = stamp->inputs;
    b->code->ram_used = read_le32(result);
    size_t at = 4;
    Buffer *texts[] = {&b->code->symbols, &b->code->records};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buffer_append(texts[i], result + at + 4, read_le32(result + at));
        at += 4 + texts[i]->size;
    }
    for (; at < stamp->result.length; at += BANK_RECORD_SIZE) {
        build_store(b, read_le16(result + at), 0, (ZilchBytes){result + at + 4, read_le16(result + at + 2)});
    }
}

static uint64_t fingerprint_options(Build *b)
{
    const CodeOptions *options = b->options;
    const char *places[] = {b->project, b->sdk, b->generated ? b->generated : "",
                            build_format(b, "%u", options->first_free_bank)};
    uint64_t key = fingerprint_strings(b->tools, places, COUNT_OF(places));
    key = fingerprint_strings(key, b->inputs.items, b->inputs.count);  // the sources, so far
    key = fingerprint_strings(key, options->include_folders, options->include_folder_count);
    key = fingerprint_strings(key, options->defines, options->define_count);
    return fingerprint_strings(key, options->c_flags, options->c_flag_count);
}

static bool find_tools(Build *b)
{
    const char *assembler = sdcc_ports[b->options->processor].assembler;
    b->sdcc = build_keep(b, sdcc_find(b->diag));
    b->assembler = b->sdcc ? build_keep(b, sdcc_find_program(b->sdcc, assembler, b->diag)) : NULL;
    if (b->assembler) {
        b->tools = fingerprint_strings(fingerprint_program(fingerprint_program(0, b->sdcc), b->assembler),
                                       &b->options->stamp, 1);
    }
    return b->assembler;
}

static bool build_with_c(Build *b)
{
    if (!find_tools(b)) {
        return false;
    }
    Stamp stamp = {.path = build_work_path(b, "program", ".stamp"), .key = fingerprint_options(b)};
    if (stamp_holds(b, &stamp)) {
        recall(b, &stamp);
        return true;
    }
    return compile_units(b) && (b->options->link ? b->options->link(b) : link_program(b)) &&
           remember(b, &stamp);
}

// ---- The whole

static void list_authors_inputs(Build *b)
{
    for (size_t i = 0; i < b->inputs.count; i++) {
        const char *path = b->inputs.items[i];
        if (!build_is_ours(b, path) && file_exists(path)) {
            LIST_ADD(b->arena, b->code->inputs) = path;
        }
    }
}

bool code_build(const CodeOptions *options, Code *code, Diagnostics *diag)
{
    *code = (Code){0};
    Build b = {.options = options, .code = code, .arena = &code->memory, .diag = diag};
    if (!find_folders(&b)) {
        return false;
    }
    sort_sources(&b);
    for (unsigned bank = 0; bank < CODE_HOME_BANKS; bank++) {
        build_store(&b, bank, 0, (ZilchBytes){(const uint8_t *)"", 0});
    }
    clock_gettime(CLOCK_REALTIME, &b.start);
    bool ok = b.units.count > 0 || options->link ? build_with_c(&b) : build_assembly(&b);
    list_authors_inputs(&b);
    return ok;
}

void code_free(Code *code)
{
    buffer_free(&code->symbols);
    buffer_free(&code->records);
    arena_free(&code->memory);
    *code = (Code){0};
}
