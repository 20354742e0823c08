// zilch vgsplay: plays a song aloud, or writes its sound to a WAV file.
#include <string.h>

#include "base/interrupt.h"
#include "base/wav_output.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/song_file.h"
#include "cli/song_listen.h"
#include "cli/source_guard.h"
#include "core/bytes.h"

enum { MAX_SECONDS = 12 * 60 * 60, MAX_DECIMALS = 6 };

_Static_assert(MAX_SECONDS <= WAV_MAX_SAMPLES / ZILCH_SAMPLE_RATE, "any length fits a WAV file");

// time = [minutes ":"] seconds ["." fraction] | "." fraction
static bool parse_time(const char *text, uint64_t *samples)
{
    const char *colon = strchr(text, ':');
    Span rest = span_of(colon ? colon + 1 : text), whole = span_before(rest, '.');
    uint64_t minutes = 0, seconds = 0, fraction = 0, unit = 1;
    if ((colon && !span_to_number(span_before(span_of(text), ':'), 10, MAX_SECONDS, &minutes)) ||
        (text[0] != '.' && !span_to_number(whole, 10, colon ? 59 : MAX_SECONDS, &seconds))) {
        return false;
    }
    if (whole.length < rest.length) {
        Span decimals = span_of(rest.start + whole.length + 1);
        if (decimals.length > MAX_DECIMALS || !span_to_number(decimals, 10, UINT32_MAX, &fraction)) {
            return false;
        }
        for (size_t i = 0; i < decimals.length; i++) {
            unit *= 10;
        }
    }
    *samples =
        (60 * minutes + seconds) * ZILCH_SAMPLE_RATE + (fraction * ZILCH_SAMPLE_RATE + unit / 2) / unit;
    return *samples <= (uint64_t)MAX_SECONDS * ZILCH_SAMPLE_RATE;
}

static bool read_time(const Arguments *arguments, const char *name, uint64_t min, uint64_t *samples,
                      Diagnostics *diag)
{
    const char *text = arguments_value(arguments, name);
    return !text || (parse_time(text, samples) && *samples >= min) ||
           diag_error(diag, NOWHERE, "%s needs a time such as 90, 2.5 or 1:30, %s 12 hours, not \"%s\"", name,
                      min ? "above 0 and up to" : "up to", text);
}

static bool read_plan(const Arguments *arguments, MusicPlan *plan, Diagnostics *diag)
{
    const char *count = arguments->operand_count > 1 ? arguments->operands[1] : NULL;
    uint64_t speed = 100, passes = arguments_has(arguments, "--watch") ? 0 : 1;
    if (count && !span_to_number(span_of(count), 10, INT32_MAX, &passes)) {
        diag_error(diag, NOWHERE, "the loop count must be a whole number, not \"%s\"", count);
        diag_help(diag,
                  "vgsplay takes one song; to write its sound to a file, add --wav OUT.wav --seconds N");
        return false;
    }
    if (!read_time(arguments, "-j", 0, &plan->start, diag) ||
        !read_time(arguments, "--seconds", 1, &plan->limit, diag) ||
        !arguments_number(arguments, "-t", ZILCH_MIN_MUSIC_SPEED, ZILCH_MAX_MUSIC_SPEED, &speed, diag)) {
        return false;
    }
    bool aloud = !arguments_has(arguments, "--wav"), endless = arguments_has(arguments, "-i");
    if (count && !aloud) {
        diag_warning(diag, NOWHERE, "the loop count has no effect on --wav, which loops with no fade");
    }
    plan->speed = (unsigned)speed;
    plan->passes = aloud && !endless ? (uint32_t)passes : 0;
    plan->restarts = aloud && endless;
    return true;
}

static bool write_wav(MusicDeck *deck, const char *path, Diagnostics *diag)
{
    Output output = {0};
    if (!output_open(&output, path, diag)) {
        return false;
    }
    uint64_t total = deck->plan.limit, done = 0;
    wav_write_header(&output, (uint32_t)total);
    Progress progress = progress_begin("seconds", total / ZILCH_SAMPLE_RATE);
    while (done < total && !output.error && !interrupt_requested()) {
        int16_t samples[ZILCH_SAMPLE_RATE / 4];
        size_t count = total - done < COUNT_OF(samples) ? (size_t)(total - done) : COUNT_OF(samples);
        music_deck_read(deck, samples, count);
        wav_write_samples(&output, samples, count);
        done += count;
        progress_update(&progress, done / ZILCH_SAMPLE_RATE);
    }
    progress_end(&progress);
    if (interrupt_requested()) {
        output_discard(&output);
        return diag_error(diag, NOWHERE, "interrupted, so no output was written");
    }
    return output_commit(&output, diag);
}

static bool render(const char *input, const char *output, MusicPlan plan, Diagnostics *diag)
{
    Buffer song = {0};
    if (!check_outputs(&output, 1, &input, 1, diag) ||
        !check_not_source(output, SOURCE_WAV, &command_vgsplay, diag) ||
        !song_file_read(input, &song, diag)) {
        return false;
    }
    MusicDeck deck = music_deck_open(buffer_bytes(&song), plan);
    if (music_deck_has_ended(&deck)) {
        diag_warning(diag, place_file(input), "the song ends at %s, so there is only silence from %s",
                     music_time(music_deck_place(&deck)).text, music_time(plan.start).text);
    }
    bool written = write_wav(&deck, output, diag);
    music_deck_warn_of_damage(&deck, input, diag);
    music_deck_close(&deck);
    buffer_free(&song);
    return written;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *input = arguments->operands[0], *wav = arguments_value(arguments, "--wav");
    bool watch = arguments_has(arguments, "--watch");
    MusicPlan plan = {0};
    if (!read_plan(arguments, &plan, diag)) {
        return EXIT_FAILURE;
    }
    if (wav && watch) {
        diag_error(diag, NOWHERE, "--watch plays aloud, so it cannot go with --wav");
        return EXIT_FAILURE;
    }
    if (wav && !plan.limit) {
        diag_error(diag, NOWHERE, "--wav needs to know how much to write");
        diag_help(diag, "add --seconds N");
        return EXIT_FAILURE;
    }
    interrupt_watch();
    bool done = wav ? render(input, wav, plan, diag) : song_listen(input, plan, watch, diag);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"-i", NULL, "play for ever", NULL},
    {"-j", "SECONDS", "start this far in, such as 90, 2.5 or 1:30", NULL},
    {"-t", "PERCENT", "play at 10 to 1000 percent of the tempo, at the same pitch", NULL},
    {"--watch", NULL, "whenever the file is saved, play the new song from the same place", NULL},
    {"--wav", "OUT", "write the sound in place of playing it: looping, with no fade", NULL},
    {"--seconds", "N", "stop after this long; --wav needs it", NULL},
    {0},
};

const Command command_vgsplay = {
    .name = "vgsplay",
    .summary = "Play a song: MML, .bgm, NSF, VGM or .vgz",
    .usage = "[options] FILE [LOOPS]",
    .description = "A song with a loop point plays through LOOPS times, once unless you say, and fades out;\n"
                   "0 is for ever. An NSF file marks no loop or end, so it plays until Ctrl-C.",
    .example = "zilch vgsplay --watch -j 30 title.mml",
    .options = options,
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
