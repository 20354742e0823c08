// The VGS-Zero console from C. docs/c-library.md is the guide, and docs/hardware.md describes the machine.
// SPDX-License-Identifier: MIT-0
//
// Functions take addresses as uint16_t, so cast pointers: vgs0_memcpy((uint16_t)to, (uint16_t)from, size).
// The library keeps nothing in main RAM, and an interrupt handler may call any of it.
#ifndef VGS0LIB_H
#define VGS0LIB_H

#include <stdint.h>

// How arguments reach the library: one in L or HL; several on the stack. Editors see plain functions.
#ifdef __SDCC
#define VGS0_IN_HL __z88dk_fastcall
#define VGS0_ON_STACK __smallc
#else
#define VGS0_IN_HL
#define VGS0_ON_STACK
#define __nonbanked
#endif

#if __SDCC_VERSION_MAJOR == 4 && __SDCC_VERSION_MINOR == 2 && !defined(ZILCH_GUARDS_STORES)
#warning \
    "SDCC 4.2 can lose stores to fixed addresses. To prevent that, put the bin folder of `zilch kit` first on the PATH."
#endif

// ---- Types

/// A word and its two bytes, the low one first. As an 8.8 position, raw[1] is the pixel.
typedef union {
    uint16_t value;
    uint8_t raw[2];
} var16_t;

/// A box whose corner may be negative, such as a hit box measured from a sprite's corner.
typedef struct {
    int8_t x, y;
    uint8_t width, height;
} rect_t;

/// A box as vgs0_collision_check and vgs0_angle_between read it.
typedef struct {
    uint8_t x, y, width, height;
} urect_t;

/// A sprite. Sprite 0 is in front.
typedef struct {
    uint8_t y, x;          ///< The top left corner. The screen's is at (8, 8).
    uint8_t ptn;           ///< The top left pattern. The next row of tiles starts 16 patterns on.
    uint8_t attr;          ///< VGS0_ATTR_ bits and a palette.
    uint8_t heightMinus1;  ///< In tiles, 0 to 15.
    uint8_t widthMinus1;   ///< In tiles, 0 to 15.
    uint8_t bank;          ///< The ROM bank of its patterns, or 0 for that of all sprites.
    union {
        uint8_t attr2;     ///< Bit 0 drops the odd columns, bit 1 the odd rows.
        uint8_t reserved;  ///< The older name of attr2.
    };
} OAM;

/// A sprite's 16-bit position, which replaces its x and y unless both are 0.
typedef struct {
    uint16_t y, x;
} OAM16;

/// A layer's 32 x 32 cells, as [row][column]. Unscrolled, the screen's corner shows cell [1][1].
typedef struct {
    uint8_t ptn[32][32];
    uint8_t attr[32][32];  ///< VGS0_ATTR_ bits and a palette.
} NameTable;

// ---- Video memory

#define VGS0_ADDR_BG ((NameTable *)0x8000)              ///< The layer behind the sprites.
#define VGS0_ADDR_FG ((NameTable *)0x8800)              ///< The layer in front of them.
#define VGS0_ADDR_OAM ((OAM *)0x9000)                   ///< 256 sprites.
#define VGS0_ADDR_PALETTE ((uint16_t *)0x9800)          ///< 16 palettes of 16 colours: see VGS0_RGB.
#define VGS0_ADDR_OAM16 ((OAM16 *)0x9A00)               ///< The sprites' 16-bit positions.
#define VGS0_ADDR_COUNT_V ((volatile uint8_t *)0x9F00)  ///< The beam's line, or 255 from line 200 on.
#define VGS0_ADDR_COUNT_H ((volatile uint8_t *)0x9F01)  ///< The beam's dot, or 255 from dot 256 on.
#define VGS0_ADDR_BG_SCROLL_X ((uint8_t *)0x9F02)       ///< In pixels; more moves BG left.
#define VGS0_ADDR_BG_SCROLL_Y ((uint8_t *)0x9F03)       ///< In pixels; more moves BG up.
#define VGS0_ADDR_FG_SCROLL_X ((uint8_t *)0x9F04)       ///< In pixels; more moves FG left.
#define VGS0_ADDR_FG_SCROLL_Y ((uint8_t *)0x9F05)       ///< In pixels; more moves FG up.
#define VGS0_ADDR_IRQ_SCANLINE ((uint8_t *)0x9F06)      ///< The line that interrupts, or 0.
#define VGS0_ADDR_STATUS ((volatile uint8_t *)0x9F07)   ///< Bit 7: a blank has begun. Reading clears it.
#define VGS0_ADDR_BG_DPM ((uint8_t *)0x9F08)            ///< The ROM bank of BG's patterns, or 0.
#define VGS0_ADDR_FG_DPM ((uint8_t *)0x9F09)            ///< The ROM bank of FG's patterns, or 0.
#define VGS0_ADDR_SPRITE_DPM ((uint8_t *)0x9F0A)        ///< The ROM bank of the sprites' patterns, or 0.
#define VGS0_ADDR_PTN1024 ((uint8_t *)0x9F0B)           ///< 1024-pattern mode: bit 0 BG, bit 1 FG.
#define VGS0_ADDR_INTERLACE ((uint8_t *)0x9F0C)         ///< Bits 0-3 drop BG's odd columns, rows; FG's.
#define VGS0_ADDR_CHARACTER ((uint8_t *)0xA000)         ///< The pattern table: 256 patterns of 32 bytes.

// The bits of a cell's or a sprite's attribute. The low four are its palette.
#define VGS0_ATTR_VISIBLE 0x80    ///< Sprites and FG cells show only with this.
#define VGS0_ATTR_FLIP_X 0x40     ///< Mirrors left and right.
#define VGS0_ATTR_FLIP_Y 0x20     ///< Mirrors up and down.
#define VGS0_ATTR_NEXT_BANK 0x10  ///< Takes the pattern from the bank after the DPM bank.

/// A colour from three parts of 0 to 31.
#define VGS0_RGB(r, g, b) ((uint16_t)((uint16_t)(r) << 10 | (uint16_t)(g) << 5 | (uint16_t)(b)))

/// Sets sprite n. Its width and height are in tiles, less 1. Its bank becomes 0; attr2 and OAM16 stay.
#define vgs0_oam_set(n, left, top, attribute, pattern, width_minus_1, height_minus_1) \
    do {                                                                              \
        OAM *const vgs0_sprite = &VGS0_ADDR_OAM[n];                                   \
        vgs0_sprite->x = (left);                                                      \
        vgs0_sprite->y = (top);                                                       \
        VGS0_SET_LOOKS(attribute, pattern, width_minus_1, height_minus_1);            \
    } while (0)

/// The same, but the position goes to OAM16, so that a large sprite can lie partly off any edge.
#define vgs0_oam_set16(n, left, top, attribute, pattern, width_minus_1, height_minus_1) \
    do {                                                                                \
        const uint8_t vgs0_index = (n);                                                 \
        OAM *const vgs0_sprite = &VGS0_ADDR_OAM[vgs0_index];                            \
        VGS0_ADDR_OAM16[vgs0_index].x = (left);                                         \
        VGS0_ADDR_OAM16[vgs0_index].y = (top);                                          \
        VGS0_SET_LOOKS(attribute, pattern, width_minus_1, height_minus_1);              \
    } while (0)

// What those two share.
#define VGS0_SET_LOOKS(attribute, pattern, width_minus_1, height_minus_1) \
    vgs0_sprite->attr = (attribute);                                      \
    vgs0_sprite->ptn = (pattern);                                         \
    vgs0_sprite->widthMinus1 = (width_minus_1);                           \
    vgs0_sprite->heightMinus1 = (height_minus_1);                         \
    vgs0_sprite->bank = 0

/// Sets colour `index` (0 to 15) of a palette (0 to 15), from the low 5 bits of each part.
void vgs0_palette_set(uint8_t palette, uint8_t index, uint8_t r, uint8_t g, uint8_t b) VGS0_ON_STACK;

/// The same, from a colour packed as VGS0_RGB does it.
void vgs0_palette_set_rgb555(uint8_t palette, uint8_t index, uint16_t colour) VGS0_ON_STACK;

/// Writes each byte of a string as a pattern on BG, from cell (x & 31, y & 31) on into the next rows.
void vgs0_bg_putstr(uint8_t x, uint8_t y, uint8_t attr, const char *text) VGS0_ON_STACK;

/// The same on FG, where `attr` needs VGS0_ATTR_VISIBLE.
void vgs0_fg_putstr(uint8_t x, uint8_t y, uint8_t attr, const char *text) VGS0_ON_STACK;

/// The same on any name table, but the text wraps within its row.
void vgs0_putstr(NameTable *table, uint8_t x, uint8_t y, uint8_t attr, const char *text) VGS0_ON_STACK;

// ---- Time

/// Waits for the vertical blank. It returns at once if one has begun since the last call.
void vgs0_wait_vsync(void) VGS0_IN_HL;

/// From now on calls `handler`, an ordinary function, in every frame as the beam reaches `line` (1 to 255).
/// What it changes shows from screen row line - 8 down. It may set *VGS0_ADDR_IRQ_SCANLINE to be called again
/// lower down. Line 0 or a null handler stops the calls. Make the variables that it shares volatile.
void vgs0_line_interrupt(uint8_t line, void (*handler)(void)) VGS0_ON_STACK;

/// Stops the processor for good. The picture stays, and so does the sound.
void vgs0_exit(void) VGS0_IN_HL;

// ---- The pad

#define VGS0_JOYPAD_UP 0x80  ///< Up
#define VGS0_JOYPAD_DW 0x40  ///< Down
#define VGS0_JOYPAD_LE 0x20  ///< Left
#define VGS0_JOYPAD_RI 0x10  ///< Right
#define VGS0_JOYPAD_ST 0x08  ///< START
#define VGS0_JOYPAD_SE 0x04  ///< SELECT
#define VGS0_JOYPAD_T1 0x02  ///< A
#define VGS0_JOYPAD_T2 0x01  ///< B

/// The VGS0_JOYPAD_ bits of the buttons that are down.
uint8_t vgs0_joypad_get(void) VGS0_IN_HL;

// ---- Banks
// A project that switches slot 1, 2 or 3 has that slot to itself: the build keeps its code elsewhere.

/// Shows a ROM bank at $0000, where the start-up code and the library are.
void vgs0_bank0_switch(uint8_t bank) VGS0_IN_HL;
/// Shows a ROM bank at $2000.
void vgs0_bank1_switch(uint8_t bank) VGS0_IN_HL;
/// Shows a ROM bank at $4000.
void vgs0_bank2_switch(uint8_t bank) VGS0_IN_HL;
/// Shows a ROM bank at $6000.
void vgs0_bank3_switch(uint8_t bank) VGS0_IN_HL;

/// The ROM bank at $0000.
uint8_t vgs0_bank0_get(void) VGS0_IN_HL;
/// The ROM bank at $2000.
uint8_t vgs0_bank1_get(void) VGS0_IN_HL;
/// The ROM bank at $4000.
uint8_t vgs0_bank2_get(void) VGS0_IN_HL;
/// The ROM bank at $6000.
uint8_t vgs0_bank3_get(void) VGS0_IN_HL;

/// Shows one of the 256 extra RAM banks at $A000. That bank is also the pattern table.
void vgs0_rambank_switch(uint8_t bank) VGS0_IN_HL;

/// The extra RAM bank at $A000.
uint8_t vgs0_rambank_get(void) VGS0_IN_HL;

/// Copies the extra RAM bank at $A000 to another.
void vgs0_rambank_copy(uint8_t to_bank) VGS0_IN_HL;

/// The byte at `offset` (0 to 8191) of any extra RAM bank, without a switch.
uint8_t vgs0_rambank_read(uint8_t bank, uint16_t offset) VGS0_ON_STACK;

/// Stores a byte likewise.
void vgs0_rambank_write(uint8_t bank, uint16_t offset, uint8_t value) VGS0_ON_STACK;

// ---- Copying. The console does each at once, whatever the size.

/// Copies a ROM bank to the pattern table.
void vgs0_dma(uint8_t bank) VGS0_IN_HL;

/// Copies `size` bytes from `offset` (0 to 8191) of a ROM bank to memory. It stops at the bank's end.
void vgs0_dma_ram(uint8_t bank, uint16_t offset, uint16_t size, uint16_t to) VGS0_ON_STACK;

/// Fills `size` bytes with a value.
void vgs0_memset(uint16_t to, uint8_t value, uint16_t size) VGS0_ON_STACK;

/// Copies `size` bytes, from the lowest address up.
void vgs0_memcpy(uint16_t to, uint16_t from, uint16_t size) VGS0_ON_STACK;

// ---- Arithmetic, far quicker than C's operators. Division truncates toward 0, and by 0 gives $FFFF.

/// a * b
uint16_t vgs0_mul(uint8_t a, uint8_t b) VGS0_ON_STACK;
/// a / b
uint16_t vgs0_div(uint8_t a, uint8_t b) VGS0_ON_STACK;
/// a % b
uint16_t vgs0_mod(uint8_t a, uint8_t b) VGS0_ON_STACK;
/// a * b, signed
int16_t vgs0_smul(int8_t a, int8_t b) VGS0_ON_STACK;
/// a / b, signed
int16_t vgs0_sdiv(int8_t a, int8_t b) VGS0_ON_STACK;
/// a * b, cut to 16 bits
uint16_t vgs0_mul16(uint16_t a, uint8_t b) VGS0_ON_STACK;
/// a / b
uint16_t vgs0_div16(uint16_t a, uint8_t b) VGS0_ON_STACK;
/// a % b
uint16_t vgs0_mod16(uint16_t a, uint8_t b) VGS0_ON_STACK;
/// a * b, signed and cut to 16 bits. The original's console divides here, against its manual.
int16_t vgs0_smul16(int16_t a, int8_t b) VGS0_ON_STACK;
/// a / b, signed
int16_t vgs0_sdiv16(int16_t a, int8_t b) VGS0_ON_STACK;

/// value * percent / 100, held within -32768 to 32767.
int16_t vgs0_percent_of(int16_t value, uint8_t percent) VGS0_ON_STACK;

/// 100 * part / whole, at most 255; 0 if `whole` is 0.
uint8_t vgs0_percentage(uint16_t part, uint16_t whole) VGS0_ON_STACK;

// ---- Geometry. An angle counts 256 to the turn.

/// The sine, from -128 to 127.
int8_t vgs0_sin(uint8_t angle) VGS0_IN_HL;
/// The cosine, from -128 to 127.
int8_t vgs0_cos(uint8_t angle) VGS0_IN_HL;
/// The sine in 16 bits, ready to add to an 8.8 position.
int16_t vgs0_sin16(uint8_t angle) VGS0_IN_HL;
/// The cosine in 16 bits.
int16_t vgs0_cos16(uint8_t angle) VGS0_IN_HL;

/// The angle of a vector, with a signed y in the high byte and x in the low: 0 is right, 64 up the screen.
uint8_t vgs0_atan2(uint16_t yx) VGS0_IN_HL;

/// The angle from the first point to the second: 0 is down, 64 right, 128 up. To move that way, add its sine
/// to x and its cosine to y. It points wrongly if the points are over 127 apart on an axis.
uint8_t vgs0_angle(uint8_t x1, uint8_t y1, uint8_t x2, uint8_t y2) VGS0_ON_STACK;

/// The angle between the centres of two adjacent urect_t, from the first, at any distance: 0 is right,
/// 64 down. To move that way, add its cosine to x and its sine to y.
uint8_t vgs0_angle_between(uint16_t boxes) VGS0_IN_HL;

/// 1 if two adjacent urect_t overlap, else 0.
uint8_t vgs0_collision_check(uint16_t boxes) VGS0_IN_HL;

// ---- Chance. The same seed gives the same numbers.

/// Sets the place in the 8-bit sequence.
void vgs0_srand8(uint8_t seed) VGS0_IN_HL;
/// The next of a sequence that has each byte once.
uint8_t vgs0_rand8(void) VGS0_IN_HL;
/// Sets the place in the 16-bit sequence.
void vgs0_srand16(uint16_t seed) VGS0_IN_HL;
/// The next of a sequence that has each word once.
uint16_t vgs0_rand16(void) VGS0_IN_HL;

/// Chooses a landscape of noise.
void vgs0_noise_seed(uint16_t seed) VGS0_IN_HL;
/// Sets how wide its features are; 64 at first.
void vgs0_noise_limitX(uint16_t scale) VGS0_IN_HL;
/// Sets how tall its features are; 64 at first.
void vgs0_noise_limitY(uint16_t scale) VGS0_IN_HL;
/// The landscape's height at a point: smooth, and around 127.
uint8_t vgs0_noise(uint16_t x, uint16_t y) VGS0_ON_STACK;
/// The same, with finer detail for each octave after the first.
uint8_t vgs0_noise_oct(uint8_t octaves, uint16_t x, uint16_t y) VGS0_ON_STACK;

// ---- Saves. Each returns 0 for success and 255 for failure.

/// Saves `size` bytes of main RAM, in place of what was saved before.
uint8_t vgs0_save(uint16_t at, uint16_t size) VGS0_ON_STACK;

/// Loads them again. What the save lacks becomes 0, as does all of it after a failure.
uint8_t vgs0_load(uint16_t at, uint16_t size) VGS0_ON_STACK;

/// Saves a whole extra RAM bank, in a file of its own.
uint8_t vgs0_rambank_save(uint8_t bank) VGS0_IN_HL;

/// Loads it again.
uint8_t vgs0_rambank_load(uint8_t bank) VGS0_IN_HL;

// ---- Sound

/// Plays a song from its start, in place of the one that is playing.
void vgs0_bgm_play(uint8_t song) VGS0_IN_HL;
/// Pauses the song.
void vgs0_bgm_pause(void) VGS0_IN_HL;
/// Goes on with a paused song.
void vgs0_bgm_resume(void) VGS0_IN_HL;
/// Fades the song out.
void vgs0_bgm_fadeout(void) VGS0_IN_HL;

/// Plays an effect from its start, along with any others.
void vgs0_se_play(uint8_t effect) VGS0_IN_HL;
/// Stops an effect.
void vgs0_se_stop(uint8_t effect) VGS0_IN_HL;
/// 1 while an effect is playing, else 0.
uint8_t vgs0_se_playing(uint8_t effect) VGS0_IN_HL;

// ---- The log

/// Sends a string to the player's log, as one message. In a project, printf and puts write there too.
void vgs0_log(const char *text) VGS0_IN_HL;

/// The same, from the string's address.
void vgs0_debug(uint16_t text) VGS0_IN_HL;

#endif
