// A game's title, which people see, and its id, which names the place of its saves.
#include <ctype.h>
#include <jansson.h>
#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/bundle/bundle.h"

#define NOT_IN_FILE_NAMES "<>:\"/\\|?*"
#define WORD_BREAKS " -_"

enum { ID_CODE_LENGTH = sizeof "-01234567" - 1 };

// Such as v2 or 1.0.3, but not a bare number, which tells a sequel from its forerunner.
static bool is_version(Span word)
{
    size_t start = word.length > 0 && strchr("vV", word.start[0]) ? 1 : 0;
    return word.length > start && isdigit((uint8_t)word.start[start]) &&
           start + strspn(word.start + start, "0123456789.") >= word.length &&
           (start > 0 || memchr(word.start, '.', word.length));
}

// What a file's or a folder's name says of the game: no version, and nothing if many games share the name.
static Span telling_part(Span name)
{
    static const char *const customary[] = {"game", "build", "out", "output", "dist", "bin", "release"};
    size_t last_word = name.length;
    while (last_word > 0 && !strchr(WORD_BREAKS, name.start[last_word - 1])) {
        last_word--;
    }
    if (is_version((Span){name.start + last_word, name.length - last_word})) {
        name.length = last_word;
        while (name.length > 0 && strchr(WORD_BREAKS, name.start[name.length - 1])) {
            name.length--;
        }
    }
    for (size_t i = 0; i < COUNT_OF(customary); i++) {
        if (span_is(name, customary[i])) {
            name.length = 0;
        }
    }
    return name;
}

char *bundle_title_from_path(const char *path)
{
    bool is_folder = file_is_folder(path);
    Span stem = {path_name(path), (size_t)(path_extension(path) - path_name(path))};
    Span name = is_folder ? (Span){0} : telling_part(stem);
    char *folder = is_folder ? string_format("%s", path) : path_beside(path, ".");
    char *full = realpath(folder, NULL);
    for (char *slash; name.length == 0 && full && (slash = strrchr(full, '/')); *slash = '\0') {
        name = telling_part(span_of(slash + 1));
    }
    char *title = string_format("%.*s", SPAN_ARGS(name.length > 0 ? name : span_of("game")));
    free(folder);
    free(full);
    return title;
}

// Windows keeps these for devices, with or without an extension.
static bool is_device_name(const char *name)
{
    Span stem = span_trim(span_before(span_of(name), '.')), letters = {stem.start, 3};
    if (stem.length == 4 && stem.start[3] >= '0' && stem.start[3] <= '9') {
        return span_is(letters, "COM") || span_is(letters, "LPT");
    }
    return span_is(stem, "CON") || span_is(stem, "PRN") || span_is(stem, "AUX") || span_is(stem, "NUL");
}

static bool is_file_name(const char *name)
{
    size_t length = strlen(name);
    return length > 0 && length <= BUNDLE_MAX_ID && !strpbrk(name, NOT_IN_FILE_NAMES) &&
           !strchr(". ", name[0]) && !strchr(". ", name[length - 1]) && !is_device_name(name);
}

char *bundle_id_from_title(const char *title)
{
    if (is_file_name(title)) {
        return string_format("%s", title);
    }
    size_t length = strnlen(title, BUNDLE_MAX_ID - ID_CODE_LENGTH);
    while ((title[length] & 0xC0) == 0x80) {  // within a character
        length--;
    }
    char *id =
        string_format("%.*s-%08lx", (int)length, title, crc32_z(0, (const Bytef *)title, strlen(title)));
    for (char *letter = id; *letter; letter++) {
        if (strchr(NOT_IN_FILE_NAMES ". ", *letter)) {
            *letter = '_';
        }
    }
    return id;
}

static bool is_plain_text(const char *text)
{
    json_t *string = json_string(text);  // NULL unless it is UTF-8
    bool plain = string;
    json_decref(string);
    for (; plain && *text; text++) {
        plain = (uint8_t)*text >= ' ' && *text != '\x7F';
    }
    return plain;
}

bool bundle_check_title(const char *title, Diagnostics *diag)
{
    if (span_trim(span_of(title)).length == 0) {
        diag_error(diag, NOWHERE, "the game's title is empty");
    } else if (strlen(title) > BUNDLE_MAX_TITLE) {
        diag_error(diag, NOWHERE, "the game's title is too long: the limit is %d bytes", BUNDLE_MAX_TITLE);
    } else if (!is_plain_text(title)) {
        diag_error(diag, NOWHERE, "the game's title is not one line of UTF-8 text");
    } else {
        return true;
    }
    diag_help(diag, "give another with --title, or as \"title\" in a project's zilch.json");
    return false;
}

bool bundle_check_id(const char *id, Diagnostics *diag)
{
    if (is_plain_text(id) && is_file_name(id)) {
        return true;
    }
    diag_error(diag, NOWHERE, "the game's id cannot be a folder's name on every system");
    diag_help(diag,
              "use up to %d bytes, with none of %s, no dot or space at either end, and not CON or the like",
              BUNDLE_MAX_ID, NOT_IN_FILE_NAMES);
    return false;
}
