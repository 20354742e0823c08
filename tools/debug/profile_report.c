#include "tools/debug/profile_report.h"

#include <inttypes.h>

#include "base/font.h"

enum { LISTED_LATE_RUNS = 8 };

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

// A symbol file may hold any bytes, and these would end a name in the collapsed stacks.
static void append_name(const char *name, Buffer *text)
{
    for (; *name; name++) {
        buffer_append_u8(text,
                         (uint8_t)((uint8_t)*name < ' ' || *name == ';' || *name == 0x7F ? '?' : *name));
    }
}

static void append_chain(const Profile *profile, uint32_t index, const char *separator, Buffer *text)
{
    enum { LONGEST = 128 };  // more than the profiler ever follows
    uint32_t chain[LONGEST], length = 0;
    for (; index != PROFILE_ROOT && length < LONGEST; index = profile->nodes.items[index].parent) {
        chain[length++] = profile->nodes.items[index].function;
    }
    while (length-- > 0) {
        append_name(profile->functions.items[chain[length]].name, text);
        buffer_printf(text, "%s", length ? separator : "");
    }
}

// ---- The summary

static void write_late_frames(const Profile *profile, Buffer *text)
{
    const ProfileFrame *frames = profile->frames.items;
    buffer_printf(text, "Late frames  %" PRIu32, profile->late_frames);
    unsigned runs = 0;
    for (size_t i = 0; i < profile->frames.count; i++) {
        if (!frames[i].is_late) {
            continue;
        }
        if (runs == LISTED_LATE_RUNS) {
            buffer_printf(text, ", ...");
            break;
        }
        size_t first = i;
        while (i + 1 < profile->frames.count && frames[i + 1].is_late &&
               frames[i + 1].number == frames[i].number + 1) {
            i++;
        }
        buffer_printf(text, "%s%" PRIu32, runs++ ? ", " : ", at ", frames[first].number);
        if (i > first) {
            buffer_printf(text, "-%" PRIu32, frames[i].number);
        }
    }
    buffer_printf(text, "\n");
}

static void write_summary(const Profile *profile, Buffer *text)
{
    const ProfileFrame *frames = profile->frames.items, *busiest = frames;
    for (size_t i = 0; i < profile->frames.count; i++) {
        busiest = frames[i].work > busiest->work ? &frames[i] : busiest;
    }
    buffer_printf(text, "Frames       %zu, of %" PRIu32 " T-states each\n", profile->frames.count,
                  profile->budget);
    buffer_printf(text, "Work         %.1f%% of a frame on average; at most %.1f%%, in frame %" PRIu32 "\n",
                  percent(profile->work, profile->work + profile->waiting),
                  percent(busiest->work, profile->budget), busiest->number);
    if (profile->can_be_late) {
        write_late_frames(profile, text);
    }
    const ProfileStack *stack = &profile->stack;
    if (stack->lowest == 0) {
        buffer_printf(text, "Stack        not used\n");
        return;
    }
    buffer_printf(text, "Stack        %" PRIu32 " bytes, down to $%04" PRIX32 ", in frame %" PRIu32 ": ",
                  stack->top - stack->lowest, stack->lowest, stack->frame);
    append_chain(profile, stack->node, " > ", text);
    buffer_printf(text, "\n");
}

// ---- Functions and lines

typedef struct Row {
    uint64_t work, with_calls;
    uint64_t key;  // what it is about, which also orders rows of equal work
    Address at;
    const DebugLine *line;
} Row;

static int by_key(const void *a, const void *b)
{
    const Row *left = a, *right = b;
    return (left->key > right->key) - (left->key < right->key);
}

static int by_work(const void *a, const void *b)
{
    const Row *left = a, *right = b;
    return left->work != right->work ? (left->work < right->work) - (left->work > right->work) : by_key(a, b);
}

static void write_work(const Profile *profile, uint64_t work, Buffer *text)
{
    buffer_printf(text, "%12" PRIu64 " %9.0f %6.1f%%", work, (double)work / (double)profile->frames.count,
                  percent(work, profile->work));
}

static void write_functions(const Profile *profile, size_t limit, Buffer *text)
{
    size_t count = profile->functions.count;
    Row *rows = memory_new(count, sizeof *rows);
    const ProfileNode *nodes = profile->nodes.items;
    for (uint32_t index = 1; index < profile->nodes.count; index++) {
        rows[nodes[index].function].work += nodes[index].work;
        // `key` marks the functions of this chain, so that one that recurs in it counts once.
        for (uint32_t link = index; link != PROFILE_ROOT; link = nodes[link].parent) {
            Row *row = &rows[nodes[link].function];
            row->with_calls += row->key == index ? 0 : nodes[index].work;
            row->key = index;
        }
    }
    for (size_t i = 0; i < count; i++) {
        rows[i].key = i;
    }
    qsort(rows, count, sizeof *rows, by_work);
    buffer_printf(text, "\n%12s %9s %7s %11s %9s  %s\n", "T-states", "a frame", "work", "with calls", "calls",
                  "Function");
    for (const Row *row = rows; row < rows + (limit < count ? limit : count) && row->work; row++) {
        const ProfileFunction *function = &profile->functions.items[row->key];
        write_work(profile, row->work, text);
        buffer_printf(text, " %10.1f%% %9" PRIu64 "  ", percent(row->with_calls, profile->work),
                      function->calls);
        append_name(function->name, text);
        buffer_printf(text, "\n");
    }
    free(rows);
}

// Among source lines, a library's function is one row. With no lines at all, each instruction is.
static Address place_without_line(const Symbols *symbols, Address at)
{
    const DebugLabel *function = symbols->lines.count ? symbols_function_at(symbols, at) : NULL;
    return function ? function->start : at;
}

// Returns the number of rows.
static size_t gather_lines(const Profile *profile, Row *rows)
{
    for (size_t i = 0; i < profile->spots.count; i++) {
        const ProfileSpot *spot = &profile->spots.items[i];
        const DebugLine *line = symbols_line_at(profile->symbols, spot->at);
        Address at = line ? spot->at : place_without_line(profile->symbols, spot->at);
        uint64_t key = line ? ((uint64_t)line->file + 1) << 32 | line->number : symbols_key(at);
        rows[i] = (Row){.work = spot->work, .key = key, .at = at, .line = line};
    }
    qsort(rows, profile->spots.count, sizeof *rows, by_key);
    size_t count = 0;
    for (size_t i = 0; i < profile->spots.count; i++) {
        if (count > 0 && rows[count - 1].key == rows[i].key) {
            rows[count - 1].work += rows[i].work;
        } else {
            rows[count++] = rows[i];
        }
    }
    qsort(rows, count, sizeof *rows, by_work);
    return count;
}

static void write_lines(const Profile *profile, size_t limit, Buffer *text)
{
    Row *rows = memory_new(profile->spots.count + 1, sizeof *rows);
    size_t count = gather_lines(profile, rows);
    buffer_printf(text, "\n%12s %9s %7s  %s\n", "T-states", "a frame", "work",
                  profile->symbols->lines.count ? "Line" : "Instruction");
    for (size_t i = 0; i < count && i < limit && rows[i].work; i++) {
        write_work(profile, rows[i].work, text);
        buffer_printf(text, "  ");
        const DebugLabel *function = symbols_function_at(profile->symbols, rows[i].at);
        if (rows[i].line) {
            append_name(profile->symbols->files.items[rows[i].line->file].name, text);
            buffer_printf(text, ":%" PRIu32, rows[i].line->number);
        } else if (function && profile->symbols->lines.count) {
            buffer_printf(text, "no source");
        } else {
            profile_format_address(rows[i].at, text);
        }
        buffer_printf(text, "%s", function ? ", in " : "");
        append_name(function ? function->name : "", text);
        buffer_printf(text, "\n");
    }
    free(rows);
}

void profile_write_table(const Profile *profile, size_t rows, Buffer *text)
{
    if (profile->frames.count > 0) {
        write_summary(profile, text);
        write_functions(profile, rows, text);
        write_lines(profile, rows, text);
    }
}

// ---- Files for other programs

void profile_write_stacks(const Profile *profile, Buffer *text)
{
    for (uint32_t index = 1; index < profile->nodes.count; index++) {
        if (profile->nodes.items[index].work > 0) {
            append_chain(profile, index, ";", text);
            buffer_printf(text, " %" PRIu64 "\n", profile->nodes.items[index].work);
        }
    }
    if (profile->waiting > 0) {
        buffer_printf(text, "(waiting) %" PRIu64 "\n", profile->waiting);
    }
}

void profile_write_frames(const Profile *profile, Buffer *text)
{
    buffer_printf(text, "frame,work,percent,late\n");
    for (size_t i = 0; i < profile->frames.count; i++) {
        const ProfileFrame *frame = &profile->frames.items[i];
        buffer_printf(text, "%" PRIu32 ",%" PRIu32 ",%.1f,%d\n", frame->number, frame->work,
                      percent(frame->work, profile->budget), frame->is_late);
    }
}

// ---- The graph

enum {
    GRAPH_FRAMES = 2 * ZILCH_FRAME_RATE,
    GRAPH_HEIGHT = 32,
    GRAPH_LEFT = 7,
    GRAPH_TOP = 18,
    GRAPH_BORDER = 3
};

enum {
    GRAPH_PAPER = RGB555(1, 2, 5),
    GRAPH_RULE = RGB555(8, 10, 15),
    GRAPH_TEXT = RGB555(30, 30, 31),
    BAR_EASY = RGB555(8, 25, 14),
    BAR_TIGHT = RGB555(31, 26, 9),
    BAR_LATE = RGB555(31, 7, 8),
};

void profile_draw_graph(const Profile *profile, Canvas picture)
{
    int text_top = GRAPH_TOP - FONT_HEIGHT - 2, bottom = GRAPH_TOP + GRAPH_HEIGHT;
    canvas_fill(picture,
                (Area){GRAPH_LEFT - GRAPH_BORDER, text_top - GRAPH_BORDER, GRAPH_FRAMES + 2 * GRAPH_BORDER,
                       bottom - text_top + 2 * GRAPH_BORDER},
                GRAPH_PAPER);
    canvas_fill(picture, (Area){GRAPH_LEFT, GRAPH_TOP, GRAPH_FRAMES, 1}, GRAPH_RULE);
    canvas_fill(picture, (Area){GRAPH_LEFT, GRAPH_TOP + GRAPH_HEIGHT / 2, GRAPH_FRAMES, 1}, GRAPH_RULE);
    uint32_t latest = 0, peak = 0;
    for (size_t age = 0; age < GRAPH_FRAMES && age < profile->frames.count; age++) {
        const ProfileFrame *frame = &profile->frames.items[profile->frames.count - 1 - age];
        int height = (int)((frame->work * GRAPH_HEIGHT + profile->budget - 1) / profile->budget);
        canvas_fill(picture, (Area){GRAPH_LEFT + GRAPH_FRAMES - 1 - (int)age, bottom - height, 1, height},
                    frame->is_late                          ? BAR_LATE
                    : frame->work > profile->budget / 5 * 4 ? BAR_TIGHT
                                                            : BAR_EASY);
        latest = age == 0 ? frame->work : latest;
        peak = frame->work > peak ? frame->work : peak;
    }
    font_print(picture, GRAPH_LEFT, text_top, GRAPH_TEXT, "%.0f%%", percent(latest, profile->budget));
    font_print(picture, GRAPH_LEFT + 27, text_top, GRAPH_TEXT, "top %.0f%%", percent(peak, profile->budget));
    if (profile->can_be_late) {
        font_print(picture, GRAPH_LEFT + 74, text_top, profile->late_frames ? BAR_LATE : GRAPH_TEXT,
                   "late %" PRIu32, profile->late_frames);
    }
}
