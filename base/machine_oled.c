// The OLED board as a Machine. It has no host, sound or banks, and A is its button.
#include "base/machine.h"
#include "core/oled/board.h"

static bool start(Machine *machine, void *memory, const MachineModel *model, const char *path,
                  ZilchBytes game, const ZilchHost *host, Diagnostics *diag)
{
    (void)host;
    ZilchOled *board = zilch_oled_init(memory, game, model->board);
    if (!board) {
        return diag_error(diag, place_file(path), "the image is too big for the board's ROM");
    }
    *machine = (Machine){&machine_type_oled, .board = board};
    return true;
}

static void run_frame(Machine machine, uint8_t buttons)
{
    zilch_oled_run_frame(machine.board, buttons & ZILCH_BUTTON_A);
}

// A program does little but take interrupts while INT is low, so a key that is held lets go once it has
// brought one.
static uint8_t buttons_for_keys(Machine machine, uint8_t held, bool *is_spent)
{
    bool is_down = held & (ZILCH_BUTTON_A | ZILCH_BUTTON_B | ZILCH_BUTTON_START | ZILCH_BUTTON_UP);
    *is_spent = is_down && (*is_spent || zilch_oled_was_interrupted(machine.board));
    return is_down && !*is_spent ? ZILCH_BUTTON_A : 0;
}

static const uint16_t *picture(Machine machine)
{
    return zilch_oled_picture(machine.board);
}

static const int16_t *samples(Machine machine)
{
    (void)machine;
    static const int16_t silence[ZILCH_FRAME_SAMPLES];
    return silence;
}

static ZilchHost swap_host(Machine machine, ZilchHost host)
{
    (void)machine;
    (void)host;
    return (ZilchHost){0};
}

static size_t state_size(Machine machine)
{
    return zilch_oled_state_size(machine.board);
}

static void write_state(Machine machine, uint8_t *state)
{
    zilch_oled_write_state(machine.board, state);
}

static ZilchStateStatus read_state(Machine machine, ZilchBytes state)
{
    return zilch_oled_read_state(machine.board, state);
}

static StateWalk walk_part(Machine machine, unsigned part, StateWalk walk)
{
    return part == ZILCH_PART_REST ? oled_walk_state(machine.board, walk) : walk;
}

static size_t part_size(Machine machine, unsigned part)
{
    return walk_part(machine, part, (StateWalk){.pass = STATE_MEASURE}).offset;
}

static void write_part(Machine machine, unsigned part, uint8_t *bytes)
{
    walk_part(machine, part, (StateWalk){.pass = STATE_WRITE, .out = bytes});
}

static bool read_part(Machine machine, unsigned part, const uint8_t *bytes)
{
    return !walk_part(machine, part, (StateWalk){.pass = STATE_CHECK, .in = bytes}).refused &&
           !walk_part(machine, part, (StateWalk){.pass = STATE_READ, .in = bytes}).refused;
}

static uint32_t bank_stamp(Machine machine, uint8_t bank)
{
    (void)machine;
    (void)bank;
    return 0;
}

const MachineType machine_type_oled = {
    .width = ZILCH_OLED_WIDTH,
    .height = ZILCH_OLED_HEIGHT,
    .frame_cycles = ZILCH_OLED_FRAME_CYCLES,
    .memory_size = zilch_oled_size,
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
