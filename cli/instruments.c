#include "cli/instruments.h"

#include <string.h>

#include "core/bytes.h"
#include "tools/debug/profile_report.h"
#include "tools/debug/viewers.h"

enum { DEFAULT_ROWS = 15, MAX_ROWS = 1000000 };

static void run_frame(void *context, uint32_t frame, uint8_t buttons)
{
    profiler_run_frame(context, frame, buttons);
}

// The profiler runs only while it is wanted, since it is far slower than the console alone.
static void update_profiler(Instruments *instruments)
{
    if (!instruments->profiles_whole_run && !instruments->shows_graph) {
        profiler_free(instruments->profiler);
        instruments->profiler = NULL;
        session_set_runner(instruments->session, (SessionRunner){0});
    } else if (!instruments->profiler) {
        instruments->profiler = profiler_new(session_console(instruments->session), &instruments->symbols);
        session_set_runner(instruments->session, (SessionRunner){run_frame, instruments->profiler});
    }
}

// ---- For the window

static void draw_viewers(void *context, Canvas sheet, int pointer_x, int pointer_y)
{
    const Session *session = ((Instruments *)context)->session;
    viewers_draw(sheet, session_console(session), session_frame(session), pointer_x, pointer_y);
}

static void toggle_graph(void *context)
{
    Instruments *instruments = context;
    instruments->shows_graph = !instruments->shows_graph;
    update_profiler(instruments);
}

static void draw_over_game(void *context, Canvas picture)
{
    const Instruments *instruments = context;
    if (instruments->shows_graph) {
        profile_draw_graph(profiler_profile(instruments->profiler), picture);
    }
}

// ---- Reports

static const Profile *profile_of(void *context)
{
    return profiler_profile(((Instruments *)context)->profiler);
}

static void make_viewers(void *context, Buffer *bytes)
{
    uint16_t *pixels = memory_new((size_t)VIEWERS_WIDTH * VIEWERS_HEIGHT, sizeof *pixels);
    draw_viewers(context, (Canvas){pixels, VIEWERS_WIDTH, VIEWERS_HEIGHT, VIEWERS_WIDTH}, -1, -1);
    pixels_encode_png(pixels, VIEWERS_WIDTH, VIEWERS_HEIGHT, VIEWERS_WIDTH, bytes);
    free(pixels);
}

static void make_table(void *context, Buffer *bytes)
{
    profile_write_table(profile_of(context), (size_t)((Instruments *)context)->rows, bytes);
}

static void make_stacks(void *context, Buffer *bytes)
{
    profile_write_stacks(profile_of(context), bytes);
}

static void make_frame_times(void *context, Buffer *bytes)
{
    profile_write_frames(profile_of(context), bytes);
}

static void make_graph(void *context, Buffer *bytes)
{
    uint16_t picture[ZILCH_SCREEN_HEIGHT * ZILCH_PICTURE_PITCH];
    memcpy(picture, zilch_console_picture(session_console(((Instruments *)context)->session)),
           sizeof picture);
    profile_draw_graph(profile_of(context), canvas_of_picture(picture));
    pixels_encode_png(picture, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, ZILCH_PICTURE_PITCH, bytes);
}

bool instruments_prepare(Instruments *instruments, const Arguments *arguments, bool is_profiled,
                         SessionOptions *options, Diagnostics *diag)
{
    options->reports[0] = (SessionReport){arguments_value(arguments, "--viewers"), make_viewers, instruments};
    if (!is_profiled) {
        return true;
    }
    const char *table = arguments_value(arguments, "--table");
    const SessionReport reports[SESSION_MAX_REPORTS - 1] = {
        {table ? table : "-", make_table, instruments},
        {arguments_value(arguments, "--flame"), make_stacks, instruments},
        {arguments_value(arguments, "--frame-times"), make_frame_times, instruments},
        {arguments_value(arguments, "--graph"), make_graph, instruments},
    };
    memcpy(options->reports + 1, reports, sizeof reports);
    instruments->profiles_whole_run = instruments->shows_graph = true;
    instruments->rows = DEFAULT_ROWS;
    if (!arguments_number(arguments, "--rows", 1, MAX_ROWS, &instruments->rows, diag) ||
        !symbols_read_beside(&instruments->symbols, options->game, diag)) {
        return false;
    }
    const Symbols *symbols = &instruments->symbols;
    const char *screenshot = arguments_value(arguments, "--screenshot"),
               *record = arguments_value(arguments, "--record");
    const char *const outputs[] = {table,           reports[1].path, reports[2].path,
                                   reports[3].path, screenshot,      record};
    return check_outputs(outputs, COUNT_OF(outputs), symbols->inputs.items, (int)symbols->inputs.count, diag);
}

void instruments_attach(Instruments *instruments, Session *session)
{
    instruments->session = session;
    instruments->for_window = (DesktopInstruments){instruments,  VIEWERS_WIDTH, VIEWERS_HEIGHT,
                                                   draw_viewers, toggle_graph,  draw_over_game};
    update_profiler(instruments);
}

void instruments_free(Instruments *instruments)
{
    profiler_free(instruments->profiler);
    symbols_free(&instruments->symbols);
}
