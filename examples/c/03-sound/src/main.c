// Four songs in MML, and effects from WAV files. Up and down move, and A or B chooses.
#include "assets.h"
#include "menu.h"

static const uint8_t songs[] = {SONG_FLIGHT, SONG_TWILIGHT, SONG_HARBOUR, SONG_CHASE};
static const char *lines[] = {"Flight", "Twilight", "Harbour", "Chase", "Pause", "Resume", "Fade out"};

void main(void)
{
    load_assets();
    show_bg(IMAGE_SPACE);
    print_fg(FONT_TEXT, 3, 1, "MUSIC");
    for (;;) {
        uint8_t choice = choose(lines, 7);
        switch (choice) {
        case 4: vgs0_bgm_pause(); break;
        case 5: vgs0_bgm_resume(); break;
        case 6: vgs0_bgm_fadeout(); break;
        default: vgs0_bgm_play(songs[choice]);
        }
    }
}
