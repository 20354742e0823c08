#include "tests/code/store_runs.h"

#include "tests/support/test.h"

// The stores fall in the first SPAN bytes of PAGES pages from BASE.
enum { RUNS = 30, MAX_STORES = 12, BASE = 0xC000, PAGES = 3, SPAN = 8, ARGUMENT = 0x5A };

static const char preamble[] = "#include \"vgs0lib.h\"\n"
                               "__sfr __at(0) log_port;\n"
                               "typedef struct { uint8_t bytes[8]; } Page;\n"
                               "void report(void) {\n"
                               "    uint16_t sum = 0;\n"
                               "    for (uint16_t at = 0xC000; at < 0xC300; at += at & 8 ? 0xF8 : 1)\n"
                               "        sum = sum * 31 + *(uint8_t *)at;\n"
                               "    for (uint8_t i = 0; i < 4; i++, sum >>= 4) log_port = 'a' + (sum & 15);\n"
                               "    log_port = 0;\n"
                               "}\n";

typedef uint8_t Memory[PAGES][SPAN + 1];

static void write_store(uint64_t *random, Memory memory, unsigned page, Buffer *source)
{
    unsigned offset = random_below(random, SPAN), address = BASE + (page << 8) + offset;
    const unsigned values[] = {
        offset, offset, address >> 8, 0, random_below(random, SPAN), random_below(random, 256)};
    unsigned value = values[random_below(random, COUNT_OF(values))];
    uint8_t *cell = &memory[page][offset];
    switch (random_below(random, 12)) {
    case 0:
        buffer_printf(source, "*(uint16_t *)0x%X = 0x%X;\n", address, value << 8 | offset);
        cell[1] = (uint8_t)value;
        value = offset;
        break;
    case 1:
        buffer_printf(source, "*(uint8_t *)0x%X = argument;\n", address);
        value = ARGUMENT;
        break;
    case 2:
        buffer_printf(source, "*(uint8_t *)0x%X += 0x%X;\n", address, value);
        value += *cell;
        break;
    case 3:
        buffer_printf(source, "*(uint8_t *)0x%X = *(uint8_t *)0x%X;\n", address, BASE + value % SPAN);
        value = memory[0][value % SPAN];
        break;
    case 4:
    case 5: buffer_printf(source, "*(volatile uint8_t *)0x%X = 0x%X;\n", address, value); break;
    case 6:
    case 7:
        buffer_printf(source, "((Page *)0x%X)->bytes[%u] = 0x%X;\n", address - offset, offset, value);
        break;
    case 8: buffer_printf(source, "page%u[%u] = 0x%X;\n", page, offset, value); break;
    default: buffer_printf(source, "*(uint8_t *)0x%X = 0x%X;\n", address, value);
    }
    *cell = (uint8_t)value;
}

static void write_checksum(Memory memory, Buffer *log)
{
    uint16_t sum = 0;
    for (unsigned i = 0; i < PAGES * (SPAN + 1); i++) {
        sum = (uint16_t)(sum * 31 + memory[i / (SPAN + 1)][i % (SPAN + 1)]);
    }
    buffer_printf(log, "%c%c%c%c\n", 'a' + (sum & 15), 'a' + (sum >> 4 & 15), 'a' + (sum >> 8 & 15),
                  'a' + (sum >> 12));
}

StoreRuns store_runs(unsigned seed)
{
    uint64_t random = seed;
    Memory memory = {0};
    Buffer source = {0}, log = {0};
    buffer_printf(&source, "%s", preamble);
    for (unsigned page = 0; page < PAGES; page++) {
        buffer_printf(&source, "volatile __at(0x%X) uint8_t page%u[%d];\n", BASE + (page << 8), page, SPAN);
    }
    for (unsigned run = 0; run < RUNS; run++) {
        buffer_printf(&source, "void run%u(uint8_t argument) {\n(void)argument;\n", run);
        unsigned page = 0;
        for (unsigned left = 2 + random_below(&random, MAX_STORES - 1); left > 0; left--) {
            page = random_below(&random, 4) ? page : random_below(&random, PAGES);
            write_store(&random, memory, page, &source);
        }
        buffer_printf(&source, "}\n");
        write_checksum(memory, &log);
    }
    buffer_printf(&source, "void main(void) {\n");
    for (unsigned run = 0; run < RUNS; run++) {
        buffer_printf(&source, "run%u(0x%X); report();\n", run, ARGUMENT);
    }
    buffer_printf(&source, "}\n");
    return (StoreRuns){test_keep(source.data), test_keep(log.data)};
}
