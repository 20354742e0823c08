// On Linux the cargo follows the program in its file.
#include <signal.h>

#include "base/file.h"
#include "players/shipped/system.h"

enum { MAX_PROGRAM_SIZE = 128 << 20 };

void system_start(int count, char **words)
{
    (void)count;
    (void)words;
    // A closed pipe and a limit on file size then fail a write, which is reported and cleaned up after.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

const char *system_program(void)
{
    return "/proc/self/exe";
}

bool system_read_cargo(Buffer *bytes, Diagnostics *diag)
{
    return file_read(system_program(), MAX_PROGRAM_SIZE, bytes, diag);
}
