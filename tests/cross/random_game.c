// A game fills video memory with a random scene, then loops over random pieces: waits of every kind, changes
// to what the beam is drawing, ports, and code in awkward places. One seed in eight is nothing but random
// bytes.
#include "tests/cross/random_game.h"

#include <string.h>

#include "core/bytes.h"
#include "core/console/hardware.h"
#include "tests/support/random.h"

enum { HANDLER = 0x38, START = 0x200, SCENE_BANK = 2, TICKS = 0xF000 };

typedef struct Writer {
    uint8_t *rom;
    unsigned at;
    uint64_t seed;
} Writer;

#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define EMIT(w, ...) emit(w, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static void emit(Writer *w, const uint8_t *bytes, unsigned count)
{
    memcpy(w->rom + w->at, bytes, count);
    w->at += count;
}

static unsigned below(Writer *w, unsigned limit)
{
    return random_below(&w->seed, limit);
}

static unsigned video_address(Writer *w)
{
    switch (below(w, 8)) {
    case 0:
    case 1: return ADDRESS_OAM + below(w, 0x800);
    case 2: return ADDRESS_OAM16 + below(w, 0x400);
    case 3: return ADDRESS_PALETTES + below(w, 0x200);
    case 4: return ADDRESS_REGISTERS + below(w, 14);
    case 5: return ADDRESS_EXTRA_RAM + below(w, 0x2000);
    default: return ADDRESS_VRAM + below(w, 0x2000);
    }
}

static void emit_store(Writer *w, unsigned address, unsigned value)
{
    EMIT(w, 0x3E, value, 0x32, WORD(address));  // LD A,n : LD (nn),A
}

static void emit_port(Writer *w, unsigned port, unsigned a, unsigned bc, unsigned de, unsigned hl)
{
    EMIT(w, 0x3E, a, 0x01, WORD(bc), 0x11, WORD(de), 0x21, WORD(hl), 0xD3, port);
}

static void emit_wait(Writer *w)
{
    unsigned line = below(w, VBLANK_LINE), loop = w->at, n = below(w, 256);
    switch (below(w, 11)) {
    case 0: EMIT(w, 0x3A, WORD(REGISTER_STATUS), 0xE6, 0x80, 0x28, 0xF9); break;
    case 1: EMIT(w, 0x21, WORD(REGISTER_STATUS), 0xCB, 0x7E, 0x28, 0xFC); break;
    case 2: EMIT(w, 0x3A, WORD(REGISTER_STATUS), 0x13, 0x17, 0xD2, WORD(loop)); break;  // counting laps in DE
    case 3: EMIT(w, 0x3A, WORD(REGISTER_LINE), 0xFE, line, 0x20, 0xF9); break;
    case 4: EMIT(w, 0x21, WORD(REGISTER_LINE), 0x7E, 0xBE, 0x28, 0xFD); break;  // for the next line
    case 5: EMIT(w, 0x3A, WORD(REGISTER_DOT), 0xFE, 100, 0x38, 0xF9); break;
    case 6: EMIT(w, 0x06, n, 0x10, 0xFE); break;
    case 7: emit_store(w, REGISTER_INTERRUPT_LINE, n | 1), EMIT(w, 0xFB, 0x76); break;
    case 8:  // for each of some lines in turn, changing a register in each, as a wavy picture does
        EMIT(w, 0x21, WORD(REGISTER_LINE), 0x06, 1 + n % 40, 0x7E, 0xBE, 0x28, 0xFD, 0xED, 0x5F, 0x32,
             WORD(REGISTER_BG_SCROLL_X + (n & 0xC0 ? 0 : line % 4)), 0x10, 0xF5);
        break;
    case 9:  // reading a register between writes to it, by a store and by DMA
        EMIT(w, 0x21, WORD(REGISTER_FG_SCROLL_X), 0x7E, 0x3C, 0x77, 0x86, 0x44, 0x4D, 0x21, WORD(1), 0xD3,
             PORT_FILL, 0x3A, WORD(REGISTER_FG_SCROLL_X), 0x32, WORD(TICKS + 1));
        break;
    default:  // for the handler, with a push, a pop and a read of the pad in the loop
        emit_store(w, REGISTER_INTERRUPT_LINE, n | 1);
        EMIT(w, 0x21, WORD(TICKS), 0x46, 0xFB, 0xC5, 0xDB, PORT_PAD, 0xC1, 0x78, 0xBE, 0x28, 0xF8);
    }
    // What the wait left shows in the state: LD A,R : LD (nn),A : LD A,(dot) : LD (nn),A
    unsigned record = 0xD000 + below(w, 0x1000);
    EMIT(w, 0xED, 0x5F, 0x32, WORD(record), 0x3A, WORD(REGISTER_DOT), 0x32, WORD(record + 1));
}

static void emit_any_port(Writer *w)
{
    static const uint8_t ports[] = {0xB2, 0xB3, 0xB4, 0xB5, 0xC0, 0xC1, 0xC2, 0xC3, 0xC4,
                                    0xC5, 0xC6, 0xC8, 0xC9, 0xCA, 0xCB, 0xCC, 0xCE, 0xCF,
                                    0xD0, 0xD1, 0xDB, 0xDC, 0xF0, 0xF1, 0xF2, 0x10};
    unsigned port = ports[below(w, sizeof ports)], a = below(w, below(w, 2) ? 3 : 256);
    unsigned size = below(w, 600), address = video_address(w),
             other = below(w, 2) ? address - below(w, 9) : below(w, 0x10000);
    if (port == PORT_FILL || port == PORT_COPY) {
        emit_port(w, port, a, address, other, size);
    } else {
        emit_port(w, port, a, below(w, 2) ? other : below(w, 0x300), size, address);
    }
    if (below(w, 3) == 0) {
        w->rom[w->at - 2] = 0xDB;  // IN in place of OUT
    }
    EMIT(w, 0xF5, 0xC5, 0xE5, 0xE1, 0xC1, 0xF1);  // the results stay on the stack
}

// Opcodes that neither jump nor write memory, behind any prefixes.
static void emit_arithmetic(Writer *w)
{
    for (unsigned count = below(w, 12); count > 0; count--) {
        while (below(w, 5) == 0) {
            EMIT(w, below(w, 2) ? 0xDD : 0xFD);
        }
        unsigned opcode = below(w, 2) ? 0x80 + below(w, 0x40) : 0x07 + 8 * below(w, 8);
        EMIT(w, opcode % 8 == 6 ? opcode + 1 : opcode);
    }
}

// Calls a routine that lies across the end of a block or in video memory, and switches the bank that it is
// in.
static void emit_awkward_call(Writer *w)
{
    static const uint8_t routine[] = {0x3C, 0x21, 0x34, 0x12, 0x37, 0x3F, 0xDD, 0x23, 0xED, 0x6A, 0xC9};
    unsigned place = below(w, 3) ? 0xE000 - below(w, sizeof routine) : 0x9E00 + below(w, 0xF0);
    if (below(w, 3) == 0) {
        // The OUT is followed by INC B in bank 0, and by INC C in bank 1.
        for (unsigned bank = 0; bank < 2; bank++) {
            const uint8_t code[] = {0xD3, PORT_RAM_BANK, bank ? 0x0C : 0x04, 0xC9};
            emit_port(w, PORT_RAM_BANK, bank, 0, 0, 0);
            for (unsigned i = 0; i < sizeof code; i++) {
                emit_store(w, 0xB000 + i, code[i]);
            }
        }
        EMIT(w, 0xAF, 0xCD, WORD(0xB000));
        return;
    }
    for (unsigned i = 0; i < sizeof routine; i++) {
        emit_store(w, place + i, routine[i]);
    }
    EMIT(w, 0xCD, WORD(place));
}

static void emit_piece(Writer *w)
{
    unsigned address = video_address(w), source = below(w, 0x10000), n = below(w, 256);
    switch (below(w, 12)) {
    case 0: emit_wait(w); break;
    case 1:
    case 2: emit_store(w, address, n); break;
    case 3: EMIT(w, 0x21, WORD(address), 0x34); break;                                        // INC (HL)
    case 4: EMIT(w, 0x21, WORD(source), 0x11, WORD(address), 0x01, n, 1, 0xED, 0xB0); break;  // LDIR
    case 5: EMIT(w, 0x21, WORD(address), 0x06, n, 0x35, 0x23, 0x23, 0x10, 0xFB); break;
    case 6:
    case 7: emit_any_port(w); break;
    case 8: emit_awkward_call(w); break;
    case 9: EMIT(w, 0xED, n % 2 ? 0x56 : 0x5E, n & 2 ? 0xF3 : 0xFB); break;  // IM 1 or 2, then DI or EI
    default: emit_arithmetic(w);
    }
}

// Mostly small sprites, some at the edges of the wide coordinates, over layers that may be interlaced.
static void make_scene(Writer *w, uint8_t *vram)
{
    for (unsigned sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        uint8_t *oam = vram + (ADDRESS_OAM - ADDRESS_VRAM) + sprite * OAM_BYTES;
        uint8_t *wide = vram + (ADDRESS_OAM16 - ADDRESS_VRAM) + sprite * OAM16_BYTES;
        if (below(w, 30)) {
            oam[OAM_HEIGHT] &= 0xF1, oam[OAM_WIDTH] &= 0xF1;
        }
        oam[OAM_BANK] = below(w, 3) ? 0 : oam[OAM_BANK];
        oam[OAM_INTERLACE] &= below(w, 4) ? 0xFC : 0xFF;
        bool is_wide = below(w, 3) == 0;
        write_le16(wide + OAM16_Y, is_wide ? below(w, 400) - 100 : 0);
        write_le16(wide + OAM16_X, is_wide ? below(w, 400) - 100 : 0);
    }
    // Much of FG is one tile, which in some scenes is blank.
    uint8_t common = (uint8_t)below(w, 256);
    for (unsigned cell = 0; cell < MAP_TILES * MAP_TILES; cell++) {
        if (below(w, 3)) {
            vram[ADDRESS_FG_NAMES - ADDRESS_VRAM + cell] = common;
        }
    }
    for (unsigned bank = 0; bank < RANDOM_GAME_BANKS; bank++) {
        uint8_t *pattern = w->rom + bank * ZILCH_BANK_SIZE + common * PATTERN_BYTES;
        if (bank != SCENE_BANK && below(w, 2)) {
            memset(pattern, 0, PATTERN_BYTES);
        }
    }
    for (unsigned address = REGISTER_BG_DPM; address <= REGISTER_INTERLACE; address++) {
        vram[address - ADDRESS_VRAM] *= below(w, 2);
    }
}

static void write_program(Writer *w)
{
    EMIT(w, 0xC3, WORD(START));
    w->at = HANDLER;
    unsigned address = video_address(w);
    EMIT(w, 0xF5, 0xE5, 0x21, WORD(TICKS), 0x34, 0x3A, WORD(REGISTER_DOT), 0x32, WORD(address), 0xE1, 0xF1,
         0xFB, 0xED, 0x4D);
    write_le16(w->rom + 0x100 + INTERRUPT_VECTOR, HANDLER);
    w->at = START;
    EMIT(w, 0x3E, 1, 0xED, 0x47);  // I = 1
    for (unsigned bank = 3; bank-- > 0;) {
        emit_port(w, PORT_RAM_BANK, bank, 0, 0, 0);
        emit_port(w, PORT_COPY_ROM_BANK, bank, 0, 0, 0);
    }
    emit_port(w, PORT_COPY_ROM, SCENE_BANK, 0, ZILCH_BANK_SIZE, ADDRESS_VRAM);
    unsigned loop = w->at;
    for (unsigned pieces = 5 + below(w, 60); pieces > 0; pieces--) {
        emit_piece(w);
    }
    EMIT(w, 0xC3, WORD(loop));
}

void random_game_make(RandomGame *game, uint64_t seed)
{
    Writer w = {game->rom, 0, seed};
    for (size_t i = 0; i < sizeof game->rom; i++) {
        game->rom[i] = (uint8_t)random_next(&w.seed);
    }
    memcpy(game->effects, "VGS0EFF\0\1\0\0\0", 12);
    write_le32(game->effects + 12, sizeof game->effects - 16);
    memcpy(game->effects + 16, game->rom, sizeof game->effects - 16);
    size_t banks = 3 + below(&w, 5);
    if (seed % 8 == 7) {
        banks = 1 + below(&w, 7);
        for (size_t i = 0; i < sizeof game->rom; i++) {
            game->rom[i] = game->rom[i] == 0x76 ? 0xD3 : game->rom[i];  // HALT would end it too soon
        }
    } else {
        make_scene(&w, game->rom + SCENE_BANK * ZILCH_BANK_SIZE);
        write_program(&w);
    }
    game->package = (ZilchPackage){.rom = {game->rom, banks * ZILCH_BANK_SIZE},
                                   .effects = {game->effects, sizeof game->effects}};
}
