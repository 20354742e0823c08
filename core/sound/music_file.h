// The headers of NSF and VGM files.
#ifndef ZILCH_CORE_SOUND_MUSIC_FILE_H
#define ZILCH_CORE_SOUND_MUSIC_FILE_H

#include "core/sound/sn76489.h"
#include "zilch_music.h"

enum { NSF_BANK_SLOTS = 8 };

typedef struct NsfHeader {
    ZilchBytes program;
    uint16_t load_address, init_address, play_address;
    uint16_t play_microseconds;  // 0 for the television's rate
    uint8_t song;                // counted from 0
    uint8_t banks[NSF_BANK_SLOTS];
    bool banked, pal, has_vrc6;
} NsfHeader;

ZilchMusicStatus nsf_read_header(NsfHeader *header, ZilchBytes file);

typedef enum VgmChip { VGM_SN76489, VGM_AY8910, VGM_NES_APU, VGM_SCC, VGM_CHIPS } VgmChip;

typedef struct VgmHeader {
    uint32_t version;           // 0x161 for 1.61
    uint32_t start, loop;       // offsets in the file; `loop` is 0 without one
    uint32_t hertz[VGM_CHIPS];  // 0 for a chip that is not used
    Sn76489Model sn76489;
} VgmHeader;

ZilchMusicStatus vgm_read_header(VgmHeader *header, ZilchBytes file);

// The file's kind if it can be played, or else ZILCH_MUSIC_NONE.
ZilchMusicKind music_playable_kind(ZilchBytes file);

#endif
