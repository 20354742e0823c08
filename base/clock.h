// The host's clock.
#ifndef ZILCH_BASE_CLOCK_H
#define ZILCH_BASE_CLOCK_H

#include <time.h>

// Seconds since some moment in the past. It never steps back.
static inline double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
