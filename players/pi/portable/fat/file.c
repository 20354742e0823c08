// Reading files, and replacing them so that a single block's write decides between the old and the new.
#include <ctype.h>

#include "players/pi/portable/fat/internal.h"

enum { SHOWN_IN_LOWER_CASE = 0x18, EARLIEST_DATE = 0x21 };  // the Pi has no calendar

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static void read_stretch(Fat *fat, uint32_t block, uint8_t *bytes, uint32_t size)
{
    uint32_t whole = size / CARD_BLOCK_SIZE, rest = size % CARD_BLOCK_SIZE;
    fat_read_blocks(fat, block, whole, bytes);
    if (rest > 0) {
        uint8_t last[CARD_BLOCK_SIZE];
        fat_read_blocks(fat, block + whole, 1, last);
        memcpy(bytes + size - rest, last, rest);
    }
}

CardStatus fat_read(Fat *fat, const FatFile *file, uint8_t *bytes, uint32_t size)
{
    if (file->attributes & ATTRIBUTE_FOLDER) {
        return CARD_FILE_IS_FOLDER;
    }
    if (size == 0) {
        return CARD_OK;
    }
    // The chain is followed to its very end, so that a loop cannot pass for content.
    for (FatChain chain = fat_chain(fat, file->cluster); chain.cluster;) {
        uint32_t first = chain.cluster, count = 0, stretch = 0;
        while (chain.cluster == first + count) {
            fat_follow(fat, &chain);
            count++;
            stretch += smaller(size - stretch, fat->layout.cluster_blocks * CARD_BLOCK_SIZE);
        }
        read_stretch(fat, fat_cluster_start(fat, first), bytes, stretch);
        bytes += stretch;
        size -= stretch;
    }
    if (size > 0) {
        fat_fail(fat, CARD_DAMAGED);
    }
    return fat_finish(fat);
}

// Writes up to a block of content, filled out with zeros.
static void write_padded(Fat *fat, uint32_t block, const uint8_t *content, uint32_t size)
{
    uint8_t bytes[CARD_BLOCK_SIZE] = {0};
    memcpy(bytes, content, smaller(size, sizeof bytes));
    fat_write_block(fat, block, bytes);
}

// Puts content in free clusters, which no file owns yet. Returns the first, or 0 for no content.
static uint32_t write_chain(Fat *fat, const uint8_t *content, uint32_t size)
{
    uint32_t clusters[FAT_MAX_WRITE / CARD_BLOCK_SIZE] = {0}, count = fat_clusters_for(fat, size);
    for (uint32_t i = 0; i < count; i++) {
        clusters[i] = fat_take_cluster(fat, i > 0 ? clusters[i - 1] : FAT_FIRST_CLUSTER);
    }
    for (uint32_t done = 0; done < size; done += CARD_BLOCK_SIZE) {
        uint32_t block = done / CARD_BLOCK_SIZE, cluster = clusters[block / fat->layout.cluster_blocks];
        write_padded(fat, fat_cluster_start(fat, cluster) + block % fat->layout.cluster_blocks,
                     content + done, size - done);
    }
    for (uint32_t i = 0; i < count; i++) {
        fat_set_entry(fat, clusters[i], i + 1 < count ? clusters[i + 1] : FAT_LAST);
    }
    fat_flush_table(fat);
    return clusters[0];
}

static void release_chain(Fat *fat, uint32_t first)
{
    for (FatChain chain = fat_chain(fat, first); chain.cluster;) {
        uint32_t cluster = chain.cluster;
        fat_follow(fat, &chain);
        fat_release_cluster(fat, cluster);
    }
}

// The new cluster is empty and complete before the root leads to it. Returns its first block.
static uint32_t grow_root(Fat *fat, uint32_t last_cluster)
{
    static const uint8_t zeros[CARD_BLOCK_SIZE];
    uint32_t cluster = fat_take_cluster(fat, FAT_FIRST_CLUSTER);
    for (uint32_t i = 0; i < fat->layout.cluster_blocks; i++) {
        fat_write_block(fat, fat_cluster_start(fat, cluster) + i, zeros);
    }
    fat_set_entry(fat, cluster, FAT_LAST);
    fat_flush_table(fat);
    fat_set_entry(fat, last_cluster, cluster);
    fat_flush_table(fat);
    return fat_cluster_start(fat, cluster);
}

// Finds a place in the root for a new file, which will need `clusters` of its own.
static FatFile find_vacancy(Fat *fat, uint32_t clusters)
{
    FatFolder root = fat_root(fat);
    for (uint8_t *slot; (slot = fat_next_slot(fat, &root));) {
        FatFile vacancy = {.block = root.block, .offset = root.offset};
        if (slot[0] == SLOT_DELETED) {
            return vacancy;
        }
        if (slot[0] == SLOT_END) {
            // Whatever lies past the folder's end must stay there.
            slot = fat_next_slot(fat, &root);
            if (slot && slot[0] != SLOT_END) {
                slot[0] = SLOT_END;
                fat_write_block(fat, root.block, fat->folder.bytes);
            }
            return vacancy;
        }
    }
    if (root.is_fixed || root.slots == MAX_SLOTS) {
        fat_fail(fat, CARD_ROOT_FULL);
    } else if (fat->free_clusters <= clusters) {
        fat_fail(fat, CARD_FULL);
    }
    return (FatFile){.block = fat->failure ? 0 : grow_root(fat, root.last_cluster)};
}

static void name_slot(uint8_t *slot, const char *name)
{
    memset(slot, 0, SLOT_SIZE);
    memset(slot, ' ', SLOT_ATTRIBUTES);
    for (int place = 0; *name; name++) {
        if (*name == '.') {
            place = 8;
        } else {
            slot[place++] = (uint8_t)toupper((unsigned char)*name);
        }
    }
    slot[SLOT_CASE] = SHOWN_IN_LOWER_CASE;
    write_le16(slot + SLOT_CREATED_DATE, EARLIEST_DATE);
    write_le16(slot + SLOT_USED_DATE, EARLIEST_DATE);
    write_le16(slot + SLOT_WRITTEN_DATE, EARLIEST_DATE);
}

// `new_name` is NULL for a file that is there already.
static void replace(Fat *fat, const FatFile *file, const char *new_name, const uint8_t *content,
                    uint32_t size)
{
    if (fat->free_clusters < fat_clusters_for(fat, size)) {
        fat_fail(fat, CARD_FULL);
    }
    if (fat->failure) {
        return;
    }
    uint32_t first = write_chain(fat, content, size);

    uint8_t *slot = fat_folder_block(fat, file->block) + file->offset;
    if (new_name) {
        name_slot(slot, new_name);
    }
    slot[SLOT_ATTRIBUTES] |= ATTRIBUTE_ARCHIVE;
    write_le16(slot + SLOT_CLUSTER_HIGH, (uint16_t)(first >> 16));
    write_le16(slot + SLOT_CLUSTER_LOW, (uint16_t)first);
    write_le32(slot + SLOT_FILE_SIZE, size);
    fat_write_block(fat, file->block, fat->folder.bytes);  // the deciding write

    if (file->cluster) {
        release_chain(fat, file->cluster);
    }
    fat_settle(fat);
}

CardStatus fat_write(Fat *fat, const char *name, ZilchBytes content)
{
    CardStatus status = fat_survey(fat);
    if (status) {
        return status;
    }
    FatFile file;
    uint32_t size = (uint32_t)content.size;
    if (!fat_look_up(fat, name, &file)) {
        file = find_vacancy(fat, fat_clusters_for(fat, size));
        replace(fat, &file, name, content.data, size);
    } else if (file.attributes & ATTRIBUTE_FOLDER) {
        fat_fail(fat, CARD_FILE_IS_FOLDER);
    } else if (file.attributes & ATTRIBUTE_READ_ONLY) {
        fat_fail(fat, CARD_FILE_IS_READ_ONLY);
    } else if (file.cluster && file.size == size && size > 0 && size <= CARD_BLOCK_SIZE) {
        write_padded(fat, fat_cluster_start(fat, file.cluster), content.data,
                     size);  // one block is all of it
    } else {
        replace(fat, &file, NULL, content.data, size);
    }
    return fat_finish(fat);
}
