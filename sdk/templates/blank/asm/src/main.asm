; Your game starts here. Each file that you save under assets/ gets a name in build/generated/assets.inc.
#include "init.asm"
#include "assets.inc"

main:
    load_assets()
    print_fg(FONT_TEXT, 9, 11, "Hello, Zilch")
@frame
    wait_vblank()
    jr @frame
