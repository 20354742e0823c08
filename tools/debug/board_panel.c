#include "tools/debug/board_panel.h"

#include <string.h>

#include "base/font.h"

enum { MARGIN = 8, LINE = FONT_HEIGHT + 1, GAP = 4 };
enum {
    BOARD = RGB555(2, 5, 11),
    EDGE = RGB555(8, 10, 15),
    QUIET = RGB555(18, 20, 24),
    PLAIN = RGB555(30, 30, 31),
    ACCENT = RGB555(31, 26, 9),
};

// Breaks text at its spaces, and leaves out what is below the canvas. Returns the top of what follows.
static int draw_paragraph(Canvas canvas, int top, const char *text, uint16_t colour)
{
    for (; *text && top + FONT_HEIGHT <= canvas.height; top += LINE) {
        size_t length = strcspn(text, " ");
        while (text[length]) {
            size_t longer = length + 1 + strcspn(text + length + 1, " ");
            if (font_width(text, longer) > canvas.width - 2 * MARGIN) {
                break;
            }
            length = longer;
        }
        font_draw(canvas, MARGIN, top, text, length, colour);
        text += length + (text[length] == ' ');
    }
    return top + GAP;
}

static void draw_fault(Canvas canvas, int top, const Fault *fault)
{
    top = draw_paragraph(canvas, top, fault->cause, ACCENT);
    top = draw_paragraph(canvas, top, fault->remedy, PLAIN);
    draw_paragraph(canvas, top, fault->place, QUIET);
}

void board_panel_draw(Canvas picture, const Diagnosis *diagnosis, bool has_stayed_blank)
{
    Canvas glass = picture;
    glass.height = picture.width * ZILCH_OLED_HEIGHT / ZILCH_OLED_WIDTH;
    canvas_fill(picture, (Area){0, glass.height, picture.width, picture.height - glass.height}, BOARD);
    canvas_fill(picture, (Area){0, glass.height, picture.width, 1}, EDGE);

    const Fault *fault = diagnosis->faults, *end = fault + diagnosis->count;
    if (has_stayed_blank && fault < end && fault->blanks) {
        const char *symptom = diagnosis->is_noise ? "The display shows only noise:" : "The display is blank:";
        canvas_fill(glass, (Area){0, 0, glass.width, glass.height}, 0);
        draw_fault(glass, draw_paragraph(glass, MARGIN, symptom, PLAIN), fault++);
    }
    while (!has_stayed_blank && fault < end && fault->blanks) {
        fault++;
    }
    if (fault < end) {
        draw_fault(picture, glass.height + GAP + 1, fault);
    } else {
        draw_paragraph(picture, glass.height + MARGIN,
                       "The keys for A, B, START and Up press the board's button: at first X, Z, Space and "
                       "the up arrow.",
                       QUIET);
    }
}
