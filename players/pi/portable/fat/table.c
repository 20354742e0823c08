// The allocation table, which gives each cluster the next of its file.
#include "players/pi/portable/fat/internal.h"

enum { FAT16_BAD = 0xFFF7, FAT32_BITS = 0x0FFFFFFF };

uint32_t fat_decode(const Fat *fat, const uint8_t *blocks, uint32_t index)
{
    if (fat->layout.is_fat32) {
        return read_le32(blocks + 4 * index) & FAT32_BITS;
    }
    uint32_t entry = read_le16(blocks + 2 * index);
    return entry >= FAT16_BAD ? entry - FAT16_BAD + FAT_BAD : entry;
}

void fat_flush_table(Fat *fat)
{
    for (uint32_t copy = 0; fat->table.is_changed && copy < fat->layout.table_copies; copy++) {
        fat_write_block(fat, fat->table.number + copy * fat->layout.table_blocks, fat->table.bytes);
    }
    fat->table.is_changed = false;
}

// Brings a cluster's entry into Fat.table, and returns its index there.
static uint32_t load_entry(Fat *fat, uint32_t cluster)
{
    uint32_t block = fat->layout.table_start + cluster / fat_entries_per_block(fat);
    if (fat->table.number != block) {
        fat_flush_table(fat);
        fat->table.number = block;
        fat_read_blocks(fat, block, 1, fat->table.bytes);
    }
    return cluster % fat_entries_per_block(fat);
}

uint32_t fat_entry(Fat *fat, uint32_t cluster)
{
    return fat_decode(fat, fat->table.bytes, load_entry(fat, cluster));
}

void fat_set_entry(Fat *fat, uint32_t cluster, uint32_t value)
{
    uint32_t index = load_entry(fat, cluster);
    if (fat->layout.is_fat32) {
        uint8_t *entry = fat->table.bytes + 4 * index;
        write_le32(entry, (read_le32(entry) & ~(uint32_t)FAT32_BITS) | value);
    } else {
        write_le16(fat->table.bytes + 2 * index, (uint16_t)value);
    }
    fat->table.is_changed = true;
}

FatChain fat_chain(Fat *fat, uint32_t first)
{
    if (!fat_is_cluster(fat, first)) {
        fat_fail(fat, CARD_DAMAGED);
    }
    return (FatChain){fat->failure ? 0 : first, 0, first};
}

// The landmark moves up at each power of two, so a loop is found within a few laps (Brent's method).
void fat_follow(Fat *fat, FatChain *chain)
{
    uint32_t next = fat_entry(fat, chain->cluster);
    bool has_ended = next > FAT_BAD;
    if (!has_ended && (!fat_is_cluster(fat, next) || next == chain->landmark)) {
        fat_fail(fat, CARD_DAMAGED);
    }
    chain->cluster = has_ended || fat->failure ? 0 : next;
    chain->steps++;
    if ((chain->steps & (chain->steps - 1)) == 0) {
        chain->landmark = next;
    }
}
