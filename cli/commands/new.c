// zilch new: a project from one of the SDK's templates.
//
// A template is a folder of sdk/templates with about.txt, "common", and "c", "asm" or both. `_all` has the
// same three for every template, and `_console` for the console's. Names there begin with "dot." in place of
// ".", so that no tool hides them.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/output.h"
#include "base/staged_folder.h"
#include "cli/command.h"
#include "cli/sdk_path.h"
#include "core/bytes.h"
#include "tools/project/files.h"

#define DEFAULT_TEMPLATE "game"
#define ABOUT_NAME "about.txt"
#define HIDDEN_PREFIX "dot."

enum { TEMPLATE_FILE_MAX_SIZE = 16 << 20 };

typedef struct Copy {
    const char *from, *name;  // the latter within the project
} Copy;

typedef struct Plan {
    const char *folder, *templates, *language;
    ProjectMachine machine;
    LIST_OF(Copy) copies;
    Arena memory;
} Plan;

static bool find_files(Plan *plan, const char *path, FileSearch *search, Diagnostics *diag)
{
    *search = (FileSearch){plan->templates, &plan->memory, .visited = ARENA_NEW(&plan->memory, Strings)};
    return files_find(search, &(Listing){&(Listed){.path = path}, 1, 1}, diag);
}

static const char *part_path(Plan *plan, const char *template, const char *part)
{
    return project_path(&plan->memory, project_path(&plan->memory, plan->templates, template), part);
}

static bool check_template(Plan *plan, const char *name, Diagnostics *diag)
{
    FileSearch search;
    bool found = false, ok = find_files(plan, "[a-z]*/" ABOUT_NAME, &search, diag);
    for (size_t i = 0; i < search.found.count; i++) {
        Span known = span_before(span_of(search.found.items[i].path), '/');
        found |= span_equals(known, name);
    }
    if (ok && !found) {
        diag_error(diag, NOWHERE, "there is no template called \"%s\"", name);
    }
    for (size_t i = 0; ok && !found && i < search.found.count; i++) {
        const char *path = search.found.items[i].path;
        Buffer about = {0};
        ok = file_read(project_path(&plan->memory, plan->templates, path), TEMPLATE_FILE_MAX_SIZE, &about,
                       diag);
        Span known = span_before(span_of(path), '/'), line = span_before(span_of(buffer_text(&about)), '\n');
        diag_help(diag, "%.*s is %.*s", SPAN_ARGS(known), SPAN_ARGS(line));
        buffer_free(&about);
    }
    return found;
}

static bool choose_language(Plan *plan, const char *template, const char *given, Diagnostics *diag)
{
    bool has_c = file_exists(part_path(plan, template, "c"));
    plan->language = (given ? span_is(span_of(given), "c") : has_c) ? "c" : "asm";
    if (given && !span_is(span_of(given), plan->language)) {
        return diag_error(diag, NOWHERE, "--lang takes c or asm, not \"%s\"", given);
    }
    if (!file_exists(part_path(plan, template, plan->language))) {
        diag_error(diag, NOWHERE, "the template \"%s\" is only in %s", template, has_c ? "C" : "assembly");
        diag_help(diag, "leave out --lang");
        return false;
    }
    return true;
}

static bool plan_copies(Plan *plan, const char *template, const char *part, Diagnostics *diag)
{
    Arena *memory = &plan->memory;
    FileSearch search;
    bool ok = find_files(plan, project_path(memory, template, part), &search, diag);
    for (size_t i = 0; i < search.found.count; i++) {
        const char *name = search.found.items[i].below;
        name += strncmp(name, HIDDEN_PREFIX, strlen(HIDDEN_PREFIX)) == 0 ? strlen(HIDDEN_PREFIX) - 1 : 0;
        Copy copy = {project_path(memory, plan->templates, search.found.items[i].path), name};
        LIST_ADD(memory, plan->copies) = copy;
    }
    return ok;
}

static bool plan_template(Plan *plan, const char *template, Diagnostics *diag)
{
    return plan_copies(plan, template, "common", diag) && plan_copies(plan, template, plan->language, diag);
}

static bool plan_project(Plan *plan, const char *template, Diagnostics *diag)
{
    Manifest manifest;
    bool ok = manifest_read(&manifest, part_path(plan, template, "common"), diag) &&
              plan_template(plan, "_all", diag) &&
              (manifest.machine != MACHINE_CONSOLE || plan_template(plan, "_console", diag)) &&
              plan_template(plan, template, diag);
    plan->machine = manifest.machine;
    manifest_free(&manifest);
    return ok;
}

// A folder may hold other things, such as a repository, but nothing that the project would replace or build.
static bool check_room(Plan *plan, Diagnostics *diag)
{
    static const char *const own[] = {MANIFEST_NAME, "src", "assets", "tests", BUILD_FOLDER};
    if (file_exists(plan->folder) && !file_is_folder(plan->folder)) {
        return diag_error(diag, place_file(plan->folder), "this is a file, and a project needs a folder");
    }
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        const char *path = project_path(&plan->memory, plan->folder, own[i]);
        struct stat status;
        if (lstat(path, &status) == 0) {
            diag_error(diag, place_file(path), "this already exists, so nothing was written");
            diag_help(diag, "name a new folder, or an empty one");
            return false;
        }
    }
    return true;
}

static bool copy_file(Plan *plan, Copy copy, const char *stage, Diagnostics *diag)
{
    const char *shown = project_path(&plan->memory, plan->folder, copy.name);
    struct stat status;
    if (lstat(shown, &status) == 0) {
        diag_info(diag, "%s already exists, and stays as it is", shown);
        return true;
    }
    const char *path = project_path(&plan->memory, stage, copy.name);
    char *folder = path_beside(path, ".");
    Buffer content = {0};
    bool ok = (folder_make(folder) ||
               diag_error(diag, place_file(shown), "cannot make its folder: %s", strerror(errno))) &&
              file_read(copy.from, TEMPLATE_FILE_MAX_SIZE, &content, diag) &&
              file_write(path, buffer_bytes(&content), diag);
    buffer_free(&content);
    free(folder);
    return ok;
}

static bool copy_files(Plan *plan, Diagnostics *diag)
{
    StagedFolder stage;
    bool ok = staged_folder_begin(&stage, plan->folder, diag);
    // Only now that its parents are made is it certain where a path such as "new/../old" leads.
    ok = ok && check_room(plan, diag);
    for (size_t i = 0; ok && i < plan->copies.count; i++) {
        ok = copy_file(plan, plan->copies.items[i], stage.path, diag);
    }
    return staged_folder_end(&stage, ok, diag);
}

// Appends a path as a shell takes it.
static void append_quoted(Buffer *text, const char *path)
{
    bool plain = !strpbrk(path, " \t!\"#$&'()*;<>?[\\]^`{|}~");
    buffer_printf(text, "%s%s", plain ? "" : "'", *path == '-' ? "./" : "");
    for (const char *c = path; *c; c++) {
        buffer_append_printable(text, *c == '\'' ? span_of("'\\''") : (Span){c, 1});
    }
    buffer_printf(text, "%s", plain ? "" : "'");
}

static void tell_next_steps(const Plan *plan)
{
    Buffer quoted = {0};
    append_quoted(&quoted, plan->folder);
    const char *name = buffer_text(&quoted);
    printf("Made %s. Its code starts at src/main.%s.\n\n", name, plan->language);
    if (plan->machine == MACHINE_GBC) {
        printf("  zilch build %s    # make build/game.gbc, for a Game Boy Color or its emulator\n", name);
    } else {
        printf("  zilch run %s      # play it\n"
               "  zilch watch %s    # play it, and reload it on every save\n"
               "  zilch test %s     # run its tests\n",
               name, name, name);
    }
    buffer_free(&quoted);
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *given = arguments_value(arguments, "--lang"),
               *template = arguments_value(arguments, "--template");
    template = template ? template : DEFAULT_TEMPLATE;
    char *templates = sdk_path("templates");
    Plan plan = {.folder = arguments->operands[0], .templates = templates};
    bool ok = (*plan.folder || diag_error(diag, NOWHERE, "the project's folder needs a name")) &&
              (templates || diag_error(diag, NOWHERE, "the SDK is missing from this installation")) &&
              check_template(&plan, template, diag) && choose_language(&plan, template, given, diag) &&
              plan_project(&plan, template, diag) && copy_files(&plan, diag);
    if (ok) {
        tell_next_steps(&plan);
    }
    arena_free(&plan.memory);
    free(templates);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--lang", "c|asm", "the language of its code; C where the template has it", NULL},
    {"--template", "NAME", "game (the default), blank, world, world-gbc, badge or oled", NULL},
    {0},
};

const Command command_new = {
    .name = "new",
    .summary = "Start a project that builds, runs and has a passing test",
    .usage = "DIR [options]",
    .description =
        "Nothing is ever overwritten. The templates are MIT-0: they are yours, with no notice to keep.",
    .example = "zilch new my-game && zilch run my-game\n  zilch new my-game --lang asm",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
