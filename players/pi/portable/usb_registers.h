// The registers of the Pi's USB controller, a Synopsys DWC2, under the maker's names.
#ifndef ZILCH_PLAYERS_PI_USB_REGISTERS_H
#define ZILCH_PLAYERS_PI_USB_REGISTERS_H

enum {
    GAHBCFG = 0x980008,
    GAHBCFG_BURST = 3 << 1,        // these two are Broadcom's own
    GAHBCFG_WAIT_WRITES = 1 << 4,  // a transfer ends only once its bytes are in memory
    GAHBCFG_INTERRUPTS = 1 << 0,
    GAHBCFG_DMA = 1 << 5,

    GUSBCFG = 0x98000C,
    GUSBCFG_PHY_OPTIONS = 1 << 3 | 1 << 4 | 1 << 17 | 1 << 19 | 1 << 20 | 1 << 22,  // clear for 8-bit UTMI+
    GUSBCFG_ROLE_OPTIONS = 1 << 8 | 1 << 9 | 1 << 30,                               // SRP, HNP, force device
    GUSBCFG_FORCE_HOST = 1 << 29,

    GRSTCTL = 0x980010,
    GRSTCTL_RESET = 1 << 0,
    GRSTCTL_FLUSH_RX = 1 << 4,
    GRSTCTL_FLUSH_TX = 1 << 5,
    GRSTCTL_EVERY_TX = 16 << 6,

    GINTSTS = 0x980014,
    GINTSTS_IS_HOST = 1 << 0,

    // In words. The last two have their depth above their start.
    GRXFSIZ = 0x980024,
    GNPTXFSIZ = 0x980028,
    HPTXFSIZ = 0x980100,

    GHWCFG2 = 0x980048,
    GHWCFG2_PHYS = 15 << 6,
    GHWCFG2_UTMI_AND_DEDICATED = 5 << 6,  // the Pi's; QEMU names none

    HCFG = 0x980400,
    HCFG_SLOW_OPTIONS = 7,  // clear for a PHY clock of 60 MHz, and high speed

    HFNUM = 0x980408,
    HFNUM_MASK = 0x3FFF,  // frames, or at high speed microframes

    HPRT = 0x980440,
    HPRT_CONNECTED = 1 << 0,
    HPRT_CONNECT_SEEN = 1 << 1,  // a 1 clears it
    HPRT_ENABLED = 1 << 2,       // a 1 disables the port, so HPRT must not be written back as read
    HPRT_RESET = 1 << 8,
    HPRT_POWER = 1 << 12,
    HPRT_SPEED_SHIFT = 17,

    PCGCCTL = 0x980E00,
};
#define GRSTCTL_IDLE 0x80000000U

// Each channel has a set of these.
enum {
    USB_CHANNELS = 8,
    USB_CHANNEL_STRIDE = 0x20,

    HCCHAR = 0x980500,
    HCCHAR_ENDPOINT_SHIFT = 11,
    HCCHAR_IN = 1 << 15,
    HCCHAR_LOW_SPEED = 1 << 17,
    HCCHAR_INTERRUPT = 3 << 18,
    HCCHAR_COUNT_SHIFT = 20,  // transactions a frame; for a periodic split, tries
    HCCHAR_ADDRESS_SHIFT = 22,
    HCCHAR_ODD_FRAME = 1 << 29,
    HCCHAR_DISABLE = 1 << 30,

    HCSPLT = 0x980504,
    HCSPLT_HUB_SHIFT = 7,
    HCSPLT_WHOLE = 3 << 14,
    HCSPLT_COMPLETE = 1 << 16,

    HCINT = 0x980508,
    HCINT_DONE = 1 << 0,
    HCINT_HALTED = 1 << 1,
    HCINT_BUS_ERROR = 1 << 2,
    HCINT_STALL = 1 << 3,
    HCINT_NAK = 1 << 4,
    HCINT_ACK = 1 << 5,
    HCINT_NYET = 1 << 6,
    HCINT_NO_ANSWER = 1 << 7,
    HCINT_BABBLE = 1 << 8,
    HCINT_OVERRUN = 1 << 9,
    HCINT_WRONG_TOGGLE = 1 << 10,
    HCINT_ALL = 0x3FFF,

    HCTSIZ = 0x980510,
    HCTSIZ_BYTES = 0x7FFFF,
    HCTSIZ_ONE_PACKET = 1 << 19,
    HCTSIZ_PID_SHIFT = 29,

    HCDMA = 0x980514,
};
#define HCCHAR_ENABLE 0x80000000U
#define HCSPLT_ENABLE 0x80000000U

#endif
