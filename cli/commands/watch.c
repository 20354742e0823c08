// zilch watch: plays a project, and rebuilds and reloads it on every save.
#include "base/file.h"
#include "base/interrupt.h"
#include "cli/play.h"
#include "cli/watcher.h"

// A game that cannot be played here is only rebuilt.
static bool wait_for_playable_game(Watcher *watcher)
{
    while (watcher_wait_for_game(watcher)) {
        if (watcher->build.machine != MACHINE_GBC) {
            return true;
        }
    }
    return false;
}

// With no window, each new game gets a headless run of its own if there are frames to run.
static int watch_headless(Watcher *watcher, const Arguments *arguments, Diagnostics *diag)
{
    while (wait_for_playable_game(watcher)) {
        if (arguments_has(arguments, "--frames") &&
            play_project(&watcher->build, NULL, arguments, diag) != EXIT_SUCCESS && !interrupt_requested()) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    Watcher watcher = {project_folder_of(arguments), diag, .replays = arguments_has(arguments, "--replay")};
    if (!project_check_folder(watcher.folder, diag)) {
        return EXIT_FAILURE;
    }
    interrupt_watch();
    diag_info(diag, "watching %s; Ctrl-C stops", watcher.folder);
    int status = EXIT_SUCCESS;
    if (arguments_has(arguments, "--headless")) {
        status = watch_headless(&watcher, arguments, diag);
    } else if (wait_for_playable_game(&watcher)) {
        Build first = watcher.build;  // the session keeps its paths, while the watcher goes on to others
        watcher.build.memory = (Arena){0};
        status = play_project(&first, &watcher, arguments, diag);
        watcher_free(&watcher);
        build_free(&first);
        return status;
    }
    watcher_free(&watcher);
    return status;
}

static const Option options[] = {
    {"--replay", NULL, "after a reload, replay the pad so far to come back to the same spot", NULL},
    {"--input", "SCRIPT", "press the buttons that a pad script gives, from each start", NULL},
    {"--record", "FILE", "write the pad as a script that --input replays, or for a test", NULL},
    {"--save-state", "FILE", "write the state after the last frame", NULL},
    {"--full-screen", NULL, "start in full screen", "-f"},
    {"--graphics", "NAME", "draw the window with None (no GPU), OpenGL, Vulkan or Metal", "-g"},
    {"--settings", "FILE", "use these keys, pads and volumes in place of your own", NULL},
    {"--save-dir", "DIR", "keep the game's saves in this folder", NULL},
    {"--headless", NULL, "no window: only rebuild, and run each new game for --frames", NULL},
    {"--frames", "N", "stop after N frames, at 60 to the second", NULL},
    {"--screenshot", "PNG", "write the last frame", NULL},
    MACHINE_OPTIONS,
    {0},
};

const Command command_watch = {
    .name = "watch",
    .summary = "Play a project, and reload it on every save",
    .usage = "[DIR] [options]",
    .description =
        "Whenever code, an asset or zilch.json is saved, the project is built and the game starts\n"
        "again. A build that fails shows its errors, and the old game goes on. A project for the\n"
        "Game Boy Color is only rebuilt.",
    .example = "zilch watch my-game --replay",
    .options = options,
    .max_operands = 1,
    .run = run,
};
