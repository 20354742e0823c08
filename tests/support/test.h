// What every test program shares: cmocka, a scratch folder, files, and running `zilch` as a user does.
#ifndef ZILCH_TESTS_TEST_H
#define ZILCH_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/types.h>

#include <cmocka.h>

#include "base/buffer.h"
#include "core/bytes.h"
#include "tests/support/random.h"

// TEST(name) { ... } defines a test. It runs in a new, empty folder, which is also its home and the place of
// its XDG folders. The support library has the main function; an argument to it picks tests by a pattern.
#define TEST(name)                                                 \
    static void name(void);                                        \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        test_register(#name, name);                                \
    }                                                              \
    static void name(void)

void test_register(const char *name, void (*body)(void));

// Frees the memory when the test ends. Whatever the functions below return is kept in this way.
void *test_keep(void *memory);
const char *test_format(const char *format, ...) PRINTF_LIKE(1);

// Skips the rest of the test, and says why at the end of `./dev test`.
void test_skip(const char *reason);

// The path of a file of the project.
const char *test_source_path(const char *path);

// These skip the test if the thing is missing; in CI, they fail it.
const char *test_shared_path(const char *path);  // within ../shared
void test_need_program(const char *name);

// The folder named by an environment variable, for files that are not ours. Skips the test if it is not set.
const char *test_outside_folder(const char *variable);

// A zero byte follows the content.
ZilchBytes test_read(const char *path);
const char *test_read_text(const char *path);

// These make the folders on the way.
void test_write(const char *path, const void *data, size_t size);
void test_write_text(const char *path, const char *text);

uint32_t test_crc32(const void *data, size_t size);

typedef struct Run {
    int status;  // the exit status, or 128 plus the signal that ended it
    const char *out, *err;
    size_t out_size;
} Run;

#define ZILCH_PROGRAM (TEST_BUILD_DIR "/zilch")
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ZILCH(...) test_run(WORDS(ZILCH_PROGRAM, __VA_ARGS__))

// Runs a program to its end with no input. A sanitizer's report fails the test.
Run test_run(const char *const *words);

// The same in two halves, for a test that acts while the program runs. One that is left running is killed.
pid_t test_start(const char *const *words);
Run test_finish(pid_t process);

#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
#define assert_succeeded(run) test_assert_run(run, NULL, __FILE__, __LINE__)
// A failure, not a crash, whose message holds `part`.
#define assert_refused(run, part) test_assert_run(run, part, __FILE__, __LINE__)

void test_assert_contains(const char *text, const char *part, const char *file, int line);
void test_assert_run(Run run, const char *refusal, const char *file, int line);

#endif
