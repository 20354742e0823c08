#include "tools/world/gbc_code.h"

#include <string.h>

#include "core/bytes.h"
#include "tools/code/sdcc.h"
#include "tools/world/gbc_link.h"

// The first starts at address 0.
static const char *const common_routines[] = {"start", "video", "map"};

static bool run(Build *b, const char *const *words)
{
    Process process = {.words = words, .folder = b->work};
    process_run_all(&process, 1, NULL, NULL);
    bool ok = sdcc_check_room(b->work, b->diag) &&
              (process.status == 0 || sdcc_report_failure(&process, NOWHERE, b->diag));
    process_free(&process);
    return ok;
}

static bool write_text(Build *b, const char *name, Span text)
{
    return write_work_file(build_work_path(b, name, ""),
                           (ZilchBytes){(const uint8_t *)text.start, text.length}, b->diag);
}

// The assembler works on copies, so that no path of the author's passes through it.
static bool copy_source(Build *b, const char *name, const char *copy)
{
    const char *path = build_format(b, "%s/lib/%s", b->sdk, name);
    Span text;
    build_add_input(b, path);
    return build_read(b, path, &text) && write_text(b, copy, text);
}

// The boot ROM starts no cartridge without Nintendo's logo, which SDCC's makebin puts in an empty one.
static bool add_logo(Build *b)
{
    const char *makebin = build_keep(b, sdcc_find_program(b->sdcc, "makebin", b->diag));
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

static bool link_with(Build *b, const char *last_routines)
{
    Strings modules = {0};
    bool ok = copy_source(b, "machine.inc", "machine.inc");
    for (size_t i = 0; ok && i <= COUNT_OF(common_routines); i++) {
        const char *name = i < COUNT_OF(common_routines) ? common_routines[i] : last_routines;
        const char *module = build_format(b, "runtime-%s", name);  // no C file's module has a dash
        const char *copy = build_format(b, "%s.s", module);
        LIST_ADD(b->arena, modules) = module;
        ok = copy_source(b, build_format(b, "%s.s", name), copy) &&
             run(b, (const char *[]){b->assembler, "-og", copy, NULL});
    }
    return ok && gbc_link(b, &modules) && add_logo(b);
}

static bool link_game(Build *b)
{
    return link_with(b, "actors");
}

static bool link_viewer(Build *b)
{
    return link_with(b, "viewer");
}

bool gbc_code_build(CodeOptions options, GbcProgram program, Code *code, ZilchBytes *image, Diagnostics *diag)
{
    char *sdk = string_format("%s/gbc", options.sdk_folder);
    options.sdk_folder = sdk;
    options.processor = CODE_SM83;
    options.link = program == GBC_GAME ? link_game : link_viewer;
    bool ok = code_build(&options, code, diag);
    free(sdk);
    uint8_t *bytes = arena_new(&code->memory, GBC_CODE_SIZE, 1);
    *image = (ZilchBytes){bytes, 0};
    for (size_t i = 0; ok && i < code->banks.count; i++) {
        const CodeBank *bank = &code->banks.items[i];
        memcpy(bytes + image->size, bank->bytes, bank->used);
        image->size += bank->used;
    }
    return ok;
}
