// The frame round translated instructions: how a run is entered, paid for and left.
#include "core/z80/x86_64/run.h"

#include <string.h>

#include "core/z80/flags.h"
#include "core/z80/opcode_maps.h"

enum { LAST_OFFSET = Z80_BLOCK_SIZE - Z80_LONGEST_INSTRUCTION };

// A lap of a loop this short should not have to afford the code that follows it.
enum { SHORT_LOOP_BYTES = 32 };

// ---- Shared code

_Static_assert(FLAG_TABLES + sizeof flags_of <= SHARED_BYTES,
               "the flag tables must end before the first run");

static void move_registers(Code *code, bool to_struct)
{
    const struct {
        Register host;
        Width width;
        Operand field;
    } homes[] = {
        {RAX, BYTE, REGISTER_FIELD(a)},  {FLAGS, BYTE, REGISTER_FIELD(f)}, {RCX, WORD, REGISTER_FIELD(bc)},
        {RDX, WORD, REGISTER_FIELD(de)}, {RBX, WORD, REGISTER_FIELD(hl)},
    };
    for (size_t i = 0; i < sizeof homes / sizeof *homes; i++) {
        if (to_struct) {
            x86_move(code, homes[i].width, homes[i].field, reg(homes[i].host));
        } else {
            x86_widen(code, homes[i].width, homes[i].host, homes[i].field);
        }
    }
}

// EDI holds the Z80's PC and trail, as `where` packs them.
static void write_return(Code *code, bool must_step)
{
    move_registers(code, true);
    x86_move(code, WORD, REGISTER_FIELD(pc), reg(RDI));
    x86_shift(code, SHR, DWORD, reg(RDI), 16);
    x86_move(code, BYTE, REGISTER_FIELD(trail), reg(DIL));
    x86_move_constant(code, BYTE, at(CPU, offsetof(Z80, translator.must_step)), must_step);
    x86_move(code, DWORD, reg(RAX), reg(FUEL));
    x86_pop(code, RBX);
    x86_pop(code, RBP);
    x86_return(code);
}

void run_write_shared_code(uint8_t *memory)
{
    Code code = {memory, STOP_CODE};  // with the fuel in SCRATCH, as it was before a payment that failed
    x86_move(&code, DWORD, reg(FUEL), reg(SCRATCH));
    write_return(&code, false);
    code.at = STEP_CODE;
    write_return(&code, true);
    code.at = ENTER_CODE;  // with arguments in RDI, RSI, EDX and RCX
    x86_push(&code, RBP);
    x86_push(&code, RBX);
    x86_move(&code, QWORD, reg(CPU), reg(RDI));
    x86_move(&code, DWORD, reg(FUEL), reg(RDX));
    x86_move(&code, QWORD, reg(CODE_BASE), reg(RCX));
    move_registers(&code, false);
    x86_jump_to_register(&code, RSI);
    memcpy(memory + FLAG_TABLES, &flags_of, sizeof flags_of);
}

// ---- Leaving a run

static uint32_t where(uint32_t pc, Z80Trail trail)
{
    return (pc & 0xFFFF) | (uint32_t)trail << 16;
}

static Z80Trail trail_after(const Run *run)
{
    return run->sets_flags ? Z80_AFTER_FLAGS : Z80_AFTER_OTHER;
}

static int32_t spent_after(const Run *run, int cycles)
{
    return run->spent + fuel_for(cycles + run->prefixes * PREFIX_CYCLES, run->prefixes + 1);
}

// Gives back the run's whole cost, less `spent`. That cost is not known yet, and run_translate adds it.
static void refund(Run *run, int32_t spent)
{
    run->refunds[run->refund_count++] = x86_add_amendable(&run->code, FUEL, -spent);
}

void run_depart_if(Run *run, Condition condition)
{
    run->departures[run->departure_count++] = (Departure){
        .jump = x86_jump(&run->code, condition, 0), .where = where(run->pc, run->trail), .spent = run->spent};
}

void run_resume_brief_read(Run *run, int32_t address, Register address_register)
{
    Departure *departure = &run->departures[run->departure_count - 1];
    departure->resume = run->code.at;
    departure->address = address;
    departure->address_register = address_register;
}

// Goes back into the instruction if it reads idle.c's brief address, and began while that byte still holds.
static void try_brief_read(Run *run, const Departure *departure)
{
    Code *code = &run->code;
    Operand brief_address = at(CPU, offsetof(Z80, idle.brief_address));
    if (departure->address < 0) {
        x86_compute(code, CMP, WORD, brief_address, reg(departure->address_register));
    } else {
        x86_compute_constant(code, CMP, WORD, brief_address, departure->address);
    }
    uint32_t elsewhere = x86_jump(code, IF_NOT_ZERO, 0);
    x86_move(code, DWORD, reg(RSI), reg(FUEL));
    run->refunds[run->refund_count++] = x86_add_amendable(code, RSI, -departure->spent);
    x86_compute(code, CMP, DWORD, reg(RSI), at(CPU, offsetof(Z80, idle.brief_fuel)));
    x86_address(code, QWORD, RSI, at(CPU, offsetof(Z80, idle.brief_value)));
    x86_move_constant(code, DWORD, reg(RDI), 0);
    x86_jump(code, IF_NOT_LESS, departure->resume);
    x86_land(code, elsewhere);
}

// Pays for the entry at RSI + `displacement` and goes there. An empty one leads to STOP_CODE.
static void enter_by_table(Code *code, int32_t displacement)
{
    x86_move(code, DWORD, reg(SCRATCH), reg(FUEL));
    x86_compute(code, SUB, DWORD, reg(FUEL), at(RSI, displacement + (int32_t)offsetof(Z80Entry, cost)));
    x86_jump(code, IF_NEGATIVE, STOP_CODE);
    x86_move(code, DWORD, reg(RSI), at(RSI, displacement + (int32_t)offsetof(Z80Entry, code)));
    x86_compute(code, ADD, QWORD, reg(RSI), reg(CODE_BASE));
    x86_jump_to_register(code, RSI);
}

// Code that is known to be in the same block can be reached directly, since only z80_step switches banks.
static void go_directly(Run *run, Z80Entry entry, int32_t spent, uint32_t destination)
{
    Code *code = &run->code;
    bool in_this_run = entry.code >= run->first_byte;
    if (in_this_run) {  // its cost is still less the run's whole cost, so no refund is due
        x86_compute_constant(code, SUB, DWORD, reg(FUEL), spent + entry.cost);
    } else {
        refund(run, spent + entry.cost);
    }
    x86_jump(code, IF_NOT_NEGATIVE, entry.code);
    if (in_this_run) {
        refund(run, -entry.cost);
        x86_move(code, DWORD, reg(SCRATCH), reg(FUEL));
    } else {
        x86_address(code, DWORD, SCRATCH, at(FUEL, entry.cost));
    }
    x86_move_constant(code, DWORD, reg(RDI), destination);
    x86_jump(code, ALWAYS, STOP_CODE);
}

static void go_to(Run *run, uint32_t target, Z80Trail trail, int32_t spent)
{
    target &= 0xFFFF;
    uint32_t block = target / Z80_BLOCK_SIZE, offset = target % Z80_BLOCK_SIZE;
    if (target - offset == run->origin && run->entries[offset].code) {
        go_directly(run, run->entries[offset], spent, where(target, trail));
        return;
    }
    refund(run, spent);
    x86_move_constant(&run->code, DWORD, reg(RDI), where(target, trail));
    x86_move(&run->code, QWORD, reg(RSI), at(CPU, (int32_t)(offsetof(Z80, translator.entries) + block * 8)));
    enter_by_table(&run->code, (int32_t)(offset * sizeof(Z80Entry)));
}

void run_jump(Run *run, uint32_t target, int cycles)
{
    run->loops = target <= run->pc && run->pc - target < SHORT_LOOP_BYTES;
    go_to(run, target, trail_after(run), spent_after(run, cycles));
}

// A branch forwards is written after the run, out of the way, by when its target may be known.
void run_branch_if(Run *run, Condition condition, uint32_t target, int cycles)
{
    if (target > run->pc) {
        run->branches[run->branch_count++] =
            (Branch){x86_jump(&run->code, condition, 0), target, spent_after(run, cycles)};
        return;
    }
    uint32_t skip = x86_jump(&run->code, opposite(condition), 0);
    x86_move_constant(&run->code, WORD, REGISTER_FIELD(wz), target);
    run_jump(run, target, cycles);
    x86_land(&run->code, skip);
}

void run_jump_computed(Run *run, int cycles)
{
    _Static_assert(Z80_BLOCK_SIZE == 1 << 13 && sizeof(Z80Entry) == 1 << 3 && Z80_AFTER_OTHER == 0, "");
    Code *code = &run->code;
    refund(run, spent_after(run, cycles));
    x86_move(code, DWORD, reg(RSI), reg(RDI));
    x86_shift(code, SHR, DWORD, reg(RSI), 13);
    x86_move(code, QWORD, reg(RSI), indexed(CPU, RSI, 3, offsetof(Z80, translator.entries)));
    x86_move(code, DWORD, reg(SCRATCH), reg(RDI));
    x86_compute_constant(code, AND, DWORD, reg(SCRATCH), Z80_BLOCK_SIZE - 1);
    x86_address(code, QWORD, RSI, indexed(RSI, SCRATCH, 3, 0));
    enter_by_table(code, 0);
}

// ---- Translating a run

// Returns false once the run is over.
static bool add_instruction(Run *run, unsigned count)
{
    uint32_t offset = run->pc - run->origin, start = run->code.at;
    if (run->loops || count == MAX_RUN_INSTRUCTIONS || offset == Z80_BLOCK_SIZE ||
        run->entries[offset].code) {
        go_to(run, run->pc, run->trail, run->spent);
        return false;
    }
    run->has_predecessor = count > 0;
    run->sets_flags = run->needs_predecessor = run->always_jumps = run->loops = false;
    // Set first, so that an instruction that jumps to itself finds it. The whole cost is added at the end.
    run->entries[offset] = (Z80Entry){start, -run->spent};
    int cycles = offset <= LAST_OFFSET ? translate_instruction(run) : 0;
    if (cycles == 0 || run->needs_predecessor) {
        run->entries[offset] = (Z80Entry){STOP_CODE, Z80_NO_ENTRY};
    }
    if (cycles == 0) {
        run->code.at = start;
        if (count > 0) {
            run_depart_if(run, ALWAYS);
        }
        return false;
    }
    run->spent = spent_after(run, cycles);
    run->trail = trail_after(run);
    run->pc += run->length;
    return !run->always_jumps;
}

void run_translate(Code *code, const uint8_t *rom, Z80Entry *entries, uint32_t pc)
{
    Run run = {.code = *code,
               .rom = rom,
               .entries = entries,
               .origin = pc - pc % Z80_BLOCK_SIZE,
               .first_byte = code->at,
               .pc = pc};
    for (unsigned count = 0; add_instruction(&run, count); count++) {
    }
    for (const Branch *branch = run.branches; branch < run.branches + run.branch_count; branch++) {
        x86_land(&run.code, branch->jump);
        x86_move_constant(&run.code, WORD, REGISTER_FIELD(wz), branch->target);
        go_to(&run, branch->target, Z80_AFTER_OTHER, branch->spent);
    }
    for (const Departure *departure = run.departures; departure < run.departures + run.departure_count;
         departure++) {
        x86_land(&run.code, departure->jump);
        if (departure->resume) {
            try_brief_read(&run, departure);
        }
        refund(&run, departure->spent);
        x86_move_constant(&run.code, DWORD, reg(RDI), departure->where);
        x86_jump(&run.code, ALWAYS, STEP_CODE);
    }
    for (unsigned i = 0; i < run.refund_count; i++) {
        x86_amend(&run.code, run.refunds[i], run.spent);
    }
    for (Z80Entry *entry = &entries[pc - run.origin]; entry < &entries[run.pc - run.origin]; entry++) {
        entry->cost += entry->code >= run.first_byte ? run.spent : 0;
    }
    *code = run.code;
}
