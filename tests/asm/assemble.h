// Assembles a source in memory. In these tests' sources, " | " stands for a line end.
#ifndef ZILCH_TESTS_ASSEMBLE_H
#define ZILCH_TESTS_ASSEMBLE_H

#include "tests/support/test.h"
#include "tools/asm/assembler.h"

#define VGSASM(...) test_run(WORDS((ZILCH_PROGRAM), "vgsasm", __VA_ARGS__))

typedef struct Assembled {
    ZilchBytes image;  // empty if the source was refused
    const char *messages;
} Assembled;

Assembled assemble(const char *source);

// Two hexadecimal digits a byte.
const char *hex_of(ZilchBytes bytes);

// A source, and its bytes or a part of its messages.
typedef struct Case {
    const char *source, *expected;
} Case;

void check_bytes(const Case *cases, size_t count);
void check_refusals(const Case *cases, size_t count);

#define CHECK_BYTES(...) check_bytes((const Case[]){__VA_ARGS__}, COUNT_OF(((const Case[]){__VA_ARGS__})))
#define CHECK_REFUSALS(...) \
    check_refusals((const Case[]){__VA_ARGS__}, COUNT_OF(((const Case[]){__VA_ARGS__})))

#endif
