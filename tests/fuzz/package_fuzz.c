// Packages, and the lists of songs and effects within them.
// Seeds: tests/data/cross/concert.pkg tests/data/states/*.pkg tests/data/probes/dma.pkg
#include "tests/cross/bare_console.h"
#include "tests/fuzz/fuzz.h"
#include "zilch_music.h"

static bool is_within(ZilchBytes part, ZilchBytes whole)
{
    return part.size == 0 || (part.data >= whole.data && part.data + part.size <= whole.data + whole.size);
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    (void)diag;
    ZilchPackage package;
    if (zilch_package_parse(&package, input) != ZILCH_PACKAGE_OK) {
        return;
    }
    REQUIRE(is_within(package.rom, input) && is_within(package.music, input) &&
            is_within(package.effects, input));
    ZilchBytes song;
    for (unsigned number = 0; zilch_music_entry(package.music, number, &song); number++) {
        REQUIRE(is_within(song, package.music));
    }
    // In the ROM's place: play the song and the effect that its first byte names, and halt.
    uint8_t rom[ZILCH_BANK_SIZE] = {0x3E, package.rom.data[0] % 4, 0xD3, 0xE0, 0xD3, 0xF0, 0x76};
    package.rom = (ZilchBytes){rom, sizeof rom};
    ZilchConsole *console = bare_console(&package, ZILCH_PATH_PORTABLE);
    zilch_console_run_frame(console, 0);
    zilch_console_run_frame(console, 0);
}
