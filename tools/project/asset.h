// One file of a project's assets, and the parts that it is converted into: docs/projects.md, "Assets".
//
// A file is converted without regard to any other asset, so files are converted side by side and the results
// are kept between builds. What they share, palettes and banks, is settled afterwards: see asset_rom.h.
#ifndef ZILCH_PROJECT_ASSET_H
#define ZILCH_PROJECT_ASSET_H

#include "tools/assets/file_reader.h"
#include "tools/assets/palette.h"
#include "tools/assets/tiled_scene.h"
#include "tools/project/manifest.h"

enum {
    LAYER_CELLS = 32,  // the side of a name table
    ATTRIBUTE_VISIBLE = 0x80,
    ATTRIBUTE_NEXT_BANK = 0x10,
    ATTRIBUTE_PALETTE = 0x0F,
};

// Beside each is what its `table` holds. Attributes there have the number of one of the part's own palettes.
typedef enum PartKind {
    PART_SPRITE,     // for each frame: which of the different frames it is, and its attribute
    PART_ANIMATION,  // the frame for each tick
    PART_PICTURE,    // an image or a map; for each cell: its name and attribute
    PART_PAGE,       // the same, for a piece of the picture before it, whose palettes it uses
    PART_TILES,      // nothing
    PART_GRID,       // for each cell of a map's layer: its tile, in 16 bits
    PART_OBJECTS,    // nothing; the map's objects follow it
    PART_OBJECT,     // nothing; its properties follow it
    PART_PROPERTY,   // nothing
    PART_BYTES,      // a song, a sound or data
    PART_YYCHR,      // the badge library's patterns, colours or palettes
    PART_WORLD,      // its banks: see tools/world/console.h. Its regions, changes and objects follow.
    PART_REGIONS,    // a world's
    PART_CHANGE,     // a block of a world's cells, as they are after it
} PartKind;

typedef struct PartFacts {
    PartKind kind;
    int x, y, width, height;      // in pixels
    int columns, rows;            // of cells
    int count;                    // of frames, tiles or objects; of a world's palette slots
    int value;                    // of a property; an object's tile
    int page_step, pages_across;  // of a picture that is in `count` pages, which begin so many pixels apart
    bool loops;                   // of an animation
    bool covers_screen;           // of a picture
    bool in_strips;               // a picture has a bank of patterns for every 8 rows: the 1024-pattern mode
} PartFacts;

typedef struct Part {
    PartFacts facts;
    Buffer label, type;  // the author's words: a tag's, a layer's or an object's name, and an object's type
    Buffer table;
    Buffer palettes;          // Palette after Palette
    Buffer patterns, owners;  // for each pattern: its bytes, and which of the palettes they are for
} Part;

// A file that was read, as it then was.
typedef struct AssetInput {
    Buffer path;
    uint32_t size, checksum;
} AssetInput;

typedef struct Asset {
    const char *path;         // from the current folder
    const char *listed_path;  // from the project's
    const char *name;         // an identifier, without the kind
    AssetKind kind;
    json_t *settings;
    uint16_t background;

    Part *parts;
    AssetInput *inputs;
    size_t part_count, part_capacity, input_count, input_capacity;
    Diagnostics diag;  // its own, as it is converted on any thread
    bool converted, from_cache;
} Asset;

typedef struct Assets {
    LIST_OF(Asset) list;  // in order of path
    Arena memory;
} Assets;

// ---- asset_list.c

// Finds the assets, and gives each its kind, name and settings. Folders that it looks in are added to
// `visited`, in the memory of `assets`.
bool assets_list(Assets *assets, const Manifest *manifest, Strings *visited, Diagnostics *diag);
void assets_free(Assets *assets);

// ---- asset_cache.c

// Fills in the parts from a file that `asset_cache_store` wrote, if the inputs and `stamp` are as they were.
bool asset_cache_load(Asset *asset, const char *cache_path, const char *stamp);
void asset_cache_store(Asset *asset, const char *cache_path, const char *stamp);

// These read a file as base/file.h does, and make it one of the asset's inputs.
bool asset_read(Asset *asset, const char *path, size_t limit, Buffer *content);
bool asset_read_text(Asset *asset, const char *path, size_t limit, Buffer *content, Source *source);

// For a file that is missing, so that a watcher sees it come.
AssetInput *asset_add_input(Asset *asset, const char *path);

// The part stays where it is until the next is added.
Part *asset_add_part(Asset *asset, PartKind kind, Span label);
void asset_forget(Asset *asset);

// ---- Conversion. Whatever returns false has reported why, in the asset's own diagnostics.

// Converts all of them, on every processor. `stamp` tells this Zilch from others.
bool assets_convert(Assets *assets, const char *cache_folder, const char *stamp, Diagnostics *diag);

bool convert_picture(Asset *asset);
bool convert_map(Asset *asset);

// If its colours do not fit, a picture that shows where is written beside the cache's folder.
bool convert_console_world(Asset *asset, const char *cache_folder);

// Adds the parts of a map's objects.
void convert_objects(Asset *asset, const PlacedObject *objects, size_t count);

// Reads files as inputs of the asset.
FileReader asset_file_reader(Asset *asset);

// A picture that is drawn a row of cells at a time, as a map may be too large to draw whole.
typedef struct Scenery {
    int64_t width, height;
    void (*draw)(const void *context, Drawing *band, int top);  // the band starts clear
    const void *context;
    bool in_front;  // it is meant for FG
} Scenery;

bool convert_scenery(Asset *asset, const Scenery *scenery);

// Reports that a drawing, which `what` describes, has more colours than a palette.
bool convert_refuse_colours(Asset *asset, const Drawing *drawing, const char *what);

// Gives a part its palettes, and says in `homes` which serves each need. Reports if there are too many.
bool convert_fit_palettes(Asset *asset, Part *part, const Palette *needs, size_t count, ZeroUse zero,
                          uint8_t *homes);

// Adds a drawing of whole tiles to a part's patterns.
void convert_add_patterns(Part *part, const Drawing *drawing, uint8_t home);

static inline int cells_for(int pixels)
{
    return (pixels + TILE_SIZE - 1) / TILE_SIZE;
}

// How far a side of a picture can scroll.
static inline int excess_over(int size, int screen)
{
    return size > screen ? size - screen : 0;
}

static inline const Palette *part_palettes(const Part *part)
{
    return (const Palette *)(const void *)part->palettes.data;
}

static inline size_t part_palette_count(const Part *part)
{
    return part->palettes.size / sizeof(Palette);
}

// Whether a picture fits a name table. Its table then is one, with the picture's corner in cell (1, 1).
static inline bool part_is_small(const PartFacts *facts)
{
    return facts->kind == PART_PICTURE && facts->columns <= LAYER_CELLS && facts->rows <= LAYER_CELLS;
}

#endif
