// XXH64, Yann Collet's fast 64-bit hash, as the xxHash specification defines it.
#ifndef ZILCH_CORE_HASH_H
#define ZILCH_CORE_HASH_H

#include "zilch.h"

uint64_t hash_xxh64(ZilchBytes bytes, uint64_t seed);

#endif
