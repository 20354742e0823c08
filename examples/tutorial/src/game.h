// What the files of Star Catcher share.
#include "assets.h"

// Sprite slots. A lower one is in front.
enum { BIRD_SLOT, FIRST_STAR_SLOT };

// bird.c
enum { BIRD_Y = 140 };
extern int16_t bird_x;
void move_bird(void);

// stars.c
extern uint16_t score;
extern uint8_t lives;
void start_round(void);
void move_stars(void);
void hide_stars(void);
