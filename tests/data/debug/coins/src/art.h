// The game's pictures, which are drawn from bits so that it needs no assets.
#include "vgs0lib.h"

void load_art(void);
void draw_coin(uint8_t slot, uint8_t x, uint8_t y);
void draw_status(uint8_t hearts, uint8_t caught, uint8_t basket_x);
