// Shows how far long work has got: on a terminal only, and only once it has taken a second.
#ifndef ZILCH_CLI_PROGRESS_H
#define ZILCH_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
    const char *unit;  // such as "frames"
    uint64_t total;
    double next_seconds;
    bool enabled, shown;
} Progress;

Progress progress_begin(const char *unit, uint64_t total);
void progress_update(Progress *progress, uint64_t done);
void progress_end(Progress *progress);

#endif
