#include "common/combat/rng.h"

#include <sodium.h>
#include <string.h>

enum { WORDS_PER_BLOCK = 16 };

/* The rare paths stay out of line, so that rng_below is small enough to inline. */
__attribute__((noinline)) static void refill(combat_rng *rng)
{
    static const uint8_t nonce[crypto_stream_chacha20_NONCEBYTES] = {0};
    uint64_t first = rng->position - rng->position % RNG_CACHE_WORDS;
    memset(rng->cache, 0, sizeof rng->cache);
    crypto_stream_chacha20_xor_ic(rng->cache, rng->cache, sizeof rng->cache, nonce,
                                  first / WORDS_PER_BLOCK, rng->seed);
    rng->cached_until = first + RNG_CACHE_WORDS;
}

static inline uint64_t next_word(combat_rng *rng)
{
    if (rng->position >= rng->cached_until)
        refill(rng);
    const uint8_t *at = rng->cache + rng->position++ % RNG_CACHE_WORDS * 4;
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

__attribute__((noinline)) static uint64_t below_wide(combat_rng *rng, uint64_t bound)
{
    for (;;) {
        uint64_t high = next_word(rng);
        uint64_t value = high << 32 | next_word(rng);
        if (value >= -bound % bound)
            return value % bound;
    }
}

/* Lemire's method: it divides only when a draw may have to be thrown away. */
uint64_t rng_below(combat_rng *rng, uint64_t bound)
{
    if (bound > UINT32_MAX)
        return below_wide(rng, bound);
    for (;;) {
        uint64_t product = next_word(rng) * bound;
        uint32_t low = (uint32_t)product;
        if (low >= bound || low >= (UINT64_C(1) << 32) % bound)
            return product >> 32;
    }
}
