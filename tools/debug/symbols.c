// The questions that symbols answer. symbol_reader.c reads them.
#include "tools/debug/symbols.h"

#include <string.h>

// The number of items that start at or before an address. `start` is the first one's.
static size_t count_up_to(const Address *start, size_t count, size_t item_size, Address at)
{
    uint32_t key = symbols_key(at);
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (symbols_key(*(const Address *)(const void *)((const char *)start + middle * item_size)) <= key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

#define COUNT_UP_TO(list, at) \
    ((list).count ? count_up_to(&(list).items->start, (list).count, sizeof *(list).items, at) : 0)

static uint32_t distance(Address from, Address to)
{
    return symbols_key(to) - symbols_key(from);
}

const DebugLine *symbols_line_at(const Symbols *symbols, Address at)
{
    size_t count = COUNT_UP_TO(symbols->lines, at);
    const DebugLine *line = count ? &symbols->lines.items[count - 1] : NULL;
    return line && distance(line->start, at) < line->size ? line : NULL;
}

const DebugLine *symbols_line_at_hand(const Symbols *symbols, Address at)
{
    const DebugLine *line = symbols_line_at(symbols, at);
    const DebugLabel *entry = line && at.address != 0 ? NULL : symbols_find_label(symbols, span_of("main"));
    return entry ? symbols_line_at(symbols, entry->start) : line;
}

const DebugLabel *symbols_function_at(const Symbols *symbols, Address at)
{
    for (size_t i = COUNT_UP_TO(symbols->labels, at); i-- > 0;) {
        const DebugLabel *label = &symbols->labels.items[i];
        if (label->kind != LABEL_LOCAL) {
            return distance(label->start, at) < label->size ? label : NULL;
        }
    }
    return NULL;
}

const DebugLabel *symbols_label_at(const Symbols *symbols, Address at)
{
    size_t count = COUNT_UP_TO(symbols->labels, at);
    const DebugLabel *label = count ? &symbols->labels.items[count - 1] : NULL;
    return label && distance(label->start, at) == 0 ? label : NULL;
}

bool symbols_describe(const Symbols *symbols, Address at, Buffer *text)
{
    return symbols_describe_part(symbols, at, 0, text);
}

bool symbols_describe_part(const Symbols *symbols, Address at, uint32_t size, Buffer *text)
{
    const DebugVariable *best = NULL;
    for (size_t i = 0; i < symbols->variables.count; i++) {
        const DebugVariable *variable = &symbols->variables.items[i];
        if (variable->storage == STORED_IN_MEMORY && distance(variable->address, at) < variable->type->size &&
            (!best || variable->type->size < best->type->size)) {
            best = variable;
        }
    }
    const DebugLabel *label = symbols_label_at(symbols, at);
    label = label ? label : symbols_function_at(symbols, at);
    uint32_t offset = 0;
    if (best) {
        buffer_printf(text, "%s", best->name);
        offset = type_format_path(best->type, distance(best->address, at), size, text);
    } else if (label) {
        buffer_printf(text, "%s", label->name);
        offset = distance(label->start, at);
    }
    if (offset > 0) {
        buffer_printf(text, "+%u", offset);
    }
    return best || label;
}

const DebugLabel *symbols_find_label(const Symbols *symbols, Span name)
{
    for (size_t i = 0; i < symbols->labels.count; i++) {
        const DebugLabel *label = &symbols->labels.items[i];
        if (symbols_name_is(name, label->name, label->ignores_case)) {
            return label;
        }
    }
    return NULL;
}

bool symbols_file_matches(const DebugFile *file, Span name)
{
    size_t length = strlen(file->path);
    if (name.length > length) {
        return false;
    }
    const char *tail = file->path + length - name.length;
    return memcmp(tail, name.start, name.length) == 0 && (tail == file->path || tail[-1] == '/');
}

bool symbols_find_file(const Symbols *symbols, Span name, uint32_t *file, Diagnostics *diag)
{
    char *given = string_format("%.*s", SPAN_ARGS(name));
    char *real = strchr(given, '/') ? realpath(given, NULL) : NULL;
    const DebugFile *found = NULL, *rival = NULL;
    Suggestion suggestion = {.word = name};
    for (uint32_t i = 0; i < symbols->files.count; i++) {
        const DebugFile *candidate = &symbols->files.items[i];
        if (symbols_file_matches(candidate, name) || (real && strcmp(real, candidate->path) == 0)) {
            rival = found;
            found = candidate;
            *file = i;
        }
        suggestion_offer(&suggestion, span_of(candidate->name));
    }
    if (!found) {
        diag_error(diag, NOWHERE, "the game's symbols have no source called \"%s\"", given);
        diag_suggest(diag, &suggestion);
    } else if (rival) {
        diag_error(diag, NOWHERE, "\"%s\" could be %s or %s", given, rival->name, found->name);
        diag_help(diag, "give its folder too");
    }
    free(given);
    free(real);
    return found && !rival;
}

bool symbols_split_location(const Symbols *symbols, Span text, Address at, Span *file, uint32_t *number)
{
    size_t after = text.length;
    while (after > 0 && text.start[after - 1] != ':') {
        after--;
    }
    uint64_t line;
    const DebugLine *here = symbols_line_at_hand(symbols, at);
    if ((after > 1 ? !memchr(text.start, '.', after) : !here) ||
        !span_to_number(span_trim((Span){text.start + after, text.length - after}), 10, INT32_MAX, &line)) {
        return false;
    }
    *file =
        after > 1 ? span_trim((Span){text.start, after - 1}) : span_of(symbols->files.items[here->file].path);
    *number = (uint32_t)line;
    return true;
}

static uint32_t nearer_line(const DebugLine *lines, size_t count, uint32_t file, uint32_t number,
                            uint32_t best)
{
    for (size_t i = 0; i < count; i++) {
        if (lines[i].file == file && lines[i].number >= number && (!best || lines[i].number < best)) {
            best = lines[i].number;
        }
    }
    return best;
}

uint32_t symbols_next_code_line(const Symbols *symbols, uint32_t file, uint32_t number)
{
    uint32_t best = nearer_line(symbols->lines.items, symbols->lines.count, file, number, 0);
    return nearer_line(symbols->macro_lines.items, symbols->macro_lines.count, file, number, best);
}
