// The desktop player: a session in an SDL2 window, with sound, keys and game pads.
#ifndef ZILCH_PLAYERS_DESKTOP_H
#define ZILCH_PLAYERS_DESKTOP_H

#include "players/common/session.h"

// The original's -g choices.
typedef enum Graphics {
    GRAPHICS_AUTOMATIC,
    GRAPHICS_NONE,
    GRAPHICS_OPENGL,
    GRAPHICS_VULKAN,
    GRAPHICS_METAL,
} Graphics;

typedef struct DesktopOptions {
    bool full_screen;
    Graphics graphics;
    const char *settings;  // a settings file in place of the user's own, or NULL
} DesktopOptions;

// Plays until the person quits or the session is over. Returns false, after a report, if it could not start.
bool desktop_play(Session *session, const DesktopOptions *options, Diagnostics *diag);

#endif
