#include "players/pi/model/board_model.h"

#include <stdalign.h>
#include <string.h>

#include "base/memory.h"
#include "players/pi/portable/mailbox.h"
#include "players/pi/portable/serial.h"

#define BUS_START 0xC3E00000U

static BoardModel board;
static uint64_t now, answer_due;
static alignas(64) uint8_t memory[2 << 20];
static size_t used = BOARD_MAILBOX_SIZE;
static uint32_t letter;  // the mailbox's answer, or 0
static char serial[1 << 16];
static size_t serial_size;

void board_model_start(BoardModel model)
{
    board = model;
    now = answer_due = letter = 0;
    used = BOARD_MAILBOX_SIZE;
    serial[serial_size = 0] = '\0';
}

void board_model_answer_at(uint64_t microseconds)
{
    answer_due = microseconds;
}

const char *board_model_serial(void)
{
    return serial;
}

static void answer_letter(uint32_t *message)
{
    message[1] = MAILBOX_ANSWERED;
    for (uint32_t *tag = message + 2; tag[0]; tag += 3 + tag[1] / 4) {
        if (board.answer && board.answer(board.context, tag[0], tag + 3)) {
            tag[2] = MAILBOX_ANSWERED | tag[1];
        }
    }
}

uint32_t board_read(uint32_t reg)
{
    uint32_t answer = letter;
    switch (reg) {
    case MAILBOX_READ: letter = 0; return answer;
    case MAILBOX_READ_STATUS: return letter && now >= answer_due ? 0 : MAILBOX_EMPTY;
    case MAILBOX_WRITE_STATUS:
    case SERIAL_FLAGS: return 0;
    default: return board.read ? board.read(board.context, reg) : 0;
    }
}

void board_write(uint32_t reg, uint32_t value)
{
    if (reg == MAILBOX_WRITE) {
        letter = value;
        answer_letter(board_memory_at(value & ~15U));
    } else if (reg == SERIAL_DATA) {
        serial_size %= sizeof serial - 1;
        serial[serial_size] = (char)value;
        serial_size += value != '\r';
        serial[serial_size] = '\0';
    } else if (board.write) {
        board.write(board.context, reg, value);
    }
}

uint64_t board_microseconds(void)
{
    return now++;
}

void board_sleep_until(uint64_t microseconds)
{
    now = microseconds > now ? microseconds : now;
}

void *board_uncached(size_t size)
{
    size = (size + 63) / 64 * 64;
    uint8_t *start = memory_checked(size <= sizeof memory - used ? memory + used : NULL);
    used += size;
    return memset(start, 0, size);
}

void *board_mailbox_memory(void)
{
    return memory;
}

uint32_t board_bus_address(const volatile void *uncached)
{
    uintptr_t offset = (uintptr_t)uncached - (uintptr_t)memory;
    if (offset > sizeof memory) {
        abort();  // a device was given memory that the processor caches
    }
    return BUS_START + (uint32_t)offset;
}

void *board_memory_at(uint32_t bus_address)
{
    if (bus_address - BUS_START > sizeof memory) {
        abort();
    }
    return memory + (bus_address - BUS_START);
}
