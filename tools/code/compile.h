// Brings each unit's NAME.rel and NAME.adb up to date, and lists its files.
#ifndef ZILCH_CODE_COMPILE_H
#define ZILCH_CODE_COMPILE_H

#include "tools/code/build.h"

bool compile_units(Build *b);

#endif
