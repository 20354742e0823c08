#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

#define CLEAR_LINE "\033[K"

Progress progress_begin(const char *unit, uint64_t total)
{
    return (Progress){unit, total, clock_seconds() + 1, isatty(STDERR_FILENO), false};
}

void progress_update(Progress *progress, uint64_t done)
{
    if (progress->enabled && clock_seconds() >= progress->next_seconds) {
        fprintf(stderr, CLEAR_LINE "%" PRIu64 " of %" PRIu64 " %s\r", done, progress->total, progress->unit);
        progress->next_seconds = clock_seconds() + 0.2;
        progress->shown = true;
    }
}

void progress_end(Progress *progress)
{
    if (progress->shown) {
        fputs(CLEAR_LINE, stderr);
    }
    progress->shown = false;
}
