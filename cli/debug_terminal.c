#include "cli/debug_terminal.h"

#include <stdio.h>

#include "base/interrupt.h"
#include "cli/prompt.h"
#include "tools/debug/nop_monitor.h"

typedef struct Terminal {
    Monitor monitor;
    Prompt prompt;
    Diagnostics *diag;
    bool is_original;  // it has the original emulator's commands
    bool owes_report, has_failed;
    Buffer last_move;  // which Enter repeats
} Terminal;

static bool show_output(Terminal *terminal)
{
    Buffer *out = &terminal->monitor.out;
    fwrite(buffer_text(out), 1, out->size, stdout);
    buffer_truncate(out, 0);
    return fflush(stdout) == 0;
}

static void execute(Terminal *terminal, Span line)
{
    // Each command has its own count of errors, so that the fifty-first mistake is still shown.
    Diagnostics diag = {.deliver = terminal->diag->deliver};
    Monitor *monitor = &terminal->monitor;
    if (terminal->is_original) {
        nop_monitor_execute(monitor, line, &diag);
    } else if (terminal->prompt.is_interactive && span_trim(line).length == 0) {
        monitor_execute(monitor, span_of(buffer_text(&terminal->last_move)), &diag);
    } else {
        monitor_execute(monitor, line, &diag);
        buffer_truncate(&terminal->last_move, 0);
        buffer_append(&terminal->last_move, line.start, monitor->debugger->is_running ? line.length : 0);
    }
    terminal->owes_report = monitor->debugger->is_running;
    diag_free(&diag);
}

static bool attend(void *context, int milliseconds)
{
    Terminal *terminal = context;
    Monitor *monitor = &terminal->monitor;
    Debugger *debugger = monitor->debugger;
    if (prompt_take_interrupt(&terminal->prompt)) {
        monitor->quitting = terminal->is_original;
        debugger_pause(debugger);
    }
    if (terminal->owes_report && !debugger->is_running && !monitor->quitting) {
        (terminal->is_original ? nop_monitor_report_stop : monitor_report_stop)(monitor);
        terminal->owes_report = debugger->is_running;
    }
    for (Span line; show_output(terminal) && !monitor->quitting; milliseconds = 0) {
        PromptStatus status =
            debugger->is_running ? PROMPT_NOTHING_YET : prompt_read(&terminal->prompt, milliseconds, &line);
        if (status == PROMPT_NOTHING_YET) {
            return true;
        }
        if (status == PROMPT_TOO_LONG) {
            terminal->has_failed = true;
            return diag_error(terminal->diag, place_file("standard input"),
                              "a line of commands is over %d MiB", PROMPT_LONGEST_LINE >> 20);
        }
        if (status == PROMPT_END && !terminal->is_original) {
            break;
        }
        // With no one left to ask, a game plays on past its NOPs.
        debugger->stops_at_nop &= status != PROMPT_END;
        execute(terminal, status == PROMPT_LINE ? line : span_of(""));
    }
    return false;
}

static void terminal_close(Terminal *terminal)
{
    show_output(terminal);
    prompt_close(&terminal->prompt);
    buffer_free(&terminal->monitor.out);
    buffer_free(&terminal->last_move);
}

bool debug_in_terminal(const DapLaunch *launch, Diagnostics *diag)
{
    Terminal terminal = {
        .prompt = {.text = "(zilch) ", .word = monitor_command_name}, .diag = diag, .owes_report = true};
    DebugRun run = {0};
    bool ok = debug_run_open(&run, launch, &terminal.monitor, diag);
    if (ok) {
        debug_run_play_anyhow(&run, (FrontEnd){&terminal, attend}, launch->is_headless, diag);
    }
    terminal_close(&terminal);
    return debug_run_close(&run) && ok && !terminal.has_failed && !interrupt_requested();
}

bool debug_at_nops(Session *session, const DesktopOptions *window, Diagnostics *diag)
{
    Terminal terminal = {.prompt = {.text = "> "}, .diag = diag, .is_original = true, .owes_report = true};
    DebugRun run = {0};
    debug_run_attach(&run, session);
    terminal.monitor.debugger = run.debugger;
    run.debugger->stops_at_nop = true;
    debugger_start(run.debugger);
    bool ok = debug_run_play(&run, (FrontEnd){&terminal, attend}, window, diag);
    terminal_close(&terminal);
    // The session's last picture and state must be those between two frames.
    timeline_return_to_frame_start(&run.debugger->timeline);
    debug_run_detach(&run);
    return ok && !terminal.has_failed &&
           (window || !interrupt_requested() ||
            diag_error(diag, NOWHERE, "interrupted, so no output was written"));
}
