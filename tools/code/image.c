// Writes the placed pieces and their gates into the result's banks, with the addresses filled in.
#include "core/bytes.h"
#include "tools/code/link.h"

enum { CALL = 0xCD };

static bool apply(Link *link, const Piece *piece, const Fixup *fixup)
{
    uint32_t address = fixup_address(piece, fixup);
    int32_t distance = (int32_t)address - (int32_t)(piece->address + fixup->offset + 1);
    uint8_t *at = piece->bytes + fixup->offset;
    switch (fixup->kind) {
    case FIXUP_WORD: write_le16(at, (uint16_t)address); break;
    case FIXUP_LOW_BYTE: *at = (uint8_t)address; break;
    case FIXUP_HIGH_BYTE: *at = (uint8_t)(address >> 8); break;
    case FIXUP_RELATIVE:
        if (distance < INT8_MIN || distance > INT8_MAX) {
            diag_error(link->b->diag, link_place(link, piece, fixup->offset, (Span){0}),
                       "a relative jump here cannot reach its label, which is in another function");
            diag_help(link->b->diag, "write \"jp\" in place of \"jr\"");
            return false;
        }
        *at = (uint8_t)distance;
        break;
    case FIXUP_NOTHING: break;
    }
    return true;
}

static void write_gate(Link *link, const Piece *piece)
{
    uint8_t gate[GATE_SIZE] = {[0] = CALL,
                               [3] = (uint8_t)(FIRST_BANK_PORT + piece->address / ZILCH_BANK_SIZE),
                               [4] = (uint8_t)piece->bank};
    write_le16(gate + 1, (uint16_t)name_address(link_find(link, span_of(GATE_ROUTINE))));
    write_le16(gate + 5, (uint16_t)piece->address);
    build_store(link->b, piece->gate / ZILCH_BANK_SIZE, piece->gate, (ZilchBytes){gate, sizeof gate});
}

bool image_write(Link *link)
{
    bool ok = true;
    for (size_t i = 0; i < link->pieces.count; i++) {
        const Piece *piece = link->pieces.items[i];
        if (piece->gate) {
            write_gate(link, piece);
        }
        if (piece->size == 0 || piece == link->assembly || piece->kind == PIECE_VARIABLES ||
            piece->kind == PIECE_ABSOLUTE) {
            continue;
        }
        for (size_t f = 0; f < piece->fixups.count; f++) {
            ok &= apply(link, piece, &piece->fixups.items[f]);
        }
        const uint8_t *bytes = piece->bytes ? piece->bytes : arena_new(link->b->arena, piece->size, 1);
        build_store(link->b, piece->bank, piece->address, (ZilchBytes){bytes, piece->size});
    }
    return ok;
}
