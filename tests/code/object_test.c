// Object files as later versions of SDCC write them, and damaged ones.
#include "tests/support/test.h"
#include "tools/code/object.h"

// ld a, #>(_table + 0x102) / call _table / ret, with addresses of 4 bytes.
static const char wide[] = "XL4\nH 1 areas 2 global symbols\nM wide\nO -mz80 sdcccall(1)\n"
                           "S _table Ref00000000\n"
                           "A _CODE size 7 flags 0 addr 0\nS _start Def00000001\n"
                           "T 01 00 00 00 3E 02 01 00 00 CD 00 00 C9\n"
                           "R 00 00 00 00 8B 05 00 00 02 0A 00 00\n";

TEST(addresses_of_four_bytes_are_read)
{
    Arena arena = {0};
    Diagnostics diag = {0};
    const Object *object = object_read(&(Build){.arena = &arena, .diag = &diag}, "wide.rel", span_of(wide));
    assert_string_equal(buffer_text(&diag.text), "");
    const Piece *piece = object->pieces.items[0];
    assert_memory_equal(piece->bytes, "\x00\x3E\x02\xCD\x00\x00\xC9", 7);
    assert_int_equal(object->names.items[1]->value, 1);
    assert_int_equal(piece->fixups.count, 2);
    const Fixup *fixups = piece->fixups.items;
    assert_true(fixups[0].kind == FIXUP_HIGH_BYTE && fixups[0].offset == 2 && fixups[0].addend == 0x102);
    assert_true(fixups[1].kind == FIXUP_WORD && fixups[1].offset == 4 &&
                fixups[1].name == object->names.items[0]);
    arena_free(&arena);
}

TEST(a_damaged_object_is_refused_or_stays_within_its_areas)
{
    uint64_t seed = 1;
    unsigned refused = 0;
    for (int round = 0; round < 2000; round++) {
        char text[sizeof wide];
        memcpy(text, wide, sizeof text);
        text[random_below(&seed, sizeof text - 1)] = "0123456789ABCDEF \nSTR"[random_below(&seed, 21)];
        Arena arena = {0};
        Diagnostics diag = {0};
        const Object *object =
            object_read(&(Build){.arena = &arena, .diag = &diag}, "bad.rel", span_of(text));
        assert_int_equal(object == NULL, diag.errors);
        refused += diag.errors;
        for (size_t i = 0; object && i < object->pieces.count; i++) {
            const Piece *piece = object->pieces.items[i];
            for (size_t f = 0; f < piece->fixups.count; f++) {
                const Fixup *fixup = &piece->fixups.items[f];
                assert_true(fixup->offset + (fixup->kind == FIXUP_WORD) < piece->size);
            }
        }
        diag_free(&diag);
        arena_free(&arena);
    }
    assert_true(refused > 100);
}
