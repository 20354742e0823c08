// Which clusters are in use. Nothing is written to a volume until every chain on it has been followed, for on
// a damaged one a cluster that looks free, or looks like a save's, may be another file's.
#include "base/memory.h"
#include "players/pi/portable/fat/internal.h"

enum { INFO_SIGNATURE = 0x41615252, INFO_SECOND_SIGNATURE = 0x61417272, INFO_SECOND = 484, INFO_FREE = 488 };
#define UNKNOWN_COUNT 0xFFFFFFFFU

enum {
    BLOCKS_AT_ONCE = 16,
    MAX_LEFTOVERS =
        FAT_MAX_WRITE / CARD_BLOCK_SIZE + 1,  // a file of the smallest clusters, and one for the root
};

// What a power cut leaves: clusters that are taken but in no file, and blocks on which the tables differ.
typedef struct Leftovers {
    uint32_t lost[MAX_LEFTOVERS], uneven[MAX_LEFTOVERS];
    uint32_t lost_count, uneven_count;
} Leftovers;

// Returns false if the cluster was in use already.
static bool mark_used(Fat *fat, uint32_t cluster)
{
    uint64_t *word = &fat->used[cluster / 64], bit = 1ULL << cluster % 64;
    if (*word & bit) {
        return false;
    }
    *word |= bit;
    fat->free_clusters--;
    return true;
}

uint32_t fat_take_cluster(Fat *fat, uint32_t from)
{
    uint32_t cluster = from;
    while (!mark_used(fat, cluster)) {
        cluster = fat->used[cluster / 64] == UINT64_MAX ? (cluster | 63) + 1 : cluster + 1;
    }
    return cluster;
}

void fat_release_cluster(Fat *fat, uint32_t cluster)
{
    fat_set_entry(fat, cluster, FAT_FREE);
    fat->used[cluster / 64] &= ~(1ULL << cluster % 64);
    fat->free_clusters++;
}

void fat_settle(Fat *fat)
{
    fat_flush_table(fat);
    if (!fat->layout.info_block) {
        return;
    }
    uint8_t info[CARD_BLOCK_SIZE];
    fat_read_blocks(fat, fat->layout.info_block, 1, info);
    uint32_t count = read_le32(info + INFO_FREE);
    if (read_le32(info) == INFO_SIGNATURE && read_le32(info + INFO_SECOND) == INFO_SECOND_SIGNATURE &&
        count != UNKNOWN_COUNT && count != fat->free_clusters) {
        write_le32(info + INFO_FREE, fat->free_clusters);
        fat_write_block(fat, fat->layout.info_block, info);
    }
}

static void claim_chain(Fat *fat, uint32_t first)
{
    for (FatChain chain = fat_chain(fat, first); chain.cluster; fat_follow(fat, &chain)) {
        if (!mark_used(fat, chain.cluster)) {
            fat_fail(fat, CARD_DAMAGED);
        }
    }
}

static void claim_folder(Fat *fat, FatFolder folder, int depth)
{
    if (depth > FAT_MAX_DEPTH) {
        fat_fail(fat, CARD_DAMAGED);
    }
    if (!folder.is_fixed) {
        claim_chain(fat, folder.chain.cluster);
    }
    for (FatFile file; fat_next_file(fat, &folder, &file);) {
        if (file.attributes & ATTRIBUTE_FOLDER) {
            claim_folder(fat, fat_folder(fat, file.cluster), depth + 1);
        } else if (file.cluster) {
            claim_chain(fat, file.cluster);
        }
    }
}

static void note(uint32_t list[MAX_LEFTOVERS], uint32_t *count, uint32_t item)
{
    if (*count < MAX_LEFTOVERS) {
        list[*count] = item;
    }
    ++*count;
}

// `first` counts from the start of the table.
static void scan_table_blocks(Fat *fat, uint32_t first, uint32_t count, Leftovers *left)
{
    uint8_t blocks[BLOCKS_AT_ONCE * CARD_BLOCK_SIZE], others[sizeof blocks];
    fat_read_blocks(fat, fat->layout.table_start + first, count, blocks);
    for (uint32_t i = 0; i < count * fat_entries_per_block(fat); i++) {
        uint32_t cluster = first * fat_entries_per_block(fat) + i, entry = fat_decode(fat, blocks, i);
        if (entry != FAT_FREE && fat_is_cluster(fat, cluster) && mark_used(fat, cluster) &&
            entry != FAT_BAD) {
            note(left->lost, &left->lost_count, cluster);
        }
    }
    for (uint32_t copy = 1; copy < fat->layout.table_copies; copy++) {
        fat_read_blocks(fat, fat->layout.table_start + copy * fat->layout.table_blocks + first, count,
                        others);
        for (uint32_t i = 0; i < count; i++) {
            if (memcmp(blocks + i * CARD_BLOCK_SIZE, others + i * CARD_BLOCK_SIZE, CARD_BLOCK_SIZE) != 0) {
                note(left->uneven, &left->uneven_count, first + i);
            }
        }
    }
}

static void mend(Fat *fat, const Leftovers *left)
{
    // More than one cut can leave is someone else's accident, and may be a file that a computer can still
    // rescue.
    if (left->lost_count > fat_clusters_for(fat, FAT_MAX_WRITE) + 1 || left->uneven_count > MAX_LEFTOVERS) {
        return;
    }
    for (uint32_t i = 0; i < left->uneven_count; i++) {
        fat_entry(fat, left->uneven[i] * fat_entries_per_block(fat));
        fat->table.is_changed = true;
    }
    for (uint32_t i = 0; i < left->lost_count; i++) {
        fat_release_cluster(fat, left->lost[i]);
    }
    fat_settle(fat);
}

CardStatus fat_survey(Fat *fat)
{
    if (fat->used) {
        return CARD_OK;
    }
    fat->used = memory_new(fat->layout.cluster_end / 64 + 1, sizeof *fat->used);
    fat->free_clusters = fat->layout.cluster_end - FAT_FIRST_CLUSTER;
    claim_folder(fat, fat_root(fat), 0);

    Leftovers left = {0};
    uint32_t blocks = (fat->layout.cluster_end - 1) / fat_entries_per_block(fat) + 1;
    for (uint32_t first = 0; first < blocks && !fat->failure; first += BLOCKS_AT_ONCE) {
        scan_table_blocks(fat, first, blocks - first < BLOCKS_AT_ONCE ? blocks - first : BLOCKS_AT_ONCE,
                          &left);
    }
    mend(fat, &left);
    return fat_finish(fat);
}
