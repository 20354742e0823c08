// Zilch as a libretro core, for RetroArch and its kin: docs/libretro.md.
#include <libretro-common/libretro.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "players/common/code_memory.h"
#include "players/libretro/save_ram.h"

enum { MESSAGE_FRAMES = 8 * ZILCH_FRAME_RATE, FAST_SAVESTATES = 4 };

typedef struct Game {
    ZilchConsole *console;
    CodeMemory code;
    size_t console_state_size;
    bool has_run;
    SaveRam saves;
    uint32_t pixels[ZILCH_SCREEN_HEIGHT][ZILCH_SCREEN_WIDTH];
    uint8_t memory[];  // the package, and then the console
} Game;

// The interface has no context, so a process has one frontend and one game.
static struct {
    retro_environment_t environment;
    retro_video_refresh_t show;
    retro_audio_sample_batch_t play;
    retro_input_poll_t poll;
    retro_input_state_t input;
} frontend;

static Game *game;

static const struct {
    unsigned id;
    uint8_t bit;
    const char *name;
} buttons[] = {
    {RETRO_DEVICE_ID_JOYPAD_UP, ZILCH_BUTTON_UP, "Up"},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, ZILCH_BUTTON_DOWN, "Down"},
    {RETRO_DEVICE_ID_JOYPAD_LEFT, ZILCH_BUTTON_LEFT, "Left"},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, ZILCH_BUTTON_RIGHT, "Right"},
    {RETRO_DEVICE_ID_JOYPAD_A, ZILCH_BUTTON_A, "A"},
    {RETRO_DEVICE_ID_JOYPAD_B, ZILCH_BUTTON_B, "B"},
    {RETRO_DEVICE_ID_JOYPAD_START, ZILCH_BUTTON_START, "Start"},
    {RETRO_DEVICE_ID_JOYPAD_SELECT, ZILCH_BUTTON_SELECT, "Select"},
};

enum { BUTTON_COUNT = sizeof buttons / sizeof buttons[0] };

// Tells the person, on the screen and in the log. Returns false.
static bool complain(const char *what, const char *why)
{
    static char text[256];
    snprintf(text, sizeof text, "%s: %s", what, why);
    struct retro_log_callback log;
    if (frontend.environment(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &log)) {
        log.log(RETRO_LOG_ERROR, "%s\n", text);
    }
    frontend.environment(RETRO_ENVIRONMENT_SET_MESSAGE, &(struct retro_message){text, MESSAGE_FRAMES});
    return false;
}

// ---- The core

unsigned retro_api_version(void)
{
    return RETRO_API_VERSION;
}

void retro_get_system_info(struct retro_system_info *info)
{
    *info = (struct retro_system_info){
        .library_name = "Zilch", .library_version = ZILCH_VERSION, .valid_extensions = "pkg"};
}

void retro_get_system_av_info(struct retro_system_av_info *info)
{
    *info = (struct retro_system_av_info){
        .geometry = {ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT,
                     (float)ZILCH_SCREEN_WIDTH / ZILCH_SCREEN_HEIGHT},
        .timing = {ZILCH_FRAME_RATE, ZILCH_SAMPLE_RATE},
    };
}

unsigned retro_get_region(void)
{
    return RETRO_REGION_NTSC;
}

void retro_set_environment(retro_environment_t environment)
{
    frontend.environment = environment;
}

void retro_set_video_refresh(retro_video_refresh_t show)
{
    frontend.show = show;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t play)
{
    frontend.play = play;
}

void retro_set_input_poll(retro_input_poll_t poll)
{
    frontend.poll = poll;
}

void retro_set_input_state(retro_input_state_t input)
{
    frontend.input = input;
}

void retro_deinit(void)
{
    retro_unload_game();
}

// ---- The game

static void describe_buttons(void)
{
    static struct retro_input_descriptor descriptors[BUTTON_COUNT + 1];
    for (int i = 0; i < BUTTON_COUNT; i++) {
        descriptors[i] = (struct retro_input_descriptor){
            .device = RETRO_DEVICE_JOYPAD, .id = buttons[i].id, .description = buttons[i].name};
    }
    frontend.environment(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, descriptors);
}

bool retro_load_game(const struct retro_game_info *file)
{
    static const char failure[] = "The game cannot be loaded";
    retro_unload_game();
    if (!file || !file->data) {
        return complain(failure, "Zilch needs a .pkg file");
    }
    ZilchPackage package;
    ZilchPackageStatus status = zilch_package_parse(&package, (ZilchBytes){file->data, file->size});
    if (status != ZILCH_PACKAGE_OK) {
        return complain(failure, zilch_package_status_text(status));
    }
    enum retro_pixel_format format = RETRO_PIXEL_FORMAT_XRGB8888;
    if (!frontend.environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format)) {
        return complain(failure, "this frontend takes no 32-bit pictures");
    }
    game = calloc(1, sizeof *game + file->size + zilch_console_size());
    if (!game) {
        return complain(failure, "there is not enough memory");
    }
    // The frontend's copy of the file lasts only for this call.
    zilch_package_parse(&package, (ZilchBytes){memcpy(game->memory, file->data, file->size), file->size});
    ZilchHost host = save_ram_host(&game->saves);
    game->console = zilch_console_init(game->memory + file->size, &package, &host);
    game->code = code_memory_lend(game->console);
    game->console_state_size = zilch_console_state_size(game->console);
    describe_buttons();
    return true;
}

void retro_unload_game(void)
{
    if (game) {
        code_memory_free(game->code);
        free(game);
        game = NULL;
    }
}

void retro_reset(void)
{
    zilch_console_run_frame(game->console, ZILCH_RESET_BUTTONS);
}

static uint8_t read_pad(void)
{
    frontend.poll();
    uint8_t pad = 0;
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if (frontend.input(0, RETRO_DEVICE_JOYPAD, 0, buttons[i].id)) {
            pad |= buttons[i].bit;
        }
    }
    return pad;
}

static void show_picture(const uint16_t *row)
{
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++, row += ZILCH_PICTURE_PITCH) {
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
            uint32_t colour = row[x];
            uint32_t channels = (colour & 0x7C00) << 6 | (colour & 0x3E0) << 3 | (colour & 0x1F);
            game->pixels[y][x] = channels << 3 | (channels >> 2 & 0x070707);
        }
    }
    frontend.show(game->pixels, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, sizeof game->pixels[0]);
}

static void play_samples(const int16_t *samples)
{
    int16_t stereo[2 * ZILCH_FRAME_SAMPLES];
    for (int i = 0; i < 2 * ZILCH_FRAME_SAMPLES; i++) {
        stereo[i] = samples[i / 2];
    }
    frontend.play(stereo, ZILCH_FRAME_SAMPLES);
}

void retro_run(void)
{
    // The frontend fills the save RAM between loading the game and its first frame.
    if (!game->has_run && !save_ram_is_usable(&game->saves)) {
        complain("The game cannot load or save", "its .srm file is from another program or a later Zilch");
    }
    game->has_run = true;
    zilch_console_run_frame(game->console, read_pad());
    show_picture(zilch_console_picture(game->console));
    play_samples(zilch_console_samples(game->console));
}

void *retro_get_memory_data(unsigned id)
{
    return game && id == RETRO_MEMORY_SAVE_RAM ? &game->saves : NULL;
}

size_t retro_get_memory_size(unsigned id)
{
    return retro_get_memory_data(id) ? sizeof game->saves : 0;
}

// ---- States: the console's, and then the save RAM

size_t retro_serialize_size(void)
{
    return game ? game->console_state_size + sizeof game->saves : 0;
}

bool retro_serialize(void *data, size_t size)
{
    if (!game || size < retro_serialize_size()) {
        return false;
    }
    zilch_console_write_state(game->console, data);
    memcpy((uint8_t *)data + game->console_state_size, &game->saves, sizeof game->saves);
    return true;
}

// Run-ahead and netplay take back frames that never happened, and so what was saved in them. A person who
// goes back to an old state keeps their newer saves.
static bool is_taking_back_frames(void)
{
    int answer = 0;
    if (frontend.environment(RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT, &answer)) {
        return answer != RETRO_SAVESTATE_CONTEXT_NORMAL;
    }
    return frontend.environment(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &answer) &&
           answer & FAST_SAVESTATES;
}

bool retro_unserialize(const void *data, size_t size)
{
    if (!game) {
        return false;
    }
    ZilchStateStatus status = zilch_console_read_state(game->console, (ZilchBytes){data, size});
    if (status != ZILCH_STATE_OK) {
        return complain("The state cannot be loaded", zilch_state_status_text(status));
    }
    if (size >= retro_serialize_size() && is_taking_back_frames()) {
        memcpy(&game->saves, (const uint8_t *)data + game->console_state_size, sizeof game->saves);
    }
    return true;
}

// ---- What every core must define, and this one has no use for

void retro_init(void)
{
}

void retro_set_audio_sample(retro_audio_sample_t play)
{
    (void)play;
}

void retro_set_controller_port_device(unsigned port, unsigned device)
{
    (void)port, (void)device;
}

bool retro_load_game_special(unsigned type, const struct retro_game_info *info, size_t count)
{
    (void)type, (void)info, (void)count;
    return false;
}

void retro_cheat_reset(void)
{
}

void retro_cheat_set(unsigned index, bool enabled, const char *code)
{
    (void)index, (void)enabled, (void)code;
}
