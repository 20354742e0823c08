// The desktop player's loop, and what its commands do. docs/player.md is its manual.
#include "players/desktop/desktop.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "players/common/overlay.h"
#include "players/common/pacer.h"
#include "players/desktop/controls.h"
#include "players/desktop/display.h"
#include "players/desktop/key_list.h"
#include "players/desktop/screenshot.h"
#include "players/desktop/speaker.h"

enum { VOLUME_STEP = 10, PICTURE_PIXELS = ZILCH_PICTURE_PITCH * ZILCH_SCREEN_HEIGHT };

typedef struct Player {
    Session *session;
    Diagnostics *diag;
    Settings settings;
    char *pad_mappings;  // a path, or NULL
    Display display;
    Controls controls;
    Speaker *speaker;
    Pacer pacer;
    Overlay overlay;
    bool paused, listing_keys, quitting;
    bool window_is_stale;  // so that even an unchanged picture must be shown again
    uint16_t picture[PICTURE_PIXELS], shown[PICTURE_PIXELS];
} Player;

static bool is_halted(const Player *player)
{
    return player->paused || player->listing_keys;
}

static bool is_fast(const Player *player)
{
    return player->controls.held & ACTION_BIT(ACTION_FAST_FORWARD);
}

PRINTF_LIKE(3) static void say(Player *player, OverlayKind kind, const char *format, ...)
{
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    overlay_say(&player->overlay, kind, buffer_text(&text), clock_seconds());
    buffer_free(&text);
}

// ---- Commands

static void apply_volumes(Player *player)
{
    const unsigned *values = player->settings.values;
    zilch_console_set_volumes(session_console(player->session), values[SETTING_MUSIC_VOLUME],
                              values[SETTING_EFFECTS_VOLUME]);
}

static void change_volume(Player *player, Setting setting, int step)
{
    unsigned *volume = &player->settings.values[setting];
    *volume = (unsigned)SDL_clamp((int)*volume + step, 0, ZILCH_MAX_VOLUME);
    apply_volumes(player);
    overlay_show_meter(&player->overlay, setting == SETTING_MUSIC_VOLUME ? "Music" : "Effects", *volume,
                       clock_seconds());
}

static void toggle_scanlines(Player *player)
{
    unsigned *scanlines = &player->settings.values[SETTING_SCANLINES];
    *scanlines = !*scanlines;
    say(player, OVERLAY_SETTING, "Scanlines %s", *scanlines ? "on" : "off");
}

static void toggle_full_screen(Player *player)
{
    bool full_screen = !display_is_full_screen(&player->display);
    display_set_full_screen(&player->display, full_screen);
    player->settings.values[SETTING_FULL_SCREEN] = full_screen;
}

static void take_screenshot(Player *player)
{
    char *path =
        screenshot_save(zilch_console_picture(session_console(player->session)),
                        player->settings.screenshot_folder, session_name(player->session), player->diag);
    if (path) {
        diag_info(player->diag, "saved a screenshot as %s", path);
        say(player, OVERLAY_NEWS, "Saved %s", path);
    } else {
        say(player, OVERLAY_WARNING,
            "Cannot save the screenshot: check \"screenshot_folder\" in the settings");
    }
    free(path);
}

static void carry_out(Player *player, Action command)
{
    switch (command) {
    case ACTION_PAUSE:
        player->paused = !is_halted(player);
        player->listing_keys = false;
        break;
    case ACTION_LIST_KEYS:
        player->listing_keys = !player->listing_keys;
        overlay_keep_only_warnings(&player->overlay);
        break;
    case ACTION_SCANLINES: toggle_scanlines(player); break;
    case ACTION_MUSIC_DOWN: change_volume(player, SETTING_MUSIC_VOLUME, -VOLUME_STEP); break;
    case ACTION_MUSIC_UP: change_volume(player, SETTING_MUSIC_VOLUME, VOLUME_STEP); break;
    case ACTION_EFFECTS_DOWN: change_volume(player, SETTING_EFFECTS_VOLUME, -VOLUME_STEP); break;
    case ACTION_EFFECTS_UP: change_volume(player, SETTING_EFFECTS_VOLUME, VOLUME_STEP); break;
    case ACTION_FULL_SCREEN: toggle_full_screen(player); break;
    case ACTION_SCREENSHOT: take_screenshot(player); break;
    case ACTION_QUIT: player->quitting = true; break;
    default: break;
    }
    player->window_is_stale = true;
}

// ---- Events

static void announce_joystick(Player *player, int index)
{
    const char *name = SDL_JoystickNameForIndex(index);
    if (SDL_IsGameController(index)) {
        say(player, OVERLAY_NEWS, "Pad: %s", name ? name : "plugged in");
    } else if (name) {
        diag_info(player->diag, "SDL does not know \"%s\" as a game pad; to use it, add its mapping to %s",
                  name, player->pad_mappings ? player->pad_mappings : "SDL_GAMECONTROLLERCONFIG");
    }
}

static void handle_window_event(Player *player, const SDL_WindowEvent *event)
{
    player->window_is_stale = true;
    // The window may now be uncovered, or on a faster screen.
    if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED || event->event == SDL_WINDOWEVENT_MOVED ||
        event->event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        display_wait_for_refresh(&player->display, true);
    }
}

static void handle_controls(Player *player, const SDL_Event *event)
{
    ActionSet started = controls_handle(&player->controls, event);
    if (is_halted(player)) {
        button_latch_settle(&player->controls.latch);
    }
    // People reach for Esc or Space to leave the list, and do not mean it for the game.
    if (player->listing_keys && started & BUTTON_ACTIONS) {
        player->listing_keys = false;
        controls_ignore_held(&player->controls);
    }
    for (Action command = ACTION_PAUSE; command < ACTION_COUNT; command++) {
        if (started & ACTION_BIT(command)) {
            carry_out(player, command);
        }
    }
}

static void handle_events(Player *player)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_QUIT: player->quitting = true; break;
        case SDL_WINDOWEVENT: handle_window_event(player, &event.window); break;
        case SDL_RENDER_DEVICE_RESET: display_forget_textures(&player->display); break;
        case SDL_AUDIODEVICEADDED: speaker_notice_device(player->speaker); break;
        case SDL_JOYDEVICEADDED: announce_joystick(player, event.jdevice.which); break;
        case SDL_CONTROLLERDEVICEREMOVED: say(player, OVERLAY_NEWS, "Pad unplugged"); break;
        default: break;
        }
        handle_controls(player, &event);
    }
}

// ---- A turn of the loop

static void run_frames(Player *player, unsigned frames)
{
    bool fast = is_fast(player);
    frames *= fast ? player->settings.values[SETTING_FAST_FORWARD_SPEED] : 1;
    for (unsigned i = 0; i < frames && !session_is_over(player->session); i++) {
        session_run_frame(player->session, button_latch_take(&player->controls.latch));
        if (!fast) {
            speaker_play(player->speaker, zilch_console_samples(session_console(player->session)));
        }
    }
}

static void gather_notices(Player *player)
{
    // A game may save while its window is minimised, so a notice waits until it can be seen.
    const char *notice = display_is_visible(&player->display) ? session_take_notice(player->session) : NULL;
    if (notice) {
        say(player, OVERLAY_WARNING, "%s", notice);
    }
    const char *failure = speaker_take_failure(player->speaker);
    if (failure) {
        diag_info(player->diag, "playing without sound: %s", failure);
        say(player, OVERLAY_NEWS, "No sound device");
    }
}

static void compose_picture(Player *player)
{
    const uint16_t *game = zilch_console_picture(session_console(player->session));
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++) {
        memcpy(player->picture + y * ZILCH_PICTURE_PITCH, game + y * ZILCH_PICTURE_PITCH,
               ZILCH_SCREEN_WIDTH * sizeof *game);
    }
    if (player->listing_keys) {
        key_list_draw(player->picture, &player->settings);
    } else if (player->paused) {
        overlay_draw_badge(player->picture, "PAUSED");
    } else if (is_fast(player)) {
        char badge[16];
        snprintf(badge, sizeof badge, ">> %ux", player->settings.values[SETTING_FAST_FORWARD_SPEED]);
        overlay_draw_badge(player->picture, badge);
    }
    overlay_draw_messages(&player->overlay, player->picture, clock_seconds());
}

static void show_picture(Player *player)
{
    if (!display_is_visible(&player->display)) {
        return;
    }
    compose_picture(player);
    // A running game shows even the same picture again, which keeps it in step with the display.
    if (is_halted(player) && !player->window_is_stale &&
        memcmp(player->picture, player->shown, sizeof player->shown) == 0) {
        return;
    }
    memcpy(player->shown, player->picture, sizeof player->shown);
    player->window_is_stale = false;

    const unsigned *values = player->settings.values;
    DisplayLook look = {.scanlines = values[SETTING_SCANLINES], .whole_pixels = values[SETTING_WHOLE_PIXELS]};
    double start = clock_seconds();
    display_show(&player->display, player->picture, look);
    if (pacer_display_is_slow(&player->pacer, clock_seconds() - start)) {
        display_wait_for_refresh(&player->display, false);
    }
}

static void take_turn(Player *player)
{
    PacerTurn turn = pacer_next_turn(&player->pacer, clock_seconds());
    if (turn.wait > 0) {
        SDL_Delay((Uint32)lround(turn.wait * 1000));
    }
    handle_events(player);
    if (!is_halted(player)) {
        run_frames(player, turn.frames);
    }
    gather_notices(player);
    show_picture(player);
}

// ---- Starting and ending

static bool open_window(Player *player, const DesktopOptions *options)
{
    char *title = string_format("%s - Zilch", session_name(player->session));
    DisplayOptions display = {
        .title = title,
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
        say(player, OVERLAY_NEWS, "%s", hint);
    }
    free(hint);
    if (player->settings.has_mistakes) {
        say(player, OVERLAY_WARNING, "There is a mistake in %s", player->settings.path);
    }
}

// All that can be slow to start waits for the first picture.
static void play(Player *player)
{
    apply_volumes(player);
    greet(player);
    take_turn(player);

    settings_create_file(&player->settings, player->diag);
    controls_open_pads(player->pad_mappings);
    speaker_start(player->speaker);

    player->pacer = (Pacer){0};
    while (!player->quitting && !interrupt_requested() && !session_is_over(player->session)) {
        take_turn(player);
    }
    settings_save(&player->settings, player->diag);
}

bool desktop_play(Session *session, const DesktopOptions *options, Diagnostics *diag)
{
    interrupt_watch();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, "Zilch");

    Player *player = memory_new(1, sizeof *player);
    player->session = session;
    player->diag = diag;
    player->speaker = speaker_new();
    player->controls.bindings = &player->settings.bindings;
    settings_load(&player->settings, options->settings, diag);
    if (player->settings.path) {
        player->pad_mappings = path_beside(player->settings.path, "gamecontrollerdb.txt");
    }
    bool opened = open_window(player, options);
    if (opened) {
        play(player);
    }
    controls_close_pads(&player->controls);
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
