// The VGS synthesiser: its waves, its vector code beside the manual's plain rule, and damaged .bgm files.
#include "core/sound/vgs_waves.h"
#include "tests/sound/hearing.h"

static VgsWaves waves;

static Buffer bgm_header(void)
{
    Buffer file = {0};
    buffer_printf(&file, ZILCH_BGM_SIGNATURE);
    buffer_fill(&file, 0, BGM_HEADER_SIZE - file.size);
    return file;
}

// A square wave that sounds for 100 ticks.
static Buffer bgm_with_a_note(void)
{
    Buffer file = bgm_header();
    APPEND(&file, BGM_MASTER, 10, BGM_VOLUME, 10, BGM_KEY_ON, 2, 48, BGM_WAIT_8, 100);
    return file;
}

TEST(the_waves_are_the_originals)
{
    const uint32_t checksums[VGS_TONES] = {0x6f178efd, 0xab3a1079, 0x4c60176f, 0x2400b8f0};
    for (VgsTone tone = 0; tone < VGS_TONES; tone++) {
        Buffer joined = {0};
        for (unsigned key = 0; key < BGM_KEYS; key++) {
            VgsWave wave = vgs_wave(&waves, tone, key);
            buffer_append(&joined, wave.samples, wave.length);
        }
        assert_int_equal(test_crc32(joined.data, joined.size), checksums[tone]);
        buffer_free(&joined);
    }
}

// ---- A tick at a time, as docs/sound-hardware.md gives it

typedef struct PlainChannel {
    int active, held, tone, key, volume, attack, release, age, phase, slide, slide_count;
} PlainChannel;

typedef struct Plain {
    PlainChannel channels[BGM_CHANNELS];
    int master, fade, fade_count;
} Plain;

static int16_t plain_tick(Plain *synth)
{
    int mix = 0;
    for (PlainChannel *c = synth->channels; c < synth->channels + BGM_CHANNELS; c++) {
        if (!c->active) {
            continue;
        }
        VgsWave wave = vgs_wave(&waves, c->tone < 3 ? c->tone : 3, c->key % BGM_KEYS);
        c->phase %= (int)wave.length;
        int sample = (int)wave.samples[c->phase], ramp = c->held ? c->attack : c->release;
        int percent = c->age < ramp ? ++c->age * 100 / ramp : 100;
        c->phase += 2;
        mix += sample * c->volume * synth->master * (c->held ? percent : 100 - percent) / 100;
        mix = (mix < INT16_MIN ? INT16_MIN : mix > INT16_MAX ? INT16_MAX : mix) * (100 - synth->fade) / 100;
        if (c->slide && ++c->slide_count > c->slide) {
            c->slide_count = 0;
            c->key -= c->key != 0;
        }
    }
    if (synth->fade && synth->fade < 100 && ++synth->fade_count == 1024) {
        synth->fade_count = 0;
        synth->fade++;
    }
    return (int16_t)mix;
}

static int random_size(uint64_t *seed, unsigned bits)
{
    uint32_t limit = 2U << random_below(seed, bits);
    return (int)random_below(seed, limit);
}

// Writes an event to the file, and applies it to the plain synthesiser.
static void add_random_event(Buffer *file, Plain *synth, uint64_t *seed)
{
    static const BgmEvent events[] = {BGM_ATTACK, BGM_RELEASE, BGM_VOLUME,  BGM_MASTER,
                                      BGM_KEY_ON, BGM_KEY_ON,  BGM_KEY_OFF, BGM_SLIDE};
    BgmEvent event = events[random_below(seed, COUNT_OF(events))];
    unsigned number = random_below(seed, BGM_CHANNELS);
    PlainChannel *c = &synth->channels[number];
    int operand = random_size(seed, bgm_operand_size(event) == 2 ? 16 : 8);
    switch (event) {
    case BGM_ATTACK: c->attack = operand; break;
    case BGM_RELEASE: c->release = operand; break;
    case BGM_VOLUME: c->volume = operand; break;
    case BGM_MASTER: synth->master = operand; break;
    case BGM_SLIDE: c->slide = operand, c->slide_count = 0; break;
    case BGM_KEY_OFF: c->held = c->age = 0; break;
    default:
        c->tone = (int)random_below(seed, 5);
        c->key = (int)random_below(seed, 100);
        c->active = c->held = 1;
        c->age = c->phase = 0;
        operand = c->key << 8 | c->tone;
    }
    uint8_t bytes[] = {(uint8_t)(event | number), (uint8_t)operand, (uint8_t)(operand >> 8)};
    buffer_append(file, bytes, 1 + bgm_operand_size(event));
}

TEST(random_songs_have_the_samples_of_the_plain_rule)
{
    enum { FRAMES = 340, TICKS = FRAMES * FRAME / 2 };
    for (uint64_t round = 0; round < 24; round++) {
        uint64_t seed = round;
        size_t fade_frame = round % 2 ? 1 + random_below(&seed, 50) : FRAMES - 1;
        int16_t *wanted = test_keep(memory_new(TICKS, 2 * sizeof *wanted));
        Buffer file = bgm_header();
        Plain synth = {0};
        for (size_t tick = 0, wait = 0; tick < TICKS; tick++, wait--) {
            for (int events = wait ? 0 : 4; events > 0; events--) {
                add_random_event(&file, &synth, &seed);
            }
            if (!wait) {
                wait = 1 + (size_t)random_size(&seed, 13);
                buffer_append_u8(&file, BGM_WAIT_16);
                buffer_append_le16(&file, (uint16_t)wait);
            }
            synth.fade += tick == (fade_frame * FRAME + 1) / 2;
            wanted[2 * tick] = wanted[2 * tick + 1] = plain_tick(&synth);
        }
        ZilchMusic *music = new_player(kept(file));
        Audio plain = {wanted, 2 * TICKS};
        assert_true(loudness(plain) > 0);
        assert_same_audio(play_on(music, fade_frame), frames_of(plain, 0, fade_frame));
        zilch_music_fade(music);
        assert_same_audio(play_on(music, FRAMES - fade_frame),
                          frames_of(plain, fade_frame, FRAMES - fade_frame));
    }
}

// ---- Where the original goes wrong

TEST(frames_of_an_odd_length_lose_no_sample)
{
    Audio audio = play(compiled("Ch0 @2 %100 a1"), 130);
    assert_int_equal(sounding_length(audio), 2 * SECOND);
    for (size_t i = 0; i < audio.count; i += 2) {
        assert_int_equal(audio.samples[i], audio.samples[i + 1]);
    }
}

TEST(time_runs_on_while_the_master_volume_is_0)
{
    Audio audio = play(compiled("Ch0 m0 a4 m10 a4"), 60);
    assert_silent(frames_of(audio, 0, 30));
    assert_true(loudness(frames_of(audio, 30, 30)) > 1000);
}

TEST(damage_ends_the_song_where_it_is_met)
{
    static const struct {
        size_t size;
        uint8_t bytes[7];
    } endings[] = {
        {7, {BGM_JUMP, 0, 0, 0, 0x80, BGM_WAIT_8, 9}},
        {7, {BGM_JUMP, 0xFF, 0xFF, 0xFF, 0xFF, BGM_WAIT_8, 9}},
        {7, {BGM_JUMP, 16, 0, 0, 0, BGM_WAIT_8, 9}},  // just past the end
        {7, {BGM_JUMP, 9, 0, 0, 0, BGM_WAIT_8, 9}},   // to itself
        {4, {BGM_VOLUME | 6, 1, BGM_WAIT_8, 9}},
        {3, {BGM_KEY_OFF | 15, BGM_WAIT_8, 9}},
        {3, {0x70, BGM_WAIT_8, 9}},
        {4, {BGM_WAIT_8, 0, BGM_WAIT_8, 9}},
        {4, {BGM_WAIT_32, 9, 0, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Buffer file = bgm_with_a_note();
        buffer_append(&file, endings[i].bytes, endings[i].size);
        ZilchMusic *music = new_player(kept(file));
        assert_int_equal(sounding_length(play_on(music, 1)), 200);
        assert_true(zilch_music_has_ended(music));
    }
}

TEST(a_file_over_1_mib_plays_to_its_end)
{
    Buffer file = bgm_with_a_note();
    buffer_fill(&file, BGM_MARK, 1 << 20);
    APPEND(&file, BGM_WAIT_8, 50);
    assert_int_equal(sounding_length(play(kept(file), 1)), 300);
}
