// config.sys, which says what on a USB pad is each of the console's buttons. docs/pi-pads.md has its grammar.
#ifndef ZILCH_PLAYERS_PI_CONFIG_H
#define ZILCH_PLAYERS_PI_CONFIG_H

#include "players/common/buttons.h"
#include "players/pi/portable/pad.h"
#include "players/pi/portable/pad_text.h"

typedef enum RuleKind { RULE_DEFAULT, RULE_BUTTON, RULE_AXIS_BELOW, RULE_AXIS_ABOVE, RULE_HAT } RuleKind;

typedef struct Rule {
    RuleKind kind;
    unsigned index;
    int64_t value;  // an axis's threshold, or a hat's direction
} Rule;

// A zeroed Config has the defaults.
typedef struct Config {
    Rule rules[BUTTON_COUNT];  // in the order of button_names
    bool wants_tester;
    unsigned mistake_count;
    PadText mistakes;  // empty if there are none
} Config;

void config_parse(Config *config, ZilchBytes file);

// The ZILCH_BUTTON_ bits that a pad holds.
uint8_t config_apply(const Config *config, const Pad *pad);

#endif
