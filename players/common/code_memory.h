// Memory for a console to translate its game into. No address of it can be both written and run.
#ifndef ZILCH_PLAYERS_CODE_MEMORY_H
#define ZILCH_PLAYERS_CODE_MEMORY_H

#include "zilch.h"

typedef struct CodeMemory {
    void *writable, *executable;
} CodeMemory;

// Where the system has none to give, the console goes on interpreting, with the same results.
CodeMemory code_memory_lend(ZilchConsole *console);

// Once the console will run no more.
void code_memory_free(CodeMemory memory);

#endif
