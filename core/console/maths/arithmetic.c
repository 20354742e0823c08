#include "core/console/maths/arithmetic.h"

#include <float.h>

#include "core/console/maths/trig.h"

_Static_assert(FLT_EVAL_METHOD == 0, "the angle and the noise need IEEE arithmetic with no excess precision");

enum { MULTIPLY, DIVIDE, REMAINDER, SIGNED = 0x40, WIDE = 0x80 };

uint16_t arithmetic_operate(uint8_t operation, uint16_t hl, uint8_t c)
{
    int32_t left = operation & WIDE ? hl : hl >> 8;
    int32_t right = operation & WIDE ? c : hl & 0xFF;
    if (operation & SIGNED) {
        left = operation & WIDE ? (int16_t)left : (int8_t)left;
        right = (int)(int8_t)right;
    }
    switch (operation & ~WIDE) {
    case MULTIPLY:
    case MULTIPLY | SIGNED: return (uint16_t)(left * right);
    case DIVIDE:
    case DIVIDE | SIGNED: return (uint16_t)(right ? left / right : 0xFFFF);
    case REMAINDER: return (uint16_t)(right ? left % right : 0xFFFF);
    default: return 0;
    }
}

uint8_t arithmetic_percentage(uint16_t part, uint16_t whole)
{
    uint32_t percent = whole ? 100u * part / whole : 0;
    return percent < UINT8_MAX ? (uint8_t)percent : UINT8_MAX;
}

int16_t arithmetic_scale(int16_t value, uint8_t percent)
{
    int32_t scaled = value * percent / 100;
    return (int16_t)(scaled < INT16_MIN ? INT16_MIN : scaled > INT16_MAX ? INT16_MAX : scaled);
}

bool boxes_overlap(Box a, Box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// A cubic fit to the arc tangent, counted in hundredths of a radian. Games aim by it, so its errors are kept.
uint8_t boxes_angle(Box from, Box to)
{
    enum { FULL_TURN = 628 };
    int across = to.x + to.width / 2 - (from.x + from.width / 2);
    int down = to.y + to.height / 2 - (from.y + from.height / 2);
    float dx = (float)across, m = (float)(down < 0 ? -down : down) + 1e-10f;
    float r = across < 0 ? (dx + m) / (m - dx) : (dx - m) / (dx + m);
    float base = across < 0 ? 3 * (float)(PI / 4) : (float)(PI / 4);
    float radians = base + (0.1963f * r * r - 0.9817f) * r;
    int hundredths = ((int)(100 * (down < 0 ? -radians : radians)) + FULL_TURN) % FULL_TURN;
    return (uint8_t)(hundredths / (FULL_TURN - 1.0) * 255);
}
