#include "players/desktop/music_deck.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/interrupt.h"

// The chips' state depends on all that came before, so the only way to a place is to play up to it.
static void wind_to(MusicDeck *deck, uint64_t start)
{
    zilch_music_init(deck->music, deck->file);
    uint64_t place = 0;
    while (place + ZILCH_FRAME_SAMPLES <= start && !zilch_music_has_ended(deck->music) &&
           !interrupt_requested()) {
        zilch_music_render(deck->music, deck->frame);
        place += ZILCH_FRAME_SAMPLES;
    }
    zilch_music_set_speed(deck->music, deck->plan.speed);
    deck->elapsed = 100 * place;
    deck->skipped_loops = zilch_music_loops(deck->music);
}

MusicDeck music_deck_open(ZilchBytes file, MusicPlan plan)
{
    MusicDeck deck = {.file = file, .plan = plan, .music = memory_new(1, zilch_music_size())};
    wind_to(&deck, plan.start);
    return deck;
}

void music_deck_close(MusicDeck *deck)
{
    free(deck->music);
    *deck = (MusicDeck){0};
}

static void render_frame(MusicDeck *deck)
{
    if (deck->plan.restarts && zilch_music_has_ended(deck->music)) {
        wind_to(deck, 0);
    }
    if (!zilch_music_has_ended(deck->music)) {
        deck->elapsed += (uint64_t)deck->plan.speed * ZILCH_FRAME_SAMPLES;
    }
    zilch_music_render(deck->music, deck->frame);
    deck->unread = ZILCH_FRAME_SAMPLES;
    if (deck->plan.passes && music_deck_pass(deck) > deck->plan.passes && !deck->fading) {
        zilch_music_fade(deck->music);
        deck->fading = true;
    }
}

bool music_deck_has_ended(const MusicDeck *deck)
{
    return !deck->music || (deck->plan.limit && deck->heard == deck->plan.limit) ||
           (zilch_music_has_ended(deck->music) && !deck->unread && !deck->plan.restarts);
}

void music_deck_read(MusicDeck *deck, int16_t *samples, size_t count)
{
    while (count && !music_deck_has_ended(deck)) {
        if (!deck->unread) {
            render_frame(deck);
        }
        size_t step = count < deck->unread ? count : deck->unread;
        if (deck->plan.limit && step > deck->plan.limit - deck->heard) {
            step = (size_t)(deck->plan.limit - deck->heard);
        }
        memcpy(samples, deck->frame + ZILCH_FRAME_SAMPLES - deck->unread, step * sizeof *samples);
        deck->unread -= step;
        deck->heard += step;
        samples += step;
        count -= step;
    }
    memset(samples, 0, count * sizeof *samples);
}

uint64_t music_deck_place(const MusicDeck *deck)
{
    uint64_t elapsed = deck->elapsed / 100, length = zilch_music_length(deck->file);
    if (!length || elapsed < length) {
        return elapsed;
    }
    uint64_t intro = zilch_music_intro_length(deck->file);
    return zilch_music_loops(deck->music) ? intro + (elapsed - intro) % (length - intro) : length;
}

uint32_t music_deck_pass(const MusicDeck *deck)
{
    return zilch_music_loops(deck->music) - deck->skipped_loops + 1;
}

void music_deck_warn_of_damage(const MusicDeck *deck, const char *path, Diagnostics *diag)
{
    if (!deck->music || !zilch_music_has_ended(deck->music) || deck->fading) {
        return;
    }
    uint64_t elapsed = deck->elapsed / 100, length = zilch_music_length(deck->file);
    if (zilch_music_kind(deck->file) == ZILCH_MUSIC_NSF) {
        diag_warning(diag, place_file(path), "the song's program crashes at %s", music_time(elapsed).text);
    } else if (elapsed + ZILCH_SAMPLE_RATE < length) {
        diag_warning(diag, place_file(path), "the song breaks off at %s, though its header gives %s",
                     music_time(elapsed).text, music_time(length).text);
    } else {
        return;
    }
    diag_help(diag, "the file is damaged: export or copy it again");
}

MusicTime music_time(uint64_t samples)
{
    MusicTime time;
    uint64_t tenths = samples / (ZILCH_SAMPLE_RATE / 10);
    snprintf(time.text, sizeof time.text, "%" PRIu64 ":%02u.%u", tenths / 600, (unsigned)(tenths / 10 % 60),
             (unsigned)(tenths % 10));
    return time;
}
