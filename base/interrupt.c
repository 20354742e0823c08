#include "base/interrupt.h"

#include <signal.h>
#include <stddef.h>

#include "core/bytes.h"

static volatile sig_atomic_t requested;

static void note_request(int signal_number)
{
    (void)signal_number;
    requested = 1;
}

void interrupt_watch(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_request, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction before;
        // nohup and a shell's `&` ask for a signal to be ignored.
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

bool interrupt_requested(void)
{
    return requested;
}
