#include "players/desktop/key_list.h"

#include <stdio.h>
#include <string.h>

#include "core/bytes.h"
#include "players/common/overlay.h"

static const char *const button_labels[BUTTON_COUNT] = {"Up",    "Down",   "Left", "Right",
                                                        "START", "SELECT", "A",    "B"};

typedef struct CommandRow {
    const char *label;
    Action first, last;
} CommandRow;

enum { PAGE_COMMANDS = 8, INSTRUMENT_COMMANDS = 2 };  // the instruments' come last

static const CommandRow pages[KEY_LIST_PAGES][PAGE_COMMANDS] = {
    {
        {"Pause", ACTION_PAUSE, ACTION_PAUSE},
        {"Fast-forward (hold)", ACTION_FAST_FORWARD, ACTION_FAST_FORWARD},
        {"Music down / up", ACTION_MUSIC_DOWN, ACTION_MUSIC_UP},
        {"Effects down / up", ACTION_EFFECTS_DOWN, ACTION_EFFECTS_UP},
        {"Scanlines", ACTION_SCANLINES, ACTION_SCANLINES},
        {"Full screen", ACTION_FULL_SCREEN, ACTION_FULL_SCREEN},
        {"Screenshot", ACTION_SCREENSHOT, ACTION_SCREENSHOT},
        {"Quit", ACTION_QUIT, ACTION_QUIT},
    },
    {
        {"Rewind (hold)", ACTION_REWIND, ACTION_REWIND},
        {"A frame back / on", ACTION_PREVIOUS_FRAME, ACTION_NEXT_FRAME},
        {"Previous / next slot", ACTION_PREVIOUS_SLOT, ACTION_NEXT_SLOT},
        {"Save / load state", ACTION_SAVE_STATE, ACTION_LOAD_STATE},
        {"Undo the load", ACTION_UNDO_LOAD, ACTION_UNDO_LOAD},
        {"Record an animation", ACTION_ANIMATION, ACTION_ANIMATION},
        {"Viewers", ACTION_VIEWERS, ACTION_VIEWERS},
        {"Profiler's graph", ACTION_PROFILER, ACTION_PROFILER},
    },
};

static void append_keys(Buffer *text, const Settings *settings, Action action)
{
    const InputList *list = &settings->bindings.lists[DEVICE_KEYS][action];
    buffer_printf(text, "%s", list->count ? "" : "(none)");
    for (size_t i = 0; i < list->count; i++) {
        buffer_printf(text, "%s", i ? " or " : "");
        input_append_label(list->inputs[i], text);
    }
}

static OverlayRow make_row(const char *label, const Settings *settings, Action first, Action last)
{
    Buffer text = {0};
    for (Action action = first; action <= last; action++) {
        buffer_printf(&text, "%s", action > first ? " / " : "");
        append_keys(&text, settings, action);
    }
    OverlayRow row = {.label = label};
    snprintf(row.keys, sizeof row.keys, "%s", buffer_text(&text));
    buffer_free(&text);
    return row;
}

// A new string: the keys of the list itself, and what they do.
static char *describe_own_keys(const Settings *settings, const char *effect)
{
    return string_format("%s %s", make_row(NULL, settings, ACTION_LIST_KEYS, ACTION_LIST_KEYS).keys, effect);
}

// A new string, with the home folder as a tilde.
static char *abbreviate(const char *path)
{
    const char *home = getenv("HOME");
    size_t length = home ? strlen(home) : 0;
    bool is_at_home = length > 0 && strncmp(path, home, length) == 0 && path[length] == '/';
    return is_at_home ? string_format("~%s", path + length) : string_format("%s", path);
}

unsigned key_list_pages(const Settings *settings)
{
    return settings->withheld ? 1 : KEY_LIST_PAGES;
}

void key_list_draw(uint16_t *picture, const Settings *settings, unsigned page, bool has_instruments)
{
    const CommandRow *commands = pages[page - 1];
    bool is_last = page == key_list_pages(settings);
    OverlayRow button_rows[BUTTON_COUNT], command_rows[PAGE_COMMANDS];
    for (Action action = 0; action < ACTION_PAUSE; action++) {
        button_rows[action] = make_row(button_labels[action], settings, action, action);
    }
    size_t listed = PAGE_COMMANDS - (page == KEY_LIST_PAGES && !has_instruments ? INSTRUMENT_COMMANDS : 0),
           count = 0;
    for (size_t i = 0; i < listed; i++) {
        if (!(settings->withheld & ACTION_BIT(commands[i].first))) {
            command_rows[count++] =
                make_row(commands[i].label, settings, commands[i].first, commands[i].last);
        }
    }
    char *corner = describe_own_keys(settings, is_last ? "goes back" : "shows more");
    char *path = abbreviate(settings->path ? settings->path : "a file that you name with --settings");
    OverlaySheet sheet = {
        .title = "KEYS",
        .corner = corner,
        .buttons = button_rows,
        .button_count = COUNT_OF(button_rows),
        .commands = command_rows,
        .command_count = count,
        .footer = "Change keys and game pads in",
        .path = path,
    };
    overlay_draw_sheet(picture, &sheet);
    free(corner);
    free(path);
}

char *key_list_hint(const Settings *settings)
{
    bool has_key = settings->bindings.lists[DEVICE_KEYS][ACTION_LIST_KEYS].count > 0;
    return has_key ? describe_own_keys(settings, "lists the keys") : NULL;
}
