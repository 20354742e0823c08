// Gathers the bytes of the main program and of each section.
#include "tools/asm/sections.h"

#include <string.h>

#include "tools/asm/values.h"

void asm_occupy(Assembly *a, Position position)
{
    if (position.section == &a->main && (a->origin < 0 || position.offset < (uint32_t)a->origin)) {
        a->origin = (int32_t)position.offset;
    }
}

void asm_set_origin(Assembly *a, Value address)
{
    if (a->section != &a->main) {
        asm_error(a, a->statement, "a section cannot have an org");
        diag_help(a->diag, "its address is that of its #bank");
    } else if (!asm_check_now(a, address, &asm_address_range)) {
        return;
    } else if (address.number < a->options->origin) {
        asm_error(a, address.where, "the addresses below $%04X hold C's start-up code", a->options->origin);
        diag_help(a->diag, "remove the org; vgs0_line_interrupt sets an interrupt handler");
    } else if (address.number <= a->last_org) {
        asm_error(a, address.where, "each org must be above the last, which was $%04X",
                  (unsigned)a->last_org);
    } else {
        a->last_org_place = address.where;
        a->last_org = address.number;
        a->main.counter = (uint32_t)address.number;
    }
}

static bool has_room(Assembly *a, size_t count)
{
    const Section *section = a->section;
    if (a->has_given_up) {
        return false;
    }
    if (section->counter < section->bytes.count) {
        asm_error(a, a->statement, "this would go at $%04X, but the code above runs to $%04zX",
                  section->counter, section->bytes.count - 1);
        asm_note(a, a->last_org_place, "the address is set here");
        a->section->counter = (uint32_t)section->bytes.count;
    }
    a->total_size += count;
    if (section->counter + count > ADDRESS_SPACE && section->symbol) {
        return asm_fatal(a, a->statement, "the section \"%.*s\" is too large: a bank holds %d bytes",
                         SPAN_ARGS(section->symbol->name), ZILCH_BANK_SIZE);
    }
    if (section->counter + count > ADDRESS_SPACE) {
        asm_fatal(a, a->statement, "the program runs past address $FFFF here");
        diag_help(a->diag, "#section puts code and data in other banks");
        return false;
    }
    return a->total_size <= (size_t)ZILCH_MAX_BANKS * ZILCH_BANK_SIZE ||
           asm_fatal(a, a->statement, "the program is too large: a ROM has at most %d banks",
                     ZILCH_MAX_BANKS);
}

void asm_emit_bytes(Assembly *a, const void *bytes, size_t count)
{
    if (count == 0 || !has_room(a, count)) {
        return;
    }
    Section *section = a->section;
    size_t end = section->counter + count, filled = section->bytes.count;
    LIST_RESERVE(a->arena, section->bytes, end - filled);
    memset(section->bytes.items + filled, ERASED, section->counter - filled);
    memcpy(section->bytes.items + section->counter, bytes, count);
    section->bytes.count = section->counter = (uint32_t)end;
}

void asm_emit_value(Assembly *a, Value value, unsigned size)
{
    if (value.formula) {
        LIST_ADD(a->arena, a->patches) = (Patch){asm_here(a), size, value.formula};
    }
    asm_emit_bytes(a, (uint8_t[]){(uint8_t)value.number, (uint8_t)(value.number >> 8)}, size);
}

void asm_need_in_reach(Assembly *a, const Position *target, Location where)
{
    if (a->section != &a->main) {
        LIST_ADD(a->arena, a->reaches) = (Reach){a->section, target, where, a->expansion};
    }
}
