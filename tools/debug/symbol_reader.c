// Opens symbol files, finds the sources that they name, and puts what they hold in order.
#include "tools/debug/symbol_reader.h"

#include <ctype.h>
#include <dirent.h>

#include "base/file.h"
#include "core/bytes.h"

enum { DEEPEST_FOLDER = 8, MOST_ENTRIES = 100000 };

bool reader_refuse(SymbolReader *reader, Span record)
{
    diag_error(reader->diag, place_in(&reader->source, record), "this record is damaged");
    diag_help(reader->diag, "build the game again");
    return false;
}

// ---- Sources

static const char *keep(Arena *arena, char *string)
{
    const char *kept = arena_string(arena, span_of(string));
    free(string);
    return kept;
}

char *sdcc_spelling(Span name)
{
    char *spelling = string_format("%.*s", SPAN_ARGS(name));
    for (char *letter = spelling; *letter; letter++) {
        *letter = isalnum((uint8_t)*letter) ? *letter : '_';
    }
    return spelling;
}

// Of the files with one name, the first is found by it.
static void index_file(SymbolReader *reader, size_t index)
{
    const char *path = reader->symbols->files.items[index].path;
    char *name = sdcc_spelling(span_of(path_name(path)));
    json_object_set_new_nocheck(reader->files_by_path, path, json_integer((json_int_t)index));
    if (!json_object_get(reader->files_by_name, name)) {
        json_object_set_new_nocheck(reader->files_by_name, name, json_integer((json_int_t)index));
    }
    free(name);
}

static uint32_t add_file(SymbolReader *reader, const char *path)
{
    Symbols *symbols = reader->symbols;
    char *real = realpath(path, NULL);
    DebugFile file = {.is_found = real != NULL};
    file.path = real ? keep(reader->arena, real) : arena_string(reader->arena, span_of(path));
    file.name = path_name(file.path);
    const json_t *known = json_object_get(reader->files_by_path, file.path);
    if (known) {
        return (uint32_t)json_integer_value(known);
    }
    LIST_ADD(reader->arena, symbols->files) = file;
    index_file(reader, symbols->files.count - 1);
    return (uint32_t)symbols->files.count - 1;
}

uint32_t reader_file_by_path(SymbolReader *reader, const char *path)
{
    const char *rooted = keep(reader->arena, string_format("%s/%s", reader->root, path));
    if (file_exists(rooted) || file_exists(path)) {
        return add_file(reader, file_exists(rooted) ? rooted : path);
    }
    // The game was built from another folder, or has moved since.
    for (const char *rest = strchr(path, '/'); rest; rest = strchr(rest + 1, '/')) {
        const char *candidate = keep(reader->arena, string_format("%s%s", reader->root, rest));
        if (file_exists(candidate)) {
            return add_file(reader, candidate);
        }
    }
    return add_file(reader, path);
}

static void list_sources(SymbolReader *reader, const char *folder, int depth, size_t *seen)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (name[0] != '.' && ++*seen < MOST_ENTRIES) {
            const char *path = keep(reader->arena, string_format("%s/%s", folder, name));
            if (!file_is_folder(path)) {
                LIST_ADD(reader->arena, reader->listing) = path;
            } else if (depth < DEEPEST_FOLDER && strcmp(name, "build") != 0) {
                list_sources(reader, path, depth + 1, seen);
            }
        }
        free(entries[i]);
    }
    if (count >= 0) {
        free(entries);
    }
}

bool sdcc_names_match(Span a, Span b)
{
    for (size_t i = 0; a.length == b.length && i < a.length; i++) {
        if (a.start[i] != b.start[i] && (isalnum((uint8_t)a.start[i]) || isalnum((uint8_t)b.start[i]))) {
            return false;
        }
    }
    return a.length == b.length;
}

uint32_t reader_file_by_name(SymbolReader *reader, Span name, bool always)
{
    char *spelling = sdcc_spelling(name);
    const json_t *known = json_object_get(reader->files_by_name, spelling);
    free(spelling);
    if (known) {
        return (uint32_t)json_integer_value(known);
    }
    if (!reader->has_listed) {
        reader->has_listed = true;
        list_sources(reader, reader->root, 0, &(size_t){0});
    }
    const char *nearest = NULL, *rival = NULL;
    for (size_t i = 0; i < reader->listing.count; i++) {
        const char *path = reader->listing.items[i];
        if (sdcc_names_match(name, span_of(path_name(path)))) {
            bool is_nearer = !nearest || strlen(path) < strlen(nearest);
            rival = is_nearer ? nearest : path;
            nearest = is_nearer ? path : nearest;
        }
    }
    if (rival && path_name(nearest) != nearest + strlen(reader->root) + 1) {
        diag_warning(reader->diag, place_file(nearest),
                     "this is taken to be the game's source, but so might %s be", rival);
        diag_help(reader->diag, "SDCC records no folders: rename one, or build with \"zilch build\"");
    }
    return nearest || always ? add_file(reader, nearest ? nearest : arena_string(reader->arena, name))
                             : UINT32_MAX;
}

static int compare_paths_from_the_end(const void *first, const void *second)
{
    Span a = span_of((*(DebugFile *const *)first)->path), b = span_of((*(DebugFile *const *)second)->path);
    while (a.length > 0 && b.length > 0 && a.start[a.length - 1] == b.start[b.length - 1]) {
        a.length--;
        b.length--;
    }
    // A path's start counts as a slash, so that "a.c" lies beside "src/a.c".
    int order = (a.length ? a.start[a.length - 1] : '/') - (b.length ? b.start[b.length - 1] : '/');
    return order ? order : (a.length > 0) - (b.length > 0);
}

// Lengthens a file's name by its folders until the other's path does not end in it.
static void tell_apart(DebugFile *file, const DebugFile *other)
{
    while (file->name > file->path && symbols_file_matches(other, span_of(file->name))) {
        do {
            file->name--;
        } while (file->name > file->path && file->name[-1] != '/');
    }
}

// In this order, the path that ends most like another is its neighbour.
static void tell_files_apart(Symbols *symbols)
{
    DebugFile **files = memory_new(symbols->files.count + 1, sizeof(DebugFile *));
    for (size_t i = 0; i < symbols->files.count; i++) {
        files[i] = &symbols->files.items[i];
    }
    qsort(files, symbols->files.count, sizeof(DebugFile *), compare_paths_from_the_end);
    for (size_t i = 1; i < symbols->files.count; i++) {
        tell_apart(files[i], files[i - 1]);
        tell_apart(files[i - 1], files[i]);
    }
    free(files);
}

// ---- Order

static int compare(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

// Of the lines at one address, only the last made code.
static int compare_lines(const void *first, const void *second)
{
    const DebugLine *a = first, *b = second;
    int order = compare(symbols_key(a->start), symbols_key(b->start));
    return order ? order : compare(a->number, b->number);
}

// Of the labels at one address, the last is the best name for it.
static int compare_labels(const void *first, const void *second)
{
    const DebugLabel *a = first, *b = second;
    int order = compare(symbols_key(a->start), symbols_key(b->start));
    order = order ? order : compare(a->kind, b->kind);
    return order ? order : strcmp(a->name, b->name);
}

// Where code that starts at `key` must end: home banks run on into each other, and others do not.
static uint32_t furthest_end(Address start)
{
    uint32_t key = symbols_key(start);
    return key < ADDRESS_VRAM && key == start.address ? ADDRESS_VRAM : (key | (ZILCH_BANK_SIZE - 1)) + 1;
}

static void shorten(uint32_t *size, Address start, uint32_t end)
{
    uint32_t room = (end < furthest_end(start) ? end : furthest_end(start)) - symbols_key(start);
    *size = *size && *size < room ? *size : room;
}

// A project's .sym repeats C's names, of which its .cdb knows more.
static void drop_repeats(Symbols *symbols)
{
    DebugLabel *labels = symbols->labels.items;
    size_t kept = 0;
    for (size_t i = 0; labels && i < symbols->labels.count; i++) {
        bool is_repeat = kept > 0 && symbols_key(labels[kept - 1].start) == symbols_key(labels[i].start) &&
                         strcmp(labels[kept - 1].name, labels[i].name) == 0;
        kept += !is_repeat;
        labels[kept - 1] = labels[i];
    }
    symbols->labels.count = kept;

    const char **c_names = memory_new(UINT16_MAX + 1, sizeof *c_names);  // by address
    DebugVariable *variables = symbols->variables.items;
    for (size_t i = 0; i < symbols->variables.count; i++) {
        if (!variables[i].ignores_case && variables[i].storage == STORED_IN_MEMORY) {
            c_names[variables[i].address.address] = variables[i].name;
        }
    }
    kept = 0;
    for (size_t i = 0; i < symbols->variables.count; i++) {
        const char *c_name = variables[i].ignores_case ? c_names[variables[i].address.address] : NULL;
        if (!c_name || !span_is(span_before(span_of(variables[i].name), '@'), c_name)) {
            variables[kept++] = variables[i];
        }
    }
    symbols->variables.count = kept;
    free(c_names);
}

static void put_in_order(Symbols *symbols)
{
    DebugLabel *labels = symbols->labels.items;
    if (labels) {
        qsort(labels, symbols->labels.count, sizeof *labels, compare_labels);
    }
    drop_repeats(symbols);
    uint32_t end = UINT32_MAX, last_key = UINT32_MAX;
    for (size_t i = symbols->labels.count; labels && i-- > 0;) {
        uint32_t key = symbols_key(labels[i].start);
        end = key < last_key ? last_key : end;
        shorten(&labels[i].size, labels[i].start, end);
        last_key = labels[i].kind == LABEL_LOCAL ? last_key : key;
    }
    DebugLine *lines = symbols->lines.items;
    if (lines) {
        qsort(lines, symbols->lines.count, sizeof *lines, compare_lines);
    }
    end = last_key = UINT32_MAX;
    for (size_t i = symbols->lines.count; lines && i-- > 0;) {
        uint32_t key = symbols_key(lines[i].start);
        end = key < last_key ? last_key : end;
        last_key = key;
        const DebugLabel *function = symbols_function_at(symbols, lines[i].start);
        if (function && function->kind == LABEL_FUNCTION) {
            shorten(&lines[i].size, lines[i].start, symbols_key(function->start) + function->size);
        }
        shorten(&lines[i].size, lines[i].start, end);
        lines[i].continues =
            i > 0 && lines[i - 1].file == lines[i].file && lines[i - 1].number == lines[i].number;
        lines[i].is_prologue = function && function->kind == LABEL_FUNCTION &&
                               key == symbols_key(function->start) &&
                               !(i > 0 && symbols_key(lines[i - 1].start) == key) &&
                               end - key < function->size && lines[i + 1].number != lines[i].number;
    }
}

// SDCC marks only the end of a function that is written on one line, as one from a macro is.
static bool add_first_lines(Symbols *symbols)
{
    size_t count = symbols->lines.count;
    const DebugLabel *last = NULL;
    for (size_t i = 0; i < count; i++) {
        DebugLine line = symbols->lines.items[i];
        const DebugLabel *function = symbols_function_at(symbols, line.start);
        if (function != last && function && function->kind == LABEL_FUNCTION &&
            function->start.address != line.start.address) {
            line.start = function->start;
            line.size = 0;
            LIST_ADD(&symbols->memory, symbols->lines) = line;
        }
        last = function;
    }
    return symbols->lines.count > count;
}

// ---- Files

static const struct {
    const char *extension;
    bool (*read)(SymbolReader *reader);
} kinds[] = {{".sym", read_assembler_symbols}, {".cdb", read_cdb}, {".noi", read_noi}};

static const char *root_folder(Arena *arena, const char *path)
{
    const char *folder = keep(arena, path_beside(path, "."));
    char *real = realpath(folder, NULL);
    if (real && strcmp(path_name(real), "build") == 0) {
        *strrchr(real, '/') = '\0';
    }
    return real ? keep(arena, real) : folder;
}

bool symbols_read(Symbols *symbols, const char *path, Diagnostics *diag)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (span_is(span_of(path_extension(path)), kinds[i].extension)) {
            Arena *arena = &symbols->memory;
            SymbolReader reader = {symbols,
                                   arena,
                                   diag,
                                   .root = root_folder(arena, path),
                                   .files_by_path = json_object(),
                                   .files_by_name = json_object()};
            for (size_t file = 0; file < symbols->files.count; file++) {
                index_file(&reader, file);
            }
            Buffer content = {0};
            LIST_ADD(arena, symbols->inputs) = arena_string(arena, span_of(path));
            bool ok = file_read_text(path, SYMBOLS_MAX_FILE_SIZE, &content, &reader.source, diag) &&
                      kinds[i].read(&reader);
            put_in_order(symbols);
            if (add_first_lines(symbols)) {
                put_in_order(symbols);
            }
            tell_files_apart(symbols);
            json_decref(reader.files_by_path);
            json_decref(reader.files_by_name);
            buffer_free(&content);
            return ok;
        }
    }
    return diag_error(diag, place_file(path), "symbols come from a .sym, .cdb or .noi file");
}

bool symbols_read_beside(Symbols *symbols, const char *package, Diagnostics *diag)
{
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(kinds); i++) {
        char *path =
            string_format("%.*s%s", (int)(path_extension(package) - package), package, kinds[i].extension);
        ok = !file_exists(path) || symbols_read(symbols, path, diag);
        free(path);
    }
    return ok;
}

void symbols_free(Symbols *symbols)
{
    arena_free(&symbols->memory);
    *symbols = (Symbols){0};
}
