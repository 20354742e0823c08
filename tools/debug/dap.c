// The debug adapter's conversation, and the requests that start, move and end the game.
#include <string.h>

#include "core/bytes.h"
#include "tools/debug/dap_requests.h"
#include "tools/debug/describe.h"

// ---- Events

static void send_output(Dap *dap, const char *category, json_t *text)
{
    dap_send_event(dap, "output", json_pack("{ss so}", "category", category, "output", text));
}

void dap_print(Dap *dap, const char *text)
{
    if (*text) {
        send_output(dap, "console", dap_string(text));
    }
}

static void report_stop(Dap *dap)
{
    static const char *const reasons[] = {[STOP_ENTRY] = "entry",
                                          [STOP_ARRIVED] = "step",
                                          [STOP_PAUSED] = "pause",
                                          [STOP_BREAKPOINT] = "breakpoint",
                                          [STOP_WATCHPOINT] = "data breakpoint",
                                          [STOP_NOP] = "breakpoint",
                                          [STOP_ASLEEP] = "exception",
                                          [STOP_BEGINNING] = "entry",
                                          [STOP_END] = "pause",
                                          [STOP_NOT_FOUND] = "step"};
    const Stop *stop = &dap->monitor.debugger->stop;
    json_t *body = json_pack("{ss si sb}", "reason", reasons[stop->reason], "threadId", DAP_THREAD,
                             "allThreadsStopped", true);
    if (stop->id) {
        json_object_set_new(body, "hitBreakpointIds", json_pack("[i]", (int)stop->id));
    }
    Buffer text = {0};
    describe_stop(dap->monitor.debugger, &text);
    if (text.size > 0 &&
        ((stop->reason != STOP_BREAKPOINT && stop->reason != STOP_PAUSED) || stop->condition_failed)) {
        dap_print(dap, buffer_text(&text));
        buffer_truncate(&text, text.size - 1);
        json_object_set_new(body, "text", dap_string(buffer_text(&text)));
    }
    buffer_free(&text);
    dap_send_event(dap, "stopped", body);
}

void dap_invite_configuration(Dap *dap)
{
    if (dap->owes_initialized) {
        dap_send_event(dap, "initialized", NULL);
    }
    dap->owes_initialized = false;
}

void dap_end_game(Dap *dap)
{
    if (!dap->has_ended && !dap->is_over) {
        dap_send_event(dap, "exited", json_pack("{si}", "exitCode", 0));
        dap_send_event(dap, "terminated", NULL);
    }
    dap->has_ended = true;
    dap->monitor.debugger = NULL;
}

// ---- Requests

static bool initialize(Request *request)
{
    static const char *const abilities[] = {"supportsConfigurationDoneRequest",
                                            "supportsFunctionBreakpoints",
                                            "supportsConditionalBreakpoints",
                                            "supportsInstructionBreakpoints",
                                            "supportsDataBreakpoints",
                                            "supportsEvaluateForHovers",
                                            "supportsStepBack",
                                            "supportsSteppingGranularity",
                                            "supportsSetVariable",
                                            "supportsDisassembleRequest",
                                            "supportsReadMemoryRequest",
                                            "supportsTerminateRequest"};
    for (size_t i = 0; i < COUNT_OF(abilities); i++) {
        json_object_set_new(request->body, abilities[i], json_true());
    }
    request->dap->first_line = !json_is_false(json_object_get(request->arguments, "linesStartAt1"));
    request->dap->first_column = !json_is_false(json_object_get(request->arguments, "columnsStartAt1"));
    request->dap->owes_initialized = !request->debugger;
    return true;
}

static bool launch(Request *request)
{
    Dap *dap = request->dap;
    json_t *arguments = request->arguments;
    Diagnostics *diag = request->diag;
    DapLaunch wanted = {.is_headless = json_is_true(json_object_get(arguments, "headless")),
                        .has_noise = json_is_true(json_object_get(arguments, "noise"))};
    int64_t frames = 0;
    if (request->debugger || dap->has_ended) {
        return diag_error(diag, NOWHERE, "a game has been launched already");
    }
    if (!dap_optional_string(arguments, "program", &wanted.program, diag) ||
        !dap_optional_string(arguments, "symbols", &wanted.symbols, diag) ||
        !dap_optional_string(arguments, "machine", &wanted.machine, diag) ||
        !dap_optional_string(arguments, "displayAddress", &wanted.display_address, diag) ||
        !dap_optional_string(arguments, "input", &wanted.input, diag) ||
        !dap_optional_string(arguments, "saveDir", &wanted.save_folder, diag) ||
        !dap_optional_string(arguments, "loadState", &wanted.state, diag) ||
        !dap_optional_number(arguments, "frames", 1, UINT32_MAX, &frames, diag)) {
        return false;
    }
    wanted.frames = (uint32_t)frames;
    dap->ignores_breakpoints = json_is_true(json_object_get(arguments, "noDebug"));
    dap->stops_on_entry =
        json_is_true(json_object_get(arguments, "stopOnEntry")) && !dap->ignores_breakpoints;
    return dap->host.launch(dap->host.context, &wanted, &dap->monitor, diag);
}

static void start_game(Dap *dap)
{
    dap->owes_stop = true;
    if (!dap->stops_on_entry && !dap->monitor.debugger->is_running) {
        debugger_start(dap->monitor.debugger);
    }
}

static bool finish_configuration(Request *request)
{
    if (!request->dap->is_configured && request->debugger) {
        start_game(request->dap);
    }
    request->dap->is_configured = true;
    return true;
}

static bool list_threads(Request *request)
{
    json_object_set_new(request->body, "threads", json_pack("[{si ss}]", "id", DAP_THREAD, "name", "Z80"));
    return true;
}

enum { BACKWARDS = 0x100 };

static bool move(Request *request)
{
    Move wanted = {.motion = (Motion)(request->variant % BACKWARDS),
                   .backwards = request->variant >= BACKWARDS};
    const char *granularity = "";
    if (!dap_optional_string(request->arguments, "granularity", &granularity, request->diag)) {
        return false;
    }
    if (strcmp(granularity, "instruction") == 0 &&
        (wanted.motion == MOTION_LINE || wanted.motion == MOTION_OVER_LINE)) {
        wanted.motion = wanted.motion == MOTION_LINE ? MOTION_INSTRUCTION : MOTION_OVER_INSTRUCTION;
    }
    return debugger_move(request->debugger, wanted, request->diag);
}

static bool pause_game(Request *request)
{
    debugger_pause(request->debugger);
    return true;
}

static bool end(Request *request)
{
    request->dap->wants_end = true;
    request->dap->is_over = request->variant;
    return true;
}

static bool agree(Request *request)
{
    (void)request;
    return true;
}

typedef enum Need { NEEDS_NOTHING, NEEDS_GAME, NEEDS_STOP } Need;

static const struct {
    const char *name;
    bool (*answer)(Request *request);
    Need need;
    int variant;
} requests[] = {
    {"initialize", initialize, NEEDS_NOTHING, 0},
    {"launch", launch, NEEDS_NOTHING, 0},
    {"configurationDone", finish_configuration, NEEDS_NOTHING, 0},
    {"threads", list_threads, NEEDS_NOTHING, 0},
    {"terminate", end, NEEDS_NOTHING, false},
    {"disconnect", end, NEEDS_NOTHING, true},
    {"setExceptionBreakpoints", agree, NEEDS_NOTHING, 0},
    {"setBreakpoints", answer_set_breakpoints, NEEDS_NOTHING, SET_OF_SOURCE},
    {"setFunctionBreakpoints", answer_set_breakpoints, NEEDS_NOTHING, SET_OF_FUNCTIONS},
    {"setInstructionBreakpoints", answer_set_breakpoints, NEEDS_NOTHING, SET_OF_INSTRUCTIONS},
    {"setDataBreakpoints", answer_set_breakpoints, NEEDS_NOTHING, SET_OF_DATA},
    {"dataBreakpointInfo", answer_data_breakpoint_info, NEEDS_GAME, 0},
    {"pause", pause_game, NEEDS_GAME, 0},
    {"continue", move, NEEDS_STOP, MOTION_CONTINUE},
    {"next", move, NEEDS_STOP, MOTION_OVER_LINE},
    {"stepIn", move, NEEDS_STOP, MOTION_LINE},
    {"stepOut", move, NEEDS_STOP, MOTION_OUT},
    {"stepBack", move, NEEDS_STOP, BACKWARDS + MOTION_OVER_LINE},
    {"reverseContinue", move, NEEDS_STOP, BACKWARDS + MOTION_CONTINUE},
    {"stackTrace", answer_stack_trace, NEEDS_STOP, 0},
    {"scopes", answer_scopes, NEEDS_STOP, 0},
    {"variables", answer_variables, NEEDS_STOP, 0},
    {"setVariable", answer_set_variable, NEEDS_STOP, 0},
    {"evaluate", answer_evaluate, NEEDS_STOP, 0},
    {"disassemble", answer_disassemble, NEEDS_GAME, 0},
    {"readMemory", answer_read_memory, NEEDS_GAME, 0},
};

static bool answer(Request *request, json_t *message, const char *command)
{
    if (!json_is_integer(json_object_get(message, "seq")) || !*command ||
        !span_is(span_of(json_is_string(json_object_get(message, "type"))
                             ? json_string_value(json_object_get(message, "type"))
                             : ""),
                 "request")) {
        return diag_error(request->diag, NOWHERE,
                          "a request needs \"seq\", \"command\", and the \"type\" \"request\"");
    }
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (strcmp(command, requests[i].name) != 0) {
            continue;
        }
        if (requests[i].need != NEEDS_NOTHING && !request->debugger) {
            return diag_error(request->diag, NOWHERE,
                              request->dap->has_ended ? "the game has ended"
                                                      : "there is no game: \"launch\" must come first");
        }
        if (requests[i].need == NEEDS_STOP && request->debugger->is_running) {
            return diag_error(request->diag, NOWHERE, "the game is running");
        }
        request->variant = requests[i].variant;
        return requests[i].answer(request);
    }
    return diag_error(request->diag, NOWHERE, "the request \"%s\" is not supported", command);
}

// The body is taken over. A failure's diagnostics become its message, and a success's are shown.
static void respond(Dap *dap, json_t *message, const char *command, json_t *body, Diagnostics *diag)
{
    json_t *response =
        json_pack("{sI ss sb}", "request_seq", json_integer_value(json_object_get(message, "seq")), "command",
                  command, "success", body != NULL);
    if (body) {
        dap_print(dap, buffer_text(&diag->text));
    } else {
        // With no request to go by, an editor would show nothing of the response.
        if (!*command || strcmp(command, "launch") == 0) {
            send_output(dap, "stderr", dap_string(buffer_text(&diag->text)));
        }
        json_object_set_new(response, "message", dap_take_error(diag));
    }
    json_object_set_new(response, "body", body ? body : json_object());
    dap_send(dap, "response", response);
}

static void serve(Dap *dap, json_t *message, Diagnostics *diag)
{
    const char *command = json_string_value(json_object_get(message, "command"));
    command = command ? command : "";
    Debugger *debugger = dap->monitor.debugger;
    bool was_running = debugger && debugger->is_running;
    Request request = {dap, debugger, json_object_get(message, "arguments"), json_object(), diag, 0};
    bool ok = message && answer(&request, message, command);
    respond(dap, message, command, ok ? json_incref(request.body) : NULL, diag);
    json_decref(request.body);
    dap->wants_end |= dap->monitor.quitting;
    if (!debugger && dap->monitor.debugger) {
        dap_set_early_breakpoints(dap);
        dap_invite_configuration(dap);
        if (dap->is_configured) {
            start_game(dap);
        }
    } else if (debugger && debugger->is_running && !was_running) {
        dap->owes_stop = true;
        arena_free(&dap->stop_memory);
        memset(&dap->containers, 0, sizeof dap->containers);
        if (strcmp(command, "evaluate") == 0) {
            dap_send_event(dap, "continued", json_pack("{si}", "threadId", DAP_THREAD));
        }
    }
}

bool dap_work(Dap *dap)
{
    Monitor *monitor = &dap->monitor;
    dap_print(dap, buffer_text(&monitor->out));
    buffer_truncate(&monitor->out, 0);
    if (dap->owes_stop && monitor->debugger && !monitor->debugger->is_running) {
        dap->owes_stop = false;
        report_stop(dap);
        return true;
    }
    Diagnostics diag = {0};
    json_t *message = dap->is_over ? NULL : dap_take_message(dap, &diag);
    bool has_work = message || diag.errors;
    if (has_work) {
        serve(dap, message, &diag);
    }
    json_decref(message);
    diag_free(&diag);
    return has_work;
}

Dap *dap_new(DapHost host, Buffer *out)
{
    Dap *dap = memory_new(1, sizeof *dap);
    *dap = (Dap){host, out, .first_line = 1, .first_column = 1, .early_breakpoints = json_object()};
    return dap;
}

void dap_free(Dap *dap)
{
    json_decref(dap->early_breakpoints);
    buffer_free(&dap->input);
    buffer_free(&dap->monitor.out);
    arena_free(&dap->stop_memory);
    free(dap);
}

bool dap_wants_end(const Dap *dap)
{
    return dap->wants_end;
}

bool dap_is_over(const Dap *dap)
{
    return dap->is_over;
}
