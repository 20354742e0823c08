// Builds the code of the project in a folder, and runs it on the console.
#ifndef ZILCH_TESTS_CODE_PROJECT_H
#define ZILCH_TESTS_CODE_PROJECT_H

#include "tests/support/test.h"
#include "tools/code/code.h"

typedef struct Built {
    bool ok;
    const char *messages;
    size_t compiled, ram_used, bank_count;
    unsigned last_bank;
    ZilchBytes rom;      // a bank that is not the code's is filled with its own number
    const char *inputs;  // a line each
} Built;

// The sources are the .c and .asm files in FOLDER/src and the folders just below. FOLDER/generated holds any
// generated includes. What `options` leaves empty is filled in; the folder is then the current one.
Built build_with(CodeOptions options);

// These skip the test without SDCC. The second writes src/main.c first, after an #include of the library.
Built build_c(void);
Built build_main(const char *text);

// Runs a build that must have succeeded, and returns the log with each message on a line.
const char *run_log(Built built, unsigned frames);

// The same for any package, with buttons held.
const char *run_package(ZilchBytes file, unsigned frames, uint8_t buttons);

// The picture after the last run.
uint16_t last_pixel(unsigned x, unsigned y);

#define assert_fails_with(built, part)          \
    do {                                        \
        Built result = (built);                 \
        assert_contains(result.messages, part); \
        assert_false(result.ok);                \
    } while (0)

#endif
