// The whole kernel, under QEMU.
#include "tests/pi/qemu.h"
#include "tests/support/tally_game.h"

TEST(the_kernel_boots)
{
    qemu_need();
    test_write_tally_game("game.pkg");
    qemu_make_card("card.img", 64, WORDS("game.pkg"));
    Qemu qemu = qemu_start("card.img", NULL);
    qemu_await_log(&qemu, "Playing");
    qemu_await_log(&qemu, "Saved save007.dat");
    qemu_await_log(&qemu, "Saved save007.dat");
    qemu_stop(&qemu);
}
