// A machine as a player or a debugger sees it, whichever it is: buttons in; a picture, samples and states
// out. The calls are those of zilch.h. A program holds only the machines whose MachineType it names.
#ifndef ZILCH_BASE_MACHINE_H
#define ZILCH_BASE_MACHINE_H

#include "base/diagnostics.h"
#include "zilch_oled.h"

typedef struct MachineType MachineType;

// A handle, to be passed by value. For what only one machine has, its pointer is set, and the other is NULL.
typedef struct Machine {
    const MachineType *type;
    ZilchConsole *console;
    ZilchOled *board;
} Machine;

// Which machine to make.
typedef struct MachineModel {
    const MachineType *type;
    ZilchOledConfig board;
} MachineModel;

struct MachineType {
    int width, height;  // of the picture, whose rows are ZILCH_PICTURE_PITCH apart
    uint32_t frame_cycles;
    bool has_sound;  // if not, its samples are silence

    size_t (*memory_size)(void);

    // Makes the machine in `memory`, with a game's bytes, which must outlive it. A game that is refused is
    // reported under `path`, and changes nothing. `host` may be NULL.
    bool (*start)(Machine *machine, void *memory, const MachineModel *model, const char *path,
                  ZilchBytes game, const ZilchHost *host, Diagnostics *diag);

    void (*run_frame)(Machine machine, uint8_t buttons);

    // The next frame's buttons, from those that a person holds. `*is_spent` starts false, and is the
    // machine's.
    uint8_t (*buttons_for_keys)(Machine machine, uint8_t held, bool *is_spent);

    const uint16_t *(*picture)(Machine machine);
    const int16_t *(*samples)(Machine machine);
    ZilchHost (*swap_host)(Machine machine, ZilchHost host);

    size_t (*state_size)(Machine machine);
    void (*write_state)(Machine machine, uint8_t *state);
    ZilchStateStatus (*read_state)(Machine machine, ZilchBytes state);

    // A part that the machine lacks is empty. With no ZILCH_PART_PICTURE, the picture follows from the rest.
    size_t (*part_size)(Machine machine, unsigned part);
    void (*write_part)(Machine machine, unsigned part, uint8_t *bytes);
    bool (*read_part)(Machine machine, unsigned part, const uint8_t *bytes);
    uint32_t (*bank_stamp)(Machine machine, uint8_t bank);
};

extern const MachineType machine_type_console;  // in machine.c
extern const MachineType machine_type_oled;     // in machine_oled.c

static inline Machine machine_of_console(ZilchConsole *console)
{
    return (Machine){&machine_type_console, .console = console};
}

static inline const uint16_t *machine_picture(Machine machine)
{
    return machine.type->picture(machine);
}

static inline const int16_t *machine_samples(Machine machine)
{
    return machine.type->samples(machine);
}

static inline void machine_run_frame(Machine machine, uint8_t buttons)
{
    machine.type->run_frame(machine, buttons);
}

#endif
