/* A released format: a change needs a new MATCH_FORMAT, and the old ones must still be read. */
#include "server/rooms/state/match_record.h"

#include <sodium.h>

enum { MATCH_FORMAT = 1 };

const char *match_status_word(match_status status)
{
    return status == MATCH_WAITING ? "waiting" : status == MATCH_FINISHED ? "finished" : "running";
}

static token_hash derive(const match_terms *terms, int seat, int32_t reissues,
                         const uint8_t key[MATCH_KEY_BYTES])
{
    char input[sizeof terms->salt + 2 * BINARY_INT_MAX_BYTES];
    memcpy(input, terms->salt, sizeof terms->salt);
    char *end = binary_format_int(binary_format_int(input + sizeof terms->salt, seat), reissues);
    token_hash derived;
    crypto_generichash(derived.bytes, sizeof derived.bytes, (const uint8_t *)input,
                       (size_t)(end - input), key, MATCH_KEY_BYTES);
    return derived;
}

void match_token(const match_terms *terms, int seat, const uint8_t key[MATCH_KEY_BYTES],
                 char token[MATCH_TOKEN_SIZE])
{
    token_hash derived = derive(terms, seat, terms->reissues[seat], key);
    sodium_bin2hex(token, MATCH_TOKEN_SIZE, derived.bytes, sizeof derived.bytes);
}

void match_take_key(match_terms *terms, const uint8_t key[MATCH_KEY_BYTES])
{
    terms->key_check = derive(terms, NOBODY, 0, key);
}

bool match_has_key(const match_terms *terms, const uint8_t key[MATCH_KEY_BYTES])
{
    token_hash check = derive(terms, NOBODY, 0, key);
    return hashes_match(&check, &terms->key_check);
}

void match_terms_write(buffer *out, const match_terms *terms)
{
    binary_put_int(out, MATCH_FORMAT);
    binary_put_text(out, terms->id);
    buffer_add(out, terms->fingerprint, sizeof terms->fingerprint);
    buffer_add(out, terms->salt, sizeof terms->salt);
    buffer_add(out, &terms->key_check, sizeof terms->key_check);
    binary_put_int(out, terms->keep_ms);
    binary_put_int(out, terms->seat_count);
    for (int seat = 0; seat < terms->seat_count; seat++) {
        binary_put_text(out, terms->players[seat]);
        binary_put_int(out, terms->reissues[seat]);
    }
}

void match_terms_read(binary_reader *in, match_terms *terms)
{
    *terms = (match_terms){0};
    binary_get_int(in, 1, MATCH_FORMAT);
    binary_get_text(in, terms->id, sizeof terms->id);
    binary_get_bytes(in, terms->fingerprint, sizeof terms->fingerprint);
    binary_get_bytes(in, terms->salt, sizeof terms->salt);
    binary_get_bytes(in, &terms->key_check, sizeof terms->key_check);
    terms->keep_ms = binary_get_int(in, 0, INT64_C(1) << 52);
    terms->seat_count = (int)binary_get_int(in, 1, PARTY_SEATS);
    for (int seat = 0; seat < terms->seat_count; seat++) {
        binary_get_text(in, terms->players[seat], MATCH_PLAYER_SIZE);
        terms->reissues[seat] = (int32_t)binary_get_int(in, 0, INT32_MAX - 1);
    }
}

void match_record_write(buffer *out, const match_record *record)
{
    match_terms_write(out, &record->terms);
    binary_put_text(out, record->room);
    binary_put_int(out, record->status);
    binary_put_span(out, record->result);
}

bool match_record_read(span bytes, match_record *record)
{
    binary_reader in = {.rest = bytes};
    match_terms_read(&in, &record->terms);
    binary_get_text(&in, record->room, sizeof record->room);
    record->status = (match_status)binary_get_int(&in, MATCH_WAITING, MATCH_FINISHED);
    record->result = binary_get_span(&in);
    return !in.failed;
}
