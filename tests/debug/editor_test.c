// Runs the tests in editors/vscode/test, which talk to `zilch debug --dap` through Microsoft's client.
#include <stdio.h>

#include "base/file.h"
#include "tests/support/test.h"

static void run_node(const char *name)
{
    test_need_program("node");
    test_need_program("sdcc");
    if (!file_exists(test_source_path("node_modules/@vscode/debugadapter-testsupport"))) {
        const char *reason = "Node's packages are missing: run `npm ci`";
        if (getenv("CI")) {
            fail_msg("%s", reason);
        }
        test_skip(reason);
    }
    setenv("ZILCH", ZILCH_PROGRAM, true);
    Run run = test_run(
        WORDS("node", "--test-reporter=tap", test_source_path(test_format("editors/vscode/test/%s", name))));
    if (run.status != 0 || strstr(run.out, "# pass 0")) {
        fputs(run.out, stderr);
        fail_msg("%s", run.err);
    }
}

TEST(an_editor_debugs_over_the_protocol)
{
    run_node("adapter.test.js");
}

TEST(the_extension_starts_the_adapter_and_colours_sources)
{
    run_node("extension.test.js");
}
