#include "base/windows/posix.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <windows.h>

enum { RENAME_ATTEMPTS = 20, RENAME_PAUSE_MS = 10, NANOSECONDS = 1000000000 };

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

// Sets errno from Windows' last error, and returns -1.
static int fail(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: errno = ENOENT; break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: errno = ENOSPC; break;
    case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
    default: errno = EIO; break;
    }
    return -1;
}

// Windows counts tenths of a microsecond from 1601.
static time_t seconds_since_1970(FILETIME time)
{
    const int64_t ticks_per_second = 10000000, seconds_before_1970 = 11644473600;
    return ((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / ticks_per_second - seconds_before_1970;
}

static int describe(HANDLE handle, struct posix_stat *status)
{
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        *status = (struct posix_stat){.st_mode = S_IFCHR};
        return 0;
    }
    if (!GetFileInformationByHandle(handle, &file)) {
        return fail();
    }
    *status = (struct posix_stat){
        .st_dev = file.dwVolumeSerialNumber,
        .st_ino = (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow,
        .st_size = (int64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow,
        .st_mode = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG,
        .st_mtime = seconds_since_1970(file.ftLastWriteTime),
    };
    return 0;
}

int posix_stat(const char *path, struct posix_stat *status)
{
    // The flag lets it open a folder.
    HANDLE handle = CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return fail();
    }
    int result = describe(handle, status);
    CloseHandle(handle);
    return result;
}

int posix_fstat(int descriptor, struct posix_stat *status)
{
    return describe((HANDLE)_get_osfhandle(descriptor), status);  // NOLINT(performance-no-int-to-ptr)
}

FILE *posix_fopen(const char *path, const char *mode)
{
    bool writes = mode[0] == 'w';
    DWORD creation = !writes ? OPEN_EXISTING : strchr(mode, 'x') ? CREATE_NEW : CREATE_ALWAYS;
    HANDLE handle = CreateFileA(path, writes ? GENERIC_WRITE : GENERIC_READ, SHARE_ALL, NULL, creation,
                                FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        fail();
        return NULL;
    }
    return _fdopen(_open_osfhandle((intptr_t)handle, writes ? O_WRONLY : O_RDONLY), writes ? "wb" : "rb");
}

// A virus scanner or an indexer may hold the old file for a moment, and Windows will not replace it
// meanwhile.
int posix_rename(const char *from, const char *to)
{
    for (int attempt = 1; !MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         attempt++) {
        fail();
        if (errno != EACCES || attempt == RENAME_ATTEMPTS) {
            return -1;
        }
        Sleep(RENAME_PAUSE_MS);
    }
    return 0;
}

char *posix_realpath(const char *path, char *resolved)
{
    // One UTF-16 unit takes up to three bytes.
    struct posix_stat status;
    return posix_stat(path, &status) == 0 ? path_with_slashes(_fullpath(resolved, path, 3 * MAX_PATH)) : NULL;
}

int posix_kill(pid_t process, int signal_number)
{
    (void)signal_number;
    HANDLE handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)process);
    if (!handle) {
        errno = GetLastError() == ERROR_INVALID_PARAMETER ? ESRCH : EPERM;
        return -1;
    }
    CloseHandle(handle);
    return 0;
}

int posix_clock_gettime(int clock, struct timespec *now)
{
    (void)clock;
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    now->tv_sec = ticks.QuadPart / rate.QuadPart;
    now->tv_nsec = (long)(ticks.QuadPart % rate.QuadPart * NANOSECONDS / rate.QuadPart);
    return 0;
}

char *path_with_slashes(char *path)
{
    for (char *letter = path; letter && *letter; letter++) {
        if (*letter == '\\') {
            *letter = '/';
        }
    }
    return path;
}
