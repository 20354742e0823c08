// Small games for tests, written as lists of instructions.
#ifndef ZILCH_TESTS_GAMES_H
#define ZILCH_TESTS_GAMES_H

#include "tests/support/test.h"

#define CODE(...) ((ZilchBytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

#define LE16(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define LD_A(value) 0x3E, (value)
#define LD_BC(value) 0x01, LE16(value)
#define LD_DE(value) 0x11, LE16(value)
#define LD_HL(value) 0x21, LE16(value)
#define LOAD_A(address) 0x3A, LE16(address)
#define STORE_A(address) 0x32, LE16(address)
#define INC_A 0x3C
#define ADD_A(value) 0xC6, (value)
#define IN_A(port) 0xDB, (port)
#define OUT_A(port) 0xD3, (port)
#define JP(address) 0xC3, LE16(address)
#define IM_1 0xED, 0x56
#define EI 0xFB
#define HALT 0x76
#define WAIT_FOR_VBLANK LOAD_A(0x9F07), 0x17, 0x30, 0xFA  // RLA : JR NC

// A package with these parts.
ZilchBytes test_package(ZilchBytes rom, ZilchBytes music, ZilchBytes effects);

// An se.dat with one effect, of this many samples of one value.
ZilchBytes test_effects(uint32_t samples, int16_t value);

// Writes a package of one bank that starts with `code`. Its effect 0 is 1,000 samples of 1234.
void test_write_game(const char *path, ZilchBytes code);

#endif
