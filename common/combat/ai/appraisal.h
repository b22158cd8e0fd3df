/* Adding up an action's worth. Amounts and chances are in thousandths. */
#ifndef ONCEMORE_COMBAT_AI_APPRAISAL_H
#define ONCEMORE_COMBAT_AI_APPRAISAL_H

#include "common/combat/ai/survey.h"

/* One action, added up over its effects and targets. */
typedef struct appraisal {
    int64_t worth;
    bool urgent; /* it helps an ally that is in a bad way */
    bool after_damage;
    const delivery *delivery;               /* NULL if it is plain */
    int64_t harm[BATTLE_MAX_PARTICIPANTS];  /* to HP, if it lands */
    int16_t lands[BATTLE_MAX_PARTICIPANTS]; /* the chance of that */
    int16_t downs[BATTLE_MAX_PARTICIPANTS];
    participant_set endures;
} appraisal;

void add_harm(appraisal *sum, int target, int64_t amount, int64_t lands);
void add_forecast(const survey *survey, appraisal *sum, int target, attribute attribute,
                  forecast forecast, int64_t chance);
void add_healing(const survey *survey, appraisal *sum, int target, attribute attribute,
                 int64_t amount, int64_t chance);

/* The end of the target's ailment. */
void add_relief(const survey *survey, appraisal *sum, int target, int64_t chance);

/* An ally's return with this much of its HP bar. */
void add_revival(const survey *survey, appraisal *sum, int64_t filled, int64_t chance);

/* SP or stamina matters only to someone who is running out of it. */
int64_t pool_worth(const survey *survey, int target, attribute pool, int64_t change);

int64_t kill_likelihood(const survey *survey, const appraisal *sum, int target);
int64_t appraisal_total(const survey *survey, const appraisal *sum);

#endif
