// Bytes that grow. A zeroed Buffer is empty. A zero byte follows the content, so text in one is a C string.
#ifndef ZILCH_BASE_BUFFER_H
#define ZILCH_BASE_BUFFER_H

#include <stdarg.h>
#include <stdint.h>

#include "base/memory.h"
#include "zilch.h"

typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

// Adds `size` bytes for the caller to fill, and returns them.
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_fill(Buffer *buffer, uint8_t value, size_t count);
void buffer_append_u8(Buffer *buffer, uint8_t value);
void buffer_append_le16(Buffer *buffer, uint16_t value);
void buffer_append_le32(Buffer *buffer, uint32_t value);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list values) __attribute__((format(printf, 2, 0)));

// Keeps the first `size` bytes.
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);

static inline const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? (const char *)buffer->data : "";
}

static inline ZilchBytes buffer_bytes(const Buffer *buffer)
{
    return (ZilchBytes){(const uint8_t *)buffer_text(buffer), buffer->size};
}

#endif
