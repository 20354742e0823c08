// The debugger's commands and expressions, one to a line.
// Seeds: tests/fuzz/seeds/monitor-*.txt
// Words: tools/debug/monitor*.c tools/debug/expression.c
#include "tests/fuzz/debugged_game.h"
#include "tests/fuzz/fuzz.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    enum { MOST_LINES = 16 };
    Monitor monitor = {0};
    debugged_game_open(&monitor);
    Span text = fuzz_text("input.txt", input)->text, line;
    for (int i = 0; i < MOST_LINES && !monitor.quitting && span_take_line(&text, &line); i++) {
        if (fuzz_explained(monitor_execute(&monitor, line, diag), diag) && monitor.debugger->is_running) {
            debugged_game_run();
            monitor_report_stop(&monitor);
        }
    }
    buffer_free(&monitor.out);
    debugged_game_close();
}
