// What the fuzz targets share: see README.md beside this.
#ifndef ZILCH_TESTS_FUZZ_H
#define ZILCH_TESTS_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "base/diagnostics.h"

// Each target defines this. `diag` is empty, and is freed afterwards.
void fuzz(ZilchBytes input, Diagnostics *diag);

// Ends the run as a fault, unless the condition holds.
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

// Passes on a reader's result, and requires that a refusal came with its reason.
bool fuzz_explained(bool ok, const Diagnostics *diag);

// Writes a file in the current folder, for a reader that takes a path. Returns the name.
const char *fuzz_write(const char *name, ZilchBytes content);

// Reads a file that must exist. It is never freed.
ZilchBytes fuzz_read(const char *path);

// The input as text, with a zero byte after it, as file_read_text leaves one. It lasts until the next call.
const Source *fuzz_text(const char *name, ZilchBytes input);

// Converts the input as a project's asset of this name.
void fuzz_asset(const char *name, ZilchBytes input);

#endif
