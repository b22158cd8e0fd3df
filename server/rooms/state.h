/* What is stored of a room, and its form as a snapshot. */
#ifndef ONCEMORE_ROOMS_STATE_H
#define ONCEMORE_ROOMS_STATE_H

#include "common/journey/cleared.h"
#include "protocol/dump.h"
#include "server/rooms/match_record.h"

enum { NO_DEADLINE = -1, NO_PLAN = -1, ROOM_MAX_BANS = 64, HOST_TERM_MS = 120000 };
#define MAX_CLOCK_MS (INT64_C(1) << 44) /* 557 years; only a manual clock gets there */

typedef enum seat_holder { SEAT_FREE, SEAT_PLAYER, SEAT_BOT } seat_holder;

typedef struct seat {
    seat_holder holder;
    bool automatic;
    char name[PLAYER_NAME_SIZE];
    token_hash token;
    identity identity;
    unsigned won_before; /* bit n: it won a battle while the player of seat n was online */
    /* Since the player dropped: on the room's clock, and with pauses counted too. */
    int64_t away_ms, away_or_paused_ms;
} seat;

typedef struct match_state {
    match_terms terms;
    match_stage recorded;
    int32_t join_seconds, powerlevel;
    unsigned entered; /* bit n: the player of seat n has been in the room */
    uint8_t enemy_count;
    pack_index enemies[PACK_MAX_ENEMIES];
} match_state;

typedef struct room_state {
    /* No broadcast has had a higher `seq`. Presence is sent unstored, from below this reserve. */
    int64_t seq_reserve;
    int64_t clock_ms;
    bool manual_clock;
    bool seeded; /* test mode: battles derive their seeds from `seed` */
    uint8_t seed[COMBAT_SEED_BYTES];
    bool put_away; /* stored as the room left memory, not cut off by a crash */

    bool is_public, paused, locked;
    int32_t turn_seconds;
    int host, owner;
    bool has_won;
    int64_t host_active_ms; /* where the host's term starts */
    int32_t planned;

    bool is_match;       /* one battle, with a party that a backend supplied */
    bool unattended;     /* bots play it to its end, whoever is there */
    int64_t start_at_ms; /* of a match that waits for players, or NO_DEADLINE */

    seat seats[PARTY_SEATS];
    party party;
    journey journey; /* on the party's pack */
    int ban_count;
    match_state match;

    /* These count once there has been a battle. */
    int64_t battles;
    int64_t first_turn, deadline_ms;
    char replay_id[STORE_REPLAY_ID_SIZE];
    int64_t replay_bytes;
    bool replay_truncated;
    seat_names names;
    battle battle;

    /* Mostly blank, like the end of `battle`, so together they fill pages that take no memory. */
    identity bans[ROOM_MAX_BANS]; /* oldest first */
    cleared_journeys cleared;
} room_state;

/* The party's pack, then the battle's; the party's again while there has been no battle. */
typedef struct pack_pair {
    const pack *of[STORE_ROOM_PACKS];
} pack_pair;

pack_pair packs_of_state(const room_state *state);

/* For the `names` of a battle or its set-up, which are not stored. */
void point_at_names(const char *pointers[PARTY_SEATS], const seat_names *names);

void snapshot_write(buffer *out, const room_state *state);

/* Both are false for a snapshot that is damaged or from a newer release. */
bool snapshot_pack_hashes(span snapshot, uint8_t hashes[STORE_ROOM_PACKS][PACK_HASH_BYTES]);
bool snapshot_read(span snapshot, pack_pair packs, room_state *state);

#endif
