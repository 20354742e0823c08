// Plays a test's pad, and checks each expectation at the end of its frame.
#include "cli/test_run.h"

#include <inttypes.h>
#include <string.h>

#include "base/interrupt.h"
#include "cli/progress.h"
#include "players/common/saves.h"
#include "tools/debug/diagnosis.h"

enum { LOG_MAX_SIZE = 64 << 20, LOG_SHOWN = 200 };

typedef struct Runner {
    TestRun *run;
    const TestScript *script;
    Diagnostics *diag;
    Machine machine;
    Saves saves;
    Buffer log;       // a message a line
    size_t log_seen;  // how much of it the expectations have gone past
    Buffer pictures;  // the names of those that have been checked, each between slashes
} Runner;

static void write_port(void *context, uint8_t port, uint8_t value)
{
    Runner *runner = context;
    if (port == ZILCH_LOG_PORT && runner->log.size <= LOG_MAX_SIZE) {
        buffer_append_u8(&runner->log, value == '\0' || value == '\r' ? '\n' : value);
    }
}

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    return saves_load(&((Runner *)context)->saves, save, content);
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    return saves_store(&((Runner *)context)->saves, save, content);
}

static uint8_t peek(const Runner *runner, Address at, size_t offset)
{
    return inspect_peek(runner->machine, (Address){at.bank, (uint16_t)(at.address + offset)});
}

static void check_number(const Runner *runner, const Expectation *expectation, Address at, Place place)
{
    bool is_word = expectation->subject == EXPECT_WORD;
    int bits = peek(runner, at, 0) | (is_word ? peek(runner, at, 1) << 8 : 0),
        range = is_word ? 0x10000 : 0x100;
    int value = expectation->value < 0 && bits >= range / 2 ? bits - range : bits;
    unsigned relation = value < expectation->value   ? IS_LESS
                        : value > expectation->value ? IS_GREATER
                                                     : IS_EQUAL;
    if (!(relation & expectation->relation)) {
        diag_error(runner->diag, place, "%.*s is %d ($%0*X)", SPAN_ARGS(expectation->name), value,
                   is_word ? 4 : 2, (unsigned)bits);
    }
}

static void check_bytes(const Runner *runner, const Expectation *expectation, Address at, Place place)
{
    Buffer actual = {0};
    bool same = true;
    for (size_t i = 0; i < expectation->bytes.length; i++) {
        same &= peek(runner, at, i) == (uint8_t)expectation->bytes.start[i];
        buffer_printf(&actual, " $%02X", peek(runner, at, i));
    }
    if (!same) {
        diag_error(runner->diag, place, "%.*s holds%s", SPAN_ARGS(expectation->name), buffer_text(&actual));
    }
    buffer_free(&actual);
}

static void check_log(Runner *runner, const Expectation *expectation, Place place)
{
    const char *log = buffer_text(&runner->log), *unseen = log + runner->log_seen;
    const char *found = strstr(expectation->negated ? log : unseen, expectation->bytes.start);
    if (runner->log.size > LOG_MAX_SIZE) {
        diag_error(runner->diag, place, "the log is over %d MiB, and the rest was not kept",
                   LOG_MAX_SIZE >> 20);
    } else if (found && expectation->negated) {
        diag_error(runner->diag, place, "the log has \"%.*s\"", (int)strcspn(found, "\n"), found);
    } else if (found) {
        runner->log_seen = (size_t)(found - log) + expectation->bytes.length;
    } else if (!expectation->negated) {
        diag_error(runner->diag, place, "the log has no %s\"%s\"", runner->log_seen ? "further " : "",
                   expectation->bytes.start);
        Span rest = span_of(runner->log.size > LOG_SHOWN ? log + runner->log.size - LOG_SHOWN : log),
             last = {0};
        for (Span message; span_take_word(&rest, "\n", &message);) {
            last = message;
        }
        if (last.start) {
            diag_note(runner->diag, NOWHERE, "its last message is \"%.*s\"", SPAN_ARGS(last));
        }
    }
}

// A steady level is no sound.
static void check_sound(const Runner *runner, const Expectation *expectation, Place place)
{
    const int16_t *samples = machine_samples(runner->machine);
    bool silent = memcmp(samples, samples + 1, (ZILCH_FRAME_SAMPLES - 1) * sizeof *samples) == 0;
    if (silent != expectation->negated) {
        diag_error(runner->diag, place, silent ? "this frame is silent" : "this frame has sound");
    }
}

// A picture that a test names twice is settled by the first, or an update would make both pass.
static void check_picture(Runner *runner, const Expectation *expectation, Place place)
{
    char *name = expectation->name.length ? string_format("%.*s", SPAN_ARGS(expectation->name))
                                          : string_format("%" PRIu32, expectation->frame);
    char *marked = string_format("/%s/", name);
    bool settled = strstr(buffer_text(&runner->pictures), marked);
    buffer_printf(&runner->pictures, "%s", marked);
    test_check_picture(runner->run, machine_picture(runner->machine), name, settled, place, runner->diag);
    free(marked);
    free(name);
}

static void check(Runner *runner, const Expectation *expectation)
{
    const Source *source = &runner->script->source;
    Place place = place_in(source, expectation->line);
    Address at;
    switch (expectation->subject) {
    case EXPECT_PICTURE: check_picture(runner, expectation, place); break;
    case EXPECT_LOG: check_log(runner, expectation, place); break;
    case EXPECT_SOUND: check_sound(runner, expectation, place); break;
    default:
        if (test_find_place(runner->run->symbols, place_in(source, expectation->name), &at, runner->diag)) {
            (expectation->subject == EXPECT_BYTES ? check_bytes : check_number)(runner, expectation, at,
                                                                                place);
        }
    }
}

bool test_script_run(TestRun *run, const TestScript *script, Diagnostics *diag)
{
    Runner runner = {.run = run, .script = script, .diag = diag, .saves.diag = diag};
    void *memory = memory_new(run->model.type->memory_size(), 1);
    ZilchHost host = {.context = &runner, .write_port = write_port, .load = load, .save = store};
    if (!run->model.type->start(&runner.machine, memory, &run->model, run->path, run->game, &host, diag)) {
        free(memory);
        return false;
    }
    unsigned errors = diag->errors;
    Progress progress = progress_begin("frames", script->last_frame);
    size_t next = 0;
    for (uint32_t frame = 1; frame <= script->last_frame && !interrupt_requested(); frame++) {
        machine_run_frame(runner.machine, pad_script_buttons(&script->pad, frame));
        saves_end_frame(&runner.saves);
        for (; next < script->expectations.count && script->expectations.items[next].frame == frame; next++) {
            check(&runner, &script->expectations.items[next]);
        }
        progress_update(&progress, frame);
    }
    progress_end(&progress);
    // Nobody means to accept a picture that is blank by mistake.
    if (runner.machine.board && (diag->errors > errors || run->updated > 0)) {
        Diagnosis diagnosis;
        diagnose_board(runner.machine.board, run->symbols, &diagnosis);
        diagnosis_report(&diagnosis, script->last_frame, place_file(run->path), diag);
    }
    saves_close(&runner.saves);
    buffer_free(&runner.log);
    buffer_free(&runner.pictures);
    free(memory);
    return diag->errors == errors && !interrupt_requested();
}
