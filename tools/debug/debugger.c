// Both directions ask the same question after each step: is this a place to stop? Forwards, the first such
// place wins. Backwards, the stretch since a snapshot is replayed and the last one wins; if it has none, the
// stretch before it is tried.
#include "tools/debug/debugger.h"

#include "tools/debug/describe.h"
#include "tools/debug/expression.h"

typedef enum Phase { PHASE_FORWARDS, PHASE_SEARCHING, PHASE_SEEKING } Phase;

typedef struct Journey {
    Move move;
    Phase phase;
    // Where it began:
    uint64_t origin;
    CallStack calls;
    const DebugLine *line;
    bool began_line, has_called;
    unsigned out_depth;
    bool has_caller_with_source;
    // Backwards:
    uint64_t stretch_start, stretch_end, found_time;
    bool has_found;
    Stop found;
    // The watchpoints that this step has touched.
    Touch *touches;
    size_t touch_count, touch_capacity;
} Journey;

static Address here(const Debugger *debugger)
{
    Machine machine = debugger_machine(debugger);
    return inspect_locate(machine, inspect_registers(machine)->pc);
}

static Scope innermost_scope(Debugger *debugger, Arena *arena, Diagnostics *diag)
{
    return scope_at(&debugger->timeline, debugger->symbols, 0, arena, diag);
}

// ---- Breakpoints and watchpoints

// Those that count in this move: its target, which has the id 0, and then the set's.
static size_t breakpoint_count(const Debugger *debugger)
{
    const Move *move = &debugger->journey->move;
    return move->motion == MOTION_TO_TARGET && move->backwards ? 1 : 1 + debugger->breakpoints.count;
}

static const Breakpoint *breakpoint_number(const Debugger *debugger, size_t index)
{
    return index == 0 ? &debugger->journey->move.target : &debugger->breakpoints.items[index - 1];
}

static int64_t watched_value(Debugger *debugger, const Breakpoint *watchpoint, const Touch *touch)
{
    Scope scope = innermost_scope(debugger, NULL, NULL);
    Value value =
        value_in_memory(&touch->type, watchpoint->type.kind == TYPE_VOID ? touch->at : watchpoint->start);
    return value_bits(&scope, &value);
}

static void note_access(void *context, const Access *access)
{
    Debugger *debugger = context;
    Journey *journey = debugger->journey;
    for (size_t i = 0; i < breakpoint_count(debugger); i++) {
        const Breakpoint *watchpoint = breakpoint_number(debugger, i);
        Address at;
        if (!watchpoint->is_disabled &&
            breakpoint_is_touched(watchpoint, debugger_machine(debugger), access, &at)) {
            Touch touch = {watchpoint->id, *access, .at = at};
            touch.type = watchpoint->type.kind == TYPE_VOID ? *type_integer(1, false) : watchpoint->type;
            touch.before = watched_value(debugger, watchpoint, &touch);
            journey->touches = memory_grow(journey->touches, &journey->touch_capacity,
                                           journey->touch_count + 1, sizeof touch);
            journey->touches[journey->touch_count++] = touch;
        }
    }
}

// A condition that cannot be evaluated stops the game too, so that the person can see why.
static bool is_met(Debugger *debugger, const Breakpoint *breakpoint, Stop *stop)
{
    int64_t result = 1;
    stop->id = breakpoint->id;
    if (breakpoint->condition) {
        Arena arena = {0};
        Diagnostics ignored = {0};
        Scope scope = innermost_scope(debugger, &arena, &ignored);
        scope.accessed = stop->touch.access.value;
        scope.former = stop->touch.before;
        stop->condition_failed = !expression_number(&scope, span_of(breakpoint->condition), &result);
        diag_free(&ignored);
        arena_free(&arena);
    }
    return result || stop->condition_failed;
}

static bool hit_watchpoint(Debugger *debugger, const Step *step, Stop *stop)
{
    Journey *journey = debugger->journey;
    for (size_t i = 0; i < journey->touch_count; i++) {
        Touch touch = journey->touches[i];
        const Breakpoint *watchpoint =
            touch.id ? breakpoints_find(&debugger->breakpoints, touch.id) : &journey->move.target;
        if (touch.access.by_port) {
            touch.access.value = inspect_peek(debugger_machine(debugger), touch.at);
        }
        touch.by = step->at;
        touch.after = watched_value(debugger, watchpoint, &touch);
        *stop = (Stop){STOP_WATCHPOINT, .touch = touch};
        if (is_met(debugger, watchpoint, stop)) {
            return true;
        }
    }
    return false;
}

static bool hit_breakpoint(Debugger *debugger, Address at, Stop *stop)
{
    if (debugger->stops_at_nop && inspect_peek(debugger_machine(debugger), at) == 0) {
        *stop = (Stop){.reason = STOP_NOP};
        return true;
    }
    size_t count = breakpoints_may_be_at(&debugger->breakpoints, at.address)
                       ? breakpoint_count(debugger)
                       : debugger->journey->move.target.address_count > 0;
    for (size_t i = 0; i < count; i++) {
        const Breakpoint *breakpoint = breakpoint_number(debugger, i);
        *stop = (Stop){.reason = i == 0 ? STOP_ARRIVED : STOP_BREAKPOINT};
        if (!breakpoint->is_disabled && breakpoint_is_at(breakpoint, at) &&
            is_met(debugger, breakpoint, stop)) {
            return true;
        }
    }
    return false;
}

// ---- Where a move ends

// Whether the CPU is in the very call in which the move began, or in one of that call's callers.
static bool is_on_the_way_out(const Debugger *debugger)
{
    const CallStack *now = &debugger->timeline.calls, *then = &debugger->journey->calls;
    if (now->depth > then->depth) {
        return false;
    }
    const Call *current = call_stack_at(now, 0), *former = call_stack_at(then, then->depth - now->depth);
    return !current || !former || current->serial == former->serial;
}

static bool is_at_new_line(const Debugger *debugger, Address at, bool enters_calls)
{
    const Journey *journey = debugger->journey;
    const CallStack *calls = &debugger->timeline.calls;
    bool is_outward = is_on_the_way_out(debugger);
    if (!is_outward && (!enters_calls || calls->interrupts > journey->calls.interrupts)) {
        return false;
    }
    const DebugLine *line = symbols_line_at(debugger->symbols, at), *first = journey->line;
    if (!line || symbols_key(line->start) != symbols_key(at) || line->is_prologue ||
        (journey->move.backwards && line->continues)) {
        return false;
    }
    if (!first || line->file != first->file || line->number != first->number || !is_outward ||
        calls->depth != journey->calls.depth) {
        return true;
    }
    // A loop on one line is a wait, and is passed over, unless it calls something.
    return journey->move.backwards
               ? !journey->began_line || (line == first && calls->calls_made != journey->calls.calls_made)
               : line == first && journey->has_called;
}

static bool has_arrived(const Debugger *debugger, const Step *step, unsigned last_scanline, bool is_fresh)
{
    const Journey *journey = debugger->journey;
    switch (journey->move.motion) {
    case MOTION_INSTRUCTION: return true;
    case MOTION_OVER_INSTRUCTION: return is_fresh && is_on_the_way_out(debugger);
    case MOTION_LINE: return is_fresh && is_at_new_line(debugger, here(debugger), true);
    case MOTION_OVER_LINE: return is_fresh && is_at_new_line(debugger, here(debugger), false);
    case MOTION_OUT:
        return debugger->timeline.calls.depth <= journey->out_depth && is_on_the_way_out(debugger) &&
               (!journey->has_caller_with_source || symbols_line_at(debugger->symbols, here(debugger)));
    case MOTION_FRAME: return step->ended_frame;
    case MOTION_SCANLINE:
        return last_scanline != journey->move.scanline &&
               inspect_beam(debugger_machine(debugger)).line == journey->move.scanline;
    default: return false;
    }
}

// Whether the CPU is at the start of an instruction: not asleep, nor in the middle of LDIR or its kin.
static bool is_at_fresh_instruction(const Debugger *debugger, const Step *step)
{
    Machine machine = debugger_machine(debugger);
    const Z80Registers *registers = inspect_registers(machine);
    return !registers->halted &&
           (registers->pc != step->at.address || inspect_peek(machine, step->at) != 0xED);
}

static void listen(Debugger *debugger)
{
    bool watches = debugger->breakpoints.watches || debugger->journey->move.target.accesses;
    debugger->timeline.stepper.watch =
        watches && debugger->journey->phase != PHASE_SEEKING ? note_access : NULL;
}

// What one step found: a watchpoint that its instruction touched, and a reason to stop at the next.
typedef struct Findings {
    bool touched;
    Stop touch;
    bool stops;
    Stop stop;
} Findings;

static void step_and_look(Debugger *debugger, uint8_t buttons, Findings *findings)
{
    Journey *journey = debugger->journey;
    unsigned scanline =
        journey->move.motion == MOTION_SCANLINE ? inspect_beam(debugger_machine(debugger)).line : 0;
    journey->touch_count = 0;
    const Step *step = timeline_step(&debugger->timeline, buttons);
    journey->has_called |=
        step->flow == FLOW_CALL && debugger->timeline.calls.interrupts == journey->calls.interrupts;
    bool is_fresh = is_at_fresh_instruction(debugger, step);
    findings->touched = hit_watchpoint(debugger, step, &findings->touch);
    findings->stops = is_fresh && hit_breakpoint(debugger, here(debugger), &findings->stop);
    if (!findings->stops && has_arrived(debugger, step, scanline, is_fresh)) {
        findings->stops = true;
        findings->stop = (Stop){.reason = STOP_ARRIVED};
    }
}

// ---- Beginning and ending

static void seek(Debugger *debugger, uint64_t time, Stop stop)
{
    Journey *journey = debugger->journey;
    journey->phase = PHASE_SEEKING;
    journey->found_time = time;
    journey->found = stop;
    timeline_rewind(&debugger->timeline, time);
}

// Searches the stretch that ends at `end`.
static void search_back_from(Debugger *debugger, uint64_t end)
{
    Journey *journey = debugger->journey;
    Timeline *timeline = &debugger->timeline;
    if (end > timeline->earliest) {
        journey->phase = PHASE_SEARCHING;
        timeline_rewind(timeline, end - 1);
        journey->stretch_start = timeline->now;
        journey->stretch_end = end;
    } else if (journey->move.motion == MOTION_TO_TARGET) {
        seek(debugger, journey->origin, (Stop){.reason = STOP_NOT_FOUND});
    } else {
        seek(debugger, timeline->earliest, (Stop){.reason = STOP_BEGINNING});
    }
}

// Going out of a function passes through the code that switches banks, which has no source.
static void find_caller(Debugger *debugger)
{
    Journey *journey = debugger->journey;
    const Call *call;
    unsigned level = 0;
    while ((call = call_stack_at(&journey->calls, level)) &&
           !symbols_line_at(debugger->symbols, call->site)) {
        level++;
    }
    journey->has_caller_with_source = call && (journey->line || level == 0);
    journey->out_depth = journey->calls.depth - 1 - (journey->has_caller_with_source ? level : 0);
}

static void set_out(Debugger *debugger)
{
    Journey *journey = debugger->journey;
    Timeline *timeline = &debugger->timeline;
    Address at = innermost_scope(debugger, NULL, NULL).at;
    journey->origin = timeline->now;
    journey->calls = timeline->calls;
    journey->line = symbols_line_at(debugger->symbols, at);
    journey->began_line = journey->line && symbols_key(journey->line->start) == symbols_key(here(debugger));
    find_caller(debugger);
    journey->has_called = journey->has_found = false;
    journey->phase = PHASE_FORWARDS;
    debugger->is_running = true;
    Move *move = &journey->move;
    if (move->backwards && move->motion == MOTION_INSTRUCTION) {
        bool has_room = timeline->now - timeline->earliest >= move->count;
        seek(debugger, has_room ? timeline->now - move->count : timeline->earliest,
             (Stop){.reason = has_room ? STOP_ARRIVED : STOP_BEGINNING});
        move->count = 1;
    } else if (move->backwards) {
        search_back_from(debugger, timeline->now);
    }
}

static void stop_for(Debugger *debugger, Stop stop)
{
    Move *move = &debugger->journey->move;
    if (stop.reason == STOP_ARRIVED && --move->count > 0) {
        set_out(debugger);
        return;
    }
    stop.backwards = move->backwards;
    debugger->stop = stop;
    debugger->is_running = false;
    debugger->timeline.stepper.watch = NULL;
    inspect_draw(&debugger->timeline.stepper);
}

bool debugger_move(Debugger *debugger, Move move, Diagnostics *diag)
{
    if (debugger->is_running || (move.motion == MOTION_OUT && debugger->timeline.calls.depth == 0)) {
        breakpoint_free(&move.target);
        return diag_error(diag, NOWHERE,
                          debugger->is_running ? "the game is running" : "no call is in progress");
    }
    bool is_by_line = move.motion == MOTION_LINE || move.motion == MOTION_OVER_LINE;
    if (is_by_line && debugger->symbols->lines.count == 0) {
        move.motion = move.motion == MOTION_LINE ? MOTION_INSTRUCTION : MOTION_OVER_INSTRUCTION;
    } else if (is_by_line && !move.backwards &&
               !symbols_line_at(debugger->symbols, innermost_scope(debugger, NULL, NULL).at)) {
        move.motion = MOTION_LINE;  // or the start-up code's next line would be after the whole game
    }
    move.count += move.count == 0;
    breakpoint_free(&debugger->journey->move.target);
    debugger->journey->move = move;
    set_out(debugger);
    return true;
}

void debugger_start(Debugger *debugger)
{
    Stop stop;
    debugger->journey->move.count = 1;
    if (hit_breakpoint(debugger, here(debugger), &stop)) {
        stop_for(debugger, stop);
    } else {
        debugger_move(debugger, (Move){.motion = MOTION_CONTINUE}, NULL);
    }
}

void debugger_pause(Debugger *debugger)
{
    if (!debugger->is_running) {
        return;
    }
    // A search leaves the console at no time in particular.
    if (debugger->journey->phase == PHASE_SEARCHING) {
        seek(debugger, debugger->journey->stretch_end, (Stop){.reason = STOP_PAUSED});
    } else if (debugger->journey->phase == PHASE_SEEKING) {
        debugger->journey->move.count = 1;
    } else {
        stop_for(debugger, (Stop){.reason = STOP_PAUSED});
    }
}

// ---- Slices

static bool run_forwards(Debugger *debugger, uint8_t buttons)
{
    Timeline *timeline = &debugger->timeline;
    const Z80Registers *registers = inspect_registers(debugger_machine(debugger));
    if (debugger->last_frame && timeline->frame >= debugger->last_frame) {
        stop_for(debugger, (Stop){.reason = STOP_END});
        return false;
    }
    Motion motion = debugger->journey->move.motion;
    Findings findings;
    bool is_new;
    do {
        if (debugger->trace && !registers->halted) {
            describe_next_step(timeline, debugger->symbols, debugger->trace);
        }
        is_new = timeline->now == timeline->latest;
        step_and_look(debugger, buttons, &findings);
        bool is_asleep = registers->halted && !registers->iff1 &&
                         (timeline->step.flow != FLOW_SLEEP || timeline->step.ended_frame);
        if (findings.touched || findings.stops) {
            stop_for(debugger, findings.touched ? findings.touch : findings.stop);
        } else if (is_asleep && motion != MOTION_FRAME && motion != MOTION_SCANLINE) {
            stop_for(debugger, (Stop){.reason = STOP_ASLEEP});
        }
    } while (debugger->is_running && !timeline->step.ended_frame);
    return is_new && timeline->step.ended_frame;
}

static void note_find(Journey *journey, uint64_t time, const Stop *stop)
{
    journey->has_found = true;
    journey->found_time = time;
    journey->found = *stop;
}

// A watchpoint stops before its instruction, so that the culprit is the one shown.
static void search(Debugger *debugger)
{
    Journey *journey = debugger->journey;
    Timeline *timeline = &debugger->timeline;
    Findings findings;
    do {
        step_and_look(debugger, 0, &findings);
        if (findings.touched) {
            note_find(journey, timeline->now - 1, &findings.touch);
        }
        if (findings.stops && timeline->now < journey->origin) {
            note_find(journey, timeline->now, &findings.stop);
        }
    } while (timeline->now < journey->stretch_end && !timeline->step.ended_frame);
    if (timeline->now == journey->stretch_end && journey->has_found) {
        seek(debugger, journey->found_time, journey->found);
    } else if (timeline->now == journey->stretch_end) {
        search_back_from(debugger, journey->stretch_start);
    }
}

bool debugger_run(Debugger *debugger, uint8_t buttons)
{
    Journey *journey = debugger->journey;
    Timeline *timeline = &debugger->timeline;
    if (!debugger->is_running) {
        return false;
    }
    listen(debugger);
    if (journey->phase == PHASE_FORWARDS) {
        return run_forwards(debugger, buttons);
    }
    if (journey->phase == PHASE_SEARCHING) {
        search(debugger);
        return false;
    }
    for (bool ended_frame = false; !ended_frame && timeline->now < journey->found_time;) {
        ended_frame = timeline_step(timeline, 0)->ended_frame;
    }
    if (timeline->now == journey->found_time) {
        stop_for(debugger, journey->found);
    }
    return false;
}

bool debugger_is_searching(const Debugger *debugger)
{
    return debugger->is_running && debugger->journey->phase != PHASE_FORWARDS;
}

void debugger_retrace(Debugger *debugger, uint64_t count, Buffer *text)
{
    Timeline *timeline = &debugger->timeline;
    uint64_t end = timeline->now, start = end - timeline->earliest > count ? end - count : timeline->earliest;
    for (timeline_rewind(timeline, start); timeline->now < end; timeline_step(timeline, 0)) {
        if (timeline->now >= start && !inspect_registers(debugger_machine(debugger))->halted) {
            describe_next_step(timeline, debugger->symbols, text);
        }
    }
    inspect_draw(&timeline->stepper);
}

Debugger *debugger_new(Machine machine, uint32_t frame, TimelineJournal journal, const Symbols *symbols)
{
    Debugger *debugger = memory_new(1, sizeof *debugger);
    timeline_init(&debugger->timeline, machine, frame, journal);
    debugger->timeline.stepper.context = debugger;
    debugger->symbols = symbols;
    debugger->journey = memory_new(1, sizeof *debugger->journey);
    return debugger;
}

void debugger_free(Debugger *debugger)
{
    if (debugger) {
        breakpoint_free(&debugger->journey->move.target);
        free(debugger->journey->touches);
        free(debugger->journey);
        breakpoints_free(&debugger->breakpoints);
        timeline_free(&debugger->timeline);
        free(debugger);
    }
}
