// What the parts of Emberwick share.
#ifndef GAME_H
#define GAME_H

#include <stddef.h>

#include "fade.h"
#include "save.h"
#include "world.h"

enum {
    PAD_A = VGS0_JOYPAD_T1,
    PAD_B = VGS0_JOYPAD_T2,
    PAD_START = VGS0_JOYPAD_ST,
    PAD_SELECT = VGS0_JOYPAD_SE,
    PAD_GO_ON = PAD_A | PAD_START,  // in every menu and page
};

// Sprite slots, from the front. The actors are behind them all.
enum { SLOT_MARKS = 0, SLOT_STARS = 4, SLOT_MOTES = 12, SLOT_COUNT = 28 };

enum { ORCHARD, FOREST, HEIGHTS, VOLCANO, RUINS, MARSH, HOMEWARD, CHAPTER_COUNT };
enum { TOKEN_COUNT = 3, ALL_FOUND = (1 << TOKEN_COUNT) - 1, REGION_COUNT = 9 };
enum { FOUND };  // what a token keeps in its `data`

// All that is saved. The gates of earlier chapters are open, and their tokens found.
typedef struct Progress {
    SaveSeal seal;
    uint8_t chapter;
    bool asked;     // for this chapter's tokens
    uint8_t found;  // a bit for each of them
    uint8_t region;
    uint16_t x, y;
} Progress;

// Someone who opens a gate, once three tokens are found. Places are objects of the map, and 0 is none.
typedef struct Chapter {
    uint16_t host, gate, tokens[TOKEN_COUNT];
    Asset opening;
    Asset found_token;  // how a token looks afterwards, or 0 if it goes
    uint8_t token_sound;
    const char *name, *request, *thanks, *farewell;
    const char *goal_before, *goal_during;
} Chapter;

typedef struct Line {
    const char *name, *text;
} Line;

// ---- main.c
extern Progress progress;
extern Actor *pip;
void enter_world(void);
bool save(void);

// ---- screen.c
extern uint8_t pad, pressed;
extern uint16_t ticks;
extern bool speaking;
int16_t screen_x(uint16_t x);
int16_t screen_y(uint16_t y);
void next_frame(void);
void wait(uint8_t frames);
void fade_in(Asset picture);  // an image, or 0 for the world
void fade_out(void);
void draw_box(uint8_t column, uint8_t row, uint8_t width, uint8_t height);
void print_centred(Asset font, uint8_t row, const char *text);
void say(const char *name, const char *text);  // "\n" starts a new page

// ---- scenery.c
void enter_region(uint8_t region);
void announce(const char *text);  // for two seconds; NULL takes it down
void draw_status(void);
void tend_scenery(void);
void sparkle(uint16_t x, uint16_t y, uint8_t frames);

// ---- story.c
uint8_t number_of(const Actor *actor);
void restore_story(void);
void greet_newcomer(Actor *actor);
bool meet(Actor *actor);  // true once the lighthouse is lit

// ---- pages.c
bool show_title(SaveResult saved);  // true to continue the saved game
void show_chart(void);
void show_ending(void);

// ---- words.c
extern const Chapter chapters[CHAPTER_COUNT];
extern const Line islanders[];
extern const char *const signs[];
extern const char opening[], gran_waiting[], gran_proud[], lamp_dark[], lamp_lit[];

#endif
