// The window with virtual game pads. They exist only within a process, so the player runs on a thread here.
#include <SDL.h>
#include <pthread.h>

#include "players/desktop/desktop.h"
#include "tests/desktop/screen.h"

static pthread_t player;
static Diagnostics diag;
static bool played;

static void *play(void *session)
{
    played = desktop_play(session, &(DesktopOptions){.graphics = GRAPHICS_NONE}, &diag);
    played &= session_close(session, true);
    return NULL;
}

static void start_player(void)
{
    static const SessionOptions options = {.game = GAME, .record = "pad.txt"};
    screen_start();
    Session *session = session_open(&options, &diag);
    assert_non_null(session);
    assert_int_equal(pthread_create(&player, NULL, play, session), 0);
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0) && SDL_WasInit(SDL_INIT_GAMECONTROLLER));
}

// As closing the window does.
static void stop_player(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    pthread_join(player, NULL);
    assert_true(played);
    diag_free(&diag);
}

// Returns once the player has opened the pad.
static SDL_Joystick *plug_in(void)
{
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(index >= 0);
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    WAIT_UNTIL(SDL_GameControllerFromInstanceID(id));
    return SDL_JoystickFromInstanceID(id);
}

static void expect(uint8_t buttons)
{
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, buttons));
}

static void unplug(SDL_Joystick *pad)
{
    SDL_JoystickID id = SDL_JoystickInstanceID(pad);
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == id) {
            assert_int_equal(SDL_JoystickDetachVirtual(index), 0);
        }
    }
    WAIT_UNTIL(!SDL_GameControllerFromInstanceID(id));
}

static void set_button(SDL_Joystick *pad, SDL_GameControllerButton button, bool down, uint8_t buttons)
{
    SDL_JoystickSetVirtualButton(pad, button, down);
    expect(buttons);
}

static void set_axis(SDL_Joystick *pad, SDL_GameControllerAxis axis, int percent, uint8_t buttons)
{
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(SDL_JOYSTICK_AXIS_MAX * percent / 100));
    expect(buttons);
}

TEST(a_pad_presses_every_button_and_its_stick_has_a_dead_zone)
{
    const struct {
        SDL_GameControllerButton pad;
        uint8_t console;
    } buttons[] = {
        {SDL_CONTROLLER_BUTTON_DPAD_UP, ZILCH_BUTTON_UP},
        {SDL_CONTROLLER_BUTTON_DPAD_DOWN, ZILCH_BUTTON_DOWN},
        {SDL_CONTROLLER_BUTTON_DPAD_LEFT, ZILCH_BUTTON_LEFT},
        {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, ZILCH_BUTTON_RIGHT},
        {SDL_CONTROLLER_BUTTON_START, ZILCH_BUTTON_START},
        {SDL_CONTROLLER_BUTTON_BACK, ZILCH_BUTTON_SELECT},
        {SDL_CONTROLLER_BUTTON_A, ZILCH_BUTTON_A},
        {SDL_CONTROLLER_BUTTON_B, ZILCH_BUTTON_B},
    };
    start_player();
    SDL_Joystick *pad = plug_in();
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        set_button(pad, buttons[i].pad, true, buttons[i].console);
        set_button(pad, buttons[i].pad, false, 0);
    }
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 40, 0);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, -90, ZILCH_BUTTON_UP);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 60, ZILCH_BUTTON_UP | ZILCH_BUTTON_RIGHT);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 40, ZILCH_BUTTON_UP | ZILCH_BUTTON_RIGHT);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, 100, ZILCH_BUTTON_DOWN | ZILCH_BUTTON_RIGHT);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, -100, ZILCH_BUTTON_DOWN | ZILCH_BUTTON_LEFT);
    stop_player();
    assert_string_equal(recorded_buttons("pad.txt"),
                        "up, -, down, -, left, -, right, -, start, -, select, -, "
                        "a, -, b, -, up, up right, down right, down left");
}

TEST(pads_come_and_go_in_mid_game_and_leave_nothing_held)
{
    test_write_text("config/zilch/settings.json", "{\"pad\": {\"b\": \"leftshoulder\"}}");
    start_player();
    SDL_Joystick *first = plug_in();
    set_button(first, SDL_CONTROLLER_BUTTON_A, true, ZILCH_BUTTON_A);
    SDL_Joystick *second = plug_in();
    set_button(second, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true, ZILCH_BUTTON_A | ZILCH_BUTTON_B);
    unplug(first);
    expect(ZILCH_BUTTON_B);
    unplug(second);
    expect(0);

    SDL_Joystick *third = plug_in();
    set_button(third, SDL_CONTROLLER_BUTTON_START, true, ZILCH_BUTTON_START);
    SDL_JoystickSetVirtualButton(third, SDL_CONTROLLER_BUTTON_GUIDE, true);
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "PAUSED"));
    stop_player();
    assert_string_equal(recorded_buttons("pad.txt"), "a, a b, b, -, start");
}
