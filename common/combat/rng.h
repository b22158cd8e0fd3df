/* The battle's stream of chance: ChaCha20 by block counter. */
#ifndef ONCEMORE_COMBAT_RNG_H
#define ONCEMORE_COMBAT_RNG_H

#include <stdint.h>

enum { COMBAT_SEED_BYTES = 32 };

typedef struct combat_rng {
    uint8_t seed[COMBAT_SEED_BYTES];
    uint64_t position;
} combat_rng;

#endif
