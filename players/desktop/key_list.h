// The list of keys, as they are bound and as the person's keyboard marks them.
#ifndef ZILCH_PLAYERS_KEY_LIST_H
#define ZILCH_PLAYERS_KEY_LIST_H

#include "players/desktop/settings.h"

enum { KEY_LIST_PAGES = 2 };  // numbered from 1

void key_list_draw(uint16_t *picture, const Settings *settings, unsigned page, bool has_instruments);

// A shipped game has only the first.
unsigned key_list_pages(const Settings *settings);

// A new string that tells how to see the list, or NULL if no key shows it.
char *key_list_hint(const Settings *settings);

#endif
