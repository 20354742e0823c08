#include "tools/world/gbc_link.h"

#include "core/bytes.h"
#include "tools/code/link.h"
#include "tools/code/sdcc.h"
#include "tools/world/gbc_code.h"

// The order of the areas, in ROM and in RAM alike. NULL is all those that are not named.
static const char *const areas[] = {"_HOME",    NULL,           "_INITIALIZER", "_GSINIT",
                                    "_GSFINAL", "_INITIALIZED", "_HEAP",        "_HEAP_END"};

static bool join_module(Link *link, const char *module, const char *title, const Unit *unit)
{
    Span text;
    Object *object = build_read(link->b, build_work_path(link->b, module, ".rel"), &text)
                         ? object_read(link->b, title, text)
                         : NULL;
    if (object) {
        object->unit = unit;
        object->is_library = !unit || build_is_ours(link->b, build_path(link->b, unit->source));
        link_add_object(link, object);
    }
    return object;
}

static bool offer_library(Link *link)
{
    Build *b = link->b;
    const char *path = build_keep(b, sdcc_find_library(b->sdcc, CODE_SM83, b->diag));
    return path && link_offer_archive(link, path);
}

// An area's start, for the kind 's', or its length, for 'l', as SDCC's own linker would name them.
static Name *area_fact(Link *link, char kind, const char *area)
{
    Span text = span_of(build_format(link->b, "%c_%s", kind, area));
    Name *name = asm_table_find(&link->definitions, NULL, text);
    if (!name) {
        name = ARENA_NEW(link->b->arena, Name);
        *name = (Name){.text = text, .meaning = name};
        asm_table_add(link->b->arena, &link->definitions, NULL, text, name);
    }
    return name;
}

static const char *area_of(const Piece *piece)
{
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        if (areas[i] && span_equals(piece->area, areas[i])) {
            return areas[i];
        }
    }
    return NULL;
}

static bool place(Link *link)
{
    uint32_t rom = 0, ram = GBC_VARIABLES_START;
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        uint32_t rom_before = rom, ram_before = ram;
        for (size_t k = 0; k < link->pieces.count; k++) {
            Piece *piece = link->pieces.items[k];
            uint32_t *next = piece->kind == PIECE_VARIABLES ? &ram : &rom;
            if (area_of(piece) == areas[i] && piece->kind != PIECE_ABSOLUTE) {
                piece->address = *next;
                piece->bank = *next / ZILCH_BANK_SIZE;
                *next += piece->size;
            }
        }
        if (areas[i]) {
            area_fact(link, 's', areas[i])->value = ram > ram_before ? ram_before : rom_before;
            area_fact(link, 'l', areas[i])->value = ram - ram_before + rom - rom_before;
        }
    }
    Diagnostics *diag = link->b->diag;
    link->b->code->ram_used = ram - GBC_VARIABLES_START;
    if (rom > GBC_CODE_SIZE) {
        diag_error(diag, NOWHERE, "the code and its constants take %u bytes, and there is room for %d", rom,
                   GBC_CODE_SIZE);
        diag_help(diag, "move tables to files in assets/data, and texts to properties of the map's objects");
    }
    if (ram > GBC_VARIABLES_START + GBC_VARIABLES_SIZE) {
        diag_error(diag, NOWHERE, "the variables take %u bytes, and there is room for %d",
                   ram - GBC_VARIABLES_START, GBC_VARIABLES_SIZE);
        diag_help(diag, "make tables that never change \"const\", and shrink the largest arrays");
    }
    return rom <= GBC_CODE_SIZE && ram <= GBC_VARIABLES_START + GBC_VARIABLES_SIZE;
}

static void write_symbols(Link *link, Buffer *out)
{
    for (size_t i = 0; i < link->objects.count; i++) {
        const Object *object = link->objects.items[i];
        for (size_t k = 0; k < object->names.count; k++) {
            const Name *name = object->names.items[k];
            bool is_static = name->text.start[0] == 'F' && span_find(name->text, "$");
            if (name->piece && (is_static || link_find(link, name->text) == name)) {
                uint32_t address = name_address(name);
                Span text = is_static ? debug_symbol_name(name->text)
                                      : span_after(name->text, span_starts(name->text, "_"));
                bool is_banked = address / GBC_BANK_SIZE == 1 || address >= 0xD000;
                buffer_printf(out, "%02X:%04X %.*s\n", is_banked, address, SPAN_ARGS(text));
            }
        }
    }
}

bool gbc_link(Build *b, const Strings *routines)
{
    Link link = {.b = b};
    unsigned errors = b->diag->errors;
    bool ok = true;
    for (size_t i = 0; ok && i < routines->count; i++) {
        ok = join_module(&link, routines->items[i], "the runtime", NULL);
    }
    for (size_t i = 0; ok && i < b->units.count; i++) {
        const Unit *unit = &b->units.items[i];
        ok = join_module(&link, unit->module, build_shown_path(b, unit->source), unit);
    }
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        if (areas[i]) {
            area_fact(&link, 's', areas[i]);
            area_fact(&link, 'l', areas[i]);
        }
    }
    ok = ok && (b->units.count == 0 || offer_library(&link)) && link_resolve(&link) &&
         b->diag->errors == errors && place(&link) && image_write(&link);
    if (ok) {
        write_symbols(&link, &b->code->symbols);
    }
    return ok;
}
