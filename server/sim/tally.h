/* What a simulation counts. Only whole numbers, so tallies add up alike in any order. */
#ifndef ONCEMORE_SIM_TALLY_H
#define ONCEMORE_SIM_TALLY_H

#include "server/sim/playing.h"

typedef enum sim_side { SIDE_PARTY, SIDE_FOES, SIDE_COUNT } sim_side;

/* Of battles, or of whole journeys. */
typedef struct outcome_counts {
    int64_t battles, victories, defeats, draws;
    int64_t wipeouts; /* defeats before any hero could act */
    int64_t rounds, actions;
    int64_t xp; /* of one hero */
} outcome_counts;

/* Of one spell, attack or item, or of all that one hero did. Damage and healing are in HP. */
typedef struct use_counts {
    int64_t uses, damage, healing, misses, knockdowns;
} use_counts;

typedef struct stop_counts {
    int64_t reached, fell;
    int64_t heroes, levels, hp, max_hp, sp, max_sp; /* sums, as a fight there starts */
} stop_counts;

typedef struct sim_tally {
    const pack *pack;
    outcome_counts total;       /* of runs */
    outcome_counts *encounters; /* by the pack's index */
    int64_t *lengths;           /* battles by their rounds, from 0 to the pack's most */
    int64_t first_defeat;       /* a run's number, or -1 */
    int64_t passes, guards, batons, all_outs;
    use_counts heroes[PARTY_SEATS];
    int64_t hero_losses[PARTY_SEATS]; /* times eliminated or fled */

    stop_counts stops[PACK_MAX_STOPS];
    outcome_counts *boons; /* by property: the journeys that took it */

    use_counts *sources[SIDE_COUNT];
    uint32_t first_source[SOURCE_KIND_COUNT + 1]; /* where each kind begins in `sources` */
} sim_tally;

void sim_tally_init(sim_tally *tally, const pack *pack);
void sim_tally_free(sim_tally *tally);
void sim_tally_merge(sim_tally *into, const sim_tally *from);
void outcome_counts_add(outcome_counts *into, const outcome_counts *from);

/* Plays a run to its end in `playing` and counts it. */
battle_outcome sim_tally_play(sim_tally *tally, sim_playing *playing, const sim_plan *plan,
                              int64_t number);

typedef struct source_row {
    const char *name;
    const char *kind; /* "spell", "item", "attack" or "effect" */
    use_counts counts;
} source_row;

/* Whatever one side used or hurt with, most damage first. The caller frees the list. */
source_row *sim_tally_sources(const sim_tally *tally, sim_side side, size_t *count);

#endif
