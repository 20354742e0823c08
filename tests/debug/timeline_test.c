// Going back and replaying must give exactly the console that there was.
#include "players/common/host_journal.h"
#include "tests/cross/random_game.h"
#include "tests/support/games.h"
#include "tools/debug/timeline.h"

static uint32_t checksum_of(const Timeline *timeline)
{
    ZilchConsole *console = timeline->stepper.console;
    const Memory *memory = debug_memory(console);
    return test_crc32(debug_registers(console), sizeof(Z80Registers)) ^
           test_crc32(memory->vram, sizeof memory->vram) ^
           test_crc32(memory->main_ram, sizeof memory->main_ram) ^
           test_crc32(memory->extra_ram, sizeof memory->extra_ram) ^ debug_beam(console).cycles ^
           timeline->calls.depth << 20 ^ timeline->frame << 8;
}

// A host whose every answer differs from the last.
static uint8_t count_reads(void *context, uint8_t port)
{
    return (uint8_t)(++*(unsigned *)context + port);
}

typedef struct Rig {
    Timeline timeline;
    HostJournal journal;
    unsigned reads;
} Rig;

static Rig *new_rig(const ZilchPackage *package)
{
    Rig *rig = test_keep(memory_new(1, sizeof *rig));
    rig->journal.host = (ZilchHost){&rig->reads, .read_port = count_reads};
    ZilchHost host = host_journal_host(&rig->journal);
    ZilchConsole *console =
        zilch_console_init(test_keep(memory_new(1, zilch_console_size())), package, &host);
    timeline_init(&rig->timeline, machine_of_console(console), 0,
                  (TimelineJournal){&rig->journal.entries, &rig->journal.next});
    return rig;
}

static void free_rig(Rig *rig)
{
    timeline_free(&rig->timeline);
    buffer_free(&rig->journal.entries);
}

enum { MARKS = 8 };

// Runs on with changing buttons and a change of memory at each mark, then visits the marks out of order.
static void check_replays(const ZilchPackage *package, uint64_t steps_between)
{
    Rig *rig = new_rig(package);
    Timeline *timeline = &rig->timeline;
    uint32_t checksums[MARKS];
    for (unsigned mark = 0; mark < MARKS; mark++) {
        while (timeline->now < (mark + 1) * steps_between) {
            timeline_step(timeline,
                          timeline->frame == 11 ? ZILCH_RESET_BUTTONS : (uint8_t)(timeline->frame << 4));
        }
        timeline_poke(timeline, (Address){(int)mark, ADDRESS_EXTRA_RAM}, (uint8_t)(mark + 1));
        checksums[mark] = checksum_of(timeline);
    }
    unsigned reads = rig->reads;
    for (unsigned i = 0; i < MARKS; i++) {
        unsigned mark = (i * 5 + 2) % MARKS;
        for (timeline_rewind(timeline, (mark + 1) * steps_between);
             timeline->now < (mark + 1) * steps_between;) {
            timeline_step(timeline, 0xF0);
        }
        assert_int_equal(checksum_of(timeline), checksums[mark]);
    }
    assert_int_equal(rig->reads, reads);
    free_rig(rig);
}

TEST(random_games_replay_exactly)
{
    static RandomGame game;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        random_game_make(&game, seed);
        check_replays(&game.package, 50001);
    }
}

// It sleeps through most of each frame, so that enough frames pass for snapshots to be thinned out.
TEST(a_long_run_replays_exactly_and_asks_its_host_once)
{
    static const uint8_t rom[ZILCH_BANK_SIZE] = {IM_1,
                                                 LD_A(9),
                                                 STORE_A(0x9F06),
                                                 EI,
                                                 HALT,
                                                 JP(7),
                                                 [0x38] = IN_A(5),
                                                 OUT_A(0xB4),
                                                 STORE_A(0xA001),
                                                 IN_A(0xA0),
                                                 STORE_A(0xA002),
                                                 0xC9};
    check_replays(&(ZilchPackage){.rom = {rom, sizeof rom}}, 45007);
}
