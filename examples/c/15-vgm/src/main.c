// VGM songs for three sets of sound chips. They play like any other song.
// Up and down move, and A or B chooses.
#include "assets.h"
#include "menu.h"

static const uint8_t songs[] = {SONG_CHASE_NES, SONG_HARBOUR_DCSG, SONG_TWILIGHT_SCC};
static const char *lines[] = {"NES APU", "SN76489", "SCC and AY-3-8910", "Pause", "Resume", "Fade out"};

void main(void)
{
    load_assets();
    show_bg(IMAGE_SPACE);
    print_fg(FONT_TEXT, 3, 1, "VGM");
    for (;;) {
        uint8_t choice = choose(lines, 6);
        switch (choice) {
        case 3: vgs0_bgm_pause(); break;
        case 4: vgs0_bgm_resume(); break;
        case 5: vgs0_bgm_fadeout(); break;
        default: vgs0_bgm_play(songs[choice]);
        }
    }
}
