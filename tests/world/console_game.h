// A project with two worlds and many actors, whose program does as a test tells it.
#ifndef ZILCH_TESTS_WORLD_CONSOLE_GAME_H
#define ZILCH_TESTS_WORLD_CONSOLE_GAME_H

#include "tests/world/console_rig.h"
#include "tests/world/generated.h"

// As tests/data/world/console_game.c has them.
typedef enum GameOrder {
    DO_FRAME,
    DO_START,
    DO_STOP,
    DO_SCROLL,
    DO_JUMP,
    DO_SOLID,
    DO_COPY,
    DO_FOLLOW,
    DO_REMOVE_OBJECT,
    DO_ADD,
    DO_REMOVE,
    DO_PLAY,
    DO_MOVE,
    DO_GAP,
    DO_COUNT_UNSEEN,
    DO_READ_CAMERA,
    DO_FIND_ACTORS,
    DO_SHOW_BG,
    DO_PRINT,
    DO_CLEAR_FG,
    DO_WAIT,
    DO_SAVE,
} GameOrder;

enum {
    FIELD_WIDTH = 1003,
    FIELD_HEIGHT = 800,
    FIELD_OBJECTS = 300,
    SPRITE_KINDS = 8,  // S0 to S7, of a palette each; the last is no actor, so its palette is always loaded
    SPRITE_FRAMES = 3,
    FRAME_TICKS = 6,
    TEXT_COLOUR = 0x7C1F,
    NO_PIXEL = 0x8000,
};

// The art. Those of the kind 0 are not solid.
typedef struct FieldObject {
    int x, y, kind;  // the kind is -1 for none, and SPRITE_KINDS for a zone
} FieldObject;

enum { ZONE_WIDTH = 300, ZONE_HEIGHT = 20 };

extern GeneratedWorld field_picture, cave_picture, title_picture;

FieldObject field_object(int index);
bool field_is_solid(int column, int row);
int sprite_width(int kind);
int sprite_height(int kind);
uint16_t sprite_pixel(int kind, int frame, int x, int y);

// Starts the game afresh. It is built the first time.
void game_begin(void);
int game_name(const char *name);

// Runs until the order is done. Each picture that ends meanwhile is checked against `game_expected` unless
// that is NULL.
#define ORDER(...) game_order((const int[5]){__VA_ARGS__})
int game_order(const int words[5]);

extern const uint16_t *game_expected;
extern int game_frames, game_saves;

int game_word(int address);
void game_set_word(int address, int value);

#endif
