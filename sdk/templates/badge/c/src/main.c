// A small shooter: fly with the pad, and fire with A. The longer you last, the more saucers come.
//
// It draws with the badge library, whose calls build/generated/badge.h describes. The art under assets/ opens
// in YY-CHR. Start `zilch watch`, and then change a number here or a pixel there.
#include "assets.h"
#include "badge.h"

enum {
    SHIP_SPEED = 2,  // pixels a frame
    SHOT_SPEED = 6,
    BOLT_SPEED = 3,
    RELOAD_TIME = 10,  // frames
    FIRST_SAUCER_TIME = 60,
    LAST_SAUCER_TIME = 16,
    BLAST_TIME = 18,
    SAFE_TIME = 120,
    MAX_SHOTS = 4,
    MAX_SAUCERS = 12,
    MAX_BOLTS = 6,
    LIVES = 3,
};

enum { WIDTH = 240, HEIGHT = 192, BAR_HEIGHT = 16 };

// The patterns are a sheet, 16 tiles wide. The files go to these rows of it.
enum { FONT_ROW = 2, SPRITES_ROW = 8, SCENERY_ROW = 16 };

// The palettes of dusk.dat. Those from 1 to 6 are the scenery's.
enum { TEXT = 0, GOLD = 7, BLUE, GREEN, FIRE, SPRITE_TEXT, PURPLE };

// The nametable has the scenery in its rows 0 to 21, and the status bar in 30 and 31.
enum { SCENERY_HEIGHT = 22, BAR_ROW = 30 };

// The scenery's layers, from the sky down to the nearest waves.
static const struct Layer {
    uint8_t rows, palette;
    uint8_t speed;  // sixteenths of a pixel a frame
} layers[] = {{5, 1, 1}, {4, 2, 3}, {3, 3, 5}, {4, 4, 8}, {3, 5, 16}, {1, 6, 24}, {1, 6, 32}, {1, 6, 48}};

enum { LAYERS = sizeof layers / sizeof layers[0] };

typedef struct {
    bool is_active;
    int16_t x, y;    // of its top left
    uint8_t angle;   // a saucer's place in its wave
    uint8_t blast;   // the frames that are left of its explosion
    bool is_raider;  // a saucer that is fast, and shoots
    int8_t fall;     // a bolt's pixels a frame, downward
} Thing;

Thing ship, shots[MAX_SHOTS], saucers[MAX_SAUCERS], bolts[MAX_BOLTS];
uint16_t distances[LAYERS];
uint32_t score, best;
uint8_t lives, ticks, reload_time, saucer_time, saucer_gap, safe_time;

// ---- The scenery and the status bar

// scenery.nes has the picture's left half, and below that its right half.
static void draw_scenery(void)
{
    uint8_t y = 0;
    for (uint8_t i = 0; i < LAYERS; i++) {
        for (uint8_t end = y + layers[i].rows; y < end; y++) {
            for (uint8_t x = 0; x < 16; x++) {
                drawTile(x, y, x, SCENERY_ROW + y, layers[i].palette);
                drawTile(16 + x, y, x, SCENERY_ROW + SCENERY_HEIGHT + y, layers[i].palette);
            }
        }
    }
}

// Each row scrolls by itself. The status bar's rows are left at 0.
static void scroll_scenery(void)
{
    uint8_t y = 0;
    for (uint8_t i = 0; i < LAYERS; i++) {
        distances[i] += layers[i].speed;
        uint8_t x = distances[i] / 16;
        for (uint8_t end = y + layers[i].rows; y < end; y++) {
            setWindowSlice(y, x);
        }
    }
}

static void draw_bar(void)
{
    fillTiles(0, BAR_ROW, 29, BAR_ROW + 1, ' ', TEXT);
    fillTiles(7, BAR_ROW + 1, 12, BAR_ROW + 1, ' ', GOLD);  // text keeps the palettes that it finds
    drawText("SCORE", 1, BAR_ROW + 1);
    drawDecimal(score, 7, BAR_ROW + 1);
    drawText("BEST", 14, BAR_ROW + 1);
    drawDecimal(best, 19, BAR_ROW + 1);
    for (uint8_t i = 0; i < lives; i++) {
        drawTile(28 - i, BAR_ROW + 1, 3, SPRITES_ROW + 2, TEXT);
    }
}

// ---- The game

static void remove_all(Thing *things, uint8_t count)
{
    for (uint8_t i = 0; i < count; i++) {
        things[i].is_active = false;
    }
}

static void start(void)
{
    remove_all(saucers, MAX_SAUCERS);
    remove_all(bolts, MAX_BOLTS);
    saucer_gap = FIRST_SAUCER_TIME;
    ship.x = 32;
    ship.y = 88;
    score = 0;
    lives = LIVES;
    safe_time = 0;
    draw_bar();
    vgs0_bgm_play(SONG_PATROL);
}

// The first of some things that is not in use, or 0.
static Thing *find_free(Thing *things, uint8_t count)
{
    for (uint8_t i = 0; i < count; i++) {
        if (!things[i].is_active) {
            return &things[i];
        }
    }
    return 0;
}

static void fire(void)
{
    Thing *shot = find_free(shots, MAX_SHOTS);
    if (shot) {
        shot->is_active = true;
        shot->x = ship.x + 18;
        shot->y = ship.y + 4;
        reload_time = RELOAD_TIME;
        vgs0_se_play(SOUND_SHOT);
    }
}

static void update_ship(uint8_t pad)
{
    if (pad & VGS0_JOYPAD_LE && ship.x > 0) {
        ship.x -= SHIP_SPEED;
    }
    if (pad & VGS0_JOYPAD_RI && ship.x < WIDTH - 24) {
        ship.x += SHIP_SPEED;
    }
    if (pad & VGS0_JOYPAD_UP && ship.y > BAR_HEIGHT) {
        ship.y -= SHIP_SPEED;
    }
    if (pad & VGS0_JOYPAD_DW && ship.y < HEIGHT - 16) {
        ship.y += SHIP_SPEED;
    }
    if (reload_time > 0) {
        reload_time--;
    } else if (pad & VGS0_JOYPAD_T1) {
        fire();
    }
    if (safe_time > 0) {
        safe_time--;
    }
    if (safe_time % 8 < 4) {  // it blinks after a crash
        drawSprite(ship.x, ship.y, 0, SPRITES_ROW, 3, 2, BLUE, false, false);
        drawSpriteTile(ship.x - 8, ship.y + 4, ticks & 2 ? 1 : 2, SPRITES_ROW + 2, FIRE, false, false);
    }
}

static void update_shot(Thing *shot)
{
    shot->x += SHOT_SPEED;
    shot->is_active = shot->x < WIDTH;
    drawSpriteTile(shot->x, shot->y, 0, SPRITES_ROW + 2, FIRE, false, false);
}

static void launch_saucer(void)
{
    Thing *saucer = find_free(saucers, MAX_SAUCERS);
    if (saucer) {
        saucer->is_active = true;
        saucer->x = WIDTH;
        saucer->y = BAR_HEIGHT + vgs0_rand8() % 128;
        saucer->angle = vgs0_rand8();
        saucer->blast = 0;
        saucer->is_raider = vgs0_rand8() % 64 > saucer_gap;
    }
}

// Whether a saucer touches a thing of that size.
static bool touches(const Thing *saucer, const Thing *thing, uint8_t width, uint8_t height)
{
    return thing->x < saucer->x + 14 && saucer->x + 2 < thing->x + width && thing->y < saucer->y + 13 &&
           saucer->y + 3 < thing->y + height;
}

static void explode(Thing *thing)
{
    thing->blast = BLAST_TIME;
    vgs0_se_play(SOUND_BOOM);
    best = score > best ? score : best;
    draw_bar();
}

static void draw_blast(Thing *thing)
{
    thing->blast--;
    uint8_t frame = 2 - thing->blast / (BLAST_TIME / 3);
    drawSprite(thing->x, thing->y, 7 + 2 * frame, SPRITES_ROW, 2, 2, FIRE, false, false);
}

static bool can_be_hit(void)
{
    return lives > 0 && safe_time == 0;
}

static void crash(void)
{
    lives--;
    safe_time = SAFE_TIME;
    explode(&ship);
    if (lives == 0) {
        vgs0_bgm_fadeout();
    }
}

// A bolt goes level, up or down, whichever is nearest to the ship.
static void fire_bolt(const Thing *raider)
{
    Thing *bolt = find_free(bolts, MAX_BOLTS);
    if (bolt) {
        bolt->is_active = true;
        bolt->x = raider->x;
        bolt->y = raider->y + 4;
        bolt->fall = 0;
        if (ship.y > raider->y + 24) {
            bolt->fall = 1;
        } else if (ship.y < raider->y - 24) {
            bolt->fall = -1;
        }
    }
}

static void update_bolt(Thing *bolt)
{
    bolt->x -= BOLT_SPEED;
    bolt->y += bolt->fall;
    bolt->is_active = bolt->x > -8;
    drawSpriteTile(bolt->x, bolt->y, 0, SPRITES_ROW + 2, GREEN, true, false);
    if (can_be_hit() && bolt->x < ship.x + 20 && ship.x < bolt->x + 4 && bolt->y < ship.y + 9 &&
        ship.y < bolt->y + 2) {
        bolt->is_active = false;
        crash();
    }
}

static void collide(Thing *saucer)
{
    for (Thing *shot = shots; shot < shots + MAX_SHOTS; shot++) {
        if (shot->is_active && touches(saucer, shot, 8, 8)) {
            shot->is_active = false;
            score += saucer->is_raider ? 300 : 100;
            explode(saucer);
            return;
        }
    }
    if (can_be_hit() && touches(saucer, &ship, 22, 13)) {
        saucer->blast = BLAST_TIME;
        crash();
    }
}

static void update_saucer(Thing *saucer)
{
    if (saucer->blast > 0) {
        draw_blast(saucer);
        saucer->is_active = saucer->blast > 0;
        return;
    }
    saucer->x -= saucer->is_raider ? 2 : 1;
    if (saucer->is_raider && saucer->x == WIDTH - 40) {
        fire_bolt(saucer);
    }
    saucer->angle += 3;
    saucer->y += vgs0_sin(saucer->angle) / 80;
    saucer->is_active = saucer->x > -16;
    drawSprite(saucer->x, saucer->y, ticks & 8 ? 3 : 5, SPRITES_ROW, 2, 2, saucer->is_raider ? PURPLE : GREEN,
               false, false);
    collide(saucer);
}

// Sprites last one frame, so each thing draws itself as it moves. What is drawn first is in front.
static void update(uint8_t pad)
{
    if (ship.blast > 0) {
        draw_blast(&ship);
    } else if (lives > 0) {
        update_ship(pad);
    } else {
        drawSpriteText("GAME OVER", 84, 72, SPRITE_TEXT);
        drawSpriteText("Press START", 76, 88, SPRITE_TEXT);
        if (pad & VGS0_JOYPAD_ST) {
            start();
        }
    }
    for (Thing *shot = shots; shot < shots + MAX_SHOTS; shot++) {
        if (shot->is_active) {
            update_shot(shot);
        }
    }
    for (Thing *bolt = bolts; bolt < bolts + MAX_BOLTS; bolt++) {
        if (bolt->is_active) {
            update_bolt(bolt);
        }
    }
    if (++saucer_time >= saucer_gap) {
        saucer_time = 0;
        if (saucer_gap > LAST_SAUCER_TIME) {
            saucer_gap--;
        }
        launch_saucer();
    }
    for (Thing *saucer = saucers; saucer < saucers + MAX_SAUCERS; saucer++) {
        if (saucer->is_active) {
            update_saucer(saucer);
        }
    }
}

static void show_title(void)
{
    draw_bar();
    while (!(vgs0_joypad_get() & VGS0_JOYPAD_ST)) {
        scroll_scenery();
        drawSpriteText("DUSK PATROL", 76, 72, GOLD);
        drawSpriteText("Press START", 76, 88, SPRITE_TEXT);
        badgeShow();
    }
}

void main(void)
{
    badgeBegin(BADGE_VIEW_FULL);
    loadRGB(COLOURS_DUSK);
    loadPalette(PALETTES_DUSK);
    loadPattern(PATTERNS_FONT, 16 * FONT_ROW, PATTERNS_FONT_COUNT);
    loadPattern(PATTERNS_SPRITES, 16 * SPRITES_ROW, PATTERNS_SPRITES_COUNT);
    loadPattern(PATTERNS_SCENERY, 16 * SCENERY_ROW, PATTERNS_SCENERY_COUNT);
    draw_scenery();

    // The screen's top two rows always show the status bar, and sprites pass behind it.
    setWinYjump(0, BAR_ROW);
    setWinYjump(1, BAR_ROW + 1);
    setSpriteWindow(0, BAR_HEIGHT, WIDTH - 1, HEIGHT - 1);

    show_title();
    start();
    for (;; ticks++) {
        scroll_scenery();
        update(vgs0_joypad_get());
        badgeShow();
    }
}
