// Holds WebAssembly's own interpreter to the native build, on the instructions that compute. Jumps, the stack
// and ports are left to the replays, which are full of them.
#include "core/console/hardware.h"
#include "tests/support/games.h"

#define MODULE (TEST_BUILD_DIR "/players/web.wasm")
#define FRAMES "30"

enum { FOLD = 3, START = 0x100, HASH = 0xC000 };

// As an address they are in RAM, and where an instruction has no use for them they are LD A,A and DI.
#define OPERANDS 0x7F, 0xF3

static bool main_computes(unsigned opcode)
{
    bool jumps = opcode < 0x40 && opcode % 8 == 0 && opcode >= 0x10;
    bool sets_sp = opcode == 0x31 || opcode == 0x33 || opcode == 0x3B;
    return opcode < 0xC0 ? !jumps && !sets_sp && opcode != HALT
                         : opcode % 8 == 6 || opcode == 0xD9 || opcode == 0xEB;
}

static bool ed_computes(unsigned opcode)
{
    bool is_ldi_or_kin = (opcode & 0xF6) == 0xA0;
    unsigned column = opcode % 8;
    return is_ldi_or_kin ||
           (opcode / 64 == 1 && opcode != 0x7B && ((column >= 2 && column <= 4) || column == 7));
}

static void emit(Buffer *rom, ZilchBytes code)
{
    buffer_append(rom, code.data, code.size);
}

static void emit_trial(Buffer *rom, ZilchBytes instruction)
{
    emit(rom, instruction);
    emit(rom, CODE(0xCD, LE16(FOLD)));
}

// Folds the registers, R and the beam's place into the hash, and from that sets registers that point to RAM.
static void emit_fold(Buffer *rom)
{
    emit(rom, CODE(0xF5, 0xC5, 0xD5, 0xE5, 0xDD, 0xE5, 0xFD, 0xE5));  // PUSH each pair
    emit(rom, CODE(0xED, 0x5F, 0x47, LOAD_A(REGISTER_DOT), 0x4F, 0xC5, 0x2A, LE16(HASH)));
    for (int pair = 0; pair < 7; pair++) {
        emit(rom, CODE(0xD1, 0x29, 0xED, 0x5A));  // POP DE : ADD HL,HL : ADC HL,DE
    }
    emit(rom, CODE(0x22, LE16(HASH), 0xE5, 0x4C, 0x5D, 0x7C, 0xAD, 0x6F));  // C, E and L from the hash
    emit(rom, CODE(0x26, 0xD0, 0x06, 0xD1, 0x16, 0xD2));                    // H, B and D
    emit(rom, CODE(0xE5, 0xDD, 0xE1, 0xD5, 0xFD, 0xE1, 0xF1, 0xC9));        // IX, IY and AF
}

// It tries each instruction, saves all its RAM, and goes round again.
static void write_game(const char *path)
{
    Buffer rom = {0};
    emit(&rom, CODE(JP(START)));
    emit_fold(&rom);
    while (rom.size < START) {
        emit(&rom, CODE(0));
    }
    emit_trial(&rom, CODE(LD_HL(0), LD_DE(0xCF00), LD_BC(0x2800), 0xED, 0xB0));
    for (unsigned number = 0; number < 256; number++) {
        uint8_t opcode = (uint8_t)number, index = number % 3 ? 0xDD : 0xFD;
        emit_trial(&rom, CODE(0xCB, opcode));
        emit_trial(&rom, CODE(index, 0xCB, (uint8_t)(number * 37), opcode));
        if (main_computes(opcode)) {
            emit_trial(&rom, CODE(opcode, OPERANDS));
            emit_trial(&rom, CODE(0xDD, opcode, OPERANDS));
            emit_trial(&rom, CODE(0xFD, opcode, OPERANDS));
        }
        if (ed_computes(opcode)) {
            emit_trial(&rom, CODE(0xED, opcode, OPERANDS));
        }
    }
    emit(&rom, CODE(LD_BC(HASH), LD_HL(ZILCH_MAX_SAVE_SIZE), OUT_A(0xDA), JP(START)));
    while (rom.size % ZILCH_BANK_SIZE) {
        emit(&rom, CODE(0));
    }
    ZilchBytes package = test_package(buffer_bytes(&rom), (ZilchBytes){0}, (ZilchBytes){0});
    test_write(path, package.data, package.size);
    buffer_free(&rom);
}

TEST(every_instruction_that_computes_gives_the_native_result)
{
#ifdef __SANITIZE_ADDRESS__
    skip();  // the module holds no sanitized code
#endif
    test_need_program(MODULE);
    test_need_program("node");
    write_game("opcodes.pkg");
    assert_succeeded(ZILCH("run", "opcodes.pkg", "--headless", "--frames", FRAMES, "--save-dir", "native"));
    ZilchBytes native = test_read("native/save.dat");
    Run web =
        test_run(WORDS("node", test_source_path("tests/web/last_save.js"), MODULE, "opcodes.pkg", FRAMES));
    assert_succeeded(web);
    assert_int_equal(native.size, ZILCH_MAX_SAVE_SIZE);
    assert_int_equal(web.out_size, native.size);
    assert_memory_equal(web.out, native.data, native.size);
}
