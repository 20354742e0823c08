// The core has no maths library, so the functions come from their power series. The tables are whole numbers,
// and only the angles that the symmetries below make exact fall on a boundary between two of them.
#include "core/console/maths/trig.h"

// For angles up to a quarter turn.
static double cosine(double radians)
{
    double sum = 1;
    for (int n = 24; n > 0; n -= 2) {
        sum = 1 - sum * radians * radians / (n * (n - 1));
    }
    return sum;
}

void trig_init(Trig *trig)
{
    for (int i = 0; i < 128; i++) {
        double s = cosine((i - 64) * PI / 128);
        trig->sin[i] = (int8_t)(127 * s);
        trig->sin[i + 128] = (int8_t)(-128 * s);
    }
}

// The angle of a point in the first eighth of a turn: 0 <= y <= x.
static double octant_angle(int y, int x)
{
    if (y == 0) {
        return 0;
    }
    // The series is slow near 1, so there it measures from the diagonal.
    bool steep = 2 * y > x;
    double t = steep ? (double)(y - x) / (y + x) : (double)y / x, sum = 0;
    for (int n = 45; n > 0; n -= 2) {
        sum = 1.0 / n - sum * t * t;
    }
    return (steep ? PI / 4 : 0) + t * sum;
}

static uint8_t atan2_entry(int y, int x)
{
    int up = y < 0 ? -y : y, across = x < 0 ? -x : x;
    double angle = up <= across ? octant_angle(up, across) : PI / 2 - octant_angle(across, up);
    if (x < 0) {
        angle = PI - angle;
    }
    return (uint8_t)(y < 0 ? (int)(angle * (127 / PI)) : -(int)(angle * (128 / PI)));
}

uint8_t trig_atan2(Trig *trig, int8_t y, int8_t x)
{
    uint8_t *entry = &trig->atan2[(uint8_t)y][(uint8_t)x];
    if (*entry == 0) {
        *entry = atan2_entry(y, x);
    }
    return *entry;
}
