// zilch completion: a script that completes commands and options. Installing Zilch puts each where its shell
// looks.
#include <stdio.h>
#include <string.h>

#include "cli/command.h"

// Prints text for within single quotes. What `escaped` lists gets a backslash.
static void print_quoted(const char *text, const char *escaped)
{
    for (const char *c = text; *c; c++) {
        printf(*c == '\'' ? "'\\'%c" : strchr(escaped, *c) ? "\\%c" : "%c", *c);
    }
}

// A value such as "c|asm" lists its own choices. Returns false, and prints nothing, for any other.
static bool print_choices(const Option *option, const char *before)
{
    if (!option->value || !strchr(option->value, '|')) {
        return false;
    }
    fputs(before, stdout);
    for (const char *c = option->value; *c; c++) {
        putchar(*c == '|' ? ' ' : *c);
    }
    return true;
}

static void print_bash(void)
{
    fputs("_zilch() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
          "    case $COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$word in\n    1:*) "
          "words='--help --version",
          stdout);
    for (const Command *const *command = all_commands; *command; command++) {
        printf(" %s", (*command)->name);
    }
    puts("' ;;");
    for (const Command *const *command = all_commands; *command; command++) {
        for (const Option *option = (*command)->options; option && option->name; option++) {
            char *pattern = string_format("    *:%s:%s:*) words='", (*command)->name, option->name);
            fputs(print_choices(option, pattern) ? "' ;;\n" : "", stdout);
            free(pattern);
        }
        printf("    *:%s:*:-*) words='--help", (*command)->name);
        for (const Option *option = (*command)->options; option && option->name; option++) {
            printf(" %s", option->name);
        }
        puts("' ;;");
    }
    puts("    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\ncomplete -o default -F _zilch "
         "zilch");
}

static void print_zsh(void)
{
    puts("#compdef zilch\nif ((CURRENT == 2)); then\n    local -a names=(");
    for (const Command *const *command = all_commands; *command; command++) {
        printf("        '%s:", (*command)->name);
        print_quoted((*command)->summary, "");
        puts("'");
    }
    puts("    )\n    _describe command names\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (const Command *const *command = all_commands; *command; command++) {
        printf("%s) _arguments '--help[describe the command]' '*:file:_files'", (*command)->name);
        for (const Option *option = (*command)->options; option && option->name; option++) {
            printf(" \\\n    '*%s[", option->name);
            print_quoted(option->help, "[]\\");
            putchar(']');
            fputs(print_choices(option, ":value:(") ? ")'" : option->value ? ":value:_files'" : "'", stdout);
        }
        puts(" ;;");
    }
    puts("esac");
}

static void print_fish(void)
{
    for (const Command *const *command = all_commands; *command; command++) {
        printf("complete -c zilch -f -n __fish_use_subcommand -a %s -d '", (*command)->name);
        print_quoted((*command)->summary, "\\");
        puts("'");
        for (const Option *option = (*command)->options; option && option->name; option++) {
            bool is_long = option->name[1] == '-';
            printf("complete -c zilch -n '__fish_seen_subcommand_from %s' -%c %s", (*command)->name,
                   is_long ? 'l' : 'o', option->name + 1 + is_long);
            fputs(print_choices(option, " -x -a '") ? "' -d '"
                  : option->value                   ? " -r -d '"
                                                    : " -d '",
                  stdout);
            print_quoted(option->help, "\\");
            puts("'");
        }
    }
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    Span shell = span_of(arguments->operands[0]);
    void (*print)(void) = span_is(shell, "bash")   ? print_bash
                          : span_is(shell, "zsh")  ? print_zsh
                          : span_is(shell, "fish") ? print_fish
                                                   : NULL;
    if (!print) {
        diag_error(diag, NOWHERE, "there is completion for bash, zsh and fish, but not for \"%s\"",
                   shell.start);
        return EXIT_FAILURE;
    }
    print();
    return EXIT_SUCCESS;
}

const Command command_completion = {
    .name = "completion",
    .summary = "Print a shell's script for completing these commands",
    .usage = "bash|zsh|fish",
    .description = "An installed Zilch has put it in place already.",
    .example = "source <(zilch completion bash)",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
