#include "players/pi/screens.h"

#include <string.h>

#include "players/pi/portable/message.h"

enum { PAPER = RGB555(1, 2, 6), RESET_GREY = RGB555(4, 4, 4), HEADING_TOP = 8, HEADING_GAP = 4 };

static uint16_t pixels[ZILCH_PICTURE_PITCH * ZILCH_SCREEN_HEIGHT];

static const uint16_t *fill(uint16_t colour)
{
    canvas_fill(canvas_of_picture(pixels), (Area){0, 0, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT}, colour);
    return pixels;
}

const uint16_t *screen_of_text(const char *heading, const char *text)
{
    fill(PAPER);
    Canvas canvas = canvas_of_picture(pixels);
    int top = message_draw_text(canvas, HEADING_TOP, heading, RGB555(31, 26, 8), PAPER);
    message_draw_text(canvas, *heading ? top + HEADING_GAP : top, text, RGB555(31, 31, 31), PAPER);
    return pixels;
}

const uint16_t *screen_of_reset(void)
{
    return fill(RESET_GREY);
}

const uint16_t *screen_with_messages(const uint16_t *picture)
{
    if (!message_is_showing()) {
        return picture;
    }
    memmove(pixels, picture, sizeof pixels);
    message_draw(canvas_of_picture(pixels));
    return pixels;
}
