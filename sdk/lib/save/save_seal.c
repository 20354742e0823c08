// Seals and checks a saved game.
// SPDX-License-Identifier: MIT-0
#include "save.h"
#include "vgs0lib.h"

// The polynomial is x^16 + x^12 + x^5 + 1, taken a byte at a time.
static uint16_t check_of(const SaveSeal *seal, uint16_t size)
{
    uint8_t high = 0xFF, low = 0xFF;
    const uint8_t *byte = (const uint8_t *)seal + sizeof seal->check;
    for (size -= sizeof seal->check; size > 0; size--) {
        uint8_t top = high ^ *byte++;
        top ^= top >> 4;
        high = low ^ (uint8_t)(top << 4) ^ (top >> 3);
        low = top ^ (uint8_t)(top << 5);
    }
    return (uint16_t)high << 8 | low;
}

bool save_write(SaveSeal *seal, uint16_t size, uint8_t version)
{
    seal->version = version;
    seal->check = check_of(seal, size);
    return vgs0_save((uint16_t)seal, size) == 0;
}

SaveResult save_read(SaveSeal *seal, uint16_t size, uint8_t version)
{
    if (vgs0_load((uint16_t)seal, size) != 0) {
        return SAVE_MISSING;
    }
    if (seal->version == version && seal->check == check_of(seal, size)) {
        return SAVE_LOADED;
    }
    vgs0_memset((uint16_t)seal, 0, size);
    return SAVE_REFUSED;
}
