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
    int viewers_width, viewers_height;
    void (*draw_viewers)(void *context, Canvas sheet, int pointer_x, int pointer_y);
    void (*toggle_graph)(void *context);
    void (*draw_over_game)(void *context, Canvas picture);
} DesktopInstruments;

typedef struct DesktopOptions {
    bool full_screen;
    Graphics graphics;
    const char *settings;                   // a settings file in place of the user's own, or NULL
    const DesktopInstruments *instruments;  // or NULL
    const Cargo *shipped;  // for a shipped game, which has its own title and icon and none of the tools
} DesktopOptions;

// Plays until the person quits or the session is over. Returns false, after a report, if it could not start.
bool desktop_play(Session *session, const DesktopOptions *options, Diagnostics *diag);

#endif
