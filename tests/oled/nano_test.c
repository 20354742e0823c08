// The Nano's firmware in simavr, on the bus of our Z80. Every access follows the last as closely as a Z80's
// can.
#include <simavr/avr_ioport.h>
#include <simavr/sim_avr.h>
#include <stdlib.h>

#include "core/z80/z80.h"
#include "tests/support/test.h"
#include "tools/assets/rom_image.h"

// In nanoseconds: the limits of a Z80A's data sheet, two 74LS gates, and the AVR's input synchroniser.
#define CLOCK (1e9 / ZILCH_OLED_CLOCK_RATE)
#define AVR_CYCLE 62.5
#define SELECT_DELAY (95 + 2 * 22 + 1.5 * AVR_CYCLE)
#define WAIT_SET_UP 70
#define DATA_SET_UP 50

enum { DDRB = 0x24, PORTB = 0x25, DDRC = 0x27, DDRD = 0x2A, PORTD = 0x2B, UCSR0B = 0xC1, SELECT_PIN = 1 };
enum { RAM_SIZE = 8192, MOST_WAITS = 2 };

// As the Arduino core leaves things when it calls setup: a timer interrupting. A boot loader may leave the
// UART on.
static const char arduino_main[] = "#include <avr/interrupt.h>\n"
                                   "void setup();\nvoid loop();\n"
                                   "EMPTY_INTERRUPT(TIMER0_OVF_vect)\n"
                                   "int main() {\n"
                                   "    UCSR0B = _BV(TXEN0); TCCR0B = 1; TIMSK0 = 1; DDRB = 0x20; sei();\n"
                                   "    for (setup();;) loop();\n"
                                   "}\n";

typedef struct Board {
    avr_t *avr;
    double now;  // the falling clock edge in the first T-state of the next access
    double wait_fell, wait_rose, data_changed;  // when
    unsigned reads, waits;
    uint8_t ram[RAM_SIZE];
    Buffer latched;
} Board;

static bool is_waiting(const avr_t *avr)
{
    return !(avr->data[PORTB] & 1);
}

static unsigned data_pins(const avr_t *avr)
{
    return avr->data[DDRD] << 8 | avr->data[PORTD];
}

static void run_until(Board *board, double time)
{
    avr_t *avr = board->avr;
    while ((double)avr->cycle * AVR_CYCLE < time) {
        bool was_waiting = is_waiting(avr);
        unsigned data = data_pins(avr);
        assert_int_equal(avr_run(avr), cpu_Running);
        double now = (double)avr->cycle * AVR_CYCLE;
        if (is_waiting(avr) != was_waiting) {
            *(was_waiting ? &board->wait_rose : &board->wait_fell) = now;
        }
        board->data_changed = data == data_pins(avr) ? board->data_changed : now;
    }
}

static void set_pin(Board *board, char port, int pin, unsigned level)
{
    avr_raise_irq(avr_io_getirq(board->avr, AVR_IOCTL_IOPORT_GETIRQ(port), pin), level & 1);
}

// Begins an access. By its first falling edge the Z80 or the RAM may be driving the data lines.
static void put_address(Board *board, uint16_t address)
{
    run_until(board, board->now);
    assert_int_equal(data_pins(board->avr), 0);
    assert_true(board->data_changed <= board->now);
    assert_false(is_waiting(board->avr));
    for (int line = 0; line < 10; line++) {
        set_pin(board, line < 6 ? 'C' : 'B', line < 6 ? line : line - 4, address >> line);
    }
}

static uint8_t read_rom(Board *board, uint16_t address)
{
    put_address(board, address);
    run_until(board, board->now + SELECT_DELAY);
    set_pin(board, 'B', SELECT_PIN, 0);
    double edge = board->now + CLOCK;  // at which the Z80 looks at /WAIT
    run_until(board, edge);
    assert_true(board->wait_fell > board->now && board->wait_fell <= edge - WAIT_SET_UP);
    for (int waits = 0; is_waiting(board->avr) || board->wait_rose > edge - WAIT_SET_UP; waits++) {
        assert_true(waits < MOST_WAITS);
        run_until(board, edge += CLOCK);
        board->waits++;
    }
    // An opcode is taken half a clock after that edge, and other bytes a whole one.
    run_until(board, edge + CLOCK);
    assert_true(board->data_changed <= edge + CLOCK / 2 - DATA_SET_UP);
    assert_int_equal(board->avr->data[DDRD], 0xFF);
    uint8_t byte = board->avr->data[PORTD];
    run_until(board, edge + CLOCK + SELECT_DELAY);
    set_pin(board, 'B', SELECT_PIN, 1);
    board->now = edge + 2 * CLOCK;
    board->reads++;
    return byte;
}

static void access_elsewhere(Board *board, uint16_t address)
{
    put_address(board, address);
    double start = board->now;
    run_until(board, board->now += 3 * CLOCK);
    assert_true(board->data_changed <= start && board->wait_fell <= start);
}

static uint8_t read_memory(void *context, uint16_t address)
{
    Board *board = context;
    if (address < 0x8000) {
        return read_rom(board, address);
    }
    access_elsewhere(board, address);
    return board->ram[address % RAM_SIZE];
}

static void write_memory(void *context, uint16_t address, uint8_t value)
{
    Board *board = context;
    access_elsewhere(board, address);
    board->ram[address % RAM_SIZE] = value;
}

static void write_port(void *context, uint16_t port, uint8_t value)
{
    Board *board = context;
    access_elsewhere(board, port);
    buffer_append_u8(&board->latched, value & (ZILCH_OLED_SCL | ZILCH_OLED_SDA));
}

static Run compile(const char *sketch)
{
    test_need_program("avr-g++");
    test_write_text("main.cpp", arduino_main);
    return test_run(WORDS("avr-g++", "-mmcu=atmega328p", "-Os", "-std=gnu++11", "-flto", "-Wall", "-Wextra",
                          "-Werror", "-o", "nano.elf", "-x", "c++", sketch, "main.cpp"));
}

static Board *switch_on(const char *sketch)
{
    static avr_t *kept[2];  // simavr cannot free all that it allocates
    static size_t count;
    assert_succeeded(compile(sketch));
    assert_succeeded(
        test_run(WORDS("avr-objcopy", "-O", "binary", "-j", ".text", "-j", ".data", "nano.elf", "nano.bin")));
    ZilchBytes flash = test_read("nano.bin");
    Board *board = test_keep(calloc(1, sizeof *board));
    avr_t *avr = board->avr = kept[count++] = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = 16000000;
    avr_loadcode(avr, (uint8_t *)flash.data, (uint32_t)flash.size, 0);
    set_pin(board, 'B', SELECT_PIN, 1);
    run_until(board, board->now = 2e6);
    assert_int_equal(avr->data[DDRB], 1);
    assert_int_equal(avr->data[DDRC], 0);
    assert_int_equal(avr->data[UCSR0B], 0);
    return board;
}

static void write_sketch(ZilchBytes image)
{
    Buffer header = {0};
    rom_image_write_header(image, &header);
    test_write_text("z80_rom.h", buffer_text(&header));
    buffer_free(&header);
    test_write_text("nano_rom.ino", test_read_text(test_source_path("hardware/nano_rom/nano_rom.ino")));
}

TEST(every_address_gives_its_byte_in_time)
{
    uint8_t image[ZILCH_OLED_ROM_SIZE] = {0};
    enum { SIZE = 1000 };
    uint64_t seed = 11;
    for (int i = 0; i < SIZE; i++) {
        image[i] = (uint8_t)random_next(&seed);
    }
    write_sketch((ZilchBytes){image, SIZE});
    Board *board = switch_on("nano_rom.ino");
    for (unsigned i = 0; i < 0x8000; i++) {
        uint16_t address = (uint16_t)(i * 12347 % 0x8000);
        assert_int_equal(read_rom(board, address), image[address % sizeof image]);
        // The two clocks are unrelated, so meet the firmware's loop at every point.
        board->now += i % 3 ? 0 : (double)(random_next(&seed) % 1000);
        if (i % 7 == 0) {
            access_elsewhere(board, (uint16_t)(0x8000 | i));
        }
    }
}

TEST(an_image_over_1_kb_does_not_compile)
{
    static const uint8_t image[ZILCH_OLED_ROM_SIZE + 1];
    write_sketch((ZilchBytes){image, sizeof image});
    assert_contains(compile("nano_rom.ino").err, "the Nano has ten address lines");
}

static void hear_wires(void *heard, const ZilchOledEvent *event)
{
    if (event->kind == ZILCH_OLED_WIRES) {
        buffer_append_u8(heard, event->value);
    }
}

TEST(the_game_boots_through_the_nano)
{
    enum { FRAMES = 60 };
    assert_succeeded(ZILCH("new", "dino", "--template", "oled"));
    assert_succeeded(ZILCH("build", "dino"));
    Board *board = switch_on("dino/build/nano_rom/nano_rom.ino");

    Buffer expected = {0};
    ZilchOled *model = zilch_oled_init(test_keep(malloc(zilch_oled_size())), test_read("dino/build/game.bin"),
                                       (ZilchOledConfig){0});
    zilch_oled_listen(model, (ZilchOledListener){hear_wires, &expected});
    for (int frame = 0; frame < FRAMES; frame++) {
        zilch_oled_run_frame(model, false);
    }
    ZilchOledFindings findings;
    zilch_oled_examine(model, &findings);
    assert_false(findings.is_blank);

    Z80 *cpu = test_keep(calloc(1, sizeof *cpu));
    cpu->bus = (Z80Bus){board, read_memory, write_memory, NULL, write_port, 0xFF};
    z80_reset(cpu);
    while (cpu->cycles < FRAMES * ZILCH_OLED_FRAME_CYCLES) {
        z80_step(cpu);
    }
    assert_int_equal(board->latched.size, expected.size);
    for (size_t i = 0; i < expected.size; i++) {
        uint8_t latched = board->latched.data[i];
        // The display pulls SDA low while it acknowledges.
        assert_true(expected.data[i] == latched || expected.data[i] == (latched & ~ZILCH_OLED_SDA));
    }
    for (unsigned at = 0; at < RAM_SIZE; at++) {
        assert_int_equal(board->ram[at], zilch_oled_peek(model, (uint16_t)(0x8000 + at)));
    }
    print_message("%u reads of ROM had %u wait states, in %u T-states without them\n", board->reads,
                  board->waits, cpu->cycles);
    buffer_free(&expected);
    buffer_free(&board->latched);
}
