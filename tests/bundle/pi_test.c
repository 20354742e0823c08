// `zilch bundle --target pi`. mtools and fsck.fat judge the images. A copy of `zilch` is given a made-up
// kernel, so that these need no cross compiler.
#include "base/file.h"
#include "tests/bundle/shipping.h"
#include "tests/support/folders.h"
#include "tests/support/hardships.h"
#include "tools/bundle/pi/card.h"

#define BUNDLE(...) test_run(WORDS("kit/zilch", "bundle", "--target", "pi", __VA_ARGS__))

static const char *const all_files[] = {"kernel8.img", "game.pkg",    "config.txt",
                                        "README.txt",  "NOTICES.txt", "bootcode.bin",
                                        "start.elf",   "fixup.dat",   "LICENCE.broadcom"};

static void write_firmware(const char *folder)
{
    test_write_text(test_format("%s/bootcode.bin", folder), "first stage");
    test_write_text(test_format("%s/start.elf", folder), test_format("%70000s", "second stage"));
    test_write_text(test_format("%s/fixup.dat", folder), test_format("%512s", "one whole block"));
}

static void set_up(void)
{
    test_write_text("kit/players/kernel8.img", "a kernel");
    test_write_text("kit/players/pi-notices.txt", "its notices");
    assert_succeeded(test_run(WORDS("cp", ZILCH_PROGRAM, "kit/zilch")));
    write_counting_game("ferry.pkg");
    write_firmware("firm ware");
    test_write_text("firm ware/LICENCE.broadcom", "its licence");
}

static void assert_same_file(const char *a, const char *b)
{
    assert_succeeded(test_run(WORDS("cmp", a, b)));
}

TEST(a_folder_gets_all_that_a_card_needs)
{
    set_up();
    Run run = BUNDLE("ferry.pkg", "-o", "my cards/one/", "--firmware", "firm ware", "--title", HARD_TITLE);
    assert_succeeded(run);
    assert_null(strstr(run.err, "warning"));
    assert_int_equal(test_count_entries("my cards/one"), COUNT_OF(all_files));
    assert_same_file("my cards/one/game.pkg", "ferry.pkg");
    assert_same_file("my cards/one/start.elf", "firm ware/start.elf");
    assert_string_equal(test_read_text("my cards/one/kernel8.img"), "a kernel");
    assert_string_equal(test_read_text("my cards/one/NOTICES.txt"), "its notices");
    assert_string_equal(test_read_text("my cards/one/LICENCE.broadcom"), "its licence");
    assert_contains(test_read_text("my cards/one/README.txt"), HARD_TITLE "\r\n");
    assert_contains(test_read_text("my cards/one/config.txt"), "\narm_64bit=1\n");
}

TEST(an_image_holds_the_same_files_and_is_the_same_each_time)
{
    test_need_program("mcopy");
    test_need_program("/sbin/fsck.fat");
    set_up();
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "card", "--firmware", "firm ware"));
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "card.img", "--firmware", "firm ware"));
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "AGAIN.IMG", "--firmware", "firm ware"));
    assert_same_file("card.img", "AGAIN.IMG");

    ZilchBytes image = test_read("card.img");
    assert_int_equal(image.size, 64 << 20);
    size_t start = read_le32(image.data + 454) * 512, size = read_le32(image.data + 458) * 512;
    assert_int_equal(start + size, image.size);
    test_write("volume", image.data + start, size);
    Run check = test_run(WORDS("/sbin/fsck.fat", "-n", "volume"));
    assert_succeeded(check);
    assert_contains(strchr(check.out, '\n'), "\nvolume: 10 files");
    assert_true(folder_make("copy"));
    assert_succeeded(test_run(WORDS("mcopy", "-i", "volume", "::*", "copy")));
    for (size_t i = 0; i < COUNT_OF(all_files); i++) {
        assert_same_file(test_format("card/%s", all_files[i]), test_format("copy/%s", all_files[i]));
    }
}

TEST(without_firmware_it_says_what_to_add)
{
    if (pi_folder_has_firmware(PI_SYSTEM_FIRMWARE)) {
        test_skip("this system has the Pi's firmware installed");
    }
    set_up();
    Run run = BUNDLE("ferry.pkg", "-o", "card");
    assert_succeeded(run);
    assert_contains(run.err, "add bootcode.bin, start.elf, fixup.dat and their licence");
    assert_int_equal(test_count_entries("card"), 5);
}

TEST(firmware_is_found_as_it_is_published)
{
    set_up();
    write_firmware("package/usr/lib/raspi-firmware");
    test_write_text("package/usr/share/doc/raspi-firmware/copyright", "Debian's copy");
    write_firmware("repository/boot");
    assert_refused(BUNDLE("ferry.pkg", "-o", "card", "--firmware", "repository"), "only with its licence");
    assert_refused(BUNDLE("ferry.pkg", "-o", "card", "--firmware", "kit"), "no bootcode.bin");
    assert_refused(BUNDLE("ferry.pkg", "-o", "card", "--firmware", "raspi-firmware.deb"), "dpkg-deb -x");
    assert_false(file_exists("card"));

    test_write_text("repository/boot/LICENCE.broadcom", "the repository's");
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "card", "--firmware", "repository/"));
    assert_string_equal(test_read_text("card/LICENCE.broadcom"), "the repository's");
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "card", "--firmware", "package"));
    assert_string_equal(test_read_text("card/LICENCE.broadcom"), "Debian's copy");
}

TEST(a_card_in_use_keeps_what_is_its_owners)
{
    static const char *const own[] = {"save.dat",   "SAVE007.DAT",  "config.sys", "config.txt",
                                      "readme.TXT", "bootcode.bin", "START.ELF"};
    set_up();
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        test_write_text(test_format("card/%s", own[i]), own[i]);
    }
    test_write_text("card/KERNEL8.IMG", "the original's");
    write_counting_game("card/game.pkg");
    Run run = BUNDLE("card/game.pkg", "-o", "card");
    assert_succeeded(run);
    assert_contains(run.err, "kept your own card/config.txt");
    assert_contains(run.err, "the card's own firmware");
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        assert_string_equal(test_read_text(test_format("card/%s", own[i])), own[i]);
    }
    assert_string_equal(test_read_text("card/KERNEL8.IMG"), "a kernel");
    assert_int_equal(test_count_entries("card"), COUNT_OF(own) + 3);

    assert_succeeded(BUNDLE("ferry.pkg", "-o", "other", "--title", "Demo"));
    test_write_text("other/config.txt", test_format("sdtv_mode=2\n%s", test_read_text("other/config.txt")));
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "other", "--title", "Whole"));
    assert_contains(test_read_text("other/config.txt"), "sdtv_mode=2\n");
    assert_contains(test_read_text("other/README.txt"), "Whole\r\n");
}

#define VOLUME "card.img@@1M"

TEST(an_image_in_use_keeps_what_is_its_owners)
{
    test_need_program("mcopy");
    test_need_program("/sbin/fsck.fat");
    set_up();
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "card.img", "--firmware", "firm ware", "--title", "Demo"));
    for (int i = 0; i < 256; i++) {
        test_write_text(test_format("own/save%03d.dat", i), test_format("%*d", 64 * i, i));
    }
    test_write_text("own/save.dat", "");
    test_write_text("own/config.txt", "sdtv_mode=2");
    test_write_text("own/licence", "mine");
    assert_succeeded(test_run(WORDS("sh", "-c", "mcopy -o -i " VOLUME " own/* ::")));

    test_write_text("kit/players/kernel8.img", "a new kernel");
    Run run = BUNDLE("ferry.pkg", "-o", "card.img", "--title", "Whole");
    assert_succeeded(run);
    assert_contains(run.err, "and 258 more of the files in card.img");
    assert_contains(run.err, "the card's own firmware");
    test_write("volume", test_read("card.img").data + (1 << 20), 63 << 20);
    assert_succeeded(test_run(WORDS("/sbin/fsck.fat", "-n", "volume")));
    assert_true(folder_make("copy"));
    assert_succeeded(test_run(WORDS("mcopy", "-i", VOLUME, "::*", "copy")));
    assert_string_equal(test_read_text("copy/kernel8.img"), "a new kernel");
    assert_contains(test_read_text("copy/README.txt"), "Whole\r\n");
    assert_succeeded(test_run(WORDS("sh", "-c",
                                    "cp firm*/* own && rm copy/kernel8.img copy/game.pkg copy/[RN]*.txt && "
                                    "diff -r own copy")));
}

TEST(an_image_that_would_lose_something_is_refused)
{
    static const char *const cases[][2] = {
        {"mmd -i " VOLUME " ::backup", "the folder backup"},
        {"mcopy -i " VOLUME " ferry.pkg '::my old save.dat'", "whose name"},
        {"mcopy -i " VOLUME " ferry.pkg '::a b.dat'", "a b.dat"},
        {"mkdir many && cd many && touch $(seq 500) && mcopy -i ../" VOLUME " * ::", "over 500 files"},
        {"truncate -s 128M card.img", "larger"},
        {"truncate -s 32M card.img", "damaged"},
    };
    test_need_program("mcopy");
    set_up();
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "clean.img"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *change = test_format("cp clean.img card.img && (%s) && cp card.img before", cases[i][0]);
        assert_succeeded(test_run(WORDS("sh", "-c", change)));
        assert_refused(BUNDLE("ferry.pkg", "-o", "card.img"), cases[i][1]);
        assert_same_file("card.img", "before");
    }
    test_write_text("card.img", "no volume");
    assert_succeeded(BUNDLE("ferry.pkg", "-o", "card.img"));
    assert_same_file("card.img", "clean.img");
}

TEST(a_failure_leaves_the_card_as_it_was)
{
    set_up();
    test_write_text("card/kernel8.img", "the old kernel");
    test_limit_file_size(20000);
    assert_refused(BUNDLE("ferry.pkg", "-o", "card", "--firmware", "firm ware"), "card/start.elf");
    assert_refused(BUNDLE("ferry.pkg", "-o", "new", "--firmware", "firm ware"), "new/start.elf");
    assert_refused(BUNDLE("ferry.pkg", "-o", "new.img"), "cannot write");
    test_end_hardships();
    assert_int_equal(test_count_entries("card"), 1);
    assert_string_equal(test_read_text("card/kernel8.img"), "the old kernel");
    assert_false(file_exists("new") || file_exists("new.img"));

    assert_refused(BUNDLE("ferry.pkg", "-o", "ferry.pkg"), "not a folder");
    assert_refused(BUNDLE("ferry.pkg", "-o", "card/kernel8.img"), "the name of the kernel");
    assert_refused(ZILCH("bundle", "ferry.pkg", "--target", "web", "-o", "a.html", "--firmware", "kit"),
                   "only for");
}
