#include "tools/debug/profiler.h"

#include "tools/debug/call_stack.h"
#include "tools/debug/wait_finder.h"

// Calls that go deeper, or by more chains, are charged to their callers.
enum { MAX_DEPTH = 64, NODE_SLOT_BITS = 19, NODE_SLOTS = 1 << NODE_SLOT_BITS, MAX_NODES = NODE_SLOTS / 2 };
enum { LONGEST_STEP = 23 + 19 };  // in T-states, with an interrupt
enum { LARGEST_LOCALS = 4096 };   // SP is being used as a pointer if it leaps further below a call

// What a call in progress gives to the code within it.
typedef struct Level {
    uint32_t caller;    // a node
    uint32_t function;  // for code that has no symbol
} Level;

struct Profiler {
    Profile profile;
    Arena arena;
    Machine machine;
    Stepper stepper;
    CallStack calls;
    WaitFinder finder;
    uint32_t *spot_of_key;        // an index plus 1, or 0
    uint32_t *function_of_label;  // by its index among the symbols
    uint32_t *node_slots;         // a hash table
    Level levels[MAX_DEPTH + 1];  // by depth
    uint32_t interrupts;          // the node under which handlers go
    uint32_t node;                // of the last step
    bool was_return;              // likewise
    uint32_t frame;
    ProfileFrame current;
    uint32_t current_cycles;
    int32_t unbroken_work;  // since the program last waited, or was found late
};

// ---- Who is running

static uint32_t add_function(Profiler *profiler, const char *name)
{
    LIST_ADD(&profiler->arena, profiler->profile.functions) = (ProfileFunction){.name = name};
    return (uint32_t)profiler->profile.functions.count - 1;
}

static uint32_t find_spot(Profiler *profiler, Address at)
{
    Profile *profile = &profiler->profile;
    uint32_t *known = &profiler->spot_of_key[symbols_key(at)];
    if (*known == 0) {
        ProfileSpot spot = {.at = at};
        const DebugLabel *label = symbols_function_at(profile->symbols, at);
        if (label) {
            uint32_t *function = &profiler->function_of_label[label - profile->symbols->labels.items];
            spot.function = *function = *function ? *function : add_function(profiler, label->name);
            spot.starts_function = symbols_key(label->start) == symbols_key(at);
        }
        LIST_ADD(&profiler->arena, profile->spots) = spot;
        *known = (uint32_t)profile->spots.count;
    }
    return *known - 1;
}

static uint32_t function_entered_at(Profiler *profiler, Address at)
{
    uint32_t index = find_spot(profiler, at);
    ProfileSpot *spot = &profiler->profile.spots.items[index];
    if (spot->function == PROFILE_NO_FUNCTION && spot->entered == PROFILE_NO_FUNCTION) {
        Buffer name = {0};
        profile_format_address(at, &name);
        spot->entered = add_function(profiler, arena_string(&profiler->arena, span_of(buffer_text(&name))));
        buffer_free(&name);
    }
    return spot->function ? spot->function : spot->entered;
}

static uint32_t find_node(Profiler *profiler, uint32_t parent, uint32_t function)
{
    Profile *profile = &profiler->profile;
    uint32_t slot = (parent * 40503 + function) * 0x9E3779B1 >> (32 - NODE_SLOT_BITS);
    for (; profiler->node_slots[slot]; slot = (slot + 1) % NODE_SLOTS) {
        const ProfileNode *node = &profile->nodes.items[profiler->node_slots[slot]];
        if (node->parent == parent && node->function == function) {
            return profiler->node_slots[slot];
        }
    }
    if (profile->nodes.count == MAX_NODES) {
        return parent == PROFILE_ROOT ? profiler->node : parent;
    }
    LIST_ADD(&profiler->arena, profile->nodes) = (ProfileNode){.parent = parent, .function = function};
    return profiler->node_slots[slot] = (uint32_t)profile->nodes.count - 1;
}

static Level *level_at(Profiler *profiler, unsigned depth)
{
    return &profiler->levels[depth < MAX_DEPTH ? depth : MAX_DEPTH];
}

// A function may also be entered by a jump: from a tail call, or the trampoline of a banked call.
static void enter_spot(Profiler *profiler, const ProfileSpot *spot)
{
    const Level *level = level_at(profiler, profiler->calls.depth);
    const ProfileNode *last = &profiler->profile.nodes.items[profiler->node];
    uint32_t function = spot->function ? spot->function : level->function;
    if (last->function != function || last->parent != level->caller) {
        profiler->profile.functions.items[function].calls +=
            spot->starts_function && last->parent == level->caller && !profiler->was_return;
        profiler->node = find_node(profiler, level->caller, function);
    }
}

static void enter_call(Profiler *profiler, unsigned nearness)
{
    const Call *call = call_stack_at(&profiler->calls, nearness);
    unsigned depth = profiler->calls.depth - nearness;
    uint32_t function = function_entered_at(profiler, call->target);
    profiler->profile.functions.items[function].calls++;
    if (depth <= MAX_DEPTH) {
        *level_at(profiler, depth) =
            (Level){call->is_interrupt ? profiler->interrupts : profiler->node, function};
    }
    if (nearness == 0) {
        profiler->node = find_node(profiler, level_at(profiler, depth)->caller, function);
    }
}

// ---- The stack

static uint32_t stack_height(uint16_t sp)
{
    return sp ? sp : UINT16_MAX + 1;
}

static void measure_stack(Profiler *profiler, const Step *step, uint16_t sp_before)
{
    uint16_t sp = inspect_registers(profiler->machine)->sp;
    const Call *call = call_stack_at(&profiler->calls, 0);
    bool is_stack =
        call ? (uint16_t)(call->sp - sp) < LARGEST_LOCALS
             : (uint16_t)(sp_before - step->sp) == 2 && sp >= ADDRESS_MAIN_RAM && sp < UINT16_MAX - 1;
    ProfileStack *stack = &profiler->profile.stack;
    if (sp == sp_before || !is_stack) {
        return;
    }
    uint32_t top = stack_height(call ? (uint16_t)(call->sp + 2) : sp_before);
    stack->top = top > stack->top ? top : stack->top;
    if (stack->lowest == 0 || stack_height(sp) < stack->lowest) {
        *stack = (ProfileStack){stack->top, stack_height(sp), profiler->frame, profiler->node};
    }
}

// ---- Time

// A frame's worth of work ends here. It belongs to the frame in which most of it fell.
static void note_lateness(Profiler *profiler)
{
    Profile *profile = &profiler->profile;
    bool is_early = profiler->current_cycles < profile->budget / 2 && profile->frames.count > 0;
    ProfileFrame *frame = is_early ? &profile->frames.items[profile->frames.count - 1] : &profiler->current;
    profile->late_frames += is_early && !frame->is_late;
    frame->is_late = true;
}

static void settle(void *context, const Charge *charges, size_t count, bool is_waiting)
{
    Profiler *profiler = context;
    Profile *profile = &profiler->profile;
    uint32_t cycles = 0;
    for (const Charge *charge = charges; charge < charges + count; charge++) {
        cycles += charge->cycles;
        if (!is_waiting) {
            profile->spots.items[charge->spot].work += charge->cycles;
            profile->nodes.items[charge->node].work += charge->cycles;
        }
    }
    profiler->current_cycles += cycles;
    if (is_waiting) {
        profile->waiting += cycles;
        profiler->unbroken_work = 0;
        return;
    }
    profile->work += cycles;
    profiler->current.work += cycles;
    profiler->unbroken_work += (int32_t)cycles;
    while (profiler->unbroken_work > (int32_t)profile->budget - LONGEST_STEP) {
        profiler->unbroken_work -= (int32_t)profile->budget;
        if (profile->can_be_late) {
            note_lateness(profiler);
        }
    }
}

static void pass_vblank(Profiler *profiler)
{
    wait_finder_flush(&profiler->finder);
    profiler->current.number = profiler->frame;
    // The instruction that is under way at the blank makes a frame a few T-states longer or shorter.
    if (profiler->current.work > profiler->profile.budget - LONGEST_STEP) {
        profiler->current.work = profiler->profile.budget;
    }
    profiler->profile.late_frames += profiler->current.is_late;
    LIST_ADD(&profiler->arena, profiler->profile.frames) = profiler->current;
    profiler->current = (ProfileFrame){0};
    profiler->current_cycles = 0;
}

static Step take_step(Profiler *profiler, uint8_t buttons)
{
    Machine machine = profiler->machine;
    uint16_t sp = inspect_registers(machine)->sp;
    Step step;
    inspect_step(machine, &profiler->stepper, buttons, &step);
    if (step.cycles > 0) {
        uint32_t spot = find_spot(profiler, step.at);
        enter_spot(profiler, &profiler->profile.spots.items[spot]);
        wait_finder_follow(&profiler->finder, &step, (Charge){step.cycles, spot, profiler->node});
    }
    call_stack_follow(&profiler->calls, machine, &step);
    if (step.flow == FLOW_CALL) {
        enter_call(profiler, step.interrupted);
    }
    if (step.interrupted) {
        enter_call(profiler, 0);
    }
    profiler->was_return = step.flow == FLOW_RETURN;
    if (step.flow != FLOW_RESET) {
        measure_stack(profiler, &step, sp);
    }
    return step;
}

void profiler_run_frame(Profiler *profiler, uint32_t frame, uint8_t buttons)
{
    if (frame != profiler->frame + 1) {
        call_stack_follow(&profiler->calls, profiler->machine, &(Step){.flow = FLOW_RESET});
    }
    profiler->frame = frame;
    bool has_ended = false;
    while (!has_ended && inspect_beam(profiler->machine).line < VBLANK_LINE) {
        has_ended = take_step(profiler, buttons).ended_frame;
    }
    pass_vblank(profiler);
    while (!has_ended) {
        has_ended = take_step(profiler, buttons).ended_frame;
    }
    wait_finder_flush(&profiler->finder);
}

// ---- The whole

Profiler *profiler_new(Machine machine, const Symbols *symbols)
{
    Profiler *profiler = memory_new(1, sizeof *profiler);
    profiler->profile.symbols = symbols;
    profiler->profile.budget = machine.type->frame_cycles;
    profiler->profile.can_be_late = machine.console;
    profiler->machine = profiler->finder.machine = machine;
    profiler->stepper.console = machine.console;
    profiler->stepper.watch = wait_finder_watch;
    profiler->stepper.context = &profiler->finder;
    profiler->finder.settle = settle;
    profiler->finder.context = profiler;
    profiler->spot_of_key = memory_new(SYMBOLS_KEY_COUNT, sizeof(uint32_t));
    profiler->function_of_label = memory_new(symbols->labels.count + 1, sizeof(uint32_t));
    profiler->node_slots = memory_new(NODE_SLOTS, sizeof(uint32_t));
    add_function(profiler, "");
    LIST_ADD(&profiler->arena, profiler->profile.nodes) = (ProfileNode){0};
    profiler->levels[0] = (Level){PROFILE_ROOT, add_function(profiler, "(top level)")};
    profiler->interrupts = find_node(profiler, PROFILE_ROOT, add_function(profiler, "(interrupt)"));
    return profiler;
}

void profiler_free(Profiler *profiler)
{
    if (profiler) {
        free(profiler->spot_of_key);
        free(profiler->function_of_label);
        free(profiler->node_slots);
        arena_free(&profiler->arena);
        free(profiler);
    }
}

const Profile *profiler_profile(const Profiler *profiler)
{
    return &profiler->profile;
}

void profile_format_address(Address at, Buffer *text)
{
    if (at.bank != NO_BANK) {
        buffer_printf(text, "%d:", at.bank);
    }
    buffer_printf(text, "$%04X", at.address);
}
