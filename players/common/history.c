// The history holds one whole state, the mirror, and for each frame the words that it changed, as the
// exclusive-or of old and new. The same record thus moves the mirror either way.
//
// A picture is larger than all else that a frame changes, so it is drawn again by running its frame. Only
// those that no frame draws are kept: the first, and any that stays through a reset.
#include "players/common/history.h"

#include <assert.h>

#include "core/bytes.h"
#include "players/common/host_journal.h"

typedef uint64_t Word;

// Unchanged stretches of this many words are passed over at once.
enum { BLOCK_WORDS = 32, BLOCK_SIZE = BLOCK_WORDS * sizeof(Word) };
enum { ALLOCATION_OVERHEAD = 24, RING_SIZE = HISTORY_MAX_FRAMES + 2 };

// Heads a run of changed words.
typedef struct Change {
    uint16_t part, start, count;
} Change;

typedef struct Step {
    uint8_t *bytes;  // the frame's changes, then its journal
    uint32_t changes_size, journal_size;
    uint8_t buttons;
    bool has_picture;
} Step;

typedef struct Part {
    Word *words;  // in the mirror
    size_t blocks;
    uint32_t stamp;  // a bank's, when it last matched the machine
    bool is_moved;   // since then
} Part;

struct History {
    Machine machine;
    HostJournal journal;
    Buffer unfinished;  // the journal of the frame after the newest, while the machine is further back
    Buffer changes;
    Word *mirror, *scratch;
    Part parts[ZILCH_PART_COUNT];
    uint32_t first, newest, position;  // frames; the mirror is at `position`
    size_t bytes;
    Step steps[RING_SIZE];  // by frame, modulo its size
};

static const Step *step_of(const History *history, uint32_t frame)
{
    return &history->steps[frame % RING_SIZE];
}

static size_t step_cost(const Step *step)
{
    return (size_t)step->changes_size + step->journal_size + ALLOCATION_OVERHEAD;
}

static void drop_step(History *history, uint32_t frame)
{
    Step *step = &history->steps[frame % RING_SIZE];
    history->bytes -= step_cost(step);
    free(step->bytes);
    *step = (Step){0};
}

// Whether the machine may have changed the bank since the last call.
static bool renew_stamp(History *history, unsigned bank)
{
    uint32_t former = history->parts[bank].stamp;
    history->parts[bank].stamp = history->machine.type->bank_stamp(history->machine, (uint8_t)bank);
    return history->parts[bank].stamp != former;
}

// ---- Recording

static void note_block(History *history, unsigned part, size_t start)
{
    Word *old = history->parts[part].words, *now = history->scratch;
    for (size_t at = start, end = start + BLOCK_WORDS; at < end; at++) {
        Word differences[BLOCK_WORDS];
        Change change = {(uint16_t)part, (uint16_t)at, 0};
        for (; at < end && old[at] != now[at]; at++) {
            differences[change.count++] = old[at] ^ now[at];
            old[at] = now[at];
        }
        if (change.count > 0) {
            buffer_append(&history->changes, &change, sizeof change);
            buffer_append(&history->changes, differences, change.count * sizeof(Word));
        }
    }
}

// Brings a part of the mirror up to the machine, and notes the changes.
static void note_part(History *history, unsigned number)
{
    const Part *part = &history->parts[number];
    if (part->blocks == 0) {
        return;
    }
    memset(history->scratch + (part->blocks - 1) * BLOCK_WORDS, 0, BLOCK_SIZE);
    history->machine.type->write_part(history->machine, number, (uint8_t *)history->scratch);
    for (size_t at = 0; at < part->blocks * BLOCK_WORDS; at += BLOCK_WORDS) {
        if (memcmp(part->words + at, history->scratch + at, BLOCK_SIZE) != 0) {
            note_block(history, number, at);
        }
    }
}

static void note_changes(History *history, bool with_picture)
{
    buffer_truncate(&history->changes, 0);
    for (unsigned bank = 0; bank < ZILCH_PART_PICTURE; bank++) {
        if (renew_stamp(history, bank)) {
            note_part(history, bank);
        }
    }
    if (with_picture) {
        note_part(history, ZILCH_PART_PICTURE);
    }
    note_part(history, ZILCH_PART_REST);
}

void history_record(History *history, uint8_t buttons)
{
    while (history->newest > history->position) {
        drop_step(history, history->newest--);
    }
    Step step = {.buttons = buttons, .has_picture = (buttons & ZILCH_RESET_BUTTONS) == ZILCH_RESET_BUTTONS};
    note_changes(history, step.has_picture);
    step.changes_size = (uint32_t)history->changes.size;
    step.journal_size = (uint32_t)history->journal.next;
    buffer_append(&history->changes, history->journal.entries.data, step.journal_size);
    step.bytes = memory_new(history->changes.size + 1, 1);
    memcpy(step.bytes, buffer_text(&history->changes), history->changes.size);
    host_journal_start(&history->journal, (ZilchBytes){0});
    buffer_truncate(&history->unfinished, 0);

    history->bytes += step_cost(&step);
    while (history->first < history->newest && (history->newest - history->first > HISTORY_MAX_FRAMES ||
                                                history_bytes(history) > HISTORY_MAX_BYTES)) {
        drop_step(history, history->first++);
    }
    history->position = ++history->newest;
    history->steps[history->newest % RING_SIZE] = step;
}

// ---- Going back

static void apply_step(History *history, const Step *step)
{
    for (const uint8_t *at = step->bytes; at < step->bytes + step->changes_size;) {
        Change change;
        memcpy(&change, at, sizeof change);
        at += sizeof change;
        Part *part = &history->parts[change.part];
        part->is_moved = true;
        for (size_t i = 0; i < change.count; i++, at += sizeof(Word)) {
            Word difference;
            memcpy(&difference, at, sizeof difference);
            part->words[change.start + i] ^= difference;
        }
    }
}

static void give_part(History *history, unsigned number)
{
    bool taken =
        history->machine.type->read_part(history->machine, number, (uint8_t *)history->parts[number].words);
    assert(taken);
    (void)taken;
    history->parts[number].is_moved = false;
}

// Takes the mirror and the machine, all but its picture, to the end of a frame.
static void go_to(History *history, uint32_t frame)
{
    if (history->position == history->newest && history->journal.entries.size > 0) {
        buffer_truncate(&history->unfinished, 0);
        buffer_append(&history->unfinished, history->journal.entries.data, history->journal.entries.size);
    }
    while (history->position > frame) {
        apply_step(history, step_of(history, history->position--));
    }
    while (history->position < frame) {
        apply_step(history, step_of(history, ++history->position));
    }
    give_part(history, ZILCH_PART_REST);
    for (unsigned bank = 0; bank < ZILCH_PART_PICTURE; bank++) {
        if (renew_stamp(history, bank) || history->parts[bank].is_moved) {
            give_part(history, bank);
            renew_stamp(history, bank);
        }
    }
}

void history_replay(History *history, uint32_t frame)
{
    assert(frame > history->first && frame - 1 <= history->newest);
    go_to(history, frame - 1);
    const Step *step = step_of(history, frame);
    host_journal_start(&history->journal,
                       frame > history->newest
                           ? buffer_bytes(&history->unfinished)
                           : (ZilchBytes){step->bytes + step->changes_size, step->journal_size});
}

void history_restore(History *history, uint32_t frame)
{
    assert(frame >= history_oldest(history) && frame <= history->newest);
    const Step *step = step_of(history, frame);
    if (frame > history->first && history->parts[ZILCH_PART_PICTURE].blocks > 0) {
        // A frame goes another way if a debugger changed memory in it, and even then the host is spared.
        ZilchHost host = history->journal.host;
        history_replay(history, frame);
        history->journal.host = (ZilchHost){0};
        machine_run_frame(history->machine, step->buttons);
        history->journal.host = host;
    }
    go_to(history, frame);
    if (step->has_picture) {
        give_part(history, ZILCH_PART_PICTURE);
    }
    host_journal_start(&history->journal, (ZilchBytes){0});
}

// ---- The whole

static size_t allocate_mirror(History *history)
{
    size_t blocks = 0, largest = 0;
    for (unsigned number = 0; number < ZILCH_PART_COUNT; number++) {
        Part *part = &history->parts[number];
        part->blocks =
            (history->machine.type->part_size(history->machine, number) + BLOCK_SIZE - 1) / BLOCK_SIZE;
        blocks += part->blocks;
        largest = part->blocks > largest ? part->blocks : largest;
    }
    Word *words = history->mirror = memory_new(blocks + largest, BLOCK_SIZE);
    for (Part *part = history->parts; part < history->parts + ZILCH_PART_COUNT; part++) {
        part->words = words;
        words += part->blocks * BLOCK_WORDS;
    }
    history->scratch = words;
    return (blocks + largest) * BLOCK_SIZE;
}

History *history_new(Machine machine, uint32_t frame)
{
    History *history = memory_new(1, sizeof *history);
    history->machine = machine;
    history->journal.host = machine.type->swap_host(machine, host_journal_host(&history->journal));
    history->first = history->newest = history->position = frame;
    history->steps[frame % RING_SIZE].has_picture = true;
    history->bytes = sizeof *history + allocate_mirror(history) + ALLOCATION_OVERHEAD;
    for (unsigned number = 0; number < ZILCH_PART_COUNT; number++) {
        machine.type->write_part(machine, number, (uint8_t *)history->parts[number].words);
    }
    for (unsigned bank = 0; bank < ZILCH_PART_PICTURE; bank++) {
        renew_stamp(history, bank);
    }
    return history;
}

void history_free(History *history)
{
    if (!history) {
        return;
    }
    history->machine.type->swap_host(history->machine, history->journal.host);
    for (size_t i = 0; i < RING_SIZE; i++) {
        free(history->steps[i].bytes);
    }
    buffer_free(&history->journal.entries);
    buffer_free(&history->unfinished);
    buffer_free(&history->changes);
    free(history->mirror);
    free(history);
}

// A frame's picture is drawn from the end of the frame before.
uint32_t history_oldest(const History *history)
{
    return history->first + !step_of(history, history->first)->has_picture;
}

size_t history_bytes(const History *history)
{
    return history->bytes + history->changes.capacity + history->journal.entries.capacity +
           history->unfinished.capacity;
}
