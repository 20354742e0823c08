#include "cli/dat_command.h"

#include "base/output.h"
#include "cli/progress.h"
#include "cli/source_guard.h"
#include "tools/assets/pack.h"

int dat_command_run(const Arguments *arguments, const char *signature, ReadEntry *read_entry,
                    Diagnostics *diag)
{
    const char *output = arguments->operands[0], *const *inputs = arguments->operands + 1;
    int count = arguments->operand_count - 1;
    if (!check_outputs(&output, 1, inputs, count, diag) ||
        !check_not_source(output, SOURCE_NONE, arguments->command, diag)) {
        return EXIT_FAILURE;
    }
    DatEntries entries = {0};
    Progress progress = progress_begin("files", (uint64_t)count);
    bool ok = true, has_room = true;
    for (int i = 0; i < count && has_room && !diag_is_full(diag); i++) {
        Buffer entry = {0};
        if (read_entry(inputs[i], &entry, diag)) {
            has_room = pack_dat_entry(&entries, buffer_bytes(&entry), inputs[i], diag);
        } else {
            ok = false;  // the other inputs may have something to report too
        }
        buffer_free(&entry);
        progress_update(&progress, (uint64_t)i + 1);
    }
    progress_end(&progress);
    Buffer dat = {0};
    pack_dat(&dat, signature, &entries);
    ok = ok && has_room && file_write(output, buffer_bytes(&dat), diag);
    dat_entries_free(&entries);
    buffer_free(&dat);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
