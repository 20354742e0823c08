#include "core/state_header.h"

#include "core/bytes.h"
#include "core/hash.h"

enum { FORMAT_VERSION = 1 };
enum { HEADER_VERSION = 8, HEADER_STATE_SIZE = 12, HEADER_CHECKSUM = 16, HEADER_GAME = 24 };
enum { TAG_SIZE = 4, SECTION_VERSION = 4, SECTION_LENGTH = 8 };

static uint64_t checksum(const uint8_t *state, size_t size)
{
    return hash_xxh64((ZilchBytes){state + HEADER_GAME, size - HEADER_GAME}, 0);
}

void state_header_write(uint8_t *state, size_t size, uint64_t game)
{
    memcpy(state, ZILCH_STATE_SIGNATURE, sizeof ZILCH_STATE_SIGNATURE);
    write_le32(state + HEADER_VERSION, FORMAT_VERSION);
    write_le32(state + HEADER_STATE_SIZE, (uint32_t)size);
    write_le64(state + HEADER_GAME, game);
    write_le64(state + HEADER_CHECKSUM, checksum(state, size));
}

ZilchStateStatus state_header_check(ZilchBytes state, uint64_t game)
{
    size_t signature = state.size < sizeof ZILCH_STATE_SIGNATURE ? state.size : sizeof ZILCH_STATE_SIGNATURE;
    if (signature > 0 && memcmp(state.data, ZILCH_STATE_SIGNATURE, signature) != 0) {
        return ZILCH_STATE_FOREIGN;
    }
    if (state.size < STATE_HEADER_SIZE) {
        return ZILCH_STATE_TRUNCATED;
    }
    uint32_t version = read_le32(state.data + HEADER_VERSION),
             size = read_le32(state.data + HEADER_STATE_SIZE);
    if (version > FORMAT_VERSION) {
        return ZILCH_STATE_TOO_NEW;
    }
    if (size > state.size) {
        return ZILCH_STATE_TRUNCATED;
    }
    if (version == 0 || size < STATE_HEADER_SIZE ||
        read_le64(state.data + HEADER_CHECKSUM) != checksum(state.data, size)) {
        return ZILCH_STATE_DAMAGED;
    }
    return read_le64(state.data + HEADER_GAME) == game ? ZILCH_STATE_OK : ZILCH_STATE_OTHER_GAME;
}

void state_section_write_header(uint8_t *at, const char *tag, uint32_t version, size_t length)
{
    memcpy(at, tag, TAG_SIZE);
    write_le32(at + SECTION_VERSION, version);
    write_le32(at + SECTION_LENGTH, (uint32_t)length);
}

StateSection state_section_find(const uint8_t *state, const char *tag)
{
    size_t size = read_le32(state + HEADER_STATE_SIZE);
    for (size_t at = STATE_HEADER_SIZE; size - at >= STATE_SECTION_HEADER_SIZE;) {
        size_t length = read_le32(state + at + SECTION_LENGTH), body = at + STATE_SECTION_HEADER_SIZE;
        if (length > size - body) {
            break;
        }
        if (memcmp(state + at, tag, TAG_SIZE) == 0) {
            return (StateSection){read_le32(state + at + SECTION_VERSION), {state + body, length}};
        }
        at = body + length;
    }
    return (StateSection){0};
}
