// The history: every frame that it gives back is the whole state that the console then had.
#include "players/common/history.h"

#include "core/console/hardware.h"
#include "tests/cross/random_game.h"
#include "tests/states/consoles.h"

enum { FRAMES = 12, START = 1000 };

static RandomGame game;

static void run(ZilchConsole *console, History *history, uint8_t buttons)
{
    zilch_console_run_frame(console, buttons);
    history_record(history, buttons);
}

static void check_every_frame(const ZilchPackage *package, uint64_t seed)
{
    ZilchConsole *console = console_start(package, NULL);
    zilch_console_run_frame(console, 0);
    History *history = history_new(machine_of_console(console), START);
    const uint8_t *states[FRAMES + 1] = {take_state(console)};
    int16_t samples[FRAMES + 1][ZILCH_FRAME_SAMPLES];
    for (unsigned frame = 1; frame <= FRAMES; frame++) {
        run(console, history, frame == 7 || frame == 8 ? 0xFF : random_next(&seed) & ~ZILCH_BUTTON_B);
        states[frame] = take_state(console);
        memcpy(samples[frame], zilch_console_samples(console), sizeof *samples);
    }
    assert_int_equal(history_oldest(history), START);
    for (unsigned i = 0; i <= FRAMES; i++) {
        unsigned frame = i * 5 % (FRAMES + 1);  // each once, both ways
        history_restore(history, START + frame);
        assert_true(console_is_in(console, states[frame]));
        assert_true(frame == 0 || !memcmp(zilch_console_samples(console), samples[frame], sizeof *samples));
    }

    // Another future takes the first one's place.
    history_restore(history, START + 3);
    run(console, history, ZILCH_BUTTON_B);
    const uint8_t *other = take_state(console);
    history_restore(history, START + 2);
    assert_true(console_is_in(console, states[2]));
    history_restore(history, START + 4);
    assert_true(console_is_in(console, other));
    history_free(history);
}

TEST(random_games_go_back_and_forth_through_a_reset)
{
    for (uint64_t seed = 2000; seed < 2004; seed++) {
        random_game_make(&game, seed);
        check_every_frame(&game.package, seed);
    }
}

static ZilchPackage package_of(ZilchBytes code)
{
    uint8_t *rom = memcpy(test_keep(memory_new(ZILCH_BANK_SIZE, 1)), code.data, code.size);
    return (ZilchPackage){.rom = {rom, ZILCH_BANK_SIZE}};
}

#define INC_B 0x04
#define LD_A_B 0x78

TEST(extra_ram_is_followed_by_each_way_into_it)
{
    // Each frame: the window, in a bank that it then leaves; the byte port; and a copy of a bank.
    ZilchPackage package = package_of(CODE(WAIT_FOR_VBLANK, INC_B, LD_A_B, OUT_A(PORT_RAM_BANK),
                                           STORE_A(0xA123), INC_B, LD_A_B, OUT_A(PORT_EXTRA_RAM), ADD_A(100),
                                           OUT_A(PORT_COPY_RAM_BANK), LD_A(0), OUT_A(PORT_RAM_BANK), JP(0)));
    check_every_frame(&package, 1);
}

typedef struct Host {
    unsigned calls;
    uint8_t save;
} Host;

static uint8_t read_port(void *context, uint8_t port)
{
    return port + ++((Host *)context)->calls;
}

static void write_port(void *context, uint8_t port, uint8_t value)
{
    (void)port, (void)value;
    ((Host *)context)->calls++;
}

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    Host *host = context;
    host->save = ++host->calls;
    *content = (ZilchBytes){&host->save, 1};
    return save == ZILCH_SAVE_MAIN;
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    (void)save, (void)content;
    return ++((Host *)context)->calls % 3;
}

TEST(a_frame_run_again_gets_the_same_answers_and_spares_the_host)
{
    ZilchPackage package =
        package_of(CODE(WAIT_FOR_VBLANK, IN_A(5), STORE_A(0x9800), OUT_A(0), LD_BC(0xC000), LD_HL(1),
                        IN_A(PORT_SAVE), OUT_A(PORT_SAVE), STORE_A(0xC001), JP(0)));
    Host host = {0};
    ZilchConsole *console = console_start(&package, &(ZilchHost){&host, read_port, write_port, load, store});
    History *history = history_new(machine_of_console(console), 0);
    const uint8_t *states[5];
    for (unsigned frame = 1; frame <= 3; frame++) {
        run(console, history, frame);
        states[frame] = take_state(console);
    }
    zilch_console_run_frame(console, 0);  // the frame under way
    states[4] = take_state(console);
    assert_int_equal(host.calls, 16);

    history_restore(history, 3);
    for (unsigned frame = 4; frame >= 1; frame--) {
        history_replay(history, frame);
        zilch_console_run_frame(console, frame < 4 ? frame : 0);
        assert_true(console_is_in(console, states[frame]));
    }
    assert_int_equal(host.calls, 16);

    // Playing on is new to the host.
    history_restore(history, 2);
    run(console, history, 0);
    assert_int_equal(host.calls, 20);
    history_free(history);
    zilch_console_run_frame(console, 0);
    assert_int_equal(host.calls, 24);
}

TEST(a_game_that_changes_everything_gets_a_shorter_history)
{
    // A frame fills every bank with a new byte.
    ZilchPackage package =
        package_of(CODE(WAIT_FOR_VBLANK, 0x1C, 0x7B, LD_BC(0xA000), LD_HL(0x2000), OUT_A(PORT_FILL), LD_A(1),
                        OUT_A(PORT_COPY_RAM_BANK), INC_A, 0x20, 0xFB, JP(0)));  // INC E : LD A,E ... JR NZ
    ZilchConsole *console = console_start(&package, NULL), *twin = console_start(&package, NULL);
    History *history = history_new(machine_of_console(console), 0);
    for (unsigned frame = 1; frame <= 32; frame++) {
        run(console, history, 0);
        assert_true(history_bytes(history) <= HISTORY_MAX_BYTES);
    }
    uint32_t oldest = history_oldest(history);
    assert_in_range(oldest, 4, 12);
    for (unsigned frame = 1; frame <= oldest; frame++) {
        zilch_console_run_frame(twin, 0);
    }
    history_restore(history, oldest);
    assert_true(console_is_in(console, take_state(twin)));
    history_free(history);
}

static bool load_bank(void *context, unsigned save, ZilchBytes *content)
{
    *content = (ZilchBytes){context, ZILCH_BANK_SIZE};
    return save < ZILCH_SAVE_MAIN;
}

TEST(a_flood_of_loads_stays_within_the_limit)
{
    ZilchPackage package = package_of(CODE(IN_A(PORT_SAVE_BANK), JP(0)));
    ZilchConsole *console = console_start(&package, &(ZilchHost){.context = game.rom, .load = load_bank});
    History *history = history_new(machine_of_console(console), 0);
    run(console, history, 0);
    const uint8_t *state = take_state(console);
    run(console, history, 0);
    assert_true(history_bytes(history) <= HISTORY_MAX_BYTES);
    history_restore(history, 1);
    assert_true(console_is_in(console, state));
    history_free(history);
}

TEST(the_oldest_frames_go_after_ten_minutes)
{
    ZilchPackage package = package_of(CODE(HALT));
    ZilchConsole *console = console_start(&package, NULL);
    History *history = history_new(machine_of_console(console), 0);
    for (unsigned frame = 1; frame <= HISTORY_MAX_FRAMES + 10; frame++) {
        history_record(history, frame & ~ZILCH_BUTTON_B);
    }
    assert_int_equal(history_oldest(history), 10);
    assert_true(history_bytes(history) < 5 << 20);
    history_free(history);
}
