// Plain C projects: variables, messages, and what is compiled again.
#include <stdlib.h>
#include <unistd.h>

#include "tests/code/project.h"

TEST(variables_of_every_kind_start_right)
{
    test_write_text("src/other.c",
                    "int other = -7; const char *word = \"word\"; long zero;\n"
                    "int count(void) { static int n = 40; static int z; return ++n + z++; }\n");
    Built built = build_main(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
        "extern int other; extern const char *word; extern long zero; int count(void);\n"
        "static uint8_t bytes[] = {1, 2, 3};\n"
        "int (*pointer)(void) = count;\n"
        "__at(0xC100) int fixed = 99;\n"
        "void main(void) {\n"
        "    char *copy = malloc(9); strcpy(copy, word); count();\n"
        "    printf(\"%d %s %ld %d %d %d %ld\\n\", other, copy, zero, bytes[2], pointer(), fixed,\n"
        "           100000L * other / 3 + (long)(other * 1.5f));\n"
        "}\n");
    assert_string_equal(run_log(built, 5), "-7 word 0 3 43 99 -233343\n");
}

TEST(variables_leave_the_bottom_of_ram_to_casts)
{
    Built built = build_main("uint8_t kept = 5, array[1000];\n"
                             "void main(void) { vgs0_memset(0xC000, 9, 0x3000); if (kept == 5 && !array[0]) "
                             "vgs0_log(\"ok\"); }\n");
    assert_string_equal(run_log(built, 2), "ok\n");
    assert_int_equal(built.ram_used, 1001);
}

TEST(the_symbol_files_name_variables_members_and_lines)
{
    Built built = build_main("struct { uint8_t lives; struct { int x, y; } at; } hero;\n"
                             "static long hidden;\n"
                             "void main(void) {\n"
                             "    static char own; own++; hidden++;\n"
                             "}\n");
    assert_true(built.ok);
    const char *symbols = test_read_text("build/game.sym"), *cdb = test_read_text("build/game.cdb");
    assert_contains(symbols, "zilch-symbols 1\nfile 0 src/main.c\n");
    assert_contains(symbols,
                    "struct FFF6 5 0:0 hero\nstruct FFF6 1 0:0 hero.lives\nstruct FFF7 4 0:0 hero.at\n");
    assert_contains(symbols, "struct FFF9 2 0:0 hero.at.y\n");
    assert_contains(symbols, "struct FFFB 4 0:0 hidden\n");
    assert_contains(symbols, "struct FFFF 1 0:0 own@main\n");
    assert_contains(symbols, " 0:4 main\n");
    assert_contains(cdb, "M:main\n");
    assert_contains(cdb, "L:G$hero$0_0$0:FFF6\n");
    assert_contains(cdb, "L:C$main.c$5$");
}

TEST(only_what_has_changed_is_compiled)
{
    test_write_text("generated/assets.h", "#define SONG 1\n");
    test_write_text("src/shared.h", "#define VALUE 'a'\n");
    test_write_text("src/one.c", "#include \"shared.h\"\nchar one(void) { return VALUE + EXTRA; }\n");
    test_write_text("src/main.c", "#include <stdio.h>\n#include \"assets.h\"\nchar one(void);\n"
                                  "void main(void) { putchar(one()); putchar('0' + SONG); }\n");
    test_need_program("sdcc");
    CodeOptions options = {.defines = WORDS("EXTRA=0"), .define_count = 1};
    Built first = build_with(options), again = build_with(options);
    assert_int_equal(first.compiled, 2);
    assert_int_equal(again.compiled, 0);
    assert_string_equal(run_log(again, 2), "a1");
    assert_memory_equal(first.rom.data, again.rom.data, first.rom.size);
    assert_contains(again.inputs, "/src/shared.h\n");

    test_write_text("generated/assets.h", "#define SONG 1\n#define UNUSED 2\n");
    options.first_free_bank = 9;
    assert_int_equal(build_with(options).compiled, 0);

    test_write_text("src/shared.h", "#define VALUE 'b'\n");  // the same size, and perhaps the same time
    Built built = build_with(options);
    assert_int_equal(built.compiled, 1);
    assert_string_equal(run_log(built, 2), "b1");

    options.defines = WORDS("EXTRA=1");
    assert_string_equal(run_log(build_with(options), 2), "c1");

    test_write_text("src/assets.h", "#define SONG 7\n");  // hides the generated one
    assert_string_equal(run_log(build_with(options), 2), "c7");

    options.c_flags = WORDS("--opt-code-speed");
    options.c_flag_count = 1;
    assert_int_equal(build_with(options).compiled, 2);

    test_write_text("build/code/one.rel", "damaged");
    assert_int_equal(unlink("build/game.sym"), 0);
    assert_string_equal(run_log(build_with(options), 2), "c7");
    assert_contains(test_read_text("build/game.sym"), " one\n");

    assert_int_equal(unlink("src/one.c"), 0);
    assert_fails_with(build_with(options), "\"one\" is declared, but nothing defines it");
}

TEST(any_folder_and_any_names_give_the_same_bytes)
{
    test_need_program("sdcc");
    const char *folders[] = {"plain", "my \"game\" $(x) `y` 'z'; ゲーム/a\\b"};
    ZilchBytes roms[2];
    for (size_t i = 0; i < 2; i++) {
        test_write_text(test_format("%s/generated/assets.h", folders[i]), "#define TEXT \"text\"\n");
        test_write_text(test_format("%s/src/敵 の/-1 $a.c", folders[i]), "const char *file = __FILE__;\n");
        test_write_text(test_format("%s/src/deep/main.c", folders[i]),
                        "static int n = 2; int two(void) { return n; }");
        test_write_text(
            test_format("%s/src/main.c", folders[i]),
            "\xEF\xBB\xBF#include \"../../lib/sdcc/vgs0lib.h\"\r\n#include \"assets.h\"\r\n"
            "#include \"../vgszero/lib/sdcc/vgs0lib.h\"\r\n// \x93\xFA\x96\x7B\r\n"
            "#include \"../lib/sdcc/vgs0lib.h\"\r\n#include \"../../vgszero/lib/sdcc/vgs0lib.h\"\r\n"
            "extern const char *file; static int n = 1;\r\n"
            "void main(void) { vgs0_log(TEXT + n); vgs0_log(file); }\r\n");
        Built built = build_with((CodeOptions){.project_folder = folders[i]});
        assert_string_equal(run_log(built, 2), "ext\nsrc/敵 の/-1 $a.c\n");
        roms[i] = built.rom;
    }
    assert_memory_equal(roms[0].data, roms[1].data, roms[0].size);
    assert_string_equal(test_read_text("plain/build/game.cdb"),
                        test_read_text(test_format("%s/build/game.cdb", folders[1])));
    assert_string_equal(test_read_text("plain/build/game.sym"),
                        test_read_text(test_format("%s/build/game.sym", folders[1])));
}

TEST(messages_show_the_authors_file_and_line)
{
    test_need_program("sdcc");
    test_write_text("my game/src/頭.h", "\nstatic int get(void) { return lifes; }\n");
    test_write_text("my game/src/a.c", "#include \"頭.h\"\n");
    test_write_text("my game/src/b.c", "void f(void)\n{\n    int x = 1\n    x++;\n}\n");
    test_write_text("my game/src/c.c", "\n#include \"nowhere.h\"\n");
    test_write_text("my game/src/d.c", "void g(int unused)\n{\n    __asm__(\"ld a, $10 10\");\n}\n");
    test_write_text("my game/src/e.c", "int h(char *p)\n{\n    return p;\n}\n");
    test_write("my game/src/f.c", "\xFF\xFEi\0n\0t\0", 8);
    test_write_text("my game/src/g.c", "const char *s = \"open;\n");
    test_write_text("my game/src/h.c", "const char *const names[] = {\"a\"};\n"
                                       "void list(const char *const *p); void all(void) { list(names); }\n");
    Built built = build_with((CodeOptions){.project_folder = "my game"});
    assert_contains(built.messages, "declare it as \"*const name[]\"");
    assert_contains(built.messages, "my game/src/f.c: error: the file has zero bytes, as UTF-16 text has");
    assert_contains(built.messages, "my game/src/g.c:1:17: error: this string has no closing quote");
    assert_false(built.ok);
    assert_contains(built.messages, "my game/src/頭.h:2:31: error: Undefined identifier 'lifes'\n"
                                    "    2 | static int get(void) { return lifes; }\n"
                                    "      |                               ^~~~~\n");
    assert_contains(built.messages, "my game/src/b.c:4:5: error: syntax error at \"x\"");
    assert_contains(built.messages, "my game/src/c.c:2:11: error: cannot find the file \"nowhere.h\"");
    assert_contains(built.messages, "my game/src/d.c:3:5: error: cannot assemble \"ld a, $10 10\"");
    assert_contains(built.messages,
                    "warning: in function g unreferenced function argument : 'unused' [SDCC 85]");
    assert_contains(built.messages, ", from type 'unsigned-char generic* auto' to type 'int");
    assert_contains(built.inputs, "/src/頭.h\n");
}

TEST(the_linkers_refusals_name_the_cause)
{
    assert_fails_with(build_main("void start(void) {}\n"), "the program has no function \"main\"");
    assert_fails_with(build_main("void jump(void) {} void jumpp(void);\nvoid main(void) {\n  jumpp();\n}\n"),
                      "src/main.c:4:3: error: \"jumpp\" is declared, but nothing defines it");
    assert_fails_with(build_main("__at(0x1000) const int here = 1;\nvoid main(void) {}\n"),
                      "cannot have a fixed address");
    Built built = build_main("char small[10];\nchar huge[16200];\nvoid main(void) {}\n");
    assert_fails_with(built, "RAM is 82 bytes too small");
    assert_contains(built.messages, "src/main.c:3:6: note: \"huge\" has 16200 bytes");
    assert_fails_with(build_main("char a[15000];\nvoid main(void) { volatile char b[3000]; b[0] = a[0]; }\n"),
                      "src/main.c:3:6: note: the locals of \"main\" take 3000 bytes");
    assert_fails_with(build_main("inline void f(void) {}\nvoid (*p)(void) = f; void main(void) {}\n"),
                      "make it \"static inline\"");
    assert_fails_with(build_main("char a[40000], b[40000];\nvoid main(void) {}\n"), "\"b\" has 40000 bytes");

    test_write_text("src/other.c", "\n\nint score;\n");
    built = build_main("int score;\nvoid main(void) {}\n");
    assert_fails_with(built, "src/other.c:3:5: error: \"score\" is defined twice");
    assert_contains(built.messages, "src/main.c:2:5: note:");

    assert_fails_with(build_with((CodeOptions){.c_flags = WORDS("--sdcccall", "0"), .c_flag_count = 2}),
                      "cannot give SDCC the flag \"--sdcccall\"");
}

TEST(a_missing_sdcc_says_how_to_install_it)
{
    const char *path = test_format("%s", getenv("PATH"));
    test_write_text("src/main.c", "void main(void) {}\n");
    setenv("PATH", "nowhere", 1);
    Built built = build_with((CodeOptions){0});
    setenv("PATH", path, 1);
    assert_fails_with(built, "sudo apt install sdcc");
}
