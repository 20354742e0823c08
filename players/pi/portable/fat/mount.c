// Finds the volume: in a partition of an MBR or a GPT, or on a card with neither.
#include "players/pi/portable/fat/internal.h"

enum {  // a volume's first block
    BOOT_SYSTEM_NAME = 3,
    BOOT_BLOCK_SIZE = 11,
    BOOT_CLUSTER_BLOCKS = 13,
    BOOT_RESERVED_BLOCKS = 14,
    BOOT_TABLE_COPIES = 16,
    BOOT_ROOT_SLOTS = 17,
    BOOT_BLOCKS_16 = 19,
    BOOT_TABLE_BLOCKS_16 = 22,
    BOOT_BLOCKS_32 = 32,
    BOOT_TABLE_BLOCKS_32 = 36,
    BOOT_FLAGS = 40,
    BOOT_ROOT_CLUSTER = 44,
    BOOT_INFO_BLOCK = 48,
    BOOT_SIGNATURE = 510,
    FLAG_ONE_TABLE = 0x80,  // the low 4 bits say which
};
enum {
    MBR_ENTRIES = 446,
    MBR_ENTRY_SIZE = 16,
    MBR_TYPE = 4,
    MBR_START = 8,
    MBR_BLOCKS = 12,
    TYPE_GPT = 0xEE
};
enum { GPT_ENTRIES = 72, GPT_COUNT = 80, GPT_ENTRY_SIZE = 84, GPT_FIRST = 32, GPT_LAST = 40 };
enum { MAX_PARTITIONS = 128, MIN_FAT16_CLUSTERS = 4085, MAX_FAT16_CLUSTERS = 65525 };

typedef struct Search {
    Fat *fat;
    const char *wanted;
    uint32_t card_blocks;
    FatLayout best;
    CardStatus status;  // of `best`, or else why there is none
    bool is_over;
} Search;

static uint32_t either_width(const uint8_t *boot, int narrow, int wide)
{
    return read_le16(boot + narrow) ? read_le16(boot + narrow) : read_le32(boot + wide);
}

static CardStatus read_layout(FatLayout *layout, const uint8_t *boot, uint32_t start, uint32_t room)
{
    if (memcmp(boot + BOOT_SYSTEM_NAME, "EXFAT   ", 8) == 0) {
        return CARD_EXFAT;
    }
    uint32_t reserved = read_le16(boot + BOOT_RESERVED_BLOCKS);
    uint32_t blocks = either_width(boot, BOOT_BLOCKS_16, BOOT_BLOCKS_32);
    *layout = (FatLayout){.is_fat32 = read_le16(boot + BOOT_TABLE_BLOCKS_16) == 0,
                          .table_start = start + reserved,
                          .table_blocks = either_width(boot, BOOT_TABLE_BLOCKS_16, BOOT_TABLE_BLOCKS_32),
                          .table_copies = boot[BOOT_TABLE_COPIES],
                          .root_slots = read_le16(boot + BOOT_ROOT_SLOTS),
                          .cluster_blocks = boot[BOOT_CLUSTER_BLOCKS]};
    if (read_le16(boot + BOOT_BLOCK_SIZE) != CARD_BLOCK_SIZE || !reserved || !layout->table_copies ||
        __builtin_popcount(layout->cluster_blocks) != 1) {
        return CARD_NOT_FAT;
    }
    uint64_t before_root = reserved + (uint64_t)layout->table_copies * layout->table_blocks;
    uint64_t before_data =
        before_root + (layout->root_slots * SLOT_SIZE + CARD_BLOCK_SIZE - 1) / CARD_BLOCK_SIZE;
    if (blocks > room || before_data >= blocks || layout->is_fat32 != (layout->root_slots == 0)) {
        return CARD_DAMAGED;
    }
    uint32_t clusters = (blocks - (uint32_t)before_data) / layout->cluster_blocks;
    if (layout->is_fat32 ? clusters > FAT_MAX_CLUSTERS
                         : clusters < MIN_FAT16_CLUSTERS || clusters > MAX_FAT16_CLUSTERS) {
        return CARD_NOT_FAT;
    }
    layout->root_start = start + (uint32_t)before_root;
    layout->data_start = start + (uint32_t)before_data;
    layout->cluster_end = FAT_FIRST_CLUSTER + clusters;
    if ((uint64_t)layout->cluster_end * (layout->is_fat32 ? 4 : 2) >
        (uint64_t)layout->table_blocks * CARD_BLOCK_SIZE) {
        return CARD_DAMAGED;
    }
    if (layout->is_fat32) {
        uint32_t info = read_le16(boot + BOOT_INFO_BLOCK), active = boot[BOOT_FLAGS] & 0x0F;
        layout->root_cluster = read_le32(boot + BOOT_ROOT_CLUSTER);
        layout->info_block = info > 0 && info < reserved ? start + info : 0;
        if (boot[BOOT_FLAGS] & FLAG_ONE_TABLE) {
            if (active >= layout->table_copies) {
                return CARD_DAMAGED;
            }
            layout->table_start += active * layout->table_blocks;
            layout->table_copies = 1;
        }
    }
    return CARD_OK;
}

static void try_volume(Search *search, uint64_t start, uint64_t blocks)
{
    Fat *fat = search->fat;
    if (search->is_over || fat->failure || start >= search->card_blocks) {
        return;
    }
    uint8_t boot[CARD_BLOCK_SIZE];
    fat_read_blocks(fat, (uint32_t)start, 1, boot);
    uint64_t room = search->card_blocks - start;
    CardStatus status =
        read_layout(&fat->layout, boot, (uint32_t)start, (uint32_t)(blocks < room ? blocks : room));
    if (status == CARD_OK) {
        FatFile file;
        status = fat_find(fat, search->wanted, &file);
        search->is_over = status == CARD_OK;
        status = status == CARD_NO_SUCH_FILE ? CARD_OK : status;
    }
    // The game may well be on a volume that cannot be used, so that is worth more of a message than an empty
    // one.
    if (search->is_over || search->status == CARD_NOT_FAT ||
        (search->status == CARD_OK && status != CARD_OK && status != CARD_NOT_FAT)) {
        search->best = fat->layout;
        search->status = status;
    }
}

static void try_gpt(Search *search)
{
    uint8_t block[CARD_BLOCK_SIZE];
    fat_read_blocks(search->fat, 1, 1, block);
    uint64_t table = read_le64(block + GPT_ENTRIES);
    uint32_t count = read_le32(block + GPT_COUNT), size = read_le32(block + GPT_ENTRY_SIZE);
    if (memcmp(block, "EFI PART", 8) != 0 || (size != 128 && size != 256 && size != 512) ||
        table >= search->card_blocks) {
        return;
    }
    for (uint32_t i = 0; i < count && i < MAX_PARTITIONS && !search->is_over; i++) {
        uint64_t number = table + i * size / CARD_BLOCK_SIZE;
        const uint8_t *entry = block + i * size % CARD_BLOCK_SIZE;
        if (number >= search->card_blocks) {
            return;
        }
        if (entry == block) {
            fat_read_blocks(search->fat, (uint32_t)number, 1, block);
        }
        if (read_le64(entry) != 0) {  // its type
            uint64_t first = read_le64(entry + GPT_FIRST);
            try_volume(search, first, read_le64(entry + GPT_LAST) + 1 - first);
        }
    }
}

static void try_partitions(Search *search)
{
    uint8_t mbr[CARD_BLOCK_SIZE];
    fat_read_blocks(search->fat, 0, 1, mbr);
    if (read_le16(mbr + BOOT_SIGNATURE) != 0xAA55) {
        return;
    }
    for (const uint8_t *entry = mbr + MBR_ENTRIES; entry < mbr + BOOT_SIGNATURE; entry += MBR_ENTRY_SIZE) {
        if (entry[MBR_TYPE] == TYPE_GPT) {
            try_gpt(search);
        } else if (entry[MBR_TYPE] != 0) {
            try_volume(search, read_le32(entry + MBR_START), read_le32(entry + MBR_BLOCKS));
        }
    }
}

CardStatus fat_mount(Fat *fat, const char *wanted)
{
    fat_unmount(fat);
    Search search = {.fat = fat, .wanted = wanted, .status = CARD_NOT_FAT};
    fat->failure = fat->card.open(fat->card.context, &search.card_blocks);
    // Partitions go first: a table may have been written into the first block of an older volume.
    try_partitions(&search);
    if (search.status == CARD_NOT_FAT) {
        try_volume(&search, 0, search.card_blocks);
    }
    CardStatus status = fat->failure ? fat->failure : search.status;
    fat_unmount(fat);
    if (status == CARD_OK) {
        fat->layout = search.best;
    }
    return status;
}
