// The Debug Adapter Protocol. Each line that begins with a brace is sent as a message, and any other as it
// is.
// Seeds: tests/fuzz/seeds/editor-*.txt
// Words: tools/debug/dap*.c
#include "tests/fuzz/debugged_game.h"
#include "tests/fuzz/fuzz.h"
#include "tools/debug/dap.h"

static bool launch(void *context, const DapLaunch *asked, Monitor *monitor, Diagnostics *diag)
{
    (void)context, (void)asked, (void)diag;
    debugged_game_open(monitor);
    return true;
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    (void)diag;
    enum { MOST_LINES = 32 };
    Buffer out = {0}, message = {0};
    Dap *dap = dap_new((DapHost){NULL, launch}, &out);
    Span text = fuzz_text("input.txt", input)->text, line;
    for (int i = 0; i < MOST_LINES && !dap_is_over(dap) && span_take_line(&text, &line); i++) {
        bool is_message = line.length > 0 && line.start[0] == '{';
        buffer_truncate(&message, 0);
        if (is_message) {
            buffer_printf(&message, "Content-Length: %zu\r\n\r\n", line.length);
        }
        buffer_append(&message, line.start, line.length);
        buffer_printf(&message, "%s", is_message ? "" : "\r\n");
        dap_receive(dap, buffer_bytes(&message));
        while (dap_work(dap)) {
            debugged_game_run();
        }
    }
    dap_free(dap);
    debugged_game_close();
    buffer_free(&message);
    buffer_free(&out);
}
