// Runs one of a project's tests on a machine of its own: docs/projects.md, "Tests".
#ifndef ZILCH_CLI_TEST_RUN_H
#define ZILCH_CLI_TEST_RUN_H

#include "cli/test_script.h"
#include "tools/debug/symbols.h"

typedef struct TestRun {
    MachineModel model;
    const char *path;  // of the game
    ZilchBytes game;
    const Symbols *symbols;
    const char *pictures;  // how the paths of the expected pictures begin, such as "tests/walk"
    const char *evidence;  // and those of the pictures that a failure leaves
    bool updates;          // a picture that differs is accepted
    unsigned updated;      // how many were
} TestRun;

// Reports each expectation that fails, and returns whether none did.
bool test_script_run(TestRun *run, const TestScript *script, Diagnostics *diag);

// ---- test_place.c

// Finds a place such as "hero.x+1", which lies within a source's text.
bool test_find_place(const Symbols *symbols, Place place, Address *address, Diagnostics *diag);

// ---- test_picture.c

// Compares the screen with the picture of this name. It may be updated unless it is `settled`.
bool test_check_picture(TestRun *run, const uint16_t *screen, const char *name, bool settled, Place place,
                        Diagnostics *diag);

#endif
