// A plain model of a pattern bank that is shared out in rectangles: who has each pattern, and the first fit.
#ifndef ZILCH_TESTS_BANK_MODEL_H
#define ZILCH_TESTS_BANK_MODEL_H

#include <stdbool.h>

enum { BANK_SIDE = 16, BANK_PATTERNS = 256 };

typedef struct BankModel {
    bool taken[BANK_PATTERNS];
} BankModel;

static inline void bank_mark(BankModel *bank, int start, int columns, int rows, bool taken)
{
    for (int i = 0; i < columns * rows; i++) {
        bank->taken[start + i / columns * BANK_SIDE + i % columns] = taken;
    }
}

// Takes the first free rectangle whose every pattern is from `first` to `last`, and returns its start; or -1.
static inline int bank_take(BankModel *bank, int first, int last, int columns, int rows)
{
    for (int start = first; start <= last && columns > 0 && rows > 0; start++) {
        bool fits = start % BANK_SIDE + columns <= BANK_SIDE;
        for (int i = 0; fits && i < columns * rows; i++) {
            int pattern = start + i / columns * BANK_SIDE + i % columns;
            fits = pattern <= last && !bank->taken[pattern];
        }
        if (fits) {
            bank_mark(bank, start, columns, rows, true);
            return start;
        }
    }
    return -1;
}

#endif
