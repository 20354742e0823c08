// A small libretro frontend, for what RetroArch cannot be scripted to do.
#ifndef ZILCH_TESTS_FRONTEND_H
#define ZILCH_TESTS_FRONTEND_H

#include <libretro-common/libretro.h>

#include "tests/support/test.h"

#define CORE_PATH (TEST_BUILD_DIR "/zilch_libretro.so")

// One of the core's functions, as in CORE(retro_run)().
#define CORE(name) ((__typeof__(name) *)frontend_find(#name))

typedef struct Frontend {
    unsigned pad;                           // a bit for each RETRO_DEVICE_ID_JOYPAD_
    int state_context, audio_video_enable;  // its answers; negative for a frontend that has none
    char message[256];
    // Of the last frame, in the console's own forms.
    uint16_t picture[ZILCH_SCREEN_HEIGHT][ZILCH_SCREEN_WIDTH];
    int16_t samples[ZILCH_FRAME_SAMPLES];
} Frontend;

extern Frontend frontend;

void (*frontend_find(const char *name))(void);

// Starts the core afresh, and returns whether it took the game.
bool frontend_load(const char *path);

void frontend_run(int frames);

#endif
