// The layout of a .bgm file, which the MML compiler writes and the VGS synthesiser plays.
#ifndef ZILCH_CORE_SOUND_BGM_FORMAT_H
#define ZILCH_CORE_SOUND_BGM_FORMAT_H

enum {
    BGM_LENGTH_AT = 8,
    BGM_LOOP_TIME_AT = 12,
    BGM_HEADER_SIZE = 16,
    BGM_CHANNELS = 6,
    BGM_KEYS = 85,
    BGM_TICK_RATE = 22050,
};

// The high four bits of an event's first byte. The low four are the channel.
typedef enum BgmEvent {
    BGM_ATTACK = 0x10,
    BGM_RELEASE = 0x20,
    BGM_VOLUME = 0x30,
    BGM_MASTER = 0x40,
    BGM_KEY_ON = 0x50,
    BGM_KEY_OFF = 0x60,
    BGM_SLIDE = 0x80,
    BGM_JUMP = 0x90,
    BGM_MARK = 0xA0,
    BGM_WAIT_8 = 0xB0,
    BGM_WAIT_16 = 0xC0,
    BGM_WAIT_32 = 0xD0,
} BgmEvent;

// The bytes that follow an event's first.
static inline unsigned bgm_operand_size(BgmEvent event)
{
    switch (event) {
    case BGM_VOLUME:
    case BGM_MASTER:
    case BGM_WAIT_8: return 1;
    case BGM_ATTACK:
    case BGM_RELEASE:
    case BGM_KEY_ON:
    case BGM_SLIDE:
    case BGM_WAIT_16: return 2;
    case BGM_JUMP:
    case BGM_WAIT_32: return 4;
    default: return 0;
    }
}

#endif
