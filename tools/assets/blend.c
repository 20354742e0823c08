// The blend modes of the W3C's "Compositing and Blending", and the three that paint programs add to them.
#include "tools/assets/blend.h"

#include <math.h>

// Red, green and blue, from 0 to 1.
typedef struct Shade {
    double channel[3];
} Shade;

static double hard_light(double under, double over)
{
    return over < 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
}

static double soft_light(double under, double over)
{
    if (over <= 0.5) {
        return under - (1 - 2 * over) * under * (1 - under);
    }
    double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    return under + (2 * over - 1) * (lifted - under);
}

// A quotient that stops at 1, in which nothing divided by nothing is nothing.
static double divide(double dividend, double divisor)
{
    return dividend <= 0 ? 0 : dividend >= divisor ? 1 : dividend / divisor;
}

static double mix_channel(double under, double over, BlendMode mode)
{
    switch (mode) {
    case BLEND_MULTIPLY: return under * over;
    case BLEND_SCREEN: return under + over - under * over;
    case BLEND_OVERLAY: return hard_light(over, under);
    case BLEND_DARKEN: return fmin(under, over);
    case BLEND_LIGHTEN: return fmax(under, over);
    case BLEND_DODGE: return divide(under, 1 - over);
    case BLEND_BURN: return 1 - divide(1 - under, over);
    case BLEND_HARD_LIGHT: return hard_light(under, over);
    case BLEND_SOFT_LIGHT: return soft_light(under, over);
    case BLEND_DIFFERENCE: return fabs(under - over);
    case BLEND_EXCLUSION: return under + over - 2 * under * over;
    case BLEND_ADD: return fmin(under + over, 1);
    case BLEND_SUBTRACT: return fmax(under - over, 0);
    case BLEND_DIVIDE: return divide(under, over);
    default: return over;
    }
}

static double lowest(Shade shade)
{
    return fmin(shade.channel[0], fmin(shade.channel[1], shade.channel[2]));
}

static double highest(Shade shade)
{
    return fmax(shade.channel[0], fmax(shade.channel[1], shade.channel[2]));
}

static double luminosity(Shade shade)
{
    return 0.3 * shade.channel[0] + 0.59 * shade.channel[1] + 0.11 * shade.channel[2];
}

static Shade with_saturation_of(Shade shade, Shade model)
{
    double low = lowest(shade), range = highest(shade) - low;
    for (int i = 0; i < 3; i++) {
        shade.channel[i] = divide(shade.channel[i] - low, range) * (highest(model) - lowest(model));
    }
    return shade;
}

// The shade is drawn towards grey as far as it takes to keep every channel within range.
static Shade with_luminosity_of(Shade shade, Shade model)
{
    double own = luminosity(shade), wanted = luminosity(model);
    double squeeze = fmin(divide(wanted, own - lowest(shade)), divide(1 - wanted, highest(shade) - own));
    for (int i = 0; i < 3; i++) {
        shade.channel[i] = wanted + (shade.channel[i] - own) * squeeze;
    }
    return shade;
}

static Shade mix(Shade under, Shade over, BlendMode mode)
{
    switch (mode) {
    case BLEND_HUE: return with_luminosity_of(with_saturation_of(over, under), under);
    case BLEND_SATURATION: return with_luminosity_of(with_saturation_of(under, over), under);
    case BLEND_COLOUR: return with_luminosity_of(over, under);
    case BLEND_LUMINOSITY: return with_luminosity_of(under, over);
    default: break;
    }
    for (int i = 0; i < 3; i++) {
        over.channel[i] = mix_channel(under.channel[i], over.channel[i], mode);
    }
    return over;
}

static Shade shade_of(Colour colour)
{
    return (Shade){{colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0}};
}

// Goes `part` of `whole` of the way from one value to another.
static uint8_t move_towards(uint8_t from, long to, int part, int whole)
{
    return (uint8_t)(from + (to - from) * part / whole);
}

Colour blend(Colour under, Colour over, BlendMode mode, uint8_t opacity)
{
    over.alpha = blend_scale(over.alpha, opacity);
    if (over.alpha == 0) {
        return under;
    }
    if (mode != BLEND_NORMAL) {
        // A mode has effect only as far as there is something underneath. The second term is Aseprite's own.
        int effect = under.alpha + blend_scale(OPAQUE - under.alpha, blend_scale(under.alpha, over.alpha));
        Shade mixed = mix(shade_of(under), shade_of(over), mode);
        over.red = move_towards(over.red, lround(mixed.channel[0] * 255), effect, OPAQUE);
        over.green = move_towards(over.green, lround(mixed.channel[1] * 255), effect, OPAQUE);
        over.blue = move_towards(over.blue, lround(mixed.channel[2] * 255), effect, OPAQUE);
    }
    if (over.alpha == OPAQUE) {
        return over;
    }
    int alpha = over.alpha + under.alpha - blend_scale(over.alpha, under.alpha);
    return (Colour){
        move_towards(under.red, over.red, over.alpha, alpha),
        move_towards(under.green, over.green, over.alpha, alpha),
        move_towards(under.blue, over.blue, over.alpha, alpha),
        (uint8_t)alpha,
    };
}
