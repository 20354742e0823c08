#include "tools/debug/wire_log.h"

#include <inttypes.h>

#include "core/bytes.h"
#include "core/oled/ssd1306.h"

enum { LONGEST_LINE = 2048, MEANING_COLUMN = 12 };  // in bytes of a transfer; in characters

// ---- Commands in words

// A format gets the arguments in turn, or if there are none, the code's distance from the first of its range.
static const struct {
    uint8_t first, last;
    const char *words;
} commands[] = {
    {0x00, 0x0F, "start column, low digit #"},
    {0x10, 0x1F, "start column, high digit #"},
    {0x21, 0x21, "columns # to #"},
    {0x22, 0x22, "pages # to #"},
    {0x23, 0x23, "fade or blink, on later chips"},
    {0x26, 0x26, "set up a scroll right"},
    {0x27, 0x27, "set up a scroll left"},
    {0x29, 0x29, "set up a vertical scroll, and right"},
    {0x2A, 0x2A, "set up a vertical scroll, and left"},
    {0x2C, 0x2D, "scroll by a column, on later chips"},
    {0x2E, 0x2E, "stop scrolling"},
    {0x2F, 0x2F, "start scrolling"},
    {0x40, 0x7F, "start line #"},
    {0x81, 0x81, "contrast #"},
    {0xA0, 0xA0, "column 0 drives SEG0"},
    {0xA1, 0xA1, "column 127 drives SEG0"},
    {0xA3, 0xA3, "# rows stay, # scroll"},
    {0xA4, 0xA4, "show RAM"},
    {0xA5, 0xA5, "light every pixel"},
    {0xA6, 0xA6, "normal"},
    {0xA7, 0xA7, "inverse"},
    {0xA8, 0xA8, "scan rows 0 to #"},
    {0xAE, 0xAE, "display off"},
    {0xAF, 0xAF, "display on"},
    {0xB0, 0xB7, "page #"},
    {0xC0, 0xC0, "scan upward"},
    {0xC8, 0xC8, "scan downward"},
    {0xD3, 0xD3, "display offset #"},
    {0xD5, 0xD5, "oscillator and divider"},
    {0xD6, 0xD6, "zoom, on later chips"},
    {0xD9, 0xD9, "pre-charge"},
    {0xDA, 0xDA, "COM pins"},
    {0xDB, 0xDB, "VCOMH level"},
    {0xE3, 0xE3, "no operation"},
};

static void append_words(const uint8_t *command, size_t size, Buffer *text)
{
    static const char *const modes[] = {"horizontal", "vertical", "page", "invalid"};
    if (command[0] == 0x20 || command[0] == 0x8D) {
        buffer_printf(text, command[0] == 0x20 ? "%s addressing" : "charge pump %s",
                      command[0] == 0x20  ? modes[command[1] % 4]
                      : command[1] & 0x04 ? "on"
                                          : "off");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (command[0] < commands[i].first || command[0] > commands[i].last) {
            continue;
        }
        const uint8_t *argument = command + 1;
        for (const char *letter = commands[i].words; *letter; letter++) {
            if (*letter == '#') {
                buffer_printf(text, "%d", size > 1 ? *argument++ : command[0] - commands[i].first);
            } else {
                buffer_append_u8(text, (uint8_t)*letter);
            }
        }
        return;
    }
    buffer_printf(text, "not a command");
}

// ---- Transfers

static void explain_data(TransferLog *log)
{
    if (log->data_bytes > 0) {
        buffer_printf(&log->meaning, "    %zu byte%s of data\n", log->data_bytes,
                      log->data_bytes == 1 ? "" : "s");
        log->data_bytes = 0;
    }
}

// A command is explained under the transfer that completes it.
static void add_to_command(TransferLog *log, uint8_t byte)
{
    log->command[log->command_size++] = byte;
    if (log->command_size <= ssd1306_argument_count(log->command[0])) {
        return;
    }
    explain_data(log);
    buffer_printf(&log->meaning, "   ");
    for (size_t i = 0; i < log->command_size; i++) {
        buffer_printf(&log->meaning, " %02X", log->command[i]);
    }
    int width = 3 * (int)log->command_size;
    buffer_printf(&log->meaning, "%*s", width < MEANING_COLUMN ? MEANING_COLUMN - width : 2, "");
    append_words(log->command, log->command_size, &log->meaning);
    buffer_printf(&log->meaning, "\n");
    log->command_size = 0;
}

static void end_line(TransferLog *log, const char *ending)
{
    explain_data(log);
    if (log->line.size > 0) {
        buffer_printf(&log->text, "%s%s\n%s", buffer_text(&log->line), ending, buffer_text(&log->meaning));
    }
    buffer_truncate(&log->line, 0);
    buffer_truncate(&log->meaning, 0);
    log->line_bytes = 0;
}

static void begin_line(TransferLog *log, uint32_t frame, const ZilchOledEvent *event, const char *opening)
{
    buffer_printf(&log->line, "frame %" PRIu32 ", T-state %" PRIu32 ", $%04X: %s", frame, event->cycles,
                  event->pc, opening);
}

static void add_byte(TransferLog *log, uint32_t frame, const ZilchOledEvent *event)
{
    if (log->line_bytes == LONGEST_LINE) {
        end_line(log, " ...");
    }
    if (log->line.size == 0) {
        begin_line(log, frame, event, "...");
    }
    buffer_printf(&log->line, " %02X", event->value);
    log->line_bytes++;
    if (event->kind == ZILCH_OLED_OTHER_ADDRESS) {
        buffer_printf(&log->meaning, "    nothing answers a %s address $%02X\n",
                      event->value & 1 ? "read from" : "write to", event->value >> 1);
    } else if (event->kind == ZILCH_OLED_DATA) {
        log->data_bytes++;
    } else if (event->kind == ZILCH_OLED_COMMAND ||
               (event->kind == ZILCH_OLED_ARGUMENT && log->command_size > 0)) {
        log->command_size *= event->kind == ZILCH_OLED_ARGUMENT;
        add_to_command(log, event->value);
    }
}

void transfer_log_hear(TransferLog *log, uint32_t frame, const ZilchOledEvent *event)
{
    if (event->kind == ZILCH_OLED_START || event->kind == ZILCH_OLED_STOP) {
        if (event->value > 0 && log->line.size > 0) {
            buffer_printf(&log->line, " (%u bit%s dropped)", event->value, event->value == 1 ? "" : "s");
        }
        end_line(log, event->kind == ZILCH_OLED_STOP ? " STOP" : "");
        if (event->kind == ZILCH_OLED_START) {
            begin_line(log, frame, event, "START");
        }
    } else if (event->kind != ZILCH_OLED_WIRES) {
        add_byte(log, frame, event);
    }
}

void transfer_log_break(TransferLog *log)
{
    end_line(log, " (cut off)");
    log->command_size = 0;
    buffer_printf(&log->text, "-- a rewind, or a loaded state\n");
}

void transfer_log_finish(TransferLog *log)
{
    end_line(log, " ...");
}

void transfer_log_free(TransferLog *log)
{
    buffer_free(&log->text);
    buffer_free(&log->line);
    buffer_free(&log->meaning);
}

// ---- The value change dump of IEEE 1364. Readers such as sigrok make a sample of every unit of time, so the
// unit is a microsecond; OUTs are at least 8 apart.

static uint64_t microseconds(const WireDump *dump, uint32_t cycles)
{
    return (dump->frames * ZILCH_OLED_FRAME_CYCLES + cycles) * 1000 / (ZILCH_OLED_CLOCK_RATE / 1000);
}

// Each change has a time of its own, after the last.
static void write_lines(WireDump *dump, uint32_t cycles, uint8_t lines, uint8_t changed)
{
    uint64_t time = microseconds(dump, cycles);
    time = time > dump->next_time ? time : dump->next_time;
    dump->next_time = time + 1;
    buffer_printf(&dump->unsettled, "#%" PRIu64 "\n", time);
    if (changed & ZILCH_OLED_SCL) {
        buffer_printf(&dump->unsettled, "%d!\n", (lines & ZILCH_OLED_SCL) != 0);
    }
    if (changed & ZILCH_OLED_SDA) {
        buffer_printf(&dump->unsettled, "%d\"\n", (lines & ZILCH_OLED_SDA) != 0);
    }
}

static void settle(WireDump *dump)
{
    buffer_append(&dump->text, dump->unsettled.data, dump->unsettled.size);
    buffer_truncate(&dump->unsettled, 0);
    dump->settled_bus = dump->bus;
}

// A byte's changes are held back until it is whole, so that a break leaves no part of one.
static void move_lines(WireDump *dump, uint32_t cycles, uint8_t lines)
{
    enum { MOST_HELD_BACK = 4096 };  // a program need never finish a byte
    if (lines != dump->bus.lines) {
        write_lines(dump, cycles, lines, lines ^ dump->bus.lines);
        if (i2c_move(&dump->bus, lines) == I2C_ACK_END || !dump->bus.in_transfer ||
            dump->unsettled.size > MOST_HELD_BACK) {
            settle(dump);
        }
    }
}

void wire_dump_begin(WireDump *dump, uint32_t frames, uint8_t lines)
{
    dump->frames = frames;
    dump->bus.lines = lines;
    buffer_printf(&dump->text,
                  "$version Zilch $end\n$timescale 1 us $end\n$scope module oled $end\n"
                  "$var wire 1 ! SCL $end\n$var wire 1 \" SDA $end\n$upscope $end\n$enddefinitions $end\n");
    write_lines(dump, 0, lines, ZILCH_OLED_SCL | ZILCH_OLED_SDA);
    settle(dump);
}

// The latch moves as its OUT ends.
void wire_dump_hear(WireDump *dump, const ZilchOledEvent *event)
{
    enum { OUT_CYCLES = 11 };
    dump->awaits_start &= event->kind != ZILCH_OLED_START;
    if (event->kind == ZILCH_OLED_WIRES && !dump->awaits_start) {
        move_lines(dump, event->cycles + OUT_CYCLES, event->value);
    }
}

void wire_dump_break(WireDump *dump)
{
    buffer_truncate(&dump->unsettled, 0);
    dump->bus = dump->settled_bus;
    if (dump->bus.in_transfer || dump->bus.lines != I2C_IDLE_LINES) {
        move_lines(dump, 0, 0);
        move_lines(dump, 0, ZILCH_OLED_SCL);
        move_lines(dump, 0, I2C_IDLE_LINES);
    }
    dump->awaits_start = true;
}

// A reader needs some time after the last change to see it.
void wire_dump_finish(WireDump *dump)
{
    write_lines(dump, 0, dump->bus.lines, 0);
    settle(dump);
}

void wire_dump_free(WireDump *dump)
{
    buffer_free(&dump->text);
    buffer_free(&dump->unsettled);
}
