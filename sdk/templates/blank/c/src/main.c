// Your game starts here. Each file that you save under assets/ gets a name in build/generated/assets.h.
#include "assets.h"

void main(void)
{
    load_assets();
    print_fg(FONT_TEXT, 9, 11, "Hello, Zilch");
    for (;;) {
        vgs0_wait_vsync();
    }
}
