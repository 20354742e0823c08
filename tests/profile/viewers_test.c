// The viewers, against the console's own picture.
#include "tools/debug/viewers.h"

#include "base/font.h"
#include "core/console/debug.h"
#include "tests/support/test.h"

enum { MAP_MASK = 255, FOOT_ROWS = 16, MAGIC = RGB555(31, 0, 30) };

static uint16_t pixels[VIEWERS_HEIGHT][VIEWERS_WIDTH];
static const Canvas sheet = {pixels[0], VIEWERS_WIDTH, VIEWERS_HEIGHT, VIEWERS_WIDTH};

static ZilchConsole *start(const char *probe)
{
    ZilchPackage package;
    ZilchBytes file = test_read(test_source_path(test_format("tests/data/probes/%s.pkg", probe)));
    assert_int_equal(zilch_package_parse(&package, file), ZILCH_PACKAGE_OK);
    return zilch_console_init(test_keep(memory_new(1, zilch_console_size())), &package, NULL);
}

static void poke(ZilchConsole *console, unsigned address, uint8_t value)
{
    debug_poke(console, (Address){NO_BANK, address}, value);
}

static uint16_t panel_pixel(ZilchConsole *console, int panel, int x, int y)
{
    const uint8_t *scroll = panel < 2 ? memory_vram(debug_memory(console), REGISTER_BG_SCROLL_X + 2 * panel)
                                      : (const uint8_t[2]){0};
    return pixels[VIEWERS_TOP + ((y + SCREEN_ORIGIN + scroll[1]) & MAP_MASK)]
                 [VIEWERS_LEFT + panel * VIEWERS_COLUMN + ((x + SCREEN_ORIGIN + scroll[0]) & MAP_MASK)];
}

// Video memory at random, with no interlace, and with blue even so that no colour is one of the checks'.
static void scramble(ZilchConsole *console, uint64_t seed)
{
    for (unsigned address = ADDRESS_VRAM; address < ADDRESS_MAIN_RAM; address++) {
        uint8_t byte = random_next(&seed);
        if (address >= ADDRESS_OAM && address < ADDRESS_PALETTES) {
            unsigned field = address % OAM_BYTES;
            bool is_rare = field == OAM_WIDTH || field == OAM_HEIGHT || field == OAM_BANK;
            byte = field == OAM_INTERLACE || (is_rare && random_below(&seed, 4)) ? 0 : byte;
        } else if (address >= ADDRESS_PALETTES && address < ADDRESS_OAM16) {
            byte &= address % 2 ? 0xFF : 0xFE;
        } else if (address >= ADDRESS_OAM16 && address < ADDRESS_SPARE_VRAM) {
            byte = address % 16 >= 4 ? 0 : address % 2 ? -(byte & 1) : byte;
        } else if (address >= REGISTER_BG_DPM && address <= REGISTER_SPRITE_DPM) {
            byte &= 3;
        }
        poke(console, address, address == REGISTER_INTERLACE ? 0 : byte);
    }
}

TEST(the_three_viewports_laid_over_each_other_are_the_picture)
{
    ZilchConsole *console = start("scene-1024");
    debug_registers(console)->halted = true;
    for (uint64_t seed = 0; seed < 12; seed++) {
        scramble(console, seed);
        zilch_console_run_frame(console, 0);
        viewers_draw(sheet, console, 1, -1, -1);
        for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++) {
            for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
                uint16_t bg = panel_pixel(console, 0, x, y), fg = panel_pixel(console, 1, x, y),
                         sprite = panel_pixel(console, 2, x, y);
                assert_int_equal(fg % 2 == 0       ? fg
                                 : sprite % 2 == 0 ? sprite
                                                   : bg,
                                 zilch_console_picture(console)[y * ZILCH_PICTURE_PITCH + x]);
            }
        }
    }
}

static bool foot_says(ZilchConsole *console, int x, int y, const char *text)
{
    viewers_draw(sheet, console, 1, x, y);
    uint16_t stencil[FONT_HEIGHT][VIEWERS_WIDTH] = {0};
    int width =
        font_print((Canvas){stencil[0], VIEWERS_WIDTH, FONT_HEIGHT, VIEWERS_WIDTH}, 0, 0, 1, "%s", text);
    for (int top = VIEWERS_HEIGHT - FOOT_ROWS; top + FONT_HEIGHT <= VIEWERS_HEIGHT; top++) {
        for (int left = 0; left + width <= VIEWERS_WIDTH; left++) {
            int at = 0;
            while (at < width * FONT_HEIGHT &&
                   stencil[at % FONT_HEIGHT][at / FONT_HEIGHT] ==
                       (pixels[top + at % FONT_HEIGHT][left + at / FONT_HEIGHT] != pixels[0][0])) {
                at++;
            }
            if (at == width * FONT_HEIGHT) {
                return true;
            }
        }
    }
    return false;
}

TEST(the_foot_tells_of_what_is_under_the_pointer)
{
    ZilchConsole *console = start("scene-ram");
    poke(console, ADDRESS_FG_NAMES + 2 * 32 + 3, 0x41);
    poke(console, ADDRESS_FG_ATTRIBUTES + 2 * 32 + 3, 0x45);
    const uint8_t sprite[OAM_BYTES] = {50, 100, 0x12, 0xA3, 1, 2};
    for (unsigned i = 0; i < OAM_BYTES; i++) {
        poke(console, ADDRESS_OAM + 17 * OAM_BYTES + i, sprite[i]);
    }
    poke(console, ADDRESS_PALETTES + 2 * 0x12, MAGIC & 0xFF);
    poke(console, ADDRESS_PALETTES + 2 * 0x12 + 1, MAGIC >> 8);

    assert_true(foot_says(console, VIEWERS_LEFT + VIEWERS_COLUMN + 3 * 8, VIEWERS_TOP + 2 * 8 + 7,
                          "FG column 3, row 2, at $8843: pattern $41 of RAM bank 0, attribute $45: palette "
                          "5, mirrored across, hidden"));
    const char *about_sprite = "Sprite 17, at $9088: x 100, y 50, 24 x 16, pattern $12 of RAM bank 0";
    assert_true(foot_says(console, VIEWERS_LEFT + 2 * VIEWERS_COLUMN + 123, VIEWERS_TOP + 65, about_sprite));
    assert_false(foot_says(console, VIEWERS_LEFT + 2 * VIEWERS_COLUMN + 124, VIEWERS_TOP + 65, about_sprite));
    assert_true(foot_says(console, 30, 320, about_sprite));
    assert_true(foot_says(console, 305, 305,
                          "Pattern $12 (18) of RAM bank 0, at offset $0240: in use with palette 3"));
    assert_true(foot_says(console, 726, 449,
                          "Palette 1, colour 2, at $9824: $7C1E, which is red 31, green 0, blue 30"));
    assert_int_equal(pixels[449][726], MAGIC);
}

TEST(a_headless_run_writes_the_sheet)
{
    const char *game = test_source_path("tests/data/probes/scene-dpm.pkg");
    assert_succeeded(ZILCH("run", game, "--headless", "--frames", "3", "--viewers", "sheet.png"));
    ZilchConsole *console = start("scene-dpm");
    for (int frame = 0; frame < 3; frame++) {
        zilch_console_run_frame(console, 0);
    }
    viewers_draw(sheet, console, 3, -1, -1);
    Buffer png = {0};
    pixels_encode_png(pixels[0], VIEWERS_WIDTH, VIEWERS_HEIGHT, VIEWERS_WIDTH, &png);
    test_keep(png.data);
    assert_int_equal(test_read("sheet.png").size, png.size);
    assert_memory_equal(test_read("sheet.png").data, png.data, png.size);
}
