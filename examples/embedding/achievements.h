// What the host tells a store about the game. docs/shipping.md has these three for Steam.
// SPDX-License-Identifier: MIT-0
#ifndef ACHIEVEMENTS_H
#define ACHIEVEMENTS_H

#ifdef __cplusplus
extern "C" {
#endif

void achievements_start(void);
void achievements_unlock(const char *name);

// Called once a frame.
void achievements_poll(void);

#ifdef __cplusplus
}
#endif

#endif
