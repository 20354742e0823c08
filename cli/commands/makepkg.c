// zilch makepkg: a ROM, its music and its effects into a package.
#include "base/file.h"
#include "base/output.h"
#include "cli/command.h"
#include "cli/source_guard.h"
#include "tools/assets/file_kind.h"
#include "tools/assets/pack.h"

enum { ROM, MUSIC, EFFECTS, PARTS };

// Far more than fits, so that the message about a package that is too large can give every part's size.
enum { MAX_PART_SIZE = 8 * ZILCH_MAX_PACKAGE_SIZE };

// The parts are packed whatever they hold, as the original packs them.
static void check_parts(const char *const *paths, const ZilchPackage *package, Diagnostics *diag)
{
    if (package->rom.size < ZILCH_BANK_SIZE) {
        diag_warning(diag, place_file(paths[ROM]),
                     "the game will not start: its ROM is less than one 8 KiB bank");
        diag_help(diag, "`zilch makerom` pads a program to whole banks");
    } else if (package->rom.size % ZILCH_BANK_SIZE != 0) {
        diag_warning(diag, place_file(paths[ROM]),
                     "the console will not see the last %zu bytes, which fill no whole bank",
                     package->rom.size % ZILCH_BANK_SIZE);
        diag_help(diag, "`zilch makerom` pads a program to whole banks");
    }
    if (package->music.size > 0 && file_kind(package->music) != FILE_SONGS) {
        diag_warning(diag, place_file(paths[MUSIC]),
                     "the game will have no music: this is not a file of songs");
        diag_help(diag, "-b takes what `zilch makebgm` writes");
    }
    if (package->effects.size > 0 && file_kind(package->effects) != FILE_EFFECTS) {
        diag_warning(diag, place_file(paths[EFFECTS]),
                     "the game will have no effects: this is not a file of sound effects");
        diag_help(diag, "-s takes what `zilch makese` writes");
    }
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *output = arguments_value(arguments, "-o");
    const char *paths[PARTS] = {arguments_value(arguments, "-r"), arguments_value(arguments, "-b"),
                                arguments_value(arguments, "-s")};
    if (!output || !paths[ROM]) {
        diag_error(diag, NOWHERE, "makepkg needs both -o and -r");
        diag_help(diag, "usage: zilch makepkg %s", arguments->command->usage);
        return EXIT_FAILURE;
    }
    Buffer parts[PARTS] = {0}, file = {0};
    bool ok = check_outputs(&output, 1, paths, PARTS, diag) &&
              check_not_source(output, SOURCE_NONE, arguments->command, diag);
    for (int i = 0; ok && i < PARTS; i++) {
        ok = !paths[i] || file_read(paths[i], MAX_PART_SIZE, &parts[i], diag);
    }
    ZilchPackage package = {buffer_bytes(&parts[ROM]), buffer_bytes(&parts[MUSIC]),
                            buffer_bytes(&parts[EFFECTS])};
    ok = ok && pack_package(&file, &package, output, diag) && file_write(output, buffer_bytes(&file), diag);
    if (ok) {
        check_parts(paths, &package, diag);
    }
    for (int i = 0; i < PARTS; i++) {
        buffer_free(&parts[i]);
    }
    buffer_free(&file);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"-o", "OUT.pkg", "the package to write", NULL},
    {"-r", "FILE", "the ROM, from makerom", NULL},
    {"-b", "FILE", "the music, from makebgm", NULL},
    {"-s", "FILE", "the sound effects, from makese", NULL},
    {0},
};

const Command command_makepkg = {
    .name = "makepkg",
    .summary = "Pack a ROM, music and sound effects as a game",
    .usage = "-o OUT.pkg -r GAME.rom [-b BGM.dat] [-s SE.dat]",
    .description = "A package holds at most 16 MiB.",
    .example = "zilch makepkg -o game.pkg -r game.rom -b bgm.dat -s se.dat",
    .options = options,
    .by_first_letter = true,
    .run = run,
};
