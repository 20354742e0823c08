// sdk/lib/patterns on the console, from C and from assembly: seeded random calls, each of whose results, and
// the whole pattern bank after it, must be those of a plain model.
#include "core/console/debug.h"
#include "tests/layout/bank_model.h"
#include "tests/support/test.h"

enum { TAKE = 1, TAKE_FOR, FREE, LOAD, LOAD_SHEET, LOAD_LIST, FIND, DRAW, FREE_ALL };
enum {
    BOX = 0xC000,
    RESULT = BOX + 9,
    MEMORY_SIZE = BOX + 11,
    LIST = 0xC100,
    BANK = 0xA000,
    OAM = 0x9000,
    OAM16 = 0x9A00
};
enum { CALLS = 2500, PATTERN = 32, MOST_SHEETS = 32, WHOLE_BANK = 0xFF00, DIRECTORY_BANK = 4 };
enum { ENTRY_PATTERN = 2, ENTRY_ATTRIBUTE, ENTRY_ROWS, ENTRY_COLUMNS, ENTRY_BANK, ENTRY_SIZE = 8 };

typedef struct Sprite {
    unsigned handle, frames;
} Sprite;

typedef struct Given {
    uint16_t place;  // 0 for a sheet's frame, until it is asked for
    int columns, rows;
    bool is_live, is_shared;
    const uint8_t *entry;  // of the frame that is loaded
} Given;

typedef struct Model {
    BankModel bank;
    uint8_t bytes[ZILCH_BANK_SIZE];
    Given given[BANK_PATTERNS];
    unsigned sheet_count, frame_counts[256];
    uint8_t frames[256][BANK_PATTERNS];
    uint16_t recent[48];  // places, which may since have been freed
} Model;

static ZilchConsole *console;
static ZilchPackage package;
static Sprite sprites[7];
static Model model;
static uint64_t seed;
static unsigned outcomes[FREE_ALL + 1][2];  // how often each call gave 0, and something else

static uint8_t peek(unsigned address)
{
    return debug_peek(console, (Address){NO_BANK, (uint16_t)address});
}

static unsigned peek_word(unsigned address)
{
    return peek(address) | peek(address + 1) << 8;
}

static void poke(unsigned address, unsigned value)
{
    debug_poke(console, (Address){NO_BANK, (uint16_t)address}, (uint8_t)value);
}

static void poke_word(unsigned address, unsigned value)
{
    poke(address, value);
    poke(address + 1, value >> 8);
}

static unsigned constant(const char *name, const char *suffix)
{
    const char *start = test_format("#define SPRITE_%s%s ", name, suffix);
    const char *line = strstr(test_read_text("build/generated/assets.h"), start);
    assert_non_null(line);
    return (unsigned)strtoul(line + strlen(start), NULL, 10);
}

static void start(const char *language)
{
    static const char *const names[] = {"ORB", "STAR", "BAT", "BIRD", "BUTTON", "BLAST", "PLANET"};
    test_write_text("zilch.json", "{\"format\": 1}");
    test_write_text(test_format("src/main.%s", language),
                    test_read_text(test_source_path(test_format("tests/data/layout/driver.%s", language))));
    test_write_text("assets/.keep", "");
    assert_succeeded(test_run(WORDS("cp", "-R", test_source_path("examples/shared/sprites"), "assets")));
    assert_succeeded(ZILCH("build"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        sprites[i] = (Sprite){constant(names[i], ""), constant(names[i], "_FRAMES")};
    }
    assert_int_equal(zilch_package_parse(&package, test_read("build/game.pkg")), ZILCH_PACKAGE_OK);
    console = zilch_console_init(test_keep(memory_new(zilch_console_size(), 1)), &package, NULL);
    for (int i = 0; i < 3; i++) {
        zilch_console_run_frame(console, 0);
    }
    memset(&model, 0, sizeof model);
    memset(outcomes, 0, sizeof outcomes);
}

static unsigned call(int which, unsigned small, unsigned other, unsigned first, unsigned second,
                     unsigned third)
{
    poke_word(BOX + 1, small | other << 8);
    poke_word(BOX + 3, first);
    poke_word(BOX + 5, second);
    poke_word(BOX + 7, third);
    poke(BOX, which);
    for (int frames = 0; peek(BOX); frames++) {
        assert_true(frames < 30);
        zilch_console_run_frame(console, 0);
    }
    outcomes[which][peek_word(RESULT) != 0]++;
    return peek_word(RESULT);
}

// ---- The model

static const uint8_t *entry_of(Sprite sprite, unsigned frame)
{
    return package.rom.data + DIRECTORY_BANK * ZILCH_BANK_SIZE + sprite.handle + frame * ENTRY_SIZE;
}

static int model_take(unsigned area, int columns, int rows)
{
    int first = bank_take(&model.bank, area & 0xFF, (int)area >> 8, columns, rows);
    if (first >= 0) {
        model.given[first] = (Given){.columns = columns, .rows = rows, .is_live = true};
    }
    return first;
}

static void model_free(int first)
{
    model.given[first].is_live = false;
    bank_mark(&model.bank, first, model.given[first].columns, model.given[first].rows, false);
}

static Given *model_given(unsigned place)
{
    Given *given = &model.given[place & 0xFF];
    return place && given->is_live && given->place == place ? given : NULL;
}

static void model_load(int first, const uint8_t *entry)
{
    const uint8_t *from =
        package.rom.data + entry[ENTRY_BANK] * ZILCH_BANK_SIZE + entry[ENTRY_PATTERN] * PATTERN;
    for (int row = 0; row <= entry[ENTRY_ROWS]; row++) {
        memcpy(model.bytes + (first + row * BANK_SIDE) * PATTERN, from + row * BANK_SIDE * PATTERN,
               (entry[ENTRY_COLUMNS] + 1) * (size_t)PATTERN);
    }
    model.given[first].entry = entry;
}

static bool model_load_sheet(unsigned area, unsigned number, Sprite sprite, unsigned frames)
{
    if (model.frame_counts[number] || model.sheet_count == MOST_SHEETS || frames == 0 ||
        frames > BANK_PATTERNS) {
        return model.frame_counts[number] > 0;
    }
    for (unsigned i = 0; i < frames; i++) {
        const uint8_t *entry = entry_of(sprite, i);
        int first = model_take(area, entry[ENTRY_COLUMNS] + 1, entry[ENTRY_ROWS] + 1);
        if (first < 0) {
            while (i-- > 0) {
                model_free(model.frames[number][i]);
            }
            return false;
        }
        model_load(first, entry);
        model.given[first].is_shared = true;
        model.frames[number][i] = (uint8_t)first;
    }
    model.frame_counts[number] = frames;
    model.sheet_count++;
    return true;
}

// ---- Calls, made of both

static unsigned chance(unsigned limit)
{
    return random_below(&seed, limit);
}

static unsigned any_area(void)
{
    return chance(3) == 0   ? WHOLE_BANK
           : chance(8) == 0 ? chance(0x10000)
                            : chance(128) | (128 + chance(128)) << 8;
}

static Sprite any_sprite(void)
{
    return sprites[chance(chance(8) ? 5 : COUNT_OF(sprites))];
}

static unsigned any_place(void)
{
    return chance(16) ? model.recent[chance(COUNT_OF(model.recent))] : 0;
}

static void assert_place(unsigned place, int first)
{
    assert_int_equal(place != 0, first >= 0);
    if (place) {
        assert_int_equal(place & 0xFF, first);
        for (size_t i = 0; !model.given[first].place && i < COUNT_OF(model.recent); i++) {
            assert_int_not_equal(model.recent[i], place);  // or an old owner could free the new one's
        }
        model.recent[chance(COUNT_OF(model.recent))] = model.given[first].place = (uint16_t)place;
    }
}

static void try_take(unsigned area, int columns, int rows)
{
    assert_place(call(TAKE, columns, rows, area, 0, 0), model_take(area, columns, rows));
}

static void try_take_for(unsigned area, Sprite sprite)
{
    const uint8_t *entry = entry_of(sprite, 0);
    assert_place(call(TAKE_FOR, 0, 0, area, sprite.handle, 0),
                 model_take(area, entry[ENTRY_COLUMNS] + 1, entry[ENTRY_ROWS] + 1));
}

static void try_free(unsigned place)
{
    assert_int_equal(call(FREE, 0, 0, place, 0, 0), 0);  // what the variable has become
    if (model_given(place) && !model_given(place)->is_shared) {
        model_free(place & 0xFF);
    }
}

static void try_load(unsigned place, Sprite sprite)
{
    unsigned frame = chance(sprite.frames);
    const uint8_t *entry = entry_of(sprite, frame);
    const Given *given = model_given(place);
    bool fits = given && !given->is_shared && entry[ENTRY_COLUMNS] < given->columns &&
                entry[ENTRY_ROWS] < given->rows;
    assert_int_equal(call(LOAD, frame, 0, place, sprite.handle, 0), fits);
    if (fits) {
        model_load(place & 0xFF, entry);
    }
}

static void try_sheet(unsigned area, unsigned number, Sprite sprite, unsigned frames)
{
    assert_int_equal(call(LOAD_SHEET, number, 0, area, sprite.handle, frames),
                     model_load_sheet(area, number, sprite, frames));
}

static void try_list(unsigned area, unsigned count)
{
    bool all = true;
    poke_word(LIST, area);
    poke_word(LIST + 2, count);
    for (unsigned i = 0; i < count; i++) {
        Sprite sprite = any_sprite();
        unsigned number = chance(8) * 36, at = LIST + 4 + 6 * i;
        poke_word(at, number);
        poke_word(at + 2, sprite.handle);
        poke_word(at + 4, sprite.frames);
        all &= model_load_sheet(area, number, sprite, sprite.frames);
    }
    assert_int_equal(call(LOAD_LIST, 0, 0, LIST, 0, 0), all);
}

static void try_find(unsigned number, unsigned frame)
{
    assert_place(call(FIND, number, frame, 0, 0, 0),
                 frame < model.frame_counts[number] ? model.frames[number][frame] : -1);
}

static void try_draw(unsigned place)
{
    unsigned slot = chance(256), flip = chance(4) << 5, x = chance(400) - 100, y = chance(400) - 100;
    unsigned oam = OAM + slot * ENTRY_SIZE;
    const uint8_t *entry = model_given(place) ? model_given(place)->entry : NULL;
    poke(oam + ENTRY_ATTRIBUTE, 0x80);
    call(DRAW, slot, flip, place, x, y);
    assert_int_equal(peek(oam + ENTRY_ATTRIBUTE), entry ? entry[ENTRY_ATTRIBUTE] ^ flip : 0);
    if (entry) {
        assert_int_equal(peek(oam + ENTRY_PATTERN), place & 0xFF);
        assert_int_equal(peek_word(oam + ENTRY_ROWS), read_le16(entry + ENTRY_ROWS));
        assert_int_equal(peek(oam + ENTRY_BANK), 0);
        assert_int_equal(peek_word(OAM16 + 4 * slot), (uint16_t)(y + 8));
        assert_int_equal(peek_word(OAM16 + 4 * slot + 2), (uint16_t)(x + 8));
    }
}

static void try_free_all(void)
{
    call(FREE_ALL, 0, 0, 0, 0, 0);
    model.bank = (BankModel){0};
    model.sheet_count = 0;
    memset(model.frame_counts, 0, sizeof model.frame_counts);
    memset(model.given, 0, sizeof model.given);
}

static void try_anything(void)
{
    unsigned kind = chance(100), side = chance(10) ? 4 : 19, area = any_area(), place = any_place();
    unsigned number = chance(8) * 36, columns = (side == 4) + chance(side), rows = (side == 4) + chance(side);
    Sprite sprite = any_sprite();
    if (kind < 15) {
        try_take(area, (int)columns, (int)rows);
    } else if (kind < 25) {
        try_take_for(area, sprite);
    } else if (kind < 45) {
        try_free(place);
    } else if (kind < 72) {
        try_load(place, sprite);
    } else if (kind < 77) {
        try_sheet(area, number, sprite, chance(sprite.frames + 1));
    } else if (kind < 79) {
        try_list(area, chance(4));
    } else if (kind < 87) {
        try_find(number, chance(6));
    } else if (kind < 99) {
        try_draw(place);
    } else {
        try_free_all();
    }
}

static void assert_bank_agrees(void)
{
    for (unsigned i = 0; i < ZILCH_BANK_SIZE; i++) {
        if (peek(BANK + i) != model.bytes[i]) {
            fail_msg("pattern %u is not the model's", i / PATTERN);
        }
    }
}

static void try_the_limits(void)
{
    try_free_all();
    try_sheet(WHOLE_BANK, 0, sprites[0], 257);
    for (unsigned number = 0; number <= MOST_SHEETS; number++) {
        try_sheet(WHOLE_BANK, 255 - number, sprites[0], 2);
        try_find(255 - number, 1);
    }
    for (int i = 0; i <= BANK_PATTERNS - 2 * MOST_SHEETS; i++) {
        try_take(WHOLE_BANK, 1, 1);
    }
    try_free_all();
    try_take_for(WHOLE_BANK, sprites[COUNT_OF(sprites) - 1]);
    try_take(WHOLE_BANK, BANK_SIDE, BANK_SIDE);
    try_free_all();
    for (int i = 0; i < 300;
         i++) {  // the serial number goes round, and never makes pattern 0 look like no place
        unsigned place = call(TAKE, BANK_SIDE, BANK_SIDE, WHOLE_BANK, 0, 0);
        assert_true(place != 0 && (place & 0xFF) == 0);
        call(FREE, 0, 0, place, 0, 0);
    }
    assert_bank_agrees();
}

static void compare_with_the_model(const char *language, uint64_t first_seed)
{
    seed = first_seed;
    start(language);
    for (int i = 0; i < CALLS; i++) {
        try_anything();
        assert_bank_agrees();
    }
    static const int answering[] = {TAKE, TAKE_FOR, LOAD, LOAD_SHEET, LOAD_LIST, FIND};
    for (size_t i = 0; i < COUNT_OF(answering); i++) {
        assert_true(outcomes[answering[i]][0] >= 5 && outcomes[answering[i]][1] >= 5);
    }
    try_the_limits();
}

TEST(the_library_agrees_with_the_model_in_c)
{
    test_need_program("sdcc");
    compare_with_the_model("c", 1);
}

TEST(the_library_agrees_with_the_model_in_assembly)
{
    compare_with_the_model("asm", 2);
    assert_contains(test_read_text(test_source_path("sdk/lib/patterns/patterns.c")),
                    test_format("PATTERN_MEMORY_SIZE = %u }", peek_word(MEMORY_SIZE)));
}

TEST(assembly_that_gives_it_no_memory_is_told_how)
{
    test_write_text("zilch.json", "{\"format\": 1}");
    test_write_text("src/main.asm", "#include \"init.asm\"\n#include \"patterns.inc\"\nmain: halt\n");
    assert_refused(ZILCH("build"), "must #define PATTERN_MEMORY: see patterns.inc");
}
