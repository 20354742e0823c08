// The bits of F. X and Y, bits 3 and 5, are undocumented; most operations copy them from the result.
#ifndef ZILCH_CORE_Z80_FLAGS_H
#define ZILCH_CORE_Z80_FLAGS_H

#include <stdint.h>

enum {
    FLAG_C = 0x01,
    FLAG_N = 0x02,
    FLAG_PV = 0x04,
    FLAG_X = 0x08,
    FLAG_H = 0x10,
    FLAG_Y = 0x20,
    FLAG_Z = 0x40,
    FLAG_S = 0x80,
    FLAGS_XY = FLAG_X | FLAG_Y,
    FLAGS_SZP = FLAG_S | FLAG_Z | FLAG_PV,
};

// The flags that follow from a result byte alone, as tables made by the compiler.
#define SIGN_ZERO(n) (((n) & (FLAG_S | FLAGS_XY)) | ((n) == 0 ? FLAG_Z : 0))
#define IS_ODD(n) (((n) ^ (n) >> 1 ^ (n) >> 2 ^ (n) >> 3 ^ (n) >> 4 ^ (n) >> 5 ^ (n) >> 6 ^ (n) >> 7) & 1)
#define WITH_PARITY(n) (SIGN_ZERO(n) | (IS_ODD(n) ? 0 : FLAG_PV))
#define AFTER_INC(n) (SIGN_ZERO(n) | ((n) % 16 == 0 ? FLAG_H : 0) | ((n) == 0x80 ? FLAG_PV : 0))
#define AFTER_DEC(n) (SIGN_ZERO(n) | ((n) % 16 == 15 ? FLAG_H : 0) | ((n) == 0x7F ? FLAG_PV : 0) | FLAG_N)
#define EACH_4(F, n) F(n), F((n) + 1), F((n) + 2), F((n) + 3)
#define EACH_16(F, n) EACH_4(F, n), EACH_4(F, (n) + 4), EACH_4(F, (n) + 8), EACH_4(F, (n) + 12)
#define EACH_64(F, n) EACH_16(F, n), EACH_16(F, (n) + 16), EACH_16(F, (n) + 32), EACH_16(F, (n) + 48)
#define EACH_BYTE(F) EACH_64(F, 0), EACH_64(F, 64), EACH_64(F, 128), EACH_64(F, 192)

typedef struct FlagTables {
    uint8_t sign_zero[256], with_parity[256], after_inc[256], after_dec[256];
} FlagTables;

static const FlagTables flags_of = {
    {EACH_BYTE(SIGN_ZERO)}, {EACH_BYTE(WITH_PARITY)}, {EACH_BYTE(AFTER_INC)}, {EACH_BYTE(AFTER_DEC)}};

// The flag that NZ, Z, NC, C, PO, PE, P or M tests. The odd conditions want it set.
static inline uint32_t condition_flag(unsigned condition)
{
    return condition < 2 ? FLAG_Z : condition < 4 ? FLAG_C : condition < 6 ? FLAG_PV : FLAG_S;
}

#endif
