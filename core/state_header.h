// What every machine's state begins with, and the header of each section: docs/states.md, "Format".
#ifndef ZILCH_CORE_STATE_HEADER_H
#define ZILCH_CORE_STATE_HEADER_H

#include "zilch.h"

enum { STATE_HEADER_SIZE = 32, STATE_SECTION_HEADER_SIZE = 12 };

typedef struct StateSection {
    uint32_t version;  // 0 if the state has no such section
    ZilchBytes body;
} StateSection;

// Fills in the header of a state whose sections are written. `game` tells whose state it is.
void state_header_write(uint8_t *state, size_t size, uint64_t game);
ZilchStateStatus state_header_check(ZilchBytes state, uint64_t game);

void state_section_write_header(uint8_t *at, const char *tag, uint32_t version, size_t length);

// The first whole section with the tag, in a state whose header has been checked.
StateSection state_section_find(const uint8_t *state, const char *tag);

#endif
