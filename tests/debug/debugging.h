// Runs the debugger as a user does, on the projects in tests/data/debug.
#ifndef ZILCH_TESTS_DEBUGGING_H
#define ZILCH_TESTS_DEBUGGING_H

#include "tests/support/test.h"

// Copies a project into the test's folder, under the same name.
void copy_project(const char *name);

// Runs `zilch WORDS` with this text as its standard input.
Run run_with_input(const char *words, const char *input);

// The output of a headless `zilch debug WORDS` that must succeed, and report no error.
const char *debug(const char *words, const char *commands);

// The number of the one line in a file that ends with this comment.
unsigned line_of(const char *path, const char *comment);

// Checks that the parts come in this order, each after the last.
#define assert_in_order(text, ...) check_order(text, WORDS(__VA_ARGS__), __FILE__, __LINE__)
void check_order(const char *text, const char *const *parts, const char *file, int line);

size_t count_of(const char *text, const char *part);

#endif
