// zilch manpage: every command's help, as a manual page. Installing Zilch puts it where `man` looks.
#include <stdio.h>

#include "cli/command.h"

// Prints text so that roff takes none of it for a request.
static void print_text(const char *text)
{
    fputs("\\&", stdout);
    for (const char *c = text; *c; c++) {
        switch (*c) {
        case '\\': fputs("\\e", stdout); break;
        case '-': fputs("\\-", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '`': fputs("\\(ga", stdout); break;
        case '\n': fputs("\n\\&", stdout); break;
        default: putchar(*c);
        }
    }
}

static void print_option(const Option *option)
{
    fputs(".TP\n\\fB", stdout);
    if (option->alias) {
        print_text(option->alias);
        fputs(", ", stdout);
    }
    print_text(option->name);
    fputs(" \\fI", stdout);
    print_text(option->value ? option->value : "");
    fputs("\\fR\n", stdout);
    print_text(option->help);
    putchar('\n');
}

static void print_command(const Command *command)
{
    printf(".SS %s\n\\fBzilch %s\\fR ", command->name, command->name);
    print_text(command->usage);
    fputs("\n.PP\n", stdout);
    print_text(command->summary);
    fputs(".\n", stdout);
    if (command->description) {
        print_text(command->description);
        putchar('\n');
    }
    for (const Option *option = command->options; option && option->name; option++) {
        print_option(option);
    }
    fputs(".PP\n.EX\n  ", stdout);
    print_text(command->example);
    fputs("\n.EE\n", stdout);
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    (void)arguments, (void)diag;
    puts(
        ".TH ZILCH 1 \"\" \"Zilch " ZILCH_VERSION "\"\n"
        ".SH NAME\nzilch \\- play and make games for the VGS\\-Zero console\n"
        ".SH SYNOPSIS\n.B zilch\n.I command\n.RI [ arguments ]\n.br\n.B zilch \\-\\-help | \\-\\-version\n"
        ".SH DESCRIPTION\nZilch is a VGS\\-Zero console and its whole development kit.\n"
        "The commands that bear the names of the original kit's tools can also be run by those names alone.\n"
        ".SH COMMANDS");
    for (const Command *const *command = all_commands; *command; command++) {
        print_command(*command);
    }
    puts(".SH EXIT STATUS\n0 on success. Results go to standard output, and messages to standard error.\n"
         ".SH SEE ALSO\nThe manual starts at\n.IR share/doc/zilch/README.md ,\nunder the prefix where Zilch "
         "is installed.");
    return EXIT_SUCCESS;
}

const Command command_manpage = {
    .name = "manpage",
    .summary = "Print the manual page",
    .usage = "",
    .example = "zilch manpage | man -l -",
    .run = run,
};
