#include "tests/examples/examples.h"

#include <glob.h>

#include "tests/support/test.h"

size_t test_examples(const char *pattern)
{
    assert_succeeded(test_run(WORDS("cp", "-R", test_source_path("examples/."), ".")));
    const char *readme = test_read_text("README.md");
    glob_t projects;
    assert_int_equal(glob(pattern, 0, NULL, &projects), 0);
    size_t count = projects.gl_pathc, failures = 0;
    for (size_t i = 0; i < count; i++) {
        const char *project = projects.gl_pathv[i];
        // What was built in the source tree is no evidence.
        assert_succeeded(test_run(WORDS("rm", "-rf", test_format("%s/build", project))));
        Run run = ZILCH("test", project);
        if (run.status != 0 || strstr(run.err, "warning")) {
            print_error("examples/%s:\n%s%s", project, run.out, run.err);
            failures++;
        }
        if (!strstr(readme, test_format("(%s/", project))) {
            print_error("examples/README.md has no link to %s\n", project);
            failures++;
        }
    }
    globfree(&projects);
    assert_int_equal(failures, 0);
    return count;
}
