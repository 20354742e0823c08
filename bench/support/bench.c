#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): for wait4
#include "bench/support/bench.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

extern char **environ;  // NOLINT(readability-redundant-declaration): POSIX has no header for it

double bench_cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double to_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

Cost bench_program(const char *const *words)
{
    union {
        const char *const *given;
        char *const *as_posix_wants;
    } argv = {words};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double start = clock_seconds();
    pid_t process;
    int status;
    struct rusage usage;
    if (posix_spawnp(&process, words[0], &actions, NULL, argv.as_posix_wants, environ) != 0 ||
        wait4(process, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "this command failed:");
        for (; *words; words++) {
            fprintf(stderr, " %s", *words);
        }
        fprintf(stderr, "\n");
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    return (Cost){to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime), clock_seconds() - start,
                  (double)usage.ru_maxrss / 1024};
}

Cost bench_peer(const char *command, const char *const *words)
{
    char *line = string_format("exec %s \"$@\"", command);
    const char *all[32] = {"sh", "-c", line, "peer"};
    for (size_t i = 0; words[i] && i + 5 < COUNT_OF(all); i++) {
        all[4 + i] = words[i];
    }
    Cost cost = bench_program(all);
    free(line);
    return cost;
}

Buffer bench_read(const char *path)
{
    Buffer content = {0};
    Diagnostics diag = {0};
    if (!file_read(path, 1 << 30, &content, &diag)) {
        fputs(buffer_text(&diag.text), stderr);
        exit(EXIT_FAILURE);
    }
    return content;
}
