#include "players/common/session.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/package_file.h"
#include "base/wav_output.h"
#include "players/common/code_memory.h"
#include "players/common/pad_script.h"
#include "players/common/picture.h"
#include "players/common/saves.h"
#include "zilch_music.h"

enum { OUTPUT_FRAME_LOG, OUTPUT_WAV, OUTPUT_RECORD, OUTPUT_SCREENSHOT, OUTPUT_COUNT };
enum { LONGEST_LOG_LINE = 900, MAX_WAV_FRAMES = WAV_MAX_SAMPLES / ZILCH_FRAME_SAMPLES };

struct Session {
    SessionOptions options;
    Diagnostics *diag;
    char *name;
    Buffer package;
    void *console_memory;
    ZilchConsole *console;
    CodeMemory code_memory;
    uint32_t frame, last_frame;
    PadScript script;
    uint8_t recorded_buttons;
    Buffer log_line;
    Saves saves;
    Output outputs[OUTPUT_COUNT];
};

static void end_log_line(Session *session)
{
    if (session->log_line.size > 0) {
        diag_info(session->diag, "log: %s", buffer_text(&session->log_line));
        buffer_truncate(&session->log_line, 0);
    }
}

static void write_port(void *context, uint8_t port, uint8_t value)
{
    Session *session = context;
    if (port != ZILCH_LOG_PORT) {
        return;
    }
    bool ends_line = value == '\0' || value == '\n' || value == '\r';
    if (!ends_line) {
        buffer_append_u8(&session->log_line, value);
    }
    if (ends_line || session->log_line.size == LONGEST_LOG_LINE) {
        end_log_line(session);
    }
}

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    return saves_load(&((Session *)context)->saves, save, content);
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    return saves_store(&((Session *)context)->saves, save, content);
}

static char *name_of_game(const char *game)
{
    Span name = {path_name(game), (size_t)(path_extension(game) - path_name(game))};
    char *folder = path_beside(game, "."), *full = span_is(name, "game") ? realpath(folder, NULL) : NULL;
    char *result =
        string_format("%.*s", SPAN_ARGS(full && *path_name(full) ? span_of(path_name(full)) : name));
    free(folder);
    free(full);
    return result;
}

static void warn_of_silent_songs(const char *game, ZilchBytes songs, Diagnostics *diag)
{
    ZilchBytes song;
    for (unsigned number = 0; zilch_music_entry(songs, number, &song); number++) {
        ZilchMusicStatus status = zilch_music_check(song);
        if (status != ZILCH_MUSIC_OK) {
            diag_warning(diag, place_file(game), "song %u will be silent: %s", number,
                         zilch_music_status_text(status));
            diag_help(diag, "%s", zilch_music_status_remedy(status));
        }
    }
}

static bool open_outputs(Session *session)
{
    const SessionOptions *options = &session->options;
    const char *const paths[OUTPUT_COUNT] = {options->frame_log, options->wav, options->record,
                                             options->screenshot};
    if (options->wav && options->frames > MAX_WAV_FRAMES) {
        return diag_error(session->diag, place_file(options->wav),
                          "a WAV file holds at most %d frames of sound", MAX_WAV_FRAMES);
    }
    const SaveFolder *saves = &session->saves.folder;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (paths[i] && saves->path && save_folder_owns(saves, paths[i])) {
            diag_error(session->diag, place_file(paths[i]), "this output would overwrite a saved game");
            diag_help(session->diag, "give the output a name of its own");
            return false;
        }
        if (paths[i] && !output_open(&session->outputs[i], paths[i], session->diag)) {
            return false;
        }
    }
    session->last_frame = options->frames ? options->frames : options->wav ? MAX_WAV_FRAMES : UINT32_MAX;
    if (options->wav) {
        wav_write_header(&session->outputs[OUTPUT_WAV], session->last_frame * ZILCH_FRAME_SAMPLES);
    }
    return true;
}

Session *session_open(const SessionOptions *options, Diagnostics *diag)
{
    Session *session = memory_new(1, sizeof *session);
    session->options = *options;
    session->diag = session->saves.diag = diag;
    ZilchPackage package;
    bool readable = package_file_read(options->game, &session->package, &package, diag) &&
                    (!options->input || pad_script_read(&session->script, options->input, diag));
    if (readable && options->saves != SAVES_IN_MEMORY) {
        session->saves.folder = options->saves == SAVES_IN_FOLDER ? save_folder_named(options->save_folder)
                                                                  : save_folder_for_game(options->game, diag);
    }
    if (!readable || !open_outputs(session)) {
        session_close(session, false);
        return NULL;
    }
    warn_of_silent_songs(options->game, package.music, diag);
    session->name = name_of_game(options->game);
    ZilchHost host = {.context = session, .write_port = write_port, .load = load, .save = store};
    session->console_memory = memory_new(1, zilch_console_size());
    session->console = zilch_console_init(session->console_memory, &package, &host);
    session->code_memory = code_memory_lend(session->console);
    return session;
}

static void write_and_free(Output *output, Buffer *bytes)
{
    output_write(output, bytes->data, bytes->size);
    buffer_free(bytes);
}

void session_run_frame(Session *session, uint8_t buttons)
{
    buttons |= pad_script_buttons(&session->script, ++session->frame);
    zilch_console_run_frame(session->console, buttons);
    saves_end_frame(&session->saves);

    Buffer line = {0};
    if (session->options.record && buttons != session->recorded_buttons) {
        session->recorded_buttons = buttons;
        pad_script_format(&line, (PadChange){session->frame, buttons});
        write_and_free(&session->outputs[OUTPUT_RECORD], &line);
    }
    if (session->options.frame_log) {
        uint32_t checksum = picture_checksum(zilch_console_picture(session->console));
        buffer_printf(&line, "%" PRIu32 " %08" PRIx32 "\n", session->frame, checksum);
        write_and_free(&session->outputs[OUTPUT_FRAME_LOG], &line);
    }
    if (session->options.wav) {
        wav_write_samples(&session->outputs[OUTPUT_WAV], zilch_console_samples(session->console),
                          ZILCH_FRAME_SAMPLES);
    }
}

bool session_is_over(const Session *session)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (session->outputs[i].error) {
            return true;
        }
    }
    return session->frame >= session->last_frame;
}

ZilchConsole *session_console(const Session *session)
{
    return session->console;
}

uint32_t session_frame(const Session *session)
{
    return session->frame;
}

const char *session_name(const Session *session)
{
    return session->name;
}

const char *session_take_notice(Session *session)
{
    const char *notice = session->saves.trouble;
    session->saves.trouble = NULL;
    return notice;
}

// Writes what only the end can tell, then puts all the outputs in place, or none.
static bool commit_outputs(Session *session)
{
    Output *outputs = session->outputs;
    Buffer bytes = {0};
    if (session->options.screenshot) {
        picture_encode_png(zilch_console_picture(session->console), &bytes);
        write_and_free(&outputs[OUTPUT_SCREENSHOT], &bytes);
    }
    if (session->options.record) {
        buffer_printf(&bytes, "# %" PRIu32 " frames\n", session->frame);
        write_and_free(&outputs[OUTPUT_RECORD], &bytes);
        if (session->saves.loaded_a_file) {
            diag_warning(session->diag, place_file(session->options.record),
                         "the game loaded a save, so this replays only from that same save");
        }
    }
    if (session->options.wav) {
        wav_rewrite_header(&outputs[OUTPUT_WAV], session->frame * ZILCH_FRAME_SAMPLES);
    }
    bool ok = true;
    for (int i = 0; ok && i < OUTPUT_COUNT; i++) {
        ok = output_flush(&outputs[i], session->diag);
    }
    for (int i = 0; ok && i < OUTPUT_COUNT; i++) {
        ok = output_commit(&outputs[i], session->diag);
    }
    return ok;
}

bool session_close(Session *session, bool keep)
{
    end_log_line(session);
    bool ok = !keep || commit_outputs(session);
    ok &= saves_close(&session->saves);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        output_discard(&session->outputs[i]);
    }
    pad_script_free(&session->script);
    buffer_free(&session->log_line);
    buffer_free(&session->package);
    code_memory_free(session->code_memory);
    free(session->console_memory);
    free(session->name);
    free(session);
    return ok;
}
