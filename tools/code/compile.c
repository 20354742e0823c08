// Each step runs on all the files that need it, in parallel:
//
//  1. Preprocess, in the project's folder. The text then gets plain names for its files, because SDCC makes
//     symbols of them. A file whose text is as it was last time stops here.
//  2. Compile that text, in the working folder; and again, if a store has been lost.
//  3. Split the assembly into areas, and assemble it.
#include "tools/code/compile.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/code/messages.h"
#include "tools/code/sdcc.h"
#include "tools/code/split.h"
#include "tools/code/stamp.h"

enum { PREPROCESSOR_MAX_MEMORY = 192 << 20 };

typedef struct Job {
    Unit *unit;
    Stamp from_source, from_text;
    Span assembly, plain;  // as split_assembly takes them
    bool is_over;          // up to date, or failed
} Job;

typedef struct Compiler {
    Build *b;
    Job *jobs;
    Strings folders;  // where headers are sought
    Strings preprocess, compile;
    size_t done, total;
} Compiler;

typedef struct Step {
    // Returns NULL for a job that has no need of the step.
    const char *const *(*words)(Compiler *c, Job *job);
    bool (*finish)(Compiler *c, Job *job, const Process *process);
    const char *outputs[2];  // the extensions of the files that the program writes
    size_t max_memory;
    bool is_in_project, is_counted;
} Step;

// ---- Flags

// These would break the calls into the libraries, or the guard against lost stores.
static const char *const refused_flags[] = {
    "--sdcccall", "--callee-saves", "--all-callee-saves", "--no-reg-params", "--asm=", SDCC_HIDE_RULES, "-m",
    "-o"};

static void add_words(Build *b, Strings *list, const char *const *words)
{
    for (; *words; words++) {
        LIST_ADD(b->arena, *list) = *words;
    }
}

static bool add_authors_flags(Compiler *c)
{
    Build *b = c->b;
    bool is_value = false;
    for (size_t i = 0; i < b->options->c_flag_count; i++) {
        const char *flag = b->options->c_flags[i];
        for (size_t k = 0; k < sizeof refused_flags / sizeof refused_flags[0]; k++) {
            if (span_starts(span_of(flag), refused_flags[k])) {
                diag_error(b->diag, NOWHERE, "a project cannot give SDCC the flag \"%s\"", flag);
                diag_help(
                    b->diag,
                    "remove it; for one function, write __sdcccall(0) or __smallc after its parameters");
                return false;
            }
        }
        bool is_include = strcmp(flag, "--include") == 0;
        bool is_early = is_include || (flag[0] == '-' && flag[1] && strchr("DIU", flag[1]));
        LIST_ADD(b->arena, c->preprocess) = flag;
        if (!is_early && !is_value && !span_starts(span_of(flag), "-Wp")) {
            LIST_ADD(b->arena, c->compile) = flag;
        }
        is_value = is_include || (is_early && !flag[2]);
    }
    return true;
}

static bool choose_flags(Compiler *c)
{
    Build *b = c->b;
    const CodeOptions *options = b->options;
    const SdccPort *port = &sdcc_ports[options->processor];
    for (size_t i = 0; i < options->include_folder_count; i++) {
        LIST_ADD(b->arena, c->folders) = options->include_folders[i];
    }
    // The last three make the original kit's paths work, such as "../../lib/sdcc/vgs0lib.h" and
    // "../vgszero/lib/sdcc/vgs0lib.h", with any number of "../" up to two.
    add_words(b, &c->folders, (const char *[]){b->generated, NULL});
    add_words(b, &c->folders,
              (const char *[]){build_format(b, "%s/c", b->sdk),
                               build_format(b, "%s/c/vgszero/lib/sdcc", b->sdk),
                               build_format(b, "%s/c/vgszero/lib", b->sdk),
                               build_format(b, "%s/c/vgszero", b->sdk), NULL});

    // Every function can be called from any bank, so __banked has nothing to say.
    add_words(b, &c->preprocess,
              (const char *[]){b->sdcc, port->flag, "-E", SDCC_IS_GUARDED, "-D__banked=", NULL});
    for (size_t i = 0; i < c->folders.count; i++) {
        LIST_ADD(b->arena, c->preprocess) = build_format(b, "-I%s", c->folders.items[i]);
    }
    for (size_t i = 0; i < options->define_count; i++) {
        LIST_ADD(b->arena, c->preprocess) = build_format(b, "-D%s", options->defines[i]);
    }
    add_words(b, &c->compile,
              (const char *[]){b->sdcc, port->flag, "-S", "--debug", "--no-c-code-in-asm", SDCC_SHOW_RULES,
                               port->frame_flag, NULL});
    return add_authors_flags(c);
}

static const char *const *command(Build *b, const Strings *start, const char *const *rest)
{
    Strings words = {0};
    for (size_t i = 0; i < start->count; i++) {
        LIST_ADD(b->arena, words) = start->items[i];
    }
    add_words(b, &words, rest);
    LIST_ADD(b->arena, words) = NULL;
    return words.items;
}

static const char *file_of(Build *b, const Job *job, const char *extension)
{
    return build_format(b, "%s%s", job->unit->module, extension);
}

// ---- Preprocessing

static const char *const *preprocess_words(Compiler *c, Job *job)
{
    const char *source = job->unit->source;
    return command(
        c->b, &c->preprocess,
        (const char *[]){"-x", "c", source[0] == '-' ? build_format(c->b, "./%s", source) : source, NULL});
}

// Reads a path as the preprocessor quotes it.
static const char *unquote(Build *b, Span text)
{
    char *path = arena_string(b->arena, text), *to = path;
    for (const char *from = path; *from && *from != '"'; from++) {
        bool is_escape = *from == '\\' && from[1];
        uint64_t octal;
        if (is_escape && strlen(from) > 3 && span_to_number((Span){from + 1, 3}, 8, UINT8_MAX, &octal)) {
            *to++ = (char)octal;
            from += 3;
        } else {
            from += is_escape;
            *to++ = is_escape && *from == 'n' ? '\n' : *from;
        }
    }
    *to = '\0';
    return path;
}

static size_t number_file(Build *b, Unit *unit, const char *path)
{
    for (size_t i = 0; i < unit->files.count; i++) {
        if (strcmp(unit->files.items[i], path) == 0) {
            return i;
        }
    }
    LIST_ADD(b->arena, unit->files) = path;
    return unit->files.count - 1;
}

// Copies the text, with `# 12 "f3.c"` for each `# 12 "some/path.h" 1`.
static void rename_files(Build *b, Unit *unit, Span text, Buffer *out)
{
    Span line, mark, digits;
    uint64_t number;
    number_file(b, unit, unit->source);
    while (span_take_line(&text, &line)) {
        Span rest = line;
        if (span_starts(line, "# ") && span_take_word(&rest, " ", &mark) &&
            span_take_word(&rest, " ", &digits) && span_to_number(digits, 10, UINT32_MAX, &number) &&
            span_starts(span_trim(rest), "\"")) {
            const char *path = unquote(b, span_after(span_trim(rest), 1));
            buffer_printf(out, "# %.*s \"f%zu.c\"", SPAN_ARGS(digits),
                          path[0] == '<' ? 0 : number_file(b, unit, path));
        } else {
            buffer_append(out, line.start, line.length);
        }
        buffer_append_u8(out, '\n');
    }
}

// A header found in an include folder would give way to a new one of its name in an earlier folder, or beside
// a file that includes it.
static void add_rivals(Compiler *c, Job *job, Table *seen, const char *path)
{
    Build *b = c->b;
    const Strings *files = &job->unit->files;
    for (size_t found = 0; found < c->folders.count; found++) {
        const char *folder = build_format(b, "%s/", c->folders.items[found]);
        for (size_t i = 0; span_starts(span_of(path), folder) && i < found + files->count; i++) {
            const char *name = path + strlen(folder), *file = i < found ? NULL : files->items[i - found];
            const char *rival =
                build_path(b, file ? build_format(b, "%.*s%s", (int)(path_name(file) - file), file, name)
                                   : build_format(b, "%s/%s", c->folders.items[i], name));
            if (!asm_table_find(seen, NULL, span_of(rival))) {
                asm_table_add(b->arena, seen, NULL, span_of(rival), job);
                LIST_ADD(b->arena, job->from_source.inputs) = rival;
            }
        }
    }
}

static void list_inputs(Compiler *c, Job *job)
{
    Build *b = c->b;
    Table seen = {0};
    Buffer names = {0};
    for (size_t i = 0; i < job->unit->files.count; i++) {
        const char *path = job->unit->files.items[i];
        LIST_ADD(b->arena, job->from_source.inputs) = build_path(b, path);
        add_rivals(c, job, &seen, path);
        buffer_append(&names, path, strlen(path) + 1);
    }
    job->from_source.result = (Span){buffer_text(&names), names.size};
    job->from_source.result.start = arena_string(b->arena, job->from_source.result);
    buffer_free(&names);
}

static bool finish_preprocessing(Compiler *c, Job *job, const Process *process)
{
    Build *b = c->b;
    Buffer text = {0};
    rename_files(b, job->unit, (Span){buffer_text(&process->out), process->out.size}, &text);
    list_inputs(c, job);
    job->from_text.key = fingerprint_span(fingerprint_strings(b->tools, c->compile.items, c->compile.count),
                                          (Span){buffer_text(&text), text.size});
    bool ok = messages_of_preprocessor(b, job->unit, process);
    if (ok && stamp_holds(b, &job->from_text)) {
        job->is_over = true;
        ok = stamp_write(b, &job->from_source);
    } else if (ok) {
        c->total++;
        ok = write_work_file(build_work_path(b, job->unit->module, ".i"), buffer_bytes(&text), b->diag);
    }
    buffer_free(&text);
    return ok;
}

// ---- Compiling and assembling

static const char *const *compile_words(Compiler *c, Job *job)
{
    return command(c->b, &c->compile, (const char *[]){"-x", "c", file_of(c->b, job, ".i"), NULL});
}

static bool finish_compiling(Compiler *c, Job *job, const Process *process)
{
    c->b->code->compiled++;
    return messages_of_compiler(c->b, job->unit, process) &&
           build_read(c->b, build_work_path(c->b, job->unit->module, ".asm"), &job->assembly);
}

static const char *const *recompile_words(Compiler *c, Job *job)
{
    return sdcc_has_lost_store(job->assembly)
               ? command(c->b, &c->compile,
                         (const char *[]){SDCC_NO_RULES, "-x", "c", file_of(c->b, job, ".i"), NULL})
               : NULL;
}

static bool finish_recompiling(Compiler *c, Job *job, const Process *process)
{
    Build *b = c->b;
    if (process->status != 0) {
        return sdcc_report_failure(process, place_file(build_shown_path(b, job->unit->source)), b->diag);
    }
    return build_read(b, build_work_path(b, job->unit->module, ".asm"), &job->plain);
}

static const char *const *assemble_words(Compiler *c, Job *job)
{
    Build *b = c->b;
    Buffer text = {0};
    split_assembly(b->arena, job->assembly, job->plain, &text);
    job->assembly = (Span){arena_string(b->arena, (Span){buffer_text(&text), text.size}), text.size};
    job->is_over =
        !write_work_file(build_work_path(b, job->unit->module, ".asm"), buffer_bytes(&text), b->diag);
    buffer_free(&text);
    const char *words[] = {b->assembler, "-og", file_of(b, job, ".rel"), file_of(b, job, ".asm"), NULL};
    return job->is_over ? NULL : command(b, &(Strings){0}, words);
}

static bool finish_assembling(Compiler *c, Job *job, const Process *process)
{
    return messages_of_assembler(c->b, job->unit, process, job->assembly) &&
           stamp_write(c->b, &job->from_text) && stamp_write(c->b, &job->from_source);
}

// ---- The whole

static void count_one(void *context)
{
    Compiler *c = context;
    if (c->b->options->progress) {
        c->b->options->progress(c->b->options->context, ++c->done, c->total);
    }
}

// Messages come in the order of the files, whichever ends first. Returns whether every job went well.
static bool run_step(Compiler *c, Step step)
{
    Build *b = c->b;
    Process *processes = arena_new(b->arena, b->units.count, sizeof *processes);
    size_t *indices = arena_new(b->arena, b->units.count, sizeof *indices), count = 0;
    for (size_t i = 0; i < b->units.count; i++) {
        const char *const *words = c->jobs[i].is_over ? NULL : step.words(c, &c->jobs[i]);
        if (words) {
            indices[count] = i;
            processes[count++] = (Process){.words = words,
                                           .folder = step.is_in_project ? b->project : b->work,
                                           .max_memory = step.max_memory};
        }
        // Replacing them later would free room, and so hide that the disk had been full for another job.
        for (size_t k = 0; words && k < COUNT_OF(step.outputs) && step.outputs[k]; k++) {
            remove(build_work_path(b, c->jobs[i].unit->module, step.outputs[k]));
        }
    }
    process_run_all(processes, count, step.is_counted ? count_one : NULL, c);
    bool had_room = count == 0 || !step.outputs[0] || sdcc_check_room(b->work, b->diag), ok = true;
    for (size_t i = 0; i < count; i++) {
        Job *job = &c->jobs[indices[i]];
        if (!had_room || !step.finish(c, job, &processes[i])) {
            job->is_over = true;
            ok = false;
        }
        process_free(&processes[i]);
    }
    return ok;
}

static void begin_job(Compiler *c, Job *job, Unit *unit)
{
    Build *b = c->b;
    Strings outputs = {0};
    add_words(b, &outputs,
              (const char *[]){build_work_path(b, unit->module, ".i"),
                               build_work_path(b, unit->module, ".rel"),
                               build_work_path(b, unit->module, ".adb"), NULL});
    uint64_t key = fingerprint_strings(b->tools, c->preprocess.items, c->preprocess.count);
    *job = (Job){
        .unit = unit,
        .from_source = {.path = build_work_path(b, unit->module, ".source.stamp"),
                        .key = fingerprint_strings(key, (const char *[]){b->project, unit->source}, 2),
                        .outputs = outputs},
        .from_text = {.path = build_work_path(b, unit->module, ".text.stamp"), .outputs = outputs},
    };
    job->is_over = stamp_holds(b, &job->from_source);
    Span names = job->from_source.result;
    for (size_t at = 0; at < names.length; at += strlen(names.start + at) + 1) {
        LIST_ADD(b->arena, unit->files) = names.start + at;
    }
}

bool compile_units(Build *b)
{
    Compiler c = {.b = b, .jobs = arena_new(b->arena, b->units.count, sizeof(Job))};
    unsigned errors = b->diag->errors;
    if (!choose_flags(&c)) {
        return false;
    }
    for (size_t i = 0; i < b->units.count; i++) {
        begin_job(&c, &c.jobs[i], &b->units.items[i]);
    }
    bool ok = run_step(&c, (Step){preprocess_words, finish_preprocessing,
                                  .max_memory = PREPROCESSOR_MAX_MEMORY, .is_in_project = true});
    ok &= run_step(&c, (Step){compile_words, finish_compiling, {".asm", ".adb"}, .is_counted = true});
    ok &= run_step(
        &c, (Step){.words = recompile_words, .finish = finish_recompiling, .outputs = {".asm", ".adb"}});
    ok &= run_step(&c, (Step){.words = assemble_words, .finish = finish_assembling, .outputs = {".rel"}});
    for (size_t i = 0; i < b->units.count; i++) {
        for (size_t k = 0; k < c.jobs[i].from_source.inputs.count; k++) {
            build_add_input(b, c.jobs[i].from_source.inputs.items[k]);
        }
    }
    return ok && b->diag->errors == errors;
}
