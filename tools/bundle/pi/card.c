// The card's files, and writing them to a folder.
#include "tools/bundle/pi/card.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output_set.h"
#include "core/bytes.h"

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
    "and " PI_FIRMWARE_LICENCE " the Raspberry Pi's firmware.\r\n";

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

Buffer *pi_card_add(PiCard *card, const char *name)
{
    PiCardFile *file = &card->files[card->count++];
    *file = (PiCardFile){0};
    memcpy(file->name, name, strnlen(name, sizeof file->name - 1));
    return &file->content;
}

static void add_bytes(PiCard *card, const char *name, ZilchBytes content)
{
    buffer_append(pi_card_add(card, name), content.data, content.size);
}

static void add_editable(PiCard *card, const char *name, const char *title, const char *text)
{
    buffer_printf(pi_card_add(card, name), "%s%s", title, text);
    card->files[card->count - 1].unedited_end = text;
}

// A file's place, or the count if there is none of that name.
static size_t find_file(const PiCard *card, const char *name)
{
    size_t place = 0;
    while (place < card->count && !span_is(span_of(card->files[place].name), name)) {
        place++;
    }
    return place;
}

// Frees the path.
static bool add_copy(PiCard *card, const char *name, char *path, Diagnostics *diag)
{
    Buffer *content = pi_card_add(card, name);
    bool ok = file_read(path, PI_CARD_MAX_FILE_SIZE, content, diag) &&
              (content->size > 0 || diag_error(diag, place_file(path), "this file is empty"));
    free(path);
    return ok;
}

bool pi_card_add_game(PiCard *card, const BundleGame *game, const BundlePlayer *kernel, Diagnostics *diag)
{
    add_bytes(card, "kernel8.img", kernel->content);
    add_bytes(card, "game.pkg", game->package);
    add_editable(card, "config.txt", "", config_txt);
    add_editable(card, "README.txt", game->title, readme);
    return add_copy(card, "NOTICES.txt", path_beside(kernel->path, "pi-notices.txt"), diag);
}

static bool add_licence(PiCard *card, const char *folder, Diagnostics *diag)
{
    static const char *const names[] = {PI_FIRMWARE_LICENCE, "LICENSE.broadcom", "copyright",
                                        "../../share/doc/raspi-firmware/copyright"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (folder_has(folder, names[i])) {
            return add_copy(card, PI_FIRMWARE_LICENCE, path_in(folder, names[i]), diag);
        }
    }
    diag_error(diag, place_file(folder),
               "the firmware may be copied only with its licence, which is not here");
    diag_help(diag, "put " PI_FIRMWARE_LICENCE " beside it, from where the firmware came");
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

bool pi_card_has_firmware(const PiCard *card)
{
    return find_file(card, "bootcode.bin") < card->count && find_file(card, "start.elf") < card->count;
}

bool pi_folder_has_firmware(const char *folder)
{
    return folder_has(folder, "bootcode.bin") && folder_has(folder, "start.elf");
}

static bool ends_in(const Buffer *content, const void *end, size_t size)
{
    return content->size >= size && memcmp(buffer_text(content) + content->size - size, end, size) == 0;
}

// Whether `old`, which has the name of `file`, is its owner's work.
static bool was_edited(const PiCardFile *file, const Buffer *old)
{
    if (!file->unedited_end) {
        return false;
    }
    size_t size = strlen(file->unedited_end);
    return !ends_in(old, file->unedited_end, size) || memchr(old->data, '\n', old->size - size);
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
    bool is_edited = was_edited(file, &old);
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

static bool is_firmware(const char *name)
{
    bool is_listed = span_is(span_of(name), PI_FIRMWARE_LICENCE);
    for (size_t i = 0; i < COUNT_OF(firmware_names); i++) {
        is_listed |= span_is(span_of(name), firmware_names[i]);
    }
    return is_listed;
}

void pi_card_keep(PiCard *card, const PiCard *old, const char *path, Diagnostics *diag)
{
    const char *first_kept = NULL;
    size_t kept = 0;
    for (const PiCardFile *file = old->files; file < old->files + old->count; file++) {
        size_t place = find_file(card, file->name);
        if (place == card->count) {
            pi_card_add(card, file->name);
        } else if (!was_edited(&card->files[place], &file->content)) {
            continue;
        }
        buffer_truncate(&card->files[place].content, 0);
        buffer_append(&card->files[place].content, buffer_text(&file->content), file->content.size);
        if (!is_firmware(file->name) && kept++ == 0) {
            first_kept = card->files[place].name;
        }
    }
    if (kept == 1) {
        diag_info(diag, "kept %s in %s", first_kept, path);
    } else if (kept > 1) {
        diag_info(diag, "kept %s and %zu more of the files in %s", first_kept, kept - 1, path);
    }
    if (kept > 0) {
        diag_help(diag, "for a clean image to ship, delete this one and bundle again");
    }
}

void pi_card_free(PiCard *card)
{
    for (size_t i = 0; i < card->count; i++) {
        buffer_free(&card->files[i].content);
    }
    card->count = 0;
}
