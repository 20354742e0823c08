// Cuts the power after each block that a save writes, and again while the next start mends the volume.
#include "tests/pi/image_card.h"

typedef struct Bystander {
    const char *name;
    uint64_t seed;
    size_t size;
} Bystander;

static const Bystander bystanders[] = {
    {"game.pkg", 10, 60000}, {"save001.dat", 11, 8192}, {"notes/Read me first.txt", 12, 900}};

static void make_card(unsigned kibibytes, const char *options)
{
    image_format(kibibytes, options);
    image_shell("mmd a:/notes");
    for (size_t i = 0; i < COUNT_OF(bystanders); i++) {
        image_put(bystanders[i].name, image_content(bystanders[i].seed, bystanders[i].size));
    }
}

// Everything but the save, as mtools sees it.
static const char *other_files(void)
{
    return image_shell(
        "mdir -/ -b -a a: | grep -v /save.dat; mtype a:/game.pkg a:/save001.dat 'a:/notes/*' | cksum");
}

static void cut_every_write(ZilchBytes old, ZilchBytes new, unsigned least_writes)
{
    const char *others = other_files();
    image_card_keep();
    ImageCard *card = image_card_mounted();
    assert_int_equal(fat_write(&card->fat, "save.dat", new), CARD_OK);
    assert_true(image_is_clean());
    unsigned writes = card->writes, changes = 0;
    assert_true(writes >= least_writes);

    ZilchBytes previous = old;
    for (unsigned cut = 1; cut <= writes; cut++) {
        image_card_roll_back();
        image_card_mounted()->power_lasts = cut;
        assert_int_not_equal(fat_write(&card->fat, "save.dat", new), CARD_OK);
        assert_int_equal(card->writes, cut);

        ZilchBytes found = image_get("save.dat");
        assert_true(image_same(found, old) || image_same(found, new));
        changes += !image_same(found, previous);
        previous = found;
        assert_string_equal(other_files(), others);

        // Each start lasts one write longer than the last, until one is long enough.
        for (unsigned lasts = 1;; lasts++) {
            image_card_mounted()->power_lasts = lasts;
            if (fat_survey(&card->fat) == CARD_OK) {
                break;
            }
            assert_int_equal(card->writes, lasts);
        }
        assert_true(image_is_clean());
        assert_true(image_same(image_read(&card->fat, "save.dat"), found));
        assert_true(image_same(image_read(&card->fat, "game.pkg"), image_content(10, 60000)));
    }
    assert_int_equal(changes, 1);
    assert_true(image_same(previous, new));
    assert_string_equal(other_files(), others);
}

static void cut_a_replacement(size_t old_size, size_t new_size, unsigned least_writes)
{
    ZilchBytes old = image_content(1, old_size);
    image_put("save.dat", old);
    cut_every_write(old, image_content(2, new_size), least_writes);
}

TEST(the_largest_save_whose_chains_cross_blocks_of_the_table)
{
    make_card(34000, "-F 32 -s 1");
    image_put("filler", image_content(3, 70 * CARD_BLOCK_SIZE));
    cut_a_replacement(ZILCH_MAX_SAVE_SIZE, ZILCH_MAX_SAVE_SIZE, 32 + 4 + 1 + 2);
}

TEST(a_save_that_grows_on_fat16)
{
    make_card(16384, "-F 16 -s 4");
    cut_a_replacement(100, 5000, 15);
}

TEST(a_save_that_shrinks_to_nothing)
{
    make_card(34000, "-F 32 -s 1");
    cut_a_replacement(3000, 0, 4);
}

TEST(a_save_of_one_block)
{
    make_card(34000, "-F 32 -s 1");
    cut_a_replacement(200, 200, 1);
}

TEST(a_first_save_on_a_card_of_large_clusters)
{
    make_card(2200000, "-F 32 -s 64");
    cut_every_write((ZilchBytes){0}, image_content(2, 1500), 7);
}

TEST(a_first_save_for_which_the_root_grows)
{
    make_card(68000, "-F 32 -s 2");
    image_shell("mkdir d; for i in $(seq 4 32); do echo x >d/$i; done; mcopy d/* a:");
    cut_every_write((ZilchBytes){0}, image_content(2, 1500), 13);
    assert_contains(image_shell("mshowfat a:/"), "<2> <");
}
