; Fades to and from black: docs/worlds.md, "Fades". fade.h says what the routine does.
;
;   fade_palettes         A = quarters                      It may change AF, BC, DE and HL.
;
; SPDX-License-Identifier: MIT-0
#include "vgszero.inc"

#define FADE_NONE 4
