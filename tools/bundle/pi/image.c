// A card as a disk image: a partition table and one volume, as Microsoft's "FAT32 File System Specification"
// lays it out. A cluster is one block, since FAT32 needs 65,525 of them.
#include <ctype.h>
#include <zlib.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/bundle/pi/card.h"

#define LABEL "ZILCH      "

// Blocks, counted from the volume's start but for the first.
enum {
    BLOCK = 512,
    VOLUME_START = 2048,
    VOLUME_BLOCKS = PI_CARD_IMAGE_SIZE / BLOCK - VOLUME_START,
    INFO_BLOCK = 1,
    BACKUP_BLOCK = 6,
    TABLE_START = 32,
    TABLE_BLOCKS = 1008,
    DATA_START = TABLE_START + 2 * TABLE_BLOCKS,
    FIRST_CLUSTER = 2,
    CLUSTER_END = FIRST_CLUSTER + VOLUME_BLOCKS - DATA_START,

    HEADS = 255,
    TRACK_BLOCKS = 63,
    FIXED_DISK = 0xF8,
    CHAIN_END = 0x0FFFFFFF,
};

// A folder's entries.
enum {
    ENTRY = 32,
    OTHER_ENTRIES = 4,  // the label, the licence's long name in two, and the end
    SHORT_NAME = 11,
    LONG_NAME_PART = 13,
    ATTRIBUTE_LABEL = 0x08,
    ATTRIBUTE_LONG_NAME = 0x0F,
    ATTRIBUTE_ARCHIVE = 0x20,
    LOWER_CASE_BASE = 0x08,
    LOWER_CASE_EXTENSION = 0x10,
    LAST_PART = 0x40,
    DATE = (2020 - 1980) << 9 | 1 << 5 | 1,
};

typedef struct Volume {
    uint8_t *bytes, *next_entry;
    uint32_t next_cluster;
} Volume;

static uint8_t *block_at(const Volume *volume, size_t block)
{
    return volume->bytes + block * BLOCK;
}

static void put_text(uint8_t *at, const char *text)
{
    while (*text) {
        *at++ = (uint8_t)*text++;
    }
}

static void sign_block(uint8_t *block)
{
    write_le16(block + BLOCK - 2, 0xAA55);
}

static void put_geometry(uint8_t *at, unsigned block)
{
    at[0] = (uint8_t)(block / TRACK_BLOCKS % HEADS);
    at[1] = (uint8_t)(block % TRACK_BLOCKS + 1);
    at[2] = (uint8_t)(block / TRACK_BLOCKS / HEADS);
}

static void write_partition_table(uint8_t *block, uint32_t serial)
{
    uint8_t *partition = block + 446;
    write_le32(block + 440, serial);
    put_geometry(partition + 1, VOLUME_START);
    partition[4] = 0x0C;  // FAT32, by block numbers
    put_geometry(partition + 5, VOLUME_START + VOLUME_BLOCKS - 1);
    write_le32(partition + 8, VOLUME_START);
    write_le32(partition + 12, VOLUME_BLOCKS);
    sign_block(block);
}

static void write_boot_block(uint8_t *block, uint32_t serial)
{
    put_text(block, "\xEB\x58\x90MSWIN4.1");  // a jump, and the name that every driver accepts
    write_le16(block + 11, BLOCK);
    block[13] = 1;  // blocks in a cluster
    write_le16(block + 14, TABLE_START);
    block[16] = 2;  // tables
    block[21] = FIXED_DISK;
    write_le16(block + 24, TRACK_BLOCKS);
    write_le16(block + 26, HEADS);
    write_le32(block + 28, VOLUME_START);
    write_le32(block + 32, VOLUME_BLOCKS);
    write_le32(block + 36, TABLE_BLOCKS);
    write_le32(block + 44, FIRST_CLUSTER);  // the root
    write_le16(block + 48, INFO_BLOCK);
    write_le16(block + 50, BACKUP_BLOCK);
    block[64] = 0x80;  // the drive
    block[66] = 0x29;  // the next three fields are there
    write_le32(block + 67, serial);
    put_text(block + 71, LABEL "FAT32   ");
    sign_block(block);
}

static void write_info_block(uint8_t *block, uint32_t next_cluster)
{
    put_text(block, "RRaA");
    put_text(block + 484, "rrAa");
    write_le32(block + 488, CLUSTER_END - next_cluster);
    write_le32(block + 492, next_cluster - 1);
    sign_block(block);
}

// Returns the chain's bytes, or NULL if there is no room.
static uint8_t *add_chain(Volume *volume, size_t size)
{
    uint32_t first = volume->next_cluster;
    size_t end = first + (size + BLOCK - 1) / BLOCK;
    if (end > CLUSTER_END) {
        return NULL;
    }
    for (uint32_t cluster = first; cluster < end; cluster++) {
        write_le32(block_at(volume, TABLE_START) + 4 * cluster, cluster + 1 < end ? cluster + 1 : CHAIN_END);
    }
    volume->next_cluster = (uint32_t)end;
    return block_at(volume, DATA_START + first - FIRST_CLUSTER);
}

static uint8_t *add_entry(Volume *volume, uint8_t attributes)
{
    uint8_t *entry = volume->next_entry;
    volume->next_entry += ENTRY;
    entry[11] = attributes;
    return entry;
}

// The parts go last first, in UTF-16, around the places of a short entry's other fields.
static void add_long_name(Volume *volume, const char *name, const uint8_t *short_name)
{
    static const uint8_t places[LONG_NAME_PART] = {1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30};
    uint8_t checksum = 0;
    for (size_t i = 0; i < SHORT_NAME; i++) {
        checksum = (uint8_t)((checksum << 7 | checksum >> 1) + short_name[i]);
    }
    size_t length = strlen(name), parts = (length + LONG_NAME_PART - 1) / LONG_NAME_PART;
    for (size_t part = parts; part > 0; part--) {
        uint8_t *entry = add_entry(volume, ATTRIBUTE_LONG_NAME);
        entry[0] = (uint8_t)(part == parts ? part | LAST_PART : part);
        entry[13] = checksum;
        for (size_t i = 0, at = (part - 1) * LONG_NAME_PART; i < LONG_NAME_PART; i++, at++) {
            write_le16(entry + places[i], at <= length ? (uint8_t)name[at] : 0xFFFF);
        }
    }
}

static void put_capitals(uint8_t *at, const char *text, size_t length, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        at[i] = i < length ? (uint8_t)toupper((unsigned char)text[i]) : ' ';
    }
}

static void add_file_entry(Volume *volume, const PiCardFile *file, uint32_t cluster)
{
    const char *name = file->name, *dot = path_extension(name), *extension = *dot ? dot + 1 : dot;
    size_t base_length = (size_t)(dot - name);
    uint8_t short_name[SHORT_NAME], letter_case = 0;
    put_capitals(short_name, name, base_length, 8);
    put_capitals(short_name + 8, extension, strlen(extension), 3);
    if (base_length > 8 || strlen(extension) > 3) {
        put_text(short_name + 6, "~1");
        add_long_name(volume, name, short_name);
    } else {
        letter_case = (isupper((unsigned char)*name) ? 0 : LOWER_CASE_BASE) |
                      (isupper((unsigned char)*extension) ? 0 : LOWER_CASE_EXTENSION);
    }
    uint8_t *entry = add_entry(volume, ATTRIBUTE_ARCHIVE);
    memcpy(entry, short_name, SHORT_NAME);
    entry[12] = letter_case;
    write_le16(entry + 16, DATE);  // made
    write_le16(entry + 18, DATE);  // read
    write_le16(entry + 20, (uint16_t)(cluster >> 16));
    write_le16(entry + 24, DATE);  // written
    write_le16(entry + 26, (uint16_t)cluster);
    write_le32(entry + 28, (uint32_t)file->content.size);
}

bool pi_card_make_image(const PiCard *card, Buffer *image, Diagnostics *diag)
{
    buffer_fill(image, 0, PI_CARD_IMAGE_SIZE);
    Volume volume = {.bytes = image->data + VOLUME_START * BLOCK, .next_cluster = FIRST_CLUSTER};
    uint8_t *table = block_at(&volume, TABLE_START);
    write_le32(table, (CHAIN_END & ~0xFF) | FIXED_DISK);
    write_le32(table + 4, CHAIN_END);
    volume.next_entry = add_chain(&volume, (card->count + OTHER_ENTRIES) * ENTRY);
    put_text(add_entry(&volume, ATTRIBUTE_LABEL), LABEL);

    uint32_t serial = 0;
    for (const PiCardFile *file = card->files; file < card->files + card->count; file++) {
        ZilchBytes content = buffer_bytes(&file->content);
        add_file_entry(&volume, file, content.size > 0 ? volume.next_cluster : 0);
        uint8_t *chain = add_chain(&volume, content.size);
        if (!chain) {
            return diag_error(diag, NOWHERE, "%s does not fit in an image of %d MiB", file->name,
                              PI_CARD_IMAGE_SIZE >> 20);
        }
        memcpy(chain, content.data, content.size);
        serial = (uint32_t)crc32_z(serial, content.data, content.size);
    }
    write_partition_table(image->data, serial);
    write_boot_block(block_at(&volume, 0), serial);
    write_info_block(block_at(&volume, INFO_BLOCK), volume.next_cluster);
    memcpy(block_at(&volume, BACKUP_BLOCK), block_at(&volume, 0), 2 * BLOCK);
    memcpy(table + TABLE_BLOCKS * BLOCK, table, TABLE_BLOCKS * BLOCK);
    return true;
}
