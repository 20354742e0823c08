// How messages, reports and pictures put sizes, places and scenes into words.
#include <inttypes.h>
#include <string.h>

#include "tools/layout/stages.h"

enum { MOST_SCENES_NAMED = 6 };

static const char *keep(Layout *layout, Buffer *text)
{
    const char *kept = arena_string(&layout->arena, span_of(buffer_text(text)));
    buffer_free(text);
    return kept;
}

const char *words_format(Layout *layout, const char *format, ...)
{
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    return keep(layout, &text);
}

const char *words_size(Layout *layout, const LayoutMemory *memory, int64_t bytes)
{
    if (bytes % memory->unit_bytes != 0) {
        return words_format(layout, "%" PRId64 " byte%s", bytes, bytes == 1 ? "" : "s");
    }
    int64_t units = bytes / memory->unit_bytes;
    return words_format(layout, "%" PRId64 " %s", units, units == 1 ? memory->unit : memory->units);
}

const char *words_taken(Layout *layout, const Region *region)
{
    const LayoutMemory *memory = region->memory;
    if (!region_is_rectangle(region)) {
        return words_format(layout, "%s%s", region->max.value ? "up to " : "",
                            words_size(layout, memory, region->size.value));
    }
    const char *shape = words_format(layout, "%d x %d %s", region->columns, region->rows, memory->units);
    return region_has_place(region) || region->copies == 1
               ? shape
               : words_format(layout, "%s, %" PRId64 " times", shape, region->copies);
}

const char *words_position(Layout *layout, const LayoutMemory *memory, int64_t bytes)
{
    int digits = 2;
    while ((memory->size / memory->unit_bytes - 1) >> 4 * digits > 0) {
        digits++;
    }
    return words_format(layout, "0x%0*" PRIX64, digits, (uint64_t)(bytes / memory->unit_bytes));
}

const char *words_stretch(Layout *layout, const LayoutMemory *memory, Stretch stretch)
{
    int64_t last = stretch.end > stretch.start ? stretch.end - 1 : stretch.start;
    const char *first_unit = words_position(layout, memory, stretch.start);
    Buffer text = {0};
    if (stretch.start / memory->unit_bytes == last / memory->unit_bytes) {
        buffer_printf(&text, "%s %s", memory->unit, first_unit);
    } else {
        buffer_printf(&text, "%s %s-%s", memory->units, first_unit, words_position(layout, memory, last));
    }
    if (memory->unit_bytes > 1 || memory->address > 0) {
        buffer_printf(&text, " (addresses 0x%04" PRIX64 "-0x%04" PRIX64 ")",
                      (uint64_t)(memory->address + stretch.start), (uint64_t)(memory->address + last));
    }
    return keep(layout, &text);
}

const char *words_scenes(Layout *layout, Scenes scenes)
{
    size_t count = scenes_count(scenes), named = 0;
    if (count == layout->scene_names.count && (count > 1 || !json_object_get(layout->root, "scenes"))) {
        return "in every scene";
    }
    Buffer text = {0};
    buffer_printf(&text, "in scene%s", count == 1 ? "" : "s");
    for (size_t i = 0; i < layout->scene_names.count && named < MOST_SCENES_NAMED; i++) {
        if (scenes_have(scenes, i)) {
            const char *joint = named == 0 ? "" : named + 1 == count ? " and" : ",";
            buffer_printf(&text, "%s \"%s\"", joint, layout->scene_names.items[i]);
            named++;
        }
    }
    if (named < count) {
        buffer_printf(&text, " and %zu more", count - named);
    }
    return keep(layout, &text);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *words_settings(Layout *layout)
{
    LIST_OF(const char *) settings = {0};
    for (void *at = json_object_iter(layout->choices); at; at = json_object_iter_next(layout->choices, at)) {
        LIST_ADD(&layout->arena, settings) = words_format(layout, "%s=%s", json_object_iter_key(at),
                                                          json_string_value(json_object_iter_value(at)));
    }
    for (size_t i = 0; i < layout->variables.count; i++) {
        const Variable *variable = &layout->variables.items[i];
        LIST_ADD(&layout->arena, settings) =
            words_format(layout, "%s=%" PRId64, variable->name, variable->figure.value);
    }
    if (settings.count > 1) {
        qsort(settings.items, settings.count, sizeof *settings.items, compare_texts);
    }
    Buffer text = {0};
    for (size_t i = 0; i < settings.count; i++) {
        buffer_printf(&text, "%s%s", i ? ", " : "", settings.items[i]);
    }
    return keep(layout, &text);
}

size_t words_width(Span text)
{
    size_t width = 0;
    for (const uint8_t *byte = (const uint8_t *)text.start; byte < (const uint8_t *)text.start + text.length;
         byte++) {
        width += *byte >= 0xE3 ? 2 : (*byte & 0xC0) != 0x80;  // by the first byte of each character
    }
    return width;
}
