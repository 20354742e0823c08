// The three forms of a ROM: as Zilch writes them, as people keep them, and damaged.
#include "tests/support/test.h"
#include "tools/assets/rom_image.h"

// The image in hex digits, or else the messages.
static const char *read_as(const char *path, const char *text)
{
    Buffer image = {0}, digits = {0};
    Diagnostics diag = {0};
    if (text) {
        test_write_text(path, text);
    }
    bool ok = rom_image_read(path, &image, &diag);
    for (size_t i = 0; i < image.size; i++) {
        buffer_printf(&digits, "%02X", image.data[i]);
    }
    const char *result =
        test_format("%s%s", ok ? buffer_text(&digits) : "refused: ", buffer_text(&diag.text));
    buffer_free(&image);
    buffer_free(&digits);
    diag_free(&diag);
    return result;
}

#define END ":00000001FF\n"

TEST(the_written_forms_are_exact)
{
    ZilchBytes image = {(const uint8_t *)"\xF3\1\2\3\4\5\6\7\10\11\12\13\14\15\16\17\xAB", 17};
    Buffer hex = {0}, header = {0};
    rom_image_write_hex(image, &hex);
    rom_image_write_header(image, &header);
    assert_string_equal(test_keep(hex.data),
                        ":10000000F30102030405060708090A0B0C0D0E0F85\n:01001000AB44\n" END);
    assert_string_equal(
        test_keep(header.data),
        "const uint8_t z80_rom[17] = {\n"
        "  0xF3, 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0A, 0x0B, 0x0C, 0x0D, 0x0E, 0x0F,\n"
        "  0xAB,\n};\n");
}

TEST(any_image_comes_back_from_each_form)
{
    uint64_t seed = 1;
    static const size_t sizes[] = {1, 15, 16, 257, 1024, 32768};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Buffer image = {0}, hex = {0}, header = {0};
        while (image.size < sizes[i]) {
            buffer_append_u8(&image, (uint8_t)random_next(&seed));
        }
        rom_image_write_hex(buffer_bytes(&image), &hex);
        rom_image_write_header(buffer_bytes(&image), &header);
        test_write("a.bin", test_keep(image.data), image.size);
        const char *digits = read_as("a.bin", NULL);
        assert_int_equal(strlen(digits), 2 * sizes[i]);
        assert_string_equal(read_as("a.ihx", test_keep(hex.data)), digits);
        assert_string_equal(read_as("a.h", test_keep(header.data)), digits);
    }
}

TEST(files_are_read_as_people_keep_them)
{
    static const char *const files[][2] = {
        {"a.HEX", "\xEF\xBB\xBF:01000000f30c\r\n\r\n  :010002007687  \r\n:00000001ff\r\n\x1A"},
        {"a.ihx", "; by hand\n:010002007687 ; halt\n# first\n:01000000F30C\n" END "built today\n"},
        {"a.hex", ":020000040000FA\n:020000020000FC\n:03000000F3007694\n:0400000500000000F7\n" END},
        {"a.ihx", ":03000000F3007694\n:0280000000007E\n" END},
        {"misnamed.bin", ":03000000F3007694\r" END},
        {"z80_rom.h",
         "\xEF\xBB\xBF#pragma once\r\n#include <avr/pgmspace.h>\r\n// { 1 }\r\n"
         "static const unsigned char z80_rom[] PROGMEM = {0xf3, /* di, */ 0,\r\n 0X76 // halt\r\n};"},
        {"xxd.h", "unsigned char game_bin[] = {\n  243, 0b0, 0166u\n};\nunsigned int game_bin_len = 3;\n"},
        {"sketch.ino",
         "int pins[2] = {8, 9};\nconst uint8_t z80_rom[SIZE + 1] __attribute__((used)) = {0xF3, 0, 0x76,};"
         "\nvoid loop() { PORTD = z80_rom[a]; }"},
        {"rom.txt", "const byte z80_rom[3] = {0xF3, 0x00, 0x76};"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_string_equal(read_as(files[i][0], files[i][1]), "F30076");
    }
    assert_contains(read_as("a.ihx", ":01000000F30C\n:010000007689\n" END),
                    "76a.ihx:2:10: warning: this replaces");
    assert_string_equal(read_as("a.h", "uint8_t z80_rom[3] = {1};"), "010000");
    assert_string_equal(read_as("a.hex", ":020000020001FB\n:010000007689\n" END),
                        "0000000000000000000000000000000076");
    assert_contains(read_as("a.ihx", ":01000000F30C\n:01800000057A\n" END),
                    "F3a.ihx:2:10: warning: bytes from $8000 on");
}

TEST(damage_is_refused_with_its_line)
{
    static const char *const files[][3] = {
        {"a.ihx", ":01000000F30C\n:010002007688\n" END,
         "a.ihx:2:12: error: the checksum is 88, but the record's bytes call for 87"},
        {"a.ihx", ":01000000F30C\n:010002007687\n",
         "a.ihx:2:1: error: the file stops without its end record"},
        {"a.ihx", ":02000000F30B\n" END, "a.ihx:1:1: error: the record has 12 digits"},
        {"a.ihx", ":01000000G30C\n" END, "a.ihx:1:10: error: a record holds only hex digits"},
        {"a.ihx", "01000000F30C\n" END, "begins with a colon"},
        {"a.ihx", ":\n", "the record has 0 digits"},
        {"a.ihx", ":00000009F7\n" END, "no record of type 09"},
        {"a.ihx", END ":01000000F30C\n", "a.ihx:2:1: error: this record comes after the end"},
        {"a.ihx", ":020000040001F9\n:01000000F30C\n" END,
         "a.ihx:2:10: error: this byte is for address $10000"},
        {"a.h", "uint8_t z80_rom[] = {\n1, 256};", "a.h:2:4: error: expected a byte"},
        {"a.h", "uint8_t z80_rom[] = {1 2};", "expected a comma"},
        {"a.h", "uint8_t z80_rom[3] = {1, 2, /* 3", "before the array's closing brace"},
        {"a.h", "uint8_t z80_rom[1] = {1, 2};", "size is given as 1, but it holds 2"},
        {"a.h", "uint8_t z80_rom[99999999999] = {1};", "far bigger"},
        {"a.h", "int a[] = {1}, b[] = {2};", "none is called z80_rom"},
        {"a.h", "", "no array"},
        {"crt0.s", "    di\n    halt\n", "build it"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *result = read_as(files[i][0], files[i][1]);
        assert_contains(result, "refused: ");
        assert_contains(result, files[i][2]);
    }
}
