#include "cli/play.h"

#include <string.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "cli/debug_terminal.h"
#include "cli/instruments.h"
#include "cli/progress.h"
#include "cli/source_guard.h"
#include "core/bytes.h"
#include "players/desktop/desktop.h"
#include "tools/project/files.h"

enum { PROFILED_FRAMES = 600 };  // unless --frames says otherwise

const Option play_options[] = {
    {"--full-screen", NULL, "start in full screen", "-f"},
    {"--graphics", "NAME", "draw the window with None (no GPU), OpenGL, Vulkan or Metal", "-g"},
    {"--debug", NULL, "stop at each NOP, as the original's emulator does", "-d"},
    {"--settings", "FILE", "use these keys, pads and volumes in place of your own", NULL},
    {"--save-dir", "DIR", "keep the game's saves in this folder", NULL},
    {"--headless", NULL, "no window or sound device, at full speed; needs --frames", NULL},
    {"--frames", "N", "stop after N frames, at 60 to the second", NULL},
    {"--input", "SCRIPT", "press the buttons that a pad script gives", NULL},
    {"--load-state", "FILE", "start from a state; frame numbers go on from its own", NULL},
    {"--save-state", "FILE", "write the state after the last frame", NULL},
    {"--record", "FILE", "write the pad as a script that --input replays", NULL},
    {"--frame-log", "FILE", "write each frame's checksum; - is standard output", NULL},
    {"--screenshot", "PNG", "write the last frame", NULL},
    {"--animation", "PNG", "write every frame, as an animated PNG", NULL},
    {"--viewers", "PNG", "write the maps, sprites, patterns and palettes at the end", NULL},
    {"--wav", "WAV", "write the sound", NULL},
    {"--path", "NAME", "emulate by plain, portable, ssse3, avx2, neon or translated code", NULL},
    MACHINE_OPTIONS,
    {"--i2c", "FILE", "OLED board: write the decoded transfers; - is standard output", NULL},
    {"--vcd", "VCD", "OLED board: write SCL and SDA for PulseView or GTKWave", NULL},
    {0},
};

static bool read_graphics(const Arguments *arguments, Graphics *graphics, Diagnostics *diag)
{
    static const char *const names[] = {[GRAPHICS_NONE] = "None",
                                        [GRAPHICS_OPENGL] = "OpenGL",
                                        [GRAPHICS_VULKAN] = "Vulkan",
                                        [GRAPHICS_METAL] = "Metal"};
    const char *name = arguments_value(arguments, "--graphics");
    for (Graphics choice = GRAPHICS_NONE; name && choice < COUNT_OF(names); choice++) {
        if (span_is(span_of(name), names[choice])) {
            *graphics = choice;
            return true;
        }
    }
    return !name || diag_error(diag, NOWHERE, "-g takes None, OpenGL, Vulkan or Metal, not \"%s\"", name);
}

// An option that the machine has no use for is a mistake, and not to be passed over.
static bool check_options_suit(const MachineModel *model, const Arguments *arguments, Diagnostics *diag)
{
    bool is_console = model->type == &machine_type_console;
    for (int i = 0; i < arguments->option_count; i++) {
        const char *name = arguments->options[i].option->name;
        if (word_is_among(span_of(name), is_console ? "--i2c --vcd" : "--debug --viewers --wav --path")) {
            return diag_error(diag, NOWHERE,
                              is_console ? "%s is for the OLED board; choose it with --machine oled"
                                         : "%s is for the console, and not the OLED board",
                              name);
        }
    }
    return true;
}

static bool choose_path(const Arguments *arguments, ZilchConsole *console, Diagnostics *diag)
{
    const char *name = arguments_value(arguments, "--path");
    for (ZilchPath path = 0; name && path < ZILCH_PATH_COUNT; path++) {
        if (span_is(span_of(name), zilch_path_name(path))) {
            return zilch_console_set_path(console, path) ||
                   diag_error(diag, NOWHERE, "this processor cannot run the %s path", name);
        }
    }
    return !name ||
           diag_error(diag, NOWHERE,
                      "--path takes plain, portable, ssse3, avx2, neon or translated, not \"%s\"", name);
}

// An output may replace a file of the kind that its option names, such as PNG, but no other source. Of the
// files that the run reads, only the loaded state may be replaced, and only by the saved one.
static bool check_output(const GivenOption *output, const char *load_state, const Command *command,
                         Diagnostics *diag)
{
    const char *ending = path_extension(output->value);
    return (strcmp(output->option->name, "--save-state") == 0 ||
            check_outputs(&output->value, 1, &load_state, 1, diag)) &&
           (!*ending || span_is(span_of(ending + 1), output->option->value) ||
            check_not_source(output->value, SOURCE_NONE, command, diag));
}

// `build` is NULL unless the game is a project's.
static bool check_files(const SessionOptions *options, const Build *build, const Symbols *symbols,
                        const Arguments *arguments, Diagnostics *diag)
{
    const char *outputs[SESSION_OUTPUT_COUNT];
    session_list_outputs(options, outputs);
    int to_standard_output = 0;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        to_standard_output += outputs[i] && strcmp(outputs[i], "-") == 0;
    }
    if (to_standard_output > 1) {
        diag_error(diag, NOWHERE, "only one output can go to standard output");
        diag_help(diag, options->reports[1].path ? "a profile's table goes there unless --table names a file"
                                                 : "name a file for each of the others");
        return false;
    }
    const char *const inputs[] = {options->game, options->input, arguments_value(arguments, "--settings")};
    bool ok =
        check_outputs(outputs, COUNT_OF(outputs), inputs, COUNT_OF(inputs), diag) &&
        check_outputs(outputs, COUNT_OF(outputs), symbols->inputs.items, (int)symbols->inputs.count, diag) &&
        (!build ||
         check_outputs(outputs, COUNT_OF(outputs), build->inputs.items, (int)build->inputs.count, diag));
    for (int i = 0; ok && i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        for (size_t output = 0; ok && given->value && output < COUNT_OF(outputs); output++) {
            ok = outputs[output] != given->value ||
                 check_output(given, options->load_state, arguments->command, diag);
        }
    }
    return ok;
}

static bool read_session_options(const Arguments *arguments, bool headless, SessionOptions *options,
                                 Diagnostics *diag)
{
    uint64_t frames = options->frames;
    if (!arguments_number(arguments, "--frames", 1, UINT32_MAX, &frames, diag)) {
        return false;
    }
    if (headless && frames == 0) {
        diag_error(diag, NOWHERE, "a headless run needs to know when to stop");
        diag_help(diag, "add --frames N; 600 frames are ten seconds of the game");
        return false;
    }
    options->frames = (uint32_t)frames;
    options->save_folder = arguments_value(arguments, "--save-dir");
    options->saves = options->save_folder ? SAVES_IN_FOLDER : headless ? SAVES_IN_MEMORY : SAVES_BESIDE_GAME;
    options->input = arguments_value(arguments, "--input");
    options->record = arguments_value(arguments, "--record");
    options->frame_log = arguments_value(arguments, "--frame-log");
    options->wav = arguments_value(arguments, "--wav");
    options->screenshot = arguments_value(arguments, "--screenshot");
    options->animation = arguments_value(arguments, "--animation");
    options->load_state = arguments_value(arguments, "--load-state");
    options->save_state = arguments_value(arguments, "--save-state");
    return true;
}

static bool run_headless(Session *session, uint32_t frames, Diagnostics *diag)
{
    Progress progress = progress_begin("frames", frames);
    while (!session_is_over(session) && !interrupt_requested()) {
        session_run_frame(session, 0);
        progress_update(&progress, session_frames_run(session));
    }
    progress_end(&progress);
    return session_is_over(session) || diag_error(diag, NOWHERE, "interrupted, so no output was written");
}

static bool play(SessionOptions options, bool headless, Instruments *instruments, Watcher *watcher,
                 const Arguments *arguments, Diagnostics *diag)
{
    DesktopOptions desktop = {
        .full_screen = arguments_has(arguments, "--full-screen"),
        .settings = arguments_value(arguments, "--settings"),
        .instruments = &instruments->for_window,
        .reloader = {watcher ? watcher_reload : NULL, watcher},
    };
    if (!read_graphics(arguments, &desktop.graphics, diag)) {
        return false;
    }
    interrupt_watch();
    Session *session = session_open(&options, diag);
    if (!session) {
        return false;
    }
    instruments_attach(instruments, session);
    bool played =
        choose_path(arguments, session_machine(session).console, diag) &&
        (!watcher || watcher_start(watcher, instruments)) &&
        (arguments_has(arguments, "--debug") ? debug_at_nops(session, headless ? NULL : &desktop, diag)
         : headless                          ? run_headless(session, options.frames, diag)
                                             : desktop_play(session, &desktop, diag));
    if (played && !session_output_has_failed(session)) {
        instruments_explain(instruments, options.game, diag);
    }
    return session_close(session, played) && played;
}

// `build` is NULL unless the game is a project's.
static int play_with_instruments(SessionOptions options, const Build *build, bool is_profiled,
                                 Watcher *watcher, const Arguments *arguments, Diagnostics *diag)
{
    bool headless =
        arguments_has(arguments, "--headless") || (is_profiled && !arguments_has(arguments, "--window"));
    options.frames = is_profiled && headless ? PROFILED_FRAMES : 0;
    Instruments instruments = {0};
    Buffer game = {0};
    bool ok = machine_choose(machine_wish_of(arguments), build, &options.model, diag) &&
              check_options_suit(&options.model, arguments, diag) &&
              machine_read_game(&options.model, options.game, &game, diag);
    options.package = buffer_bytes(&game);
    ok = ok && instruments_prepare(&instruments, arguments, is_profiled, &options, diag) &&
         read_session_options(arguments, headless, &options, diag) &&
         check_files(&options, build, &instruments.symbols, arguments, diag) &&
         play(options, headless, &instruments, watcher, arguments, diag);
    instruments_free(&instruments);
    buffer_free(&game);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int play_build(const Build *build, bool is_profiled, Watcher *watcher, const Arguments *arguments,
                      Diagnostics *diag)
{
    SessionOptions options = {.game = build->package, .home = build->home};
    return play_with_instruments(options, build, is_profiled, watcher, arguments, diag);
}

static int play_path(const char *game, bool is_profiled, const Arguments *arguments, Diagnostics *diag)
{
    if (!file_is_folder(game)) {
        return play_with_instruments((SessionOptions){.game = game}, NULL, is_profiled, NULL, arguments,
                                     diag);
    }
    Build build;
    int status = build_folder_briefly(&build, game, diag)
                     ? play_build(&build, is_profiled, NULL, arguments, diag)
                     : EXIT_FAILURE;
    build_free(&build);
    return status;
}

int play_project(const Build *build, Watcher *watcher, const Arguments *arguments, Diagnostics *diag)
{
    return play_build(build, false, watcher, arguments, diag);
}

int play_game(const char *game, const Arguments *arguments, Diagnostics *diag)
{
    return play_path(game, false, arguments, diag);
}

int profile_game(const char *game, const Arguments *arguments, Diagnostics *diag)
{
    return play_path(game, true, arguments, diag);
}
