/* All that is stored of a room, and what can be told from that alone. */
#ifndef ONCEMORE_ROOMS_STATE_STATE_H
#define ONCEMORE_ROOMS_STATE_STATE_H

#include "common/content/language.h"
#include "common/journey/cleared.h"
#include "protocol/blurb.h"
#include "server/rooms/state/match_record.h"
#include "server/rooms/state/seat.h"

enum {
    NO_DEADLINE = -1,
    NO_PLAN = -1,
    ROOM_MAX_BANS = 64,
    ROOM_MAX_STORED_PASSES = 64,
    HOST_TERM_MS = 120000,
};
#define MAX_CLOCK_MS (INT64_C(1) << 44) /* 557 years; only a manual clock gets there */
#define MAX_COUNTER (INT64_C(1) << 52)  /* far from overflow, and exact as a JSON number */

/* What lets a spectator come back. */
typedef struct spectator_pass {
    int64_t id; /* 0 for a pass that is void */
    char name[PLAYER_NAME_SIZE];
    token_hash token;
    identity identity;
} spectator_pass;

typedef struct match_state {
    match_terms terms;
    match_status recorded;
    int32_t join_seconds;
    unsigned entered; /* bit n: the player of seat n has been in the room */
    battle_setup fight;
    char return_url[MATCH_RETURN_URL_SIZE];
} match_state;

/* How the latest battle began, on that battle's pack. It is kept under --watch only. */
typedef struct fight_opening {
    bool is_kept;
    battle_setup setup;
    journey journey; /* if the battle was one of its fights */
    party party;
} fight_opening;

typedef struct room_state {
    /* No broadcast has had a higher `seq`. Presence is sent unstored, from below this reserve. */
    int64_t seq_reserve;
    int64_t clock_ms;
    bool manual_clock;
    bool seeded; /* test mode: battles derive their seeds from `seed` */
    uint8_t seed[COMBAT_SEED_BYTES];
    bool put_away; /* stored as the room left memory, not cut off by a crash */

    bool is_public, paused, locked;
    char language[LANGUAGE_TAG_SIZE]; /* "" for the pack's own */
    int32_t turn_seconds;
    int host, owner;
    bool has_won;
    int64_t host_active_ms;       /* where the host's term starts */
    int32_t planned;              /* a powerlevel, or NO_PLAN */
    pack_index planned_encounter; /* of that powerlevel, or PACK_NONE */

    bool is_match;       /* one battle, with a party that a backend supplied */
    bool unattended;     /* bots play it to its end, whoever is there */
    int64_t start_at_ms; /* of a match that waits for players, or NO_DEADLINE */

    int64_t occupants; /* how many there have been */
    seat seats[PARTY_SEATS];
    party party;
    journey journey; /* on the party's pack */
    int ban_count, pass_count;

    /* These count once there has been a battle. */
    int64_t battles;
    int64_t first_turn, deadline_ms;
    char replay_id[STORE_REPLAY_ID_SIZE];
    int64_t replay_bytes;
    bool replay_truncated;
    seat_names names;
    battle battle;

    /* Mostly blank, like the end of `battle`, so together they fill pages that take no memory. */
    match_state match;
    fight_opening opening;
    identity bans[ROOM_MAX_BANS]; /* oldest first */
    cleared_journeys cleared;
    /* Only a locked room stores them, since anyone can join an open one again. */
    spectator_pass passes[ROOM_MAX_STORED_PASSES];
} room_state;

/* The party's pack, then the battle's; the party's again while there has been no battle. */
typedef struct pack_pair {
    const pack *of[STORE_ROOM_PACKS];
} pack_pair;

/* Makes a zeroed state that of an empty room. */
void state_init(room_state *state, const pack *pack);

/* Test mode: from now on its battles derive their seeds from this text. */
void state_set_seed(room_state *state, const char *text);

pack_pair state_packs(const room_state *state);
store_progress state_progress(const room_state *state);

static inline bool state_is_fighting(const room_state *state)
{
    return state->battles && !state->battle.outcome;
}

static inline int64_t state_turn(const room_state *state)
{
    return state->first_turn + state->battle.actions;
}

/* In a battle that is waiting for a choice. */
static inline int state_open_seat(const room_state *state)
{
    return (int)state->battle.participants[state->battle.open].seat;
}

int state_count_players(const room_state *state);

/* Whether the seat's hero is in the running battle. */
bool state_seat_is_fighting(const room_state *state, int seat);

/* The seat of the player who chooses for this one: itself, its commander, or NOBODY. */
int state_player_of(const room_state *state, int seat);

/* The seat that this key has held, or NOBODY. */
int state_find_key(const room_state *state, const token_hash *key);

bool state_has_banned(const room_state *state, const identity *who);
void state_add_ban(room_state *state, const identity *who);

void state_clear_plan(room_state *state);

/* Moves the party, an ended journey and the plan to another pack by name. False, with no change,
 * if the pack lacks a hero or an item. */
bool state_move_to_pack(room_state *state, const pack *pack);

/* A hero that goes takes its starting gear along, also from others who wear it. */
typedef struct reclaimed_gear {
    int count;
    struct {
        int seat;
        pack_index item;
    } list[SLOT_COUNT];
} reclaimed_gear;

reclaimed_gear state_gear_reclaimed_by(const room_state *state, int seat);

/* For the `names` of a battle or its set-up, which are not stored. */
void point_at_names(const char *pointers[PARTY_SEATS], const seat_names *names);

#endif
