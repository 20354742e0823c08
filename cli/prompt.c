#include "cli/prompt.h"

#include <editline/readline.h>
#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 65536 };

// libedit's callbacks and a signal's handler take no context.
static Prompt *active;
static volatile sig_atomic_t interrupted;

static bool wait_for_input(int milliseconds)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

bool standard_input_read(int milliseconds, Buffer *bytes)
{
    if (!wait_for_input(milliseconds)) {
        return true;
    }
    size_t size = bytes->size;
    ssize_t count = read(STDIN_FILENO, buffer_extend(bytes, READ_SIZE), READ_SIZE);
    bool goes_on = count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
    buffer_truncate(bytes, size + (count > 0 ? (size_t)count : 0));
    return goes_on;
}

// ---- A script

static PromptStatus read_from_script(Prompt *prompt, int milliseconds, Span *line)
{
    for (;; milliseconds = 0) {
        Span rest = {buffer_text(&prompt->input) + prompt->consumed, prompt->input.size - prompt->consumed};
        const char *start = rest.start;
        bool has_line = span_take_line(&rest, line);
        if (has_line && line->length > PROMPT_LONGEST_LINE) {
            return PROMPT_TOO_LONG;
        }
        if (has_line && (rest.start > start + line->length || prompt->has_ended)) {
            prompt->consumed = prompt->input.size - rest.length;
            *line = source_from_bytes(NULL, (ZilchBytes){(const uint8_t *)line->start, line->length}).text;
            return PROMPT_LINE;
        }
        if (prompt->has_ended) {
            return PROMPT_END;
        }
        if (!has_line) {
            buffer_truncate(&prompt->input, prompt->consumed = 0);
        }
        size_t size = prompt->input.size;
        prompt->has_ended = !standard_input_read(milliseconds, &prompt->input);
        if (!prompt->has_ended && prompt->input.size == size) {
            return PROMPT_NOTHING_YET;
        }
    }
}

// ---- A terminal

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = 1;
}

static void hide(Prompt *prompt)
{
    if (prompt->is_showing) {
        rl_callback_handler_remove();
    }
    prompt->is_showing = false;
}

static void accept_line(char *line)
{
    active->has_ended = !line;
    buffer_printf(&active->input, "%s", line ? line : "");
    if (line && *line) {
        add_history(line);
    }
    free(line);
    hide(active);
}

static char *complete(const char *start, int matches_so_far)
{
    for (size_t i = 0; active->word && active->word(i); i++) {
        if (strncmp(active->word(i), start, strlen(start)) == 0 && matches_so_far-- == 0) {
            return string_format("%s", active->word(i));
        }
    }
    return NULL;
}

static void start(Prompt *prompt)
{
    if (prompt->has_started) {
        return;
    }
    prompt->has_started = true;
    prompt->is_interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (prompt->is_interactive) {
        active = prompt;
        setlocale(LC_CTYPE, "");
        rl_readline_name = "zilch";
        rl_catch_signals = 0;
        rl_completion_entry_function = complete;
        sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART}, NULL);
    }
}

bool prompt_take_interrupt(Prompt *prompt)
{
    start(prompt);
    bool was_interrupted = interrupted;
    interrupted = 0;
    if (was_interrupted) {
        hide(prompt);
        putchar('\n');
    }
    return was_interrupted;
}

PromptStatus prompt_read(Prompt *prompt, int milliseconds, Span *line)
{
    start(prompt);
    if (!prompt->is_interactive) {
        return read_from_script(prompt, milliseconds, line);
    }
    if (!prompt->is_showing && !prompt->has_ended) {
        buffer_truncate(&prompt->input, 0);
        prompt->is_showing = true;
        rl_callback_handler_install(prompt->text, accept_line);
        fflush(stdout);
    }
    for (; prompt->is_showing && wait_for_input(milliseconds); milliseconds = 0) {
        struct pollfd terminal = {.fd = STDIN_FILENO};
        if (poll(&terminal, 1, 0) > 0) {  // it has hung up
            accept_line(NULL);
        } else {
            rl_callback_read_char();
        }
    }
    *line = span_of(buffer_text(&prompt->input));
    return prompt->has_ended ? PROMPT_END : prompt->is_showing ? PROMPT_NOTHING_YET : PROMPT_LINE;
}

void prompt_close(Prompt *prompt)
{
    if (prompt->is_interactive && (prompt->is_showing || prompt->has_ended)) {
        hide(prompt);
        putchar('\n');
    }
    buffer_free(&prompt->input);
}
