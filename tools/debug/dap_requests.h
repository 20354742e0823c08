// What the files of the debug adapter share.
#ifndef ZILCH_DEBUG_DAP_REQUESTS_H
#define ZILCH_DEBUG_DAP_REQUESTS_H

#include <jansson.h>

#include "tools/debug/dap.h"

enum { DAP_THREAD = 1 };

typedef enum ContainerKind {
    CONTAINS_LOCALS,
    CONTAINS_GLOBALS,
    CONTAINS_REGISTERS,
    CONTAINS_CHILDREN
} ContainerKind;

// What a "variablesReference" stands for.
typedef struct Container {
    ContainerKind kind;
    unsigned level;
    Value value;
    const char *expression;
} Container;

struct Dap {
    DapHost host;
    Buffer *out;
    Buffer input;
    size_t consumed;
    bool is_lost;  // it has said that the input is damaged, and is looking for the next message
    json_int_t sequence;
    unsigned first_line, first_column;  // the editor's numbers for them
    bool owes_initialized;
    // Breakpoints that came before the game: for each group, a list of [id, BreakpointSet, what was asked].
    json_t *early_breakpoints;
    unsigned early_count;
    Monitor monitor;
    bool is_configured, stops_on_entry, ignores_breakpoints, owes_stop, has_ended, wants_end, is_over;
    // These last until the game moves.
    Arena stop_memory;
    LIST_OF(Container) containers;
};

typedef struct Request {
    Dap *dap;
    Debugger *debugger;
    json_t *arguments;  // may be NULL
    json_t *body;       // of the response
    Diagnostics *diag;
    int variant;  // from the table of requests
} Request;

// ---- dap_wire.c

// Takes the next message, which the caller releases. Returns NULL if none has wholly arrived, or after
// reporting a damaged one.
json_t *dap_take_message(Dap *dap, Diagnostics *diag);

// These take over the JSON that they are given.
void dap_send(Dap *dap, const char *type, json_t *message);
void dap_send_event(Dap *dap, const char *event, json_t *body);

// Any bytes as a JSON string. The second frees the buffer.
json_t *dap_string(const char *text);
json_t *dap_take_string(Buffer *text);

// The diagnostics as one message for a person, which empties them.
json_t *dap_take_error(Diagnostics *diag);

// An address as the protocol's text, which is a number with the bank above bit 15.
json_t *dap_reference(Address at);

// These read a field, and report one that is missing or of the wrong kind. An optional one keeps its value.
bool dap_need_string(json_t *object, const char *key, const char **text, Diagnostics *diag);
bool dap_optional_string(json_t *object, const char *key, const char **text, Diagnostics *diag);
bool dap_optional_number(json_t *object, const char *key, int64_t min, int64_t max, int64_t *number,
                         Diagnostics *diag);
bool dap_need_address(json_t *object, const char *key, Address *at, Diagnostics *diag);  // with its "offset"

// ---- dap_breakpoints.c

typedef enum BreakpointSet {
    SET_OF_SOURCE,
    SET_OF_FUNCTIONS,
    SET_OF_INSTRUCTIONS,
    SET_OF_DATA
} BreakpointSet;

bool answer_set_breakpoints(Request *request);
bool answer_data_breakpoint_info(Request *request);

// Sets the breakpoints that came before the game did, and tells the editor how each fared.
void dap_set_early_breakpoints(Dap *dap);

// ---- dap_views.c

Scope request_scope(const Request *request, unsigned level);

// The level that the request's "frameId" names, or the innermost.
bool request_level(const Request *request, unsigned *level);

// What "name" means within "variablesReference", or else as an expression.
bool request_variable(const Request *request, Scope *scope, Value *value);

// Adds "source" and "line", or `key` in place of "source".
void dap_add_source(const Dap *dap, json_t *object, const char *key, Address at);

bool answer_stack_trace(Request *request);
bool answer_scopes(Request *request);
bool answer_variables(Request *request);
bool answer_set_variable(Request *request);
bool answer_evaluate(Request *request);
bool answer_disassemble(Request *request);
bool answer_read_memory(Request *request);

#endif
