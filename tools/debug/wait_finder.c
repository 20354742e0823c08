#include "tools/debug/wait_finder.h"

#include "core/bytes.h"

// A lap that calls a function pushes, and may switch banks to reach it, and has still done nothing.
static bool is_change(const WaitFinder *finder, const Access *access)
{
    uint16_t address = access->start.address,
             below_sp = (uint16_t)(inspect_registers(finder->machine)->sp - address);
    if (access->kind == ACCESS_OUT) {
        return !finder->machine.console || address < PORT_ROM_BANK_0 || address > PORT_RAM_BANK;
    }
    return access->kind == ACCESS_WRITE &&
           (access->by_port || (address >= ADDRESS_VRAM && below_sp != 1 && below_sp != 2 &&
                                inspect_peek(finder->machine, access->start) != access->value));
}

void wait_finder_watch(void *context, const Access *access)
{
    WaitFinder *finder = context;
    uint16_t address = access->start.address;
    if (access->kind != ACCESS_READ) {
        finder->deeds.changes += is_change(finder, access);
    } else if (!access->by_port && finder->machine.console) {
        finder->deeds.beam_reads += address == REGISTER_LINE || address == REGISTER_DOT;
        finder->deeds.vain_polls += address == REGISTER_STATUS && access->value == 0;
    }
}

static bool was_waiting(const LapMark *start, const LapMark *end)
{
    if (end->deeds.vain_polls != start->deeds.vain_polls) {
        return true;
    }
    Z80Registers registers = end->registers;
    registers.r = start->registers.r;
    registers.wz = start->registers.wz;
    if (end->deeds.beam_reads != start->deeds.beam_reads) {
        registers.a = start->registers.a;
        registers.f = start->registers.f;
    }
    return end->deeds.changes == start->deeds.changes &&
           memcmp(&registers, &start->registers, sizeof registers) == 0;
}

void wait_finder_flush(WaitFinder *finder)
{
    finder->settle(finder->context, finder->charges, finder->charge_count, false);
    finder->charge_count = finder->mark_count = 0;
}

// The older half is too far back to be in a lap that counts.
static void settle_older_half(WaitFinder *finder)
{
    finder->settle(finder->context, finder->charges, LONGEST_WAITING_LAP, false);
    finder->charge_count -= LONGEST_WAITING_LAP;
    memcpy(finder->charges, finder->charges + LONGEST_WAITING_LAP, finder->charge_count * sizeof(Charge));
    size_t kept = 0;
    for (size_t i = 0; i < finder->mark_count; i++) {
        if (finder->marks[i].charges >= LONGEST_WAITING_LAP) {
            finder->marks[kept] = finder->marks[i];
            finder->marks[kept++].charges -= LONGEST_WAITING_LAP;
        }
    }
    finder->mark_count = kept;
}

static void end_lap(WaitFinder *finder)
{
    LapMark end = {*inspect_registers(finder->machine), finder->deeds, finder->charge_count};
    LapMark *start = finder->marks;
    while (start < finder->marks + finder->mark_count && start->registers.pc != end.registers.pc) {
        start++;
    }
    if (start == finder->marks + finder->mark_count) {
        finder->mark_count++;
    } else if (end.charges - start->charges <= LONGEST_WAITING_LAP && was_waiting(start, &end)) {
        finder->settle(finder->context, finder->charges, start->charges, false);
        finder->settle(finder->context, finder->charges + start->charges, end.charges - start->charges, true);
        end.charges = finder->charge_count = 0;
        finder->mark_count = 1;
        start = finder->marks;
    }
    *start = end;
}

void wait_finder_follow(WaitFinder *finder, const Step *step, Charge charge)
{
    if (step->flow == FLOW_SLEEP) {
        wait_finder_flush(finder);
        finder->settle(finder->context, &charge, 1, true);
        return;
    }
    finder->charges[finder->charge_count++] = charge;
    if (step->interrupted) {
        wait_finder_flush(finder);
    } else if (step->flow == FLOW_JUMP && step->pc <= step->at.address) {
        end_lap(finder);
    }
    if (finder->charge_count == COUNT_OF(finder->charges)) {
        settle_older_half(finder);
    }
}
