// The forms in which a profile is shown: docs/profiling.md.
#ifndef ZILCH_DEBUG_PROFILE_REPORT_H
#define ZILCH_DEBUG_PROFILE_REPORT_H

#include "base/canvas.h"
#include "tools/debug/profiler.h"

// A summary, then the costliest functions and lines, up to `rows` of each.
void profile_write_table(const Profile *profile, size_t rows, Buffer *text);

// Brendan Gregg's collapsed stacks, which speedscope and flamegraph.pl draw as a flame graph.
void profile_write_stacks(const Profile *profile, Buffer *text);

// A line of comma-separated values for each frame.
void profile_write_frames(const Profile *profile, Buffer *text);

// The latest frames as bars, over the top left of the game's picture.
void profile_draw_graph(const Profile *profile, Canvas picture);

#endif
