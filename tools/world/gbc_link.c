#include "tools/world/gbc_link.h"

#include "core/bytes.h"
#include "tools/code/link.h"
#include "tools/world/gbc_code.h"

// The order of the areas, in ROM and in RAM alike. NULL is all those that are not named.
static const char *const areas[] = {"_HOME",    NULL,           "_INITIALIZER", "_GSINIT",
                                    "_GSFINAL", "_INITIALIZED", "_HEAP",        "_HEAP_END"};

static void join(Link *link, Object *object)
{
    Build *b = link->b;
    for (size_t i = 0; i < object->pieces.count; i++) {
        LIST_ADD(b->arena, link->pieces) = object->pieces.items[i];
    }
    LIST_ADD(b->arena, link->objects) = object;
    for (size_t i = 0; i < object->names.count; i++) {
        Name *name = object->names.items[i];
        name->meaning = name->is_defined ? name : NULL;
        if (!name->is_defined || name->text.start[0] == '.' || span_find(name->text, "$")) {
            continue;
        }
        const Name *first = link_find(link, name->text);
        if (!first) {
            asm_table_add(b->arena, &link->definitions, NULL, name->text, name);
        } else if (first->piece || name->piece || first->value != name->value) {
            Span word = span_after(name->text, 1);
            const Name *authors = object->is_library ? first : name;
            const Object *other = (authors == name ? first : name)->object;
            diag_error(b->diag, link_place_of_word(link, authors->object, word), "%s defines \"%.*s\" too",
                       other->is_library ? "the runtime" : other->title, SPAN_ARGS(word));
            diag_help(b->diag, "give it another name, make it \"static\", or declare it \"extern\"");
        }
    }
}

static bool join_module(Link *link, const char *module, const char *title, const Unit *unit)
{
    Span text;
    Object *object = build_read(link->b, build_work_path(link->b, module, ".rel"), &text)
                         ? object_read(link->b, title, text)
                         : NULL;
    if (object) {
        object->unit = unit;
        object->is_library =
            !unit || span_starts(span_of(build_path(link->b, unit->source)), link->b->generated);
        join(link, object);
    }
    return object;
}

// Takes the members that define what the program lacks, and then what those lack.
static bool join_archive(Link *link, const char *path)
{
    Build *b = link->b;
    Members members = {0};
    Table offers = {0};
    bool ok = archive_read(b, path, &members);
    for (Span *member = members.items; ok && member < members.items + members.count; member++) {
        for (Span rest = *member, name; object_take_definition(&rest, &name);) {
            if (!asm_table_find(&offers, NULL, name)) {
                asm_table_add(b->arena, &offers, NULL, name, member);
            }
        }
    }
    for (size_t i = 0; ok && i < link->pieces.count; i++) {
        const Piece *piece = link->pieces.items[i];
        for (size_t k = 0; ok && k < piece->fixups.count; k++) {
            const Name *name = piece->fixups.items[k].name;
            Span *member =
                name && !link_find(link, name->text) ? asm_table_find(&offers, NULL, name->text) : NULL;
            Object *object = member ? object_read(b, "SDCC's library", *member) : NULL;
            if (object) {
                object->is_library = true;
                join(link, object);
            }
            ok = !member || object;
        }
    }
    return ok;
}

static void define(Link *link, char kind, const char *area, uint32_t value)
{
    Name *name = ARENA_NEW(link->b->arena, Name);
    *name =
        (Name){.text = span_of(build_format(link->b, "%c_%s", kind, area)), .value = value, .meaning = name};
    asm_table_add(link->b->arena, &link->definitions, NULL, name->text, name);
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

// Each named area also gets the start and the length that SDCC's own linker would give it.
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
            define(link, 's', areas[i], ram > ram_before ? ram_before : rom_before);
            define(link, 'l', areas[i], ram - ram_before + rom - rom_before);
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

bool gbc_link(Build *b, const Strings *routines, const char *archive, Buffer *symbols)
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
    ok = ok && (!archive || join_archive(&link, archive)) && b->diag->errors == errors && place(&link) &&
         link_resolve(&link) && image_write(&link);
    if (ok) {
        write_symbols(&link, symbols);
    }
    return ok;
}
