// A layout: read, checked, drawn and written out.
// Seeds: examples/mega-drive-layout/vram.json examples/swarm/layout.json tests/data/layout/guide.json
// Words: tools/layout/read.c tools/layout/read_regions.c tools/layout/amounts.c
#include "tests/fuzz/fuzz.h"
#include "tools/layout/layout.h"

static const LayoutAssets *find_assets(void *context)
{
    static LayoutAsset list[] = {{"SPRITE_BAT", "bat.png", 192, 3, 2, 4},
                                 {"SPRITE_BIRD", "bird.png", 288, 3, 3, 5},
                                 {"TILES_CAVE", "cave.png", 2048, 0, 0, 0}};
    LayoutAssets *assets = context;
    assets->list.items = list;
    assets->list.count = sizeof list / sizeof list[0];
    return assets;
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    LayoutOptions options = {.find_assets = find_assets, .context = &(LayoutAssets){0}};
    Layout layout;
    Buffer out = {0};
    if (fuzz_explained(layout_load(&layout, fuzz_write("layout.json", input), &options, diag), diag)) {
        layout_write_constants(&layout, LAYOUT_C, &out);
    }
    if (layout.is_placed) {
        layout_report(&layout, &out);
        layout_draw(&layout, &out);
    }
    buffer_free(&out);
    layout_free(&layout);
}
