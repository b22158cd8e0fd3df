/* A journey: stops at which the party votes, and what it carries from one fight to the next. Like a
 * battle it is flat and pure, and points only at the pack. A zeroed one means none so far. */
#ifndef ONCEMORE_JOURNEY_JOURNEY_H
#define ONCEMORE_JOURNEY_JOURNEY_H

#include "common/combat/combat.h"
#include "common/combat/party/tally.h"
#include "common/text/binary.h"

enum { JOURNEY_SAVE_VERSION = 2, JOURNEY_MAX_CHOICES = 3, NO_VOTE = -1 };

/* Stored journeys hold these numbers: add at the end only. */
typedef enum journey_phase {
    JOURNEY_VOTING,
    JOURNEY_FIGHTING,
    JOURNEY_WON,
    JOURNEY_LOST,
    JOURNEY_ABANDONED,
    JOURNEY_PHASE_COUNT
} journey_phase;

/* An offer with its tables drawn from. What it lacks is PACK_NONE. */
typedef struct journey_choice {
    offer_kind kind;
    uint8_t offer; /* its place in the stop */
    pack_index encounter, item, boon;
    bool is_left_behind; /* the bag had no room for the item */
} journey_choice;

/* What is missing from the maxima, so that a level or new gear adds to what a hero has. A hero that
 * leaves passes its wounds on to the next that comes, so leaving and joining again heals nobody. */
typedef struct seat_wounds {
    int32_t hp, sp;
    int32_t max_hp, max_sp; /* of the hero that left them; 0 while the seat is taken */
} seat_wounds;

/* What decided a vote. Stored journeys hold these numbers: add at the end only. */
typedef enum settlement {
    SETTLED_UNKNOWN,
    SETTLED_BY_AGREEMENT,
    SETTLED_BY_MAJORITY,
    SETTLED_BY_HOST,    /* who broke a tie */
    SETTLED_BY_ORDER,   /* the first of the tied choices */
    SETTLED_BY_DEFAULT, /* the first, since nobody voted */
    SETTLEMENT_COUNT
} settlement;

typedef struct journey {
    const pack *pack;
    pack_index index;
    journey_difficulty difficulty;
    uint8_t seed[COMBAT_SEED_BYTES]; /* never shown; each battle gets one made from it */
    journey_phase phase;
    bool owns_battle; /* the room's latest battle was one of its fights */

    uint8_t stop;  /* from 0 */
    uint8_t taken; /* choices so far: `stop`, and one more in a fight or after the last */
    journey_choice route[PACK_MAX_STOPS];

    uint8_t choice_count;
    journey_choice choices[JOURNEY_MAX_CHOICES];
    int8_t votes[PARTY_SEATS];
    int64_t deadline_ms;   /* the caller's; it becomes -1 whenever a vote opens or closes */
    settlement settled_by; /* the vote for the last of `route` */
    bool timed_out;        /* the caller's: whether its deadline ended that vote */

    boon_list boons;
    seat_wounds wounds[PARTY_SEATS];
    seat_tally tallies[PARTY_SEATS];
} journey;

static inline bool journey_exists(const journey *journey)
{
    return journey->pack != NULL;
}

static inline bool journey_is_voting(const journey *journey)
{
    return journey_exists(journey) && journey->phase == JOURNEY_VOTING;
}

static inline bool journey_is_running(const journey *journey)
{
    return journey_is_voting(journey) || journey->phase == JOURNEY_FIGHTING;
}

static inline const journey_def *journey_definition(const journey *journey)
{
    return &journey->pack->journeys[journey->index];
}

/* Only while it is running. */
static inline const offer_def *journey_offer(const journey *journey, const journey_choice *choice)
{
    return &journey_definition(journey)->stops[journey->stop].offers[choice->offer];
}

/* The encounter's, the item's or the boon's name, or "Rest". */
const char *journey_choice_name(const pack *pack, const journey_choice *choice);

bool journey_difficulty_find(const char *word, journey_difficulty *difficulty);

void journey_start(journey *journey, const pack *pack, pack_index index,
                   journey_difficulty difficulty, const uint8_t seed[COMBAT_SEED_BYTES]);
void journey_abandon(journey *journey);

/* False, with no change, if there is no such choice. */
bool journey_vote(journey *journey, int seat, int choice);
void journey_withdraw_vote(journey *journey, int seat);

bool journey_has_votes(const journey *journey);

/* Takes the choice with the most votes; of equals the host's, or else the first. True for a fight:
 * set the time in `setup` and start it. Anything else takes effect, and opens the next vote. */
bool journey_settle(journey *journey, party *party, int host_seat, battle_setup *setup);

/* Sets up the fight that it is in, as journey_settle did. False if it is in none, or if its pack
 * has changed and offers no fight there. */
bool journey_prepare_fight(const journey *journey, party *party, battle_setup *setup);

/* Call the first with the events of each call into the core, and the second after combat_settle.
 * Both do nothing unless the journey is in a fight. */
void journey_observe(journey *journey, const battle *battle, const combat_events *events);
void journey_finish_fight(journey *journey, battle *battle, party *party);

/* The room starts a battle that is not the journey's. */
static inline void journey_note_other_battle(journey *journey)
{
    journey->owns_battle = false;
}

/* Its boons, and the properties that the journey itself gives every hero. */
boon_list journey_held_properties(const journey *journey);

typedef struct hero_gauges {
    int32_t hp, max_hp, sp, max_sp;
} hero_gauges;

/* As a seated hero would start the next fight. */
hero_gauges journey_gauges(const journey *journey, const party *party, int seat);

/* Call the first before a hero leaves its seat, and the second after one has taken a free seat. The
 * newcomer has no more HP or SP than the worst hurt of those who left, in points or as a share. */
void journey_see_off(journey *journey, const party *party, int seat);
void journey_welcome(journey *journey, const party *party, int seat);

/* The seat has changed hands, so its deeds are counted afresh. */
void journey_clear_tally(journey *journey, int seat);

/* The HP and SP that the heroes were given become their wounds. */
void journey_take_given_vitals(journey *journey, party *party);

/* Moves one that is not voting to another pack by name, or forgets it if the pack lacks any of it.
 */
void journey_move_to_pack(journey *journey, const pack *pack);

/* For one that exists. The record carries JOURNEY_SAVE_VERSION. */
void save_journey(buffer *out, const journey *journey);
bool restore_journey(binary_reader *in, const pack *pack, journey *journey);

#endif
