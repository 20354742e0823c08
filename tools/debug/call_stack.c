// A call is over when control moves on with its return address off the stack. RET is only one way: SDCC's
// functions also pop the address and jump to it, and a game may just reload SP.
#include "tools/debug/call_stack.h"

const Call *call_stack_at(const CallStack *stack, unsigned level)
{
    return level < stack->depth - stack->forgotten
               ? &stack->calls[(stack->depth - 1 - level) % CALL_STACK_LIMIT]
               : NULL;
}

static void push(CallStack *stack, Call call)
{
    Call *slot = &stack->calls[stack->depth % CALL_STACK_LIMIT];
    if (stack->depth - stack->forgotten == CALL_STACK_LIMIT) {
        stack->interrupts -= slot->is_interrupt;
        stack->forgotten++;
    }
    call.serial = ++stack->calls_made;
    *slot = call;
    stack->interrupts += call.is_interrupt;
    stack->depth++;
}

static void pop(CallStack *stack)
{
    const Call *call = call_stack_at(stack, 0);
    if (call) {
        stack->interrupts -= call->is_interrupt;
    } else {
        stack->forgotten--;
    }
    stack->depth--;
}

// An SP of 0 is the very top.
static void drop_calls_below(CallStack *stack, uint16_t sp)
{
    for (const Call *call; (call = call_stack_at(stack, 0)) && (uint16_t)(sp - 1) >= call->sp;) {
        pop(stack);
    }
}

void call_stack_follow(CallStack *stack, Machine machine, const Step *step)
{
    const Call *top = call_stack_at(stack, 0);
    switch (step->flow) {
    case FLOW_ON:
    case FLOW_SLEEP: break;
    case FLOW_RESET: stack->depth = stack->forgotten = stack->interrupts = 0; break;
    case FLOW_CALL:
        drop_calls_below(stack, (uint16_t)(step->sp + 2));
        // An interrupt's push lies below the call's, which is therefore intact.
        push(stack,
             (Call){.site = step->at,
                    .target = inspect_locate(machine, step->pc),
                    .return_address =
                        (uint16_t)(inspect_peek(machine, (Address){NO_BANK, step->sp}) |
                                   inspect_peek(machine, (Address){NO_BANK, (uint16_t)(step->sp + 1)}) << 8),
                    .sp = step->sp,
                    .registers = *inspect_registers(machine)});
        break;
    default:
        // SDCC's helper for prologues returns by a jump, with IX pushed in its return address's place.
        if (top ? step->flow == FLOW_INDIRECT_JUMP && step->pc == top->return_address && step->sp == top->sp
                : step->flow == FLOW_RETURN && stack->depth > 0) {
            pop(stack);
        }
        drop_calls_below(stack, step->sp);
    }
    if (step->interrupted) {
        const Z80Registers *registers = inspect_registers(machine);
        push(stack, (Call){.site = inspect_locate(machine, step->pc),
                           .target = inspect_locate(machine, registers->pc),
                           .return_address = step->pc,
                           .sp = registers->sp,
                           .is_interrupt = true,
                           .registers = *registers});
    }
}
