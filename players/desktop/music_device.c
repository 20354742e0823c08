#include "players/desktop/music_device.h"

#include <SDL.h>

enum { PERIOD_SAMPLES = 1024 };

struct MusicDevice {
    SDL_AudioDeviceID id;
    MusicDeck deck;  // under the device's lock
};

static void fill_with_music(void *context, Uint8 *stream, int size)
{
    music_deck_read(context, (int16_t *)(void *)stream, (size_t)size / sizeof(int16_t));
}

MusicDevice *music_device_open(Diagnostics *diag)
{
    MusicDevice *device = memory_new(1, sizeof *device);
    SDL_AudioSpec format = {
        .freq = ZILCH_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 1,
        .samples = PERIOD_SAMPLES,
        .callback = fill_with_music,
        .userdata = &device->deck,
    };
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, "Zilch");
    if (SDL_Init(SDL_INIT_AUDIO) == 0) {
        device->id = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
    }
    if (!device->id) {
        diag_error(diag, NOWHERE, "cannot open a sound device: %s", SDL_GetError());
        diag_help(diag, "to write the sound to a file instead, add --wav OUT.wav --seconds N");
        music_device_close(device);
        return NULL;
    }
    return device;
}

void music_device_swap(MusicDevice *device, MusicDeck *deck)
{
    SDL_LockAudioDevice(device->id);
    MusicDeck old = device->deck;
    device->deck = *deck;
    *deck = old;
    SDL_UnlockAudioDevice(device->id);
    SDL_PauseAudioDevice(device->id, false);
}

MusicView music_device_view(MusicDevice *device)
{
    SDL_LockAudioDevice(device->id);
    MusicView view = music_view(&device->deck);
    SDL_UnlockAudioDevice(device->id);
    return view;
}

bool music_device_has_gone(const MusicDevice *device)
{
    return SDL_GetAudioDeviceStatus(device->id) == SDL_AUDIO_STOPPED;
}

void music_device_close(MusicDevice *device)
{
    SDL_CloseAudioDevice(device->id);
    SDL_Quit();
    free(device);
}
