// A typical frame, for the profiler: a status bar, four parallax slices, 40 sprites of 16 x 16 and a score.
// The sprite window is inside the view on all four sides. If A is down at first, eight of the sprites cross
// its edges; if B is, the view is the small one.
#include "assets.h"
#include "badge.h"

enum { SPRITES = 40, CROSSING = 8, LEFT = 4, TOP = 8, STATUS_ROW = 30 };

static uint8_t right, bottom;

static struct Thing {
    int16_t x, y;
    uint8_t column, palette;
    bool flipped;
} things[SPRITES];

// Each depth from 1 to 7 pixels comes in turn, and no edge falls between two tiles.
static void cross_edges(void)
{
    static uint8_t depth;
    for (uint8_t i = 0; i < CROSSING; i++) {
        depth = depth < 7 ? depth + 1 : 1;
        switch (i & 3) {
        case 0: things[i].x = LEFT - depth; break;
        case 1: things[i].x = right - 15 + depth; break;
        case 2: things[i].y = TOP - depth; break;
        default: things[i].y = bottom - 15 + depth; break;
        }
    }
}

static void draw_frame(uint8_t ticks, uint32_t score)
{
    setWindow(ticks, 3);
    setWindowSlice(STATUS_ROW, 0);
    setWindowSlice(5, ticks / 4);
    setWindowSlice(6, ticks / 2);
    setWindowSlice(9, ticks * 2);
    setWindowSlice(10, ticks * 3);
    drawDecimal(score, 8, STATUS_ROW);
    for (const struct Thing *thing = things; thing < things + SPRITES; thing++) {
        drawSprite(thing->x, thing->y, thing->column, 20, 2, 2, thing->palette, thing->flipped, false);
    }
    badgeShow();
}

void main(void)
{
    bool is_small = vgs0_joypad_get() & VGS0_JOYPAD_T2;
    right = is_small ? 115 : 235;
    bottom = is_small ? 115 : 187;
    badgeBegin(is_small ? BADGE_VIEW_120 : BADGE_VIEW_FULL);
    loadRGB(COLOURS_DAY);
    loadPalette(PALETTES_WARM);
    loadPattern(PATTERNS_SHEET, 0, 1024);
    setWinYjump(0, STATUS_ROW);
    setCoarseYRollover(0, 29);
    setSpriteWindow(LEFT, TOP, right, bottom);
    for (uint8_t i = 0; i < SPRITES; i++) {
        things[i].x = 10 + i % 8 * (is_small ? 12 : 28);
        things[i].y = 14 + i / 8 * (is_small ? 20 : 36);
        things[i].column = i % 8 * 2;
        things[i].palette = i % 16;
        things[i].flipped = i % 3 == 0;
    }
    if (vgs0_joypad_get() & VGS0_JOYPAD_T1) {
        cross_edges();
    }
    uint32_t score = 123456;
    for (uint8_t ticks = 0;; ticks++) {
        draw_frame(ticks, score += 37);
    }
}
