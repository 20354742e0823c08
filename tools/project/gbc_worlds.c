// A Game Boy Color project's maps, with their objects and the objects' texts.
//
// So that the cache can keep it, a converted world is an asset's parts: a picture, whose buffers hold the
// World's arrays, and then each object and its properties. A property's `type` is its text.
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "base/output.h"
#include "core/bytes.h"
#include "tools/project/files.h"
#include "tools/project/gbc_assets.h"
#include "tools/world/gbc.h"

enum {
    MAX_OBJECTS = 2048,
    OBJECT_FIELDS = 6,
    MAX_PROPERTIES = 100,
    MAX_TEXT_LENGTH = 255,
    MAX_TEXTS_SIZE = 0x10000,
    SPOT_UNIT = 16,  // pixels
    CHUNK_SPOTS = 8,
    CHUNKS_ACROSS = 32,
    CHUNKS = CHUNKS_ACROSS * CHUNKS_ACROSS,
};

// ---- Converting

static bool read_input(void *asset, const char *path, size_t limit, Buffer *content, Source *source)
{
    return source ? asset_read_text(asset, path, limit, content, source)
                  : asset_read(asset, path, limit, content);
}

static void note_missing(void *asset, const char *path)
{
    asset_add_input(asset, path);
}

static void keep_world(Asset *asset, const World *world)
{
    Part *part = asset_add_part(asset, PART_PICTURE, span_of(""));
    part->facts = (PartFacts){PART_PICTURE,
                              .width = world->width,
                              .height = world->height,
                              .columns = world->columns,
                              .rows = world->rows,
                              .count = (int)world->object_count,
                              .value = world->peak_palettes};
    buffer_append(&part->table, world->cells, (size_t)(world->columns * world->rows) * sizeof(WorldCell));
    buffer_append(&part->patterns, world->patterns, world->pattern_count * sizeof(WorldPattern));
    buffer_append(&part->palettes, world->palettes, world->palette_count * sizeof(WorldPalette));
    for (size_t i = 0; i < world->object_count; i++) {
        const WorldObject *object = &world->objects[i];
        part = asset_add_part(asset, PART_OBJECT, span_of(object->name));
        part->facts = (PartFacts){PART_OBJECT,   object->x,      object->y,
                                  object->width, object->height, .value = object->tile};
        buffer_printf(&part->type, "%s", object->type);
        for (size_t k = 0; k < object->property_count; k++) {
            const WorldProperty *property = &object->properties[k];
            part = asset_add_part(asset, PART_PROPERTY, span_of(property->name));
            part->facts.value = property->text ? 0 : property->value;
            buffer_printf(&part->type, "%s", property->text ? property->text : "");
        }
    }
}

static World kept_world(const Part *part)
{
    return (World){.width = part->facts.width,
                   .height = part->facts.height,
                   .columns = part->facts.columns,
                   .rows = part->facts.rows,
                   .cells = (void *)part->table.data,
                   .patterns = (void *)part->patterns.data,
                   .palettes = (void *)part->palettes.data,
                   .pattern_count = part->patterns.size / sizeof(WorldPattern),
                   .palette_count = part->palettes.size / sizeof(WorldPalette)};
}

static bool convert_world(Asset *asset, const char *faults_folder)
{
    Buffer faults = {0};
    WorldOptions options = {
        .limits = world_gbc_limits,
        .files = {read_input, note_missing, asset},
        .background = asset->background,
        .transparent = json_string_value(json_object_get(asset->settings, "transparent")),
        .fault_picture = &faults,
    };
    options.limits.window_palettes = GBC_MAP_PALETTES;
    World world;
    bool ok = world_convert(&world, asset->path, &options, &asset->diag);
    if (ok) {
        keep_world(asset, &world);
        world_free(&world);
    }
    char *marked = string_format("%s/%s.faults.png", faults_folder, path_name(asset->path));
    if (faults.size == 0) {
        remove(marked);
    } else if (file_write(marked, buffer_bytes(&faults), &asset->diag)) {
        diag_note(&asset->diag, place_file(marked), "this picture marks the places");
    }
    free(marked);
    buffer_free(&faults);
    return ok;
}

static bool is_world(const Asset *asset)
{
    bool is_among_maps = false;
    for (Span rest = span_of(asset->listed_path), folder; span_take_word(&rest, "/", &folder);) {
        is_among_maps |= word_is_among(folder, "maps worlds");
    }
    return asset->kind == ASSET_MAP || asset->kind == ASSET_IMAGE ||
           (asset->kind == ASSET_PICTURE && is_among_maps);
}

static bool is_input_of(const Asset *map, const Asset *picture)
{
    size_t i = 0;
    while (i < map->input_count && !file_is_same(buffer_text(&map->inputs[i].path), picture->path)) {
        i++;
    }
    return i < map->input_count;
}

// Tiled's maps go first, to show which pictures are only their tilesets. After a failure there is no telling.
bool gbc_convert_worlds(Assets *assets, const char *cache_folder, const char *faults_folder,
                        const char *stamp)
{
    bool ok = true;
    for (size_t turn = 0, count = assets->list.count; turn < 2 * count; turn++) {
        Asset *asset = &assets->list.items[turn % count];
        if (!is_world(asset) || path_has_extension(asset->path, ".tmx .tmj") != (turn < count)) {
            continue;
        }
        uLong number = crc32_z(0, (const Bytef *)asset->listed_path, strlen(asset->listed_path));
        char *cache_path = string_format("%s/%08lx.gbc", cache_folder, number);
        asset->from_cache = asset_cache_load(asset, cache_path, stamp);
        asset->converted = asset->from_cache || convert_world(asset, faults_folder);
        if (asset->converted && !asset->from_cache) {
            asset_cache_store(asset, cache_path, stamp);
        }
        free(cache_path);
        asset->kind = ASSET_IGNORED;
        ok &= asset->converted;
        for (Asset *other = assets->list.items; turn < count && other < assets->list.items + count; other++) {
            if (other->kind == ASSET_PICTURE && (!asset->converted || is_input_of(asset, other))) {
                other->kind = ASSET_IGNORED;
            }
        }
    }
    return ok;
}

// ---- What all the worlds share: types, properties and texts

typedef struct Placer {
    GbcAssets *placed;
    json_t *types, *properties;  // each identifier's number
    json_t *text_offsets;
    Buffer texts;
    const Asset *asset;
} Placer;

static bool is_kept_world(const Asset *asset)
{
    return asset->kind == ASSET_IGNORED && asset->part_count > 0;
}

// The number that a table has for the author's words, counted from 1; or 0 if they make no identifier.
// Words that are new to it are defined after `kind`, less `shift`.
static json_int_t number_words(const Placer *placer, json_t *table, const char *kind, const Buffer *words,
                               int shift)
{
    Buffer name = {0};
    identifier_append(&name, span_of(buffer_text(words)));
    json_int_t number = json_integer_value(json_object_get(table, buffer_text(&name)));
    if (number == 0 && name.size > 0) {
        number = (json_int_t)json_object_size(table) + 1;
        json_object_set_new(table, buffer_text(&name), json_integer(number));
        gbc_define(placer->placed, NULL, kind, words, "", (long)number - shift);
    }
    buffer_free(&name);
    return number;
}

static bool is_showable(const Buffer *text)
{
    size_t i = 0;
    while (i < text->size && (text->data[i] == '\n' || (text->data[i] >= ' ' && text->data[i] <= '~'))) {
        i++;
    }
    return i == text->size;
}

static void add_text(Placer *placer, const Part *property)
{
    const Buffer *text = &property->type;
    Diagnostics *diag = placer->placed->diag;
    Place place = place_file(placer->asset->path);
    if (json_object_get(placer->text_offsets, buffer_text(text))) {
        return;
    }
    if (text->size > MAX_TEXT_LENGTH) {
        diag_error(diag, place, "the text \"%.30s...\" has %zu bytes, and the limit is %d", buffer_text(text),
                   text->size, MAX_TEXT_LENGTH);
        diag_help(diag, "put the rest in another property");
    } else if (!is_showable(text)) {
        diag_warning(diag, place, "the text \"%s\" has characters that will show as \"?\"",
                     buffer_text(text));
        diag_help(diag, "the font has only ASCII: look for accents, dashes and curly quotes");
    }
    json_object_set_new_nocheck(placer->text_offsets, buffer_text(text),
                                json_integer((json_int_t)placer->texts.size));
    buffer_append_u8(&placer->texts, (uint8_t)text->size);
    buffer_append(&placer->texts, buffer_text(text), text->size);
}

static void gather(Placer *placer, const Asset *asset)
{
    placer->asset = asset;
    for (const Part *part = asset->parts; part < asset->parts + asset->part_count; part++) {
        if (part->facts.kind == PART_OBJECT) {
            number_words(placer, placer->types, "TYPE_", &part->type, 0);
        } else if (part->facts.kind == PART_PROPERTY) {
            number_words(placer, placer->properties, "PROPERTY_", &part->label, 1);
            add_text(placer, part);
        }
    }
    if (asset->parts[0].facts.count > MAX_OBJECTS) {
        diag_error(placer->placed->diag, place_file(asset->path),
                   "the map has %d objects, and the limit is %d", asset->parts[0].facts.count, MAX_OBJECTS);
        diag_help(placer->placed->diag, "split it, or make some of them tiles of a layer");
    }
}

static void check_totals(const Placer *placer)
{
    Diagnostics *diag = placer->placed->diag;
    if (json_object_size(placer->properties) > MAX_PROPERTIES) {
        diag_error(diag, NOWHERE, "the maps' objects have %zu different properties, and the limit is %d",
                   json_object_size(placer->properties), MAX_PROPERTIES);
        diag_help(diag, "use one name for properties that no object has together");
    }
    if (placer->texts.size > MAX_TEXTS_SIZE) {
        diag_error(diag, NOWHERE, "the maps' texts take %zu bytes, and the limit is %d", placer->texts.size,
                   MAX_TEXTS_SIZE);
        diag_help(diag, "move some to files in assets/data");
    }
}

// ---- One world

// Records are a power of two long, so that none crosses a bank's end.
static size_t list_objects(const Placer *placer, const Asset *asset, Buffer *records)
{
    size_t size = 1;
    while (size < 2 * (OBJECT_FIELDS + json_object_size(placer->properties))) {
        size *= 2;
    }
    for (const Part *part = asset->parts + 1; part < asset->parts + asset->part_count; part++) {
        const PartFacts *facts = &part->facts;
        if (facts->kind == PART_OBJECT) {
            int type = (int)number_words(placer, placer->types, "", &part->type, 0);
            const int fields[] = {type, facts->x, facts->y, facts->width, facts->height, facts->value};
            for (size_t i = 0; i < size / 2; i++) {
                buffer_append_le16(records, i < OBJECT_FIELDS ? (uint16_t)fields[i] : 0);
            }
            continue;
        }
        size_t number = (size_t)number_words(placer, placer->properties, "", &part->label, 0);
        json_int_t text = json_integer_value(json_object_get(placer->text_offsets, buffer_text(&part->type)));
        if (number > 0) {
            write_le16(records->data + records->size - size + 2 * (OBJECT_FIELDS + number - 1),
                       (uint16_t)(text ? text : facts->value));
        }
    }
    return size;
}

// The objects that become actors, by chunk: gb_find_spot in sdk/gbc/lib/actors.s reads them.
static size_t place_spots(GbcRom *rom, const World *world, const Buffer *records, size_t record_size)
{
    Buffer *chunks = memory_new(CHUNKS, sizeof(Buffer)), table = {0};
    for (size_t at = 0; at < records->size; at += record_size) {
        const uint8_t *record = records->data + at;
        int x = (int16_t)read_le16(record + 2) + read_le16(record + 6) / 2;
        int y = (int16_t)read_le16(record + 4) + read_le16(record + 8) / 2;
        if (read_le16(record) && x >= 0 && x < world->width && y >= 0 && y < world->height) {
            x /= SPOT_UNIT;
            y /= SPOT_UNIT;
            buffer_append_le32(&chunks[y / CHUNK_SPOTS * CHUNKS_ACROSS + x / CHUNK_SPOTS],
                               (uint32_t)(at / record_size << 16) | (uint32_t)(y << 8 | x));
        }
    }
    buffer_fill(&table, 0, 2 * (CHUNKS + 1));
    for (size_t i = 0; i < CHUNKS; i++) {
        buffer_append(&table, buffer_text(&chunks[i]), chunks[i].size);
    }
    size_t offset = gbc_rom_add(rom, buffer_bytes(&table), 1);
    size_t address = GBC_BANK_SIZE + offset % GBC_BANK_SIZE + 2 * (CHUNKS + 1);
    for (size_t i = 0; i <= CHUNKS; i++) {
        write_le16(rom->bytes.data + offset + 2 * i, (uint16_t)address);
        if (i < CHUNKS) {
            address += chunks[i].size;
            buffer_free(&chunks[i]);
        }
    }
    buffer_free(&table);
    free(chunks);
    return offset;
}

// Only a name that one object alone has.
static void name_objects(GbcAssets *placed, const Asset *asset)
{
    json_t *uses = memory_checked(json_object());
    for (int is_counted = 0; is_counted < 2; is_counted++) {
        long index = 0;
        for (const Part *part = asset->parts; part < asset->parts + asset->part_count; part++) {
            if (part->facts.kind != PART_OBJECT) {
                continue;
            }
            Buffer name = {0};
            identifier_append(&name, span_of(buffer_text(&part->label)));
            const json_t *is_shared = json_object_get(uses, buffer_text(&name));
            if (!is_counted) {
                json_object_set_new(uses, buffer_text(&name), json_boolean(is_shared || name.size == 0));
            } else if (json_is_false(is_shared) &&
                       gbc_define(placed, asset, "OBJECT_", &part->label, "", index)) {
                gbc_define(placed, asset, "OBJECT_", &part->label, "_X", part->facts.x);
                gbc_define(placed, asset, "OBJECT_", &part->label, "_Y", part->facts.y);
            }
            buffer_free(&name);
            index++;
        }
    }
    json_decref(uses);
}

// The runtime finds a world's objects in the entry after its own.
static void place_world(const Placer *placer, const Asset *asset)
{
    GbcAssets *placed = placer->placed;
    const PartFacts *facts = &asset->parts[0].facts;
    World world = kept_world(asset->parts);
    Buffer entry = {0}, records = {0};
    size_t record_size = list_objects(placer, asset, &records);
    gbc_map_add(&placed->rom, &world, &entry);
    gbc_append_far(&entry, place_spots(&placed->rom, &world, &records, record_size));
    uint16_t handle = gbc_rom_add_entry(&placed->rom, &entry);
    uint16_t objects = gbc_place_table(placed, buffer_bytes(&records), record_size);
    if (gbc_define(placed, asset, "WORLD_", NULL, "", handle)) {
        gbc_define(placed, asset, "WORLD_", NULL, "_WIDTH", world.width);
        gbc_define(placed, asset, "WORLD_", NULL, "_HEIGHT", world.height);
        gbc_define(placed, asset, "OBJECTS_", NULL, "", objects);
        gbc_define(placed, asset, "OBJECTS_", NULL, "_COUNT", facts->count);
        name_objects(placed, asset);
    }
    placed->world_count++;
    placed->peak_palettes = facts->value > placed->peak_palettes ? facts->value : placed->peak_palettes;
    buffer_free(&records);
}

bool gbc_place_worlds(GbcAssets *placed, const Assets *assets)
{
    unsigned errors = placed->diag->errors;
    Placer placer = {placed, memory_checked(json_object()), memory_checked(json_object()),
                     .text_offsets = memory_checked(json_pack("{si}", "", 0))};
    buffer_append_u8(&placer.texts, 0);
    for (size_t i = 0; i < assets->list.count; i++) {
        if (is_kept_world(&assets->list.items[i])) {
            gather(&placer, &assets->list.items[i]);
        }
    }
    check_totals(&placer);
    gbc_place_table(placed, buffer_bytes(&placer.texts), 1);
    for (size_t i = 0; i < assets->list.count && placed->diag->errors == errors; i++) {
        if (is_kept_world(&assets->list.items[i])) {
            place_world(&placer, &assets->list.items[i]);
        }
    }
    placed->property_count = json_object_size(placer.properties);
    json_decref(placer.types);
    json_decref(placer.properties);
    json_decref(placer.text_offsets);
    buffer_free(&placer.texts);
    return placed->diag->errors == errors;
}
