// The web player. This checks what `zilch bundle` writes, and hands the rest to the scripts beside it.
#include <stdio.h>

#include "base/file.h"
#include "tests/support/games.h"
#include "tests/support/tally_game.h"
#include "tools/bundle/bundle.h"

#define MODULE TEST_BUILD_DIR "/players/web.wasm"

enum { SIZE_LIMIT = 150000 };

static const char *bundle(const char *form, ZilchBytes module, const char *title, Diagnostics *diag)
{
    test_write_text("players/web.html", form);
    Image icon = icon_default();
    Buffer page = {0};
    BundleGame game = {CODE(1, 2, 3), title, "it's", &icon};
    bool ok = bundle_web(&game, &(BundlePlayer){"players/web.wasm", module}, &page, diag);
    image_free(&icon);
    test_keep(page.data);
    return ok ? buffer_text(&page) : NULL;
}

TEST(a_title_is_never_markup_nor_a_mark)
{
    Diagnostics diag = {0};
    const char *page =
        bundle("{{title}}|{{id}}|{{other}}|{{game}}", CODE(0, 'a', 's', 'm'), "<b>\"&{{id}}", &diag);
    assert_contains(page, "&#60;b&#62;&#34;&#38;{{id}}|it&#39;s|{{other}}|eF5jZGIGAAANAAc=");
}

TEST(a_damaged_player_is_refused)
{
    Diagnostics diag = {0};
    assert_null(bundle("{{game}}", CODE(0, 'a'), "Title", &diag));
    assert_contains(buffer_text(&diag.text), "web.wasm: error: this is not a WebAssembly module");
    assert_null(bundle("<html>", CODE(0, 'a', 's', 'm'), "Title", &diag));
    assert_contains(buffer_text(&diag.text), "web.html: error: this page has no place for a game");
    assert_contains(buffer_text(&diag.text), "./dev build all");
    diag_free(&diag);
}

// The module and the page hold no sanitized code.
#ifndef __SANITIZE_ADDRESS__
static void need(const char *path, const char *reason)
{
    if (!file_exists(path)) {
        if (getenv("CI")) {
            fail_msg("%s", reason);
        }
        test_skip(reason);
    }
}

static void need_player(void)
{
    need(MODULE, "there is no web player, which `./dev build all` makes");
}

static void run_script(const char *script)
{
    Run run = test_run(WORDS("timeout", "400", "node", test_source_path(script), TEST_BUILD_DIR));
    if (run.status != 0) {
        fputs(run.out, stderr);
    }
    assert_succeeded(run);
}

TEST(the_module_and_a_whole_page_are_each_under_150_kb)
{
    need_player();
    assert_in_range(test_read(MODULE).size, 1, SIZE_LIMIT);
    test_write_tally_game("tally.pkg");
    assert_succeeded(ZILCH("bundle", "tally.pkg", "--target", "web", "-o", "tally.html"));
    assert_in_range(test_read("tally.html").size, 1, SIZE_LIMIT);
}

TEST(the_module_gives_the_one_result)
{
    need_player();
    test_need_program("node");
    run_script("tests/web/replays.js");
}

TEST(the_page_plays_in_chromium)
{
    need_player();
    test_need_program("node");
    test_need_program("chromium");
    need(test_source_path("node_modules/playwright-core"), "Playwright is missing, which `npm ci` installs");
    test_write_tally_game("tally.pkg");
    test_write_hasty_tally_game("hasty.pkg");
    run_script("tests/web/page.js");
}
#endif
