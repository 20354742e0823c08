#include "base/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

// A hidden file's name is this, its writer's process number, a dash and a serial number.
#define TEMPORARY_PREFIX ".zilch-part-"

static bool fail(Output *output, int error, Diagnostics *diag)
{
    diag_error(diag, place_file(output->stream == stdout ? "standard output" : output->path),
               "cannot write the file: %s", strerror(error));
    if (error == ENOENT) {
        diag_help(diag, "make its folder first");
    } else if (error == ENOSPC || error == EDQUOT) {
        diag_help(diag, "free some room on the disk");
    }
    output_discard(output);
    return false;
}

char *output_hidden_path(const char *beside)
{
    static atomic_uint serial;
    char name[64];
    snprintf(name, sizeof name, TEMPORARY_PREFIX "%ld-%u", (long)getpid(), serial++);
    return path_beside(beside, name);
}

static FILE *create_temporary(Output *output)
{
    FILE *stream = NULL;
    do {
        free(output->temporary);
        output->temporary = output_hidden_path(output->target);
        stream = fopen(output->temporary, "wbx");
    } while (!stream && errno == EEXIST);
    return stream;
}

// /dev/stdout may lead to a file that the shell has opened, perhaps to append. It must not be replaced.
static bool is_open_as(const struct stat *file, int descriptor)
{
    struct stat open;
    return fstat(descriptor, &open) == 0 && S_ISREG(open.st_mode) && open.st_dev == file->st_dev &&
           open.st_ino == file->st_ino;
}

bool output_open(Output *output, const char *path, Diagnostics *diag)
{
    *output = (Output){.path = string_format("%s", path)};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (strcmp(path, "-") == 0 || (exists && is_open_as(&old, STDOUT_FILENO))) {
        output->stream = stdout;
    } else if (exists && is_open_as(&old, STDERR_FILENO)) {
        output->stream = stderr;
    } else if (exists && !S_ISREG(old.st_mode)) {
        output->stream = fopen(path, "wb");
    } else if (!exists || access(path, W_OK) == 0) {
        output->target = exists ? realpath(path, NULL) : string_format("%s", path);
        output->stream = output->target ? create_temporary(output) : NULL;
        if (output->stream && exists) {
            fchmod(fileno(output->stream), old.st_mode & 0777);
        }
    }
    return output->stream || fail(output, errno, diag);
}

void output_write(Output *output, const void *data, size_t size)
{
    if (!output->error && size > 0 && fwrite(data, 1, size, output->stream) != size) {
        output->error = errno;
    }
}

bool output_flush(Output *output, Diagnostics *diag)
{
    if (!output->stream) {
        return true;
    }
    if (output->error) {
        return fail(output, output->error, diag);
    }
    if (fflush(output->stream) != 0 || (output->temporary && fsync(fileno(output->stream)) != 0)) {
        return fail(output, errno, diag);
    }
    return true;
}

// Makes a rename last through a power cut. Not every file system can, and the file is whole either way.
static void flush_folder_of(const char *path)
{
    char *name = path_beside(path, ".");
    int folder = open(name, O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(name);
}

bool output_replace(Output *output, Diagnostics *diag)
{
    if (output->temporary && rename(output->temporary, output->target) != 0) {
        return fail(output, errno, diag);
    }
    free(output->temporary);
    output->temporary = NULL;
    return true;
}

bool output_commit(Output *output, Diagnostics *diag)
{
    if (!output_flush(output, diag) || !output_replace(output, diag)) {
        return false;
    }
    if (output->target) {
        flush_folder_of(output->target);
    }
    output_discard(output);
    return true;
}

void output_discard(Output *output)
{
    if (output->stream && output->stream != stdout && output->stream != stderr) {
        fclose(output->stream);
        if (output->temporary) {
            remove(output->temporary);
        }
    }
    free(output->path);
    free(output->target);
    free(output->temporary);
    *output = (Output){0};
}

void output_make_executable(Output *output)
{
    struct stat status;
    if (output->temporary && fstat(fileno(output->stream), &status) == 0) {
        fchmod(fileno(output->stream), (status.st_mode & 0777) | (status.st_mode & 0444) >> 2);
    }
}

bool file_write(const char *path, ZilchBytes content, Diagnostics *diag)
{
    Output output;
    if (!output_open(&output, path, diag)) {
        return false;
    }
    output_write(&output, content.data, content.size);
    return output_commit(&output, diag);
}

bool output_is_abandoned(const char *name)
{
    uint64_t writer;
    return span_starts(span_of(name), TEMPORARY_PREFIX) &&
           span_to_number(span_before(span_of(name + strlen(TEMPORARY_PREFIX)), '-'), 10, INT32_MAX,
                          &writer) &&
           kill((pid_t)writer, 0) != 0 && errno == ESRCH;
}

void output_sweep(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (output_is_abandoned(entry->d_name)) {
            char *path = string_format("%s/%s", folder, entry->d_name);
            unlink(path);
            free(path);
        }
    }
    closedir(listing);
}
