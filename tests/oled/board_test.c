// The board's memory, button and states, and the Machine and the stepper that stand for it.
#include "players/common/history.h"
#include "tests/oled/wires.h"
#include "tools/assets/rom_image.h"
#include "tools/debug/inspect.h"

#define IMAGE(...) ((ZilchBytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

static Machine machine_of(ZilchBytes image, ZilchOledConfig config)
{
    return (Machine){&machine_type_oled, .board = wires_board(image, config)};
}

static Machine counter(void)
{
    Buffer image = {0};
    assert_true(rom_image_read(COUNTER, &image, &(Diagnostics){0}));
    test_keep(image.data);
    return machine_of(buffer_bytes(&image), (ZilchOledConfig){0});
}

static int presses(Machine machine)
{
    return zilch_oled_peek(machine.board, COUNT_PRESSES) | zilch_oled_peek(machine.board, COUNT_PRESSES + 1)
                                                               << 8;
}

static ZilchBytes state_of(Machine machine)
{
    size_t size = zilch_oled_state_size(machine.board);
    uint8_t *state = test_keep(memory_new(size, 1));
    zilch_oled_write_state(machine.board, state);
    return (ZilchBytes){state, size};
}

static uint32_t checksum_of(Machine machine)
{
    ZilchBytes state = state_of(machine);
    return test_crc32(state.data, state.size) ^
           test_crc32(machine_picture(machine), ZILCH_OLED_HEIGHT * ZILCH_PICTURE_PITCH * 2);
}

TEST(memory_repeats_on_the_small_board_only)
{
    // ld a, $5A; ld ($8123), a; ld ($0000), a; in a, (0); ld ($8124), a; halt
    ZilchBytes image =
        IMAGE(0x3E, 0x5A, 0x32, 0x23, 0x81, 0x32, 0x00, 0x00, 0xDB, 0x00, 0x32, 0x24, 0x81, 0x76);
    for (ZilchOledProfile profile = ZILCH_OLED_1K; profile <= ZILCH_OLED_32K; profile++) {
        ZilchOled *board = wires_board(image, (ZilchOledConfig){.profile = profile});
        zilch_oled_run_frame(board, false);
        bool repeats = profile == ZILCH_OLED_1K;
        assert_int_equal(zilch_oled_peek(board, 0x0000), 0x3E);
        assert_int_equal(zilch_oled_peek(board, 0x03FF), 0);
        assert_int_equal(zilch_oled_peek(board, 0x7C00), repeats ? 0x3E : 0);
        assert_int_equal(zilch_oled_peek(board, 0x8123), 0x5A);
        assert_int_equal(zilch_oled_peek(board, 0x8124), 0xFF);
        assert_int_equal(zilch_oled_peek(board, 0xE123), repeats ? 0x5A : 0);
    }
    static const uint8_t big[ZILCH_OLED_ROM_SIZE + 1];
    assert_null(zilch_oled_init(test_keep(malloc(zilch_oled_size())), (ZilchBytes){big, sizeof big},
                                (ZilchOledConfig){0}));
}

TEST(a_frame_is_22500_t_states)
{
    // inc hl; ld ($8000), hl; jp 0: 32 T-states a lap
    ZilchOled *board = wires_board(IMAGE(0x23, 0x22, 0x00, 0x80, 0xC3, 0x00, 0x00), (ZilchOledConfig){0});
    for (int frame = 0; frame < 32; frame++) {
        zilch_oled_run_frame(board, false);
    }
    assert_int_equal(zilch_oled_peek(board, 0x8000) | zilch_oled_peek(board, 0x8001) << 8, 22500);
}

TEST(int_is_a_level_with_no_latch)
{
    Machine machine = counter();
    machine_run_frame(machine, 0);
    uint8_t sent = zilch_oled_peek(machine.board, COUNT_SENT);
    machine_run_frame(machine, ZILCH_BUTTON_A);
    assert_in_range(presses(machine), 249, 251);  // the handler takes 90 T-states with the interrupt
    assert_in_range(zilch_oled_peek(machine.board, COUNT_SENT), sent, sent + 1);

    // Waits 26,000 T-states with interrupts off; ei; jr $. An interrupt would lead past the image.
    machine = machine_of(IMAGE(0x01, 0xE8, 0x03, 0x0B, 0x78, 0xB1, 0x20, 0xFB, 0xFB, 0x18, 0xFE),
                         (ZilchOledConfig){0});
    machine_run_frame(machine, ZILCH_BUTTON_A);
    machine_run_frame(machine, 0);
    assert_int_equal(inspect_registers(machine)->pc, 9);

    // A key that is held keeps INT low until it has been noticed, and no longer.
    machine = machine_of((ZilchBytes){machine.board->rom, 11}, (ZilchOledConfig){0});
    bool is_spent = false;
    const char *keys = "####.#", *expected = "AA...A";
    for (; *keys; keys++, expected++) {
        uint8_t buttons =
            machine.type->buttons_for_keys(machine, *keys == '#' ? ZILCH_BUTTON_START : 0, &is_spent);
        assert_int_equal(buttons, *expected == 'A' ? ZILCH_BUTTON_A : 0);
        machine_run_frame(machine, buttons);
    }
}

static void count_access(void *count, const Access *access)
{
    (void)access;
    ++*(unsigned *)count;
}

// Its random transfers reach every command, and leave the board at any point of one when a frame ends.
static ZilchBytes random_program(uint64_t *seed)
{
    static const char *const pieces[] = {"S 78 00", "S 78 40", "S 78 80", "P",  "2F",
                                         "29",      "26",      "AF",      ":1", "=30"};
    Buffer words = {0};
    buffer_printf(&words, SET_UP);
    for (int i = 0; i < 250; i++) {
        unsigned piece = random_below(seed, 3 * COUNT_OF(pieces));
        buffer_printf(&words, "%s ",
                      piece < COUNT_OF(pieces) ? pieces[piece]
                                               : test_format("%02X", random_below(seed, 256)));
    }
    test_keep(words.data);
    return wires_program(wires_of(buffer_text(&words)));
}

TEST(stepping_and_resuming_give_the_same_board_as_running)
{
    for (uint64_t run = 0; run < 24; run++) {
        uint64_t seed = run;
        ZilchOledConfig config = {ZILCH_OLED_32K, .noise = true};
        uint8_t noise[ZILCH_OLED_ROM_SIZE];
        for (size_t i = 0; i < sizeof noise; i++) {
            noise[i] = (uint8_t)random_next(&seed);
        }
        ZilchBytes image = run % 2 ? random_program(&seed) : (ZilchBytes){noise, sizeof noise};
        Machine plain = machine_of(image, config), stepped = machine_of(image, config);
        unsigned accesses = 0;
        Stepper stepper = {.watch = run % 4 < 2 ? count_access : NULL, .context = &accesses};
        for (int frame = 0; frame < 24; frame++) {
            uint8_t buttons = random_below(&seed, 4) ? 0 : ZILCH_BUTTON_A;
            Machine resumed = machine_of(image, config);
            assert_int_equal(zilch_oled_read_state(resumed.board, state_of(plain)), ZILCH_STATE_OK);
            machine_run_frame(plain, buttons);
            machine_run_frame(resumed, buttons);
            for (Step step = {0}; !step.ended_frame;) {
                inspect_step(stepped, &stepper, buttons, &step);
            }
            uint32_t checksum = checksum_of(plain);
            assert_int_equal(checksum_of(resumed), checksum);
            assert_int_equal(checksum_of(stepped), checksum);
        }
        assert_int_equal(accesses > 0, stepper.watch != NULL);
    }
}

TEST(a_state_that_is_refused_changes_nothing)
{
    Machine machine = counter(), other = machine_of(IMAGE(0x76), (ZilchOledConfig){0});
    ZilchBytes state = state_of(machine);
    machine_run_frame(machine, 0);
    uint32_t checksum = checksum_of(machine);
    assert_int_equal(zilch_oled_read_state(other.board, state), ZILCH_STATE_OTHER_GAME);
    assert_int_equal(zilch_oled_read_state(machine.board, (ZilchBytes){state.data, state.size - 1}),
                     ZILCH_STATE_TRUNCATED);
    Machine broken = counter();
    broken.board->display.page = SSD1306_PAGES;
    assert_int_equal(zilch_oled_read_state(machine.board, state_of(broken)), ZILCH_STATE_DAMAGED);
    assert_int_equal(checksum_of(machine), checksum);
}

TEST(rewinding_restores_each_frame)
{
    enum { FRAMES = 20 };
    Machine machine = counter();
    History *history = history_new(machine, 0);
    uint32_t checksums[FRAMES + 1] = {checksum_of(machine)};
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        uint8_t buttons = frame % 5 ? 0 : ZILCH_RESET_BUTTONS;
        machine_run_frame(machine, buttons);
        history_record(history, buttons);
        checksums[frame] = checksum_of(machine);
    }
    for (uint32_t frame = FRAMES; frame-- > 0;) {
        history_restore(history, frame);
        assert_int_equal(checksum_of(machine), checksums[frame]);
    }
    history_free(history);
}
