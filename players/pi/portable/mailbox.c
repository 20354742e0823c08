// The message format is in the firmware's "Mailbox property interface".
#include "players/pi/portable/mailbox.h"

enum {
    PROPERTY_CHANNEL = 8,
    MAILBOX_DEPTH = 8,
    TIME_LIMIT = 2000000,
    TAG_SET_POWER = 0x28001,
    TAG_GET_CLOCK = 0x30002,
    TAG_GET_MAX_CLOCK = 0x30004,
    TAG_SET_CLOCK = 0x38002,
    POWER_ON = 1,
    POWER_WAIT = 2,
};

static bool is_posted;
static uint64_t posted_at;

bool mailbox_is_busy(void)
{
    if (is_posted) {
        bool is_late = board_microseconds() - posted_at > TIME_LIMIT;
        is_posted = !is_late && (board_read(MAILBOX_READ_STATUS) & MAILBOX_EMPTY);
    }
    return is_posted;
}

static void await_answer(void)
{
    while (mailbox_is_busy()) {
    }
}

static void send(const MailboxTag *tags, size_t count)
{
    await_answer();
    // Answers stay in the mailbox until now, and none must pass for this message's.
    for (int i = 0; i < MAILBOX_DEPTH && !(board_read(MAILBOX_READ_STATUS) & MAILBOX_EMPTY); i++) {
        board_read(MAILBOX_READ);
    }
    volatile uint32_t *message = board_mailbox_memory(), *word = message + 2;
    for (const MailboxTag *tag = tags; tag < tags + count; tag++) {
        *word++ = tag->tag;
        *word++ = tag->count * 4;
        *word++ = 0;
        for (uint32_t i = 0; i < tag->count; i++) {
            *word++ = tag->values[i];
        }
    }
    *word++ = 0;
    message[0] = (uint32_t)(word - message) * 4;
    message[1] = 0;
    if (board_await(MAILBOX_WRITE_STATUS, MAILBOX_FULL, 0, TIME_LIMIT)) {
        board_write(MAILBOX_WRITE, board_bus_address(message) | PROPERTY_CHANNEL);
        is_posted = true;
        posted_at = board_microseconds();
    }
}

void mailbox_post(const MailboxTag *tag)
{
    send(tag, 1);
}

bool mailbox_call(MailboxTag *tags, size_t count)
{
    send(tags, count);
    await_answer();
    volatile uint32_t *message = board_mailbox_memory(), *word = message + 2;
    if (message[1] != MAILBOX_ANSWERED) {
        return false;
    }
    bool all_answered = true;
    for (MailboxTag *tag = tags; tag < tags + count; tag++) {
        all_answered &= word[2] > MAILBOX_ANSWERED;  // the low bits are the answer's length
        word += 3;
        for (uint32_t i = 0; i < tag->count; i++) {
            tag->values[i] = *word++;
        }
    }
    return all_answered;
}

bool mailbox_power_on(uint32_t device)
{
    MailboxTag tag = {TAG_SET_POWER, 2, {device, POWER_ON | POWER_WAIT}};
    return mailbox_call(&tag, 1) && (tag.values[1] & POWER_ON);
}

uint32_t mailbox_clock_rate(uint32_t clock)
{
    MailboxTag tag = {TAG_GET_CLOCK, 2, {clock}};
    return mailbox_call(&tag, 1) ? tag.values[1] : 0;
}

void mailbox_raise_clock(uint32_t clock)
{
    MailboxTag most = {TAG_GET_MAX_CLOCK, 2, {clock}};
    if (mailbox_call(&most, 1) && most.values[1] > 0) {
        mailbox_call(&(MailboxTag){TAG_SET_CLOCK, 3, {clock, most.values[1]}}, 1);
    }
}
