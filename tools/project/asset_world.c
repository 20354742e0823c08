// Puts a converted world into the ROM, with the tables from which sdk/lib/world makes actors of its objects.
#include <string.h>

#include "core/bytes.h"
#include "tools/project/files.h"
#include "tools/project/placer.h"
#include "tools/world/console.h"

enum {
    SUBPIXELS = 16,
    HOME_UNIT = 16,    // pixels
    HOME_MARGIN = 48,  // an actor comes this far off the screen
    HOME_SIZE = 8,
    HOMES_READ = 32,  // at a time
    ACTOR_ALIVE = 0x01,
    ACTOR_SOLID = 0x02,
    ACTOR_NEW = 0x08,
};

// An actor along one axis, in sixteenths of a pixel; and the pixels that it covers with its sprite.
typedef struct Extent {
    int centre, half;
    int first, last;
} Extent;

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

// The sprite that has the name of an object's type, or NULL.
static const Asset *find_sprite(const Placer *placer, const Part *object)
{
    Buffer name = {0};
    identifier_append(&name, span_of(buffer_text(&object->type)));
    const Asset *found = NULL;
    for (size_t i = 0; !found && i < placer->assets->list.count; i++) {
        const Asset *asset = &placer->assets->list.items[i];
        bool is_sprite = asset->part_count > 0 && asset->parts[0].facts.kind == PART_SPRITE;
        found = is_sprite && strcmp(asset->name, buffer_text(&name)) == 0 ? asset : NULL;
    }
    buffer_free(&name);
    return found;
}

// That of its tag "idle", or else of all its frames.
static uint16_t first_animation(const Placer *placer, const Asset *sprite)
{
    const Constants *constants = &placer->result->constants;
    char *names[] = {string_format("ANIM_%s", sprite->name), string_format("ANIM_%s_IDLE", sprite->name)};
    uint16_t handle = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *place = json_object_get(constants->places, names[i]);
        const Constant *constant = place ? &constants->list.items[json_integer_value(place)] : NULL;
        handle = constant && constant->path == sprite->path ? (uint16_t)constant->value : handle;
        free(names[i]);
    }
    return handle;
}

static bool is_solid(const Placer *placer, const Part *object, bool usually)
{
    const Part *end = placer->asset->parts + placer->asset->part_count;
    for (const Part *part = object + 1; part < end && part->facts.kind == PART_PROPERTY; part++) {
        if (span_is(span_of(buffer_text(&part->label)), "solid")) {
            return part->facts.value != 0;
        }
    }
    return usually;
}

// The box of an object that has no sprite is its rectangle, as far as that is in the world.
static Extent extent_of_zone(int start, int size, int world_size)
{
    int first = clamp(start, 0, world_size - 1), end = clamp(start + size, first + 1, world_size);
    return (Extent){(first + end) * SUBPIXELS / 2, (end - first) * SUBPIXELS / 2, first, end - 1};
}

static Extent extent_of_sprite(int centre, int half, int sprite_size, int world_size)
{
    centre = clamp(centre, 0, world_size - 1);
    return (Extent){centre * SUBPIXELS, half * SUBPIXELS, centre - sprite_size, centre + sprite_size};
}

// The camera's positions that are near it: the first, and how many.
static void append_home(Buffer *homes, Extent extent, int screen_size)
{
    int first = clamp((extent.first - screen_size - HOME_MARGIN) / HOME_UNIT, 0, UINT8_MAX);
    int end = clamp((extent.last + HOME_MARGIN) / HOME_UNIT + 1, first, UINT8_MAX);
    buffer_append_u8(homes, (uint8_t)first);
    buffer_append_u8(homes, (uint8_t)(end - first));
}

// Together the box and the home are the first 16 bytes of an Actor, but for its flags in the last word.
static void append_actor(const Placer *placer, const Part *object, const ConsoleWorld *world, Buffer *boxes,
                         Buffer *homes)
{
    const PartFacts *at = &object->facts;
    const Asset *sprite = find_sprite(placer, object);
    Extent x = extent_of_zone(at->x, at->width, world->width),
           y = extent_of_zone(at->y, at->height, world->height);
    if (sprite) {  // it stands at the bottom of a rectangle, and round a point
        const PartFacts *size = &sprite->parts[0].facts;
        int half = actor_half_height(size);
        x = extent_of_sprite(at->x + at->width / 2, actor_half_width(size), size->width / 2, world->width);
        y = extent_of_sprite(at->y + (at->height ? at->height - half : 0), half, size->height, world->height);
    }
    const int box[] = {x.centre, y.centre, x.half, y.half};
    for (size_t i = 0; i < COUNT_OF(box); i++) {
        buffer_append_le16(boxes, (uint16_t)box[i]);
    }
    uint16_t type = (uint16_t)placer_number(placer->types, &object->type);
    if (type == 0) {
        buffer_fill(homes, 0, HOME_SIZE);  // the camera is never near
        return;
    }
    unsigned flags = ACTOR_ALIVE | ACTOR_NEW | (is_solid(placer, object, sprite != NULL) ? ACTOR_SOLID : 0);
    append_home(homes, x, ZILCH_SCREEN_WIDTH);
    append_home(homes, y, ZILCH_SCREEN_HEIGHT);
    buffer_append_le16(homes, type);
    buffer_append_le16(homes, (uint16_t)(flags | (sprite ? first_animation(placer, sprite) : 0U)));
}

static ConsoleTable table_at(RomPlace place)
{
    return (ConsoleTable){place.bank, place.offset};
}

static void place_actors(const Placer *placer, ConsoleWorld *placed)
{
    Buffer boxes = {0}, homes = {0};
    for (size_t i = 0; i < placer->asset->part_count; i++) {
        if (placer->asset->parts[i].facts.kind == PART_OBJECT) {
            append_actor(placer, &placer->asset->parts[i], placed, &boxes, &homes);
            placed->object_count++;
        }
    }
    buffer_fill(&homes, 0, -homes.size % (HOMES_READ * HOME_SIZE));
    placed->boxes = table_at(rom_add(placer->rom, buffer_bytes(&boxes)));
    placed->homes = table_at(rom_add(placer->rom, buffer_bytes(&homes)));
    buffer_free(&boxes);
    buffer_free(&homes);
}

static void place_change(const Placer *placer, const Part *change, const ConsoleWorld *placed)
{
    Buffer cells = {0};
    buffer_append(&cells, change->table.data, change->table.size);
    world_console_relocate_change(placed, &cells);
    const PartFacts *facts = &change->facts;
    Rectangle block = {facts->x / WORLD_CELL_SIDE, facts->y / WORLD_CELL_SIDE, facts->columns, facts->rows};
    uint8_t entry[WORLD_CONSOLE_CHANGE_SIZE];
    world_console_change_entry(placed, block, table_at(rom_add(placer->rom, buffer_bytes(&cells))), entry);
    DEFINE(placer, "CHANGE_", change,
           {"", rom_add_sprite_entries(placer->rom, (ZilchBytes){entry, sizeof entry})});
    buffer_free(&cells);
}

static RomPlace place_counted_palettes(const Placer *placer)
{
    Buffer bytes = {0};
    for (size_t i = 0; i < placer->groups->counted.count; i++) {
        for (int slot = 0; slot < COLOURS_PER_PALETTE; slot++) {
            buffer_append_le16(&bytes, placer->groups->counted.items[i].colours[slot]);
        }
    }
    RomPlace place = rom_add(placer->rom, buffer_bytes(&bytes));
    buffer_free(&bytes);
    return place;
}

static bool check_room(const Placer *placer, const Part *world)
{
    size_t fixed = placer->group->first, for_actors = placer->groups->counted.count > 0;
    if (fixed + for_actors + (size_t)world->facts.count <= PALETTE_COUNT) {
        return true;
    }
    diag_error(
        placer->diag, place_file(placer->asset->path),
        "the console's %d palettes are too few: this world takes %d, the art that is always loaded %zu%s",
        PALETTE_COUNT, world->facts.count, fixed, for_actors ? ", and actors at least 1" : "");
    diag_help(placer->diag,
              "lower its \"palettes\" or \"spare_palettes\" under \"settings\" in " MANIFEST_NAME
              "; or move sprites to a folder called actors, whose palettes take turns");
    return false;
}

// Assembly ignores letter case, so it could not tell such a name from the library's.
static bool check_name(const Placer *placer)
{
    const char *name = placer->asset->name;
    if (word_is_among(
            span_of(name),
            "start stop frame scroll_to jump solid copy change restore follow remove_object camera")) {
        diag_error(placer->diag, place_file(placer->asset->path), "the name WORLD_%s is the world library's",
                   name);
        diag_help(placer->diag,
                  "rename the file, or give it a \"name\" under \"settings\" in " MANIFEST_NAME);
        return false;
    }
    return true;
}

void place_world(Placer *placer, const Part *world)
{
    if (!check_name(placer) || !check_room(placer, world)) {
        return;
    }
    if (placer->counted_palettes.bank == 0) {
        placer->counted_palettes = place_counted_palettes(placer);
    }
    Rom *rom = placer->rom;
    size_t start = rom->bytes.size;
    ConsoleWorld placed = {
        .width = world->facts.width,
        .height = world->facts.height,
        .first_bank = rom_add_banks(rom, buffer_bytes(&world->table)).bank,
        .actor_slot = (unsigned)placer->group->first,
        .map_slot = (unsigned)(PALETTE_COUNT - world->facts.count),
        .actor_palettes = table_at(placer->counted_palettes),
    };
    world_console_relocate(&placed, rom->bytes.data + start);
    placed.regions = table_at(rom_add(rom, buffer_bytes(&world[1].table)));
    for (const Part *change = world + 2; change->facts.kind == PART_CHANGE; change++) {
        place_change(placer, change, &placed);
    }
    place_actors(placer, &placed);
    size_t for_actors = placed.map_slot - placed.actor_slot, wanted = placer->groups->counted.count;
    size_t used = PALETTE_COUNT - (wanted < for_actors ? for_actors - wanted : 0);
    placer->result->palette_count =
        used > placer->result->palette_count ? used : placer->result->palette_count;
    uint8_t header[WORLD_CONSOLE_HEADER_SIZE];
    world_console_header(&placed, header);
    DEFINE(placer, "WORLD_", world, {"", rom_add_sprite_entries(rom, (ZilchBytes){header, sizeof header})},
           {"_WIDTH", placed.width}, {"_HEIGHT", placed.height}, {"_ACTOR_PALETTES", (long)for_actors});
}
