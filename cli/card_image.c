#include "cli/card_image.h"

#include <string.h>

#include "base/file.h"
#include "base/output.h"
#include "players/pi/portable/fat/fat.h"

#define LICENCE_SHORT_NAME "licenc~1.bro"
#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_-"

typedef struct Listing {
    FatFile files[PI_CARD_MAX_KEPT_FILES];
    size_t count;  // may be more
} Listing;

static CardStatus open_image(void *context, uint32_t *blocks)
{
    *blocks = (uint32_t)(((const Buffer *)context)->size / CARD_BLOCK_SIZE);
    return *blocks > 0 ? CARD_OK : CARD_NOT_FAT;
}

static CardStatus read_blocks(void *context, uint32_t first, uint32_t count, uint8_t *bytes)
{
    const Buffer *image = context;
    if ((uint64_t)first + count > image->size / CARD_BLOCK_SIZE) {
        return CARD_NOT_FAT;  // a partition table has run off the end
    }
    memcpy(bytes, image->data + (size_t)first * CARD_BLOCK_SIZE, (size_t)count * CARD_BLOCK_SIZE);
    return CARD_OK;
}

static void note_file(void *context, const FatFile *file)
{
    Listing *listing = context;
    if (listing->count < PI_CARD_MAX_KEPT_FILES) {
        listing->files[listing->count] = *file;
    }
    listing->count++;
}

// The file's name in a new image, or NULL if that could not have it.
static const char *name_to_keep(const FatFile *file)
{
    if (strcmp(file->name, LICENCE_SHORT_NAME) == 0) {
        return PI_FIRMWARE_LICENCE;
    }
    const char *rest = file->name + strspn(file->name, PLAIN_CHARACTERS);
    size_t extension = *rest == '.' ? 1 + strspn(rest + 1, PLAIN_CHARACTERS) : 0;
    bool is_plain = rest > file->name && extension <= strlen(".dat") && rest[extension] == '\0';
    return is_plain && (!*file->long_name || strcmp(file->long_name, file->name) == 0) ? file->name : NULL;
}

static bool refuse_damaged(const char *path, Diagnostics *diag)
{
    return diag_error(diag, place_file(path), "this image is damaged or in exFAT, and may hold saves");
}

// `room` is what is left of the image: files that share clusters must not add up to more.
static bool read_file(PiCard *card, Fat *fat, const FatFile *file, size_t *room, const char *path,
                      Diagnostics *diag)
{
    const char *name = name_to_keep(file), *shown = *file->long_name ? file->long_name : file->name;
    if (file->attributes & ATTRIBUTE_FOLDER) {
        return diag_error(diag, place_file(path), "a new image would lose the folder %s in this one", shown);
    }
    if (!name) {
        return diag_error(diag, place_file(path), "a new image would lose %s, whose name is not plain 8.3",
                          shown);
    }
    if (file->size > *room) {
        return refuse_damaged(path, diag);
    }
    *room -= file->size;
    uint8_t *bytes = buffer_extend(pi_card_add(card, name), file->size);
    return fat_read(fat, file, bytes, file->size) == CARD_OK || refuse_damaged(path, diag);
}

static bool read_files(PiCard *card, Buffer *image, const char *path, Diagnostics *diag)
{
    if (image->size > PI_CARD_IMAGE_SIZE) {
        return diag_error(diag, place_file(path),
                          "this image is larger than the %d MiB that would replace it",
                          PI_CARD_IMAGE_SIZE >> 20);
    }
    Fat fat = {.card = {.context = image, .open = open_image, .read = read_blocks}};
    Listing listing = {0};
    CardStatus status = fat_mount(&fat, CARD_GAME);
    if (status == CARD_NOT_FAT) {
        return true;
    }
    if (status || fat_list(&fat, note_file, &listing)) {
        return refuse_damaged(path, diag);
    }
    bool ok = listing.count <= PI_CARD_MAX_KEPT_FILES ||
              diag_error(diag, place_file(path), "this image has over %d files", PI_CARD_MAX_KEPT_FILES);
    size_t room = image->size;
    for (size_t i = 0; ok && i < listing.count; i++) {
        ok = read_file(card, &fat, &listing.files[i], &room, path, diag);
    }
    return ok;
}

bool card_image_read(PiCard *card, const char *path, Diagnostics *diag)
{
    Buffer image = {0};
    bool ok = !file_exists(path) || (file_read_start(path, PI_CARD_IMAGE_SIZE + 1, &image, diag) &&
                                     read_files(card, &image, path, diag));
    if (!ok) {
        diag_help(diag, "name another image, or delete this one; or mount it, and give -o its folder");
    }
    buffer_free(&image);
    return ok;
}

bool card_image_write(PiCard *card, const PiCard *old, const char *path, Diagnostics *diag)
{
    pi_card_keep(card, old, path, diag);
    Buffer image = {0};
    bool ok = pi_card_make_image(card, &image, diag) && file_write(path, buffer_bytes(&image), diag);
    buffer_free(&image);
    return ok;
}
