// zilch vgsasm, with its options and its files.
#include <sys/stat.h>

#include "base/file.h"
#include "tests/asm/assemble.h"

static void assert_bytes(const char *path, const char *hex)
{
    assert_string_equal(hex_of(test_read(path)), hex);
}

TEST(the_output_is_named_after_the_source_and_can_be_padded)
{
    test_write_text("my src/a.b.asm", "ld a, 1");
    assert_succeeded(VGSASM("my src/a.b.asm"));
    assert_bytes("a.b.bin", "3e01");
    static const char *const sizes[] = {"0", "2", "$3", "0xa"}, *const padding[] = {"", "", "ff",
                                                                                    "ffffffffffffffff"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_succeeded(
            test_run(WORDS((TEST_BUILD_DIR "/vgsasm"), "my src/a.b.asm", "-B", sizes[i], "-O", "out")));
        assert_bytes("out", test_format("3e01%s", padding[i]));
    }
}

TEST(an_option_may_be_joined_to_its_value_or_spelled_out)
{
    test_write_text("lib/n.inc", "db N");
    test_write_text("a.asm", "#ifdef ON\n#include \"n.inc\"\n#endif\n");
    assert_succeeded(VGSASM("-Ilib", "-DON", "-DN=7", "-b2", "-ojoined.bin", "a.asm"));
    assert_bytes("joined.bin", "07ff");
    Run run = VGSASM("-include", "lib", "-define", "ON", "-d=N=8", "-BIN", "3", "-out", "long", "-verbose",
                     "a.asm");
    assert_succeeded(run);
    assert_contains(run.out, "db N");
    assert_bytes("long", "08ffff");
    assert_refused(VGSASM("a.asm", "-output"), "-o needs a value");
    assert_refused(VGSASM("a.asm", "-dN=X"), "has no option");
    assert_refused(VGSASM("a.asm", "-v2"), "has no option");
    assert_refused(VGSASM("a.asm", "-listing", "x"), "did you mean \"--listing\"?");
}

TEST(a_listing_that_cannot_be_printed_leaves_no_file)
{
    test_write_text("a.asm", "nop");
    Run run = test_run(WORDS("sh", "-c", "\"$0\" vgsasm -v a.asm >/dev/full", (ZILCH_PROGRAM)));
    assert_int_equal(run.status, 255);
    assert_false(file_exists("a.bin"));
}

TEST(a_failure_has_the_originals_status_and_writes_nothing)
{
    test_write_text("good.asm", "ld a, 1");
    test_write_text("bad.asm", "ld a");
    assert_int_equal(VGSASM("-o", "out", "bad.asm").status, 255);
    assert_int_equal(VGSASM("-o", "out", "missing.asm").status, 255);
    assert_int_equal(VGSASM("-o", "out", "-b", "1", "good.asm").status, 255);
    assert_int_equal(VGSASM("-o", "out", "--symbols", "no/folder", "good.asm").status, 255);
    assert_int_equal(VGSASM("-o", "out", "-b", "big", "good.asm").status, 1);
    assert_int_equal(VGSASM("-o", "out", "-d", "hl", "good.asm").status, 1);
    assert_int_equal(VGSASM("-o", "out", "-d", "X", "-d", "x", "good.asm").status, 1);
    assert_false(file_exists("out"));
}

TEST(no_input_is_overwritten)
{
    test_write_text("font.asm", "#binary \"font.bin\"");
    test_write_text("font.bin", "art");
    assert_contains(VGSASM("font.asm").err, "would overwrite an input");
    assert_contains(VGSASM("font.asm", "-o", "out", "--listing", "font.asm").err, "would overwrite an input");
    assert_string_equal(test_read_text("font.bin"), "art");
}

TEST(files_are_found_by_path_and_read_once)
{
    test_write_text("src/main.asm",
                    "#include \"one.inc\"\n#include \"../src/one.inc\"\n#include \"sub\\two.inc\"\n"
                    "#include \"empty.inc\"\n#include \"main.asm\"\n#binary \"data\", 1, N-1\n");
    test_write_text("src/one.inc", "db N");
    test_write_text("src/sub/two.inc", "db N");
    test_write_text("lib/one.inc", "never read");
    test_write_text("lib/empty.inc", "");
    test_write_text("lib/data", "abcd");
    assert_succeeded(VGSASM("src/main.asm", "-I", "lib", "-d", "N=3"));
    assert_bytes("main.bin", "03036263");
    assert_contains(VGSASM("src/main.asm", "-I", "lib", "-d", "N=5").err, "from 1 to 3, not 4");
    CHECK_REFUSALS({"#include \"src/One.inc\"", "did you mean \"one.inc\"?"});
}

TEST(the_sdk_is_found_from_a_built_and_from_an_installed_program)
{
    test_write_text("a.asm", "#include \"../../lib/z80/init.asm\"\nmain:");
    assert_succeeded(VGSASM("a.asm"));
    assert_bytes("a.bin", "310000c30600");

    ZilchBytes program = test_read(ZILCH_PROGRAM);
    test_write("prefix/bin/zilch", program.data, program.size);
    assert_int_equal(chmod("prefix/bin/zilch", 0755), 0);
    test_write_text("prefix/share/zilch/sdk/asm/init.asm", "db 42");
    assert_succeeded(test_run(WORDS("prefix/bin/zilch", "vgsasm", "a.asm")));
    assert_bytes("a.bin", "2a");
}

TEST(the_listing_and_the_symbols)
{
    test_write_text("50% done.inc",
                    "#macro stop() {\n    halt\n}\nstruct G $C000 { n ds.w 1 }\nenum N { q = -1 }\n");
    test_write_text("a.asm", "#include \"50% done.inc\"\nmain: ld hl, \"Hi\"\n@again\n    stop()\n"
                             "#section S\n    db 1,2,3,4,5,6,7,8,9\n#endsection\n");
    Run run = VGSASM("a.asm", "-v", "--listing", "a.lst", "--symbols", "a.sym");
    assert_succeeded(run);
    assert_string_equal(run.out, test_read_text("a.lst"));
    assert_string_equal(run.out, "; a.asm\n"
                                 "00:0000 21 04 00                     2  main: ld hl, \"Hi\"\n"
                                 "00:0003                              3  @again\n"
                                 "00:0003                              4      stop()\n"
                                 "; 50% done.inc\n"
                                 "00:0003 76                           2+     halt\n"
                                 "; a.asm\n"
                                 "01:6000 01 02 03 04 05 06 07 08      6      db 1,2,3,4,5,6,7,8,9\n"
                                 "01:6008 09\n"
                                 "00:0004 48 69 00                     2  \"Hi\"\n");
    assert_string_equal(test_read_text("a.sym"), "zilch-symbols 1\n"
                                                 "file 0 a.asm\n"
                                                 "file 1 50%25 done.inc\n"
                                                 "section 00:0000 7 -\n"
                                                 "section 01:6000 9 S\n"
                                                 "struct C000 2 1:4 G\n"
                                                 "struct C000 2 1:4 G.n\n"
                                                 "constant -1 1:5 N.q\n"
                                                 "label 00:0000 0:2 main\n"
                                                 "label 00:0003 0:3 again@main\n"
                                                 "label 01:6000 0:5 S\n"
                                                 "code 00:0000 3 0:2 0\n"
                                                 "macro 00:0003 1 0:4 0\n"
                                                 "code 00:0003 1 1:2 1\n"
                                                 "data 01:6000 9 0:6 0\n"
                                                 "data 00:0004 3 0:2 0\n");
}
