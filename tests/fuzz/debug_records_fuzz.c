// The assembler's symbol files, and SDCC's .cdb and .noi.
// Seeds: @/*/build/game.sym @/coins/build/game.cdb tests/fuzz/seeds/game.noi
// Words: tools/debug/cdb_file.c tools/debug/sym_file.c
#include "core/bytes.h"
#include "tests/fuzz/fuzz.h"
#include "tools/debug/symbols.h"

static void describe(const Symbols *symbols, Address at)
{
    Buffer text = {0};
    symbols_describe(symbols, at, &text);
    symbols_line_at_hand(symbols, at);
    symbols_function_at(symbols, at);
    buffer_free(&text);
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    enum { MOST_DESCRIBED = 50 };
    static const char *const names[] = {"input.sym", "input.cdb", "input.noi"};
    for (size_t kind = 0; kind < COUNT_OF(names); kind++) {
        Symbols symbols = {0};
        if (fuzz_explained(symbols_read(&symbols, fuzz_write(names[kind], input), diag), diag)) {
            for (size_t i = 0; i < symbols.variables.count && i < MOST_DESCRIBED; i++) {
                describe(&symbols, address_plus(symbols.variables.items[i].address, (int64_t)i % 4));
            }
            for (size_t i = 0; i < symbols.labels.count && i < MOST_DESCRIBED; i++) {
                describe(&symbols, symbols.labels.items[i].start);
            }
        }
        symbols_free(&symbols);
    }
}
