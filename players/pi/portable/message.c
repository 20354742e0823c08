#include "players/pi/portable/message.h"

#include <stdio.h>
#include <string.h>

#include "base/font.h"
#include "players/pi/portable/serial.h"

enum { MAX_MESSAGES = 6, SHOWING_FRAMES = 8 * ZILCH_FRAME_RATE, MARGIN = 8, LINE_HEIGHT = FONT_HEIGHT + 1 };

typedef struct Message {
    char text[256];
    unsigned frames_left;
} Message;

static Message messages[MAX_MESSAGES];  // the latest is last

void message_show(const char *format, ...)
{
    Message message = {.frames_left = SHOWING_FRAMES};
    va_list values;
    va_start(values, format);
    vsnprintf(message.text, sizeof message.text, format, values);
    va_end(values);
    serial_log("%s", message.text);

    // It takes the place of its own earlier showing, or else of the oldest.
    size_t leaving = MAX_MESSAGES - 1;
    while (leaving > 0 && strcmp(messages[leaving].text, message.text) != 0) {
        leaving--;
    }
    memmove(messages + leaving, messages + leaving + 1, (MAX_MESSAGES - 1 - leaving) * sizeof message);
    messages[MAX_MESSAGES - 1] = message;
}

bool message_is_showing(void)
{
    return messages[MAX_MESSAGES - 1].frames_left > 0;
}

void message_draw(Canvas canvas)
{
    int top = MARGIN;
    for (Message *message = messages; message < messages + MAX_MESSAGES; message++) {
        if (message->frames_left > 0) {
            message->frames_left--;
            top = message_draw_text(canvas, top, message->text, RGB555(31, 31, 31), RGB555(14, 0, 0)) + 1;
        }
    }
}

// The bytes of `text` that go on its first line.
static size_t line_length(const char *text, int room)
{
    size_t length = 0, last_space = 0;
    for (; text[length] && text[length] != '\n'; length++) {
        last_space = text[length] == ' ' ? length : last_space;
        room -= font_advance(text[length]);
        if (room < 0 && length > 0) {
            return last_space ? last_space : length;
        }
    }
    return length;
}

int message_draw_text(Canvas canvas, int top, const char *text, uint16_t ink, uint16_t paper)
{
    for (; *text && top < canvas.height; top += LINE_HEIGHT) {
        size_t length = line_length(text, canvas.width - 2 * MARGIN);
        canvas_fill(canvas, (Area){0, top, canvas.width, LINE_HEIGHT}, paper);
        font_draw(canvas, MARGIN, top + 1, text, length, ink);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    return top;
}
