// The desktop player: a session in an SDL2 window, with sound, keys and game pads.
#ifndef ZILCH_PLAYERS_DESKTOP_H
#define ZILCH_PLAYERS_DESKTOP_H

#include "base/canvas.h"
#include "base/cargo.h"
#include "players/common/session.h"

// The original's -g choices.
typedef enum Graphics {
    GRAPHICS_AUTOMATIC,
    GRAPHICS_NONE,
    GRAPHICS_OPENGL,
    GRAPHICS_VULKAN,
    GRAPHICS_METAL,
} Graphics;

// A developer's views of the game, which the player shows on their keys.
typedef struct DesktopInstruments {
    void *context;
    int viewers_width, viewers_height;  // 0 for a machine that has none
    void (*draw_viewers)(void *context, Canvas sheet, int pointer_x, int pointer_y);
    void (*toggle_graph)(void *context);
    // The game is at the top of the picture, at the largest whole scale that fits in the console's pitch.
    void (*draw_over_game)(void *context, Canvas picture);
} DesktopInstruments;

typedef enum DriverState { DRIVER_RUNNING, DRIVER_STOPPED, DRIVER_SEARCHING, DRIVER_QUITTING } DriverState;

// A debugger, which decides when the game runs. It has time to itself: the player neither rewinds nor loads.
typedef struct DesktopDriver {
    void *context;
    DriverState (*attend)(void *context);               // called at every turn
    bool (*run_frame)(void *context, uint8_t buttons);  // returns whether there are new samples
} DesktopDriver;

// Something that may change the session's game between frames. `reload` returns whether it has, and sets
// `*trouble` to a line for the person or to NULL. A zeroed one is none.
typedef struct DesktopReloader {
    bool (*reload)(void *context, const char **trouble);
    void *context;
} DesktopReloader;

typedef struct DesktopOptions {
    bool full_screen;
    Graphics graphics;
    DesktopReloader reloader;
    const char *settings;                   // a settings file in place of the user's own, or NULL
    const DesktopInstruments *instruments;  // or NULL
    const DesktopDriver *driver;            // or NULL
    const Cargo *shipped;  // for a shipped game, which has its own title and icon and none of the tools
} DesktopOptions;

// Plays until the person quits or the session is over. Returns false, after a report, if it could not start.
bool desktop_play(Session *session, const DesktopOptions *options, Diagnostics *diag);

#endif
