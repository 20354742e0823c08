#include "base/cargo.h"

#include "core/bytes.h"
#include "core/hash.h"

const char cargo_signature[16] = "Zilch cargo 1";

enum { HASH_AT = 0, SIZE_AT = 8, SIGNATURE_AT = 12, TRAILER_SIZE = SIGNATURE_AT + sizeof cargo_signature };

static void append_part(Buffer *file, const void *data, size_t size)
{
    buffer_append_le32(file, (uint32_t)size);
    buffer_append(file, data, size);
}

void cargo_append(Buffer *file, const Cargo *cargo)
{
    size_t start = file->size;
    append_part(file, cargo->package.data, cargo->package.size);
    append_part(file, cargo->title, strlen(cargo->title) + 1);
    append_part(file, cargo->id, strlen(cargo->id) + 1);
    append_part(file, cargo->notices, strlen(cargo->notices) + 1);
    append_part(file, cargo->icon, CARGO_ICON_SIZE);

    size_t size = file->size - start;
    uint8_t *trailer = buffer_extend(file, TRAILER_SIZE);
    write_le64(trailer + HASH_AT, hash_xxh64((ZilchBytes){file->data + start, size}, 0));
    write_le32(trailer + SIZE_AT, (uint32_t)size);
    memcpy(trailer + SIGNATURE_AT, cargo_signature, sizeof cargo_signature);
}

// Empty if there is none.
static ZilchBytes take_part(ZilchBytes *rest)
{
    if (rest->size < 4 || read_le32(rest->data) > rest->size - 4) {
        return (ZilchBytes){0};
    }
    ZilchBytes part = {rest->data + 4, read_le32(rest->data)};
    *rest = (ZilchBytes){part.data + part.size, rest->size - 4 - part.size};
    return part;
}

static const char *take_text(ZilchBytes *rest)
{
    ZilchBytes part = take_part(rest);
    return part.size > 0 && part.data[part.size - 1] == '\0' ? (const char *)part.data : NULL;
}

bool cargo_parse(Cargo *cargo, ZilchBytes file)
{
    if (file.size < TRAILER_SIZE) {
        return false;
    }
    const uint8_t *trailer = file.data + file.size - TRAILER_SIZE;
    size_t size = read_le32(trailer + SIZE_AT);
    if (memcmp(trailer + SIGNATURE_AT, cargo_signature, sizeof cargo_signature) != 0 ||
        size > file.size - TRAILER_SIZE) {
        return false;
    }
    ZilchBytes rest = {trailer - size, size};
    if (hash_xxh64(rest, 0) != read_le64(trailer + HASH_AT)) {
        return false;
    }
    cargo->package = take_part(&rest);
    cargo->title = take_text(&rest);
    cargo->id = take_text(&rest);
    cargo->notices = take_text(&rest);
    ZilchBytes icon = take_part(&rest);
    cargo->icon = icon.data;
    return cargo->title && cargo->id && cargo->notices && icon.size == CARGO_ICON_SIZE;
}
