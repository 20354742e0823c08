#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"

enum { MAX_AT_ONCE = 64, NOT_STARTED = 127, READ_STEP = 1 << 16 };

// Running process i has the pipes 2i, for its output, and 2i + 1. A closed one is -1.
typedef struct Pool {
    Process *processes[MAX_AT_ONCE];
    pid_t ids[MAX_AT_ONCE];
    struct pollfd pipes[2 * MAX_AT_ONCE];
    size_t count;
} Pool;

char *process_find(const char *name, bool (*is_unwanted)(const char *path))
{
    const char *folders = getenv("PATH");
    char *found = NULL;
    Span folder;
    for (Span rest = span_of(folders ? folders : ""); !found && span_take_word(&rest, ":", &folder);) {
        char *path = string_format("%.*s/%s", SPAN_ARGS(folder), name);
        if (access(path, X_OK) == 0 && !file_is_folder(path) && !(is_unwanted && is_unwanted(path))) {
            found = realpath(path, NULL);
        }
        free(path);
    }
    return found;
}

static void become(const Process *process, int out, int err)
{
    char *const *words;
    memcpy(&words, &process->words, sizeof words);  // execv's type is older than const
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    // We ignore these, but check our writes. A program that does not must not go on after a failed one.
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (process->max_memory > 0) {
        setrlimit(RLIMIT_AS, &(struct rlimit){process->max_memory, process->max_memory});
    }
    if (!process->folder || chdir(process->folder) == 0) {
        execv(words[0], words);
    }
    _exit(NOT_STARTED);
}

static bool start(Pool *pool, Process *process)
{
    int ends[4] = {-1, -1, -1, -1};
    pid_t id = pipe(ends) == 0 && pipe(ends + 2) == 0 ? 0 : -1;
    for (int i = 0; i < 4 && id == 0; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    if (id == 0 && (id = fork()) == 0) {
        become(process, ends[1], ends[3]);
    }
    if (id < 0) {
        buffer_printf(&process->err, "%s\n", strerror(errno));
    }
    for (int i = 0; i < 4; i++) {
        if (ends[i] >= 0 && (id < 0 || i % 2 == 1)) {
            close(ends[i]);
        }
    }
    if (id > 0) {
        size_t i = pool->count++;
        pool->processes[i] = process;
        pool->ids[i] = id;
        pool->pipes[2 * i] = (struct pollfd){.fd = ends[0], .events = POLLIN};
        pool->pipes[2 * i + 1] = (struct pollfd){.fd = ends[2], .events = POLLIN};
    }
    return id > 0;
}

// Closing a pipe past its limit stops whichever of the program's own children writes to it.
static void drain(struct pollfd *end, Buffer *into, size_t limit)
{
    if (end->fd < 0 || !end->revents) {
        return;
    }
    size_t before = into->size;
    ssize_t count = read(end->fd, buffer_extend(into, READ_STEP), READ_STEP);
    if (count == 0 || (count < 0 && errno != EINTR) || before > limit) {
        close(end->fd);
        end->fd = -1;
    }
    buffer_truncate(into, before + (count > 0 ? (size_t)count : 0));
}

// Returns whether process i has ended, and then gives its place to the last.
static bool attend(Pool *pool, size_t i)
{
    Process *process = pool->processes[i];
    drain(&pool->pipes[2 * i], &process->out, PROCESS_MAX_OUT);
    drain(&pool->pipes[2 * i + 1], &process->err, PROCESS_MAX_ERR);
    if (pool->pipes[2 * i].fd >= 0 || pool->pipes[2 * i + 1].fd >= 0) {
        return false;
    }
    int status = 0;
    while (waitpid(pool->ids[i], &status, 0) < 0 && errno == EINTR) {
    }
    process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    process->is_cut_off = process->out.size > PROCESS_MAX_OUT || process->err.size > PROCESS_MAX_ERR;
    if (process->is_cut_off && process->status == 0) {
        process->status = 128 + SIGPIPE;
    }
    size_t last = --pool->count;
    pool->processes[i] = pool->processes[last];
    pool->ids[i] = pool->ids[last];
    memmove(&pool->pipes[2 * i], &pool->pipes[2 * last], 2 * sizeof pool->pipes[0]);
    return true;
}

void process_run_all(Process *processes, size_t count, void (*on_end)(void *context), void *context)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t limit = processors < 1 ? 1 : processors > MAX_AT_ONCE ? MAX_AT_ONCE : (size_t)processors;
    Pool pool = {0};
    for (size_t next = 0; next < count || pool.count > 0;) {
        if (next < count && pool.count < limit) {
            Process *process = &processes[next++];
            if (interrupt_requested() || !start(&pool, process)) {
                process->status = NOT_STARTED;
            }
        } else if (poll(pool.pipes, 2 * pool.count, -1) > 0) {
            for (size_t i = pool.count; i-- > 0;) {
                if (attend(&pool, i) && on_end) {
                    on_end(context);
                }
            }
        }
    }
}

void process_free(Process *process)
{
    buffer_free(&process->out);
    buffer_free(&process->err);
}
