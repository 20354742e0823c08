// On Windows the cargo is a resource, so that signing the program covers it and does not displace it.
#include <SDL_hints.h>
#include <SDL_main.h>
#include <fcntl.h>
#include <windows.h>

#include "base/cargo.h"
#include "players/shipped/system.h"

void system_start(int count, char **words)
{
    // A program with a window has no streams unless they were redirected, but may borrow its caller's
    // console.
    bool has_output = _fileno(stdout) >= 0, has_errors = _fileno(stderr) >= 0;
    bool has_console = AttachConsole(ATTACH_PARENT_PROCESS);
    if (has_output) {
        _setmode(_fileno(stdout), O_BINARY);
    } else if (has_console) {
        freopen("CONOUT$", "w", stdout);
    }
    if (!has_errors && has_console) {
        freopen("CONOUT$", "w", stderr);
    }
    for (int i = 0; i < count; i++) {
        path_with_slashes(words[i]);
    }
    SDL_SetMainReady();
    // Windows would otherwise blur the picture on a dense screen.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "permonitorv2");
}

const char *system_program(void)
{
    return _pgmptr;
}

bool system_read_cargo(Buffer *bytes, Diagnostics *diag)
{
    (void)diag;
    HRSRC resource = FindResourceA(NULL, MAKEINTRESOURCEA(CARGO_RESOURCE_ID), RT_RCDATA);
    if (resource) {
        buffer_append(bytes, LockResource(LoadResource(NULL, resource)), SizeofResource(NULL, resource));
    }
    return true;
}
