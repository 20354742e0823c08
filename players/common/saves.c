#include "players/common/saves.h"

#include <string.h>

#include "base/file.h"

// A save reaches the disk before the game hears that it has. But that takes a good part of a frame, and a
// game can save thousands of times a second. So each file has an allowance of writes, which grows back one at
// a time; past it, only the latest save is written, when the allowance next grows.
enum { WRITE_ALLOWANCE = 8, FRAMES_PER_WRITE = 6 };

static void note_failure(Saves *saves, const char *news, const Diagnostics *heard)
{
    saves->failure = notice_of_failure(news, heard);
    saves->trouble = saves->failure.text;
}

const Save *saves_look_for(Saves *saves, unsigned number)
{
    Save *save = &saves->saves[number];
    char *path = saves->folder.path && !save->looked_for ? save_folder_find(&saves->folder, number) : NULL;
    save->looked_for = true;
    if (path) {
        Diagnostics heard = {0};
        save->exists = file_read_start(path, ZILCH_MAX_SAVE_SIZE + 1, &save->content, &heard);
        save->is_inherited = true;
        if (!save->exists) {
            note_failure(saves, "A saved game could not be read", &heard);
        }
        notice_pass_on(&heard, saves->diag);
    }
    free(path);
    return save;
}

bool saves_load(Saves *saves, unsigned number, ZilchBytes *content)
{
    const Save *save = saves_look_for(saves, number);
    saves->loaded_a_file |= save->is_inherited && save->exists;
    *content = buffer_bytes(&save->content);
    return save->exists;
}

// A save that keeps failing is reported once.
static bool write_file(Saves *saves, unsigned number, ZilchBytes content)
{
    Save *save = &saves->saves[number];
    Diagnostics heard = {0};
    bool was_failing = save->failing;
    save->failing = !save_folder_write(&saves->folder, number, content, &heard);
    save->unwritten = false;
    if (save->failing) {
        diag_help(&heard, "the game was not saved, and any earlier save is still there");
        note_failure(saves, "The game could not be saved", &heard);
    }
    if (!was_failing) {
        notice_pass_on(&heard, saves->diag);
    }
    diag_free(&heard);
    return !save->failing;
}

bool saves_store(Saves *saves, unsigned number, ZilchBytes content)
{
    Save *save = &saves->saves[number];
    if (saves->folder.path) {
        if (save->writes < WRITE_ALLOWANCE) {
            save->writes++;
            write_file(saves, number, content);
        } else {
            save->unwritten = !save->failing;
        }
        if (save->failing) {
            return false;
        }
    }
    buffer_truncate(&save->content, 0);
    buffer_append(&save->content, content.data, content.size);
    save->looked_for = save->exists = true;
    save->is_inherited = false;
    return true;
}

void saves_resume(Saves *saves, unsigned number, ZilchBytes content, bool is_inherited)
{
    Save *save = &saves->saves[number];
    char *file = saves->folder.path ? save_folder_find(&saves->folder, number) : NULL;
    if (file) {
        saves_look_for(saves, number);
        is_inherited |= !content.data || content.size != save->content.size ||
                        memcmp(content.data, buffer_text(&save->content), content.size) != 0;
    } else {
        buffer_truncate(&save->content, 0);
        buffer_append(&save->content, content.data, content.size);
        save->looked_for = true;
        save->exists = content.data != NULL;
        save->unwritten = false;
    }
    save->is_inherited = is_inherited;
    free(file);
}

void saves_end_frame(Saves *saves)
{
    saves->frames = (saves->frames + 1) % FRAMES_PER_WRITE;
    for (unsigned number = 0; saves->frames == 0 && number < ZILCH_SAVE_COUNT; number++) {
        Save *save = &saves->saves[number];
        if (save->unwritten) {
            write_file(saves, number, buffer_bytes(&save->content));
        } else if (save->writes > 0) {
            save->writes--;
        }
    }
}

bool saves_close(Saves *saves)
{
    bool ok = true;
    for (unsigned number = 0; number < ZILCH_SAVE_COUNT; number++) {
        Save *save = &saves->saves[number];
        if (save->unwritten) {
            write_file(saves, number, buffer_bytes(&save->content));
        }
        ok &= !save->failing;
        buffer_free(&save->content);
    }
    save_folder_free(&saves->folder);
    return ok;
}
