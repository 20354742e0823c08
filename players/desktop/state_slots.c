#include "players/desktop/state_slots.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/output.h"
#include "core/bytes.h"
#include "players/common/notice.h"
#include "players/common/state_file.h"

static void tell(const StateSlots *slots, OverlayKind kind, const char *news, const char *detail)
{
    char *text = string_format("Slot %u %s%s", slots->index + 1, news, detail);
    overlay_say(slots->overlay, kind, text, clock_seconds());
    free(text);
}

static char *path_in(const StateSlots *slots, const char *folder)
{
    return string_format("%s/slot%u.state", folder, slots->index + 1);
}

// A new string: the chosen slot's file, or NULL if it is empty.
static char *find_file(const StateSlots *slots)
{
    const SaveFolder *folder = session_save_folder(slots->session);
    const char *const places[] = {folder->path, folder->away, folder->read_only};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char *path = places[i] ? path_in(slots, places[i]) : NULL;
        if (path && file_exists(path)) {
            return path;
        }
        free(path);
    }
    return NULL;
}

void state_slots_choose(StateSlots *slots, int step)
{
    slots->index = (slots->index + (unsigned)(STATE_SLOT_COUNT + step)) % STATE_SLOT_COUNT;
    char *path = find_file(slots), when[32] = "";
    struct stat status;
    if (path && stat(path, &status) == 0) {
        strftime(when, sizeof when, "%Y-%m-%d %H:%M", localtime(&status.st_mtime));
    }
    tell(slots, OVERLAY_SETTING, path ? "is from " : "is empty", when);
    free(path);
}

static bool make_folder(const SaveFolder *folder, Diagnostics *diag)
{
    // Once the folder exists, the original's saves are taken to have been copied.
    if (!folder->path || folder->original) {
        return diag_error(diag, place_file(folder->path),
                          "the game has no folder of saves to keep a state in");
    }
    return folder_make(folder->path) || diag_error(diag, place_file(folder->path),
                                                   "cannot make the folder for states: %s", strerror(errno));
}

void state_slots_save(StateSlots *slots)
{
    const SaveFolder *folder = session_save_folder(slots->session);
    Buffer file = {0};
    session_save_state(slots->session, &file);
    Diagnostics heard = {0};
    char *path = make_folder(folder, &heard) ? path_in(slots, folder->path) : NULL;
    if (path && file_write(path, buffer_bytes(&file), &heard)) {
        tell(slots, OVERLAY_SETTING, "saved", "");
    } else {
        tell(slots, OVERLAY_WARNING, notice_of_failure("could not be saved, and is as it was", &heard).text,
             "");
    }
    notice_pass_on(&heard, slots->diag);
    free(path);
    buffer_free(&file);
}

static ZilchStateStatus load_undoably(StateSlots *slots, ZilchBytes file)
{
    Buffer before = {0};
    session_save_state(slots->session, &before);
    ZilchStateStatus status = session_load_state(slots->session, file);
    if (status == ZILCH_STATE_OK) {
        buffer_free(&slots->before_load);
        slots->before_load = before;
    } else {
        buffer_free(&before);
    }
    return status;
}

void state_slots_load(StateSlots *slots)
{
    char *path = find_file(slots);
    Buffer file = {0};
    Diagnostics heard = {0};
    if (!path) {
        tell(slots, OVERLAY_SETTING, "is empty", "");
    } else if (!file_read(path, STATE_FILE_MAX_SIZE, &file, &heard)) {
        tell(slots, OVERLAY_WARNING, notice_of_failure("could not be read", &heard).text, "");
    } else {
        ZilchStateStatus status = load_undoably(slots, buffer_bytes(&file));
        if (state_file_report(status, path, slots->diag)) {
            tell(slots, OVERLAY_SETTING, "loaded", "");
        } else {
            tell(slots, OVERLAY_WARNING, "was not loaded: ", zilch_state_status_text(status));
        }
    }
    notice_pass_on(&heard, slots->diag);
    buffer_free(&file);
    free(path);
}

void state_slots_undo_load(StateSlots *slots)
{
    bool undone = slots->before_load.size > 0 &&
                  load_undoably(slots, buffer_bytes(&slots->before_load)) == ZILCH_STATE_OK;
    overlay_say(slots->overlay, OVERLAY_SETTING, undone ? "Load undone" : "No load to undo", clock_seconds());
}

void state_slots_free(StateSlots *slots)
{
    buffer_free(&slots->before_load);
}
