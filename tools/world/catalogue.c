// A hash table with open addressing, which is never more than half full.
#include "tools/world/catalogue.h"

#include <string.h>
#include <zlib.h>

#include "base/memory.h"

Catalogue catalogue_new(size_t record_size, size_t most)
{
    size_t size = 2;
    while (size < 2 * most) {
        size *= 2;
    }
    return (Catalogue){memory_new(most, record_size), 0, record_size, size - 1,
                       memory_new(size, sizeof(uint32_t))};
}

uint32_t catalogue_number(Catalogue *catalogue, const void *record)
{
    size_t size = catalogue->record_size, place = crc32(0, record, (uInt)size) & catalogue->mask;
    uint8_t *records = catalogue->records;
    for (; catalogue->table[place]; place = (place + 1) & catalogue->mask) {
        uint32_t number = catalogue->table[place] - 1;
        if (memcmp(records + number * size, record, size) == 0) {
            return number;
        }
    }
    memcpy(records + catalogue->count * size, record, size);
    catalogue->table[place] = ++catalogue->count;
    return catalogue->count - 1;
}

void catalogue_free(Catalogue *catalogue)
{
    free(catalogue->records);
    free(catalogue->table);
    *catalogue = (Catalogue){0};
}
