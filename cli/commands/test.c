// zilch test: builds a project and runs its tests.
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "cli/machine_choice.h"
#include "cli/project.h"
#include "cli/test_run.h"
#include "tools/project/files.h"

#define TESTS_FOLDER "tests"
#define EXTENSION ".test"

typedef struct Suite {
    const char *folder;
    LIST_OF(ProjectFile) tests;
    Arena memory;
} Suite;

static Span without_extension(const char *path)
{
    return (Span){path,
                  path_has_extension(path, EXTENSION) ? (size_t)(path_extension(path) - path) : strlen(path)};
}

// A test is named as below the folder of tests, or by its file.
static bool is_named(const Suite *suite, ProjectFile test, const char *name)
{
    Span own = without_extension(test.below);
    char *path = string_format("%s/%s", suite->folder, test.path);
    bool named = (strlen(name) == own.length && strncmp(name, own.start, own.length) == 0) ||
                 strcmp(name, test.below) == 0 || file_is_same(name, path);
    free(path);
    return named;
}

static bool choose_test(Suite *suite, const FileSearch *search, const char *name, Diagnostics *diag)
{
    size_t before = suite->tests.count;
    Suggestion suggestion = {.word = span_of(name ? name : "")};
    for (size_t i = 0; i < search->found.count; i++) {
        ProjectFile file = search->found.items[i];
        if (path_has_extension(file.path, EXTENSION)) {
            suggestion_offer(&suggestion, without_extension(file.below));
            if (!name || is_named(suite, file, name)) {
                LIST_ADD(&suite->memory, suite->tests) = file;
            }
        }
    }
    if (suite->tests.count > before) {
        return true;
    }
    Place place = place_file(project_path(&suite->memory, suite->folder, TESTS_FOLDER));
    if (name) {
        diag_error(diag, place, "there is no test called \"%s\"", name);
        diag_suggest(diag, &suggestion);
    } else {
        diag_error(diag, place, "the project has no tests");
        diag_help(diag, "write \"60 expect picture\" in " TESTS_FOLDER "/start" EXTENSION
                        ", and run with --update");
    }
    return false;
}

static bool choose_tests(Suite *suite, const char **names, int name_count, Diagnostics *diag)
{
    Strings visited = {0};
    FileSearch search = {.folder = suite->folder, .memory = &suite->memory, .visited = &visited};
    bool ok = files_find(&search, &(Listing){&(Listed){.path = TESTS_FOLDER}, 1, 1}, diag);
    for (int i = 0; ok && i < name_count; i++) {
        ok = choose_test(suite, &search, names[i], diag);
    }
    return ok && (name_count > 0 || choose_test(suite, &search, NULL, diag));
}

static bool run_test(Suite *suite, ProjectFile test, TestRun run, Diagnostics *diag)
{
    Arena *memory = &suite->memory;
    const char *stem = arena_string(memory, without_extension(test.path));
    run.pictures = project_path(memory, suite->folder, stem);
    run.evidence = project_path(memory, project_path(memory, suite->folder, BUILD_FOLDER), stem);
    Diagnostics own = {.deliver = diag->deliver};  // so that one test's many failures hide no other's
    TestScript script;
    bool ok = test_script_read(&script, project_path(memory, suite->folder, test.path), &own) &&
              test_script_run(&run, &script, &own);
    Buffer line = {0};
    buffer_append_printable(&line, without_extension(test.below));
    if (run.updated > 0) {
        buffer_printf(&line, " (%u picture%s updated)", run.updated, run.updated == 1 ? "" : "s");
    }
    printf("%s %s\n", ok ? "ok    " : "FAILED", buffer_text(&line));
    fflush(stdout);
    buffer_free(&line);
    test_script_free(&script);
    diag_free(&own);
    return ok;
}

static bool run_tests(Suite *suite, MachineModel model, const char *game, bool updates, Diagnostics *diag)
{
    Buffer content = {0};
    Symbols symbols = {0};
    bool ok = machine_read_game(&model, game, &content, diag) && symbols_read_beside(&symbols, game, diag);
    size_t passed = 0;
    for (size_t i = 0; ok && i < suite->tests.count; i++) {
        passed +=
            run_test(suite, suite->tests.items[i],
                     (TestRun){model, game, buffer_bytes(&content), &symbols, .updates = updates}, diag);
        ok = !interrupt_requested() || diag_error(diag, NOWHERE, "interrupted");
    }
    if (ok) {
        printf("%zu of %zu test%s passed.\n", passed, suite->tests.count, suite->tests.count == 1 ? "" : "s");
    }
    symbols_free(&symbols);
    buffer_free(&content);
    return ok && passed == suite->tests.count;
}

// Success would claim that tests had passed.
static bool check_testable(const Build *build, Diagnostics *diag)
{
    if (build->machine != MACHINE_GBC) {
        return true;
    }
    diag_error(diag, place_file(build->package),
               "it builds, but no test was run: Zilch has no Game Boy Color emulator");
    diag_help(diag, "check it with `zilch build`, and play it in an emulator such as mGBA or SameBoy");
    return false;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    // Within a project, its folder may be left out before the names.
    Suite suite = {.folder = project_folder_of(arguments)};
    bool names_folder =
        arguments->operand_count > 0 && (file_is_folder(suite.folder) || !file_exists(MANIFEST_NAME));
    suite.folder = names_folder ? suite.folder : ".";
    interrupt_watch();
    Build build;
    MachineModel model;
    bool ok = build_folder_briefly(&build, suite.folder, diag) && check_testable(&build, diag) &&
              machine_choose(machine_wish_of(arguments), &build, &model, diag) &&
              choose_tests(&suite, arguments->operands + names_folder,
                           arguments->operand_count - names_folder, diag) &&
              run_tests(&suite, model, build.package, arguments_has(arguments, "--update"), diag);
    build_free(&build);
    arena_free(&suite.memory);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--update", NULL, "accept the game's pictures as the expected ones", NULL},
    MACHINE_OPTIONS,
    {0},
};

const Command command_test = {
    .name = "test",
    .summary = "Build a project and run its tests",
    .usage = "[DIR] [NAME...] [options]",
    .description = "A test is DIR/tests/NAME.test: a pad script with lines such as \"90 expect picture\",\n"
                   "\"90 expect byte score == 1\" and \"90 expect log \"coin\"\". A picture that differs is\n"
                   "written to DIR/build/tests/, with the expected one and their difference.",
    .example = "zilch test my-game\n  zilch test my-game walk --update",
    .options = options,
    .max_operands = ANY_NUMBER,
    .run = run,
};
