// What the desktop player shows: the game with all that is written over it, and the viewers.
#ifndef ZILCH_PLAYERS_PLAYER_VIEW_H
#define ZILCH_PLAYERS_PLAYER_VIEW_H

#include "players/desktop/player.h"

int player_picture_width(const Player *player);

// Brings both windows up to date. This may wait for the screen's next refresh.
void player_show(Player *player);

#endif
