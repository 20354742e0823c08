#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): for madvise
#include "base/arena.h"

#include <stdalign.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

// An arena that outgrows the small blocks takes large ones, whose untouched part costs nothing.
enum { SMALL_BLOCK = 256 << 10, SMALL_ARENA = 1 << 20, LARGE_BLOCK = 32 << 20, HUGE_PAGE = 2 << 20 };
enum { ALIGNMENT = alignof(max_align_t), FIRST_CAPACITY = 8 };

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

// Faults on small pages would take a third of the time to assemble a large program.
static void prefer_huge_pages(uint8_t *memory, size_t size)
{
#ifdef __linux__
    size_t skipped = -(uintptr_t)memory % HUGE_PAGE;
    madvise(memory + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

static void start_block(Arena *arena, size_t needed)
{
    bool is_large = arena->size + needed > SMALL_ARENA;
    size_t size = is_large ? LARGE_BLOCK : SMALL_BLOCK;
    arena->left = needed > size ? needed : size;
    arena->next = add_block(arena, arena->left);
    arena->size += arena->left;
    if (is_large) {
        prefer_huge_pages(arena->next, arena->left);
    }
}

void *arena_new(Arena *arena, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        return memory_checked(NULL);
    }
    size_t bytes = count * size;
    if (SEPARATE_BLOCKS) {
        return add_block(arena, bytes);
    }
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->next || bytes > arena->left) {
        start_block(arena, bytes);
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
