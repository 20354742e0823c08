// Reads a project's test, which is a pad script with expectations among its lines: docs/projects.md, "Tests".
#ifndef ZILCH_CLI_TEST_SCRIPT_H
#define ZILCH_CLI_TEST_SCRIPT_H

#include "base/arena.h"
#include "players/common/pad_script.h"

enum { TEST_MAX_FRAMES = 24 * 60 * 60 * ZILCH_FRAME_RATE };

typedef enum Subject {
    EXPECT_PICTURE,
    EXPECT_BYTE,
    EXPECT_WORD,
    EXPECT_BYTES,
    EXPECT_LOG,
    EXPECT_SOUND
} Subject;

// The outcomes of a comparison that satisfy it.
enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4 };

typedef struct Expectation {
    uint32_t frame;
    Subject subject;
    Span line;
    bool negated;
    Span name;  // of a picture, or of a place in memory
    unsigned relation;
    int64_t value;
    Span bytes;  // or a text in the log; a zero byte follows
} Expectation;

typedef struct TestScript {
    Source source;
    PadScript pad;
    LIST_OF(Expectation) expectations;  // in order of frame
    uint32_t last_frame;
    Buffer content;
    Arena memory;
} TestScript;

// Free the script even after a failure.
bool test_script_read(TestScript *script, const char *path, Diagnostics *diag);
void test_script_free(TestScript *script);

// Reads a number as a test writes it: decimal, or hexadecimal after $ or 0x.
bool test_number(Span token, int64_t least, int64_t most, int64_t *number);

#endif
