// Tells music files apart, reads their headers and says why one cannot be played. The fields are those of
// https://www.nesdev.org/wiki/NSF and https://vgmrips.net/wiki/VGM_Specification.
#include "core/sound/music_file.h"

#include <string.h>

#include "core/bytes.h"
#include "core/sound/bgm_format.h"

#define STARTS_WITH(file, text) \
    ((file).size >= sizeof(text) - 1 && !memcmp((file).data, text, sizeof(text) - 1))

// ---- NSF

enum {
    NSF_VERSION_AT = 0x05,
    NSF_FIRST_SONG_AT = 0x07,
    NSF_LOAD_AT = 0x08,
    NSF_INIT_AT = 0x0A,
    NSF_PLAY_AT = 0x0C,
    NSF_NTSC_PERIOD_AT = 0x6E,
    NSF_BANKS_AT = 0x70,
    NSF_PAL_PERIOD_AT = 0x78,
    NSF_REGION_AT = 0x7A,
    NSF_CHIPS_AT = 0x7B,
    NSF_PROGRAM_SIZE_AT = 0x7D,
    NSF_HEADER_SIZE = 0x80,
    NSF_CHIP_VRC6 = 0x01,
    NSF_LOWEST_ADDRESS = 0x6000,
};

static const char *nsf_missing_chip(ZilchBytes file)
{
    // The format reserves the last bit, which FamiStudio sets for the EPSM.
    static const char names[][11] = {"VRC7", "FDS", "MMC5", "Namco 163", "Sunsoft 5B", "VT02+", "EPSM"};
    for (size_t i = 0; file.size >= NSF_HEADER_SIZE && i < COUNT_OF(names); i++) {
        if (file.data[NSF_CHIPS_AT] & 2 << i) {
            return names[i];
        }
    }
    return NULL;
}

ZilchMusicStatus nsf_read_header(NsfHeader *header, ZilchBytes file)
{
    if (file.size <= NSF_HEADER_SIZE) {
        return ZILCH_MUSIC_TRUNCATED;
    }
    const uint8_t *at = file.data;
    bool pal = at[NSF_REGION_AT] & 1;
    *header = (NsfHeader){
        .program = {at + NSF_HEADER_SIZE, file.size - NSF_HEADER_SIZE},
        .load_address = read_le16(at + NSF_LOAD_AT),
        .init_address = read_le16(at + NSF_INIT_AT),
        .play_address = read_le16(at + NSF_PLAY_AT),
        .play_microseconds = read_le16(at + (pal ? NSF_PAL_PERIOD_AT : NSF_NTSC_PERIOD_AT)),
        .song = (uint8_t)(at[NSF_FIRST_SONG_AT] ? at[NSF_FIRST_SONG_AT] - 1 : 0),
        .pal = pal,
        .has_vrc6 = at[NSF_CHIPS_AT] & NSF_CHIP_VRC6,
    };
    for (size_t i = 0; i < NSF_BANK_SLOTS; i++) {
        header->banks[i] = at[NSF_BANKS_AT + i];
        header->banked |= header->banks[i] != 0;
    }
    size_t stated_size = read_le32(at + NSF_PROGRAM_SIZE_AT - 1) >> 8;  // NSF 2 puts metadata after it
    if (at[NSF_VERSION_AT] >= 2 && stated_size && stated_size < header->program.size) {
        header->program.size = stated_size;
    }
    if (nsf_missing_chip(file)) {
        return ZILCH_MUSIC_NSF_EXPANSION;
    }
    bool loadable = header->banked || header->load_address >= NSF_LOWEST_ADDRESS;
    return loadable && header->init_address >= NSF_LOWEST_ADDRESS ? ZILCH_MUSIC_OK : ZILCH_MUSIC_NSF_ADDRESS;
}

// ---- VGM

enum {
    VGM_VERSION_AT = 0x08,
    VGM_SN76489_AT = 0x0C,
    VGM_LENGTH_AT = 0x18,
    VGM_LOOP_AT = 0x1C,
    VGM_LOOP_LENGTH_AT = 0x20,
    VGM_SN76489_TYPE_AT = 0x28,
    VGM_START_AT = 0x34,
    VGM_SHORTEST_HEADER = 0x40,
    VGM_AY8910_AT = 0x74,
    VGM_AY8910_TYPE_AT = 0x78,
    VGM_NES_APU_AT = 0x84,
    VGM_SCC_AT = 0x9C,
    VGM_CLOCK_BITS = 0x3FFFFFFF,  // the two above mark a second chip and a variant
    VGM_MIN_HERTZ = 100000,
    VGM_MAX_HERTZ = 10000000,  // which bounds a frame's work
};

// The file up to its first command, or nothing if that is not within it.
static ZilchBytes vgm_header_bytes(ZilchBytes file)
{
    if (file.size < VGM_SHORTEST_HEADER) {
        return (ZilchBytes){0};
    }
    uint64_t offset =
        read_le32(file.data + VGM_VERSION_AT) >= 0x150 ? read_le32(file.data + VGM_START_AT) : 0;
    uint64_t start = offset ? VGM_START_AT + offset : VGM_SHORTEST_HEADER;
    return (ZilchBytes){file.data, start < file.size ? (size_t)start : 0};
}

// Bytes past a header's end read as 0.
static uint32_t vgm_field(ZilchBytes header, size_t at)
{
    uint32_t value = 0;
    for (size_t i = 0; i < 4 && at + i < header.size; i++) {
        value |= (uint32_t)header.data[at + i] << 8 * i;
    }
    return value;
}

static const char *vgm_missing_chip(ZilchBytes file)
{
    static const struct {
        uint8_t at;
        char name[15];
    } others[] =
        {
            {0x10, "YM2413"},  {0x2C, "YM2612"},  {0x30, "YM2151"},   {0x38, "Sega PCM"}, {0x40, "RF5C68"},
            {0x44, "YM2203"},  {0x48, "YM2608"},  {0x4C, "YM2610"},   {0x50, "YM3812"},   {0x54, "YM3526"},
            {0x58, "Y8950"},   {0x5C, "YMF262"},  {0x60, "YMF278B"},  {0x64, "YMF271"},   {0x68, "YMZ280B"},
            {0x6C, "RF5C164"}, {0x70, "32X PWM"}, {0x80, "Game Boy"}, {0x88, "MultiPCM"}, {0x8C, "uPD7759"},
            {0x90, "MSM6258"}, {0x98, "MSM6295"}, {0xA0, "K054539"},  {0xA4, "HuC6280"},  {0xA8, "C140"},
            {0xAC, "K053260"}, {0xB0, "POKEY"},   {0xB4, "QSound"},
        },
      seconds[] = {
          {VGM_SN76489_AT, "second SN76489"},
          {VGM_AY8910_AT, "second AY"},
          {VGM_NES_APU_AT, "second NES APU"},
          {VGM_SCC_AT, "second SCC"},
      };
    ZilchBytes header = vgm_header_bytes(file);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (vgm_field(header, others[i].at)) {
            return others[i].name;
        }
    }
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        if (vgm_field(header, seconds[i].at) >> 30 & 1) {
            return seconds[i].name;
        }
    }
    return vgm_field(header, VGM_NES_APU_AT) >> 31 ? "FDS" : NULL;
}

ZilchMusicStatus vgm_read_header(VgmHeader *header, ZilchBytes file)
{
    ZilchBytes bytes = vgm_header_bytes(file);
    if (!bytes.size) {
        return ZILCH_MUSIC_TRUNCATED;
    }
    uint64_t loop = VGM_LOOP_AT + (uint64_t)vgm_field(bytes, VGM_LOOP_AT);
    uint32_t version = vgm_field(bytes, VGM_VERSION_AT);
    uint32_t sn76489_type = version >= 0x110 ? vgm_field(bytes, VGM_SN76489_TYPE_AT) : 0;
    uint8_t width = (uint8_t)(sn76489_type >> 16);
    *header = (VgmHeader){
        .version = version,
        .start = (uint32_t)bytes.size,
        .loop = loop >= bytes.size && loop < file.size ? (uint32_t)loop : 0,
        .sn76489.taps = (uint16_t)sn76489_type ? (uint16_t)sn76489_type : 0x0009,
        .sn76489.width = width >= 1 && width <= 32 ? width : 16,
        .sn76489.zero_is_1024 = sn76489_type >> 24 & 1,
    };

    static const uint8_t clocks_at[VGM_CHIPS] = {VGM_SN76489_AT, VGM_AY8910_AT, VGM_NES_APU_AT, VGM_SCC_AT};
    ZilchMusicStatus status = ZILCH_MUSIC_VGM_NO_CHIP;
    for (size_t chip = 0; chip < VGM_CHIPS; chip++) {
        uint32_t hertz = header->hertz[chip] = vgm_field(bytes, clocks_at[chip]) & VGM_CLOCK_BITS;
        if (hertz && (hertz < VGM_MIN_HERTZ || hertz > VGM_MAX_HERTZ)) {
            return ZILCH_MUSIC_VGM_CLOCK;
        }
        status = hertz ? ZILCH_MUSIC_OK : status;
    }
    // Yamaha's versions of the AY (types $10 and up) have a pin that halves the clock, which is flag $10.
    if ((vgm_field(bytes, VGM_AY8910_TYPE_AT) & 0x1010) == 0x1010) {
        header->hertz[VGM_AY8910] /= 2;
    }
    return status;
}

// ---- Any file

ZilchMusicKind zilch_music_kind(ZilchBytes file)
{
    if (STARTS_WITH(file, ZILCH_BGM_SIGNATURE)) {
        return ZILCH_MUSIC_VGS;
    }
    if (STARTS_WITH(file, "NESM")) {
        return ZILCH_MUSIC_NSF;
    }
    return STARTS_WITH(file, "Vgm ") ? ZILCH_MUSIC_VGM : ZILCH_MUSIC_NONE;
}

ZilchMusicStatus zilch_music_check(ZilchBytes file)
{
    switch (zilch_music_kind(file)) {
    case ZILCH_MUSIC_VGS: return file.size < BGM_HEADER_SIZE ? ZILCH_MUSIC_TRUNCATED : ZILCH_MUSIC_OK;
    case ZILCH_MUSIC_NSF: return nsf_read_header(&(NsfHeader){0}, file);
    case ZILCH_MUSIC_VGM: return vgm_read_header(&(VgmHeader){0}, file);
    case ZILCH_MUSIC_NONE: break;
    }
    if (STARTS_WITH(file, "\x1F\x8B")) {
        return ZILCH_MUSIC_COMPRESSED;
    }
    return STARTS_WITH(file, "NSFE") ? ZILCH_MUSIC_NSFE : ZILCH_MUSIC_FOREIGN;
}

ZilchMusicKind music_playable_kind(ZilchBytes file)
{
    return zilch_music_check(file) == ZILCH_MUSIC_OK ? zilch_music_kind(file) : ZILCH_MUSIC_NONE;
}

static const struct {
    const char *text, *remedy;
} statuses[] = {
    [ZILCH_MUSIC_OK] = {"it can be played", "nothing needs doing"},
    [ZILCH_MUSIC_FOREIGN] = {"it is not a .bgm, NSF or VGM file",
                             "compile MML with `zilch vgsmml`, or export the song as NSF or VGM"},
    [ZILCH_MUSIC_COMPRESSED] = {"it is compressed with gzip",
                                "pack it with `zilch makebgm`, which inflates it"},
    [ZILCH_MUSIC_NSFE] = {"it is an NSFe file", "export the song as plain NSF"},
    [ZILCH_MUSIC_TRUNCATED] = {"it ends before its music starts", "export or copy the file again"},
    [ZILCH_MUSIC_NSF_EXPANSION] = {"it needs an expansion chip other than VRC6",
                                   "export the song with VRC6 or with no expansion"},
    [ZILCH_MUSIC_NSF_ADDRESS] = {"its load or INIT address is below $6000", "export or copy the file again"},
    [ZILCH_MUSIC_VGM_NO_CHIP] = {"it uses none of the console's chips",
                                 "write the song for the SN76489, AY-3-8910, SCC or NES APU"},
    [ZILCH_MUSIC_VGM_CLOCK] = {"a chip's clock is outside 0.1 to 10 MHz",
                               "export the song with the chip's usual clock"},
};

const char *zilch_music_status_text(ZilchMusicStatus status)
{
    return statuses[status].text;
}

const char *zilch_music_status_remedy(ZilchMusicStatus status)
{
    return statuses[status].remedy;
}

const char *zilch_music_missing_chip(ZilchBytes file)
{
    switch (zilch_music_kind(file)) {
    case ZILCH_MUSIC_NSF: return nsf_missing_chip(file);
    case ZILCH_MUSIC_VGM: return vgm_missing_chip(file);
    default: return NULL;
    }
}

uint64_t zilch_music_length(ZilchBytes file)
{
    switch (music_playable_kind(file)) {
    case ZILCH_MUSIC_VGS:
        return (uint64_t)read_le32(file.data + BGM_LENGTH_AT) * (ZILCH_SAMPLE_RATE / BGM_TICK_RATE);
    case ZILCH_MUSIC_VGM: return read_le32(file.data + VGM_LENGTH_AT);
    default: return 0;
    }
}

uint64_t zilch_music_intro_length(ZilchBytes file)
{
    uint64_t length = zilch_music_length(file), intro = 0;
    if (length && zilch_music_kind(file) == ZILCH_MUSIC_VGS) {
        intro = (uint64_t)read_le32(file.data + BGM_LOOP_TIME_AT) * (ZILCH_SAMPLE_RATE / BGM_TICK_RATE);
    } else if (length) {
        intro = length - read_le32(file.data + VGM_LOOP_LENGTH_AT);
    }
    return intro < length ? intro : 0;
}
