// Runs programs for tests, and judges how they ended.
#include "tests/support/processes.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/test.h"

extern char **environ;

typedef struct Child {
    pid_t process;
    FILE *out, *err;
} Child;

static Child children[16];

static Child *find_child(pid_t process)
{
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        if (children[i].process == process) {
            return &children[i];
        }
    }
    abort();
}

pid_t test_start(const char *const *words)
{
    Child child = {.out = tmpfile(), .err = tmpfile()};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, fileno(child.out), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(child.err), STDERR_FILENO);
    int error = posix_spawnp(&child.process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) {
        fail_msg("cannot start %s: %s", words[0], strerror(error));
    }
    *find_child(0) = child;
    return child.process;
}

static const char *take_text(FILE *stream, size_t *size)
{
    fseek(stream, 0, SEEK_END);
    *size = (size_t)ftell(stream);
    rewind(stream);
    char *text = test_keep(memory_new(*size + 1, 1));
    *size = fread(text, 1, *size, stream);
    fclose(stream);
    return text;
}

static Run collect(Child *child)
{
    int status = 0;
    waitpid(child->process, &status, 0);
    Run run = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
    size_t err_size;
    run.out = take_text(child->out, &run.out_size);
    run.err = take_text(child->err, &err_size);
    *child = (Child){0};
    return run;
}

Run test_finish(pid_t process)
{
    Run run = collect(find_child(process));
    if (strstr(run.err, "Sanitizer") || strstr(run.err, "runtime error:")) {
        fputs(run.err, stderr);
        fail_msg("%s", "a sanitizer found a fault");
    }
    return run;
}

Run test_run(const char *const *words)
{
    return test_finish(test_start(words));
}

void processes_end_all(void)
{
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        if (children[i].process) {
            // `timeout` passes SIGTERM on to its own child; it could not pass on SIGKILL.
            kill(children[i].process, SIGTERM);
            collect(&children[i]);
        }
    }
}

void test_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        fprintf(stderr, "expected \"%s\" in:\n%s\n", part, text ? text : "(nothing)");
        _fail(file, line);
    }
}

void test_assert_run(Run run, const char *refusal, const char *file, int line)
{
    bool crashed = run.status > 128 && run.status < 255;
    if (crashed || (run.status != 0) != (refusal != NULL)) {
        fprintf(stderr, "unexpected exit status %d, after:\n%s\n", run.status, run.err);
        _fail(file, line);
    }
    if (refusal) {
        test_assert_contains(run.err, refusal, file, line);
    }
}
