// Any bytes as a game: every path gives the plain path's samples and whole state.
// Seeds: tests/data/probes/*.pkg tests/data/asm/z80.bin
#include "core/bytes.h"
#include "tests/cross/bare_console.h"
#include "tests/fuzz/fuzz.h"

enum { FRAMES = 2, BANKS = 4 };

static void require_same_part(ZilchConsole *a, ZilchConsole *b, unsigned part)
{
    static uint8_t first[1 << 18], second[1 << 18];
    size_t size = zilch_console_part_size(a, part);
    REQUIRE(size <= sizeof first);
    zilch_console_write_part(a, part, first);
    zilch_console_write_part(b, part, second);
    REQUIRE(memcmp(first, second, size) == 0);
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    (void)diag;
    static uint8_t rom[BANKS * ZILCH_BANK_SIZE];
    ZilchPackage package;
    ZilchBytes code = zilch_package_parse(&package, input) == ZILCH_PACKAGE_OK ? package.rom : input;
    for (size_t at = 0; at < sizeof rom; at += code.size) {
        if (code.size == 0) {
            return;
        }
        memcpy(rom + at, code.data, code.size < sizeof rom - at ? code.size : sizeof rom - at);
    }
    package = (ZilchPackage){.rom = {rom, sizeof rom}};
    ZilchConsole *consoles[] = {bare_console(&package, ZILCH_PATH_PLAIN),
                                bare_console(&package, ZILCH_PATH_PORTABLE),
                                bare_console(&package, ZILCH_PATH_TRANSLATED)};
    for (size_t i = 0; i < COUNT_OF(consoles) && consoles[i]; i++) {
        for (size_t frame = 0; frame < FRAMES; frame++) {
            zilch_console_run_frame(consoles[i], rom[frame + 1] & ~ZILCH_BUTTON_SELECT);
        }
        for (unsigned part = 0; i > 0 && part < ZILCH_PART_COUNT; part++) {
            require_same_part(consoles[0], consoles[i], part);
        }
        REQUIRE(memcmp(zilch_console_samples(consoles[0]), zilch_console_samples(consoles[i]),
                       ZILCH_FRAME_SAMPLES * sizeof(int16_t)) == 0);
    }
}
