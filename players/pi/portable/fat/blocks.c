// The driver's only ways to the card.
#include <stdlib.h>

#include "players/pi/portable/fat/internal.h"

void fat_fail(Fat *fat, CardStatus status)
{
    if (!fat->failure) {
        fat->failure = status;
    }
}

void fat_unmount(Fat *fat)
{
    free(fat->used);
    *fat = (Fat){.card = fat->card};
}

CardStatus fat_finish(Fat *fat)
{
    CardStatus status = fat->failure;
    if (status) {
        FatLayout layout = fat->layout;
        fat_unmount(fat);
        fat->layout = layout;
    }
    return status;
}

void fat_read_blocks(Fat *fat, uint32_t first, uint32_t count, uint8_t *bytes)
{
    if (!fat->failure && count > 0) {
        fat->failure = fat->card.read(fat->card.context, first, count, bytes);
    }
    if (fat->failure) {
        memset(bytes, 0, (size_t)count * CARD_BLOCK_SIZE);
    }
}

// A worn-out card may accept a block and drop it, so each is read back before anything depends on it.
void fat_write_block(Fat *fat, uint32_t block, const uint8_t *bytes)
{
    if (!fat->failure) {
        fat->failure = fat->card.write(fat->card.context, block, bytes);
    }
    uint8_t stored[CARD_BLOCK_SIZE];
    fat_read_blocks(fat, block, 1, stored);
    if (memcmp(stored, bytes, sizeof stored) != 0) {
        fat_fail(fat, CARD_WRITE_FAILED);
    }
}

uint8_t *fat_folder_block(Fat *fat, uint32_t block)
{
    if (fat->folder.number != block) {
        fat->folder.number = block;
        fat_read_blocks(fat, block, 1, fat->folder.bytes);
    }
    return fat->folder.bytes;
}
