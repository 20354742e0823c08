#include "tests/oled/wires.h"

#include "base/text.h"
#include "core/oled/board.h"

static ZilchBytes kept(Buffer *buffer)
{
    test_keep(buffer->data);
    return buffer_bytes(buffer);
}

static void add_bit(Buffer *values, bool bit)
{
    buffer_append(values, bit ? "\2\3\2" : "\0\1\0", 3);
}

static void add_bytes(Buffer *values, Span word)
{
    uint64_t byte, count = 1;
    assert_true(span_to_number(span_before(word, '*'), 16, UINT8_MAX, &byte));
    assert_true(word.length == 2 ||
                span_to_number((Span){word.start + 3, word.length - 3}, 10, 9999, &count));
    while (count-- > 0) {
        for (int bit = 8; bit >= 0; bit--) {
            add_bit(values, (byte << 1 | 1) >> bit & 1);
        }
    }
}

ZilchBytes wires_of(const char *words)
{
    Buffer values = {0};
    for (Span rest = span_of(words), word; span_take_word(&rest, " ", &word);) {
        if (span_is(word, "S") || span_is(word, "P")) {
            buffer_append(&values, *word.start == 'S' ? "\3\1\0" : "\0\1\3", 3);
        } else if (*word.start != ':' && *word.start != '=') {
            add_bytes(&values, word);
        }
        for (size_t i = 1; *word.start == ':' && i < word.length; i++) {
            add_bit(&values, word.start[i] == '1');
        }
        for (size_t i = 1; *word.start == '=' && i < word.length; i++) {
            buffer_append_u8(&values, (uint8_t)(word.start[i] - '0'));
        }
    }
    return kept(&values);
}

ZilchBytes wires_program(ZilchBytes values)
{
    static const uint8_t player[] = {
        0x31, 0x00, 0xA0,  //       ld sp, $A000
        0xCD, 0x07, 0x00,  //       call play
        0x76,              //       halt
        0x21, 0x13, 0x00,  // play: ld hl, values
        0x7E,              // next: ld a, (hl)
        0x23,              //       inc hl
        0xFE, 0xFF,        //       cp $FF
        0xC8,              //       ret z
        0xD3, 0xFF,        //       out ($FF), a
        0x18, 0xF7,        //       jr next
    };
    Buffer image = {0};
    buffer_append(&image, player, sizeof player);
    buffer_append(&image, values.data, values.size);
    buffer_append_u8(&image, 0xFF);
    return kept(&image);
}

ZilchOled *wires_board(ZilchBytes image, ZilchOledConfig config)
{
    ZilchOled *board = zilch_oled_init(test_keep(memory_new(zilch_oled_size(), 1)), image, config);
    assert_non_null(board);
    return board;
}

void wires_send(ZilchOled *board, const char *words)
{
    ZilchBytes values = wires_of(words);
    for (size_t i = 0; i < values.size; i++) {
        link_latch(board, values.data[i]);
    }
}
