#include "tools/debug/describe.h"

#include <inttypes.h>

#include "tools/asm/disassembler.h"

enum { ROW_BYTES = 16, SYNCING_BYTES = 24 };

void describe_address(Address at, Buffer *text)
{
    if (at.bank == NO_BANK) {
        buffer_printf(text, "$%04X", at.address);
    } else {
        buffer_printf(text, "%02X:%04X", (unsigned)at.bank, at.address);
    }
}

void describe_place(const Symbols *symbols, Address at, Buffer *text)
{
    const DebugLine *line = symbols_line_at(symbols, at);
    const DebugLabel *function = symbols_function_at(symbols, at);
    if (line) {
        buffer_printf(text, "%s%s%s:%" PRIu32, function ? function->name : "", function ? " at " : "",
                      symbols->files.items[line->file].name, line->number);
    }
    bool is_named = line || symbols_describe(symbols, at, text);
    buffer_printf(text, "%s", is_named ? " (" : "");
    describe_address(at, text);
    buffer_printf(text, "%s", is_named ? ")" : "");
}

void describe_data(const Symbols *symbols, Address at, Buffer *text)
{
    Buffer name = {0};
    describe_address(at, text);
    if (symbols_describe(symbols, at, &name)) {
        buffer_printf(text, " <%s>", buffer_text(&name));
    }
    buffer_free(&name);
}

// ---- Instructions

typedef struct Naming {
    Machine machine;
    const Symbols *symbols;
    Address from;
    Buffer name;
} Naming;

static const char *name_address(void *context, uint16_t address, bool is_constant)
{
    Naming *naming = context;
    Address at = address_plus(naming->from, address - naming->from.address);
    at = at.bank == NO_BANK ? inspect_locate(naming->machine, address) : at;
    buffer_truncate(&naming->name, 0);
    // A small constant is seldom meant as an address, nor a constant in the middle of some code.
    bool is_likely =
        !is_constant || address >= ADDRESS_VRAM || (address > 0xFF && symbols_label_at(naming->symbols, at));
    return is_likely && symbols_describe(naming->symbols, at, &naming->name) ? buffer_text(&naming->name)
                                                                             : NULL;
}

unsigned describe_instruction(Machine machine, const Symbols *symbols, Address at, Buffer *text,
                              Buffer *bytes)
{
    uint8_t code[ASM_LONGEST_INSTRUCTION];
    for (int i = 0; i < ASM_LONGEST_INSTRUCTION; i++) {
        code[i] = inspect_peek(machine, address_plus(at, i));
    }
    Naming naming = {machine, symbols, at, {0}};
    unsigned length =
        asm_disassemble(code, at.address, text ? &(AsmNamer){name_address, &naming} : NULL, text).length;
    buffer_free(&naming.name);
    for (unsigned i = 0; bytes && i < length; i++) {
        buffer_printf(bytes, "%s%02X", i > 0 ? " " : "", code[i]);
    }
    return length;
}

static Address find_previous(Machine machine, const Symbols *symbols, Address at)
{
    const DebugLine *line = symbols_line_at(symbols, address_plus(at, -1));
    // Z80 code soon falls into step from any start.
    unsigned back = line ? symbols_key(address_plus(at, -1)) - symbols_key(line->start) + 1 : SYNCING_BYTES;
    for (back = back < ZILCH_BANK_SIZE ? back : SYNCING_BYTES; back > 1; back--) {
        for (unsigned left = back, length;; left -= length) {
            length = describe_instruction(machine, symbols, address_plus(at, -(int)left), NULL, NULL);
            if (length == left) {
                return address_plus(at, -(int)left);
            }
            if (length > left) {
                break;
            }
        }
    }
    return address_plus(at, -1);
}

Address describe_find_earlier(Machine machine, const Symbols *symbols, Address at, unsigned count)
{
    while (count-- > 0 && at.address > 0) {
        at = find_previous(machine, symbols, at);
    }
    return at;
}

void describe_next_step(Timeline *timeline, const Symbols *symbols, Buffer *text)
{
    Machine machine = timeline->machine;
    const Z80Registers *r = inspect_registers(machine);
    Address at = inspect_locate(machine, r->pc);
    Buffer place = {0}, instruction = {0};
    describe_address(at, &place);
    buffer_printf(&place, " ");
    symbols_describe(symbols, at, &place);
    describe_instruction(machine, symbols, at, &instruction, NULL);
    buffer_printf(text, "%-28s %-26s af=%02X%02X bc=%04X de=%04X hl=%04X sp=%04X\n", buffer_text(&place),
                  buffer_text(&instruction), r->a, r->f, r->bc, r->de, r->hl, r->sp);
    buffer_free(&place);
    buffer_free(&instruction);
}

// ---- Stops

void describe_time(const Timeline *timeline, Buffer *text)
{
    BeamPosition beam = inspect_beam(timeline->machine);
    bool has_beam = timeline->machine.console;
    buffer_printf(text, "Frame %" PRIu32 ", %s %" PRIu32, timeline->frame + 1,
                  has_beam ? "scanline" : "T-state", has_beam ? beam.line : beam.cycles);
}

static void describe_touch(Debugger *debugger, Buffer *text)
{
    const Touch *touch = &debugger->stop.touch;
    const Access *access = &touch->access;
    if (access->kind == ACCESS_IN || access->kind == ACCESS_OUT) {
        buffer_printf(text, "$%02X %s port $%02X", access->value,
                      access->kind == ACCESS_IN ? "read from" : "written to", touch->at.address);
    } else {
        Scope scope = scope_at(&debugger->timeline, debugger->symbols, 0, NULL, NULL);
        Value before = value_of_number(touch->before), after = value_of_number(touch->after);
        before.type = after.type = &touch->type;
        describe_data(debugger->symbols, touch->at, text);
        buffer_printf(text, " %s%s, ", access->kind == ACCESS_READ ? "read" : "written",
                      access->by_port ? " through a port" : "");
        if (access->kind == ACCESS_WRITE) {
            value_format(&scope, &before, text);
            buffer_printf(text, " -> ");
        }
        // A read may have changed what it read, and a write to ROM selects a bank.
        bool is_byte = access->kind == ACCESS_READ ? touch->type.size == 1 && !touch->type.bits
                                                   : touch->at.address < ADDRESS_VRAM;
        after.number = is_byte ? access->value : after.number;
        value_format(&scope, &after, text);
    }
    if (!debugger->stop.backwards) {
        buffer_printf(text, ", by ");
        describe_place(debugger->symbols, touch->by, text);
    }
}

void describe_stop(Debugger *debugger, Buffer *text)
{
    const Stop *stop = &debugger->stop;
    switch (stop->reason) {
    case STOP_ENTRY:
    case STOP_NOP:
    case STOP_ARRIVED: return;
    case STOP_PAUSED: buffer_printf(text, "Paused"); break;
    case STOP_BREAKPOINT: buffer_printf(text, "Breakpoint %u", stop->id); break;
    case STOP_WATCHPOINT:
        if (stop->id) {
            buffer_printf(text, "Watchpoint %u: ", stop->id);
        }
        describe_touch(debugger, text);
        break;
    case STOP_ASLEEP: buffer_printf(text, "The game has halted with interrupts off"); break;
    case STOP_BEGINNING: buffer_printf(text, "There is nothing further back"); break;
    case STOP_END: buffer_printf(text, "The run has had its %" PRIu32 " frames", debugger->last_frame); break;
    case STOP_NOT_FOUND: buffer_printf(text, "That has not happened so far"); break;
    }
    buffer_printf(text, "%s\n", stop->condition_failed ? "; its condition cannot be evaluated here" : "");
}

void describe_memory(Machine machine, Address start, uint32_t size, Buffer *text)
{
    for (uint32_t row = 0; row < size; row += ROW_BYTES) {
        char letters[ROW_BYTES + 1] = {0};
        buffer_printf(text, "%04X:", address_plus(start, row).address);
        for (uint32_t i = 0; i < ROW_BYTES; i++) {
            uint8_t byte = inspect_peek(machine, address_plus(start, row + i));
            buffer_printf(text, "%s", i != ROW_BYTES / 2 ? "" : row + i < size ? " -" : "  ");
            if (row + i < size) {
                buffer_printf(text, " %02X", byte);
                letters[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '.');
            } else {
                buffer_printf(text, "   ");
            }
        }
        buffer_printf(text, "  %s\n", letters);
    }
}
