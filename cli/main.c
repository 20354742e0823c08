// Finds the command: the program's own name if it was started through a link, and otherwise its first word.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "cli/command.h"

static const Command *find_command(const char *name)
{
    for (const Command *const *command = all_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
    }
    return NULL;
}

static void print_overview(FILE *stream)
{
    fprintf(stream, "Zilch plays and makes games for the VGS-Zero console.\n\n"
                    "Usage: zilch COMMAND [arguments]\n\nCommands:\n");
    for (const Command *const *command = all_commands; *command; command++) {
        fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    }
    fprintf(stream,
            "\n`zilch COMMAND --help` describes a command, and `zilch --version` gives the version.\n\n"
            "Example:\n  zilch run game.pkg\n");
}

static void report_unknown(const char *word, Diagnostics *diag)
{
    Suggestion suggestion = {.word = span_of(word)};
    for (const Command *const *command = all_commands; *command; command++) {
        suggestion_offer(&suggestion, span_of((*command)->name));
    }
    diag_error(diag, NOWHERE, "there is no command \"%s\"", word);
    if (span_is(span_of(path_extension(word)), ".pkg")) {
        diag_help(diag, "`zilch run GAME` plays a package");
    } else if (!diag_suggest(diag, &suggestion)) {
        diag_help(diag, "`zilch --help` lists the commands");
    }
}

static int dispatch(int count, char **words, Diagnostics *diag)
{
    const Command *command = count > 0 ? find_command(path_name(words[0])) : NULL;
    if (command) {
        return execute_command(command, count - 1, words + 1, diag);
    }
    if (count < 2) {
        print_overview(stderr);
        return EXIT_FAILURE;
    }
    command = find_command(words[1]);
    if (command) {
        return execute_command(command, count - 2, words + 2, diag);
    }
    if (strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 || strcmp(words[1], "help") == 0) {
        command = count > 2 ? find_command(words[2]) : NULL;
        if (command) {
            command_print_help(command);
        } else {
            print_overview(stdout);
        }
    } else if (strcmp(words[1], "--version") == 0) {
        puts("zilch " ZILCH_VERSION);
    } else {
        report_unknown(words[1], diag);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

static void print_message(const char *message)
{
    fputs(message, stderr);
}

static void exit_out_of_memory(void)
{
    fputs("zilch: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    // A closed pipe and a limit on file size then fail a write, which is reported and cleaned up after.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    memory_on_exhaustion(exit_out_of_memory);

    Diagnostics diag = {.deliver = print_message};
    int status = dispatch(argc, argv, &diag);
    if (status == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        diag_error(&diag, NOWHERE, "cannot write to standard output: %s", strerror(errno));
        status = EXIT_FAILURE;
    }
    diag_free(&diag);
    return status;
}
