// Inflates gzip files, such as the .vgz form of VGM music.
#ifndef ZILCH_TOOLS_ASSETS_GZIP_H
#define ZILCH_TOOLS_ASSETS_GZIP_H

#include "base/diagnostics.h"

bool gzip_is_compressed(ZilchBytes file);

// Replaces a gzip file's bytes by what they hold, and leaves any other file as it is. A damaged file, or one
// that holds more than `limit` bytes, is reported under the name `path`.
bool gzip_inflate(Buffer *content, size_t limit, const char *path, Diagnostics *diag);

#endif
