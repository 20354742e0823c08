// The Debug Adapter Protocol, by which editors drive the debugger: bytes in, bytes out.
// docs/debugging.md says what is supported.
#ifndef ZILCH_DEBUG_DAP_H
#define ZILCH_DEBUG_DAP_H

#include "tools/debug/monitor.h"

enum { DAP_MAX_MESSAGE_SIZE = 16 << 20 };

// What an editor asks to be debugged. A string that it leaves out is NULL, and none outlives the call.
typedef struct DapLaunch {
    const char *program, *input, *save_folder, *state, *symbols;
    const char *machine, *display_address;  // as --machine and --display-address take them
    uint32_t frames;
    bool is_headless, has_noise;
} DapLaunch;

typedef struct DapHost {
    void *context;
    // Gives the monitor its debugger and its files, or reports why not.
    bool (*launch)(void *context, const DapLaunch *launch, Monitor *monitor, Diagnostics *diag);
} DapHost;

typedef struct Dap Dap;

// Messages for the editor are appended to `out`.
Dap *dap_new(DapHost host, Buffer *out);
void dap_free(Dap *dap);

// Takes bytes from the editor, cut anywhere.
void dap_receive(Dap *dap, ZilchBytes bytes);

// Tells of a stop, if there is a new one, or else answers one request. Returns false if it had nothing to do.
bool dap_work(Dap *dap);

// Shows text in the editor's console.
void dap_print(Dap *dap, const char *text);

// Tells the editor that the game has ended.
void dap_end_game(Dap *dap);

// Whether the editor has asked for the game to end; and whether it has said goodbye.
bool dap_wants_end(const Dap *dap);
bool dap_is_over(const Dap *dap);

// Asks the editor for its breakpoints, once. A launch does this, as only then can they be checked; call it
// sooner for an editor that will not launch until it has been asked.
void dap_invite_configuration(Dap *dap);

#endif
