#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for setresuid
#include "tests/support/hardships.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/support/test.h"

enum { NOBODY = 65534 };

static bool was_superuser;

static void set_file_size_limit(rlim_t size)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

void test_limit_file_size(size_t size)
{
    signal(SIGXFSZ, SIG_IGN);
    set_file_size_limit(size);
}

void test_obey_permissions(void)
{
    if (getuid() == 0) {
        was_superuser = chown(".", NOBODY, NOBODY) == 0 && setresuid(NOBODY, NOBODY, 0) == 0;
        if (!was_superuser) {
            test_skip("the superuser cannot become an ordinary user here");
        }
    }
}

void test_end_hardships(void)
{
    set_file_size_limit(RLIM_INFINITY);
    signal(SIGXFSZ, SIG_DFL);
    if (was_superuser) {
        was_superuser = setresuid(0, 0, 0) != 0;
    }
}
