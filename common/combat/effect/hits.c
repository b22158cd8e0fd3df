#include "common/combat/effect/hits.h"

#include "common/combat/dice/stacks.h"
#include "common/combat/party/creature.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/alter.h"

enum { MOST_DODGE = 80 * MILLI, MOST_BLOCK = 80 * MILLI };

static creature_stat usual_stat(element element)
{
    return is_magical(element) ? STAT_INTELLIGENCE : STAT_STRENGTH;
}

part part_of_effect(const participant *caster, const effect_def *effect)
{
    return (part){
        .def = {.dice = effect->dice,
                .element = effect->element,
                .accuracy = effect->accuracy,
                .multiplier = effect->multiplier,
                .buildup_factor = effect->buildup_factor,
                .on_hit_property = PACK_NONE},
        .attribute = effect->attribute,
        .times = effect->times,
        .stat_bonus = creature_best_bonus(caster, effect->stats, usual_stat(effect->element)),
        .crit_bonus = effect->crit_bonus,
        .is_spell = true,
        .hit_chance = effect->hit_chance,
    };
}

static stat_set stats_of_weapon(const item_def *weapon, element element)
{
    if (is_magical(element))
        return weapon->magic_stats;
    if (weapon->finesse)
        return 1 << STAT_STRENGTH | 1 << STAT_DEXTERITY;
    if (weapon->primary_stat)
        return weapon->primary_stat;
    return weapon->weapon_class == WEAPON_RANGED ? 1 << STAT_DEXTERITY : 0;
}

part part_of_attack(const participant *caster, const item_def *weapon, const attack_def *attack,
                    int which)
{
    element element = attack->parts[which].element;
    stat_set stats = weapon ? stats_of_weapon(weapon, element) : 0;
    return (part){
        .def = attack->parts[which],
        .attribute = ATTRIBUTE_HP,
        .times = attack->times,
        .stat_bonus = creature_best_bonus(caster, stats, usual_stat(element)),
        .crit_bonus = attack->crit_bonus,
        .dual = attack->parts[0].dice.given && attack->parts[1].dice.given,
    };
}

hit_odds hits_odds(const participant *caster, const participant *target, const part *part)
{
    hit_odds odds = {.bonus = (int64_t)part_bonus_per_hit(part) * MILLI + part->def.accuracy,
                     .dodge = clamp(target->values.dodge, 0, MOST_DODGE)};
    int64_t cover = 0;
    if (is_magical(part->def.element)) {
        odds.bonus += caster->values.magic_accuracy;
        cover = clamp(target->values.magic_resist, 0, MILLI_100_PERCENT);
    } else {
        odds.bonus += caster->values.accuracy;
        if (part->def.element != ELEMENT_TRUE)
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
    else if (is_magical(part->def.element))
        report->resisted++;
    else
        report->blocked++;
    return false;
}

static bool roll_crit(play *play, const part *part, attack_report *report)
{
    const dice_rules *rules = &play->pack->dice;
    participant *caster = participant_at(play, play->actor);
    dice_holder holder = {&caster->dice, stacks_tier_of(play->pack, caster)};
    int64_t chance = (int64_t)caster->values.crit + part->crit_bonus;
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

static void land_hit(play *play, const part *part, landed_hits *out)
{
    attack_report *report = &out->report;
    int32_t rolled = roll_dice(play, &part->def.dice);
    int32_t amount = saturate(rolled + greater(0, part_bonus_per_hit(part)));
    TRACE(play, "hit # + # for the stat = #", rolled, amount - rolled, amount);
    report->raw = saturate((int64_t)report->raw + amount);
    if (roll_crit(play, part, report)) {
        TRACE(play, "the crit doubles #", amount);
        altered doubled = {.amount = saturate(INT64_C(2) * amount)};
        alter_crit(play, damage_subject(part->def.element, false), &doubled);
        amount = doubled.amount;
        out->boosts |= doubled.boosts;
        out->crit_set |= 1U << report->hits;
        report->crits++;
    }
    report->after_crit = saturate((int64_t)report->after_crit + amount);
    report->hits++;
}

void hits_roll(play *play, int target, const part *part, landed_hits *out)
{
    const participant *caster = participant_at(play, play->actor);
    const participant *who = participant_at(play, target);
    *out = (landed_hits){.report = {.attempts = (uint8_t)part->times,
                                    .dual = part->dual,
                                    .stat_bonus = part->stat_bonus,
                                    .multiplier = part->def.multiplier}};
    bool defenseless = is_defenseless(play->pack, who);
    hit_odds odds = hits_odds(caster, who, part);
    /* An attack's base chance is 100, so the shift is its hit bonus as it stands. */
    hit_shift shift = {0};
    if (!part->is_spell)
        shift = alter_hit_shift(play, who, damage_subject(part->def.element, false));

    for (int hit = 0; hit < part->times; hit++)
        if (defenseless || roll_to_hit(play, target, part, &odds, shift, &out->report))
            land_hit(play, part, out);
    if (out->report.hits)
        out->report.extra = part_extra(part);
}
