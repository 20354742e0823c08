#include "core/sound/dat.h"

#include <string.h>

#include "core/bytes.h"

enum { COUNT_AT = 8, SIZES_AT = 12 };

void dat_open(Dat *dat, ZilchBytes file, const char signature[8])
{
    dat->count = 0;
    if (file.size < SIZES_AT || memcmp(file.data, signature, COUNT_AT) != 0) {
        return;
    }
    size_t count = read_le32(file.data + COUNT_AT);
    size_t at = SIZES_AT + 4 * count;
    if (count > ZILCH_MAX_DAT_ENTRIES || at > file.size) {
        return;
    }
    while (dat->count < count) {
        size_t size = read_le32(file.data + SIZES_AT + 4 * dat->count);
        if (size > file.size - at) {
            return;
        }
        dat->entries[dat->count++] = (ZilchBytes){file.data + at, size};
        at += size;
    }
}

bool zilch_music_entry(ZilchBytes bgm_dat, unsigned number, ZilchBytes *file)
{
    Dat dat;
    dat_open(&dat, bgm_dat, ZILCH_MUSIC_DAT_SIGNATURE);
    if (number >= dat.count) {
        return false;
    }
    *file = dat.entries[number];
    return true;
}
