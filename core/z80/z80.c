// The Z80's page tables, its state, and the loop that picks how to run each stretch of time.
#include "core/z80/internal.h"

enum { HALT_CYCLES = 4 };

void z80_reset(Z80 *cpu)
{
    cpu->regs = (Z80Registers){.sp = 0xFFFF};
    cpu->cycles = 0;
    cpu->idle = (Z80Idle){0};
}

void z80_map_read(Z80 *cpu, uint32_t address, uint32_t size, const uint8_t *memory)
{
    const uint8_t **pages = &cpu->read_page[address / Z80_PAGE_SIZE];
    for (size_t i = 0; i < size / Z80_PAGE_SIZE; i++) {
        pages[i] = memory ? memory + i * Z80_PAGE_SIZE : NULL;
    }
    for (uint32_t at = address - address % Z80_BLOCK_SIZE; at < address + size; at += Z80_BLOCK_SIZE) {
        bool whole = memory && at >= address && at + Z80_BLOCK_SIZE <= address + size;
        cpu->code_block[at / Z80_BLOCK_SIZE] = whole ? memory + (at - address) : NULL;
        cpu->translator.rom_bank[at / Z80_BLOCK_SIZE] = Z80_NOT_ROM;
        z80_translator_find_entries(cpu, at / Z80_BLOCK_SIZE);
    }
}

void z80_map_rom(Z80 *cpu, unsigned block, const uint8_t *memory, uint8_t bank)
{
    z80_map_read(cpu, block * Z80_BLOCK_SIZE, Z80_BLOCK_SIZE, memory);
    cpu->translator.rom_bank[block] = (int16_t)(bank + 1);
    z80_translator_find_entries(cpu, block);
}

void z80_map_write(Z80 *cpu, uint32_t address, uint32_t size, uint8_t *memory)
{
    uint8_t **pages = &cpu->write_page[address / Z80_PAGE_SIZE];
    for (size_t i = 0; i < size / Z80_PAGE_SIZE; i++) {
        pages[i] = memory ? memory + i * Z80_PAGE_SIZE : NULL;
    }
}

static void sleep_to_deadline(Z80 *cpu)
{
    uint32_t rounds = (cpu->deadline - cpu->cycles + HALT_CYCLES - 1) / HALT_CYCLES;
    cpu->cycles += rounds * HALT_CYCLES;
    z80_count_fetches(&cpu->regs, rounds);
}

void z80_run(Z80 *cpu, uint32_t deadline)
{
    cpu->deadline = deadline;
    cpu->may_end_sooner = false;
    cpu->idle.brief_until = 0;
    while (cpu->cycles < cpu->deadline) {
        if (cpu->regs.interrupt_pending && cpu->regs.iff1) {
            z80_step(cpu);
            z80_idle_expect(cpu);
        } else if (cpu->regs.halted) {
            sleep_to_deadline(cpu);
        } else if (cpu->cycles >= cpu->idle.next_probe) {
            z80_idle_probe(cpu);
        } else if (!(cpu->translator.enabled ? z80_run_translated : z80_run_threaded)(cpu)) {
            z80_step(cpu);
        }
    }
}

void z80_rewind_clock(Z80 *cpu, uint32_t cycles)
{
    cpu->cycles -= cycles;
    cpu->idle = (Z80Idle){0};
    z80_translator_make_room(cpu);
}

uint32_t z80_walk_state(Z80 *cpu, StateWalk *walk)
{
    Z80Registers *regs = &cpu->regs;
    uint16_t *const words[] = {&regs->pc, &regs->sp, &regs->bc,  &regs->de,  &regs->hl,  &regs->ix,
                               &regs->iy, &regs->wz, &regs->af2, &regs->bc2, &regs->de2, &regs->hl2};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        state_u16(walk, words[i]);
    }
    state_u8(walk, &regs->a);
    state_u8(walk, &regs->f);
    state_u8(walk, &regs->i);
    state_u8(walk, &regs->r);
    state_u8_below(walk, &regs->interrupt_mode, 3);
    uint8_t trail = state_u8_below(walk, &regs->trail, Z80_TRAIL_COUNT);
    state_bool(walk, &regs->iff1);
    state_bool(walk, &regs->iff2);
    bool halted = state_bool(walk, &regs->halted);
    state_require(walk, !halted || trail == Z80_AFTER_OTHER);
    state_bool(walk, &regs->interrupt_pending);
    if (walk->pass == STATE_READ) {
        cpu->idle = (Z80Idle){0};
    }
    return state_u32(walk, &cpu->cycles);
}
