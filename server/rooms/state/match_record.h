/* What is kept of a match under its id. It outlives the match's room. */
#ifndef ONCEMORE_ROOMS_MATCH_RECORD_H
#define ONCEMORE_ROOMS_MATCH_RECORD_H

#include "common/text/binary.h"
#include "protocol/match.h"
#include "server/rooms/state/secrets.h"
#include "server/store/job.h"

#define MATCH_RECORD_KIND "match"

enum { MATCH_FINGERPRINT_BYTES = 16, MATCH_KEY_BYTES = 32, MATCH_TOKEN_SIZE = TOKEN_LENGTH + 1 };

/* Records hold these numbers: add at the end only. */
typedef enum match_status {
    MATCH_UNRECORDED,
    MATCH_WAITING,
    MATCH_RUNNING,
    MATCH_UNATTENDED, /* running, with bots in every seat */
    MATCH_FINISHED,
} match_status;

/* A repeated PUT must give tokens that work, and none is stored. So they are derived from the salt
 * and from a key that is made of the API's token. */
typedef struct match_terms {
    char id[STORE_RECORD_KEY_SIZE];
    uint8_t fingerprint[MATCH_FINGERPRINT_BYTES]; /* of the body */
    uint8_t salt[16];
    token_hash key_check;
    int64_t keep_ms;
    int seat_count;
    char players[PARTY_SEATS][MATCH_PLAYER_SIZE]; /* "" for a bot */
    int32_t reissues[PARTY_SEATS];
} match_terms;

typedef struct match_record {
    match_terms terms;
    char room[STORE_CODE_SIZE];
    match_status status;
    span result; /* JSON, once it is finished; it points into the bytes that were read */
} match_record;

const char *match_status_word(match_status status);

void match_token(const match_terms *terms, int seat, const uint8_t key[MATCH_KEY_BYTES],
                 char token[MATCH_TOKEN_SIZE]);
void match_take_key(match_terms *terms, const uint8_t key[MATCH_KEY_BYTES]);
bool match_has_key(const match_terms *terms, const uint8_t key[MATCH_KEY_BYTES]);

void match_terms_write(buffer *out, const match_terms *terms);
void match_terms_read(binary_reader *in, match_terms *terms);

void match_record_write(buffer *out, const match_record *record);
bool match_record_read(span bytes, match_record *record);

#endif
