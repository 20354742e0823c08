// States. A checksum would turn away nearly all changes, so the input is a list of changes to a true state,
// which is then sealed again. A state that is taken must run, and one that is refused must change nothing.
#include "core/bytes.h"
#include "core/hash.h"
#include "tests/cross/bare_console.h"
#include "tests/fuzz/fuzz.h"

enum { CHECKSUM_AT = 16, CHECKED_FROM = 24, CHANGE_SIZE = 3 };

static const unsigned frames[] = {103, 345, 575};  // at which the game plays each kind of song

static ZilchConsole *console;
static uint8_t *true_states[COUNT_OF(frames)], *state, *after;
static size_t size;

static void prepare(void)
{
    static ZilchPackage package;
    REQUIRE(zilch_package_parse(&package, fuzz_read(TEST_SOURCE_DIR "/tests/data/states/concert.pkg")) ==
            ZILCH_PACKAGE_OK);
    console = bare_console(&package, ZILCH_PATH_PORTABLE);
    size = zilch_console_state_size(console);
    for (unsigned i = 0, frame = 0; i < COUNT_OF(frames); i++) {
        for (; frame < frames[i]; frame++) {
            zilch_console_run_frame(console, 0);
        }
        true_states[i] = memory_new(size, 1);
        zilch_console_write_state(console, true_states[i]);
    }
    state = memory_new(size, 1);
    after = memory_new(2 * zilch_console_part_size(console, ZILCH_PART_REST), 1);
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    (void)diag;
    if (!console) {
        prepare();
    }
    memcpy(state, true_states[input.size % COUNT_OF(frames)], size);
    size_t rest_size = zilch_console_part_size(console, ZILCH_PART_REST);
    for (size_t at = 0; at + CHANGE_SIZE <= input.size; at += CHANGE_SIZE) {
        state[read_le16(input.data + at) % rest_size] = input.data[at + 2];
    }
    write_le64(state + CHECKSUM_AT, hash_xxh64((ZilchBytes){state + CHECKED_FROM, size - CHECKED_FROM}, 0));
    zilch_console_write_part(console, ZILCH_PART_REST, after);
    if (zilch_console_read_state(console, (ZilchBytes){state, size}) == ZILCH_STATE_OK) {
        zilch_console_run_frame(console, 0);
        zilch_console_run_frame(console, 0);
        zilch_console_write_part(console, ZILCH_PART_REST, after);
        REQUIRE(zilch_console_read_part(console, ZILCH_PART_REST, after));
    } else {
        zilch_console_write_part(console, ZILCH_PART_REST, after + rest_size);
        REQUIRE(memcmp(after, after + rest_size, rest_size) == 0);
    }
}
