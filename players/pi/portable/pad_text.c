#include "players/pi/portable/pad_text.h"

#include <stdarg.h>
#include <stdio.h>

void pad_text_print(PadText *text, const char *format, ...)
{
    char printed[sizeof text->text];
    va_list values;
    va_start(values, format);
    vsnprintf(printed, sizeof printed, format, values);
    va_end(values);
    for (const char *at = printed; *at && text->rows < INPUT_TEXT_ROWS; at++) {
        if (*at == '\n') {
            text->rows++;
            text->column = 0;
        } else if (text->column == INPUT_TEXT_COLUMNS) {
            continue;
        } else {
            text->column++;
        }
        text->text[text->length++] = *at;
    }
    text->text[text->length] = '\0';
}
