// The console as a Machine.
#include "base/machine.h"

#include "base/package_file.h"
#include "core/console/hardware.h"

static bool start(Machine *machine, void *memory, const MachineModel *model, const char *path,
                  ZilchBytes game, const ZilchHost *host, Diagnostics *diag)
{
    (void)model;
    ZilchPackage package;
    if (!package_file_parse(path, game, &package, diag)) {
        return false;
    }
    *machine = machine_of_console(zilch_console_init(memory, &package, host));
    return true;
}

static void run_frame(Machine machine, uint8_t buttons)
{
    zilch_console_run_frame(machine.console, buttons);
}

static uint8_t buttons_for_keys(Machine machine, uint8_t held, bool *is_spent)
{
    (void)machine;
    (void)is_spent;
    return held;
}

static const uint16_t *picture(Machine machine)
{
    return zilch_console_picture(machine.console);
}

static const int16_t *samples(Machine machine)
{
    return zilch_console_samples(machine.console);
}

static ZilchHost swap_host(Machine machine, ZilchHost host)
{
    return zilch_console_swap_host(machine.console, host);
}

static size_t state_size(Machine machine)
{
    return zilch_console_state_size(machine.console);
}

static void write_state(Machine machine, uint8_t *state)
{
    zilch_console_write_state(machine.console, state);
}

static ZilchStateStatus read_state(Machine machine, ZilchBytes state)
{
    return zilch_console_read_state(machine.console, state);
}

static size_t part_size(Machine machine, unsigned part)
{
    return zilch_console_part_size(machine.console, part);
}

static void write_part(Machine machine, unsigned part, uint8_t *bytes)
{
    zilch_console_write_part(machine.console, part, bytes);
}

static bool read_part(Machine machine, unsigned part, const uint8_t *bytes)
{
    return zilch_console_read_part(machine.console, part, bytes);
}

static uint32_t bank_stamp(Machine machine, uint8_t bank)
{
    return zilch_console_bank_stamp(machine.console, bank);
}

const MachineType machine_type_console = {
    .width = ZILCH_SCREEN_WIDTH,
    .height = ZILCH_SCREEN_HEIGHT,
    .frame_cycles = CPU_HZ / ZILCH_FRAME_RATE,
    .has_sound = true,
    .memory_size = zilch_console_size,
    .start = start,
    .run_frame = run_frame,
    .buttons_for_keys = buttons_for_keys,
    .picture = picture,
    .samples = samples,
    .swap_host = swap_host,
    .state_size = state_size,
    .write_state = write_state,
    .read_state = read_state,
    .part_size = part_size,
    .write_part = write_part,
    .read_part = read_part,
    .bank_stamp = bank_stamp,
};
