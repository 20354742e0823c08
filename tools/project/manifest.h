// Reads and checks zilch.json: docs/projects.md, "The manifest". sdk/zilch.schema.json says the same.
#ifndef ZILCH_PROJECT_MANIFEST_H
#define ZILCH_PROJECT_MANIFEST_H

#include <jansson.h>

#include "base/arena.h"
#include "base/diagnostics.h"

#define MANIFEST_NAME "zilch.json"

enum { MANIFEST_FORMAT = 1, MANIFEST_MAX_SIZE = 1 << 20, SPRITE_MAX_SIDE = 128, SPRITE_MAX_FRAMES = 256 };

typedef enum AssetKind {
    ASSET_SPRITE,
    ASSET_IMAGE,
    ASSET_FONT,
    ASSET_TILES,
    ASSET_MAP,
    ASSET_SONG,
    ASSET_SOUND,
    ASSET_DATA,
    ASSET_PATTERNS,  // these three are the badge library's
    ASSET_COLOURS,
    ASSET_PALETTES,
    ASSET_WORLD,
    ASSET_ACTOR,  // a sprite whose palettes are loaded as they are needed
    ASSET_IGNORED,
    ASSET_PICTURE,  // a sprite or an image, as its content will tell
} AssetKind;

// The words of the "kind" setting, by AssetKind.
extern const char *const asset_kind_names[ASSET_PICTURE];

typedef enum ProjectMachine { MACHINE_CONSOLE, MACHINE_GBC, MACHINE_OLED, MACHINE_OLED_32K } ProjectMachine;

// A path or a pattern, from the project's folder. A default has no span in its place.
typedef struct Listed {
    const char *path;
    Place place;
} Listed;

typedef LIST_OF(Listed) Listing;

typedef struct SettingsRule {
    Listed files;
    json_t *settings;  // they have been checked
} SettingsRule;

typedef struct Manifest {
    const char *folder;
    ProjectMachine machine;
    Listing sources, assets;
    Listed layout;  // its path is NULL unless the manifest gives one
    Strings include_folders, defines, c_flags;
    uint16_t background;
    const char *title, *id,
        *icon;  // for `zilch bundle`, or NULL; the icon's path starts from the current folder
    LIST_OF(SettingsRule) rules;

    Buffer content;
    Source source;
    json_t *root;
    Arena memory;
} Manifest;

// Reports a folder that has no manifest.
bool project_check_folder(const char *folder, Diagnostics *diag);

// Free the manifest even after a failure.
bool manifest_read(Manifest *manifest, const char *folder, Diagnostics *diag);
void manifest_free(Manifest *manifest);

// Where a path that starts from the project's folder is, from the current one.
const char *project_path(Arena *arena, const char *folder, const char *path);

#endif
