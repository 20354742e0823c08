// A console that is handled between frames in every way that a host may, against one left on the plain path.
#include "players/common/code_memory.h"
#include "tests/console/rig.h"
#include "tests/cross/random_game.h"
#include "tests/support/test.h"

enum { GAMES = 6, FRAMES = 10 };

static void check_game(uint64_t seed)
{
    static RandomGame game;
    random_game_make(&game, seed);
    ZilchConsole *plain = console_new(&game.package), *handled = console_new(&game.package);
    assert_true(zilch_console_set_path(plain, ZILCH_PATH_PLAIN));
    CodeMemory lent = code_memory_lend(handled), former;
    ZilchBytes earlier = state_of(plain);
    for (int frame = 0; frame < FRAMES; frame++) {
        uint8_t buttons = 0;
        switch (random_below(&seed, 6)) {
        case 0: zilch_console_set_path(handled, random_below(&seed, ZILCH_PATH_COUNT)); break;
        case 1:
            former = lent;
            lent = code_memory_lend(handled);
            code_memory_free(former);
            break;
        case 2:
            assert_int_equal(zilch_console_read_state(plain, earlier), ZILCH_STATE_OK);
            assert_int_equal(zilch_console_read_state(handled, earlier), ZILCH_STATE_OK);
            break;
        case 3: buttons = RESET_CHORD; break;
        default: break;
        }
        zilch_console_run_frame(plain, buttons);
        zilch_console_run_frame(handled, buttons);
        ZilchBytes state = state_of(plain);
        assert_memory_equal(state_of(handled).data, state.data, state.size);
        earlier = frame % 3 ? earlier : state;
    }
    code_memory_free(lent);
}

TEST(new_paths_code_memory_states_and_resets_do_not_show)
{
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        check_game(seed);
    }
}
