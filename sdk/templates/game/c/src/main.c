// A small platform game: walk with left and right, jump with A, and gather the gems.
//
// Names such as MAP_MEADOW and SPRITE_HERO come from the files under assets/; build/generated/assets.h lists
// them. Start `zilch watch`, and then change a number here or move a gem in Tiled.
#include <stdbool.h>

#include "assets.h"

enum {
    WALK_SPEED = 2,   // pixels a frame
    JUMP_SPEED = 18,  // these two are in quarters of a pixel
    FALL_SPEED = 16,
    REACH = 12,  // how near a gem must be
};

struct {
    int16_t x, y;  // of the top left, in the map
    int8_t fall;
    uint8_t flip, gems;
} hero;

MapObject things[OBJECTS_MEADOW_COUNT];  // a gem that is taken loses its type
uint8_t gems_left;
uint16_t ticks;

static void show_score(void)
{
    char text[] = "Gems 00";
    text[5] += hero.gems / 10;
    text[6] += hero.gems % 10;
    print_fg(FONT_TEXT, 1, 1, text);
    if (gems_left == 0) {
        print_fg(FONT_TEXT, 4, 22, "Well done! Press START");
    }
}

static void start(void)
{
    hero.x = OBJECT_MEADOW_START_X;
    hero.y = OBJECT_MEADOW_START_Y;
    hero.fall = hero.flip = hero.gems = gems_left = 0;
    for (uint8_t i = 0; i < OBJECTS_MEADOW_COUNT; i++) {
        read_object(OBJECTS_MEADOW, i, &things[i]);
        gems_left += things[i].type == TYPE_GEM;
    }
    show_bg(MAP_MEADOW);
    clear_fg();
    show_score();
    vgs0_bgm_play(SONG_MEADOW);
}

// Whether the hero could be at x, y: every tile of the map's layer "ground" is solid.
static bool is_free(int16_t x, int16_t y)
{
    return x >= 0 && x <= MAP_MEADOW_WIDTH - SPRITE_HERO_WIDTH &&
           !tile_at(LAYER_MEADOW_GROUND, x + 3, y + 2) && !tile_at(LAYER_MEADOW_GROUND, x + 12, y + 2) &&
           !tile_at(LAYER_MEADOW_GROUND, x + 3, y + 15) && !tile_at(LAYER_MEADOW_GROUND, x + 12, y + 15);
}

// Returns the animation that suits what the hero did.
static Asset move_hero(uint8_t pad)
{
    Asset animation = ANIM_HERO_IDLE;
    if (pad & (VGS0_JOYPAD_LE | VGS0_JOYPAD_RI)) {
        int16_t x = pad & VGS0_JOYPAD_LE ? hero.x - WALK_SPEED : hero.x + WALK_SPEED;
        hero.flip = pad & VGS0_JOYPAD_LE ? FLIP_X : 0;
        hero.x = is_free(x, hero.y) ? x : hero.x;
        animation = ANIM_HERO_WALK;
    }

    if (is_free(hero.x, hero.y + 1)) {
        hero.fall += hero.fall < FALL_SPEED;
        animation = ANIM_HERO_JUMP;
    } else if (pad & VGS0_JOYPAD_T1) {
        hero.fall = -JUMP_SPEED;
        vgs0_se_play(SOUND_JUMP);
    } else {
        hero.fall = 0;
    }
    int8_t step = hero.fall < 0 ? -1 : 1;
    for (int8_t left = hero.fall >> 2; left != 0; left -= step) {
        if (!is_free(hero.x, hero.y + step)) {
            hero.fall = 0;
            break;
        }
        hero.y += step;
    }
    return animation;
}

static bool is_near(int16_t a, int16_t b)
{
    return a - b > -REACH && a - b < REACH;
}

static void take_gems(void)
{
    for (MapObject *thing = things; thing < things + OBJECTS_MEADOW_COUNT; thing++) {
        if (thing->type == TYPE_GEM && is_near(thing->x, hero.x) && is_near(thing->y, hero.y)) {
            thing->type = 0;
            hero.gems++;
            gems_left--;
            show_score();
            vgs0_se_play(SOUND_GEM);
            vgs0_log("gem");
        }
    }
}

static void draw(Asset animation)
{
    int16_t camera = hero.x - 112;
    if (camera < 0) {
        camera = 0;
    } else if (camera > MAP_MEADOW_WIDTH - 240) {
        camera = MAP_MEADOW_WIDTH - 240;
    }
    scroll_bg(MAP_MEADOW, camera, 0);
    draw_sprite(0, SPRITE_HERO, frame_at(animation, ticks), hero.x - camera, hero.y, hero.flip);
    uint8_t sparkle = frame_at(ANIM_GEM, ticks);
    for (uint8_t i = 0; i < OBJECTS_MEADOW_COUNT; i++) {
        if (things[i].type == TYPE_GEM) {
            draw_sprite(1 + i, SPRITE_GEM, sparkle, things[i].x - camera, things[i].y, 0);
        } else {
            hide_sprite(1 + i);
        }
    }
}

void main(void)
{
    load_assets();
    start();
    for (;; ticks++) {
        uint8_t pad = vgs0_joypad_get();
        if (gems_left == 0 && (pad & VGS0_JOYPAD_ST)) {
            start();
        }
        Asset animation = move_hero(pad);
        take_gems();
        vgs0_wait_vsync();  // drawing goes unseen between two frames
        draw(animation);
    }
}
