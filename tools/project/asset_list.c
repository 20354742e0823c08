// Tells from a file's place, its name and the manifest what it is: docs/projects.md, "Kinds".
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/project/asset.h"
#include "tools/project/convert_yychr.h"
#include "tools/project/files.h"
#include "tools/project/names.h"

#define PICTURES ".png .bmp .aseprite .ase"

// What editors keep beside the files that a game uses.
#define WORKING_FILES                                                                                     \
    ".tsx .tsj .tx .tj .tiled-project .world .txt .md .license .psd .xcf .kra .ora .pdn .pxo .clip .svg " \
    ".gpl .adf .aup3 .ftm .0cc .dnm .fms .fur .dmf .py .sh .bat"

typedef struct KindWords {
    const char *words;
    AssetKind kind;
} KindWords;

static const KindWords kind_folders[] = {
    {"sprites", ASSET_SPRITE},   {"images", ASSET_IMAGE},
    {"fonts", ASSET_FONT},       {"tiles", ASSET_TILES},
    {"data", ASSET_DATA},        {"patterns", ASSET_PATTERNS},
    {"worlds", ASSET_WORLD},     {"actors", ASSET_ACTOR},
    {"tilesets", ASSET_IGNORED}, {"maps music songs sounds sfx", ASSET_PICTURE},
};

static const KindWords kind_extensions[] = {
    {PICTURES, ASSET_PICTURE}, {".tmx .tmj", ASSET_MAP},       {".mml .bgm .nsf .vgm .vgz", ASSET_SONG},
    {".wav", ASSET_SOUND},     {".bin .chr .csv", ASSET_DATA}, {".nes", ASSET_PATTERNS},
    {".pal", ASSET_COLOURS},   {".dat", ASSET_PALETTES},       {WORKING_FILES, ASSET_IGNORED},
};

static const KindWords *find_words(Span word, const KindWords *table, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (word_is_among(word, table[i].words)) {
            return &table[i];
        }
    }
    return NULL;
}

static Span folders_of(const char *path)
{
    return (Span){path, (size_t)(path_name(path) - path)};
}

// The kind that the nearest telling folder gives. Of those above what was listed, only the last counts.
static AssetKind kind_by_folder(ProjectFile file)
{
    AssetKind kind = ASSET_PICTURE;
    for (Span rest = folders_of(file.path), folder; span_take_word(&rest, "/", &folder);) {
        const KindWords *known = find_words(folder, kind_folders, COUNT_OF(kind_folders));
        if (known && known->kind != ASSET_PICTURE && folder.start + folder.length + 1 >= file.below) {
            kind = known->kind;
        }
    }
    return kind;
}

static AssetKind kind_by_convention(const Asset *asset, ProjectFile file, Diagnostics *diag)
{
    if (file.below[0] == '_' || strstr(file.below, "/_")) {
        return ASSET_IGNORED;
    }
    AssetKind by_folder = kind_by_folder(file);
    Span extension = span_of(path_extension(file.path));
    const KindWords *known = find_words(extension, kind_extensions, COUNT_OF(kind_extensions));
    if (by_folder == ASSET_DATA || (known && known->kind == ASSET_PICTURE) ||
        (known && known->kind == ASSET_MAP && by_folder == ASSET_WORLD)) {
        return by_folder;
    }
    if (!known && extension.length > 0) {
        diag_warning(diag, place_file(asset->path), "this file is left out: Zilch does not convert %s files",
                     extension.start);
        diag_help(diag, "%s; or begin its name with _ to say that it is no asset",
                  word_is_among(extension, ".jpg .jpeg .gif .webp .tga .tif .tiff") ? "save it as PNG"
                  : word_is_among(extension, ".mp3 .ogg .flac .aif .aiff .m4a")     ? "save it as WAV"
                  : span_is(extension, ".json") ? "end its name with .tmj if it is a Tiled map"
                                                : "move it to a folder called data to keep its bytes");
    }
    return known ? known->kind : ASSET_IGNORED;
}

static AssetKind kind_of(const Asset *asset, ProjectFile file, Diagnostics *diag)
{
    const char *given = json_string_value(json_object_get(asset->settings, "kind"));
    for (AssetKind kind = 0; given && kind < COUNT_OF(asset_kind_names); kind++) {
        if (strcmp(given, asset_kind_names[kind]) == 0) {
            return kind;
        }
    }
    return kind_by_convention(asset, file, diag);
}

// The file's name without its extension. A frame size at the end of that, as in "coin.16x16", becomes a
// setting.
static Span take_stem(Asset *asset)
{
    const char *name = path_name(asset->path);
    Span stem = {name, (size_t)(path_extension(name) - name)}, size = stem;
    for (Span rest = stem; span_take_word(&rest, ".", &size) && rest.length > 0;) {
    }
    Span width_text, height_text, rest = size;
    uint64_t width, height;
    if (size.start == name || !path_has_extension(name, PICTURES) ||
        !span_take_word(&rest, "xX", &width_text) || !span_take_word(&rest, "xX", &height_text) ||
        !span_to_number(width_text, 10, UINT16_MAX, &width) ||
        !span_to_number(height_text, 10, UINT16_MAX, &height) || width == 0 || height == 0) {
        return stem;
    }
    if (!json_object_get(asset->settings, "frame")) {
        json_object_set_new(asset->settings, "frame", json_pack("[ii]", (int)width, (int)height));
    }
    return (Span){name, (size_t)(size.start - name)};
}

static void give_name(Assets *assets, Asset *asset, ProjectFile file, Diagnostics *diag)
{
    Buffer name = {0};
    Span stem = take_stem(asset);
    const char *given = json_string_value(json_object_get(asset->settings, "name"));
    for (Span rest = folders_of(file.below), folder; !given && span_take_word(&rest, "/", &folder);) {
        if (!find_words(folder, kind_folders, COUNT_OF(kind_folders))) {
            identifier_append(&name, folder);
        }
    }
    identifier_append(&name, given ? span_of(given) : stem);
    if (name.size == 0) {
        diag_error(diag, place_file(asset->path),
                   "code could not refer to this: its name has no letter or digit");
        diag_help(diag, "rename it, or give it a \"name\" under \"settings\" in " MANIFEST_NAME);
    }
    asset->name = arena_string(&assets->memory, span_of(buffer_text(&name)));
    buffer_free(&name);
}

// A rule is for a file, for all in a folder, or for those that a pattern matches.
static bool rule_applies(const SettingsRule *rule, const char *path)
{
    size_t length = strlen(rule->files.path);
    return (strncmp(rule->files.path, path, length) == 0 && (path[length] == '\0' || path[length] == '/')) ||
           fnmatch(rule->files.path, path, 0) == 0;
}

static void check_rule(const SettingsRule *rule, const FileSearch *search, Diagnostics *diag)
{
    Suggestion suggestion = {.word = span_of(rule->files.path)};
    for (size_t i = 0; i < search->found.count; i++) {
        if (rule_applies(rule, search->found.items[i].path)) {
            return;
        }
    }
    if (path_is_pattern(rule->files.path)) {
        diag_warning(diag, rule->files.place, "no asset matches \"%s\"", rule->files.path);
    } else {
        diag_error(diag, rule->files.place, "there is no asset \"%s\"", rule->files.path);
    }
    for (size_t i = 0; i < search->found.count; i++) {
        ProjectFile file = search->found.items[i];
        if (strcmp(path_name(file.path), path_name(rule->files.path)) == 0) {
            suggestion.best = span_of(file.path);
            break;
        }
        suggestion_offer(&suggestion, span_of(file.path));
    }
    if (!diag_suggest(diag, &suggestion)) {
        diag_help(diag, "give its path from the project's folder, such as \"assets/hero.png\"");
    }
}

// A rule for many files may have settings that suit only some, but one for a single file may not.
static void check_settings(const SettingsRule *rule, const Asset *asset, bool may_be_world, Diagnostics *diag)
{
    static const char *const unsuited[] = {
        [ASSET_SPRITE] = "first",
        [ASSET_IMAGE] = "frame animations first",
        [ASSET_FONT] = "frame animations",
        [ASSET_TILES] = "frame animations first",
        [ASSET_MAP] = "frame animations first",
        [ASSET_SONG] = "scene transparent frame animations first",
        [ASSET_SOUND] = "scene transparent frame animations first",
        [ASSET_DATA] = "scene transparent frame animations first",
        [ASSET_PATTERNS] = "scene transparent frame animations first",
        [ASSET_COLOURS] = "scene transparent frame animations first",
        [ASSET_PALETTES] = "scene transparent frame animations first",
        [ASSET_WORLD] = "frame animations first",
        [ASSET_ACTOR] = "scene first",
        [ASSET_IGNORED] = "",
        [ASSET_PICTURE] = "first",
    };
    for (void *at = json_object_iter(rule->settings); at; at = json_object_iter_next(rule->settings, at)) {
        const char *key = json_object_iter_key(at);
        bool is_for_worlds = word_is_among(span_of(key), "palettes spare_palettes reduce_colours");
        if (is_for_worlds ? !may_be_world && asset->kind != ASSET_IGNORED
                          : word_is_among(span_of(key), unsuited[asset->kind])) {
            diag_error(diag, rule->files.place, "\"%s\" means nothing for a file of the kind \"%s\"", key,
                       asset_kind_names[asset->kind == ASSET_PICTURE ? ASSET_SPRITE : asset->kind]);
            diag_help(diag, "remove it, or give the file another \"kind\"");
        }
    }
}

static void add_asset(Assets *assets, const Manifest *manifest, ProjectFile file, Diagnostics *diag)
{
    Asset asset = {
        .path = project_path(&assets->memory, manifest->folder, file.path),
        .listed_path = file.path,
        .settings = memory_checked(json_object()),
        .background = manifest->background,
    };
    for (size_t i = 0; i < manifest->rules.count; i++) {
        if (rule_applies(&manifest->rules.items[i], file.path)) {
            json_object_update(asset.settings, manifest->rules.items[i].settings);
        }
    }
    asset.kind = kind_of(&asset, file, diag);
    bool may_be_world = asset.kind == ASSET_WORLD || manifest->machine == MACHINE_GBC;
    if (asset.kind == ASSET_WORLD && manifest->machine == MACHINE_GBC) {  // where every map and image is one
        asset.kind = path_has_extension(file.path, ".tmx .tmj") ? ASSET_MAP
                     : json_object_get(asset.settings, "kind")  ? ASSET_IMAGE
                                                                : ASSET_PICTURE;
    }
    for (size_t i = 0; i < manifest->rules.count; i++) {
        if (strcmp(manifest->rules.items[i].files.path, file.path) == 0) {
            check_settings(&manifest->rules.items[i], &asset, may_be_world, diag);
        }
    }
    if (asset.kind == ASSET_IGNORED) {
        json_decref(asset.settings);
        return;
    }
    give_name(assets, &asset, file, diag);
    // Threads must share no JSON value, as writing one out marks it.
    json_t *shared = asset.settings;
    asset.settings = memory_checked(json_deep_copy(shared));
    json_decref(shared);
    LIST_ADD(&assets->memory, assets->list) = asset;
}

bool assets_list(Assets *assets, const Manifest *manifest, Strings *visited, Diagnostics *diag)
{
    unsigned errors = diag->errors;
    FileSearch search = {.folder = manifest->folder, .memory = &assets->memory, .visited = visited};
    if (!files_find(&search, &manifest->assets, diag)) {
        return false;
    }
    for (size_t i = 0; i < manifest->rules.count && !diag_is_full(diag); i++) {
        check_rule(&manifest->rules.items[i], &search, diag);
    }
    for (size_t i = 0; i < search.found.count; i++) {
        add_asset(assets, manifest, search.found.items[i], diag);
    }
    yychr_settle_assets(assets, diag);
    return diag->errors == errors;
}

void assets_free(Assets *assets)
{
    for (size_t i = 0; i < assets->list.count; i++) {
        asset_forget(&assets->list.items[i]);
        json_decref(assets->list.items[i].settings);
    }
    arena_free(&assets->memory);
}
