// Achievements for a build with no store: they are printed.
// SPDX-License-Identifier: MIT-0
#include <stdio.h>

#include "achievements.h"

void achievements_start(void)
{
}

void achievements_unlock(const char *name)
{
    printf("Unlocked %s\n", name);
    fflush(stdout);
}

void achievements_poll(void)
{
}
