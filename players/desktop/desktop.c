// The desktop player's loop, and what its commands do. docs/player.md is its manual.
#include "players/desktop/desktop.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "players/common/animation.h"
#include "players/common/notice.h"
#include "players/common/overlay.h"
#include "players/common/pacer.h"
#include "players/common/picture.h"
#include "players/desktop/controls.h"
#include "players/desktop/display.h"
#include "players/desktop/key_list.h"
#include "players/desktop/screenshot.h"
#include "players/desktop/speaker.h"
#include "players/desktop/state_slots.h"
#include "players/desktop/viewer_window.h"

enum { VOLUME_STEP = 10, PICTURE_PIXELS = ZILCH_PICTURE_PITCH * ZILCH_SCREEN_HEIGHT };

typedef struct Player {
    Session *session;
    Machine machine;
    Diagnostics *diag;
    Settings settings;
    char *pad_mappings;  // a path, or NULL
    Display display;
    Controls controls;
    Speaker *speaker;
    Pacer pacer;
    Overlay overlay;
    StateSlots slots;
    Animation *animation;  // while one is being recorded
    const DesktopInstruments *instruments;
    const DesktopDriver *driver;
    DriverState driver_state;
    DesktopReloader reloader;
    ViewerWindow viewer;
    unsigned key_page;  // of the list of keys, or 0 while it is not shown
    bool paused, quitting;
    bool rewind_is_spent, key_is_spent;
    bool window_is_stale;  // so that even an unchanged picture must be shown again
    uint16_t picture[PICTURE_PIXELS], shown[PICTURE_PIXELS];
} Player;

static bool is_halted(const Player *player)
{
    return player->paused || player->key_page || player->driver_state != DRIVER_RUNNING;
}

static bool is_fast(const Player *player)
{
    return player->controls.held & ACTION_BIT(ACTION_FAST_FORWARD);
}

static bool is_rewinding(const Player *player)
{
    return player->controls.held & ACTION_BIT(ACTION_REWIND) && !player->key_page && !player->driver;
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

static uint8_t take_buttons(Player *player)
{
    uint8_t held = button_latch_take(&player->controls.latch);
    return player->machine.type->buttons_for_keys(player->machine, held, &player->key_is_spent);
}

// A small picture is enlarged, so that what is written over it has room.
static int zoom_of(const MachineType *type)
{
    return SDL_min(ZILCH_PICTURE_PITCH / type->width, ZILCH_SCREEN_HEIGHT / type->height);
}

// ---- Commands

static void apply_volumes(Player *player)
{
    const unsigned *values = player->settings.values;
    if (player->machine.console) {
        zilch_console_set_volumes(player->machine.console, values[SETTING_MUSIC_VOLUME],
                                  values[SETTING_EFFECTS_VOLUME]);
    }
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

// Writes the file, and frees it.
static void save_png(Player *player, Buffer *png, const char *article, const char *what)
{
    Diagnostics heard = {0};
    char *path = screenshot_save(buffer_bytes(png), player->settings.screenshot_folder,
                                 session_name(player->session), &heard);
    if (path) {
        diag_info(player->diag, "saved %s %s as %s", article, what, path);
        say(player, OVERLAY_NEWS, "Saved %s", path);
    } else if (heard.errors > 0) {
        say(player, OVERLAY_WARNING, "Cannot save the %s", notice_of_failure(what, &heard).text);
    } else {
        say(player, OVERLAY_WARNING, "Cannot save the %s: check \"screenshot_folder\" in the settings", what);
    }
    notice_pass_on(&heard, player->diag);
    free(path);
    buffer_free(png);
}

static const uint16_t *game_picture(const Player *player)
{
    return machine_picture(player->machine);
}

static void take_screenshot(Player *player)
{
    Buffer png = {0};
    picture_encode_screenshot(player->machine, &png);
    save_png(player, &png, "a", "screenshot");
}

static void toggle_animation(Player *player)
{
    if (!player->animation) {
        player->animation = animation_new(player->machine.type->width, player->machine.type->height);
        animation_add(player->animation, game_picture(player));
        return;
    }
    Buffer png = {0};
    animation_finish(player->animation, &png);
    animation_free(player->animation);
    player->animation = NULL;
    save_png(player, &png, "an", "animation");
}

// An animation that is full ends by itself.
static void add_to_animation(Player *player)
{
    if (player->animation && !animation_add(player->animation, game_picture(player))) {
        toggle_animation(player);
    }
}

static void step_frame(Player *player, bool backwards)
{
    player->paused = true;
    player->key_page = 0;
    if (backwards) {
        session_rewind(player->session);
    } else if (!session_is_over(player->session)) {
        session_run_frame(player->session, take_buttons(player));
    }
    add_to_animation(player);
    say(player, OVERLAY_SETTING, "Frame %u", (unsigned)session_frame(player->session));
}

static void toggle_viewers(Player *player)
{
    const DesktopInstruments *instruments = player->instruments;
    char *title = string_format("%s - Zilch viewers", session_name(player->session));
    if (player->viewer.window) {
        viewer_window_close(&player->viewer);
    } else if (instruments && instruments->viewers_width == 0) {
        say(player, OVERLAY_SETTING, "This machine has no viewers");
    } else if (instruments && !viewer_window_open(&player->viewer, &player->display, title,
                                                  instruments->viewers_width, instruments->viewers_height)) {
        say(player, OVERLAY_WARNING, "Cannot open the viewers: %s", SDL_GetError());
    }
    free(title);
}

static void toggle_graph(const Player *player)
{
    if (player->instruments) {
        player->instruments->toggle_graph(player->instruments->context);
    }
}

static void carry_out(Player *player, Action command)
{
    if (player->driver &&
        ((command >= ACTION_REWIND && command <= ACTION_UNDO_LOAD) || command == ACTION_PROFILER)) {
        say(player, OVERLAY_SETTING, "Not while debugging");
        return;
    }
    switch (command) {
    case ACTION_PAUSE:
        player->paused = !is_halted(player);
        player->key_page = 0;
        break;
    case ACTION_LIST_KEYS:
        player->key_page = (player->key_page + 1) % (key_list_pages(&player->settings) + 1);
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
    case ACTION_PREVIOUS_FRAME: step_frame(player, true); break;
    case ACTION_NEXT_FRAME: step_frame(player, false); break;
    case ACTION_PREVIOUS_SLOT: state_slots_choose(&player->slots, -1); break;
    case ACTION_NEXT_SLOT: state_slots_choose(&player->slots, 1); break;
    case ACTION_SAVE_STATE: state_slots_save(&player->slots); break;
    case ACTION_LOAD_STATE: state_slots_load(&player->slots); break;
    case ACTION_UNDO_LOAD: state_slots_undo_load(&player->slots); break;
    case ACTION_ANIMATION: toggle_animation(player); break;
    case ACTION_VIEWERS: toggle_viewers(player); break;
    case ACTION_PROFILER: toggle_graph(player); break;
    default: break;
    }
    player->window_is_stale = player->viewer.is_stale = true;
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
    if (is_halted(player) || is_rewinding(player)) {
        button_latch_settle(&player->controls.latch);
    }
    // People reach for Esc or Space to leave the list, and do not mean it for the game.
    if (player->key_page && started & BUTTON_ACTIONS) {
        player->key_page = 0;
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
        if (viewer_window_handle(&player->viewer, &event)) {
            continue;
        }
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

static void run_frame(Player *player)
{
    uint8_t buttons = take_buttons(player);
    if (!player->driver) {
        session_run_frame(player->session, buttons);
    } else if (!player->driver->run_frame(player->driver->context, buttons)) {
        return;
    }
    if (!is_fast(player)) {
        speaker_play(player->speaker, machine_samples(player->machine));
    }
}

// The sound goes backwards too.
static void rewind_frame(Player *player)
{
    player->rewind_is_spent = !session_rewind(player->session);
    if (!player->rewind_is_spent && !is_fast(player)) {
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
    unsigned speed = is_fast(player) ? player->settings.values[SETTING_FAST_FORWARD_SPEED] : 1;
    for (unsigned i = 1; i <= frames * speed && !session_is_over(player->session); i++) {
        (is_rewinding(player) ? rewind_frame : run_frame)(player);
        if (i % speed == 0) {
            add_to_animation(player);
        }
    }
    player->viewer.is_stale = true;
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

// The word or two for the picture's corner, which may be none.
static void describe_pace(const Player *player, Buffer *badge)
{
    unsigned speed = player->settings.values[SETTING_FAST_FORWARD_SPEED];
    if (is_rewinding(player) && player->rewind_is_spent) {
        buffer_printf(badge, "|<");
    } else if (is_rewinding(player)) {
        buffer_printf(badge, "<< %ux", is_fast(player) ? speed : 1);
    } else if (player->paused) {
        buffer_printf(badge, "PAUSED");
    } else if (player->driver_state != DRIVER_RUNNING) {
        buffer_printf(badge, player->driver_state == DRIVER_SEARCHING ? "SEARCHING" : "STOPPED");
    } else if (is_fast(player)) {
        buffer_printf(badge, ">> %ux", speed);
    }
    if (player->animation) {
        buffer_printf(badge, "%sREC %u s", badge->size ? "  " : "",
                      (unsigned)animation_frames(player->animation) / ZILCH_FRAME_RATE);
    }
}

static void place_game(Player *player)
{
    const uint16_t *game = game_picture(player);
    const MachineType *type = player->machine.type;
    int zoom = zoom_of(type);
    memset(player->picture, 0, sizeof player->picture);
    for (int y = 0; y < type->height * zoom; y++) {
        uint16_t *to = player->picture + y * ZILCH_PICTURE_PITCH;
        for (int x = 0; x < type->width; x++) {
            for (int repeat = 0; repeat < zoom; repeat++) {
                *to++ = game[y / zoom * ZILCH_PICTURE_PITCH + x];
            }
        }
    }
}

static void compose_picture(Player *player)
{
    Canvas whole = {player->picture, player->display.width, ZILCH_SCREEN_HEIGHT, ZILCH_PICTURE_PITCH};
    uint16_t *middle = player->picture + (whole.width - ZILCH_SCREEN_WIDTH) / 2;
    place_game(player);
    if (player->instruments) {
        player->instruments->draw_over_game(player->instruments->context, whole);
    }
    Buffer badge = {0};
    describe_pace(player, &badge);
    if (player->key_page) {
        key_list_draw(middle, &player->settings, player->key_page, player->instruments != NULL);
    } else if (badge.size > 0) {
        overlay_draw_badge(middle, buffer_text(&badge));
    }
    buffer_free(&badge);
    overlay_draw_messages(&player->overlay, middle, clock_seconds());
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

static void show_viewers(Player *player)
{
    ViewerWindow *viewer = &player->viewer;
    if (viewer->is_stale && viewer_window_is_visible(viewer)) {
        player->instruments->draw_viewers(player->instruments->context, viewer->sheet, viewer->pointer.x,
                                          viewer->pointer.y);
        viewer_window_show(viewer);
    }
}

static void reload_game(Player *player)
{
    const char *trouble = NULL;
    if (player->reloader.reload && player->reloader.reload(player->reloader.context, &trouble)) {
        apply_volumes(player);
        player->overlay = (Overlay){0};  // with any word of a failed build
        say(player, OVERLAY_NEWS, "Reloaded");
        player->viewer.is_stale = true;
    }
    if (trouble) {
        say(player, OVERLAY_WARNING, "%s", trouble);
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
    if (!is_halted(player) || is_rewinding(player)) {
        run_frames(player, turn.frames);
    }
    gather_notices(player);
    show_picture(player);
    show_viewers(player);
}

// ---- Starting and ending

static bool open_window(Player *player, const DesktopOptions *options)
{
    char *title = string_format("%s - Zilch", session_name(player->session));
    DisplayOptions display = {
        .title = options->shipped ? options->shipped->title : title,
        .width = player->machine.type->width * zoom_of(player->machine.type),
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
    if (!(player->settings.withheld & ACTION_BIT(ACTION_REWIND))) {
        if (!player->driver) {
            session_allow_rewind(player->session);
        }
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
        toggle_animation(player);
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
