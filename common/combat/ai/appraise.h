/* What an action would be worth to the tactician's side, before its price. */
#ifndef ONCEMORE_COMBAT_APPRAISE_H
#define ONCEMORE_COMBAT_APPRAISE_H

#include "common/combat/ai/survey.h"
#include "common/combat/effect/effects.h"

int64_t appraise_attack(const survey *survey, int target);
int64_t appraise_spell(const survey *survey, const spell_def *spell, aim aim);
int64_t appraise_item(const survey *survey, const item_def *item, aim aim);
int64_t appraise_all_out(const survey *survey);
int64_t appraise_guard(const survey *survey);

#endif
