#include "cli/instruments.h"

#include <string.h>

#include "tools/debug/board_panel.h"
#include "tools/debug/profile_report.h"
#include "tools/debug/viewers.h"

enum { DEFAULT_ROWS = 15, MAX_ROWS = 1000000 };
enum { REPORT_VIEWERS, REPORT_PROFILES, REPORT_TRANSFERS = REPORT_PROFILES + 4, REPORT_WIRES };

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
        instruments->profiler = profiler_new(session_machine(instruments->session), &instruments->symbols);
        session_set_runner(instruments->session, (SessionRunner){run_frame, instruments->profiler});
    }
}

// ---- For the window

static void draw_viewers(void *context, Canvas sheet, int pointer_x, int pointer_y)
{
    const Session *session = ((Instruments *)context)->session;
    viewers_draw(sheet, session_machine(session).console, session_frame(session), pointer_x, pointer_y);
}

static void toggle_graph(void *context)
{
    Instruments *instruments = context;
    instruments->shows_graph = !instruments->shows_graph;
    update_profiler(instruments);
}

static void draw_over_game(void *context, Canvas picture)
{
    Instruments *instruments = context;
    ZilchOled *board = session_machine(instruments->session).board;
    if (board) {
        uint32_t frame = session_frame(instruments->session);
        Diagnosis diagnosis;
        diagnose_board(board, &instruments->symbols, &diagnosis);
        bool shows_picture = !diagnosis.is_blank && !diagnosis.is_noise;
        if (shows_picture || frame < instruments->lit_frame) {
            instruments->lit_frame = shows_picture ? frame : 0;
        }
        board_panel_draw(picture, &diagnosis, frame - instruments->lit_frame >= DIAGNOSIS_PATIENT_FRAMES);
    }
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
    Machine machine = session_machine(((Instruments *)context)->session);
    Canvas canvas = {picture, machine.type->width, machine.type->height, ZILCH_PICTURE_PITCH};
    memcpy(picture, machine_picture(machine), (size_t)canvas.height * ZILCH_PICTURE_PITCH * sizeof *picture);
    profile_draw_graph(profile_of(context), canvas);
    pixels_encode_png(picture, canvas.width, canvas.height, canvas.pitch, bytes);
}

// ---- The OLED board

static void hear(void *context, const ZilchOledEvent *event)
{
    Instruments *instruments = context;
    if (instruments->jumps != session_jumps(instruments->session)) {
        instruments->jumps = session_jumps(instruments->session);
        transfer_log_break(&instruments->transfers);
        wire_dump_break(&instruments->wires);
    }
    if (instruments->logs_transfers) {
        transfer_log_hear(&instruments->transfers, session_frame(instruments->session), event);
    }
    if (instruments->dumps_wires) {
        wire_dump_hear(&instruments->wires, event);
    }
}

static void hand_over(Buffer *text, Buffer *bytes)
{
    *bytes = *text;
    *text = (Buffer){0};
}

static void stream_transfers(void *context, Buffer *bytes)
{
    hand_over(&((TransferLog *)context)->text, bytes);
}

static void finish_transfers(void *context, Buffer *bytes)
{
    transfer_log_finish(context);
    stream_transfers(context, bytes);
}

static void stream_wires(void *context, Buffer *bytes)
{
    WireDump *wires = context;
    wires->frames++;
    hand_over(&wires->text, bytes);
}

static void finish_wires(void *context, Buffer *bytes)
{
    wire_dump_finish(context);
    hand_over(&((WireDump *)context)->text, bytes);
}

// Names only add to an explanation, so a file that cannot be read does not stop the run.
void instruments_read_symbols(Instruments *instruments, const char *game)
{
    Diagnostics unheard = {0};
    symbols_free(&instruments->symbols);
    if (!symbols_read_beside(&instruments->symbols, game, &unheard)) {
        symbols_free(&instruments->symbols);
    }
    diag_free(&unheard);
}

void instruments_explain(const Instruments *instruments, const char *game, Diagnostics *diag)
{
    ZilchOled *board = session_machine(instruments->session).board;
    if (board) {
        Diagnosis diagnosis;
        diagnose_board(board, &instruments->symbols, &diagnosis);
        diagnosis_report(&diagnosis, session_frame(instruments->session), place_file(game), diag);
    }
}

// ---- The whole

bool instruments_prepare(Instruments *instruments, const Arguments *arguments, bool is_profiled,
                         SessionOptions *options, Diagnostics *diag)
{
    const char *transfers = arguments_value(arguments, "--i2c"), *wires = arguments_value(arguments, "--vcd");
    instruments->logs_transfers = transfers;
    instruments->dumps_wires = wires;
    options->reports[REPORT_VIEWERS] =
        (SessionReport){arguments_value(arguments, "--viewers"), make_viewers, instruments, NULL};
    options->reports[REPORT_TRANSFERS] =
        (SessionReport){transfers, finish_transfers, &instruments->transfers, stream_transfers};
    options->reports[REPORT_WIRES] = (SessionReport){wires, finish_wires, &instruments->wires, stream_wires};
    if (!is_profiled) {
        if (options->model.type == &machine_type_oled) {
            instruments_read_symbols(instruments, options->game);
        }
        return true;
    }
    const char *table = arguments_value(arguments, "--table");
    const SessionReport reports[REPORT_TRANSFERS - REPORT_PROFILES] = {
        {table ? table : "-", make_table, instruments, NULL},
        {arguments_value(arguments, "--flame"), make_stacks, instruments, NULL},
        {arguments_value(arguments, "--frame-times"), make_frame_times, instruments, NULL},
        {arguments_value(arguments, "--graph"), make_graph, instruments, NULL},
    };
    memcpy(options->reports + REPORT_PROFILES, reports, sizeof reports);
    instruments->profiles_whole_run = instruments->shows_graph = true;
    instruments->rows = DEFAULT_ROWS;
    return arguments_number(arguments, "--rows", 1, MAX_ROWS, &instruments->rows, diag) &&
           symbols_read_beside(&instruments->symbols, options->game, diag);
}

void instruments_attach(Instruments *instruments, Session *session)
{
    Machine machine = session_machine(session);
    instruments->session = session;
    instruments->jumps = session_jumps(session);
    instruments->for_window = (DesktopInstruments){instruments,    machine.console ? VIEWERS_WIDTH : 0,
                                                   VIEWERS_HEIGHT, draw_viewers,
                                                   toggle_graph,   draw_over_game};
    if (instruments->dumps_wires) {
        wire_dump_begin(&instruments->wires, session_frame(session), machine.board->link.bus.lines);
    }
    if (instruments->logs_transfers || instruments->dumps_wires) {
        zilch_oled_listen(machine.board, (ZilchOledListener){hear, instruments});
    }
    update_profiler(instruments);
}

void instruments_free(Instruments *instruments)
{
    profiler_free(instruments->profiler);
    symbols_free(&instruments->symbols);
    transfer_log_free(&instruments->transfers);
    wire_dump_free(&instruments->wires);
}
