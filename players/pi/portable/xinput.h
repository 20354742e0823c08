// Wired Xbox pads and their clones, which have reports of a fixed form in the place of HID's.
//
// They are made to look like the commonest kind of HID pad, which is what config.sys's defaults suit: the
// buttons in that order, the cross as a hat, and axes from 0 to 255 that grow downwards.
#ifndef ZILCH_PLAYERS_PI_XINPUT_H
#define ZILCH_PLAYERS_PI_XINPUT_H

#include "players/pi/portable/pad.h"

typedef enum XinputKind { XINPUT_360, XINPUT_ONE } XinputKind;

enum { XINPUT_X, XINPUT_A, XINPUT_B, XINPUT_Y };  // the first of its buttons

enum { XINPUT_MAX_MESSAGE = 13 };

void xinput_init(Pad *pad);

// Ignores messages that are not about the controls.
void xinput_read_report(Pad *pad, XinputKind kind, ZilchBytes report);

// Whether a message says that the pad has just started, and waits to be greeted.
bool xinput_is_announcement(XinputKind kind, ZilchBytes report);

// Writes the answer to a message that the pad would otherwise repeat. Returns its size, or 0 for any other.
size_t xinput_receipt(XinputKind kind, ZilchBytes report, uint8_t *message);

// Writes one of the messages, counted from 0, without which pads stay silent or blink. Returns its size, or 0
// after the last. `id` is the vendor's number, above the product's. `sequence` grows with each message sent.
size_t xinput_greeting(XinputKind kind, uint32_t id, unsigned index, uint8_t sequence, uint8_t *message);

#endif
