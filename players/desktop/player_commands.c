#include "players/desktop/player_commands.h"

#include "base/clock.h"
#include "players/common/notice.h"
#include "players/common/picture.h"
#include "players/desktop/key_list.h"
#include "players/desktop/screenshot.h"

enum { VOLUME_STEP = 10 };

void player_apply_volumes(Player *player)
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
    player_apply_volumes(player);
    overlay_show_meter(&player->overlay, setting == SETTING_MUSIC_VOLUME ? "Music" : "Effects", *volume,
                       clock_seconds());
}

static void toggle_scanlines(Player *player)
{
    unsigned *scanlines = &player->settings.values[SETTING_SCANLINES];
    *scanlines = !*scanlines;
    player_say(player, OVERLAY_SETTING, "Scanlines %s", *scanlines ? "on" : "off");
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
        player_say(player, OVERLAY_NEWS, "Saved %s", path);
    } else if (heard.errors > 0) {
        player_say(player, OVERLAY_WARNING, "Cannot save the %s", notice_of_failure(what, &heard).text);
    } else {
        player_say(player, OVERLAY_WARNING, "Cannot save the %s: check \"screenshot_folder\" in the settings",
                   what);
    }
    notice_pass_on(&heard, player->diag);
    free(path);
    buffer_free(png);
}

static void take_screenshot(Player *player)
{
    Buffer png = {0};
    picture_encode_screenshot(player->machine, &png);
    save_png(player, &png, "a", "screenshot");
}

void player_toggle_animation(Player *player)
{
    if (!player->animation) {
        player->animation = animation_new(player->machine.type->width, player->machine.type->height);
        animation_add(player->animation, machine_picture(player->machine));
        return;
    }
    Buffer png = {0};
    animation_finish(player->animation, &png);
    animation_free(player->animation);
    player->animation = NULL;
    save_png(player, &png, "an", "animation");
}

void player_add_to_animation(Player *player)
{
    if (player->animation && !animation_add(player->animation, machine_picture(player->machine))) {
        player_toggle_animation(player);
    }
}

static void step_frame(Player *player, bool backwards)
{
    player->paused = true;
    player->key_page = 0;
    if (backwards) {
        session_rewind(player->session);
    } else if (!session_is_over(player->session)) {
        session_run_frame(player->session, player_take_buttons(player));
    }
    player_add_to_animation(player);
    player_say(player, OVERLAY_SETTING, "Frame %u", (unsigned)session_frame(player->session));
}

static void toggle_viewers(Player *player)
{
    const DesktopInstruments *instruments = player->instruments;
    char *title = string_format("%s - Zilch viewers", session_name(player->session));
    if (player->viewer.window) {
        viewer_window_close(&player->viewer);
    } else if (instruments && instruments->viewers_width == 0) {
        player_say(player, OVERLAY_SETTING, "This machine has no viewers");
    } else if (instruments && !viewer_window_open(&player->viewer, &player->display, title,
                                                  instruments->viewers_width, instruments->viewers_height)) {
        player_say(player, OVERLAY_WARNING, "Cannot open the viewers: %s", SDL_GetError());
    }
    free(title);
}

static void toggle_graph(const Player *player)
{
    if (player->instruments) {
        player->instruments->toggle_graph(player->instruments->context);
    }
}

void player_carry_out(Player *player, Action command)
{
    if (player->driver &&
        ((command >= ACTION_REWIND && command <= ACTION_UNDO_LOAD) || command == ACTION_PROFILER)) {
        player_say(player, OVERLAY_SETTING, "Not while debugging");
        return;
    }
    switch (command) {
    case ACTION_PAUSE:
        player->paused = !player_is_halted(player);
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
    case ACTION_ANIMATION: player_toggle_animation(player); break;
    case ACTION_VIEWERS: toggle_viewers(player); break;
    case ACTION_PROFILER: toggle_graph(player); break;
    default: break;
    }
    player->window_is_stale = player->viewer.is_stale = true;
}
