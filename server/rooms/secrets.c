#include "server/rooms/secrets.h"

#include <sodium.h>
#include <string.h>

token_hash hash_token(const char *text)
{
    token_hash hash = {0};
    if (text)
        crypto_generichash(hash.bytes, sizeof hash.bytes, (const uint8_t *)text, strlen(text), NULL,
                           0);
    return hash;
}

bool hash_is_set(const token_hash *hash)
{
    return memcmp(hash, &(token_hash){0}, sizeof *hash) != 0;
}

bool hashes_match(const token_hash *left, const token_hash *right)
{
    return hash_is_set(left) && sodium_memcmp(left, right, sizeof *left) == 0;
}
