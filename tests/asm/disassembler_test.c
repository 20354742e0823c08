// The disassembler, and its round trip through the assembler.
#include "tools/asm/disassembler.h"

#include "tests/asm/assemble.h"

TEST(every_opcode_comes_back_as_the_same_bytes)
{
    static const char *const prefixes[] = {"", "\xCB", "\xED", "\xDD", "\xFD", "\xDD\xCB", "\xFD\xCB"};
    static const uint8_t edges[] = {0x00, 0x7F, 0x80, 0xFF};
    uint64_t seed = 1;
    for (size_t round = 0; round < 8; round++) {
        Buffer text = {0}, code = {0};
        for (size_t i = 0; i < COUNT_OF(prefixes) * 256; i++) {
            uint8_t bytes[ASM_LONGEST_INSTRUCTION];
            for (size_t k = 0; k < sizeof bytes; k++) {
                bytes[k] = round < COUNT_OF(edges) ? edges[round] : (uint8_t)random_next(&seed);
            }
            size_t length = strlen(prefixes[i / 256]);
            memcpy(bytes, prefixes[i / 256], length);
            bytes[length == 2 ? 3 : length] = (uint8_t)i;
            buffer_append(&code, bytes, asm_disassemble(bytes, (uint16_t)code.size, NULL, &text).length);
            buffer_append_u8(&text, '\n');
        }
        Assembled again = assemble(buffer_text(&text));
        assert_string_equal(again.messages, "");
        assert_string_equal(hex_of(again.image), hex_of(buffer_bytes(&code)));
        buffer_free(&text);
        buffer_free(&code);
    }
}

TEST(only_prefixes_lack_a_mnemonic_on_the_main_page)
{
    for (int code = 0; code < 256; code++) {
        Buffer text = {0};
        asm_disassemble((uint8_t[]){(uint8_t)code, 0, 0, 0}, 0, NULL, &text);
        assert_int_equal(strncmp(buffer_text(&text), "db ", 3) == 0,
                         code == 0xDD || code == 0xED || code == 0xFD);
        buffer_free(&text);
    }
}

static const char *name_one_address(void *context, uint16_t address, bool is_constant)
{
    return address == 0x1234 && !is_constant ? context : NULL;
}

TEST(text_names_and_flow)
{
    static const struct {
        uint8_t bytes[ASM_LONGEST_INSTRUCTION];
        const char *text;
        AsmDecoded decoded;
    } cases[] = {
        {{0xC4, 0x34, 0x12}, "call nz, there", {3, ASM_FLOW_CALL, true, true, 0x1234}},
        {{0x21, 0x34, 0x12}, "ld hl, $1234", {3, ASM_FLOW_NEXT, false, false, 0}},
        {{0x10, 0xFE}, "djnz -2 ; $1000", {2, ASM_FLOW_JUMP, true, true, 0x1000}},
        {{0xFF}, "rst $38", {1, ASM_FLOW_CALL, false, true, 0x38}},
        {{0xD8}, "ret c", {1, ASM_FLOW_RETURN, true, false, 0}},
        {{0xFD, 0xCB, 0xFF, 0xC8}, "set 1, (iy-1) & b", {4, ASM_FLOW_NEXT, false, false, 0}},
        {{0xED, 0x4C}, "db $ED, $4C ; neg", {2, ASM_FLOW_NEXT, false, false, 0}},
        {{0xED, 0xB0}, "ldir", {2, ASM_FLOW_REPEAT, false, false, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0};
        AsmDecoded decoded =
            asm_disassemble(cases[i].bytes, 0x1000, &(AsmNamer){name_one_address, "there"}, &text);
        assert_string_equal(test_keep(text.data), cases[i].text);
        assert_int_equal(decoded.length, cases[i].decoded.length);
        assert_int_equal(decoded.flow, cases[i].decoded.flow);
        assert_int_equal(decoded.is_conditional, cases[i].decoded.is_conditional);
        assert_int_equal(decoded.has_target, cases[i].decoded.has_target);
        assert_int_equal(decoded.target, cases[i].decoded.target);
    }
}
