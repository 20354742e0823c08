// Memory with one lifetime: many allocations, released together. A zeroed Arena is empty.
#ifndef ZILCH_BASE_ARENA_H
#define ZILCH_BASE_ARENA_H

#include "base/text.h"

typedef struct Arena {
    struct ArenaBlock *blocks;
    uint8_t *next;
    size_t left, size;
} Arena;

// Zeroed memory for `count` items.
__attribute__((returns_nonnull)) void *arena_new(Arena *arena, size_t count, size_t size);

// A copy of the text, with a zero byte after it.
__attribute__((returns_nonnull)) char *arena_string(Arena *arena, Span text);

// Makes room for at least `needed` items in an array that holds `*capacity`. The array may move.
__attribute__((returns_nonnull)) void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t needed,
                                                  size_t size);

void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)arena_new(arena, 1, sizeof(Type)))

// An array that grows in an arena. A zeroed one is empty.
#define LIST_OF(Type)           \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

typedef LIST_OF(const char *) Strings;

// Makes room for `more` items, so that a list whose size can be foreseen need not move.
#define LIST_RESERVE(arena, list, more) \
    ((list).items =                     \
         arena_grow(arena, (list).items, &(list).capacity, (list).count + (more), LIST_ITEM_SIZE(list)))

// NOLINTNEXTLINE(bugprone-sizeof-expression): an item may well be a pointer
#define LIST_ITEM_SIZE(list) sizeof(list).items[0]

// Adds an item to a list, and is that item: `LIST_ADD(arena, list) = value`. The value must not read the
// list.
#define LIST_ADD(arena, list)                                                                \
    (*((void)((list).count < (list).capacity ? (list).items : LIST_RESERVE(arena, list, 1)), \
       &(list).items[(list).count++]))

#endif
