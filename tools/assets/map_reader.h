// What the readers of CSV, TMX and TMJ share: each walks its own syntax, and builds the map with these calls.
#ifndef ZILCH_TOOLS_ASSETS_MAP_READER_H
#define ZILCH_TOOLS_ASSETS_MAP_READER_H

#include "tools/assets/tile_map.h"

#define CELL_HEXAGONAL_TURN UINT32_C(0x10000000)  // a fourth flag in files, which a TileMap does not keep

// The attributes of an XML element or the members of a JSON object, which Tiled names alike.
typedef struct Fields {
    const void *holder;
    char *(*text)(const void *holder, const char *name);  // a new string; empty if there is no such field
} Fields;

// A tileset's own file and an object's template each become a map with nothing else.
typedef enum Document { DOCUMENT_MAP, DOCUMENT_TILESET, DOCUMENT_TEMPLATE } Document;

typedef struct MapReader {
    TileMap *map;
    const Source *source;
    Place place;  // what a message is about
    Diagnostics *diag;
    Document wanted;
    MapObject *owner;  // of the properties that come next

    Buffer group;  // the path of the groups that are open, each followed by a slash
    size_t group_starts[MAP_MAX_NESTING], group_depth;
    size_t shown_depth;                                 // how many of them, from the outermost, are visible
    Offset group_offsets[MAP_MAX_NESTING + 1], offset;  // within so many groups; of the latest layer

    // The layer being read: its finished chunks, and the cells of those and of the next, 4 bytes each.
    Area *chunks;
    Buffer cells;
    size_t chunk_count, finished_cells;

    size_t chunk_capacity, layer_capacity, image_layer_capacity, tileset_capacity;
    size_t described_capacity, object_capacity, object_layer_capacity, property_capacity, item_count;
    size_t shape_capacity, point_capacity;
    uint64_t map_cells;  // in the finished layers
} MapReader;

// Whatever returns false has reported why.
bool csv_parse(MapReader *reader);
bool tmx_parse(MapReader *reader, Span text);
bool tmj_parse(MapReader *reader);

// Reports a file that breaks its format's rules.
bool map_damaged(MapReader *reader, const char *cause);

// Reports XML or JSON that is not the kind of document that is wanted.
bool map_refuse_kind(MapReader *reader);

// `orientation` may be NULL.
bool map_check_orientation(MapReader *reader, const char *orientation);

bool map_begin_group(MapReader *reader, const char *name, bool visible);
void map_end_group(MapReader *reader);

// A new string for one more layer of any kind, or NULL if that is one too many.
char *map_new_layer_path(MapReader *reader, const char *name);

// A layer is made of chunks. That of a finite map has one, the size of the layer.
bool map_begin_layer(MapReader *reader, const char *name, bool visible);
bool map_end_layer(MapReader *reader);

// A chunk's cells come one by one and are then ended, or come whole as base64.
void map_add_cell(MapReader *reader, uint32_t cell);
bool map_end_chunk(MapReader *reader, Area area);
bool map_add_base64_chunk(MapReader *reader, Area area, Span text, const char *compression);

// ---- Tilesets and objects: map_items.c

// An image or a tile belongs to the last tileset, an object to the last object layer, and a property to the
// last object or tile.
bool map_add_tileset(MapReader *reader, Fields fields);
void map_set_tileset_image(MapReader *reader, Fields fields, const char *path_field, const char *key_field);
void map_set_tileset_offset(MapReader *reader, Fields fields);
bool map_describe_tile(MapReader *reader, Fields fields);
void map_set_tile_image(MapReader *reader, Fields fields, const char *path_field);
bool map_add_image_layer(MapReader *reader, Fields fields, const char *name, bool visible);
void map_set_layer_image(MapReader *reader, Fields fields, const char *path_field, const char *key_field);
bool map_add_object_layer(MapReader *reader, const char *name);
bool map_add_object(MapReader *reader, Fields fields);
bool map_add_property(MapReader *reader, Fields fields);

// A shape belongs to the last tile, as each object has its own already. The others are about the last shape.
bool map_add_shape(MapReader *reader, Fields fields);
void map_set_shape_kind(MapReader *reader, ShapeKind kind);
bool map_add_point(MapReader *reader, double x, double y);

void map_set_render_order(MapReader *reader, const char *order);

// Comes before a group or a layer of any kind begins. It takes the offset, and if the layer is `drawn`, notes
// what it has that a TileMap does not keep.
void map_note_looks(MapReader *reader, Fields fields, bool drawn);

// Of two MapObjects, for sorting.
int map_compare_ids(const void *first, const void *second);

void map_free_items(TileMap *map);

// ---- The end

bool map_finish(MapReader *reader);
void map_reader_free(MapReader *reader);

#endif
