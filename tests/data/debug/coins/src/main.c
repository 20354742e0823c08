// Catch the coins; each one that you miss costs a life. This game has a bug, which docs/debugging.md finds.
#include "art.h"

#define MAX_COINS 4

typedef struct Coin {
    uint8_t x, y;
    uint8_t speed;  // 0 for a free slot
} Coin;

Coin coins[MAX_COINS];
uint8_t lives, score, basket;

static void add_coin(uint8_t x, uint8_t speed)
{
    uint8_t slot = 0;
    while (slot < MAX_COINS && coins[slot].speed != 0) {
        slot++;
    }
    coins[slot].x = x;
    coins[slot].y = 24;
    coins[slot].speed = speed;
}

static void move_coin(Coin *coin)
{
    coin->y += coin->speed;
    if (coin->y >= 176) {
        coin->speed = 0;
        if ((uint8_t)(coin->x + 8 - basket) < 32) {
            score++;
        } else {
            lives--;
        }
    }
}

static void play_frame(uint16_t ticks)
{
    uint8_t pad = vgs0_joypad_get();
    basket += pad & VGS0_JOYPAD_RI ? 3 : pad & VGS0_JOYPAD_LE ? -3 : 0;
    if (ticks % (score < 3 ? 64 : 32) == 0) {
        add_coin(104 + vgs0_rand8() % 32, 1);
    }
    for (uint8_t i = 0; i < MAX_COINS; i++) {
        if (coins[i].speed != 0) {
            move_coin(&coins[i]);
        }
        draw_coin(i, coins[i].x, coins[i].speed ? coins[i].y : 0);
    }
    draw_status(lives, score, basket);
}

void main(void)
{
    load_art();
    lives = 3;
    basket = 112;
    for (uint16_t ticks = 0; lives > 0; ticks++) {
        vgs0_wait_vsync();
        play_frame(ticks);
    }
}
