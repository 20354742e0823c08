#include "players/pi/portable/usb_port.h"

#include "players/pi/portable/mailbox.h"
#include "players/pi/portable/serial.h"
#include "players/pi/portable/usb_registers.h"

enum {
    FIFO_WORDS = 1024,  // three of them, out of 4,080

    // Microseconds.
    PHY_TIME = 100000,
    ROLE_TIME = 50000,
    POWER_TIME = 20000,
    PORT_RESET_TIME = 60000,
    STEP_LIMIT = 500000,
    RETRY_TIME = 5000000,
};

// Each is named for what it waits for.
typedef enum Step {
    AWAIT_START,
    AWAIT_IDLE,
    AWAIT_CORE_RESET,
    AWAIT_PHY,
    AWAIT_HOST_ROLE,
    AWAIT_TX_FLUSH,
    AWAIT_RX_FLUSH,
    AWAIT_DEVICE,
    AWAIT_SETTLING,
    AWAIT_PORT_RESET,
    AWAIT_ENABLE,
    AWAIT_LOSS,
} Step;

static struct {
    Step step;
    uint64_t not_before;
    bool has_complained;
} port;

static void go_to(Step step, uint32_t pause)
{
    port.step = step;
    port.not_before = board_microseconds() + pause;
}

// Starts all over again if the bits are overdue.
static bool bits_are(uint32_t reg, uint32_t mask, uint32_t value)
{
    bool is_overdue = board_microseconds() > port.not_before + STEP_LIMIT;
    if ((board_read(reg) & mask) == value) {
        return true;
    }
    if (is_overdue) {
        if (!port.has_complained) {
            serial_log("USB: the controller does not answer, at step %d", (int)port.step);
        }
        port.has_complained = true;
        go_to(AWAIT_START, port.step == AWAIT_ENABLE ? 0 : RETRY_TIME);
    }
    return false;
}

static void set_up_host(void)
{
    board_change(GAHBCFG, GAHBCFG_INTERRUPTS | GAHBCFG_BURST, GAHBCFG_WAIT_WRITES | GAHBCFG_DMA);
    board_change(HCFG, HCFG_SLOW_OPTIONS, 0);
    board_write(GRXFSIZ, FIFO_WORDS);
    board_write(GNPTXFSIZ, FIFO_WORDS << 16 | FIFO_WORDS);
    board_write(HPTXFSIZ, FIFO_WORDS << 16 | 2 * FIFO_WORDS);
}

static void start_controller(void)
{
    if (port.step == AWAIT_START) {
        board_write(PCGCCTL, 0);
        go_to(AWAIT_IDLE, 0);
    } else if (port.step == AWAIT_IDLE && bits_are(GRSTCTL, GRSTCTL_IDLE, GRSTCTL_IDLE)) {
        board_change(GUSBCFG, GUSBCFG_PHY_OPTIONS, 0);  // which takes a reset
        board_write(GRSTCTL, GRSTCTL_RESET);
        go_to(AWAIT_CORE_RESET, 0);
    } else if (port.step == AWAIT_CORE_RESET &&
               bits_are(GRSTCTL, GRSTCTL_IDLE | GRSTCTL_RESET, GRSTCTL_IDLE)) {
        go_to(AWAIT_PHY, PHY_TIME);
    } else if (port.step == AWAIT_PHY) {
        // Not every adapter grounds the plug's ID pin, which would choose the role.
        board_change(GUSBCFG, GUSBCFG_PHY_OPTIONS | GUSBCFG_ROLE_OPTIONS, GUSBCFG_FORCE_HOST);
        go_to(AWAIT_HOST_ROLE, ROLE_TIME);
    } else if (port.step == AWAIT_HOST_ROLE && bits_are(GINTSTS, GINTSTS_IS_HOST, GINTSTS_IS_HOST)) {
        set_up_host();
        board_write(GRSTCTL, GRSTCTL_FLUSH_TX | GRSTCTL_EVERY_TX);
        go_to(AWAIT_TX_FLUSH, 1);
    } else if (port.step == AWAIT_TX_FLUSH && bits_are(GRSTCTL, GRSTCTL_FLUSH_TX, 0)) {
        board_write(GRSTCTL, GRSTCTL_FLUSH_RX);
        go_to(AWAIT_RX_FLUSH, 1);
    } else if (port.step == AWAIT_RX_FLUSH && bits_are(GRSTCTL, GRSTCTL_FLUSH_RX, 0)) {
        board_write(HPRT, HPRT_POWER);
        go_to(AWAIT_DEVICE, POWER_TIME);
    }
}

void usb_port_reset(void)
{
    board_write(HPRT, HPRT_POWER | HPRT_RESET);
    go_to(AWAIT_PORT_RESET, PORT_RESET_TIME);
}

static void watch_port(void)
{
    uint32_t status = board_read(HPRT);
    bool is_connected = status & HPRT_CONNECTED;
    if (port.step == AWAIT_DEVICE && !(status & HPRT_POWER)) {
        go_to(AWAIT_START, STEP_LIMIT);  // too much current was drawn
    } else if ((port.step == AWAIT_DEVICE && is_connected) ||
               (port.step == AWAIT_SETTLING && status & HPRT_CONNECT_SEEN)) {
        board_write(HPRT, HPRT_POWER | HPRT_CONNECT_SEEN);
        go_to(AWAIT_SETTLING, USB_SETTLING_TIME);
    } else if (port.step == AWAIT_SETTLING && is_connected) {
        usb_port_reset();
    } else if (port.step == AWAIT_SETTLING) {
        go_to(AWAIT_DEVICE, 0);
    } else if (port.step == AWAIT_PORT_RESET) {
        board_write(HPRT, HPRT_POWER);
        go_to(AWAIT_ENABLE, USB_RECOVERY_TIME);
    } else if (port.step == AWAIT_ENABLE && (!is_connected || bits_are(HPRT, HPRT_ENABLED, HPRT_ENABLED))) {
        go_to(AWAIT_LOSS, 0);
    } else if (port.step == AWAIT_LOSS && !(is_connected && status & HPRT_ENABLED)) {
        // Channels that were at work may never halt now, and only a reset of the controller frees them.
        go_to(AWAIT_START, ROLE_TIME);
    }
}

void usb_port_init(void)
{
    if (!mailbox_power_on(MAILBOX_POWER_USB)) {
        serial_log("USB: the firmware did not switch it on");
    }
    port.has_complained = false;
    go_to(AWAIT_START, 0);
}

UsbPortState usb_port_poll(void)
{
    if (board_microseconds() >= port.not_before) {
        if (port.step < AWAIT_DEVICE) {
            start_controller();
        } else {
            watch_port();
        }
    }
    return port.step == AWAIT_LOSS         ? USB_PORT_READY
           : port.step >= AWAIT_PORT_RESET ? USB_PORT_RESETTING
                                           : USB_PORT_EMPTY;
}

UsbSpeed usb_port_speed(void)
{
    return (UsbSpeed)(board_read(HPRT) >> HPRT_SPEED_SHIFT & 3);
}

bool usb_port_carries_low_speed(void)
{
    return usb_port_speed() != USB_FULL_SPEED ||
           (board_read(GHWCFG2) & GHWCFG2_PHYS) != GHWCFG2_UTMI_AND_DEDICATED;
}
