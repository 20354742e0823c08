// Windows has only Ctrl-C, and forgets the handler once it has called it.
#include "base/interrupt.h"

#include <signal.h>

static volatile sig_atomic_t requested;

static void note_request(int signal_number)
{
    (void)signal_number;
    requested = 1;
}

void interrupt_watch(void)
{
    signal(SIGINT, note_request);
}

bool interrupt_requested(void)
{
    return requested;
}
