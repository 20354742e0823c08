// Numbers records of one size from 0 up, so that equal ones get the same number.
#ifndef ZILCH_TOOLS_WORLD_CATALOGUE_H
#define ZILCH_TOOLS_WORLD_CATALOGUE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Catalogue {
    void *records;  // the different ones, by number
    uint32_t count;
    size_t record_size, mask;
    uint32_t *table;  // numbers plus 1, by hash
} Catalogue;

// It has room for `most` different records.
Catalogue catalogue_new(size_t record_size, size_t most);
uint32_t catalogue_number(Catalogue *catalogue, const void *record);
void catalogue_free(Catalogue *catalogue);

#endif
