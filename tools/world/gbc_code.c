#include "tools/world/gbc_code.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "core/bytes.h"
#include "tools/code/compile.h"
#include "tools/code/sdcc.h"
#include "tools/code/stamp.h"
#include "tools/world/gbc_link.h"

// The first starts at address 0.
static const char *const common_routines[] = {"start", "video", "map"};

static const char *keep(Build *b, char *string)
{
    const char *kept = string ? arena_string(b->arena, span_of(string)) : NULL;
    free(string);
    return kept;
}

static const char *real_folder(Build *b, const char *path)
{
    const char *real = keep(b, realpath(path, NULL));
    if (!real) {
        diag_error(b->diag, place_file(path), "cannot use the folder: %s", strerror(errno));
    }
    return real;
}

static bool find_folders(Build *b)
{
    const CodeOptions *options = b->options;
    const char *work = build_format(b, "%s/code", options->build_folder);
    folder_make(work);
    b->work = real_folder(b, work);
    b->project = real_folder(b, options->project_folder);
    b->sdk = real_folder(b, build_format(b, "%s/gbc", options->sdk_folder));
    b->generated = real_folder(b, options->generated_folder);
    return b->work && b->project && b->sdk && b->generated;
}

static bool find_tools(Build *b)
{
    b->sdcc = keep(b, sdcc_find(b->diag));
    b->assembler = b->sdcc ? keep(b, sdcc_find_program(b->sdcc, "sdasgb", b->diag)) : NULL;
    if (b->assembler) {
        b->tools = fingerprint_program(fingerprint_span(0, span_of(b->options->stamp)), b->sdcc);
    }
    return b->assembler;
}

static bool run(Build *b, const char *const *words)
{
    Process process = {.words = words, .folder = b->work};
    process_run_all(&process, 1, NULL, NULL);
    bool ok = process.status == 0 || sdcc_report_failure(&process, NOWHERE, b->diag);
    process_free(&process);
    return ok;
}

static bool write_text(Build *b, const char *name, Span text)
{
    return write_work_file(build_work_path(b, name, ""),
                           (ZilchBytes){(const uint8_t *)text.start, text.length}, b->diag);
}

// The assembler works on copies, so that no path of the author's passes through it.
static bool copy_source(Build *b, const char *name)
{
    const char *path = build_format(b, "%s/lib/%s", b->sdk, name);
    Span text;
    build_add_input(b, path);
    return build_read(b, path, &text) && write_text(b, name, text);
}

static bool assemble(Build *b, const Strings *routines)
{
    bool ok = copy_source(b, "machine.inc");
    for (size_t i = 0; ok && i < routines->count; i++) {
        const char *name = build_format(b, "%s.s", routines->items[i]);
        ok = copy_source(b, name) && run(b, (const char *[]){b->assembler, "-og", name, NULL});
    }
    return ok;
}

// The compiling stage has two flags that are for the Z80 alone. A script in SDCC's place changes them.
static bool compile(Build *b)
{
    Buffer script = {0};
    buffer_printf(
        &script, "#!/bin/sh\nfor word; do\n    shift\n"
                 "    case $word in -mz80 | --fno-omit-frame-pointer) ;; *) set -- \"$@\" \"$word\" ;; esac\n"
                 "done\nexec '");
    for (const char *c = b->sdcc; *c; c++) {
        buffer_printf(&script, *c == '\'' ? "'\\'%c" : "%c", *c);
    }
    buffer_printf(&script, "' -msm83 \"$@\"\n");
    const char *sdcc = b->sdcc;
    b->sdcc = build_work_path(b, "sdcc", "");
    bool ok = write_text(b, "sdcc", span_of(buffer_text(&script)));
    chmod(b->sdcc, S_IRWXU);
    ok = ok && compile_units(b);
    b->sdcc = sdcc;
    buffer_free(&script);
    return ok;
}

static bool link_all(Build *b, const Strings *routines, const char *symbols_path)
{
    const char *archive = NULL;
    if (b->units.count > 0) {
        const char *for_z80 = keep(b, sdcc_find_library(b->sdcc, b->diag));
        if (!for_z80) {
            return false;
        }
        archive = keep(b, path_beside(for_z80, "../sm83/sm83.lib"));
    }
    Buffer symbols = {0};
    bool ok = gbc_link(b, routines, archive, &symbols) &&
              write_work_file(symbols_path, buffer_bytes(&symbols), b->diag);
    buffer_free(&symbols);
    return ok;
}

// The boot ROM starts no cartridge without Nintendo's logo, which SDCC's makebin puts in an empty one.
static bool add_logo(Build *b)
{
    const char *makebin = keep(b, sdcc_find_program(b->sdcc, "makebin", b->diag));
    Span empty;
    if (!makebin || !write_text(b, "empty.ihx", span_of(":00000001FF\n")) ||
        !run(b, (const char *[]){makebin, "-Z", "empty.ihx", "empty.gb", NULL}) ||
        !build_read(b, build_work_path(b, "empty", ".gb"), &empty)) {
        return false;
    }
    if (empty.length < GBC_LOGO_START + GBC_LOGO_SIZE) {
        return diag_error(b->diag, place_file(makebin), "this makebin wrote no Game Boy header");
    }
    build_store(b, 0, GBC_LOGO_START,
                (ZilchBytes){(const uint8_t *)empty.start + GBC_LOGO_START, GBC_LOGO_SIZE});
    return true;
}

static uint64_t fingerprint_job(Build *b)
{
    const CodeOptions *options = b->options;
    uint64_t key = fingerprint_strings(b->tools, (const char *[]){b->project, b->sdk}, 2);
    key = fingerprint_strings(key, options->sources, options->source_count);
    key = fingerprint_strings(key, options->c_flags, options->c_flag_count);
    key = fingerprint_strings(key, options->defines, options->define_count);
    return fingerprint_strings(key, options->include_folders, options->include_folder_count);
}

// The stamp's result is the RAM used, in 4 bytes, and then the code.
static bool make(Build *b, const char *last_routines, Stamp *stamp)
{
    Strings routines = {0};
    for (size_t i = 0; i < COUNT_OF(common_routines); i++) {
        LIST_ADD(b->arena, routines) = common_routines[i];
    }
    LIST_ADD(b->arena, routines) = last_routines;
    for (size_t i = 0; i < b->options->source_count; i++) {
        const char *source = b->options->sources[i];
        const char *module = build_format(b, "c%" PRIx64, fingerprint_span(0, span_of(source)));
        LIST_ADD(b->arena, b->units) = (Unit){.source = source, .module = module};
        build_add_input(b, build_path(b, source));
    }
    const char *symbols = build_work_path(b, "../game", ".sym");
    if ((b->units.count > 0 && !compile(b)) || !assemble(b, &routines) || !link_all(b, &routines, symbols) ||
        !add_logo(b)) {
        return false;
    }
    uint8_t *result = arena_new(b->arena, sizeof(uint32_t) + GBC_CODE_SIZE, 1);
    size_t size = sizeof(uint32_t);
    write_le32(result, (uint32_t)b->code->ram_used);
    for (size_t i = 0; i < b->code->banks.count; i++) {
        const CodeBank *bank = &b->code->banks.items[i];
        memcpy(result + size, bank->bytes, bank->used);
        size += bank->used;
    }
    stamp->inputs = b->inputs;
    stamp->result = (Span){(const char *)result, size};
    LIST_ADD(b->arena, stamp->outputs) = symbols;
    return stamp_write(b, stamp);
}

bool gbc_code_build(const CodeOptions *options, const char *last_routines, Code *code, ZilchBytes *image,
                    Diagnostics *diag)
{
    *code = (Code){0};
    Build b = {.options = options, .code = code, .arena = &code->memory, .diag = diag};
    if (!find_folders(&b) || !find_tools(&b)) {
        return false;
    }
    clock_gettime(CLOCK_REALTIME, &b.start);
    Stamp stamp = {.path = build_work_path(&b, "cartridge", ".stamp"), .key = fingerprint_job(&b)};
    bool ok = stamp_holds(&b, &stamp) || make(&b, last_routines, &stamp);
    const Strings *inputs = ok ? &stamp.inputs : &b.inputs;
    for (size_t i = 0; i < inputs->count; i++) {
        const char *path = inputs->items[i];
        if (!span_starts(span_of(path), b.generated) && !span_starts(span_of(path), b.sdk) &&
            file_exists(path)) {
            LIST_ADD(b.arena, code->inputs) = path;
        }
    }
    if (ok) {
        const uint8_t *result = (const uint8_t *)stamp.result.start;
        code->ram_used = read_le32(result);
        *image = (ZilchBytes){result + sizeof(uint32_t), stamp.result.length - sizeof(uint32_t)};
    }
    return ok;
}
