// zilch csv2bin: a layer of a map into a byte for each cell.
#include "base/output_set.h"
#include "cli/command.h"
#include "cli/source_guard.h"
#include "tools/assets/name_table.h"

static const TileLayer *choose_layer(const TileMap *map, const char *name, const char *path,
                                     Diagnostics *diag)
{
    if (map->layer_count == 0) {
        diag_error(diag, place_file(path), "the map has no tile layer");
        diag_help(diag, "add one in Tiled, under Layer > New > Tile Layer");
        return NULL;
    }
    if (name) {
        return tile_map_find_layer(map, name, path, diag);
    }
    if (map->layer_count > 1) {
        diag_warning(diag, place_file(path),
                     "the map has %zu tile layers; only the lowest, \"%s\", is written", map->layer_count,
                     map->layers[0].path);
        diag_help(diag, "--layer NAME chooses one");
    }
    return &map->layers[0];
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *input = arguments->operands[0], *names_path = arguments->operands[1];
    const char *attributes_path = arguments_value(arguments, "--attributes");
    if (arguments->operand_count > 2) {
        diag_warning(diag, NOWHERE, "csv2bin ignores the arguments from \"%s\" on", arguments->operands[2]);
    }
    TileMap map;
    if (!check_outputs((const char *[]){names_path, attributes_path}, 2, &input, 1, diag) ||
        !check_not_source(names_path, SOURCE_NONE, arguments->command, diag) ||
        !check_not_source(attributes_path, SOURCE_NONE, arguments->command, diag) ||
        !tile_map_read(&map, input, diag)) {
        return EXIT_FAILURE;
    }
    const TileLayer *layer = choose_layer(&map, arguments_value(arguments, "--layer"), input, diag);
    Buffer names = {0}, attributes = {0};
    bool ok =
        layer && name_table_append(&names, attributes_path ? &attributes : NULL, &map, layer, input, diag);
    if (ok) {
        OutputSet outputs = {0};
        output_set_add(&outputs, names_path, buffer_bytes(&names), diag);
        output_set_add(&outputs, attributes_path, buffer_bytes(&attributes), diag);
        ok = output_set_commit(&outputs, diag);
    }
    tile_map_free(&map);
    buffer_free(&names);
    buffer_free(&attributes);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--layer", "NAME", "take this tile layer, or GROUP/NAME (default: the lowest)", NULL},
    {"--attributes", "FILE", "also write each cell's attribute: whether it is visible, and its flips", NULL},
    {0},
};

const Command command_csv2bin = {
    .name = "csv2bin",
    .summary = "Turn a CSV, TMX or TMJ map into tile numbers",
    .usage = "MAP OUT.bin [options]",
    .description = "Writes a byte for each cell, in rows from the top left: its tile's number, modulo 256.\n"
                   "An empty cell gives 0.",
    .example = "zilch csv2bin town.tmx town.bin --layer ground --attributes town-attributes.bin",
    .options = options,
    .min_operands = 2,
    .max_operands = ANY_NUMBER,
    .run = run,
};
