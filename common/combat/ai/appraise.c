#include "common/combat/ai/appraise.h"

#include "common/combat/ai/lasting.h"
#include "common/combat/ailment.h"
#include "common/combat/attack.h"
#include "common/combat/passive.h"
#include "common/combat/sides.h"

/* In thousandths: of a turn, or of a bar. */
enum { REVIVAL = 2500, URGENCY = 1200, LOW_BAR = 400, LEAST_USEFUL_HEAL = 20 };

/* One action, added up over its effects and targets. */
typedef struct appraisal {
    int64_t worth;
    bool urgent; /* it helps an ally that is in a bad way */
    bool after_damage;
    int64_t harm[BATTLE_MAX_PARTICIPANTS];  /* to HP, if it lands */
    int64_t lands[BATTLE_MAX_PARTICIPANTS]; /* the chance of that */
    int64_t downs[BATTLE_MAX_PARTICIPANTS];
    participant_set endures;
} appraisal;

static void add_harm(appraisal *sum, int target, int64_t amount, int64_t lands)
{
    int64_t expected = weighed(sum->harm[target], sum->lands[target]) + weighed(amount, lands);
    sum->lands[target] = greater(sum->lands[target], lands);
    sum->harm[target] = portion(expected, MILLI, sum->lands[target]);
}

/* Dice scatter, so the chance of a kill rises from none at 80 % of the HP to certain at 120 %. */
static int64_t kill_likelihood(const survey *survey, const appraisal *sum, int target)
{
    int64_t hp = participant_at(survey->play, target)->hp;
    if (has_bit(sum->endures, target))
        return 0;
    return clamp((portion(sum->harm[target], 1, hp) - 800) * 5 / 2, 0, MILLI);
}

/* SP matters only to someone who is running out of it. */
static int64_t sp_worth(const survey *survey, int target, int64_t change)
{
    const participant *who = participant_at(survey->play, target);
    int64_t low = (int64_t)who->values.max_sp * LOW_BAR, before = (int64_t)who->sp * MILLI;
    int64_t moved = clamp(before + change, 0, low) - lesser(before, low);
    int64_t worth = weighed(survey->standings[target].turn_worth, portion(moved, MILLI, low));
    worth = portion(worth, survey->rounds_left, 4 * (int64_t)MILLI);
    return is_ally(survey, target) ? worth : -worth / 2;
}

static void add_forecast(const survey *survey, appraisal *sum, int target, attribute attribute,
                         forecast forecast, int64_t chance)
{
    const play *play = survey->play;
    int64_t lands = weighed(forecast.lands, chance);
    if (attribute == ATTRIBUTE_SP) {
        sum->worth += weighed(sp_worth(survey, target, -forecast.amount), lands);
        return;
    }
    add_harm(sum, target, forecast.amount, lands);
    if (forecast.endured)
        sum->endures |= only(target);
    if (forecast.knocks_down)
        sum->downs[target] = greater(sum->downs[target], lands);
    if (forecast.backlash > 0)
        add_harm(sum, play->actor, forecast.backlash, chance);
}

static void add_healing(const survey *survey, appraisal *sum, int target, attribute attribute,
                        int64_t amount, int64_t chance)
{
    const play *play = survey->play;
    const participant *who = participant_at(play, target);
    amount = weighed(amount, forecast_factor(play->pack, participant_at(play, play->actor),
                                             EFFECT_ALTER_ATTACK, healing_subject()));
    if (attribute == ATTRIBUTE_SP) {
        sum->worth += weighed(sp_worth(survey, target, amount), chance);
        return;
    }
    add_harm(sum, target, -amount, chance);
    int64_t max_hp = who->values.max_hp;
    sum->urgent |= is_ally(survey, target) && chance > MILLI / 2 &&
                   (int64_t)who->hp * MILLI < max_hp * LOW_BAR &&
                   amount >= max_hp * LEAST_USEFUL_HEAL;
}

static void add_drain(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                      int64_t chance)
{
    int64_t held = current_of(participant_at(survey->play, target), effect->attribute);
    int64_t taken = lesser(forecast_dice(&effect->dice), held * MILLI);
    int actor = survey->play->actor;
    if (effect->attribute == ATTRIBUTE_SP) {
        sum->worth +=
            weighed(sp_worth(survey, target, -taken) + sp_worth(survey, actor, taken), chance);
    } else {
        add_harm(sum, target, forecast_dice(&effect->dice), chance);
        add_harm(sum, actor, -taken, chance);
    }
}

static int64_t cure_worth(const survey *survey, appraisal *sum, int target,
                          const effect_def *effect)
{
    const participant *who = participant_at(survey->play, target);
    if (!ailment_is_cured_by(who, effect))
        return 0;
    sum->urgent |= is_ally(survey, target) && who->ailment_turns != 1;
    return -lasting_ailment_worth(survey, target, who->ailment, who->ailment_turns);
}

static int64_t dispel_worth(const survey *survey, int target, uint32_t tag_id)
{
    const participant *who = participant_at(survey->play, target);
    int64_t worth = 0;
    for (int at = 0; tag_id && at < who->status_count; at++) {
        const effect_def *held = &survey->play->pack->effects[who->statuses[at].effect];
        if (held->tag_id == tag_id)
            worth -= lasting_status_worth(survey, target, held, who->statuses[at].turns);
    }
    return worth;
}

/* Renewing gains only the turns that it adds. */
static int64_t status_worth(const survey *survey, int target, const effect_def *effect)
{
    const participant *who = participant_at(survey->play, target);
    int held = status_find(survey->play->pack, who, effect);
    int64_t worth = lasting_status_worth(survey, target, effect, effect->status.turns);
    if (held == NOBODY)
        return worth;
    int32_t turns = who->statuses[held].turns;
    return turns == 1 ? worth - lasting_status_worth(survey, target, effect, turns) : 0;
}

static int64_t property_worth(const survey *survey, int target, pack_index property)
{
    if (property_find(participant_at(survey->play, target), property) != NOBODY)
        return 0;
    return lasting_property_worth(survey, target, property,
                                  survey->play->pack->properties[property].duration);
}

/* For the effects that move neither HP nor SP. */
static int64_t other_worth(const survey *survey, appraisal *sum, int target,
                           const effect_def *effect)
{
    const play *play = survey->play;
    const participant *who = participant_at(play, target);
    int64_t turn_worth = survey->standings[target].turn_worth;
    switch (effect->kind) {
    case EFFECT_INFLICT:
        return weighed(lasting_ailment_worth(survey, target, effect->ailment,
                                             play->pack->ailments[effect->ailment].turns),
                       forecast_ailment(play, who, effect));
    case EFFECT_CURE:
        return cure_worth(survey, sum, target, effect);
    case EFFECT_REVIVE:
        if (who->out != OUT_ELIMINATED)
            return 0;
        sum->urgent = true;
        return weighed(survey->turn, REVIVAL + 2 * likelihood(effect->percent));
    case EFFECT_STAND_UP:
        return who->down * (is_ally(survey, target) ? turn_worth : -turn_worth);
    case EFFECT_DISPEL:
        return dispel_worth(survey, target, effect->tag_id);
    case EFFECT_PROPERTY:
        return property_worth(survey, target, effect->property);
    default:
        return status_worth(survey, target, effect);
    }
}

static void add_effect(const survey *survey, appraisal *sum, int target, const effect_def *effect)
{
    const play *play = survey->play;
    const participant *caster = participant_at(play, play->actor),
                      *who = participant_at(play, target);
    if (effect->if_ailment != PACK_NONE && who->ailment != effect->if_ailment)
        return;
    int64_t chance = effect->kind == EFFECT_INFLICT ? MILLI : likelihood(effect->chance);
    if (effect->kind == EFFECT_DAMAGE) {
        part part = part_of_effect(caster, effect);
        add_forecast(survey, sum, target, effect->attribute,
                     effect->dice.given ? forecast_part(play, who, &part)
                                        : forecast_percent(play, who, effect),
                     chance);
        return;
    }
    if (sum->after_damage && !effect->on_caster) {
        int64_t hurt = sum->harm[target] > 0 ? sum->lands[target] : 0;
        chance = weighed(weighed(chance, hurt), MILLI - kill_likelihood(survey, sum, target));
    }
    if (effect->kind == EFFECT_HEAL) {
        int32_t rolled = saturate(forecast_dice(&effect->dice) / MILLI);
        int64_t amount = (int64_t)effects_healing(caster, who, effect, rolled) * MILLI;
        add_healing(survey, sum, target, effect->attribute, amount, chance);
    } else if (effect->kind == EFFECT_DRAIN) {
        add_drain(survey, sum, target, effect, chance);
    } else {
        sum->worth += weighed(other_worth(survey, sum, target, effect), chance);
    }
}

/* Damage is worth more on an opponent that is dangerous for the HP that it has left, as that is
 * the quickest way to take blows out of the battle. */
static int64_t opponent_harm_worth(const survey *survey, const appraisal *sum, int target)
{
    const participant *who = participant_at(survey->play, target);
    int64_t hp = (int64_t)who->hp * MILLI, turn_worth = survey->standings[target].turn_worth;
    if (sum->harm[target] < 0)
        return weighed(sum->harm[target], sum->lands[target]);
    int64_t dealt = lesser(sum->harm[target], hp), kills = kill_likelihood(survey, sum, target);
    int64_t worth =
        dealt + weighed(turn_worth / 2, portion(dealt, MILLI, hp)) + weighed(turn_worth, kills);
    return weighed(worth, sum->lands[target]) +
           weighed(weighed(turn_worth, MILLI - kills), sum->downs[target]);
}

static int64_t total_of(const survey *survey, const appraisal *sum)
{
    const play *play = survey->play;
    int64_t worth = sum->worth, none_down = MILLI, all_fall = MILLI;
    FOR_EACH_IN (ally, survey->allies) {
        if (sum->lands[ally])
            worth += weighed(survey_hp_worth(survey, participant_at(play, ally), -sum->harm[ally]),
                             sum->lands[ally]);
        worth -= weighed(survey->standings[ally].turn_worth, sum->downs[ally]);
    }
    FOR_EACH_IN (opponent, survey->opponents) {
        if (!sum->lands[opponent]) {
            all_fall = 0;
            continue;
        }
        worth += opponent_harm_worth(survey, sum, opponent);
        none_down = weighed(none_down, MILLI - sum->downs[opponent]);
        all_fall = weighed(all_fall,
                           weighed(sum->lands[opponent], kill_likelihood(survey, sum, opponent)));
    }
    if (play->battle->once_more_count < COMBAT_MAX_ONCE_MORE)
        worth += weighed(survey->turn, MILLI - none_down);
    if (sum->urgent)
        worth += weighed(survey->turn, URGENCY);
    return worth + weighed(5 * survey->turn, all_fall);
}

int64_t appraise_attack(const survey *survey, int target)
{
    const play *play = survey->play;
    const participant *caster = participant_at(play, play->actor);
    attack_choices choices;
    attack_list_choices(play->pack, caster, &choices);
    int64_t weights = 0, worth = 0;
    for (int at = 0; at < choices.count; at++)
        weights += choices.weights[at];
    for (int at = 0; at < choices.count; at++) {
        if (!choices.weights[at])
            continue;
        appraisal sum = {0};
        for (int which = 0; which < 2; which++) {
            if (!choices.attacks[at].parts[which].dice.given)
                continue;
            part part = part_of_attack(caster, choices.weapon, &choices.attacks[at], which);
            add_forecast(survey, &sum, target, ATTRIBUTE_HP,
                         forecast_part(play, participant_at(play, target), &part), MILLI);
        }
        worth += portion(total_of(survey, &sum), choices.weights[at], weights);
    }
    return worth;
}

static int64_t total_with_effects(const survey *survey, appraisal *sum, index_range effects,
                                  aim aim)
{
    const play *play = survey->play;
    for (uint32_t at = 0; at < effects.count; at++) {
        const effect_def *effect = &play->pack->effects[effects.first + at];
        participant_set reach =
            effect->kind == EFFECT_REVIVE ? aim.fallen : aim.targets & everyone_in(play->battle);
        FOR_EACH_IN (target, effect->on_caster ? only(play->actor) : reach)
            add_effect(survey, sum, target, effect);
        sum->after_damage |= effect->kind == EFFECT_DAMAGE && !effect->on_caster;
    }
    return total_of(survey, sum);
}

int64_t appraise_effects(const survey *survey, index_range effects, aim aim)
{
    appraisal sum = {0};
    return total_with_effects(survey, &sum, effects, aim);
}

int64_t appraise_item(const survey *survey, const item_def *item, aim aim)
{
    appraisal sum = {0};
    FOR_EACH_IN (target, aim.targets & everyone_in(survey->play->battle)) {
        if (item->healing_dice.given)
            add_healing(survey, &sum, target, ATTRIBUTE_HP, forecast_dice(&item->healing_dice),
                        MILLI);
        for (int at = 0; at < item->properties.count; at++)
            sum.worth += property_worth(survey, target, item->properties.entries[at]);
    }
    return total_with_effects(survey, &sum, item->effects, aim);
}
