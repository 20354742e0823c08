// Runs the registered tests, each in a scratch folder of its own.
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/hardships.h"
#include "tests/support/processes.h"
#include "tests/support/test.h"

enum { MAX_TESTS = 512 };

typedef struct Test {
    const char *name;
    void (*body)(void);
} Test;

static Test tests[MAX_TESTS];
static size_t test_count;
static const Test *current;
static char *scratch;
static void **kept;
static size_t kept_count, kept_capacity;

void test_register(const char *name, void (*body)(void))
{
    if (test_count == MAX_TESTS) {
        abort();
    }
    tests[test_count++] = (Test){name, body};
}

void *test_keep(void *memory)
{
    kept = memory_grow(kept, &kept_capacity, kept_count + 1, sizeof *kept);
    return kept[kept_count++] = memory;
}

void test_skip(const char *reason)
{
    print_message("skipped: %s\n", reason);
    FILE *list = fopen(TEST_BUILD_DIR "/skipped.txt", "a");
    if (list) {
        fprintf(list, "%s: %s\n", current->name, reason);
        fclose(list);
    }
    skip();
}

static int enter_scratch(void **state)
{
    current = *state;
    scratch = string_format("%s/zilch-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(scratch) || chdir(scratch) != 0) {
        return -1;
    }
    setenv("HOME", scratch, 1);
    setenv("XDG_DATA_HOME", test_format("%s/data", scratch), 1);
    setenv("XDG_CONFIG_HOME", test_format("%s/config", scratch), 1);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

static int unlock_folder(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)position;
    return kind == FTW_D ? chmod(path, 0700) : 0;
}

static int leave_scratch(void **state)
{
    (void)state;
    test_end_hardships();
    processes_end_all();
    while (kept_count > 0) {
        free(kept[--kept_count]);
    }
    nftw(scratch, unlock_folder, 16, FTW_PHYS);
    int result = chdir("/") | nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(scratch);
    return result;
}

static void run_body(void **state)
{
    ((const Test *)*state)->body();
}

int main(int argc, char **argv)
{
    static struct CMUnitTest units[MAX_TESTS];
    for (size_t i = 0; i < test_count; i++) {
        units[i] = (struct CMUnitTest){tests[i].name, run_body, enter_scratch, leave_scratch, &tests[i]};
    }
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return _cmocka_run_group_tests(argv[0], units, test_count, NULL, NULL) != 0;
}
