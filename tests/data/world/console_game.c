// Calls the world library, and the helpers that a game uses beside it, as a test tells it through port 1.
// An order is its number and four words, and the answer is a word.
#include "world.h"

__sfr __at(1) test_port;

static uint16_t words[4];

static uint16_t obey(uint8_t order)
{
    Actor *actor = (Actor *)words[0];
    switch (order) {
    case 1: world_start(words[0]); break;
    case 2: world_stop(); break;
    case 3: world_scroll_to(words[0], words[1]); break;
    case 4: world_jump(words[0], words[1]); break;
    case 5: return world_solid(words[0], words[1]);
    case 6: return world_copy(words[0], words[1], words[2], words[3], 2, 1);
    case 7: world_follow(actor); break;
    case 8: world_remove_object(words[0]); break;
    case 9: return (uint16_t)actor_add(words[0], words[1], words[2]);
    case 10: actor_remove(actor); break;
    case 11: actor_play(actor, words[1]); break;
    case 12: return actor_move(actor, words[1], words[2]);
    case 13: return actor_gap(actor, (Actor *)words[1]);
    case 14: return actors_unseen;
    case 15: return words[0] ? world_camera.y : world_camera.x;
    case 16: return (uint16_t)actors;
    case 17: show_bg(words[0]); break;
    case 18: print_fg(FONT_TEXT, 1, 1, " "); break;
    case 19: clear_fg(); break;
    case 20: vgs0_wait_vsync(); break;
    case 21: return vgs0_save((uint16_t)words, sizeof words);
    default: world_frame(); break;
    }
    return 0;
}

void main(void)
{
    load_assets();
    for (;;) {
        uint8_t order = test_port;
        for (uint8_t i = 0; i < sizeof words; i++) {
            ((uint8_t *)words)[i] = test_port;
        }
        uint16_t answer = obey(order);
        test_port = (uint8_t)answer;
        test_port = answer >> 8;
    }
}
