// A second window, beside the game's, for a sheet that someone else draws.
#ifndef ZILCH_PLAYERS_VIEWER_WINDOW_H
#define ZILCH_PLAYERS_VIEWER_WINDOW_H

#include "players/desktop/display.h"

// A zeroed ViewerWindow is closed.
typedef struct ViewerWindow {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Canvas sheet;
    SDL_Point pointer;  // on the sheet, or off it
    bool is_stale;      // because of what happened to the window itself
} ViewerWindow;

// On failure, SDL_GetError has the cause.
bool viewer_window_open(ViewerWindow *viewer, const Display *game, const char *title, int width, int height);
void viewer_window_close(ViewerWindow *viewer);

// Returns whether the event was this window's alone. Keys never are.
bool viewer_window_handle(ViewerWindow *viewer, const SDL_Event *event);

bool viewer_window_is_visible(const ViewerWindow *viewer);
void viewer_window_show(ViewerWindow *viewer);

#endif
