#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for syscall
#include "tests/support/hardships.h"

#include <linux/capability.h>
#include <linux/securebits.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tests/support/test.h"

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

static bool use_capabilities(bool is_used)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};
    syscall(SYS_capget, &header, sets);
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        sets[i].effective = is_used ? sets[i].permitted : 0;
        sets[i].inheritable = 0;
    }
    return syscall(SYS_capset, &header, sets) == 0;
}

// It keeps its user ID, since another user might not be able to reach the checkout.
void test_obey_permissions(void)
{
    if (getuid() == 0 && !was_superuser) {
        // Neither exec nor access may then give the powers back.
        was_superuser = prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NO_SETUID_FIXUP) == 0;
        if (!was_superuser || !use_capabilities(false)) {
            test_skip("the superuser cannot give up its powers here");
        }
    }
}

void test_end_hardships(void)
{
    set_file_size_limit(RLIM_INFINITY);
    signal(SIGXFSZ, SIG_DFL);
    if (was_superuser) {
        was_superuser = !use_capabilities(true) || prctl(PR_SET_SECUREBITS, 0) != 0;
    }
}
