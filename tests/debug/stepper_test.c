// Stepping a console must give what running it gives, and must tell of every change to memory.
#include "core/console/debug.h"
#include "tests/cross/random_game.h"
#include "tests/support/games.h"
#include "tools/debug/call_stack.h"

static ZilchConsole *new_console(const ZilchPackage *package)
{
    return zilch_console_init(test_keep(memory_new(1, zilch_console_size())), package, NULL);
}

static uint32_t checksum_of_state(ZilchConsole *console)
{
    uint8_t *state = memory_new(1, zilch_console_state_size(console));
    zilch_console_write_state(console, state);
    uint32_t checksum = test_crc32(state, zilch_console_state_size(console));
    free(state);
    return checksum;
}

// Main RAM as it would be if only the reported bytes had changed.
typedef struct Shadow {
    bool written[MAIN_RAM_SIZE];
    uint8_t before[MAIN_RAM_SIZE];
} Shadow;

static void note_writes(void *context, const Access *access)
{
    Shadow *shadow = context;
    for (uint32_t i = 0; access->kind == ACCESS_WRITE && i < access->size; i++) {
        uint16_t address = (uint16_t)(access->start.address + i);
        if (address >= ADDRESS_MAIN_RAM) {
            shadow->written[address - ADDRESS_MAIN_RAM] = true;
        }
    }
}

TEST(steps_give_the_states_of_whole_frames)
{
    static RandomGame game;
    static Shadow shadow;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        random_game_make(&game, seed);
        ZilchConsole *whole = new_console(&game.package);
        Stepper *stepper = test_keep(memory_new(1, sizeof *stepper));
        stepper->console = new_console(&game.package);
        stepper->context = &shadow;
        if (seed % 4 == 0) {
            zilch_console_set_path(stepper->console, ZILCH_PATH_PLAIN);
        }
        const uint8_t *ram = debug_memory(stepper->console)->main_ram;
        for (unsigned frame = 0; frame < 6; frame++) {
            uint8_t buttons = frame == 3 && seed % 3 == 0 ? 0x0F : (uint8_t)(frame << 4);
            zilch_console_run_frame(whole, buttons);
            stepper->watch = frame % 2 ? NULL : note_writes;
            memset(shadow.written, 0, sizeof shadow.written);
            memcpy(shadow.before, ram, MAIN_RAM_SIZE);
            for (unsigned steps = 1; !stepper_step(stepper, buttons).ended_frame; steps++) {
                if (steps % 1000 == 0) {
                    stepper_draw(stepper);
                }
            }
            for (size_t i = 0; stepper->watch && i < MAIN_RAM_SIZE; i++) {
                assert_true(shadow.written[i] || shadow.before[i] == ram[i]);
            }
            assert_memory_equal(zilch_console_samples(whole), zilch_console_samples(stepper->console),
                                ZILCH_FRAME_SAMPLES * sizeof(int16_t));
            if (frame % 3 == 2) {
                assert_int_equal(checksum_of_state(whole), checksum_of_state(stepper->console));
            }
        }
    }
}

TEST(the_call_stack_follows_calls_that_end_without_ret)
{
    static uint8_t rom[ZILCH_BANK_SIZE] = {
        0xCD,          LE16(0x10), 0xC4, LE16(0x10), HALT,  // CALL, CALL NZ
        [0x10] = 0xCD, LE16(0x20), 0xE1, 0xAF,       0xE9,  // CALL, POP HL, XOR A, JP (HL)
        [0x20] = 0xC8, 0xC9,                                // RET Z, RET
    };
    static Stepper stepper;
    static CallStack stack;
    stepper.console = new_console(&(ZilchPackage){.rom = {rom, sizeof rom}});
    static const unsigned depths[] = {1, 2, 2, 1, 1, 1, 0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        Step step = stepper_step(&stepper, 0);
        call_stack_follow(&stack, machine_of_console(stepper.console), &step);
        assert_int_equal(stack.depth, depths[i]);
    }
    assert_true(debug_registers(stepper.console)->halted);
}
