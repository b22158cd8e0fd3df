/* The body of a match: one battle, with a party that someone else supplies. */
#ifndef ONCEMORE_PROTOCOL_MATCH_H
#define ONCEMORE_PROTOCOL_MATCH_H

#include "common/combat/combat.h"
#include "common/content/language.h"
#include "protocol/body.h"
#include "protocol/limits.h"

enum {
    MATCH_PROBLEM_SIZE = BODY_PROBLEM_SIZE,
    MATCH_MAX_BYTES = BODY_MAX_BYTES,
    MATCH_MAX_DEPTH = BODY_MAX_DEPTH,
    MATCH_PLAYER_SIZE = 129,
    MATCH_RETURN_URL_SIZE = 1025,
    MATCH_DEFAULT_JOIN_SECONDS = 60,
    MATCH_MAX_JOIN_SECONDS = 24 * 3600,
};

typedef struct match_seat {
    bool bot;
    char player[MATCH_PLAYER_SIZE]; /* the backend's own id */
    char name[PLAYER_NAME_SIZE];    /* "" if none was given */
    int commander;                  /* the index of a seat, or NOBODY */
    hero hero;
} match_seat;

typedef struct match_party {
    int seat_count;
    match_seat seats[PARTY_SEATS];
    bool has_bag;
    bag bag;
} match_party;

typedef struct match_body {
    match_party party;
    battle_setup fight; /* the powerlevel, the enemies or the encounter */
    char return_url[MATCH_RETURN_URL_SIZE], language[LANGUAGE_TAG_SIZE]; /* "" if not given */
    int32_t turn_seconds, join_seconds;
    bool seeded, manual_clock;
    uint8_t seed[COMBAT_SEED_BYTES]; /* as a room's, made from the text */
} match_body;

/* Both are false, with a sentence that names the field, for a body that is wrong. */
bool match_read(const cJSON *json, const pack *pack, match_body *body,
                char problem[MATCH_PROBLEM_SIZE]);

/* Only `seats` and `bag`, of a request. A seat needs neither `player` nor `bot`. */
bool match_read_party(const cJSON *json, const pack *pack, match_party *given,
                      char problem[MATCH_PROBLEM_SIZE]);

/* Puts the heroes in `seats`, or with NULL in the first ones, and the bag in place of the party's.
 */
void match_fill_party(const match_party *given, party *party, const int *seats);

#endif
