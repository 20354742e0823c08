#include "players/common/buttons.h"

const ButtonName button_names[BUTTON_COUNT] = {
    {"up", ZILCH_BUTTON_UP},       {"down", ZILCH_BUTTON_DOWN},   {"left", ZILCH_BUTTON_LEFT},
    {"right", ZILCH_BUTTON_RIGHT}, {"start", ZILCH_BUTTON_START}, {"select", ZILCH_BUTTON_SELECT},
    {"a", ZILCH_BUTTON_A},         {"b", ZILCH_BUTTON_B},
};
