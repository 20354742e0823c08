// The screens that are not the world: the title, the chart and the ending.
#include "game.h"

enum { CHART_LEFT = 34, CHART_SCALE = 12 };  // where the world is on images/chart.png

static void title_frame(void)
{
    next_frame();
    draw_sprite(SLOT_MARKS, SPRITE_FLAME, frame_at(ANIM_FLAME, ticks), 166, 2, 0);
}

// Returns whether the first of two lines was chosen. With no second, there is no choice.
static bool choose(const char *first, const char *second)
{
    bool on_first = true;
    clear_fg();
    print_fg(FONT_BARE, 4, 20, first);
    print_fg(FONT_BARE, 4, 22, second ? second : "");
    do {
        title_frame();
        if (second && pressed & (VGS0_JOYPAD_UP | VGS0_JOYPAD_DW)) {
            on_first = !on_first;
            vgs0_se_play(SOUND_LETTER);
        }
        print_fg(FONT_BARE, 2, 20, on_first ? ">" : " ");
        print_fg(FONT_BARE, 2, 22, on_first ? " " : ">");
    } while (!(pressed & PAD_GO_ON));
    vgs0_se_play(SOUND_CHOOSE);
    return on_first;
}

bool show_title(SaveResult saved)
{
    vgs0_bgm_play(SONG_TITLE);
    fade_in(IMAGE_TITLE);
    if (saved == SAVE_REFUSED) {
        title_frame();  // the flame dots the title's i
        say(NULL, "The saved game is damaged, and cannot be continued.");
    }
    bool continues = false;
    if (saved == SAVE_LOADED) {
        continues = choose("Continue", "New game") || choose("Keep my save", "Start over");
    } else {
        choose("New game", NULL);
    }
    fade_out();
    return continues;
}

static void mark_chart(uint8_t slot, Asset animation, uint16_t x, uint16_t y)
{
    draw_sprite(SLOT_MARKS + slot, SPRITE_MARK, frame_at(animation, ticks), CHART_LEFT + x / CHART_SCALE - 7,
                y / CHART_SCALE - 8, 0);
}

static void mark_object(uint8_t slot, uint16_t index)
{
    MapObject object;
    read_object(OBJECTS_ISLE, index, &object);
    mark_chart(slot, ANIM_MARK_GOAL, object.x, object.y);
}

void show_chart(void)
{
    const Chapter *chapter = &chapters[progress.chapter];
    bool searching = progress.asked && chapter->tokens[0] && progress.found != ALL_FOUND;
    vgs0_se_play(SOUND_CHOOSE);
    fade_out();
    draw_box(0, 21, 30, 3);
    print_centred(FONT_BOX, 22, searching ? chapter->goal_during : chapter->goal_before);
    fade_in(IMAGE_CHART);
    do {
        next_frame();
        mark_chart(0, ANIM_MARK_PIP, TO_PIXELS(progress.x), TO_PIXELS(progress.y));
        if (!searching) {
            mark_object(1, chapter->host);
        }
        for (uint8_t i = 0; searching && i < TOKEN_COUNT; i++) {
            if (!(progress.found & 1 << i)) {
                mark_object(1 + i, chapter->tokens[i]);
            }
        }
    } while (!(pressed & (PAD_GO_ON | PAD_B | PAD_SELECT)));
    fade_out();
    enter_world();
}

void show_ending(void)
{
    static const char *const verses[][2] = {
        {"The light leaned out", "over the dark water,"},
        {"and one by one", "the boats turned home."},
        {"Pip's mother", "was on the first."},
        {"The End", "Thank you for playing"},
    };
    fade_out();
    vgs0_bgm_play(SONG_ENDING);
    fade_in(IMAGE_ENDING);
    for (uint8_t i = 0; i < sizeof verses / sizeof *verses; i++) {
        clear_fg();
        wait(30);
        print_fg(FONT_BARE, 7, 2, verses[i][0]);
        print_fg(FONT_BARE, 7, 4, verses[i][1]);
        vgs0_log(verses[i][0]);
        wait(210);
    }
    while (!(pressed & PAD_GO_ON)) {
        next_frame();
    }
    fade_out();
}
