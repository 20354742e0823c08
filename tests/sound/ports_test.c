// Music and effects as a game controls them, through the ports of a whole console.
#include "tests/sound/jukebox.h"

enum { SONG = 0xE0, CONTROL = 0xE1, PLAY_EFFECT = 0xF0, STOP_EFFECT = 0xF1, IS_PLAYING = 0xF2 };
enum { PAUSE, RESUME, FADE };
enum { RESET = ZILCH_BUTTON_START | ZILCH_BUTTON_SELECT | ZILCH_BUTTON_A | ZILCH_BUTTON_B };

// Once a frame, the game asks its host for ports and values, writes them, and hands back register A.
static const uint8_t rom[ZILCH_BANK_SIZE] = {
    0xDB, 1,    0xB7, 0x28, 9,           // next: in a,(1), or a, jr z,wait
    0x4F, 0xDB, 1,    0xED, 0x79,        // ld c,a, in a,(1), out (c),a
    0xD3, 1,    0x18, 0xF2,              // out (1),a, jr next
    0x3A, 0x07, 0x9F, 0x17, 0x30, 0xFA,  // wait: for the vertical blank
    0x18, 0xEA,                          // jr next
};

static struct {
    ZilchConsole *console;
    uint8_t orders[32], answer;
    size_t given, taken;
} game;

static uint8_t give_order(void *context, uint8_t port)
{
    (void)context, (void)port;
    return game.taken < game.given ? game.orders[game.taken++] : 0;
}

static void take_answer(void *context, uint8_t port, uint8_t value)
{
    (void)context, (void)port;
    game.answer = value;
}

static void start_game_with(ZilchBytes songs, ZilchBytes effects)
{
    ZilchPackage package = {{rom, sizeof rom}, songs, effects};
    ZilchHost host = {.read_port = give_order, .write_port = take_answer};
    void *memory = memset(test_keep(memory_new(1, zilch_console_size())), 0xA5, zilch_console_size());
    game.console = zilch_console_init(memory, &package, &host);
    game.given = game.taken = 0;
}

static void start_game(void)
{
    start_game_with(jukebox_songs(), jukebox_effects());
}

// The game makes the write in its next frame.
static void out(uint8_t port, uint8_t value)
{
    game.orders[game.given++] = port;
    game.orders[game.given++] = value;
}

static Audio run(size_t frames)
{
    int16_t *samples = test_keep(memory_new(frames * FRAME, sizeof *samples));
    for (size_t frame = 0; frame < frames; frame++) {
        zilch_console_run_frame(game.console, 0);
        memcpy(samples + frame * FRAME, zilch_console_samples(game.console), FRAME * sizeof *samples);
        assert_int_equal(game.taken, game.given);
        game.given = game.taken = 0;
    }
    return (Audio){samples, frames * FRAME};
}

static Audio scaled(Audio audio, int percent)
{
    int16_t *samples = test_keep(memory_new(audio.count, sizeof *samples));
    for (size_t i = 0; i < audio.count; i++) {
        samples[i] = (int16_t)(audio.samples[i] * percent / 100);
    }
    return (Audio){samples, audio.count};
}

// ---- Music

TEST(a_pause_holds_a_song_still_and_a_resume_carries_on)
{
    start_game();
    assert_silent(run(2));
    for (unsigned song = 0; song < SONG_KINDS; song++) {
        Audio whole = play(jukebox_song(song), 30);
        assert_true(loudness(whole) > 1000);
        out(SONG, song);
        assert_same_audio(run(11), frames_of(whole, 0, 11));
        out(CONTROL, PAUSE);
        assert_silent(run(3));
        out(CONTROL, RESUME);
        assert_same_audio(run(9), frames_of(whole, 11, 9));
        out(CONTROL, 3);
        out(SONG, SONGS);  // there is no such song
        assert_same_audio(run(10), frames_of(whole, 20, 10));
        out(CONTROL, FADE);
        out(CONTROL, PAUSE);  // the next song starts with neither
    }
}

TEST(an_nsf_or_vgm_fades_a_percent_a_frame_and_then_pauses)
{
    start_game();
    for (unsigned song = NSF_SONG; song <= VGM_SONG; song++) {
        Audio whole = play(jukebox_song(song), 120);
        out(SONG, song);
        out(CONTROL, FADE);
        assert_same_audio(frames_of(run(10), 9, 1), scaled(frames_of(whole, 9, 1), 90));
        out(CONTROL, PAUSE);
        out(CONTROL, FADE);  // it starts again, on resuming
        assert_silent(run(2));
        out(CONTROL, RESUME);
        for (int frame = 0; frame < 100; frame++) {
            assert_same_audio(run(1), scaled(frames_of(whole, 10 + frame, 1), 99 - frame));
        }
        assert_silent(run(5));
        out(CONTROL, RESUME);
        assert_same_audio(run(10), frames_of(whole, 110, 10));
    }
}

TEST(a_vgs_song_fades_for_good)
{
    ZilchBytes song = compiled("Ch0 @2 %100 | a1");
    start_game_with(dat_of(ZILCH_MUSIC_DAT_SIGNATURE, &song, 1), (ZilchBytes){0});
    out(SONG, 0);
    out(CONTROL, FADE);
    run(100);
    out(CONTROL, FADE);  // it does not start again
    assert_int_equal(100 * FRAME + sounding_length(run(180)), 2 * 101376);
    out(CONTROL, RESUME);
    assert_silent(run(2));
}

TEST(nothing_resumes_after_an_end_a_reset_or_an_unplayable_entry)
{
    start_game();
    out(SONG, SHORT_SONG);
    assert_int_equal(sounding_length(run(10)), 2 * (SECOND / 16));
    out(CONTROL, RESUME);
    assert_silent(run(2));

    out(SONG, VGS_SONG);
    assert_true(sounding_length(run(2)) > 0);
    out(SONG, UNPLAYABLE_SONG);
    out(CONTROL, RESUME);
    assert_silent(run(2));

    out(SONG, VGS_SONG);
    out(PLAY_EFFECT, LOUD_EFFECT);
    run(2);
    zilch_console_run_frame(game.console, RESET);
    out(CONTROL, RESUME);
    assert_silent(run(2));
}

// ---- Effects

static bool is_playing(uint8_t effect)
{
    out(IS_PLAYING, effect);
    run(1);
    assert_true(game.answer <= 1);
    return game.answer;
}

TEST(an_effect_plays_once_restarts_and_stops)
{
    start_game();
    out(PLAY_EFFECT, RAMP_EFFECT);
    Audio audio = run(3);
    assert_int_equal(sounding_length(audio), RAMP_SAMPLES);
    for (int i = 0; i < RAMP_SAMPLES; i++) {
        assert_int_equal(audio.samples[i], -30000 + 41 * i);
    }
    assert_false(is_playing(RAMP_EFFECT));
    out(PLAY_EFFECT, RAMP_EFFECT);
    assert_true(is_playing(RAMP_EFFECT));
    out(PLAY_EFFECT, RAMP_EFFECT);
    out(CONTROL, PAUSE);
    assert_same_audio(run(1), frames_of(audio, 0, 1));
    out(STOP_EFFECT, RAMP_EFFECT);
    assert_false(is_playing(RAMP_EFFECT));
    out(PLAY_EFFECT, NEGATIVE_EFFECT);  // exactly a frame long
    run(1);
    assert_false(is_playing(NEGATIVE_EFFECT));
}

TEST(empty_absent_and_odd_effects)
{
    start_game();
    out(PLAY_EFFECT, EMPTY_EFFECT);
    out(PLAY_EFFECT, 255);
    assert_silent(run(1));
    out(PLAY_EFFECT, EMPTY_EFFECT);
    assert_false(is_playing(EMPTY_EFFECT));
    out(PLAY_EFFECT, ODD_EFFECT);
    assert_int_equal(sounding_length(run(1)), 1);
}

static int clamped(int value)
{
    return value < INT16_MIN ? INT16_MIN : value > INT16_MAX ? INT16_MAX : value;
}

TEST(the_mix_has_the_hosts_volumes_and_is_clamped_after_each_effect)
{
    start_game();
    Audio music = play(jukebox_song(VGM_SONG), 1);
    for (int volume = 0; volume <= 100; volume++) {
        int music_volume = volume * 37 % 101;
        zilch_console_set_volumes(game.console, music_volume, volume);
        out(SONG, VGM_SONG);
        out(PLAY_EFFECT, NEGATIVE_EFFECT);
        out(PLAY_EFFECT, LOUD_EFFECT);
        out(PLAY_EFFECT, RAMP_EFFECT);
        Audio audio = run(1);
        for (int i = 0; i < FRAME; i++) {
            int mix = clamped(music.samples[i] * music_volume / 100 + (-30000 + 41 * i) * volume / 100);
            assert_int_equal(audio.samples[i],
                             clamped(clamped(mix + LOUD * volume / 100) - LOUD * volume / 100));
        }
    }
}

TEST(entries_past_the_end_of_a_dat_are_absent)
{
    ZilchBytes songs = jukebox_songs(), effects = jukebox_effects();
    songs.size--;
    effects.size--;
    start_game_with(songs, effects);
    out(SONG, SHORT_SONG);
    out(PLAY_EFFECT, ODD_EFFECT);
    assert_silent(run(1));
    out(PLAY_EFFECT, LOUD_EFFECT);
    assert_true(is_playing(LOUD_EFFECT));

    start_game_with(effects, songs);  // each has the other's signature
    out(SONG, 0);
    out(PLAY_EFFECT, 0);
    assert_silent(run(1));
}

// ---- The whole program and the whole state

TEST(playing_a_game_warns_of_a_song_that_cannot_be_played)
{
    ZilchBytes parts[] = {{rom, sizeof rom}, jukebox_songs(), jukebox_effects()};
    Buffer package = {0};
    buffer_append(&package, ZILCH_PACKAGE_SIGNATURE, sizeof ZILCH_PACKAGE_SIGNATURE);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_append_le32(&package, (uint32_t)parts[i].size);
        buffer_append(&package, parts[i].data, parts[i].size);
    }
    test_write("game.pkg", package.data, package.size);
    buffer_free(&package);
    Run run = ZILCH("run", "game.pkg", "--headless", "--frames", "1");
    assert_succeeded(run);
    assert_contains(run.err, "song 3 will be silent");
}

TEST(a_consoles_state_holds_its_sound)
{
    for (unsigned song = 0; song < SONG_KINDS; song++) {
        start_game();
        size_t size = zilch_console_state_size(game.console);
        uint8_t *state = test_keep(memory_new(size, 1));
        out(SONG, song);
        out(PLAY_EFFECT, LOUD_EFFECT);
        out(CONTROL, FADE);
        run(15);
        assert_int_equal(zilch_console_state_size(game.console), size);
        zilch_console_write_state(game.console, state);
        Audio rest = run(20);
        start_game();
        assert_int_equal(zilch_console_read_state(game.console, (ZilchBytes){state, size}), ZILCH_STATE_OK);
        assert_same_audio(run(20), rest);
    }
}
