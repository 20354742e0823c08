#include "tests/desktop/screen.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/font.h"
#include "zilch_music.h"

// Xvfb keeps its screen in a file, whose last bytes are the pixels.
static const uint8_t *pixels;

void screen_rest(unsigned polls)
{
    nanosleep(&(struct timespec){.tv_nsec = polls < 100 ? 10000000 : 80000000}, NULL);
}

static void write_game(void)
{
    static const uint8_t program[] = {
        0x3E, 0x10,        //       ld a, $10
        0x32, 0x00, 0xA0,  //       ld ($A000), a    the first pixel of pattern 0 has colour 1,
        0x21, 0xFF, 0x7F,  //       ld hl, $7FFF
        0x22, 0x02, 0x98,  //       ld ($9802), hl   which is white
        0xAF,              //       xor a
        0xD3, 0xF0,        //       out ($F0), a     play effect 0
        0x26, 0x40,        // loop: ld h, $40
        0xDB, 0xA0,        //       in a, ($A0)
        0x2F,              //       cpl
        0x6F,              //       ld l, a
        0x22, 0x00, 0x98,  //       ld ($9800), hl   colour 0 is $4000 plus the buttons
        0xFE, 0x05,        //       cp SELECT | B
        0x20, 0xF3,        //       jr nz, loop
        0x21, 0x01, 0x00,  //       ld hl, 1
        0xD3, 0xDA,        //       out ($DA), a     save
        0x18, 0xEC,        //       jr loop
    };
    Buffer package = {0};
    buffer_append(&package, ZILCH_PACKAGE_SIGNATURE, sizeof ZILCH_PACKAGE_SIGNATURE);
    buffer_append_le32(&package, ZILCH_BANK_SIZE);
    buffer_append(&package, program, sizeof program);
    buffer_fill(&package, 0, ZILCH_BANK_SIZE - sizeof program);
    buffer_append_le32(&package, 0);

    enum { DAT_HEADER_SIZE = 16, HUM_SIZE = 4 * ZILCH_FRAME_SAMPLES };
    buffer_append_le32(&package, DAT_HEADER_SIZE + HUM_SIZE);
    buffer_append(&package, ZILCH_EFFECTS_DAT_SIGNATURE, 8);
    buffer_append_le32(&package, 1);
    buffer_append_le32(&package, HUM_SIZE);
    buffer_fill(&package, 0x20, HUM_SIZE);
    test_write(GAME, package.data, package.size);
    buffer_free(&package);
}

void screen_start(void)
{
    test_need_program("Xvfb");
    test_write_text("display", "");
    test_start(WORDS("sh", "-c",
                     test_format("exec timeout 500 Xvfb -screen 0 %dx%dx24 -fbdir . -nolisten tcp -noreset "
                                 "-nocursor -displayfd 3 3>display",
                                 SCREEN_WIDTH, SCREEN_HEIGHT)));
    WAIT_UNTIL(strchr(test_read_text("display"), '\n'));
    setenv("DISPLAY", test_format(":%d", atoi(test_read_text("display"))), 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    // A shell's `&` leaves SIGINT ignored, which the player would inherit and respect.
    signal(SIGINT, SIG_DFL);
    // Keep the tests from the machine's own desktop services and pads.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);

    int file = open("Xvfb_screen0", O_RDONLY);
    off_t size = lseek(file, 0, SEEK_END);
    const uint8_t *content = mmap(NULL, (size_t)size, PROT_READ, MAP_SHARED, file, 0);
    assert_true(content != MAP_FAILED);  // NOLINT(performance-no-int-to-ptr): POSIX's own constant
    close(file);
    pixels = content + size - SCREEN_WIDTH * SCREEN_HEIGHT * 4;
    write_game();
}

uint32_t screen_pixel(int x, int y)
{
    return read_le32(pixels + (y * SCREEN_WIDTH + x) * 4) & 0xFFFFFF;
}

uint32_t game_pixel(int x, int y, uint8_t buttons)
{
    unsigned colour = x % 8 == 0 && y % 8 == 0 ? 0x7FFF : 0x4000 | buttons;
    uint32_t rgb = 0;
    for (int shift = 10; shift >= 0; shift -= 5) {
        unsigned channel = colour >> shift & 31;
        rgb = rgb << 8 | channel << 3 | channel >> 2;
    }
    return rgb;
}

bool screen_shows_game(View view, uint8_t buttons)
{
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT / 2 * view.scale; y++) {
        for (int x = 0; x < ZILCH_SCREEN_WIDTH * view.scale; x++) {
            if (screen_pixel(view.left + x, view.top + y) !=
                game_pixel(x / view.scale, y / view.scale, buttons)) {
                return false;
            }
        }
    }
    return true;
}

// Whether, from a point on, one colour is just where the stencil has ink.
static bool matches_stencil(View view, int left, int top, const uint16_t *stencil, int width)
{
    int first = 0;
    while (!stencil[first]) {
        first++;
    }
    uint32_t ink = screen_pixel(view.left + (left + first % ZILCH_PICTURE_PITCH) * view.scale,
                                view.top + (top + first / ZILCH_PICTURE_PITCH) * view.scale);
    for (int y = 0; y < FONT_HEIGHT; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t pixel =
                screen_pixel(view.left + (left + x) * view.scale, view.top + (top + y) * view.scale);
            if ((pixel == ink) != stencil[y * ZILCH_PICTURE_PITCH + x]) {
                return false;
            }
        }
    }
    return true;
}

bool screen_shows_text(View view, const char *text)
{
    uint16_t stencil[FONT_HEIGHT * ZILCH_PICTURE_PITCH] = {0};
    font_draw(canvas_of_picture(stencil), 0, 0, text, strlen(text), 1);
    int width = font_width(text, strlen(text));
    for (int top = 0; top + FONT_HEIGHT <= ZILCH_SCREEN_HEIGHT; top++) {
        for (int left = 0; left + width <= ZILCH_SCREEN_WIDTH; left++) {
            if (matches_stencil(view, left, top, stencil, width)) {
                return true;
            }
        }
    }
    return false;
}

const char *recorded_buttons(const char *path)
{
    const char *sets = "";
    Span rest = span_of(test_read_text(path)), line, frame;
    while (span_take_line(&rest, &line)) {
        line = span_before(line, '#');
        if (span_take_word(&line, " ", &frame)) {
            line = span_trim(line);
            if (line.length > 0 || *sets) {
                sets = test_format("%s%s%.*s", sets, *sets ? ", " : "",
                                   SPAN_ARGS(line.length ? line : span_of("-")));
            }
        }
    }
    return sets;
}
