#include "tools/code/kit.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output.h"
#include "base/staged_folder.h"
#include "core/bytes.h"
#include "tools/code/build.h"
#include "tools/code/library.h"
#include "tools/code/sdcc.h"

// ---- The folder

typedef struct Kit {
    const char *folder;
    Diagnostics *diag;
    Arena arena;
} Kit;

// The path of a file in the kit, whose folder now exists; or NULL.
static const char *prepare(Kit *kit, const char *name)
{
    char *path = string_format("%s/%s", kit->folder, name), *folder = path_beside(path, ".");
    const char *kept = arena_string(&kit->arena, span_of(path));
    bool ok = folder_make(folder) ||
              diag_error(kit->diag, place_file(path), "cannot make its folder: %s", strerror(errno));
    free(path);
    free(folder);
    return ok ? kept : NULL;
}

static bool put(Kit *kit, const char *name, ZilchBytes content)
{
    const char *path = prepare(kit, name);
    return path && file_write(path, content, kit->diag);
}

static bool put_text(Kit *kit, const char *name, const char *text)
{
    return put(kit, name, (ZilchBytes){(const uint8_t *)text, strlen(text)});
}

static bool put_copy(Kit *kit, const char *name, const char *folder, const char *original)
{
    char *path = string_format("%s/%s", folder, original);
    Buffer content = {0};
    bool ok =
        file_read(path, MAX_WORK_FILE_SIZE, &content, kit->diag) && put(kit, name, buffer_bytes(&content));
    buffer_free(&content);
    free(path);
    return ok;
}

static bool put_link(Kit *kit, const char *name, const char *target)
{
    const char *path = prepare(kit, name);
    return path && (symlink(target, path) == 0 ||
                    diag_error(kit->diag, place_file(path), "cannot make the link: %s", strerror(errno)));
}

// So that it never replaces the files of the original, or anything else of the author's.
static bool check_folder(const char *folder, Diagnostics *diag)
{
    static const char *const parts[] = {"bin", "lib", "src", "tools"};
    char *mark = string_format("%s/bin/sdcc", folder);
    bool is_kit = sdcc_is_stand_in(mark), ok = true;
    for (size_t i = 0; i < COUNT_OF(parts) && ok && !is_kit; i++) {
        char *path = string_format("%s/%s", folder, parts[i]);
        if (file_exists(path)) {
            ok = diag_error(diag, place_file(path), "this is not Zilch's, and the kit would write into it");
            diag_help(diag, "move it away, or name a new folder");
        }
        free(path);
    }
    free(mark);
    return ok;
}

// With no index: Makefiles give the archive to the linker as an object file, and it reads every line.
static bool put_library(Kit *kit, const char *sdk, const char *assembler, const char *archiver)
{
    const char *archive = prepare(kit, "lib/sdcc/parts/vgs0.lib");
    if (!archive) {
        return false;
    }
    char *parts = path_beside(archive, "");
    const char *words[3 + LIBRARY_FILES_FOR_MAKEFILES + 1] = {archiver, "-rcSD", path_name(archive)};
    char *objects[LIBRARY_FILES_FOR_MAKEFILES];
    for (size_t i = 0; i < LIBRARY_FILES_FOR_MAKEFILES; i++) {
        objects[i] = string_format("%s%s.rel", parts, library_names[i]);
        words[3 + i] = path_name(objects[i]);
    }
    Process process = {.words = words, .folder = parts};
    bool ok = library_assemble(sdk, assembler, parts, true, kit->diag);
    process_run_all(&process, ok, NULL, NULL);
    ok = ok && (process.status == 0 || sdcc_report_failure(&process, place_file(archive), kit->diag)) &&
         put_copy(kit, "lib/sdcc/vgs0.lib", parts, path_name(archive));
    for (size_t i = 0; i < LIBRARY_FILES_FOR_MAKEFILES; i++) {
        free(objects[i]);
    }
    folder_remove(parts);
    free(parts);
    process_free(&process);
    return ok;
}

static bool put_tools(Kit *kit, const char *zilch)
{
    static const char *const tools[] = {"bmp2chr", "csv2bin", "makebgm", "makepkg", "makerom",
                                        "makese",  "vgsasm",  "vgsmml",  "vgsplay"};
    static const char makefile[] = "# Zilch's tools need no building.\nall clean:\n";
    bool ok = put_text(kit, "bin/sdcc", SDCC_STAND_IN) && put_link(kit, "bin/zilch", zilch) &&
              put_text(kit, "tools/Makefile", makefile) && put_text(kit, "src/sdl2/Makefile", makefile) &&
              put_link(kit, "src/sdl2/vgs0", zilch);
    const char *script = ok ? prepare(kit, "bin/sdcc") : NULL;
    ok = script && (chmod(script, 0755) == 0 || diag_error(kit->diag, place_file(script),
                                                           "cannot make it a program: %s", strerror(errno)));
    for (size_t i = 0; i < COUNT_OF(tools) && ok; i++) {
        char *name = string_format("tools/%s/%s", tools[i], tools[i]);
        ok = put_link(kit, name, zilch);
        free(name);
    }
    return ok;
}

bool kit_write(const char *folder, const char *sdk, const char *zilch, Diagnostics *diag)
{
    StagedFolder stage;
    bool ok = staged_folder_begin(&stage, folder, diag) && check_folder(folder, diag);
    Kit kit = {.folder = stage.path, .diag = diag};
    char *sdcc = ok ? sdcc_find(diag) : NULL;
    char *assembler = sdcc ? sdcc_find_program(sdcc, "sdasz80", diag) : NULL;
    char *archiver = assembler ? sdcc_find_program(sdcc, "sdar", diag) : NULL;
    ok = archiver && put_tools(&kit, zilch) && put_copy(&kit, "lib/sdcc/vgs0lib.h", sdk, "c/vgs0lib.h") &&
         put_library(&kit, sdk, assembler, archiver);
    free(sdcc);
    free(assembler);
    free(archiver);
    arena_free(&kit.arena);
    return staged_folder_end(&stage, ok, diag);
}

// ---- SDCC for Makefiles

// A new string: the assembly file that these arguments make SDCC write. NULL if they compile nothing.
static char *find_assembly(const char *const *arguments, size_t count)
{
    const char *source = NULL, *output = "";
    bool stops_there = false;
    for (size_t i = 0; i < count; i++) {
        Span word = span_of(arguments[i]);
        if (span_equals(word, "-E") || span_equals(word, "--preprocessonly") || span_equals(word, "-M") ||
            span_equals(word, "-MM")) {
            return NULL;
        }
        if (span_starts(word, "-o")) {
            output = word.length == 2 && i + 1 < count ? arguments[++i] : arguments[i] + 2;
        } else if (span_equals(word, "-x") && i + 2 < count) {
            source = arguments[i + 2];
        } else if (!span_starts(word, "-") && span_is(span_of(path_extension(arguments[i])), ".c")) {
            source = arguments[i];
        }
        stops_there |= span_equals(word, "-S");
    }
    if (!source) {
        return NULL;
    }
    if (!*path_name(output)) {
        const char *name = path_name(source);
        return string_format("%s%.*s.asm", output, (int)(path_extension(name) - name), name);
    }
    return stops_there ? string_format("%s", output)
                       : string_format("%.*s.asm", (int)(path_extension(output) - output), output);
}

// True too if the file is not the one that SDCC has just written, since then nothing is known.
static bool may_have_lost_store(const char *path, const struct stat *before)
{
    struct stat after;
    Buffer text = {0};
    Diagnostics unheard = {0};
    bool is_sound = stat(path, &after) == 0 && S_ISREG(after.st_mode) &&
                    (after.st_mtim.tv_sec != before->st_mtim.tv_sec ||
                     after.st_mtim.tv_nsec != before->st_mtim.tv_nsec) &&
                    file_read(path, MAX_WORK_FILE_SIZE, &text, &unheard) &&
                    !sdcc_has_lost_store((Span){buffer_text(&text), text.size});
    buffer_free(&text);
    diag_free(&unheard);
    return !is_sound;
}

bool kit_run_sdcc(const char *const *arguments, size_t count, Process *process, Diagnostics *diag)
{
    *process = (Process){0};
    char *sdcc = sdcc_find(diag);
    if (!sdcc) {
        return false;
    }
    const char **words = memory_new(count + 5, sizeof *words);
    size_t length = 0;
    words[length++] = sdcc;
    words[length++] = SDCC_SHOW_RULES;
    words[length++] = SDCC_IS_GUARDED;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(arguments[i], SDCC_HIDE_RULES) != 0) {
            words[length++] = arguments[i];
        }
    }
    char *assembly = find_assembly(arguments, count);
    struct stat before = {0};
    if (assembly) {
        stat(assembly, &before);
    }
    process->words = words;
    process_run_all(process, 1, NULL, NULL);
    if (assembly && process->status == 0 && may_have_lost_store(assembly, &before)) {
        process_free(process);
        words[length] = SDCC_NO_RULES;
        process_run_all(process, 1, NULL, NULL);
    }
    process->words = NULL;
    free(assembly);
    free(words);
    free(sdcc);
    return true;
}
