#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

enum { BLOCK_SIZE = 256 << 10, ALIGNMENT = alignof(max_align_t), FIRST_CAPACITY = 8 };

// AddressSanitizer sees an overrun only where each allocation has a block of its own.
#ifdef __SANITIZE_ADDRESS__
#define SEPARATE_BLOCKS true
#else
#define SEPARATE_BLOCKS false
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    max_align_t content[];
} ArenaBlock;

static uint8_t *add_block(Arena *arena, size_t size)
{
    ArenaBlock *block = memory_new(1, sizeof(ArenaBlock) + size);
    block->older = arena->blocks;
    arena->blocks = block;
    return (uint8_t *)block->content;
}

void *arena_new(Arena *arena, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        return memory_checked(NULL);
    }
    size_t bytes = count * size;
    if (SEPARATE_BLOCKS || bytes > BLOCK_SIZE / 4) {
        return add_block(arena, bytes);
    }
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->next || bytes > arena->left) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->left = BLOCK_SIZE;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

char *arena_string(Arena *arena, Span text)
{
    char *copy = arena_new(arena, text.length + 1, 1);
    return text.length > 0 ? memcpy(copy, text.start, text.length) : copy;
}

void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity) {
        return items;
    }
    size_t old_size = *capacity * size, doubled = items ? *capacity * 2 : FIRST_CAPACITY;
    *capacity = needed > doubled ? needed : doubled;
    void *larger = arena_new(arena, *capacity, size);
    return items ? memcpy(larger, items, old_size) : larger;
}

void arena_free(Arena *arena)
{
    for (ArenaBlock *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (Arena){0};
}
