#include "players/desktop/display.h"

#include <math.h>
#include <string.h>

// A new window takes up to this much of the screen's width and height.
enum { WINDOW_PERCENT = 80 };

// The share of the light that the darkest part of a scanline takes.
#define SCANLINE_DEPTH 0.45

// ---- Opening

static bool start_video(Diagnostics *diag)
{
    // With no display, SDL settles for a driver that shows nothing.
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    const char *asked = SDL_getenv("SDL_VIDEODRIVER"), *driver = started ? SDL_GetCurrentVideoDriver() : "";
    bool is_blind = !strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev");
    if (started && (!is_blind || (asked && *asked))) {
        return true;
    }
    diag_error(diag, NOWHERE, "there is no display to open a window on%s%s", started ? "" : ": ",
               started ? "" : SDL_GetError());
    diag_help(diag, "run it on a desktop, or with no window: --headless --frames 600 --screenshot last.png");
    return false;
}

static int choose_scale(const Display *display, unsigned wanted)
{
    SDL_Rect screen = {0};
    SDL_GetDisplayUsableBounds(0, &screen);
    int fitting = SDL_min(screen.w / display->width, screen.h / ZILCH_SCREEN_HEIGHT);
    int roomy = SDL_min(screen.w * WINDOW_PERCENT / 100 / display->width,
                        screen.h * WINDOW_PERCENT / 100 / ZILCH_SCREEN_HEIGHT);
    int scale = wanted ? SDL_min((int)wanted, fitting) : roomy;
    return SDL_max(scale, 1);
}

// Returns the index of one of SDL's renderers, or -1.
static int find_renderer(const char *name)
{
    SDL_RendererInfo info;
    for (int i = 0; SDL_GetRenderDriverInfo(i, &info) == 0; i++) {
        if (SDL_strcasecmp(info.name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static void create_renderer(Display *display, Graphics graphics, Diagnostics *diag)
{
    static const char *const names[] = {
        [GRAPHICS_NONE] = "software",
        [GRAPHICS_OPENGL] = "OpenGL",
        [GRAPHICS_VULKAN] = "Vulkan",
        [GRAPHICS_METAL] = "Metal",
    };
    if (graphics == GRAPHICS_NONE && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        // SDL would otherwise pass its software picture through OpenGL. Wayland has no other way.
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    int index = names[graphics] ? find_renderer(names[graphics]) : -1;
    SDL_Renderer *chosen = index >= 0 ? SDL_CreateRenderer(display->window, index, 0) : NULL;
    display->renderer = chosen ? chosen : SDL_CreateRenderer(display->window, -1, 0);
    SDL_RendererInfo info;
    if (display->renderer && SDL_GetRendererInfo(display->renderer, &info) == 0) {
        display->accelerated = info.flags & SDL_RENDERER_ACCELERATED;
        if (names[graphics] && !chosen) {
            diag_info(diag, "%s is not available, so the picture is drawn with %s", names[graphics],
                      info.name);
        }
    }
}

static void set_icon(SDL_Window *window, const uint8_t *pixels)
{
    SDL_Surface *icon = memory_checked(
        SDL_CreateRGBSurfaceWithFormat(0, CARGO_ICON_SIDE, CARGO_ICON_SIDE, 32, SDL_PIXELFORMAT_RGBA32));
    memcpy(icon->pixels, pixels, CARGO_ICON_SIZE);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

bool display_open(Display *display, const DisplayOptions *options, Diagnostics *diag)
{
    *display = (Display){.width = options->width};
    // A small window is no reason to take the compositor away from the rest of the desktop.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!start_video(diag)) {
        return false;
    }
    // An input method would keep keys for itself, or offer accents for one that is held.
    SDL_StopTextInput();
    // The window stays hidden while SDL tries renderers, since each may make it anew.
    int scale = choose_scale(display, options->scale);
    display->window = SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       display->width * scale, ZILCH_SCREEN_HEIGHT * scale,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (display->window) {
        create_renderer(display, options->graphics, diag);
    }
    if (!display->renderer) {
        diag_error(diag, NOWHERE, "cannot open a window: %s", SDL_GetError());
        diag_help(diag, "try -g None, or run with no window: --headless");
        return false;
    }
    if (options->icon) {
        set_icon(display->window, options->icon);
    }
    SDL_SetWindowMinimumSize(display->window, display->width, ZILCH_SCREEN_HEIGHT);
    display_wait_for_refresh(display, true);
    SDL_ShowWindow(display->window);
    display_set_full_screen(display, options->full_screen);
    return true;
}

static void destroy_texture(SDL_Texture **texture)
{
    if (*texture) {
        SDL_DestroyTexture(*texture);
        *texture = NULL;
    }
}

void display_forget_textures(Display *display)
{
    destroy_texture(&display->picture);
    destroy_texture(&display->enlarged);
    destroy_texture(&display->scanlines);
}

void display_close(Display *display)
{
    display_forget_textures(display);
    if (display->renderer) {
        SDL_DestroyRenderer(display->renderer);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
}

// ---- The window's state

void display_wait_for_refresh(Display *display, bool wait)
{
    // The software renderer only imitates the wait, with a timer that is worse than ours.
    if (display->accelerated && wait != display->waits_for_refresh) {
        SDL_RenderSetVSync(display->renderer, wait);
        display->waits_for_refresh = wait;
    }
}

bool display_is_visible(const Display *display)
{
    return !(SDL_GetWindowFlags(display->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

bool display_is_full_screen(const Display *display)
{
    return SDL_GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN;
}

static void place_window(Display *display, SDL_Rect place)
{
    SDL_SetWindowPosition(display->window, place.x, place.y);
    SDL_SetWindowSize(display->window, place.w, place.h);
}

// SDL leaves it to the window manager to enlarge the window. A bare X server, as in a cabinet, has none, and
// would show a corner of the picture. A window there has no frame.
static void enlarge_if_unframed(Display *display)
{
    int frame;
    SDL_Rect screen, *place = &display->unframed;
    if (SDL_GetWindowBordersSize(display->window, &frame, NULL, NULL, NULL) == 0 && frame == 0 &&
        SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(display->window), &screen) == 0) {
        SDL_GetWindowPosition(display->window, &place->x, &place->y);
        SDL_GetWindowSize(display->window, &place->w, &place->h);
        place_window(display, screen);
    }
}

void display_set_full_screen(Display *display, bool full_screen)
{
    if (full_screen) {
        enlarge_if_unframed(display);
    }
    SDL_SetWindowFullscreen(display->window, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (!full_screen && !SDL_RectEmpty(&display->unframed)) {
        place_window(display, display->unframed);
        display->unframed = (SDL_Rect){0};
    }
    SDL_ShowCursor(!full_screen);
}

// ---- Drawing

// Where the picture goes, in the screen's own pixels.
static SDL_Rect place_picture(const Display *display, bool whole_pixels)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(display->renderer, &width, &height);
    double scale = fmin((double)width / display->width, (double)height / ZILCH_SCREEN_HEIGHT);
    scale = whole_pixels && scale >= 1 ? floor(scale) : scale;
    SDL_Rect place = {.w = (int)lround(display->width * scale),
                      .h = (int)lround(ZILCH_SCREEN_HEIGHT * scale)};
    place.x = (width - place.w) / 2;
    place.y = (height - place.h) / 2;
    return place;
}

// Makes sure of a texture of the given size. Returns whether it is a new one, and so is empty.
static bool renew_texture(Display *display, SDL_Texture **texture, Uint32 format, int access, int width,
                          int height)
{
    int old_width, old_height;
    if (*texture && SDL_QueryTexture(*texture, NULL, NULL, &old_width, &old_height) == 0 &&
        old_width == width && old_height == height) {
        return false;
    }
    destroy_texture(texture);
    *texture = SDL_CreateTexture(display->renderer, format, access, width, height);
    return *texture && SDL_SetTextureScaleMode(*texture, SDL_ScaleModeNearest) == 0;
}

// Widens the colours as a screenshot does, which SDL's own conversion does not quite.
void display_fill_texture(SDL_Texture *texture, const uint16_t *picture, int picture_pitch)
{
    void *pixels;
    int width, height, pitch;
    if (SDL_QueryTexture(texture, NULL, NULL, &width, &height) != 0 ||
        SDL_LockTexture(texture, NULL, &pixels, &pitch) != 0) {
        return;
    }
    for (int y = 0; y < height; y++, picture += picture_pitch) {
        uint32_t *row = (void *)((uint8_t *)pixels + y * pitch);
        for (int x = 0; x < width; x++) {
            row[x] = colour_widen(picture[x]);
        }
    }
    SDL_UnlockTexture(texture);
}

// At a scale that is not whole, plain stretching makes some pixels wider than others, and they ripple as the
// game scrolls. So the picture goes to the next whole scale first, and is smoothed down from there: pixels
// come out even, and only the one screen pixel that two of them share is a blend.
static SDL_Texture *prepare_for_stretching(Display *display, SDL_Rect place)
{
    if (!display->accelerated || place.w % display->width == 0) {
        return display->picture;
    }
    int scale = place.w / display->width + 1;
    if (renew_texture(display, &display->enlarged, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                      display->width * scale, ZILCH_SCREEN_HEIGHT * scale)) {
        SDL_SetTextureScaleMode(display->enlarged, SDL_ScaleModeLinear);
    }
    if (!display->enlarged || SDL_SetRenderTarget(display->renderer, display->enlarged) != 0) {
        return display->picture;
    }
    SDL_RenderCopy(display->renderer, display->picture, NULL, NULL);
    SDL_SetRenderTarget(display->renderer, NULL);
    return display->enlarged;
}

// The shadow is a wave that peaks on the last screen row of each of the picture's. Unlike a hard line, it
// makes no bands at a scale that is not whole.
static void draw_scanlines(Display *display, SDL_Rect place)
{
    if (renew_texture(display, &display->scanlines, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 1,
                      place.h)) {
        uint32_t *shadows = memory_new((size_t)place.h, sizeof *shadows);
        for (int y = 0; y < place.h; y++) {
            double wave = (1 + cos(2 * M_PI * (y + 1) * ZILCH_SCREEN_HEIGHT / place.h)) / 2;
            shadows[y] = (uint32_t)lround(UINT8_MAX * SCANLINE_DEPTH * wave) << 24;
        }
        SDL_UpdateTexture(display->scanlines, NULL, shadows, sizeof *shadows);
        SDL_SetTextureBlendMode(display->scanlines, SDL_BLENDMODE_BLEND);
        free(shadows);
    }
    SDL_RenderCopy(display->renderer, display->scanlines, NULL, &place);
}

void display_show(Display *display, const uint16_t *picture, DisplayLook look)
{
    SDL_Rect place = place_picture(display, look.whole_pixels);
    renew_texture(display, &display->picture, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                  display->width, ZILCH_SCREEN_HEIGHT);
    display_fill_texture(display->picture, picture, ZILCH_PICTURE_PITCH);
    SDL_Texture *texture = prepare_for_stretching(display, place);
    SDL_SetRenderDrawColor(display->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(display->renderer);
    SDL_RenderCopy(display->renderer, texture, NULL, &place);
    // A line and its shadow need two rows.
    if (look.scanlines && place.h >= 2 * ZILCH_SCREEN_HEIGHT) {
        draw_scanlines(display, place);
    }
    SDL_RenderPresent(display->renderer);
}
