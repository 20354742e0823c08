// Reads a game.pkg, or explains what is wrong with it.
#ifndef ZILCH_BASE_PACKAGE_FILE_H
#define ZILCH_BASE_PACKAGE_FILE_H

#include "base/diagnostics.h"

// `package` points into `content`, which the caller frees whether or not this succeeds.
bool package_file_read(const char *path, Buffer *content, ZilchPackage *package, Diagnostics *diag);

// The same for bytes that are already in memory.
bool package_file_parse(const char *path, ZilchBytes content, ZilchPackage *package, Diagnostics *diag);

#endif
