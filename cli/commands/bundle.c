// zilch bundle: a game and a prebuilt player into one file to ship.
#include "tools/bundle/bundle.h"

#include "base/file.h"
#include "base/output.h"
#include "base/package_file.h"
#include "cli/command.h"
#include "cli/sdk_path.h"
#include "core/bytes.h"

typedef struct Target {
    const char *name;
    const char *player;  // from the folder of Zilch's own files
    BundleFunction *bundle;
    bool is_executable;
    const char *extension;  // without which the system would not open it, or NULL
} Target;

static const Target targets[] = {
    {"web", "players/web.wasm", bundle_web, false, ".html"},
    {"linux", "players/linux", bundle_linux, true, NULL},
    {"windows", "players/windows.exe", bundle_windows, true, ".exe"},
};

// All that one run reads.
typedef struct Parts {
    Buffer package, player;
    char *title, *id, *player_path;
    Image icon;
} Parts;

static const Target *find_target(const char *name, Diagnostics *diag)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (span_is(span_of(name), targets[i].name)) {
            return &targets[i];
        }
    }
    diag_error(diag, NOWHERE, "--target takes web, linux or windows, not \"%s\"", name);
    return NULL;
}

static bool read_player(Parts *parts, const Target *target, Diagnostics *diag)
{
    parts->player_path = share_path(target->player);
    if (!parts->player_path) {
        diag_error(diag, NOWHERE, "this copy of Zilch has no player for %s", target->name);
        diag_help(diag,
                  "`./dev build all` in Zilch's source folder makes build/%s; if you installed Zilch, "
                  "install it again after that",
                  target->player);
        return false;
    }
    return file_read(parts->player_path, BUNDLE_MAX_PLAYER, &parts->player, diag);
}

static bool read_game(Parts *parts, const Arguments *arguments, Diagnostics *diag)
{
    const char *game = arguments->operands[0], *icon = arguments_value(arguments, "--icon");
    const char *title = arguments_value(arguments, "--title"), *id = arguments_value(arguments, "--id");
    ZilchPackage package;
    parts->title = title ? string_format("%s", title) : bundle_title_from_path(game);
    if (!package_file_read(game, &parts->package, &package, diag) ||
        !bundle_check_title(parts->title, diag)) {
        return false;
    }
    parts->id = id ? string_format("%s", id) : bundle_id_from_title(parts->title);
    if (!icon) {
        parts->icon = icon_default();
    }
    return bundle_check_id(parts->id, diag) && (!icon || image_read(&parts->icon, icon, 0, diag));
}

static bool write_bundle(const Parts *parts, const Target *target, const char *output, Diagnostics *diag)
{
    BundleGame game = {buffer_bytes(&parts->package), parts->title, parts->id, &parts->icon};
    BundlePlayer player = {parts->player_path, buffer_bytes(&parts->player)};
    Buffer file = {0};
    Output written;
    bool ok = target->bundle(&game, &player, &file, diag) && output_open(&written, output, diag);
    if (ok) {
        output_write(&written, file.data, file.size);
        if (target->is_executable) {
            output_make_executable(&written);
        }
        ok = output_commit(&written, diag);
    }
    buffer_free(&file);
    return ok;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *output = arguments_value(arguments, "-o"), *name = arguments_value(arguments, "--target");
    if (!output || !name) {
        diag_error(diag, NOWHERE, "bundle needs both --target and -o");
        diag_help(diag, "for example: %s", arguments->command->example);
        return EXIT_FAILURE;
    }
    const Target *target = find_target(name, diag);
    Parts parts = {0};
    bool ok = target && read_player(&parts, target, diag) && read_game(&parts, arguments, diag);
    const char *const inputs[] = {arguments->operands[0], arguments_value(arguments, "--icon"),
                                  parts.player_path};
    ok = ok && check_outputs(&output, 1, inputs, COUNT_OF(inputs), diag) &&
         write_bundle(&parts, target, output, diag);
    buffer_free(&parts.package);
    buffer_free(&parts.player);
    free(parts.title);
    free(parts.id);
    free(parts.player_path);
    image_free(&parts.icon);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--target", "NAME", "web, linux or windows", NULL},
    {"-o", "OUT", "the file to write", NULL},
    {"--title", "TEXT", "the game's name, in place of the package's", NULL},
    {"--icon", "PICTURE", "a PNG, BMP or Aseprite file, best square", NULL},
    {"--id", "NAME", "what its saves are kept under, if not its title", NULL},
    {0},
};

const Command command_bundle = {
    .name = "bundle",
    .summary = "Makes a game into one file to ship: a web page or a program",
    .usage = "GAME --target web|linux|windows -o OUT [options]",
    .description =
        "A new version finds its players' saves as long as its title, or its --id, stays the same.",
    .example = "zilch bundle game.pkg --target web --title \"Night Ferry\" -o game.html",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
