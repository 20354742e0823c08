#include "tools/asm/files.h"

#include <dirent.h>
#include <string.h>

#include "base/file.h"
#include "tools/asm/lexer.h"

// Where the original kit keeps the standard includes. Its programs name them by a path that ends so.
#define ORIGINAL_FOLDER "lib/z80/"

// The addresses of these serve as scopes: a file is read once as text, and once as bytes.
static const char as_text = 't', as_bytes = 'b';

static void cut_into_lines(Assembly *a, File *file)
{
    Span text = file->source.text;
    size_t count = 1;
    for (const char *at = text.start; (at = memchr(at, '\n', (size_t)(text.start + text.length - at)));
         at++) {
        count++;
    }
    LIST_RESERVE(a->arena, file->lines, count < MAX_LINES ? count : MAX_LINES);
    uint32_t number = 0;
    for (Span rest = file->source.text; span_take_line(&rest, &text);) {
        number++;
        Span code = asm_skip_blanks(text);
        if (code.length == 0 || code.start[0] == ';') {
            continue;
        }
        if (++a->total_lines > MAX_LINES) {
            a->has_given_up = true;
            diag_error(a->diag, place_in(&file->source, text),
                       "the program is too long: the limit is %d lines", MAX_LINES);
            return;
        }
        LIST_ADD(a->arena, file->lines) = (Line){file, text, number};
    }
}

static File *new_file(Assembly *a, const char *path, Span content)
{
    File *file = ARENA_NEW(a->arena, File);
    file->source.path = arena_string(a->arena, span_of(path));
    file->source.text = (Span){arena_string(a->arena, content), content.length};
    return file;
}

File *asm_file_of_text(Assembly *a, const char *title, Span text)
{
    File *file = new_file(a, title, text);
    cut_into_lines(a, file);
    return file;
}

static File *add_file(Assembly *a, const char *identity, Source source, const char *use)
{
    File *file = new_file(a, source.path, source.text);
    asm_table_add(a->arena, &a->files, use, span_of(arena_string(a->arena, span_of(identity))), file);
    if (use == &as_text) {
        cut_into_lines(a, file);
        file->index = (uint32_t)a->program->files.count;
        LIST_ADD(a->arena, a->program->files) = file->source.path;
    }
    return file;
}

static File *read_file(Assembly *a, const char *identity, const char *path, const char *use)
{
    Buffer content = {0};
    Source source = {path, {0}};
    LIST_ADD(a->arena, a->program->inputs) = arena_string(a->arena, span_of(path));
    bool ok = use == &as_text ? file_read_text(path, MAX_FILE_SIZE, &content, &source, a->diag)
                              : file_read(path, MAX_FILE_SIZE, &content, a->diag);
    if (use == &as_bytes) {
        source.text = (Span){buffer_text(&content), content.size};
    }
    a->total_file_size += content.size;
    if (ok && a->total_file_size > MAX_TOTAL_FILE_SIZE) {
        ok = diag_error(a->diag, place_file(path),
                        "the program's files are too large: the limit is %d MiB in all",
                        MAX_TOTAL_FILE_SIZE >> 20);
        a->has_given_up = true;
    }
    File *file = ok ? add_file(a, identity, source, use) : NULL;
    buffer_free(&content);
    return file;
}

static File *open_on_disk(Assembly *a, const char *path, const char *use)
{
    char *resolved = realpath(path, NULL);
    const char *identity = resolved ? resolved : path;
    File *file = asm_table_find(&a->files, use, span_of(identity));
    file = file ? file : read_file(a, identity, path, use);
    free(resolved);
    return file;
}

static File *open_generated(Assembly *a, const char *path, const char *use)
{
    for (size_t i = 0; i < a->options->generated_count; i++) {
        if (strcmp(a->options->generated[i].path, path) == 0) {
            File *file = asm_table_find(&a->files, use, span_of(path));
            return file ? file : add_file(a, path, a->options->generated[i], use);
        }
    }
    return NULL;
}

File *asm_open_main(Assembly *a, const char *path)
{
    File *file = open_generated(a, path, &as_text);
    return file ? file : open_on_disk(a, path, &as_text);
}

// The places where a name may be on the disk: 0 is beside the file that has it. Returns NULL after the last.
static char *candidate(const Assembly *a, const File *from, const char *name, size_t place)
{
    const AsmOptions *options = a->options;
    if (place == 0) {
        return path_beside(from->source.path, name);
    }
    if (name[0] != '/' && place <= options->include_folder_count) {
        return string_format("%s/%s", options->include_folders[place - 1], name);
    }
    if (name[0] != '/' && place == options->include_folder_count + 1 && options->standard_folder) {
        const char *folder = strstr(name, ORIGINAL_FOLDER);
        bool is_original = folder && folder + strlen(ORIGINAL_FOLDER) == path_name(name);
        return string_format("%s/%s", options->standard_folder, is_original ? path_name(name) : name);
    }
    return NULL;
}

// Returns whether there is such a file. `*file` stays NULL if it cannot be read.
static bool search(Assembly *a, const File *from, const char *name, const char *use, File **file)
{
    char *path;
    bool found = false;
    for (size_t place = 0; !found && (path = candidate(a, from, name, place)); place++) {
        found = file_exists(path) && !file_is_folder(path);
        if (found) {
            *file = open_on_disk(a, path, use);
        } else if (place == 0) {
            *file = open_generated(a, name, use);
            found = *file != NULL;
        }
        free(path);
    }
    return found;
}

static void offer_neighbours(Assembly *a, const char *path, Suggestion *suggestion)
{
    char *folder = path_beside(path, ".");
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        suggestion_offer(suggestion, span_of(entry->d_name));
        if (suggestion->best.start == entry->d_name) {
            suggestion->best.start = arena_string(a->arena, suggestion->best);
        }
    }
    if (entries) {
        closedir(entries);
    }
    free(folder);
}

static void report_missing(Assembly *a, const Token *token, const char *name)
{
    asm_error(a, token->where, "cannot find the file \"%.*s\"", SPAN_ARGS(token->literal->text));
    Suggestion suggestion = {.word = span_of(path_name(name))};
    char *path;
    for (size_t place = 0; (path = candidate(a, token->where.line->file, name, place)); place++) {
        if (!file_is_folder(path)) {
            offer_neighbours(a, path, &suggestion);
        }
        free(path);
    }
    if (!diag_suggest(a->diag, &suggestion)) {
        diag_help(a->diag, "a path starts from this file's folder, or from a folder given with -I");
    }
}

static File *find_and_open(Assembly *a, const Token *token, const char *use)
{
    const File *from = token->where.line->file;
    char *name = arena_string(a->arena, token->literal->text);
    File *file = NULL;
    bool found = search(a, from, name, use, &file);
    if (!found && strchr(name, '\\')) {  // as written on Windows
        for (char *slash = name; (slash = strchr(slash, '\\'));) {
            *slash = '/';
        }
        found = search(a, from, name, use, &file);
    }
    if (!found) {
        report_missing(a, token, name);
    } else if (!file) {
        asm_note(a, token->where, "it is named here");
    }
    return file;
}

// Remembers each directive's answer, since the preprocessor's passes and a macro's calls ask again.
static File *open_named(Assembly *a, const Token *token, const char *use)
{
    File **answer = asm_table_find(&a->paths, token->where.line, token->literal->text);
    if (!answer) {
        answer = ARENA_NEW(a->arena, File *);
        *answer = find_and_open(a, token, use);
        asm_table_add(a->arena, &a->paths, token->where.line, token->literal->text, answer);
    }
    return *answer;
}

File *asm_open_include(Assembly *a, const Token *path)
{
    return open_named(a, path, &as_text);
}

const Span *asm_open_binary(Assembly *a, const Token *path)
{
    const File *file = open_named(a, path, &as_bytes);
    return file ? &file->source.text : NULL;
}
