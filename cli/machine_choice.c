#include "cli/machine_choice.h"

#include <strings.h>

#include "base/package_file.h"
#include "tools/assets/rom_image.h"

MachineWish machine_wish_of(const Arguments *arguments)
{
    return (MachineWish){arguments_value(arguments, "--machine"),
                         arguments_value(arguments, "--display-address"),
                         arguments_has(arguments, "--noise")};
}

static bool read_name(const char *name, ProjectMachine *machine, Diagnostics *diag)
{
    Span word = span_of(name);
    *machine = span_is(word, "oled")       ? MACHINE_OLED
               : span_is(word, "oled-32k") ? MACHINE_OLED_32K
                                           : MACHINE_CONSOLE;
    return *machine != MACHINE_CONSOLE || span_is(word, "console") ||
           diag_error(diag, NOWHERE, "--machine takes console, oled or oled-32k, not \"%s\"", name);
}

// Modules are marked with the address either way: as seven bits, or as the byte that is sent.
static bool read_strap(const char *address, bool *strap, Diagnostics *diag)
{
    const char *digits = address + (*address == '$' ? 1 : strncasecmp(address, "0x", 2) == 0 ? 2 : 0);
    uint64_t number = 0;
    span_to_number(span_of(digits), 16, UINT8_MAX, &number);
    number = number > ZILCH_OLED_ADDRESS + 1 && number % 2 == 0 ? number / 2 : number;
    *strap = number == ZILCH_OLED_ADDRESS + 1;
    return *strap || number == ZILCH_OLED_ADDRESS ||
           diag_error(diag, NOWHERE, "--display-address takes 0x3C or 0x3D, not \"%s\"", address);
}

bool machine_choose(MachineWish wish, const Build *build, MachineModel *model, Diagnostics *diag)
{
    ProjectMachine machine = build ? build->machine : MACHINE_CONSOLE;
    if (machine == MACHINE_GBC) {
        diag_error(diag, place_file(build->package),
                   "this is a Game Boy Color game, which Zilch builds but cannot run");
        diag_help(diag, "open the file in an emulator such as mGBA or SameBoy");
        return false;
    }
    if (wish.name && !read_name(wish.name, &machine, diag)) {
        return false;
    }
    if (build && (machine == MACHINE_CONSOLE) != (build->machine == MACHINE_CONSOLE)) {
        diag_error(diag, NOWHERE, "the project is not for the machine %s", wish.name);
        diag_help(diag, "leave out --machine, or change \"machine\" in " MANIFEST_NAME);
        return false;
    }
    if (machine == MACHINE_CONSOLE) {
        *model = (MachineModel){.type = &machine_type_console};
        return (!wish.display_address && !wish.has_noise) ||
               diag_error(diag, NOWHERE, "%s is for the OLED board; choose it with --machine oled",
                          wish.has_noise ? "--noise" : "--display-address");
    }
    ZilchOledProfile profile = machine == MACHINE_OLED_32K ? ZILCH_OLED_32K : ZILCH_OLED_1K;
    *model = (MachineModel){&machine_type_oled, {.profile = profile, .noise = wish.has_noise}};
    return !wish.display_address || read_strap(wish.display_address, &model->board.address_strap, diag);
}

static bool check_rom_fits(const char *path, const Buffer *image, ZilchOledProfile profile, Diagnostics *diag)
{
    if (rom_image_check_size(path, image->size, profile, diag)) {
        return true;
    }
    size_t used = image->size;
    while (used > 0 && image->data[used - 1] == image->data[image->size - 1]) {
        used--;
    }
    if (used + 1 < zilch_oled_rom_size(profile) && used > 0) {
        diag_help(diag, "all after its first %zu bytes is padding, which `makebin -p` leaves out", used);
    }
    return false;
}

bool machine_read_game(const MachineModel *model, const char *path, Buffer *game, Diagnostics *diag)
{
    if (model->type == &machine_type_oled) {
        return rom_image_read(path, game, diag) && check_rom_fits(path, game, model->board.profile, diag);
    }
    ZilchPackage package;
    RomForm form;
    bool ok = package_file_read(path, game, &package, diag);
    if (!ok && game->size > 0 && rom_form_of_path(path, &form)) {
        diag_help(diag, "if it is a program for the OLED board, add --machine oled");
    }
    return ok;
}
