#include "tests/fuzz/fuzz.h"

#include <stdio.h>

#include "base/file.h"
#include "tools/project/asset_rom.h"
#include "tools/project/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics diag = {0};
    fuzz((ZilchBytes){data, size}, &diag);
    diag_free(&diag);
    return 0;
}

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

bool fuzz_explained(bool ok, const Diagnostics *diag)
{
    REQUIRE(ok || diag->errors > 0);
    return ok;
}

const char *fuzz_write(const char *name, ZilchBytes content)
{
    remove(name);  // some file systems flush a file that is written over
    FILE *file = fopen(name, "wb");
    REQUIRE(file && fwrite(content.data, 1, content.size, file) == content.size && fclose(file) == 0);
    return name;
}

ZilchBytes fuzz_read(const char *path)
{
    static Arena kept;
    Buffer content = {0};
    Diagnostics diag = {0};
    REQUIRE(file_read(path, SIZE_MAX / 2, &content, &diag));
    ZilchBytes copy = {(const uint8_t *)arena_string(&kept, (Span){buffer_text(&content), content.size}),
                       content.size};
    buffer_free(&content);
    return copy;
}

const Source *fuzz_text(const char *name, ZilchBytes input)
{
    static uint8_t *copy;
    static Source source;
    free(copy);
    copy = memory_new(input.size + 1, 1);
    memcpy(copy, input.data, input.size);
    source = source_from_bytes(name, (ZilchBytes){copy, input.size});
    return &source;
}

void fuzz_asset(const char *name, ZilchBytes input)
{
    bool is_map = path_has_extension(name, ".tmx .tmj");
    Assets assets = {0};
    Asset *asset = &LIST_ADD(&assets.memory, assets.list);
    *asset = (Asset){.path = fuzz_write(name, input),
                     .listed_path = name,
                     .name = "INPUT",
                     .kind = is_map ? ASSET_MAP : ASSET_PICTURE,
                     .settings = json_object()};
    if (fuzz_explained(is_map ? convert_map(asset) : convert_picture(asset), &asset->diag)) {
        AssetRom rom;
        fuzz_explained(asset_rom_make(&rom, &assets, 0, &asset->diag), &asset->diag);
        asset_rom_free(&rom);
    }
    assets_free(&assets);
}
