// The game.pkg container: docs/hardware.md, "Package".
#include <string.h>

#include "core/bytes.h"
#include "zilch.h"

// Takes a 32-bit size and that many bytes from the front of `rest`.
static bool take_chunk(ZilchBytes *rest, ZilchBytes *chunk)
{
    if (rest->size < 4 || read_le32(rest->data) > rest->size - 4) {
        return false;
    }
    *chunk = (ZilchBytes){rest->data + 4, read_le32(rest->data)};
    *rest = (ZilchBytes){chunk->data + chunk->size, rest->size - 4 - chunk->size};
    return true;
}

ZilchPackageStatus zilch_package_parse(ZilchPackage *package, ZilchBytes file)
{
    size_t signature =
        file.size < sizeof ZILCH_PACKAGE_SIGNATURE ? file.size : sizeof ZILCH_PACKAGE_SIGNATURE;
    if (signature > 0 && memcmp(file.data, ZILCH_PACKAGE_SIGNATURE, signature) != 0) {
        return ZILCH_PACKAGE_FOREIGN;
    }
    if (file.size > ZILCH_MAX_PACKAGE_SIZE) {
        return ZILCH_PACKAGE_OVERSIZED;
    }
    if (file.size == signature) {
        return ZILCH_PACKAGE_TRUNCATED_ROM;
    }
    ZilchBytes rest = {file.data + signature, file.size - signature};
    if (!take_chunk(&rest, &package->rom)) {
        return ZILCH_PACKAGE_TRUNCATED_ROM;
    }
    if (!take_chunk(&rest, &package->music)) {
        return ZILCH_PACKAGE_TRUNCATED_MUSIC;
    }
    if (!take_chunk(&rest, &package->effects)) {
        return ZILCH_PACKAGE_TRUNCATED_EFFECTS;
    }
    size_t banks = package->rom.size / ZILCH_BANK_SIZE;
    if (banks == 0) {
        return ZILCH_PACKAGE_ROM_TOO_SMALL;
    }
    return banks > ZILCH_MAX_BANKS ? ZILCH_PACKAGE_ROM_TOO_BIG : ZILCH_PACKAGE_OK;
}

const char *zilch_package_status_text(ZilchPackageStatus status)
{
    switch (status) {
    case ZILCH_PACKAGE_OK: break;
    case ZILCH_PACKAGE_FOREIGN: return "not a VGS-Zero package: it does not begin with \"VGS0PKG\"";
    case ZILCH_PACKAGE_OVERSIZED: return "the package is too large: the limit is 16 MiB";
    case ZILCH_PACKAGE_TRUNCATED_ROM: return "the package is truncated: the file ends before its ROM does";
    case ZILCH_PACKAGE_TRUNCATED_MUSIC:
        return "the package is truncated: the file ends before its music does";
    case ZILCH_PACKAGE_TRUNCATED_EFFECTS:
        return "the package is truncated: the file ends before its effects do";
    case ZILCH_PACKAGE_ROM_TOO_SMALL: return "the package's ROM is too small: it needs one whole 8 KiB bank";
    case ZILCH_PACKAGE_ROM_TOO_BIG: return "the package's ROM is too large: the limit is 256 banks (2 MiB)";
    }
    return "the package is sound";
}
