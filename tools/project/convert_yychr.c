// Makes assets of YY-CHR's files. Other programs also write .pal and .dat files, so a project that has no
// patterns is not troubled by those that it cannot use.
#include "tools/project/convert_yychr.h"

#include <string.h>

#include "base/file.h"
#include "tools/assets/yychr.h"

enum {
    PATTERNS_MAX_COUNT = 64 * PATTERNS_PER_BANK,
    TAG_PATTERNS = 'P',
    TAG_COLOURS = 'C',
    TAG_PALETTES = 'E'
};

static bool append_table(Buffer *table, const Asset *asset, ZilchBytes file, Diagnostics *diag)
{
    if (asset->kind == ASSET_PATTERNS) {
        return yychr_append_patterns(table, asset->path, file, diag);
    }
    if (asset->kind == ASSET_PALETTES) {
        return yychr_read_palettes(buffer_extend(table, YYCHR_ENTRIES), asset->path, file, diag);
    }
    uint16_t colours[YYCHR_COLOURS];
    bool ok = yychr_read_colours(colours, asset->path, file, diag);
    for (int i = 0; ok && i < YYCHR_COLOURS; i++) {
        buffer_append_le16(table, colours[i]);
    }
    return ok;
}

static bool is_usable(const Asset *asset)
{
    Buffer file = {0}, table = {0};
    Diagnostics unheard = {0};
    bool ok = file_read(asset->path, YYCHR_MAX_FILE_SIZE, &file, &unheard) &&
              append_table(&table, asset, buffer_bytes(&file), &unheard);
    diag_free(&unheard);
    buffer_free(&table);
    buffer_free(&file);
    return ok;
}

// YY-CHR saves ship.nes.pal beside ship.nes. Its name is SHIP, unless there is a ship.pal too.
static void shorten_name(Assets *assets, Asset *asset)
{
    const char *extension = path_extension(asset->path), *inner = extension - strlen(".nes");
    size_t length = strlen(asset->name);
    if (json_object_get(asset->settings, "name") || length <= strlen("_NES") ||
        extension - path_name(asset->path) <= (ptrdiff_t)strlen(".nes") ||
        !span_is((Span){inner, strlen(".nes")}, ".nes")) {
        return;
    }
    const char *name = arena_string(&assets->memory, (Span){asset->name, length - strlen("_NES")});
    for (size_t i = 0; i < assets->list.count; i++) {
        if (assets->list.items[i].kind == asset->kind && strcmp(assets->list.items[i].name, name) == 0) {
            return;
        }
    }
    asset->name = name;
}

void yychr_settle_assets(Assets *assets, Diagnostics *diag)
{
    bool has_patterns = false;
    for (size_t i = 0; i < assets->list.count; i++) {
        has_patterns |= assets->list.items[i].kind == ASSET_PATTERNS;
    }
    for (size_t i = 0; i < assets->list.count; i++) {
        Asset *asset = &assets->list.items[i];
        if (asset->kind != ASSET_COLOURS && asset->kind != ASSET_PALETTES) {
            continue;
        }
        if (has_patterns || json_object_get(asset->settings, "kind") || is_usable(asset)) {
            shorten_name(assets, asset);
            continue;
        }
        if (asset->kind == ASSET_PALETTES) {
            diag_warning(diag, place_file(asset->path), "this file is left out: it is no .dat of YY-CHR");
            diag_help(diag,
                      "move it to a folder called data to keep its bytes; or begin its name with _ to say "
                      "that it is no asset");
        }
        asset->kind = ASSET_IGNORED;
    }
}

bool convert_yychr(Asset *asset)
{
    Buffer file = {0};
    Part *part = asset_add_part(asset, PART_YYCHR, span_of(""));
    bool ok = asset_read(asset, asset->path, YYCHR_MAX_FILE_SIZE, &file) &&
              append_table(&part->table, asset, buffer_bytes(&file), &asset->diag);
    buffer_free(&file);
    if (!ok) {
        diag_help(&asset->diag, "or begin its name with _ to say that it is no asset");
        return false;
    }
    part->facts.count =
        asset->kind == ASSET_PATTERNS ? (int)(part->table.size / PATTERN_SIZE) : YYCHR_COLOURS;
    if (part->facts.count > PATTERNS_MAX_COUNT) {
        diag_error(&asset->diag, place_file(asset->path), "there are %d patterns, and the limit is %d",
                   part->facts.count, PATTERNS_MAX_COUNT);
        diag_help(&asset->diag, "split it into several files");
        return false;
    }
    return true;
}

Entry yychr_place(Rom *rom, const Asset *asset, const Part *part)
{
    ZilchBytes bytes = buffer_bytes(&part->table);
    bool is_patterns = asset->kind == ASSET_PATTERNS;
    return (Entry){.table = is_patterns ? rom_add_banks(rom, bytes) : rom_add(rom, bytes),
                   .rows = (unsigned)part->facts.count,
                   .mode = is_patterns                    ? TAG_PATTERNS
                           : asset->kind == ASSET_COLOURS ? TAG_COLOURS
                                                          : TAG_PALETTES};
}
