// A layout's constants, for C and for assembly: docs/layouts.md, "Constants". One walk both checks that no
// two have the same name, and writes them.
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/identifier.h"
#include "tools/layout/stages.h"

typedef struct Definer {
    Layout *layout;
    LayoutLanguage language;
    Buffer *out;    // NULL while checking
    json_t *names;  // while checking: what has defined each
    const char *owner, *prefix;
    Span span;
    bool has_clashed;
} Definer;

static void check_name(Definer *definer, const char *name)
{
    Layout *layout = definer->layout;
    const char *other = json_string_value(json_object_get(definer->names, name));
    if (!other && layout->assets && json_object_get(layout->assets->numbers, name)) {
        other = "one of the project's assets";
    }
    if (other && !definer->has_clashed) {
        diag_error(layout->diag, layout_place_of(layout, definer->span), "%s and %s would both define %s",
                   definer->owner, other, name);
        diag_help(layout->diag, "rename one of the two");
        definer->has_clashed = true;
    }
    json_object_set_new(definer->names, name, json_string(definer->owner));
}

static void define_text(Definer *definer, const char *suffix, const char *value)
{
    char *name = string_format("%s%s", definer->prefix, suffix);
    if (!definer->out) {
        check_name(definer, name);
    } else {
        buffer_printf(definer->out, definer->language == LAYOUT_EQU ? "%s equ %s\n" : "#define %s %s\n", name,
                      value);
    }
    free(name);
}

static void define(Definer *definer, const char *suffix, int64_t value)
{
    char *text = string_format("%" PRId64, value);
    define_text(definer, suffix, text);
    free(text);
}

// Assemblers agree on decimal alone. C takes hexadecimal up to 0xFFFF for an unsigned int, and no long.
static void define_bits(Definer *definer, const char *suffix, int64_t value)
{
    char *text =
        string_format(definer->language == LAYOUT_EQU ? "%" PRIu64 : "0x%04" PRIX64, (uint64_t)value);
    define_text(definer, suffix, text);
    free(text);
}

// A person's words end with a quote, so that a last backslash cannot join the next line to the comment.
static void comment(const Definer *definer, const char *before, const char *words, const char *after)
{
    if (definer->out) {
        buffer_printf(definer->out, "%s %s\"", definer->language == LAYOUT_C ? "//" : ";", before);
        buffer_append_printable(definer->out, span_of(words));
        buffer_printf(definer->out, "\"%s\n", after);
    }
}

static void begin(Definer *definer, const char *name, const char *prefix, Span span, const char *remark)
{
    definer->owner = words_format(definer->layout, "\"%s\"", name);
    definer->prefix = prefix;
    definer->span = span;
    definer->has_clashed = false;
    if (definer->out) {
        buffer_append_u8(definer->out, '\n');
    }
    comment(definer, "", name, words_format(definer->layout, ": %s", remark));
}

static int64_t units_for(const LayoutMemory *memory, int64_t bytes)
{
    return round_up(bytes, memory->unit_bytes) / memory->unit_bytes;
}

// Its first pattern in the low byte, and its last in the high one.
static int64_t area_of(const Region *region)
{
    Stretch stretch = region_stretch(region);
    int64_t first = units_for(region->memory, stretch.start),
            last = stretch.end / region->memory->unit_bytes - 1;
    return last < first ? 1 : first | last << 8;
}

// For sheets_load: the area, the number of sheets, and for each its number, its sprite and its frames.
static void define_sheet_list(Definer *definer, const Region *region, size_t scene)
{
    Layout *layout = definer->layout;
    Buffer list = {0}, suffix = {0};
    size_t count = 0;
    for (size_t i = 0; i < region->sheets.count; i++) {
        const Region *sheet = region->sheets.items[i];
        if (sheet->asset && scenes_have(sheet->live, scene)) {
            buffer_printf(&list, ", %zu, %s, %" PRId64, sheet->number, sheet->asset->name, sheet->copies);
            count++;
        }
    }
    buffer_printf(&suffix, "_IN");
    identifier_append(&suffix, span_of(layout->scene_names.items[scene]));
    char *value = string_format("%s_AREA, %zu%s", region->identifier, count, buffer_text(&list));
    define_text(definer, buffer_text(&suffix), value);
    free(value);
    buffer_free(&list);
    buffer_free(&suffix);
}

static void define_sheet(Definer *definer, const Region *sheet)
{
    begin(definer, sheet->path, sheet->identifier, sheet->span, "a sheet's number");
    define(definer, "", (int64_t)sheet->number);
    define(definer, "_SIZE", units_for(sheet->memory, sheet->size.value));
    define(definer, "_FRAMES", sheet->copies);
}

static void define_region(Definer *definer, const Region *region)
{
    Layout *layout = definer->layout;
    const LayoutMemory *memory = region->memory;
    Stretch stretch = region_stretch(region);
    begin(definer, region->path, region->identifier, region->span, words_stretch(layout, memory, stretch));
    if (stretch.start % memory->unit_bytes == 0) {
        define(definer, "", stretch.start / memory->unit_bytes);
    }
    if (region->columns) {
        define(definer, "_COLUMNS", region->columns);
        define(definer, "_ROWS", region->rows);
    }
    if (!region_is_rectangle(region)) {  // a size would invite filling what lies between its rows
        define(definer, "_SIZE", units_for(memory, region->size.value));
        define(definer, "_END", units_for(memory, stretch.end));
    }
    if (memory->has_bytes) {
        define_bits(definer, "_ADDRESS", memory->address + stretch.start);
    }
    if (memory->has_bytes && !region_is_rectangle(region)) {
        define(definer, "_BYTES", region->size.value);
    }
    if (region->segment.value) {
        define(definer, "_SEGMENT", units_for(memory, region->segment_size));
        define(definer, "_SEGMENTS", region->size.value / region->segment_size);
    }
    if (region->max_sheets.value) {
        define(definer, "_MAX_SHEETS", region->most_sheets);
    }
    if (memory->is_pattern_bank) {
        define_bits(definer, "_AREA", area_of(region));
    }
    bool has_lists = memory->is_pattern_bank && region->sheets.count > 0 && definer->language != LAYOUT_EQU;
    for (size_t i = 0; has_lists && i < layout->scene_names.count; i++) {
        if (scenes_have(region->live, i)) {
            define_sheet_list(definer, region, i);
        }
    }
}

static void define_all(Definer *definer)
{
    Layout *layout = definer->layout;
    for (size_t i = 0; i < layout->memories.count; i++) {
        const LayoutMemory *memory = layout->memories.items[i];
        begin(definer, memory->name, memory->identifier, memory->span, "a memory");
        define(definer, "_SIZE", units_for(memory, memory->size));
        for (size_t k = 0; k < memory->regions.count && !diag_is_full(layout->diag); k++) {
            const Region *region = memory->regions.items[k];
            if (region_has_place(region)) {
                define_region(definer, region);
            } else if (region->role == ROLE_SHEET) {
                define_sheet(definer, region);
            }
        }
    }
}

void layout_check_constants(Layout *layout)
{
    if (layout->options.shares_names_with_assets) {
        layout_assets(layout);
    }
    Definer definer = {.layout = layout, .names = memory_checked(json_object())};
    define_all(&definer);
    json_decref(definer.names);
}

// No guard is needed against a second inclusion, as a definition may be repeated.
void layout_write_constants(Layout *layout, LayoutLanguage language, Buffer *out)
{
    Definer definer = {.layout = layout, .language = language, .out = out};
    comment(&definer, LAYOUT_MARK " from ", path_name(layout->source.path), ". Changes here will be lost.");
    const char *settings = words_settings(layout);
    if (*settings) {
        comment(&definer, "With ", settings, ".");
    }
    define_all(&definer);
}
