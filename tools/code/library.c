#include "tools/code/library.h"

#include <unistd.h>

#include "base/file.h"
#include "tools/code/build.h"
#include "tools/code/sdcc.h"

const char *const library_names[LIBRARY_FILES] = {"start",    "banks",  "copy",    "video",   "arithmetic",
                                                  "geometry", "chance", "devices", "putchar", "far"};

// The assembler takes no definitions from its command line, so it gets a copy with one in front.
static bool copy_source(const char *sdk, const char *name, const char *to, bool for_makefiles,
                        Diagnostics *diag)
{
    char *from = string_format("%s/c/lib/%s.s", sdk, name);
    Buffer source = {0}, copy = {0};
    bool ok = file_read(from, MAX_WORK_FILE_SIZE, &source, diag);
    buffer_printf(&copy, "FOR_MAKEFILES = %d\n%s", for_makefiles, buffer_text(&source));
    ok = ok && write_work_file(to, buffer_bytes(&copy), diag);
    buffer_free(&source);
    buffer_free(&copy);
    free(from);
    return ok;
}

bool library_assemble(const char *sdk, const char *assembler, const char *folder, bool for_makefiles,
                      Diagnostics *diag)
{
    Process processes[LIBRARY_FILES] = {0};
    const char *words[LIBRARY_FILES][4] = {0};
    char *paths[LIBRARY_FILES] = {0};
    bool ok = true;
    size_t count = 0;
    for (; ok && count < (for_makefiles ? LIBRARY_FILES_FOR_MAKEFILES : LIBRARY_FILES); count++) {
        paths[count] = string_format("%s/%s.s", folder, library_names[count]);
        words[count][0] = assembler;
        words[count][1] = "-og";
        words[count][2] = path_name(paths[count]);
        processes[count] = (Process){.words = words[count], .folder = folder};
        ok = copy_source(sdk, library_names[count], paths[count], for_makefiles, diag);
    }
    process_run_all(processes, ok ? count : 0, NULL, NULL);
    ok = ok && sdcc_check_room(folder, diag);
    for (size_t i = 0; i < count; i++) {
        ok = ok &&
             (processes[i].status == 0 || sdcc_report_failure(&processes[i], place_file(paths[i]), diag));
        process_free(&processes[i]);
        unlink(paths[i]);
        free(paths[i]);
    }
    return ok;
}
