#include "tools/debug/timeline.h"

#include "core/bytes.h"

enum { SNAPSHOT_INTERVAL = 8, MAX_SNAPSHOTS = 128 };  // frames; a count
enum { MAX_NOTES_SIZE = 256 << 20, SIZE_FIELD = 4 };

// A part of the machine's state. Snapshots share those that have not changed.
typedef struct Part {
    unsigned users;
    uint8_t bytes[];
} Part;

typedef struct Snapshot {
    uint64_t time;
    uint32_t frame;
    size_t next_edit, next_note;
    CallStack calls;
    Part *parts[ZILCH_PART_COUNT];
} Snapshot;

typedef struct Edit {
    uint64_t time;
    bool is_of_registers;
    Z80Registers registers;
    Address at;
    uint8_t value;
} Edit;

typedef struct TimelineRecord {
    TimelineJournal journal;
    uint32_t first_frame;
    Buffer buttons;  // for each frame after the first
    Buffer notes;    // likewise: the size of its journal, and the journal
    size_t next_note;
    Edit *edits;
    size_t edit_count, edit_capacity, next_edit;
    Snapshot *snapshots[MAX_SNAPSHOTS + 1];  // in order of time
    size_t snapshot_count;
    // What the machine last held, and for a bank the stamp by which to tell that it still does.
    Part *known[ZILCH_PART_COUNT];
    uint32_t stamps[EXTRA_RAM_BANKS];
} Record;

// ---- Snapshots

static void replace_part(Part **slot, Part *part)
{
    if (part == *slot) {
        return;
    }
    if (part) {
        part->users++;
    }
    if (*slot && --(*slot)->users == 0) {
        free(*slot);
    }
    *slot = part;
}

static bool is_unchanged(const Timeline *timeline, unsigned part)
{
    const Record *record = timeline->record;
    return part < EXTRA_RAM_BANKS && record->known[part] &&
           record->stamps[part] == timeline->machine.type->bank_stamp(timeline->machine, (uint8_t)part);
}

static void note_known(Timeline *timeline, unsigned number, Part *part)
{
    replace_part(&timeline->record->known[number], part);
    if (number < EXTRA_RAM_BANKS) {
        timeline->record->stamps[number] =
            timeline->machine.type->bank_stamp(timeline->machine, (uint8_t)number);
    }
}

static Part *current_part(Timeline *timeline, unsigned number)
{
    Part *known = timeline->record->known[number];
    if (is_unchanged(timeline, number)) {
        return known;
    }
    size_t size = timeline->machine.type->part_size(timeline->machine, number);
    Part *part = memory_new(1, sizeof *part + size);
    timeline->machine.type->write_part(timeline->machine, number, part->bytes);
    if (known && memcmp(known->bytes, part->bytes, size) == 0) {
        free(part);
        part = known;
    }
    note_known(timeline, number, part);
    return part;
}

static void drop_snapshot(Record *record, size_t index)
{
    for (unsigned part = 0; part < ZILCH_PART_COUNT; part++) {
        replace_part(&record->snapshots[index]->parts[part], NULL);
    }
    free(record->snapshots[index]);
    record->snapshot_count--;
    for (; index < record->snapshot_count; index++) {
        record->snapshots[index] = record->snapshots[index + 1];
    }
}

// Drops the snapshot that leaves the smallest gap for its distance from the present.
static void thin_snapshots(Timeline *timeline)
{
    Record *record = timeline->record;
    size_t best = 1;
    double least = 0;
    for (size_t i = 1; i + 1 < record->snapshot_count; i++) {
        double gap = record->snapshots[i + 1]->frame - record->snapshots[i - 1]->frame;
        double loss = gap / (1 + (double)llabs((long long)record->snapshots[i]->frame - timeline->frame));
        if (i == 1 || loss < least) {
            best = i;
            least = loss;
        }
    }
    drop_snapshot(record, best);
}

// The number of snapshots at or before a time.
static size_t snapshots_up_to(const Record *record, uint64_t time)
{
    size_t count = record->snapshot_count;
    while (count > 0 && record->snapshots[count - 1]->time > time) {
        count--;
    }
    return count;
}

static void take_snapshot(Timeline *timeline)
{
    Record *record = timeline->record;
    size_t index = snapshots_up_to(record, timeline->now);
    if (index > 0 && record->snapshots[index - 1]->time == timeline->now) {
        return;
    }
    Snapshot *snapshot = memory_new(1, sizeof *snapshot);
    *snapshot = (Snapshot){timeline->now, timeline->frame, record->next_edit, record->next_note,
                           .calls = timeline->calls};
    for (unsigned part = 0; part < ZILCH_PART_COUNT; part++) {
        replace_part(&snapshot->parts[part], current_part(timeline, part));
    }
    for (size_t i = record->snapshot_count++; i > index; i--) {
        record->snapshots[i] = record->snapshots[i - 1];
    }
    record->snapshots[index] = snapshot;
    if (record->snapshot_count > MAX_SNAPSHOTS) {
        thin_snapshots(timeline);
    }
}

// Makes the present, which is between frames, the earliest time.
static void forget_the_past(Timeline *timeline)
{
    Record *record = timeline->record;
    while (record->snapshot_count > 0) {
        drop_snapshot(record, record->snapshot_count - 1);
    }
    buffer_truncate(&record->notes, 0);
    record->next_note = 0;
    timeline->earliest = timeline->now;
}

// ---- Edits

static void apply_edits(Timeline *timeline)
{
    Record *record = timeline->record;
    for (; record->next_edit < record->edit_count && record->edits[record->next_edit].time == timeline->now;
         record->next_edit++) {
        const Edit *edit = &record->edits[record->next_edit];
        if (edit->is_of_registers) {
            *inspect_registers(timeline->machine) = edit->registers;
        } else {
            inspect_poke(timeline->machine, edit->at, edit->value);
        }
    }
}

static void add_edit(Timeline *timeline, Edit edit)
{
    Record *record = timeline->record;
    while (record->snapshots[record->snapshot_count - 1]->time > timeline->now) {
        drop_snapshot(record, record->snapshot_count - 1);
    }
    buffer_truncate(record->journal.entries, *record->journal.next);
    buffer_truncate(&record->notes, record->next_note);
    buffer_truncate(&record->buttons, timeline->frame - record->first_frame + timeline->stepper.in_frame);
    edit.time = timeline->latest = timeline->now;
    record->edit_count = record->next_edit + 1;
    record->edits = memory_grow(record->edits, &record->edit_capacity, record->edit_count, sizeof edit);
    record->edits[record->next_edit] = edit;
    apply_edits(timeline);
}

void timeline_poke(Timeline *timeline, Address at, uint8_t value)
{
    add_edit(timeline, (Edit){.at = at, .value = value});
}

void timeline_set_registers(Timeline *timeline, const Z80Registers *registers)
{
    add_edit(timeline, (Edit){.is_of_registers = true, .registers = *registers});
}

// ---- Moving

uint8_t timeline_buttons(const Timeline *timeline, uint32_t frame)
{
    const Record *record = timeline->record;
    uint32_t index = frame - record->first_frame - 1;
    return index < record->buttons.size ? record->buttons.data[index] : 0;
}

// Gives the frame what it had the first time, if there was one. Returns its buttons.
static uint8_t begin_frame(Timeline *timeline, uint8_t buttons)
{
    Record *record = timeline->record;
    buffer_truncate(record->journal.entries, 0);
    *record->journal.next = 0;
    if (timeline->frame - record->first_frame == record->buttons.size) {
        buffer_append_u8(&record->buttons, buttons);
    } else {
        const uint8_t *note = record->notes.data + record->next_note;
        buffer_append(record->journal.entries, note + SIZE_FIELD, read_le32(note));
    }
    return timeline_buttons(timeline, timeline->frame + 1);
}

// At its end, or part way. Only the newest frame's journal can have grown.
static void leave_frame(Timeline *timeline)
{
    Record *record = timeline->record;
    const Buffer *entries = record->journal.entries;
    if (timeline->frame + 1 - record->first_frame == record->buttons.size) {
        buffer_truncate(&record->notes, record->next_note);
        buffer_append_le32(&record->notes, (uint32_t)entries->size);
        buffer_append(&record->notes, entries->data, entries->size);
    }
    record->next_note += SIZE_FIELD + entries->size;
}

const Step *timeline_step(Timeline *timeline, uint8_t buttons)
{
    Record *record = timeline->record;
    if (!timeline->stepper.in_frame) {
        buttons = begin_frame(timeline, buttons);
    }
    Step *step = &timeline->step;
    inspect_step(timeline->machine, &timeline->stepper, buttons, step);
    call_stack_follow(&timeline->calls, timeline->machine, step);
    bool is_new = ++timeline->now > timeline->latest;
    timeline->latest += is_new;
    if (step->ended_frame) {
        leave_frame(timeline);
    }
    if (step->ended_frame && ++timeline->frame % SNAPSHOT_INTERVAL == 0) {
        if (is_new && record->notes.size > MAX_NOTES_SIZE) {
            forget_the_past(timeline);
        }
        take_snapshot(timeline);
    }
    apply_edits(timeline);
    return step;
}

void timeline_rewind(Timeline *timeline, uint64_t time)
{
    Record *record = timeline->record;
    size_t count = snapshots_up_to(record, time);
    const Snapshot *snapshot = record->snapshots[count > 0 ? count - 1 : 0];
    if (timeline->stepper.in_frame) {
        leave_frame(timeline);
    }
    inspect_abandon_frame(&timeline->stepper);
    for (unsigned part = 0; part < ZILCH_PART_COUNT; part++) {
        if (snapshot->parts[part] != record->known[part] || !is_unchanged(timeline, part)) {
            timeline->machine.type->read_part(timeline->machine, part, snapshot->parts[part]->bytes);
            note_known(timeline, part, snapshot->parts[part]);
        }
    }
    timeline->now = snapshot->time;
    timeline->frame = snapshot->frame;
    timeline->calls = snapshot->calls;
    record->next_edit = snapshot->next_edit;
    record->next_note = snapshot->next_note;
    apply_edits(timeline);
}

void timeline_return_to_frame_start(Timeline *timeline)
{
    uint32_t frame = timeline->frame;
    if (timeline->stepper.in_frame) {
        for (timeline_rewind(timeline, timeline->now); timeline->frame < frame;) {
            timeline_step(timeline, 0);
        }
    }
}

void timeline_init(Timeline *timeline, Machine machine, uint32_t frame, TimelineJournal journal)
{
    memset(timeline, 0, sizeof *timeline);
    timeline->machine = machine;
    timeline->stepper.console = machine.console;
    timeline->frame = frame;
    timeline->record = memory_new(1, sizeof *timeline->record);
    timeline->record->journal = journal;
    timeline->record->first_frame = frame;
    take_snapshot(timeline);
}

void timeline_free(Timeline *timeline)
{
    Record *record = timeline->record;
    forget_the_past(timeline);
    for (unsigned part = 0; part < ZILCH_PART_COUNT; part++) {
        replace_part(&record->known[part], NULL);
    }
    buffer_free(&record->buttons);
    buffer_free(&record->notes);
    free(record->edits);
    free(record);
}
