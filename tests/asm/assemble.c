#include "tests/asm/assemble.h"

Assembled assemble(const char *source)
{
    Buffer text = {0}, image = {0};
    for (const char *c = source; *c; c++) {
        bool is_line_end = strncmp(c, " | ", 3) == 0;
        buffer_append_u8(&text, is_line_end ? '\n' : (uint8_t)*c);
        c += is_line_end ? 2 : 0;
    }
    Source file = source_from_bytes("test.asm", buffer_bytes(&text));
    AsmOptions options = {.path = file.path,
                          .generated = &file,
                          .generated_count = 1,
                          .standard_folder = TEST_SOURCE_DIR "/sdk/asm",
                          .wants_details = true};
    AsmProgram program;
    Diagnostics diag = {0};
    AsmStatus status = asm_assemble(&options, &program, &diag);
    assert_int_equal(status == ASM_OK, diag.errors == 0);
    if (status == ASM_OK) {
        buffer_append(&image, program.image.data, program.image.size);
    }
    asm_program_free(&program);
    buffer_free(&text);
    test_keep(image.data);
    test_keep(diag.text.data);
    return (Assembled){buffer_bytes(&image), buffer_text(&diag.text)};
}

const char *hex_of(ZilchBytes bytes)
{
    Buffer hex = {0};
    for (size_t i = 0; i < bytes.size; i++) {
        buffer_printf(&hex, "%02x", bytes.data[i]);
    }
    test_keep(hex.data);
    return buffer_text(&hex);
}

void check_bytes(const Case *cases, size_t count)
{
    for (const Case *c = cases; c < cases + count; c++) {
        Assembled result = assemble(c->source);
        if (*result.messages || strcmp(hex_of(result.image), c->expected) != 0) {
            fail_msg("%s\ngave %s, not %s\n%s", c->source, hex_of(result.image), c->expected,
                     result.messages);
        }
    }
}

void check_refusals(const Case *cases, size_t count)
{
    for (const Case *c = cases; c < cases + count; c++) {
        Assembled result = assemble(c->source);
        if (result.image.size > 0 || !strstr(result.messages, c->expected)) {
            fail_msg("%.200s\nwas not refused with: %s\n%s", c->source, c->expected, result.messages);
        }
    }
}
