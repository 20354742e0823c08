#include <stdint.h>

typedef struct Point {
    int16_t x, y;
} Point;

struct Enemy {
    Point at;
    uint8_t hp;
    unsigned is_alive : 1;
    signed kind : 3;
    struct Enemy *next;
};

int16_t hurt(struct Enemy *enemy, uint8_t damage);
uint8_t pad_a(uint8_t index), pad_b(uint8_t index), pad_c(uint8_t index), pad_d(uint8_t index),
    pad_e(uint8_t index);
