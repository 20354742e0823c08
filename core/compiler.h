// The hints that the hot paths give to GCC and Clang.
#ifndef ZILCH_CORE_COMPILER_H
#define ZILCH_CORE_COMPILER_H

#define ALWAYS_INLINE inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#endif
