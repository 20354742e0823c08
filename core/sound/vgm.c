#include "core/sound/vgm.h"

#include <string.h>

#include "core/bytes.h"

enum {
    WRITE_SN76489 = 0x50,
    WAIT_SAMPLES = 0x61,
    WAIT_NTSC_FRAME = 0x62,
    WAIT_PAL_FRAME = 0x63,
    END = 0x66,
    DATA_BLOCK = 0x67,
    COPY_FROM_BANK = 0x68,
    WAIT_SHORT = 0x70,
    WRITE_YM2612_AND_WAIT = 0x80,
    WRITE_AY8910 = 0xA0,
    WRITE_NES_APU = 0xB4,
    WRITE_SCC = 0xD2,
};

enum {
    BLOCK_HEADER_SIZE = 7,
    BLOCK_NES_BANK = 0x07,
    BLOCK_NES_SAMPLES = 0xC2,
    BLOCK_SIZE_BITS = 0x7FFFFFFF,  // the one above marks a second chip
    MAX_FRAME_WORK = 1 << 18,      // commands; a song with more in one frame is looping without a wait
    BYTES_PER_WORK = 64,           // copied in about the time of a command
};

_Static_assert(SN76489_CHANNELS + AY8910_CHANNELS + NES_APU_CHANNELS + SCC_CHANNELS ==
                   ZILCH_MAX_MUSIC_CHANNELS,
               "a VGM file has the most channels");

void vgm_open(Vgm *vgm, ZilchBytes file)
{
    memset(vgm, 0, sizeof *vgm);
    vgm->file = file;
    vgm_read_header(&vgm->header, file);
    vgm->position = vgm->header.start;
    const uint32_t *hertz = vgm->header.hertz;
    resampler_init(&vgm->resampler);
    sn76489_init(&vgm->sn76489, &vgm->resampler, hertz[VGM_SN76489], vgm->header.sn76489);
    ay8910_init(&vgm->ay8910, &vgm->resampler, hertz[VGM_AY8910]);
    nes_apu_init(&vgm->nes_apu, &vgm->resampler, hertz[VGM_NES_APU], vgm->nes_samples);
    scc_init(&vgm->scc, &vgm->resampler, hertz[VGM_SCC]);
}

// ---- The chips. One that the file does not use has a clock of 0, and so never runs.

static ChipClock *clock_of(Vgm *vgm, VgmChip chip)
{
    ChipClock *clocks[VGM_CHIPS] = {&vgm->sn76489.clock, &vgm->ay8910.clock, &vgm->nes_apu.clock,
                                    &vgm->scc.clock};
    return clocks[chip];
}

static void run_chip(Vgm *vgm, VgmChip chip, uint32_t end)
{
    switch (chip) {
    case VGM_SN76489: sn76489_run(&vgm->sn76489, end); break;
    case VGM_AY8910: ay8910_run(&vgm->ay8910, end); break;
    case VGM_NES_APU: nes_apu_run(&vgm->nes_apu, end); break;
    default: scc_run(&vgm->scc, end); break;
    }
}

static void catch_up(Vgm *vgm, VgmChip chip)
{
    if (vgm->header.hertz[chip]) {
        run_chip(vgm, chip, chip_clock_frame_cycles(clock_of(vgm, chip)) * vgm->sample / ZILCH_FRAME_SAMPLES);
    }
}

// ---- Commands

// With its operands, but not a data block's content. 0 for a byte that is no command.
static size_t command_size(uint8_t command, uint32_t version)
{
    static const uint8_t controls[16] = {[1] = 3, [2] = 1, [3] = 1, [6] = 1, [7] = 7, [8] = 12};
    static const uint8_t streams[16] = {5, 5, 6, 11, 2, 5};
    switch (command >> 4) {
    case 0x3: return 2;
    case 0x4: return command == 0x4F || version < 0x160 ? 2 : 3;
    case 0x5: return command == WRITE_SN76489 ? 2 : 3;
    case 0x6: return controls[command & 0x0F];
    case 0x7:
    case 0x8: return 1;
    case 0x9: return streams[command & 0x0F];
    case 0xA:
    case 0xB: return 3;
    case 0xC:
    case 0xD: return 4;
    case 0xE:
    case 0xF: return 5;
    default: return 0;
    }
}

static void load_nes_samples(Vgm *vgm, size_t address, const uint8_t *data, size_t size)
{
    size_t first = address > NES_SAMPLE_MEMORY_START ? address : NES_SAMPLE_MEMORY_START;
    size_t end = address + size < 0x10000 ? address + size : 0x10000;
    if (first < end) {
        catch_up(vgm, VGM_NES_APU);
        memcpy(vgm->nes_samples + (first - NES_SAMPLE_MEMORY_START), data + (first - address), end - first);
        vgm->work += (uint32_t)((end - first) / BYTES_PER_WORK);
    }
}

static bool run_data_block(Vgm *vgm, uint8_t type, uint32_t size_field)
{
    const uint8_t *content = vgm->file.data + vgm->position;
    uint32_t size = size_field & BLOCK_SIZE_BITS;
    if (size > vgm->file.size - vgm->position) {
        return false;
    }
    if (type == BLOCK_NES_BANK && size == size_field && !vgm->nes_bank) {
        vgm->nes_bank = vgm->position - BLOCK_HEADER_SIZE;
    }
    vgm->position += size;
    if (type == BLOCK_NES_SAMPLES && size == size_field && size > 2) {
        load_nes_samples(vgm, read_le16(content), content + 2, size - 2);
    }
    return true;
}

// A song with more samples than the DMC can address keeps them in a bank, which is a row of blocks, and
// copies in those that it needs. The operands are three 24-bit numbers.
static void copy_from_nes_bank(Vgm *vgm, const uint8_t *operands)
{
    size_t skip = read_le32(operands - 1) >> 8, address = read_le32(operands + 2) >> 8;
    size_t wanted = read_le32(operands + 5) >> 8;
    for (size_t at = vgm->nes_bank; at && at < vgm->file.size - BLOCK_HEADER_SIZE && wanted; vgm->work++) {
        const uint8_t *block = vgm->file.data + at;
        size_t size = read_le32(block + 3);
        at += BLOCK_HEADER_SIZE;
        if (block[0] != DATA_BLOCK || block[2] != BLOCK_NES_BANK || size > vgm->file.size - at) {
            return;
        }
        size_t skipped = skip < size ? skip : size, taken = wanted < size - skipped ? wanted : size - skipped;
        load_nes_samples(vgm, address, vgm->file.data + at + skipped, taken);
        skip -= skipped;
        address += taken;
        wanted -= taken;
        at += size;
    }
}

// The chips ignore addresses with bit 7 set, which are a second chip's.
static void run_write(Vgm *vgm, const uint8_t *command)
{
    switch (command[0]) {
    case COPY_FROM_BANK:
        if (command[2] == BLOCK_NES_BANK) {
            copy_from_nes_bank(vgm, command + 3);
        }
        break;
    case WRITE_SN76489:
        catch_up(vgm, VGM_SN76489);
        sn76489_write(&vgm->sn76489, command[1]);
        break;
    case WRITE_AY8910:
        catch_up(vgm, VGM_AY8910);
        ay8910_write(&vgm->ay8910, command[1], command[2]);
        break;
    case WRITE_NES_APU:
        catch_up(vgm, VGM_NES_APU);
        nes_apu_write(&vgm->nes_apu, command[1], command[2]);
        break;
    case WRITE_SCC:
        catch_up(vgm, VGM_SCC);
        scc_write(&vgm->scc, (SccPort)command[1], command[2], command[3]);
        break;
    default: break;
    }
}

static uint32_t command_wait(const uint8_t *command)
{
    switch (command[0] >= WAIT_SHORT ? command[0] & 0xF0 : command[0]) {
    case WAIT_SAMPLES: return read_le16(command + 1);
    case WAIT_NTSC_FRAME: return ZILCH_SAMPLE_RATE / 60;
    case WAIT_PAL_FRAME: return ZILCH_SAMPLE_RATE / 50;
    case WAIT_SHORT: return (command[0] & 0x0FU) + 1;
    case WRITE_YM2612_AND_WAIT: return command[0] & 0x0FU;
    default: return 0;
    }
}

static bool run_command(Vgm *vgm, Tempo *tempo)
{
    if (vgm->position >= vgm->file.size || ++vgm->work > MAX_FRAME_WORK) {
        return false;
    }
    const uint8_t *command = vgm->file.data + vgm->position;
    size_t size = command_size(command[0], vgm->header.version);
    if (!size || size > vgm->file.size - vgm->position) {
        return false;
    }
    vgm->position += (uint32_t)size;
    if (command[0] == END) {
        vgm->position = vgm->header.loop;
        vgm->loops += vgm->header.loop != 0;
        return vgm->header.loop != 0;
    }
    if (command[0] == DATA_BLOCK) {
        return run_data_block(vgm, command[2], read_le32(command + 3));
    }
    run_write(vgm, command);
    vgm->wait = tempo_stretch(tempo, command_wait(command));
    return true;
}

// Returns false at the song's end, which damage is too.
static bool run_to_wait(Vgm *vgm, Tempo *tempo)
{
    while (!vgm->wait) {
        if (!run_command(vgm, tempo)) {
            vgm->position = UINT32_MAX;
            return false;
        }
    }
    return true;
}

// ---- Playing

void vgm_start(Vgm *vgm)
{
    run_to_wait(vgm, &(Tempo){0});
    for (VgmChip chip = 0; chip < VGM_CHIPS; chip++) {
        run_chip(vgm, chip, vgm->header.hertz[chip] ? 1 : 0);
        clock_of(vgm, chip)->now = 0;
    }
    resampler_settle(&vgm->resampler);
}

bool vgm_render(Vgm *vgm, Tempo *tempo, int16_t samples[ZILCH_FRAME_SAMPLES])
{
    vgm->sample = vgm->work = 0;
    while (vgm->sample < ZILCH_FRAME_SAMPLES && run_to_wait(vgm, tempo)) {
        uint32_t passed = least(vgm->wait, ZILCH_FRAME_SAMPLES - vgm->sample);
        vgm->sample += passed;
        vgm->wait -= passed;
    }
    for (VgmChip chip = 0; chip < VGM_CHIPS; chip++) {
        if (vgm->header.hertz[chip]) {
            catch_up(vgm, chip);
            chip_clock_next_frame(clock_of(vgm, chip));
        }
    }
    resampler_read_frame(&vgm->resampler, samples);
    memset(samples + vgm->sample, 0, (ZILCH_FRAME_SAMPLES - vgm->sample) * sizeof *samples);
    return vgm->sample == ZILCH_FRAME_SAMPLES;
}

size_t vgm_list_channels(const Vgm *vgm, ZilchMusicChannel *channels)
{
    const uint32_t *hertz = vgm->header.hertz;
    size_t count = hertz[VGM_SN76489] ? sn76489_list_channels(&vgm->sn76489, channels) : 0;
    count += hertz[VGM_AY8910] ? ay8910_list_channels(&vgm->ay8910, channels + count) : 0;
    count += hertz[VGM_NES_APU] ? nes_apu_list_channels(&vgm->nes_apu, channels + count) : 0;
    return count + (hertz[VGM_SCC] ? scc_list_channels(&vgm->scc, channels + count) : 0);
}

void vgm_walk_state(Vgm *vgm, StateWalk *walk)
{
    state_u32(walk, &vgm->position);
    state_u32(walk, &vgm->wait);
    state_u32(walk, &vgm->loops);
    state_u32(walk, &vgm->nes_bank);
    resampler_walk_state(&vgm->resampler, walk);
    sn76489_walk_state(&vgm->sn76489, walk);
    ay8910_walk_state(&vgm->ay8910, walk);
    nes_apu_walk_state(&vgm->nes_apu, walk);
    scc_walk_state(&vgm->scc, walk);
    state_bytes(walk, vgm->nes_samples, sizeof vgm->nes_samples);
}
