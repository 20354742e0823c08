// The FAT driver on volumes that other programs made, and on damaged ones.
#include "tests/pi/image_card.h"

enum { FAT16_SIZE = 4096, FAT32_SIZE = 34000 };
#define FAT16 FAT16_SIZE, "-F 16 -s 1"
#define FAT32 FAT32_SIZE, "-F 32 -s 1"

static void assert_saves(Fat *fat, const char *name, ZilchBytes content)
{
    assert_int_equal(fat_write(fat, name, content), CARD_OK);
    assert_true(image_same(image_get(name), content));
    assert_true(image_same(image_read(fat, name), content));
    assert_true(image_is_clean());
}

static void assert_save_refused(ImageCard *card, CardStatus cause)
{
    assert_int_equal(fat_write(&card->fat, "save.dat", image_content(9, 3000)), cause);
    assert_int_equal(card->writes, 0);
}

TEST(every_cluster_size_reads_and_writes)
{
    ZilchBytes game = image_content(1, 200001);
    for (unsigned blocks = 1; blocks <= 128; blocks *= 2) {
        for (unsigned bits = 16; bits <= 32; bits += 16) {
            image_format((bits == 16 ? 2500 : FAT32_SIZE) * blocks, test_format("-F %u -s %u", bits, blocks));
            image_put("game.pkg", game);
            Fat *fat = &image_card_mounted()->fat;
            assert_int_equal(fat->layout.cluster_blocks, blocks);
            assert_true(image_same(image_read(fat, "game.pkg"), game));
            assert_saves(fat, "save.dat", image_content(2, 700));
            assert_saves(fat, "save.dat", image_content(3, ZILCH_MAX_SAVE_SIZE));
        }
    }
}

TEST(saves_of_any_size_follow_one_another)
{
    static const size_t sizes[] = {0, 1, 1, 512, 512, 513, 513, 0, 0, 16383, 16384, 8192, 2};
    image_format(FAT32);
    Fat *fat = &image_card_mounted()->fat;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_saves(fat, "save.dat", image_content(i, sizes[i]));
    }
    assert_string_equal(image_shell("mdir -b a:"), "A:/save.dat\n");
}

TEST(a_small_save_of_the_same_size_takes_one_write)
{
    image_format(FAT32);
    image_put("save.dat", image_content(1, 100));
    ImageCard *card = image_card_mounted();
    assert_saves(&card->fat, "save.dat", image_content(2, 100));
    assert_int_equal(card->writes, 1);
}

TEST(the_clutter_of_windows_and_macos_is_passed_over)
{
    image_format(FAT32_SIZE, "-F 32 -s 1 -n 'GAME    PKG'");
    image_shell(
        "echo x >x; mmd 'a:/System Volume Information' a:/.Spotlight-V100 a:/.Spotlight-V100/Store\n"
        "for name in ._game.pkg ._save.dat game.pkg.bak 'game copy.pkg' .Spotlight-V100/Store/game.pkg "
        "config.sys gone; do mcopy x \"a:/$name\"; done");
    ZilchBytes game = image_content(1, 5000), save = image_content(2, 900);
    image_put("Game.Pkg", game);
    image_put("SAVE.DAT", save);
    image_shell("mdel a:/config.sys a:/gone");
    Fat *fat = &image_card_mounted()->fat;
    assert_true(image_same(image_read(fat, "game.pkg"), game));
    assert_true(image_same(image_read(fat, "save.dat"), save));
    assert_null(image_read(fat, "config.sys").data);
    assert_saves(fat, "save.dat", image_content(3, 2000));
    assert_saves(fat, "save000.dat", image_content(4, 8192));
    assert_contains(image_shell("mdir -b a:"), "A:/SAVE.DAT\n");
}

TEST(a_long_name_counts_only_with_its_own_short_one)
{
    image_format(FAT16);
    ZilchBytes game = image_content(1, 600);
    image_put("Game.pkg", game);
    uint64_t root = image_card_mounted()->fat.layout.root_start * CARD_BLOCK_SIZE;
    image_poke(root + 32, "GAME~1  PKG", 11);
    assert_null(image_read(&image_card_mounted()->fat, "game.pkg").data);

    uint8_t checksum = 0;
    for (const char *letter = "GAME~1  PKG"; *letter; letter++) {
        checksum = (uint8_t)((checksum & 1 ? 0x80 : 0) + checksum / 2 + *letter);
    }
    image_poke(root + 13, &checksum, 1);
    assert_true(image_same(image_get("game.pkg"), game));
    assert_true(image_same(image_read(&image_card_mounted()->fat, "game.pkg"), game));
}

TEST(files_in_many_pieces_read_and_write)
{
    image_format(FAT16);
    image_shell(
        "mkdir d; for i in $(seq 100 299); do echo $i >d/$i; done; mcopy d/* a:; mdel 'a:/??[13578]'");
    ZilchBytes game = image_content(1, 30000);
    image_put("game.pkg", game);
    assert_contains(image_shell("mshowfat a:/game.pkg"), "> <");
    Fat *fat = &image_card_mounted()->fat;
    assert_true(image_same(image_read(fat, "game.pkg"), game));
    assert_saves(fat, "save.dat", image_content(2, ZILCH_MAX_SAVE_SIZE));
    assert_contains(image_shell("mshowfat a:/save.dat"), "> <");
}

// ---- Partitions

enum { START = 2048, SECOND_START = START + 2 * FAT16_SIZE };

// Two volumes, of which only the second has the game.
static ZilchBytes make_two_volumes(void)
{
    ZilchBytes game = image_content(1, 3000);
    image_format(FAT16);
    image_shell("cp card.img empty.img");
    image_put("game.pkg", game);
    image_shell("head -c 1048576 /dev/zero | cat - empty.img card.img >both.img; mv both.img card.img");
    image_poke(510, "\x55\xAA", 2);
    return game;
}

static void set_partition(int slot, uint8_t type, uint32_t start, uint32_t blocks)
{
    uint8_t entry[16] = {[4] = type};
    write_le32(entry + 8, start);
    write_le32(entry + 12, blocks);
    image_poke(446 + 16 * slot, entry, sizeof entry);
}

TEST(the_game_is_found_in_any_slot_of_an_mbr)
{
    ZilchBytes game = make_two_volumes(), save = image_content(2, 600);
    for (int slot = 0; slot < 4; slot++) {
        set_partition(slot, 0x0E, SECOND_START, 2 * FAT16_SIZE);
        set_partition((slot + 1) % 4, 0x83, 100, 100);
        set_partition((slot + 2) % 4, 0, 0, 0);
        set_partition((slot + 3) % 4, 0x06, START, 2 * FAT16_SIZE);
        assert_true(image_same(image_read(&image_card_mounted()->fat, "game.pkg"), game));
    }
    assert_int_equal(fat_write(&image_card_mounted()->fat, "save.dat", save), CARD_OK);
    image_shell(
        test_format("tail -c +%d card.img >second.img; mv second.img card.img", SECOND_START * 512 + 1));
    assert_true(image_same(image_get("save.dat"), save));
    assert_true(image_is_clean());
}

TEST(the_game_is_found_behind_the_efi_partition_of_a_gpt)
{
    ZilchBytes game = make_two_volumes();
    set_partition(0, 0xEE, 1, UINT32_MAX);
    uint8_t header[92] = "EFI PART", entries[6][128] = {{0x28, 0x73}, [5] = {0xA2, 0xA0}};
    write_le64(header + 72, 2);
    write_le32(header + 80, 128);
    write_le32(header + 84, 128);
    write_le64(entries[0] + 32, START);
    write_le64(entries[0] + 40, SECOND_START - 1);
    write_le64(entries[5] + 32, SECOND_START);
    write_le64(entries[5] + 40, SECOND_START + 2 * FAT16_SIZE - 1);
    image_poke(512, header, sizeof header);
    image_poke(1024, entries, sizeof entries);
    assert_true(image_same(image_read(&image_card_mounted()->fat, "game.pkg"), game));
}

TEST(a_table_counts_for_more_than_the_old_volume_under_it)
{
    ZilchBytes game = make_two_volumes();
    image_poke(0, test_read("empty.img").data, CARD_BLOCK_SIZE);
    set_partition(0, 0x0E, SECOND_START, 2 * FAT16_SIZE);
    assert_true(image_same(image_read(&image_card_mounted()->fat, "game.pkg"), game));
}

TEST(other_file_systems_are_refused)
{
    make_two_volumes();
    assert_int_equal(fat_mount(&image_card()->fat, "game.pkg"), CARD_NOT_FAT);
    set_partition(0, 0x0E, SECOND_START, 2 * FAT16_SIZE - 100);
    assert_int_equal(fat_mount(&image_card()->fat, "game.pkg"), CARD_DAMAGED);
    set_partition(0, 0x06, START, 2 * FAT16_SIZE);
    set_partition(1, 0x07, SECOND_START, 2 * FAT16_SIZE);
    image_poke(SECOND_START * 512 + 3, "EXFAT   ", 8);
    assert_int_equal(fat_mount(&image_card()->fat, "game.pkg"), CARD_EXFAT);
    assert_contains(card_status_text(CARD_EXFAT), "exFAT. Format it as FAT32");
    image_format(1440, "-F 12");
    assert_int_equal(fat_mount(&image_card()->fat, "game.pkg"), CARD_NOT_FAT);
}

// ---- No room, and no leave

TEST(the_root_of_fat32_grows_for_every_save)
{
    image_format(FAT32);
    image_put("junk", image_content(1, 300000));  // so that free clusters are not empty
    image_shell("mdel a:/junk");
    Fat *fat = &image_card_mounted()->fat;
    for (unsigned i = 0; i < 256; i++) {
        assert_int_equal(fat_write(fat, test_format("save%03u.dat", i), image_content(i, 600)), CARD_OK);
    }
    assert_true(image_is_clean());
    assert_string_equal(image_shell("mdir -b a: | wc -l"), "256\n");
    assert_true(image_same(image_get("save255.dat"), image_content(255, 600)));
}

TEST(a_full_root_refuses_new_files_only)
{
    image_format(FAT16_SIZE, "-F 16 -s 1 -a -r 16");
    image_shell("mkdir d; for i in $(seq 10 24) save000.dat; do echo x >d/$i; done; mcopy d/* a:");
    assert_save_refused(image_card_mounted(), CARD_ROOT_FULL);
    assert_saves(&image_card_mounted()->fat, "save000.dat", image_content(1, 8192));
    image_shell("mdel a:/17");
    assert_saves(&image_card_mounted()->fat, "save.dat", image_content(2, 10));
}

TEST(a_full_card_keeps_the_old_save)
{
    image_format(FAT16);
    ZilchBytes old = image_content(1, 3000);
    image_put("save.dat", old);
    Fat *fat = &image_card_mounted()->fat;
    assert_int_equal(fat_survey(fat), CARD_OK);
    image_put("filler", image_content(2, (fat->free_clusters - 5) * CARD_BLOCK_SIZE));
    assert_save_refused(image_card_mounted(), CARD_FULL);
    assert_true(image_same(image_get("save.dat"), old));
    assert_saves(&image_card_mounted()->fat, "save.dat", image_content(3, 5 * CARD_BLOCK_SIZE));
}

TEST(what_lies_past_the_end_of_the_root_stays_hidden)
{
    image_format(FAT16);
    image_poke(image_card_mounted()->fat.layout.root_start * CARD_BLOCK_SIZE + 32, "GHOST   TXT", 11);
    assert_saves(&image_card_mounted()->fat, "save.dat", image_content(1, 10));
    assert_string_equal(image_shell("mdir -b a:"), "A:/save.dat\n");
}

TEST(a_folder_or_a_read_only_file_is_not_replaced)
{
    image_format(FAT16);
    image_shell("mmd a:/save.dat");
    assert_save_refused(image_card_mounted(), CARD_FILE_IS_FOLDER);
    image_shell("mrd a:/save.dat; echo x | mcopy - a:/save.dat; mattrib +r a:/save.dat");
    assert_save_refused(image_card_mounted(), CARD_FILE_IS_READ_ONLY);
}

TEST(a_card_that_takes_no_writes_is_found_out)
{
    image_format(FAT32);
    ImageCard *card = image_card_mounted();
    card->is_protected = true;
    assert_save_refused(card, CARD_PROTECTED);
    card = image_card_mounted();
    card->is_forgetful = true;
    assert_int_equal(fat_write(&card->fat, "save.dat", image_content(1, 3000)), CARD_WRITE_FAILED);
    assert_int_equal(card->writes, 1);
}

// ---- Damage

TEST(a_damaged_chain_is_neither_read_nor_written_over)
{
    enum { GAME = 3, SAVE = GAME + 600 };  // their first clusters
    static const struct {
        uint32_t cluster, value;
        bool spoils_game;
    } damages[] = {
        {GAME, GAME, true},        {GAME + 599, GAME + 1, true}, {GAME + 300, 0, true},
        {GAME + 5, 1, true},       {GAME + 5, 0x0FFFFF00, true}, {GAME + 5, 0x0FFFFFF7, true},
        {SAVE, GAME + 500, false}, {SAVE + 1, SAVE, false},      {2, 2, false},
    };
    image_format(FAT32);
    image_put("game.pkg", image_content(1, 600 * CARD_BLOCK_SIZE));
    image_put("save.dat", image_content(2, 1000));
    assert_contains(image_shell("mshowfat a:/game.pkg a:/save.dat"), "<3-602>\nA:/save.dat <603-604>");
    FatLayout layout = image_card_mounted()->fat.layout;
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        uint8_t before[4];
        image_peek(layout.table_start * CARD_BLOCK_SIZE + 4 * damages[i].cluster, before, 4);
        image_set_entry(&layout, damages[i].cluster, damages[i].value);
        ImageCard *card = image_card_mounted();
        FatFile game;
        assert_int_equal(fat_find(&card->fat, "game.pkg", &game), CARD_OK);
        assert_int_equal(fat_read(&card->fat, &game, test_keep(malloc(game.size)), game.size),
                         damages[i].spoils_game ? CARD_DAMAGED : CARD_OK);
        assert_save_refused(card, CARD_DAMAGED);
        assert_in_range(card->reads, 1, 100);
        image_set_entry(&layout, damages[i].cluster, read_le32(before));
    }
}

TEST(a_folder_that_holds_itself_is_damage)
{
    image_format(FAT16);
    image_shell("mmd a:/outer a:/outer/inner");
    image_poke(image_card_mounted()->fat.layout.data_start * CARD_BLOCK_SIZE + 2 * 32 + 26, "\2", 2);
    assert_save_refused(image_card_mounted(), CARD_DAMAGED);
}

TEST(bad_clusters_and_someone_elses_lost_file_are_left_alone)
{
    image_format(FAT16);
    FatLayout layout = image_card_mounted()->fat.layout;
    image_set_entry(&layout, 2, 0xFFF7);
    assert_saves(&image_card_mounted()->fat, "save.dat", image_content(1, 10));
    for (uint32_t cluster = 4; cluster < 100; cluster++) {
        image_set_entry(&layout, cluster, cluster < 99 ? cluster + 1 : 0xFFFF);
    }
    assert_int_equal(fat_write(&image_card_mounted()->fat, "save.dat", image_content(2, 20)), CARD_OK);
    assert_contains(image_shell("mshowfat a:/save.dat"), "<100>");
    assert_contains(test_run(WORDS("fsck.fat", "-n", IMAGE)).out, "96 unused clusters");
}
