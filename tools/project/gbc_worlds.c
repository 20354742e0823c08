// Puts a Game Boy Color project's converted maps in ROM, with their objects and the objects' texts.
#include "core/bytes.h"
#include "tools/project/gbc_assets.h"

enum {
    MAX_OBJECTS = 2048,
    OBJECT_FIELDS = 6,
    MAX_PROPERTIES = 100,
    MAX_TEXT_LENGTH = 255,
    MAX_TEXTS_SIZE = 0x10000,
    SUBPIXELS = 16,
    ACTOR_ALIVE = 0x01,
    ACTOR_SOLID = 0x02,
    ACTOR_NEW = 0x08,
    BIRTH_SIZE = 16,
    CHUNK_SPOTS = 8,
    CHUNKS_ACROSS = 32,
    CHUNKS = CHUNKS_ACROSS * CHUNKS_ACROSS,
};

// ---- What all the worlds share: types, properties and texts

static bool is_kept_world(const Asset *asset)
{
    return asset->kind == ASSET_IGNORED && asset->part_count > 0;
}

// The number that a table has for the author's words, counted from 1; or 0 if they make no identifier.
// Words that are new to it are defined after `kind`, less `shift`.
static json_int_t number_words(GbcAssets *placed, json_t *table, const char *kind, const Buffer *words,
                               int shift)
{
    Buffer name = {0};
    identifier_append(&name, span_of(buffer_text(words)));
    json_int_t number = json_integer_value(json_object_get(table, buffer_text(&name)));
    if (number == 0 && name.size > 0) {
        number = (json_int_t)json_object_size(table) + 1;
        json_object_set_new(table, buffer_text(&name), json_integer(number));
        gbc_define(placed, NULL, kind, words, "", (long)number - shift);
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

static void add_text(GbcAssets *placed, const Asset *asset, const Part *property)
{
    const Buffer *text = &property->type;
    Diagnostics *diag = placed->diag;
    Place place = place_file(asset->path);
    if (json_object_get(placed->text_offsets, buffer_text(text))) {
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
    json_object_set_new_nocheck(placed->text_offsets, buffer_text(text),
                                json_integer((json_int_t)placed->texts.size));
    buffer_append_u8(&placed->texts, (uint8_t)text->size);
    buffer_append(&placed->texts, buffer_text(text), text->size);
}

static void gather(GbcAssets *placed, const Asset *asset)
{
    for (const Part *part = asset->parts; part < asset->parts + asset->part_count; part++) {
        if (part->facts.kind == PART_OBJECT) {
            number_words(placed, placed->types, "TYPE_", &part->type, 0);
        } else if (part->facts.kind == PART_PROPERTY) {
            number_words(placed, placed->properties, "PROPERTY_", &part->label, 1);
            add_text(placed, asset, part);
        }
    }
    if (asset->parts[0].facts.count > MAX_OBJECTS) {
        diag_error(placed->diag, place_file(asset->path), "the map has %d objects, and the limit is %d",
                   asset->parts[0].facts.count, MAX_OBJECTS);
        diag_help(placed->diag, "split it, or make some of them tiles of a layer");
    }
}

static void check_totals(const GbcAssets *placed)
{
    Diagnostics *diag = placed->diag;
    if (json_object_size(placed->properties) > MAX_PROPERTIES) {
        diag_error(diag, NOWHERE, "the maps' objects have %zu different properties, and the limit is %d",
                   json_object_size(placed->properties), MAX_PROPERTIES);
        diag_help(diag, "use one name for properties that no object has together");
    }
    if (placed->texts.size > MAX_TEXTS_SIZE) {
        diag_error(diag, NOWHERE, "the maps' texts take %zu bytes, and the limit is %d", placed->texts.size,
                   MAX_TEXTS_SIZE);
        diag_help(diag, "move some to files in assets/data");
    }
}

// ---- One world

// Records are a power of two long, so that none crosses a bank's end.
static size_t list_objects(GbcAssets *placed, const Asset *asset, Buffer *records)
{
    size_t size = 1;
    while (size < 2 * (OBJECT_FIELDS + json_object_size(placed->properties))) {
        size *= 2;
    }
    for (const Part *part = asset->parts + 1; part < asset->parts + asset->part_count; part++) {
        const PartFacts *facts = &part->facts;
        if (facts->kind == PART_OBJECT) {
            int type = (int)number_words(placed, placed->types, "", &part->type, 0);
            const int fields[] = {type, facts->x, facts->y, facts->width, facts->height, facts->value};
            for (size_t i = 0; i < size / 2; i++) {
                buffer_append_le16(records, i < OBJECT_FIELDS ? (uint16_t)fields[i] : 0);
            }
            continue;
        }
        size_t number = (size_t)number_words(placed, placed->properties, "", &part->label, 0);
        json_int_t text = json_integer_value(json_object_get(placed->text_offsets, buffer_text(&part->type)));
        if (number > 0 && records->data) {
            write_le16(records->data + records->size - size + 2 * (OBJECT_FIELDS + number - 1),
                       (uint16_t)(text ? text : facts->value));
        }
    }
    return size;
}

// A centre and half of a size, within the world.
static void append_axis(Buffer *births, int centre, int half, int world_size)
{
    int last = world_size * SUBPIXELS - 1;
    centre = centre < 0 ? 0 : centre > last ? last : centre;
    buffer_append_le16(births, (uint16_t)centre);
    buffer_append_le16(births, (uint16_t)(half < 1 ? 1 : half > last / 2 ? last / 2 : half));
}

// How an object starts as an actor: a Birth in sdk/gbc/c/gb_runtime.h.
static void append_birth(GbcAssets *placed, const Asset *asset, const Part *object, Buffer *births)
{
    Buffer name = {0};
    identifier_append(&name, span_of(buffer_text(&object->type)));
    const json_t *sprite = json_object_get(placed->sprites, buffer_text(&name));
    const PartFacts *box = &object->facts, *world = &asset->parts[0].facts;
    int animation = 0, half_width = box->width * SUBPIXELS / 2, half_height = box->height * SUBPIXELS / 2;
    int x = box->x * SUBPIXELS + half_width, y = box->y * SUBPIXELS + half_height;
    if (sprite) {
        animation = (int)json_integer_value(json_array_get(sprite, 0));
        half_width = (int)json_integer_value(json_array_get(sprite, 1)) * SUBPIXELS;
        half_height = (int)json_integer_value(json_array_get(sprite, 2)) * SUBPIXELS;
        y = box->height > 0 ? (box->y + box->height) * SUBPIXELS - half_height : y;
    }
    bool is_solid = sprite;
    const Part *end = asset->parts + asset->part_count;
    for (const Part *part = object + 1; part < end && part->facts.kind == PART_PROPERTY; part++) {
        is_solid = span_is(span_of(buffer_text(&part->label)), "solid") ? part->facts.value != 0 : is_solid;
    }
    buffer_append_le16(births, name.size ? ACTOR_ALIVE | ACTOR_NEW | (is_solid ? ACTOR_SOLID : 0) : 0);
    append_axis(births, x, half_width, world->width);
    append_axis(births, y, half_height, world->height);
    buffer_append_le16(births, (uint16_t)animation);
    buffer_append_le32(births, (uint32_t)number_words(placed, placed->types, "", &object->type, 0));
    buffer_free(&name);
}

// The objects that become actors, by chunk: gb_find_spot in sdk/gbc/lib/actors.s reads them.
static size_t place_spots(GbcRom *rom, const Buffer *births)
{
    Buffer *chunks = memory_new(CHUNKS, sizeof(Buffer)), table = {0};
    for (size_t at = 0; at < births->size; at += BIRTH_SIZE) {
        unsigned flags = births->data[at], x = births->data[at + 3], y = births->data[at + 7];
        if (flags) {
            buffer_append_le32(&chunks[y / CHUNK_SPOTS * CHUNKS_ACROSS + x / CHUNK_SPOTS],
                               (uint32_t)(at / BIRTH_SIZE << 16) | y << 8 | x);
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

// The runtime finds a world's births in the entry after its own.
static void place_world(GbcAssets *placed, const Asset *asset)
{
    const PartFacts *facts = &asset->parts[0].facts;
    World world = gbc_kept_world(asset->parts);
    Buffer entry = {0}, records = {0}, births = {0};
    for (size_t i = 0; i < asset->part_count; i++) {
        if (asset->parts[i].facts.kind == PART_OBJECT) {
            append_birth(placed, asset, &asset->parts[i], &births);
        }
    }
    size_t record_size = list_objects(placed, asset, &records);
    gbc_map_add(&placed->rom, &world, &entry);
    gbc_append_far(&entry, place_spots(&placed->rom, &births));
    uint16_t handle = gbc_rom_add_entry(&placed->rom, &entry);
    gbc_place_table(placed, buffer_bytes(&births), BIRTH_SIZE);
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
    buffer_free(&births);
}

bool gbc_place_texts(GbcAssets *placed, const Assets *assets)
{
    unsigned errors = placed->diag->errors;
    json_object_set_new(placed->text_offsets, "", json_integer(0));
    buffer_append_u8(&placed->texts, 0);
    for (size_t i = 0; i < assets->list.count; i++) {
        if (is_kept_world(&assets->list.items[i])) {
            gather(placed, &assets->list.items[i]);
        }
    }
    check_totals(placed);
    gbc_place_table(placed, buffer_bytes(&placed->texts), 1);
    return placed->diag->errors == errors;
}

// Once the largest cartridge is full, its refusal need not wait for the rest.
bool gbc_place_worlds(GbcAssets *placed, const Assets *assets)
{
    unsigned errors = placed->diag->errors;
    for (size_t i = 0;
         i < assets->list.count && placed->rom.bytes.size <= (size_t)GBC_MAX_BANKS * GBC_BANK_SIZE; i++) {
        if (is_kept_world(&assets->list.items[i])) {
            place_world(placed, &assets->list.items[i]);
        }
    }
    return placed->diag->errors == errors;
}
