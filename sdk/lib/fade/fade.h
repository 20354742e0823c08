// Fades to and from black: docs/worlds.md, "Fades".
// SPDX-License-Identifier: MIT-0
#ifndef ZILCH_FADE_H
#define ZILCH_FADE_H

#include <stdint.h>

#define FADE_NONE 4  ///< The brightness that changes nothing

/// Scales every palette in video memory to so many quarters of what it is now: 0 is black. Call it in the
/// vertical blank, of which it takes over half, just after the palettes have been loaded afresh.
void fade_palettes(uint8_t quarters);

#endif
