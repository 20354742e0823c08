// The console as the public header shows it: making one, resetting it, and running a frame.
#include <string.h>

#include "core/console/machine.h"

static void reset(ZilchConsole *console)
{
    Memory *memory = &console->memory;
    memset(memory->vram, 0, sizeof memory->vram);
    memset(memory->main_ram, 0, sizeof memory->main_ram);
    memset(memory->extra_ram, 0, sizeof memory->extra_ram);
    for (int bank = 0; bank < EXTRA_RAM_BANKS; bank++) {
        console->bank_stamps[bank]++;
    }
    for (unsigned slot = 0; slot < ROM_SLOTS; slot++) {
        memory->rom_slot[slot] = (uint8_t)slot;
    }
    memory->ram_bank = 0;
    console->random8_index = 0;
    console->random16_index = 0;
    z80_reset(&console->cpu);
    beam_reset(&console->beam);
    noise_reset(&console->noise);
    sound_reset(&console->sound);
    bus_connect(console);
}

static ZilchPath select_best_painter(ZilchConsole *console)
{
    ZilchPath path = ZILCH_PATH_COUNT - 1;
    while (!video_select_path(&console->video, path)) {
        path--;
    }
    return path;
}

size_t zilch_console_size(void)
{
    return sizeof(ZilchConsole) + _Alignof(ZilchConsole) - 1;
}

ZilchConsole *zilch_console_init(void *memory, const ZilchPackage *package, const ZilchHost *host)
{
    ZilchConsole *console = (void *)((char *)memory + -(uintptr_t)memory % _Alignof(ZilchConsole));
    memset(console, 0, offsetof(ZilchConsole, memory));
    if (host) {
        console->host = *host;
    }
    console->package = *package;
    console->memory.rom = package->rom.data;
    console->memory.rom_banks = (unsigned)(package->rom.size / ZILCH_BANK_SIZE);
    memset(console->memory.absent_bank, 0xFF, ZILCH_BANK_SIZE);
    trig_init(&console->trig);
    random_init(&console->random);
    sound_init(&console->sound, package->music, package->effects);
    console->path = select_best_painter(console);
    reset(console);
    return console;
}

// As the manual says it: an instruction, then the beam, which draws each row as its line ends.
static void run_plainly(ZilchConsole *console)
{
    int row = 0;
    for (;;) {
        beam_catch_up(&console->beam, &console->cpu, bus_interrupt_line(console));
        for (; row < beam_rows_done(&console->beam); row++) {
            video_draw_row_plainly(&console->video, &console->memory, row);
        }
        if (console->beam.line == LINES_PER_FRAME) {
            return;
        }
        z80_step(&console->cpu);
    }
}

// From event to event. The bus draws rows when it must, and the rest are drawn at the end.
static void run_quickly(ZilchConsole *console)
{
    for (bus_end_run(console); console->beam.line < LINES_PER_FRAME; bus_end_run(console)) {
        z80_run(&console->cpu, beam_next_event(&console->beam, bus_interrupt_line(console)));
    }
    video_finish_frame(&console->video, &console->memory);
}

void zilch_console_run_frame(ZilchConsole *console, uint8_t buttons)
{
    console->buttons = buttons;
    if ((buttons & ZILCH_RESET_BUTTONS) == ZILCH_RESET_BUTTONS) {
        reset(console);
    } else {
        (console->path == ZILCH_PATH_PLAIN ? run_plainly : run_quickly)(console);
        beam_next_frame(&console->beam, &console->cpu);
    }
    sound_mix_frame(&console->sound, console->samples);
}

const uint16_t *zilch_console_picture(const ZilchConsole *console)
{
    return &console->video.canvas[CANVAS_ORIGIN];
}

const int16_t *zilch_console_samples(const ZilchConsole *console)
{
    return console->samples;
}

void zilch_console_set_volumes(ZilchConsole *console, unsigned music, unsigned effects)
{
    sound_set_volumes(&console->sound, music, effects);
}

ZilchHost zilch_console_swap_host(ZilchConsole *console, ZilchHost host)
{
    ZilchHost former = console->host;
    console->host = host;
    return former;
}

bool zilch_console_set_path(ZilchConsole *console, ZilchPath path)
{
    if (path == ZILCH_PATH_TRANSLATED && console->cpu.translator.writable) {
        select_best_painter(console);
    } else if (!video_select_path(&console->video, path)) {
        return false;
    }
    console->cpu.translator.enabled = path == ZILCH_PATH_TRANSLATED;
    console->path = path;
    bus_connect(console);
    return true;
}

bool zilch_console_lend_code_memory(ZilchConsole *console, void *writable, const void *executable,
                                    size_t size)
{
    return z80_lend_code_memory(&console->cpu, writable, executable, size) &&
           zilch_console_set_path(console, ZILCH_PATH_TRANSLATED);
}

ZilchPath zilch_console_path(const ZilchConsole *console)
{
    return console->path;
}

const char *zilch_path_name(ZilchPath path)
{
    static const char *const names[ZILCH_PATH_COUNT] = {"plain", "portable", "ssse3",     "avx2",
                                                        "neon",  "wasm",     "translated"};
    return path < ZILCH_PATH_COUNT ? names[path] : "unknown";
}
