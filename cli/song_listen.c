#include "cli/song_listen.h"

#include <sys/stat.h>
#include <time.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "cli/song_file.h"
#include "core/bytes.h"
#include "players/desktop/music_device.h"

enum { TURN_NANOSECONDS = 40000000 };

// What changes when a file is saved, in place or by a rename. It is all zeros while there is no file.
typedef struct Stamp {
    ino_t node;
    off_t size;
    struct timespec changed;
} Stamp;

typedef struct Listener {
    const char *path;
    MusicPlan plan;
    Diagnostics *diag;
    MusicDevice *device;
    MusicDisplay display;
    Buffer song;  // that the device is playing
    Stamp loaded, last_seen;
} Listener;

static Stamp stamp_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (Stamp){status.st_ino, status.st_size, status.st_ctim} : (Stamp){0};
}

static bool stamps_match(Stamp a, Stamp b)
{
    return a.node == b.node && a.size == b.size && a.changed.tv_sec == b.changed.tv_sec &&
           a.changed.tv_nsec == b.changed.tv_nsec;
}

// An editor saves in several steps, so the file must have stayed as it is for a turn.
static bool was_saved(Listener *listener)
{
    Stamp now = stamp_of(listener->path), before = listener->last_seen;
    listener->last_seen = now;
    if (!now.size || !stamps_match(now, before) || stamps_match(now, listener->loaded)) {
        return false;
    }
    listener->loaded = now;
    return true;
}

// A song that does not reach `place` gets a deck that has no song.
static MusicDeck open_at(const Buffer *song, MusicPlan plan, uint64_t place)
{
    plan.start = place;
    MusicDeck deck = music_deck_open(buffer_bytes(song), plan);
    if (zilch_music_has_ended(deck.music)) {
        music_deck_close(&deck);
    }
    return deck;
}

static void stop_song(Listener *listener)
{
    MusicDeck deck = {0};
    music_device_swap(listener->device, &deck);
    music_display_erase(&listener->display);
    music_deck_warn_of_damage(&deck, listener->path, listener->diag);
    music_deck_close(&deck);
    buffer_free(&listener->song);
}

// The old song plays on meanwhile, and still does if the new one has errors.
static void reload(Listener *listener)
{
    music_display_erase(&listener->display);
    Diagnostics diag = {.deliver = listener->diag->deliver};  // each save gets its own allowance of messages
    Buffer song = {0};
    if (song_file_read(listener->path, &song, &diag)) {
        MusicView view = music_device_view(listener->device);
        const uint64_t places[] = {view.ended ? listener->plan.start : view.place, listener->plan.start, 0};
        MusicDeck deck = {0};
        for (size_t i = 0; i < COUNT_OF(places) && !deck.music; i++) {
            deck = open_at(&song, listener->plan, places[i]);
        }
        diag_info(&diag, "%s was saved: playing from %s", listener->path, music_time(deck.plan.start).text);
        music_device_swap(listener->device, &deck);
        music_deck_close(&deck);
        buffer_free(&listener->song);
        listener->song = song;
    } else {
        diag_info(&diag, "waiting for %s to be saved again", listener->path);
    }
    diag_free(&diag);
}

static bool attend(Listener *listener, bool watch)
{
    while (!interrupt_requested()) {
        if (music_device_has_gone(listener->device)) {
            music_display_erase(&listener->display);
            return diag_error(listener->diag, NOWHERE, "the sound device has gone");
        }
        MusicView view = music_device_view(listener->device);
        if (view.ended && !watch) {
            break;
        }
        if (view.ended && listener->song.size) {
            stop_song(listener);
            diag_info(listener->diag, "the song has ended: waiting for %s to be saved", listener->path);
        }
        music_display_draw(&listener->display, &view);
        if (watch && was_saved(listener)) {
            reload(listener);
        }
        nanosleep(&(struct timespec){.tv_nsec = TURN_NANOSECONDS}, NULL);
    }
    return true;
}

static bool open_first_song(Listener *listener, MusicDeck *deck)
{
    if (!song_file_read(listener->path, &listener->song, listener->diag)) {
        return false;
    }
    *deck = music_deck_open(buffer_bytes(&listener->song), listener->plan);
    if (zilch_music_has_ended(deck->music)) {
        diag_error(listener->diag, place_file(listener->path), "the song ends at %s, and -j asks for %s",
                   music_time(music_deck_place(deck)).text, music_time(listener->plan.start).text);
        diag_help(listener->diag, "give -j an earlier time");
        music_deck_close(deck);
        buffer_free(&listener->song);
        return false;
    }
    return true;
}

bool song_listen(const char *path, MusicPlan plan, bool watch, Diagnostics *diag)
{
    Listener listener = {path, plan, diag, .display = music_display_open(), .loaded = stamp_of(path)};
    MusicDeck deck = {0};
    bool opened = open_first_song(&listener, &deck);
    if (!opened && !(watch && file_exists(path) && !file_is_folder(path))) {
        return false;
    }
    listener.device = music_device_open(diag);
    if (!listener.device) {
        music_deck_close(&deck);
        buffer_free(&listener.song);
        return false;
    }
    diag_info(diag, opened ? "playing %s" : "waiting for %s to be saved again", path);
    music_device_swap(listener.device, &deck);
    bool played = attend(&listener, watch);
    stop_song(&listener);
    music_device_close(listener.device);
    return played;
}
