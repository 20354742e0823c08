// zilch bundle: a game and a prebuilt player into one file to ship, or a Raspberry Pi's card.
#include "tools/bundle/bundle.h"

#include "base/file.h"
#include "base/output.h"
#include "base/package_file.h"
#include "cli/card_image.h"
#include "cli/project.h"
#include "cli/sdk_path.h"
#include "cli/source_guard.h"
#include "core/bytes.h"
#include "tools/bundle/pi/card.h"
#include "tools/project/files.h"

typedef struct Target {
    const char *name;
    const char *player;      // from the folder of Zilch's own files
    BundleFunction *bundle;  // NULL for a card
    bool is_executable;
    const char *extensions[2];  // without one of which the system would not open it
} Target;

static const Target targets[] = {
    {"web", "players/web.wasm", bundle_web, false, {".html", ".htm"}},
    {"linux", "players/linux", bundle_linux, true, {NULL}},
    {"windows", "players/windows.exe", bundle_windows, true, {".exe"}},
    {"pi", "players/kernel8.img", NULL, false, {NULL}},
};

// All that one run reads.
typedef struct Parts {
    Manifest manifest;  // zeroed for a package that no project built
    Build build;        // zeroed for any package
    char *project_folder;
    const char *package_path, *icon_path;
    Buffer package, player;
    char *title, *id, *player_path;
    bool is_named_by_path;
    Image icon;
} Parts;

static const Target *find_target(const char *name, Diagnostics *diag)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (span_is(span_of(name), targets[i].name)) {
            return &targets[i];
        }
    }
    diag_error(diag, NOWHERE, "--target takes web, linux, windows or pi, not \"%s\"", name);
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

static const char *option_or(const Arguments *arguments, const char *name, const char *otherwise)
{
    return arguments_has(arguments, name) ? arguments_value(arguments, name) : otherwise;
}

static bool read_names(Parts *parts, const Arguments *arguments, Diagnostics *diag)
{
    const char *title = option_or(arguments, "--title", parts->manifest.title);
    parts->title = title ? string_format("%.*s", SPAN_ARGS(span_trim(span_of(title))))
                         : bundle_title_from_path(arguments->operands[0]);
    parts->is_named_by_path = !title;
    if (!bundle_check_title(parts->title, diag)) {
        return false;
    }
    const char *id = option_or(arguments, "--id", parts->manifest.id);
    parts->id = id ? string_format("%s", id) : bundle_id_from_title(parts->title);
    return bundle_check_id(parts->id, diag);
}

static bool read_icon(Parts *parts, const Arguments *arguments, Diagnostics *diag)
{
    parts->icon_path = option_or(arguments, "--icon", parts->manifest.icon);
    if (parts->icon_path) {
        return image_read(&parts->icon, parts->icon_path, 0, diag);
    }
    parts->icon = icon_default();
    return true;
}

// A new string, or NULL. A project's package has its title, id and icon too, and so the same saves.
static char *project_of(const char *game)
{
    if (file_is_folder(game)) {
        return string_format("%s", game);
    }
    char *built = path_beside(game, "../" BUILD_FOLDER "/game.pkg");
    char *manifest = path_beside(game, "../" MANIFEST_NAME);
    bool is_built = file_is_same(game, built) && file_exists(manifest);
    free(built);
    free(manifest);
    return is_built ? path_beside(game, "..") : NULL;
}

static bool read_project(Manifest *manifest, const char *folder, Diagnostics *diag)
{
    if (!manifest_read(manifest, folder, diag)) {
        return false;
    }
    if (manifest->machine != MACHINE_CONSOLE) {
        diag_error(diag, place_file(folder),
                   "this project is for the %s, and bundle's players are the console",
                   manifest->machine == MACHINE_GBC ? "Game Boy Color" : "OLED board");
        diag_help(diag, "ship the ROM that `zilch build` leaves in the project's " BUILD_FOLDER " folder");
        return false;
    }
    return true;
}

static bool read_game(Parts *parts, const Arguments *arguments, Diagnostics *diag)
{
    const char *game = arguments->operands[0];
    bool is_project = file_is_folder(game);
    parts->project_folder = project_of(game);
    if ((parts->project_folder && !read_project(&parts->manifest, parts->project_folder, diag)) ||
        !read_names(parts, arguments, diag) || !read_icon(parts, arguments, diag) ||
        (is_project && !build_folder_briefly(&parts->build, game, diag))) {
        return false;
    }
    parts->package_path = is_project ? parts->build.package : game;
    ZilchPackage package;
    return package_file_read(parts->package_path, &parts->package, &package, diag);
}

// Refuses a slip, such as `-o *.pkg`, that names other work as the output.
static bool check_output_name(const char *output, const Command *command, Diagnostics *diag)
{
    if (file_is_folder(output)) {
        diag_error(diag, place_file(output), "this is a folder, and -o takes the name of the file to write");
    } else if (span_is(span_of(path_extension(output)), ".pkg")) {
        diag_error(diag, place_file(output),
                   "this is a package's name, and -o takes the page or program to write");
    } else {
        return check_not_source(output, SOURCE_NONE, command, diag);
    }
    diag_help(diag, "for example: %s", command->example);
    return false;
}

static bool check_not_input(const Parts *parts, const char *output, Diagnostics *diag)
{
    const char *const inputs[] = {parts->package_path, parts->icon_path, parts->player_path};
    const Strings *sources = &parts->build.inputs;
    return check_outputs(&output, 1, inputs, COUNT_OF(inputs), diag) &&
           check_outputs(&output, 1, sources->items, (int)sources->count, diag);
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

static bool will_open(const Target *target, const char *output)
{
    for (size_t i = 0; i < COUNT_OF(target->extensions) && target->extensions[i]; i++) {
        if (span_is(span_of(path_extension(output)), target->extensions[i])) {
            return true;
        }
    }
    return !target->extensions[0] || strcmp(output, "-") == 0;
}

static void tell_result(const Parts *parts, const Target *target, const char *output, Diagnostics *diag)
{
    diag_info(diag, "bundled \"%s\" for %s; it keeps its saves under \"%s\"", parts->title, target->name,
              parts->id);
    if (parts->is_named_by_path) {
        diag_help(
            diag,
            "that name comes from its path: before you ship it, give it --title, or \"title\" in zilch.json");
    }
    if (!will_open(target, output)) {
        diag_warning(diag, place_file(output), "this will not open until its name ends in %s",
                     target->extensions[0]);
    }
}

static bool is_card_image(const char *output)
{
    return span_is(span_of(path_extension(output)), ".img") && !file_is_folder(output);
}

static bool check_card_name(const char *output, Diagnostics *diag)
{
    bool is_file = file_exists(output) || strcmp(output, "-") == 0 || *output == '\0';
    if (is_file && !file_is_folder(output) && !is_card_image(output)) {
        diag_error(diag, place_file(output), "this is not a folder, and its name does not end in .img");
    } else if (span_is(span_of(path_name(output)), "kernel8.img")) {
        diag_error(diag, place_file(output), "this is the name of the kernel, which is one file of a card");
    } else {
        return true;
    }
    diag_help(diag, "-o takes a folder such as the card's own, or the name of a card image to write");
    return false;
}

static void tell_of_missing_firmware(const char *output, Diagnostics *diag)
{
    diag_warning(diag, place_file(output),
                 "this runs in QEMU, but a real Pi will not start without its firmware");
    diag_help(diag,
              "add bootcode.bin, start.elf, fixup.dat and their licence, LICENCE.broadcom, to the card, "
              "or bundle again with --firmware FOLDER");
    diag_help(diag, "they are in boot/ of github.com/raspberrypi/firmware, and in Debian's raspi-firmware "
                    "(non-free-firmware), which `dpkg-deb -x` unpacks into such a folder");
}

// Firmware that is on the card already gives way only to firmware that is asked for.
static bool bundle_card(const Parts *parts, const char *firmware, const char *output, Diagnostics *diag)
{
    PiCard card = {0}, old = {0};
    bool is_image = is_card_image(output);
    bool ok = !is_image || (check_not_input(parts, output, diag) && card_image_read(&old, output, diag));
    bool has_firmware = is_image ? pi_card_has_firmware(&old) : pi_folder_has_firmware(output);
    if (!firmware && !has_firmware && pi_folder_has_firmware(PI_SYSTEM_FIRMWARE)) {
        firmware = PI_SYSTEM_FIRMWARE;
    }
    BundleGame game = {buffer_bytes(&parts->package), parts->title, parts->id, &parts->icon};
    BundlePlayer kernel = {parts->player_path, buffer_bytes(&parts->player)};
    ok = ok && pi_card_add_game(&card, &game, &kernel, diag) &&
         (!firmware || pi_card_add_firmware(&card, firmware, diag)) &&
         (is_image ? card_image_write(&card, &old, output, diag)
                   : pi_card_write_folder(&card, output, parts->package_path, diag));
    pi_card_free(&card);
    pi_card_free(&old);
    if (ok && firmware) {
        diag_info(diag, "bundled \"%s\" for pi, with the firmware from %s", parts->title, firmware);
    } else if (ok) {
        diag_info(diag, "bundled \"%s\" for pi%s", parts->title,
                  has_firmware ? ", with the card's own firmware" : "");
        if (!has_firmware) {
            tell_of_missing_firmware(output, diag);
        }
    }
    return ok;
}

static bool bundle_file(const Parts *parts, const Target *target, const char *output, Diagnostics *diag)
{
    bool ok = check_not_input(parts, output, diag) && write_bundle(parts, target, output, diag);
    if (ok) {
        tell_result(parts, target, output, diag);
    }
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
    const char *firmware = option_or(arguments, "--firmware", NULL);
    if (!target) {
        return EXIT_FAILURE;
    }
    if (firmware && target->bundle) {
        diag_error(diag, NOWHERE, "--firmware is only for --target pi");
        return EXIT_FAILURE;
    }
    Parts parts = {0};
    bool ok = (target->bundle ? check_output_name(output, arguments->command, diag)
                              : check_card_name(output, diag)) &&
              read_player(&parts, target, diag) && read_game(&parts, arguments, diag) &&
              (target->bundle ? bundle_file(&parts, target, output, diag)
                              : bundle_card(&parts, firmware, output, diag));
    manifest_free(&parts.manifest);
    build_free(&parts.build);
    buffer_free(&parts.package);
    buffer_free(&parts.player);
    free(parts.project_folder);
    free(parts.title);
    free(parts.id);
    free(parts.player_path);
    image_free(&parts.icon);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--target", "NAME", "web, linux, windows or pi", NULL},
    {"-o", "OUT", "the file to write; for pi, a folder or a card image, NAME.img", NULL},
    {"--title", "TEXT", "the game's name, in place of the project's or the package's", NULL},
    {"--icon", "PICTURE", "a PNG, BMP or Aseprite file, best square", NULL},
    {"--id", "NAME", "what its saves are kept under, if not its title", NULL},
    {"--firmware", "FOLDER", "for pi: where bootcode.bin, start.elf, fixup.dat and their licence are", NULL},
    {0},
};

const Command command_bundle = {
    .name = "bundle",
    .summary = "Make a game ready to ship: a web page, a program or a Raspberry Pi's card",
    .usage = "GAME --target web|linux|windows|pi -o OUT [options]",
    .description = "GAME is a package, or a project's folder, which is built first. A new version of a game\n"
                   "finds its players' saves as long as its title, or else its --id, stays the same.",
    .example = "zilch bundle game.pkg --target web --title \"Night Ferry\" -o game.html",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
