// Packages, sound and unsound: docs/hardware.md, "Package".
#include "tests/support/games.h"

static ZilchBytes zeros(size_t size)
{
    return (ZilchBytes){test_keep(memory_new(size, 1)), size};
}

static ZilchBytes package_of(size_t rom, size_t music, size_t effects)
{
    return test_package(zeros(rom), zeros(music), zeros(effects));
}

// The copy has no byte to spare, so that the sanitizer sees a read past its end.
static ZilchPackageStatus status_of(ZilchBytes file)
{
    uint8_t *copy = memcpy(memory_new(file.size, 1), file.data, file.size);
    ZilchPackage package;
    ZilchPackageStatus status = zilch_package_parse(&package, (ZilchBytes){copy, file.size});
    free(copy);
    return status;
}

static Run play(ZilchBytes file, size_t size)
{
    test_write("my game.pkg", file.data, size);
    return ZILCH("run", "my game.pkg", "--headless", "--frames", "1");
}

TEST(the_parts_are_found)
{
    ZilchBytes file = package_of(8192 + 100, 5, 7);
    ZilchPackage package;
    assert_int_equal(zilch_package_parse(&package, file), ZILCH_PACKAGE_OK);
    assert_true(package.rom.data == file.data + 12 && package.rom.size == 8292);
    assert_true(package.music.data == file.data + 8308 && package.music.size == 5);
    assert_true(package.effects.data == file.data + 8317 && package.effects.size == 7);
}

TEST(a_cut_at_any_byte_names_its_part)
{
    ZilchBytes file = package_of(8192, 5, 7);
    for (size_t size = 0; size < file.size; size++) {
        assert_int_equal(status_of((ZilchBytes){file.data, size}), size < 8204 ? ZILCH_PACKAGE_TRUNCATED_ROM
                                                                   : size < 8213
                                                                       ? ZILCH_PACKAGE_TRUNCATED_MUSIC
                                                                       : ZILCH_PACKAGE_TRUNCATED_EFFECTS);
    }
    assert_int_equal(status_of(CODE('V', 'G', 'S', '0', 'P', 'K', 'G', 0, 0xFF, 0xFF, 0xFF, 0xFF, 0)),
                     ZILCH_PACKAGE_TRUNCATED_ROM);
}

TEST(the_limits_are_exact)
{
    size_t room = ZILCH_MAX_PACKAGE_SIZE - 20 - 8192;
    assert_int_equal(status_of(package_of(8191, 0, 0)), ZILCH_PACKAGE_ROM_TOO_SMALL);
    assert_int_equal(status_of(package_of(8192, 0, room)), ZILCH_PACKAGE_OK);
    assert_int_equal(status_of(package_of(257 * 8192 - 1, 0, 0)), ZILCH_PACKAGE_OK);
    assert_int_equal(status_of(package_of(257 * 8192, 0, 0)), ZILCH_PACKAGE_ROM_TOO_BIG);
    ZilchBytes oversized = package_of(8192, 0, room + 1);
    assert_refused(play(oversized, oversized.size),
                   "my game.pkg: error: the package is too large: the limit is 16");
}

TEST(the_player_says_what_is_wrong_and_what_to_do)
{
    ZilchBytes file = package_of(8192, 5, 7);
    assert_succeeded(play(file, file.size));
    assert_refused(play(file, 0), "truncated: the file is empty");
    assert_refused(play(file, 5000), "truncated: the file ends before its ROM does\n  help: ");
    assert_refused(play(file, 8210), "truncated: the file ends before its music does");
    assert_refused(play(file, file.size - 1), "truncated: the file ends before its effects do");
    assert_refused(play(zeros(8192), 8192), "not a VGS-Zero package");
    assert_refused(play(package_of(100, 0, 0), 120), "ROM is too small");
    assert_refused(ZILCH("run", "/dev/zero", "--headless", "--frames", "1"), "not a VGS-Zero package");
    assert_refused(ZILCH("run", "none.pkg", "--headless", "--frames", "1"), "none.pkg: error: cannot read");
}
