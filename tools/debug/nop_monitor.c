#include "tools/debug/nop_monitor.h"

#include <ctype.h>

#include "tools/debug/describe.h"

enum { DEFAULT_DUMP_SIZE = 256 };

static bool resume(Monitor *monitor)
{
    return debugger_move(monitor->debugger, (Move){.motion = MOTION_CONTINUE}, NULL);
}

void nop_monitor_report_stop(Monitor *monitor)
{
    if (monitor->debugger->stop.reason != STOP_NOP) {
        resume(monitor);
        return;
    }
    ZilchConsole *console = debugger_machine(monitor->debugger).console;
    const Z80Registers *r = debug_registers(console);
    const Memory *memory = debug_memory(console);
    const uint8_t *scroll = memory_vram(memory, REGISTER_BG_SCROLL_X);
    Buffer *out = &monitor->out;
    buffer_printf(out, "NOP at 0x%04X\n", r->pc);
    const unsigned sets[2][4] = {{(unsigned)(r->a << 8 | r->f), r->bc, r->de, r->hl},
                                 {r->af2, r->bc2, r->de2, r->hl2}};
    for (int set = 0; set < 2; set++) {
        for (int i = 0; i < 8; i++) {
            buffer_printf(out, "%c%c:0x%02X%s", "AFBCDEHL"[i], set ? '\'' : ' ',
                          sets[set][i / 2] >> (i % 2 ? 0 : 8) & 0xFF,
                          i == 0   ? " "
                          : i == 7 ? "\n"
                                   : ", ");
        }
    }
    buffer_printf(out, "PC:0x%04X, SP:0x%04X, IX:0x%04X, IY:0x%04X, I :0x%02X, R :0x%02X\n", r->pc, r->sp,
                  r->ix, r->iy, r->i, r->r);
    buffer_printf(out, "ROM BANK: 0x%02X, 0x%02X, 0x%02X, 0x%02X\nRAM BANK: 0x%02X\n", memory->rom_slot[0],
                  memory->rom_slot[1], memory->rom_slot[2], memory->rom_slot[3], memory->ram_bank);
    buffer_printf(out, "SCANLINE: V=%u, H=%u\n", debug_beam(console).line, debug_beam(console).dot);
    buffer_printf(out, "  SCROLL: BGX=%u, BGY=%u, FGX=%u, FGY=%u\n", scroll[0], scroll[1], scroll[2],
                  scroll[3]);
}

static bool dump(Monitor *monitor, Span rest, Diagnostics *diag)
{
    uint64_t address = ADDRESS_MAIN_RAM, size = DEFAULT_DUMP_SIZE;
    Span word;
    bool ok = true;
    if (span_take_word(&rest, " \t,$", &word)) {
        size_t prefix = word.length > 2 && span_is((Span){word.start, 2}, "0x") ? 2 : 0;
        ok = span_to_number((Span){word.start + prefix, word.length - prefix}, 16, UINT16_MAX, &address);
    }
    if (ok && span_take_word(&rest, " \t,", &word)) {
        ok = span_to_number(word, 10, 0x10000, &size) && span_trim(rest).length == 0;
    }
    if (!ok) {
        return diag_error(diag, NOWHERE, "M takes a hexadecimal address, and a decimal size of up to 65536");
    }
    buffer_printf(&monitor->out, "Dump from 0x%04X (%u bytes)\n", (unsigned)address, (unsigned)size);
    buffer_printf(&monitor->out, "ADDR  +0 +1 +2 +3 +4 +5 +6 +7   +8 +9 +A +B +C +D +E +F  ASCII\n");
    describe_memory(debugger_machine(monitor->debugger), (Address){NO_BANK, (uint16_t)address},
                    (uint32_t)size, &monitor->out);
    return true;
}

bool nop_monitor_execute(Monitor *monitor, Span line, Diagnostics *diag)
{
    Debugger *debugger = monitor->debugger;
    line = span_trim(line);
    switch (line.length > 0 ? toupper((uint8_t)line.start[0]) : 0) {
    case 'M': return dump(monitor, (Span){line.start + 1, line.length - 1}, diag);
    case 'D':
        debugger->trace = debugger->trace ? NULL : &monitor->out;
        buffer_printf(&monitor->out, "Disassembly is %s\n", debugger->trace ? "on" : "off");
        return true;
    case 'E': monitor->quitting = true; return true;
    case 'H':
    case '?':
        buffer_printf(&monitor->out,
                      "M [ADDRESS [SIZE]]  dump memory: 256 bytes from C000, unless given\n"
                      "D                   show each instruction as it runs, or stop doing so\n"
                      "E                   end the game\n"
                      "H, ?                show this list\n"
                      "Anything else resumes the game. `zilch debug` can do much more.\n");
        return true;
    default: return resume(monitor);
    }
}
