#include "players/common/overlay.h"

#include <string.h>

#include "base/font.h"

enum {
    PANEL = RGB555(1, 2, 5),
    RULE = RGB555(8, 10, 15),
    QUIET = RGB555(18, 20, 24),
    PLAIN = RGB555(30, 30, 31),
    ACCENT = RGB555(31, 26, 9),
    ALARM = RGB555(17, 2, 3),
};

enum {
    MARGIN = 4,   // between a panel and the picture's edge
    PADDING = 4,  // between text and its panel's edge
    LINE = FONT_HEIGHT + 1,
    TEXT_WIDTH = ZILCH_SCREEN_WIDTH - 2 * (MARGIN + PADDING),
    MAX_LINES = 5,
    METER_STEPS = 10,
    METER_STEP_WIDTH = 6,
    METER_LEFT = 38,
    METER_PANEL_WIDTH = 126,
};

#define ELLIPSIS "..."

// ---- Shapes and text

// A panel that lets a little of the game through, with its corners cut.
static void draw_panel(uint16_t *picture, int left, int top, int width, int height, uint16_t colour)
{
    for (int y = 0; y < height; y++) {
        int inset = y == 0 || y == height - 1;
        uint16_t *row = picture + (top + y) * ZILCH_PICTURE_PITCH + left;
        for (int x = inset; x < width - inset; x++) {
            row[x] = (uint16_t)(colour + (row[x] >> 3 & RGB555(3, 3, 3)));
        }
    }
}

static void fill(uint16_t *picture, int left, int top, int width, int height, uint16_t colour)
{
    canvas_fill(canvas_of_picture(picture), (Area){left, top, width, height}, colour);
}

static int width_of(const char *text)
{
    return font_width(text, strlen(text));
}

// The bytes of `text` that fit in a width.
static size_t fitting_length(const char *text, int width)
{
    size_t length = 0;
    for (int used = -1; text[length] && used + font_advance(text[length]) <= width; length++) {
        used += font_advance(text[length]);
    }
    return length;
}

// Draws one line, cut short if it is wider than `width`.
static void draw_text(uint16_t *picture, int left, int top, int width, const char *text, uint16_t colour)
{
    size_t length = fitting_length(text, width);
    if (text[length]) {
        length = fitting_length(text, width - width_of(ELLIPSIS) - 1);
        font_draw(canvas_of_picture(picture), left + font_width(text, length) + 1, top, ELLIPSIS,
                  strlen(ELLIPSIS), colour);
    }
    font_draw(canvas_of_picture(picture), left, top, text, length, colour);
}

typedef struct Paragraph {
    struct {
        const char *start;
        size_t length;
    } lines[MAX_LINES];
    int count, width;
} Paragraph;

// Breaks text after spaces, or after a path's slashes.
static Paragraph wrap(const char *text, int width, int max_lines)
{
    Paragraph paragraph = {0};
    while (*text && paragraph.count < max_lines) {
        size_t length = fitting_length(text, width), end = length;
        while (text[length] && end > length / 2 && text[end - 1] != ' ' && text[end - 1] != '/') {
            end--;
        }
        length = end > length / 2 ? end : length;
        paragraph.lines[paragraph.count].start = text;
        paragraph.lines[paragraph.count++].length = length;
        int line_width = font_width(text, length);
        paragraph.width = line_width > paragraph.width ? line_width : paragraph.width;
        text += length;
    }
    return paragraph;
}

static void draw_paragraph(uint16_t *picture, int left, int top, const Paragraph *paragraph, uint16_t colour)
{
    for (int i = 0; i < paragraph->count; i++) {
        font_draw(canvas_of_picture(picture), left, top + i * LINE, paragraph->lines[i].start,
                  paragraph->lines[i].length, colour);
    }
}

// Copies text into `size` bytes, without its middle if need be: a path's end says the most.
static void copy_shortened(char *to, size_t size, const char *text)
{
    size_t length = strlen(text), head = size / 3, mark = sizeof ELLIPSIS - 1;
    if (length < size) {
        memcpy(to, text, length + 1);
        return;
    }
    size_t tail = size - head - mark;
    memcpy(to, text, head);
    memcpy(to + head, ELLIPSIS, mark);
    memcpy(to + head + mark, text + length + 1 - tail, tail);
}

// ---- Messages

static void drop_message(Overlay *overlay, size_t index)
{
    overlay->count--;
    memmove(&overlay->messages[index], &overlay->messages[index + 1],
            (overlay->count - index) * sizeof *overlay->messages);
}

void overlay_say(Overlay *overlay, OverlayKind kind, const char *text, double now)
{
    static const double seconds[] = {[OVERLAY_NEWS] = 3.5, [OVERLAY_WARNING] = 8, [OVERLAY_SETTING] = 1.5};
    OverlayMessage message = {.kind = kind, .percent = -1, .until = now + seconds[kind]};
    copy_shortened(message.text, sizeof message.text, text);
    for (size_t i = overlay->count; i-- > 0;) {
        const OverlayMessage *old = &overlay->messages[i];
        if (old->kind == kind && (kind == OVERLAY_SETTING || strcmp(old->text, message.text) == 0)) {
            drop_message(overlay, i);
        }
    }
    if (overlay->count == OVERLAY_MAX_MESSAGES) {
        size_t soonest = 0;
        for (size_t i = 1; i < overlay->count; i++) {
            soonest = overlay->messages[i].until < overlay->messages[soonest].until ? i : soonest;
        }
        drop_message(overlay, soonest);
    }
    overlay->messages[overlay->count++] = message;
}

void overlay_show_meter(Overlay *overlay, const char *label, unsigned percent, double now)
{
    overlay_say(overlay, OVERLAY_SETTING, label, now);
    overlay->messages[overlay->count - 1].percent = (int)percent;
}

void overlay_keep_only_warnings(Overlay *overlay)
{
    for (size_t i = overlay->count; i-- > 0;) {
        if (overlay->messages[i].kind != OVERLAY_WARNING) {
            drop_message(overlay, i);
        }
    }
}

static void draw_meter(uint16_t *picture, int left, int top, int percent)
{
    for (int step = 0; step < METER_STEPS; step++) {
        fill(picture, left + METER_LEFT + step * METER_STEP_WIDTH, top, METER_STEP_WIDTH - 1, 7,
             percent * METER_STEPS > step * 100 ? ACCENT : RULE);
    }
    const char figures[] = {'1', (char)('0' + percent / 10 % 10), (char)('0' + percent % 10), '%', '\0'};
    const char *text = figures + (percent < 100) + (percent < 10);
    font_draw(canvas_of_picture(picture), left + METER_PANEL_WIDTH - width_of(text), top, text, strlen(text),
              PLAIN);
}

void overlay_draw_messages(Overlay *overlay, uint16_t *picture, double now)
{
    int bottom = ZILCH_SCREEN_HEIGHT - MARGIN;
    for (size_t i = overlay->count; i-- > 0;) {
        const OverlayMessage *message = &overlay->messages[i];
        if (now >= message->until) {
            drop_message(overlay, i);
            continue;
        }
        Paragraph paragraph = wrap(message->text, TEXT_WIDTH, MAX_LINES);
        int width = message->percent < 0 ? paragraph.width : METER_PANEL_WIDTH;
        int height = paragraph.count * LINE + 3, top = bottom - height;
        draw_panel(picture, MARGIN, top, width + 2 * PADDING, height,
                   message->kind == OVERLAY_WARNING ? ALARM : PANEL);
        draw_paragraph(picture, MARGIN + PADDING, top + 3, &paragraph, PLAIN);
        if (message->percent >= 0) {
            draw_meter(picture, MARGIN + PADDING, top + 3, message->percent);
        }
        bottom = top - 2;
    }
}

void overlay_draw_badge(uint16_t *picture, const char *text)
{
    int width = font_width(text, fitting_length(text, TEXT_WIDTH));
    int left = ZILCH_SCREEN_WIDTH - MARGIN - PADDING - width;
    draw_panel(picture, left - PADDING, MARGIN, width + 2 * PADDING, LINE + 3, PANEL);
    draw_text(picture, left, MARGIN + 3, width, text, ACCENT);
}

// ---- The list of keys

enum {
    SHEET_LEFT = MARGIN + 2 * PADDING,
    SHEET_WIDTH = ZILCH_SCREEN_WIDTH - 2 * SHEET_LEFT,
    SHEET_COLUMN = SHEET_WIDTH / 2,
    BUTTON_LABEL_WIDTH = 36,
    SHEET_PATH_LINES = 2,
    SHEET_PATH_SIZE = 72,
};

static void draw_row(uint16_t *picture, int left, int top, int label_width, int width, const OverlayRow *row)
{
    draw_text(picture, left, top, label_width, row->label, PLAIN);
    draw_text(picture, left + label_width, top, width - label_width, row->keys, ACCENT);
}

// Returns the top of the next section.
static int draw_rule(uint16_t *picture, int top)
{
    fill(picture, SHEET_LEFT, top + 1, SHEET_WIDTH, 1, RULE);
    return top + 6;
}

void overlay_draw_sheet(uint16_t *picture, const OverlaySheet *sheet)
{
    draw_panel(picture, MARGIN, MARGIN, ZILCH_SCREEN_WIDTH - 2 * MARGIN, ZILCH_SCREEN_HEIGHT - 2 * MARGIN,
               PANEL);
    int top = MARGIN + PADDING + 1;
    int corner_width = font_width(sheet->corner, fitting_length(sheet->corner, SHEET_COLUMN));
    draw_text(picture, SHEET_LEFT, top, SHEET_COLUMN, sheet->title, PLAIN);
    draw_text(picture, SHEET_LEFT + SHEET_WIDTH - corner_width, top, corner_width, sheet->corner, QUIET);
    top = draw_rule(picture, top + LINE);

    size_t rows = (sheet->button_count + 1) / 2;
    for (size_t i = 0; i < sheet->button_count; i++) {
        draw_row(picture, SHEET_LEFT + (int)(i / rows) * SHEET_COLUMN, top + (int)(i % rows) * LINE,
                 BUTTON_LABEL_WIDTH, SHEET_COLUMN - PADDING, &sheet->buttons[i]);
    }
    top = draw_rule(picture, top + (int)rows * LINE);

    for (size_t i = 0; i < sheet->command_count; i++, top += LINE) {
        draw_row(picture, SHEET_LEFT, top, SHEET_COLUMN, SHEET_WIDTH, &sheet->commands[i]);
    }
    top = draw_rule(picture, top);

    char path[SHEET_PATH_SIZE];
    copy_shortened(path, sizeof path, sheet->path);
    Paragraph paragraph = wrap(path, SHEET_WIDTH, SHEET_PATH_LINES);
    draw_text(picture, SHEET_LEFT, top, SHEET_WIDTH, sheet->footer, QUIET);
    draw_paragraph(picture, SHEET_LEFT, top + LINE, &paragraph, PLAIN);
}
