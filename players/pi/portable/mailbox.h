// Asks the firmware for things, through the property channel of its mailbox.
#ifndef ZILCH_PI_MAILBOX_H
#define ZILCH_PI_MAILBOX_H

#include "players/pi/board.h"

enum {
    MAILBOX_READ = 0xB880,
    MAILBOX_READ_STATUS = 0xB898,
    MAILBOX_WRITE = 0xB8A0,
    MAILBOX_WRITE_STATUS = 0xB8B8,
    MAILBOX_EMPTY = 1 << 30,
};
#define MAILBOX_FULL 0x80000000U
#define MAILBOX_ANSWERED 0x80000000U

enum { MAILBOX_POWER_SD = 0, MAILBOX_POWER_USB = 3 };
enum { MAILBOX_CLOCK_EMMC = 1, MAILBOX_CLOCK_UART = 2, MAILBOX_CLOCK_ARM = 3 };

// One request. The answer takes the place of `values`.
typedef struct MailboxTag {
    uint32_t tag, count;
    uint32_t values[4];
} MailboxTag;

// Sends up to 16 tags in one message. Returns false unless the firmware answers each of them, within two
// seconds.
bool mailbox_call(MailboxTag *tags, size_t count);

// The same in two halves, for a tag whose answer takes a while and says nothing. A call in between waits for
// it.
void mailbox_post(const MailboxTag *tag);
bool mailbox_is_busy(void);

// Switches a device on, and waits until it is steady.
bool mailbox_power_on(uint32_t device);

// In hertz, or 0 if the firmware does not say.
uint32_t mailbox_clock_rate(uint32_t clock);

// Sets a clock to the most that the firmware allows.
void mailbox_raise_clock(uint32_t clock);

#endif
