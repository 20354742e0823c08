#include "tests/support/folders.h"

#include <dirent.h>

#include "base/clock.h"
#include "tests/support/test.h"

unsigned test_count_entries(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return 0;
    }
    unsigned count = 0;
    while (readdir(listing)) {
        count++;
    }
    closedir(listing);
    return count - 2;  // "." and ".."
}

void test_wait_for_entries(const char *folder, unsigned count)
{
    for (double end = clock_seconds() + 60; test_count_entries(folder) < count;
         test_pause_microseconds(500)) {
        assert_true(clock_seconds() < end);
    }
}

void test_pause_microseconds(unsigned count)
{
    nanosleep(&(struct timespec){count / 1000000, count % 1000000 * 1000L}, NULL);
}
