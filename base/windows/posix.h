// The POSIX calls that base/ and the players use, where Windows lacks them or gives them another meaning. The
// Windows build puts this before every file, so the same code keeps saves safe on both systems.
//
// Paths are UTF-8, because the program's manifest makes that its code page, and have / between their parts.
#ifndef ZILCH_BASE_WINDOWS_POSIX_H
#define ZILCH_BASE_WINDOWS_POSIX_H

#include <dirent.h>
#include <errno.h>
#include <io.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Windows' own has no number by which to tell that two paths lead to one file.
struct posix_stat {
    uint64_t st_dev, st_ino;
    int64_t st_size;
    unsigned st_mode;
    time_t st_mtime;
};

int posix_stat(const char *path, struct posix_stat *status);
int posix_fstat(int descriptor, struct posix_stat *status);

// Knows the mode "x", and lets a file be renamed while it is open.
FILE *posix_fopen(const char *path, const char *mode);

// Replaces `to` in one step, and returns once that is on the disk.
int posix_rename(const char *from, const char *to);

// `resolved` must be NULL.
char *posix_realpath(const char *path, char *resolved);

// Sends nothing: it only tells whether the process exists.
int posix_kill(pid_t process, int signal_number);

// Every clock is the one that never steps back.
int posix_clock_gettime(int clock, struct timespec *now);

// Turns a path from Windows into one like ours, in place, and returns it.
char *path_with_slashes(char *path);

#define stat posix_stat
#define fstat posix_fstat
#define fopen posix_fopen
#define rename posix_rename
#define realpath posix_realpath
#define kill posix_kill
#define clock_gettime posix_clock_gettime
#define fsync _commit
#define mkdir(path, mode) mkdir(path)
#define fchmod(descriptor, mode) (void)0  // a file has the rights of its folder
#define EDQUOT ENOSPC

// The headers above take this name, which C and POSIX leave to a program.
#define tell tell_of_our_own

#endif
