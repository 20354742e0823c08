// zilch.json, and the player's settings.
// Seeds: examples/c/*/zilch.json tests/fuzz/seeds/zilch.json tests/fuzz/seeds/settings.json
// Words: tools/project/manifest.c players/desktop/settings.c players/desktop/bindings.c
#include "players/desktop/settings.h"
#include "tests/fuzz/fuzz.h"
#include "tools/project/manifest.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    fuzz_write(MANIFEST_NAME, input);
    Manifest manifest;
    fuzz_explained(manifest_read(&manifest, ".", diag), diag);
    manifest_free(&manifest);

    Settings settings;
    settings_load(&settings, MANIFEST_NAME, diag);
    settings_free(&settings);
}
