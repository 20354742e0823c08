// zilch vgsplay, as a composer uses it. SDL's disk driver stands in for the sound device.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

#include "base/file.h"
#include "tests/sound/jukebox.h"

// Half a second of introduction, and a loop of half a second.
#define LOOPING_SONG "Ch0 @2 %100 c4 | a4\n"

enum { VGS_FADE_SAMPLES = 2 * 101376 };

static void write_bytes(const char *path, ZilchBytes bytes)
{
    test_write(path, bytes.data, bytes.size);
}

static Audio rendered(Run run)
{
    assert_succeeded(run);
    return wav_audio(test_read("out.wav"));
}

#define RENDER(...) rendered(ZILCH("vgsplay", "--wav", "out.wav", __VA_ARGS__))

// ---- --wav

TEST(it_renders_each_kind_of_file_as_the_console_plays_it)
{
    for (unsigned song = 0; song < SONG_KINDS; song++) {
        write_bytes("my song", jukebox_song(song));
        assert_same_audio(RENDER("--seconds", "2", "my song"), play(jukebox_song(song), 120));
    }
    test_write_text("song.mml", "\357\273\277Ch0 @2 %100 c4\r\nCh0 | a4\r\n");
    assert_same_audio(RENDER("--seconds", "8", "song.mml"), play(compiled(LOOPING_SONG), 480));
}

TEST(it_inflates_a_vgz_file)
{
    ZilchBytes vgm = jukebox_song(VGM_SONG);
    gzFile file = gzopen("song.vgz", "wb");
    gzwrite(file, vgm.data, vgm.size);
    gzclose(file);
    assert_same_audio(RENDER("--seconds", "1", "song.vgz"), play(vgm, 60));

    ZilchBytes packed = test_read("song.vgz");
    test_write("cut.vgz", packed.data, packed.size / 2);
    assert_refused(ZILCH("vgsplay", "cut.vgz"), "cut short");

    file = gzopen("huge.vgz", "wb1");
    gzwrite(file, test_keep(memory_new(17 << 20, 1)), 17 << 20);
    gzclose(file);
    assert_refused(ZILCH("vgsplay", "huge.vgz"), "more than the limit");
}

TEST(it_renders_exactly_the_time_asked_and_is_silent_after_an_end)
{
    test_write_text("song.mml", "Ch0 @2 %100 a4");
    Audio audio = RENDER("-i", "--seconds", "1.01", "song.mml");
    assert_int_equal(audio.count, SECOND + 441);
    assert_int_equal(sounding_length(audio), SECOND / 2);
    Run run = ZILCH("vgsplay", "--wav", "-", "--seconds", "0:01", "-j", "5", "song.mml");
    assert_int_equal(run.out_size, 44 + 2 * SECOND);
    assert_contains(run.err, "the song ends at 0:00.5");
}

TEST(j_starts_further_in)
{
    for (unsigned song = 0; song < SONG_KINDS; song++) {
        write_bytes("song", jukebox_song(song));
        assert_same_audio(RENDER("-j", "1.5", "--seconds", "1", "song"),
                          frames_of(play(jukebox_song(song), 150), 90, 60));
    }
}

TEST(t_changes_the_tempo_and_not_the_pitch)
{
    Tune tune = {0};
    tune_note(&tune, NES_PULSE, 0, 253, 15);
    tune_wait(&tune, 60);
    tune_note(&tune, NES_PULSE, 0, 253, 0);
    tune_wait(&tune, 600);
    ZilchBytes songs[] = {compiled("Ch0 @2 \\e1 r32 \\e1 %100 a2 r1 r1"), as_nsf(&tune), as_vgm(&tune)};
    buffer_free(&tune);
    for (size_t i = 0; i < COUNT_OF(songs); i++) {
        write_bytes("song", songs[i]);
        Audio slow = RENDER("-t", "50", "--seconds", "3", "song"),
              fast = RENDER("-t", "200", "--seconds", "1", "song");
        assert_pitch(frames_of(slow, 100, 12), pitch_of(frames_of(fast, 10, 12)));
        assert_true(loudness(frames_of(slow, 117, 2)) > 3000 && loudness(frames_of(slow, 130, 6)) < 100);
        assert_true(loudness(frames_of(fast, 27, 2)) > 3000 && loudness(frames_of(fast, 36, 6)) < 100);
    }
}

TEST(it_says_what_is_wrong_and_writes_nothing)
{
    test_write_text("song.mml", LOOPING_SONG);
    test_write_text("bad.mml", "Ch0 cdx");
    test_write("picture.png", "\211PNG\0\0", 6);
    Buffer fds = nsf_header(0x8000);
    APPEND(&fds, 0x60);
    fds.data[0x7B] = 4;
    write_bytes("fds.nsf", kept(fds));
    static const char *const cases[][4] = {
        {"bad.mml", "-t", "100", "bad.mml:1:7"},
        {"picture.png", "-t", "100", "not a .bgm, NSF or VGM"},
        {"fds.nsf", "-t", "100", "FDS"},
        {"missing.mml", "-t", "100", "cannot read"},
        {"song.mml", "-t", "5", "from 10 to 1000"},
        {"song.mml", "-j", "1:60", "-j needs a time"},
        {"song.mml", "--seconds", "0", "above 0"},
        {"song.mml", "--seconds", "43201", "12 hours"},
        {"song.mml", "-i", "twice", "loop count"},
        {"song.mml", "-i", "--watch", "cannot go with --wav"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(
            ZILCH("vgsplay", "--wav", "out.wav", "--seconds", "1", cases[i][0], cases[i][1], cases[i][2]),
            cases[i][3]);
    }
    assert_refused(ZILCH("vgsplay", "--wav", "out.wav", "song.mml"), "--seconds");
    assert_false(file_exists("out.wav"));
    assert_refused(ZILCH("vgsplay", "--wav", "./song.mml", "--seconds", "1", "song.mml"),
                   "overwrite an input");
    setenv("SDL_AUDIODRIVER", "absent", 1);
    assert_refused(ZILCH("vgsplay", "song.mml"), "cannot open a sound device");
}

TEST(it_warns_of_a_file_that_breaks_off)
{
    ZilchBytes vgm = jukebox_song(VGM_SONG);
    test_write("song.vgm", vgm.data, vgm.size / 2);
    Run run = ZILCH("vgsplay", "--wav", "out.wav", "--seconds", "8", "song.vgm");
    assert_succeeded(run);
    assert_contains(run.err, "though its header gives 0:08.0");
}

// ---- Aloud

// The device takes 23 ms of sound, and then rests for this long.
static void use_disk_as_device(const char *milliseconds)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "device.raw", 1);
    setenv("SDL_DISKAUDIODELAY", milliseconds, 1);
}

// From the first sound to the last.
static Audio heard(Run run)
{
    assert_succeeded(run);
    ZilchBytes raw = test_read("device.raw");
    Audio audio = {(const int16_t *)(const void *)raw.data, raw.size / 2};
    for (audio.count = sounding_length(audio); audio.count && !*audio.samples; audio.count--) {
        audio.samples++;
    }
    return audio;
}

TEST(a_song_plays_to_its_end_or_fades_after_its_loop_count)
{
    use_disk_as_device("1");
    write_bytes("short.bgm", jukebox_song(SHORT_SONG));
    Audio audio = heard(ZILCH("vgsplay", "short.bgm")), whole = play(jukebox_song(SHORT_SONG), 10);
    assert_near((double)audio.count, SECOND / 8.0, 30);
    assert_same_audio(audio, part_of(whole, sounding_length(whole) - audio.count, audio.count));
    assert_refused(ZILCH("vgsplay", "-j", "9", "short.bgm"), "the song ends at 0:00.1");

    test_write_text("song.mml", LOOPING_SONG);
    assert_near((double)heard(ZILCH("vgsplay", "song.mml")).count, SECOND + VGS_FADE_SAMPLES, 2 * FRAME);
    assert_near((double)heard(ZILCH("vgsplay", "song.mml", "3")).count, 2 * SECOND + VGS_FADE_SAMPLES,
                2 * FRAME);
    write_bytes("song.vgm", kept(tune_vgm(held_note(SN_TONE, 254, 15), true)));
    assert_near((double)heard(ZILCH("vgsplay", "song.vgm", "2")).count, 4 * SECOND + 100 * FRAME, 2 * FRAME);
}

TEST(i_plays_for_ever)
{
    use_disk_as_device("1");
    static const char *const songs[] = {LOOPING_SONG, "Ch0 @2 %100 a4"};
    for (size_t i = 0; i < COUNT_OF(songs); i++) {
        test_write_text("song.mml", songs[i]);
        Audio audio = heard(ZILCH("vgsplay", "-i", "--seconds", "7", "song.mml"));
        assert_near((double)audio.count, 7 * SECOND, FRAME);
        assert_true(loudness(frames_of(audio, 390, 20)) > 4000);
    }
}

// ---- On a terminal

typedef struct Terminal {
    int keyboard_side, program_side;
    pid_t process;
    char text[1 << 20];
    size_t size, seen;
} Terminal;

static Terminal *start_on_terminal(const char *arguments)
{
    Terminal *terminal = test_keep(memory_new(1, sizeof *terminal));
    int side = terminal->keyboard_side = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    assert_true(side >= 0 && grantpt(side) == 0 && unlockpt(side) == 0);
    terminal->program_side = open(ptsname(side), O_RDWR | O_NOCTTY);
    const char *line = test_format("exec \"$0\" vgsplay %s >%s 2>&1", arguments, ptsname(side));
    terminal->process = test_start(WORDS("sh", "-c", line, ZILCH_PROGRAM));
    return terminal;
}

// Returns what follows the words.
static const char *await(Terminal *terminal, const char *words)
{
    for (int tries = 0; tries < 2000 && !strstr(terminal->text + terminal->seen, words); tries++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        ssize_t count = read(terminal->keyboard_side, terminal->text + terminal->size,
                             sizeof terminal->text - 1 - terminal->size);
        terminal->size += count > 0 ? (size_t)count : 0;
    }
    assert_contains(terminal->text + terminal->seen, words);
    terminal->seen =
        (size_t)(strstr(terminal->text + terminal->seen, words) - terminal->text) + strlen(words);
    return terminal->text + terminal->seen;
}

static Run interrupt(Terminal *terminal)
{
    kill(terminal->process, SIGTERM);
    Run run = test_finish(terminal->process);
    close(terminal->keyboard_side);
    close(terminal->program_side);
    return run;
}

TEST(a_terminal_shows_the_time_and_the_levels)
{
    use_disk_as_device("10");
    test_write_text("song.mml", "Ch0 t30 r1\nCh2 v8 %100 | a1");
    Terminal *terminal = start_on_terminal("-j 2 -t 50 song.mml 2");
    await(terminal, "0:02.");
    await(terminal, " / 0:08.0   pass 1 of 2   speed 50%");
    await(terminal, "Ch1        ........................................");
    await(terminal, "Ch2        ####################....................");
    assert_succeeded(interrupt(terminal));
}

TEST(watch_carries_on_from_the_same_place_and_outlasts_errors)
{
    use_disk_as_device("10");
    test_write_text("song.mml", "Ch0 oops");
    Terminal *terminal = start_on_terminal("--watch -j 60 song.mml");
    await(terminal, "song.mml:1:5: error");
    test_write_text("song.mml", "Ch0 t1 @2 %100 a1");
    await(terminal, "playing from 1:00.0");
    await(terminal, "1:01.");
    test_write_text("song.mml", "Ch0 t1 cx");
    await(terminal, "song.mml:1:9: error");
    await(terminal, "Ch0        #");

    test_write_text("new.mml", "Ch0 t1 @2 %100 >a1");
    assert_int_equal(rename("new.mml", "song.mml"), 0);
    await(terminal, "playing from 1:");
    assert_true(strtod(await(terminal, ""), NULL) >= 1);
    for (int turn = 0; turn < 10; turn++) {
        await(terminal, "Ch0        #");
    }
    Audio audio = heard(interrupt(terminal));
    assert_pitch(frames_of(audio, 5, 12), 441);
    assert_pitch(part_of(audio, audio.count - SPECTRUM_SAMPLES, SPECTRUM_SAMPLES), 882);
}

TEST(watch_waits_after_the_end_and_then_starts_from_the_top)
{
    use_disk_as_device("1");
    test_write_text("song.mml", "Ch0 a8");
    Terminal *terminal = start_on_terminal("--watch song.mml");
    await(terminal, "the song has ended");
    test_write_text("song.mml", "Ch0 b8 c8");
    await(terminal, "playing from 0:00.0");
    await(terminal, "the song has ended");
    assert_succeeded(interrupt(terminal));
}
