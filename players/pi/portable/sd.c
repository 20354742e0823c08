// The EMMC controller, by polling: chapter 5 of "BCM2835 ARM Peripherals", and the SD Association's
// simplified specifications of the host controller and the physical layer.
#include "players/pi/portable/sd.h"

#include "core/bytes.h"
#include "players/pi/portable/gpio.h"
#include "players/pi/portable/mailbox.h"

enum {
    BLOCK_SIZE_AND_COUNT = 0x300004,
    ARGUMENT = 0x300008,
    COMMAND = 0x30000C,
    RESPONSE = 0x300010,  // four words
    DATA = 0x300020,
    STATUS = 0x300024,
    CONTROL0 = 0x300028,
    CONTROL1 = 0x30002C,
    EVENTS = 0x300030,
    EVENTS_ENABLED = 0x300034,
    INTERRUPTS_ENABLED = 0x300038,
};
enum { LINES_BUSY = 3 };                           // STATUS
enum { FOUR_LINES = 1 << 1, POWER_3V3 = 0x0F00 };  // CONTROL0
enum {                                             // CONTROL1
    CLOCK_INTERNAL = 1 << 0,
    CLOCK_STABLE = 1 << 1,
    CLOCK_TO_CARD = 1 << 2,
    LONGEST_TIMEOUT = 14 << 16,
    RESET_ALL = 1 << 24,
    RESET_COMMAND = 1 << 25,
    RESET_DATA = 1 << 26,
};
enum {  // EVENTS
    COMMAND_DONE = 1 << 0,
    DATA_DONE = 1 << 1,
    WRITE_READY = 1 << 4,
    READ_READY = 1 << 5,
    ANY_ERROR = 0x017F0000,
    ALL_EVENTS = COMMAND_DONE | DATA_DONE | WRITE_READY | READ_READY | ANY_ERROR,
};

// Commands as the controller takes them: the number, the kind of response and its checks, and the transfer.
enum {
    R1 = 0x1A << 16,  // R6 and R7 have the same form
    R1_BUSY = 0x1B << 16,
    R2 = 0x09 << 16,
    R3 = 0x02 << 16,
    WRITES = 1 << 21,
    READS = WRITES | 1 << 4,
    COUNTED_THEN_STOPPED = 0x26,

    GO_IDLE_STATE = 0,
    ALL_SEND_CID = 2 << 24 | R2,
    SEND_RELATIVE_ADDR = 3 << 24 | R1,
    APP_SET_BUS_WIDTH = 6 << 24 | R1,
    SELECT_CARD = 7 << 24 | R1_BUSY,
    SEND_IF_COND = 8 << 24 | R1,
    SEND_CSD = 9 << 24 | R2,
    STOP_TRANSMISSION = 12 << 24 | R1_BUSY,
    SEND_STATUS = 13 << 24 | R1,
    SET_BLOCKLEN = 16 << 24 | R1,
    READ_SINGLE_BLOCK = 17 << 24 | R1 | READS,
    READ_MULTIPLE_BLOCK = 18 << 24 | R1 | READS | COUNTED_THEN_STOPPED,
    WRITE_BLOCK = 24 << 24 | R1 | WRITES,
    APP_SEND_OP_COND = 41 << 24 | R3,
    APP_CMD = 55 << 24 | R1,
};
enum { VOLTAGE_CHECK = 0x1AA, NEAR_3V3 = 0x00FF8000, HIGH_CAPACITY = 1 << 30, BUS_OF_FOUR = 2 };
#define POWERED_UP 0x80000000U

// The card's status, in an R1 response.
enum { STATE_AND_READY = 0x1F00, READY_TO_TRANSFER = 0x0900, PROTECTION_VIOLATED = 1 << 26 };
#define CARD_ERRORS 0xE4380000U

enum {
    IDENTIFYING_HERTZ = 400000,
    WORKING_HERTZ = 25000000,
    HIGHEST_BASE_CLOCK = 250000000,
    QUICK_LIMIT = 200000,  // microseconds
    SLOW_LIMIT = 3000000,  // the specification allows a second to power up, and half of one to write
    ATTEMPTS = 3,
    BLOCKS_AT_ONCE = 256,
};

// ---- The controller

// It may lose a write that comes within two of the card's clock cycles of the last.
static void put(const Sd *sd, uint32_t reg, uint32_t value)
{
    board_write(reg, value);
    board_delay(sd->write_spacing);
}

static void pause_for(const Sd *sd, uint32_t microseconds)
{
    for (uint64_t end = board_microseconds() + microseconds; board_microseconds() <= end;) {
        sd->meanwhile();
    }
}

// Waits until some bit of `mask` is set, or until all are clear. There is always one more look after the
// limit, for `meanwhile` may have used it up.
static bool await(const Sd *sd, uint32_t reg, uint32_t mask, bool set, uint32_t limit)
{
    uint64_t deadline = board_microseconds() + limit;
    for (bool late = false; !late; sd->meanwhile()) {
        late = board_microseconds() > deadline;
        if (((board_read(reg) & mask) != 0) == set) {
            return true;
        }
    }
    return false;
}

static bool await_event(const Sd *sd, uint32_t event, uint32_t limit)
{
    if (!await(sd, EVENTS, event | ANY_ERROR, true, limit) || board_read(EVENTS) & ANY_ERROR) {
        return false;
    }
    put(sd, EVENTS, event);
    return true;
}

static bool reset(const Sd *sd, uint32_t part)
{
    put(sd, CONTROL1, board_read(CONTROL1) | part);
    return await(sd, CONTROL1, part, false, QUICK_LIMIT);
}

// The card's clock is the base clock over twice the divisor. Powers of two suit every version of the
// controller.
static bool set_clock(Sd *sd, uint32_t hertz)
{
    uint32_t divisor = 1;
    while (divisor < 512 && sd->base_clock > 2 * divisor * (uint64_t)hertz) {
        divisor *= 2;
    }
    uint32_t control = LONGEST_TIMEOUT | (divisor & 0xFF) << 8 | divisor >> 8 << 6 | CLOCK_INTERNAL;
    put(sd, CONTROL1, board_read(CONTROL1) & ~(uint32_t)CLOCK_TO_CARD);
    put(sd, CONTROL1, control);
    if (!await(sd, CONTROL1, CLOCK_STABLE, true, QUICK_LIMIT)) {
        return false;
    }
    put(sd, CONTROL1, control | CLOCK_TO_CARD);
    pause_for(sd, 2000);  // a card needs 74 cycles before its first command
    return true;
}

static bool command(const Sd *sd, uint32_t code, uint32_t argument)
{
    if (await(sd, STATUS, LINES_BUSY, false, SLOW_LIMIT)) {
        put(sd, EVENTS, ALL_EVENTS);
        put(sd, ARGUMENT, argument);
        put(sd, COMMAND, code);
        if (await_event(sd, COMMAND_DONE, QUICK_LIMIT)) {
            return true;
        }
    }
    reset(sd, RESET_COMMAND);
    return false;
}

static bool application_command(const Sd *sd, uint32_t code, uint32_t argument)
{
    return command(sd, APP_CMD, sd->address) && command(sd, code, argument);
}

// Bits of an R2 response, numbered as in the card's register. The controller drops the lowest 8.
static uint32_t response_field(unsigned highest, unsigned lowest)
{
    uint32_t field = 0;
    for (unsigned bit = lowest - 8; bit <= highest - 8; bit++) {
        field |= (board_read(RESPONSE + bit / 32 * 4) >> bit % 32 & 1) << (bit + 8 - lowest);
    }
    return field;
}

// ---- Bringing a card up

static bool start_controller(Sd *sd)
{
    sd->write_spacing = 20;
    sd->address = 0;
    if (!reset(sd, RESET_ALL)) {
        return false;
    }
    put(sd, CONTROL0, POWER_3V3);
    if (!set_clock(sd, IDENTIFYING_HERTZ)) {
        return false;
    }
    put(sd, INTERRUPTS_ENABLED, 0);
    put(sd, EVENTS_ENABLED, ALL_EVENTS);
    return true;
}

static bool power_up(Sd *sd)
{
    if (!command(sd, GO_IDLE_STATE, 0)) {
        return false;
    }
    pause_for(sd, 2000);
    // Cards from before 2006 do not answer this.
    bool is_modern = command(sd, SEND_IF_COND, VOLTAGE_CHECK);
    uint64_t deadline = board_microseconds() + SLOW_LIMIT;
    while (application_command(sd, APP_SEND_OP_COND, NEAR_3V3 | (is_modern ? HIGH_CAPACITY : 0))) {
        uint32_t conditions = board_read(RESPONSE);
        if (conditions & POWERED_UP) {
            sd->counts_in_blocks = conditions & HIGH_CAPACITY;
            return true;
        }
        if (board_microseconds() > deadline) {
            break;
        }
        pause_for(sd, 10000);
    }
    return false;
}

static bool is_the_first_card(Sd *sd)
{
    uint32_t identity[4];
    for (uint32_t i = 0; i < 4; i++) {
        identity[i] = board_read(RESPONSE + 4 * i);
    }
    if (!sd->has_identity) {
        memcpy(sd->identity, identity, sizeof identity);
        sd->has_identity = true;
    }
    return memcmp(sd->identity, identity, sizeof identity) == 0;
}

static uint32_t blocks_in_csd(void)
{
    uint64_t bytes = response_field(127, 126) == 0
                         ? (response_field(73, 62) + 1ULL)
                               << (response_field(49, 47) + 2 + response_field(83, 80))
                         : (response_field(69, 48) + 1ULL) << 19;
    return bytes / CARD_BLOCK_SIZE < UINT32_MAX ? (uint32_t)(bytes / CARD_BLOCK_SIZE) : UINT32_MAX;
}

static CardStatus try_to_open(Sd *sd, uint32_t *blocks)
{
    if (!start_controller(sd) || !power_up(sd) || !command(sd, ALL_SEND_CID, 0)) {
        return CARD_ABSENT;
    }
    if (!is_the_first_card(sd)) {
        return CARD_SWAPPED;
    }
    if (!command(sd, SEND_RELATIVE_ADDR, 0)) {
        return CARD_ABSENT;
    }
    sd->address = board_read(RESPONSE) & 0xFFFF0000;
    if (!command(sd, SEND_CSD, sd->address)) {
        return CARD_ABSENT;
    }
    *blocks = blocks_in_csd();
    sd->is_protected = response_field(13, 12) != 0;
    if (!command(sd, SELECT_CARD, sd->address) || !command(sd, SET_BLOCKLEN, CARD_BLOCK_SIZE) ||
        !application_command(sd, APP_SET_BUS_WIDTH, BUS_OF_FOUR) || !set_clock(sd, WORKING_HERTZ)) {
        return CARD_ABSENT;
    }
    put(sd, CONTROL0, POWER_3V3 | FOUR_LINES);
    sd->write_spacing = 1;
    return CARD_OK;
}

static CardStatus open_card(void *context, uint32_t *blocks)
{
    CardStatus status = CARD_ABSENT;
    for (int attempt = 0; attempt < ATTEMPTS && status == CARD_ABSENT; attempt++) {
        status = try_to_open(context, blocks);
    }
    return status;
}

// ---- Blocks

static bool start_transfer(const Sd *sd, uint32_t code, uint32_t first, uint32_t count)
{
    if (!await(sd, STATUS, LINES_BUSY, false, SLOW_LIMIT)) {
        return false;
    }
    put(sd, BLOCK_SIZE_AND_COUNT, count << 16 | CARD_BLOCK_SIZE);
    return command(sd, code, sd->counts_in_blocks ? first : first * CARD_BLOCK_SIZE) &&
           !(board_read(RESPONSE) & CARD_ERRORS);
}

// Returns the card's status, with any error that it reported on the way; or 0 if it does not become ready.
static uint32_t await_ready_card(const Sd *sd)
{
    uint32_t errors = 0;
    uint64_t deadline = board_microseconds() + SLOW_LIMIT;
    for (bool late = false; !late; sd->meanwhile()) {
        late = board_microseconds() > deadline;
        if (!command(sd, SEND_STATUS, sd->address)) {
            break;
        }
        uint32_t status = board_read(RESPONSE);
        errors |= status & CARD_ERRORS;
        if ((status & STATE_AND_READY) == READY_TO_TRANSFER) {
            return status | errors;
        }
    }
    return 0;
}

// Gives up a transfer that went wrong. Returns true if the card is ready for another.
static bool recover(const Sd *sd)
{
    reset(sd, RESET_COMMAND);
    reset(sd, RESET_DATA);
    command(sd, STOP_TRANSMISSION, 0);  // a card that has already stopped does not answer
    reset(sd, RESET_DATA);
    return await_ready_card(sd) != 0;
}

static bool try_to_read(const Sd *sd, uint32_t first, uint32_t count, uint8_t *bytes)
{
    if (!start_transfer(sd, count > 1 ? READ_MULTIPLE_BLOCK : READ_SINGLE_BLOCK, first, count)) {
        return false;
    }
    for (; count > 0; count--) {
        sd->meanwhile();  // the controller stops the card's clock while its buffer is full
        if (!await_event(sd, READ_READY, SLOW_LIMIT)) {
            return false;
        }
        for (int i = 0; i < CARD_BLOCK_SIZE; i += 4, bytes += 4) {
            write_le32(bytes, board_read(DATA));
        }
    }
    return await_event(sd, DATA_DONE, SLOW_LIMIT);
}

static CardStatus read_blocks(void *context, uint32_t first, uint32_t count, uint8_t *bytes)
{
    for (uint32_t done = 0; done < count; done += BLOCKS_AT_ONCE) {
        uint32_t some = count - done < BLOCKS_AT_ONCE ? count - done : BLOCKS_AT_ONCE;
        for (int attempt = 1; !try_to_read(context, first + done, some, bytes + done * CARD_BLOCK_SIZE);
             attempt++) {
            if (!recover(context) || attempt == ATTEMPTS) {
                return CARD_READ_FAILED;
            }
        }
    }
    return CARD_OK;
}

static CardStatus try_to_write(const Sd *sd, uint32_t block, const uint8_t *bytes)
{
    sd->meanwhile();
    if (!start_transfer(sd, WRITE_BLOCK, block, 1) || !await_event(sd, WRITE_READY, SLOW_LIMIT)) {
        return board_read(RESPONSE) & PROTECTION_VIOLATED ? CARD_PROTECTED : CARD_WRITE_FAILED;
    }
    for (int i = 0; i < CARD_BLOCK_SIZE; i += 4) {
        board_write(DATA, read_le32(bytes + i));
    }
    uint32_t status = await_event(sd, DATA_DONE, SLOW_LIMIT) ? await_ready_card(sd) : 0;
    return status && !(status & CARD_ERRORS) ? CARD_OK : CARD_WRITE_FAILED;
}

static CardStatus write_block(void *context, uint32_t block, const uint8_t *bytes)
{
    const Sd *sd = context;
    if (sd->is_protected) {
        return CARD_PROTECTED;
    }
    for (int attempt = 1;; attempt++) {
        CardStatus status = try_to_write(sd, block, bytes);
        if (status == CARD_OK || !recover(sd) || attempt == ATTEMPTS) {
            return status;
        }
    }
}

Card sd_start(Sd *sd, void (*meanwhile)(void))
{
    enum { RADIO_PINS = 34, SLOT_PINS = 48, PIN_COUNT = 6 };  // the clock, the command line and four for data
    for (unsigned i = 0; i < PIN_COUNT; i++) {
        GpioPull pull = i == 0 ? GPIO_PULL_NONE : GPIO_PULL_UP;
        gpio_configure(RADIO_PINS + i, GPIO_INPUT, pull);
        gpio_configure(SLOT_PINS + i, GPIO_ALT3, pull);
    }
    mailbox_power_on(MAILBOX_POWER_SD);
    uint32_t clock = mailbox_clock_rate(MAILBOX_CLOCK_EMMC);
    *sd = (Sd){.meanwhile = meanwhile, .base_clock = clock ? clock : HIGHEST_BASE_CLOCK};
    return (Card){sd, open_card, read_blocks, write_block};
}
