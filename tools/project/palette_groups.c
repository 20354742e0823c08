// Sorts assets into groups, and fits each group's palettes after those that it must leave alone.
#include "tools/project/palette_groups.h"

#include <string.h>

#include "tools/project/names.h"

enum { MAX_USERS_LISTED = 8 };

const Palette *palette_group_find(const PaletteGroup *group, const Palette *need, uint8_t *number)
{
    for (; group; group = group->outer) {
        for (size_t i = 0; i < group->count; i++) {
            if (palette_covers(&group->palettes[i], need)) {
                *number = (uint8_t)(group->first + i);
                return &group->palettes[i];
            }
        }
    }
    return NULL;
}

const Palette *palette_groups_find_counted(const PaletteGroups *groups, const Palette *need, uint8_t *number)
{
    for (size_t i = 0; i < groups->counted.count; i++) {
        if (palette_covers(&groups->counted.items[i], need)) {
            *number = (uint8_t)(i + 1);
            return &groups->counted.items[i];
        }
    }
    return NULL;
}

// Actors share a palette where their colours fit in one, so that more can be on the screen together.
static bool count_palette(PaletteGroups *groups, Arena *memory, const Palette *need)
{
    for (size_t i = 0; i < groups->counted.count; i++) {
        Palette both[] = {groups->counted.items[i], *need}, fitted[PALETTE_COUNT];
        uint8_t homes[2];
        if (palette_fit(fitted, both, 2, ZERO_UNSEEN, homes) == 1) {
            groups->counted.items[i] = fitted[0];
            return true;
        }
    }
    LIST_ADD(memory, groups->counted) = *need;
    return groups->counted.count <= UINT8_MAX;
}

static bool count_actors_palettes(PaletteGroups *groups, Assets *assets, Diagnostics *diag)
{
    for (size_t i = 0; i < assets->list.count; i++) {
        const Asset *asset = &assets->list.items[i];
        for (size_t n = 0; asset->kind == ASSET_ACTOR && n < part_palette_count(asset->parts); n++) {
            if (!count_palette(groups, &assets->memory, &part_palettes(asset->parts)[n])) {
                diag_error(diag, place_file(asset->path), "with this the actors need over %d palettes",
                           UINT8_MAX);
                diag_help(diag, "let more of them share colours");
                return false;
            }
        }
    }
    return true;
}

static PaletteGroup *add_group(PaletteGroups *groups, Arena *memory, const PaletteGroup *outer,
                               const Asset *member)
{
    PaletteGroup *group = ARENA_NEW(memory, PaletteGroup);
    group->outer = outer;
    group->first_member = member;
    LIST_ADD(memory, groups->list) = group;
    return group;
}

static PaletteGroup *scene_of(PaletteGroups *groups, Arena *memory, const Asset *asset)
{
    const char *text = json_string_value(json_object_get(asset->settings, "scene"));
    if (!text) {
        return groups->list.items[0];
    }
    Buffer name = {0};
    identifier_append(&name, span_of(text));
    PaletteGroup *scene = NULL;
    for (size_t i = 0; !scene && i < groups->list.count; i++) {
        PaletteGroup *group = groups->list.items[i];
        scene = group->scene && strcmp(group->scene, buffer_text(&name)) == 0 ? group : NULL;
    }
    if (!scene) {
        scene = add_group(groups, memory, groups->list.items[0], asset);
        scene->scene = arena_string(memory, span_of(buffer_text(&name)));
    }
    buffer_free(&name);
    return scene;
}

static size_t palettes_of_asset(const Asset *asset)
{
    size_t count = 0;
    for (size_t i = 0; asset->kind != ASSET_ACTOR && i < asset->part_count; i++) {
        count += part_palette_count(&asset->parts[i]);
    }
    return count;
}

// Names the assets that could be on the screen with a group, those that need the most palettes first.
static void refuse(const PaletteGroups *groups, const Assets *assets, const PaletteGroup *group,
                   Diagnostics *diag)
{
    bool is_picture = group->outer && !group->scene;
    diag_error(diag, is_picture ? place_file(group->first_member->path) : NOWHERE,
               "the console's %d palettes are too few for %s%s and all that can be seen with it",
               PALETTE_COUNT,
               is_picture     ? "this"
               : group->scene ? "the scene "
                              : "the art",
               group->scene ? group->scene : "");
    int listed = 0;
    for (size_t size = 2 * PALETTE_COUNT; size > 0; size--) {
        for (size_t i = 0; i < assets->list.count && listed < MAX_USERS_LISTED; i++) {
            const PaletteGroup *its = groups->of_asset[i];
            bool seen = its == group || its == group->outer || !its->outer ||
                        (is_picture && its->scene && !group->outer->scene);
            if (seen && palettes_of_asset(&assets->list.items[i]) == size) {
                diag_note(diag, place_file(assets->list.items[i].path), "by itself this needs %zu", size);
                listed++;
            }
        }
    }
    diag_help(diag, "share more colours; or give things that are never seen together each a \"scene\" under "
                    "\"settings\" in " MANIFEST_NAME);
}

static bool fit_group(PaletteGroups *groups, Assets *assets, PaletteGroup *group, Diagnostics *diag)
{
    LIST_OF(Palette) needs = {0};
    for (size_t i = 0; i < assets->list.count; i++) {
        const Asset *asset = &assets->list.items[i];
        bool is_member = groups->of_asset[i] == group && asset->kind != ASSET_ACTOR;
        for (size_t k = 0; is_member && k < asset->part_count; k++) {
            const Palette *palettes = part_palettes(&asset->parts[k]);
            for (size_t n = 0; n < part_palette_count(&asset->parts[k]); n++) {
                uint8_t number;
                if (!palette_group_find(group->outer, &palettes[n], &number)) {
                    LIST_ADD(&assets->memory, needs) = palettes[n];
                }
            }
        }
    }
    uint8_t *homes = arena_new(&assets->memory, needs.count, 1);
    group->count = palette_fit(group->palettes, needs.items, needs.count, ZERO_BACKGROUND, homes);
    if (group->first + group->count > PALETTE_COUNT) {
        refuse(groups, assets, group, diag);
        return false;
    }
    size_t end = group->first + group->count;
    groups->first_free = end > groups->first_free ? end : groups->first_free;
    return true;
}

// An empty BG shows colour 0 of palette 0, so a palette with the background there goes first. If none has,
// an empty one does, while there is room.
static void put_background_first(PaletteGroup *common, uint16_t background, bool has_room)
{
    size_t found = 0;
    while (found < common->count && (common->palettes[found].used & 1) &&
           common->palettes[found].colours[0] != background) {
        found++;
    }
    if (found == common->count) {
        if (!has_room) {
            return;
        }
        common->palettes[common->count++] = (Palette){0};
    }
    Palette first = common->palettes[0];
    common->palettes[0] = common->palettes[found];
    common->palettes[found] = first;
}

bool palette_groups_make(PaletteGroups *groups, Assets *assets, uint16_t background, Diagnostics *diag)
{
    Arena *memory = &assets->memory;
    *groups = (PaletteGroups){.of_asset = arena_new(memory, assets->list.count, sizeof(PaletteGroup *))};
    PaletteGroup *common = add_group(groups, memory, NULL, NULL);
    for (size_t i = 0; i < assets->list.count; i++) {
        groups->of_asset[i] = scene_of(groups, memory, &assets->list.items[i]);
    }
    size_t pictures_start = groups->list.count;
    for (size_t i = 0; i < assets->list.count; i++) {
        const Asset *asset = &assets->list.items[i];
        if (asset->part_count > 0 && asset->parts[0].facts.covers_screen) {
            groups->of_asset[i] = add_group(groups, memory, groups->of_asset[i], asset);
        }
    }
    // Each group is fitted from where it may begin, and then all make way for the background if they can.
    size_t scenes_end = 0;
    for (size_t i = 0; i < groups->list.count; i++) {
        PaletteGroup *group = groups->list.items[i];
        if (group->outer) {
            bool after_scenes = i >= pictures_start && group->outer == common;
            group->first = after_scenes ? scenes_end : group->outer->first + group->outer->count;
        }
        if (!fit_group(groups, assets, group, diag)) {
            return false;
        }
        scenes_end = i < pictures_start ? groups->first_free : scenes_end;
    }
    size_t before = common->count;
    put_background_first(common, background, groups->first_free < PALETTE_COUNT);
    for (size_t i = 1; i < groups->list.count; i++) {
        groups->list.items[i]->first += common->count - before;
    }
    groups->first_free += common->count - before;
    return count_actors_palettes(groups, assets, diag);
}
