// The console's music by itself: what a file is, whether it can be played, and a player for one file.
// docs/sound-hardware.md describes the formats. Like the rest of the core, it uses no heap, file or clock.
#ifndef ZILCH_MUSIC_H
#define ZILCH_MUSIC_H

#include "zilch.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- bgm.dat and se.dat

// With its closing zero, each is the first 8 bytes of its file.
#define ZILCH_MUSIC_DAT_SIGNATURE "VGS0BGM"
#define ZILCH_EFFECTS_DAT_SIGNATURE "VGS0EFF"

enum { ZILCH_MAX_DAT_ENTRIES = 256 };

// Finds song `number` of a bgm.dat. Returns false if there is none, and then there is no later one either.
bool zilch_music_entry(ZilchBytes bgm_dat, unsigned number, ZilchBytes *file);

// ---- Music files

#define ZILCH_BGM_SIGNATURE "VGSBGM-V"  // without its closing zero, the first 8 bytes of a .bgm file

typedef enum ZilchMusicKind {
    ZILCH_MUSIC_NONE,
    ZILCH_MUSIC_VGS,
    ZILCH_MUSIC_NSF,
    ZILCH_MUSIC_VGM,
} ZilchMusicKind;

// What a file's first bytes say that it is.
ZilchMusicKind zilch_music_kind(ZilchBytes file);

typedef enum ZilchMusicStatus {
    ZILCH_MUSIC_OK,
    ZILCH_MUSIC_FOREIGN,
    ZILCH_MUSIC_COMPRESSED,
    ZILCH_MUSIC_NSFE,
    ZILCH_MUSIC_TRUNCATED,
    ZILCH_MUSIC_NSF_EXPANSION,
    ZILCH_MUSIC_NSF_ADDRESS,
    ZILCH_MUSIC_VGM_NO_CHIP,
    ZILCH_MUSIC_VGM_CLOCK,
} ZilchMusicStatus;

// Whether a file can be played, by its header. Damage further in ends the song where it is met.
ZilchMusicStatus zilch_music_check(ZilchBytes file);

// Why a file cannot be played, and what to do about it, as phrases for a person.
const char *zilch_music_status_text(ZilchMusicStatus status);
const char *zilch_music_status_remedy(ZilchMusicStatus status);

// The name of a chip that the file uses and the console lacks, or NULL. A VGM file plays without that part.
const char *zilch_music_missing_chip(ZilchBytes file);

// The samples up to a song's end or first repeat, as its header gives them. An NSF file does not say: 0.
uint64_t zilch_music_length(ZilchBytes file);

// How many of those samples come before the loop point. It means nothing for a song that does not repeat.
uint64_t zilch_music_intro_length(ZilchBytes file);

// ---- The player

typedef struct ZilchMusic ZilchMusic;

// The bytes of memory that a player needs, aligned as by malloc.
size_t zilch_music_size(void);

// Makes a player at the top of a song in `memory`, which must not move afterwards and needs no clean-up.
// The file's bytes must outlive it. A file that cannot be played has ended from the start.
ZilchMusic *zilch_music_init(void *memory, ZilchBytes file);

// Plays a sixtieth of a second, exactly as the console does. After the song's end the samples are zero.
void zilch_music_render(ZilchMusic *music, int16_t samples[ZILCH_FRAME_SAMPLES]);

enum { ZILCH_MIN_MUSIC_SPEED = 10, ZILCH_MAX_MUSIC_SPEED = 1000 };

// Plays on at a percentage of the song's tempo, at the same pitch.
void zilch_music_set_speed(ZilchMusic *music, unsigned percent);

// Starts the console's fade-out: 4.6 seconds for a VGS song, 1.7 for the others.
void zilch_music_fade(ZilchMusic *music);

// Whether the song has reached its end or faded out.
bool zilch_music_has_ended(const ZilchMusic *music);

// How often the song has gone back to its loop point. An NSF file does not say: 0.
uint32_t zilch_music_loops(const ZilchMusic *music);

enum { ZILCH_MAX_MUSIC_CHANNELS = 17 };

typedef struct ZilchMusicChannel {
    const char *name;  // at most 10 characters
    unsigned level;    // how loud it is now, 0 to ZILCH_MAX_VOLUME
} ZilchMusicChannel;

// Lists the song's channels, and returns their number.
size_t zilch_music_channels(const ZilchMusic *music, ZilchMusicChannel channels[ZILCH_MAX_MUSIC_CHANNELS]);

#ifdef __cplusplus
}
#endif

#endif
