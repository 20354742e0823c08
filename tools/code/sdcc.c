#include "tools/code/sdcc.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/interrupt.h"

enum { ROOM_PROBE_SIZE = 16 << 10 };

const SdccPort sdcc_ports[] = {
    [CODE_Z80] = {"-mz80", "sdasz80", "z80.lib", "--fno-omit-frame-pointer"},
    [CODE_SM83] = {"-msm83", "sdasgb", "sm83.lib", NULL},
};

static void advise_installing(Diagnostics *diag)
{
    diag_help(diag, "install it: \"sudo apt install sdcc\" on Debian and Ubuntu; for other systems see "
                    "https://sdcc.sourceforge.net");
}

bool sdcc_is_stand_in(const char *path)
{
    Buffer start = {0};
    Diagnostics unheard = {0};
    file_read_start(path, sizeof SDCC_STAND_IN, &start, &unheard);
    bool is_ours = strcmp(buffer_text(&start), SDCC_STAND_IN) == 0;
    buffer_free(&start);
    diag_free(&unheard);
    return is_ours;
}

char *sdcc_find(Diagnostics *diag)
{
    char *path = process_find("sdcc", sdcc_is_stand_in);
    path = path ? path : process_find("sdcc-sdcc", NULL);  // Fedora's name
    if (!path) {
        diag_error(diag, NOWHERE, "C needs the compiler SDCC, and there is no \"sdcc\" on the PATH");
        advise_installing(diag);
    }
    return path;
}

// Looks in the folders that SDCC lists under a heading.
static char *search(const char *sdcc, CodeProcessor processor, const char *heading, const char *name,
                    Diagnostics *diag)
{
    Process process = {.words =
                           (const char *[]){sdcc, sdcc_ports[processor].flag, "--print-search-dirs", NULL}};
    process_run_all(&process, 1, NULL, NULL);
    char *found = NULL;
    bool is_under = false;
    Span line;
    for (Span rest = span_of(buffer_text(&process.out)); !found && span_take_line(&rest, &line);) {
        if (span_ends(line, ":")) {
            is_under = span_equals(line, heading);
        } else if (is_under) {
            char *path = string_format("%.*s/%s", SPAN_ARGS(line), name);
            found = realpath(path, NULL);
            free(path);
        }
    }
    if (process.status != 0) {
        sdcc_report_failure(&process, NOWHERE, diag);
    } else if (!found) {
        diag_error(diag, place_file(sdcc), "this SDCC lacks its \"%s\"", name);
        advise_installing(diag);
    }
    process_free(&process);
    return found;
}

char *sdcc_find_program(const char *sdcc, const char *name, Diagnostics *diag)
{
    char *beside = path_beside(sdcc, name);
    if (file_exists(beside)) {
        return beside;
    }
    free(beside);
    char *on_path = process_find(name, NULL);
    return on_path ? on_path : search(sdcc, CODE_Z80, "programs:", name, diag);
}

char *sdcc_find_library(const char *sdcc, CodeProcessor processor, Diagnostics *diag)
{
    return search(sdcc, processor, "libdir:", sdcc_ports[processor].library, diag);
}

bool sdcc_report_failure(const Process *process, Place place, Diagnostics *diag)
{
    if (interrupt_requested()) {
        return diag->errors == 0 && diag_error(diag, NOWHERE, "interrupted");
    }
    const char *said = buffer_text(&process->err);
    if (process->is_cut_off || (process->max_memory > 0 && strstr(said, "out of memory"))) {
        diag_error(diag, place, "this file is too large with its includes and macros: the limit is %d MiB",
                   PROCESS_MAX_OUT >> 20);
        diag_help(diag,
                  "look for a macro or an #include that repeats itself, and keep large data as an asset");
        return false;
    }
    diag_error(diag, place, "%s failed with status %d", path_name(process->words[0]), process->status);
    Span line;
    for (Span rest = span_of(said); span_take_line(&rest, &line);) {
        if (line.length > 0) {
            diag_note(diag, place, "%.*s", SPAN_ARGS(line));
        }
    }
    return false;
}

bool sdcc_check_room(const char *folder, Diagnostics *diag)
{
    static const uint8_t nothing[ROOM_PROBE_SIZE];
    char *path = string_format("%s/room", folder);
    FILE *file = fopen(path, "wb");
    bool ok = file && fwrite(nothing, 1, sizeof nothing, file) == sizeof nothing;
    ok = file && fclose(file) == 0 && ok;
    if (!ok) {
        diag_error(diag, place_file(folder), "SDCC cannot write its files here: %s", strerror(errno));
    }
    remove(path);
    free(path);
    return ok;
}

bool sdcc_has_lost_store(Span assembly)
{
    Span line;
    while (span_take_line(&assembly, &line)) {
        if ((span_ends(line, "through l.") || span_ends(line, "through h.")) && span_starts(line, ";") &&
            span_find(line, " loaded (hl) from ")) {
            return true;
        }
    }
    return false;
}
