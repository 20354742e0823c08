// Tunes for the tests and the benchmark. A tune is a list of writes to sound chips, frame by frame, which can
// be made into a VGM, an NSF or a KSS file. KSS is how libgme is made to play the AY-3-8910 and the SCC.
#ifndef ZILCH_TESTS_SOUND_TUNE_H
#define ZILCH_TESTS_SOUND_TUNE_H

#include <string.h>

#include "base/buffer.h"
#include "core/bytes.h"

// Where each chip's registers are. Those of the NES, the VRC6 and the SCC are the real addresses.
enum {
    AY = 0x0100,
    SN = 0x0200,
    NES = 0x4000,
    VRC6_1 = 0x9000,
    VRC6_2 = 0xA000,
    VRC6_SAW = 0xB000,
    SCC = 0x9800,
    SCC_PERIOD = SCC + 0x80,
    SCC_VOLUME = SCC + 0x8A,
    SCC_KEY = SCC + 0x8F,
};

// Offsets in the headers.
enum {
    SN_CLOCK_AT = 0x0C,
    AY_CLOCK_AT = 0x74,
    NES_CLOCK_AT = 0x84,
    SCC_CLOCK_AT = 0x9C,
    VGM_DATA_AT = 0x100
};
enum { VGM_LOOP_OFFSET_AT = 0x1C, NSF_RATE_AT = 0x6E, NSF_CODE_AT = 0x80 };

enum {
    SN_HERTZ = 3579545,
    CHIP_HERTZ = 1789772,
    DMC_SAMPLE_SIZE = 1025,
    TUNE_ENTRY_SIZE = 3,
    TUNE_END = 0xFF
};

// The entries are an address, high byte first, and a value. A high byte of 0 ends a frame.
typedef Buffer Tune;

#define APPEND(buffer, ...) \
    buffer_append(buffer, (const uint8_t[]){__VA_ARGS__}, sizeof(const uint8_t[]){__VA_ARGS__})

static inline void tune_write(Tune *tune, unsigned address, unsigned value)
{
    APPEND(tune, (uint8_t)(address >> 8), (uint8_t)address, (uint8_t)value);
}

static inline void tune_write_pair(Tune *tune, unsigned address, unsigned value)
{
    tune_write(tune, address, value);
    tune_write(tune, address + 1, value >> 8);
}

static inline void tune_wait(Tune *tune, unsigned frames)
{
    buffer_fill(tune, 0, TUNE_ENTRY_SIZE * frames);
}

// ---- Voices. A note is a period in the chip's own units, and a volume from 0 to 15.

typedef enum Voice {
    SN_TONE,
    SN_NOISE,
    AY_TONE,
    AY_NOISE,
    SCC_SAWTOOTH,
    NES_PULSE,
    NES_TRIANGLE_WAVE,
    NES_NOISE_WAVE,
    NES_SAMPLE,
    VRC6_PULSE,
    VRC6_SAWTOOTH,
    VOICES,
} Voice;

static inline void tune_sn_note(Tune *tune, unsigned channel, unsigned period, unsigned volume)
{
    tune_write(tune, SN, 0x80 | channel << 5 | (period & 15));
    if (channel < 3) {
        tune_write(tune, SN, period >> 4);
    }
    tune_write(tune, SN, 0x90 | channel << 5 | (15 - volume));
}

static inline void tune_note(Tune *tune, Voice voice, unsigned channel, unsigned period, unsigned volume)
{
    switch (voice) {
    case SN_TONE: tune_sn_note(tune, channel, period, volume); break;
    case SN_NOISE: tune_sn_note(tune, 3, period, volume); break;
    case AY_TONE:
        tune_write_pair(tune, AY + 2 * channel, period);
        tune_write(tune, AY + 7, 0x38);
        tune_write(tune, AY + 8 + channel, volume);
        break;
    case AY_NOISE:
        tune_write(tune, AY + 6, period);
        tune_write(tune, AY + 7, 0x31);  // noise on A, tones on B and C
        tune_write(tune, AY + 8, volume);
        break;
    case SCC_SAWTOOTH:
        for (unsigned i = 0; i < 32 && channel < 4 && volume == 15; i++) {
            tune_write(tune, SCC + 32 * channel + i, 0x80 + i * 255 / 31);
        }
        tune_write_pair(tune, SCC_PERIOD + 2 * channel, period);
        tune_write(tune, SCC_VOLUME + channel, volume);
        tune_write(tune, SCC_KEY, 0x1F);
        break;
    case NES_PULSE:
        tune_write_pair(tune, NES + 4 * channel, 0x08B0 | volume);
        tune_write_pair(tune, NES + 4 * channel + 2, period);
        break;
    case NES_TRIANGLE_WAVE:
        tune_write(tune, NES + 8, volume ? 0xFF : 0x80);
        tune_write_pair(tune, NES + 10, period);
        break;
    case NES_NOISE_WAVE:
        tune_write(tune, NES + 12, 0x30 | volume);
        tune_write_pair(tune, NES + 14, period);
        break;
    case NES_SAMPLE:
        tune_write(tune, NES + 0x15, 0x0F);
        tune_write_pair(tune, NES + 0x10, 0x2040 | period);
        tune_write_pair(tune, NES + 0x12, DMC_SAMPLE_SIZE / 16 << 8);
        tune_write(tune, NES + 0x15, volume ? 0x1F : 0x0F);
        break;
    case VRC6_PULSE:
        tune_write(tune, VRC6_1 + 0x1000 * channel, 0x70 | volume);
        tune_write_pair(tune, VRC6_1 + 0x1000 * channel + 1, 0x8000 | period);
        break;
    default:
        tune_write(tune, VRC6_SAW, volume * 42 / 15);
        tune_write_pair(tune, VRC6_SAW + 1, 0x8000 | period);
        break;
    }
}

// Eight seconds of song for some voices, with all of their channels busy. `voices` has a bit for each.
static inline Tune tune_song(unsigned voices)
{
    static const struct {
        unsigned channels, lowest, highest;  // periods
    } ranges[VOICES] = {
        [SN_TONE] = {3, 508, 95},
        [SN_NOISE] = {1, 6, 4},
        [AY_TONE] = {3, 508, 95},
        [AY_NOISE] = {1, 20, 4},
        [SCC_SAWTOOTH] = {5, 1016, 120},
        [NES_PULSE] = {2, 508, 95},
        [NES_TRIANGLE_WAVE] = {1, 760, 190},
        [NES_NOISE_WAVE] = {1, 11, 2},
        [NES_SAMPLE] = {1, 15, 12},
        [VRC6_PULSE] = {2, 508, 95},
        [VRC6_SAWTOOTH] = {1, 1160, 290},
    };
    Tune tune = {0};
    for (unsigned beat = 0; beat < 48; beat++) {
        for (Voice voice = 0; voice < VOICES; voice++) {
            for (unsigned channel = 0; voices >> voice & 1 && channel < ranges[voice].channels; channel++) {
                unsigned span = ranges[voice].lowest - ranges[voice].highest + 1;
                unsigned period = ranges[voice].highest + (beat * 131 + channel * 71 + voice * 29) % span;
                tune_note(&tune, voice, channel, period, beat ? 14 - (beat + channel) % 4 : 15);
            }
        }
        tune_wait(&tune, 10);
    }
    return tune;
}

// ---- Files

// The start of a bgm.dat or se.dat, which the entries' sizes and then the entries follow.
static inline Buffer dat_header(const char signature[8], uint32_t count)
{
    Buffer file = {0};
    buffer_append(&file, signature, 8);
    buffer_append_le32(&file, count);
    return file;
}

// A triangle wave, 64 bits to the period.
static inline void append_dmc_sample(Buffer *file)
{
    for (size_t i = 0; i < DMC_SAMPLE_SIZE; i++) {
        buffer_append_u8(file, i == DMC_SAMPLE_SIZE - 1 ? 0x55 : i % 8 < 4 ? 0xFF : 0x00);
    }
}

// Version 1.61, with no chip and no command yet.
static inline Buffer vgm_header(void)
{
    Buffer file = {0};
    buffer_printf(&file, "Vgm ");
    buffer_fill(&file, 0, VGM_DATA_AT - file.size);
    write_le32(file.data + 0x08, 0x161);
    write_le32(file.data + 0x34, VGM_DATA_AT - 0x34);
    return file;
}

static inline void vgm_append_write(Buffer *file, unsigned address, uint8_t value)
{
    uint8_t low = (uint8_t)address;
    if (address == SN) {
        APPEND(file, 0x50, value);
        write_le32(file->data + SN_CLOCK_AT, SN_HERTZ);
    } else if (address < SN) {
        APPEND(file, 0xA0, low, value);
        write_le32(file->data + AY_CLOCK_AT, CHIP_HERTZ);
    } else if (address < SCC) {
        APPEND(file, 0xB4, low, value);
        write_le32(file->data + NES_CLOCK_AT, CHIP_HERTZ);
    } else {
        static const unsigned ports[] = {SCC, SCC_PERIOD, SCC_VOLUME, SCC_KEY};
        int port = (address >= SCC_PERIOD) + (address >= SCC_VOLUME) + (address >= SCC_KEY);
        APPEND(file, 0xD2, (uint8_t)port, (uint8_t)(address - ports[port]), value);
        write_le32(file->data + SCC_CLOCK_AT, CHIP_HERTZ);
    }
}

// It has the clocks of the chips that the tune writes to, which may not be the VRC6.
static inline Buffer tune_vgm(const Tune *tune, bool loops)
{
    Buffer file = vgm_header();
    APPEND(&file, 0x67, 0x66, 0xC2);
    buffer_append_le32(&file, 2 + DMC_SAMPLE_SIZE);
    buffer_append_le16(&file, 0xC000);
    append_dmc_sample(&file);
    uint32_t top = (uint32_t)file.size, samples = 0;
    for (size_t at = 0; at < tune->size; at += TUNE_ENTRY_SIZE) {
        const uint8_t *entry = tune->data + at;
        if (entry[0]) {
            vgm_append_write(&file, (unsigned)(entry[0] << 8 | entry[1]), entry[2]);
        } else {
            APPEND(&file, 0x62);
            samples += ZILCH_FRAME_SAMPLES;
        }
    }
    APPEND(&file, 0x66);
    write_le32(file.data + 0x04, (uint32_t)file.size - 4);
    write_le32(file.data + 0x18, samples);
    write_le32(file.data + VGM_LOOP_OFFSET_AT, loops ? top - VGM_LOOP_OFFSET_AT : 0);
    write_le32(file.data + 0x20, loops ? samples : 0);
    return file;
}

// The code that follows is loaded at $8000, which is also INIT. PLAY runs 60 times a second.
static inline Buffer nsf_header(uint16_t play)
{
    Buffer file = {0};
    APPEND(&file, 'N', 'E', 'S', 'M', 0x1A, 1, 1, 1, 0x00, 0x80, 0x00, 0x80);
    buffer_append_le16(&file, play);
    buffer_fill(&file, 0, NSF_CODE_AT - file.size);
    write_le16(file.data + NSF_RATE_AT, 16667);
    return file;
}

// It repeats, after a frame's pause.
static inline Buffer tune_nsf(const Tune *tune)
{
    Buffer file = nsf_header(0x8009);
    APPEND(&file, 0xA9, 0x40, 0x85, 0, 0xA9, 0x80, 0x85, 1, 0x60);  // init: point $00 at the tune, at $8040
    APPEND(&file, 0xA0, 0, 0xB1, 0, 0xF0, 26);                      // play: ldy #0, lda ($00),y, beq next
    APPEND(&file, 0xC9, TUNE_END, 0xF0, 0xED);                      // cmp #TUNE_END, beq init
    APPEND(&file, 0x85, 3, 0xC8, 0xB1, 0, 0x85, 2);                 // point $02 at the register
    APPEND(&file, 0xC8, 0xB1, 0, 0xA0, 0, 0x91, 2);                 // write the value there
    APPEND(&file, 0x20, 0x29, 0x80, 0x4C, 0x09, 0x80, 0xEA, 0xEA);  // jsr next, jmp play
    APPEND(&file, 0x18, 0xA5, 0, 0x69, TUNE_ENTRY_SIZE, 0x85, 0);   // next: move $00 on by an entry
    APPEND(&file, 0x90, 2, 0xE6, 1, 0x60);
    buffer_fill(&file, 0, NSF_CODE_AT + 0x40 - file.size);
    buffer_append(&file, tune->data, tune->size);
    buffer_fill(&file, TUNE_END, NSF_CODE_AT + 0x4000 - file.size);
    append_dmc_sample(&file);
    for (size_t at = 0; at < tune->size; at += TUNE_ENTRY_SIZE) {
        file.data[0x7B] |= tune->data[at] >= VRC6_1 >> 8;
    }
    return file;
}

// The same for an MSX's Z80.
static inline Buffer tune_kss(const Tune *tune)
{
    Buffer file = {0};
    APPEND(&file, 'K', 'S', 'C', 'C', 0x00, 0x10, 0x00, 0x60, 0x00, 0x10, 0x07, 0x10, 0, 0, 0, 0);
    APPEND(&file, 0x21, 0x40, 0x10, 0x22, 0x00, 0x0F, 0xC9);  // init: point $0F00 at the tune, at $1040
    APPEND(&file, 0x2A, 0x00, 0x0F);                          // play: ld hl,($0F00)
    APPEND(&file, 0x56, 0x23, 0x5E, 0x23, 0x7E, 0x23);        // take the address in de and the value in a
    APPEND(&file, 0x22, 0x00, 0x0F);                          // ld ($0F00),hl
    APPEND(&file, 0x14, 0x28, 0xEA, 0x15, 0xC8);              // inc d, jr z,init, dec d, ret z
    APPEND(&file, 0x15, 0x28, 4, 0x14, 0x12, 0x18, 0xE8);     // dec d, jr z,ay, inc d, ld (de),a, jr play
    APPEND(&file, 0x47, 0x7B, 0xD3, 0xA0, 0x78, 0xD3, 0xA1, 0x18, 0xDF);  // ay: write its ports, jr play
    buffer_fill(&file, 0, 0x10 + 0x40 - file.size);
    buffer_append(&file, tune->data, tune->size);
    buffer_fill(&file, TUNE_END, 0x10 + 0x6000 - file.size);
    return file;
}

#endif
