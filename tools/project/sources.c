// Finds a project's code, and follows its includes to see what it wants of the SDK. A game is spared the room
// of what it does not include, and may use those names for itself.
#include <string.h>

#include "base/file.h"
#include "tools/project/builder.h"

typedef struct Scan {
    Builder *builder;
    json_t *seen;  // real paths
} Scan;

// A library's folder, from the SDK's. Its headers are NAME.h and NAME.inc.
static const char *library_folder(const Builder *builder, const char *header)
{
    Span name = span_before(span_of(header), '.');
    return builder_keep(builder, string_format("lib/%.*s", SPAN_ARGS(name)));
}

static Strings library_files(const Builder *builder, const char *header)
{
    Arena *memory = &builder->build->memory;
    Strings visited = {0}, files = {0};
    FileSearch search = {builder->options->sdk_folder, memory, .visited = &visited};
    files_find(&search, &(Listing){&(Listed){.path = library_folder(builder, header)}, 1, 1}, builder->diag);
    for (size_t i = 0; i < search.found.count; i++) {
        LIST_ADD(memory, files) = search.found.items[i].path;
    }
    return files;
}

static bool is_code_for(const char *header, const char *path)
{
    return path_has_extension(path, path_has_extension(header, ".h") ? ".c .asm" : ".asm");
}

static bool is_listed(const Strings *list, const char *text)
{
    size_t i = 0;
    while (i < list->count && strcmp(list->items[i], text) != 0) {
        i++;
    }
    return i < list->count;
}

static void scan_file(Scan *scan, const char *path, int depth);

static void want_library(Scan *scan, const char *header, int depth)
{
    Builder *builder = scan->builder;
    Arena *memory = &builder->build->memory;
    const char *sdk = builder->options->sdk_folder;
    const char *path =
        project_path(memory, sdk, project_path(memory, library_folder(builder, header), header));
    if (strchr(header, '/') || !file_exists(path) || is_listed(&builder->libraries, header)) {
        return;
    }
    LIST_ADD(memory, builder->libraries) = header;
    scan_file(scan, path, depth);
    Strings files = library_files(builder, header);
    for (size_t i = 0; i < files.count; i++) {
        if (is_code_for(header, files.items[i])) {
            scan_file(scan, project_path(memory, sdk, files.items[i]), depth);
        }
    }
}

// The author's own file of a name comes before the SDK's.
static void follow_include(Scan *scan, const char *includer, const char *header, int depth)
{
    Builder *builder = scan->builder;
    const Strings *folders = &builder->manifest.include_folders;
    const char *path = builder_keep(builder, path_beside(includer, header));
    for (size_t i = 0; !file_exists(path) && i < folders->count; i++) {
        path = project_path(&builder->build->memory, builder_path(builder, folders->items[i]), header);
    }
    bool is_generated = strstr(header, "generated/");
    if (file_exists(path) && !is_generated) {
        scan_file(scan, path, depth);
    } else if (word_is_among(span_of(path_name(header)), "assets.h asset_helpers.h")) {
        builder->c_uses_assets = true;
    } else {
        want_library(scan, is_generated ? path_name(header) : header, depth);
    }
}

// The code stage reports a file that cannot be read.
static void scan_file(Scan *scan, const char *path, int depth)
{
    Buffer content = {0};
    Source source = {0};
    Diagnostics unheard = {0};
    char *real = realpath(path, NULL);
    if (real && depth < PROJECT_MAX_NESTING && !json_object_get(scan->seen, real)) {
        json_object_set_new_nocheck(scan->seen, real, json_true());
        file_read_text(path, SOURCE_MAX_SIZE, &content, &source, &unheard);
    }
    for (Span line, word; span_take_line(&source.text, &line);) {
        if (span_take_word(&line, " \t#\"<", &word) && span_is(word, "include")) {
            Span rest = span_trim(line);
            if (span_take_word(&rest, "\"<>", &word)) {
                follow_include(scan, path, arena_string(&scan->builder->build->memory, word), depth + 1);
            }
        }
    }
    free(real);
    buffer_free(&content);
    diag_free(&unheard);
}

bool sources_find(Builder *builder)
{
    Build *build = builder->build;
    FileSearch search = {
        .folder = builder->options->folder, .memory = &build->memory, .visited = &build->inputs};
    if (!files_find(&search, &builder->manifest.sources, builder->diag)) {
        return false;
    }
    bool has_start = false;
    Scan scan = {builder, memory_checked(json_object())};
    for (size_t i = 0; i < search.found.count; i++) {
        const char *path = search.found.items[i].path;
        bool is_c = path_has_extension(path, ".c"), is_assembly = path_has_extension(path, ".asm");
        if (is_c || is_assembly) {
            LIST_ADD(&build->memory, builder->sources) = path;
            scan_file(&scan, builder_path(builder, path), 0);
        }
        if (path_has_extension(path, ".c .h .asm .inc")) {
            builder_note_input(builder, builder_path(builder, path));
        }
        has_start |= is_c || span_is(span_of(path_name(path)), "main.asm");
        builder->has_assembly |= is_assembly;
    }
    json_decref(scan.seen);
    if (builder->sources.count > 0 && !has_start) {
        diag_error(builder->diag, place_file(builder_path(builder, builder->sources.items[0])),
                   "a game in assembly starts at main.asm, and there is none");
        diag_help(builder->diag, "give that name to the file that should come first");
    } else if (builder->sources.count == 0) {
        diag_error(builder->diag, place_file(builder->options->folder), "the project has no code");
        diag_help(builder->diag,
                  "write src/main.c or src/main.asm, or list folders under \"sources\" in " MANIFEST_NAME);
    }
    return has_start;
}

bool sources_add_libraries(Builder *builder)
{
    Arena *memory = &builder->build->memory;
    bool ok = true;
    for (size_t i = 0; i < builder->libraries.count; i++) {
        const char *header = builder->libraries.items[i];
        Strings files = library_files(builder, header);
        for (size_t k = 0; ok && k < files.count; k++) {
            const char *copy = project_path(memory, GENERATED_FOLDER, path_name(files.items[k]));
            if (is_code_for(header, copy) && !is_listed(&builder->sources, copy)) {
                LIST_ADD(memory, builder->sources) = copy;
                builder->has_assembly |= path_has_extension(copy, ".asm");
            }
            ok = builder_copy_from_sdk(builder, files.items[k], GENERATED_FOLDER);
        }
    }
    return ok;
}
