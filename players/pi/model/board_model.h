// Stands in for the Pi on a host, so that a test can run a driver against a model of its device.
// The mailbox and the serial port are modelled here. Time passes only when a driver asks for it, or sleeps.
#ifndef ZILCH_PI_BOARD_MODEL_H
#define ZILCH_PI_BOARD_MODEL_H

#include "players/pi/board.h"

// Any may be NULL: registers then read 0, and the firmware knows no tag.
typedef struct BoardModel {
    void *context;
    uint32_t (*read)(void *context, uint32_t reg);
    void (*write)(void *context, uint32_t reg, uint32_t value);
    // Answers one tag of a mailbox call in place. Returns false for a tag that the firmware does not know.
    bool (*answer)(void *context, uint32_t tag, uint32_t *values);
} BoardModel;

// Powers a new board on: the time is 0, and uncached memory and the serial port are empty.
void board_model_start(BoardModel model);

// For `answer` to call: the firmware will take until then over this message.
void board_model_answer_at(uint64_t microseconds);

// What has been logged since then. Past 64 KiB it starts again.
const char *board_model_serial(void);

#endif
