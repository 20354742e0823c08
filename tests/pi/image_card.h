// A card that is an image file in the scratch folder, with the troubles that cards have; and mtools and
// dosfstools as makers and judges of what is on it.
#ifndef ZILCH_TESTS_PI_IMAGE_CARD_H
#define ZILCH_TESTS_PI_IMAGE_CARD_H

#include "players/pi/portable/fat/fat.h"
#include "tests/support/test.h"

#define IMAGE "card.img"

typedef struct ImageCard {
    Fat fat;
    unsigned reads, writes;  // that succeeded
    unsigned power_lasts;    // for this many writes; after them nothing works
    uint32_t bad_block;      // cannot be read, unless 0
    bool is_protected;
    bool is_forgetful;  // it takes blocks, and drops them
    void (*meanwhile)(void);
    Buffer undo;
} ImageCard;

// The one card, as new: unmounted, and with no trouble. IMAGE stays as it is.
ImageCard *image_card(void);

// The same, mounted.
ImageCard *image_card_mounted(void);

// Takes back every write since the card was formatted or last rolled back, or since image_card_keep.
void image_card_roll_back(void);
void image_card_keep(void);

// Makes IMAGE anew, as one volume. `options` are mkfs.fat's. Skips the test without the tools.
void image_format(unsigned kibibytes, const char *options);

// Runs shell commands, in which mtools work on IMAGE, and returns their output.
const char *image_shell(const char *commands);

// Seeded bytes, which differ for each seed.
ZilchBytes image_content(uint64_t seed, size_t size);
void image_put(const char *name, ZilchBytes content);

void image_peek(uint64_t place, void *bytes, size_t size);
void image_poke(uint64_t place, const void *bytes, size_t size);

// Sets a cluster's entry in every copy of the table.
void image_set_entry(const FatLayout *layout, uint32_t cluster, uint32_t value);

// A file as mtools reads it, and as our driver does; `data` is NULL if there is none.
ZilchBytes image_get(const char *name);
ZilchBytes image_read(Fat *fat, const char *name);

bool image_same(ZilchBytes a, ZilchBytes b);

// Whether fsck.fat finds nothing to mend.
bool image_is_clean(void);

#endif
