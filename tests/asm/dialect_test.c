// The language, by the bytes that it gives.
#include "tests/asm/assemble.h"

#define VEC "struct V $100 { | x ds.b 4 | y ds.w 4 | } | "

TEST(the_conformance_programs_give_their_bytes)
{
    static const char *const names[] = {"z80", "pseudo", "console", "program"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *stem = test_format("%s/%s", test_source_path("tests/data/asm"), names[i]);
        assert_succeeded(VGSASM("-o", "out.bin", test_format("%s.asm", stem)));
        assert_string_equal(hex_of(test_read("out.bin")), hex_of(test_read(test_format("%s.bin", stem))));
    }
}

TEST(literals)
{
    CHECK_BYTES({"db 010, $2a, 0X2A, %101, 0b11", "0a2a2a0503"},
                {"db 'x', ''', '\\101', '\\x4a', '\\N', '\"', ';'", "7827414a0a223b"},
                {"db \"a\\n\", \"\\\"\", \";//\"", "615c6e5c223b2f2f"}, {"dw \"hi\"", "68006900"},
                {"nop ; an odd \" or '\\q' | nop // too", "0000"}, {"ex af, AF' ; '", "08"},
                {"db \"ORG\", \"JZ\"", "4f52474a5a"},
                {"\xEF\xBB\xBF ld\xE3\x80\x80"
                 "a,\xC2\xA0"
                 "1\r\nnop\rnop",
                 "3e010000"});
}

TEST(expressions)
{
    CHECK_BYTES({"db 2+3*4, -7/2, 2*-3, -(3), (-3), 7 % 4", "0efdfafdfd03"},
                {"db 1<<3, -16>>2, 6&3, 6|3, 6^3, ~1, 1|2&2<<1+1", "08fc020705fe01"},
                {"dw (1<<31)/-1>>31", "ffff"}, {"ld a,(8+1) | ld a,(8+1)*2 | ld a,0+(8+1)", "3a09003e123e09"},
                {"ld a,(1+2)*(3+4) | ld a,(1)<<2", "3e153e04"},
                {"ld a,(ix-1+2) | inc (ix+1-2) | ld a,((iy+-1))", "dd7e01dd34fffd7eff"},
                {"#define K 8+1 | #define G (8+1) | ld a,K*2 | ld a,G", "3e0a3a0900"});
}

TEST(labels_go_in_any_expression)
{
    CHECK_BYTES({"org $1234 | t: ld a,t>>8 | ld b,e1-t | db t&$FF | e1:", "3e12060534"},
                {"t: ld hl,t-1+2 | ld b,(t+5) | ld a,(t-1)", "210100f53a050047f13affff"},
                {"add hl,t | t: inc (t)", "d516001e0719d1e52e07260034e1"},
                {"ld a,(ix+t) | t: jr t+2 | jr -2", "dd7e03180018fe"},
                {"t: nop | org t+2 | sla a,@+0-t", "00ffcb27cb27"},
                {"struct S t { | x ds.b 2 | y ds.b 1 | } | enum N { | p1 = t | p2 | } | dw S.y, N.p2 | t:",
                 "06000500"});
}

TEST(labels)
{
    CHECK_BYTES({"g: | @x nop | .k: | @x: jp @X | jp x@g | k()", "00c30100c30000cd0100"},
                {"@add jr @add", "18fe"}, {"bank: _i: i: bank() | ld hl,i", "cd0000210000"},
                {"jr @+2 | ld a,(++hl) | jr @-2 | jr @+1", "1802237e18fa1800"},
                {"jr @+2 | enum N { | q | } | #define X | nop | nop", "18010000"},
                {"#macro two() { | nop | nop | } | jr @+2 | two() | ret", "18020000c9"});
}

TEST(the_output_runs_from_the_first_statement_to_the_last_byte)
{
    CHECK_BYTES(
        {"org 5 | org 9 | nop", "00"}, {"t: | org 2 | nop | org 9", "ffff00"}, {"org $FFFF | nop", "00"},
        {"nop | nop | org 1 | t:", "0000"}, {"ld hl,\"Hi\" | ret", "210400c9486900"},
        {"#macro idle() { | jp \"b\" | } | ld hl,\"a\" | ld de,\"a\" | org 7", "210900110900ff62006100"});
}

TEST(defines_and_conditions)
{
    CHECK_BYTES(
        {"db X | #define X Y | #define Y W | #define W 5", "05"}, {"#define HP 5 | db \"HP\"", "4850"},
        {"#ifndef G | #define G | nop | #endif", "00"},
        {"#ifdef Q | #define N 1 | #else | #define N 2 | #endif | db N", "02"},
        {"#ifdef X | #ifdef Y | db 1 | #else | db 2 | #endif | #else | db 3 | #endif | #define X", "02"},
        {"#ifdef X | #include \"missing\" | \"odd | #endif | jz 5", "ca0500"});
}

TEST(enums_and_structs)
{
    CHECK_BYTES({"db N.a, N.set | enum N | { | a = 'a' | set | }", "6162"},
                {VEC "dw V.x[2], V.y[2], V[-1].y, (V.y)+1, -sizeof(V.y)", "02010801f8000501f8ff"},
                {"struct W { | n ds.b 1 | v V 2 | } | " VEC "dw W.v[1].y, offset(W.v.y)", "11000500"},
                {VEC "struct T <- V[2] { | n ds.b sizeof(V) | } | dw T, sizeof(T)", "18010c00"},
                {"#define x 9 | " VEC "dw V.x, x", "00010900"});
}

TEST(macros)
{
    CHECK_BYTES(
        {"#macro put(n) { db n*2, -n } | put(1+2) | put(-1) | put(2*(1+2))", "06fdfe010cfa"},
        {"#macro one(n) { | db n | } | #macro two(n) { | one(n+1) | one(n) | } | two(4)", "0504"},
        {"#macro spin() { | @l djnz @l | jr @out | nop | @out | } | spin() | spin()", "10fe18010010fe180100"},
        {"g: | @q nop | #macro go() { | jp @q | } | k: | @q go()", "00c30000"},
        {"#macro put() { | ld (hl++),a } | nop | put()", "007723"},
        {"#define size 7 | n: | #macro put(size, n) { | db size, n | } | put(1, 2) | db size", "010207"},
        {"#macro go(t) { | jr t | } | g: go(g) | go(5)", "18fe1805"},
        {"#macro idle() { | bogus | } | nop", "00"});
}

TEST(assignments_and_steps)
{
    CHECK_BYTES({"ld b++, c--", "410d04"}, {"++hl++ | iyh++", "2323fd24"},
                {VEC "V.y = a | a = (V.y)", "3204013a0401"}, {"a++ >>= 2", "cb3fcb3f3c"},
                {"hl *= 3", "f5c50e033e80d3c5c1f1"}, {"div hl,-2", "f5c50efe3ec1d3c5c1f1"});
}

TEST(i_and_r_are_registers_and_names)
{
    CHECK_BYTES({"ld a,i | ld a,r | ld i,a | r = a", "ed57ed5fed47ed4f"}, {"i: ld a,i | jp i", "ed57c30000"},
                {"#macro put(i) { | ld a,i | } | put(4)", "3e04"});
}

TEST(sections_are_placed_in_banks)
{
    ZilchBytes rom = assemble("db bank(t), bank(Loose), Fixed, bank(u), bank(@+0) | dw t, u, sizeof(One) | "
                              "#bank Fixed = 1, $4000 | #bank Free | "
                              "#section Loose | db 7 | #endsection | "
                              "#section One, Free | db 1, 2 | #endsection | "
                              "#section Two, Free | t: jr One | #endsection | "
                              "#section Three, Fixed | u: jp t | #endsection | db 9")
                         .image;
    assert_int_equal(rom.size, 4 * ZILCH_BANK_SIZE);
    static const char *const starts[] = {"020301010002600040020009ff", "c30260ff", "010218fcff", "07ff"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        assert_string_equal(hex_of((ZilchBytes){rom.data + i * ZILCH_BANK_SIZE, strlen(starts[i]) / 2}),
                            starts[i]);
    }
}

TEST(a_builder_reserves_banks_and_reads_the_result)
{
    Source files[] = {
        {"game.asm", span_of("#include \"assets.inc\"\nmain: ld a, bank(Tiles)\n")},
        {"assets.inc", span_of("#bank Art\n#section Tiles, Art\n#binary \"tiles\"\n#endsection\n")},
        {"tiles", {"\0\1", 2}}};
    AsmOptions options = {.path = "game.asm", .generated = files, .generated_count = 3, .first_free_bank = 5};
    AsmProgram program;
    Diagnostics diag = {0};
    assert_int_equal(asm_assemble(&options, &program, &diag), ASM_OK);
    assert_int_equal(program.inputs.count, 0);
    assert_string_equal(hex_of(program.sections.items[0].bytes), "3e05");
    const AsmSection *tiles = &program.sections.items[1];
    assert_string_equal(tiles->bank_name, "Art");
    assert_int_equal(tiles->start.bank, 5);
    assert_string_equal(hex_of(tiles->bytes), "0001");
    asm_program_free(&program);
}
