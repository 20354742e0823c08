#include "tools/code/build.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"

const char *build_format(Build *b, const char *format, ...)
{
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    const char *kept = arena_string(b->arena, (Span){buffer_text(&text), text.size});
    buffer_free(&text);
    return kept;
}

const char *build_keep(Build *b, char *string)
{
    const char *kept = string ? arena_string(b->arena, span_of(string)) : NULL;
    free(string);
    return kept;
}

const char *build_path(Build *b, const char *path)
{
    return path[0] == '/' ? path : build_format(b, "%s/%s", b->project, path);
}

const char *build_shown_path(Build *b, const char *path)
{
    Span folder = span_of(b->options->project_folder);
    folder.length -= span_ends(folder, "/");
    return path[0] == '/' || span_equals(folder, ".") ? path
                                                      : build_format(b, "%.*s/%s", SPAN_ARGS(folder), path);
}

static bool is_within(const char *path, const char *folder)
{
    return folder && span_starts(span_of(path), folder) && path[strlen(folder)] == '/';
}

bool build_is_ours(const Build *b, const char *path)
{
    return is_within(path, b->sdk) || is_within(path, b->generated);
}

const char *build_work_path(Build *b, const char *name, const char *extension)
{
    return build_format(b, "%s/%s%s", b->work, name, extension);
}

bool build_read(Build *b, const char *path, Span *text)
{
    Buffer content = {0};
    bool ok = file_read(path, MAX_WORK_FILE_SIZE, &content, b->diag);
    *text = (Span){arena_string(b->arena, (Span){buffer_text(&content), content.size}), content.size};
    buffer_free(&content);
    return ok;
}

bool write_work_file(const char *path, ZilchBytes content, Diagnostics *diag)
{
    FILE *file = fopen(path, "wb");
    bool ok = file && fwrite(content.data, 1, content.size, file) == content.size;
    ok = file && fclose(file) == 0 && ok;
    return ok || diag_error(diag, place_file(path), "cannot write the file: %s", strerror(errno));
}

void build_add_input(Build *b, const char *path)
{
    if (!asm_table_find(&b->is_input, NULL, span_of(path))) {
        char *kept = arena_string(b->arena, span_of(path));
        asm_table_add(b->arena, &b->is_input, NULL, span_of(kept), kept);
        LIST_ADD(b->arena, b->inputs) = kept;
    }
}

bool is_in_identifier(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c > 127;
}

// Where a line has a word, but not as part of a longer one; or else the whole line.
static Span narrow(Span line, Span word)
{
    for (size_t at = 0, end = word.length; word.length > 0 && end <= line.length; at++, end++) {
        if (memcmp(line.start + at, word.start, word.length) == 0 &&
            (!is_in_identifier(word.start[0]) ||
             ((at == 0 || !is_in_identifier(line.start[at - 1])) &&
              (end == line.length || !is_in_identifier(line.start[end]))))) {
            return (Span){line.start + at, word.length};
        }
    }
    return line;
}

Place build_place(Build *b, const char *path, size_t line, Span word)
{
    Place place = place_file(build_shown_path(b, path));
    Buffer content = {0};
    Diagnostics unheard = {0};
    Source source;
    if (line > 0 && !diag_is_full(b->diag) &&
        file_read_text(build_path(b, path), MAX_WORK_FILE_SIZE, &content, &source, &unheard)) {
        place.source.text = (Span){arena_string(b->arena, source.text), source.text.length};
        // A mistake at the file's end is reported on the line after its last.
        Span rest = place.source.text, text;
        for (; line > 0 && span_take_line(&rest, &text); line--) {
            place.span = span_trim(text);
        }
        place.span = narrow(place.span, word);
    }
    buffer_free(&content);
    diag_free(&unheard);
    return place;
}

static CodeBank *find_or_add_bank(Build *b, unsigned number)
{
    Code *code = b->code;
    size_t at = 0;
    while (at < code->banks.count && code->banks.items[at].number < number) {
        at++;
    }
    if (at == code->banks.count || code->banks.items[at].number != number) {
        b->banks[number] = memset(arena_new(b->arena, ZILCH_BANK_SIZE, 1), 0xFF, ZILCH_BANK_SIZE);
        LIST_ADD(b->arena, code->banks) = (CodeBank){0};
        CodeBank *items = code->banks.items;
        memmove(&items[at + 1], &items[at], (code->banks.count - 1 - at) * sizeof *items);
        items[at] = (CodeBank){number, 0, b->banks[number]};
    }
    return &code->banks.items[at];
}

void build_store(Build *b, unsigned bank, unsigned address, ZilchBytes bytes)
{
    size_t offset = address % ZILCH_BANK_SIZE, done = 0;
    do {
        size_t count =
            bytes.size - done < ZILCH_BANK_SIZE - offset ? bytes.size - done : ZILCH_BANK_SIZE - offset;
        CodeBank *entry = find_or_add_bank(b, bank);
        memcpy(b->banks[bank++] + offset, bytes.data + done, count);
        entry->used = offset + count > entry->used ? offset + count : entry->used;
        done += count;
        offset = 0;
    } while (done < bytes.size);
}
