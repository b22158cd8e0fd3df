#include "common/combat/effect/apply.h"

#include "common/combat/effect/damage.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/passive.h"
#include "common/combat/status/property.h"
#include "common/combat/turn/sides.h"

milli effect_chance(const exchange *exchange, const effect_def *effect)
{
    milli chance = exchange_milli(exchange, effect->chance.formula, effect->chance.value);
    if (effect->kind != EFFECT_PROPERTY || effect->is_sure)
        return chance;
    return times_factor(chance,
                        property_rate(exchange->battle->pack, exchange->target, effect->property));
}

int32_t effect_healing(const exchange *exchange, const effect_def *effect, int32_t rolled)
{
    const participant *caster = exchange->caster;
    if (!amount_is_given(&effect->amount))
        return percent_of(maximum_of(exchange->target, effect->attribute), effect->percent);
    int32_t bonus = effect->amount.formula
                        ? 0
                        : creature_role_bonus(&exchange->battle->pack->rules, caster, ROLE_SPIRIT);
    int32_t amount = saturate(rolled + 5 * greater(0, bonus));
    bool is_scaled = caster->hp_factor && effect->attribute == ATTRIBUTE_HP;
    return is_scaled ? times_factor(amount, caster->hp_factor) : amount;
}

typedef bool effect_handler(play *play, int target, const effect_def *effect);

static bool do_damage(play *play, int target, const effect_def *effect)
{
    if (!amount_is_given(&effect->amount))
        return damage_by_percent(play, target, effect);
    exchange exchange = exchange_rolled(play, play->actor, target);
    part part = part_of_effect(&exchange, effect);
    return damage_with_part(play, target, &part);
}

static bool do_heal(play *play, int target, const effect_def *effect)
{
    exchange exchange = exchange_rolled(play, play->actor, target);
    int32_t amount = effect_healing(&exchange, effect, amount_roll(&exchange, &effect->amount));
    TRACE(play, "healing #", amount);
    return damage_heal(play, target, effect->attribute, amount);
}

static bool do_drain(play *play, int target, const effect_def *effect)
{
    exchange exchange = exchange_rolled(play, play->actor, target);
    const participant *caster = exchange.caster, *who = exchange.target;
    int32_t amount = empowered(play->pack, caster, caster->damage_factor,
                               amount_roll(&exchange, &effect->amount));
    int32_t taken =
        (int32_t)lesser(after_guard(play->pack, who, amount), current_of(who, effect->attribute));
    if (!taken)
        return false;
    damage_directly(play, target, effect->attribute, taken);
    if (caster->out == OUT_NOT)
        damage_directly(play, play->actor, effect->attribute, -taken);
    return true;
}

static bool do_revive(play *play, int target, const effect_def *effect)
{
    if (participant_at(play, target)->out != OUT_ELIMINATED ||
        !sides_have_room(play->battle, target))
        return false;
    sides_revive(play, target, effect->percent);
    return true;
}

static bool do_stand_up(play *play, int target, const effect_def *effect)
{
    (void)effect;
    participant *who = participant_at(play, target);
    if (!who->down)
        return false;
    who->down = false;
    show_together(play, EVENT_GET_UP, target);
    return true;
}

static bool do_dispel(play *play, int target, const effect_def *effect)
{
    return status_dispel(play, target, effect->tag_id);
}

static bool do_property(play *play, int target, const effect_def *effect)
{
    return property_apply(play, target, effect->property, effect->property_turns);
}

static bool do_attack_properties(play *play, int target, const effect_def *effect)
{
    exchange exchange = exchange_rolled(play, play->actor, target);
    property_odds odds[PACK_MAX_PROPERTIES];
    int count = property_list_attacks(play->pack, exchange.caster, odds);
    bool worked = false;
    for (int at = 0; at < count; at++) {
        milli chance = times_factor(percent_of(odds[at].value, effect_chance(&exchange, effect)),
                                    property_rate(play->pack, exchange.target, odds[at].property));
        worked |= roll_chance(play, chance, "effect roll ~, needs under ~") &&
                  property_apply(play, target, odds[at].property, 0);
    }
    return worked;
}

static bool do_flee(play *play, int target, const effect_def *effect)
{
    (void)effect;
    if (participant_at(play, target)->hp == 0)
        return false;
    sides_remove(play, target, OUT_FLED, play->source);
    return true;
}

static bool do_inflict(play *play, int target, const effect_def *effect)
{
    return ailment_inflict(play, target, effect);
}

static bool do_cure(play *play, int target, const effect_def *effect)
{
    bool lifted = ailment_cure(play, target, effect);
    return property_cure(play, target, effect->properties) || lifted;
}

static bool do_status(play *play, int target, const effect_def *effect)
{
    return status_apply(play, target, effect);
}

static effect_handler *const handlers[EFFECT_KIND_COUNT] = {
#define AS_HANDLER(kind, stem, ...) [kind] = do_##stem,
    EFFECT_KINDS(AS_HANDLER)
#undef AS_HANDLER
};

bool effect_apply(play *play, int target, const effect_def *effect)
{
    return handlers[effect->kind](play, target, effect);
}
