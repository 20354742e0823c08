#include "tests/project/rig.h"

#include <png.h>
#include <stdio.h>

#include "base/canvas.h"
#include "base/text.h"
#include "core/console/debug.h"

enum { RESULT_ADDRESS = 0xE000 };

static ZilchConsole *console;

Art art_new(int width, int height, uint16_t colour)
{
    Art art = {width, height, test_keep(memory_new((size_t)width * height, sizeof(uint16_t)))};
    for (int i = 0; i < width * height; i++) {
        art.pixels[i] = colour;
    }
    return art;
}

Art art_random(uint64_t seed, int width, int height, unsigned sets, unsigned colours)
{
    Art art = art_new(width, height, 0);
    uint32_t first = random_next(&seed);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint64_t tile = first + (uint64_t)(y / 8 * width + x / 8);
            unsigned number = random_below(&tile, sets) * colours + random_below(&seed, colours);
            art.pixels[y * width + x] = (first + number * 101) % 0x8000;
        }
    }
    return art;
}

Art art_part(Art art, int left, int top, int width, int height)
{
    Art part = art_new(width, height, CLEAR);
    art_draw(part, art, -left, -top);
    return part;
}

Art art_flipped(Art art, bool left_right, bool up_down, bool diagonal)
{
    Art result = art_new(diagonal ? art.height : art.width, diagonal ? art.width : art.height, 0);
    for (int i = 0; i < art.width * art.height; i++) {
        int x = diagonal ? i / art.width : i % art.width, y = diagonal ? i % art.width : i / art.width;
        x = left_right ? result.width - 1 - x : x;
        y = up_down ? result.height - 1 - y : y;
        result.pixels[y * result.width + x] = art.pixels[i];
    }
    return result;
}

Art art_tiled(uint64_t seed, int width, int height, Art tiles)
{
    Art art = art_new(width, height, 0);
    for (int y = 0; y < height; y += 8) {
        for (int x = 0; x < width; x += 8) {
            int left = (int)random_below(&seed, tiles.width / 8),
                top = (int)random_below(&seed, tiles.height / 8);
            uint32_t flips = random_next(&seed);
            art_draw(art, art_flipped(art_part(tiles, 8 * left, 8 * top, 8, 8), flips & 1, flips & 2, false),
                     x, y);
        }
    }
    return art;
}

void art_draw(Art to, Art from, int x, int y)
{
    for (int row = y < 0 ? -y : 0; row < from.height && y + row < to.height; row++) {
        for (int column = x < 0 ? -x : 0; column < from.width && x + column < to.width; column++) {
            uint16_t pixel = from.pixels[row * from.width + column];
            if (pixel != CLEAR) {
                to.pixels[(y + row) * to.width + x + column] = pixel;
            }
        }
    }
}

Art art_screen(void)
{
    return art_new(ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, BACKGROUND);
}

void project_write(const char *path, const char *text)
{
    test_write_text(test_format(PROJECT "/%s", path), text);
}

void art_write(const char *path, Art art)
{
    uint8_t *bytes = test_keep(memory_new((size_t)art.width * art.height, 4));
    for (int i = 0; i < art.width * art.height; i++) {
        write_le32(bytes + 4 * i, art.pixels[i] == CLEAR ? 0 : colour_widen(art.pixels[i]) | 0xFF000000);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = art.width,
                       .height = art.height,
                       .format = PNG_FORMAT_BGRA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    project_write(path, "");
    assert_true(png_image_write_to_file(&image, test_format(PROJECT "/%s", path), 0, bytes, 0, NULL));
}

void project_begin(const char *members)
{
    project_write("zilch.json", test_format("{\"format\": 1, \"background\": \"#081018\"%s\n%s}",
                                            *members ? "," : "", members));
    project_write("src/main.asm", "#include \"init.asm\"\n#include \"assets.inc\"\nmain: halt\n");
}

long project_value(const char *name)
{
    const char *start = test_format("\n#define %s ", name);
    const char *in_c = strstr(test_read_text(IN_PROJECT("build/generated/assets.h")), start);
    if (!in_c) {
        return -1;
    }
    long value = strtol(in_c + strlen(start), NULL, 10);
    assert_contains(test_read_text(IN_PROJECT("build/generated/assets.inc")),
                    test_format("%s%ld\n", start, value));
    return value;
}

static void append_call(Buffer *code, bool is_c, Span call)
{
    Span target = span_before(call, '=');
    if (target.length == call.length) {
        buffer_printf(code, "%.*s%s\n", SPAN_ARGS(call), is_c ? ";" : "");
        return;
    }
    call = (Span){call.start + target.length + 1, call.length - target.length - 1};
    if (is_c) {
        buffer_printf(code, "*(uint16_t *)%d = %.*s;\n", RESULT_ADDRESS, SPAN_ARGS(call));
    } else {
        buffer_printf(code, "%.*s\n%sld (%d), hl\n", SPAN_ARGS(call),
                      span_is(target, "A") ? "ld l, a\nld h, 0\n" : "", RESULT_ADDRESS);
    }
}

void steps_begin(const char *language, const char *const *steps)
{
    bool is_c = strcmp(language, "c") == 0;
    if (is_c) {
        test_need_program("sdcc");
    }
    Buffer code = {0};
    buffer_printf(&code, "%s",
                  is_c
                      ? "#include \"assets.h\"\n"
                        "static void pause(void) { while (!vgs0_joypad_get()); while (vgs0_joypad_get()); }\n"
                        "void main(void) {\nload_assets();\n"
                      : "#include \"init.asm\"\n#include \"assets.inc\"\n"
                        "pause: in a, ($A0)\ninc a\njr z, pause\n@up\nin a, ($A0)\ninc a\njr nz, @up\nret\n"
                        "main: load_assets()\n");
    for (; *steps; steps++) {
        append_call(&code, is_c, span_of("pause()"));
        for (Span rest = span_of(*steps), call; span_take_word(&rest, ";", &call);) {
            append_call(&code, is_c, span_trim(call));
        }
    }
    buffer_printf(&code, "%s", is_c ? "pause();\n}\n" : "halt\n");
    remove(IN_PROJECT("src/main.asm"));
    remove(IN_PROJECT("src/main.c"));
    project_write(test_format("src/main.%s", language), buffer_text(&code));
    buffer_free(&code);
    assert_succeeded(ZILCH("build", PROJECT));
    ZilchPackage package;
    assert_int_equal(zilch_package_parse(&package, test_read(IN_PROJECT("build/game.pkg"))),
                     ZILCH_PACKAGE_OK);
    console = zilch_console_init(test_keep(memory_new(zilch_console_size(), 1)), &package, NULL);
}

void step_shows(Art expected)
{
    for (int frame = 0; frame < 4; frame++) {
        zilch_console_run_frame(console, frame < 2 ? ZILCH_BUTTON_A : 0);
    }
    for (int i = 0; expected.pixels && i < ZILCH_SCREEN_WIDTH * ZILCH_SCREEN_HEIGHT; i++) {
        int x = i % ZILCH_SCREEN_WIDTH, y = i / ZILCH_SCREEN_WIDTH;
        uint16_t actual = zilch_console_picture(console)[y * ZILCH_PICTURE_PITCH + x];
        if (actual != expected.pixels[i]) {
            fail_msg("the pixel at %d, %d is %04X, not %04X", x, y, actual, expected.pixels[i]);
        }
    }
}

uint16_t step_result(void)
{
    step_shows((Art){0});
    return console_word(RESULT_ADDRESS);
}

uint8_t console_byte(unsigned address)
{
    return debug_peek(console, (Address){NO_BANK, (uint16_t)address});
}

uint16_t console_word(unsigned address)
{
    return (uint16_t)(console_byte(address) | console_byte(address + 1) << 8);
}
