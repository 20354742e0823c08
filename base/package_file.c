#include "base/package_file.h"

#include "base/file.h"

static const char *remedy(ZilchPackageStatus status)
{
    switch (status) {
    case ZILCH_PACKAGE_FOREIGN: return "name a game's .pkg file; `zilch makepkg` makes one from a ROM";
    case ZILCH_PACKAGE_OVERSIZED: return "effects take the most room: shorten them, and pack the game again";
    case ZILCH_PACKAGE_ROM_TOO_SMALL: return "`zilch makerom` pads a program to whole banks";
    case ZILCH_PACKAGE_ROM_TOO_BIG: return "leave out some banks, and pack the game again";
    default: return "copy, download or build it again";
    }
}

bool package_file_read(const char *path, Buffer *content, ZilchPackage *package, Diagnostics *diag)
{
    return file_read_start(path, ZILCH_MAX_PACKAGE_SIZE + 1, content, diag) &&
           package_file_parse(path, buffer_bytes(content), package, diag);
}

bool package_file_parse(const char *path, ZilchBytes content, ZilchPackage *package, Diagnostics *diag)
{
    ZilchPackageStatus status = zilch_package_parse(package, content);
    if (status == ZILCH_PACKAGE_FOREIGN && path_has_extension(path, ".gbc .gb")) {
        diag_error(diag, place_file(path), "this is a Game Boy cartridge, which Zilch cannot run");
        diag_help(diag, "open the file in an emulator such as mGBA or SameBoy");
    } else if (status != ZILCH_PACKAGE_OK) {
        diag_error(diag, place_file(path), "%s",
                   content.size ? zilch_package_status_text(status)
                                : "the package is truncated: the file is empty");
        diag_help(diag, "%s", remedy(status));
    }
    return status == ZILCH_PACKAGE_OK;
}
