#include "base/identifier.h"

#include <ctype.h>

enum { FIRST_ACCENTED = 0xC0, FIRST_COMBINING = 0x300, LAST_COMBINING = 0x36F };

// The letters from U+00C0 to U+017F without their accents.
static const char plain_letters[] = "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTSAAAAAAACEEEEIIIIDNOOOOO OUUUUYTY"
                                    "AAAAAACCCCCCCCDDDDEEEEEEEEEEGGGGGGGGHHHHIIIIIIIIIIIIJJKKKLLLLLLL"
                                    "LLLNNNNNNNNNOOOOOOOORRRRRRSSSSSSSSTTTTTTUUUUUUUUUUUUWWYYYZZZZZZS";

void identifier_append(Buffer *identifier, Span text)
{
    bool new_word = true;
    while (text.length > 0) {
        uint32_t code;
        span_take_character(&text, &code);
        if (code >= FIRST_ACCENTED && code < FIRST_ACCENTED + sizeof plain_letters - 1) {
            code = (uint8_t)plain_letters[code - FIRST_ACCENTED];
        }
        if (code >= FIRST_COMBINING && code <= LAST_COMBINING) {
            continue;  // macOS stores an accent after its letter
        }
        if (code < FIRST_ACCENTED && (code > 'z' || !isalnum((int)code))) {
            new_word = true;
            continue;
        }
        buffer_fill(identifier, '_', new_word && identifier->size > 0);
        new_word = false;
        if (code < FIRST_ACCENTED) {
            buffer_append_u8(identifier, (uint8_t)toupper((int)code));
        } else {
            buffer_printf(identifier, "U%04X", (unsigned)code);
        }
    }
}
