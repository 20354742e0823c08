#include "base/file.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { READ_STEP = 1 << 16, MIB = 1 << 20 };

bool file_read_start(const char *path, size_t limit, Buffer *content, Diagnostics *diag)
{
    FILE *file = fopen(path, "rb");
    while (file && content->size < limit && !feof(file) && !ferror(file)) {
        size_t before = content->size;
        size_t step = limit - before < READ_STEP ? limit - before : READ_STEP;
        buffer_truncate(content, before + fread(buffer_extend(content, step), 1, step, file));
    }
    bool ok = file && !ferror(file);
    if (!ok) {
        diag_error(diag, place_file(path), "cannot read the file: %s", strerror(errno));
        buffer_free(content);
    }
    if (file) {
        fclose(file);
    }
    return ok;
}

bool file_read(const char *path, size_t limit, Buffer *content, Diagnostics *diag)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (uint64_t)status.st_size <= limit) {
        // A pipe has no size, so the length is checked again.
        if (!file_read_start(path, limit + 1, content, diag)) {
            return false;
        }
        if (content->size <= limit) {
            return true;
        }
        buffer_free(content);
    }
    bool whole = limit % MIB == 0;
    return diag_error(diag, place_file(path), "the file is too large: the limit is %zu %s",
                      whole ? limit / MIB : limit, whole ? "MiB" : "bytes");
}

static bool convert_utf16(Buffer *content)
{
    Buffer utf8 = {0};
    size_t in_left = content->size - 2, out_left = content->size * 2;
    char *in = (char *)content->data + 2, *out = (char *)buffer_extend(&utf8, out_left);
    // The iconv that Windows gets from SDL would read the mark the wrong way round.
    iconv_t converter = iconv_open("UTF-8", content->data[0] == 0xFF ? "UTF-16LE" : "UTF-16BE");
    bool ok = (intptr_t)converter != -1;
    if (ok) {
        ok = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
        iconv_close(converter);
    }
    buffer_truncate(&utf8, utf8.size - out_left);
    buffer_free(content);
    *content = utf8;
    return ok;
}

bool file_read_text(const char *path, size_t limit, Buffer *content, Source *source, Diagnostics *diag)
{
    if (!file_read(path, limit, content, diag)) {
        return false;
    }
    const char *start = buffer_text(content);
    if ((strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0) &&
        !convert_utf16(content)) {
        buffer_free(content);
        diag_error(diag, place_file(path), "the file begins as UTF-16 text, but is not valid UTF-16");
        diag_help(diag, "save it as UTF-8");
        return false;
    }
    *source = source_from_bytes(path, buffer_bytes(content));
    return true;
}

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_same_node(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino && (S_ISREG(first.st_mode) || S_ISDIR(first.st_mode));
}

bool file_is_same(const char *a, const char *b)
{
    if (file_exists(a) || strcmp(path_name(a), path_name(b)) != 0) {
        return is_same_node(a, b);
    }
    char *first = path_beside(a, "."), *second = path_beside(b, ".");
    bool same = is_same_node(first, second);
    free(first);
    free(second);
    return same;
}

// It works back from the end, since the start of a path on a Windows network is no folder.
bool folder_make(const char *path)
{
    if (file_is_folder(path)) {
        return true;
    }
    if (errno == ENAMETOOLONG) {
        return false;
    }
    size_t name_at = (size_t)(path_name(path) - path);
    char *parent = name_at > 1 ? string_format("%.*s", (int)name_at - 1, path) : NULL;
    // Another program may make it between the look and the attempt.
    bool ok = (!parent || folder_make(parent)) &&
              (mkdir(path, 0777) == 0 || (errno == EEXIST && file_is_folder(path)));
    free(parent);
    return ok;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool path_has_extension(const char *path, const char *extensions)
{
    return word_is_among(span_of(path_extension(path)), extensions);
}

char *path_beside(const char *path, const char *name)
{
    return string_format("%.*s%s", name[0] == '/' ? 0 : (int)(path_name(path) - path), path, name);
}
