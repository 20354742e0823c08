// zilch bmp2chr: a picture into patterns, and its palette.
#include <inttypes.h>
#include <string.h>

#include "base/output_set.h"
#include "cli/command.h"
#include "cli/source_guard.h"
#include "tools/assets/chr.h"

enum { SHEET_WIDTH = 128, LARGE_SHEET_SIZE = 256 };

// The two sizes that the original takes need no remark.
static void note_width(const Image *image, const char *path, Diagnostics *diag)
{
    if (image->width != SHEET_WIDTH && image->height > TILE_SIZE &&
        (image->width != LARGE_SHEET_SIZE || image->height != LARGE_SHEET_SIZE)) {
        diag_note(diag, place_file(path),
                  "tiles are numbered %" PRIu32 " to a row; large sprites need 16 (a width of 128)",
                  image->width / TILE_SIZE);
    }
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *input = arguments->operands[0], *chr_path = arguments->operands[1];
    const char *palette_path = arguments->operand_count > 2 ? arguments->operands[2] : NULL;
    if (arguments->operand_count > 3) {
        diag_warning(diag, NOWHERE, "bmp2chr ignores the arguments from \"%s\" on", arguments->operands[3]);
    }
    uint64_t frame = 1;
    Image image = {0};
    Buffer chr = {0}, palette = {0};
    bool ok = arguments_number(arguments, "--frame", 1, UINT16_MAX, &frame, diag) &&
              check_outputs((const char *[]){chr_path, palette_path}, 2, &input, 1, diag) &&
              check_not_source(chr_path, SOURCE_NONE, arguments->command, diag) &&
              check_not_source(palette_path, SOURCE_CODE, arguments->command, diag) &&
              image_read(&image, input, (unsigned)frame - 1, diag) &&
              chr_append_tiles(&chr, &image, input, diag);
    if (ok) {
        note_width(&image, input, diag);
        const char *ending = palette_path ? strrchr(palette_path, '.') : NULL;
        if (ending && strcmp(ending, ".bin") == 0) {
            chr_append_palette_bank(&palette, &image);
        } else {
            chr_append_palette_code(&palette, &image);
        }
        OutputSet outputs = {0};
        output_set_add(&outputs, chr_path, buffer_bytes(&chr), diag);
        output_set_add(&outputs, palette_path, buffer_bytes(&palette), diag);
        ok = output_set_commit(&outputs, diag);
    }
    image_free(&image);
    buffer_free(&chr);
    buffer_free(&palette);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--frame", "N", "take frame N of an Aseprite file (default 1)", NULL},
    {0},
};

const Command command_bmp2chr = {
    .name = "bmp2chr",
    .summary = "Turn a BMP, PNG or Aseprite picture into patterns",
    .usage = "PICTURE OUT.chr [PALETTE] [options]",
    .description =
        "Each side of the picture is a multiple of 8; 128x128 fills one bank. An indexed picture keeps\n"
        "the low 4 bits of its indices. A true-colour one may have 15 colours and transparency.\n"
        "PALETTE gets a bank of colours if its name ends in .bin, and otherwise a C function.",
    .example = "zilch bmp2chr font.png font.chr palette.bin",
    .options = options,
    .min_operands = 2,
    .max_operands = ANY_NUMBER,
    .run = run,
};
