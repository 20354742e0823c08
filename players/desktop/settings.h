// The player's settings file, which docs/player.md describes. No mistake in it keeps a game from starting:
// each is a warning, and the default stands in.
#ifndef ZILCH_PLAYERS_SETTINGS_H
#define ZILCH_PLAYERS_SETTINGS_H

#include "base/diagnostics.h"
#include "players/desktop/bindings.h"

// Numbers, and switches as 0 or 1.
typedef enum Setting {
    SETTING_MUSIC_VOLUME,
    SETTING_EFFECTS_VOLUME,
    SETTING_SCANLINES,
    SETTING_FULL_SCREEN,
    SETTING_WHOLE_PIXELS,
    SETTING_WINDOW_SCALE,
    SETTING_FAST_FORWARD_SPEED,
    SETTING_COUNT,
} Setting;

typedef struct Settings {
    char *path;  // NULL for a user with no home
    unsigned values[SETTING_COUNT];
    unsigned loaded[SETTING_COUNT];  // the values as they were read, to tell what has changed since
    char *screenshot_folder;         // NULL for the current folder
    Bindings bindings;
    ActionSet withheld;  // actions that this player does not offer
    bool has_mistakes;
} Settings;

// Reads the file at `path`, or the user's own if that is NULL. With no file, the settings are the defaults.
void settings_load(Settings *settings, const char *path, Diagnostics *diag);

// Unbinds these actions, whatever the file says, and leaves them out of a new file.
void settings_withhold(Settings *settings, ActionSet actions);

// If there is no file yet, writes one with every setting at its default, for the person to edit.
void settings_create_file(const Settings *settings, Diagnostics *diag);

// Writes the values that have changed into the file as it now is, and leaves the rest of its text alone.
// A file that cannot be understood stays as it is.
void settings_save(const Settings *settings, Diagnostics *diag);

void settings_free(Settings *settings);

#endif
