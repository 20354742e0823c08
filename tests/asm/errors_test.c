// What the assembler refuses, and how it says so.
#include "tests/asm/assemble.h"

TEST(a_message_shows_its_trail_and_the_likely_fix)
{
    test_write_text("lib.inc", "#macro draw() {\n    call rendr\n}\n");
    test_write_text("more.inc", "    draw()\n    draw()\n");
    assert_string_equal(
        assemble("#include \"lib.inc\" | render: | #include \"more.inc\" |  ld a, 256").messages,
        "lib.inc:2:10: error: \"rendr\" is not defined\n"
        "    2 |     call rendr\n"
        "      |          ^~~~~\n"
        "more.inc:1:5: note: in the macro \"draw\", called here\n"
        "    1 |     draw()\n"
        "      |     ^~~~~~\n"
        "test.asm:3:10: note: in the file included here\n"
        "    3 | #include \"more.inc\"\n"
        "      |          ^~~~~~~~~~\n"
        "  help: did you mean \"render\"?\n"
        "test.asm:4:8: error: a byte must be from -128 to 255, not 256\n"
        "    4 |  ld a, 256\n"
        "      |        ^~~\n");
}

TEST(numbers_must_fit)
{
    CHECK_REFUSALS({"db -129", "a byte must"}, {"dw 65536", "a word must"}, {"jp -1", "an address must"},
                   {"in a,(256)", "a port must"}, {"ld a,(ix+128)", "displacement must"},
                   {"ld bc,(ix+127)", "to 126"}, {"bit 8,a", "0 to 7"}, {"rst 9", "$08"}, {"im 3", "0 to 2"},
                   {"mod a,-1", "unsigned"}, {"sla a,-1", "number of shifts"}, {"db 1/0", "by zero"},
                   {"db 1<<32", "0 to 31"}, {"db 4294967296", "32 bits"},
                   {"jr t | org 130 | t: nop", "not 128"}, {"db t | org 256 | t:", "not 256"},
                   {"sla a,t | t:", "must be known here"},
                   {"#macro put(n) { | db n | } | put(300)", "test.asm:4:5: error: a byte"});
}

TEST(instructions_must_exist)
{
    CHECK_REFUSALS(
        {"ld hl,(hl)", "no instruction \"ld hl, (hl)\""}, {"push a", "bc, de, hl, ix, iy, af"},
        {"cp (5)", "mean memory"}, {"add a,(5)", "mean memory"}, {"ex hl,de", "\"ex de, hl\""},
        {"ld h,ixl", "no instruction"}, {"mul hl,h", "no instruction"}, {"bit 1,(ix) & b", "only shifts"},
        {"ld a,(hl+1)", "only ix and iy"}, {"sp++", "goes with a register"}, {"ld a,1,", "end of the line"},
        {"t: ld a,t", "(t) is the byte"}, {"t: t = a", "needs parentheses"}, {"db 1,", "expected a value"});
}

TEST(a_call_to_a_name_of_another_kind_says_what_that_is)
{
    CHECK_REFUSALS({"struct traits $C000 { | x ds.b 1 | } | traits: ret | traits()",
                    "\"traits\" is a struct, which cannot be called"});
}

TEST(other_assemblers_habits_get_their_answer)
{
    CHECK_REFUSALS({"ld a,0FFh", "write it as $FF"}, {"jr $", "@+0"}, {"SIZE equ 5", "#define NAME"},
                   {"SIZE = 5", "#define NAME"}, {".db 1", "without it"},
                   {"again | nop", "ends with a colon"}, {"top:nop", "space after"},
                   {"ld a,[hl]", "goes in \"( )\""}, {"#includ \"x\"", "\"#include\"?"});
}

TEST(a_habit_from_elsewhere_gets_one_error_that_names_it)
{
    static const Case habits[] = {
        {"#if 1 | nop | #else | ret | #endif", "#ifdef and #ifndef"},
        {"#ifdef X | nop | #elif Y | ret | #endif", "#ifdef and #ifndef"},
        {"#ifdef X | #if 1 | #endif | #endif", "#ifdef and #ifndef"},
        {"#include <stdio.asm>", "double quotes"},
        {"/* note */ | nop", "a comment starts with ;"},
        {"ld a, 1 /* note */", "a comment starts with ;"},
        {"#define TWICE(x) x*2 | ld a, TWICE(2)", "takes no parameters"},
        {"db \xE2\x80\x9Chi\xE2\x80\x9D", "curly"},
        {".org 100 | nop", "without it"},
    };
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        const char *messages = assemble(habits[i].source).messages;
        assert_contains(messages, habits[i].expected);
        assert_null(strstr(strstr(messages, "error:") + 1, "error:"));
    }
}

TEST(names)
{
    CHECK_REFUSALS(
        {"t: | T: nop", "already a label"}, {"ld: nop", "reserved"},
        {"#define X 1 | X: nop", "already a define"}, {"enum N { | q | } | db q", "\"N.q\"?"},
        {"g: | @x | k: jp @x", "\"x@g\"?"}, {"struct S { | mode ds.b 1 | } | dw S.mdoe", "\"mode\"?"},
        {"struct S { | x ds.b 1 | } | dw S.x.y", "not a struct"}, {"struct S { | x S 1 | }", "of itself"},
        {"struct S <- T { | } | struct T { | }", "defined above"}, {"enum N { | q = N.q | }", "of itself"},
        {"jr @+2 | t: nop", "cannot count past"}, {"jr @+2", "no statement so far"});
}

TEST(structure)
{
    CHECK_REFUSALS({"#ifdef X", "no #endif"}, {"#else", "no #ifdef"},
                   {"struct S { | x ds.b 1", "has no \"}\""}, {"nop | }", "has no \"{\""},
                   {"#macro go() { | t: | }", "@t"}, {"#macro go(n) { | } | go()", "takes 1 argument,"},
                   {"#macro go(n) { | } | go(hl)", "register"},
                   {"#macro go(n) { | } | go((1))", "memory operand"},
                   {"#macro go() { | on() | } | #macro on() { | go() | } | go()", "calls itself"},
                   {"#define X Y | #define Y X", "of itself"}, {"org 2 | org 1", "above the last"},
                   {"nop | nop | org 1 | nop", "runs to $0001"}, {"org $FFFF | jp 0", "past address $FFFF"},
                   {"t:", "no instructions"});
}

TEST(banks)
{
    test_write("half", test_keep(memory_new(5000, 1)), 5000);
    CHECK_REFUSALS(
        {"#section S | nop", "no #endsection"}, {"#bank Art | #section S, Arts | #endsection", "\"Art\"?"},
        {"#section S | #binary \"half\" | #binary \"half\" | #endsection", "\"S\" has 10000 bytes"},
        {"#bank K | #section S, K | #binary \"half\" | #endsection | #section T, K | #binary \"half\" | "
         "#endsection",
         "\"K\" has only 3192 left"},
        {"nop | #bank K = 0", "holds the main program"}, {"#bank K = 2 | #bank J = 2", "already has a name"},
        {"#bank K, $1000", "runs at"}, {"#bank K | org $8000 | nop", "must end by $7FFF"},
        {"#section S | org 5 | #endsection", "cannot have an org"}, {"db bank(5)", "takes a label"},
        {"#bank K | #section S, K | call T | #endsection | #section T | ret | #endsection", "in one #bank"},
        {"org $6000 | #section S | ld hl,\"x\" | #endsection", "must not reach"});
}

// `link` has each number from 0 on, and the next one twice.
static const char *chain(const char *first, const char *link, int count, const char *last)
{
    Buffer text = {0};
    buffer_printf(&text, "%s", first);
    for (int i = 0; i < count; i++) {
        buffer_printf(&text, link, i, i + 1, i + 1);
    }
    buffer_printf(&text, last, count);
    return test_keep(text.data);
}

TEST(runaways_stop_at_a_limit)
{
    for (int i = 0; i < 300; i++) {
        test_write_text(test_format("%d.inc", i), test_format("#include \"%d.inc\"\n", i + 1));
    }
    CHECK_REFUSALS(
        {chain("db D0\n", "#define D%d D%d+D%d\n", 60, "#define D%d 0"), "expand too far"},
        {chain("m0()\n", "#macro m%d() {\nm%d()\nm%d()\n}\n", 60, "#macro m%d() {}"), "expand too far"},
        {chain("db D0\n", "#define D%d D%d\n", 5000, "#define D%d 0"), "too deeply"},
        {chain("m0()\n", "#macro m%d() { m%d() }\n", 5000, "#macro m%d() {}"), "too deeply"},
        {chain("", "struct S%d { x S%d 1 }\n", 5000, "struct S%d {}"), "too deeply"},
        {chain("db ", "(", 5000, ""), "too deeply"}, {chain("", "#ifndef X\n", 5000, ""), "too deeply"},
        {"#include \"0.inc\"", "too deeply"});
    CHECK_BYTES({chain("db t", "+t-t", 20000, "\nt:"), "01"});
}

// Whatever the damage, the answer is bytes or a message, which `assemble` checks.
TEST(damaged_programs_are_survived)
{
    static const char *const scraps[] = {"(",
                                         ")",
                                         "{",
                                         "}",
                                         "[",
                                         "\n",
                                         ",",
                                         "@+1",
                                         "\"",
                                         "++",
                                         "=",
                                         ".",
                                         "@x ",
                                         "-",
                                         " start ",
                                         "\n#section S\n",
                                         "\n#endsection\n",
                                         "\n#bank B\n",
                                         "\nstruct ",
                                         "\n#macro ",
                                         "bank("};
    ZilchBytes binary = test_read(test_source_path("tests/data/asm/z80.bin"));
    test_write("z80.bin", binary.data, binary.size);
    const char *whole = test_read_text(test_source_path("tests/data/asm/program.asm"));
    uint64_t seed = 1;
    int refused = 0;
    for (int round = 0; round < 400; round++) {
        const char *text = whole;
        for (uint32_t cuts = 1 + random_below(&seed, 4); cuts > 0; cuts--) {
            uint32_t at = random_below(&seed, (uint32_t)strlen(text) - 8), gap = random_below(&seed, 8);
            text = test_format("%.*s%s%s", (int)at, text, scraps[random_below(&seed, COUNT_OF(scraps))],
                               text + at + gap);
        }
        refused += assemble(text).image.size == 0;
    }
    assert_in_range(refused, 300, 399);
}
