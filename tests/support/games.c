#include "tests/support/games.h"

static ZilchBytes kept_bytes(Buffer buffer)
{
    return (ZilchBytes){test_keep(buffer.data), buffer.size};
}

ZilchBytes test_package(ZilchBytes rom, ZilchBytes music, ZilchBytes effects)
{
    Buffer package = {0};
    buffer_append(&package, "VGS0PKG", 8);
    const ZilchBytes parts[] = {rom, music, effects};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_append_le32(&package, (uint32_t)parts[i].size);
        buffer_append(&package, parts[i].data, parts[i].size);
    }
    return kept_bytes(package);
}

ZilchBytes test_effects(uint32_t samples, int16_t value)
{
    Buffer effects = {0};
    buffer_append(&effects, "VGS0EFF", 8);
    buffer_append_le32(&effects, 1);
    buffer_append_le32(&effects, 2 * samples);
    for (uint32_t i = 0; i < samples; i++) {
        buffer_append_le16(&effects, (uint16_t)value);
    }
    return kept_bytes(effects);
}

void test_write_game(const char *path, ZilchBytes code)
{
    uint8_t rom[ZILCH_BANK_SIZE] = {0};
    memcpy(rom, code.data, code.size);
    ZilchBytes package =
        test_package((ZilchBytes){rom, sizeof rom}, (ZilchBytes){0}, test_effects(1000, 1234));
    test_write(path, package.data, package.size);
}
