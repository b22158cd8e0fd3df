#include "common/combat/effect/effects.h"

#include "common/combat/effect/apply.h"
#include "common/combat/effect/attack.h"
#include "common/combat/effect/damage.h"
#include "common/combat/effect/delivery.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/alter.h"
#include "common/combat/status/property.h"
#include "common/combat/turn/sides.h"

/* One spell or item, from its first effect to its last. */
typedef struct casting {
    aim aim;
    uint32_t first_event;
    bool after_damage;
    participant_set hurt;     /* by the latest `damage` */
    participant_set affected; /* something happened to these, or was shown to miss them */
    participant_set resisted; /* an ailment did not take */
} casting;

aim effects_aim(const battle *battle, int actor, target_scope scope, int picked, bool turncoat)
{
    if (scope_needs_pick(scope))
        return (aim){only(picked),
                     scope == TARGET_DEAD || scope == TARGET_ANY_ALLY ? only(picked) : 0, false};
    aim aim = {sides_in_scope(battle, actor, scope, turncoat), 0, scope == TARGET_RANDOM_ENEMY};
    if (scope == TARGET_ALL_ALLY || scope == TARGET_ALL_DEAD)
        aim.fallen = sides_in_scope(battle, actor, TARGET_DEAD, turncoat);
    return aim;
}

static participant_set reach_of(const play *play, const casting *casting, const effect_def *effect)
{
    if (effect->on_caster)
        return only(play->actor) &
               (effect->kind == EFFECT_REVIVE ? UINT16_MAX : everyone_in(play->battle));
    if (effect->kind == EFFECT_REVIVE)
        return casting->after_damage ? 0 : casting->aim.fallen;
    participant_set reach =
        (casting->aim.targets | casting->aim.fallen) & everyone_in(play->battle);
    if (effect->kind == EFFECT_DAMAGE || !casting->after_damage)
        return reach;
    FOR_EACH_IN (target, reach)
        if (!has_bit(casting->hurt, target) || participant_at(play, target)->hp == 0)
            reach ^= only(target);
    return reach;
}

static bool is_tried_on(play *play, int target, const effect_def *effect)
{
    play->target = target;
    if (effect->if_ailment != PACK_NONE &&
        participant_at(play, target)->ailment != effect->if_ailment)
        return false;
    /* These two make their own rolls, with the hit bonus or for each property. */
    if (effect->kind == EFFECT_INFLICT || effect->kind == EFFECT_ATTACK_PROPERTIES)
        return true;
    exchange exchange = exchange_rolled(play, play->actor, target);
    return roll_chance(play, effect_chance(&exchange, effect), "effect roll ~, needs under ~");
}

/* True if it did something to someone. */
static bool run_effect(play *play, casting *casting, const effect_def *effect)
{
    participant_set tried = 0, worked = 0;
    show_new_shot(play);
    FOR_EACH_IN (target, reach_of(play, casting, effect)) {
        if (!is_tried_on(play, target, effect))
            continue;
        tried |= only(target);
        if (effect_apply(play, target, effect))
            worked |= only(target);
    }
    casting->affected |= effect->kind == EFFECT_DAMAGE ? tried : worked;
    if (effect->kind == EFFECT_INFLICT)
        casting->resisted |= tried ^ worked;
    if (effect->kind == EFFECT_DAMAGE && !effect->on_caster) {
        casting->after_damage = true;
        casting->hurt = play->delivery && play->delivery->rolls_once ? UINT16_MAX : worked;
    }
    return worked;
}

/* An ailment that does not take shows a miss only where nothing else reached the target. */
static void show_misses(play *play, const casting *casting)
{
    if (!casting->affected)
        play->events->count = casting->first_event; /* at most healing that restored nothing */
    show_new_shot(play);
    FOR_EACH_IN (target, casting->resisted & ~casting->affected)
        show_together(play, EVENT_MISS, target);
}

static void run_all_effects(play *play, casting *casting, index_range effects)
{
    for (uint32_t at = 0; at < effects.count; at++)
        run_effect(play, casting, &play->pack->effects[effects.first + at]);
}

static void run_on(play *play, casting *whole, aim aim, index_range effects)
{
    casting once = {.aim = aim};
    run_all_effects(play, &once, effects);
    whole->affected |= once.affected;
    whole->resisted |= once.resisted;
    FOR_EACH_IN (target, play->delivery->stamina_gain ? aim.targets : 0) {
        exchange exchange = exchange_rolled(play, play->actor, target);
        creature_gain_stamina(participant_at(play, play->actor),
                              exchange_floor(&exchange, play->delivery->stamina_gain));
    }
}

static void counter(play *play, int defender)
{
    struct play answer = *play;
    answer.actor = defender;
    answer.delivery = NULL;
    answer.countering = true;
    effects_attack(&answer, play->actor, false);
    play->used_some = answer.used_some;
    show_new_shot(play);
}

/* Who takes the target's place; NOBODY if it countered. */
static int intercept(play *play, int target)
{
    play->target = target;
    exchange exchange = exchange_rolled(play, play->actor, target);
    if (!play->countering &&
        roll_chance(play, delivery_counter_chance(&exchange), "counter roll ~, needs under ~")) {
        counter(play, target);
        return NOBODY;
    }
    if (roll_chance(play, delivery_reflect_chance(&exchange), "reflect roll ~, needs under ~"))
        return play->actor;
    return delivery_cover(&exchange, target);
}

static bool roll_to_reach(play *play, casting *casting, int target)
{
    play->target = target;
    exchange exchange = exchange_rolled(play, play->actor, target);
    if (!play->delivery->rolls_once || is_defenseless(play->pack, exchange.target) ||
        alter_roll_to_land(play, target, delivery_subject(play->pack),
                           delivery_hit_chance(&exchange), 100))
        return true;
    show_together(play, EVENT_MISS, target);
    casting->affected |= only(target);
    return false;
}

static void mark_repelled(play *play, uint32_t first_event)
{
    for (uint32_t at = first_event; at < play->events->count; at++) {
        combat_event *event = &play->events->list[at];
        event->repelled |= event->kind == EVENT_DAMAGE && event->amount > 0;
    }
}

/* Those whom it reaches as it was aimed are shown together, and each of the others after them. */
static void deliver_once(play *play, casting *casting, participant_set aimed_at,
                         index_range effects)
{
    participant_set reached = 0;
    int8_t others[BATTLE_MAX_PARTICIPANTS];
    int other_count = 0;
    show_new_shot(play);
    FOR_EACH_IN (target, aimed_at) {
        participant_set alone = only(target);
        int receiver = participant_at(play, play->actor)->hp ? intercept(play, target) : target;
        if (receiver == NOBODY)
            casting->affected |= alone;
        else if (!roll_to_reach(play, casting, receiver))
            continue;
        else if (receiver == target)
            reached |= alone;
        else
            others[other_count++] = (int8_t)receiver;
    }
    if (reached)
        run_on(play, casting,
               (aim){reached, casting->aim.fallen & (reached | (participant_set)~aimed_at), false},
               effects);
    for (int at = 0; at < other_count; at++) {
        uint32_t first_event = play->events->count;
        run_on(play, casting, (aim){only(others[at]), 0, false}, effects);
        if (others[at] == play->actor)
            mark_repelled(play, first_event);
    }
}

static void deliver_all(play *play, casting *casting, index_range effects)
{
    exchange alone = exchange_rolled(play, play->actor, play->actor);
    for (int left = delivery_repeats(&alone); left > 0 && alone.caster->hp > 0; left--) {
        const battle *battle = play->battle;
        participant_set open_to_it = casting->aim.targets &
                                     (everyone_in(battle) | casting->aim.fallen) &
                                     (participant_set)~sides_fallen(battle);
        if (open_to_it && casting->aim.is_random)
            open_to_it = only(roll_target(play, open_to_it));
        deliver_once(play, casting, open_to_it, effects);
    }
}

static void run_effects(play *play, casting *casting, index_range effects, const delivery *delivery,
                        uint16_t script)
{
    play->delivery = delivery->is_plain ? NULL : delivery;
    if (delivery->is_plain)
        run_all_effects(play, casting, effects);
    else
        deliver_all(play, casting, effects);
    play->delivery = NULL;
    show_misses(play, casting);
    participant_set targets = casting->aim.targets;
    if (hook_exists(play->pack, script, HOOK_ACTIVATE))
        hook_run(play, play->source,
                 &(hook_call){.kind = HOOK_ACTIVATE, .holder = play->actor, .targets = targets});
    if (play->events->count == casting->first_event)
        show_alone(play, EVENT_MISS, is_single(targets) ? first_in(targets) : NOBODY);
}

bool effects_apply_one(play *play, int target, const effect_def *effect)
{
    casting casting = {.aim = {only(target), only(target), false},
                       .first_event = play->events->count};
    bool worked = run_effect(play, &casting, effect);
    show_misses(play, &casting);
    return worked;
}

void effects_cast(play *play, pack_index spell, aim aim)
{
    casting casting = {.aim = aim, .first_event = play->events->count};
    play->source = (event_source){SOURCE_SPELL, spell};
    const spell_def *def = &play->pack->spells[spell];
    run_effects(play, &casting, def->effects, &def->delivery, def->script);
}

void effects_use_item(play *play, pack_index item, aim aim)
{
    const item_def *def = &play->pack->items[item];
    casting casting = {.aim = aim, .first_event = play->events->count};
    play->source = (event_source){SOURCE_ITEM, item};
    show_new_shot(play);
    FOR_EACH_IN (target, aim.targets & everyone_in(play->battle)) {
        play->target = target;
        bool worked = def->healing_dice.given &&
                      damage_heal(play, target, ATTRIBUTE_HP, roll_dice(play, &def->healing_dice));
        for (int at = 0; at < def->properties.count; at++)
            worked |= property_apply(play, target, def->properties.entries[at], 0);
        if (worked)
            casting.affected |= only(target);
    }
    run_effects(play, &casting, def->effects, &def->delivery, def->script);
}

bool effects_weapon_activates(const pack *pack, const participant *who)
{
    pack_index weapon = who->equipment[SLOT_WEAPON];
    return weapon != PACK_NONE && hook_exists(pack, pack->items[weapon].script, HOOK_ACTIVATE);
}

void effects_attack(play *play, int target, bool pays)
{
    const pack *pack = play->pack;
    event_source weapon = {SOURCE_ITEM, participant_at(play, play->actor)->equipment[SLOT_WEAPON]};
    /* An attack that the weapon's own script makes must not set it off again. */
    bool activates = effects_weapon_activates(pack, participant_at(play, play->actor)) &&
                     !(play->source.kind == weapon.kind && play->source.index == weapon.index);
    if (pack->rules.attack == PACK_NONE)
        attack_perform(play, target, pays);
    else
        effects_cast(play, pack->rules.attack, (aim){only(target), 0, false});
    if (activates)
        hook_run(
            play, weapon,
            &(hook_call){.kind = HOOK_ACTIVATE, .holder = play->actor, .targets = only(target)});
}
