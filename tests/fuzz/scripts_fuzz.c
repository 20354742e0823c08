// Pad scripts, and projects' tests. A script that is written out again must read the same.
// Seeds: bench/data/play.txt examples/c/0*/tests/*.test examples/c/18-log/tests/*.test
// Words: players/common/buttons.c cli/test_script.c
#include "cli/test_script.h"
#include "tests/fuzz/fuzz.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    PadScript script = {0}, again = {0};
    Buffer text = {0};
    if (fuzz_explained(pad_script_parse(&script, fuzz_text("input.txt", input), diag), diag)) {
        for (size_t i = 0; i < script.count; i++) {
            pad_script_format(&text, script.changes[i]);
        }
        REQUIRE(pad_script_parse(&again, fuzz_text("again.txt", buffer_bytes(&text)), diag));
        for (size_t i = 0; i < script.count; i++) {
            REQUIRE(pad_script_buttons(&again, script.changes[i].frame) ==
                    pad_script_buttons(&script, script.changes[i].frame));
        }
    }
    buffer_free(&text);
    pad_script_free(&script);
    pad_script_free(&again);

    TestScript test;
    fuzz_explained(test_script_read(&test, fuzz_write("input.test", input), diag), diag);
    test_script_free(&test);
}
