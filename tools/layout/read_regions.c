// Reads a memory's regions, and what they hold: parts, overlays, sheets and a pool's objects.
#include <string.h>

#include "core/bytes.h"
#include "tools/layout/stages.h"

#define NAMES_WANTED "a region's name in quotes, or a list of them"
#define SCENES_WANTED "a scene or a group in quotes, or a list of them"
#define SHAPE_WANTED "columns and rows from 1 to 64, such as [2, 2]"
#define ASSET_WANTED "an asset's name in quotes, such as \"SPRITE_HERO\""

static Region *region_of(const JsonMember *member)
{
    return ((Reading *)member->context)->region;
}

static Layout *layout_of(const JsonMember *member)
{
    return ((Reading *)member->context)->layout;
}

static bool read_name(const JsonMember *member, Written *name)
{
    *name = (Written){member->value, member->span, member->value_text};
    return json_member_is_text(member);
}

bool read_names(const JsonMember *member, WrittenList *names)
{
    Written name;
    if (read_name(member, &name)) {
        LIST_ADD(&layout_of(member)->arena, *names) = name;
    }
    for (JsonMember item = json_before(member); json_is_array(member->value) && json_next(member, &item);) {
        if (!read_name(&item, &name)) {
            return false;
        }
        LIST_ADD(&layout_of(member)->arena, *names) = name;
    }
    return names->count > 0;
}

// ---- Keys

#define READS_INTO(function, reader, field)               \
    static bool function(const JsonMember *member)        \
    {                                                     \
        return reader(member, &region_of(member)->field); \
    }

READS_INTO(read_at, read_amount, at)
READS_INTO(read_address, read_amount, address)
READS_INTO(read_offset, read_amount, offset)
READS_INTO(read_size, read_amount, written_size)
READS_INTO(read_max, read_amount, max)
READS_INTO(read_align, read_amount, align)
READS_INTO(read_count, read_amount, count)
READS_INTO(read_max_sheets, read_amount, max_sheets)
READS_INTO(read_segment, read_amount, segment)
READS_INTO(read_after, read_names, after)
READS_INTO(read_before, read_names, before)
READS_INTO(read_borrows, read_names, borrows)
READS_INTO(read_beside, read_name, beside)
READS_INTO(read_until, read_name, until)
READS_INTO(read_asset, read_name, written_asset)
READS_INTO(read_listed, read_scene_set, listed)
READS_INTO(read_except, read_scene_set, excepted)

static bool read_shape(const JsonMember *member)
{
    const json_t *columns = json_array_get(member->value, 0), *rows = json_array_get(member->value, 1);
    if (json_array_size(member->value) != 2 || !json_is_between(columns, 1, LAYOUT_MAX_SIDE) ||
        !json_is_between(rows, 1, LAYOUT_MAX_SIDE)) {
        return false;
    }
    region_of(member)->columns = (int)json_integer_value(columns);
    region_of(member)->rows = (int)json_integer_value(rows);
    return true;
}

static bool read_gap(const JsonMember *member)
{
    region_of(member)->is_gap = json_is_true(member->value);
    return json_is_boolean(member->value);
}

static bool read_pool(const JsonMember *member)
{
    static const JsonKey keys[] = {
        {"segment", read_segment, AMOUNT_WANTED},
        {"objects", is_item_list, "a list such as [{\"name\": \"bat\", \"frame\": [2, 2], \"count\": 6}]"},
    };
    region_of(member)->is_pool = !json_is_false(member->value);
    return json_is_boolean(member->value) || json_read_object(member, keys, COUNT_OF(keys));
}

static const JsonKey region_keys[] = {
    {"name", json_member_is_text, "a name in quotes"},
    {"about", json_member_is_text, "a note in quotes"},
    {"at", read_at, AMOUNT_WANTED},
    {"address", read_address, "a byte's address, such as \"0xC000\""},
    {"offset", read_offset, AMOUNT_WANTED},
    {"after", read_after, NAMES_WANTED},
    {"before", read_before, NAMES_WANTED},
    {"beside", read_beside, "a rectangle's name in quotes"},
    {"align", read_align, AMOUNT_WANTED},
    {"size", read_size, AMOUNT_WANTED},
    {"max", read_max, AMOUNT_WANTED},
    {"until", read_until, "a region's name in quotes, or \"end\""},
    {"rectangle", read_shape, SHAPE_WANTED},
    {"asset", read_asset, ASSET_WANTED},
    {"scenes", read_listed, SCENES_WANTED},
    {"except", read_except, SCENES_WANTED},
    {"borrows", read_borrows, NAMES_WANTED},
    {"gap", read_gap, "true or false"},
    {"parts", is_item_list, "a list such as [{\"name\": \"cursor\", \"size\": 4}]"},
    {"overlays", is_item_list, "a list such as [{\"name\": \"health\", \"scenes\": \"boss\", \"size\": 16}]"},
    {"sheets", is_item_list, "a list such as [{\"name\": \"heart\", \"frame\": [2, 2], \"frames\": 4}]"},
    {"max_sheets", read_max_sheets, "a whole number, such as 24"},
    {"pool", read_pool, "true, or an object such as {\"segment\": 4}"},
};

static void read_sprite_keys(const JsonMember *member)
{
    const JsonKey keys[] = {
        {"name", json_member_is_text, "a name in quotes"},
        {"about", json_member_is_text, "a note in quotes"},
        {"size", read_size, AMOUNT_WANTED},
        {"frame", read_shape, SHAPE_WANTED},
        {region_of(member)->role == ROLE_SHEET ? "frames" : "count", read_count, "a whole number, such as 4"},
        {"asset", read_asset, ASSET_WANTED},
        {"scenes", read_listed, SCENES_WANTED},
        {"except", read_except, SCENES_WANTED},
    };
    json_read_object(member, keys, COUNT_OF(keys));
}

// ---- Keys that exclude each other

static bool is_given(const JsonMember *member, const char *key)
{
    const json_t *value = json_object_get(member->value, key);
    return value && !json_is_false(value);
}

static void allow_one(const JsonMember *member, const char *const *keys, const char *remedy)
{
    const char *first = NULL;
    for (JsonMember second; *keys; keys++) {
        if (first && is_given(member, *keys) && json_find(member, *keys, &second)) {
            diag_error(member->diag, json_place(&second), "\"%s\" cannot have both \"%s\" and \"%s\"",
                       region_of(member)->path, first, *keys);
            diag_help(member->diag, "%s", remedy);
            return;
        }
        first = is_given(member, *keys) ? *keys : first;
    }
}

#define ALLOW_ONE(member, remedy, ...) allow_one(member, (const char *const[]){__VA_ARGS__, NULL}, remedy)

static void check_keys(const JsonMember *member, const Region *region)
{
    static const char one_size[] = "keep one: each says how large it is";
    static const char no_scenes[] = "a gap is empty in every scene; say this of its parts";
    unsigned errors = member->diag->errors;
    if (!region_has_place(region)) {
        ALLOW_ONE(member, one_size, "size", "frame", "asset");
        return;
    }
    ALLOW_ONE(member, "keep one; the later of two places is written \"at\": \"max(0x100, other.end)\"", "at",
              "address", "offset", "after", "before", "beside");
    ALLOW_ONE(member, one_size, "size", "until", "rectangle");
    ALLOW_ONE(member, "a region with \"until\" is placed by its start: use \"at\" or \"after\"", "before",
              "until");
    ALLOW_ONE(member, "keep one, or make each a part of its own", "parts", "sheets", "pool", "asset");
    if (member->diag->errors > errors) {
        return;
    }
    ALLOW_ONE(member, one_size, "max", "until");
    static const char *const of_runs[] = {"max", "parts", "overlays", "sheets", "pool", "gap"};
    for (size_t i = 0; i < COUNT_OF(of_runs); i++) {
        ALLOW_ONE(member, "a rectangle holds one picture; for more, give a \"size\"", "rectangle",
                  of_runs[i]);
    }
    static const char *const of_content[] = {"scenes", "except", "overlays", "sheets", "pool", "asset"};
    for (size_t i = 0; i < COUNT_OF(of_content); i++) {
        ALLOW_ONE(member, no_scenes, "gap", of_content[i]);
    }
    if (region->role == ROLE_OVERLAY && !region->lists_scenes) {
        diag_error(member->diag, place_in(member->source, region->span),
                   "the overlay \"%s\" does not say when it is there", region->path);
        diag_help(member->diag, "list its \"scenes\"");
    }
    if (region->max_sheets.value && !region->has_sheets) {
        diag_error(member->diag, place_in(member->source, region->max_sheets.key), "\"%s\" has no sheets",
                   region->path);
        diag_help(member->diag, "list them under \"sheets\", or take this key away");
    }
}

// ---- Regions

static bool check_room(const JsonMember *member, const Region *holder)
{
    int depth = 1;
    for (; holder; holder = holder->holder) {
        depth++;
    }
    if (depth > LAYOUT_MAX_NESTING) {
        diag_error(member->diag, json_place(member), "regions may lie %d deep, and this lies deeper",
                   LAYOUT_MAX_NESTING);
        diag_help(member->diag, "make it a region of its own");
    } else if (layout_of(member)->regions.count == LAYOUT_MAX_REGIONS) {
        diag_error(member->diag, json_place(member), "a layout may have %d regions, parts and sheets",
                   LAYOUT_MAX_REGIONS);
        diag_help(member->diag, "join some, or divide the file");
    } else {
        return true;
    }
    return false;
}

static void add_region(const JsonMember *member, Region *region)
{
    Layout *layout = layout_of(member);
    const json_t *taken = json_object_get(layout->region_numbers, region->identifier);
    if (taken) {
        const Region *other = layout->regions.items[json_integer_value(taken)];
        diag_error(member->diag, json_place(member), "\"%s\" and \"%s\" would both be called %s", other->path,
                   region->path, region->identifier);
        diag_note(member->diag, place_in(member->source, other->span), "the other is here");
        diag_help(member->diag, "rename one of the two");
    }
    json_object_set_new(layout->region_numbers, region->identifier,
                        json_integer((json_int_t)layout->regions.count));
    region->index = layout->regions.count;
    LIST_ADD(&layout->arena, layout->regions) = region;
    LIST_ADD(&layout->arena, region->memory->regions) = region;
    region->memory->object_count += region->role == ROLE_OBJECT;
    if (region->role == ROLE_SHEET) {
        region->number = region->memory->sheet_count++;
    }
}

static void read_all(const JsonMember *holder, const char *key, RegionRole role, Regions *list);

// What it holds is read after its own keys, so that their order cannot change any numbering.
static void read_region(const JsonMember *member, Region *region)
{
    unsigned errors = member->diag->errors;
    region->about = json_string_value(json_object_get(member->value, "about"));
    region->lists_scenes = is_given(member, "scenes");
    if (region_has_place(region)) {
        region->has_sheets = is_given(member, "sheets");
        json_read_object(member, region_keys, COUNT_OF(region_keys));
        read_all(member, "parts", ROLE_PART, &region->parts);
        read_all(member, "sheets", ROLE_SHEET, &region->sheets);
        JsonMember pool;
        if (json_find(member, "pool", &pool)) {
            read_all(&pool, "objects", ROLE_OBJECT, &region->objects);
        }
        read_all(member, "overlays", ROLE_OVERLAY, &region->overlays);
    } else {
        read_sprite_keys(member);
    }
    if (member->diag->errors == errors) {
        check_keys(member, region);
    }
}

// Reads the list that an object has under a key, if it has one.
static void read_all(const JsonMember *holder, const char *key, RegionRole role, Regions *list)
{
    Reading *reading = holder->context;
    Layout *layout = reading->layout;
    Region *outer = reading->region, *previous = NULL;
    const char *prefix = outer ? outer->identifier : reading->memory->identifier;
    JsonMember items;
    if (!json_find(holder, key, &items) || !is_item_list(&items)) {
        return;
    }
    for (JsonMember member = json_before(&items);
         !diag_is_full(holder->diag) && json_next(&items, &member) && check_room(&member, outer);) {
        const char *name, *identifier = read_item_name(&member, prefix, &name);
        if (!identifier) {
            continue;
        }
        Region *region = reading->region = ARENA_NEW(&layout->arena, Region);
        *region = (Region){.role = role,
                           .name = name,
                           .path = outer ? words_format(layout, "%s.%s", outer->path, name) : name,
                           .identifier = identifier,
                           .span = member.span,
                           .memory = reading->memory,
                           .holder = outer,
                           .previous = role == ROLE_OVERLAY ? NULL : previous};
        region->number = list->count;
        add_region(&member, region);
        LIST_ADD(&layout->arena, *list) = previous = region;
        read_region(&member, region);
    }
    reading->region = outer;
}

void read_regions(const JsonMember *memory)
{
    Regions outermost = {0};
    read_all(memory, "regions", ROLE_REGION, &outermost);
}
