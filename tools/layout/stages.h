// What the stages of tools/layout ask of each other. Whatever returns false or NULL has reported why.
#ifndef ZILCH_LAYOUT_STAGES_H
#define ZILCH_LAYOUT_STAGES_H

#include <assert.h>

#include "base/json_reader.h"
#include "tools/layout/layout.h"

bool layout_read(Layout *layout);
bool layout_place(Layout *layout);
void layout_check(Layout *layout);
void layout_check_constants(Layout *layout);

// ---- read.c and read_regions.c

typedef struct Reading {
    Layout *layout;
    json_t *options;       // each one's list of values
    json_t *scene_sets;    // for each scene and group, a list of scene numbers
    LayoutMemory *memory;  // that is being read
    Region *region;        // likewise
} Reading;

#define AMOUNT_WANTED "a whole number, or a sum in quotes such as \"0x200\", \"6 * 6\" or \"640 bytes\""

// Takes an amount, or from a choice of them the one that the options select. Returns false, with no message,
// for another kind of value.
bool read_amount(const JsonMember *member, Written *amount);

// Whatever has an order is a list of objects, each with a "name": no object's order of keys means anything.
bool is_item_list(const JsonMember *member);

// Gives an item's name, and moves its span there. Returns `prefix` with the name after it, as an identifier.
const char *read_item_name(JsonMember *item, const char *prefix, const char **name);

// These take a name or a list of names, and return false with no message for anything else.
bool read_names(const JsonMember *member, WrittenList *names);
bool read_scene_set(const JsonMember *holder, Scenes *scenes);

void read_regions(const JsonMember *memory);

// ---- amounts.c

// Works out an amount in bytes, or with no memory as a plain number. Names of regions are sought from `scope`
// outward. In an address, plain numbers are bytes.
typedef struct AmountContext {
    const LayoutMemory *memory;
    const Region *scope;
    bool is_address;
} AmountContext;

Figure amount_value(Layout *layout, Written amount, AmountContext context);
Figure variable_value(Layout *layout, Variable *variable, Span asker);

// Enters one more step of working out, which `layout->depth--` leaves; or reports that there are too many.
bool layout_descend(Layout *layout, Span span);

// Records that the figure under way, if any, follows from another.
void layout_rest_on(Layout *layout, Basis *basis);

// The first is quiet. The second reports at `span`.
Region *layout_seek_region(const Layout *layout, AmountContext context, Span name);
Region *layout_find_region(Layout *layout, AmountContext context, Span name, Span span);

// NULL, with no message, if there is no project.
const LayoutAssets *layout_assets(Layout *layout);

// ---- place.c

// `asker` is the text that wants to know, for when the answer would depend on itself.
Figure region_start(Layout *layout, Region *region, Span asker);
Figure region_size(Layout *layout, Region *region, Span asker);
Figure region_end(Layout *layout, Region *region, Span asker);

// ---- pack.c

typedef struct Packing {
    int64_t size;  // from the start to the end of the last
    size_t count;  // of sheets or kinds of object
} Packing;

// Packs a region's sheets, or its pool's objects, as they are in a scene. In a memory with rows, `owners` may
// be given: it gets the sheet or object of each unit that one takes.
Packing region_pack(const Region *region, size_t scene, int64_t start, const Region **owners);

// ---- words.c. The results last as long as the layout.

const char *words_format(Layout *layout, const char *format, ...) PRINTF_LIKE(2);
const char *words_size(Layout *layout, const LayoutMemory *memory, int64_t bytes);  // "36 tiles"
const char *words_taken(Layout *layout, const Region *region);                      // "2 x 2 tiles, 4 times"
const char *words_position(Layout *layout, const LayoutMemory *memory, int64_t bytes);  // "0x1D0"
const char *words_stretch(Layout *layout, const LayoutMemory *memory, Stretch stretch);
const char *words_scenes(Layout *layout, Scenes scenes);  // "in scenes "a" and "b""
const char *words_settings(Layout *layout);               // "cap=375, tables=page", or ""

// In columns of a fixed-width font, in which Chinese, Japanese and Korean take two.
size_t words_width(Span text);

static inline Place layout_place_of(const Layout *layout, Span span)
{
    return span.start ? place_in(&layout->source, span) : NOWHERE;
}

static inline Stretch region_stretch(const Region *region)
{
    return (Stretch){region->start.value, region->start.value + region->size.value};
}

// Sheets and objects have a size, but no place until the game runs.
static inline bool region_has_place(const Region *region)
{
    return region->role != ROLE_SHEET && region->role != ROLE_OBJECT;
}

static inline bool region_is_rectangle(const Region *region)
{
    return region->memory->row && region->columns;
}

static inline const Region *region_outermost(const Region *region)
{
    while (region->holder) {
        region = region->holder;
    }
    return region;
}

// Where the names that a region gives are sought.
static inline AmountContext region_context(const Region *region)
{
    return (AmountContext){region->memory, region->holder, false};
}

// The region within which this one must keep clear of others, or NULL for the memory. An overlay stands
// beside what it overlays, and what is in a gap stands beside whatever has the gap.
const Region *region_room(const Region *region);

static inline int64_t round_up(int64_t value, int64_t step)
{
    assert(step > 0);
    return (value + step - 1) / step * step;
}

#endif
