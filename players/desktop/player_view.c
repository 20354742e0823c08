#include "players/desktop/player_view.h"

#include <string.h>

#include "base/clock.h"
#include "players/desktop/key_list.h"

// A small picture is enlarged, so that what is written over it has room.
static int zoom_of(const MachineType *type)
{
    return SDL_min(ZILCH_PICTURE_PITCH / type->width, ZILCH_SCREEN_HEIGHT / type->height);
}

int player_picture_width(const Player *player)
{
    return player->machine.type->width * zoom_of(player->machine.type);
}

// The word or two for the picture's corner, which may be none.
static void describe_pace(const Player *player, Buffer *badge)
{
    unsigned speed = player->settings.values[SETTING_FAST_FORWARD_SPEED];
    if (player_is_rewinding(player) && player->rewind_is_spent) {
        buffer_printf(badge, "|<");
    } else if (player_is_rewinding(player)) {
        buffer_printf(badge, "<< %ux", player_is_fast(player) ? speed : 1);
    } else if (player->paused) {
        buffer_printf(badge, "PAUSED");
    } else if (player->driver_state != DRIVER_RUNNING) {
        buffer_printf(badge, player->driver_state == DRIVER_SEARCHING ? "SEARCHING" : "STOPPED");
    } else if (player_is_fast(player)) {
        buffer_printf(badge, ">> %ux", speed);
    }
    if (player->animation) {
        buffer_printf(badge, "%sREC %u s", badge->size ? "  " : "",
                      (unsigned)animation_frames(player->animation) / ZILCH_FRAME_RATE);
    }
}

static void place_game(Player *player)
{
    const uint16_t *game = machine_picture(player->machine);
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
    if (player_is_halted(player) && !player->window_is_stale &&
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

void player_show(Player *player)
{
    show_picture(player);
    show_viewers(player);
}
