// An NSF song: a NES program, which the console runs on a 6502 of its own.
// A pauses and resumes, and B starts again.
#include "assets.h"
#include "input.h"

void main(void)
{
    load_assets();
    show_bg(IMAGE_LAKE);
    print_fg(FONT_TEXT, 1, 1, "NSF: Flight");
    vgs0_bgm_play(SONG_FLIGHT_NES);

    uint8_t paused = 0;
    for (;;) {
        next_frame();
        if (input_pressed & VGS0_JOYPAD_T1) {
            paused = !paused;
            if (paused) {
                vgs0_bgm_pause();
            } else {
                vgs0_bgm_resume();
            }
        }
        if (input_pressed & VGS0_JOYPAD_T2) {
            paused = 0;
            vgs0_bgm_play(SONG_FLIGHT_NES);
        }
        print_fg(FONT_TEXT, 20, 1, paused ? "A resumes" : "A pauses ");
    }
}
