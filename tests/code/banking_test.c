// Programs too large to be all in view.
#include <stdlib.h>

#include "tests/code/project.h"

// BULK is about 790 bytes of code that change nothing. A jump table is the most that SDCC makes in the least
// time.
static void write_common_header(void)
{
    const char *cases = "";
    for (int i = 1; i < 255; i++) {
        cases = test_format("%s case %d:", cases, i);
    }
    test_write_text("src/common.h",
                    test_format("#include <stdarg.h>\n#include <stdio.h>\n#include \"vgs0lib.h\"\n"
                                "typedef uint8_t (*Getter)(uint8_t); extern volatile uint8_t v;\n#define "
                                "BULK switch (v) {%s v = 0; }\n"
                                "#define OWN_TWO_SLOTS vgs0_bank2_switch(6); vgs0_bank3_switch(7);\n",
                                cases));
    test_write_text("src/v.c", "volatile unsigned char v;\n");
}

static void write_source(const char *name, const char *text)
{
    test_write_text(test_format("src/%s.c", name), test_format("#include \"common.h\"\n%s", text));
}

// Of `size` bytes, of which the first three and the last are seed + 0, 1, 2 and 9.
static const char *table(const char *name, unsigned size, unsigned seed)
{
    return test_format("const uint8_t %s[%u] = {%u, %u, %u, [%u] = %u};\n", name, size, seed, seed + 1,
                       seed + 2, size - 1, seed + 9);
}

// The bank that game.sym gives for a label.
static unsigned bank_of(const char *name)
{
    const char *symbols = test_read_text("build/game.sym"),
               *end = strstr(symbols, test_format(" %s\n", name));
    assert_non_null(end);
    while (end[-1] != '\n') {
        end--;
    }
    return (unsigned)strtoul(end + strlen("label "), NULL, 16);
}

TEST(a_file_of_40_kib_is_spread_over_banks)
{
    enum { COUNT = 52 };
    write_common_header();
    const char *text = "static int f0(int n) { return n; }\n";
    for (int i = 1; i <= COUNT; i++) {
        text = test_format("%sstatic int f%d(int n) { static int own = %d; BULK return f%d(n) + own++; }\n",
                           text, i, i, i - 1);
    }
    write_source("main",
                 test_format("%svoid main(void) { int a = f%d(1); printf(\"%%d %%d\\n\", a, f%d(1)); }\n",
                             text, COUNT, COUNT));
    Built built = build_c();
    assert_string_equal(run_log(built, 3), "1379 1431\n");
    assert_in_range(built.last_bank, 8, 9);

    Built moved = build_with((CodeOptions){.first_free_bank = 200});
    assert_int_equal(moved.compiled, 0);
    assert_int_equal(moved.last_bank, built.last_bank + 192);
    assert_string_equal(run_log(moved, 3), "1379 1431\n");

    assert_fails_with(build_with((CodeOptions){.first_free_bank = 256}), "the ROM is full");
}

// Each file has a table that fills most of a bank, and so takes its readers to a bank of their own.
TEST(calls_and_pointers_of_every_kind_cross_banks)
{
    write_common_header();
    write_source(
        "a", test_format(
                 "static %s"
                 "long ping(uint8_t depth, long sum); long pong(uint8_t depth, long sum);\n"
                 "long ping(uint8_t depth, long sum) { return depth ? pong(depth - 1, sum) + t[v] : sum; }\n"
                 "static uint8_t hidden(uint8_t i) { return t[i]; }\n"
                 "Getter get_hidden(void) { if (t[v]) return hidden; return 0; }\n"
                 "uint8_t (*const pointers[])(uint8_t) = {hidden};\n"
                 "int many(char a, int b, long c, char d) __banked { return a + b + c + d + t[v]; }\n",
                 table("t", 7600, 10)));
    write_source(
        "b",
        test_format("#pragma bank 5\nstatic %s"
                    "long ping(uint8_t depth, long sum);\n"
                    "long pong(uint8_t depth, long sum) { return ping(depth, sum + 100000) + t[v]; }\n"
                    "int total(int n, ...) { va_list l; va_start(l, n); int s = t[v];\n"
                    "    while (n--) s += va_arg(l, int); return s; }\n"
                    "int call(uint8_t (*f)(uint8_t)) { int first = f(1); return first * 100 + t[v + 1]; }\n",
                    table("t", 7600, 20)));
    write_source("c", test_format("static %s"
                                  "int fast(int x) __z88dk_fastcall { return x + t[v]; }\n"
                                  "int small(char x, int y) __smallc { return x - y + t[v]; }\n"
                                  "long long wide(long long x) { return x + t[v]; }\n"
                                  "const char *text(void) { return t[v] ? \"string\" : \"\"; }\n",
                                  table("t", 7600, 30)));
    write_source(
        "main",
        "long ping(uint8_t depth, long sum); Getter get_hidden(void);\n"
        "extern uint8_t (*const pointers[])(uint8_t); int total(int n, ...);\n"
        "int many(char a, int b, long c, char d) __banked; int call(uint8_t (*f)(uint8_t));\n"
        "int fast(int x) __z88dk_fastcall; int small(char x, int y) __smallc;\n"
        "long long wide(long long x); const char *text(void);\n"
        "void main(void) {\n"
        "    OWN_TWO_SLOTS\n"
        "    printf(\"%ld %d %d\\n\", ping(20, 1), call(get_hidden()), get_hidden() == pointers[0]);\n"
        "    printf(\"%d %d %d %d\\n\", many(1, 2, 3, 4), total(3, 1, 2, 3), fast(1), small(9, 2));\n"
        "    printf(\"%d %s %d\\n\", (int)(wide(1LL << 40) >> 38), text(), *(uint8_t *)0x4000 + *(uint8_t "
        "*)0x6000);\n"
        "    ping(100, 0);\n"
        "}\n");
    assert_string_equal(
        run_log(build_c(), 5),
        "2000601 1121 1\n20 26 31 37\n4 string 13\nstopped: over 128 calls between banks are under way\n");
    assert_int_not_equal(bank_of("ping"), bank_of("pong"));
    assert_int_not_equal(bank_of("fast"), bank_of("pong"));
    assert_true(bank_of("ping") > 0 && bank_of("pong") > 0 && bank_of("fast") > 0);
}

// The handler interrupts calls between two banks, at every point of them in turn, and calls into a third.
TEST(a_line_interrupt_can_call_into_banks)
{
    write_common_header();
    write_source("a", test_format("static %suint8_t b(void); uint8_t a(void) { return b() + t[v]; }\n",
                                  table("t", 8000, 10)));
    write_source("b", test_format("static %suint8_t b(void) { return t[v]; }\n", table("t", 8000, 20)));
    write_source("c", test_format("static %svolatile long sum;\n"
                                  "void handler(void) { sum += t[v]; *VGS0_ADDR_IRQ_SCANLINE = "
                                  "*VGS0_ADDR_IRQ_SCANLINE %% 240 + 3; }\n",
                                  table("t", 8000, 1)));
    write_source("main", "uint8_t a(void); void handler(void); extern volatile long sum;\n"
                         "void main(void) {\n"
                         "    OWN_TWO_SLOTS\n"
                         "    int wrong = 0; vgs0_line_interrupt(3, handler);\n"
                         "    while (sum < 3000) wrong += a() != 30;\n"
                         "    vgs0_line_interrupt(0, 0); printf(\"%d wrong\\n\", wrong);\n"
                         "}\n");
    assert_string_equal(run_log(build_c(), 60), "0 wrong\n");
}

TEST(constants_go_to_banks_with_their_readers)
{
    write_common_header();
    const char *declarations = "", *sum = "0";
    for (unsigned i = 0; i < 10; i++) {
        write_source(test_format("data%u", i), table(test_format("t%u", i), 6000, i));
        write_source(
            test_format("read%u", i),
            test_format(
                "extern const uint8_t t%u[6000];\n"
                "int read%u(void) { uint8_t two[2]; vgs0_memcpy((uint16_t)two, (uint16_t)&t%u[1], 2);\n"
                "    return two[1] + (0x7F & t%u[sizeof t%u - 1 - v]); }\n",
                i, i, i, i, i));
        declarations = test_format("%sint read%u(void);\n", declarations, i);
        sum = test_format("%s + read%u()", sum, i);
    }
    write_source("main", test_format("%svoid main(void) { printf(\"%%d\\n\", %s); }\n", declarations, sum));
    assert_string_equal(run_log(build_c(), 3), "200\n");
}

// Home has 8 KiB, so every table must leave it. The borrowers are in other files, or static, or inline.
TEST(constants_that_are_lent_go_to_banks_too)
{
    write_common_header();
    write_source("sum", "static int last(int n, const uint8_t p[]) { return p[n - 1]; }\n"
                        "int sum(const uint8_t *p, int n) { int s = last(n, p); for (const uint8_t *end = p "
                        "+ 3; p < end;) s += *p++;\n"
                        "    return s; }\n");
    for (unsigned i = 0; i < 4; i++) {
        write_source(test_format("part%u", i),
                     test_format("#pragma bank %u\nstatic %sint sum(const uint8_t *p, int n);\n"
                                 "static inline int first(const uint8_t *p) { return *p; }\n"
                                 "int part%u(void) __banked { const uint8_t *p = t; return sum(p, sizeof t) "
                                 "+ first(t + 1); }\n",
                                 4 + i, table("t", 7000, i * 10), i));
    }
    write_source(
        "main",
        "int part0(void) __banked, part1(void) __banked, part2(void) __banked, part3(void) __banked;\n"
        "void main(void) { OWN_TWO_SLOTS printf(\"%d %d %d %d\\n\", part0(), part1(), part2(), part3()); "
        "}\n");
    assert_string_equal(run_log(build_c(), 3), "13 63 113 163\n");
}

// The ballast forces banking, which leaves home 8 KiB. Each constant has 8,000 bytes: the build succeeds only
// if it may go to a bank.
static Built build_use(const char *declaration, const char *use)
{
    write_source("main", test_format("%s\nconst void *kept; void keep(const void *p) { kept = p; } int x; "
                                     "const char ballast[8192] = {1};\n"
                                     "void main(void) { OWN_TWO_SLOTS %s; }\n",
                                     declaration, use));
    return build_c();
}

TEST(a_constant_stays_in_view_if_a_pointer_to_it_may_escape)
{
    write_common_header();
    const char *bytes = "const char t[8000] = {1};", *rows = "const char t[2][4000] = {{1}};";
    const char *structs = "typedef struct { char n, name[3999]; } S; const S t[2] = {{1}};";
    const char *hidden = "typedef char Row[4000]; typedef Row Line; const Line t[2] = {{1}};";
    const char *const reads[][2] = {
        {bytes, "x = t[v] + (x & t[v]) + ((x + 1) & t[1]) + sizeof(t); vgs0_bg_putstr(1, 1, 0, t + v)"},
        {rows, "x = t[v][x]; vgs0_memcpy(0xC000, (uint16_t)(t + v), 2)"},
        {structs, "x = t[v].n + t[v].name[x]; const S *p = &t[v]; x += p->n + p->name[x] + *p[1].name"},
        {bytes, "const char *p, *end = t + 9; for (p = t; p != end && p; ++p) x += *p++ * p[1]"},
    };
    const char *const escapes[][2] = {
        {bytes, "keep(t)"},
        {bytes, "kept = &t[v]"},
        {bytes, "kept = (const char *)&(t[v])"},
        {bytes, "vgs0_log(kept = t)"},
        {bytes, "vgs0_log((keep(t), \"\"))"},
        {rows, "kept = t[v]"},
        {structs, "kept = t[v].name"},
        {structs, "kept = (t[v]).name"},
        {hidden, "kept = t[v]"},
        {bytes, "const char *p = t, *q; if (x) q = p + 1; kept = x < 2 ? q : 0"},
        {bytes, "const char *p; kept = p = t"},
        {bytes, "const char *p = t, **q = &p; kept = *q"},
        {bytes, "const char *p = 0; { static const char *p; p = t; }"},
        {bytes, "{ const char *kept = 0; } kept = t"},
        {bytes, "const void **p = &kept; *p = t"},
        {bytes, "const char *list[] = {t}; kept = list[v]"},
        {structs, "const S *p = t; kept = p->name"},
        {"const char t[8000] = {1}; const char *pass(const char *p) { return p + 1; }", "x = *pass(t)"},
        {"const char t[8000] = {1}; void look(const void *p) { v = *(const char *)p != 0; }",
         "void (*look)(const void *) = keep; look(t)"},
        {"const char t[8000] = {1}; static void strcmp(const void *p) { extern const void *kept; kept = p; }",
         "strcmp(t)"},
    };
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        assert_string_equal(build_use(reads[i][0], reads[i][1]).messages, "");
    }
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        assert_fails_with(build_use(escapes[i][0], escapes[i][1]),
                          "\"t\" has 8000 bytes, and stays because src/main.c:");
    }
    assert_fails_with(build_use("const char t[8000] = {1}; const char *p = t;", "x = *p"),
                      "a variable points to it");
    assert_fails_with(build_use("const char t[8000] = {1}; const char *const p[] = {t};", "x = *p[v]"),
                      "\"p\" points to it");
    Built built = build_use("const char t[9000] = {1};", "x = t[v]");
    assert_fails_with(
        built, "src/main.c:2:12: note: \"t\" has 9000 bytes, and stays because it is larger than a bank");
    assert_contains(built.messages, "the program itself switches the slot at $4000");
}

TEST(a_program_of_under_32_kib_keeps_out_of_a_slot_that_it_switches)
{
    write_common_header();
    for (unsigned i = 0; i < 4; i++) {
        write_source(
            test_format("part%u", i),
            test_format("static %sint part%u(void) { return t[6999 - v]; }\n", table("t", 7000, i), i));
    }
    // The first has the bytes of a store to $2000, but within other instructions.
    const char *const switches[] = {"__asm__(\"ld hl, #0x32\\njr nz, . + 2\");",
                                    "vgs0_bank3_switch(5);",
                                    "__asm__(\"ld bc, #0x05B3\\nout (c), b\");",
                                    "*(volatile uint8_t *)0x6000 = 5;",
                                    "*(uint8_t *)0x6000 = v + 5;",
                                    "static __sfr __at(0xB3) slot; slot = 5;",
                                    "__asm__(\"ld a, #5\\nout (0xB3), a\");"};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        write_source("main",
                     test_format("int part0(void); int part1(void); int part2(void); int part3(void);\n"
                                 "void main(void) { %s putchar(part0() + part1() + part2() + part3()); }\n",
                                 switches[i]));
        Built built = build_c();
        assert_string_equal(run_log(built, 2), "*");
        assert_int_equal(built.ram_used > 1, i > 0);  // only calls between banks need RAM
    }
}

TEST(a_program_that_switches_every_slot_lies_in_a_row)
{
    write_common_header();
    write_source("a", test_format("%sint last(void) { return t[19999 - v]; }\n", table("t", 20000, 0)));
    write_source("main", "int last(void);\n"
                         "void main(void) {\n"
                         "    vgs0_bank1_switch(5); OWN_TWO_SLOTS\n"
                         "    uint8_t seen = vgs0_bank1_get() + *(uint8_t *)0x2001;\n"
                         "    vgs0_bank1_switch(1); vgs0_bank2_switch(2); vgs0_bank3_switch(3);\n"
                         "    printf(\"%d %d\\n\", seen, last());\n"
                         "}\n");
    Built built = build_c();
    assert_contains(built.messages, "warning: the program switches slots 1, 2 and 3");
    built.messages = "";
    assert_string_equal(run_log(built, 3), "10 9\n");
}

TEST(longjmp_is_refused_with_banks)
{
    write_common_header();
    assert_fails_with(build_use("#include <setjmp.h>\nconst char t[8000] = {1}; jmp_buf back;",
                                "if (!setjmp(back)) longjmp(back, t[v])"),
                      "longjmp cannot be used");
}
