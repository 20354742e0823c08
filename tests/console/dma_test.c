// Copies and fills that go a page at a time, against the plain path's byte at a time.
#include "tests/console/rig.h"
#include "tests/support/test.h"

static void assert_same_memory(const Memory *plain, const Memory *fast, unsigned trial)
{
    if (memcmp(plain->rom_slot, fast->rom_slot, sizeof plain->rom_slot) != 0 ||
        memcmp(plain->vram, fast->vram, sizeof plain->vram) != 0 ||
        memcmp(plain->extra_ram[0], fast->extra_ram[0], ZILCH_BANK_SIZE) != 0 ||
        memcmp(plain->main_ram, fast->main_ram, sizeof plain->main_ram) != 0) {
        fail_msg("trial %u differs with %u banks", trial, plain->rom_banks);
    }
}

static void check_transfers(unsigned banks)
{
    uint64_t seed = banks;
    Rig *rig = rig_new(banks, CODE(0));
    for (size_t i = 0; i < (size_t)banks * ZILCH_BANK_SIZE; i++) {
        rig->rom[i] = (uint8_t)random_next(&seed);
    }
    ZilchConsole *consoles[] = {rig->console, console_new(&rig->console->package)};
    assert_true(zilch_console_set_path(consoles[0], ZILCH_PATH_PLAIN));
    for (unsigned trial = 0; trial < 400; trial++) {
        static const unsigned scales[] = {4, 600, 0x10000};
        uint16_t to = (uint16_t)random_next(&seed);
        uint16_t from = (uint16_t)(to + 1 - random_below(&seed, scales[random_below(&seed, 3)]));
        size_t size = random_below(&seed, scales[random_below(&seed, 3)]);
        uint8_t bank = (uint8_t)random_below(&seed, banks);
        for (size_t i = 0; i < COUNT_OF(consoles); i++) {
            // Fresh bytes round the source, and a bank that exists, so that a wrong order shows.
            dma_write(consoles[i], (uint16_t)(from - 100), rig->rom + trial, 700);
            bus_select_rom_bank(consoles[i], from / ZILCH_BANK_SIZE % ROM_SLOTS, bank);
            if (trial % 8 == 0) {
                dma_fill(consoles[i], to, bank, size);
            } else {
                dma_copy(consoles[i], to, from, size);
            }
            bus_end_run(consoles[i]);
        }
        assert_same_memory(&consoles[0]->memory, &consoles[1]->memory, trial);
    }
}

TEST(transfers_that_overlap_wrap_or_switch_banks_give_the_plain_result)
{
    check_transfers(3);
    check_transfers(255);
    check_transfers(256);
}
