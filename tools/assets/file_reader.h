// How a converter gets at its files, so that a project's build can note what each result was made from.
#ifndef ZILCH_TOOLS_ASSETS_FILE_READER_H
#define ZILCH_TOOLS_ASSETS_FILE_READER_H

#include "base/file.h"

// A zeroed one reads the disk, and notes nothing.
typedef struct FileReader {
    // As file_read_text, or as file_read if `source` is NULL. It reports its own failures.
    bool (*read)(void *context, const char *path, size_t limit, Buffer *content, Source *source);
    void (*missing)(void *context, const char *path);  // hears of a file that is wanted and is not there
    void *context;
} FileReader;

static inline bool file_reader_read(const FileReader *reader, const char *path, size_t limit, Buffer *content,
                                    Source *source, Diagnostics *diag)
{
    return reader->read ? reader->read(reader->context, path, limit, content, source)
           : source     ? file_read_text(path, limit, content, source, diag)
                        : file_read(path, limit, content, diag);
}

#endif
