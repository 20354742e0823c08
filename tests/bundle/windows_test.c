// A shipped game for Windows, as binutils reads it and under Wine. tests/desktop/shipped_test.c looks at its
// window.

#include "tests/bundle/shipping.h"

#define SAVES "Пользователь é/zilch/games/" HARD_TITLE "/"

TEST(it_has_its_title_icon_and_notices_and_needs_only_the_system)
{
    need_windows_player();
    test_need_program("x86_64-w64-mingw32-windres");
    write_counting_game("a.pkg");
    const char *icon_path = test_source_path("tests/data/assets/ref.png");
    assert_succeeded(ZILCH("bundle", "a.pkg", "--target", "windows", "--title", "船 \"2\"", "--icon",
                           icon_path, "-o", "a.exe"));
    Run script = test_run(WORDS("x86_64-w64-mingw32-windres", "-i", "a.exe", "-O", "rc"));
    assert_succeeded(script);
    assert_contains(script.out, "\"ProductName\", L\"\\x8239 \"\"2\"\"\"");
    assert_contains(script.out, "RT_GROUP_ICON");
    assert_succeeded(test_run(WORDS("grep", "-q", "Sam Lantinga", "a.exe")));

    Run libraries = test_run(
        WORDS("sh", "-c",
              "x86_64-w64-mingw32-objdump -p a.exe | awk '/DLL Name/ { print tolower($3) }' | sort | xargs"));
    assert_string_equal(libraries.out,
                        "advapi32.dll gdi32.dll imm32.dll kernel32.dll msvcrt.dll ole32.dll oleaut32.dll "
                        "setupapi.dll shell32.dll user32.dll version.dll winmm.dll\n");
}

TEST(a_truncated_player_is_refused)
{
    need_windows_player();
    write_counting_game("a.pkg");
    assert_succeeded(test_run(WORDS("cp", ZILCH_PROGRAM, "zilch")));
    ZilchBytes player = test_read(WINDOWS_PLAYER);
    test_write("players/windows.exe", player.data, player.size - 1);
    test_write_text("players/windows-notices.txt", "");
    assert_refused(test_run(WORDS("./zilch", "bundle", "a.pkg", "--target", "windows", "-o", "a.exe")),
                   "damaged");
}

// Wine is slow to start, so one script makes every run.
TEST(under_wine_it_plays_and_saves_in_folders_of_any_script)
{
    need_windows_player();
    test_need_program("wine");
    const char *scene = test_source_path("tests/data/probes/scene-dpm.pkg");
    write_counting_game("ゲーム 置き場/a.pkg");
    assert_succeeded(ZILCH("bundle", "ゲーム 置き場/a.pkg", "--target", "windows", "--title", HARD_TITLE,
                           "-o", "ゲーム 置き場/船.exe"));
    assert_succeeded(ZILCH("bundle", scene, "--target", "windows", "-o", "scene.exe"));
    assert_succeeded(ZILCH("run", scene, "--headless", "--frames", "150", "--screenshot", "expected.png"));
    test_write_text(SAVES ".zilch-part-999999-0", "left by a kill");
    static const char utf16[] = "\xFF\xFE{\0\"\0t\0y\0p\0o\0\"\0:\0001\0}\0";
    test_write(SAVES "settings.json", utf16, sizeof utf16 - 1);

    test_write_text("runs.bat", "set APPDATA=%CD%\\%~2\r\n"
                                "set SDL_VIDEODRIVER=dummy\r\n"
                                "set SDL_AUDIODRIVER=dummy\r\n"
                                "%1 --frames 2\r\n"
                                "%1 --frames 2 2>errors.txt\r\n"
                                "scene.exe --headless --frames 150 --frame-log log.txt "
                                "--screenshot \"%APPDATA%\\%~2.png\"\r\n");
    assert_succeeded(
        test_run(WORDS(UNDER_WINE, "cmd", "/c", "runs.bat", "ゲーム 置き場\\船.exe", "Пользователь é")));

    assert_string_equal(test_read_text(SAVES "save.dat"), "\2");
    assert_int_equal(test_read(SAVES "save007.dat").size, ZILCH_BANK_SIZE);
    assert_string_equal(test_run(WORDS("ls", "-A", SAVES)).out, "save.dat\nsave007.dat\nsettings.json\n");
    assert_contains(test_read_text("errors.txt"), "no setting called \"typo\"");
    assert_string_equal(test_read_text("log.txt"),
                        test_read_text(test_source_path("tests/data/probes/scene-dpm.frames")));
    assert_succeeded(test_run(WORDS("cmp", "expected.png", "Пользователь é/Пользователь é.png")));
}
