// The window, and the picture in it: as large as fits, with sharp pixels.
#ifndef ZILCH_PLAYERS_DISPLAY_H
#define ZILCH_PLAYERS_DISPLAY_H

#include <SDL.h>

#include "players/desktop/desktop.h"

typedef struct Display {
    int width;  // of the picture, which is as high as the console's
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool accelerated, waits_for_refresh;
    SDL_Rect unframed;  // where a window that we made fill the screen ourselves goes back to, or empty
    SDL_Texture *picture;
    SDL_Texture *enlarged;   // the picture at a whole multiple of its size, while the window needs one
    SDL_Texture *scanlines;  // a column of shadows, as tall as the picture in the window
} Display;

typedef struct DisplayOptions {
    const char *title;
    int width;            // of the picture, up to ZILCH_PICTURE_PITCH
    const uint8_t *icon;  // as base/cargo.h has it, or NULL
    Graphics graphics;
    unsigned scale;  // 0 to suit the screen
    bool full_screen;
} DisplayOptions;

typedef struct DisplayLook {
    bool scanlines, whole_pixels;
} DisplayLook;

// Starts SDL's video and opens the window, or reports why not. Close the display either way.
bool display_open(Display *display, const DisplayOptions *options, Diagnostics *diag);
void display_close(Display *display);

// Shows a picture like the console's. This may wait for the screen's next refresh.
void display_show(Display *display, const uint16_t *picture, DisplayLook look);

// Copies pixels like the console's to the whole of a streaming texture, whose format is RGB888.
void display_fill_texture(SDL_Texture *texture, const uint16_t *picture, int picture_pitch);

void display_wait_for_refresh(Display *display, bool wait);

// Drops the textures, which the graphics driver has lost.
void display_forget_textures(Display *display);

bool display_is_visible(const Display *display);
bool display_is_full_screen(const Display *display);
void display_set_full_screen(Display *display, bool full_screen);

#endif
