// Lays one colour over another, in the blend modes that a layer can have.
#ifndef ZILCH_TOOLS_ASSETS_BLEND_H
#define ZILCH_TOOLS_ASSETS_BLEND_H

#include "tools/assets/image.h"

// Numbered as Aseprite numbers them.
typedef enum BlendMode {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_DODGE,
    BLEND_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOUR,
    BLEND_LUMINOSITY,
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_MODE_COUNT,
} BlendMode;

// The product of two fractions of 255.
static inline uint8_t blend_scale(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + OPAQUE / 2) / OPAQUE);
}

Colour blend(Colour under, Colour over, BlendMode mode, uint8_t opacity);

#endif
