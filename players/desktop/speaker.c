#include "players/desktop/speaker.h"

#include <SDL.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "players/common/sound_queue.h"

enum {
    CHECK_INTERVAL_MS = 500,
    OPENING_PATIENCE_MS = 100,  // most devices open within this, and so get the game's very first sound
    CLOSING_PATIENCE_MS = 1500,
    FAILURE_SIZE = 200,
};

struct Speaker {
    SDL_Thread *keeper;
    SDL_sem *stop, *has_tried, *has_stopped;
    atomic_bool device_added;

    SDL_mutex *lock;  // over the next two
    SoundQueue queue;
    char failure[FAILURE_SIZE];

    char taken_failure[FAILURE_SIZE];
};

Speaker *speaker_new(void)
{
    Speaker *speaker = memory_new(1, sizeof *speaker);
    speaker->stop = memory_checked(SDL_CreateSemaphore(0));
    speaker->has_tried = memory_checked(SDL_CreateSemaphore(0));
    speaker->has_stopped = memory_checked(SDL_CreateSemaphore(0));
    speaker->lock = memory_checked(SDL_CreateMutex());
    return speaker;
}

static void fill_device(void *context, Uint8 *stream, int size)
{
    Speaker *speaker = context;
    SDL_LockMutex(speaker->lock);
    sound_queue_pull(&speaker->queue, (int16_t *)(void *)stream, (size_t)size / sizeof(int16_t));
    SDL_UnlockMutex(speaker->lock);
}

static void note_failure(Speaker *speaker, const char *cause)
{
    SDL_LockMutex(speaker->lock);
    SDL_strlcpy(speaker->failure, cause, sizeof speaker->failure);
    SDL_UnlockMutex(speaker->lock);
}

// Returns 0 on failure.
static SDL_AudioDeviceID open_device(Speaker *speaker)
{
    SDL_AudioSpec format = {
        .freq = ZILCH_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 1,
        .samples = SOUND_DEVICE_PERIOD,
        .callback = fill_device,
        .userdata = speaker,
    };
    if (!SDL_WasInit(SDL_INIT_AUDIO) && SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return 0;
    }
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
    if (device) {
        SDL_PauseAudioDevice(device, false);
    }
    return device;
}

static int keep_device(void *context)
{
    Speaker *speaker = context;
    SDL_AudioDeviceID device = open_device(speaker);
    if (!device) {
        note_failure(speaker, SDL_GetError());
    }
    SDL_SemPost(speaker->has_tried);
    while (SDL_SemWaitTimeout(speaker->stop, CHECK_INTERVAL_MS) == SDL_MUTEX_TIMEDOUT) {
        bool added = atomic_exchange(&speaker->device_added, false);
        if (!device && added) {
            device = open_device(speaker);
        } else if (device && SDL_GetAudioDeviceStatus(device) == SDL_AUDIO_STOPPED) {
            SDL_CloseAudioDevice(device);
            device = open_device(speaker);
            if (!device) {
                note_failure(speaker, "the device has gone");
            }
        }
    }
    SDL_CloseAudioDevice(device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_SemPost(speaker->has_stopped);
    return 0;
}

void speaker_start(Speaker *speaker)
{
    speaker->keeper = memory_checked(SDL_CreateThread(keep_device, "speaker", speaker));
    SDL_SemWaitTimeout(speaker->has_tried, OPENING_PATIENCE_MS);
}

void speaker_play(Speaker *speaker, const int16_t *samples)
{
    SDL_LockMutex(speaker->lock);
    sound_queue_push(&speaker->queue, samples);
    SDL_UnlockMutex(speaker->lock);
}

void speaker_notice_device(Speaker *speaker)
{
    speaker->device_added = true;
}

const char *speaker_take_failure(Speaker *speaker)
{
    SDL_LockMutex(speaker->lock);
    SDL_strlcpy(speaker->taken_failure, speaker->failure, sizeof speaker->taken_failure);
    speaker->failure[0] = '\0';
    SDL_UnlockMutex(speaker->lock);
    return speaker->taken_failure[0] ? speaker->taken_failure : NULL;
}

bool speaker_free(Speaker *speaker)
{
    if (speaker->keeper) {
        SDL_SemPost(speaker->stop);
        if (SDL_SemWaitTimeout(speaker->has_stopped, CLOSING_PATIENCE_MS) != 0) {
            // The thread may yet wake, so it keeps the speaker.
            SDL_DetachThread(speaker->keeper);
            return false;
        }
        SDL_WaitThread(speaker->keeper, NULL);
    }
    SDL_DestroySemaphore(speaker->stop);
    SDL_DestroySemaphore(speaker->has_tried);
    SDL_DestroySemaphore(speaker->has_stopped);
    SDL_DestroyMutex(speaker->lock);
    free(speaker);
    return true;
}
