// The card's files, and writing them to a folder.
#include "tools/bundle/pi/card.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output_set.h"
#include "core/bytes.h"

#define LICENCE "LICENCE.broadcom"

static const char config_txt[] =
    "# Settings for the Raspberry Pi's firmware. Those for the pad go in config.sys.\n"
    "arm_64bit=1\n"
    "kernel=kernel8.img\n"
    "disable_splash=1\n"
    "# HDMI with sound, even if the television is switched on later.\n"
    "# For a DVI monitor that shows nothing, remove hdmi_drive.\n"
    "hdmi_force_hotplug=1\n"
    "hdmi_drive=2\n"
    "# 1280 x 720 at 60 Hz, with no border and sharp pixels.\n"
    "hdmi_group=1\n"
    "hdmi_mode=4\n"
    "disable_overscan=1\n"
    "scaling_kernel=8\n";

// It follows the title.
static const char readme[] =
    "\r\n"
    "\r\n"
    "This game is for a Raspberry Pi Zero 2 W. It needs no operating system.\r\n"
    "\r\n"
    "TO PLAY\r\n"
    "1. If these files are not on a microSD card yet, copy them to the top\r\n"
    "   folder of one that is formatted as FAT32.\r\n"
    "2. Put the card in the Pi, and join the Pi to a television by HDMI.\r\n"
    "3. Plug a pad into the socket marked USB, and power into PWR IN.\r\n"
    "\r\n"
    "Most wired USB pads work, Xbox pads too. So does a keyboard: the arrows,\r\n"
    "X for A, Z for B, Space for Start and Esc for Select.\r\n"
    "Start, Select, A and B together restart the game.\r\n"
    "\r\n"
    "TO STOP\r\n"
    "Switch the power off. While the green light is on, a save is being written:\r\n"
    "wait for it, or you may be left with the save before.\r\n"
    "Your saves are the files save*.dat on the card. Copy them to back them up.\r\n"
    "\r\n"
    "IF THE BUTTONS ARE WRONG\r\n"
    "Make a text file on the card, called config.sys, with the one word TESTER\r\n"
    "in it. The Pi then shows the name of whatever you press. Replace that word\r\n"
    "with a line for each button to change, such as:\r\n"
    "\r\n"
    "    A BUTTON_2\r\n"
    "    START BUTTON_7\r\n"
    "    LEFT AXIS_0 < 64\r\n"
    "    UP HAT_0 UP\r\n"
    "\r\n"
    "The buttons are A, B, START, SELECT, UP, DOWN, LEFT and RIGHT.\r\n"
    "\r\n"
    "LICENCES\r\n"
    "The game belongs to its authors. NOTICES.txt covers the player, kernel8.img,\r\n"
    "and " LICENCE " the Raspberry Pi's firmware.\r\n";

static const char *const firmware_names[] = {"bootcode.bin", "start.elf", "fixup.dat"};

// A new string: the path of a folder's file, in whatever letter case it has there. A card knows no case, but
// a copy of one may.
static char *path_in(const char *folder, const char *name)
{
    const char *slash = *path_name(folder) ? "/" : "";
    char *path = string_format("%s%s%s", folder, slash, name);
    DIR *listing = file_exists(path) ? NULL : opendir(folder);
    for (struct dirent *entry; listing && (entry = readdir(listing));) {
        if (span_is(span_of(entry->d_name), name)) {
            free(path);
            path = string_format("%s%s%s", folder, slash, entry->d_name);
        }
    }
    if (listing) {
        closedir(listing);
    }
    return path;
}

static bool folder_has(const char *folder, const char *name)
{
    char *path = path_in(folder, name);
    bool exists = file_exists(path);
    free(path);
    return exists;
}

static Buffer *add_file(PiCard *card, const char *name, const char *unedited_end)
{
    card->files[card->count] = (PiCardFile){.name = name, .unedited_end = unedited_end};
    return &card->files[card->count++].content;
}

// Frees the path.
static bool add_copy(PiCard *card, const char *name, char *path, Diagnostics *diag)
{
    Buffer *content = add_file(card, name, NULL);
    bool ok = file_read(path, PI_CARD_MAX_FILE_SIZE, content, diag) &&
              (content->size > 0 || diag_error(diag, place_file(path), "this file is empty"));
    free(path);
    return ok;
}

bool pi_card_add_game(PiCard *card, const BundleGame *game, const BundlePlayer *kernel, Diagnostics *diag)
{
    buffer_append(add_file(card, "kernel8.img", NULL), kernel->content.data, kernel->content.size);
    buffer_append(add_file(card, "game.pkg", NULL), game->package.data, game->package.size);
    buffer_printf(add_file(card, "config.txt", config_txt), "%s", config_txt);
    buffer_printf(add_file(card, "README.txt", readme), "%s%s", game->title, readme);
    return add_copy(card, "NOTICES.txt", path_beside(kernel->path, "pi-notices.txt"), diag);
}

static bool add_licence(PiCard *card, const char *folder, Diagnostics *diag)
{
    static const char *const names[] = {LICENCE, "LICENSE.broadcom", "copyright",
                                        "../../share/doc/raspi-firmware/copyright"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (folder_has(folder, names[i])) {
            return add_copy(card, LICENCE, path_in(folder, names[i]), diag);
        }
    }
    diag_error(diag, place_file(folder),
               "the firmware may be copied only with its licence, which is not here");
    diag_help(diag, "put " LICENCE " beside it, from where the firmware came");
    return false;
}

static bool add_firmware_from(PiCard *card, const char *folder, Diagnostics *diag)
{
    for (size_t i = 0; i < COUNT_OF(firmware_names); i++) {
        if (!folder_has(folder, firmware_names[i])) {
            diag_error(diag, place_file(folder), "there is no %s here", firmware_names[i]);
            diag_help(diag, "the firmware is bootcode.bin, start.elf and fixup.dat, all of one version");
            return false;
        }
        if (!add_copy(card, firmware_names[i], path_in(folder, firmware_names[i]), diag)) {
            return false;
        }
    }
    return add_licence(card, folder, diag);
}

bool pi_card_add_firmware(PiCard *card, const char *folder, Diagnostics *diag)
{
    if (!file_is_folder(folder)) {
        diag_error(diag, place_file(folder), "there is no such folder of firmware");
        if (span_is(span_of(path_extension(folder)), ".deb")) {
            diag_help(diag, "unpack the package with `dpkg-deb -x PACKAGE FOLDER`, and name that folder");
        }
        return false;
    }
    static const char *const places[] = {"boot", "usr/lib/raspi-firmware"};
    char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !found && !folder_has(folder, "start.elf"); i++) {
        found = path_in(folder, places[i]);
        if (!folder_has(found, "start.elf")) {
            free(found);
            found = NULL;
        }
    }
    bool ok = add_firmware_from(card, found ? found : folder, diag);
    free(found);
    return ok;
}

bool pi_folder_has_firmware(const char *folder)
{
    return folder_has(folder, "bootcode.bin") && folder_has(folder, "start.elf");
}

static bool ends_in(const Buffer *content, const void *end, size_t size)
{
    return content->size >= size && memcmp(buffer_text(content) + content->size - size, end, size) == 0;
}

static bool is_unedited(const Buffer *content, const char *end)
{
    size_t size = strlen(end);
    return ends_in(content, end, size) && !memchr(content->data, '\n', content->size - size);
}

static bool needs_writing(const PiCardFile *file, const char *path, Diagnostics *diag)
{
    if (!file_exists(path)) {
        return true;
    }
    Buffer old = {0};
    Diagnostics unheard = {0};
    bool is_read = file_read(path, ZILCH_MAX_PACKAGE_SIZE, &old, &unheard);
    bool is_same = is_read && old.size == file->content.size && ends_in(&old, file->content.data, old.size);
    bool is_edited = file->unedited_end && !is_unedited(&old, file->unedited_end);
    if (is_edited) {
        diag_info(diag, "kept your own %s; delete it to get Zilch's", path);
    }
    diag_free(&unheard);
    buffer_free(&old);
    return !is_same && !is_edited;
}

bool pi_card_write_folder(const PiCard *card, const char *folder, const char *input, Diagnostics *diag)
{
    bool is_new = !file_exists(folder);
    if (!folder_make(folder)) {
        return diag_error(diag, place_file(folder), "cannot make the folder: %s", strerror(errno));
    }
    output_sweep(folder);
    OutputSet set = {0};
    for (size_t i = 0; i < card->count && !set.failed; i++) {
        char *path = path_in(folder, card->files[i].name);
        if (needs_writing(&card->files[i], path, diag)) {
            if (file_is_same(path, input)) {
                diag_error(diag, place_file(path), "this is the game, so it cannot be written over");
                set.failed = true;
            }
            output_set_add(&set, path, buffer_bytes(&card->files[i].content), diag);
        }
        free(path);
    }
    bool ok = output_set_commit(&set, diag);
    if (!ok && is_new) {
        rmdir(folder);
    }
    return ok;
}

void pi_card_free(PiCard *card)
{
    for (size_t i = 0; i < card->count; i++) {
        buffer_free(&card->files[i].content);
    }
    card->count = 0;
}
