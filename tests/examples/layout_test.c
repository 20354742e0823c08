// The example of layouts and sdk/lib/patterns. tests/layout has the Mega Drive's.
#include "tests/examples/examples.h"
#include "tests/support/test.h"

TEST(the_swarm_passes_its_test_and_has_no_late_frame)
{
    test_need_program("sdcc");
    assert_int_equal(test_examples("swarm"), 1);
    assert_contains(ZILCH("profile", "swarm").out, "Late frames  0\n");
}
