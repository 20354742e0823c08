#include "cli/debug_run.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/output.h"
#include "cli/machine_choice.h"
#include "cli/project.h"
#include "cli/source_guard.h"
#include "players/common/pad_script.h"
#include "players/common/picture.h"

enum { IDLE_MILLISECONDS = 200 };
static const double busy_seconds = 0.012;  // of each turn of the window

// ---- The monitor's files

extern const Command command_debug;

static bool write_and_free(const DebugRun *run, const char *path, Buffer *bytes, Diagnostics *diag)
{
    const SaveFolder *saves = session_save_folder(run->session);
    bool ok = (!span_is(span_of(path), "-") || diag_error(diag, NOWHERE, "this needs the name of a file")) &&
              (!saves->path || !save_folder_owns(saves, path) ||
               diag_error(diag, place_file(path), "this would overwrite a saved game")) &&
              check_outputs(&path, 1, run->inputs.items, (int)run->inputs.count, diag) &&
              file_write(path, buffer_bytes(bytes), diag);
    buffer_free(bytes);
    return ok;
}

static bool write_screenshot(void *context, const char *path, Diagnostics *diag)
{
    const DebugRun *run = context;
    if (!span_is(span_of(path_extension(path)), ".png") &&
        !check_not_source(path, SOURCE_NONE, &command_debug, diag)) {
        return false;
    }
    Buffer png = {0};
    picture_encode_screenshot(session_machine(run->session), &png);
    return write_and_free(run, path, &png, diag);
}

static bool write_pad_script(void *context, const char *path, Diagnostics *diag)
{
    const DebugRun *run = context;
    if (!check_not_source(path, SOURCE_NONE, &command_debug, diag)) {
        return false;
    }
    const Timeline *timeline = &run->debugger->timeline;
    uint32_t frames = timeline->frame + timeline->stepper.in_frame;
    Buffer script = {0};
    for (uint32_t frame = 0; frame < frames; frame++) {
        uint8_t buttons = timeline_buttons(timeline, frame + 1);
        if (buttons != timeline_buttons(timeline, frame)) {
            pad_script_format(&script, (PadChange){frame + 1, buttons});
        }
    }
    buffer_printf(&script, "# %" PRIu32 " frames\n", frames);
    return write_and_free(run, path, &script, diag);
}

// ---- Opening and closing

// The debugger runs the machine. The session only hears of each new frame, for its saves and outputs.
static void leave_frame_to_debugger(void *context, uint32_t frame, uint8_t buttons)
{
    (void)context;
    (void)frame;
    (void)buttons;
}

void debug_run_attach(DebugRun *run, Session *session)
{
    Machine machine = session_machine(session);
    run->session = session;
    run->journal.host = machine.type->swap_host(machine, host_journal_host(&run->journal));
    session_set_runner(session, (SessionRunner){leave_frame_to_debugger, NULL});
    run->debugger = debugger_new(machine, session_frame(session),
                                 (TimelineJournal){&run->journal.entries, &run->journal.next}, &run->symbols);
}

void debug_run_detach(DebugRun *run)
{
    if (run->debugger) {
        Machine machine = session_machine(run->session);
        machine.type->swap_host(machine, run->journal.host);
        debugger_free(run->debugger);
        buffer_free(&run->journal.entries);
    }
}

static const char *keep_input(DebugRun *run, const char *path)
{
    const char *kept = path ? arena_string(&run->memory, span_of(path)) : NULL;
    LIST_ADD(&run->memory, run->inputs) = kept;
    return kept;
}

static bool build_project(DebugRun *run, MachineWish wish, SessionOptions *options, Diagnostics *diag)
{
    Build build;
    bool ok = build_folder_briefly(&build, options->game, diag) &&
              machine_choose(wish, &build, &options->model, diag);
    if (ok) {
        options->game = keep_input(run, build.package);
        options->home = keep_input(run, build.home);
        for (size_t i = 0; i < build.inputs.count; i++) {
            keep_input(run, build.inputs.items[i]);
        }
    }
    build_free(&build);
    return ok;
}

bool debug_run_open(DebugRun *run, const DapLaunch *launch, Monitor *monitor, Diagnostics *diag)
{
    SessionOptions options = {
        .game = keep_input(run, launch->program),
        .saves = launch->save_folder   ? SAVES_IN_FOLDER
                 : launch->is_headless ? SAVES_IN_MEMORY
                                       : SAVES_BESIDE_GAME,
        .save_folder = keep_input(run, launch->save_folder),
        .input = keep_input(run, launch->input),
        .load_state = keep_input(run, launch->state),
    };
    MachineWish wish = {launch->machine, launch->display_address, launch->has_noise};
    bool is_chosen = file_is_folder(options.game) ? build_project(run, wish, &options, diag)
                                                  : machine_choose(wish, NULL, &options.model, diag);
    if (!is_chosen || !machine_read_game(&options.model, options.game, &run->game, diag)) {
        return false;
    }
    options.package = buffer_bytes(&run->game);
    run->session = session_open(&options, diag);
    if (!run->session ||
        !symbols_read_beside(&run->symbols, launch->symbols ? launch->symbols : options.game, diag)) {
        return false;
    }
    // It has no file of the kinds that are read, so this says what is wrong with it.
    if (launch->symbols && run->symbols.inputs.count == 0 &&
        !symbols_read(&run->symbols, launch->symbols, diag)) {
        return false;
    }
    for (size_t i = 0; i < run->symbols.inputs.count; i++) {
        keep_input(run, run->symbols.inputs.items[i]);
    }
    for (size_t i = 0; i < run->symbols.files.count; i++) {
        keep_input(run, run->symbols.files.items[i].path);
    }
    if (session_machine(run->session).board) {
        instruments_read_symbols(&run->instruments, options.game);
    }
    instruments_attach(&run->instruments, run->session);
    debug_run_attach(run, run->session);
    uint64_t last_frame = launch->frames ? (uint64_t)session_frame(run->session) + launch->frames : 0;
    run->debugger->last_frame = (uint32_t)(last_frame < UINT32_MAX ? last_frame : UINT32_MAX);
    monitor->debugger = run->debugger;
    monitor->files = (MonitorFiles){run, write_screenshot, write_pad_script};
    return true;
}

bool debug_run_close(DebugRun *run)
{
    debug_run_detach(run);
    bool ok = !run->session || session_close(run->session, true);
    instruments_free(&run->instruments);
    symbols_free(&run->symbols);
    buffer_free(&run->game);
    arena_free(&run->memory);
    *run = (DebugRun){0};
    return ok;
}

// ---- The loop

typedef struct Loop {
    DebugRun *run;
    FrontEnd front_end;
    bool has_window;
} Loop;

// Returns whether a frame was run to its end, for the person to hear.
static bool run_slice(void *context, uint8_t buttons)
{
    DebugRun *run = ((Loop *)context)->run;
    const Timeline *timeline = &run->debugger->timeline;
    uint32_t frame = timeline->frame + 1;
    bool is_searching = debugger_is_searching(run->debugger);
    if (debugger_run(run->debugger, buttons | session_script_buttons(run->session, frame))) {
        session_run_frame(run->session, timeline_buttons(timeline, frame));
    }
    return !is_searching && timeline->frame == frame;
}

// The window paces new frames, with the person's buttons. All else is done at once.
static DriverState attend_window(void *context)
{
    Loop *loop = context;
    const Debugger *debugger = loop->run->debugger;
    // What the player says as it starts should come before the first prompt.
    if (!loop->has_window) {
        loop->has_window = true;
        return DRIVER_STOPPED;
    }
    for (double end = clock_seconds() + busy_seconds;;) {
        bool was_paced = debugger->is_running && !debugger_is_searching(debugger);
        if (!loop->front_end.attend(loop->front_end.context, 0)) {
            return DRIVER_QUITTING;
        }
        bool is_searching = debugger_is_searching(debugger);
        bool is_short = debugger->is_running && !was_paced && debugger->timeline.stepper.in_frame;
        if ((!is_searching && !is_short) || clock_seconds() > end) {
            return is_searching ? DRIVER_SEARCHING : debugger->is_running ? DRIVER_RUNNING : DRIVER_STOPPED;
        }
        run_slice(loop, 0);
    }
}

bool debug_run_play(DebugRun *run, FrontEnd front_end, const DesktopOptions *window, Diagnostics *diag)
{
    Loop loop = {run, front_end, false};
    if (window) {
        DesktopOptions options = *window;
        options.driver = &(DesktopDriver){&loop, attend_window, run_slice};
        return desktop_play(run->session, &options, diag);
    }
    interrupt_watch();
    while (!interrupt_requested() && !session_is_over(run->session) &&
           front_end.attend(front_end.context, run->debugger->is_running ? 0 : IDLE_MILLISECONDS)) {
        run_slice(&loop, 0);
    }
    return true;
}

void debug_run_play_anyhow(DebugRun *run, FrontEnd front_end, bool is_headless, Diagnostics *diag)
{
    if (is_headless ||
        !debug_run_play(run, front_end, &(DesktopOptions){.instruments = &run->instruments.for_window},
                        diag)) {
        if (!is_headless) {
            diag_info(diag, "debugging with no window");
        }
        debug_run_play(run, front_end, NULL, diag);
    }
}
