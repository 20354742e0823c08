// The sound is a pure function of its state, and no state or file can lead it astray.
#include "core/sound/sound.h"
#include "tests/sound/jukebox.h"

static Sound *new_sound(ZilchBytes songs, ZilchBytes effects)
{
    Sound *sound = test_keep(memory_new(1, sizeof *sound));
    sound_init(sound, songs, effects);
    return sound;
}

static StateWalk walk(Sound *sound, StatePass pass, uint8_t *state)
{
    StateWalk walk = {.pass = pass, .out = state, .in = state};
    sound_walk_state(sound, &walk);
    return walk;
}

static void write_a_port_sometimes(Sound *sound, uint64_t seed)
{
    uint32_t choice = random_below(&seed, 60);
    if (choice < 4) {
        sound_control_song(sound, choice < 3 ? choice : 1);
    } else if (choice < 10) {
        sound_play_effect(sound, random_below(&seed, EFFECTS));
    }
}

// Before each frame, the state goes to a mixer that has been playing something else.
TEST(a_state_cut_at_any_frame_carries_on_exactly)
{
    ZilchBytes songs = jukebox_songs(), effects = jukebox_effects();
    Sound *unbroken = new_sound(songs, effects), *other = new_sound(songs, effects);
    size_t size = walk(unbroken, STATE_MEASURE, NULL).offset;
    uint8_t *state = test_keep(memory_new(size, 1)), *again = test_keep(memory_new(size, 1));
    for (unsigned frame = 0; frame < 200 * SONGS; frame++) {
        int16_t wanted[FRAME], samples[FRAME];
        if (frame % 200 == 0) {
            sound_play_song(unbroken, frame / 200);
        }
        assert_int_equal(walk(unbroken, STATE_WRITE, state).offset, size);
        assert_false(walk(other, STATE_CHECK, state).refused);
        walk(other, STATE_READ, state);
        write_a_port_sometimes(unbroken, frame);
        write_a_port_sometimes(other, frame);
        sound_mix_frame(unbroken, wanted);
        sound_mix_frame(other, samples);
        assert_same_audio(((Audio){samples, FRAME}), ((Audio){wanted, FRAME}));
        walk(unbroken, STATE_WRITE, state);
        walk(other, STATE_WRITE, again);
        assert_true(memcmp(state, again, size) == 0);

        sound_play_song(other, frame % SONGS);
        sound_play_effect(other, LOUD_EFFECT);
        sound_mix_frame(other, samples);
    }
}

// The figures are this code's own, from x86-64. They show that another host or compiler sounds the same.
TEST(every_host_gives_the_same_samples)
{
    Audio nsf = play(jukebox_song(NSF_SONG), 120), vgm = play(jukebox_song(VGM_SONG), 120);
    assert_string_equal(test_format("%08x %08x", test_crc32(nsf.samples, 2 * nsf.count),
                                    test_crc32(vgm.samples, 2 * vgm.count)),
                        "188d1954 d127a61c");
}

// ---- Damage. The sanitizers and the test's time limit are the judges too.

static uint8_t random_damage(uint64_t *seed)
{
    uint32_t value = random_next(seed);
    return value % 4 == 0 ? 0xFF : value % 4 == 1 ? 0 : (uint8_t)(value >> 8);
}

TEST(a_damaged_state_is_refused_or_plays_safely)
{
    Sound *sound = new_sound(jukebox_songs(), jukebox_effects());
    size_t size = walk(sound, STATE_MEASURE, NULL).offset, refused = 0, rounds = 0;
    uint8_t *good = test_keep(memory_new(size, 1)), *state = test_keep(memory_new(size, 1));
    for (unsigned song = 0; song < SONG_KINDS; song++) {
        int16_t samples[FRAME];
        sound_play_song(sound, song);
        sound_mix_frame(sound, samples);
        walk(sound, STATE_WRITE, good);
        // The NSF's chips come after the 6502's 10 KiB of RAM.
        size_t start = song == NSF_SONG ? 10 << 10 : 0, span = song == VGS_SONG ? 160 : 800;
        for (uint64_t round = 0; round < 300; round++, rounds++) {
            uint64_t seed = round;
            memcpy(state, good, size);
            for (int i = 0; i < 6; i++) {
                size_t at = i ? start + random_below(&seed, span) : random_below(&seed, 40);
                state[at] = random_damage(&seed);
            }
            if (walk(sound, STATE_CHECK, state).refused) {
                refused++;
                continue;
            }
            walk(sound, STATE_READ, state);
            sound_mix_frame(sound, samples);
            sound_mix_frame(sound, samples);
        }
    }
    assert_in_range(refused, 1, rounds - 100);
}

// Returns whether it was still playing after a few frames.
static bool survives(ZilchMusic *memory, ZilchBytes file)
{
    ZilchMusic *music = zilch_music_init(memory, file);
    assert_true(zilch_music_check(file) == ZILCH_MUSIC_OK || zilch_music_has_ended(music));
    assert_true(zilch_music_intro_length(file) <= zilch_music_length(file));
    zilch_music_missing_chip(file);
    for (int frame = 0; frame < 12; frame++) {
        int16_t samples[FRAME];
        ZilchMusicChannel channels[ZILCH_MAX_MUSIC_CHANNELS];
        bool ended = zilch_music_has_ended(music);
        zilch_music_render(music, samples);
        assert_true(!ended || !sounding_length((Audio){samples, FRAME}));
        for (size_t i = zilch_music_channels(music, channels); i-- > 0;) {
            assert_true(channels[i].level <= ZILCH_MAX_VOLUME);
        }
    }
    return !zilch_music_has_ended(music);
}

TEST(a_damaged_or_cut_file_ends_or_plays_safely)
{
    ZilchMusic *memory = new_player((ZilchBytes){0});
    for (unsigned song = 0; song < SONG_KINDS; song++) {
        ZilchBytes good = jukebox_song(song);
        unsigned survivors = 0, rounds = 120;
        for (uint64_t round = 0; round < rounds; round++) {
            uint64_t seed = round;
            Buffer file = {0};
            buffer_append(&file, good.data, round % 4 ? good.size : 1 + random_below(&seed, 300));
            for (int i = 0; i < 6; i++) {
                size_t at = random_below(&seed, i < 2 ? 0x100 : 0x800) % file.size;
                file.data[at] = random_damage(&seed);
            }
            survivors += survives(memory, kept(file));
        }
        assert_in_range(survivors, 1, rounds - 1);
    }
}

TEST(any_writes_to_the_chips_play_safely)
{
    static const struct {
        unsigned first, count;
    } registers[] = {{AY, 16},    {SN, 1},     {SCC + 0x70, 0x20}, {NES, 0x18},
                     {VRC6_1, 4}, {VRC6_2, 3}, {VRC6_SAW, 3}};
    ZilchMusic *memory = new_player((ZilchBytes){0});
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        Tune tune = {0};
        for (int i = 0; i < 600; i++) {
            size_t chip = 3 * (round % 2) + random_below(&seed, 4);
            unsigned address = registers[chip].first + random_below(&seed, registers[chip].count);
            tune_write(&tune, address, random_damage(&seed));
            tune_wait(&tune, i % 40 == 0);
        }
        assert_true(survives(memory, round % 2 ? as_nsf(&tune) : as_vgm(&tune)));
        buffer_free(&tune);
    }
}
