// Each key of the manifest has a function that checks its value, and keeps it if it is the project's own.
#include "tools/project/manifest.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/json_reader.h"
#include "core/bytes.h"
#include "tools/assets/drawing.h"

const char *const asset_kind_names[ASSET_PICTURE] = {"sprite",   "image", "font",  "tiles",    "map",
                                                     "song",     "sound", "data",  "patterns", "colours",
                                                     "palettes", "world", "actor", "ignore"};

// ---- Values

static bool are_numbers(const json_t *list, json_int_t least, json_int_t most)
{
    size_t good = 0;
    while (json_is_between(json_array_get(list, good), least, most)) {
        good++;
    }
    return good > 0 && good == json_array_size(list);
}

static bool is_colour(const JsonMember *member)
{
    int32_t rgb;
    return json_member_is_text(member) && colour_parse(json_string_value(member->value), &rgb);
}

static bool is_kind(const JsonMember *member)
{
    for (size_t i = 0; json_member_is_text(member) && i < COUNT_OF(asset_kind_names); i++) {
        if (strcmp(json_string_value(member->value), asset_kind_names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_frame_size(const JsonMember *member)
{
    return json_array_size(member->value) == 2 && are_numbers(member->value, 1, SPRITE_MAX_SIDE);
}

static bool is_frame_list(const JsonMember *member)
{
    return are_numbers(member->value, 0, SPRITE_MAX_FRAMES - 1);
}

static bool is_duration(const JsonMember *member)
{
    return json_is_between(member->value, 1, UINT16_MAX);
}

static bool is_byte(const JsonMember *member)
{
    return json_is_between(member->value, 0, UINT8_MAX);
}

static bool is_palette_count(const JsonMember *member)
{
    return json_is_between(member->value, 1, 16);
}

static bool is_spare_count(const JsonMember *member)
{
    return json_is_between(member->value, 0, 15);
}

static bool is_boolean(const JsonMember *member)
{
    return json_is_boolean(member->value);
}

static bool are_animations(const JsonMember *holder)
{
    static const JsonKey keys[] = {
        {"frames", is_frame_list, "a list of frame numbers from 0 to 255, such as [0, 1, 2]"},
        {"ms", is_duration, "a whole number of milliseconds, from 1 to 65535"},
        {"loop", is_boolean, "true or false"},
    };
    for (JsonMember member = json_before(holder);
         json_is_object(holder->value) && json_next(holder, &member);) {
        if (!json_read_object(&member, keys, COUNT_OF(keys)) || !json_object_get(member.value, "frames")) {
            diag_error(member.diag, json_place(&member), "this animation lists no frames");
            diag_help(member.diag, "write it as {\"frames\": [0, 1, 2], \"ms\": 100}");
        }
    }
    return json_is_object(holder->value);
}

// ---- The project's own keys

static Manifest *manifest_of(const JsonMember *member)
{
    return member->context;
}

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

static bool read_listing(const JsonMember *holder, Listing *listing)
{
    Manifest *manifest = manifest_of(holder);
    listing->count = 0;
    for (JsonMember item = json_before(holder); json_is_array(holder->value) && json_next(holder, &item);) {
        if (!json_member_is_text(&item)) {
            return false;
        }
        Listed listed = {tidy_path(manifest, json_string_value(item.value)),
                         place_in(item.source, item.value_text)};
        LIST_ADD(&manifest->memory, *listing) = listed;
    }
    return json_is_array(holder->value);
}

static bool read_sources(const JsonMember *member)
{
    return read_listing(member, &manifest_of(member)->sources);
}

static bool read_assets(const JsonMember *member)
{
    return read_listing(member, &manifest_of(member)->assets);
}

static bool read_include(const JsonMember *member)
{
    Manifest *manifest = manifest_of(member);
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

static bool read_c_flags(const JsonMember *member)
{
    for (size_t i = 0; i < json_array_size(member->value); i++) {
        const char *flag = json_string_value(json_array_get(member->value, i));
        if (!flag || !*flag) {
            return false;
        }
        LIST_ADD(&manifest_of(member)->memory, manifest_of(member)->c_flags) = flag;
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

static bool read_defines(const JsonMember *holder)
{
    Manifest *manifest = manifest_of(holder);
    for (JsonMember member = json_before(holder);
         json_is_object(holder->value) && json_next(holder, &member);) {
        const char *text = json_string_value(member.value);
        Buffer define = {0};
        if (!is_identifier(member.key)) {
            diag_error(member.diag, json_place(&member), "\"%s\" cannot be defined", member.key);
            diag_help(member.diag, "a name has letters, digits and _, and does not begin with a digit");
        } else if (text && !strpbrk(text, "\r\n")) {
            buffer_printf(&define, "%s=%s", member.key, text);
        } else if (json_is_integer(member.value)) {
            buffer_printf(&define, "%s=%lld", member.key, (long long)json_integer_value(member.value));
        } else if (json_is_true(member.value)) {
            buffer_printf(&define, "%s=1", member.key);
        } else if (!json_is_false(member.value)) {
            diag_error(member.diag, json_place(&member), "\"%s\" cannot have this value", member.key);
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

static bool read_background(const JsonMember *member)
{
    int32_t rgb = 0;
    bool ok = json_member_is_text(member) && colour_parse(json_string_value(member->value), &rgb);
    manifest_of(member)->background = colour_from_rgb((uint32_t)rgb);
    return ok;
}

static bool read_machine(const JsonMember *member)
{
    static const char *const names[] = {[MACHINE_CONSOLE] = "console",
                                        [MACHINE_GBC] = "gbc",
                                        [MACHINE_OLED] = "oled",
                                        [MACHINE_OLED_32K] = "oled-32k"};
    for (ProjectMachine machine = 0; json_member_is_text(member) && machine < COUNT_OF(names); machine++) {
        if (strcmp(json_string_value(member->value), names[machine]) == 0) {
            manifest_of(member)->machine = machine;
            return true;
        }
    }
    return false;
}

static bool read_layout(const JsonMember *member)
{
    if (json_member_is_text(member)) {
        manifest_of(member)->layout =
            (Listed){tidy_path(manifest_of(member), json_string_value(member->value)), json_place(member)};
    }
    return json_member_is_text(member);
}

static bool read_title(const JsonMember *member)
{
    manifest_of(member)->title = json_string_value(member->value);
    return json_member_is_text(member);
}

static bool read_id(const JsonMember *member)
{
    manifest_of(member)->id = json_string_value(member->value);
    return json_member_is_text(member);
}

static bool read_icon(const JsonMember *member)
{
    Manifest *manifest = manifest_of(member);
    if (json_member_is_text(member)) {
        manifest->icon = project_path(&manifest->memory, manifest->folder,
                                      tidy_path(manifest, json_string_value(member->value)));
    }
    return json_member_is_text(member);
}

static bool read_settings(const JsonMember *holder)
{
    static const JsonKey keys[] = {
        {"kind", is_kind,
         "sprite, image, font, tiles, map, song, sound, data, patterns, colours, palettes, world, actor or "
         "ignore, in quotes"},
        {"name", json_member_is_text, "a name in quotes, such as \"hero\""},
        {"scene", json_member_is_text, "a name in quotes, such as \"cave\""},
        {"transparent", is_colour, "a colour such as \"#ff00ff\""},
        {"frame", is_frame_size, "a width and a height of up to 128 pixels, such as [16, 16]"},
        {"animations", are_animations, "an object such as {\"walk\": {\"frames\": [0, 1]}}"},
        {"first", is_byte, "a character's code, from 0 to 255"},
        {"palettes", is_palette_count, "how many the map may use on one screen, from 1 to 16"},
        {"spare_palettes", is_spare_count, "how many are kept for changed cells, from 0 to 15"},
        {"reduce_colours", is_boolean, "true or false"},
    };
    Manifest *manifest = manifest_of(holder);
    for (JsonMember member = json_before(holder);
         json_is_object(holder->value) && json_next(holder, &member);) {
        if (!json_read_object(&member, keys, COUNT_OF(keys))) {
            diag_error(member.diag, json_place(&member), "a file's settings go in braces");
            diag_help(member.diag, "write them as \"%s\": {\"kind\": \"sprite\"}", member.key);
        }
        SettingsRule rule = {{tidy_path(manifest, member.key), json_place(&member)}, member.value};
        LIST_ADD(&manifest->memory, manifest->rules) = rule;
    }
    return json_is_object(holder->value);
}

static bool is_format(const JsonMember *member)
{
    return json_is_between(member->value, MANIFEST_FORMAT, MANIFEST_FORMAT);
}

static bool read_root(Manifest *manifest, Diagnostics *diag)
{
    static const JsonKey keys[] = {
        {"$schema", json_member_is_text, "the schema's path, in quotes"},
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
    manifest->root = json_parse(&manifest->source, "the shortest manifest is {\"format\": 1}", diag);
    JsonMember root = json_root(&manifest->source, manifest->root, manifest, diag);
    if (!manifest->root || !json_check_format(&root, "project", MANIFEST_FORMAT)) {
        return false;
    }
    unsigned errors = diag->errors;
    json_read_object(&root, keys, COUNT_OF(keys));
    if (!json_object_get(root.value, "format")) {
        diag_error(diag, json_place(&root), "the manifest does not say which format it has");
        diag_help(diag, "begin it with {\"format\": %d", MANIFEST_FORMAT);
    }
    return diag->errors == errors;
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
           read_root(manifest, diag);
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
