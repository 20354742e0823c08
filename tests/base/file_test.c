// Reading files, paths, and the user's folders.
#include <unistd.h>

#include "base/file.h"
#include "base/user_folder.h"
#include "tests/support/test.h"

static const char *refusal_of(const char *path, size_t limit)
{
    Buffer content = {0};
    Diagnostics diag = {0};
    Source source;
    assert_false(file_read_text(path, limit, &content, &source, &diag));
    assert_null(content.data);
    return test_keep(diag.text.data);
}

TEST(a_file_is_read_up_to_its_limit)
{
    static uint8_t bytes[200000] = {[199999] = 7};
    test_write("file", bytes, sizeof bytes);
    Buffer content = {0};
    assert_true(file_read("file", sizeof bytes, &content, &(Diagnostics){0}));
    assert_true(content.size == sizeof bytes && content.data[199999] == 7);
    buffer_free(&content);
    assert_true(file_read_start("file", 70000, &content, &(Diagnostics){0}));
    assert_int_equal(content.size, 70000);
    buffer_free(&content);
    assert_string_equal(refusal_of("file", 199999),
                        "file: error: the file is too large: the limit is 199999 bytes\n");
}

TEST(what_cannot_be_read_is_named_with_its_cause)
{
    assert_contains(refusal_of("none", 9), "none: error: cannot read the file: No such file");
    assert_contains(refusal_of(".", 9), "Is a directory");
    assert_contains(refusal_of("/dev/zero", 1 << 20), "the limit is 1 MiB");
    test_write("odd", "\377\376a\0b", 5);
    assert_contains(refusal_of("odd", 9), "not valid UTF-16");
}

TEST(one_file_is_known_under_any_name)
{
    test_write_text("a/file", "");
    test_write_text("file", "");
    assert_int_equal(symlink("a", "b") | link("a/file", "hard"), 0);
    assert_true(file_is_same("a/file", "b/../a/file") && file_is_same("hard", "b/file"));
    assert_true(file_is_same("a/new", "b/new"));
    assert_false(file_is_same("a/file", "file") || file_is_same("a/new", "new") ||
                 file_is_same("new", "file"));
    assert_false(file_is_same("/dev/null", "/dev/null"));
}

TEST(folders_are_made_with_their_parents)
{
    assert_true(folder_make("a//b c/d/") && folder_make("a/b c/d") && file_is_folder("a/b c/d"));
    test_write_text("file", "");
    assert_false(folder_make("file") || folder_make("file/below"));
}

TEST(paths_come_apart)
{
    assert_string_equal(path_name("a.b/c.d.e"), "c.d.e");
    assert_string_equal(path_extension("a.b/c.d.e"), ".e");
    assert_string_equal(path_extension("a.b/.hidden"), "");
    assert_string_equal(test_keep(path_beside("a/b", "c")), "a/c");
    assert_string_equal(test_keep(path_beside("b", "c")), "c");
    assert_string_equal(test_keep(path_beside("a/b", "/c")), "/c");
}

TEST(the_users_folders_follow_xdg)
{
    setenv("HOME", "/home/me", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    setenv("XDG_CONFIG_HOME", "relative", 1);
    assert_string_equal(test_keep(user_data_path("x")), "/data/zilch/x");
    assert_string_equal(test_keep(user_config_path("x")), "/home/me/.config/zilch/x");
    unsetenv("HOME");
    assert_null(user_config_path("x"));
}
