// The pad, read once a frame.
#ifndef INPUT_H
#define INPUT_H

#include <stdint.h>

extern uint8_t input_pressed;      // the VGS0_JOYPAD_ bits of the buttons that went down in this frame
extern int8_t input_dx, input_dy;  // the direction that is held: -1, 0 or 1

// Waits for the next frame, and sets those.
void next_frame(void);

#endif
