// A stamp's text is words that each end with a zero byte: the key; for each file its role, path and
// fingerprint; an empty word; the result's fingerprint. The result follows. The key covers this program, so
// the form needs no version.
#include "tools/code/stamp.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "base/file.h"

// In place of a fingerprint.
enum { MISSING, UNSETTLED };

uint64_t fingerprint_span(uint64_t fingerprint, Span text)
{
    const Bytef *bytes = (const Bytef *)(text.start ? text.start : "");
    uint32_t crc = (uint32_t)crc32_z((uint32_t)(fingerprint >> 32), bytes, text.length);
    uint32_t sum = (uint32_t)adler32_z(1, bytes, text.length);
    return (uint64_t)crc << 32 | (uint32_t)((uint32_t)fingerprint * 31 + sum);
}

uint64_t fingerprint_strings(uint64_t fingerprint, const char *const *strings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fingerprint = fingerprint_span(fingerprint, (Span){strings[i], strlen(strings[i]) + 1});
    }
    return fingerprint_span(fingerprint, span_of("\n"));
}

uint64_t fingerprint_program(uint64_t fingerprint, const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    int64_t facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    return fingerprint_span(fingerprint_strings(fingerprint, &path, 1),
                            (Span){(const char *)facts, sizeof facts});
}

static uint64_t fingerprint_file(const char *path)
{
    Buffer content = {0};
    Diagnostics unheard = {0};
    uint64_t fingerprint = MISSING;
    if (file_exists(path) && file_read(path, MAX_WORK_FILE_SIZE, &content, &unheard)) {
        fingerprint = fingerprint_span(UNSETTLED + 1, (Span){buffer_text(&content), content.size});
    }
    buffer_free(&content);
    diag_free(&unheard);
    return fingerprint;
}

// Read once in a build. If the file has been saved since the build began, nobody knows which text SDCC saw.
static uint64_t fingerprint_input(Build *b, const char *path)
{
    uint64_t *known = asm_table_find(&b->fingerprints, NULL, span_of(path));
    if (!known) {
        known = ARENA_NEW(b->arena, uint64_t);
        *known = fingerprint_file(path);
        struct stat status;
        if (*known != MISSING && stat(path, &status) == 0 &&
            (status.st_ctim.tv_sec != b->start.tv_sec ? status.st_ctim.tv_sec > b->start.tv_sec
                                                      : status.st_ctim.tv_nsec > b->start.tv_nsec)) {
            *known = UNSETTLED;
        }
        asm_table_add(b->arena, &b->fingerprints, NULL, span_of(path), known);
    }
    return *known;
}

static const char *take_word(Span *rest)
{
    return span_take_until(rest, '\0').start;
}

static bool take_is(Span *rest, uint64_t expected)
{
    uint64_t number;
    return span_to_number(span_of(take_word(rest)), 16, UINT64_MAX, &number) && number == expected;
}

bool stamp_holds(Build *b, Stamp *stamp)
{
    Span rest;
    Stamp found = {.path = stamp->path, .key = stamp->key};
    if (!file_exists(stamp->path) || !build_read(b, stamp->path, &rest) || !take_is(&rest, stamp->key)) {
        return false;
    }
    for (const char *role; *(role = take_word(&rest));) {
        const char *path = take_word(&rest);
        bool is_input = strcmp(role, "in") == 0;
        uint64_t now = is_input ? fingerprint_input(b, path) : fingerprint_file(path);
        if (now == UNSETTLED || !take_is(&rest, now)) {
            return false;
        }
        LIST_ADD(b->arena, *(is_input ? &found.inputs : &found.outputs)) = path;
    }
    Span check = span_of(take_word(&rest));
    if (!take_is(&check, fingerprint_span(0, rest))) {
        return false;
    }
    found.result = rest;
    *stamp = found;
    return true;
}

bool stamp_write(Build *b, const Stamp *stamp)
{
    Buffer text = {0};
    buffer_printf(&text, "%" PRIx64 "%c", stamp->key, 0);
    for (size_t i = 0; i < stamp->inputs.count; i++) {
        const char *path = stamp->inputs.items[i];
        buffer_printf(&text, "in%c%s%c%" PRIx64 "%c", 0, path, 0, fingerprint_input(b, path), 0);
    }
    for (size_t i = 0; i < stamp->outputs.count; i++) {
        const char *path = stamp->outputs.items[i];
        buffer_printf(&text, "out%c%s%c%" PRIx64 "%c", 0, path, 0, fingerprint_file(path), 0);
    }
    buffer_printf(&text, "%c%" PRIx64 "%c", 0, fingerprint_span(0, stamp->result), 0);
    if (stamp->result.length > 0) {
        buffer_append(&text, stamp->result.start, stamp->result.length);
    }
    bool ok = write_work_file(stamp->path, buffer_bytes(&text), b->diag);
    buffer_free(&text);
    return ok;
}
