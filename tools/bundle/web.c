// A game as one HTML file: players/web/page.html, with the places that it marks as {{name}} filled in.
#include <zlib.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/bundle/bundle.h"

enum {
    ICON_SIZE = 64,
    // A larger game is mostly recorded sound, which takes long to deflate and hardly shrinks.
    MAX_DEFLATED_SIZE = 4 << 20,
};

static void append_base64(Buffer *page, ZilchBytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *out = buffer_extend(page, (bytes.size + 2) / 3 * 4);
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t left = bytes.size - at;
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (i < left ? bytes.data[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            *out++ = (uint8_t)(i <= left ? digits[group >> (18 - 6 * i) & 63] : '=');
        }
    }
}

static void append_packed(Buffer *page, ZilchBytes bytes)
{
    uLongf size = compressBound(bytes.size);
    uint8_t *packed = memory_new(size, 1);
    int level = bytes.size > MAX_DEFLATED_SIZE ? Z_NO_COMPRESSION : 4;
    // With room for the worst case, only an allocation can fail.
    memory_checked(compress2(packed, &size, bytes.data, bytes.size, level) == Z_OK ? packed : NULL);
    append_base64(page, (ZilchBytes){packed, size});
    free(packed);
}

// Fit for an element's text and for an attribute in quotes.
static void append_icon(Buffer *page, const Image *icon)
{
    Buffer png = {0};
    icon_encode_png(icon, ICON_SIZE, &png);
    append_base64(page, buffer_bytes(&png));
    buffer_free(&png);
}

static bool take(const char **text, const char *mark)
{
    bool found = strncmp(*text, mark, strlen(mark)) == 0;
    *text += found ? strlen(mark) : 0;
    return found;
}

// In one pass, so that a mark within a title stays text. Returns whether there was a place for the game.
static bool fill_in(const char *form, const BundleGame *game, ZilchBytes module, Buffer *page)
{
    bool has_game = false;
    while (*form) {
        if (take(&form, "{{title}}")) {
            buffer_append_markup(page, span_of(game->title));
        } else if (take(&form, "{{id}}")) {
            buffer_append_markup(page, span_of(game->id));
        } else if (take(&form, "{{icon}}")) {
            append_icon(page, game->icon);
        } else if (take(&form, "{{module}}")) {
            append_packed(page, module);
        } else if (take(&form, "{{game}}")) {
            append_packed(page, game->package);
            has_game = true;
        } else {
            buffer_append(page, form++, 1);
        }
    }
    return has_game;
}

bool bundle_web(const BundleGame *game, const BundlePlayer *player, Buffer *file, Diagnostics *diag)
{
    static const uint8_t signature[] = {0, 'a', 's', 'm'};
    char *path = path_beside(player->path, "web.html");
    Buffer form = {0};
    bool ok = file_read(path, BUNDLE_MAX_PLAYER, &form, diag);
    if (ok && (player->content.size < sizeof signature ||
               memcmp(player->content.data, signature, sizeof signature) != 0)) {
        ok = diag_error(diag, place_file(player->path), "this is not a WebAssembly module");
    }
    if (ok && !fill_in(buffer_text(&form), game, player->content, file)) {
        ok = diag_error(diag, place_file(path), "this page has no place for a game");
    }
    if (!ok) {
        diag_help(
            diag,
            "delete web.wasm and web.html, and `./dev build all` in Zilch's source folder makes them anew");
    }
    buffer_free(&form);
    free(path);
    return ok;
}
