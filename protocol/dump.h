/* The `state` message. */
#ifndef ONCEMORE_PROTOCOL_DUMP_H
#define ONCEMORE_PROTOCOL_DUMP_H

#include "common/journey/cleared.h"
#include "protocol/memo.h"
#include "protocol/turns.h"

enum { SEED_HASH_BYTES = 32 };

void hash_seed(const uint8_t seed[COMBAT_SEED_BYTES], uint8_t hash[SEED_HASH_BYTES]);

typedef enum presence { PRESENCE_ONLINE, PRESENCE_AWAY, PRESENCE_BOT } presence;

typedef struct seat_view {
    const char *name;
    presence presence;
    bool automatic, paced;
    int commander;
    int64_t occupant;
} seat_view;

typedef struct state_view {
    int64_t seq, now_ms;
    const char *code, *return_url;
    int host, spectators, turn_seconds;
    int owner, bans;
    int32_t planned;
    pack_index planned_encounter;
    unsigned awaited_voters; /* bit n: seat n */
    int64_t claim_at_ms, start_at_ms;
    bool paused, locked, is_public, is_match;
    const party *party;
    const journey *journey;
    const cleared_journeys *cleared;
    seat_view seats[PARTY_SEATS];

    const battle *battle;    /* NULL before the first */
    const seat_names *names; /* with the room's language, so never NULL */
    int64_t turn, deadline_ms, cover_at_ms;
    bool waiting;
    const uint8_t *seed_hash;
    const char *replay_id;

    memo *memo;     /* or NULL; clear it before the language's pack is freed */
    buffer *blurbs; /* or NULL; replaced with the message's, as write_turns gives them */
} state_view;

/* Replaces `out` with one message and takes the events that it shows off `events`. False if they
 * did not all fit: that message shows a battle still in motion, and another must follow. */
bool dump_state(buffer *out, const state_view *view, event_list *events);

#endif
