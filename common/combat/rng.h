/* The battle's stream of chance: ChaCha20 by block counter, with the seed as its key and a nonce of
 * zero, read as little-endian 32-bit words. */
#ifndef ONCEMORE_COMBAT_RNG_H
#define ONCEMORE_COMBAT_RNG_H

#include <stdint.h>

/* Eight blocks, which libsodium makes side by side. */
enum { COMBAT_SEED_BYTES = 32, RNG_CACHE_WORDS = 128 };

typedef struct combat_rng {
    uint8_t seed[COMBAT_SEED_BYTES];
    uint64_t position;     /* the words drawn so far */
    uint64_t cached_until; /* the position at which `cache` runs out; 0 when it is empty */
    uint8_t cache[RNG_CACHE_WORDS * 4];
} combat_rng;

/* A number from 0 to `bound` - 1, without bias. `bound` is at least 1. */
uint64_t rng_below(combat_rng *rng, uint64_t bound);

#endif
