// YY-CHR's patterns, with or without an iNES header, and its colours and palettes.
// Seeds: sdk/templates/badge/common/assets/font.nes sdk/templates/badge/common/assets/dusk.*
// Seeds: sdk/templates/game/common/assets/sprites/*.png
// Words: tools/assets/yychr.c
#include "tools/assets/yychr.h"

#include "tests/fuzz/fuzz.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    Buffer output = {0};
    uint16_t colours[YYCHR_COLOURS];
    uint8_t entries[YYCHR_ENTRIES];
    if (fuzz_explained(yychr_append_patterns(&output, "input.nes", input, diag), diag)) {
        REQUIRE(output.size > 0);
    }
    if (fuzz_explained(yychr_read_colours(colours, "input.pal", input, diag), diag) &&
        fuzz_explained(yychr_read_palettes(entries, "input.dat", input, diag), diag)) {
        yychr_append_palette_bank(&output, colours, entries);
    }
    buffer_free(&output);
}
