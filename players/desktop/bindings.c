#include "players/desktop/bindings.h"

#include <SDL.h>

#include "core/bytes.h"

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) SDL_CONTROLLER_BUTTON_##name
#define STICK(name, negative) (INPUT_AXES + 2 * SDL_CONTROLLER_AXIS_##name + (negative))

// The digits and most letters are kept free for commands to come.
static const struct {
    const char *name;  // of a command; a button's is in button_names
    InputList keys, pad;
} actions[ACTION_COUNT] = {
    {NULL, {{KEY(UP)}, 1}, {{PAD(DPAD_UP), STICK(LEFTY, true)}, 2}},
    {NULL, {{KEY(DOWN)}, 1}, {{PAD(DPAD_DOWN), STICK(LEFTY, false)}, 2}},
    {NULL, {{KEY(LEFT)}, 1}, {{PAD(DPAD_LEFT), STICK(LEFTX, true)}, 2}},
    {NULL, {{KEY(RIGHT)}, 1}, {{PAD(DPAD_RIGHT), STICK(LEFTX, false)}, 2}},
    {NULL, {{KEY(SPACE)}, 1}, {{PAD(START)}, 1}},
    {NULL, {{KEY(ESCAPE)}, 1}, {{PAD(BACK)}, 1}},
    {NULL, {{KEY(X)}, 1}, {{PAD(A), PAD(Y)}, 2}},
    {NULL, {{KEY(Z)}, 1}, {{PAD(B), PAD(X)}, 2}},
    [ACTION_PAUSE] = {"pause", {{KEY(P), KEY(PAUSE)}, 2}, {{PAD(GUIDE)}, 1}},
    [ACTION_FAST_FORWARD] = {"fast_forward", .keys = {{KEY(TAB)}, 1}},
    [ACTION_LIST_KEYS] = {"list_keys", .keys = {{KEY(F1)}, 1}},
    [ACTION_SCANLINES] = {"scanlines", .keys = {{KEY(F2)}, 1}},
    [ACTION_MUSIC_DOWN] = {"music_down", .keys = {{KEY(F7)}, 1}},
    [ACTION_MUSIC_UP] = {"music_up", .keys = {{KEY(F8)}, 1}},
    [ACTION_EFFECTS_DOWN] = {"effects_down", .keys = {{KEY(F9)}, 1}},
    [ACTION_EFFECTS_UP] = {"effects_up", .keys = {{KEY(F10)}, 1}},
    [ACTION_FULL_SCREEN] = {"full_screen", .keys = {{KEY(F11), INPUT_ALT | KEY(RETURN)}, 2}},
    [ACTION_SCREENSHOT] = {"screenshot", .keys = {{KEY(F12)}, 1}},
    [ACTION_QUIT] = {"quit", .keys = {{INPUT_CTRL | KEY(Q)}, 1}},
    [ACTION_REWIND] = {"rewind", .keys = {{KEY(BACKSPACE)}, 1}},
    [ACTION_PREVIOUS_FRAME] = {"previous_frame", .keys = {{KEY(COMMA)}, 1}},
    [ACTION_NEXT_FRAME] = {"next_frame", .keys = {{KEY(PERIOD)}, 1}},
    [ACTION_PREVIOUS_SLOT] = {"previous_slot", .keys = {{KEY(F3)}, 1}},
    [ACTION_NEXT_SLOT] = {"next_slot", .keys = {{KEY(F4)}, 1}},
    [ACTION_SAVE_STATE] = {"save_state", .keys = {{KEY(F5)}, 1}},
    [ACTION_LOAD_STATE] = {"load_state", .keys = {{KEY(F6)}, 1}},
    [ACTION_UNDO_LOAD] = {"undo_load", .keys = {{INPUT_SHIFT | KEY(F6)}, 1}},
    [ACTION_ANIMATION] = {"animation", .keys = {{INPUT_SHIFT | KEY(F12)}, 1}},
    [ACTION_VIEWERS] = {"viewers", .keys = {{INPUT_SHIFT | KEY(F1)}, 1}},
    [ACTION_PROFILER] = {"profiler", .keys = {{INPUT_SHIFT | KEY(F2)}, 1}},
};

typedef struct NamedInput {
    const char *name;
    Input input;
} NamedInput;

static const NamedInput modifiers[] = {{"Ctrl", INPUT_CTRL}, {"Alt", INPUT_ALT}, {"Shift", INPUT_SHIFT}};

// What is printed on keys that SDL names otherwise.
static const NamedInput key_aliases[] = {
    {"Esc", KEY(ESCAPE)}, {"Enter", KEY(RETURN)}, {"Shift", KEY(LSHIFT)}, {"Ctrl", KEY(LCTRL)},
    {"Alt", KEY(LALT)},   {"Del", KEY(DELETE)},   {"PgUp", KEY(PAGEUP)},  {"PgDn", KEY(PAGEDOWN)},
};

// In the order of SDL's axes. A trigger has no negative half.
static const char *const axis_names[2 * SDL_CONTROLLER_AXIS_MAX] = {
    "leftx+",  "leftx-",  "lefty+",      "lefty-", "rightx+",      "rightx-",
    "righty+", "righty-", "lefttrigger", NULL,     "righttrigger", NULL,
};

const char *action_name(Action action)
{
    return action < ACTION_PAUSE ? button_names[action].name : actions[action].name;
}

// The next character that counts in a name, in lower case, or -1 at its end.
static int take_significant(Span *name)
{
    while (name->length > 0) {
        char byte = *name->start++;
        name->length--;
        if (byte != ' ' && byte != '_' && (byte != '-' || name->length == 0)) {
            return SDL_tolower((unsigned char)byte);
        }
    }
    return -1;
}

bool name_matches(Span given, const char *name)
{
    Span wanted = span_of(name);
    for (int character = 0; character >= 0;) {
        character = take_significant(&given);
        if (character != take_significant(&wanted)) {
            return false;
        }
    }
    return true;
}

// The name of an input with no modifier, or NULL.
static const char *plain_name(Device device, Input input)
{
    if (device == DEVICE_KEYS) {
        const char *name = input < SDL_NUM_SCANCODES ? SDL_GetScancodeName((SDL_Scancode)input) : "";
        return *name ? name : NULL;
    }
    if (input < INPUT_AXES) {
        return SDL_GameControllerGetStringForButton((SDL_GameControllerButton)input);
    }
    return input - INPUT_AXES < COUNT_OF(axis_names) ? axis_names[input - INPUT_AXES] : NULL;
}

// Takes every "Ctrl+" and its like from the front of a key's name.
static Input take_modifiers(Span *name)
{
    Span word = span_before(*name, '+');
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (word.length < name->length && name_matches(word, modifiers[i].name)) {
            *name = (Span){name->start + word.length + 1, name->length - word.length - 1};
            return modifiers[i].input;
        }
    }
    return 0;
}

bool input_from_name(Device device, Span name, Input *input, Suggestion *likely)
{
    *input = 0;
    for (Input modifier; device == DEVICE_KEYS && (modifier = take_modifiers(&name));) {
        *input |= modifier;
    }
    *likely = (Suggestion){.word = name};
    for (Input candidate = 0; candidate < SDL_NUM_SCANCODES; candidate++) {
        const char *known = plain_name(device, candidate);
        if (known && name_matches(name, known)) {
            *input |= candidate;
            return true;
        }
        if (known) {
            suggestion_offer(likely, span_of(known));
        }
    }
    for (size_t i = 0; device == DEVICE_KEYS && i < COUNT_OF(key_aliases); i++) {
        if (name_matches(name, key_aliases[i].name)) {
            *input |= key_aliases[i].input;
            return true;
        }
    }
    return false;
}

// Appends the input's modifiers, and returns it without them.
static Input append_modifiers(Input input, Buffer *text)
{
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (input & modifiers[i].input) {
            buffer_printf(text, "%s+", modifiers[i].name);
            input &= ~modifiers[i].input;
        }
    }
    return input;
}

void input_append_name(Device device, Input input, Buffer *text)
{
    Input plain = append_modifiers(input, text);
    buffer_printf(text, "%s", plain_name(device, plain));
}

void input_append_label(Input key, Buffer *text)
{
    Input plain = append_modifiers(key, text);
    SDL_Keycode symbol = SDL_GetKeyFromScancode((SDL_Scancode)plain);
    if (symbol == ',' || symbol == '.') {
        buffer_printf(text, "%s", symbol == ',' ? "Comma" : "Period");  // too small to read as marks
        return;
    }
    // Keyboards for other scripts than Latin carry the US marks too.
    bool is_ascii = symbol > ' ' && symbol <= '~';
    buffer_printf(text, "%s", is_ascii ? SDL_GetKeyName(symbol) : plain_name(DEVICE_KEYS, plain));
}

Bindings bindings_default(void)
{
    Bindings bindings;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        bindings.lists[DEVICE_KEYS][action] = actions[action].keys;
        bindings.lists[DEVICE_PAD][action] = actions[action].pad;
    }
    return bindings;
}

ActionSet bindings_find(const Bindings *bindings, Device device, Input input)
{
    ActionSet found = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const InputList *list = &bindings->lists[device][action];
        for (size_t i = 0; i < list->count; i++) {
            found |= list->inputs[i] == input ? ACTION_BIT(action) : 0;
        }
    }
    return found;
}
