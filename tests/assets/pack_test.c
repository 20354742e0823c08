// makerom, makebgm, makepkg and info, and what all the asset tools promise about files.
#include "tests/assets/helpers.h"

enum { BANK = ZILCH_BANK_SIZE, MIB = 1 << 20 };

#define TEXT(literal) ((ZilchBytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static const char *filled(const char *path, uint8_t value, size_t size)
{
    Buffer content = {0};
    buffer_fill(&content, value, size);
    return saved(path, kept(content));
}

// A song of no length for the SN76489.
static ZilchBytes vgm_song(void)
{
    static const uint8_t song[0x41] = {'V',  'g',         'm',  ' ',  0x3D,         [8] = 0x01,
                                       0x01, [12] = 0x99, 0x9E, 0x36, [0x40] = 0x66};
    return (ZilchBytes){song, sizeof song};
}

static Run run_with_copies(const char *tool, const char *input, size_t count)
{
    const char **words = test_keep(memory_new(count + 4, sizeof *words));
    words[0] = ZILCH_PROGRAM;
    words[1] = tool;
    words[2] = test_format("out-%zu", count);
    for (size_t i = 0; i < count; i++) {
        words[3 + i] = input;
    }
    return test_run(words);
}

TEST(makerom_pads_each_input_to_whole_banks)
{
    assert_quiet(
        ZILCH("makerom", "game.rom", filled("a", 1, 1), filled("b", 2, BANK), filled("c", 3, BANK + 1)));
    Buffer rom = {0};
    buffer_fill(&rom, 1, 1);
    buffer_fill(&rom, 0, BANK - 1);
    buffer_fill(&rom, 2, BANK);
    buffer_fill(&rom, 3, BANK + 1);
    buffer_fill(&rom, 0, BANK - 1);
    assert_file("game.rom", kept(rom));
}

TEST(makerom_names_an_empty_or_missing_input)
{
    assert_refused(ZILCH("makerom", "game.rom", filled("a", 1, 1), filled("b", 0, 0)),
                   "b: error: the file is empty");
    assert_refused(ZILCH("makerom", "game.rom", "a", "missing"), "missing: error:");
    assert_false(file_exists("game.rom"));
}

TEST(the_257th_bank_song_or_effect_is_refused)
{
    const char *const cases[][2] = {{"makerom", filled("part", 1, 1)},
                                    {"makebgm", saved("song", vgm_song())},
                                    {"makese", sample("ref.wav")}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_quiet(run_with_copies(cases[i][0], cases[i][1], 256));
        assert_refused(run_with_copies(cases[i][0], cases[i][1], 257), "the limit is 256");
        assert_false(file_exists("out-257"));
    }
}

TEST(roms_of_1_and_of_256_banks_run)
{
    const char *program = saved("program", BYTES(0x18, 0xFE));  // jr $
    for (size_t banks = 1; banks <= 256; banks += 255) {
        assert_quiet(run_with_copies("makerom", program, banks));
        assert_quiet(ZILCH("makepkg", "-o", "game.pkg", "-r", test_format("out-%zu", banks)));
        assert_succeeded(ZILCH("run", "game.pkg", "--headless", "--frames", "2"));
    }
}

TEST(makebgm_packs_any_file_and_warns_of_one_that_cannot_play)
{
    Run run = ZILCH("makebgm", "bgm.dat", saved("tune.mml", TEXT("cde")), filled("empty", 0, 0));
    assert_remarks(run, "tune.mml: warning: this song will be silent");
    assert_remarks(run, "zilch vgsmml");
    assert_remarks(run, "empty: warning:");
    assert_file("bgm.dat", TEXT("VGS0BGM\0\2\0\0\0\3\0\0\0\0\0\0\0cde"));
}

TEST(makebgm_warns_of_a_vgm_that_is_cut_short)
{
    Buffer song = {0};
    buffer_append(&song, vgm_song().data, vgm_song().size);
    write_le32(song.data + 4, (uint32_t)song.size - 4);
    assert_quiet(ZILCH("makebgm", "bgm.dat", saved("whole.vgm", buffer_bytes(&song))));
    write_le32(song.data + 4, (uint32_t)song.size - 3);
    assert_remarks(ZILCH("makebgm", "bgm.dat", saved("cut.vgm", kept(song))), "may break off");
}

TEST(makebgm_inflates_a_vgz)
{
    ZilchBytes packed = deflated(vgm_song(), true);
    assert_quiet(ZILCH("makebgm", "plain.dat", saved("song.vgm", vgm_song())));
    assert_quiet(ZILCH("makebgm", "bgm.dat", saved("song.vgz", packed)));
    assert_file("bgm.dat", test_read("plain.dat"));
    packed.size -= 9;
    assert_refused(ZILCH("makebgm", "bgm.dat", saved("song.vgz", packed)), "cut short");
}

TEST(makepkg_writes_three_sections_whatever_the_order_of_its_options)
{
    Run run = ZILCH("makepkg", "-Sounds", saved("s", TEXT("S")), "-r", "overruled", "-ROM",
                    saved("r", TEXT("RR")), "-o", "game.pkg");
    assert_file("game.pkg", TEXT("VGS0PKG\0\2\0\0\0RR\0\0\0\0\1\0\0\0S"));
    assert_remarks(run, "r: warning: the game will not start");
    assert_remarks(run, "s: warning: the game will have no effects");
    assert_refused(ZILCH("makepkg", "-o", "game.pkg"), "needs both -o and -r");
    assert_refused(ZILCH("makepkg", "-o", "game.pkg", "-r", "r", "word"), "word");
}

TEST(a_package_over_16_mib_is_refused_with_its_sizes)
{
    size_t room = 16 * MIB - 20 - BANK;
    assert_succeeded(
        ZILCH("makepkg", "-o", "full.pkg", "-r", filled("rom", 0, BANK), "-s", filled("se", 0, room)));
    assert_int_equal(test_read("full.pkg").size, 16 * MIB);
    assert_refused(ZILCH("makepkg", "-o", "over.pkg", "-r", "rom", "-s", "se", "-b", filled("bgm", 0, 1)),
                   test_format("the ROM has 8192 bytes, the music 1 and the effects %zu", room));
    assert_refused(ZILCH("makepkg", "-o", "over.pkg", "-r", filled("rom", 0, 257 * BANK)), "257 banks");
    assert_false(file_exists("over.pkg"));
}

static void make_game(void)
{
    assert_quiet(ZILCH("makerom", "game.rom", filled("a", 1, 1234), filled("b", 1, 77)));
    assert_quiet(ZILCH("makebgm", "bgm.dat", saved("song", vgm_song())));
    assert_quiet(ZILCH("makese", "se.dat", sample("ref.wav"), sample("wav-stereo.wav")));
    assert_quiet(ZILCH("makepkg", "-o", "game.pkg", "-r", "game.rom", "-b", "bgm.dat", "-s", "se.dat"));
}

TEST(info_lists_banks_songs_and_effects)
{
    make_game();
    Run run = ZILCH("info", "game.pkg");
    assert_quiet(run);
    assert_contains(run.out, "ROM: 2 banks, 16384 bytes");
    assert_contains(run.out, " 1234    77\n");
    assert_contains(run.out, "Music: 1 song, 81 bytes\n    0       65 bytes  VGM");
    assert_contains(run.out, "    1     7056 bytes  0.08 s");
    assert_contains(ZILCH("info", "se.dat").out, "Effects: 2 effects");
}

TEST(info_unpacks_what_was_packed_and_replaces_nothing)
{
    make_game();
    assert_remarks(ZILCH("info", "game.pkg", "--unpack", "my parts"), "unpacked 6 files");
    assert_file("my parts/game.rom", test_read("game.rom"));
    assert_file("my parts/bgm.dat", test_read("bgm.dat"));
    assert_file("my parts/song-000.vgm", vgm_song());
    assert_file("my parts/effect-001.wav", test_read(sample("ref.wav")));
    test_write_text("work/effect-001.wav", "mine");
    assert_refused(ZILCH("info", "game.pkg", "--unpack", "work"), "would overwrite");
    assert_string_equal(test_read_text("work/effect-001.wav"), "mine");
    assert_false(file_exists("work/game.rom"));
}

TEST(info_tells_of_damage)
{
    make_game();
    assert_remarks(ZILCH("info", saved("cut.dat", (ZilchBytes){test_read("se.dat").data, 8000})),
                   "finds only 1 of them");
    assert_refused(ZILCH("info", saved("cut.pkg", (ZilchBytes){test_read("game.pkg").data, 8000})),
                   "truncated");
    assert_refused(ZILCH("info", "game.rom"), "not a VGS-Zero package");
}

TEST(no_tool_overwrites_an_input_or_a_source_given_in_the_wrong_place)
{
    test_write_text("in", "1");
    const char *const tools[] = {"bmp2chr", "csv2bin", "makerom", "makebgm", "makese"};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        assert_refused(ZILCH(tools[i], "in", "./in"), "would overwrite an input");
        assert_refused(ZILCH(tools[i], filled("a.PNG", 1, 1), filled("b.wav", 1, 1)), "would be overwritten");
    }
    assert_refused(ZILCH("makepkg", "-o", "in", "-r", "in"), "would overwrite an input");
    assert_string_equal(test_read_text("in"), "1");
}

TEST(no_tool_writes_over_a_source_of_another_kind_than_its_output)
{
    test_write_text("a.mml", "Ch0 c");
    test_write_text("a.asm", "nop");
    test_write_text("a.csv", "1");
    const char *const kept[] = {"b.mml", "b.asm", "b.c", "b.tmx"};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        test_write_text(kept[i], "mine");
        const Run runs[] = {
            ZILCH("vgsmml", "a.mml", kept[i]),
            ZILCH("vgsplay", "--seconds", "1", "--wav", kept[i], "a.mml"),
            ZILCH("vgsasm", "-o", kept[i], "a.asm"),
            ZILCH("vgsasm", "--listing", kept[i], "a.asm"),
            ZILCH("csv2bin", "a.csv", "a.bin", "--attributes", kept[i]),
            ZILCH("makerom", kept[i], "a.asm"),
            ZILCH("makepkg", "-o", kept[i], "-r", "a.asm"),
        };
        for (size_t k = 0; k < COUNT_OF(runs); k++) {
            assert_int_not_equal(runs[k].status, 0);
            assert_contains(runs[k].err, "would be overwritten");
        }
        assert_string_equal(test_read_text(kept[i]), "mine");
    }
}

TEST(a_second_build_replaces_the_outputs_of_the_first)
{
    test_write_text("a.mml", "Ch0 c");
    for (int build = 0; build < 2; build++) {
        assert_succeeded(ZILCH("vgsmml", "a.mml", "a.bgm"));
        assert_succeeded(ZILCH("vgsplay", "--seconds", ".1", "--wav", "a.wav", "a.bgm"));
        assert_succeeded(ZILCH("makebgm", "all.bgm", "a.bgm"));
        assert_succeeded(ZILCH("makese", "all.wav", "a.wav"));
    }
}

TEST(info_reads_a_pipe)
{
    make_game();
    Run run = test_run(WORDS("sh", "-c", "cat game.pkg | \"$0\" info /dev/stdin", (ZILCH_PROGRAM)));
    assert_succeeded(run);
    assert_contains(run.out, "Effects: 2 effects");
}

TEST(the_tools_answer_to_their_own_names)
{
    const char *const tools[] = {"bmp2chr", "csv2bin", "makerom", "makebgm", "makese", "makepkg"};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        Run run = test_run(WORDS(test_format("%s/%s", TEST_BUILD_DIR, tools[i])));
        assert_int_equal(run.status, 1);
        assert_contains(run.err, test_format("usage: zilch %s", tools[i]));
    }
}
