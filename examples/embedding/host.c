// A player of your own around Zilch's library: a window, sound, keys, a pad, saves, and a port on which the
// game unlocks achievements. It plays the game.pkg that is beside it. SPDX-License-Identifier: MIT-0
#include <SDL.h>
#include <stdio.h>
#include <zilch.h>

#ifdef _WIN32
#include <windows.h>
#endif

#include "achievements.h"

#define STUDIO "Example Studio"
#define TITLE "Example Game"

// The game sends an index of this list to the port.
enum { ACHIEVEMENT_PORT = 0x10 };
static const char *const achievement_names[] = {"FIRST_VISIT", "WELCOME_BACK", "PRESSED_A"};

enum { PATH_SIZE = 4096, WINDOW_SCALE = 3, FRAME_BYTES = ZILCH_FRAME_SAMPLES * sizeof(int16_t) };
enum { MOST_QUEUED_FRAMES = 6, MOST_LATE_MS = 100 };

// ---- What the console asks of its host

typedef struct Saves {
    char *folder;
    void *loaded;  // the last file's bytes
} Saves;

static void write_port(void *context, uint8_t port, uint8_t value)
{
    (void)context;
    if (port == ACHIEVEMENT_PORT && value < SDL_arraysize(achievement_names)) {
        achievements_unlock(achievement_names[value]);
    }
}

static void name_save(char *path, const Saves *saves, unsigned save, const char *extension)
{
    if (save == ZILCH_SAVE_MAIN) {
        SDL_snprintf(path, PATH_SIZE, "%ssave.%s", saves->folder, extension);
    } else {
        SDL_snprintf(path, PATH_SIZE, "%ssave%03u.%s", saves->folder, save, extension);
    }
}

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    Saves *saves = context;
    char path[PATH_SIZE];
    name_save(path, saves, save, "dat");
    SDL_free(saves->loaded);
    content->data = saves->loaded = SDL_LoadFile(path, &content->size);
    return saves->loaded;
}

static bool replace_file(const char *from, const char *to)
{
#ifdef _WIN32
    Uint16 *wide_from = SDL_iconv_utf8_ucs2(from), *wide_to = SDL_iconv_utf8_ucs2(to);
    bool moved = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);
    SDL_free(wide_from);
    SDL_free(wide_to);
    return moved;
#else
    return rename(from, to) == 0;
#endif
}

// The old save stays until the new one is whole.
static bool store(void *context, unsigned save, ZilchBytes content)
{
    char part[PATH_SIZE], path[PATH_SIZE];
    name_save(part, context, save, "part");
    name_save(path, context, save, "dat");
    SDL_RWops *file = SDL_RWFromFile(part, "wb");
    if (!file) {
        return false;
    }
    bool written = SDL_RWwrite(file, content.data, 1, content.size) == content.size;
    return SDL_RWclose(file) == 0 && written && replace_file(part, path);
}

// ---- The window

static uint8_t read_buttons(SDL_GameController *pad)
{
    static const struct {
        uint8_t button;
        SDL_Scancode key;
        SDL_GameControllerButton pad_button;
    } bindings[] = {
        {ZILCH_BUTTON_UP, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
        {ZILCH_BUTTON_DOWN, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
        {ZILCH_BUTTON_LEFT, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
        {ZILCH_BUTTON_RIGHT, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
        {ZILCH_BUTTON_START, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_START},
        {ZILCH_BUTTON_SELECT, SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_BACK},
        {ZILCH_BUTTON_A, SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_A},
        {ZILCH_BUTTON_B, SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_B},
    };
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    uint8_t buttons = 0;
    for (size_t i = 0; i < SDL_arraysize(bindings); i++) {
        if (keys[bindings[i].key] || (pad && SDL_GameControllerGetButton(pad, bindings[i].pad_button))) {
            buttons |= bindings[i].button;
        }
    }
    return buttons;
}

// Returns false once the person has quit.
static bool handle_events(SDL_GameController **pad)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if (event.type == SDL_CONTROLLERDEVICEADDED) {
            *pad = SDL_GameControllerOpen(event.cdevice.which);
        }
    }
    return true;
}

// After a long delay the game goes on from where it was, and does not hurry.
static void wait_for_frame(double *due_ms)
{
    double now_ms = (double)SDL_GetTicks64();
    *due_ms = SDL_max(*due_ms, now_ms - MOST_LATE_MS) + 1000.0 / ZILCH_FRAME_RATE;
    if (*due_ms > now_ms) {
        SDL_Delay((Uint32)(*due_ms - now_ms));
    }
}

static void play(ZilchConsole *console, SDL_Renderer *renderer)
{
    SDL_RenderSetLogicalSize(renderer, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT);
    SDL_Texture *picture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB555, SDL_TEXTUREACCESS_STREAMING,
                                             ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT);
    SDL_AudioSpec sound = {.freq = ZILCH_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = 1024};
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(NULL, 0, &sound, NULL, 0);
    SDL_PauseAudioDevice(speaker, 0);

    SDL_GameController *pad = NULL;
    for (double due_ms = 0; handle_events(&pad); wait_for_frame(&due_ms)) {
        zilch_console_run_frame(console, read_buttons(pad));
        achievements_poll();
        if (SDL_GetQueuedAudioSize(speaker) < MOST_QUEUED_FRAMES * FRAME_BYTES) {
            SDL_QueueAudio(speaker, zilch_console_samples(console), FRAME_BYTES);
        }
        SDL_UpdateTexture(picture, NULL, zilch_console_picture(console),
                          ZILCH_PICTURE_PITCH * sizeof(uint16_t));
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, picture, NULL, NULL);
        SDL_RenderPresent(renderer);
    }
}

_Noreturn static void fail(const char *cause)
{
    fprintf(stderr, "%s: %s\n", TITLE, cause);
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, TITLE, cause, NULL);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    achievements_start();  // before the window, for the sake of a store's overlay

    char path[PATH_SIZE], *folder = SDL_GetBasePath();
    SDL_snprintf(path, sizeof path, "%sgame.pkg", folder ? folder : "");
    SDL_free(folder);
    size_t size;
    uint8_t *game = SDL_LoadFile(path, &size);
    void *memory = SDL_malloc(zilch_console_size());
    Saves saves = {.folder = SDL_GetPrefPath(STUDIO, TITLE)};
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (!game || !memory || !saves.folder || SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
        SDL_CreateWindowAndRenderer(WINDOW_SCALE * ZILCH_SCREEN_WIDTH, WINDOW_SCALE * ZILCH_SCREEN_HEIGHT,
                                    SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        fail(SDL_GetError());
    }
    SDL_SetWindowTitle(window, TITLE);

    ZilchPackage package;
    ZilchPackageStatus status = zilch_package_parse(&package, (ZilchBytes){game, size});
    if (status != ZILCH_PACKAGE_OK) {
        fail(zilch_package_status_text(status));
    }
    ZilchHost host = {.context = &saves, .write_port = write_port, .load = load, .save = store};
    play(zilch_console_init(memory, &package, &host), renderer);
    SDL_Quit();
    return EXIT_SUCCESS;
}
