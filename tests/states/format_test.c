// The format of a state, and what the core refuses.
#include <zstd.h>

#include "core/hash.h"
#include "tests/states/consoles.h"

enum { VERSION_AT = 8, SIZE_AT = 12, CHECKSUM_AT = 16, GAME_AT = 24, SECTIONS_AT = 32, SECTION_HEADER = 12 };

typedef struct Subject {
    ZilchConsole *console;
    uint8_t *early;  // its state before its one frame, with STATE_SPARE zeros after it
    uint8_t *now;
    size_t size;
} Subject;

static Subject subject_new(void)
{
    ZilchPackage package = probe_package("raster-race");
    Subject subject = {.console = console_start(&package, NULL)};
    subject.size = zilch_console_state_size(subject.console);
    subject.early = take_state(subject.console);
    zilch_console_run_frame(subject.console, 0);
    subject.now = take_state(subject.console);
    return subject;
}

static void seal(uint8_t *state)
{
    size_t size = read_le32(state + SIZE_AT);
    write_le64(state + CHECKSUM_AT, hash_xxh64((ZilchBytes){state + GAME_AT, size - GAME_AT}, 0));
}

static uint8_t *section(uint8_t *state, const char *tag)
{
    uint8_t *at = state + SECTIONS_AT;
    while (memcmp(at, tag, 4) != 0) {
        at += SECTION_HEADER + read_le32(at + 8);
    }
    return at;
}

static void assert_unharmed_by(const Subject *subject, ZilchBytes state, ZilchStateStatus expected)
{
    assert_int_equal(zilch_console_read_state(subject->console, state), expected);
    assert_true(console_is_in(subject->console, subject->now));
}

// A Zstandard frame ends with the low half of its content's XXH64.
TEST(the_hash_is_xxh64)
{
    assert_int_equal(hash_xxh64((ZilchBytes){0}, 0), 0xEF46DB3751D8E999);
    uint8_t content[200], frame[400];
    uint64_t seed = 1;
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    for (size_t size = 1; size <= sizeof content; size++) {
        content[size - 1] = random_next(&seed);
        size_t end = ZSTD_compress2(context, frame, sizeof frame, content, size);
        assert_int_equal((uint32_t)hash_xxh64((ZilchBytes){content, size}, 0), read_le32(frame + end - 4));
    }
    ZSTD_freeCCtx(context);
}

TEST(a_truncated_state_is_refused)
{
    Subject subject = subject_new();
    const size_t sizes[] = {0, 1, 8, SECTIONS_AT - 1, SECTIONS_AT, subject.size - 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_unharmed_by(&subject, (ZilchBytes){subject.early, sizes[i]}, ZILCH_STATE_TRUNCATED);
    }
    assert_unharmed_by(&subject, (ZilchBytes){(const uint8_t *)"VGS0PKG", 8}, ZILCH_STATE_FOREIGN);
}

TEST(one_wrong_bit_is_refused)
{
    Subject subject = subject_new();
    for (size_t at = CHECKSUM_AT; at < subject.size; at += at / 3) {
        subject.early[at] ^= 1 << at % 8;
        assert_unharmed_by(&subject, (ZilchBytes){subject.early, subject.size}, ZILCH_STATE_DAMAGED);
        subject.early[at] ^= 1 << at % 8;
    }
}

TEST(an_impossible_state_is_refused_though_its_checksum_is_right)
{
    Subject subject = subject_new();
    uint8_t *picture = section(subject.early, "PICT");
    // A pixel's top bit; a length; a length past the end; a tag.
    uint8_t *const places[] = {picture + SECTION_HEADER + 1, picture + 8, picture + 11, picture};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        *places[i] ^= 0x80;
        seal(subject.early);
        assert_unharmed_by(&subject, (ZilchBytes){subject.early, subject.size}, ZILCH_STATE_DAMAGED);
        *places[i] ^= 0x80;
    }
}

TEST(a_later_version_is_named_as_such)
{
    Subject subject = subject_new();
    uint8_t *const versions[] = {subject.early + VERSION_AT, section(subject.early, "XRAM") + 4};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        ++*versions[i];
        seal(subject.early);
        assert_unharmed_by(&subject, (ZilchBytes){subject.early, subject.size}, ZILCH_STATE_TOO_NEW);
        --*versions[i];
    }
}

TEST(an_unknown_section_and_bytes_after_the_end_are_passed_over)
{
    Subject subject = subject_new();
    memcpy(subject.early + subject.size, "NEW \1\0\0\0\4\0\0\0abcd", SECTION_HEADER + 5);
    write_le32(subject.early + SIZE_AT, subject.size + SECTION_HEADER + 4);
    seal(subject.early);
    ZilchBytes state = {subject.early, subject.size + STATE_SPARE};
    assert_int_equal(zilch_console_read_state(subject.console, state), ZILCH_STATE_OK);
    zilch_console_run_frame(subject.console, 0);
    assert_true(console_is_in(subject.console, subject.now));
}

TEST(a_state_belongs_to_one_package)
{
    Subject subject = subject_new();
    for (int part = 0; part < 3; part++) {
        ZilchPackage other = probe_package("raster-race");
        ZilchBytes *changed = part == 0 ? &other.rom : part == 1 ? &other.music : &other.effects;
        changed->size = changed->size ? changed->size : 1;
        changed->data = test_keep(memory_new(changed->size, 1));
        ZilchConsole *console = console_start(&other, NULL);
        ZilchBytes state = {take_state(console), zilch_console_state_size(console)};
        assert_unharmed_by(&subject, state, ZILCH_STATE_OTHER_GAME);
    }
}
