// The containers that a game is shipped in, and their limits.
#include "tools/assets/pack.h"

#include <string.h>

enum { SIZE_FIELD = 4, SECTIONS = 3 };

static size_t banks_for(size_t size)
{
    return (size + ZILCH_BANK_SIZE - 1) / ZILCH_BANK_SIZE;
}

bool pack_rom_part(Buffer *rom, ZilchBytes part, const char *path, Diagnostics *diag)
{
    if (part.size == 0) {
        diag_error(diag, place_file(path), "the file is empty, so it would take no bank");
        diag_help(diag, "make it again, or leave it out");
        return false;
    }
    size_t banks = banks_for(rom->size + part.size);
    if (banks > ZILCH_MAX_BANKS) {
        diag_error(diag, place_file(path),
                   "with this file the ROM has %zu banks, and the limit is %d (2 MiB)", banks,
                   ZILCH_MAX_BANKS);
        diag_help(diag, "every input is padded to whole 8 KiB banks, so joining small ones saves room");
        return false;
    }
    buffer_append(rom, part.data, part.size);
    buffer_fill(rom, 0, banks * ZILCH_BANK_SIZE - rom->size);
    return true;
}

bool pack_dat_entry(DatEntries *entries, ZilchBytes entry, const char *path, Diagnostics *diag)
{
    if (entries->sizes.size / SIZE_FIELD == ZILCH_MAX_DAT_ENTRIES) {
        diag_error(diag, place_file(path), "this input is one too many: the limit is %d",
                   ZILCH_MAX_DAT_ENTRIES);
        diag_help(diag, "a game names a song or an effect by one byte; leave some out");
        return false;
    }
    size_t size = entries->contents.size + entry.size;
    if (size > ZILCH_MAX_PACKAGE_SIZE) {
        diag_error(diag, place_file(path),
                   "with this file the inputs come to %zu bytes, and a package holds 16 MiB", size);
        diag_help(diag, "shorten some, or leave some out");
        return false;
    }
    buffer_append_le32(&entries->sizes, (uint32_t)entry.size);
    buffer_append(&entries->contents, entry.data, entry.size);
    return true;
}

void pack_dat(Buffer *dat, const char *signature, const DatEntries *entries)
{
    buffer_append(dat, signature, strlen(signature) + 1);
    buffer_append_le32(dat, (uint32_t)(entries->sizes.size / SIZE_FIELD));
    buffer_append(dat, entries->sizes.data, entries->sizes.size);
    buffer_append(dat, entries->contents.data, entries->contents.size);
}

void dat_entries_free(DatEntries *entries)
{
    buffer_free(&entries->sizes);
    buffer_free(&entries->contents);
}

bool pack_package(Buffer *file, const ZilchPackage *package, const char *path, Diagnostics *diag)
{
    size_t size = sizeof ZILCH_PACKAGE_SIGNATURE + SECTIONS * SIZE_FIELD + package->rom.size +
                  package->music.size + package->effects.size;
    if (size > ZILCH_MAX_PACKAGE_SIZE) {
        diag_error(diag, place_file(path), "the package would be %zu bytes, and the limit is %d (16 MiB)",
                   size, ZILCH_MAX_PACKAGE_SIZE);
        diag_help(diag, "the ROM has %zu bytes, the music %zu and the effects %zu; save %zu",
                  package->rom.size, package->music.size, package->effects.size,
                  size - ZILCH_MAX_PACKAGE_SIZE);
        return false;
    }
    if (package->rom.size / ZILCH_BANK_SIZE > ZILCH_MAX_BANKS) {
        diag_error(diag, place_file(path), "the ROM has %zu banks, and the limit is %d (2 MiB)",
                   banks_for(package->rom.size), ZILCH_MAX_BANKS);
        diag_help(diag, "leave something out of it");
        return false;
    }
    buffer_append(file, ZILCH_PACKAGE_SIGNATURE, sizeof ZILCH_PACKAGE_SIGNATURE);
    const ZilchBytes sections[SECTIONS] = {package->rom, package->music, package->effects};
    for (int i = 0; i < SECTIONS; i++) {
        buffer_append_le32(file, (uint32_t)sections[i].size);
        buffer_append(file, sections[i].data, sections[i].size);
    }
    return true;
}
