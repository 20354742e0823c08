// Lines from standard input, without ever blocking: edited at a prompt on a terminal, and plain from a
// script.
#ifndef ZILCH_CLI_PROMPT_H
#define ZILCH_CLI_PROMPT_H

#include "base/text.h"

enum { PROMPT_LONGEST_LINE = 1 << 20 };  // of a script

typedef enum PromptStatus { PROMPT_NOTHING_YET, PROMPT_LINE, PROMPT_TOO_LONG, PROMPT_END } PromptStatus;

// Start with the first two fields. Only one can be in use, as there is one terminal.
typedef struct Prompt {
    const char *text;
    const char *(*word)(size_t index);  // what Tab completes, from index 0 up to a NULL; may be NULL
    bool has_started, is_interactive, is_showing, has_ended;
    Buffer input;
    size_t consumed;
} Prompt;

// Waits at most so long for a line, which lasts until the next call.
PromptStatus prompt_read(Prompt *prompt, int milliseconds, Span *line);

// Whether Ctrl-C has been pressed on the terminal since the last call. In a script it ends the program as
// usual.
bool prompt_take_interrupt(Prompt *prompt);

void prompt_close(Prompt *prompt);

// Waits at most so long for standard input, and appends what it has. Returns false at its end.
bool standard_input_read(int milliseconds, Buffer *bytes);

#endif
