#include "players/common/session.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/package_file.h"
#include "base/wav_output.h"
#include "players/common/animation.h"
#include "players/common/code_memory.h"
#include "players/common/history.h"
#include "players/common/picture.h"
#include "players/common/state_file.h"
#include "zilch_music.h"

enum {
    OUTPUT_FRAME_LOG,
    OUTPUT_WAV,
    OUTPUT_RECORD,
    OUTPUT_SCREENSHOT,
    OUTPUT_ANIMATION,
    OUTPUT_STATE,
    OUTPUT_REPORTS,
};
_Static_assert(OUTPUT_REPORTS + SESSION_MAX_REPORTS == SESSION_OUTPUT_COUNT, "every output has its place");
enum { LONGEST_LOG_LINE = 900, MAX_WAV_FRAMES = WAV_MAX_SAMPLES / ZILCH_FRAME_SAMPLES };

struct Session {
    SessionOptions options;
    Diagnostics *diag;
    char *name;
    Buffer package;
    void *machine_memory;
    CodeMemory code_memory;
    Playthrough run;
    uint32_t frames_run, length, jumps;
    uint32_t saved_in[ZILCH_SAVE_COUNT];  // the frame in which the game last wrote each save
    SessionRunner runner;
    History *history;
    Animation *animation;
    PadScript script;
    Buffer log_line;
    Output outputs[SESSION_OUTPUT_COUNT];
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
    return saves_load(&((Session *)context)->run.saves, save, content);
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    Session *session = context;
    session->saved_in[save] = session->run.frame;
    return saves_store(&session->run.saves, save, content);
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

static void warn_of_silent_songs(const char *game, ZilchBytes file, Diagnostics *diag)
{
    ZilchPackage package;
    ZilchBytes song;
    zilch_package_parse(&package, file);
    for (unsigned number = 0; zilch_music_entry(package.music, number, &song); number++) {
        ZilchMusicStatus status = zilch_music_check(song);
        if (status != ZILCH_MUSIC_OK) {
            diag_warning(diag, place_file(game), "song %u will be silent: %s", number,
                         zilch_music_status_text(status));
            diag_help(diag, "%s", zilch_music_status_remedy(status));
        }
    }
}

void session_list_outputs(const SessionOptions *options, const char *paths[SESSION_OUTPUT_COUNT])
{
    paths[OUTPUT_FRAME_LOG] = options->frame_log;
    paths[OUTPUT_WAV] = options->wav;
    paths[OUTPUT_RECORD] = options->record;
    paths[OUTPUT_SCREENSHOT] = options->screenshot;
    paths[OUTPUT_ANIMATION] = options->animation;
    paths[OUTPUT_STATE] = options->save_state;
    for (int i = 0; i < SESSION_MAX_REPORTS; i++) {
        paths[OUTPUT_REPORTS + i] = options->reports[i].path;
    }
}

static bool open_outputs(Session *session)
{
    const SessionOptions *options = &session->options;
    const char *paths[SESSION_OUTPUT_COUNT];
    session_list_outputs(options, paths);
    if (options->wav && options->frames > MAX_WAV_FRAMES) {
        return diag_error(session->diag, place_file(options->wav),
                          "a WAV file holds at most %d frames of sound", MAX_WAV_FRAMES);
    }
    const SaveFolder *saves = &session->run.saves.folder;
    for (int i = 0; i < SESSION_OUTPUT_COUNT; i++) {
        if (paths[i] && saves->path && save_folder_owns(saves, paths[i])) {
            diag_error(session->diag, place_file(paths[i]), "this output would overwrite a saved game");
            diag_help(session->diag, "give the output a name of its own");
            return false;
        }
        if (paths[i] && !output_open(&session->outputs[i], paths[i], session->diag)) {
            return false;
        }
    }
    session->length = options->frames ? options->frames : options->wav ? MAX_WAV_FRAMES : UINT32_MAX;
    if (options->wav) {
        wav_write_header(&session->outputs[OUTPUT_WAV], session->length * ZILCH_FRAME_SAMPLES);
    }
    const MachineType *type = options->model.type;
    session->animation = options->animation ? animation_new(type->width, type->height) : NULL;
    return true;
}

// A game that is refused changes nothing.
static bool start_machine(Session *session, ZilchBytes game)
{
    ZilchHost host = {.context = session, .write_port = write_port, .load = load, .save = store};
    const SessionOptions *options = &session->options;
    Machine *machine = &session->run.machine;
    if (!options->model.type->start(machine, session->machine_memory, &options->model, options->game, game,
                                    &host, session->diag)) {
        return false;
    }
    if (machine->console) {
        code_memory_free(session->code_memory);
        session->code_memory = code_memory_lend(machine->console);
    }
    return true;
}

static bool load_first_state(Session *session)
{
    const char *path = session->options.load_state;
    Buffer file = {0};
    bool ok =
        !path || (file_read(path, STATE_FILE_MAX_SIZE, &file, session->diag) &&
                  state_file_report(session_load_state(session, buffer_bytes(&file)), path, session->diag));
    buffer_free(&file);
    if (ok && session->options.frames > UINT32_MAX - session->run.frame) {
        return diag_error(session->diag, place_file(path),
                          "the state is at frame %" PRIu32 ", and the last that can be numbered is %" PRIu32,
                          session->run.frame, UINT32_MAX);
    }
    return ok;
}

Session *session_open(const SessionOptions *options, Diagnostics *diag)
{
    if (options->save_folder && file_exists(options->save_folder) && !file_is_folder(options->save_folder)) {
        diag_error(diag, place_file(options->save_folder), "saves need a folder, and this is a file");
        return NULL;
    }
    Session *session = memory_new(1, sizeof *session);
    session->options = *options;
    session->diag = session->run.saves.diag = diag;
    const char *home = options->home ? options->home : options->game;
    session->options.model.type = options->model.type ? options->model.type : &machine_type_console;
    session->machine_memory = memory_new(1, session->options.model.type->memory_size());
    ZilchPackage package;
    bool readable =
        options->package.data || package_file_read(options->game, &session->package, &package, diag);
    ZilchBytes game = options->package.data ? options->package : buffer_bytes(&session->package);
    readable = readable && start_machine(session, game) &&
               (!options->input || pad_script_read(&session->script, options->input, diag));
    if (readable && options->saves != SAVES_IN_MEMORY) {
        session->run.saves.folder = options->saves == SAVES_IN_FOLDER
                                        ? save_folder_named(options->save_folder)
                                        : save_folder_for_game(home, diag);
    }
    if (!readable || !load_first_state(session) || !open_outputs(session)) {
        session_close(session, false);
        return NULL;
    }
    if (session->run.machine.console) {
        warn_of_silent_songs(options->game, game, diag);
    }
    session->name = name_of_game(home);
    return session;
}

static void write_and_free(Output *output, Buffer *bytes)
{
    output_write(output, bytes->data, bytes->size);
    buffer_free(bytes);
}

static void write_reports(Session *session, bool has_ended)
{
    for (int i = 0; i < SESSION_MAX_REPORTS; i++) {
        const SessionReport *report = &session->options.reports[i];
        void (*make)(void *, Buffer *) = has_ended ? report->make : report->stream;
        if (report->path && make) {
            Buffer bytes = {0};
            make(report->context, &bytes);
            write_and_free(&session->outputs[OUTPUT_REPORTS + i], &bytes);
        }
    }
}

static void add_to_animation(Session *session)
{
    bool was_whole = animation_frames(session->animation) + 1 == session->frames_run;
    if (was_whole && !animation_add(session->animation, machine_picture(session->run.machine))) {
        diag_warning(session->diag, place_file(session->options.animation),
                     "the animation ends before frame %" PRIu32 ", at its limit of %d MiB",
                     session->run.frame, ANIMATION_MAX_SIZE >> 20);
    }
}

void session_run_frame(Session *session, uint8_t buttons)
{
    Playthrough *run = &session->run;
    session->frames_run++;
    buttons |= pad_script_buttons(&session->script, ++run->frame);
    if (session->runner.run_frame) {
        session->runner.run_frame(session->runner.context, run->frame, buttons);
    } else {
        machine_run_frame(run->machine, buttons);
    }
    saves_end_frame(&run->saves);
    if (buttons != (run->pad.count ? run->pad.changes[run->pad.count - 1].buttons : 0)) {
        pad_script_add(&run->pad, (PadChange){run->frame, buttons});
    }
    if (session->history) {
        history_record(session->history, buttons);
    }
    if (session->animation) {
        add_to_animation(session);
    }
    write_reports(session, false);

    Buffer line = {0};
    if (session->options.frame_log) {
        const MachineType *type = run->machine.type;
        uint32_t checksum = picture_checksum_sized(machine_picture(run->machine), type->width, type->height);
        buffer_printf(&line, "%" PRIu32 " %08" PRIx32 "\n", session->run.frame, checksum);
        write_and_free(&session->outputs[OUTPUT_FRAME_LOG], &line);
    }
    if (session->options.wav) {
        wav_write_samples(&session->outputs[OUTPUT_WAV], machine_samples(run->machine), ZILCH_FRAME_SAMPLES);
    }
}

void session_set_runner(Session *session, SessionRunner runner)
{
    session->runner = runner;
}

void session_save_state(Session *session, Buffer *file)
{
    state_file_encode(&session->run, file);
}

ZilchStateStatus session_load_state(Session *session, ZilchBytes file)
{
    ZilchStateStatus status = state_file_decode(&session->run, file);
    if (status == ZILCH_STATE_OK) {
        session->jumps++;
        end_log_line(session);
        memset(session->saved_in, 0, sizeof session->saved_in);
        if (session->history) {
            session_allow_rewind(session);
        }
    }
    return status;
}

void session_allow_rewind(Session *session)
{
    history_free(session->history);
    session->history = history_new(session->run.machine, session->run.frame);
}

bool session_rewind(Session *session)
{
    Playthrough *run = &session->run;
    if (!session->history || run->frame <= history_oldest(session->history)) {
        return false;
    }
    for (unsigned save = 0; save < ZILCH_SAVE_COUNT; save++) {
        run->saves.saves[save].is_inherited |= session->saved_in[save] == run->frame;
    }
    run->pad.count -= run->pad.count > 0 && run->pad.changes[run->pad.count - 1].frame == run->frame;
    history_restore(session->history, --run->frame);
    session->jumps++;
    return true;
}

bool session_change_game(Session *session, Buffer *file)
{
    if (!start_machine(session, buffer_bytes(file))) {
        return false;
    }
    end_log_line(session);
    buffer_free(&session->package);
    session->package = *file;
    *file = (Buffer){0};
    session->jumps++;
    session->run.frame = 0;
    session->run.pad.count = 0;
    for (unsigned save = 0; save < ZILCH_SAVE_COUNT; save++) {
        session->run.saves.saves[save].is_inherited = true;
    }
    memset(session->saved_in, 0, sizeof session->saved_in);
    if (session->history) {
        session_allow_rewind(session);
    }
    return true;
}

Playthrough *session_playthrough(Session *session)
{
    return &session->run;
}

bool session_output_has_failed(const Session *session)
{
    for (int i = 0; i < SESSION_OUTPUT_COUNT; i++) {
        if (session->outputs[i].error) {
            return true;
        }
    }
    return false;
}

bool session_is_over(const Session *session)
{
    return session_output_has_failed(session) || session->frames_run >= session->length ||
           session->run.frame == UINT32_MAX;
}

Machine session_machine(const Session *session)
{
    return session->run.machine;
}

const MachineModel *session_model(const Session *session)
{
    return &session->options.model;
}

uint32_t session_frame(const Session *session)
{
    return session->run.frame;
}

uint32_t session_jumps(const Session *session)
{
    return session->jumps;
}

uint8_t session_script_buttons(const Session *session, uint32_t frame)
{
    return pad_script_buttons(&session->script, frame);
}

uint32_t session_frames_run(const Session *session)
{
    return session->frames_run;
}

const SaveFolder *session_save_folder(const Session *session)
{
    return &session->run.saves.folder;
}

const char *session_name(const Session *session)
{
    return session->name;
}

const char *session_take_notice(Session *session)
{
    const char *notice = session->run.saves.trouble;
    session->run.saves.trouble = NULL;
    return notice;
}

// Writes what only the end can tell, then puts all the outputs in place, or none.
static bool commit_outputs(Session *session)
{
    Output *outputs = session->outputs;
    Buffer bytes = {0};
    if (session->options.screenshot) {
        picture_encode_screenshot(session->run.machine, &bytes);
        write_and_free(&outputs[OUTPUT_SCREENSHOT], &bytes);
    }
    if (session->animation) {
        if (session->frames_run == 0) {
            animation_add(session->animation, machine_picture(session->run.machine));
        }
        animation_finish(session->animation, &bytes);
        write_and_free(&outputs[OUTPUT_ANIMATION], &bytes);
    }
    if (session->options.save_state) {
        session_save_state(session, &bytes);
        write_and_free(&outputs[OUTPUT_STATE], &bytes);
    }
    write_reports(session, true);
    if (session->options.record) {
        for (size_t i = 0; i < session->run.pad.count; i++) {
            pad_script_format(&bytes, session->run.pad.changes[i]);
        }
        buffer_printf(&bytes, "# %" PRIu32 " frames\n", session->run.frame);
        write_and_free(&outputs[OUTPUT_RECORD], &bytes);
        if (session->run.saves.loaded_a_file) {
            diag_warning(session->diag, place_file(session->options.record),
                         "the game loaded a save, so this replays only from that same save");
        }
    }
    if (session->options.wav) {
        wav_rewrite_header(&outputs[OUTPUT_WAV], session->frames_run * ZILCH_FRAME_SAMPLES);
    }
    bool ok = true;
    for (int i = 0; ok && i < SESSION_OUTPUT_COUNT; i++) {
        ok = output_flush(&outputs[i], session->diag);
    }
    for (int i = 0; ok && i < SESSION_OUTPUT_COUNT; i++) {
        ok = output_commit(&outputs[i], session->diag);
    }
    return ok;
}

bool session_close(Session *session, bool keep)
{
    end_log_line(session);
    bool ok = !keep || commit_outputs(session);
    ok &= saves_close(&session->run.saves);
    for (int i = 0; i < SESSION_OUTPUT_COUNT; i++) {
        output_discard(&session->outputs[i]);
    }
    history_free(session->history);
    animation_free(session->animation);
    pad_script_free(&session->run.pad);
    pad_script_free(&session->script);
    buffer_free(&session->log_line);
    buffer_free(&session->package);
    code_memory_free(session->code_memory);
    free(session->machine_memory);
    free(session->name);
    free(session);
    return ok;
}
