// The Pi's partition tables and FAT volumes. The input is a list of changes, 3 bytes each, to a small,
// healthy card. Whatever they make of it, a save stays within the card, reads back, and leaves the game as it
// was.
#include "core/bytes.h"
#include "players/pi/portable/fat/fat.h"
#include "tests/fuzz/fuzz.h"

enum { BLOCKS = 4400, CHANGED_BLOCKS = 48, USED_BLOCKS = 64, START = 3, MAX_READ = 1 << 16 };

static uint8_t image[BLOCKS][CARD_BLOCK_SIZE];
static uint32_t written_end;

static CardStatus open_card(void *context, uint32_t *blocks)
{
    (void)context;
    *blocks = BLOCKS;
    return CARD_OK;
}

static CardStatus read_blocks(void *context, uint32_t first, uint32_t count, uint8_t *bytes)
{
    (void)context;
    REQUIRE(first < BLOCKS && count <= BLOCKS - first);
    memcpy(bytes, image + first, count * sizeof image[0]);
    return CARD_OK;
}

static CardStatus write_block(void *context, uint32_t block, const uint8_t *bytes)
{
    (void)context;
    REQUIRE(block > 0 && block < BLOCKS);
    memcpy(image[block], bytes, sizeof image[0]);
    written_end = block < written_end ? written_end : block + 1;
    return CARD_OK;
}

// An empty volume, in an MBR's partition; a GPT names it too, should the type change.
static void format(bool is_fat32)
{
    uint32_t blocks = is_fat32 ? 200 : BLOCKS - START;
    image[0][450] = 0x0C;
    image[0][454] = image[2][32] = START;
    write_le32(image[0] + 458, blocks);
    write_le16(image[0] + 510, 0xAA55);
    write_le64(image[1], read_le64((const uint8_t *)"EFI PART"));
    image[1][72] = image[1][80] = image[2][0] = 2;
    image[1][84] = 128;
    write_le32(image[2] + 40, BLOCKS - 1);

    uint8_t *boot = image[START];
    write_le16(boot + 11, CARD_BLOCK_SIZE);
    boot[13] = 1;
    boot[14] = boot[16] = 2;
    write_le32(boot + 32, blocks);
    if (is_fat32) {
        boot[36] = boot[44] = 2;
        write_le32(image[START + 2] + 8, 0x0FFFFFFF);
        write_le32(image[START + 4] + 8, 0x0FFFFFFF);
    } else {
        boot[17] = 32;
        boot[22] = 18;
    }
}

// Puts back a card with a game and a save. Each kind is made only once.
static void restore(Fat *fat, bool is_fat32)
{
    static uint8_t healthy[2][USED_BLOCKS][CARD_BLOCK_SIZE];
    static bool is_made[2];
    memset(image, 0, written_end * sizeof image[0]);
    written_end = 0;
    memcpy(image, healthy[is_fat32], sizeof healthy[0]);
    if (!is_made[is_fat32]) {
        uint8_t content[3000];
        memset(content, 'a', sizeof content);
        format(is_fat32);
        REQUIRE(fat_mount(fat, "game.pkg") == CARD_OK);
        REQUIRE(fat_write(fat, "game.pkg", (ZilchBytes){content, sizeof content}) == CARD_OK);
        REQUIRE(fat_write(fat, "save.dat", (ZilchBytes){content, 600}) == CARD_OK);
        REQUIRE(written_end <= USED_BLOCKS);
        memcpy(healthy[is_fat32], image, sizeof healthy[0]);
        is_made[is_fat32] = true;
    }
}

// Returns the bytes read, or 0.
static uint32_t read_file(Fat *fat, const char *name, uint8_t *bytes)
{
    FatFile file;
    if (fat_find(fat, name, &file) != CARD_OK) {
        return 0;
    }
    uint32_t size = file.size < MAX_READ ? file.size : MAX_READ;
    return fat_read(fat, &file, bytes, size) == CARD_OK ? size : 0;
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    (void)diag;
    static uint8_t content[1500], before[MAX_READ], after[MAX_READ];
    Fat fat = {.card = {NULL, open_card, read_blocks, write_block}};
    restore(&fat, input.size % 4 != 0);  // FAT16 has twenty times the clusters to survey
    for (size_t i = 0; i + 3 <= input.size; i += 3) {
        uint16_t place = read_le16(input.data + i);
        image[place / CARD_BLOCK_SIZE % CHANGED_BLOCKS][place % CARD_BLOCK_SIZE] = input.data[i + 2];
    }

    memset(content, 'b', sizeof content);
    if (fat_mount(&fat, "game.pkg") == CARD_OK) {
        uint32_t size = read_file(&fat, "game.pkg", before);
        for (int i = 0; i < 2; i++) {
            const char *name = i ? "save000.dat" : "save.dat";
            if (fat_write(&fat, name, (ZilchBytes){content, sizeof content}) == CARD_OK) {
                REQUIRE(read_file(&fat, name, after) == sizeof content &&
                        memcmp(after, content, sizeof content) == 0);
            }
        }
        REQUIRE(size == 0 ||
                (read_file(&fat, "game.pkg", after) == size && memcmp(before, after, size) == 0));
    }
    fat_unmount(&fat);
}
