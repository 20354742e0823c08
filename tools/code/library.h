// Assembles the SDK's routines with the user's SDCC, since the form of object files differs between versions.
#ifndef ZILCH_CODE_LIBRARY_H
#define ZILCH_CODE_LIBRARY_H

#include "base/diagnostics.h"

// The files of sdk/c/lib, without ".s". The start-up code is the first. Makefiles get only so many, since
// they link every one.
enum { LIBRARY_FILES = 10, LIBRARY_FILES_FOR_MAKEFILES = 8 };
extern const char *const library_names[LIBRARY_FILES];

// Leaves NAME.rel for each in `folder`, which must exist.
bool library_assemble(const char *sdk, const char *assembler, const char *folder, bool for_makefiles,
                      Diagnostics *diag);

#endif
