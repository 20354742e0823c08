// Every command, against a kill, a full disk, a read-only folder, and an output that is one of its inputs.
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "tests/support/folders.h"
#include "tests/support/games.h"
#include "tests/support/hardships.h"

#define RUN_GAME "game.pkg --frames 3 --input play.txt"
#define RUN_PROJECT "p --headless --frames 3"

enum { LITTLE_ROOM = 1 };  // bytes

typedef struct Use {
    const char *words;   // with @ for the output; "<WORD" types that word and the output
    const char *output;  // NULL if it writes no file, or none but in a project's build folder
    const char *inputs;  // that the output might be made to name
    const char *needs;   // a program, or NULL
    bool wants_new;      // it refuses an output that is there already
} Use;

static const Use uses[] = {
    {"bmp2chr picture @ out.pal", "out.chr", "picture", NULL, false},
    {"bmp2chr picture out.chr @", "out.pal", "picture", NULL, false},
    {"build p", NULL, "", NULL, false},
    {"bundle game.pkg --target linux -o @", "out", "game.pkg", TEST_BUILD_DIR "/players/linux", false},
    {"bundle p --target linux -o @", "out", "p/assets/data/table p/build/game.pkg",
     TEST_BUILD_DIR "/players/linux", false},
    {"completion bash", NULL, "", NULL, false},
    {"csv2bin map @ --attributes out.attr", "out.bin", "map", NULL, false},
    {"csv2bin map out.bin --attributes @", "out.attr", "map", NULL, false},
    {"debug game.pkg --headless --input play.txt <screenshot", "out.png", "game.pkg play.txt", NULL, false},
    {"info game.pkg --unpack @", "out", "", NULL, true},
    {"kit @", "out", "", "sdcc", false},
    {"layout layout.json -o @", "out", "", NULL, false},
    {"makebgm @ song", "out.dat", "song", NULL, false},
    {"makepkg -o @ -r bank -b song -s sound", "out.pkg", "bank song sound", NULL, false},
    {"makerom @ picture bank", "out.rom", "picture bank", NULL, false},
    {"makese @ sound", "out.dat", "sound", NULL, false},
    {"manpage", NULL, "", NULL, false},
    {"new @ --lang asm", "out", "", NULL, true},
    {"profile " RUN_GAME " --flame @", "out.txt", "game.pkg play.txt", NULL, false},
    {"run " RUN_GAME " --headless --save-state @", "out.state", "game.pkg play.txt", NULL, false},
    {"run " RUN_GAME " --headless --save-dir @", "out", "", NULL, false},
    {"run " RUN_PROJECT " --wav @", "out.wav", "p/zilch.json p/src/part p/assets/data/table p/build/game.pkg",
     NULL, false},
    {"sdcc -- --version", NULL, "", "sdcc", false},  // the files are SDCC's own
    {"test p --update", "p/tests/a.3.png", "", NULL, true},
    {"vgs0 " RUN_GAME " --headless --screenshot @", "out.png", "game.pkg play.txt", NULL, false},
    {"vgsasm program -o @ --symbols out.sym", "out.bin", "program included bank", NULL, false},
    {"vgsasm program -o out.bin --listing @", "out.lst", "program included bank", NULL, false},
    {"vgsmml tune @", "out.bgm", "tune", NULL, false},
    {"vgsplay tune --seconds 1 --wav @", "out.wav", "tune", NULL, false},
    {"watch --help", NULL, "", NULL, false},  // it is `build` and `run`, over and over
    {"world picture -o @", "out.pkg", "picture", NULL, false},
    {"yychr patterns.nes @", "out.chr", "patterns.nes", NULL, false},
};

// ---- The folder "work", where the commands run

static void copy_in(const char *source, const char *to)
{
    ZilchBytes file = test_read(test_source_path(source));
    test_write(to, file.data, file.size);
}

// The inputs have no endings, so that it is not their names that protect them.
static void set_up(void)
{
    static const uint8_t bank[ZILCH_BANK_SIZE];
    assert_true(mkdir("work", 0777) == 0 && chdir("work") == 0 && mkdir("folder", 0777) == 0);
    copy_in("tests/data/assets/ref.png", "picture");
    copy_in("tests/data/assets/ref.csv", "map");
    copy_in("tests/data/assets/ref.wav", "sound");
    copy_in("sdk/templates/badge/common/assets/font.nes", "patterns.nes");
    test_write("bank", bank, sizeof bank);
    test_write_text("layout.json", "{\"format\": 1, \"memories\": [{\"name\": \"oam\", \"preset\": \"oam\", "
                                   "\"regions\": [{\"name\": \"a\", \"size\": 1}]}]}");
    test_write_text("program", "#include \"included\"\n#binary \"bank\"\n");
    test_write_text("included", "halt\n");
    test_write_text("tune", "Ch0 c d e\n");
    test_write_text("play.txt", "1 a\n");
    // It saves 256 bytes, different from those that it finds.
    test_write_game("game.pkg", CODE(LD_BC(0xC000), LD_HL(256), IN_A(0xDA), LOAD_A(0xC000), INC_A,
                                     STORE_A(0xC000), OUT_A(0xDA), HALT));
    test_write_text("p/zilch.json", "{\"format\": 1}");
    test_write_text("p/src/main.asm", "#include \"part\"\n");
    test_write_text("p/src/part", "halt\n");
    test_write_text("p/assets/data/table", "123");
    test_write_text("p/tests/a.test", "3 expect picture\n");
    assert_succeeded(ZILCH("vgsmml", "tune", "song"));
    assert_succeeded(ZILCH("build", "p"));
}

static Buffer listing;

static int list_file(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)place;
    if (kind == FTW_F && !strstr(path, "/.zilch-part-")) {
        ZilchBytes file = test_read(path);
        buffer_printf(&listing, "%s %08X\n", path, test_crc32(file.data, file.size));
    }
    return 0;
}

// A line for each file, with its checksum. What a killed command leaves hidden is not among them.
static const char *files_now(void)
{
    nftw(".", list_file, 8, FTW_PHYS);
    const char *text = test_format("%s", buffer_text(&listing));
    buffer_free(&listing);
    return text;
}

// Each line of `some` is among `all`.
static void assert_among(const char *some, const char *all, const Use *use)
{
    for (Span rest = span_of(some), line; span_take_line(&rest, &line);) {
        if (!strstr(all, test_format("%.*s\n", SPAN_ARGS(line)))) {
            fail_msg("`zilch %s` changed %.*s", use->words, SPAN_ARGS(line));
        }
    }
}

static void assert_unchanged(const char *before, const Use *use)
{
    const char *now = files_now();
    assert_among(before, now, use);
    assert_among(now, before, use);
}

static void set_folder_mode(const char *mode)
{
    assert_succeeded(test_run(WORDS("find", ".", "-type", "d", "-exec", "chmod", mode, "{}", "+")));
}

// ---- Running

static bool can_run(const Use *use)
{
    return !use->needs || test_run(WORDS("sh", "-c", "command -v \"$0\"", use->needs)).status == 0;
}

static pid_t start(const Use *use, const char *output)
{
    const char *words[20] = {"sh", "-c", "exec \"$@\"", "sh", ZILCH_PROGRAM};
    size_t count = 5;
    for (Span rest = span_of(use->words), word; span_take_word(&rest, " ", &word);) {
        if (span_starts(word, "<")) {
            words[2] = test_format("exec \"$@\" <<END\n%.*s %s\nEND", SPAN_ARGS(span_after(word, 1)), output);
        } else {
            words[count++] = span_equals(word, "@") ? output : test_format("%.*s", SPAN_ARGS(word));
        }
    }
    return test_start(words);
}

static void remove_outputs(void)
{
    assert_succeeded(test_run(WORDS("sh", "-c", "rm -rf out out.* p/tests/*.png")));
}

// The first from `use` on that this machine can run, or NULL.
static const Use *runnable(const Use *use)
{
    while (use < uses + COUNT_OF(uses) && !can_run(use)) {
        use++;
    }
    return use < uses + COUNT_OF(uses) ? use : NULL;
}

TEST(every_use_can_be_tried)
{
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        test_need_program(uses[i].needs ? uses[i].needs : "sh");
    }
}

TEST(the_table_has_every_command)
{
    const char *help = ZILCH("--help").out;
    size_t count = 0;
    Span rest = span_of(strstr(help, "Commands:\n") + strlen("Commands:\n")), line, name;
    for (; span_take_line(&rest, &line) && span_take_word(&line, " ", &name); count++) {
        bool found = false;
        for (size_t i = 0; i < COUNT_OF(uses); i++) {
            found |=
                span_equals(span_before(span_of(uses[i].words), ' '), test_format("%.*s", SPAN_ARGS(name)));
        }
        if (!found) {
            fail_msg("add `zilch %.*s` to the table", SPAN_ARGS(name));
        }
    }
    assert_true(count > 20);
}

TEST(no_output_replaces_an_input_by_any_spelling)
{
    set_up();
    for (const Use *use = runnable(uses); use; use = runnable(use + 1)) {
        for (Span rest = span_of(use->inputs), word; span_take_word(&rest, " ", &word);) {
            const char *input = test_format("%.*s", SPAN_ARGS(word)), *ending = path_extension(use->output);
            const char *spellings[] = {test_format("folder/../%s", input), test_format("soft%s", ending),
                                       test_format("hard%s", ending)};
            assert_true(symlink(input, spellings[1]) == 0 && link(input, spellings[2]) == 0);
            const char *before = files_now();
            for (size_t i = 0; i < COUNT_OF(spellings); i++) {
                Run run = test_finish(start(use, spellings[i]));
                if (!strstr(run.err, "overwrit") && !strstr(run.err, "a package's name")) {
                    fail_msg("`zilch %s` took %s for %s: %s", use->words, spellings[i], input, run.err);
                }
            }
            assert_unchanged(before, use);
            assert_true(unlink(spellings[1]) == 0 && unlink(spellings[2]) == 0);
        }
    }
}

// Each file is then old or new.
static void try_killing(const Use *use)
{
    remove_outputs();
    const char *sources = files_now();
    double began = clock_seconds();
    assert_succeeded(test_finish(start(use, use->output)));
    double seconds = clock_seconds() - began;
    assert_true(!use->output || file_exists(use->output));
    const char *whole = files_now();
    bool starts_afresh = use->wants_new || strstr(use->words, "--save-dir");  // or a second run would differ
    if (starts_afresh) {
        remove_outputs();
    }
    pid_t process = start(use, use->output);
    test_pause_microseconds((unsigned)(seconds * 700000));
    kill(process, SIGKILL);
    test_finish(process);
    const char *now = files_now();
    assert_among(starts_afresh ? sources : whole, now, use);
    assert_among(now, whole, use);
}

TEST(a_kill_a_full_disk_or_a_read_only_folder_loses_nothing)
{
    test_obey_permissions();
    set_up();
    for (const Use *use = runnable(uses); use; use = runnable(use + 1)) {
        try_killing(use);
        if (use->wants_new) {
            remove_outputs();
        }
        const char *before = files_now();
        set_folder_mode("a-w");
        Run read_only = test_finish(start(use, use->output));
        set_folder_mode("u+w");
        assert_unchanged(before, use);

        test_limit_file_size(LITTLE_ROOM);
        pid_t process = start(use, use->output);
        test_limit_file_size(SIZE_MAX);
        Run full = test_finish(process);
        assert_unchanged(before, use);
        bool goes_on = strchr(use->words, '<');  // to the next line that is typed
        if (use->output && !goes_on && (read_only.status == 0 || full.status == 0)) {
            fail_msg("`zilch %s` did not say that it failed", use->words);
        }
        assert_false(use->wants_new && test_count_entries(use->output) > 0);
    }
}

// ---- Projects

TEST(a_failed_build_leaves_the_game_with_its_own_symbols)
{
    static const char *const mains[][3] = {
        {"p/src/main.asm", "old: halt\n", "nop\nnew: halt\n"},
        {"p/src/main.c", "void main(void) {}\n", "char new;\nvoid main(void) { new++; }\n"}};
    static const uint8_t filler[1000000];
    test_write_text("p/zilch.json", "{\"format\": 1}");
    test_write("p/assets/filler.bin", filler, sizeof filler);
    for (size_t i = 0; i < COUNT_OF(mains); i++) {
        if (i > 0) {
            test_need_program("sdcc");
        }
        const char *const sums[] = {"sh", "-c", "cksum p/build/game.*", NULL};
        test_write_text(mains[i][0], mains[i][1]);
        assert_succeeded(ZILCH("build", "p"));
        const char *before = test_run(sums).out;
        test_write_text(mains[i][0], mains[i][2]);
        test_limit_file_size(sizeof filler / 2);  // which only the package passes
        assert_refused(ZILCH("build", "p"), "game.pkg: error: cannot write");
        test_end_hardships();
        assert_string_equal(test_run(sums).out, before);
        assert_succeeded(ZILCH("build", "p"));
        assert_contains(test_read_text("p/build/game.sym"), " new\n");
        assert_int_equal(remove(mains[i][0]), 0);
    }
    test_write_text(mains[0][0], mains[0][1]);
    assert_succeeded(ZILCH("build", "p"));
    assert_false(file_exists("p/build/game.cdb"));
}

TEST(a_build_does_not_write_over_what_it_reads)
{
    test_write_text("p/zilch.json", "{\"format\": 1}");
    test_write_text("p/src/main.asm", "halt\n");
    assert_true(folder_make("p/build") && symlink("../src/main.asm", "p/build/game.sym") == 0);
    assert_refused(ZILCH("build", "p"), "main.asm: error: the build reads this file");
    assert_string_equal(test_read_text("p/src/main.asm"), "halt\n");
}

TEST(new_leaves_a_whole_project_or_none)
{
    test_obey_permissions();
    test_write_text("old/notes", "mine");
    test_limit_file_size(2000);  // the first few files fit
    assert_refused(ZILCH("new", "fresh"), "cannot write");
    assert_refused(ZILCH("new", "old"), "cannot write");
    test_limit_file_size(SIZE_MAX);
    assert_int_equal(mkdir("old/.vscode", 0555), 0);
    assert_refused(ZILCH("new", "old"), "old/.vscode: error");
    assert_false(file_exists("fresh"));
    assert_int_equal(test_count_entries("old"), 2);

    assert_int_equal(chmod("old/.vscode", 0755), 0);
    test_write_text("old/.zilch-part-2147483647-0/src/main.c", "from a command that was killed");
    assert_succeeded(ZILCH("new", "old/"));
    assert_true(file_exists("old/.vscode/tasks.json") && !file_exists("old/.zilch-part-2147483647-0"));
    assert_refused(ZILCH("new", "absent/../old"), "already exists");
}
