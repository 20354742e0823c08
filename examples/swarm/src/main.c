// Some fifty animated enemies from one pattern bank in RAM, which layout.json shares out. The small ones use
// shared sheets. Each large one has a place in the pool, and loads its next frame over the last.
#include <stddef.h>

#include "assets.h"
#include "input.h"
#include "layout.h"
#include "patterns.h"

enum { LEFT_EDGE = -32, RIGHT_EDGE = 240, ARRIVAL_TICKS = 8, FRAME_TICKS = 6, NO_SHEET = 255 };

typedef struct {
    Asset sprite;
    uint8_t frames, sheet;
} Kind;

typedef struct {
    const Kind *kind;    // NULL for a large one that is not there
    PatternPlace place;  // of a large one
    int16_t x;
    int8_t speed;
    uint8_t y, ticks, frame;
} Enemy;

typedef struct {
    Asset picture;
    const uint16_t *sheets;
    Kind small[3];
} Stage;

#define STAR                                                  \
    {                                                         \
        SPRITE_STAR, SPRITE_STAR_FRAMES, PATTERNS_SHEETS_STAR \
    }
#define BAT                                                \
    {                                                      \
        SPRITE_BAT, SPRITE_BAT_FRAMES, PATTERNS_SHEETS_BAT \
    }
#define SPARK                                                    \
    {                                                            \
        SPRITE_SPARK, SPRITE_SPARK_FRAMES, PATTERNS_SHEETS_SPARK \
    }
#define ORB                                                \
    {                                                      \
        SPRITE_ORB, SPRITE_ORB_FRAMES, PATTERNS_SHEETS_ORB \
    }

static const uint16_t dusk_sheets[] = {PATTERNS_SHEETS_IN_DUSK};
static const uint16_t space_sheets[] = {PATTERNS_SHEETS_IN_SPACE};
static const Stage stages[] = {
    {IMAGE_DUSK, dusk_sheets, {BAT, BAT, STAR}},
    {IMAGE_SPACE, space_sheets, {SPARK, ORB, STAR}},
};
static const Kind storm = {SPRITE_STORM, SPRITE_STORM_FRAMES, NO_SHEET},
                  bird = {SPRITE_BIRD, SPRITE_BIRD_FRAMES, NO_SHEET};

static Enemy crowd[OAM_CROWD_SIZE], large[OAM_LARGE_SIZE];
uint8_t large_count;
uint16_t turned_away;  // those for which the pool had no room

static void enter(Enemy *enemy, const Kind *kind)
{
    uint8_t chance = vgs0_rand8();
    enemy->kind = kind;
    enemy->speed = chance & 1 ? 1 : -1;
    enemy->x = enemy->speed > 0 ? LEFT_EDGE : RIGHT_EDGE;
    enemy->y = 20 + vgs0_mod(vgs0_rand8(), 140);
    enemy->ticks = vgs0_mod(chance >> 1, FRAME_TICKS);
    enemy->frame = 0;
}

static void begin_stage(const Stage *stage)
{
    free_all_places();
    sheets_load(stage->sheets);
    show_bg(stage->picture);
    for (uint8_t i = 0; i < OAM_CROWD_SIZE; i++) {
        enter(&crowd[i], &stage->small[i % 3]);
        crowd[i].x = vgs0_rand8() + LEFT_EDGE / 2;
    }
    for (uint8_t i = 0; i < OAM_LARGE_SIZE; i++) {
        large[i].kind = NULL;
        hide_sprite(OAM_LARGE + i);
    }
    large_count = 0;
}

// When the pool is full, the newcomer stays away and nothing on the screen is harmed.
static void send_large(const Kind *kind)
{
    for (Enemy *enemy = large; enemy < large + OAM_LARGE_SIZE; enemy++) {
        if (!enemy->kind) {
            enemy->place = pool_take_for(PATTERNS_POOL_AREA, kind->sprite);
            if (enemy->place == NO_PLACE) {
                turned_away++;
            } else {
                enter(enemy, kind);
                large_count++;
            }
            return;
        }
    }
}

// Returns the frame that is due.
static uint8_t move(Enemy *enemy)
{
    enemy->x += enemy->speed;
    if (++enemy->ticks == FRAME_TICKS) {
        enemy->ticks = 0;
        if (++enemy->frame == enemy->kind->frames) {
            enemy->frame = 0;
        }
    }
    return enemy->frame;
}

static bool has_left(const Enemy *enemy)
{
    return enemy->x < LEFT_EDGE || enemy->x > RIGHT_EDGE;
}

static void draw(uint8_t slot, const Enemy *enemy, PatternPlace place)
{
    draw_place(slot, place, enemy->x, enemy->y, enemy->speed < 0 ? FLIP_X : 0);
}

static void step_large(void)
{
    Enemy *enemy = large;
    for (uint8_t slot = OAM_LARGE; slot < OAM_LARGE_END; slot++, enemy++) {
        if (enemy->kind) {
            pool_load(enemy->place, enemy->kind->sprite, move(enemy));
            if (has_left(enemy)) {
                pool_free(&enemy->place);  // now NO_PLACE, which is drawn as nothing
                enemy->kind = NULL;
                large_count--;
            }
            draw(slot, enemy, enemy->place);
        }
    }
}

static void step_crowd(void)
{
    Enemy *enemy = crowd;
    for (uint8_t slot = OAM_CROWD; slot < OAM_CROWD_END; slot++, enemy++) {
        draw(slot, enemy, sheet_frame(enemy->kind->sheet, move(enemy)));
        if (has_left(enemy)) {
            enter(enemy, enemy->kind);
        }
    }
}

// Shows the pattern bank itself, in the sprites' palette.
static void show_bank(void)
{
    clear_bg();
    vgs0_memset((uint16_t)VGS0_ADDR_OAM, 0, 256 * sizeof(OAM));
    vgs0_memset((uint16_t)VGS0_ADDR_BG->ptn, PATTERNS_SHEETS_END - 1,
                sizeof VGS0_ADDR_BG->ptn);  // a spare one
    vgs0_oam_set(OAM_CROWD_END, 64, 48, SPRITE_BAT_ATTR, 0, 15, 15);
}

void main(void)
{
    uint8_t stage = 0;
    load_assets();
    begin_stage(&stages[stage]);
    print_fg(FONT_TEXT, 1, 1, "A: next stage   B: the bank");
    for (uint8_t ticks = 0;; ticks++) {
        next_frame();
        step_large();  // first, so that patterns change in the vertical blank
        step_crowd();
        if (ticks % ARRIVAL_TICKS == 0) {
            send_large(ticks % (4 * ARRIVAL_TICKS) == 0 ? &storm : &bird);
        }
        if (input_pressed & VGS0_JOYPAD_T1) {
            begin_stage(&stages[stage ^= 1]);
        }
        if (input_pressed & VGS0_JOYPAD_T2) {
            show_bank();
            while (vgs0_joypad_get() & VGS0_JOYPAD_T2) {
                next_frame();
            }
            hide_sprite(OAM_CROWD_END);
            show_bg(stages[stage].picture);
        }
    }
}
