// What a Makefile written for the original kit needs. docs/porting.md describes both.
#ifndef ZILCH_CODE_KIT_H
#define ZILCH_CODE_KIT_H

#include "base/diagnostics.h"
#include "base/process.h"

// Writes a folder with the original kit's layout: the C library, and its tools as links to `zilch`.
bool kit_write(const char *folder, const char *sdk, const char *zilch, Diagnostics *diag);

// Runs SDCC with the given arguments, and again if it has lost a store. `process`, which the caller frees,
// gets the last run. Returns false if there is no SDCC.
bool kit_run_sdcc(const char *const *arguments, size_t count, Process *process, Diagnostics *diag);

#endif
