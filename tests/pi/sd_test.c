// The SD driver against a model of the controller and a card, which has what QEMU's lacks: time, and faults.
#include "players/pi/model/board_model.h"
#include "players/pi/portable/sd.h"
#include "tests/support/test.h"

enum { COUNT = 0x300004, ARGUMENT = 0x300008, COMMAND = 0x30000C, RESPONSE = 0x300010, DATA = 0x300020 };
enum { STATUS = 0x300024, CONTROL0 = 0x300028, CONTROL1 = 0x30002C, EVENTS = 0x300030, ENABLED = 0x300034 };
enum { COMMAND_DONE = 1, DATA_DONE = 2, WRITE_READY = 0x10, READ_READY = 0x20 };
enum { NO_ANSWER = 1 << 16, BAD_DATA = 1 << 21 };
enum { BASE_CLOCK = 200000000, ADDRESS = 0x1234, BLOCKS = 1024, WORDS_IN_BLOCK = 128 };
typedef enum State { IDLE, READY, IDENTIFIED, STANDING_BY, TRANSFER, SENDING, RECEIVING } State;

static struct Model {
    // The card and its troubles.
    bool is_absent, is_old, is_protected;
    uint32_t serial_number, write_time, spoilt_blocks;
    uint64_t wakes_at;
    uint32_t words[BLOCKS * WORDS_IN_BLOCK];

    State state;
    bool is_application, is_wide;
    uint32_t registers[16], response[4], place, words_left, functions[6];
    uint64_t busy_until, written_at, served_at, longest_neglect;
} model;

#define REGISTER(reg) model.registers[(reg) % 0x100 / 4]

static uint32_t card_hertz(void)
{
    uint32_t divisor = (REGISTER(CONTROL1) >> 8 & 0xFF) | (REGISTER(CONTROL1) >> 6 & 3) << 8;
    return REGISTER(CONTROL1) & 4 ? BASE_CLOCK / (divisor ? 2 * divisor : 1) : 0;
}

static void give_csd(void)
{
    // Both say 1,024 blocks: 1 unit of 512 KiB; or 128 units of 4 blocks of 1 KiB.
    const uint32_t modern[4] = {0, 0, 0, 1 << 22}, old[4] = {0, 127 << 22, 10 << 8, 0};
    memcpy(model.response, model.is_old ? old : modern, sizeof old);
    model.response[0] |= model.is_protected << 4;
}

static bool start_transfer(uint32_t code, uint32_t argument, State state)
{
    assert_true(model.is_wide && REGISTER(CONTROL0) & 2);
    assert_int_equal(REGISTER(COUNT) & 0xFFFF, CARD_BLOCK_SIZE);
    assert_int_equal(code & 0x200010, state == SENDING ? 0x200010 : 0x200000);
    model.place = (model.is_old ? argument / CARD_BLOCK_SIZE : argument) * WORDS_IN_BLOCK;
    model.words_left = ((code & 0x26) == 0x26 ? REGISTER(COUNT) >> 16 : 1) * WORDS_IN_BLOCK;
    assert_true(model.place + model.words_left <= COUNT_OF(model.words));
    model.state = state;
    REGISTER(EVENTS) |= state == SENDING ? READ_READY : WRITE_READY;
    return true;
}

static bool move(State from, State to)
{
    bool is_allowed = model.state == from;
    model.state = is_allowed ? to : model.state;
    return is_allowed;
}

// Returns whether the card answers.
static bool obey(uint32_t code, uint32_t argument)
{
    enum { APPLICATION = 100 };
    uint32_t number = (code >> 24) + (model.is_application ? APPLICATION : 0);
    bool is_addressed = argument >> 16 == (model.state >= STANDING_BY ? ADDRESS : 0);
    assert_in_range(card_hertz(), 100000, model.state < STANDING_BY || number == 0 ? 400000 : 25000000);
    model.is_application = false;
    model.response[0] = model.state << 9 | 0x100;
    switch (number) {
    case 0:
        model.state = IDLE;
        model.is_wide = false;
        return true;
    case 8: model.response[0] = argument; return !model.is_old;
    case 55: return model.is_application = is_addressed;
    case APPLICATION + 41:
        if (board_microseconds() >= model.wakes_at && (model.is_old || argument & 1 << 30)) {
            model.response[0] = model.is_old ? 0x80FF8000 : 0xC0FF8000;
            return move(IDLE, READY);
        }
        return true;
    case 2:
        memset(model.response, (int)model.serial_number, sizeof model.response);
        return move(READY, IDENTIFIED);
    case 3: model.response[0] = ADDRESS << 16; return move(IDENTIFIED, STANDING_BY);
    case 9: give_csd(); return is_addressed && model.state == STANDING_BY;
    case 7: return is_addressed && move(STANDING_BY, TRANSFER);
    case APPLICATION + 6: return model.is_wide = argument == 2;
    case 16: return argument == CARD_BLOCK_SIZE;
    case 12: return move(SENDING, TRANSFER) || move(RECEIVING, TRANSFER);
    case 13: return is_addressed;
    case 17:
    case 18: return model.state == TRANSFER && start_transfer(code, argument, SENDING);
    case 24: return model.state == TRANSFER && start_transfer(code, argument, RECEIVING);
    default: return false;
    }
}

static uint32_t *next_word(State state)
{
    assert_true(model.state == state && model.words_left > 0);
    if (--model.words_left % WORDS_IN_BLOCK == 0) {
        if (model.spoilt_blocks > 0) {
            model.spoilt_blocks--;
            REGISTER(EVENTS) |= BAD_DATA;
        } else if (model.words_left > 0) {
            REGISTER(EVENTS) |= READ_READY;
        } else {
            model.busy_until = board_microseconds() + (state == RECEIVING ? model.write_time : 0);
            model.state = TRANSFER;
        }
    }
    return &model.words[model.place++];
}

static uint32_t read_register(void *context, uint32_t reg)
{
    (void)context;
    if (model.busy_until && board_microseconds() >= model.busy_until) {
        model.busy_until = 0;
        REGISTER(EVENTS) |= DATA_DONE;
    }
    switch (reg) {
    case DATA: return *next_word(SENDING);
    case STATUS: return model.busy_until ? 2 : 0;
    case CONTROL1: return REGISTER(reg) | (REGISTER(reg) & 1) << 1;
    case EVENTS: return REGISTER(reg) & REGISTER(ENABLED);
    default:
        return reg - RESPONSE < 16   ? model.response[(reg - RESPONSE) / 4]
               : reg - 0x200000 < 24 ? model.functions[(reg - 0x200000) / 4]
                                     : 0;
    }
}

static void write_register(void *context, uint32_t reg, uint32_t value)
{
    (void)context;
    if (reg - 0x200000 < 24) {
        model.functions[(reg - 0x200000) / 4] = value;
    } else if (reg == DATA) {
        *next_word(RECEIVING) = value;
    } else if (reg >= COUNT) {
        uint64_t now = board_microseconds();
        assert_true(!card_hertz() || (now - model.written_at - 1) * card_hertz() >= 2000000);
        model.written_at = now;
        REGISTER(reg) = reg == EVENTS ? REGISTER(reg) & ~value : value;
        if (reg == COMMAND) {
            bool answers = model.is_absent ? value == 0 : obey(value, REGISTER(ARGUMENT));
            REGISTER(EVENTS) |= answers ? COMMAND_DONE : NO_ANSWER;
        } else if (reg == CONTROL1 && value & 1 << 24) {
            memset(model.registers, 0, sizeof model.registers);
        }
        REGISTER(CONTROL1) &= 0xFFFFFF;
    }
}

static bool answer(void *context, uint32_t tag, uint32_t *values)
{
    (void)context;
    values[1] = tag == 0x30002 ? BASE_CLOCK : 1;
    return true;
}

static void meanwhile(void)
{
    uint64_t neglect = board_microseconds() - model.served_at;
    model.longest_neglect = neglect > model.longest_neglect ? neglect : model.longest_neglect;
    board_delay(5000);  // a frame
    model.served_at = board_microseconds();
}

static Sd sd;
static Card card;
static uint32_t blocks;
static uint8_t block[CARD_BLOCK_SIZE] = "a block";

static void insert_card(void)
{
    memset(&model, 0, sizeof model);
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(model.words); i++) {
        model.words[i] = random_next(&seed);
    }
    model.functions[3] = 0x3FFFF000;  // the firmware leaves the controller to the radio
    board_model_start((BoardModel){NULL, read_register, write_register, answer});
    card = sd_start(&sd, meanwhile);
    model.served_at = board_microseconds();
}

static void assert_card_works(void)
{
    static uint8_t bytes[600 * CARD_BLOCK_SIZE];
    assert_int_equal(card.write(&sd, 700, block), CARD_OK);
    assert_memory_equal(model.words + 700 * WORDS_IN_BLOCK, block, sizeof block);
    assert_int_equal(card.read(&sd, 300, 600, bytes), CARD_OK);
    assert_memory_equal(model.words + 300 * WORDS_IN_BLOCK, bytes, sizeof bytes);
}

TEST(old_and_new_cards_come_up_at_their_full_speed)
{
    for (int is_old = 0; is_old < 2; is_old++) {
        insert_card();
        model.is_old = is_old;
        assert_int_equal(card.open(&sd, &blocks), CARD_OK);
        assert_int_equal(blocks, BLOCKS);
        assert_int_equal(card_hertz(), 25000000);
        assert_card_works();
    }
    assert_int_equal(model.functions[3], 0);
    assert_int_equal(model.functions[4], 077U << 24);
    assert_int_equal(model.functions[5], 07777);
}

TEST(a_slow_card_never_holds_up_a_frame)
{
    insert_card();
    model.wakes_at = 900000;
    model.write_time = 2000000;
    assert_int_equal(card.open(&sd, &blocks), CARD_OK);
    assert_card_works();
    assert_true(board_microseconds() > 2900000);
    assert_in_range(model.longest_neglect, 1, 1000);
}

TEST(a_spoilt_block_is_tried_again_but_not_for_ever)
{
    insert_card();
    assert_int_equal(card.open(&sd, &blocks), CARD_OK);
    model.spoilt_blocks = 2;
    assert_card_works();
    uint8_t bytes[2 * CARD_BLOCK_SIZE];
    model.spoilt_blocks = 2;
    assert_int_equal(card.read(&sd, 5, 2, bytes), CARD_OK);
    assert_memory_equal(model.words + 5 * WORDS_IN_BLOCK, bytes, sizeof bytes);
    model.spoilt_blocks = 100;
    assert_int_equal(card.read(&sd, 5, 1, bytes), CARD_READ_FAILED);
    assert_int_equal(card.write(&sd, 5, block), CARD_WRITE_FAILED);
}

TEST(every_wait_ends)
{
    insert_card();
    model.is_absent = true;
    assert_int_equal(card.open(&sd, &blocks), CARD_ABSENT);
    assert_in_range(board_microseconds(), 0, 1000000);

    insert_card();
    model.wakes_at = UINT64_MAX;
    assert_int_equal(card.open(&sd, &blocks), CARD_ABSENT);
    assert_in_range(board_microseconds(), 0, 10000000);

    insert_card();
    model.write_time = UINT32_MAX;
    assert_int_equal(card.open(&sd, &blocks), CARD_OK);
    assert_int_equal(card.write(&sd, 5, block), CARD_WRITE_FAILED);
    assert_in_range(board_microseconds(), 0, 10000000);

    board_model_start((BoardModel){0});  // no controller at all
    assert_int_equal(card.open(&sd, &blocks), CARD_ABSENT);
}

TEST(a_protected_card_and_a_swapped_one_are_not_written)
{
    insert_card();
    model.is_protected = true;
    assert_int_equal(card.open(&sd, &blocks), CARD_OK);
    assert_int_equal(card.write(&sd, 5, block), CARD_PROTECTED);

    model.is_protected = false;
    model.state = IDLE;
    model.serial_number = 1;
    assert_int_equal(card.open(&sd, &blocks), CARD_SWAPPED);
    model.serial_number = 0;
    assert_int_equal(card.open(&sd, &blocks), CARD_OK);
    assert_card_works();
}
