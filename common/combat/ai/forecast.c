#include "common/combat/ai/forecast.h"

#include "common/combat/dice/stacks.h"
#include "common/combat/effect/apply.h"
#include "common/combat/effect/delivery.h"
#include "common/combat/party/creature.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/passive.h"

int64_t forecast_dice(const dice_expression *dice)
{
    return amount_expected(NULL, &(amount_def){.dice = *dice});
}

int64_t forecast_factor(const pack *pack, const participant *who, status_list_kind list,
                        subject subject)
{
    int64_t factor = MILLI;
    FOR_EACH_IN (at, who->lists[list]) {
        const effect_def *effect = &pack->effects[who->statuses[at].effect];
        if (!(subject.percent && effect->status.multiplier) && alter_matches(effect, subject))
            factor = weighed(factor, effect->status.multiplier);
    }
    return factor;
}

static int64_t crit_likelihood(const play *play, const exchange *exchange, const part *part)
{
    const dice_rules *rules = &play->pack->dice;
    const dice_state *dice = &exchange->caster->dice;
    int32_t tier = stacks_tier_of(play->pack, exchange->caster);
    int64_t chance = part_crit_chance(exchange, part);
    if (tier == TIER_NONE && !dice->stacks && !dice->chain_until_ms)
        return likelihood(chance);
    if (stacks_assure_crit(rules, dice, tier))
        return MILLI;
    return likelihood(chance + stacks_crit_bonus(rules, dice, tier, play->now_ms));
}

/* With this many hits landing, in thousandths. */
static int64_t strength_of(const play *play, const exchange *exchange, const part *part,
                           int64_t hits)
{
    const participant *caster = exchange->caster;
    int64_t hit = amount_expected(exchange, &part->def.amount) +
                  forecast_dice(&part->def.secondary_dice) +
                  greater(0, part_bonus_per_hit(part)) * MILLI;
    int64_t from_crits =
        weighed(crit_likelihood(play, exchange, part), play->pack->rules.crit_multiplier - MILLI);
    int64_t sum =
        weighed(weighed(hit, MILLI + from_crits), hits) + (int64_t)part_extra(part) * MILLI;
    if (exchange->delivery)
        sum = weighed(sum, exchange_scaled(exchange, delivery_type(exchange)->damage, MILLI));
    if (caster->damage_factor || caster->baton_passes)
        sum = weighed(sum, empowered(play->pack, caster, caster->damage_factor, MILLI));
    if (!caster->lists[LIST_ATTACK])
        return sum;
    return weighed(sum, forecast_factor(play->pack, caster, LIST_ATTACK,
                                        damage_subject(part->def.element, false)));
}

int64_t forecast_strength(const play *play, const exchange *exchange, const part *part)
{
    return strength_of(play, exchange, part, (int64_t)part->times * MILLI);
}

static int64_t taken_by(const pack *pack, const participant *who, element element, subject subject,
                        int64_t amount)
{
    amount = weighed(amount, forecast_factor(pack, who, LIST_DEFENSE, subject));
    if (alter_find_guard(pack, who, GUARD_DRAIN, subject) != NOBODY)
        return -amount;
    if (who->guarding)
        amount = weighed(amount, pack->teamwork.guard_factor);
    return subject.percent ? amount : portion(amount, resistance_of(who, element), 100);
}

/* Splits what arrives between the target and, by its repels, the caster. */
static forecast meet_defenses(const play *play, const participant *target, element element,
                              subject subject, int64_t arrives, int64_t amount)
{
    const pack *pack = play->pack;
    forecast result = {.lands = arrives,
                       .amount = taken_by(pack, target, element, subject, amount),
                       .endured = target->values.endures};
    FOR_EACH_IN (at, target->lists[LIST_DEFENSE]) {
        const effect_def *effect = &pack->effects[target->statuses[at].effect];
        if (alter_guards(effect, GUARD_REPEL, subject))
            result.lands = weighed(result.lands, MILLI - likelihood(effect->status.repel));
        result.endured |= alter_guards(effect, GUARD_ENDURE, subject);
    }
    if (result.lands < arrives) {
        const participant *caster = participant_at(play, play->actor);
        result.backlash =
            weighed(taken_by(pack, caster, element, subject, amount), arrives - result.lands);
    }
    return result;
}

static int64_t shift_against(const play *play, const participant *target, subject subject)
{
    return alter_hit_shift(play, target, subject).total;
}

int64_t forecast_delivery(const play *play, const exchange *exchange)
{
    if (!exchange->delivery || !exchange->delivery->rolls_once)
        return MILLI;
    int64_t arrives = weighed(MILLI - likelihood(delivery_counter_chance(exchange)),
                              MILLI - likelihood(delivery_reflect_chance(exchange)));
    if (is_defenseless(play->pack, exchange->target))
        return arrives;
    int64_t shift = shift_against(play, exchange->target, delivery_subject(play->pack));
    return weighed(arrives, likelihood(chance_to_land(delivery_hit_chance(exchange), shift, 100)));
}

static int64_t hit_likelihood(const exchange *exchange, const part *part, int64_t shift)
{
    if (part->hit)
        return likelihood(chance_to_land(exchange_round(exchange, part->hit), shift, 100));
    hit_odds odds = hits_odds(exchange, part);
    int64_t margin = odds.window - odds.bonus - (part->is_spell ? 0 : shift);
    return clamp(100 - floor_divide(margin, MILLI), 0, 101) * MILLI / 101;
}

forecast forecast_part(const play *play, const exchange *exchange, const part *part)
{
    const participant *target = exchange->target;
    element element = part->def.element;
    subject subject = damage_subject(element, false);
    int64_t cast = MILLI, each = MILLI;
    if (!part->has_landed && !is_defenseless(play->pack, target)) {
        int64_t shift = shift_against(play, target, subject);
        each = hit_likelihood(exchange, part, shift);
        if (part_has_cast_roll(part))
            cast = likelihood(chance_to_land(part->hit_chance, shift, 100));
    }
    int64_t none = MILLI - each, hits_if_any = each ? MILLI : 0;
    if (part->times > 1) {
        for (int hit = 1; hit < part->times; hit++)
            none = weighed(none, MILLI - each);
        hits_if_any = portion(each * part->times, MILLI, MILLI - none);
    }

    forecast result = meet_defenses(play, target, element, subject, weighed(cast, MILLI - none),
                                    strength_of(play, exchange, part, hits_if_any));
    result.knocks_down = result.amount >= MILLI && part->attribute == ATTRIBUTE_HP &&
                         alter_knocks_down(play->pack, target, element);
    return result;
}

forecast forecast_percent(const play *play, const participant *target, const effect_def *effect)
{
    subject subject = damage_subject(effect->element, true);
    int64_t arrives = MILLI;
    if (effect->has_hit_chance)
        arrives =
            likelihood(chance_to_land(effect->hit_chance, shift_against(play, target, subject),
                                      resistance_of(target, effect->element)));
    int64_t amount = percent_of(current_of(target, effect->attribute), effect->percent);
    return meet_defenses(play, target, effect->element, subject, arrives, amount * MILLI);
}

forecast forecast_unerring(const play *play, const participant *target, element element,
                           int32_t amount)
{
    return meet_defenses(play, target, element, damage_subject(element, false), MILLI,
                         (int64_t)amount * MILLI);
}

int64_t forecast_ailment(const play *play, const exchange *exchange, const effect_def *effect)
{
    const participant *target = exchange->target;
    subject subject = ailment_subject(effect->ailment);
    if (target->ailment != PACK_NONE ||
        alter_find_guard(play->pack, target, GUARD_WARD, subject) != NOBODY)
        return 0;
    return likelihood(
        chance_to_land(effect_chance(exchange, effect), shift_against(play, target, subject), 100));
}
