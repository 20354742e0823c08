// The desktop player's loop: events in, then frames, then the picture. docs/player.md is its manual.
#include "players/desktop/desktop.h"

#include <math.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "players/desktop/key_list.h"
#include "players/desktop/player_commands.h"
#include "players/desktop/player_view.h"

// ---- Events

static void announce_joystick(Player *player, int index)
{
    const char *name = SDL_JoystickNameForIndex(index);
    if (SDL_IsGameController(index)) {
        player_say(player, OVERLAY_NEWS, "Pad: %s", name ? name : "plugged in");
    } else if (name) {
        diag_info(player->diag, "SDL does not know \"%s\" as a game pad; to use it, add its mapping to %s",
                  name, player->pad_mappings ? player->pad_mappings : "SDL_GAMECONTROLLERCONFIG");
    }
}

static void handle_window_event(Player *player, const SDL_WindowEvent *event)
{
    player->window_is_stale = true;
    // While the viewers are open too, SDL does not take this as a wish to quit.
    player->quitting |=
        event->event == SDL_WINDOWEVENT_CLOSE && event->windowID == SDL_GetWindowID(player->display.window);
    // The window may now be uncovered, or on a faster screen.
    if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED || event->event == SDL_WINDOWEVENT_MOVED ||
        event->event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        display_wait_for_refresh(&player->display, true);
    }
}

static void handle_controls(Player *player, const SDL_Event *event)
{
    ActionSet started = controls_handle(&player->controls, event);
    if (player_is_halted(player) || player_is_rewinding(player)) {
        button_latch_settle(&player->controls.latch);
    }
    // People reach for Esc or Space to leave the list, and do not mean it for the game.
    if (player->key_page && started & BUTTON_ACTIONS) {
        player->key_page = 0;
        controls_ignore_held(&player->controls);
    }
    for (Action command = ACTION_PAUSE; command < ACTION_COUNT; command++) {
        if (started & ACTION_BIT(command)) {
            player_carry_out(player, command);
        }
    }
}

static void handle_events(Player *player)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (viewer_window_handle(&player->viewer, &event)) {
            continue;
        }
        switch (event.type) {
        case SDL_QUIT: player->quitting = true; break;
        case SDL_WINDOWEVENT: handle_window_event(player, &event.window); break;
        case SDL_RENDER_DEVICE_RESET: display_forget_textures(&player->display); break;
        case SDL_AUDIODEVICEADDED: speaker_notice_device(player->speaker); break;
        case SDL_JOYDEVICEADDED: announce_joystick(player, event.jdevice.which); break;
        case SDL_CONTROLLERDEVICEREMOVED: player_say(player, OVERLAY_NEWS, "Pad unplugged"); break;
        default: break;
        }
        handle_controls(player, &event);
    }
}

// ---- A turn of the loop

static void run_frame(Player *player)
{
    uint8_t buttons = player_take_buttons(player);
    if (!player->driver) {
        session_run_frame(player->session, buttons);
    } else if (!player->driver->run_frame(player->driver->context, buttons)) {
        return;
    }
    if (!player_is_fast(player)) {
        speaker_play(player->speaker, machine_samples(player->machine));
    }
}

// The sound goes backwards too.
static void rewind_frame(Player *player)
{
    player->rewind_is_spent = !session_rewind(player->session);
    if (!player->rewind_is_spent && !player_is_fast(player)) {
        const int16_t *samples = machine_samples(player->machine);
        int16_t reversed[ZILCH_FRAME_SAMPLES];
        for (int i = 0; i < ZILCH_FRAME_SAMPLES; i++) {
            reversed[i] = samples[ZILCH_FRAME_SAMPLES - 1 - i];
        }
        speaker_play(player->speaker, reversed);
    }
}

static void run_frames(Player *player, unsigned frames)
{
    unsigned speed = player_is_fast(player) ? player->settings.values[SETTING_FAST_FORWARD_SPEED] : 1;
    for (unsigned i = 1; i <= frames * speed && !session_is_over(player->session); i++) {
        (player_is_rewinding(player) ? rewind_frame : run_frame)(player);
        if (i % speed == 0) {
            player_add_to_animation(player);
        }
    }
    player->viewer.is_stale = true;
}

static void gather_notices(Player *player)
{
    // A game may save while its window is minimised, so a notice waits until it can be seen.
    const char *notice = display_is_visible(&player->display) ? session_take_notice(player->session) : NULL;
    if (notice) {
        player_say(player, OVERLAY_WARNING, "%s", notice);
    }
    const char *failure = speaker_take_failure(player->speaker);
    if (failure) {
        diag_info(player->diag, "playing without sound: %s", failure);
        player_say(player, OVERLAY_NEWS, "No sound device");
    }
}

static void reload_game(Player *player)
{
    const char *trouble = NULL;
    if (player->reloader.reload && player->reloader.reload(player->reloader.context, &trouble)) {
        player_apply_volumes(player);
        player->overlay = (Overlay){0};  // with any word of a failed build
        player_say(player, OVERLAY_NEWS, "Reloaded");
        player->viewer.is_stale = true;
    }
    if (trouble) {
        player_say(player, OVERLAY_WARNING, "%s", trouble);
    }
}

static void take_turn(Player *player)
{
    PacerTurn turn = pacer_next_turn(&player->pacer, clock_seconds());
    if (turn.wait > 0) {
        SDL_Delay((Uint32)lround(turn.wait * 1000));
    }
    handle_events(player);
    reload_game(player);
    if (player->driver) {
        player->driver_state = player->driver->attend(player->driver->context);
        player->quitting |= player->driver_state == DRIVER_QUITTING;
        player->viewer.is_stale = true;
    }
    if (!player_is_halted(player) || player_is_rewinding(player)) {
        run_frames(player, turn.frames);
    }
    gather_notices(player);
    player_show(player);
}

// ---- Starting and ending

static bool open_window(Player *player, const DesktopOptions *options)
{
    char *title = string_format("%s - Zilch", session_name(player->session));
    DisplayOptions display = {
        .title = options->shipped ? options->shipped->title : title,
        .width = player_picture_width(player),
        .icon = options->shipped ? options->shipped->icon : NULL,
        .graphics = options->graphics,
        .scale = player->settings.values[SETTING_WINDOW_SCALE],
        .full_screen = options->full_screen || player->settings.values[SETTING_FULL_SCREEN],
    };
    bool opened = display_open(&player->display, &display, player->diag);
    free(title);
    return opened;
}

static void greet(Player *player)
{
    char *hint = key_list_hint(&player->settings);
    if (hint) {
        player_say(player, OVERLAY_NEWS, "%s", hint);
    }
    free(hint);
    if (player->settings.has_mistakes) {
        player_say(player, OVERLAY_WARNING, "There is a mistake in %s", player->settings.path);
    }
}

// All that can be slow to start waits for the first picture.
static void play(Player *player)
{
    player_apply_volumes(player);
    greet(player);
    if (!(player->settings.withheld & ACTION_BIT(ACTION_REWIND)) && !player->driver) {
        session_allow_rewind(player->session);
    }
    take_turn(player);

    settings_create_file(&player->settings, player->diag);
    controls_open_pads(player->pad_mappings);
    if (player->machine.type->has_sound) {
        speaker_start(player->speaker);
    }

    player->pacer = (Pacer){0};
    while (!player->quitting && !interrupt_requested() && !session_is_over(player->session)) {
        take_turn(player);
    }
    if (player->animation) {
        player_toggle_animation(player);
    }
    settings_save(&player->settings, player->diag);
}

bool desktop_play(Session *session, const DesktopOptions *options, Diagnostics *diag)
{
    interrupt_watch();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, options->shipped ? options->shipped->title : "Zilch");

    Player *player = memory_new(1, sizeof *player);
    player->session = session;
    player->machine = session_machine(session);
    player->diag = diag;
    player->instruments = options->instruments;
    player->reloader = options->reloader;
    player->driver = options->driver;
    player->slots = (StateSlots){.session = session, .overlay = &player->overlay, .diag = diag};
    player->speaker = speaker_new();
    player->controls.bindings = &player->settings.bindings;
    settings_load(&player->settings, options->settings, diag);
    settings_withhold(&player->settings, options->shipped ? ~SHIPPED_ACTIONS : 0);
    if (player->settings.path) {
        player->pad_mappings = path_beside(player->settings.path, "gamecontrollerdb.txt");
    }
    bool opened = open_window(player, options);
    if (opened) {
        play(player);
    }
    controls_close_pads(&player->controls);
    state_slots_free(&player->slots);
    viewer_window_close(&player->viewer);
    display_close(&player->display);
    if (speaker_free(player->speaker)) {
        SDL_Quit();
    } else {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
    settings_free(&player->settings);
    free(player->pad_mappings);
    free(player);
    return opened;
}
