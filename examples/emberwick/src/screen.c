// Frames, fades, and the box in which people speak.
#include <string.h>

#include "game.h"

enum { COLUMNS = 30, FADE_FRAMES = 4 };
enum { BOX_ROW = 17, BOX_HEIGHT = 7, FIRST_LINE = 18, LAST_LINE = 22, MARGIN = 2 };
enum { FRAME_TILES = 1, GOLD = 128 };  // in the font: the box as 3 x 3 tiles, and the second alphabet

uint8_t pad, pressed;
uint16_t ticks;
bool speaking;

static Asset backdrop;
static uint8_t brightness, shown_brightness;

int16_t screen_x(uint16_t x)
{
    return TO_PIXELS(x) - TO_PIXELS(world_camera.x);
}

int16_t screen_y(uint16_t y)
{
    return TO_PIXELS(y) - TO_PIXELS(world_camera.y);
}

void next_frame(void)
{
    world_frame();
    if (brightness != FADE_NONE || shown_brightness != FADE_NONE) {
        load_assets();
        if (backdrop) {
            show_bg(backdrop);
        }
        fade_palettes(brightness);
        shown_brightness = brightness;
    }
    if (!backdrop) {
        tend_scenery();
    }
    uint8_t now = vgs0_joypad_get();
    pressed = now & ~pad;
    pad = now;
    ticks++;
}

void wait(uint8_t frames)
{
    while (frames--) {
        next_frame();
    }
}

void fade_in(Asset picture)
{
    backdrop = picture;
    next_frame();
    while (brightness < FADE_NONE) {
        brightness++;
        wait(FADE_FRAMES);
    }
}

// It leaves an empty screen, and no world.
void fade_out(void)
{
    while (brightness > 0) {
        brightness--;
        wait(FADE_FRAMES);
    }
    world_stop();
    clear_fg();
    for (uint8_t slot = 0; slot < SLOT_COUNT; slot++) {
        hide_sprite(slot);
    }
}

void draw_box(uint8_t column, uint8_t row, uint8_t width, uint8_t height)
{
    char tiles[COLUMNS + 1];
    for (uint8_t y = 0; y < height; y++) {
        char left = FRAME_TILES + (y == 0 ? 0 : y < height - 1 ? 3 : 6);
        memset(tiles, left + 1, width);
        tiles[0] = left;
        tiles[width - 1] = left + 2;
        tiles[width] = '\0';
        print_fg(FONT_BOX, column, row + y, tiles);
    }
}

void print_centred(Asset font, uint8_t row, const char *text)
{
    print_fg(font, (COLUMNS - strlen(text)) / 2, row, text);
}

static void put(uint8_t column, uint8_t row, char letter)
{
    char text[] = {letter, '\0'};
    print_fg(FONT_BOX, column, row, text);
}

static void open_page(const char *name)
{
    draw_box(0, BOX_ROW, COLUMNS, BOX_HEIGHT);
    if (name) {
        draw_box(1, BOX_ROW - 3, strlen(name) + 2, 3);
        for (uint8_t column = MARGIN; *name; column++) {
            put(column, BOX_ROW - 2, *name++ + GOLD);
        }
    }
}

// Types as many words as fit, or hurries once a button says so. Returns the rest.
static const char *type_page(const char *text)
{
    uint8_t column = MARGIN, row = FIRST_LINE;
    bool hurried = false;
    for (; *text && *text != '\n'; text++) {
        if (*text == ' ' && column + 1 + strcspn(text + 1, " \n") > COLUMNS - MARGIN) {
            if (row == LAST_LINE) {
                break;
            }
            column = MARGIN;
            row += 2;
            continue;
        }
        put(column++, row, *text);
        if (column % 4 == 3) {
            vgs0_se_play(SOUND_LETTER);
        }
        if (!hurried || column % 8 == 0) {
            next_frame();
            hurried = hurried || pressed & PAD_GO_ON;
        }
    }
    return *text ? text + 1 : text;
}

void say(const char *name, const char *text)
{
    speaking = true;
    vgs0_log(text);
    clear_fg();
    while (*text) {
        open_page(name);
        text = type_page(text);
        do {
            put(COLUMNS - 2, LAST_LINE, ticks & 16 ? ' ' : '^');
            next_frame();
        } while (!(pressed & PAD_GO_ON));
    }
    speaking = false;
    clear_fg();
    if (!backdrop) {
        announce(NULL);
    }
}
