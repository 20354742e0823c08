#include "tests/support/tally_game.h"

#include "tests/support/games.h"

#define CPL 0x2F
#define INC_HL 0x23
#define LOAD_HL(address) 0x2A, LE16(address)
#define STORE_HL(address) 0x22, LE16(address)

// clang-format off
#define TALLY \
    IN_A(0xA0), CPL, STORE_A(0x9800), \
    LD_BC(0xC000), LD_HL(2), IN_A(0xDA), LOAD_HL(0xC000), INC_HL, STORE_HL(0xC000), \
    LD_HL(2), OUT_A(0xDA), STORE_A(0x9801), \
    LD_A(TALLY_BANK), OUT_A(0xB4), IN_A(0xDB), LOAD_A(0xA000), INC_A, STORE_A(0xA000), \
    LD_A(TALLY_BANK), OUT_A(0xDB), \
    LD_A(0), OUT_A(0xB4), OUT_A(0xF0)
// clang-format on

void test_write_tally_game(const char *path)
{
    test_write_game(path, CODE(TALLY, WAIT_FOR_VBLANK, JP(0)));
}

void test_write_hasty_tally_game(const char *path)
{
    test_write_game(path, CODE(TALLY, JP(0)));
}
