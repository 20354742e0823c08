// The examples in C.
#include "tests/examples/examples.h"
#include "tests/support/test.h"

TEST(every_example_passes_its_tests)
{
    test_need_program("sdcc");
    assert_int_equal(test_examples("c/*"), 19);
}
