// Parses a command's words against its table of options, and prints its help.
#include "cli/command.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"

enum { HELP_COLUMN = 26 };

const Command *const all_commands[] = {
#define COMMAND(name) &command_##name,
#include "command_list.h"
#undef COMMAND
    NULL,
};

void command_print_help(const Command *command)
{
    printf("%s\n\nUsage: zilch %s %s\n", command->summary, command->name, command->usage);
    if (command->description) {
        printf("\n%s\n", command->description);
    }
    if (command->options) {
        printf("\nOptions:\n");
    }
    for (const Option *option = command->options; option && option->name; option++) {
        int width = printf("  %s%s%s %s", option->alias ? option->alias : "", option->alias ? ", " : "",
                           option->name, option->value ? option->value : "");
        printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", option->help);
    }
    printf("\nExample:\n  %s\n", command->example);
}

static void remind_of_usage(const Command *command, Diagnostics *diag)
{
    diag_help(diag, "usage: zilch %s %s (--help says more)", command->name, command->usage);
}

// The original's tools take their options in either case.
static bool is_called(const Option *option, Span name)
{
    return span_is(name, option->name) || (option->alias && span_is(name, option->alias));
}

static const Option *find_option(const Command *command, Span name)
{
    for (const Option *option = command->options; option && option->name; option++) {
        if (is_called(option, name)) {
            return option;
        }
    }
    return NULL;
}

// Whether a word that follows an option is the next option, and so no value.
static bool is_option(const Command *command, const char *word)
{
    return find_option(command, span_of(word)) || strncmp(word, "--", 2) == 0;
}

static bool is_spelled_out(Span name)
{
    size_t length = 0;
    while (length < name.length &&
           (isalpha((unsigned char)name.start[length]) || name.start[length] == '-')) {
        length++;
    }
    return length == name.length;
}

// Reads "--name" or "--name=value", or a one-letter option that runs on: into its value, as "-j10", or into
// the rest of a name, as "-output". `*value` is what the word itself holds, or NULL.
static const Option *read_option(const Command *command, const char *word, const char **value)
{
    Span name = span_before(span_of(word), '=');
    const Option *option = find_option(command, name);
    *value = word[name.length] == '=' ? word + name.length + 1 : NULL;
    if (option) {
        return option;
    }
    option = find_option(command, (Span){word, 2});
    if (is_spelled_out(name) && !(command->joining && strchr(command->joining, word[1]))) {
        return command->by_first_letter && !*value ? option : NULL;
    }
    *value = word + 2;
    return option && option->value ? option : NULL;
}

static bool report_unknown(const Command *command, Span name, Diagnostics *diag)
{
    Suggestion suggestion = {.word = name};
    for (const Option *option = command->options; name.length > 2 && option && option->name; option++) {
        suggestion_offer(&suggestion, span_of(option->name));
    }
    diag_error(diag, NOWHERE, "%s has no option \"%.*s\"", command->name, SPAN_ARGS(name));
    if (!diag_suggest(diag, &suggestion)) {
        remind_of_usage(command, diag);
    }
    return false;
}

// Takes the option at words[*at], and the next word if that is its value.
static bool take_option(Arguments *arguments, int count, char **words, int *at, Diagnostics *diag)
{
    const char *word = words[*at], *value;
    const Option *option = read_option(arguments->command, word, &value);
    if (!option) {
        return report_unknown(arguments->command, span_before(span_of(word), '='), diag);
    }
    if (value && !option->value) {
        return diag_error(diag, NOWHERE, "%s takes no value", option->name);
    }
    if (option->value && !value && *at + 1 < count && !is_option(arguments->command, words[*at + 1])) {
        value = words[++*at];
    }
    if (option->value && (!value || !*value)) {
        return diag_error(diag, NOWHERE, "%s needs a value: %s %s", option->name, option->name,
                          option->value);
    }
    arguments->options[arguments->option_count++] = (GivenOption){option, value};
    return true;
}

static bool parse(Arguments *arguments, int count, char **words, Diagnostics *diag)
{
    const Command *command = arguments->command;
    bool options_ended = false;
    for (int at = 0; at < count; at++) {
        if (options_ended || words[at][0] != '-' || words[at][1] == '\0') {
            arguments->operands[arguments->operand_count++] = words[at];
        } else if (strcmp(words[at], "--") == 0) {
            options_ended = true;
        } else if (!take_option(arguments, count, words, &at, diag)) {
            return false;
        }
    }
    if (arguments->operand_count < command->min_operands) {
        diag_error(diag, NOWHERE, "%s needs more arguments", command->name);
    } else if (arguments->operand_count > command->max_operands) {
        diag_error(diag, NOWHERE, "%s does not expect \"%s\"", command->name,
                   arguments->operands[command->max_operands]);
    } else {
        return true;
    }
    remind_of_usage(command, diag);
    return false;
}

int execute_command(const Command *command, int count, char **words, Diagnostics *diag)
{
    for (int at = 0; at < count && strcmp(words[at], "--") != 0; at++) {
        if (strcmp(words[at], "--help") == 0 || strcmp(words[at], "-h") == 0) {
            command_print_help(command);
            return EXIT_SUCCESS;
        }
    }
    Arguments arguments = {
        .command = command,
        .operands = memory_new((size_t)count, sizeof(const char *)),
        .options = memory_new((size_t)count, sizeof(GivenOption)),
    };
    int status = parse(&arguments, count, words, diag) ? command->run(&arguments, diag) : EXIT_FAILURE;
    free(arguments.operands);
    free(arguments.options);
    return status;
}

static const GivenOption *last_given(const Arguments *arguments, const char *name)
{
    for (int i = arguments->option_count - 1; i >= 0; i--) {
        if (strcmp(arguments->options[i].option->name, name) == 0) {
            return &arguments->options[i];
        }
    }
    return NULL;
}

bool arguments_has(const Arguments *arguments, const char *name)
{
    return last_given(arguments, name) != NULL;
}

const char *arguments_value(const Arguments *arguments, const char *name)
{
    const GivenOption *given = last_given(arguments, name);
    return given ? given->value : NULL;
}

bool arguments_number(const Arguments *arguments, const char *name, uint64_t min, uint64_t max,
                      uint64_t *value, Diagnostics *diag)
{
    const char *text = arguments_value(arguments, name);
    if (text && (!span_to_number(span_of(text), 10, max, value) || *value < min)) {
        return diag_error(diag, NOWHERE,
                          "%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", name, min,
                          max, text);
    }
    return true;
}

static bool is_among(const char *path, const char *const *paths, int count)
{
    for (int i = 0; i < count; i++) {
        if (paths[i] && file_is_same(path, paths[i])) {
            return true;
        }
    }
    return false;
}

bool check_outputs(const char *const *outputs, int output_count, const char *const *inputs, int input_count,
                   Diagnostics *diag)
{
    for (int i = 0; i < output_count; i++) {
        bool is_input = outputs[i] && is_among(outputs[i], inputs, input_count);
        if (is_input || (outputs[i] && is_among(outputs[i], outputs, i))) {
            diag_error(diag, place_file(outputs[i]), "this output would overwrite %s",
                       is_input ? "an input" : "another output");
            diag_help(diag, "give the output a name of its own");
            return false;
        }
    }
    return true;
}
