// The commands on the OLED board, as a user runs them.

#include "base/file.h"
#include "tests/oled/wires.h"
#include "tools/debug/wire_log.h"

#define RUN(rom, frames, ...) \
    ZILCH("run", rom, "--machine", "oled", "--headless", "--frames", frames, __VA_ARGS__)

static void write_wires(const char *path, const char *words)
{
    ZilchBytes image = wires_program(wires_of(words));
    test_write(path, image.data, image.size);
}

static void make_project(void)
{
    test_write_text("p/zilch.json", "{\"format\": 1, \"machine\": \"oled\"}");
    test_write_text("p/src/main.asm", test_read_text(test_source_path("tests/data/oled/counter.asm")));
}

// Changes the source's set-up so that it leaves the charge pump off.
static void break_project(void)
{
    char *source = test_keep(string_format("%s", test_read_text("p/src/main.asm")));
    strstr(source, "$8D, $14")[7] = '0';
    test_write_text("p/src/main.asm", source);
}

static Run debug_with(const char *words, const char *input)
{
    test_write_text("input.txt", input);
    return test_run(WORDS("sh", "-c", test_format("exec \"$0\" debug %s < input.txt", words), ZILCH_PROGRAM));
}

TEST(every_form_of_a_rom_gives_the_same_frames)
{
    assert_succeeded(ZILCH("vgsasm", test_source_path("tests/data/oled/counter.asm"), "-o", "counter.bin"));
    Run binary = RUN("counter.bin", "20", "--frame-log", "-");
    assert_succeeded(binary);
    assert_string_equal(binary.err, "");
    assert_string_equal(RUN(COUNTER, "20", "--frame-log", "-").out, binary.out);
    assert_string_equal(
        RUN(test_source_path("tests/data/oled/counter-array.txt"), "20", "--frame-log", "-").out, binary.out);
    make_project();
    assert_string_equal(ZILCH("run", "p", "--headless", "--frames", "20", "--frame-log", "-").out,
                        binary.out);
}

TEST(the_log_and_the_pictures_are_of_128_by_64_pixels)
{
    write_wires("dot.bin", SET_UP "S 78 40 00 04 P");
    Run run = RUN("dot.bin", "2", "--frame-log", "-", "--screenshot", "last.png", "--animation", "all.png");
    uint8_t pixels[ZILCH_OLED_HEIGHT][ZILCH_OLED_WIDTH][2] = {[2][1] = {0xFF, 0x7F}};
    assert_contains(run.out, test_format("2 %08x\n", test_crc32(pixels, sizeof pixels)));
    for (int i = 0; i < 2; i++) {
        assert_memory_equal(test_read(i ? "all.png" : "last.png").data + 12, "IHDR\0\0\0\x80\0\0\0\x40", 12);
    }
}

TEST(a_run_goes_on_from_a_state_and_replays_from_its_record)
{
    test_write_text("in.txt", "3 a\n4\n");
    const char *whole = RUN(COUNTER, "12", "--input", "in.txt", "--frame-log", "-").out;
    assert_string_not_equal(RUN(COUNTER, "12", "--frame-log", "-").out, whole);
    assert_succeeded(RUN(COUNTER, "7", "--input", "in.txt", "--save-state", "7.state"));
    const char *const states[] = {"7.state", test_source_path("tests/data/oled/v1-counter-7.state")};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        Run rest = RUN(COUNTER, "5", "--load-state", states[i], "--frame-log", "-", "--record", "pad.txt");
        assert_string_equal(rest.out, strstr(whole, "\n8 ") + 1);
        assert_string_equal(RUN(COUNTER, "12", "--input", "pad.txt", "--frame-log", "-").out, whole);
    }
    assert_refused(RUN(COUNTER, "1", "--load-state", "7.state", "--machine", "oled-32k"), "another game");
    assert_refused(RUN(COUNTER, "1", "--load-state", test_source_path("tests/data/states/v1-saving-6.state")),
                   "another game");
}

TEST(mistaken_files_and_options_are_refused_with_the_remedy)
{
    write_wires("big.bin", SET_UP "S 78 40 FF*40 P");
    assert_refused(RUN("big.bin", "9", "--screenshot", "a.png"), "oled-32k");
    assert_false(file_exists("a.png"));
    assert_succeeded(RUN("big.bin", "9", "--machine", "oled-32k"));
    uint8_t padded[32768] = {0x76};
    test_write("padded.bin", padded, sizeof padded);
    assert_refused(RUN("padded.bin", "1", "--noise"), "padding");
    test_write("empty.bin", "", 0);
    assert_refused(RUN("empty.bin", "1", "--noise"), "empty");

    const char *package = test_source_path("tests/data/states/saving.pkg");
    assert_refused(RUN(package, "1", "--noise"), "a game for the console");
    assert_refused(ZILCH("run", COUNTER, "--headless", "--frames", "1"), "add --machine oled");
    assert_refused(ZILCH("run", package, "--headless", "--frames", "1", "--vcd", "a.vcd"),
                   "--vcd is for the OLED board");
    assert_refused(RUN(COUNTER, "1", "--wav", "a.wav"), "--wav is for the console");
    assert_refused(RUN(COUNTER, "1", "--machine", "lcd"), "console, oled or oled-32k");
    assert_refused(RUN(COUNTER, "1", "--display-address", "0x3E"), "0x3C or 0x3D");
    assert_refused(RUN("big.bin", "1", "--machine", "oled-32k", "--i2c", "big.bin"), "overwrite");
    make_project();
    assert_refused(ZILCH("run", "p", "--machine", "console"), "not for the machine console");
    assert_refused(RUN("p", "1", "--i2c", "p/zilch.json"), "overwrite");
    assert_refused(RUN("p/build/game.bin", "1", "--vcd", "p/build/game.sym"), "overwrite an input");
}

TEST(a_game_boy_project_is_built_but_not_run)
{
    test_need_program("sdcc");
    test_write_text("p/zilch.json", "{\"format\": 1, \"machine\": \"gbc\"}");
    test_write_text("p/src/main.c", "void main(void) {}\n");
    const char *const *commands = WORDS("run", "debug", "profile");
    for (; *commands; commands++) {
        Run run = ZILCH(*commands, "p");
        assert_refused(run, "p/build/game.gbc: error: this is a Game Boy Color game");
        assert_contains(run.err, "mGBA or SameBoy");
    }
    assert_refused(ZILCH("test", "p"), "it builds, but no test was run");
    assert_refused(ZILCH("run", "p/build/game.gbc"), "this is a Game Boy cartridge");
}

TEST(a_run_that_a_full_disk_ends_is_not_blamed_for_its_blank_display)
{
    write_wires("a.bin", "S 78 00 E3*300 8D 14 AF A5 P");
    Run run = RUN("a.bin", "30", "--machine", "oled-32k", "--vcd", "/dev/full");
    assert_refused(run, "cannot write");
    assert_null(strstr(run.err, "blank"));
}

TEST(the_strap_moves_the_address)
{
    write_wires("a.bin", "S 7A 00 8D 14 AF A5 P");
    assert_string_equal(RUN("a.bin", "2", "--display-address", "0x3d").err, "");
    assert_string_equal(RUN("a.bin", "2", "--display-address", "$7A").err, "");
    assert_contains(RUN("a.bin", "2", "--display-address", "3C").err, "wrong address");
}

#define TRAFFIC "S 78 00 21 05 P S 78 80 09 C0 FF S 3C 00 P S 78 40 01 02 :101 P S 78 00 B3"

TEST(transfers_are_decoded)
{
    write_wires("a.bin", TRAFFIC);
    assert_string_equal(RUN("a.bin", "2", "--i2c", "-").out,
                        "frame 1, T-state 110, $000F: START 78 00 21 05 STOP\n"
                        "frame 1, T-state 5582, $000F: START 78 80 09 C0 FF\n"
                        "    21 05 09   columns 5 to 9\n"
                        "    1 byte of data\n"
                        "frame 1, T-state 12206, $000F: START 3C 00 STOP\n"
                        "    nothing answers a write to address $1E\n"
                        "frame 1, T-state 15086, $000F: START 78 40 01 02 (3 bits dropped) STOP\n"
                        "    2 bytes of data\n"
                        "frame 1, T-state 20990, $000F: START 78 00 B3 ...\n"
                        "    B3         page 3\n");
}

// The last word of each thing that sigrok finds in a.vcd.
static const char *decode_with_sigrok(void)
{
    test_need_program("sigrok-cli");
    Run run = test_run(WORDS("sigrok-cli", "-I", "vcd", "-i", "a.vcd", "-P", "i2c:scl=SCL:sda=SDA", "-A",
                             "i2c=start:repeat-start:stop:ack:nack:address-write:data-write"));
    assert_succeeded(run);
    const char *last_words = "";
    for (Span rest = span_of(run.out), line, word = {0}; span_take_line(&rest, &line);) {
        while (span_take_word(&line, " ", &word) && line.length > 0) {
        }
        last_words =
            span_is(word, "Write") ? last_words : test_format("%s%.*s ", last_words, SPAN_ARGS(word));
    }
    return last_words;
}

TEST(sigrok_decodes_the_vcd_file_alike)
{
    write_wires("a.bin", TRAFFIC);
    assert_succeeded(RUN("a.bin", "2", "--vcd", "a.vcd"));
    assert_string_equal(decode_with_sigrok(),
                        "Start 3C ACK 00 ACK 21 ACK 05 ACK Stop Start 3C ACK 80 ACK 09 ACK C0 ACK FF ACK "
                        "repeat 1E NACK 00 NACK Stop Start 3C ACK 40 ACK 01 ACK 02 ACK Stop "
                        "Start 3C ACK 00 ACK B3 ACK ");
    // The first START is in the OUT that ends 121 T-states after reset.
    assert_contains(test_read_text("a.vcd"), "$timescale 1 us $end");
    assert_contains(test_read_text("a.vcd"), "\n#89\n0\"\n");
}

typedef struct Records {
    TransferLog log;
    WireDump dump;
} Records;

static void record(void *context, const ZilchOledEvent *event)
{
    Records *records = context;
    transfer_log_hear(&records->log, 1, event);
    wire_dump_hear(&records->dump, event);
}

TEST(a_jump_in_time_joins_no_two_transfers)
{
    // What is heard of each stretch of time, after what is not.
    static const char *const stretches[][2] = {
        {"", "S 78 40 01 :101"}, {"S 78 40 :1", ":1111111 :1 77 P S :0111"}, {"", "S 78 40 02 P"}};
    Records records = {0};
    wire_dump_begin(&records.dump, 0, I2C_IDLE_LINES);
    for (size_t i = 0; i < COUNT_OF(stretches); i++) {
        ZilchOled *board = wires_board((ZilchBytes){0}, (ZilchOledConfig){0});
        wires_send(board, stretches[i][0]);
        zilch_oled_listen(board, (ZilchOledListener){record, &records});
        wires_send(board, stretches[i][1]);
        transfer_log_break(&records.log);
        wire_dump_break(&records.dump);
    }
    wire_dump_finish(&records.dump);
    test_write_text("a.vcd", buffer_text(&records.dump.text));
    assert_contains(buffer_text(&records.log.text),
                    "START 78 40 01 (cut off)\n    1 byte of data\n-- a rewind, or a loaded state\n"
                    "frame 1, T-state 0, $0000: ... FF 77 STOP\n");
    transfer_log_free(&records.log);
    wire_dump_free(&records.dump);
    assert_string_equal(decode_with_sigrok(),
                        "Start 3C ACK 40 ACK 01 ACK Stop Start 3C ACK 40 ACK 02 ACK Stop ");
}

TEST(info_measures_a_rom_and_writes_its_other_forms)
{
    Run run = ZILCH("info", COUNTER, "--unpack", "forms");
    assert_contains(run.out, test_format("%zu bytes", test_read("forms/game.bin").size));
    assert_contains(run.out, "oled      fits");
    const char *frames = RUN(COUNTER, "9", "--frame-log", "-").out;
    for (const char *const *form = WORDS("forms/game.bin", "forms/game.ihx", "forms/z80_rom.h"); *form;
         form++) {
        assert_string_equal(RUN(*form, "9", "--frame-log", "-").out, frames);
    }
    assert_refused(ZILCH("info", "forms/game.bin", "--unpack", "forms"), "would overwrite");
    static const uint8_t big[ZILCH_OLED_ROM_SIZE + 1];
    test_write("big.bin", big, sizeof big);
    assert_contains(ZILCH("info", "big.bin").out, "oled      too big by 1\n  oled-32k  fits, with 31743");
    test_write_text("bad.ihx", ":010002007688\n:00000001FF\n");
    assert_refused(ZILCH("info", "bad.ihx"), "checksum");
}

TEST(a_project_is_tested_and_its_blank_display_is_traced_to_the_source)
{
    make_project();
    test_write_text(
        "p/tests/a.test",
        "2 expect word Count.presses == 0\n3 a\n4\n5 expect word Count.presses > 0\n9 expect picture\n");
    assert_succeeded(ZILCH("test", "p", "--update"));
    assert_succeeded(ZILCH("test", "p"));
    assert_refused(ZILCH("test", "p", "--noise"), "the screen differs");
    break_project();
    Run run = ZILCH("test", "p");
    assert_refused(run, "its charge pump is off");
    assert_contains(run.err, "in send (main.asm:");
    assert_contains(run.err, "in main (main.asm:");
}

TEST(the_debugger_goes_both_ways)
{
    make_project();
    test_write_text("in.txt", "3 a\n4\n");
    Run run =
        debug_with("p --headless --input in.txt",
                   "explain\nbreak button\ncontinue\nbacktrace\ndelete\nframe 3\nregisters\nexplain\n"
                   "last $A000 if value == 2\nprint Count.sent\nwatch port $FF\nback continue\nbacktrace\n"
                   "i2c 1\nset Count.sent = 200\ndelete\nuntil draw\nuntil draw\nprint Count.sent\n");
    assert_succeeded(run);
    const char *rest = run.out;
    const char *const *parts =
        WORDS("has run no OUT", "Frame 3, T-state ", "button at main.asm", "interrupt", "SCL ",
              "Frame 6, T-state", "Nothing is wrong", "written, 1 -> 2", "written to port $FF", "#0 send",
              "#1 draw", "START 78 00 20 00", "charge pump on", "START 78 40 01 STOP", "202");
    for (; *parts; rest = strstr(rest, *parts++)) {
        assert_contains(rest, *parts);
    }
    assert_contains(debug_with("p --headless", "scanline 3\n").err, "no scanlines");
}

static const char *request(int number, const char *command, const char *arguments)
{
    const char *body = test_format("{\"seq\":%d,\"type\":\"request\",\"command\":\"%s\",\"arguments\":{%s}}",
                                   number, command, arguments);
    return test_format("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

TEST(an_editor_launches_a_rom)
{
    test_write_text("a.ihx", test_read_text(COUNTER));
    Run run = debug_with(
        "--dap",
        test_format(
            "%s%s%s%s%s", request(1, "initialize", ""),
            request(2, "launch",
                    "\"program\":\"a.ihx\",\"machine\":\"oled\",\"headless\":true,\"stopOnEntry\":true"),
            request(3, "configurationDone", ""),
            request(4, "disassemble", "\"memoryReference\":\"0x400\",\"instructionCount\":1"),
            request(5, "disconnect", "")));
    assert_succeeded(run);
    assert_contains(run.out, "ld sp, $A000");
    assert_null(strstr(run.out, "\"success\":false"));
}

TEST(the_profiler_counts_by_the_boards_frames)
{
    make_project();
    Run run = ZILCH("profile", "p", "--frames", "10", "--graph", "graph.png");
    assert_succeeded(run);
    assert_contains(run.out, "10, of 22500 T-states each\nWork         100.0%");
    assert_contains(run.out, "  send\n");
    assert_null(strstr(run.out, "Late"));
}
