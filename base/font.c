#include "base/font.h"

enum { CELL_WIDTH = 6, BAND_GLYPHS = 16, SPACE_WIDTH = 2, MISSING = 0x7F };

// ASCII from the space on. The last glyph stands for every other character.
static const char sheet[][FONT_HEIGHT][BAND_GLYPHS * CELL_WIDTH + 1] = {
    {
        "      #     # #    # #    #   ##  #  ##   #      #    #                                     #   ",
        "      #     # #    # #   #### ##  # #  #  #     #      #    # # #   #                       #   ",
        "      #           ##### # #      #  #  #        #      #     ###    #                      #    ",
        "      #            # #   ###    #    ##         #      #    ##### #####       ####         #    ",
        "      #           #####   # #  #    # # #       #      #     ###    #                      #    ",
        "                   # #  ####  #  ## #  #        #      #    # # #   #    #                #     ",
        "      #            # #    #   #  ##  ## #        #    #                  #          #     #     ",
        "                                                                        #                       ",
        "                                                                                                ",
    },
    {
        " ##    #     ##   ###   #  #  ####   ##   ####   ##    ##                                  ##   ",
        "#  #  ##    #  #     #  #  #  #     #        #  #  #  #  #                #         #     #  #  ",
        "#  #   #       #     #  #  #  ###   ###      #  #  #  #  #  #      #     #    ####   #       #  ",
        "#  #   #      #    ##   ####     #  #  #    #    ##   #  #              #             #     #   ",
        "#  #   #     #       #     #     #  #  #   #    #  #   ###               #    ####   #     #    ",
        "#  #   #    #        #     #  #  #  #  #   #    #  #     #         #      #         #           ",
        " ##   ###   ####  ###      #   ##    ##    #     ##    ##   #      #                       #    ",
        "                                                                  #                             ",
        "                                                                                                ",
    },
    {
        " ###   ##   ###    ###  ###   ####  ####   ###  #  #  ###      #  #  #  #     #   # #   #  ###  ",
        "#   # #  #  #  #  #     #  #  #     #     #     #  #   #       #  #  #  #     ## ## ##  # #   # ",
        "# ### #  #  #  #  #     #  #  #     #     #     #  #   #       #  # #   #     # # # ##  # #   # ",
        "# # # ####  ###   #     #  #  ###   ###   # ##  ####   #       #  ##    #     # # # # # # #   # ",
        "# ### #  #  #  #  #     #  #  #     #     #  #  #  #   #       #  # #   #     #   # #  ## #   # ",
        "#     #  #  #  #  #     #  #  #     #     #  #  #  #   #    #  #  #  #  #     #   # #  ## #   # ",
        " ###  #  #  ###    ###  ###   ####  #      ###  #  #  ###    ##   #  #  ####  #   # #   #  ###  ",
        "                                                                                                ",
        "                                                                                                ",
    },
    {
        "###    ###  ###    ###  ##### #  #  #   # #   # #   # #   # ####  ##    #     ##     #          ",
        "#  #  #   # #  #  #       #   #  #  #   # #   # #   # #   #    #  #     #      #    # #         ",
        "#  #  #   # #  #  #       #   #  #  #   # #   #  # #   # #    #   #      #     #                ",
        "###   #   # ###    ##     #   #  #  #   # # # #   #     #    #    #      #     #                ",
        "#     # # # # #      #    #   #  #   # #  # # #  # #    #   #     #      #     #                ",
        "#     #  #  #  #     #    #   #  #   # #  ## ## #   #   #   #     #       #    #                ",
        "#      ## # #  #  ###     #    ##     #   #   # #   #   #   ####  ##      #   ##                ",
        "                                                                                          ####  ",
        "                                                                                                ",
    },
    {
        "#           #              #         ##         #     #      #    #     #                       ",
        " #          #              #        #           #                 #     #                       ",
        "       ##   ###    ##    ###   ##   ###    ###  ###   #      #    #  #  #     ####  ###    ##   ",
        "         #  #  #  #     #  #  #  #  #     #  #  #  #  #      #    # #   #     # # # #  #  #  #  ",
        "       ###  #  #  #     #  #  ####  #     #  #  #  #  #      #    ##    #     # # # #  #  #  #  ",
        "      #  #  #  #  #     #  #  #     #     #  #  #  #  #      #    # #   #     # # # #  #  #  #  ",
        "       ###  ###    ##    ###   ###  #      ###  #  #  #      #    #  #   #    # # # #  #   ##   ",
        "                                             #               #                                  ",
        "                                           ##               #                                   ",
    },
    {
        "                         #                                          #   #     #                 ",
        "                         #                                         #    #      #                ",
        "###    ###  # #    ###  ###   #  #  #   # #   # #  #  #  #  ####   #    #      #     #    ####  ",
        "#  #  #  #  ##    #      #    #  #  #   # # # # #  #  #  #     #  #     #       #   # # # #  #  ",
        "#  #  #  #  #      ##    #    #  #   # #  # # #  ##   #  #   ##    #    #      #       #  #  #  ",
        "#  #  #  #  #        #   #    #  #   # #  # # # #  #  #  #  #      #    #      #          #  #  ",
        "###    ###  #     ###     #    ###    #    # #  #  #   ###  ####    #   #     #           ####  ",
        "#        #                                               #              #                       ",
        "#        #                                             ##                                       ",
    },
};

static bool is_inked(unsigned char glyph, int x, int y)
{
    int index = (glyph < ' ' || glyph > MISSING ? MISSING : glyph) - ' ';
    return sheet[index / BAND_GLYPHS][y][index % BAND_GLYPHS * CELL_WIDTH + x] == '#';
}

int font_advance(char byte)
{
    if ((byte & 0xC0) == 0x80) {
        return 0;
    }
    for (int x = CELL_WIDTH - 1; x >= 0; x--) {
        for (int y = 0; y < FONT_HEIGHT; y++) {
            if (is_inked((unsigned char)byte, x, y)) {
                return x + 2;
            }
        }
    }
    return SPACE_WIDTH + 1;
}

int font_width(const char *text, size_t length)
{
    int width = 0;
    for (size_t i = 0; i < length; i++) {
        width += font_advance(text[i]);
    }
    return width > 0 ? width - 1 : 0;
}

void font_draw(Canvas canvas, int left, int top, const char *text, size_t length, uint16_t colour)
{
    for (size_t i = 0; i < length; i++) {
        int advance = font_advance(text[i]);
        for (int y = 0; y < FONT_HEIGHT; y++) {
            for (int x = 0; x < advance; x++) {
                if (is_inked((unsigned char)text[i], x, y)) {
                    canvas_plot(canvas, left + x, top + y, colour);
                }
            }
        }
        left += advance;
    }
}

int font_print(Canvas canvas, int left, int top, uint16_t colour, const char *format, ...)
{
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    font_draw(canvas, left, top, buffer_text(&text), text.size, colour);
    left += font_width(buffer_text(&text), text.size) + 1;
    buffer_free(&text);
    return left;
}
