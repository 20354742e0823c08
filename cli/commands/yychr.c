// zilch yychr: YY-CHR's files into patterns and palettes.
#include "tools/assets/yychr.h"

#include "base/file.h"
#include "base/output_set.h"
#include "cli/command.h"
#include "cli/source_guard.h"

static bool convert_palettes(Buffer *bank, const char *pal_path, const char *dat_path, Diagnostics *diag)
{
    Buffer pal = {0}, dat = {0};
    uint16_t colours[YYCHR_COLOURS];
    uint8_t entries[YYCHR_ENTRIES];
    bool ok = file_read(pal_path, YYCHR_MAX_FILE_SIZE, &pal, diag) &&
              yychr_read_colours(colours, pal_path, buffer_bytes(&pal), diag) &&
              file_read(dat_path, YYCHR_MAX_FILE_SIZE, &dat, diag) &&
              yychr_read_palettes(entries, dat_path, buffer_bytes(&dat), diag);
    if (ok) {
        yychr_append_palette_bank(bank, colours, entries);
    }
    buffer_free(&pal);
    buffer_free(&dat);
    return ok;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *input = arguments->operands[0], *chr_path = arguments->operands[1];
    const char *pal = arguments_value(arguments, "--pal"), *dat = arguments_value(arguments, "--dat");
    const char *palette_path = arguments_value(arguments, "--palette");
    if ((pal || dat || palette_path) && !(pal && dat && palette_path)) {
        diag_error(diag, NOWHERE, "%s is missing", !pal ? "--pal" : !dat ? "--dat" : "--palette");
        diag_help(diag, "--pal has the colours, --dat chooses among them, and --palette gets the result");
        return EXIT_FAILURE;
    }
    Buffer file = {0}, chr = {0}, bank = {0};
    bool ok = check_outputs((const char *[]){chr_path, palette_path}, 2, (const char *[]){input, pal, dat}, 3,
                            diag) &&
              check_not_source(chr_path, SOURCE_NONE, arguments->command, diag) &&
              check_not_source(palette_path, SOURCE_NONE, arguments->command, diag) &&
              file_read(input, YYCHR_MAX_FILE_SIZE, &file, diag) &&
              yychr_append_patterns(&chr, input, buffer_bytes(&file), diag) &&
              (!palette_path || convert_palettes(&bank, pal, dat, diag));
    if (ok) {
        OutputSet outputs = {0};
        output_set_add(&outputs, chr_path, buffer_bytes(&chr), diag);
        output_set_add(&outputs, palette_path, buffer_bytes(&bank), diag);
        ok = output_set_commit(&outputs, diag);
    }
    buffer_free(&file);
    buffer_free(&chr);
    buffer_free(&bank);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--pal", "FILE", "the master colours, a .pal file", NULL},
    {"--dat", "FILE", "the palettes, a .dat file", NULL},
    {"--palette", "OUT.bin", "write those palettes as a bank of colours", NULL},
    {0},
};

const Command command_yychr = {
    .name = "yychr",
    .summary = "Turn YY-CHR's NES tiles and palettes into the console's",
    .usage = "IN.nes OUT.chr [--pal FILE --dat FILE --palette OUT.bin]",
    .description =
        "IN.nes is bare tiles, or a ROM with an iNES header. Pixels keep their values, 0 to 3, and each of\n"
        "the 16 palettes becomes the first four colours of the console's palette of that number.\n"
        "A project needs none of this: put the three files in its assets folder.",
    .example = "zilch yychr ship.nes ship.chr --pal ship.pal --dat ship.dat --palette palette.bin",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
