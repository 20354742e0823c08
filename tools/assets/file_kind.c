// The signatures of the formats that people are likely to hand to an asset tool.
#include "tools/assets/file_kind.h"

#include <string.h>

#include "core/bytes.h"
#include "zilch_music.h"

typedef struct Signature {
    const char *bytes;  // '?' stands for any byte
    FileKind kind;
    const char *name;
} Signature;

static const Signature signatures[] = {
    {"RIFF????WAVE", FILE_WAV, "a WAV file"},  // before Aseprite: its size can spell that mark
    {"RF64????WAVE", FILE_WAV, "a WAV file"},
    {"????\xE0\xA5", FILE_ASEPRITE, "an Aseprite picture"},  // before BMP: its size can spell "BM"
    {"BM", FILE_BMP, "a BMP picture"},
    {"\x89PNG", FILE_PNG, "a PNG picture"},
    {ZILCH_PACKAGE_SIGNATURE, FILE_PACKAGE, "a package"},
    {ZILCH_MUSIC_DAT_SIGNATURE, FILE_SONGS, "a file of songs"},
    {ZILCH_EFFECTS_DAT_SIGNATURE, FILE_EFFECTS, "a file of sound effects"},
    {"\xFF\xD8\xFF", FILE_FOREIGN, "a JPEG picture"},
    {"GIF8", FILE_FOREIGN, "a GIF picture"},
    {"RIFF????WEBP", FILE_FOREIGN, "a WebP picture"},
    {"8BPS", FILE_FOREIGN, "a Photoshop document"},
    {"gimp xcf", FILE_FOREIGN, "a GIMP document"},
    {"RIFX????WAVE", FILE_FOREIGN, "a big-endian RIFX sound"},
    {"FORM????AIF", FILE_FOREIGN, "an AIFF sound"},
    {"OggS", FILE_FOREIGN, "an Ogg sound"},
    {"fLaC", FILE_FOREIGN, "a FLAC sound"},
    {"ID3", FILE_FOREIGN, "an MP3 sound"},
    {"PK\3\4", FILE_FOREIGN, "a zip archive or a workbook"},
    {"version https://git-lfs", FILE_FOREIGN, "a Git LFS pointer (`git lfs pull` fetches the file)"},
};

static bool matches(ZilchBytes file, const char *pattern)
{
    size_t length = strlen(pattern), same = 0;
    while (same < length && same < file.size &&
           (pattern[same] == '?' || (uint8_t)pattern[same] == file.data[same])) {
        same++;
    }
    return same == length;
}

static const Signature *find_signature(ZilchBytes file)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        if (matches(file, signatures[i].bytes)) {
            return &signatures[i];
        }
    }
    return NULL;
}

FileKind file_kind(ZilchBytes file)
{
    const Signature *signature = find_signature(file);
    return signature ? signature->kind : FILE_UNKNOWN;
}

void file_kind_refuse(const char *path, ZilchBytes file, const char *wanted, Diagnostics *diag)
{
    const Signature *signature = find_signature(file);
    if (signature || file.size == 0) {
        diag_error(diag, place_file(path), "this is %s, not %s",
                   signature ? signature->name : "an empty file", wanted);
    } else {
        diag_error(diag, place_file(path), "this is not %s", wanted);
    }
}
