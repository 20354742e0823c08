// The whole kernel, under QEMU.
#include "tests/pi/qemu.h"

TEST(the_kernel_boots)
{
    qemu_need();
    qemu_make_card("card.img", 64, NULL);
    Qemu qemu = qemu_start("card.img", NULL);
    qemu_await_log(&qemu, "Zilch ");
    qemu_hold_gpio_pad(&qemu, ZILCH_BUTTON_START);
    assert_int_equal(qemu_read(&qemu, 0x200034) & 0x70, 0x60);
    qemu_stop(&qemu);
}
