// The examples in assembly, and Starling.
#include "tests/examples/examples.h"
#include "tests/support/test.h"

TEST(every_example_passes_its_tests)
{
    assert_int_equal(test_examples("asm/*"), 19);
}

TEST(starling_passes_its_tests)
{
    assert_int_equal(test_examples("starling"), 1);
}
