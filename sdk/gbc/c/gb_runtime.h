// What the runtime's files share, with each other and with the assembly of sdk/gbc/lib.
// tools/project/gbc_*.c and tools/world/gbc_map.c write what they read from ROM.
// SPDX-License-Identifier: MIT-0
#ifndef ZILCH_GB_RUNTIME_H
#define ZILCH_GB_RUNTIME_H

#include "world.h"

#define SCREEN_WIDTH 160
#define SCREEN_HEIGHT 144
#define TILE_SIZE 16
#define PALETTE_SIZE 8

// ---- ROM

typedef struct Far {
    uint16_t bank, address;
} Far;

// A Far that is read through must itself be in RAM.
extern uint8_t gb_far_size;  // what gb_far_read and gb_read_entry copy
void gb_far_read(const Far *from, void *to);
void gb_read_entry(Asset asset, void *to);
void gb_read_record(Asset asset, uint16_t index, uint8_t size, void *to);
uint8_t gb_far_byte(const Far *from, uint16_t offset);

typedef struct MapEntry {
    Far directory, palettes;
    uint16_t width, height;
    Far spots;
} MapEntry;

typedef struct Animation {
    uint16_t length;
    bool loops;
    Far frames;             // for each tick: a cel's number, and MIRRORED
    uint8_t columns, rows;  // of hardware sprites, which are 8 x 16
    uint8_t sprite, palette, cel_count;
    Far cels;  // the palette's colours come a tile before them
} Animation;

#define MIRRORED 0x80
#define NO_FRAME 0xFF

// ---- The map and the video hardware

extern MapEntry gb_map;
extern uint16_t gb_camera_x, gb_camera_y;  // in pixels
extern uint8_t gb_kept_palettes;
void gb_map_show(void);
void gb_map_follow(void);
bool gb_map_is_solid(uint16_t column, uint16_t row);

// A copy to video memory. Both addresses are multiples of 16.
typedef struct Copy {
    Far from;
    uint16_t to;
    uint8_t video_bank, last_tile;
} Copy;

// VBlank's budget is in the time that a tile takes: machine.inc has the map's share.
#define VBLANK_ROOM 120
#define COPY_COST 4
#define PALETTE_COST 4
#define MAX_COPIES 16

extern Copy gb_copies[MAX_COPIES];
extern uint8_t gb_copy_count, gb_vblank_spent;
extern uint8_t gb_colours[16 * PALETTE_SIZE], gb_changed_palettes[2];  // BG's, then the sprites'
extern uint8_t gb_text_names[4 * 32], gb_text_height;

// Books a copy for the next VBlank, for the caller to fill in; or returns NULL if it would not fit there.
Copy *gb_book_copy(uint8_t tiles);
// Copies at once, while the screen is off. `to` has the video bank added to it.
void gb_copy_now(const Far *from, uint16_t to, uint8_t tiles);
void gb_video_copy(void);
void gb_video_show(void);
uint8_t gb_read_pad(void);

// Whether there is time in this frame for a piece of work that could wait for the next.
bool gb_has_time(void);
extern bool gb_is_out_of_time;  // it has said no in this frame

// ---- Actors

// An actor's `engine`. actors.s knows the places of these fields.
typedef struct Look {
    Animation animation;
    uint8_t left, top;  // in the hardware's coordinates
    uint8_t tile, attributes;
    uint8_t frame;  // that `tile` has, or NO_FRAME while the actor holds neither tiles nor a palette
    uint8_t feet;
    Asset loaded;
    uint8_t home_x, home_y;  // its object's centre, in 16 pixels
    uint8_t due;             // the frame that it should show, or NO_FRAME
} Look;

#define LOOK(actor) ((Look *)(actor)->engine)

// An object that becomes an actor.
typedef struct Spot {
    uint8_t x, y;  // its centre, in 16 pixels
    uint16_t object;
} Spot;

// How it starts, in a table after its world's entry. All before `animation` is the start of an Actor.
typedef struct Birth {
    uint8_t flags, flip;
    uint16_t x, half_width, y, half_height;
    Asset animation;
    uint16_t type;
} Birth;

// Near the screen, in the same unit: the actors from the map come within this rectangle.
#define NEAR_MARGIN 3
#define NEAR_SIDE 17

extern Asset gb_world;
extern const Actor *gb_player;
extern Actor *gb_order[MAX_ACTORS + 1];  // the living, those in front first, and NULL
extern uint8_t gb_taken[256];            // a bit for each object that is here, or gone for good
extern uint8_t gb_actor_count;
extern uint8_t gb_near_left, gb_near_top;
extern Spot gb_spot;

extern Look *gb_changes[MAX_ACTORS];  // those that do not have the frame that is due
extern uint8_t gb_change_count;

void gb_step_actors(void);
void gb_draw_actors(void);
const Actor *gb_find_overlap(const Actor *actor, const Actor *after);
bool gb_find_spot(uint8_t band);

void gb_actors_clear(void);
void gb_actors_go(bool after_jump);
void gb_actors_come(void);

void gb_cels_restart(void);
void gb_cels_update(void);
void gb_cels_drop(Look *dropped);
void gb_load_animation(Actor *actor);

void gb_text_load(void);
void gb_text_update(void);

#endif
