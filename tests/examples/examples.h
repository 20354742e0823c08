// Runs the examples' own tests, in a copy of examples/.
#ifndef ZILCH_TESTS_EXAMPLES_H
#define ZILCH_TESTS_EXAMPLES_H

#include <stddef.h>

// Runs `zilch test` on each project whose path within examples/ matches, and returns how many did.
// Any that fails, warns or is missing from examples/README.md fails the test.
size_t test_examples(const char *pattern);

#endif
