// The Game Boy Color's limits on a world, and its viewer, whose program is sdk/gbc/lib/viewer.s.
#include "tools/world/gbc.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/staged_folder.h"
#include "tools/world/gbc_code.h"

const WorldLimits world_gbc_limits = {
    .machine = "the Game Boy Color",
    .screen_width = 160,
    .screen_height = 144,
    .palette_colours = GBC_COLOURS,
    .window_palettes = 8,
    .max_patterns = (WORLD_MAX_SIDE / WORLD_CELL_SIDE) * (WORLD_MAX_SIDE / WORLD_CELL_SIDE),
    .max_palettes = UINT16_MAX,
    .max_side = WORLD_MAX_SIDE,
};

static bool build_program(const char *sdk_folder, Code *code, ZilchBytes *image, Diagnostics *diag)
{
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && *temporary ? temporary : "/tmp";
    char *folder = string_format("%s/zilch-XXXXXX", temporary);
    bool ok = mkdtemp(folder);
    if (ok) {
        CodeOptions options = {.project_folder = folder,
                               .build_folder = folder,
                               .generated_folder = folder,
                               .sdk_folder = sdk_folder,
                               .stamp = ""};
        ok = gbc_code_build(options, GBC_VIEWER, code, image, diag);
        folder_remove(folder);
    } else {
        diag_error(diag, place_file(temporary), "cannot make a working folder here: %s", strerror(errno));
        diag_help(diag, "name another folder in TMPDIR");
    }
    free(folder);
    return ok;
}

bool world_gbc_viewer(const World *world, const char *sdk_folder, Buffer *rom, Diagnostics *diag)
{
    char *font = string_format("%s/" GBC_FONT, sdk_folder);
    const char *name = path_name(world->path);
    char *title = string_format("%.*s", (int)(path_extension(name) - name), name);
    GbcRom cartridge = {0};
    Code code = {0};
    ZilchBytes image = {0};
    bool ok = build_program(sdk_folder, &code, &image, diag) && gbc_rom_begin(&cartridge, font, diag);
    if (ok) {
        Buffer entry = {0};
        gbc_map_add(&cartridge, world, &entry);
        gbc_rom_add_entry(&cartridge, &entry);
        ok = gbc_rom_finish(&cartridge, image, title, place_file(world->path), diag);
    }
    if (ok) {
        buffer_append(rom, cartridge.bytes.data, cartridge.bytes.size);
    }
    buffer_free(&cartridge.bytes);
    code_free(&code);
    free(title);
    free(font);
    return ok;
}
