// What the window shows round the OLED board's display: its faults, and why it is blank.
#ifndef ZILCH_DEBUG_BOARD_PANEL_H
#define ZILCH_DEBUG_BOARD_PANEL_H

#include "base/canvas.h"
#include "tools/debug/diagnosis.h"

// The display fills the width of the picture's top. Once it `has_stayed_blank`, the cause is written over it.
void board_panel_draw(Canvas picture, const Diagnosis *diagnosis, bool has_stayed_blank);

#endif
