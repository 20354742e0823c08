#include "base/memory.h"

#include <stdint.h>

#include "base/buffer.h"

static void (*exhaustion_handler)(void) = abort;

void memory_on_exhaustion(void (*handler)(void))
{
    exhaustion_handler = handler;
}

void *memory_checked(void *pointer)
{
    if (!pointer) {
        exhaustion_handler();
        abort();
    }
    return pointer;
}

void *memory_new(size_t count, size_t size)
{
    return memory_checked(calloc(count ? count : 1, size));
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity) {
        return items;
    }
    size_t doubled = *capacity < 8 ? 16 : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    return memory_checked(*capacity > SIZE_MAX / size ? NULL : realloc(items, *capacity * size));
}

char *string_format(const char *format, ...)
{
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    return (char *)text.data;
}
