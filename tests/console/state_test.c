// The state walk, and games that do anything at all. The sanitizers judge the wild ones.
#include "players/common/code_memory.h"
#include "players/common/picture.h"
#include "tests/console/rig.h"
#include "tests/cross/random_game.h"

static RandomGame game;

static void assert_same_state(ZilchConsole *a, ZilchConsole *b)
{
    size_t size = zilch_console_state_size(a);
    assert_int_equal(zilch_console_state_size(b), size);
    uint8_t *states = memory_new(2, size);
    zilch_console_write_state(a, states);
    zilch_console_write_state(b, states + size);
    bool same = memcmp(states, states + size, size) == 0;
    free(states);
    assert_true(same);
}

static void run_both(ZilchConsole *a, ZilchConsole *b, uint8_t buttons)
{
    zilch_console_run_frame(a, buttons);
    zilch_console_run_frame(b, buttons);
    assert_int_equal(picture_checksum(zilch_console_picture(a)), picture_checksum(zilch_console_picture(b)));
    assert_memory_equal(zilch_console_samples(a), zilch_console_samples(b), 2 * ZILCH_FRAME_SAMPLES);
}

// At every frame the second console is thrown off course, and must come back from the first one's state.
static void check_every_cut(const ZilchPackage *package, unsigned frames, uint64_t seed)
{
    ZilchConsole *whole = console_new(package), *resumed = console_new(package);
    size_t size = zilch_console_state_size(whole);
    uint8_t *state = test_keep(memory_new(size, 1));
    CodeMemory code = code_memory_lend(resumed);
    for (unsigned frame = 0; frame < frames; frame++) {
        zilch_console_run_frame(resumed, frame % 2 ? RESET_CHORD : 0);
        zilch_console_write_state(whole, state);
        assert_int_equal(zilch_console_read_state(resumed, (ZilchBytes){state, size}), ZILCH_STATE_OK);
        run_both(whole, resumed, random_next(&seed) & (frame == 4 ? 0xFF : ~ZILCH_BUTTON_B));
    }
    assert_same_state(whole, resumed);
    code_memory_free(code);
}

TEST(a_random_game_resumes_from_any_frame)
{
    for (uint64_t seed = 1000; seed < 1008; seed++) {
        random_game_make(&game, seed);
        check_every_cut(&game.package, 6, seed);
    }
}

TEST(a_raster_race_resumes_across_the_turn_of_a_second)
{
    ZilchPackage package;
    ZilchBytes file = test_read(test_source_path("tests/data/probes/raster-race.pkg"));
    assert_int_equal(zilch_package_parse(&package, file), ZILCH_PACKAGE_OK);
    check_every_cut(&package, 64, 1);
}

TEST(a_damaged_part_is_refused_or_runs)
{
    enum { FIELD_BYTES = 80 };  // the registers, the beam, the maths and the sound come first
    random_game_make(&game, 5);
    ZilchConsole *console = console_new(&game.package);
    zilch_console_run_frame(console, 0);
    uint8_t *bytes = test_keep(memory_new(zilch_console_part_size(console, ZILCH_PART_REST), 1));
    zilch_console_write_part(console, ZILCH_PART_REST, bytes);
    unsigned refused = 0;
    for (size_t at = 0; at < FIELD_BYTES; at++) {
        bytes[at] ^= 0xFF;
        if (zilch_console_read_part(console, ZILCH_PART_REST, bytes)) {
            zilch_console_run_frame(console, 0);
        } else {
            refused++;
        }
        bytes[at] ^= 0xFF;
    }
    assert_in_range(refused, 10, FIELD_BYTES - 20);
}

// Port after port with any operands, run from ROM whose banks are all alike so that no switch derails it.
static void write_port_storm(uint8_t *bank, uint64_t *seed)
{
    for (size_t at = 0; at < ZILCH_BANK_SIZE; at += 16) {
        uint8_t port = 0xA0 + random_below(seed, 0x54), a = random_next(seed);
        uint16_t bc = random_next(seed), de = random_next(seed), hl = random_next(seed);
        bool last = at + 16 == ZILCH_BANK_SIZE;
        ZilchBytes code = CODE(LD_A(a), LD_BC(bc), LD_DE(de), LD_HL(hl), random_below(seed, 2) ? 0xDB : 0xD3,
                               port, JP(last ? 0x1FFD : at + 16));
        memcpy(bank + at, code.data, code.size);
    }
}

static void check_wild_game(Rig *rig, unsigned frames)
{
    ZilchPackage package = {.rom = {rig->rom, rig->console->memory.rom_banks * (size_t)ZILCH_BANK_SIZE}};
    ZilchConsole *quick = console_new(&package), *plain = console_new(&package);
    assert_true(zilch_console_set_path(plain, ZILCH_PATH_PLAIN));
    CodeMemory code = code_memory_lend(quick);
    for (unsigned frame = 0; frame < frames; frame++) {
        run_both(quick, plain, 0);
    }
    assert_same_state(quick, plain);
    assert_int_equal(zilch_console_read_state(quick, state_of(plain)), ZILCH_STATE_OK);
    code_memory_free(code);
    rig_run(rig, frames);  // interpreted, and with a host
}

TEST(a_storm_of_ports_stays_within_the_machine)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        Rig *rig = rig_new(256, CODE(HALT));
        uint64_t generator = seed;
        write_port_storm(rig->rom, &generator);
        for (size_t bank = 1; bank < 256; bank++) {
            memcpy(rig->rom + bank * ZILCH_BANK_SIZE, rig->rom, ZILCH_BANK_SIZE);
        }
        check_wild_game(rig, 2);
    }
}

TEST(memory_full_of_prefixes_still_ends_each_frame)
{
    Rig *rig = rig_new(256, CODE(HALT));
    ZilchBytes code = CODE(LD_A(0xDD), LD_BC(0x8000), LD_HL(0x8001), OUT_A(PORT_FILL));
    memset(rig->rom, 0xDD, 256 * ZILCH_BANK_SIZE);
    memcpy(rig->rom, code.data, code.size);
    check_wild_game(rig, 5);
}
