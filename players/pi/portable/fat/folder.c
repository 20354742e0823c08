// Folders, and the names in them.
#include <ctype.h>

#include "players/pi/portable/fat/internal.h"

// A long name lies in the slots before its file's own, 13 characters in each.
enum { LONG_NAME_MASK = 0x3F, LONG_NAME = 0x0F, ONLY_PART = 0x41, PART_CHECKSUM = 13 };

FatFolder fat_folder(Fat *fat, uint32_t cluster)
{
    return (FatFolder){.chain = fat_chain(fat, cluster)};
}

FatFolder fat_root(Fat *fat)
{
    return fat->layout.is_fat32 ? fat_folder(fat, fat->layout.root_cluster) : (FatFolder){.is_fixed = true};
}

uint8_t *fat_next_slot(Fat *fat, FatFolder *folder)
{
    uint32_t start = fat->layout.root_start, place = folder->slots * SLOT_SIZE;
    if (fat->failure || folder->slots == (folder->is_fixed ? fat->layout.root_slots : MAX_SLOTS)) {
        return NULL;
    }
    if (!folder->is_fixed) {
        place %= fat->layout.cluster_blocks * CARD_BLOCK_SIZE;
        if (place == 0 && folder->slots > 0 && folder->chain.cluster) {
            fat_follow(fat, &folder->chain);
        }
        if (!folder->chain.cluster) {
            return NULL;
        }
        folder->last_cluster = folder->chain.cluster;
        start = fat_cluster_start(fat, folder->chain.cluster);
    }
    folder->slots++;
    folder->block = start + place / CARD_BLOCK_SIZE;
    folder->offset = place % CARD_BLOCK_SIZE;
    return fat_folder_block(fat, folder->block) + folder->offset;
}

static char *copy_unpadded(char *to, const uint8_t *from, size_t length)
{
    while (length > 0 && from[length - 1] == ' ') {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        *to++ = (char)(from[i] ? tolower(from[i]) : '?');
    }
    return to;
}

static void read_short_name(const uint8_t *slot, char name[FAT_NAME_SIZE])
{
    char *dot = copy_unpadded(name, slot, 8), *end = copy_unpadded(dot + 1, slot + 8, 3);
    *dot = '.';
    *(end > dot + 1 ? end : dot) = '\0';
}

// `part` is the slot before, which counts only if it is all of a long name that was made for this short one.
static void read_long_name(const uint8_t *slot, const uint8_t *part, char name[FAT_NAME_SIZE])
{
    static const uint8_t places[FAT_NAME_SIZE] = {1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30};
    uint8_t checksum = 0;
    for (int i = 0; i < SLOT_ATTRIBUTES; i++) {
        checksum = (uint8_t)((checksum << 7 | checksum >> 1) + slot[i]);
    }
    if (part[0] == ONLY_PART && (part[SLOT_ATTRIBUTES] & LONG_NAME_MASK) == LONG_NAME &&
        part[PART_CHECKSUM] == checksum) {
        for (int i = 0; i < FAT_NAME_SIZE; i++) {
            uint16_t character = read_le16(part + places[i]);
            name[i] = (char)(character < 0x80 ? tolower(character) : '?');
            if (character == 0) {
                return;
            }
        }
    }
    name[0] = '\0';
}

bool fat_next_file(Fat *fat, FatFolder *folder, FatFile *file)
{
    uint8_t before[SLOT_SIZE] = {0};
    for (const uint8_t *slot; (slot = fat_next_slot(fat, folder)) && slot[0] != SLOT_END;) {
        // The parts of long names have the label's attribute too.
        if (slot[0] == SLOT_DELETED || slot[0] == '.' || slot[SLOT_ATTRIBUTES] & ATTRIBUTE_LABEL) {
            memcpy(before, slot, SLOT_SIZE);
            continue;
        }
        uint32_t high = fat->layout.is_fat32 ? read_le16(slot + SLOT_CLUSTER_HIGH) : 0;
        *file = (FatFile){.attributes = slot[SLOT_ATTRIBUTES],
                          .cluster = high << 16 | read_le16(slot + SLOT_CLUSTER_LOW),
                          .size = read_le32(slot + SLOT_FILE_SIZE),
                          .block = folder->block,
                          .offset = folder->offset};
        read_short_name(slot, file->name);
        read_long_name(slot, before, file->long_name);
        return true;
    }
    return false;
}

bool fat_look_up(Fat *fat, const char *name, FatFile *file)
{
    for (FatFolder root = fat_root(fat); fat_next_file(fat, &root, file);) {
        if (strcmp(file->name, name) == 0 || strcmp(file->long_name, name) == 0) {
            return true;
        }
    }
    return false;
}

CardStatus fat_find(Fat *fat, const char *name, FatFile *file)
{
    bool is_found = fat_look_up(fat, name, file);
    return fat->failure ? fat_finish(fat) : is_found ? CARD_OK : CARD_NO_SUCH_FILE;
}

CardStatus fat_list(Fat *fat, void (*visit)(void *context, const FatFile *file), void *context)
{
    FatFile file;
    for (FatFolder root = fat_root(fat); fat_next_file(fat, &root, &file);) {
        visit(context, &file);
    }
    return fat_finish(fat);
}
