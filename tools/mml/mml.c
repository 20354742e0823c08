// Reads the lines of an MML file, and turns each channel's commands into events of the score.
#include "tools/mml/mml.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "tools/mml/reader.h"
#include "tools/mml/score.h"
#include "zilch_music.h"

enum { TICKS_A_MINUTE = 60 * BGM_TICK_RATE, MAX_NUMBER = INT32_MAX };

typedef struct Length {
    int64_t division;  // of a whole note
    bool dotted;
} Length;

typedef struct Channel {
    unsigned number;
    int64_t octave, transposition, gate, tone, volume;
    Length length;
    bool has_volume;
    Span first_line_with_notes;
} Channel;

typedef struct Compiler {
    MmlReader reader;
    Score score;
    Channel channels[BGM_CHANNELS], *channel;
    int64_t whole_note;  // in ticks; it follows the order of the text, not of the music
    Span line_head;      // this line's "Ch0"
    MmlPlace command;    // where this command starts
    Span mark;           // the earliest loop mark
    uint32_t mark_time;
} Compiler;

static MmlPlace command_place(const Compiler *compiler)
{
    return mml_place_since(&compiler->reader, compiler->command);
}

static void emit(Compiler *compiler, BgmEvent event, int64_t operand)
{
    score_add(&compiler->score, compiler->channel->number, event, (uint64_t)operand);
}

// ---- Numbers, signs and lengths

static bool at_digit(const MmlReader *reader)
{
    return reader->next >= '0' && reader->next <= '9';
}

// `what` names the number, and `example` is a command that has one.
static bool read_number(Compiler *compiler, const char *what, const char *example, int64_t min, int64_t max,
                        int64_t *number)
{
    MmlReader *reader = &compiler->reader;
    if (!at_digit(reader)) {
        return mml_error(reader, command_place(compiler), example, "a number is missing here, for the %s",
                         what);
    }
    MmlPlace start = reader->next_place;
    int64_t value = 0;
    for (; at_digit(reader); mml_advance(reader)) {
        value = value > MAX_NUMBER ? value : 10 * value + (reader->next - '0');
    }
    if (value < min || value > max) {
        return mml_error(reader, mml_place_since(reader, start), example,
                         "the %s must be from %" PRId64 " to %" PRId64, what, min, max);
    }
    *number = value;
    return true;
}

// Adds 1 for each '+' and -1 for each '-'. Returns false if there is neither.
static bool read_signs(MmlReader *reader, int64_t *sum)
{
    bool any = false;
    for (; reader->next == '+' || reader->next == '-'; mml_advance(reader)) {
        *sum += reader->next == '+' ? 1 : -1;
        any = true;
    }
    return any;
}

// length = number ["."]
static bool read_length(Compiler *compiler, Length *length)
{
    if (!read_number(compiler, "length", "4 is a quarter note and 8. a dotted eighth, as in l4 or c8.", 1,
                     MAX_NUMBER, &length->division)) {
        return false;
    }
    length->dotted = mml_accept(&compiler->reader, '.');
    return true;
}

// Adds the ticks of [length].
static bool read_ticks(Compiler *compiler, int64_t *ticks)
{
    Length length = compiler->channel->length;
    if (at_digit(&compiler->reader) && !read_length(compiler, &length)) {
        return false;
    }
    *ticks += compiler->whole_note / length.division;
    *ticks += length.dotted ? compiler->whole_note / (2 * length.division) : 0;
    return true;
}

// ---- Commands

static bool pass_time(Compiler *compiler, int64_t ticks)
{
    if (ticks < 1) {
        return mml_error(&compiler->reader, command_place(compiler),
                         "use a longer length, a higher gate (%) or a slower tempo (t)",
                         "this is too short: it rounds to less than a tick, 1/22050 of a second");
    }
    return score_wait(&compiler->score, compiler->channel->number, (uint64_t)ticks) ||
           mml_error(&compiler->reader, command_place(compiler), "check the tempo (t)",
                     "the song passes the limit of 54 hours here");
}

// note = letter {"+" | "-"} [length] {"^" [length]}
static bool compile_note(Compiler *compiler, int letter)
{
    static const int steps_from_a[] = {0, 2, -9, -7, -5, -4, -2};
    Channel *channel = compiler->channel;
    int64_t key = 12 * channel->octave + steps_from_a[letter - 'A'] + channel->transposition, ticks = 0;
    read_signs(&compiler->reader, &key);
    key = key < 0 ? 0 : key < BGM_KEYS ? key : BGM_KEYS - 1;
    do {
        if (!read_ticks(compiler, &ticks)) {
            return false;
        }
    } while (mml_accept(&compiler->reader, '^'));

    if (!channel->first_line_with_notes.start) {
        channel->first_line_with_notes = compiler->line_head;
    }
    int64_t held = channel->gate < 100 ? ticks * channel->gate / 100 : ticks - 1;
    emit(compiler, BGM_KEY_ON, key << 8 | (channel->tone & 0xFF));
    if (!pass_time(compiler, held)) {
        return false;
    }
    emit(compiler, BGM_KEY_OFF, 0);
    return pass_time(compiler, ticks - held);
}

// rest = "R" [length]
static bool compile_rest(Compiler *compiler)
{
    int64_t ticks = 0;
    return read_ticks(compiler, &ticks) && pass_time(compiler, ticks);
}

// A number that goes straight into an event.
static bool compile_setting(Compiler *compiler, BgmEvent event, const char *what, const char *example,
                            int64_t min)
{
    int64_t value = 0;
    if (!read_number(compiler, what, example, min, MAX_NUMBER, &value)) {
        return false;
    }
    emit(compiler, event, value);
    return true;
}

// volume = "V" (number | ("+" | "-") {"+" | "-"})
static bool compile_volume(Compiler *compiler)
{
    Channel *channel = compiler->channel;
    channel->has_volume = true;
    if (!read_signs(&compiler->reader, &channel->volume) &&
        !read_number(compiler, "volume", "for example: v10, v+ or v--", 0, MAX_NUMBER, &channel->volume)) {
        return false;
    }
    emit(compiler, BGM_VOLUME, channel->volume);
    return true;
}

static bool compile_tempo(Compiler *compiler)
{
    int64_t tempo = 1;
    if (!read_number(compiler, "tempo", "for example: t120", 1, MAX_NUMBER, &tempo)) {
        return false;
    }
    compiler->whole_note = TICKS_A_MINUTE / tempo * 4;
    return true;
}

// envelope = "\" ("S" | "E") number
static bool compile_envelope(Compiler *compiler)
{
    const char *example = "for example: \\s500 for an attack and \\e5000 for a release, in ticks";
    if (mml_accept(&compiler->reader, 'S')) {
        return compile_setting(compiler, BGM_ATTACK, "attack", example, 1);
    }
    if (mml_accept(&compiler->reader, 'E')) {
        return compile_setting(compiler, BGM_RELEASE, "release", example, 1);
    }
    return mml_error(&compiler->reader, compiler->command, example, "\"\\\" must be followed by s or e");
}

// slide = "P" "-" number
static bool compile_slide(Compiler *compiler)
{
    const char *example = "p-200 falls a semitone every 201 ticks, and p-0 stops; there is no slide upward";
    return mml_accept(&compiler->reader, '-')
               ? compile_setting(compiler, BGM_SLIDE, "slide", example, 0)
               : mml_error(&compiler->reader, compiler->command, example, "\"p\" must be followed by \"-\"");
}

static void compile_mark(Compiler *compiler)
{
    uint32_t now = compiler->score.tracks[compiler->channel->number].clock;
    if (!compiler->mark.start || now < compiler->mark_time) {
        compiler->mark = compiler->command.span;
        compiler->mark_time = now;
    }
    emit(compiler, BGM_MARK, 0);
}

static const char *help_for_stray(int character)
{
    switch (character) {
    case '.': return "a length takes one dot, after its number: c4. or, for more, a tie: c4.^16";
    case '^': return "only a note takes a tie; for a longer rest, write two: r4 r8";
    case '&': return "a tie is written c4^8";
    case '+':
    case '-': return "a sharp or flat goes between the letter and the length: c+4";
    case '[':
    case ']':
    case ':': return "to repeat a phrase, make it a macro ($riff cde) and use that again: (riff)(riff)";
    case ')': return "a macro is used as (name)";
    case '$': return "a macro is defined on a line of its own, and used as (name)";
    case ';':
    case '/': return "a comment starts with \"#\"";
    default:
        return character >= '0' && character <= '9'
                   ? "the command before it takes no number"
                   : "the commands are a to g, r l o < > k t % @ v m \\s \\e p- and |";
    }
}

static bool report_stray(Compiler *compiler, int character)
{
    if (character < ' ' || character > '~') {
        return mml_error(
            &compiler->reader, compiler->command,
            "retype it: a full-width space or a yen sign can look like the character that was meant",
            "outside comments, only printable ASCII characters are allowed");
    }
    return mml_error(&compiler->reader, compiler->command, help_for_stray(character),
                     "\"%.*s\" does not start a command", SPAN_ARGS(compiler->command.span));
}

static bool compile_command(Compiler *compiler)
{
    MmlReader *reader = &compiler->reader;
    Channel *channel = compiler->channel;
    int letter = reader->next;
    compiler->command = reader->next_place;
    mml_advance(reader);
    switch (letter) {
    case 'R': return compile_rest(compiler);
    case 'L': return read_length(compiler, &channel->length);
    case 'O': return read_number(compiler, "octave", "for example: o4", 0, MAX_NUMBER, &channel->octave);
    case '>': channel->octave++; return true;
    case '<': channel->octave--; return true;
    case 'K':
        return read_signs(reader, &channel->transposition) ||
               mml_error(reader, compiler->command, "k++ transposes up two semitones, and k- down one",
                         "\"k\" must be followed by \"+\" or \"-\"");
    case 'T': return compile_tempo(compiler);
    case '%': return read_number(compiler, "gate", "for example: %80", 1, 100, &channel->gate);
    case '@':
        return read_number(compiler, "tone", "@0 is a triangle, @1 a sawtooth, @2 a square and @3 noise", 0,
                           MAX_NUMBER, &channel->tone);
    case 'V': return compile_volume(compiler);
    case 'M': return compile_setting(compiler, BGM_MASTER, "master volume", "for example: m10", 0);
    case '\\': return compile_envelope(compiler);
    case 'P': return compile_slide(compiler);
    case '|': compile_mark(compiler); return true;
    default:
        return letter >= 'A' && letter <= 'G' ? compile_note(compiler, letter)
                                              : report_stray(compiler, letter);
    }
}

// ---- Lines

static bool is_channel_line(Span line)
{
    return line.length >= 2 && span_is((Span){line.start, 2}, "ch");
}

static bool compile_line(Compiler *compiler, Span line)
{
    MmlReader *reader = &compiler->reader;
    if (line.start[0] == '$') {
        return mml_define_macro(reader, line);
    }
    if (!is_channel_line(line)) {
        diag_error(reader->diag, place_in(reader->source, (Span){line.start, 1}),
                   "a line must start with a channel, a macro's name or \"#\"");
        diag_help(reader->diag, "%s",
                  line.start[0] == ';' || line.start[0] == '/'
                      ? help_for_stray(line.start[0])
                      : "start each line of notes with its channel, as in: Ch0 cde");
        return false;
    }
    Span head = {line.start, 2};
    while (head.length < line.length && isdigit((unsigned char)line.start[head.length])) {
        head.length++;
    }
    unsigned number = head.length == 3 ? (unsigned)(line.start[2] - '0') : BGM_CHANNELS;
    if (number >= BGM_CHANNELS) {
        diag_error(reader->diag, place_in(reader->source, head), "there is no such channel");
        diag_help(reader->diag, "the channels are Ch0 to Ch5, with no space before the digit");
        return false;
    }
    compiler->channel = &compiler->channels[number];
    compiler->line_head = head;
    mml_start_line(reader, span_after(line, 3));
    while (reader->next != MML_END && compile_command(compiler)) {
    }
    return !reader->line_failed;
}

// Other dialects write a sharp as "#", which here silently drops the rest of the line.
static void check_comment(const MmlReader *reader, Span statement, Span line)
{
    const char *end = statement.start + statement.length;
    int last = tolower((unsigned char)end[-1]);
    if (end < line.start + line.length && *end == '#' && last >= 'a' && last <= 'g') {
        diag_warning(reader->diag, place_in(reader->source, (Span){end, 1}),
                     "\"#\" starts a comment, so the rest of this line is not played");
        diag_help(reader->diag, "a sharp is written %c+; before a comment, put a space", last);
    }
}

static bool check_song(const Compiler *compiler, const Source *source, Diagnostics *diag)
{
    uint32_t length = score_length(&compiler->score);
    if (compiler->mark.start && compiler->mark_time == length) {
        diag_error(diag, place_in(source, compiler->mark), "no note or rest follows this loop mark");
        diag_help(diag, "put \"|\" where the repeated part starts; the song returns there from its end");
        return false;
    }
    if (!length) {
        diag_warning(diag, place_file(source->path), "this song has no notes");
    }
    for (const Channel *channel = compiler->channels + 1; channel < compiler->channels + BGM_CHANNELS;
         channel++) {
        if (channel->first_line_with_notes.start && !channel->has_volume) {
            diag_warning(diag, place_in(source, channel->first_line_with_notes),
                         "this channel is silent, because its volume is never set");
            diag_help(diag, "Ch1 to Ch5 start at volume 0: add v10 before the notes");
        }
    }
    return true;
}

bool mml_compile(const Source *source, Buffer *bgm, Diagnostics *diag)
{
    Compiler compiler = {.reader = {.source = source, .diag = diag}, .whole_note = TICKS_A_MINUTE / 120 * 4};
    score_init(&compiler.score);
    for (unsigned i = 0; i < BGM_CHANNELS; i++) {
        compiler.channels[i] = (Channel){.number = i, .octave = 4, .gate = 80, .length.division = 4};
    }
    bool compiled = true;
    for (Span rest = source->text, line; span_take_line(&rest, &line);) {
        Span statement = span_trim(span_before(line, '#'));
        if (statement.length) {
            compiled &= compile_line(&compiler, statement);
            check_comment(&compiler.reader, statement, line);
        }
        if (!compiled && (diag_is_full(diag) || compiler.reader.characters > MML_MAX_EXPANDED_SIZE)) {
            break;
        }
    }
    compiled = compiled && check_song(&compiler, source, diag);
    if (compiled) {
        score_write(&compiler.score, bgm);
    }
    score_free(&compiler.score);
    mml_reader_free(&compiler.reader);
    return compiled;
}

bool mml_is_text(const Source *source)
{
    if (!memchr(source->text.start, '\0', source->text.length)) {
        return true;
    }
    Span statement = {0};
    for (Span rest = source->text, line; !statement.length && span_take_line(&rest, &line);) {
        statement = span_trim(span_before(line, '#'));
    }
    return statement.length > 2 && !memchr(statement.start, '\0', 3) &&
           (statement.start[0] == '$' || is_channel_line(statement));
}

bool mml_compile_file(const char *path, Buffer *bgm, Diagnostics *diag)
{
    Buffer content = {0};
    Source source;
    bool compiled = file_read_text(path, MML_MAX_FILE_SIZE, &content, &source, diag);
    if (compiled && !mml_is_text(&source)) {
        bool is_music = zilch_music_kind(buffer_bytes(&content)) != ZILCH_MUSIC_NONE;
        compiled = diag_error(diag, place_file(path), "this is %s, not MML text",
                              is_music ? "a finished music file" : "a binary file");
        diag_help(diag, is_music ? "`zilch makebgm` packs it as it is" : "save the song as plain text");
    }
    compiled = compiled && mml_compile(&source, bgm, diag);
    buffer_free(&content);
    return compiled;
}
