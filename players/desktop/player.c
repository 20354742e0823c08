#include "players/desktop/player.h"

#include "base/clock.h"

void player_say(Player *player, OverlayKind kind, const char *format, ...)
{
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    overlay_say(&player->overlay, kind, buffer_text(&text), clock_seconds());
    buffer_free(&text);
}

uint8_t player_take_buttons(Player *player)
{
    uint8_t held = button_latch_take(&player->controls.latch);
    return player->machine.type->buttons_for_keys(player->machine, held, &player->key_is_spent);
}
