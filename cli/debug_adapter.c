#include "cli/debug_adapter.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/interrupt.h"
#include "cli/prompt.h"

enum { IDLE_MILLISECONDS = 200 };
static const double patience_seconds = 0.5;  // for an editor to launch without being asked for breakpoints

typedef struct Adapter {
    const DapLaunch *defaults;
    Dap *dap;
    FILE *editor;
    Buffer out;
    DebugRun run;
    Diagnostics messages;  // the session's, such as the game's log
    bool is_headless, has_hung_up;
} Adapter;

static bool launch_game(void *context, const DapLaunch *asked, Monitor *monitor, Diagnostics *diag)
{
    Adapter *adapter = context;
    const DapLaunch *defaults = adapter->defaults;
    DapLaunch launch = {
        asked->program ? asked->program : defaults->program,
        asked->input ? asked->input : defaults->input,
        asked->save_folder ? asked->save_folder : defaults->save_folder,
        asked->state ? asked->state : defaults->state,
        asked->symbols ? asked->symbols : defaults->symbols,
        asked->machine ? asked->machine : defaults->machine,
        asked->display_address ? asked->display_address : defaults->display_address,
        asked->frames ? asked->frames : defaults->frames,
        asked->is_headless || defaults->is_headless,
        asked->has_noise || defaults->has_noise,
    };
    adapter->is_headless = launch.is_headless;
    if (debug_run_open(&adapter->run, &launch, monitor, &adapter->messages)) {
        return true;
    }
    debug_run_close(&adapter->run);
    *diag = adapter->messages;
    adapter->messages = (Diagnostics){0};
    return false;
}

static void send_all(Adapter *adapter)
{
    dap_print(adapter->dap, buffer_text(&adapter->messages.text));
    diag_free(&adapter->messages);
    adapter->messages = (Diagnostics){0};
    fwrite(buffer_text(&adapter->out), 1, adapter->out.size, adapter->editor);
    buffer_truncate(&adapter->out, 0);
    adapter->has_hung_up |= fflush(adapter->editor) != 0;
}

// Answers the requests that have come, up to one that sets the game moving. Returns whether there were any.
static bool answer_requests(Adapter *adapter)
{
    const DebugRun *run = &adapter->run;
    bool was_running = run->debugger && run->debugger->is_running, has_worked = false;
    for (send_all(adapter); dap_work(adapter->dap); send_all(adapter)) {
        has_worked = true;
        if (run->debugger && run->debugger->is_running && !was_running) {
            break;
        }
    }
    send_all(adapter);
    return has_worked;
}

// Returns whether the editor had anything to say.
static bool converse(Adapter *adapter, int milliseconds)
{
    if (answer_requests(adapter)) {
        return true;
    }
    Buffer bytes = {0};
    adapter->has_hung_up |= !standard_input_read(milliseconds, &bytes);
    dap_receive(adapter->dap, buffer_bytes(&bytes));
    buffer_free(&bytes);
    return answer_requests(adapter);
}

static bool attend(void *context, int milliseconds)
{
    Adapter *adapter = context;
    converse(adapter, milliseconds);
    return !adapter->has_hung_up && !dap_wants_end(adapter->dap);
}

static bool is_listening(const Adapter *adapter)
{
    return !adapter->has_hung_up && !dap_is_over(adapter->dap) && !interrupt_requested();
}

static void await_launch(Adapter *adapter)
{
    double last_heard = clock_seconds();
    while (is_listening(adapter) && !adapter->run.debugger && !dap_wants_end(adapter->dap)) {
        if (converse(adapter, IDLE_MILLISECONDS)) {
            last_heard = clock_seconds();
        } else if (clock_seconds() - last_heard > patience_seconds) {
            dap_invite_configuration(adapter->dap);
        }
    }
}

bool debug_for_editor(const DapLaunch *defaults, Diagnostics *diag)
{
    // Whatever a library or a compiler prints must not get into the protocol.
    Adapter adapter = {.defaults = defaults, .editor = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w")};
    if (!adapter.editor || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        return diag_error(diag, NOWHERE, "cannot write to standard output: %s", strerror(errno));
    }
    adapter.dap = dap_new((DapHost){&adapter, launch_game}, &adapter.out);
    await_launch(&adapter);
    if (adapter.run.debugger && !dap_wants_end(adapter.dap)) {
        debug_run_play_anyhow(&adapter.run, (FrontEnd){&adapter, attend}, adapter.is_headless,
                              &adapter.messages);
    }
    bool ok = debug_run_close(&adapter.run);
    send_all(&adapter);
    dap_end_game(adapter.dap);
    for (send_all(&adapter); is_listening(&adapter);) {
        converse(&adapter, IDLE_MILLISECONDS);
    }
    dap_free(adapter.dap);
    buffer_free(&adapter.out);
    fclose(adapter.editor);
    return ok;
}
