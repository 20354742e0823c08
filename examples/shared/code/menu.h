// A menu on FG, with a star for its cursor.
#ifndef MENU_H
#define MENU_H

#include <stdint.h>

// Shows the lines, and returns the number of the one that A or B chooses. The cursor stays for the next call.
uint8_t choose(const char **lines, uint8_t count);

#endif
