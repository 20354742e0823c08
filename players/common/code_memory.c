#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for memfd_create
#include "players/common/code_memory.h"

#if defined(__linux__) && defined(__x86_64__)
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static void *map(int file, int protection)
{
    void *view = mmap(NULL, ZILCH_CODE_MEMORY_SIZE, protection, MAP_SHARED, file, 0);
    return view == MAP_FAILED ? NULL : view;
}

CodeMemory code_memory_lend(ZilchConsole *console)
{
    // To grow a file past the limit, even one in memory, would raise SIGXFSZ.
    struct rlimit limit;
    bool allowed = getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= ZILCH_CODE_MEMORY_SIZE;
    int file = allowed ? memfd_create("zilch-code", MFD_CLOEXEC) : -1;
    CodeMemory memory = {0};
    if (file < 0) {
        return memory;
    }
    if (ftruncate(file, ZILCH_CODE_MEMORY_SIZE) == 0) {
        memory = (CodeMemory){map(file, PROT_READ | PROT_WRITE), map(file, PROT_READ | PROT_EXEC)};
    }
    close(file);
    if (memory.writable && memory.executable) {
        zilch_console_lend_code_memory(console, memory.writable, memory.executable, ZILCH_CODE_MEMORY_SIZE);
    }
    return memory;
}

void code_memory_free(CodeMemory memory)
{
    if (memory.writable) {
        munmap(memory.writable, ZILCH_CODE_MEMORY_SIZE);
    }
    if (memory.executable) {
        munmap(memory.executable, ZILCH_CODE_MEMORY_SIZE);
    }
}
#else
CodeMemory code_memory_lend(ZilchConsole *console)
{
    (void)console;
    return (CodeMemory){0};
}

void code_memory_free(CodeMemory memory)
{
    (void)memory;
}
#endif
