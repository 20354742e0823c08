// The order of placing is chosen so that names keep their values while art is edited, and code need not be
// compiled again: first come the things whose banks have names, and last those that are only behind handles.
#include "tools/project/asset_rom.h"

#include <string.h>

#include "core/bytes.h"
#include "tools/code/code.h"
#include "tools/project/convert_yychr.h"
#include "tools/project/placer.h"

enum {
    PALETTE_ADDRESS = 0x9800,
    PALETTE_SIZE = 2 * COLOURS_PER_PALETTE,
    OBJECT_FIELDS = 6,
    MAX_PROPERTIES = 100,
    MAX_ASSET_BANKS = ZILCH_MAX_BANKS - CODE_HOME_BANKS,
    LARGEST_LISTED = 5,
};

// A new string: an identifier, with the author's words after it.
static char *extend_name(const char *name, const Buffer *words)
{
    Buffer identifier = {0};
    buffer_printf(&identifier, "%s", name);
    identifier_append(&identifier, (Span){buffer_text(words), words->size});
    buffer_fill(&identifier, 0, 1);
    return (char *)identifier.data;
}

static bool define_name(const Placer *placer, const char *kind, const char *name, const char *suffix,
                        long value)
{
    char *whole = string_format("%s%s%s", kind, name, suffix);
    const Asset *asset = placer->asset;
    Constant constant = {whole, value, asset ? asset->path : NULL, asset ? asset->listed_path : NULL};
    bool ok = constants_add(&placer->result->constants, constant, placer->diag);
    free(whole);
    return ok;
}

// After one clash, the rest would only repeat it.
void placer_define(const Placer *placer, const char *kind, const Part *part, const Definition *definitions)
{
    char *name = extend_name(placer->asset->name, &part->label);
    while (definitions->suffix && define_name(placer, kind, name, definitions->suffix, definitions->value)) {
        definitions++;
    }
    free(name);
}

// ---- Pictures

// A part's patterns as they are for the palettes that it was given, and the numbers of those.
typedef struct Coloured {
    Buffer patterns;
    uint8_t numbers[PALETTE_COUNT];
} Coloured;

static Coloured colour(const Placer *placer, const Part *part, const Part *with_palettes)
{
    Coloured coloured = {0};
    uint8_t tables[PALETTE_COUNT][256];
    for (size_t i = 0; i < part_palette_count(with_palettes); i++) {
        const Palette *own = &part_palettes(with_palettes)[i];
        uint8_t *number = &coloured.numbers[i];
        palette_translation(tables[i], own,
                            placer->asset->kind == ASSET_ACTOR
                                ? palette_groups_find_counted(placer->groups, own, number)
                                : palette_group_find(placer->group, own, number));
    }
    uint8_t *out = buffer_extend(&coloured.patterns, part->patterns.size);
    for (size_t i = 0; i < part->patterns.size; i++) {
        out[i] = tables[part->owners.data[i / PATTERN_SIZE]][part->patterns.data[i]];
    }
    return coloured;
}

static uint8_t final_attribute(const Coloured *coloured, uint8_t attribute)
{
    return (uint8_t)((attribute & ~ATTRIBUTE_PALETTE) | coloured->numbers[attribute & ATTRIBUTE_PALETTE]);
}

static void place_tiles(Placer *placer, const Part *part)
{
    Coloured coloured = colour(placer, part, part);
    buffer_fill(&coloured.patterns, 0, -coloured.patterns.size % ZILCH_BANK_SIZE);  // the rest are blank
    Entry entry = {.pattern_bank = rom_add_banks(placer->rom, buffer_bytes(&coloured.patterns)).bank,
                   .mode = final_attribute(&coloured, ATTRIBUTE_VISIBLE),
                   .palettes = placer->group->handle};
    DEFINE(placer, placer->asset->kind == ASSET_FONT ? "FONT_" : "TILES_", part,
           {"", rom_add_entry(placer->rom, entry)}, {"_BANK", entry.pattern_bank},
           {"_COUNT", part->facts.count}, {"_ATTR", entry.mode}, {"_PALETTE", coloured.numbers[0]});
    buffer_free(&coloured.patterns);
}

static void place_sprite(Placer *placer, const Part *part)
{
    const PartFacts *facts = &part->facts;
    Coloured coloured = colour(placer, part, part);
    size_t frame_size = (size_t)(facts->columns * facts->rows) * PATTERN_SIZE;
    RomPlace places[SPRITE_MAX_FRAMES] = {0};
    for (size_t i = 0; i < coloured.patterns.size / frame_size; i++) {
        places[i] =
            rom_add_sprite(placer->rom, coloured.patterns.data + i * frame_size, facts->columns, facts->rows);
    }
    uint8_t entries[SPRITE_MAX_FRAMES][SPRITE_ENTRY_SIZE] = {0};
    for (int i = 0; i < facts->count; i++) {
        RomPlace place = places[part->table.data[2 * i]];
        // In place of y and x is the padding, which mirroring brings to the other side.
        entries[i][0] = (uint8_t)(facts->rows * TILE_SIZE - facts->height);
        entries[i][1] = (uint8_t)(facts->columns * TILE_SIZE - facts->width);
        entries[i][2] = (uint8_t)(place.offset / PATTERN_SIZE);
        entries[i][3] = final_attribute(&coloured, part->table.data[2 * i + 1]);
        entries[i][4] = (uint8_t)(facts->rows - 1);
        entries[i][5] = (uint8_t)(facts->columns - 1);
        entries[i][6] = (uint8_t)place.bank;
        if (placer->asset->kind == ASSET_ACTOR) {  // the world library takes its palette from the last byte
            entries[i][3] = (uint8_t)(part->table.data[2 * i + 1] & ~ATTRIBUTE_PALETTE);
            entries[i][7] = coloured.numbers[part->table.data[2 * i + 1] & ATTRIBUTE_PALETTE];
        }
    }
    ZilchBytes bytes = {(const uint8_t *)entries, (size_t)facts->count * SPRITE_ENTRY_SIZE};
    uint16_t handle = placer->sprites[placer->asset - placer->assets->list.items] =
        rom_add_sprite_entries(placer->rom, bytes);
    if (placer->asset->kind == ASSET_ACTOR) {
        DEFINE(placer, "SPRITE_", part, {"_WIDTH", facts->width}, {"_HEIGHT", facts->height},
               {"_FRAMES", facts->count});
    } else {
        DEFINE(placer, "SPRITE_", part, {"", handle}, {"_WIDTH", facts->width}, {"_HEIGHT", facts->height},
               {"_FRAMES", facts->count}, {"_BANK", places[0].bank}, {"_PATTERN", entries[0][2]},
               {"_ATTR", entries[0][3]}, {"_PALETTE", entries[0][3] & ATTRIBUTE_PALETTE});
    }
    buffer_free(&coloured.patterns);
}

static uint16_t add_picture_entry(const Placer *placer, Entry entry, const PartFacts *facts)
{
    entry.columns = (unsigned)excess_over(facts->width, ZILCH_SCREEN_WIDTH);
    entry.rows = (unsigned)excess_over(facts->height, ZILCH_SCREEN_HEIGHT);
    entry.palettes = placer->group->handle;
    return rom_add_entry(placer->rom, entry);
}

// Each row of the table has names and then attributes. A small picture is one row, like a name table.
static uint16_t place_cells(Placer *placer, const Part *part, const Part *picture)
{
    const PartFacts *facts = &part->facts;
    Coloured coloured = colour(placer, part, picture);
    unsigned pattern_bank = rom_add_banks(placer->rom, buffer_bytes(&coloured.patterns)).bank;
    size_t cells = part->table.size / 2, length = part_is_small(facts) ? cells : (size_t)facts->columns;
    uint8_t *table = memory_new(cells, 2);
    for (size_t start = 0; start < cells; start += length) {
        for (size_t i = 0; i < length; i++) {
            table[2 * start + i] = part->table.data[2 * (start + i)];
            table[2 * start + length + i] = final_attribute(&coloured, part->table.data[2 * (start + i) + 1]);
        }
    }
    Entry entry = rom_add_table(placer->rom, (ZilchBytes){table, 2 * cells}, 2 * length);
    entry.pattern_bank = pattern_bank;
    entry.mode = facts->in_strips ? PICTURE_IN_STRIPS : part_is_small(facts) ? PICTURE_SMALL : PICTURE_LARGE;
    free(table);
    buffer_free(&coloured.patterns);
    return add_picture_entry(placer, entry, facts);
}

static uint16_t place_pages(Placer *placer, const Part *picture)
{
    Entry entry = {.table.offset = (unsigned)placer->rom->directory_used,
                   .rows_per_bank = (unsigned)picture->facts.pages_across,
                   .mode = PICTURE_IN_PAGES,
                   .cell_width = (unsigned)picture->facts.page_step};
    for (int i = 1; i <= picture->facts.count; i++) {
        place_cells(placer, picture + i, picture);
    }
    return add_picture_entry(placer, entry, &picture->facts);
}

static void place_picture(Placer *placer, const Part *part)
{
    uint16_t handle = part->facts.page_step ? place_pages(placer, part) : place_cells(placer, part, part);
    DEFINE(placer, placer->asset->kind == ASSET_MAP ? "MAP_" : "IMAGE_", part, {"", handle},
           {"_WIDTH", part->facts.width}, {"_HEIGHT", part->facts.height});
}

static void place_animation(Placer *placer, const Part *part)
{
    Entry entry = rom_add_table(placer->rom, buffer_bytes(&part->table), part->table.size);
    const PartFacts *sprite = &placer->asset->parts[0].facts;
    entry.mode = part->facts.loops;
    entry.columns = placer->sprites[placer->asset - placer->assets->list.items];
    entry.rows = (unsigned)(actor_half_height(sprite) << 8 | actor_half_width(sprite));
    entry.cell_width = (unsigned)sprite->width;
    entry.cell_height = (unsigned)sprite->height;
    DEFINE(placer, "ANIM_", part, {"", rom_add_entry(placer->rom, entry)}, {"_TICKS", (long)part->table.size},
           {"_FIRST", part->table.data[0]});
}

// ---- The rest of a map

static void place_grid(Placer *placer, const Part *part)
{
    Entry entry = rom_add_table(placer->rom, buffer_bytes(&part->table), 2 * (size_t)part->facts.columns);
    entry.columns = (unsigned)part->facts.columns;
    entry.rows = (unsigned)part->facts.rows;
    entry.cell_width = (unsigned)part->facts.width;
    entry.cell_height = (unsigned)part->facts.height;
    DEFINE(placer, "LAYER_", part, {"", rom_add_entry(placer->rom, entry)});
}

json_int_t placer_number(const json_t *table, const Buffer *words)
{
    char *name = extend_name("", words);
    json_int_t number = json_integer_value(json_object_get(table, name));
    free(name);
    return number;
}

static void set_number(json_t *table, const Buffer *words, json_int_t number)
{
    char *name = extend_name("", words);
    if (*name) {
        json_object_set_new(table, name, json_integer(number));
    }
    free(name);
}

static void name_objects(const Placer *placer, const Part *first, const Part *end)
{
    json_t *uses = memory_checked(json_object());
    for (const Part *part = first; part < end; part++) {
        if (part->facts.kind == PART_OBJECT) {
            set_number(uses, &part->label, placer_number(uses, &part->label) + 1);
        }
    }
    long index = 0;
    for (const Part *part = first; part < end; part++) {
        if (part->facts.kind == PART_OBJECT && placer_number(uses, &part->label) == 1) {
            DEFINE(placer, "OBJECT_", part, {"", index}, {"_X", part->facts.x}, {"_Y", part->facts.y});
        }
        index += part->facts.kind == PART_OBJECT;
    }
    json_decref(uses);
}

static void place_objects(Placer *placer, const Part *objects)
{
    const Part *end = placer->asset->parts + placer->asset->part_count;
    size_t values_size = 2 * json_object_size(placer->properties);
    Buffer table = {0};
    for (const Part *part = objects + 1; part < end; part++) {
        const PartFacts *facts = &part->facts;
        if (facts->kind == PART_OBJECT) {
            const int fields[OBJECT_FIELDS] = {(int)placer_number(placer->types, &part->type),
                                               facts->x,
                                               facts->y,
                                               facts->width,
                                               facts->height,
                                               facts->value};
            for (int i = 0; i < OBJECT_FIELDS; i++) {
                buffer_append_le16(&table, (uint16_t)fields[i]);
            }
            buffer_fill(&table, 0, values_size);
        } else if (table.data && placer_number(placer->properties, &part->label) > 0) {
            size_t index = (size_t)placer_number(placer->properties, &part->label) - 1;
            write_le16(table.data + table.size - values_size + 2 * index, (uint16_t)facts->value);
        }
    }
    Entry entry = rom_add_table(placer->rom, buffer_bytes(&table), 2 * OBJECT_FIELDS + values_size);
    DEFINE(placer, "OBJECTS_", objects, {"", rom_add_entry(placer->rom, entry)},
           {"_COUNT", objects->facts.count});
    name_objects(placer, objects + 1, end);
    buffer_free(&table);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Numbers the types, or the properties, of all maps from 1 in the order of their names. Their constants count
// from `first`.
static json_t *number_words(const Placer *placer, const Assets *assets, PartKind kind, const char *prefix,
                            long first)
{
    json_t *table = memory_checked(json_object());
    for (const Asset *asset = assets->list.items; asset && asset < assets->list.items + assets->list.count;
         asset++) {
        for (size_t i = 0; i < asset->part_count; i++) {
            const Part *part = &asset->parts[i];
            if (part->facts.kind == kind) {
                set_number(table, kind == PART_OBJECT ? &part->type : &part->label, 0);
            }
        }
    }
    const char **names = memory_new(json_object_size(table), sizeof *names);
    size_t count = 0;
    for (void *at = json_object_iter(table); at; at = json_object_iter_next(table, at)) {
        names[count++] = json_object_iter_key(at);
    }
    qsort(names, count, sizeof *names, compare_strings);
    for (size_t i = 0; i < count; i++) {
        json_integer_set(json_object_get(table, names[i]), (json_int_t)i + 1);
        define_name(placer, prefix, names[i], "", first + (long)i);
    }
    free(names);
    return table;
}

// ---- Bytes and palettes

static void place_bytes(Placer *placer, const Part *part)
{
    AssetRom *result = placer->result;
    ZilchBytes bytes = buffer_bytes(&part->table);
    if (placer->asset->kind == ASSET_DATA) {
        Entry entry = {.table = rom_add(placer->rom, bytes)};
        DEFINE(placer, "DATA_", part, {"", rom_add_entry(placer->rom, entry)}, {"_BANK", entry.table.bank},
               {"_OFFSET", entry.table.offset}, {"_SIZE", (long)bytes.size});
        return;
    }
    bool is_song = placer->asset->kind == ASSET_SONG;
    if (pack_dat_entry(is_song ? &result->music : &result->effects, bytes, placer->asset->path,
                       placer->diag)) {
        size_t *count = is_song ? &result->song_count : &result->sound_count;
        DEFINE(placer, is_song ? "SONG_" : "SOUND_", part, {"", (long)(*count)++});
    }
}

static void place_yychr(Placer *placer, const Part *part)
{
    AssetKind kind = placer->asset->kind;
    uint16_t handle = rom_add_entry(placer->rom, yychr_place(placer->rom, placer->asset, part));
    if (kind == ASSET_PATTERNS) {
        DEFINE(placer, "PATTERNS_", part, {"", handle}, {"_COUNT", part->facts.count});
    } else {
        DEFINE(placer, kind == ASSET_COLOURS ? "COLOURS_" : "PALETTES_", part, {"", handle});
    }
}

// Every group gets room for all 16, so that what follows stays put when it needs one more.
static void place_palettes(Placer *placer, PaletteGroup *group, uint16_t background)
{
    uint8_t bytes[PALETTE_COUNT][PALETTE_SIZE] = {0};
    for (size_t i = 0; i < group->count; i++) {
        const Palette *palette = &group->palettes[i];
        for (int slot = 0; slot < COLOURS_PER_PALETTE; slot++) {
            write_le16(&bytes[i][2 * slot],
                       slot == 0 && !(palette->used & 1) ? background : palette->colours[slot]);
        }
    }
    Entry entry = {.table = rom_add(placer->rom, (ZilchBytes){(const uint8_t *)bytes, sizeof bytes}),
                   .row_size = (unsigned)(group->count * PALETTE_SIZE),
                   .columns = (unsigned)(PALETTE_ADDRESS + group->first * PALETTE_SIZE),
                   .palettes = group->outer ? group->outer->handle : 0};
    group->handle = rom_add_entry(placer->rom, entry);
    if (group->scene) {
        define_name(placer, "SCENE_", group->scene, "", group->handle);
    }
}

// ---- The whole

static bool is_audio(const Asset *asset)
{
    return asset->kind == ASSET_SONG || asset->kind == ASSET_SOUND;
}

static size_t directory_size(const Assets *assets, const PaletteGroups *groups)
{
    size_t entries = groups->list.count;
    for (size_t i = 0; i < assets->list.count; i++) {
        const Asset *asset = &assets->list.items[i];
        for (size_t k = 0; !is_audio(asset) && k < asset->part_count; k++) {
            const PartFacts *facts = &asset->parts[k].facts;
            entries += facts->kind == PART_SPRITE
                           ? (size_t)(facts->count + 1) / 2
                           : facts->kind != PART_OBJECT && facts->kind != PART_PROPERTY;
        }
    }
    return entries * ENTRY_SIZE;
}

static size_t rom_size_of(const Asset *asset)
{
    size_t size = 0;
    for (size_t i = 0; !is_audio(asset) && i < asset->part_count; i++) {
        size += asset->parts[i].table.size + asset->parts[i].patterns.size;
    }
    return size;
}

static int compare_sizes(const void *a, const void *b)
{
    size_t first = rom_size_of(a), second = rom_size_of(b);
    return first != second ? (first < second) - (first > second)
                           : strcmp(((const Asset *)a)->path, ((const Asset *)b)->path);
}

static bool refuse_size(Assets *assets, size_t banks, Diagnostics *diag)
{
    diag_error(diag, NOWHERE, "the assets need %zu banks, and the ROM has %d besides the code's", banks,
               MAX_ASSET_BANKS);
    qsort(assets->list.items, assets->list.count, sizeof(Asset), compare_sizes);
    for (size_t i = 0; i < assets->list.count && i < LARGEST_LISTED; i++) {
        const Asset *asset = &assets->list.items[i];
        diag_note(diag, place_file(asset->path), "this takes %zu bytes", rom_size_of(asset));
    }
    diag_help(diag,
              "shrink the largest or leave some out; each image, map, font and set of tiles starts a bank");
    return false;
}

static void place_parts(Placer *placer, const Assets *assets, const PaletteGroups *groups, PartKind kind,
                        void (*place)(Placer *, const Part *))
{
    for (size_t i = 0; i < assets->list.count && !diag_is_full(placer->diag); i++) {
        placer->asset = &assets->list.items[i];
        placer->group = groups->of_asset[i];
        for (size_t k = 0; k < placer->asset->part_count; k++) {
            if (placer->asset->parts[k].facts.kind == kind) {
                place(placer, &placer->asset->parts[k]);
            }
        }
    }
}

static void place_all(Placer *placer, const Assets *assets, const PaletteGroups *groups, uint16_t background)
{
    define_name(placer, "FIRST_FREE_PALETTE", "", "", (long)groups->first_free);
    placer->types = number_words(placer, assets, PART_OBJECT, "TYPE_", 1);
    placer->properties = number_words(placer, assets, PART_PROPERTY, "PROPERTY_", 0);
    placer->result->property_count = json_object_size(placer->properties);
    if (placer->result->property_count > MAX_PROPERTIES) {
        diag_error(placer->diag, NOWHERE,
                   "the maps' objects have %zu different properties, and the limit is %d",
                   placer->result->property_count, MAX_PROPERTIES);
        diag_help(placer->diag, "use one name for properties that no object has together");
        return;
    }
    for (size_t i = 0; i < groups->list.count; i++) {
        place_palettes(placer, groups->list.items[i], background);
    }
    place_parts(placer, assets, groups, PART_TILES, place_tiles);
    place_parts(placer, assets, groups, PART_BYTES, place_bytes);
    place_parts(placer, assets, groups, PART_YYCHR, place_yychr);
    place_parts(placer, assets, groups, PART_SPRITE, place_sprite);
    rom_end_sprites(placer->rom);
    place_parts(placer, assets, groups, PART_ANIMATION, place_animation);
    place_parts(placer, assets, groups, PART_PICTURE, place_picture);
    place_parts(placer, assets, groups, PART_GRID, place_grid);
    place_parts(placer, assets, groups, PART_OBJECTS, place_objects);
    place_parts(placer, assets, groups, PART_WORLD, place_world);
}

bool asset_rom_make(AssetRom *result, Assets *assets, uint16_t background, Diagnostics *diag)
{
    *result = (AssetRom){0};
    PaletteGroups groups;
    if (!palette_groups_make(&groups, assets, background, diag)) {
        return false;
    }
    result->palette_count = groups.first_free;
    size_t size = directory_size(assets, &groups);
    if (size > DIRECTORY_MAX_SIZE) {
        diag_error(diag, NOWHERE, "the assets have %zu parts, and the limit is %d", size / ENTRY_SIZE,
                   DIRECTORY_MAX_SIZE / ENTRY_SIZE);
        diag_help(diag, "each picture, layer and animation is a part, and so are two frames; leave some out");
        return false;
    }
    unsigned errors = diag->errors;
    rom_begin(&result->rom, size);
    Placer placer = {.result = result,
                     .rom = &result->rom,
                     .diag = diag,
                     .assets = assets,
                     .groups = &groups,
                     .sprites = arena_new(&assets->memory, assets->list.count, sizeof(uint16_t))};
    place_all(&placer, assets, &groups, background);
    json_decref(placer.types);
    json_decref(placer.properties);
    return diag->errors == errors &&
           (result->rom.bank_count <= MAX_ASSET_BANKS || refuse_size(assets, result->rom.bank_count, diag));
}

void asset_rom_free(AssetRom *result)
{
    rom_free(&result->rom);
    dat_entries_free(&result->music);
    dat_entries_free(&result->effects);
    constants_free(&result->constants);
}
