// Projects in assembly, alone and with C.
#include <unistd.h>

#include "tests/code/project.h"

TEST(the_files_of_an_assembly_project_make_one_program)
{
    test_write_text("generated/assets.inc", "#define LETTER 'x'\n");
    test_write_text("src/a.asm", "in_section: ld a, 's'\n out (0), a\n ret\n");
    test_write_text("src/b.asm", "#section Far\n#include \"a.asm\"\n#endsection\nput: out (0), a\n ret\n");
    test_write_text(
        "src/main.asm",
        "#include \"init.asm\"\n#include \"assets.inc\"\n"
        "struct Game $C000 {\n lives ds.w 3\n}\n"
        "main: ld a, LETTER + STEP\n put()\n ld a, bank(Far)\n out (IO.bank3), a\n in_section()\n halt\n");
    Built built = build_with((CodeOptions){.defines = WORDS("STEP=1"), .define_count = 1});
    assert_string_equal(run_log(built, 1), "ys");
    assert_int_equal(built.bank_count, 5);
    assert_int_equal(built.last_bank, 8);
    assert_int_equal(built.ram_used, 6);
    assert_contains(test_read_text("build/game.sym"), "file 0 src/main.asm\n");
    assert_contains(test_read_text("build/game.sym"), "struct C000 6 0:4 Game.lives\n");
    assert_contains(built.inputs, "/src/a.asm\n");
}

static Built build_assembly(const char *text)
{
    test_write_text("src/main.asm", text);
    return build_with((CodeOptions){0});
}

TEST(assembly_that_does_not_fit_is_refused)
{
    assert_fails_with(
        build_assembly("org $7FFE\n nop\n ld hl, 0\n"),
        "src/main.asm:3:2: error: the main program runs past $7FFF here, and is 2 bytes too big");
    assert_fails_with(build_assembly("nop\n#bank Mine = 5\n#section Level, Mine\n nop\n#endsection\n"),
                      "the section \"Level\" is in bank 5, which holds assets");
    assert_fails_with(build_assembly("nop\nstruct Big $F000 {\n all ds.b 5000\n}\n"),
                      "the struct \"Big\" has 5000 bytes, and runs 904 past the end of RAM");
    assert_int_equal(unlink("src/main.asm"), 0);
}

TEST(c_and_assembly_call_each_other)
{
    test_write_text(
        "src/fast.asm",
        "#include \"stdio.asm\"\n"
        "struct _shared $FF00 {\n first ds.b 1\n rest ds.b 255\n}\n"
        "_twice: add hl, hl\n ex de, hl\n ret\n"
        "_relay: ld a, (_Step)\n ld (_shared.first), a\n ld hl, _step\n add (hl)\n _show()\n"
        " ld hl, \"from assembly\"\n jp _vgs0_log\n"
        "_table: db 7, 8\n"
        "#section Far\n_far: ld a, 'f'\n call _show\n ld a, 33\n ret\n_far_data: db 44\n#endsection\n"
        "_far_bank: db bank(Far)\n");
    Built built =
        build_main("#include <stdio.h>\n"
                   "int twice(int n); void relay(void); uint8_t far(void);\n"
                   "extern const uint8_t table[], far_data, far_bank; extern uint8_t shared[256];\n"
                   "uint8_t Step = 'a', step = 2;\n"
                   "void show(char c) { putchar(c); }\n"
                   "void main(void) {\n"
                   "    relay(); printf(\"%d %d %c\\n\", twice(21), table[1], shared[0]);\n"
                   "    uint8_t result = far(), bank = vgs0_bank3_get(); vgs0_bank3_switch(far_bank);\n"
                   "    printf(\" %d %d %d %d\\n\", result, bank, far_data, &step < shared);\n"
                   "}\n");
    assert_string_equal(run_log(built, 3), "cfrom assembly\n42 8 a\nf 33 3 44 1\n");
    const char *symbols = test_read_text("build/game.sym");
    assert_contains(symbols, " _twice\n");
    assert_contains(symbols, " Step\n");

    test_write_text("src/fast.asm", test_format("%s nop\n", test_read_text("src/fast.asm")));
    built = build_c();
    assert_int_equal(built.compiled, 0);
    assert_contains(run_log(built, 3), "42 8 a\n");
}

TEST(an_assembly_game_can_take_on_c_that_needs_banks)
{
    test_write_text("src/main.asm",
                    "#include \"init.asm\"\nmain: _one()\n out (0), a\n ld hl, (_pointer)\n call jump\n"
                    " out (0), a\n ret\njump: jp (hl)\n");
    test_write_text(
        "src/rest.c",
        "volatile char v;\n"
        "#define PART(name, c) const char name##_t[8000] = {c}; char name(void) { return name##_t[v]; }\n"
        "PART(a, 1) PART(b, 2) PART(c, 3) PART(d, 4) PART(e, 5)\n"
        "char one(void) { return '0' + a() + b() + c(); }\n"
        "char (*pointer)(void) = a;\n");
    assert_string_equal(run_log(build_c(), 2), "6\1");
}

TEST(mistakes_in_mixing_are_explained)
{
    test_write_text("src/a.asm", "twice: ret\n");
    Built built = build_main("void twice(void);\nvoid main(void) { twice(); }\n");
    assert_fails_with(built, "src/a.asm:1:1: note: the assembly has \"twice\"");
    assert_contains(built.messages, "call it _twice there");

    test_write_text("src/a.asm", "call show\n");
    assert_fails_with(build_main("int score;\nvoid show(void) {}\nvoid main(void) {}\n"), "write _show");
    test_write_text("src/a.asm", "_show: ret\n");
    assert_fails_with(build_c(), "src/a.asm:1:1: error: \"show\" is defined twice");
    test_write_text("src/a.asm", "org $38\n reti\n");
    assert_fails_with(build_c(), "hold C's start-up code");
    test_write_text("src/a.asm", "ld sp, 0\n");
    assert_fails_with(build_c(), "src/a.asm:1:1: error: this puts the stack on C's variables");
    test_write_text("src/a.asm", "#define ONLY_A_NAME 1\n");
    assert_true(build_c().ok);
}
