// A command of `zilch`: its help, its options and the function that does its work.
#ifndef ZILCH_CLI_COMMAND_H
#define ZILCH_CLI_COMMAND_H

#include <limits.h>

#include "base/diagnostics.h"

typedef struct Option {
    const char *name;   // "--frames" or "-o"; the name by which the command asks for it
    const char *value;  // what follows it, such as "FILE"; NULL for a switch
    const char *help;
    const char *alias;  // another spelling, or NULL
} Option;

typedef struct GivenOption {
    const Option *option;
    const char *value;
} GivenOption;

typedef struct Command Command;

typedef struct Arguments {
    const Command *command;
    const char **operands;
    int operand_count;
    GivenOption *options;  // in the order given
    int option_count;
} Arguments;

#define ANY_NUMBER INT_MAX

struct Command {
    const char *name;
    const char *summary;      // a line for the list of commands
    const char *usage;        // what follows the name, such as "GAME [options]"
    const char *description;  // for --help, with its own line breaks; may be NULL
    const char *example;
    const Option *options;  // ends with an entry that has no name; may be NULL
    bool by_first_letter;   // -output, or any other word of letters that begins with -o, stands for -o
    const char *joining;  // the letters that take even such a word as their value, as in -DNAME; may be NULL
    int min_operands, max_operands;
    int (*run)(const Arguments *arguments, Diagnostics *diag);  // returns the exit status
};

#define COMMAND(name) extern const Command command_##name;
#include "command_list.h"
#undef COMMAND

// In order of name, up to a NULL.
extern const Command *const all_commands[];

// Runs a command on the words that follow its name, and returns the exit status.
int execute_command(const Command *command, int count, char **words, Diagnostics *diag);

void command_print_help(const Command *command);

bool arguments_has(const Arguments *arguments, const char *name);

// The last value given for an option, or NULL.
const char *arguments_value(const Arguments *arguments, const char *name);

// Reads an option's whole number, or reports why not. Without the option, `*value` stays as it is.
bool arguments_number(const Arguments *arguments, const char *name, uint64_t min, uint64_t max,
                      uint64_t *value, Diagnostics *diag);

// Reports, and returns false, if an output would replace an input or another output. NULL entries are
// skipped.
bool check_outputs(const char *const *outputs, int output_count, const char *const *inputs, int input_count,
                   Diagnostics *diag);

#endif
