// Tells a layout the real sizes of a project's assets, within a build or outside one.
#include "tools/project/layout_step.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "core/bytes.h"

#define USUAL_LAYOUT "layout.json"
#define LAYOUT_PICTURE BUILD_FOLDER "/layout.svg"
#define LAYOUT_CACHE_FOLDER CACHE_FOLDER "/layout"

// The files of constants, by LayoutLanguage.
static const char *const constants_files[] = {GENERATED_FOLDER "/layout.h", GENERATED_FOLDER "/layout.inc"};

// ---- Sizes

// How the name of a part begins, if it is one that can be loaded.
static const char *prefix_of(const Asset *asset, PartKind kind)
{
    if (kind == PART_TILES) {
        return asset->kind == ASSET_FONT ? "FONT" : "TILES";
    }
    if (kind == PART_PICTURE) {
        return asset->kind == ASSET_MAP ? "MAP" : "IMAGE";
    }
    return kind == PART_SPRITE ? "SPRITE" : kind == PART_BYTES && asset->kind == ASSET_DATA ? "DATA" : NULL;
}

static LayoutAsset measure_part(const Asset *asset, const Part *part)
{
    const PartFacts *facts = &part->facts;
    if (facts->kind == PART_SPRITE) {
        return (LayoutAsset){.bytes = facts->columns * facts->rows * PATTERN_SIZE,
                             .columns = facts->columns,
                             .rows = facts->rows,
                             .frames = facts->count};
    }
    size_t bytes = facts->kind == PART_BYTES ? part->table.size : part->patterns.size;
    for (part++; part < asset->parts + asset->part_count && part->facts.kind == PART_PAGE; part++) {
        bytes = part->patterns.size > bytes ? part->patterns.size : bytes;  // one page is seen at a time
    }
    return (LayoutAsset){.bytes = (int64_t)bytes};
}

static void measure(const Assets *assets, const AssetRom *rom, LayoutAssets *sizes, Arena *memory)
{
    sizes->numbers = memory_checked(json_object());
    sizes->files = memory_checked(json_object());
    for (size_t i = 0; i < rom->constants.list.count; i++) {
        const Constant *constant = &rom->constants.list.items[i];
        json_object_set_new(sizes->numbers, constant->name, json_integer(constant->value));
        if (constant->path) {
            json_object_set_new(sizes->files, constant->name, json_string_nocheck(constant->path));
        }
    }
    for (size_t i = 0; i < assets->list.count; i++) {
        const Asset *asset = &assets->list.items[i];
        for (size_t k = 0; k < asset->part_count; k++) {
            const Part *part = &asset->parts[k];
            const char *prefix = prefix_of(asset, part->facts.kind);
            if (prefix) {
                Buffer name = {0};
                buffer_printf(&name, "%s_%s", prefix, asset->name);
                identifier_append(&name, (Span){buffer_text(&part->label), part->label.size});
                LayoutAsset size = measure_part(asset, part);
                size.name = arena_string(memory, span_of(buffer_text(&name)));
                size.path = asset->path;
                LIST_ADD(memory, sizes->list) = size;
                buffer_free(&name);
            }
        }
    }
}

// ---- In a build

static const LayoutAssets *give_sizes(void *sizes)
{
    return sizes;
}

static bool write_results(const Builder *builder, Layout *layout)
{
    Buffer text = {0};
    layout_draw(layout, &text);
    bool ok = builder_write(builder, LAYOUT_PICTURE, buffer_bytes(&text)) && layout->has_passed;
    for (size_t i = 0; ok && i < COUNT_OF(constants_files); i++) {
        buffer_truncate(&text, 0);
        layout_write_constants(layout, (LayoutLanguage)i, &text);
        ok = builder_write(builder, constants_files[i], buffer_bytes(&text));
    }
    if (!layout->has_passed) {
        diag_info(builder->diag, "%s shows the layout", builder_path(builder, LAYOUT_PICTURE));
    }
    buffer_free(&text);
    return ok;
}

bool layout_step(const Builder *builder, const Assets *assets, const AssetRom *rom)
{
    Listed listed = builder->manifest.layout;
    const char *path = builder_path(builder, listed.path ? listed.path : USUAL_LAYOUT);
    builder_note_input(builder, path);
    if (!file_exists(path)) {
        for (size_t i = 0; i < COUNT_OF(constants_files); i++) {
            remove(builder_path(builder,
                                constants_files[i]));  // code must not go on using a layout that is gone
        }
        remove(builder_path(builder, LAYOUT_PICTURE));
        if (listed.path) {
            diag_error(builder->diag, listed.place, "there is no file \"%s\"", listed.path);
            diag_help(builder->diag, "paths start from the folder that holds " MANIFEST_NAME);
        }
        return !listed.path;
    }
    LayoutAssets sizes = {0};
    if (assets) {
        measure(assets, rom, &sizes, &builder->build->memory);
    }
    LayoutOptions options = {.find_assets = give_sizes, .context = &sizes, .shares_names_with_assets = true};
    Layout layout;
    bool ok = builder_copy_from_sdk(builder, "layout.schema.json", EDITOR_FOLDER);
    layout_load(&layout, path, &options, builder->diag);
    ok = ok && layout.is_placed && write_results(builder, &layout);
    layout_free(&layout);
    json_decref(sizes.numbers);
    json_decref(sizes.files);
    return ok;
}

// ---- Outside a build

// The nearest folder with a manifest, from the layout's own upward; or NULL.
static const char *find_project(LayoutProject *project)
{
    char *beside = path_beside(project->layout_path, "");
    const char *folder = arena_string(&project->memory, span_of(*beside ? beside : "."));
    free(beside);
    for (int depth = 0; depth < PROJECT_MAX_NESTING; depth++) {
        if (file_exists(project_path(&project->memory, folder, MANIFEST_NAME))) {
            return folder;
        }
        folder = project_path(&project->memory, folder, "..");
    }
    return NULL;
}

const LayoutAssets *layout_project_find_assets(void *context)
{
    LayoutProject *project = context;
    Diagnostics *diag = project->diag;
    const char *folder = find_project(project);
    Strings visited = {0};
    if (!folder || !manifest_read(&project->manifest, folder, diag) ||
        !assets_list(&project->assets, &project->manifest, &visited, diag)) {
        return NULL;
    }
    const char *cache = project_path(&project->memory, folder, LAYOUT_CACHE_FOLDER);
    if (!folder_make(cache)) {
        diag_error(diag, place_file(cache), "cannot make the folder: %s", strerror(errno));
        return NULL;
    }
    if (!assets_convert(&project->assets, cache, project->stamp, diag) ||
        !asset_rom_make(&project->rom, &project->assets, project->manifest.background, diag)) {
        return NULL;
    }
    measure(&project->assets, &project->rom, &project->sizes, &project->memory);
    return &project->sizes;
}

void layout_project_free(LayoutProject *project)
{
    json_decref(project->sizes.numbers);
    json_decref(project->sizes.files);
    asset_rom_free(&project->rom);
    assets_free(&project->assets);
    manifest_free(&project->manifest);
    arena_free(&project->memory);
}
