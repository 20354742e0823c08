// What the desktop player's own keys do: docs/player.md, "Keys".
#ifndef ZILCH_PLAYERS_PLAYER_COMMANDS_H
#define ZILCH_PLAYERS_PLAYER_COMMANDS_H

#include "players/desktop/player.h"

void player_carry_out(Player *player, Action command);

// Gives the machine the volumes of the settings.
void player_apply_volumes(Player *player);

// Starts an animation, or ends and saves the one that is being recorded.
void player_toggle_animation(Player *player);

// Adds the picture, if one is being recorded. An animation that is full ends by itself.
void player_add_to_animation(Player *player);

#endif
