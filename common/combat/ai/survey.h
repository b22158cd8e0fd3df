/* How the tactician reads a battle. Worth is counted in thousandths of a point of damage to an
 * opponent, so that healing, buffs and lost turns can be held against simply attacking. */
#ifndef ONCEMORE_COMBAT_SURVEY_H
#define ONCEMORE_COMBAT_SURVEY_H

#include "common/combat/ai/forecast.h"

typedef struct rating {
    int64_t power;        /* the damage of one of its actions */
    int64_t hardest_hit;  /* on one target */
    element_set elements; /* the types that it mostly deals */
    int64_t turn_worth;   /* what one of its turns means to the actor's side */
} rating;

typedef struct survey {
    const play *play;
    participant_set allies, opponents;
    rating ratings[BATTLE_MAX_PARTICIPANTS];
    int64_t turn;        /* the worth of a good turn: the yardstick for all that is not damage */
    int64_t our_round;   /* the damage of all allies in a round */
    int64_t hardest_hit; /* of any opponent */
    int64_t rounds_left; /* in thousandths; an estimate, and a short-sighted one */
} survey;

void survey_take(const play *play, survey *survey);

/* What moving an ally's HP by this much, in thousandths, is worth: more the lower it is. */
int64_t survey_hp_worth(const survey *survey, const participant *ally, int64_t change);

/* The damage of a spell, or with NULL of the attack, on one target without defenses. */
int64_t survey_strength(const play *play, const participant *who, const spell_def *spell);

/* The most that one can expect to take from the other with one action. */
int64_t survey_best_blow(const play *play, int caster, int target);

/* Whether only a pack's formulas can tell what a stat is worth. */
static inline bool survey_needs_trials(const pack_rules *rules)
{
    return rules->has_own_stats || rules->has_damage_formulas || rules->hit || rules->crit;
}

/* Whether it heals or revives. */
bool survey_mends(const pack *pack, const spell_def *spell);

static inline bool is_ally(const survey *survey, int index)
{
    return has_bit(survey->allies, index);
}

#endif
