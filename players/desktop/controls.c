#include "players/desktop/controls.h"

#include "base/file.h"

// A stick or trigger goes down further out than it comes up, so that it does not chatter at the edge.
enum { AXIS_DOWN = SDL_JOYSTICK_AXIS_MAX * 45 / 100, AXIS_UP = SDL_JOYSTICK_AXIS_MAX * 35 / 100 };

// What goes on for as long as its key is down.
#define REPEATING_ACTIONS                                                                            \
    (ACTION_BIT(ACTION_MUSIC_DOWN) | ACTION_BIT(ACTION_MUSIC_UP) | ACTION_BIT(ACTION_EFFECTS_DOWN) | \
     ACTION_BIT(ACTION_EFFECTS_UP) | ACTION_BIT(ACTION_PREVIOUS_FRAME) | ACTION_BIT(ACTION_NEXT_FRAME))

void controls_open_pads(const char *mappings)
{
    // A pad has no focus of its own, and its player may be looking at this window from an editor's.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0 && mappings && file_exists(mappings)) {
        SDL_GameControllerAddMappingsFromFile(mappings);
    }
}

static void close_pad(Pad *pad)
{
    if (pad && pad->controller) {
        SDL_GameControllerClose(pad->controller);
        *pad = (Pad){0};
    }
}

void controls_close_pads(Controls *controls)
{
    for (size_t i = 0; i < MAX_PADS; i++) {
        close_pad(&controls->pads[i]);
    }
}

static Pad *find_pad(Controls *controls, SDL_JoystickID id)
{
    for (size_t i = 0; i < MAX_PADS; i++) {
        if (controls->pads[i].controller && controls->pads[i].id == id) {
            return &controls->pads[i];
        }
    }
    return NULL;
}

static void open_pad(Controls *controls, int device_index)
{
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
    for (size_t i = 0; i < MAX_PADS && !find_pad(controls, id); i++) {
        if (!controls->pads[i].controller) {
            controls->pads[i] = (Pad){.controller = SDL_GameControllerOpen(device_index), .id = id};
            return;
        }
    }
}

static void set_pad_input(Pad *pad, Input input, bool down)
{
    if (pad) {
        pad->down = (pad->down & ~(UINT64_C(1) << input)) | (uint64_t)down << input;
    }
}

static void move_axis(Pad *pad, unsigned axis, int value)
{
    for (unsigned negative = 0; pad && negative < 2; negative++) {
        Input input = INPUT_AXES + 2 * axis + negative;
        set_pad_input(pad, input,
                      (negative ? -value : value) > (pad->down >> input & 1 ? AXIS_UP : AXIS_DOWN));
    }
}

// A Shift key that is one of the game's buttons does not change what other keys do.
static bool is_shifted(const Controls *controls, SDL_Keysym key)
{
    return (key.mod & KMOD_LSHIFT && !(controls->keys[SDL_SCANCODE_LSHIFT] & BUTTON_ACTIONS)) ||
           (key.mod & KMOD_RSHIFT && !(controls->keys[SDL_SCANCODE_RSHIFT] & BUTTON_ACTIONS));
}

static ActionSet find_key_actions(const Controls *controls, SDL_Keysym key)
{
    const Bindings *bindings = controls->bindings;
    Input chord = key.scancode | (key.mod & KMOD_CTRL ? INPUT_CTRL : 0) |
                  (key.mod & KMOD_ALT ? INPUT_ALT : 0) | (is_shifted(controls, key) ? INPUT_SHIFT : 0);
    ActionSet exact = chord != key.scancode ? bindings_find(bindings, DEVICE_KEYS, chord) : 0;
    if (exact) {
        return exact;
    }
    // Alt+Tab and its like are meant for the desktop, unless Alt is the key itself.
    bool is_desktop_shortcut = key.mod & (KMOD_ALT | KMOD_GUI) && key.scancode < SDL_SCANCODE_LCTRL;
    ActionSet plain = bindings_find(bindings, DEVICE_KEYS, key.scancode);
    return is_desktop_shortcut ? plain & BUTTON_ACTIONS : plain;
}

static ActionSet find_held(const Controls *controls)
{
    ActionSet held = 0;
    for (size_t i = 0; i < SDL_NUM_SCANCODES; i++) {
        held |= controls->keys[i];
    }
    for (size_t i = 0; i < MAX_PADS; i++) {
        for (uint64_t down = controls->pads[i].down; down; down &= down - 1) {
            held |= bindings_find(controls->bindings, DEVICE_PAD, (Input)__builtin_ctzll(down));
        }
    }
    return held;
}

static void update_latch(Controls *controls)
{
    uint8_t buttons = 0;
    for (Action action = 0; action < ACTION_PAUSE; action++) {
        if (controls->held & ~controls->ignored & ACTION_BIT(action)) {
            buttons |= button_names[action].bit;
        }
    }
    button_latch_set(&controls->latch, buttons);
}

ActionSet controls_handle(Controls *controls, const SDL_Event *event)
{
    // When the window loses the focus, SDL itself lets go of every key.
    switch (event->type) {
    case SDL_KEYDOWN:
        if (event->key.repeat) {
            return controls->keys[event->key.keysym.scancode] & REPEATING_ACTIONS;
        }
        controls->keys[event->key.keysym.scancode] = find_key_actions(controls, event->key.keysym);
        break;
    case SDL_KEYUP: controls->keys[event->key.keysym.scancode] = 0; break;
    case SDL_CONTROLLERDEVICEADDED: open_pad(controls, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: close_pad(find_pad(controls, event->cdevice.which)); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_pad_input(find_pad(controls, event->cbutton.which), event->cbutton.button, event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(find_pad(controls, event->caxis.which), event->caxis.axis, event->caxis.value);
        break;
    default: return 0;
    }
    ActionSet before = controls->held;
    controls->held = find_held(controls);
    controls->ignored &= controls->held;
    update_latch(controls);
    return controls->held & ~before;
}

void controls_ignore_held(Controls *controls)
{
    controls->ignored = controls->held;
    update_latch(controls);
    button_latch_settle(&controls->latch);
}
