// Ctrl-C and its kin as a request to stop, which long work polls so that it can leave no file half written.
#ifndef ZILCH_BASE_INTERRUPT_H
#define ZILCH_BASE_INTERRUPT_H

#include <stdbool.h>

// From now on, the first SIGINT, SIGTERM or SIGHUP only asks; a second of the same kind ends the program.
void interrupt_watch(void);
bool interrupt_requested(void);

#endif
