// A game's saves on their way to the card and back.
#include "players/pi/model/board_model.h"
#include "players/pi/portable/card_saves.h"
#include "tests/pi/image_card.h"

static CardSaves *saves;
static ImageCard *card;

static void switch_on(void)
{
    board_model_start((BoardModel){0});
    card = image_card_mounted();
    saves = test_keep(memory_new(1, sizeof *saves));
    saves->fat = &card->fat;
}

static void start(void)
{
    switch_on();
    card_saves_read(saves);
    card_saves_survey(saves);
}

static void start_on_a_new_card(void)
{
    image_format(4096, "-F 16 -s 1");
    start();
}

static ZilchBytes loaded(unsigned number)
{
    ZilchBytes content;
    return card_saves_load(saves, number, &content) ? content : (ZilchBytes){0};
}

static void work_for(unsigned milliseconds)
{
    for (unsigned i = 0; i < milliseconds; i++) {
        card_saves_write_next(saves);
        board_delay(1000);
    }
}

TEST(saves_reach_the_card_in_order_and_load_after_a_restart)
{
    start_on_a_new_card();
    assert_null(loaded(3).data);
    ZilchBytes main_save = image_content(1, ZILCH_MAX_SAVE_SIZE), bank = image_content(2, ZILCH_BANK_SIZE);
    assert_true(card_saves_store(saves, ZILCH_SAVE_MAIN, main_save));
    assert_true(card_saves_store(saves, 255, bank));
    assert_true(image_same(loaded(255), bank));
    assert_int_equal(card->writes, 0);
    assert_int_equal(card_saves_state(saves), SAVES_WRITING);
    work_for(2);
    assert_int_equal(card_saves_state(saves), SAVES_SAFE);
    assert_string_equal(board_model_serial(), "Saved save.dat\nSaved save255.dat\n");
    assert_true(image_same(image_get("save.dat"), main_save));
    assert_true(image_same(image_get("save255.dat"), bank));
    start();
    assert_true(image_same(loaded(ZILCH_SAVE_MAIN), main_save));
    assert_true(image_same(loaded(255), bank));
}

TEST(only_the_originals_names_are_saves)
{
    image_format(4096, "-F 16 -s 1");
    image_shell(
        "for name in SAVE007.DAT Save008.dat save256.dat save9.dat save010.bak save.txt ._save.dat; do\n"
        "echo x | mcopy - a:/$name; done");
    start();
    for (unsigned number = 0; number < ZILCH_SAVE_COUNT; number++) {
        assert_int_equal(loaded(number).size, number == 7 || number == 8 ? 2 : 0);
    }
}

TEST(a_game_that_always_saves_does_not_wear_the_card_out)
{
    start_on_a_new_card();
    for (unsigned frame = 0; frame < 300; frame++) {
        card_saves_store(saves, ZILCH_SAVE_MAIN, image_content(frame, 100));
        work_for(16);
    }
    work_for(1000);
    assert_true(image_same(image_get("save.dat"), image_content(299, 100)));
    assert_in_range(card->writes, 5, 10);

    card_saves_store(saves, ZILCH_SAVE_MAIN, image_content(299, 100));
    assert_int_equal(card_saves_state(saves), SAVES_SAFE);
}

static void save_anew(void)
{
    assert_int_equal(card_saves_state(saves), SAVES_WRITING);
    card_saves_store(saves, 0, image_content(card->writes, ZILCH_BANK_SIZE));
}

TEST(the_game_may_save_again_while_the_card_is_written)
{
    start_on_a_new_card();
    ZilchBytes first = image_content(99, ZILCH_BANK_SIZE);
    card_saves_store(saves, 0, first);
    card->meanwhile = save_anew;
    assert_true(card_saves_write_next(saves));
    card->meanwhile = NULL;
    assert_true(image_same(image_get("save000.dat"), first));
    assert_false(image_same(loaded(0), first));
    work_for(1100);
    assert_true(image_same(image_get("save000.dat"), loaded(0)));
}

TEST(a_failed_save_is_told_once_and_made_good_later)
{
    start_on_a_new_card();
    card->is_protected = true;
    ZilchBytes content = image_content(1, 3000);
    card_saves_store(saves, ZILCH_SAVE_MAIN, content);
    work_for(12000);
    assert_int_equal(card_saves_state(saves), SAVES_FAILING);
    card->is_protected = false;
    work_for(5000);
    assert_int_equal(card_saves_state(saves), SAVES_SAFE);
    assert_string_equal(board_model_serial(),
                        "Cannot save save.dat. The card is write-protected. Copy its files to another.\n"
                        "Saved save.dat after all.\n");
    assert_true(image_same(image_get("save.dat"), content));
}

TEST(a_save_that_did_not_load_is_not_written_over)
{
    image_format(4096, "-F 16 -s 1");
    ZilchBytes precious = image_content(1, 100);
    image_put("save.dat", precious);
    switch_on();
    card->bad_block = card->fat.layout.data_start;
    card_saves_read(saves);
    assert_null(loaded(ZILCH_SAVE_MAIN).data);
    card->bad_block = 0;
    card_saves_store(saves, ZILCH_SAVE_MAIN, image_content(2, 100));
    card_saves_store(saves, 1, image_content(3, ZILCH_BANK_SIZE));
    work_for(10);
    assert_contains(board_model_serial(), "Cannot load save.dat. The card cannot be read.");
    assert_contains(board_model_serial(), "Cannot save save.dat. The earlier file did not load");
    assert_contains(board_model_serial(), "Saved save001.dat");
    assert_true(image_same(image_get("save.dat"), precious));
}
