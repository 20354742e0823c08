// What the parts of the desktop player share: its loop in desktop.c, its commands and its view.
#ifndef ZILCH_PLAYERS_PLAYER_H
#define ZILCH_PLAYERS_PLAYER_H

#include "players/common/animation.h"
#include "players/common/pacer.h"
#include "players/desktop/controls.h"
#include "players/desktop/display.h"
#include "players/desktop/settings.h"
#include "players/desktop/speaker.h"
#include "players/desktop/state_slots.h"
#include "players/desktop/viewer_window.h"

enum { PICTURE_PIXELS = ZILCH_PICTURE_PITCH * ZILCH_SCREEN_HEIGHT };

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

static inline bool player_is_halted(const Player *player)
{
    return player->paused || player->key_page || player->driver_state != DRIVER_RUNNING;
}

static inline bool player_is_fast(const Player *player)
{
    return player->controls.held & ACTION_BIT(ACTION_FAST_FORWARD);
}

static inline bool player_is_rewinding(const Player *player)
{
    return player->controls.held & ACTION_BIT(ACTION_REWIND) && !player->key_page && !player->driver;
}

// Shows a message over the game.
void player_say(Player *player, OverlayKind kind, const char *format, ...) PRINTF_LIKE(3);

// The machine's buttons for the next frame.
uint8_t player_take_buttons(Player *player);

#endif
