#include "server/rooms/state/secrets.h"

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

token_hash secret_of_key(const char *key)
{
    token_hash secret = {0}, hash = hash_token(key);
    if (key)
        crypto_generichash(secret.bytes, sizeof secret.bytes, (const uint8_t *)key, strlen(key),
                           hash.bytes, sizeof hash.bytes);
    return secret;
}

token_hash derive_token(const token_hash *secret, const token_hash *salt,
                        char token[TOKEN_LENGTH + 1])
{
    uint8_t bytes[TOKEN_LENGTH / 2];
    crypto_generichash(bytes, sizeof bytes, salt->bytes, sizeof salt->bytes, secret->bytes,
                       sizeof secret->bytes);
    sodium_bin2hex(token, TOKEN_LENGTH + 1, bytes, sizeof bytes);
    return hash_token(token);
}

bool hash_is_set(const token_hash *hash)
{
    return memcmp(hash, &(token_hash){0}, sizeof *hash) != 0;
}

bool hashes_match(const token_hash *left, const token_hash *right)
{
    return hash_is_set(left) && sodium_memcmp(left, right, sizeof *left) == 0;
}
