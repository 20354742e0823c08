// Reading whole files, and paths. base/output.h writes files.
#ifndef ZILCH_BASE_FILE_H
#define ZILCH_BASE_FILE_H

#include "base/diagnostics.h"

// Reads a file into an empty buffer, or reports why not. A file of more than `limit` bytes is refused.
bool file_read(const char *path, size_t limit, Buffer *content, Diagnostics *diag);

// The same, but stops after `limit` bytes in place of refusing.
bool file_read_start(const char *path, size_t limit, Buffer *content, Diagnostics *diag);

// Reads a text file into `content`, and makes `source` a view of it. UTF-16 with a byte-order mark, which
// Windows tools write, becomes UTF-8.
bool file_read_text(const char *path, size_t limit, Buffer *content, Source *source, Diagnostics *diag);

bool file_exists(const char *path);
bool file_is_folder(const char *path);

// Whether two paths name one ordinary file, which need not exist yet.
bool file_is_same(const char *a, const char *b);

// Makes a folder and any missing parents. On failure, errno has the cause.
bool folder_make(const char *path);

// The part after the last slash.
const char *path_name(const char *path);

// The name's last dot and what follows it, or an empty string at the path's end.
const char *path_extension(const char *path);

// Whether that extension, in either case, is one of a list such as ".png .bmp".
bool path_has_extension(const char *path, const char *extensions);

// A new string: the path of `name` in the folder that holds `path`. An absolute `name` stays as it is.
char *path_beside(const char *path, const char *name);

#endif
