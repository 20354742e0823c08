// Each key of the manifest has a function that checks its value, and keeps it if it is the project's own.
#include "tools/project/manifest.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/json_walk.h"
#include "core/bytes.h"
#include "tools/assets/drawing.h"

const char *const asset_kind_names[ASSET_PICTURE] = {"sprite",   "image", "font",  "tiles",    "map",
                                                     "song",     "sound", "data",  "patterns", "colours",
                                                     "palettes", "world", "actor", "ignore"};

// A value, and the text of the key that it stands under.
typedef struct Member {
    Manifest *manifest;
    Diagnostics *diag;
    const char *key;
    json_t *value;
    Span span, value_text;
    JsonWalk walk;  // of what holds it
} Member;

typedef struct Key {
    const char *name;
    bool (*read)(const Member *member);  // returns false for a value that is not as `wanted`
    const char *wanted;
} Key;

static Place place_of(const Member *member)
{
    return place_in(&member->manifest->source, member->span);
}

// jansson keeps no positions, but it keeps order, so the text is walked in step with the values.
static void step_text(JsonWalk *walk)
{
    json_walk_next(walk);
    json_decref(walk->key);
    json_decref(walk->value);
    walk->key = walk->value = NULL;
}

// Steps through an object. Start with before_members.
static bool next_member(const Member *holder, Member *member)
{
    void *next = member->key ? json_object_iter_next(holder->value, json_object_key_to_iter(member->key))
                             : json_object_iter(holder->value);
    if (next) {
        member->key = json_object_iter_key(next);
        member->value = json_object_iter_value(next);
        step_text(&member->walk);
        member->span = member->walk.key_text;
        member->value_text = member->walk.value_text;
    }
    return next != NULL;
}

static Member before_members(const Member *holder)
{
    return (Member){.manifest = holder->manifest, .diag = holder->diag, .walk.rest = holder->value_text};
}

static void refuse_key(const Member *member, const Key *keys, size_t count)
{
    Suggestion suggestion = {.word = span_of(member->key)};
    Buffer all = {0};
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(&suggestion, span_of(keys[i].name));
        buffer_printf(&all, "%s%s", i ? ", " : "", keys[i].name);
    }
    diag_error(member->diag, place_of(member), "there is no key called \"%s\" here", member->key);
    if (!diag_suggest(member->diag, &suggestion)) {
        diag_help(member->diag, "the keys are %s", buffer_text(&all));
    }
    buffer_free(&all);
}

static bool read_object(const Member *object, const Key *keys, size_t count)
{
    for (Member member = before_members(object);
         !diag_is_full(object->diag) && next_member(object, &member);) {
        const Key *key = keys;
        while (key < keys + count && strcmp(key->name, member.key) != 0) {
            key++;
        }
        if (key == keys + count) {
            refuse_key(&member, keys, count);
        } else if (!key->read(&member)) {
            diag_error(member.diag, place_of(&member), "\"%s\" cannot have this value", key->name);
            diag_help(member.diag, "it takes %s", key->wanted);
        }
    }
    return json_is_object(object->value);
}

// ---- Values

static bool is_number(const json_t *value, json_int_t least, json_int_t most)
{
    return json_is_integer(value) && json_integer_value(value) >= least && json_integer_value(value) <= most;
}

static bool are_numbers(const json_t *list, json_int_t least, json_int_t most)
{
    size_t good = 0;
    while (is_number(json_array_get(list, good), least, most)) {
        good++;
    }
    return good > 0 && good == json_array_size(list);
}

static bool is_text(const Member *member)
{
    return json_string_length(member->value) > 0;
}

static bool is_colour(const Member *member)
{
    int32_t rgb;
    return is_text(member) && colour_parse(json_string_value(member->value), &rgb);
}

static bool is_kind(const Member *member)
{
    for (size_t i = 0; is_text(member) && i < COUNT_OF(asset_kind_names); i++) {
        if (strcmp(json_string_value(member->value), asset_kind_names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_frame_size(const Member *member)
{
    return json_array_size(member->value) == 2 && are_numbers(member->value, 1, SPRITE_MAX_SIDE);
}

static bool is_frame_list(const Member *member)
{
    return are_numbers(member->value, 0, SPRITE_MAX_FRAMES - 1);
}

static bool is_duration(const Member *member)
{
    return is_number(member->value, 1, UINT16_MAX);
}

static bool is_byte(const Member *member)
{
    return is_number(member->value, 0, UINT8_MAX);
}

static bool is_palette_count(const Member *member)
{
    return is_number(member->value, 1, 16);
}

static bool is_spare_count(const Member *member)
{
    return is_number(member->value, 0, 15);
}

static bool is_boolean(const Member *member)
{
    return json_is_boolean(member->value);
}

static bool are_animations(const Member *holder)
{
    static const Key keys[] = {
        {"frames", is_frame_list, "a list of frame numbers from 0 to 255, such as [0, 1, 2]"},
        {"ms", is_duration, "a whole number of milliseconds, from 1 to 65535"},
        {"loop", is_boolean, "true or false"},
    };
    for (Member member = before_members(holder); next_member(holder, &member);) {
        if (!read_object(&member, keys, COUNT_OF(keys)) || !json_object_get(member.value, "frames")) {
            diag_error(member.diag, place_of(&member), "this animation lists no frames");
            diag_help(member.diag, "write it as {\"frames\": [0, 1, 2], \"ms\": 100}");
        }
    }
    return json_is_object(holder->value);
}

// ---- The project's own keys

// Paths may be typed in Windows' way, with "./" before them or with a slash after.
static const char *tidy_path(Manifest *manifest, const char *text)
{
    char *path = arena_string(&manifest->memory, span_of(text));
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';) {
        path[--length] = '\0';
    }
    while (strncmp(path, "./", 2) == 0) {
        path += 2 + strspn(path + 2, "/");
    }
    return path;
}

static bool read_listing(const Member *member, Listing *listing)
{
    JsonWalk walk = {.rest = member->value_text};
    listing->count = 0;
    for (size_t i = 0; i < json_array_size(member->value); i++) {
        const char *text = json_string_value(json_array_get(member->value, i));
        if (!text || !*text) {
            return false;
        }
        step_text(&walk);
        Listed listed = {tidy_path(member->manifest, text),
                         place_in(&member->manifest->source, walk.value_text)};
        LIST_ADD(&member->manifest->memory, *listing) = listed;
    }
    return json_is_array(member->value);
}

static bool read_sources(const Member *member)
{
    return read_listing(member, &member->manifest->sources);
}

static bool read_assets(const Member *member)
{
    return read_listing(member, &member->manifest->assets);
}

static bool read_include(const Member *member)
{
    Manifest *manifest = member->manifest;
    Listing folders = {0};
    bool ok = read_listing(member, &folders);
    for (size_t i = 0; i < folders.count; i++) {
        Listed folder = folders.items[i];
        LIST_ADD(&manifest->memory, manifest->include_folders) = folder.path;
        if (!file_is_folder(project_path(&manifest->memory, manifest->folder, folder.path))) {
            diag_error(member->diag, folder.place, "there is no folder \"%s\"", folder.path);
            diag_help(member->diag, "paths start from the folder that holds " MANIFEST_NAME);
        }
    }
    return ok;
}

static bool read_c_flags(const Member *member)
{
    for (size_t i = 0; i < json_array_size(member->value); i++) {
        const char *flag = json_string_value(json_array_get(member->value, i));
        if (!flag || !*flag) {
            return false;
        }
        LIST_ADD(&member->manifest->memory, member->manifest->c_flags) = flag;
    }
    return json_is_array(member->value);
}

static bool is_identifier(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_') {
        length++;
    }
    return length > 0 && !name[length] && !isdigit((unsigned char)*name);
}

static bool read_defines(const Member *holder)
{
    Manifest *manifest = holder->manifest;
    for (Member member = before_members(holder); next_member(holder, &member);) {
        const char *text = json_string_value(member.value);
        Buffer define = {0};
        if (!is_identifier(member.key)) {
            diag_error(member.diag, place_of(&member), "\"%s\" cannot be defined", member.key);
            diag_help(member.diag, "a name has letters, digits and _, and does not begin with a digit");
        } else if (text && !strpbrk(text, "\r\n")) {
            buffer_printf(&define, "%s=%s", member.key, text);
        } else if (json_is_integer(member.value)) {
            buffer_printf(&define, "%s=%lld", member.key, (long long)json_integer_value(member.value));
        } else if (json_is_true(member.value)) {
            buffer_printf(&define, "%s=1", member.key);
        } else if (!json_is_false(member.value)) {
            diag_error(member.diag, place_of(&member), "\"%s\" cannot have this value", member.key);
            diag_help(member.diag, "it takes a whole number, a line of text, true or false");
        }
        if (define.size > 0) {
            const char *kept = arena_string(&manifest->memory, span_of(buffer_text(&define)));
            LIST_ADD(&manifest->memory, manifest->defines) = kept;
        }
        buffer_free(&define);
    }
    return json_is_object(holder->value);
}

static bool read_background(const Member *member)
{
    int32_t rgb = 0;
    bool ok = is_text(member) && colour_parse(json_string_value(member->value), &rgb);
    member->manifest->background = colour_from_rgb((uint32_t)rgb);
    return ok;
}

static bool read_machine(const Member *member)
{
    static const char *const names[] = {[MACHINE_CONSOLE] = "console",
                                        [MACHINE_GBC] = "gbc",
                                        [MACHINE_OLED] = "oled",
                                        [MACHINE_OLED_32K] = "oled-32k"};
    for (ProjectMachine machine = 0; is_text(member) && machine < COUNT_OF(names); machine++) {
        if (strcmp(json_string_value(member->value), names[machine]) == 0) {
            member->manifest->machine = machine;
            return true;
        }
    }
    return false;
}

static bool read_layout(const Member *member)
{
    if (is_text(member)) {
        member->manifest->layout =
            (Listed){tidy_path(member->manifest, json_string_value(member->value)), place_of(member)};
    }
    return is_text(member);
}

static bool read_title(const Member *member)
{
    member->manifest->title = json_string_value(member->value);
    return is_text(member);
}

static bool read_id(const Member *member)
{
    member->manifest->id = json_string_value(member->value);
    return is_text(member);
}

static bool read_icon(const Member *member)
{
    Manifest *manifest = member->manifest;
    if (is_text(member)) {
        manifest->icon = project_path(&manifest->memory, manifest->folder,
                                      tidy_path(manifest, json_string_value(member->value)));
    }
    return is_text(member);
}

static bool read_settings(const Member *holder)
{
    static const Key keys[] = {
        {"kind", is_kind,
         "sprite, image, font, tiles, map, song, sound, data, patterns, colours, palettes, world, actor or "
         "ignore, in quotes"},
        {"name", is_text, "a name in quotes, such as \"hero\""},
        {"scene", is_text, "a name in quotes, such as \"cave\""},
        {"transparent", is_colour, "a colour such as \"#ff00ff\""},
        {"frame", is_frame_size, "a width and a height of up to 128 pixels, such as [16, 16]"},
        {"animations", are_animations, "an object such as {\"walk\": {\"frames\": [0, 1]}}"},
        {"first", is_byte, "a character's code, from 0 to 255"},
        {"palettes", is_palette_count, "how many the map may use on one screen, from 1 to 16"},
        {"spare_palettes", is_spare_count, "how many are kept for changed cells, from 0 to 15"},
        {"reduce_colours", is_boolean, "true or false"},
    };
    Manifest *manifest = holder->manifest;
    for (Member member = before_members(holder); next_member(holder, &member);) {
        if (!read_object(&member, keys, COUNT_OF(keys))) {
            diag_error(member.diag, place_of(&member), "a file's settings go in braces");
            diag_help(member.diag, "write them as \"%s\": {\"kind\": \"sprite\"}", member.key);
        }
        SettingsRule rule = {{tidy_path(manifest, member.key), place_of(&member)}, member.value};
        LIST_ADD(&manifest->memory, manifest->rules) = rule;
    }
    return json_is_object(holder->value);
}

static bool is_format(const Member *member)
{
    return is_number(member->value, MANIFEST_FORMAT, MANIFEST_FORMAT);
}

static bool read_root(Manifest *manifest, Diagnostics *diag)
{
    static const Key keys[] = {
        {"$schema", is_text, "the schema's path, in quotes"},
        {"format", is_format, "the number 1"},
        {"machine", read_machine, "console, gbc, oled or oled-32k, in quotes"},
        {"layout", read_layout, "a layout's path, such as \"layout.json\""},
        {"title", read_title, "the game's name in quotes"},
        {"id", read_id, "a name in quotes, such as \"night-ferry\""},
        {"icon", read_icon, "a picture's path, such as \"icon.png\""},
        {"sources", read_sources, "a list of paths, such as [\"src\"]"},
        {"assets", read_assets, "a list of paths, such as [\"assets\"]"},
        {"include", read_include, "a list of folders, such as [\"../shared\"]"},
        {"defines", read_defines, "an object such as {\"LIVES\": 3}"},
        {"c_flags", read_c_flags, "a list of words, such as [\"--opt-code-speed\"]"},
        {"background", read_background, "a colour such as \"#203050\""},
        {"settings", read_settings, "an object such as {\"assets/hero.png\": {\"frame\": [16, 16]}}"},
    };
    Span text = manifest->source.text;
    Member root = {.manifest = manifest,
                   .diag = diag,
                   .value = manifest->root,
                   .span = {text.start, 0},
                   .value_text = text};
    json_t *format = json_object_get(root.value, "format");
    if (json_integer_value(format) > MANIFEST_FORMAT) {
        Member member = before_members(&root);
        while (member.value != format) {
            next_member(&root, &member);
        }
        diag_error(diag, place_of(&member), "the project has format %lld, and this Zilch reads format %d",
                   (long long)json_integer_value(format), MANIFEST_FORMAT);
        diag_help(diag, "install a newer Zilch");
        return false;
    }
    unsigned errors = diag->errors;
    read_object(&root, keys, COUNT_OF(keys));
    if (!format) {
        diag_error(diag, place_of(&root), "the manifest does not say which format it has");
        diag_help(diag, "begin it with {\"format\": %d", MANIFEST_FORMAT);
    }
    return diag->errors == errors;
}

// To JSON and its schemas, 8.0 is as whole a number as 8. Returns the value, or a new one to take its place.
static json_t *with_whole_numbers(json_t *value)
{
    double number = json_real_value(value);
    if (json_is_real(value) && fabs(number) <= UINT32_MAX && number == floor(number)) {
        return json_integer((json_int_t)number);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(value, i, with_whole_numbers(json_array_get(value, i)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_object_iter_set_new(value, at, with_whole_numbers(json_object_iter_value(at)));
    }
    return json_incref(value);
}

static bool parse(Manifest *manifest, Diagnostics *diag)
{
    Span text = manifest->source.text;
    json_error_t error;
    manifest->root = json_loadb(text.start, text.length, JSON_REJECT_DUPLICATES, &error);
    if (manifest->root) {
        json_decref(with_whole_numbers(manifest->root));
        return true;
    }
    size_t at = error.position > 0 ? (size_t)error.position - 1 : 0;
    diag_error(diag, place_in(&manifest->source, (Span){text.start + at, 0}), "this is not valid JSON: %s",
               error.text);
    switch (text.length == 0 ? json_error_premature_end_of_input : json_error_code(&error)) {
    case json_error_duplicate_key: diag_help(diag, "keep one of the two"); break;
    case json_error_invalid_utf8: diag_help(diag, "save the file as UTF-8"); break;
    case json_error_premature_end_of_input:
        diag_help(diag, "close every bracket; the shortest manifest is {\"format\": 1}");
        break;
    default:
        diag_help(diag, "JSON has straight double quotes, commas between items but none after the last, "
                        "/ in paths, and no comments");
    }
    return false;
}

bool project_check_folder(const char *folder, Diagnostics *diag)
{
    char *path = string_format("%s/" MANIFEST_NAME, folder);
    bool exists = file_exists(path);
    free(path);
    if (!exists) {
        diag_error(diag, place_file(folder), "this is not a project: %s",
                   file_is_folder(folder) ? "it has no " MANIFEST_NAME
                   : file_exists(folder)  ? "it is a file"
                                          : "there is no such folder");
        diag_help(diag, "name the folder that holds " MANIFEST_NAME ", or start one with `zilch new DIR`");
    }
    return exists;
}

bool manifest_read(Manifest *manifest, const char *folder, Diagnostics *diag)
{
    *manifest = (Manifest){.folder = folder};
    const char *path = project_path(&manifest->memory, folder, MANIFEST_NAME);
    if (!project_check_folder(folder, diag)) {
        return false;
    }
    LIST_ADD(&manifest->memory, manifest->sources) = (Listed){"src", place_file(path)};
    LIST_ADD(&manifest->memory, manifest->assets) = (Listed){"assets", place_file(path)};
    return file_read_text(path, MANIFEST_MAX_SIZE, &manifest->content, &manifest->source, diag) &&
           parse(manifest, diag) && read_root(manifest, diag);
}

void manifest_free(Manifest *manifest)
{
    json_decref(manifest->root);
    buffer_free(&manifest->content);
    arena_free(&manifest->memory);
}

const char *project_path(Arena *arena, const char *folder, const char *path)
{
    bool alone = *path == '/' || strcmp(folder, ".") == 0;
    char *joined =
        string_format("%s%s%s", alone ? "" : folder, alone || !*path_name(folder) ? "" : "/", path);
    const char *kept = arena_string(arena, span_of(joined));
    free(joined);
    return kept;
}
