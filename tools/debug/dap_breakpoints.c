// An editor's breakpoints. It sends each set whole: a source's, the functions', the instructions' or the
// data's.
#include <stdio.h>
#include <string.h>

#include "tools/debug/dap_requests.h"

// A "dataId" is "BANK:ADDRESS:SIZE:SIGNED", in numbers, with 256 for no bank.
static bool read_data_id(const Scope *scope, json_t *wanted, Breakpoint *breakpoint)
{
    const char *id, *access = "write";
    if (!dap_need_string(wanted, "dataId", &id, scope->diag) ||
        !dap_optional_string(wanted, "accessType", &access, scope->diag)) {
        return false;
    }
    static const uint64_t limits[] = {ZILCH_MAX_BANKS, UINT16_MAX, 0x10000, 1};
    uint64_t numbers[4];
    Span rest = span_of(id), word;
    for (int i = 0; i < 4; i++) {
        if (!span_take_word(&rest, ":", &word) || !span_to_number(word, 10, limits[i], &numbers[i])) {
            return diag_error(scope->diag, NOWHERE, "\"%s\" is not a dataId from dataBreakpointInfo", id);
        }
    }
    const DebugType *type = type_integer((uint32_t)numbers[2], numbers[3]);
    Address at = {numbers[0] == ZILCH_MAX_BANKS ? NO_BANK : (int)numbers[0], (uint16_t)numbers[1]};
    Value value = value_in_memory(type ? type : type_integer(1, false), at);
    unsigned accesses = (strcmp(access, "read") ? ACCESS_BIT(ACCESS_WRITE) : 0) |
                        (strcmp(access, "write") ? ACCESS_BIT(ACCESS_READ) : 0);
    return breakpoint_on_memory(breakpoint, scope, &value, (uint32_t)numbers[2], accesses);
}

bool answer_data_breakpoint_info(Request *request)
{
    Scope scope;
    Value value;
    Breakpoint trial = {0};
    if (request_variable(request, &scope, &value) &&
        (value.home != HOME_REGISTERS ||
         diag_error(request->diag, NOWHERE, "a register cannot be watched")) &&
        breakpoint_on_memory(&trial, &scope, &value, 0, ACCESS_BIT(ACCESS_WRITE))) {
        json_object_set_new(request->body, "dataId",
                            json_sprintf("%d:%u:%u:%d",
                                         trial.start.bank == NO_BANK ? ZILCH_MAX_BANKS : trial.start.bank,
                                         trial.start.address, trial.size, trial.type.is_signed));
        json_object_set(request->body, "description", json_object_get(request->arguments, "name"));
        json_object_set_new(request->body, "accessTypes", json_pack("[sss]", "write", "read", "readWrite"));
    } else {
        json_object_set_new(request->body, "dataId", json_null());
        json_object_set_new(request->body, "description", dap_take_error(request->diag));
    }
    breakpoint_free(&trial);
    return true;
}

static bool read_place(const Request *request, const Scope *scope, const char *path, json_t *wanted,
                       Breakpoint *breakpoint)
{
    const char *name;
    int64_t line = 0;
    Address at;
    switch ((BreakpointSet)request->variant) {
    case SET_OF_SOURCE:
        if (!json_object_get(wanted, "line")) {
            return diag_error(scope->diag, NOWHERE, "this needs the number \"line\"");
        }
        return dap_optional_number(wanted, "line", request->dap->first_line, INT32_MAX, &line, scope->diag) &&
               breakpoint_at_line(breakpoint, scope, span_of(path),
                                  (uint32_t)(line + 1 - request->dap->first_line));
    case SET_OF_FUNCTIONS:
        return dap_need_string(wanted, "name", &name, scope->diag) &&
               breakpoint_at(breakpoint, scope, span_of(name));
    case SET_OF_INSTRUCTIONS:
        if (!dap_need_address(wanted, "instructionReference", &at, scope->diag)) {
            return false;
        }
        breakpoint_at_address(breakpoint, scope, at);
        return true;
    default: return read_data_id(scope, wanted, breakpoint);
    }
}

// One that cannot be set is no failure of the request: the editor shows it hollow, with the cause.
static json_t *set_breakpoint(const Request *request, const char *group, json_t *wanted)
{
    Diagnostics diag = {0};
    Scope scope = request_scope(request, 0);
    scope.diag = &diag;
    Breakpoint breakpoint = {.group = string_format("%s", group),
                             .is_disabled = request->dap->ignores_breakpoints};
    const char *condition = "";
    if (!read_place(request, &scope, group, wanted, &breakpoint) ||
        !dap_optional_string(wanted, "condition", &condition, &diag) ||
        !breakpoint_set_condition(&breakpoint, &scope, span_of(condition))) {
        breakpoint_free(&breakpoint);
        return json_pack("{sb so}", "verified", false, "message", dap_take_error(&diag));
    }
    const Breakpoint *added = breakpoints_add(&request->debugger->breakpoints, breakpoint);
    json_t *result = json_pack("{si sb}", "id", (int)added->id, "verified", true);
    if (added->line) {
        json_object_set_new(result, "line", json_integer(added->line - 1 + request->dap->first_line));
    } else if (added->address_count) {
        dap_add_source(request->dap, result, "source", added->addresses[0]);
    }
    return result;
}

// With no game yet, they can only be numbered and kept.
static json_t *keep_for_launch(const Request *request, const char *group, json_t *wanted)
{
    Dap *dap = request->dap;
    json_t *results = json_array(), *kept = json_array();
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        int id = (int)++dap->early_count;
        json_array_append_new(kept, json_pack("[iiO]", id, request->variant, json_array_get(wanted, i)));
        json_array_append_new(results, json_pack("{si sb ss ss}", "id", id, "verified", false, "reason",
                                                 "pending", "message", "there is no game yet"));
    }
    json_object_set_new(dap->early_breakpoints, group, kept);
    return results;
}

void dap_set_early_breakpoints(Dap *dap)
{
    Request request = {.dap = dap, .debugger = dap->monitor.debugger};
    json_t *groups = dap->early_breakpoints;
    for (void *at = json_object_iter(groups); at; at = json_object_iter_next(groups, at)) {
        json_t *kept = json_object_iter_value(at), *wanted;
        int id;
        for (size_t i = 0; json_unpack(json_array_get(kept, i), "[iio]", &id, &request.variant, &wanted) == 0;
             i++) {
            request.debugger->breakpoints.last_id = (unsigned)id - 1;
            json_t *result = set_breakpoint(&request, json_object_iter_key(at), wanted);
            json_object_set_new(result, "id", json_integer(id));
            dap_send_event(dap, "breakpoint",
                           json_pack("{ss so}", "reason", "changed", "breakpoint", result));
        }
    }
    request.debugger->breakpoints.last_id = dap->early_count;
}

bool answer_set_breakpoints(Request *request)
{
    static const char *const groups[] = {[SET_OF_FUNCTIONS] = "<functions>",
                                         [SET_OF_INSTRUCTIONS] = "<instructions>",
                                         [SET_OF_DATA] = "<data>"};
    const char *group = groups[request->variant];
    json_t *wanted = json_object_get(request->arguments, "breakpoints");
    if (!group &&
        !dap_need_string(json_object_get(request->arguments, "source"), "path", &group, request->diag)) {
        return false;
    }
    if (wanted && !json_is_array(wanted)) {
        return diag_error(request->diag, NOWHERE, "\"breakpoints\" must be a list");
    }
    if (!request->debugger) {
        json_object_set_new(request->body, "breakpoints", keep_for_launch(request, group, wanted));
        return true;
    }
    breakpoints_remove_group(&request->debugger->breakpoints, group);
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        json_array_append_new(results, set_breakpoint(request, group, json_array_get(wanted, i)));
    }
    json_object_set_new(request->body, "breakpoints", results);
    return true;
}
