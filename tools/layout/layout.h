// A map of video memory, from a file: docs/layouts.md. sdk/layout.schema.json says what the file may hold.
//
// It is read, then placed, then checked; a layout that has been placed can be drawn even if it fails.
// Positions and sizes are kept in bytes from the memory's start, whatever unit the file counts in.
#ifndef ZILCH_LAYOUT_LAYOUT_H
#define ZILCH_LAYOUT_LAYOUT_H

#include <jansson.h>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "tools/layout/scenes.h"

// Every file that is made from a layout has this in its first line, by which it is told from a person's own.
#define LAYOUT_MARK "Made by zilch layout"

enum {
    LAYOUT_FORMAT = 1,
    LAYOUT_MAX_FILE_SIZE = 1 << 20,
    LAYOUT_MAX_MEMORIES = 32,
    LAYOUT_MAX_REGIONS = 4096,  // with parts, overlays, sheets and objects
    LAYOUT_MAX_NESTING = 8,
    LAYOUT_MAX_NAME = 100,
    LAYOUT_MAX_NUMBER = INT32_MAX,
    LAYOUT_MAX_SIDE = 64,          // of a rectangle, and of a memory's row
    LAYOUT_MAX_GRID = 1024,        // the units of a memory with rows
    LAYOUT_MAX_GRID_SHEETS = 256,  // and its sheets and objects
    LAYOUT_MAX_LOADED_SHEETS = 32  // as in sdk/lib/patterns
};

// A value of the file. One that was left out is zeroed.
typedef struct Written {
    json_t *value;
    Span key, text;
} Written;

typedef LIST_OF(Written) WrittenList;

// One of a project's assets, by the name that code knows it by.
typedef struct LayoutAsset {
    const char *name, *path;
    int64_t bytes;              // of its patterns or data; for a sprite, of one frame
    int columns, rows, frames;  // of a sprite
} LayoutAsset;

typedef struct LayoutAssets {
    LIST_OF(LayoutAsset) list;
    json_t *numbers, *files;  // for every constant of assets.h: its value, and any file that it comes from
} LayoutAssets;

typedef enum Stage { STAGE_UNKNOWN, STAGE_UNDER_WAY, STAGE_KNOWN, STAGE_FAILED } Stage;

typedef struct Region Region;

// A number that is worked out when it is first needed.
typedef struct Figure {
    Stage stage;
    int64_t value;
    const Region *grower;  // the growing region whose worst case it follows from, if any
} Figure;

// What a figure was worked out from, so that a message can name the files whose sizes are behind it.
typedef struct Basis {
    LIST_OF(struct Basis *) others;
    const char *file;      // an asset that it reads itself, or NULL
    const Region *region;  // whose figure it is; NULL for a variable's
    unsigned last_visit;
} Basis;

typedef struct Variable {
    const char *name;
    Written written;
    Figure figure;
    Basis basis;
} Variable;

typedef struct Stretch {
    int64_t start, end;
} Stretch;

typedef enum RegionRole { ROLE_REGION, ROLE_PART, ROLE_OVERLAY, ROLE_SHEET, ROLE_OBJECT } RegionRole;

typedef LIST_OF(Region *) Regions;

typedef struct LayoutMemory {
    const char *name, *identifier;
    const char *unit, *units;  // "tile" and "tiles"
    Span span;
    Written written_size, written_address;
    int64_t unit_bytes, size, address;
    int row;  // in units; 0 if sprites are plain runs
    bool has_bytes, holds_assets, is_pattern_bank;
    Regions regions;  // all of them, each before what it holds
    size_t sheet_count, object_count;
} LayoutMemory;

struct Region {
    RegionRole role;
    const char *name, *path, *identifier, *about;  // "cursor", "face.menu.cursor", "VRAM_FACE_MENU_CURSOR"
    Span span;
    LayoutMemory *memory;
    Region *holder, *previous;  // the region or part that it follows unless it says where it goes
    Regions parts, overlays, sheets, objects;

    Written at, address, offset, beside, until, written_size, max, align, written_asset;
    Written count, max_sheets, segment;
    WrittenList after, before, borrows;
    Scenes listed, excepted;
    bool lists_scenes, is_gap, is_pool, has_sheets;
    int columns, rows;  // of a rectangle or a frame; 0 for a plain run
    size_t index;       // in the layout's regions
    size_t number;      // among those that are listed with it; for a sheet, among all of its memory's

    Scenes live, overlaid;  // the second has those in which an overlay takes it or a part of it
    const LayoutAsset *asset;
    Basis start_basis, size_basis;
    Figure start, size;  // a rectangle's size reaches from its first unit to its last
    int64_t copies;      // a sheet's frames, or the number of a pool's objects
    int64_t alignment, segment_size, most_sheets;
    LIST_OF(Stretch) stretches;  // what it takes up, in order
};

// A stretch that two regions both want.
typedef struct Clash {
    const Region *first, *second;
    Stretch stretch;
    Scenes scenes;
} Clash;

typedef struct LayoutOptions {
    const char *const *settings;  // each is NAME=VALUE
    size_t setting_count;
    // Called when the file first names something that may be an asset. It may be NULL, or return NULL.
    const LayoutAssets *(*find_assets)(void *context);
    void *context;
    bool shares_names_with_assets;  // so no constant may have the name of one of theirs
} LayoutOptions;

typedef struct Layout {
    LayoutOptions options;
    Diagnostics *diag;
    const char *title;
    LIST_OF(const char *) scene_names;
    LIST_OF(LayoutMemory *) memories;
    LIST_OF(Variable) variables;
    Regions regions;
    json_t *region_numbers, *variable_numbers;  // by identifier, and by name
    json_t *choices;                            // each option's value
    LIST_OF(Clash) clashes;
    const LayoutAssets *assets;
    bool asked_for_assets, is_placed, has_passed;
    int depth;     // of the working out that is under way
    Basis *basis;  // of the innermost figure of that

    Buffer content;
    Source source;
    json_t *root;
    Arena arena;
} Layout;

// Reads, places and checks a file. Free the layout even after a failure.
bool layout_load(Layout *layout, const char *path, const LayoutOptions *options, Diagnostics *diag);
void layout_free(Layout *layout);

// ---- These need a layout that `is_placed`.

typedef struct FreeSpace {
    int64_t total;
    Stretch longest;
} FreeSpace;

// Fills in an entry for each scene. Only whole units count.
void layout_free_space(const Layout *layout, const LayoutMemory *memory, FreeSpace *spaces);

// Appends a table of that for each memory.
void layout_report(Layout *layout, Buffer *out);

void layout_draw(Layout *layout, Buffer *svg);

// ---- This needs one that has passed.

typedef enum LayoutLanguage { LAYOUT_C, LAYOUT_ASSEMBLY, LAYOUT_EQU } LayoutLanguage;

void layout_write_constants(Layout *layout, LayoutLanguage language, Buffer *out);

#endif
