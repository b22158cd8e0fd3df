#include "common/combat/effect/damage.h"

#include "common/combat/dice/stacks.h"
#include "common/combat/effect/delivery.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/alter.h"
#include "common/combat/status/buildup.h"
#include "common/combat/status/property.h"
#include "common/combat/turn/sides.h"

/* Damage of one type on its way through the defenses. */
typedef struct blow {
    element element;
    attribute attribute;
    subject subject;
    altered value;
    milli percent; /* counts in place of `value` if the subject says so */
} blow;

combat_event *damage_directly(play *play, int target, attribute attribute, int32_t damage)
{
    participant *who = participant_at(play, target);
    combat_event *event = show_together(play, EVENT_DAMAGE, target);
    event->attribute = attribute;
    event->amount = creature_suffer(who, attribute, damage);
    event->left = current_of(who, attribute);
    return event;
}

static int32_t resist_and_endure(play *play, int receiver, const blow *blow)
{
    const participant *who = participant_at(play, receiver);
    int32_t damage = blow->value.amount;
    if (!blow->subject.percent) {
        damage = after_resistance(who, blow->element, damage);
        TRACE(play, "# at resistance # = #", blow->value.amount, resistance_of(who, blow->element),
              damage);
    }
    if (who->guarding) {
        TRACE(play, "a guard takes # to #", damage, after_guard(play->pack, who, damage));
        damage = after_guard(play->pack, who, damage);
    }
    if (blow->attribute == ATTRIBUTE_HP && who->hp > 0 && damage >= who->hp &&
        alter_use_guard(play, receiver, GUARD_ENDURE, blow->subject))
        return who->hp - 1;
    return damage;
}

static void react_to_blow(play *play, int receiver, int32_t damage)
{
    const formula *gain = play->pack->rules.stamina_on_hurt;
    property_after_blow(play, receiver);
    if (!gain)
        return;
    exchange hurt = exchange_rolled(play, receiver, receiver);
    hurt.amount = damage;
    creature_gain_stamina(participant_at(play, receiver), exchange_floor(&hurt, gain));
}

/* The defense bonus: repel, multipliers, drain, resistance and endure. */
static combat_event *deliver(play *play, int target, blow *blow)
{
    bool repelled = target != play->actor && participant_at(play, play->actor)->out == OUT_NOT &&
                    alter_roll_repel(play, target, blow->subject);
    int receiver = repelled ? play->actor : target;
    const participant *who = participant_at(play, receiver);
    if (blow->subject.percent) {
        int32_t current = current_of(who, blow->attribute);
        blow->value.amount = percent_of(current, blow->percent);
        TRACE(play, "~ % of # = #", blow->percent, current, blow->value.amount);
    }
    alter_multiply(play, receiver, LIST_DEFENSE, blow->subject, &blow->value);
    bool drained = alter_use_guard(play, receiver, GUARD_DRAIN, blow->subject);
    if (drained || blow->subject.percent || resistance_of(who, blow->element) > 0)
        alter_use_multipliers(play, receiver, &blow->value);
    int32_t damage = drained ? -blow->value.amount : resist_and_endure(play, receiver, blow);

    combat_event *event = damage_directly(play, receiver, blow->attribute, damage);
    event->element = blow->element;
    event->repelled = repelled;
    event->drained = drained;
    event->weak = !drained && !blow->value.nullified &&
                  resistance_of(who, blow->element) >= WEAKNESS_RESISTANCE;
    if (event->amount > 0 && blow->attribute == ATTRIBUTE_HP && who->hp > 0)
        react_to_blow(play, receiver, event->amount);
    return event;
}

static int32_t empower(play *play, milli scale, int32_t amount)
{
    int32_t raised = empowered(play->pack, participant_at(play, play->actor), scale, amount);
    if (raised != amount)
        TRACE(play, "the baton or the fight's scale takes # to #", amount, raised);
    return raised;
}

static blow boosted_blow(play *play, element element, attribute attribute, altered value)
{
    blow blow = {element, attribute, damage_subject(element, false), value, 0};
    alter_multiply(play, play->actor, LIST_ATTACK, blow.subject, &blow.value);
    blow.value.amount =
        empower(play, participant_at(play, play->actor)->damage_factor, blow.value.amount);
    return blow;
}

static int32_t taken_by_target(const combat_event *event)
{
    return event->repelled ? 0 : (int32_t)greater(0, event->amount);
}

static void knock_down(play *play, combat_event *event, subject subject)
{
    participant *who = participant_at(play, event->target);
    if (!event->weak || event->attribute != ATTRIBUTE_HP || !taken_by_target(event) ||
        !can_be_knocked_down(play->pack, who) ||
        alter_use_guard(play, event->target, GUARD_STEADY, subject))
        return;
    who->down = event->down = true;
    play->knocked_down |= has_bit(opponents_of(play->battle, play->actor), event->target);
}

static void deal_secondary(play *play, int target, const part *part, const landed_hits *hits)
{
    int64_t sum = 0;
    for (int hit = 0; hit < hits->report.hits; hit++)
        sum +=
            times_factor(roll_dice(play, &part->def.secondary_dice),
                         has_bit(hits->crit_set, hit) ? play->pack->rules.crit_multiplier : MILLI);
    TRACE(play, "secondary damage #", sum);
    altered value = {.amount = saturate(sum)};
    blow blow = boosted_blow(play, part->def.secondary_element, part->attribute, value);
    combat_event *event = deliver(play, target, &blow);
    event->secondary = true;
}

static void overflow(play *play, int target, int32_t damage, int32_t stacks)
{
    if (stacks_tier_of(play->pack, participant_at(play, play->actor)) < TIER_PROBABILITY_MASTER)
        return;
    int32_t amount = percent_of(damage, (int64_t)stacks * play->pack->dice.overflow_per_stack);
    TRACE(play, "# stacks overflow # as #", stacks, damage, amount);
    FOR_EACH_IN (other, opponents_of(play->battle, play->actor)) {
        const participant *who = participant_at(play, other);
        if (other == target || who->hp == 0 || amount <= 0)
            continue;
        combat_event *event = damage_directly(
            play, other, ATTRIBUTE_HP,
            after_guard(play->pack, who,
                        after_resistance(who, play->pack->rules.true_element, amount)));
        event->source = (event_source){SOURCE_DICE, 0};
        event->element = play->pack->rules.true_element;
    }
}

static combat_event *show_miss(play *play, int target, element element)
{
    combat_event *event = show_together(play, EVENT_MISS, target);
    event->element = element;
    return event;
}

static void attach_report(combat_event *event, const landed_hits *hits)
{
    event->has_report = true;
    event->report = hits->report;
}

static bool deal_hits(play *play, int target, const part *part, const landed_hits *hits)
{
    const attack_report *report = &hits->report;
    int32_t sum = saturate((int64_t)report->after_crit + report->extra);
    TRACE(play, "hits # + extra # = #", report->after_crit, report->extra, sum);
    exchange exchange = exchange_rolled(play, play->actor, target);
    if (play->delivery)
        sum = exchange_scaled(&exchange, delivery_type(&exchange)->damage, sum);
    int32_t before = current_of(exchange.target, part->attribute);
    altered value = {.amount = stacks_spend_sevens(play, sum), .boosts = hits->boosts};
    blow blow = boosted_blow(play, part->def.element, part->attribute, value);
    combat_event *event = deliver(play, target, &blow);
    attach_report(event, hits);
    if (event->drained)
        return false;
    knock_down(play, event, blow.subject);

    int32_t taken = taken_by_target(event);
    if (part->leech && taken && exchange.caster->hp > 0)
        damage_directly(play, play->actor, part->attribute,
                        -percent_of(lesser(taken, before), part->leech));
    if (part->attribute == ATTRIBUTE_HP && !blow.value.nullified)
        buildup_add(play, event->target, blow.element, part->def.buildup_factor, report->hits);
    if (taken && part->def.on_hit_property != PACK_NONE)
        property_apply(play, target, part->def.on_hit_property, 0);
    if (part->def.secondary_dice.given && part->def.secondary_element != ELEMENT_NONE)
        deal_secondary(play, target, part, hits);
    if (taken && report->stacks)
        overflow(play, target, taken, report->stacks);
    return taken > 0;
}

/* The hot path: with its callees inlined, a blow and its report stay in registers. */
__attribute__((flatten)) bool damage_with_part(play *play, int target, const part *part)
{
    element element = part->def.element;
    if (part_has_cast_roll(part) && !is_defenseless(play->pack, participant_at(play, target)) &&
        !alter_roll_to_land(play, target, damage_subject(element, false), part->hit_chance, 100)) {
        show_miss(play, target, element);
        return false;
    }
    landed_hits hits;
    hits_roll(play, target, part, &hits);
    if (hits.report.hits)
        return deal_hits(play, target, part, &hits);
    attach_report(show_miss(play, target, element), &hits);
    return false;
}

bool damage_by_percent(play *play, int target, const effect_def *effect)
{
    blow blow = {.element = effect->element,
                 .attribute = effect->attribute,
                 .subject = damage_subject(effect->element, true),
                 .percent = effect->percent};
    int32_t resistance = resistance_of(participant_at(play, target), effect->element);
    if (effect->has_hit_chance &&
        !alter_roll_to_land(play, target, blow.subject, effect->hit_chance, resistance)) {
        show_miss(play, target, effect->element);
        return false;
    }
    return taken_by_target(deliver(play, target, &blow)) > 0;
}

void damage_unerringly(play *play, int target, element element, int32_t amount)
{
    blow blow = {element, ATTRIBUTE_HP, damage_subject(element, false), {.amount = amount}, 0};
    deliver(play, target, &blow);
}

bool damage_heal(play *play, int target, attribute attribute, int32_t amount)
{
    const participant *who = participant_at(play, target);
    amount = empower(play, 0, amount);
    altered value = {.amount = amount};
    alter_multiply(play, play->actor, LIST_ATTACK, healing_subject(), &value);
    int32_t missing = maximum_of(who, attribute) - current_of(who, attribute);
    if (lesser(value.amount, missing) != lesser(amount, missing))
        alter_use_multipliers(play, target, &value);
    return damage_directly(play, target, attribute, -value.amount)->amount < 0;
}
