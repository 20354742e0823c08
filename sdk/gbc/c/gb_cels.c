// Gives actors their tiles and palettes.
//
// The player's sprite is resident, in video bank 1. Any other cel is loaded when it is due, into a heap in
// bank 0, where those who show it share it. A cel is loaded or moved only if its copy fits the very VBlank
// that brings the OAM that names it; otherwise the actor keeps its last cel for a frame more.
// SPDX-License-Identifier: MIT-0
#include "gb_runtime.h"

#define SPRITE_TILES 0x8000
#define HEAP_TILES 128
#define PALETTES 8
#define IN_BANK_1 0x08
#define NO_SPRITE 0xFF

typedef struct Cel {
    struct Cel *next;  // in order of tile
    uint8_t tile, size;
    uint8_t users;
    Far source;
} Cel;

uint8_t actors_unseen;
Look *gb_changes[MAX_ACTORS];
uint8_t gb_change_count;

static Cel pool[MAX_ACTORS + 1];  // an actor takes its next cel before it gives up its last
static Cel *heap, *spare_cels;
static uint8_t palette_numbers[PALETTES], palette_users[PALETTES];
static uint8_t resident_sprite;
static bool may_have_gap;

// The actor that is being worked on. SDCC reaches a static far faster than a local.
static Look *look;

static uint8_t cel_size(void)
{
    return look->animation.rows == 1 ? look->animation.columns * 2 : look->animation.columns * 4;
}

// ---- Palettes

static bool take_palette(void)
{
    uint8_t number = look->animation.palette, slot = PALETTES;
    for (uint8_t i = 0; i < PALETTES; i++) {
        if (palette_numbers[i] == number) {
            slot = i;
            break;
        }
        if (palette_users[i] == 0) {
            slot = i;
        }
    }
    if (slot == PALETTES) {
        return false;
    }
    if (palette_numbers[slot] != number) {
        if (gb_vblank_spent > VBLANK_ROOM - PALETTE_COST) {
            return false;
        }
        gb_vblank_spent += PALETTE_COST;
        palette_numbers[slot] = number;
        Far colours = {look->animation.cels.bank, look->animation.cels.address - TILE_SIZE};
        gb_far_size = PALETTE_SIZE;
        gb_far_read(&colours, gb_colours + (uint8_t)((PALETTES + slot) * PALETTE_SIZE));
        gb_changed_palettes[1] |= 1 << slot;
    }
    palette_users[slot]++;
    look->attributes = look->animation.sprite == resident_sprite ? slot | IN_BANK_1 : slot;
    return true;
}

static void give_up_palette(void)
{
    palette_users[look->attributes & (PALETTES - 1)]--;
}

// ---- The heap

static Cel wanted;

static bool load_wanted(void)
{
    Copy *copy = gb_book_copy(wanted.size);
    if (copy) {
        copy->from.bank = wanted.source.bank;
        copy->from.address = wanted.source.address;
        copy->to = SPRITE_TILES + wanted.tile * TILE_SIZE;
    }
    return copy != NULL;
}

// Leaves the cel's place in `wanted.tile`. A new one goes in the first gap that is large enough.
static bool take_cel(uint8_t number)
{
    wanted.size = cel_size();
    wanted.source.bank = look->animation.cels.bank;
    wanted.source.address = look->animation.cels.address + wanted.size * number * TILE_SIZE;
    for (Cel *cel = heap; cel; cel = cel->next) {
        if (cel->source.address == wanted.source.address && cel->source.bank == wanted.source.bank) {
            cel->users++;
            wanted.tile = cel->tile;
            return true;
        }
    }
    Cel **link = &heap;
    wanted.tile = 0;
    while ((wanted.next = *link) && (uint8_t)(wanted.next->tile - wanted.tile) < wanted.size) {
        wanted.tile = wanted.next->tile + wanted.next->size;
        link = &wanted.next->next;
    }
    if ((uint8_t)(wanted.tile + wanted.size) > HEAP_TILES || !load_wanted()) {
        return false;
    }
    wanted.users = 1;
    Cel *cel = *link = spare_cels;
    spare_cels = cel->next;
    *cel = wanted;
    return true;
}

static void give_up_cel(uint8_t tile)
{
    Cel **link = &heap;
    while ((*link)->tile != tile) {
        link = &(*link)->next;
    }
    Cel *cel = *link;
    if (--cel->users == 0) {
        *link = cel->next;
        cel->next = spare_cels;
        spare_cels = cel;
        may_have_gap = true;
    }
}

// Slides the first cel that follows a gap down into it.
static void compact(void)
{
    Cel *cel = heap;
    for (wanted.tile = 0; cel && cel->tile == wanted.tile; cel = cel->next) {
        wanted.tile += cel->size;
    }
    if (!cel) {
        may_have_gap = false;
        return;
    }
    wanted.size = cel->size;
    wanted.source = cel->source;
    if (!load_wanted()) {
        return;
    }
    uint8_t old_tile = cel->tile;
    cel->tile = wanted.tile;
    for (Actor **actor = gb_order; *actor; actor++) {
        look = LOOK(*actor);
        if (look->tile == old_tile && !(look->attributes & IN_BANK_1)) {
            look->tile = wanted.tile;
        }
    }
}

// ---- Actors

void gb_cels_drop(Look *dropped)
{
    look = dropped;
    if (look->frame != NO_FRAME) {
        look->frame = NO_FRAME;
        give_up_palette();
        if (!(look->attributes & IN_BANK_1)) {
            give_up_cel(look->tile);
        }
    }
}

void gb_load_animation(Actor *actor)
{
    look = LOOK(actor);
    uint8_t old_sprite = look->animation.sprite;
    look->loaded = actor->animation;
    if (look->loaded) {
        gb_far_size = sizeof(Animation);
        gb_read_entry(look->loaded, &look->animation);
    } else {
        look->animation.length = 0;
    }
    if (look->animation.sprite != old_sprite) {
        gb_cels_drop(look);
    }
}

static void take_due_frame(void)
{
    bool is_new = look->frame == NO_FRAME, is_resident = look->animation.sprite == resident_sprite;
    uint8_t number = look->due & ~MIRRORED;
    if ((!is_resident && !gb_has_time()) || (is_new && !take_palette())) {
        return;
    }
    if (is_resident) {
        look->tile = number * cel_size();
    } else if (take_cel(number)) {
        if (!is_new) {
            give_up_cel(look->tile);
        }
        look->tile = wanted.tile;
    } else {
        if (is_new) {
            give_up_palette();
        }
        return;
    }
    look->frame = look->due;
}

// First come the player, so that it has a palette, and those who are not yet seen. The others take turns to
// be next, as time may run out.
void gb_cels_update(void)
{
    static uint8_t turn, i;
    if (gb_player && (look = LOOK(gb_player))->due != NO_FRAME && look->due != look->frame) {
        take_due_frame();
    }
    actors_unseen = 0;
    for (i = 0; i < gb_change_count; i++) {
        look = gb_changes[i];
        if (look->frame == NO_FRAME) {
            if (!gb_is_out_of_time) {
                take_due_frame();
            }
            actors_unseen += look->frame == NO_FRAME;
        }
    }
    turn++;
    for (i = 0; i < gb_change_count && !gb_is_out_of_time; i++) {
        turn = (uint8_t)(turn + 1) < gb_change_count ? turn + 1 : 0;
        look = gb_changes[turn];
        if (look->due == look->frame || look->frame == NO_FRAME) {
            continue;
        }
        if (look->due != NO_FRAME) {
            take_due_frame();
        } else if (gb_has_time()) {
            gb_cels_drop(look);
        }
    }
    if (may_have_gap && gb_vblank_spent == 0 && gb_has_time()) {
        compact();
    }
}

// With the screen off: forgets every cel and palette, and loads the player's sprite if it fits.
void gb_cels_restart(void)
{
    heap = spare_cels = NULL;
    for (Cel *cel = pool; cel < pool + MAX_ACTORS + 1; cel++) {
        cel->next = spare_cels;
        spare_cels = cel;
    }
    for (uint8_t i = 0; i < PALETTES; i++) {
        palette_numbers[i] = palette_users[i] = 0;
    }
    for (Actor **actor = gb_order; *actor; actor++) {
        LOOK(*actor)->frame = NO_FRAME;
    }
    resident_sprite = NO_SPRITE;
    if (gb_player && gb_player->animation) {
        gb_load_animation((Actor *)gb_player);
        uint16_t tiles = look->animation.cel_count * cel_size();
        if (tiles <= HEAP_TILES) {
            resident_sprite = look->animation.sprite;
            gb_copy_now(&look->animation.cels, SPRITE_TILES + 1, tiles);
        }
    }
}
