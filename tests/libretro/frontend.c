#include "tests/libretro/frontend.h"

#include <dlfcn.h>
#include <stdio.h>

Frontend frontend;

void (*frontend_find(const char *name))(void)
{
    static void *core;
    core = core ? core : dlopen(CORE_PATH, RTLD_NOW);
    void *function = core ? dlsym(core, name) : NULL;
    if (!function) {
        fail_msg("%s", dlerror());
    }
    return (void (*)(void))function;
}

static bool answer(unsigned question, void *data)
{
    switch (question) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT: return *(int *)data == RETRO_PIXEL_FORMAT_XRGB8888;
    case RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT: return (*(int *)data = frontend.state_context) >= 0;
    case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE: return (*(int *)data = frontend.audio_video_enable) >= 0;
    case RETRO_ENVIRONMENT_SET_MESSAGE:
        snprintf(frontend.message, sizeof frontend.message, "%s", ((struct retro_message *)data)->msg);
        return true;
    default: return false;
    }
}

static void show(const void *data, unsigned width, unsigned height, size_t pitch)
{
    assert_true(width == ZILCH_SCREEN_WIDTH && height == ZILCH_SCREEN_HEIGHT);
    for (unsigned y = 0; y < height; y++) {
        const uint32_t *row = (const void *)((const char *)data + y * pitch);
        for (unsigned x = 0; x < width; x++) {
            frontend.picture[y][x] = (row[x] >> 9 & 0x7C00) | (row[x] >> 6 & 0x3E0) | (row[x] >> 3 & 0x1F);
        }
    }
}

static size_t play(const int16_t *stereo, size_t count)
{
    assert_int_equal(count, ZILCH_FRAME_SAMPLES);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(stereo[2 * i], stereo[2 * i + 1]);
        frontend.samples[i] = stereo[2 * i];
    }
    return count;
}

static void poll_pad(void)
{
}

static int16_t read_pad(unsigned port, unsigned device, unsigned index, unsigned id)
{
    return (int16_t)(port == 0 && device == RETRO_DEVICE_JOYPAD && index == 0 && frontend.pad >> id & 1);
}

bool frontend_load(const char *path)
{
    frontend = (Frontend){0};
    CORE(retro_deinit)();
    CORE(retro_set_environment)(answer);
    CORE(retro_set_video_refresh)(show);
    CORE(retro_set_audio_sample_batch)(play);
    CORE(retro_set_input_poll)(poll_pad);
    CORE(retro_set_input_state)(read_pad);
    CORE(retro_init)();
    ZilchBytes file = test_read(path);
    uint8_t *lent = memcpy(test_keep(memory_new(file.size + 1, 1)), file.data, file.size);
    bool loaded =
        CORE(retro_load_game)(&(struct retro_game_info){.path = path, .data = lent, .size = file.size});
    memset(lent, 0xFF, file.size);  // the core may not keep it
    return loaded;
}

void frontend_run(int frames)
{
    while (frames-- > 0) {
        CORE(retro_run)();
    }
}
