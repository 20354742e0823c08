// Tiled's maps, tilesets and templates, and CSV, through to a game's ROM and to a world.
// Seeds: tests/data/assets/*.tm[xj] tests/data/assets/*.tsx tests/data/assets/*.csv tests/fuzz/seeds/*.tm[xj]
// Words: tools/assets/tm[xj].c tools/assets/map_*.c
#include "base/file.h"
#include "tests/fuzz/fuzz.h"
#include "tools/assets/tile_map.h"
#include "tools/world/console.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    if (!file_exists("ref.png")) {
        fuzz_write("tiles.tsx", fuzz_read(TEST_SOURCE_DIR "/tests/data/assets/tiles.tsx"));
        fuzz_write("ref.png", fuzz_read(TEST_SOURCE_DIR "/tests/data/assets/ref.png"));
    }
    fuzz_asset("input.tmx", input);

    World world;
    WorldOptions options = {.limits = world_console_limits};
    if (fuzz_explained(world_convert(&world, "input.tmx", &options, diag), diag)) {
        world_free(&world);
    }

    static const char user[] =
        "<map width='1' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='input.tmx'/>"
        "<layer width='1' height='1'><data encoding='csv'>1</data></layer></map>";
    fuzz_asset("user.tmx", (ZilchBytes){(const uint8_t *)user, sizeof user - 1});

    TileMap map;
    if (fuzz_explained(object_template_parse(&map, fuzz_text("input.tx", input), diag), diag)) {
        tile_map_free(&map);
    }
}
