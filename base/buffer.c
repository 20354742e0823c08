#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "core/bytes.h"

uint8_t *buffer_extend(Buffer *buffer, size_t size)
{
    buffer->data = memory_grow(buffer->data, &buffer->capacity, buffer->size + size + 1, 1);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + buffer->size - size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size)
{
    uint8_t *to = buffer_extend(buffer, size);
    if (size > 0) {
        memcpy(to, data, size);
    }
}

void buffer_fill(Buffer *buffer, uint8_t value, size_t count)
{
    memset(buffer_extend(buffer, count), value, count);
}

void buffer_append_u8(Buffer *buffer, uint8_t value)
{
    *buffer_extend(buffer, 1) = value;
}

void buffer_append_le16(Buffer *buffer, uint16_t value)
{
    write_le16(buffer_extend(buffer, 2), value);
}

void buffer_append_le32(Buffer *buffer, uint32_t value)
{
    write_le32(buffer_extend(buffer, 4), value);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_vprintf(buffer, format, values);
    va_end(values);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, values);
    size_t size = length > 0 ? (size_t)length : 0;
    vsnprintf((char *)buffer_extend(buffer, size), size + 1, format, again);
    va_end(again);
}

void buffer_truncate(Buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = 0;
    }
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
