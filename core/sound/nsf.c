#include "core/sound/nsf.h"

#include <string.h>

enum {
    APU_REGISTERS = 0x4000,
    BANK_REGISTERS = 0x5FF8,
    BANK_SIZE = 0x1000,
    FRACTION_BITS = 16,
    MAX_OVERRUN = 16,  // cycles by which an instruction can pass the end of a frame
};

// Copies the program from `offset` on, which may be before its start. Where it has no bytes, there are zeros.
static void load_program(Nsf *nsf, size_t address, int64_t offset, size_t size)
{
    ZilchBytes program = nsf->header.program;
    int64_t first = offset < 0 ? 0 : offset, end = offset + (int64_t)size;
    end = end < (int64_t)program.size ? end : (int64_t)program.size;
    memset(nsf->cpu.memory + address, 0, size);
    if (first < end) {
        memcpy(nsf->cpu.memory + address + (first - offset), program.data + first, (size_t)(end - first));
    }
}

static void load_bank(Nsf *nsf, size_t slot)
{
    int64_t offset = nsf->banks[slot] * BANK_SIZE - nsf->header.load_address % BANK_SIZE;
    load_program(nsf, CPU6502_ROM + slot * BANK_SIZE, offset, BANK_SIZE);
}

static void load_banks(Nsf *nsf)
{
    for (size_t slot = 0; nsf->header.banked && slot < NSF_BANK_SLOTS; slot++) {
        load_bank(nsf, slot);
    }
}

// ---- The processor's devices

static uint32_t present_cycle(const Nsf *nsf)
{
    return least(nsf->cpu.cycles, nsf->frame_cycles);
}

static uint8_t read_device(Cpu6502 *cpu, uint16_t address)
{
    Nsf *nsf = (Nsf *)cpu;
    if (address != APU_REGISTERS + NES_APU_STATUS) {
        return (uint8_t)(address >> 8);  // the last byte that was on the bus, as a rule
    }
    nes_apu_run(&nsf->apu, present_cycle(nsf));
    return nes_apu_read_status(&nsf->apu);
}

static void write_device(Cpu6502 *cpu, uint16_t address, uint8_t value)
{
    Nsf *nsf = (Nsf *)cpu;
    if (address >= CPU6502_ROM && nsf->header.has_vrc6) {
        vrc6_run(&nsf->vrc6, present_cycle(nsf));
        vrc6_write(&nsf->vrc6, address, value);
    } else if (address >= APU_REGISTERS && address <= APU_REGISTERS + NES_APU_FRAME_COUNTER) {
        nes_apu_run(&nsf->apu, present_cycle(nsf));
        nes_apu_write(&nsf->apu, (uint8_t)(address - APU_REGISTERS), value);
    } else if (address >= BANK_REGISTERS && address < BANK_REGISTERS + NSF_BANK_SLOTS && nsf->header.banked) {
        size_t slot = (size_t)(address - BANK_REGISTERS);
        if (nsf->banks[slot] != value) {
            nes_apu_run(&nsf->apu, present_cycle(nsf));  // the DMC may be reading the old bank
            nsf->banks[slot] = value;
            load_bank(nsf, slot);
        }
    }
}

// ---- Playing

void nsf_open(Nsf *nsf, ZilchBytes file)
{
    memset(nsf, 0, sizeof *nsf);
    nsf_read_header(&nsf->header, file);
    nsf->cpu.read_device = read_device;
    nsf->cpu.write_device = write_device;
    uint32_t hertz = nsf->header.pal ? NES_PAL_HERTZ : NES_NTSC_HERTZ;
    resampler_init(&nsf->resampler);
    nes_apu_init(&nsf->apu, &nsf->resampler, hertz, nsf->cpu.memory + NES_SAMPLE_MEMORY_START);
    vrc6_init(&nsf->vrc6, &nsf->resampler, hertz);
    memcpy(nsf->banks, nsf->header.banks, sizeof nsf->banks);
    load_banks(nsf);
    if (!nsf->header.banked) {
        load_program(nsf, nsf->header.load_address, 0, sizeof nsf->cpu.memory - nsf->header.load_address);
    }
}

static void run_chips(Nsf *nsf, uint32_t end)
{
    nes_apu_run(&nsf->apu, end);
    if (nsf->header.has_vrc6) {
        vrc6_run(&nsf->vrc6, end);
    }
}

void nsf_start(Nsf *nsf)
{
    Cpu6502 *cpu = &nsf->cpu;
    cpu->a = nsf->header.song;
    cpu->x = nsf->header.pal;
    cpu6502_call(cpu, nsf->header.init_address);
    cpu6502_run(cpu, nsf->apu.clock.hertz);
    cpu6502_abandon(cpu);
    cpu->cycles = 0;

    run_chips(nsf, 1);
    resampler_settle(&nsf->resampler);
    nsf->apu.clock.now = nsf->vrc6.clock.now = 0;
}

static void schedule_play(Nsf *nsf, Tempo *tempo)
{
    uint64_t second = (uint64_t)nsf->apu.clock.hertz << FRACTION_BITS,
             microseconds = nsf->header.play_microseconds;
    uint64_t period = microseconds ? second * microseconds / 1000000 : second / (nsf->header.pal ? 50 : 60);
    period += nsf->play_fraction;
    nsf->play_fraction = (uint32_t)(period % (1 << FRACTION_BITS));
    nsf->play_due += tempo_stretch(tempo, (uint32_t)(period >> FRACTION_BITS));
}

bool nsf_render(Nsf *nsf, Tempo *tempo, int16_t samples[ZILCH_FRAME_SAMPLES])
{
    Cpu6502 *cpu = &nsf->cpu;
    uint32_t end = nsf->frame_cycles = chip_clock_frame_cycles(&nsf->apu.clock);
    for (; nsf->play_due < end; schedule_play(nsf, tempo)) {
        cpu6502_run(cpu, nsf->play_due);
        if (!cpu6502_is_busy(cpu)) {  // or else the last call has overrun, and this one is missed
            cpu->cycles = cpu->cycles > nsf->play_due ? cpu->cycles : nsf->play_due;
            cpu6502_call(cpu, nsf->header.play_address);
        }
    }
    cpu6502_run(cpu, end);
    cpu->cycles = cpu->cycles > end ? least(cpu->cycles - end, MAX_OVERRUN) : 0;
    nsf->play_due -= end;

    run_chips(nsf, end);
    chip_clock_next_frame(&nsf->apu.clock);
    chip_clock_next_frame(&nsf->vrc6.clock);
    resampler_read_frame(&nsf->resampler, samples);
    return !cpu->jammed;
}

size_t nsf_list_channels(const Nsf *nsf, ZilchMusicChannel *channels)
{
    size_t count = nes_apu_list_channels(&nsf->apu, channels);
    return count + (nsf->header.has_vrc6 ? vrc6_list_channels(&nsf->vrc6, channels + count) : 0);
}

void nsf_walk_state(Nsf *nsf, StateWalk *walk)
{
    cpu6502_walk_state(&nsf->cpu, walk);
    state_u32_below(walk, &nsf->cpu.cycles, MAX_OVERRUN + 1);
    state_bytes(walk, nsf->banks, sizeof nsf->banks);
    timer_walk_state(&nsf->play_due, walk);
    state_u32_below(walk, &nsf->play_fraction, 1 << FRACTION_BITS);
    resampler_walk_state(&nsf->resampler, walk);
    nes_apu_walk_state(&nsf->apu, walk);
    vrc6_walk_state(&nsf->vrc6, walk);
    if (walk->pass == STATE_READ) {
        load_banks(nsf);
        nsf->vrc6.clock = nsf->apu.clock;  // they are one clock, whatever the state says
    }
}
