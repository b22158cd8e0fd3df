#include "common/combat/ai/appraise.h"

#include "common/combat/ai/appraisal.h"
#include "common/combat/ai/lasting.h"
#include "common/combat/ai/trial.h"
#include "common/combat/choice/teamwork.h"
#include "common/combat/effect/attack.h"
#include "common/combat/status/ailment.h"
#include "common/combat/turn/sides.h"

/* Each adds what one effect would do, if it is tried with this chance. */
typedef void effect_appraiser(const survey *survey, appraisal *sum, int target,
                              const effect_def *effect, int64_t chance);

__attribute__((flatten)) static void add_damage(const survey *survey, appraisal *sum, int target,
                                                const effect_def *effect, int64_t chance)
{
    const play *play = survey->play;
    const participant *who = participant_at(play, target);
    part part = part_of_effect(participant_at(play, play->actor), effect);
    add_forecast(survey, sum, target, effect->attribute,
                 effect->dice.given ? forecast_part(play, who, &part)
                                    : forecast_percent(play, who, effect),
                 chance);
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
    const play *play = survey->play;
    int32_t amount =
        effects_healing(participant_at(play, play->actor), participant_at(play, target), effect,
                        saturate(forecast_dice(&effect->dice) / MILLI));
    add_boosted_healing(survey, sum, target, effect->attribute, (int64_t)amount * MILLI, chance);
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

static void add_inflict(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                        int64_t chance)
{
    const play *play = survey->play;
    int64_t worth = lasting_ailment_worth(survey, target, effect->ailment,
                                          play->pack->ailments[effect->ailment].turns);
    sum->worth += weighed(
        weighed(worth, forecast_ailment(play, participant_at(play, target), effect)), chance);
}

static void add_cure(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                     int64_t chance)
{
    if (ailment_is_cured_by(participant_at(survey->play, target), effect))
        add_relief(survey, sum, target, chance);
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

static void add_property(const survey *survey, appraisal *sum, int target, const effect_def *effect,
                         int64_t chance)
{
    sum->worth += weighed(lasting_property_gain(survey, target, effect->property), chance);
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

static void add_effect(const survey *survey, appraisal *sum, int target, const effect_def *effect)
{
    if (effect->if_ailment != PACK_NONE &&
        participant_at(survey->play, target)->ailment != effect->if_ailment)
        return;
    int64_t chance = effect->kind == EFFECT_INFLICT ? MILLI : likelihood(effect->chance);
    if (effect->kind != EFFECT_DAMAGE && sum->after_damage && !effect->on_caster) {
        int64_t hurt = sum->harm[target] > 0 ? sum->lands[target] : 0;
        chance = weighed(weighed(chance, hurt), MILLI - kill_likelihood(survey, sum, target));
    }
    appraisers[effect->kind](survey, sum, target, effect, chance);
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
        worth += portion(appraisal_total(survey, &sum), choices.weights[at], weights);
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
    return appraisal_total(survey, sum);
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
            add_boosted_healing(survey, &sum, target, ATTRIBUTE_HP,
                                forecast_dice(&item->healing_dice), MILLI);
        for (int at = 0; at < item->properties.count; at++)
            sum.worth += lasting_property_gain(survey, target, item->properties.entries[at]);
    }
    return total_with_effects(survey, &sum, item->effects, aim);
}

int64_t appraise_all_out(const survey *survey)
{
    const play *play = survey->play;
    int32_t amount = teamwork_all_out_damage(play->battle);
    appraisal sum = {0};
    FOR_EACH_IN (foe, survey->opponents) {
        add_forecast(survey, &sum, foe, ATTRIBUTE_HP,
                     forecast_unerring(play, participant_at(play, foe), ELEMENT_TRUE, amount),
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
