// Aseprite files, through to a game's ROM.
// Seeds: tests/data/assets/*.aseprite sdk/templates/*/common/assets/sprites/*.aseprite
#include "tests/fuzz/fuzz.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    (void)diag;
    fuzz_asset("input.aseprite", input);
}
