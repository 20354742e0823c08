// The kernel's pads under QEMU, as the game gets them: the kernel logs each change.
#include "tests/pi/usb_pad.h"
#include "tests/support/games.h"

static Qemu boot(const char *config_sys, const char *const *options)
{
    qemu_need();
    test_write_game("game.pkg", CODE(HALT));
    test_write_text("config.sys", config_sys);
    qemu_make_card("card.img", 64, WORDS("game.pkg", "config.sys"));
    return qemu_start("card.img", options);
}

static void await_pad(Qemu *qemu, const char *buttons)
{
    const char *line = qemu_await_log(qemu, "Pad: ") + strlen("Pad: ");
    line += strspn(line, " 0123456789");
    assert_string_equal(test_format("%.*s", (int)strcspn(line, "\r\n"), line), buttons);
}

static void play(Qemu *qemu, const UsbShape *shape, UsbPadPlace place)
{
    UsbPad pad = usb_pad_plug(qemu, shape, place);
    usb_pad_hold(&pad, ZILCH_BUTTON_UP | ZILCH_BUTTON_RIGHT | ZILCH_BUTTON_A | ZILCH_BUTTON_SELECT);
    await_pad(qemu, "up right select a");
    usb_pad_hold(&pad, ZILCH_BUTTON_DOWN | ZILCH_BUTTON_LEFT | ZILCH_BUTTON_B | ZILCH_BUTTON_START);
    await_pad(qemu, "down left start b");
    usb_pad_unplug(qemu, &pad);
    qemu_await_log(qemu, "is unplugged");
    await_pad(qemu, "");
}

TEST(pads_of_every_shape_come_and_go_on_a_bundled_card)
{
    qemu_need();
    test_write_game("game.pkg", CODE(HALT));
    assert_succeeded(ZILCH("bundle", "game.pkg", "--target", "pi", "-o", "card.img"));
    Qemu qemu = qemu_start("card.img", NULL);
    qemu_await_log(&qemu, "Playing");
    play(&qemu, &shape_fast, USB_PAD_DIRECT);
    play(&qemu, &shape_cheap, USB_PAD_DIRECT);
    for (const UsbShape *const *shape = shapes_that_play; *shape; shape++) {
        if ((*shape)->speed != USB_HIGH_SPEED) {  // QEMU's hub has only full speed
            play(&qemu, *shape, USB_PAD_BEHIND_HUB);
        }
    }
    qemu_stop(&qemu);
}

static void press_key(Qemu *qemu, const char *key, bool is_down)
{
    qemu_command(qemu, "input-send-event",
                 test_format("{\"events\":[{\"type\":\"key\",\"data\":{\"down\":%s,"
                             "\"key\":{\"type\":\"qcode\",\"data\":\"%s\"}}}]}",
                             is_down ? "true" : "false", key));
}

TEST(a_keyboard_joins_the_gpio_pad_and_a_usb_pad_replaces_it)
{
    Qemu qemu =
        boot("\xEF\xBB\xBF"
             "a hat_0 down\r\nDOWN AXIS_1 > 32000\r\n",
             WORDS("-device", "usb-tablet", "-device", "usb-hub,port=1.2", "-device", "usb-kbd,port=1.2.3"));
    qemu_await_log(&qemu, "is no pad or keyboard");
    qemu_await_log(&qemu, "USB keyboard 0627:0001 is plugged in");
    qemu_hold_gpio_pad(&qemu, ZILCH_BUTTON_LEFT);
    await_pad(&qemu, "left");
    press_key(&qemu, "spc", true);
    await_pad(&qemu, "left start");
    press_key(&qemu, "spc", false);
    await_pad(&qemu, "left");

    UsbPad pad = usb_pad_plug(&qemu, &shape_hat, USB_PAD_BEHIND_HUB);
    await_pad(&qemu, "");
    usb_pad_hold(&pad, ZILCH_BUTTON_DOWN);
    await_pad(&qemu, "a");
    usb_pad_unplug(&qemu, &pad);
    await_pad(&qemu, "left");
    qemu_stop(&qemu);
}
