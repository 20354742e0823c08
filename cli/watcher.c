// Changes are found by polling, which works on every file system and with every editor's way of saving.
#include "cli/watcher.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <zlib.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "cli/progress.h"

enum { POLL_MILLISECONDS = 100, SETTLE_MILLISECONDS = 30 };

static void rest(long milliseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

static uint32_t fingerprint_of(const Strings *paths)
{
    uLong crc = 0;
    for (size_t i = 0; i < paths->count; i++) {
        struct stat status = {0};
        stat(paths->items[i], &status);
        const int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                                 status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
        crc = crc32_z(crc, (const Bytef *)facts, sizeof facts);
    }
    return (uint32_t)crc;
}

static bool replace_if_different(Buffer *kept, Buffer *fresh)
{
    bool differs =
        kept->size != fresh->size || memcmp(buffer_text(kept), buffer_text(fresh), kept->size) != 0;
    buffer_free(kept);
    *kept = *fresh;
    return differs;
}

// Returns whether there is a new game. A build that changes nothing, as after an editor's swap file, is
// silent.
static bool rebuild(Watcher *watcher)
{
    Diagnostics gathered = {0};
    Buffer package = {0};
    build_free(&watcher->build);
    bool ok = build_folder(&watcher->build, watcher->folder, &gathered) &&
              file_read(watcher->build.package, ZILCH_MAX_PACKAGE_SIZE, &package, &gathered);
    if (ok && watcher->is_running && watcher->build.machine != watcher->machine) {
        ok = diag_error(&gathered, NOWHERE, "the project is now for another machine");
        diag_help(&gathered, "start `zilch watch` again");
        buffer_free(&package);
    }
    bool is_new = ok && replace_if_different(&watcher->package, &package);
    bool has_news = replace_if_different(&watcher->messages, &gathered.text) || is_new;
    if (has_news && watcher->messages.size > 0) {
        watcher->diag->deliver(buffer_text(&watcher->messages));
    }
    Diagnostics own = {.deliver = watcher->diag->deliver};  // the caller's belongs to its thread
    if (has_news && ok) {
        build_tell_usage(&watcher->build, &own);
    } else if (has_news && !interrupt_requested()) {
        diag_info(&own, "the build failed; %s the next save",
                  watcher->package.size ? "the game stays as it was until" : "waiting for");
    }
    if (watcher->is_running && has_news) {
        pthread_mutex_lock(&watcher->lock);
        watcher->fresh_trouble = ok ? NULL : "The build failed: see the terminal";
        if (is_new) {
            buffer_truncate(&watcher->fresh_package, 0);
            buffer_append(&watcher->fresh_package, watcher->package.data, watcher->package.size);
        }
        pthread_mutex_unlock(&watcher->lock);
    }
    return is_new;
}

// The fingerprint is taken before a build, so a file that is saved during one brings on another.
bool watcher_wait_for_game(Watcher *watcher)
{
    while (!interrupt_requested() && !watcher->is_stopping) {
        uint32_t fingerprint = fingerprint_of(&watcher->build.inputs);
        if (watcher->has_built && fingerprint == watcher->fingerprint) {
            rest(POLL_MILLISECONDS);
            continue;
        }
        rest(SETTLE_MILLISECONDS);
        if (fingerprint == fingerprint_of(&watcher->build.inputs)) {
            watcher->fingerprint = fingerprint;
            watcher->has_built = true;
            if (rebuild(watcher)) {
                return true;
            }
        }
    }
    return false;
}

static void *keep_watching(void *watcher)
{
    while (watcher_wait_for_game(watcher)) {
    }
    return NULL;
}

static void copy_saves(Saves *to, Saves *from)
{
    for (unsigned number = 0; number < ZILCH_SAVE_COUNT; number++) {
        const Save *save = saves_look_for(from, number);
        if (save->exists) {
            saves_resume(to, number, buffer_bytes(&save->content), true);
        }
    }
}

bool watcher_start(Watcher *watcher, Instruments *instruments)
{
    watcher->instruments = instruments;
    watcher->machine = watcher->build.machine;
    watcher->game = string_format("%s", watcher->build.package);
    watcher->first_saves = memory_new(1, sizeof(Saves));
    if (watcher->replays) {
        copy_saves(watcher->first_saves, &session_playthrough(instruments->session)->saves);
    }
    pthread_mutex_init(&watcher->lock, NULL);
    watcher->is_running = true;
    int error = pthread_create(&watcher->thread, NULL, keep_watching, watcher);
    if (error) {
        watcher->is_running = false;
    }
    return !error || diag_error(watcher->diag, NOWHERE, "cannot start watching: %s", strerror(error));
}

// ---- Replaying

static bool load(void *saves, unsigned number, ZilchBytes *content)
{
    return saves_load(saves, number, content);
}

static bool store(void *saves, unsigned number, ZilchBytes content)
{
    return saves_store(saves, number, content);
}

// Plays the pad so far on a machine of its own, with the saves that the run began with and none on disk.
static void replay(const Watcher *watcher, const Playthrough *old, ZilchBytes game, Buffer *state)
{
    Playthrough *run = memory_new(1, sizeof *run);
    const MachineModel *model = session_model(watcher->instruments->session);
    void *memory = memory_new(model->type->memory_size(), 1);
    ZilchHost host = {.context = &run->saves, .load = load, .save = store};
    if (!model->type->start(&run->machine, memory, model, watcher->game, game, &host, watcher->diag)) {
        free(memory);
        free(run);
        return;
    }
    run->pad = old->pad;
    run->saves.diag = watcher->diag;
    copy_saves(&run->saves, watcher->first_saves);
    Progress progress = progress_begin("frames", old->frame);
    while (run->frame < old->frame && !interrupt_requested()) {
        machine_run_frame(run->machine, pad_script_buttons(&run->pad, ++run->frame));
        saves_end_frame(&run->saves);
        progress_update(&progress, run->frame);
    }
    progress_end(&progress);
    state_file_encode(run, state);
    saves_close(&run->saves);
    free(memory);
    free(run);
}

bool watcher_reload(void *context, const char **trouble)
{
    Watcher *watcher = context;
    Instruments *instruments = watcher->instruments;
    Session *session = instruments->session;
    pthread_mutex_lock(&watcher->lock);
    Buffer game = watcher->fresh_package, state = {0};
    *trouble = watcher->fresh_trouble;
    watcher->fresh_package = (Buffer){0};
    watcher->fresh_trouble = NULL;
    pthread_mutex_unlock(&watcher->lock);
    if (game.size > 0 && watcher->replays) {
        replay(watcher, session_playthrough(session), buffer_bytes(&game), &state);
    }
    // A profiler belongs to one game.
    bool profiles = game.size > 0 && instruments->shows_graph;
    if (profiles) {
        instruments->for_window.toggle_graph(instruments);
    }
    bool changed = game.size > 0 && session_change_game(session, &game);
    if (changed && session_machine(session).board) {
        instruments_read_symbols(instruments, watcher->game);
    }
    if (changed && watcher->replays) {
        session_load_state(session, buffer_bytes(&state));
    }
    if (profiles) {
        instruments->for_window.toggle_graph(instruments);
    }
    if (changed) {
        diag_info(watcher->diag, "reloaded, at frame %u", (unsigned)session_frame(session));
    }
    buffer_free(&game);
    buffer_free(&state);
    return changed;
}

void watcher_free(Watcher *watcher)
{
    watcher->is_stopping = true;
    if (watcher->is_running) {
        pthread_join(watcher->thread, NULL);
    }
    if (watcher->first_saves) {
        saves_close(watcher->first_saves);
        free(watcher->first_saves);
    }
    free(watcher->game);
    build_free(&watcher->build);
    buffer_free(&watcher->messages);
    buffer_free(&watcher->package);
    buffer_free(&watcher->fresh_package);
}
