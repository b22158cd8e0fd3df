/* Tokens, keys and addresses, of which a room keeps only hashes. */
#ifndef ONCEMORE_ROOMS_SECRETS_H
#define ONCEMORE_ROOMS_SECRETS_H

#include <stdbool.h>
#include <stdint.h>

enum { TOKEN_LENGTH = 32, TOKEN_HASH_BYTES = 16 };

/* All zero stands for none. */
typedef struct token_hash {
    uint8_t bytes[TOKEN_HASH_BYTES];
} token_hash;

/* Who someone is, as far as the server can tell. */
typedef struct identity {
    token_hash key, address;
} identity;

/* None for NULL. */
token_hash hash_token(const char *text);

/* A second hash of a key, which is never stored, so that the store does not yield its tokens. */
token_hash secret_of_key(const char *key);

/* Fills `token`, the same for the same secret and salt, and returns the hash to keep. */
token_hash derive_token(const token_hash *secret, const token_hash *salt,
                        char token[TOKEN_LENGTH + 1]);

bool hash_is_set(const token_hash *hash);

/* In constant time. None matches nothing. */
bool hashes_match(const token_hash *left, const token_hash *right);

#endif
