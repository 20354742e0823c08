// What the parts of the FAT driver share. Each of these reports a failure in Fat.failure.
#ifndef ZILCH_PI_FAT_INTERNAL_H
#define ZILCH_PI_FAT_INTERNAL_H

#include "core/bytes.h"
#include "players/pi/portable/fat/fat.h"

// Entries of the table. FAT16's are widened to these.
enum { FAT_FREE = 0, FAT_FIRST_CLUSTER = 2, FAT_BAD = 0x0FFFFFF7, FAT_LAST = 0x0FFFFFFF };

// A slot of a folder.
enum {
    SLOT_SIZE = 32,
    SLOT_ATTRIBUTES = 11,
    SLOT_CASE = 12,
    SLOT_CREATED_DATE = 16,
    SLOT_USED_DATE = 18,
    SLOT_CLUSTER_HIGH = 20,
    SLOT_WRITTEN_DATE = 24,
    SLOT_CLUSTER_LOW = 26,
    SLOT_FILE_SIZE = 28,
    SLOT_END = 0x00,  // first bytes
    SLOT_DELETED = 0xE5,
    MAX_SLOTS = 65536,
};

static inline bool fat_is_cluster(const Fat *fat, uint32_t cluster)
{
    return cluster >= FAT_FIRST_CLUSTER && cluster < fat->layout.cluster_end;
}

static inline uint32_t fat_cluster_start(const Fat *fat, uint32_t cluster)
{
    return fat->layout.data_start + (cluster - FAT_FIRST_CLUSTER) * fat->layout.cluster_blocks;
}

static inline uint32_t fat_clusters_for(const Fat *fat, uint32_t bytes)
{
    return bytes ? (bytes - 1) / (fat->layout.cluster_blocks * CARD_BLOCK_SIZE) + 1 : 0;
}

static inline uint32_t fat_entries_per_block(const Fat *fat)
{
    return fat->layout.is_fat32 ? CARD_BLOCK_SIZE / 4 : CARD_BLOCK_SIZE / 2;
}

// ---- blocks.c

void fat_fail(Fat *fat, CardStatus status);

// Ends a public call: returns its failure, and forgets that and whatever it may have spoilt.
CardStatus fat_finish(Fat *fat);

void fat_read_blocks(Fat *fat, uint32_t first, uint32_t count, uint8_t *bytes);
void fat_write_block(Fat *fat, uint32_t block, const uint8_t *bytes);

// Brings a block into Fat.folder, and returns its bytes there.
uint8_t *fat_folder_block(Fat *fat, uint32_t block);

// ---- table.c

// The entry at `index` in some blocks of the table.
uint32_t fat_decode(const Fat *fat, const uint8_t *blocks, uint32_t index);

uint32_t fat_entry(Fat *fat, uint32_t cluster);

// A change reaches the card, first copy first, when another block of the table is needed or at a flush.
void fat_set_entry(Fat *fat, uint32_t cluster, uint32_t value);
void fat_flush_table(Fat *fat);

// Follows a chain of clusters. One that loops or leaves the volume is damage.
typedef struct FatChain {
    uint32_t cluster;  // 0 past the end
    uint32_t steps, landmark;
} FatChain;

FatChain fat_chain(Fat *fat, uint32_t first);
void fat_follow(Fat *fat, FatChain *chain);

// ---- folder.c

typedef struct FatFolder {
    FatChain chain;
    bool is_fixed;           // FAT16's root
    uint32_t slots;          // how many have been read
    uint32_t last_cluster;   // that was reached
    uint32_t block, offset;  // of the latest slot
} FatFolder;

FatFolder fat_root(Fat *fat);
FatFolder fat_folder(Fat *fat, uint32_t cluster);

// The next slot, used or not, in Fat.folder; or NULL when the folder has no more room.
uint8_t *fat_next_slot(Fat *fat, FatFolder *folder);

// The next file or folder, without "." and "..". Returns false at the end.
bool fat_next_file(Fat *fat, FatFolder *folder, FatFile *file);

bool fat_look_up(Fat *fat, const char *name, FatFile *file);

// ---- survey.c

// The lowest free cluster from `from` on, now counted as used. There must be one.
uint32_t fat_take_cluster(Fat *fat, uint32_t from);

// Frees a cluster, in the table too.
void fat_release_cluster(Fat *fat, uint32_t cluster);

// Flushes the table, and corrects the volume's count of free clusters if it keeps one.
void fat_settle(Fat *fat);

#endif
