// Assembly source, through to its listing and symbols.
// Seeds: tests/data/asm/*.asm tests/data/debug/assembly/src/main.asm sdk/asm/*.asm
// Seeds: examples/asm/0[12]*/src/main.asm
// Words: tools/asm/*.c
#include "tests/fuzz/fuzz.h"
#include "tools/asm/assembler.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    AsmOptions options = {.path = "input.asm",
                          .generated = fuzz_text("input.asm", input),
                          .generated_count = 1,
                          .standard_folder = TEST_SOURCE_DIR "/sdk/asm",
                          .wants_details = true};
    AsmProgram program;
    if (fuzz_explained(asm_assemble(&options, &program, diag) == ASM_OK, diag)) {
        Buffer text = {0};
        asm_write_listing(&program, &text);
        asm_write_symbols(&program, &text);
        buffer_free(&text);
    }
    asm_program_free(&program);
}
