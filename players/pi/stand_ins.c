// No pad and no sound, until the drivers that define these are linked in.
#include "players/pi/hdmi_sound.h"
#include "players/pi/input.h"

#define WEAK __attribute__((weak))

WEAK void input_init(ZilchBytes config_sys)
{
    (void)config_sys;
}
WEAK const char *input_config_mistakes(void)
{
    return NULL;
}
WEAK void input_poll(void)
{
}
WEAK uint8_t input_take_buttons(void)
{
    return 0;
}
WEAK bool input_wants_tester(void)
{
    return false;
}
WEAK const char *input_tester_text(void)
{
    return "";
}
WEAK bool hdmi_sound_init(void)
{
    return false;
}
WEAK void hdmi_sound_play(const int16_t *samples)
{
    (void)samples;
}
