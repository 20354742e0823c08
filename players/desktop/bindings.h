// What keys and pad buttons do, and the names by which the settings file calls them.
#ifndef ZILCH_PLAYERS_BINDINGS_H
#define ZILCH_PLAYERS_BINDINGS_H

#include "base/text.h"
#include "players/common/buttons.h"

// The console's buttons come first, in the order of button_names; then the player's own commands.
typedef enum Action {
    ACTION_PAUSE = BUTTON_COUNT,
    ACTION_FAST_FORWARD,
    ACTION_LIST_KEYS,
    ACTION_SCANLINES,
    ACTION_MUSIC_DOWN,
    ACTION_MUSIC_UP,
    ACTION_EFFECTS_DOWN,
    ACTION_EFFECTS_UP,
    ACTION_FULL_SCREEN,
    ACTION_SCREENSHOT,
    ACTION_QUIT,
    ACTION_REWIND,
    ACTION_PREVIOUS_FRAME,
    ACTION_NEXT_FRAME,
    ACTION_PREVIOUS_SLOT,
    ACTION_NEXT_SLOT,
    ACTION_SAVE_STATE,
    ACTION_LOAD_STATE,
    ACTION_UNDO_LOAD,
    ACTION_ANIMATION,
    ACTION_VIEWERS,
    ACTION_PROFILER,
    ACTION_COUNT,
} Action;

typedef uint32_t ActionSet;
_Static_assert(ACTION_COUNT <= 32, "an ActionSet has a bit for each action");
#define ACTION_BIT(action) ((ActionSet)1 << (action))
#define BUTTON_ACTIONS (ACTION_BIT(BUTTON_COUNT) - 1)

// All that a shipped game offers. Screenshots are left to Steam, which uses the same key.
#define SHIPPED_ACTIONS                                                                                 \
    (BUTTON_ACTIONS | ACTION_BIT(ACTION_PAUSE) | ACTION_BIT(ACTION_LIST_KEYS) |                         \
     ACTION_BIT(ACTION_SCANLINES) | ACTION_BIT(ACTION_MUSIC_DOWN) | ACTION_BIT(ACTION_MUSIC_UP) |       \
     ACTION_BIT(ACTION_EFFECTS_DOWN) | ACTION_BIT(ACTION_EFFECTS_UP) | ACTION_BIT(ACTION_FULL_SCREEN) | \
     ACTION_BIT(ACTION_QUIT))

const char *action_name(Action action);

typedef enum Device { DEVICE_KEYS, DEVICE_PAD, DEVICE_COUNT } Device;

// Of the keyboard, an SDL scancode with any of the INPUT_ modifiers. Of a pad, an SDL controller button, or
// INPUT_AXES plus twice an axis, plus 1 for its negative half.
typedef unsigned Input;
enum { INPUT_CTRL = 1 << 12, INPUT_ALT = 1 << 13, INPUT_SHIFT = 1 << 14, INPUT_AXES = 32 };

// Reads a name, whatever its letter case and spaces. On failure, `likely` has the nearest name, if any.
bool input_from_name(Device device, Span name, Input *input, Suggestion *likely);
void input_append_name(Device device, Input input, Buffer *text);

// The same for a key, but as it is marked in the person's keyboard layout.
void input_append_label(Input key, Buffer *text);

// Compares without regard to letter case, spaces, underscores or inner hyphens.
bool name_matches(Span given, const char *name);

enum { MAX_INPUTS = 8 };

typedef struct InputList {
    Input inputs[MAX_INPUTS];
    size_t count;
} InputList;

typedef struct Bindings {
    InputList lists[DEVICE_COUNT][ACTION_COUNT];
} Bindings;

Bindings bindings_default(void);

// The actions that an input is bound to.
ActionSet bindings_find(const Bindings *bindings, Device device, Input input);

#endif
