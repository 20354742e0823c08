// What a player draws over the game: passing messages, a badge and the list of keys. All draw on a copy of
// the console's picture, in its own pixels, so screenshots and logs never hold them.
#ifndef ZILCH_PLAYERS_OVERLAY_H
#define ZILCH_PLAYERS_OVERLAY_H

#include "zilch.h"

enum { OVERLAY_TEXT_SIZE = 200, OVERLAY_MAX_MESSAGES = 3 };

typedef enum OverlayKind {
    OVERLAY_NEWS,
    OVERLAY_WARNING,  // stands out, and stays longer
    OVERLAY_SETTING,  // takes the place of the last of its kind
} OverlayKind;

typedef struct OverlayMessage {
    OverlayKind kind;
    char text[OVERLAY_TEXT_SIZE];
    int percent;  // of a meter beside the text, or -1
    double until;
} OverlayMessage;

// A zeroed Overlay has no messages. Times are in seconds.
typedef struct Overlay {
    OverlayMessage messages[OVERLAY_MAX_MESSAGES];  // oldest first
    size_t count;
} Overlay;

// Text that is too long loses its middle.
void overlay_say(Overlay *overlay, OverlayKind kind, const char *text, double now);
void overlay_show_meter(Overlay *overlay, const char *label, unsigned percent, double now);

void overlay_keep_only_warnings(Overlay *overlay);

// Draws the messages at the foot of the picture, and drops those whose time is up.
void overlay_draw_messages(Overlay *overlay, uint16_t *picture, double now);

// A word or two in the top right corner.
void overlay_draw_badge(uint16_t *picture, const char *text);

typedef struct OverlayRow {
    const char *label;
    char keys[64];
} OverlayRow;

typedef struct OverlaySheet {
    const char *title, *corner;
    const OverlayRow *buttons;  // in two columns
    size_t button_count;
    const OverlayRow *commands;
    size_t command_count;
    const char *footer, *path;
} OverlaySheet;

// Covers the picture with the list of keys.
void overlay_draw_sheet(uint16_t *picture, const OverlaySheet *sheet);

#endif
