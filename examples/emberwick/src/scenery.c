// What goes on by itself: each region's name, tune and weather, the status line, and the animals.
#include <string.h>

#include "game.h"

enum { NOTICE_FRAMES = 120, MOTE_COUNT = 12, STAR_COUNT = 8 };

typedef struct Region {
    const char *name;
    uint8_t song;
    Asset mote;           // what drifts through its air, or 0
    int8_t wind, weight;  // in eighths of a pixel a frame
} Region;

// By the `number` of the map's regions.
static const Region regions[REGION_COUNT] = {
    {"Emberwick Quay", SONG_HARBOUR, 0, 0, 0},
    {"Blossom Acres", SONG_ORCHARD, ANIM_MOTE_PETAL, 4, 3},
    {"The Hushwood", SONG_FOREST, ANIM_MOTE_FIREFLY, 1, -1},
    {"Bellfrost Peaks", SONG_SNOW, ANIM_MOTE_SNOW, -2, 5},
    {"Mount Cinder", SONG_VOLCANO, ANIM_MOTE_EMBER, 1, -5},
    {"The Sunken Court", SONG_DESERT, ANIM_MOTE_SAND, -20, 1},
    {"Wisp Hollow", SONG_MARSH, ANIM_MOTE_SPORE, -1, -2},
    {"Castaway Sands", SONG_HARBOUR, 0, 0, 0},
    {"Amber Walk", SONG_ORCHARD, ANIM_MOTE_LEAF, -3, 4},
};

static const char *notice;
static uint8_t notice_frames;

void draw_status(void)
{
    clear_fg();
    if (notice) {
        uint8_t width = strlen(notice) + 2;
        draw_box((30 - width) / 2, 1, width, 3);
        print_centred(FONT_BOX, 2, notice);
    } else if (chapters[progress.chapter].tokens[0] && (progress.asked || progress.found)) {
        static const char *const tallies[] = {"___", "*__", "*__", "**_", "*__", "**_", "**_", "***"};
        draw_box(0, 0, TOKEN_COUNT + 2, 3);
        print_fg(FONT_BOX, 1, 1, tallies[progress.found & ALL_FOUND]);
    }
}

void announce(const char *text)
{
    notice = text;
    notice_frames = NOTICE_FRAMES;
    draw_status();
}

void enter_region(uint8_t region)
{
    if (region == progress.region || regions[region].song != regions[progress.region].song) {
        vgs0_bgm_play(regions[region].song);
    }
    progress.region = region;
    vgs0_log(regions[region].name);
    announce(regions[region].name);
}

// The motes lie on a sheet of 256 x 256 pixels, which is laid all over the world and blows across it.
static void draw_weather(void)
{
    const Region *region = &regions[progress.region];
    uint8_t x = ((ticks * region->wind) >> 3) - TO_PIXELS(world_camera.x);
    uint8_t y = ((ticks * region->weight) >> 3) - TO_PIXELS(world_camera.y);
    uint8_t sway = (uint8_t)ticks, frame = 0;
    for (uint8_t i = 0; i < MOTE_COUNT; i++, x += 157, y += 21, sway += 75) {
        if (!region->mote) {
            hide_sprite(SLOT_MOTES + i);
            continue;
        }
        if (i % 4 == 0) {
            frame = frame_at(region->mote, ticks + i * 4);
        }
        draw_sprite(SLOT_MOTES + i, SPRITE_MOTE, frame, (uint8_t)(x + (vgs0_sin(sway) >> 4)) - 8, y - 8, 0);
    }
}

static void move_animal(Actor *actor)
{
    uint8_t turn = (uint8_t)ticks + (uint8_t)actor->object * 40;
    if (actor->type == TYPE_GULL) {
        actor->x += vgs0_sin(turn) >> 3 | 1;
        actor->y += vgs0_cos(turn) >> 4 | 1;
    } else if (actor->type == TYPE_CRAB && turn & 64 && !speaking) {
        actor_move(actor, turn & 128 ? 4 : -4, 0);
    } else if (actor->type == TYPE_HEN || actor->type == TYPE_CAT) {
        actor->flip = turn & 128 ? FLIP_X : 0;
    }
}

// Pip stands while she is where she was, and her feet keep up when she runs.
static void pace_pip(void)
{
    static uint16_t last_x, last_y;
    if (pip->x == last_x && pip->y == last_y) {
        pip->ticks = 0;
    } else if (pad & PAD_B) {
        pip->ticks += ticks & 1;
    }
    last_x = pip->x;
    last_y = pip->y;
}

void tend_scenery(void)
{
    draw_weather();
    if (notice && !speaking && --notice_frames == 0) {
        announce(NULL);
    }
    pace_pip();
    for (Actor *actor = actors; actor < actors + MAX_ACTORS; actor++) {
        if (actor->flags & ACTOR_NEW) {
            greet_newcomer(actor);
        } else if (actor->flags & ACTOR_ALIVE) {
            move_animal(actor);
        }
    }
}

// A ring of stars spreads from a point of the world.
void sparkle(uint16_t x, uint16_t y, uint8_t frames)
{
    for (uint8_t age = 0; age < frames; age++) {
        next_frame();
        int16_t left = screen_x(x) - 8, top = screen_y(y) - 16;
        uint8_t frame = frame_at(ANIM_STAR, age), angle = age * 3;
        for (uint8_t i = 0; i < STAR_COUNT; i++, angle += 256 / STAR_COUNT) {
            draw_sprite(SLOT_STARS + i, SPRITE_STAR, frame, left + (vgs0_smul(vgs0_sin(angle), age) >> 7),
                        top + (vgs0_smul(vgs0_cos(angle), age) >> 7), 0);
        }
    }
    for (uint8_t i = 0; i < STAR_COUNT; i++) {
        hide_sprite(SLOT_STARS + i);
    }
}
