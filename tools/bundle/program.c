// A game as a program for Linux or Windows: the player of players/shipped/, with its cargo.
#include <string.h>

#include "base/cargo.h"
#include "base/file.h"
#include "core/bytes.h"
#include "tools/bundle/bundle.h"
#include "tools/bundle/pe.h"
#include "tools/bundle/resources.h"

enum { MAX_NOTICES_SIZE = 1 << 20 };

static bool refuse_player(const BundlePlayer *player, Diagnostics *diag)
{
    diag_error(diag, place_file(player->path),
               "this player is damaged, or belongs to another version of Zilch");
    diag_help(diag, "`./dev build all` in Zilch's source folder makes it again");
    return false;
}

static bool reads_our_cargo(ZilchBytes player)
{
    for (size_t at = 0; at + sizeof cargo_signature <= player.size; at++) {
        if (memcmp(player.data + at, cargo_signature, sizeof cargo_signature) == 0) {
            return true;
        }
    }
    return false;
}

// The player's notices are in a file beside it.
static bool append_cargo(Buffer *file, const BundleGame *game, const BundlePlayer *player,
                         const char *notices_name, Diagnostics *diag)
{
    if (!reads_our_cargo(player->content)) {
        return refuse_player(player, diag);
    }
    char *path = path_beside(player->path, notices_name);
    Buffer notices = {0};
    bool ok = file_read(path, MAX_NOTICES_SIZE, &notices, diag);
    if (ok) {
        Image icon = icon_at_size(game->icon, CARGO_ICON_SIDE);
        cargo_append(file, &(Cargo){game->package, game->title, game->id, buffer_text(&notices),
                                    (const uint8_t *)icon.colours});
        image_free(&icon);
    }
    buffer_free(&notices);
    free(path);
    return ok;
}

bool bundle_linux(const BundleGame *game, const BundlePlayer *player, Buffer *file, Diagnostics *diag)
{
    buffer_append(file, player->content.data, player->content.size);
    return append_cargo(file, game, player, "linux-notices.txt", diag);
}

bool bundle_windows(const BundleGame *game, const BundlePlayer *player, Buffer *file, Diagnostics *diag)
{
    // Those that Windows shows, at every scale of the screen.
    static const uint32_t sizes[] = {16, 24, 32, 48, 64, 96, 128, 256};
    enum { ICONS = COUNT_OF(sizes), CARGO = ICONS, ICON_GROUP, VERSION, MANIFEST, COUNT };
    PeResource resources[COUNT] = {
        [CARGO] = {.type = RESOURCE_DATA, .id = CARGO_RESOURCE_ID},
        [ICON_GROUP] = {.type = RESOURCE_ICON_GROUP, .id = 1},
        [VERSION] = {.type = RESOURCE_VERSION, .id = 1},
        [MANIFEST] = {.type = RESOURCE_MANIFEST, .id = 1},
    };
    resources_make_icons(resources, &resources[ICON_GROUP].content, game->icon, sizes, ICONS);
    resources_make_version(&resources[VERSION].content, game->title);
    resources_make_manifest(&resources[MANIFEST].content);

    buffer_append(file, player->content.data, player->content.size);
    bool ok = append_cargo(&resources[CARGO].content, game, player, "windows-notices.txt", diag) &&
              (pe_add_resources(file, resources, COUNT) || refuse_player(player, diag));
    for (size_t i = 0; i < COUNT; i++) {
        buffer_free(&resources[i].content);
    }
    return ok;
}
