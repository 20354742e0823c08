// What a layout's reader and checker accept, work out and report. Here ' stands for ".
#include "tests/layout/bank_model.h"
#include "tests/support/test.h"
#include "tools/layout/layout.h"

#define SCENES "'scenes': ['a', 'b', 'c'], 'groups': {'ab': ['a', 'b']}, "
#define TILES "'unit': 'tile', 'unit_bytes': 32, 'size': 256, 'address': '0x8000'"
#define GRID "'preset': 'patterns'"

typedef struct Result {
    bool passed;
    unsigned errors;
    const char *messages, *constants, *picture;
    FreeSpace spaces[3];
} Result;

static const char *with_quotes(const char *text)
{
    char *copy = test_keep(string_format("%s", text));
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

static Result check_text(const char *text)
{
    test_write_text("l.json", text);
    Layout layout;
    Diagnostics diag = {0};
    Buffer constants = {0}, picture = {0};
    Result result = {.passed = layout_load(&layout, "l.json", &(LayoutOptions){0}, &diag)};
    if (result.passed) {
        layout_write_constants(&layout, LAYOUT_C, &constants);
    }
    if (layout.is_placed && layout.scene_names.count <= COUNT_OF(result.spaces)) {
        layout_free_space(&layout, layout.memories.items[0], result.spaces);
    }
    if (layout.is_placed) {
        layout_draw(&layout, &picture);
    }
    result.errors = diag.errors;
    result.messages = test_format("%s", buffer_text(&diag.text));
    result.constants = test_format("%s", buffer_text(&constants));
    result.picture = test_format("%s", buffer_text(&picture));
    buffer_free(&constants);
    buffer_free(&picture);
    layout_free(&layout);
    diag_free(&diag);
    return result;
}

static Result check_file(const char *text)
{
    return check_text(with_quotes(text));
}

static Result check(const char *memory, const char *regions)
{
    return check_file(
        test_format("{'memories': [{'name': 'm', %s, 'regions': [%s]}], " SCENES
                    "'options': {'o': ['x', 'y']}, 'variables': {'v': 'w * 2', 'w': 3}, 'format': 1}",
                    memory, regions));
}

// Each definition is "NAME VALUE", and commas divide them.
static void assert_defines(const char *memory, const char *regions, const char *definitions)
{
    Result result = check(memory, regions);
    assert_string_equal(result.messages, "");
    for (Span rest = span_of(definitions), one; span_take_word(&rest, ",", &one);) {
        assert_contains(result.constants, test_format("#define M_%.*s\n", SPAN_ARGS(span_trim(one))));
    }
}

// One error, whose text has each of the pieces that "|" divides, and a remedy.
static void assert_one_error(Result result, const char *pieces)
{
    for (Span rest = span_of(with_quotes(pieces)), piece; span_take_word(&rest, "|", &piece);) {
        assert_contains(result.messages, test_format("%.*s", SPAN_ARGS(piece)));
    }
    assert_contains(result.messages, "  help: ");
    assert_false(result.passed);
    assert_int_equal(result.errors, 1);
}

TEST(regions_are_placed_in_every_way)
{
    assert_defines(TILES,
                   "{'name': 'p', 'size': 3}, {'name': 'q', 'size': 4, 'align': 8}, {'name': 'r', 'size': '2 "
                   "* (v + 1)'}",
                   "P 0, Q 8, R 12, R_END 26");
    assert_defines(
        TILES,
        "{'name': 'p', 'before': 'q', 'size': 5, 'align': 4}, {'name': 'q', 'before': 'end', 'size': '$10'}",
        "P 232, Q 240");
    assert_defines(TILES,
                   "{'name': 'p', 'address': '0x8800', 'size': '1 KiB'}, {'name': 'q', 'address': 'p.end + "
                   "64', 'size': 1}",
                   "P 64, P_SIZE 32, P_ADDRESS 0x8800, P_BYTES 1024, Q 98");
    assert_defines(TILES,
                   "{'name': 'p', 'at': 40, 'size': 2}, {'name': 'q', 'at': 0, 'size': 9}, {'name': 'r', "
                   "'after': ['p', 'q'], 'until': 'end'}",
                   "R 42, R_SIZE 214");
    assert_defines(TILES,
                   "{'name': 'a b', 'size': 5}, {'name': 'q', 'at': 'max(3, a_b.end, min(4, 99))', 'size': "
                   "'a_b.size / 32 bytes + 2 tiles'}",
                   "Q 5, Q_SIZE 7");
}

TEST(sizes_follow_from_what_a_region_holds)
{
    assert_defines(TILES,
                   "{'name': 'p', 'size': '4 bytes'}, {'name': 'q', 'size': {'o': {'y': 1, 'x': 2.0}}}",
                   "P_SIZE 1, P_BYTES 4, Q 1, Q_SIZE 2");
    assert_defines(TILES,
                   "{'name': 'p', 'before': 'end', 'parts': [{'name': 'x', 'size': 2}, {'name': 'y', "
                   "'parts': [{'name': 'z', 'size': 3}]}]}",
                   "P 251, P_Y_Z 253");
    assert_defines(TILES,
                   "{'name': 'p', 'at': 8, 'parts': [{'name': 'x', 'offset': 4, 'size': 1}, {'name': 'y', "
                   "'after': 'x', 'size': 1}]}",
                   "P_Y 13, P_SIZE 6");
    assert_defines(TILES,
                   "{'name': 's', 'sheets': [{'name': 'x', 'size': 4}, {'name': 'y', 'frame': [2, 3], "
                   "'frames': 2, 'scenes': 'a'}, {'name': 'z', 'size': 5, 'except': 'a'}]}",
                   "S_SIZE 16, S_Z 2, S_Y_FRAMES 2");
    assert_defines(
        TILES,
        "{'name': 'p', 'pool': {'segment': 4, 'objects': [{'name': 'x', 'frame': [3, 3], 'count': 2}]}}",
        "P_SIZE 24, P_SEGMENTS 6");
    assert_defines("'preset': 'oam'", "{'name': 'p', 'size': 2}, {'name': 'q', 'size': 1}",
                   "Q 2, Q_ADDRESS 0x9010");
    assert_defines("'preset': 'palettes'", "{'name': 'p', 'before': 'end', 'size': 1}",
                   "P 15, P_ADDRESS 0x99E0");
}

TEST(rectangles_take_only_their_own_patterns)
{
    assert_defines(GRID,
                   "{'name': 'p', 'rectangle': [3, 2]}, {'name': 'q', 'beside': 'p', 'rectangle': [11, 2]}, "
                   "{'name': 'r', 'rectangle': [3, 1]}, {'name': 's', 'size': 16, 'pool': true}",
                   "Q 3, R 32, S 48, S_AREA 0x3F30, P_AREA 0x1200");
    assert_one_error(check(GRID, "{'name': 'p', 'rectangle': [2, 2]}, {'name': 'q', 'at': 2, 'size': 15}"),
                     "'p' overlaps 'q'|tile 0x10 ");
    assert_one_error(check(GRID, "{'name': 'p', 'at': 15, 'rectangle': [2, 2]}"),
                     "passes the end of a row|by column 14");
    assert_one_error(check(GRID, "{'name': 'p', 'rectangle': [17, 1]}"), "is 17 wide");
}

TEST(each_fault_of_a_layout_is_reported_once)
{
    static const char *const cases[][2] = {
        {"{'name': 'p', 'size': 9, 'scenes': 'ab'}, {'name': 'q', 'at': 7, 'size': 9, 'except': 'a'}",
         "'p' overlaps 'q' in scene 'b', at tiles 0x07-0x08 (addresses 0x80E0-0x811F)|shrink 'p' by 2 tiles"},
        {"{'name': 'p', 'size': 4, 'parts': [{'name': 'x', 'size': 3}, {'name': 'y', 'size': 2}, {'name': "
         "'z', 'size': 1}]}",
         "'p.y' does not fit in 'p'|give 'p' 6 tiles"},
        {"{'name': 'p', 'at': 9, 'size': 4, 'parts': [{'name': 'x', 'at': 0, 'size': 1}]}",
         "'p.x' does not fit|'offset'"},
        {"{'name': 'p', 'size': 4, 'parts': [{'name': 'x', 'size': 3}, {'name': 'y', 'offset': 2, 'size': "
         "1}]}",
         "'p.x' overlaps 'p.y'"},
        {"{'name': 'p', 'size': 4, 'overlays': [{'name': 'x', 'scenes': 'c', 'size': 5}]}",
         "'p.x' does not fit in 'p' in scene 'c'"},
        {"{'name': 'p', 'size': 4, 'scenes': 'ab', 'overlays': [{'name': 'x', 'scenes': 'b'}]}",
         "'p' overlaps 'p.x' in scene 'b'"},
        {"{'name': 'p', 'size': 4, 'overlays': [{'name': 'x', 'scenes': 'ab'}, {'name': 'y', 'scenes': "
         "'a'}]}",
         "'p.x' overlaps 'p.y' in scene 'a'|scenes of its own"},
        {"{'name': 'p', 'size': 4, 'scenes': 'a', 'overlays': [{'name': 'x', 'scenes': 'b'}]}, {'name': 'q', "
         "'at': 3, 'size': 1, 'scenes': 'b'}",
         "'p.x' overlaps 'q'|help: shrink 'p.x' by 1 tile"},
        {"{'name': 'p', 'size': 4, 'scenes': 'a', 'parts': [{'name': 'x', 'size': 1, 'scenes': 'b'}]}",
         "where 'p' is not loaded"},
        {"{'name': 'p', 'at': 6, 'size': 1, 'align': 4}", "multiple of 4 tiles|down by 2 tiles"},
        {"{'name': 'p', 'address': '0x8004', 'size': 1}", "multiple of 1 tile|down by 4 bytes"},
        {"{'name': 'p', 'address': 0, 'size': 1}", "lies below its memory|0x8000"},
        {"{'name': 'p', 'at': 250, 'size': 8}", "'p' runs 2 tiles past the end of 'm'"},
        {"{'name': 'p', 'at': 2, 'size': 1}, {'name': 'q', 'before': 'p', 'size': 3}",
         "needs 1 tile more than there is before 'p'"},
        {"{'name': 'p', 'size': 9}, {'name': 'g', 'until': 'q'}, {'name': 'q', 'at': 7, 'size': 1}",
         "begins 2 tiles after 'q'"},
        {"{'name': 'p', 'size': 2, 'max': 10}, {'name': 'q', 'at': 8, 'size': 4}",
         "at its worst case, 'p' reaches 'q'|cap 'p' at 8 tiles"},
        {"{'name': 'g', 'max': 10}, {'name': 'p', 'size': 4}, {'name': 'q', 'at': 'g.end + 3', 'size': 4}",
         "'p' overlaps 'q'|help: shrink 'p' by 1 tile"},
        {"{'name': 'p', 'size': 11, 'max': 10}", "more than its worst case"},
        {"{'name': 'p', 'max': 250}, {'name': 'q', 'size': 8}", "'q' runs 2 tiles past|cap 'p' at 248 tiles"},
        {"{'name': 'p', 'size': 1, 'scenes': 'a'}, {'name': 'q', 'size': 1, 'borrows': 'p'}",
         "'q' borrows 'p', which is not loaded in scenes 'b' and 'c'"},
        {"{'name': 'p', 'parts': [{'name': 'x', 'size': 1, 'overlays': [{'name': 'o', 'scenes': 'c'}]}]}, "
         "{'name': 'q', 'size': 1, 'borrows': 'p'}",
         "in scene 'c'|'p.x.o' overlays it"},
        {"{'name': 't', 'size': 8, 'parts': [{'name': 'h', 'offset': 6, 'size': 2, 'gap': true}]}, {'name': "
         "'q', 'at': 5, 'size': 3}",
         "'t' overlaps 'q'|at tile 0x05 "},
        {"{'name': 't', 'parts': [{'name': 'h', 'gap': true, 'parts': [{'name': 'x', 'size': 2}]}]}, "
         "{'name': 'q', 'at': 1, 'size': 1}",
         "'t.h.x' overlaps 'q'"},
        {"{'name': 's', 'max': 9, 'sheets': [{'name': 'x', 'size': 4}, {'name': 'y', 'size': 6, 'scenes': "
         "'b'}]}",
         "do not fit in scene 'b'|need 10 tiles|'s.y' takes 6"},
        {"{'name': 's', 'max_sheets': 1, 'sheets': [{'name': 'x', 'size': 4}, {'name': 'y', 'size': 6, "
         "'scenes': 'b'}]}",
         "2 sheets in scene 'b', and may have 1"},
        {"{'name': 'p', 'size': 10, 'pool': {'segment': 4}}", "not whole segments|12 tiles"},
        {"{'name': 'p', 'size': 8, 'pool': {'segment': 4, 'objects': [{'name': 'x', 'size': 1, 'count': "
         "3}]}}",
         "objects of 'p' do not fit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_one_error(check(TILES, cases[i][0]), cases[i][1]);
    }
}

TEST(each_mistake_in_a_file_is_reported_once)
{
    static const char *const cases[][2] = {
        {"{'name': 'p', 'after': 'q', 'size': 1}, {'name': 'q', 'size': 1}",
         "the place of 'p' depends on itself"},
        {"{'name': 'p', 'size': 'p.size'}", "the size of 'p' depends on itself"},
        {"{'name': 'font', 'size': 1}, {'name': 'q', 'after': 'fnot', 'size': 1}", "did you mean 'font'"},
        {"{'name': 'p', 'parts': [{'name': 'hud', 'size': 1}]}, {'name': 'q', 'size': 1, 'borrows': 'hud'}",
         "did you mean 'p.hud'"},
        {"{'name': 'p', 'sise': 1}", "did you mean 'size'"},
        {"{'name': 'p', 'size': 1, 'scenes': ['a', 'moon']}", "no scene called 'moon'"},
        {"{'name': 'p', 'size': 1}, {'name': 'q', 'size': 'p'}", "write p.start"},
        {"{'name': 'a b', 'size': 1}, {'name': 'A-B', 'size': 1}", "would both be called M_A_B"},
        {"{'name': 'p', 'size': 1}, {'name': 'p end', 'size': 1}", "would both define M_P_END"},
        {"{'name': 'p', 'size': 1}, {'name': 'p', 'size': 1}", "would both be called M_P"},
        {"{'name': 'p', 'size': 1, 'size': 1}", "keep one of the two"},
        {"{'size': 1}", "this item has no 'name'"},
        {"{'name': 'p', 'size': 1, 'scenes': 'a', 'except': 'ab'}", "'p' is loaded in no scene"},
        {"4", "this item has no 'name'"},
        {"{'name': 4, 'size': 1}", "cannot be a name"},
        {"{'name': 'p', 'size': 1, 'parts': {'x': 1}}", "it takes a list such as [{'name'"},
        {"{'name': 'p', 'size': 99999999999999999999}", "smaller number"},
        {"{'name': 'p', 'size': 9223372036854775807}", "too large"},
        {"{'name': 'p', 'size': '0x7FFFFFFF'}", "too large"},
        {"{'name': 'p', 'size': '65536 * 65536 * 65536 * 65536'}", "too large"},
        {"{'name': 's', 'sheets': [{'name': 'x', 'size': 60000000, 'frames': 2000000000}]}", "too large"},
        {"{'name': 'p', 'size': -1}", "less than 0"},
        {"{'name': 'p', 'size': '1 / 0'}", "divides by 0"},
        {"{'name': 'p', 'size': '7 / 2'}", "remainder"},
        {"{'name': 'p', 'size': '2x2'}", "not a number"},
        {"{'name': 'p', 'size': '(2'}", "still open"},
        {"{'name': 'p', 'size': '2 +'}", "missing"},
        {"{'name': 'p', 'size': '2 pixels'}", "tiles, bytes or KiB"},
        {"{'name': 'p', 'size': 0x10}", "it goes in quotes"},
        {"{'name': 'p', 'size': 1.5}", "cannot have this value"},
        {"{'name': 'p'}", "has no size"},
        {"{'name': '?', 'size': 1}", "cannot be a name"},
        {"{'name': 'p\\n', 'size': 1}", "cannot be a name"},
        {"{'name': 'p', 'size': 1, 'align': 0}", "steps of 0"},
        {"{'name': 'p', 'size': 1, 'at': 1, 'after': 'p'}", "cannot have both 'at' and 'after'|max("},
        {"{'name': 'p', 'size': 1, 'overlays': [{'name': 'x', 'size': 1}]}", "does not say when"},
        {"{'name': 'p', 'size': {'o': {'x': 1}}}", "nothing for 'y'"},
        {"{'name': 'p', 'size': {'oo': {'x': 1}}}", "no option called 'oo'"},
        {"{'name': 'p', 'asset': 'SPRITE_X'}", "assets come from a project"},
        {"{'name': 's', 'sheets': [{'name': 'x', 'size': 1}]}, {'name': 'p', 'after': 's.x', 'size': 1}",
         "no place until the game runs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_one_error(check(TILES, cases[i][0]), cases[i][1]);
    }
    assert_one_error(check_file("{'format': 2, 'new': 1}"), "newer Zilch");
    assert_one_error(check_file("[]"), "needs the key 'format'");
    assert_one_error(check_file(""), "the shortest layout is");
    assert_one_error(
        check_file(
            "{'format': 1, 'variables': {'a': 'b', 'b': 'a'}, 'memories': [{'name': 'm', 'size': 1}]}"),
        "'a' depends on itself");
    assert_one_error(check_file("{'format': 1, 'scenes': ['a'], 'groups': {'g': 'a', 'h': 'g'}, 'memories': "
                                "[{'name': 'm', 'size': 1}]}"),
                     "no scene called 'g'");
    assert_one_error(check("'size': 'p.end'", "{'name': 'p', 'size': 1}"), "a region cannot be named here");
    assert_one_error(check("'unit': 'slot', 'size': 4", "{'name': 'p', 'size': '2 bytes'}"),
                     "not counted in bytes");
}

TEST(the_caret_is_under_the_word_within_a_sum)
{
    Result result =
        check_file("{'format': 1, 'variables': {'cap': 1}, 'memories': [{'name': 'm', 'size': 9, 'regions': "
                   "[\n{'size': '2 + cpa', 'name': 'p'},\n{'size': '1 +* 1', 'name': 'q'}]}]}");
    assert_contains(result.messages, "l.json:2:15: error");
    assert_contains(result.messages, "|               ^~~\n  help: did you mean \"cap\"?");
    assert_contains(result.messages, "l.json:3:14: error");
}

TEST(the_order_of_keys_changes_nothing)
{
    const char *files[] = {
        test_read_text(test_source_path("examples/mega-drive-layout/vram.json")),
        with_quotes("{'memories': [{'name': 'm', 'size': 9, 'regions': [{'name': 'z', 'sheets': [{'name': "
                    "'s', 'size': 2}], 'overlays': [{'name': 'o', 'scenes': 'b', 'sheets': [{'name': 't', "
                    "'size': 1}]}]}]}], 'scenes': ['b', 'a'], 'format': 1}"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        json_t *root = json_loads(files[i], 0, NULL);
        Result first = check_text(files[i]), sorted = check_text(test_keep(json_dumps(root, JSON_SORT_KEYS)));
        assert_true(first.passed);
        assert_string_equal(sorted.constants, first.constants);
        assert_string_equal(sorted.picture, first.picture);
        json_decref(root);
    }
}

static const char *repeated(const char *format, int count)
{
    Buffer text = {0};
    for (int i = 0; i < count; i++) {
        buffer_printf(&text, format, i, i + 1);
    }
    return test_keep(text.data);
}

TEST(limits_are_met_and_refused)
{
    const char *large = "'size': 65536";
    assert_defines(large,
                   test_format("%s{'name': 'z', 'size': 1}",
                               repeated("{'name': 'r%d', 'size': 2}, ", LAYOUT_MAX_REGIONS - 1)),
                   "Z 8190");
    assert_one_error(check(large, test_format("%s{'name': 'z', 'size': 1}",
                                              repeated("{'name': 'r%d', 'size': 2}, ", LAYOUT_MAX_REGIONS))),
                     "may have 4096");
    assert_one_error(check(large, test_format("{'name': 'p', 'size': '%s'}", repeated("(", 100000))),
                     "more than 1000");
    assert_one_error(check(large, test_format("%s{'name': 'z', 'size': 1}%s",
                                              repeated("{'name': 'p', 'parts': [", 8), repeated("]}", 8))),
                     "8 deep");
    const char *sheets =
        test_format("[%s{'name': 'z', 'frame': [1, 1]}]", repeated("{'name': 's%d', 'frame': [1, 1]}, ", 16));
    assert_one_error(
        check(GRID, test_format("{'name': 'p', 'sheets': %s}, {'name': 'q', 'sheets': %s}", sheets, sheets)),
        "than the 32 that the library keeps");
    Result chain = check(large, test_format("%s{'name': 'r3000', 'at': 0, 'size': 1}",
                                            repeated("{'name': 'r%d', 'after': 'r%d', 'size': 1}, ", 3000)));
    assert_contains(chain.messages, "more than 1000");
    assert_false(check(large, test_format("%s{'name': 'z', 'size': 1}",
                                          repeated("{'name': 'r%d', 'at': 0, 'size': 9}, ", 4000)))
                     .passed);
}

// Marks a random rectangle in `users`, and returns it as a region.
static const char *random_region(uint64_t *seed, int number, int users[3][BANK_PATTERNS])
{
    static const char *const sets[] = {"'a'",        "'b'",        "'ab'",       "'c'",
                                       "['a', 'c']", "['b', 'c']", "['ab', 'c']"};
    int columns = 1 + (int)random_below(seed, 6), rows = 1 + (int)random_below(seed, 6),
        scenes = 1 + (int)random_below(seed, 7);
    int at = (int)random_below(seed, BANK_SIDE + 1 - rows) * BANK_SIDE;
    at += (int)random_below(seed, BANK_SIDE + 1 - columns);
    for (int i = 0; i < 3 * columns * rows; i++) {
        users[i % 3][at + i / 3 / columns * BANK_SIDE + i / 3 % columns] |= (scenes >> i % 3 & 1) << number;
    }
    return test_format("{'name': 'r%d', 'at': %d, 'rectangle': [%d, %d], 'scenes': %s}", number, at, columns,
                       rows, sets[scenes - 1]);
}

TEST(overlaps_and_free_space_are_those_of_counting_every_pattern)
{
    enum { REGIONS = 6 };
    uint64_t seed = 7;
    for (int round = 0; round < 200; round++) {
        int users[3][BANK_PATTERNS] = {0};
        const char *regions = random_region(&seed, 0, users);
        for (int i = 1; i < REGIONS; i++) {
            regions = test_format("%s, %s", regions, random_region(&seed, i, users));
        }
        Result result = check(GRID, regions);
        int partners[REGIONS] = {0}, pairs = 0;
        for (int scene = 0; scene < 3; scene++) {
            int unused = 0;
            for (int i = 0; i < BANK_PATTERNS; i++) {
                unused += users[scene][i] == 0;
                for (int k = 0; k < REGIONS; k++) {
                    partners[k] |= users[scene][i] >> k & 1 ? users[scene][i] >> (k + 1) : 0;
                }
            }
            assert_int_equal(result.spaces[scene].total, unused * 32);
        }
        for (int k = 0; k < REGIONS; k++) {
            pairs += __builtin_popcount(partners[k]);
        }
        assert_int_equal(result.errors, pairs);
    }
}

// patterns_test.c holds the library to the same model.
TEST(sheets_fit_exactly_when_the_library_would_load_them)
{
    uint64_t seed = 3;
    int passes = 0;
    for (int round = 0; round < 200; round++) {
        int first = (int)random_below(&seed, 100), size = 20 + (int)random_below(&seed, 130);
        BankModel bank = {0};
        const char *sheets = "";
        bool fits = true;
        for (int i = 0; i < 4; i++) {
            int columns = 1 + (int)random_below(&seed, 5), rows = 1 + (int)random_below(&seed, 3),
                frames = 1 + (int)random_below(&seed, 4);
            sheets = test_format("%s%s{'name': 's%d', 'frame': [%d, %d], 'frames': %d}", sheets,
                                 i ? ", " : "", i, columns, rows, frames);
            while (frames-- > 0) {
                fits &= bank_take(&bank, first, first + size - 1, columns, rows) >= 0;
            }
        }
        assert_int_equal(check(GRID, test_format("{'name': 's', 'at': %d, 'size': %d, 'sheets': [%s]}", first,
                                                 size, sheets))
                             .passed,
                         fits);
        passes += fits;
    }
    assert_in_range(passes, 40, 160);
}

// The keys of the schema's object are, in order, those that the reader lists when it meets an unknown one.
static void assert_keys_agree(const json_t *object, Result result)
{
    const char *list = "", *key;
    json_t *value;
    json_object_foreach(json_object_get(object, "properties"), key, value)
    {
        list = test_format("%s%s%s", list, *list ? ", " : "", key);
    }
    assert_contains(result.messages, test_format("the keys are %s\n", list));
}

TEST(the_schema_has_the_keys_that_the_reader_has)
{
    json_t *schema = json_load_file(test_source_path("sdk/layout.schema.json"), JSON_REJECT_DUPLICATES, NULL);
    const json_t *parts = json_object_get(schema, "definitions");
    assert_keys_agree(schema, check_file("{'qqqqqqqq': 1}"));
    assert_keys_agree(json_object_get(parts, "memory"), check("'qqqqqqqq': 1", ""));
    assert_keys_agree(json_object_get(parts, "region"), check(TILES, "{'name': 'p', 'qqqqqqqq': 1}"));
    assert_keys_agree(json_object_get(parts, "pool"), check(TILES, "{'name': 'p', 'pool': {'qqqqqqqq': 1}}"));
    assert_keys_agree(json_object_get(parts, "sheet"),
                      check(TILES, "{'name': 'p', 'sheets': [{'name': 's', 'qqqqqqqq': 1}]}"));
    assert_keys_agree(json_object_get(parts, "object"),
                      check(TILES, "{'name': 'p', 'pool': {'objects': [{'name': 's', 'qqqqqqqq': 1}]}}"));
    json_decref(schema);
}
