#include "common/combat/ai/appraise.h"

#include "common/combat/ai/appraisal.h"
#include "common/combat/ai/lasting.h"
#include "common/combat/ai/trial.h"
#include "common/combat/choice/teamwork.h"
#include "common/combat/effect/apply.h"
#include "common/combat/effect/attack.h"
#include "common/combat/effect/delivery.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/property.h"
#include "common/combat/turn/sides.h"

static exchange exchange_with(const survey *survey, const appraisal *sum, int target)
{
    const play *play = survey->play;
    return (exchange){play->battle,
                      participant_at(play, play->actor),
                      participant_at(play, target),
                      sum->delivery,
                      NULL,
                      0};
}

/* Each adds what one effect would do, if it is tried with this chance. */
typedef void effect_appraiser(const survey *survey, appraisal *sum, int target,
                              const effect_def *effect, int64_t chance);

__attribute__((flatten)) static void add_damage(const survey *survey, appraisal *sum, int target,
                                                const effect_def *effect, int64_t chance)
{
    const play *play = survey->play;
    exchange exchange = exchange_with(survey, sum, target);
    part part = part_of_effect(&exchange, effect);
    forecast expected = amount_is_given(&effect->amount)
                            ? forecast_part(play, &exchange, &part)
                            : forecast_percent(play, exchange.target, effect);
    add_forecast(survey, sum, target, effect->attribute, expected, chance);
    if (effect->leech && expected.amount > 0) {
        int64_t lost = lesser(expected.amount,
                              (int64_t)current_of(exchange.target, effect->attribute) * MILLI);
        add_forecast(
            survey, sum, play->actor, effect->attribute,
            (forecast){.lands = expected.lands, .amount = -weighed(lost, effect->leech / 100)},
            chance);
    }
}

static void add_boosted_healing(const survey *survey, appraisal *sum, int target,
                                attribute attribute, int64_t amount, int64_t chance)
{
    const play *play = survey->play;
    const participant *caster = participant_at(play, play->actor);
    if (caster->baton_passes)
        amount = weighed(amount, empowered(play->pack, caster, 0, MILLI));
    amount = weighed(amount, forecast_factor(play->pack, caster, LIST_ATTACK, healing_subject()));
    add_healing(survey, sum, target, attribute, amount, chance);
}

static void add_heal(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                     int64_t chance)
{
    exchange exchange = exchange_with(survey, sum, target);
    int32_t amount = effect_healing(&exchange, effect,
                                    saturate(amount_expected(&exchange, &effect->amount) / MILLI));
    add_boosted_healing(survey, sum, target, effect->attribute, (int64_t)amount * MILLI, chance);
}

static void add_drain(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                      int64_t chance)
{
    exchange exchange = exchange_with(survey, sum, target);
    attribute pool = effect->attribute;
    int64_t amount = amount_expected(&exchange, &effect->amount);
    int64_t taken = lesser(amount, (int64_t)current_of(exchange.target, pool) * MILLI);
    int actor = survey->play->actor;
    if (pool != ATTRIBUTE_HP) {
        sum->worth += weighed(pool_worth(survey, target, pool, -taken) +
                                  pool_worth(survey, actor, pool, taken),
                              chance);
    } else {
        add_harm(sum, target, amount, chance);
        add_harm(sum, actor, -taken, chance);
    }
}

static void add_inflict(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                        int64_t chance)
{
    const play *play = survey->play;
    int64_t worth = lasting_ailment_worth(survey, target, effect->ailment,
                                          play->pack->ailments[effect->ailment].turns);
    exchange exchange = exchange_with(survey, sum, target);
    sum->worth += weighed(weighed(worth, forecast_ailment(play, &exchange, effect)), chance);
}

static void add_cure(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                     int64_t chance)
{
    if (ailment_is_cured_by(participant_at(survey->play, target), effect))
        add_relief(survey, sum, target, chance);
    for (int at = 0; at < effect->properties.count; at++)
        sum->worth +=
            weighed(lasting_property_loss(survey, target, effect->properties.entries[at]), chance);
}

static void add_revive(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                       int64_t chance)
{
    if (participant_at(survey->play, target)->out == OUT_ELIMINATED)
        add_revival(survey, sum, likelihood(effect->percent), chance);
}

static void add_stand_up(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                         int64_t chance)
{
    (void)effect;
    int64_t turn_worth = survey->ratings[target].turn_worth;
    if (participant_at(survey->play, target)->down)
        sum->worth += weighed(is_ally(survey, target) ? turn_worth : -turn_worth, chance);
}

static void add_dispel(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                       int64_t chance)
{
    const participant *who = participant_at(survey->play, target);
    int64_t worth = 0;
    for (int at = 0; effect->tag_id && at < who->status_count; at++) {
        const effect_def *held = &survey->play->pack->effects[who->statuses[at].effect];
        if (held->tag_id == effect->tag_id)
            worth -= lasting_status_worth(survey, target, held, who->statuses[at].turns);
    }
    sum->worth += weighed(worth, chance);
}

static void add_gain(const survey *survey, appraisal *sum, int target, pack_index property,
                     int32_t turns, int64_t chance)
{
    const participant *who = participant_at(survey->play, target);
    if (!chance || property_is_barred(survey->play->pack, who, property))
        return;
    if (survey->play->pack->properties[property].eliminates)
        add_harm(sum, target, INT64_C(2) * who->hp * MILLI, chance);
    else
        sum->worth += weighed(lasting_property_gain(survey, target, property, turns), chance);
}

static void add_property(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                         int64_t chance)
{
    add_gain(survey, sum, target, effect->property, effect->property_turns, chance);
}

static void add_attack_properties(const survey *survey, appraisal *sum, int target,
                                  const effect_def *effect, int64_t chance)
{
    (void)effect;
    exchange exchange = exchange_with(survey, sum, target);
    property_odds odds[PACK_MAX_PROPERTIES];
    for (int at = property_list_attacks(survey->play->pack, exchange.caster, odds); at-- > 0;) {
        milli rate = property_rate(survey->play->pack, exchange.target, odds[at].property);
        add_gain(survey, sum, target, odds[at].property, 0,
                 weighed(chance, likelihood(times_factor(odds[at].value, rate))));
    }
}

static void add_flee(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                     int64_t chance)
{
    (void)effect;
    int64_t worth = weighed(survey->ratings[target].turn_worth, MILLI + survey->rounds_left);
    sum->worth += weighed(is_ally(survey, target) ? -worth : worth, chance);
}

static void add_status(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                       int64_t chance)
{
    sum->worth += weighed(lasting_status_gain(survey, target, effect), chance);
}

static effect_appraiser *const appraisers[EFFECT_KIND_COUNT] = {
#define AS_APPRAISER(kind, stem, ...) [kind] = add_##stem,
    EFFECT_KINDS(AS_APPRAISER)
#undef AS_APPRAISER
};

/* `arrives` is the chance that the whole action gets to the target. */
static void add_effect(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                       int64_t arrives)
{
    if (effect->if_ailment != PACK_NONE &&
        participant_at(survey->play, target)->ailment != effect->if_ailment)
        return;
    exchange exchange = exchange_with(survey, sum, target);
    int64_t chance = effect->kind == EFFECT_INFLICT
                         ? arrives
                         : arrives * likelihood(effect_chance(&exchange, effect)) / MILLI;
    if (effect->kind != EFFECT_DAMAGE && sum->after_damage && !effect->on_caster) {
        int64_t hurt = sum->harm[target] > 0 ? sum->lands[target] : 0;
        if (sum->delivery && sum->delivery->rolls_once)
            hurt = MILLI;
        chance = weighed(weighed(chance, hurt), MILLI - kill_likelihood(survey, sum, target));
    }
    appraisers[effect->kind](survey, sum, target, effect, chance);
}

int64_t appraise_attack(const survey *survey, int target)
{
    const play *play = survey->play;
    const participant *caster = participant_at(play, play->actor);
    aim aim = {only(target), 0, false};
    int64_t tried = 0;
    if (effects_weapon_activates(play->pack, caster) &&
        trial_appraise(survey, (event_source){SOURCE_ATTACK, 0}, aim, &tried))
        return tried;
    if (play->pack->rules.attack != PACK_NONE)
        return appraise_spell(survey, &play->pack->spells[play->pack->rules.attack], aim);
    exchange exchange = exchange_expected(play->battle, caster, participant_at(play, target));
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
            if (!amount_is_given(&choices.attacks[at].parts[which].amount))
                continue;
            part part = part_of_attack(&exchange, choices.weapon, &choices.attacks[at], which);
            add_forecast(survey, &sum, target, ATTRIBUTE_HP, forecast_part(play, &exchange, &part),
                         MILLI);
        }
        worth += portion(appraisal_total(survey, &sum), choices.weights[at], weights);
    }
    return worth;
}

static void add_effects(const survey *survey, appraisal *sum, index_range effects, aim aim,
                        const int16_t *arrives)
{
    const play *play = survey->play;
    sum->after_damage = false;
    for (uint32_t at = 0; at < effects.count; at++) {
        const effect_def *effect = &play->pack->effects[effects.first + at];
        participant_set reach =
            effect->kind == EFFECT_REVIVE ? aim.fallen : aim.targets & everyone_in(play->battle);
        FOR_EACH_IN (target, effect->on_caster ? only(play->actor) : reach)
            add_effect(survey, sum, target, effect,
                       arrives && !effect->on_caster ? arrives[target] : MILLI);
        sum->after_damage |= effect->kind == EFFECT_DAMAGE && !effect->on_caster;
    }
}

static int64_t total_with_effects(const survey *survey, appraisal *sum, index_range effects,
                                  const delivery *delivery, aim aim)
{
    if (delivery->is_plain) {
        add_effects(survey, sum, effects, aim, NULL);
        return appraisal_total(survey, sum);
    }
    sum->delivery = delivery;
    int16_t arrives[BATTLE_MAX_PARTICIPANTS] = {0};
    FOR_EACH_IN (target, aim.targets | aim.fallen) {
        exchange exchange = exchange_with(survey, sum, target);
        arrives[target] = (int16_t)portion(forecast_delivery(survey->play, &exchange), 1,
                                           aim.is_random ? count_in(aim.targets) : 1);
    }
    exchange alone = exchange_with(survey, sum, survey->play->actor);
    for (int left = delivery_repeats(&alone); left > 0; left--)
        add_effects(survey, sum, effects, aim, arrives);
    return appraisal_total(survey, sum);
}

int64_t appraise_spell(const survey *survey, const spell_def *spell, aim aim)
{
    appraisal sum = {0};
    return total_with_effects(survey, &sum, spell->effects, &spell->delivery, aim);
}

int64_t appraise_item(const survey *survey, const item_def *item, aim aim)
{
    appraisal sum = {0};
    FOR_EACH_IN (target, aim.targets & everyone_in(survey->play->battle)) {
        if (item->healing_dice.given)
            add_boosted_healing(survey, &sum, target, ATTRIBUTE_HP,
                                forecast_dice(&item->healing_dice), MILLI);
        for (int at = 0; at < item->properties.count; at++)
            add_gain(survey, &sum, target, item->properties.entries[at], 0, MILLI);
    }
    return total_with_effects(survey, &sum, item->effects, &item->delivery, aim);
}

int64_t appraise_all_out(const survey *survey)
{
    const play *play = survey->play;
    int32_t amount = teamwork_all_out_damage(play->battle);
    appraisal sum = {0};
    FOR_EACH_IN (foe, survey->opponents) {
        add_forecast(survey, &sum, foe, ATTRIBUTE_HP,
                     forecast_unerring(play, participant_at(play, foe),
                                       play->pack->rules.true_element, amount),
                     MILLI);
        /* One that lives gets up, and so has the turn that it would have lost. */
        sum.worth -=
            weighed(survey->ratings[foe].turn_worth, MILLI - kill_likelihood(survey, &sum, foe));
    }
    return appraisal_total(survey, &sum);
}

/* What a guard is worth against this much damage. */
static int64_t worth_of_halving(const survey *survey, int64_t damage)
{
    const participant *who = participant_at(survey->play, survey->play->actor);
    int64_t guarded = weighed(damage, survey->play->pack->teamwork.guard_factor);
    return survey_hp_worth(survey, who, -guarded) - survey_hp_worth(survey, who, -damage);
}

/* Against everyday blows a guard only puts the end off, which pays a little while allies use the
 * time. Against a blow that is foreseen it counts in full. */
int64_t appraise_guard(const survey *survey)
{
    const play *play = survey->play;
    if (play->pack->rules.guard != PACK_NONE)
        return appraise_spell(survey, &play->pack->spells[play->pack->rules.guard],
                              (aim){only(play->actor), 0, false}) /
                   2 -
               1;
    if (participant_at(play, play->actor)->guarding)
        return -1;
    int allies = count_in(survey->allies);
    int64_t everyday = 0, foreseen = 0, spared_turn = 0;
    FOR_EACH_IN (foe, survey->opponents) {
        threat threat;
        if (participant_at(play, foe)->down)
            continue;
        int64_t usual = portion(survey->ratings[foe].power, 1, allies);
        if (trial_foresee(play, foe, &threat) &&
            weighed(threat.amount, threat.chance) > 3 * usual / 2) {
            foreseen += weighed(threat.amount, threat.chance);
            spared_turn = greater(spared_turn, threat.knocks_down * threat.chance);
        } else {
            everyday += usual;
        }
    }
    if (foreseen)
        return worth_of_halving(survey, everyday + foreseen) +
               weighed(survey->ratings[play->actor].turn_worth, spared_turn);
    return allies > 1 ? worth_of_halving(survey, everyday) / 3 : -1;
}
