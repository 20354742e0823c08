#include "players/desktop/viewer_window.h"

enum { GAP = 8 };  // between the windows

#define NO_POINTER ((SDL_Point){-1, -1})

// To the right of the game, which moves left if that makes room.
static SDL_Rect make_room(const Display *game, int width, int height)
{
    SDL_Rect screen = {0}, own;
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(game->window), &screen);
    SDL_GetWindowPosition(game->window, &own.x, &own.y);
    SDL_GetWindowSize(game->window, &own.w, &own.h);
    int scale = SDL_max(1, SDL_min((screen.w - own.w - GAP) / width, screen.h / height));
    SDL_Rect place = {.w = width * scale, .h = height * scale};
    place.x = SDL_max(screen.x, SDL_min(own.x + own.w + GAP, screen.x + screen.w - place.w));
    place.y = SDL_max(screen.y, SDL_min(own.y, screen.y + screen.h - place.h));
    if (place.x < own.x + own.w + GAP && !display_is_full_screen(game)) {
        SDL_SetWindowPosition(game->window, SDL_max(screen.x, place.x - GAP - own.w), own.y);
    }
    return place;
}

bool viewer_window_open(ViewerWindow *viewer, const Display *game, const char *title, int width, int height)
{
    SDL_Rect place = make_room(game, width, height);
    *viewer = (ViewerWindow){.pointer = NO_POINTER, .is_stale = true};
    viewer->sheet =
        (Canvas){memory_new((size_t)width * (size_t)height, sizeof(uint16_t)), width, height, width};
    viewer->window = SDL_CreateWindow(title, place.x, place.y, place.w, place.h,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    // It never waits for the screen's refresh, which would halve the game's speed.
    viewer->renderer =
        viewer->window ? SDL_CreateRenderer(viewer->window, -1, game->accelerated ? 0 : SDL_RENDERER_SOFTWARE)
                       : NULL;
    if (!viewer->renderer) {
        viewer_window_close(viewer);
        return false;
    }
    SDL_RenderSetLogicalSize(viewer->renderer, width, height);
    SDL_ShowWindow(viewer->window);
    return true;
}

void viewer_window_close(ViewerWindow *viewer)
{
    if (viewer->renderer) {
        SDL_DestroyRenderer(viewer->renderer);  // with its texture
    }
    if (viewer->window) {
        SDL_DestroyWindow(viewer->window);
    }
    free(viewer->sheet.pixels);
    *viewer = (ViewerWindow){0};
}

bool viewer_window_handle(ViewerWindow *viewer, const SDL_Event *event)
{
    Uint32 id = viewer->window ? SDL_GetWindowID(viewer->window) : 0;
    if (event->type == SDL_RENDER_DEVICE_RESET && viewer->texture) {
        SDL_DestroyTexture(viewer->texture);
        viewer->texture = NULL;
    }
    if (id && event->type == SDL_MOUSEMOTION && event->motion.windowID == id) {
        viewer->pointer = (SDL_Point){event->motion.x, event->motion.y};
    } else if (!id || event->type != SDL_WINDOWEVENT || event->window.windowID != id) {
        return false;
    } else if (event->window.event == SDL_WINDOWEVENT_LEAVE) {
        viewer->pointer = NO_POINTER;
    } else if (event->window.event == SDL_WINDOWEVENT_CLOSE) {
        viewer_window_close(viewer);
    }
    viewer->is_stale = true;
    return true;
}

bool viewer_window_is_visible(const ViewerWindow *viewer)
{
    return viewer->window && !(SDL_GetWindowFlags(viewer->window) & SDL_WINDOW_MINIMIZED);
}

void viewer_window_show(ViewerWindow *viewer)
{
    if (!viewer->texture) {
        viewer->texture =
            SDL_CreateTexture(viewer->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              viewer->sheet.width, viewer->sheet.height);
    }
    display_fill_texture(viewer->texture, viewer->sheet.pixels, viewer->sheet.pitch);
    SDL_RenderClear(viewer->renderer);
    SDL_RenderCopy(viewer->renderer, viewer->texture, NULL, NULL);
    SDL_RenderPresent(viewer->renderer);
    viewer->is_stale = false;
}
