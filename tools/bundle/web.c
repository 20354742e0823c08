// A game as one HTML file.
#include "tools/bundle/bundle.h"

bool bundle_web(const BundleGame *game, const BundlePlayer *player, Buffer *file, Diagnostics *diag)
{
    (void)game;
    (void)file;
    return diag_error(diag, place_file(player->path), "this Zilch cannot bundle for the web");
}
