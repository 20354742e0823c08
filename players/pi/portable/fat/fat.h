// Files in the top folder of a FAT16 or FAT32 volume, as Microsoft's "FAT32 File System Specification" lays
// it out. docs/raspberry-pi.md tells how they are kept safe from a power cut.
#ifndef ZILCH_PI_FAT_H
#define ZILCH_PI_FAT_H

#include "players/pi/portable/card.h"

enum {
    FAT_NAME_SIZE = 13,  // a name here has up to 8 characters, a dot and 3 more
    FAT_MAX_WRITE = ZILCH_MAX_SAVE_SIZE,
    FAT_MAX_CLUSTERS = 1 << 26,  // 2 TiB of 32 KiB clusters
    FAT_MAX_DEPTH = 256,         // of folders
};

// Places are block numbers on the card.
typedef struct FatLayout {
    bool is_fat32;
    uint32_t table_start, table_blocks, table_copies;
    uint32_t root_start, root_slots;  // of FAT16
    uint32_t root_cluster;            // of FAT32
    uint32_t info_block;              // FAT32's count of free clusters, or 0
    uint32_t data_start, cluster_blocks;
    uint32_t cluster_end;  // clusters are numbered from 2 to one less than this
} FatLayout;

typedef struct FatBlock {
    uint32_t number;  // 0 if it holds none
    bool is_changed;
    uint8_t bytes[CARD_BLOCK_SIZE];
} FatBlock;

// Zeroed but for `card`, it is ready to mount.
typedef struct Fat {
    Card card;
    FatLayout layout;
    CardStatus failure;  // the first in this call: after it, reads give zeros and nothing is written
    FatBlock table, folder;
    uint64_t *used;  // a bit for each cluster, once the volume has been surveyed
    uint32_t free_clusters;
} Fat;

enum { ATTRIBUTE_READ_ONLY = 1, ATTRIBUTE_LABEL = 8, ATTRIBUTE_FOLDER = 0x10, ATTRIBUTE_ARCHIVE = 0x20 };

typedef struct FatFile {
    char name[FAT_NAME_SIZE], long_name[FAT_NAME_SIZE];  // in lower case; one that does not fit is empty
    uint8_t attributes;
    uint32_t cluster, size;
    uint32_t block, offset;  // of its entry
} FatFile;

// Opens the card and finds its volume: the first that holds the file `wanted`, or else the first of all.
CardStatus fat_mount(Fat *fat, const char *wanted);

// Frees the memory. Nothing is ever left to write.
void fat_unmount(Fat *fat);

// Names are given in lower case, and match in any.
CardStatus fat_find(Fat *fat, const char *name, FatFile *file);

// Shows `visit` every file and folder. It must not use the volume.
CardStatus fat_list(Fat *fat, void (*visit)(void *context, const FatFile *file), void *context);

// Reads the first `size` bytes, which the file must have.
CardStatus fat_read(Fat *fat, const FatFile *file, uint8_t *bytes, uint32_t size);

// Checks that every cluster has at most one owner, and mends what a power cut in fat_write left behind. It
// does so once for each mount, and writes only if there is something to mend.
CardStatus fat_survey(Fat *fat);

// Makes or replaces a file, of up to FAT_MAX_WRITE bytes, after a survey. Wherever it stops, the file is
// whole, old or new. After a failure, mount again.
CardStatus fat_write(Fat *fat, const char *name, ZilchBytes content);

#endif
