// Allocation that cannot fail. Every input has a stated limit, so running out of memory is not an input's
// fault and has no useful recovery: it goes to one handler.
#ifndef ZILCH_BASE_MEMORY_H
#define ZILCH_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, (format_index), (format_index) + 1)))

// Sets the function that ends the program when memory runs out. Without one, it aborts.
void memory_on_exhaustion(void (*handler)(void));

// Returns `pointer`, which is the result of another library's allocation, unless it is NULL.
__attribute__((returns_nonnull)) void *memory_checked(void *pointer);

// Zeroed memory for `count` items. Release this and all that follow with free().
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);

// Makes room for at least `needed` items in an array that holds `*capacity`, doubling as it grows.
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size);

// A new string, as printf would print it.
__attribute__((returns_nonnull)) char *string_format(const char *format, ...) PRINTF_LIKE(1);

#endif
