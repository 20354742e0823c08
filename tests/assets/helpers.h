// What the asset tools' tests share.
#ifndef ZILCH_TESTS_ASSETS_HELPERS_H
#define ZILCH_TESTS_ASSETS_HELPERS_H

#include "base/file.h"
#include "tests/support/test.h"

#define BYTES(...) ((ZilchBytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

// The path of a file in tests/data/assets.
const char *sample(const char *name);

// Hands a buffer's content over to the test, which frees it at its end.
ZilchBytes kept(Buffer buffer);

// A zlib stream, or a gzip file.
ZilchBytes deflated(ZilchBytes bytes, bool as_gzip);

// Writes a file, and returns its path.
const char *saved(const char *path, ZilchBytes content);

#define assert_bytes(actual, expected) check_bytes(actual, expected, __FILE__, __LINE__)
#define assert_file(path, expected) assert_bytes(test_read(path), expected)
// A success with no message.
#define assert_quiet(run) check_message(run, NULL, __FILE__, __LINE__)
// A success whose message holds `part`.
#define assert_remarks(run, part) check_message(run, part, __FILE__, __LINE__)

void check_bytes(ZilchBytes actual, ZilchBytes expected, const char *file, int line);
void check_message(Run run, const char *part, const char *file, int line);

#endif
