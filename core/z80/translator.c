// The fastest path: ROM is translated, when it is first run, into the host's own instructions. An interpreter
// spends most of its time on jumps that the host mispredicts, and translated code has none but the game's.
// ROM never changes, so nothing is ever invalidated. x86_64/ has the one translator.
//
// In the lent memory, code grows from the bottom and tables of entries from the top. When they meet, what is
// not yet translated is interpreted, and some seconds later everything starts afresh.
//
// Leaving translated code, for a port or a rare instruction, costs more than the interpreter pays for the
// same. So translated code earns credit for the T-states that it runs, and is fined each time that it leaves.
// While it is in debt the interpreter runs in its place, and works the debt off.
#include <string.h>

#include "core/z80/x86_64/run.h"

#if defined(__x86_64__)
#include <cpuid.h>

// The very first x86-64 processors lack LAHF.
static bool can_translate(void)
{
    unsigned eax, ebx, ecx = 0, edx;
    __get_cpuid(0x80000001, &eax, &ebx, &ecx, &edx);
    return ecx & bit_LAHF_LM;
}
#else
static bool can_translate(void)
{
    return false;
}
#endif

enum { TABLE_BYTES = Z80_BLOCK_SIZE * sizeof(Z80Entry), MAX_CODE_MEMORY = 1 << 30, FEW_CYCLES = 48 };

// To fill the memory takes as long as to interpret some seconds, so a game that overfills it must seldom do
// so.
enum { REWINDS_BEFORE_EMPTYING = 16 };

// In T-states.
enum { FINE = 80, TRIAL_CREDIT = 4 * FINE, MAX_CREDIT = 64 * FINE, DEBT = 16384 };

static Z80Entry *table_at(const Z80Translator *translator, uint32_t position)
{
    return (void *)(translator->writable + position);
}

// The topmost table stays empty, for the blocks that have none.
static Z80Entry *empty_table(const Z80Translator *translator)
{
    return table_at(translator, translator->size - TABLE_BYTES);
}

static uint32_t new_table(Z80Translator *translator)
{
    translator->tables_start -= TABLE_BYTES;
    memset(table_at(translator, translator->tables_start), 0, TABLE_BYTES);
    return translator->tables_start;
}

void z80_translator_find_entries(Z80 *cpu, unsigned block)
{
    Z80Translator *translator = &cpu->translator;
    if (translator->writable) {
        int bank = translator->rom_bank[block];
        uint32_t table = bank == Z80_NOT_ROM ? 0 : translator->tables[bank - 1][block];
        translator->entries[block] = table ? table_at(translator, table) : empty_table(translator);
    }
}

static void start_afresh(Z80 *cpu)
{
    Z80Translator *translator = &cpu->translator;
    translator->code_end = SHARED_BYTES;
    translator->tables_start = translator->size;
    translator->is_full = false;
    translator->rewinds_while_full = 0;
    translator->credit = MAX_CREDIT;
    new_table(translator);
    memset(translator->tables, 0, sizeof translator->tables);
    for (unsigned block = 0; block < Z80_BLOCK_COUNT; block++) {
        z80_translator_find_entries(cpu, block);
    }
}

void z80_translator_make_room(Z80 *cpu)
{
    if (cpu->translator.is_full && ++cpu->translator.rewinds_while_full == REWINDS_BEFORE_EMPTYING) {
        start_afresh(cpu);
    }
}

bool z80_lend_code_memory(Z80 *cpu, void *writable, const void *executable, size_t size)
{
    if (!can_translate() || size < Z80_MIN_CODE_MEMORY || (uintptr_t)writable % sizeof(Z80Entry) != 0) {
        return false;
    }
    Z80Translator *translator = &cpu->translator;
    translator->writable = writable;
    translator->executable = executable;
    translator->size =
        (uint32_t)(size < MAX_CODE_MEMORY ? size : MAX_CODE_MEMORY) / TABLE_BYTES * TABLE_BYTES;
    run_write_shared_code(writable);
    start_afresh(cpu);
    return true;
}

// Returns false if the code at PC is not ROM, or there is no room for it.
static bool translate(Z80 *cpu, unsigned block)
{
    Z80Translator *translator = &cpu->translator;
    int bank = translator->rom_bank[block];
    translator->is_full = translator->tables_start - translator->code_end < TABLE_BYTES + MAX_RUN_BYTES;
    if (bank == Z80_NOT_ROM || translator->is_full) {
        return false;
    }
    if (!translator->tables[bank - 1][block]) {
        translator->tables[bank - 1][block] = new_table(translator);
        z80_translator_find_entries(cpu, block);
    }
    Code code = {translator->writable, translator->code_end};
    run_translate(&code, cpu->code_block[block], translator->entries[block], cpu->regs.pc);
    translator->code_end = code.at;
    return true;
}

static bool interpret(Z80 *cpu)
{
    Z80Translator *translator = &cpu->translator;
    uint32_t start = cpu->cycles;
    translator->is_interpreting = true;
    bool finished = z80_run_threaded(cpu);
    translator->is_interpreting = false;
    if (translator->credit < 0) {
        // The 1 is for code of which the threaded interpreter runs nothing.
        int32_t credit = translator->credit + (int32_t)(cpu->cycles - start) + 1;
        translator->credit = credit < 0 ? credit : TRIAL_CREDIT;
    }
    return finished;
}

static void add_credit(Z80Translator *translator, int32_t cycles)
{
    int32_t credit = translator->credit + cycles;
    translator->credit = credit < 0 ? -DEBT : credit < MAX_CREDIT ? credit : MAX_CREDIT;
}

bool z80_run_translated(Z80 *cpu)
{
    Z80Translator *translator = &cpu->translator;
    unsigned block = cpu->regs.pc / Z80_BLOCK_SIZE, offset = cpu->regs.pc % Z80_BLOCK_SIZE;
    if (translator->credit < 0 || (translator->entries[block][offset].cost == 0 && !translate(cpu, block))) {
        return interpret(cpu);
    }
    Z80Entry entry = translator->entries[block][offset];
    if (entry.code == STOP_CODE) {
        add_credit(translator, -FINE);
        return false;
    }
    // A probe may come a little late, but the deadline may not, so a run that does not fit before it is
    // interpreted. The interpreter is slow when it is seldom used, so where the deadline is only a device's
    // "no later than", and is more than a few instructions off, z80_run ends here instead.
    int32_t fuel = fuel_until(cpu, cpu->idle.next_probe + MAX_RUN_CYCLES);
    if (fuel < entry.cost && cpu->may_end_sooner && fuel > fuel_for(FEW_CYCLES, 0)) {
        cpu->deadline = cpu->cycles;
        return true;
    }
    if (fuel < entry.cost) {
        return z80_run_threaded(cpu);
    }
    cpu->idle.brief_fuel = fuel - fuel_until(cpu, cpu->idle.brief_until);
    const uint8_t *start = translator->executable + ENTER_CODE;
    EnterCode *enter;
    memcpy(&enter, &start, sizeof enter);
    int32_t used =
        fuel - enter(cpu, translator->executable + entry.code, fuel - entry.cost, translator->executable);
    fuel_account(cpu, used);
    add_credit(translator, (used >> FETCH_BITS) - (translator->must_step ? FINE : 0));
    return !translator->must_step;
}
