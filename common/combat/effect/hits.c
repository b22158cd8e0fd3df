#include "common/combat/effect/hits.h"

#include "common/combat/dice/stacks.h"
#include "common/combat/party/creature.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/alter.h"

enum { MOST_DODGE = 80 * MILLI, MOST_BLOCK = 80 * MILLI };

int32_t amount_roll(const exchange *exchange, const amount_def *amount)
{
    play *play = exchange->rolling;
    int64_t rolled = amount->formula ? greater(0, exchange_floor(exchange, amount->formula))
                                     : roll_dice(play, &amount->dice);
    int64_t spread = amount->variance ? percent_of(rolled, amount->variance) : 0;
    if (!spread)
        return (int32_t)rolled;
    int64_t first = roll_between(play, 0, spread), second = roll_between(play, 0, spread);
    TRACE(play, "variance takes # to #", rolled, rolled + first + second - spread);
    return saturate(rolled + first + second - spread);
}

int64_t amount_expected(const exchange *exchange, const amount_def *amount)
{
    const dice_expression *dice = &amount->dice;
    if (amount->formula)
        return greater(0, exchange_floor(exchange, amount->formula)) * MILLI;
    return greater(0, (int64_t)dice->count * (dice->sides + 1) * MILLI / 2 +
                          (int64_t)dice->bonus * MILLI);
}

element effect_element(const exchange *exchange, const effect_def *effect)
{
    element_set own = effect->uses_attack_elements ? exchange->caster->values.attack_elements : 0;
    element best = own ? first_in(own) : effect->element;
    FOR_EACH_IN (type, own)
        if (resistance_of(exchange->target, type) > resistance_of(exchange->target, best))
            best = type;
    return best;
}

/* A formula takes the place of all that a stat adds. */
static int32_t stat_bonus_of(const exchange *exchange, const amount_def *amount, bool is_magical,
                             stat_set stats)
{
    if (amount->formula)
        return 0;
    return creature_best_bonus(&exchange->battle->pack->rules, exchange->caster, stats,
                               is_magical ? ROLE_MAGIC : ROLE_MIGHT);
}

part part_of_effect(const exchange *exchange, const effect_def *effect)
{
    const pack_rules *rules = &exchange->battle->pack->rules;
    element element = effect_element(exchange, effect);
    bool has_landed = exchange->delivery && exchange->delivery->rolls_once && !effect->hit;
    bool is_magical = has_bit(rules->magical, element);
    return (part){
        .def = {.amount = effect->amount,
                .element = element,
                .accuracy = effect->accuracy,
                .multiplier = effect->multiplier,
                .buildup_factor = effect->buildup_factor,
                .on_hit_property = PACK_NONE},
        .attribute = effect->attribute,
        .times = effect->times,
        .crit_bonus = effect->crit_bonus,
        .is_spell = true,
        .is_magical = is_magical,
        .stat_bonus = stat_bonus_of(exchange, &effect->amount, is_magical, effect->stats),
        .has_landed = has_landed,
        .hit_chance = effect->hit_chance,
        .leech = effect->leech,
        .hit = effect->hit ? effect->hit : rules->hit,
        .crit = effect->crit ? effect->crit : rules->crit,
    };
}

static stat_set stats_in_role(const pack_rules *rules, stat_role role)
{
    return rules->has_own_stats ? 0 : 1U << rules->roles[role];
}

static stat_set stats_of_weapon(const pack_rules *rules, const item_def *weapon, bool is_magical)
{
    if (is_magical)
        return weapon->magic_stats;
    if (weapon->finesse)
        return stats_in_role(rules, ROLE_MIGHT) | stats_in_role(rules, ROLE_FINESSE);
    if (weapon->primary_stat)
        return weapon->primary_stat;
    return weapon->weapon_class == WEAPON_RANGED ? stats_in_role(rules, ROLE_FINESSE) : 0;
}

part part_of_attack(const exchange *exchange, const item_def *weapon, const attack_def *attack,
                    int which)
{
    const pack_rules *rules = &exchange->battle->pack->rules;
    part made = {
        .def = attack->parts[which],
        .attribute = ATTRIBUTE_HP,
        .times = attack->times,
        .crit_bonus = attack->crit_bonus,
        .is_magical = has_bit(rules->magical, attack->parts[which].element),
        .dual =
            amount_is_given(&attack->parts[0].amount) && amount_is_given(&attack->parts[1].amount),
        .hit = attack->hit ? attack->hit : rules->hit,
        .crit = attack->crit ? attack->crit : rules->crit,
    };
    made.stat_bonus = stat_bonus_of(exchange, &made.def.amount, made.is_magical,
                                    weapon ? stats_of_weapon(rules, weapon, made.is_magical) : 0);
    return made;
}

hit_odds hits_odds(const exchange *exchange, const part *part)
{
    const participant *caster = exchange->caster, *target = exchange->target;
    hit_odds odds = {.bonus = (int64_t)part_bonus_per_hit(part) * MILLI + part->def.accuracy,
                     .dodge = clamp(target->values.dodge, 0, MOST_DODGE)};
    int64_t cover = 0;
    if (part->is_magical) {
        odds.bonus += caster->values.magic_accuracy;
        cover = clamp(target->values.magic_resist, 0, MILLI_100_PERCENT);
    } else {
        odds.bonus += caster->values.accuracy;
        if (part->def.element != exchange->battle->pack->rules.true_element)
            cover = clamp(target->values.block, 0, MOST_BLOCK);
    }
    odds.window = lesser(MILLI_100_PERCENT, odds.dodge + cover);
    return odds;
}

/* True if the hit lands; else the report says why not. */
static bool roll_to_hit(play *play, int target, const part *part, const hit_odds *odds,
                        hit_shift shift, attack_report *report)
{
    int64_t bonus = odds->bonus + shift.total, lasting_bonus = odds->bonus + shift.lasting;
    if (lesser(bonus, lasting_bonus) > odds->window) {
        TRACE(play, "to-hit bonus ~ alone beats window ~", bonus, odds->window);
        return true;
    }
    int64_t roll = roll_between(play, 0, 100) * MILLI;
    TRACE(play, "to-hit roll ~ + ~ against dodge ~ and window ~", roll, bonus, odds->dodge,
          odds->window);
    bool lands = roll + bonus > odds->window;
    if (lands != (roll + lasting_bonus > odds->window))
        alter_use_hit_entries(play, target, damage_subject(part->def.element, false));
    if (lands)
        return true;
    if (roll + bonus <= odds->dodge)
        report->dodged++;
    else if (part->is_magical)
        report->resisted++;
    else
        report->blocked++;
    return false;
}

static bool roll_crit(const exchange *exchange, const part *part, attack_report *report)
{
    play *play = exchange->rolling;
    const dice_rules *rules = &play->pack->dice;
    participant *caster = participant_at(play, play->actor);
    dice_holder holder = {&caster->dice, stacks_tier_of(play->pack, caster)};
    int64_t chance = part_crit_chance(exchange, part);
    if (holder.tier == TIER_NONE && !caster->dice.stacks)
        return roll_chance(play, chance, "crit roll ~, needs under ~");

    milli bonus = stacks_crit_bonus(rules, holder.state, holder.tier, play->now_ms);
    TRACE(play, "# Dice stacks: crit ~ + ~", caster->dice.stacks, chance, bonus);
    if (!stacks_assure_crit(rules, holder.state, holder.tier) &&
        !roll_chance(play, chance + bonus, "crit roll ~, needs under ~"))
        return false;
    report->stacks += stacks_consume(rules, holder, play->now_ms);
    return true;
}

static bool roll_by_formula(const exchange *exchange, int target, const part *part,
                            attack_report *report)
{
    bool lands =
        alter_roll_to_land(exchange->rolling, target, damage_subject(part->def.element, false),
                           exchange_round(exchange, part->hit), 100);
    report->dodged = (uint8_t)(report->dodged + !lands);
    return lands;
}

static void land_hit(const exchange *exchange, const part *part, landed_hits *out)
{
    play *play = exchange->rolling;
    attack_report *report = &out->report;
    int32_t rolled = amount_roll(exchange, &part->def.amount);
    int32_t amount = saturate(rolled + greater(0, part_bonus_per_hit(part)));
    if (!part->def.amount.formula)
        TRACE(play, "hit # + # for the stat = #", rolled, amount - rolled, amount);
    report->raw = saturate((int64_t)report->raw + amount);
    if (roll_crit(exchange, part, report)) {
        TRACE(play, "the crit multiplies # by ~", amount, play->pack->rules.crit_multiplier);
        altered raised = {.amount = times_factor(amount, play->pack->rules.crit_multiplier)};
        alter_crit(play, damage_subject(part->def.element, false), &raised);
        amount = raised.amount;
        out->boosts |= raised.boosts;
        out->crit_set |= 1U << report->hits;
        report->crits++;
    }
    report->after_crit = saturate((int64_t)report->after_crit + amount);
    report->hits++;
}

void hits_roll(play *play, int target, const part *part, landed_hits *out)
{
    exchange exchange = exchange_rolled(play, play->actor, target);
    const participant *who = exchange.target;
    *out = (landed_hits){.report = {.attempts = (uint8_t)part->times,
                                    .dual = part->dual,
                                    .stat_bonus = part->stat_bonus,
                                    .multiplier = part->def.multiplier}};
    bool is_sure = part->has_landed || is_defenseless(play->pack, who);
    hit_odds odds = hits_odds(&exchange, part);
    /* An attack's base chance is 100, so the shift is its hit bonus as it stands. */
    hit_shift shift = {0};
    if (!part->is_spell && !part->hit)
        shift = alter_hit_shift(play, who, damage_subject(part->def.element, false));

    for (int hit = 0; hit < part->times; hit++)
        if (is_sure || (part->hit ? roll_by_formula(&exchange, target, part, &out->report)
                                  : roll_to_hit(play, target, part, &odds, shift, &out->report)))
            land_hit(&exchange, part, out);
    if (out->report.hits)
        out->report.extra = part_extra(part);
}
