#include "tests/fuzz/debugged_game.h"

#include "tests/cross/bare_console.h"
#include "tests/fuzz/fuzz.h"

#define GAME TEST_BUILD_DIR "/seeds/coins/build/game.pkg"

enum { SLICES = 3 };  // for all of a run's moves

static Debugger *debugger;
static Buffer journal;
static size_t journal_next, slices_left;

static bool write_nothing(void *context, const char *path, Diagnostics *diag)
{
    (void)context;
    return diag_error(diag, place_file(path), "no file is written here");
}

void debugged_game_open(Monitor *monitor)
{
    static ZilchPackage package;
    static Symbols symbols;
    if (!package.rom.data) {
        Diagnostics diag = {0};
        REQUIRE(zilch_package_parse(&package, fuzz_read(GAME)) == ZILCH_PACKAGE_OK);
        REQUIRE(symbols_read_beside(&symbols, GAME, &diag));
    }
    debugged_game_close();
    debugger = debugger_new(machine_of_console(bare_console(&package, ZILCH_PATH_PORTABLE)), 0,
                            (TimelineJournal){&journal, &journal_next}, &symbols);
    slices_left = SLICES;
    monitor->debugger = debugger;
    monitor->files = (MonitorFiles){NULL, write_nothing, write_nothing};
}

void debugged_game_run(void)
{
    for (; debugger && debugger->is_running && slices_left > 0; slices_left--) {
        debugger_run(debugger, 0);
    }
    if (debugger && debugger->is_running) {
        debugger_pause(debugger);
    }
}

void debugged_game_close(void)
{
    if (debugger) {
        debugger_free(debugger);
    }
    debugger = NULL;
    buffer_free(&journal);
    journal_next = 0;
}
