// What an editor shows of a stopped game: its stack, variables, instructions and memory.
#include <string.h>

#include "tools/debug/dap_requests.h"
#include "tools/debug/describe.h"
#include "tools/debug/expression.h"

enum { MOST_INSTRUCTIONS = 8192, ADDRESS_SPACE = 0x10000 };

Scope request_scope(const Request *request, unsigned level)
{
    return scope_at(&request->debugger->timeline, request->debugger->symbols, level,
                    &request->dap->stop_memory, request->diag);
}

// A frame's id is its level plus 1.
bool request_level(const Request *request, unsigned *level)
{
    int64_t id = 1;
    bool ok = dap_optional_number(request->arguments, "frameId", 1,
                                  scope_level_count(&request->debugger->timeline), &id, request->diag);
    *level = ok ? (unsigned)id - 1 : 0;
    return ok;
}

// ---- The stack

void dap_add_source(const Dap *dap, json_t *object, const char *key, Address at)
{
    const Symbols *symbols = dap->monitor.debugger->symbols;
    const DebugLine *line = symbols_line_at(symbols, at);
    if (line && symbols->files.items[line->file].is_found) {
        const DebugFile *file = &symbols->files.items[line->file];
        json_object_set_new(
            object, key,
            json_pack("{so so}", "name", dap_string(file->name), "path", dap_string(file->path)));
        json_object_set_new(object, "line", json_integer((json_int_t)line->number - 1 + dap->first_line));
    }
}

bool answer_stack_trace(Request *request)
{
    int64_t count = scope_level_count(&request->debugger->timeline), first = 0, most = 0;
    if (!dap_optional_number(request->arguments, "startFrame", 0, INT32_MAX, &first, request->diag) ||
        !dap_optional_number(request->arguments, "levels", 0, INT32_MAX, &most, request->diag)) {
        return false;
    }
    json_t *frames = json_array();
    for (int64_t level = first; level < count && (most == 0 || level < first + most); level++) {
        Address at = request_scope(request, (unsigned)level).at;
        const DebugLabel *function = symbols_function_at(request->debugger->symbols, at);
        Buffer name = {0};
        if (function) {
            buffer_printf(&name, "%s", function->name);
        } else {
            describe_address(at, &name);
        }
        json_t *frame = json_pack("{si so si si so}", "id", (int)level + 1, "name", dap_take_string(&name),
                                  "line", 0, "column", 0, "instructionPointerReference", dap_reference(at));
        dap_add_source(request->dap, frame, "source", at);
        if (json_object_get(frame, "source")) {
            json_object_set_new(frame, "column", json_integer(request->dap->first_column));
        } else {
            json_object_set_new(frame, "presentationHint", json_string("subtle"));
        }
        json_array_append_new(frames, frame);
    }
    json_object_set_new(request->body, "stackFrames", frames);
    json_object_set_new(request->body, "totalFrames", json_integer(count));
    return true;
}

// ---- Variables

static int add_container(Dap *dap, Container container)
{
    LIST_ADD(&dap->stop_memory, dap->containers) = container;
    return (int)dap->containers.count;
}

bool answer_scopes(Request *request)
{
    static const char *const names[] = {"Locals", "Globals", "Registers"};
    unsigned level;
    if (!request_level(request, &level)) {
        return false;
    }
    const DebugLabel *function =
        symbols_function_at(request->debugger->symbols, request_scope(request, level).at);
    json_t *scopes = json_array();
    for (ContainerKind kind = function && function->kind == LABEL_FUNCTION ? CONTAINS_LOCALS
                                                                           : CONTAINS_GLOBALS;
         kind < CONTAINS_CHILDREN; kind++) {
        json_array_append_new(scopes,
                              json_pack("{ss si sb}", "name", names[kind], "variablesReference",
                                        add_container(request->dap, (Container){kind, .level = level}),
                                        "expensive", false));
    }
    json_object_set_new(request->body, "scopes", scopes);
    return true;
}

// Fills in a variable, or a result: `key` gets the value's text.
static void describe_value(Dap *dap, const Scope *scope, const Value *value, const char *expression,
                           const char *key, json_t *object)
{
    Buffer text = {0};
    value_format(scope, value, &text);
    json_object_set_new(object, key, dap_take_string(&text));
    if (value->home != HOME_NONE || value->type->kind != TYPE_INTEGER) {
        type_format(value->type, "", &text);
        json_object_set_new(object, "type", dap_take_string(&text));
    }
    int reference = 0;
    if (value_child_count(value) > 0) {
        const char *kept = arena_string(&dap->stop_memory, span_of(expression));
        reference = add_container(dap, (Container){CONTAINS_CHILDREN, scope->level, *value, kept});
    }
    json_object_set_new(object, "variablesReference", json_integer(reference));
    if (value->type->kind == TYPE_ARRAY) {
        json_object_set_new(object, "indexedVariables", json_integer(value_child_count(value)));
    }
    Value target = value->type->kind == TYPE_POINTER ? value_child(scope, value, 0) : *value;
    if (target.home == HOME_MEMORY) {
        json_object_set_new(object, "memoryReference", dap_reference(target.address));
    }
}

typedef struct Entry {
    Buffer name, expression;
    Value value;
} Entry;

static size_t entry_count(const Scope *scope, const Container *container)
{
    size_t registers = 0;
    while (shown_registers[registers]) {
        registers++;
    }
    return container->kind == CONTAINS_CHILDREN    ? value_child_count(&container->value)
           : container->kind == CONTAINS_REGISTERS ? registers
                                                   : scope->symbols->variables.count;
}

// Overwrites `entry`. Returns false for an index that the container does not list.
static bool entry_at(const Scope *scope, const Container *container, size_t index, Entry *entry)
{
    buffer_truncate(&entry->name, 0);
    buffer_truncate(&entry->expression, 0);
    if (container->kind == CONTAINS_REGISTERS) {
        buffer_printf(&entry->name, "%s", shown_registers[index]);
        buffer_printf(&entry->expression, "@%s", shown_registers[index]);
        return scope_find_register(scope, span_of(shown_registers[index]), &entry->value);
    }
    if (container->kind == CONTAINS_CHILDREN) {
        const DebugType *type = container->value.type;
        if (type->kind == TYPE_STRUCT) {
            buffer_printf(&entry->name, "%s", type->members[index].name);
        } else {
            buffer_printf(&entry->name, "[%zu]", index);
        }
        buffer_printf(&entry->expression, "%s%s%s", container->expression,
                      type->kind == TYPE_STRUCT ? "." : "", buffer_text(&entry->name));
        entry->value = value_child(scope, &container->value, (int64_t)index);
        return true;
    }
    const DebugVariable *variable = &scope->symbols->variables.items[index];
    if (container->kind == CONTAINS_LOCALS ? !scope_lists_local(scope, variable)
                                           : !variable_is_global(variable)) {
        return false;
    }
    scope_name_variable(scope, variable, &entry->name);
    scope_name_variable(scope, variable, &entry->expression);
    entry->value = value_of_variable(scope, variable);
    return true;
}

static void entry_free(Entry *entry)
{
    buffer_free(&entry->name);
    buffer_free(&entry->expression);
}

static bool read_container(const Request *request, Container *container)
{
    json_int_t reference = json_integer_value(json_object_get(request->arguments, "variablesReference"));
    if (reference < 1 || (size_t)reference > request->dap->containers.count) {
        diag_error(request->diag, NOWHERE, "that \"variablesReference\" is not one from this stop");
        return false;
    }
    *container = request->dap->containers.items[reference - 1];
    return true;
}

bool answer_variables(Request *request)
{
    Container container;
    int64_t first = 0, most = 0;
    const char *filter = "";
    if (!read_container(request, &container) ||
        !dap_optional_number(request->arguments, "start", 0, INT32_MAX, &first, request->diag) ||
        !dap_optional_number(request->arguments, "count", 0, INT32_MAX, &most, request->diag) ||
        !dap_optional_string(request->arguments, "filter", &filter, request->diag)) {
        return false;
    }
    Scope scope = request_scope(request, container.level);
    bool is_array = container.kind == CONTAINS_CHILDREN && container.value.type->kind == TYPE_ARRAY;
    size_t count = strcmp(filter, is_array ? "named" : "indexed") == 0 ? 0 : entry_count(&scope, &container);
    json_t *variables = json_array();
    Entry entry = {0};
    for (size_t i = 0, listed = 0;
         i < count && i < ADDRESS_SPACE && (most == 0 || listed < (size_t)(first + most)); i++) {
        if (entry_at(&scope, &container, i, &entry) && listed++ >= (size_t)first) {
            json_t *variable = json_pack("{so so}", "name", dap_string(buffer_text(&entry.name)),
                                         "evaluateName", dap_string(buffer_text(&entry.expression)));
            describe_value(request->dap, &scope, &entry.value, buffer_text(&entry.expression), "value",
                           variable);
            json_array_append_new(variables, variable);
        }
    }
    entry_free(&entry);
    json_object_set_new(request->body, "variables", variables);
    return true;
}

bool request_variable(const Request *request, Scope *scope, Value *value)
{
    const char *name;
    Container container = {0};
    *value = value_of_number(0);
    bool is_contained = json_integer_value(json_object_get(request->arguments, "variablesReference")) != 0;
    if (!dap_need_string(request->arguments, "name", &name, request->diag) ||
        !(is_contained ? read_container(request, &container) : request_level(request, &container.level))) {
        return false;
    }
    *scope = request_scope(request, container.level);
    if (!is_contained) {
        return expression_evaluate(scope, span_of(name), value);
    }
    Entry entry = {.value = value_of_number(0)};
    bool found = false;
    for (size_t i = 0; !found && i < entry_count(scope, &container) && i < ADDRESS_SPACE; i++) {
        found = entry_at(scope, &container, i, &entry) && strcmp(buffer_text(&entry.name), name) == 0;
    }
    *value = entry.value;
    entry_free(&entry);
    return found || diag_error(request->diag, NOWHERE, "nothing there is called \"%s\"", name);
}

bool answer_set_variable(Request *request)
{
    Scope scope;
    Value target, value;
    const char *text;
    if (!request_variable(request, &scope, &target) ||
        !dap_need_string(request->arguments, "value", &text, request->diag)) {
        return false;
    }
    // Editors offer the value as it was shown, for editing: "12 ($0C) [in c]".
    Span wanted = span_of(text);
    static const char *const remarks[] = {" ($", " [in ", " <"};
    for (int i = 0; i < 3; i++) {
        const char *remark = strstr(text, remarks[i]);
        if (remark && remark == strchr(text, ' ') && strchr(")]>\"", text[strlen(text) - 1])) {
            wanted.length = (size_t)(remark - text);
        }
    }
    if (!expression_evaluate(&scope, wanted, &value) || !value_assign(&scope, &target, &value)) {
        return false;
    }
    describe_value(request->dap, &scope, &target,
                   json_string_value(json_object_get(request->arguments, "name")), "value", request->body);
    return true;
}

// In the editor's console, ">" begins a command of the monitor.
bool answer_evaluate(Request *request)
{
    const char *text, *context = "";
    unsigned level;
    if (!dap_need_string(request->arguments, "expression", &text, request->diag) ||
        !dap_optional_string(request->arguments, "context", &context, request->diag) ||
        !request_level(request, &level)) {
        return false;
    }
    if (text[0] == '>' && strcmp(context, "repl") == 0) {
        Monitor *monitor = &request->dap->monitor;
        monitor->level = level;
        bool ok = monitor_execute(monitor, span_of(text + 1), request->diag);
        json_object_set_new(request->body, "result", dap_take_string(&monitor->out));
        json_object_set_new(request->body, "variablesReference", json_integer(0));
        return ok;
    }
    Scope scope = request_scope(request, level);
    Value value;
    if (!expression_evaluate(&scope, span_of(text), &value)) {
        if (strcmp(context, "repl") == 0) {
            diag_help(request->diag, "a command begins with >, as in >help or >set lives = 3");
        }
        return false;
    }
    char *expression = string_format("(%s)", text);
    describe_value(request->dap, &scope, &value, expression, "result", request->body);
    free(expression);
    return true;
}

// ---- Instructions and memory

static json_t *instruction_at(const Request *request, Address *at)
{
    const Symbols *symbols = request->debugger->symbols;
    Machine machine = debugger_machine(request->debugger);
    *at = at->bank == NO_BANK ? inspect_locate(machine, at->address) : *at;
    Buffer text = {0}, bytes = {0};
    unsigned length = describe_instruction(machine, symbols, *at, &text, &bytes);
    json_t *instruction = json_pack("{so so so}", "address", dap_reference(*at), "instruction",
                                    dap_take_string(&text), "instructionBytes", dap_take_string(&bytes));
    const DebugLabel *label = symbols_label_at(symbols, *at);
    if (label) {
        json_object_set_new(instruction, "symbol", dap_string(label->name));
    }
    dap_add_source(request->dap, instruction, "location", *at);
    *at = address_plus(*at, length);
    return instruction;
}

// The protocol wants exactly the number asked for. Editors need addresses that rise, so a listing keeps
// within a bank that is away from its home, and is padded.
bool answer_disassemble(Request *request)
{
    Address start;
    int64_t first = 0, count = 0;
    if (!dap_need_address(request->arguments, "memoryReference", &start, request->diag) ||
        !dap_optional_number(request->arguments, "instructionOffset", -MOST_INSTRUCTIONS, MOST_INSTRUCTIONS,
                             &first, request->diag) ||
        !dap_optional_number(request->arguments, "instructionCount", 0, MOST_INSTRUCTIONS, &count,
                             request->diag)) {
        return false;
    }
    Machine machine = debugger_machine(request->debugger);
    int slot = start.address / ZILCH_BANK_SIZE;
    bool is_home = start.address < ADDRESS_VRAM && (start.bank == slot || start.bank == NO_BANK);
    unsigned low = is_home ? 0 : (unsigned)slot * ZILCH_BANK_SIZE,
             high = is_home ? ADDRESS_VRAM : low + ZILCH_BANK_SIZE;
    Address at = start;
    int64_t index = 0;
    for (; index > first && at.address > low; index--) {
        at = describe_find_earlier(machine, request->debugger->symbols, at, 1);
    }
    json_t *instructions = json_array();
    for (int64_t i = first < index ? first : index; i < first + count; i++) {
        bool exists = i >= index && at.address < high && (i <= 0 || at.address > start.address);
        at.bank = is_home ? at.address / ZILCH_BANK_SIZE : start.bank;
        json_t *instruction = exists ? instruction_at(request, &at)
                                     : json_pack("{ss ss ss}", "address", "-1", "instruction", "",
                                                 "presentationHint", "invalid");
        if (i >= first) {
            json_array_append(instructions, instruction);
        }
        json_decref(instruction);
    }
    json_object_set_new(request->body, "instructions", instructions);
    return true;
}

bool answer_read_memory(Request *request)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Address at;
    int64_t count = 0;
    if (!dap_need_address(request->arguments, "memoryReference", &at, request->diag) ||
        !dap_optional_number(request->arguments, "count", 0, INT32_MAX, &count, request->diag)) {
        return false;
    }
    int64_t size = count < ADDRESS_SPACE - at.address ? count : ADDRESS_SPACE - at.address;
    Buffer base64 = {0};
    for (int64_t done = 0; done < size; done += 3) {
        uint32_t bits = 0;
        for (int64_t i = done; i < done + 3; i++) {
            bits = bits << 8 |
                   (i < size ? inspect_peek(debugger_machine(request->debugger), address_plus(at, i)) : 0);
        }
        for (int i = 0; i < 4; i++) {
            buffer_append_u8(&base64, done + i <= size ? (uint8_t)digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    json_object_set_new(request->body, "address", dap_reference(at));
    json_object_set_new(request->body, "data", dap_take_string(&base64));
    json_object_set_new(request->body, "unreadableBytes", json_integer(count - size));
    return true;
}
