#include "common/combat/effect/effects.h"

#include "common/combat/effect/damage.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/passive.h"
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
        return (aim){only(picked), scope == TARGET_DEAD ? only(picked) : 0};
    aim aim = {sides_in_scope(battle, actor, scope, turncoat), 0};
    if (scope == TARGET_ALL_ALLY)
        aim.fallen = sides_in_scope(battle, actor, TARGET_DEAD, turncoat);
    return aim;
}

int32_t effects_healing(const participant *caster, const participant *target,
                        const effect_def *effect, int32_t rolled)
{
    if (!effect->dice.given)
        return percent_of(maximum_of(target, effect->attribute), effect->percent);
    int32_t amount = saturate(rolled + 5 * greater(0, creature_best_bonus(caster, 0, STAT_WISDOM)));
    bool is_scaled = caster->hp_factor && effect->attribute == ATTRIBUTE_HP;
    return is_scaled ? times_factor(amount, caster->hp_factor) : amount;
}

/* Each handler is true if it did something; `damage` is true if it hurt the target. */
typedef bool effect_handler(play *play, int target, const effect_def *effect);

static bool do_damage(play *play, int target, const effect_def *effect)
{
    if (!effect->dice.given)
        return damage_by_percent(play, target, effect);
    part part = part_of_effect(participant_at(play, play->actor), effect);
    return damage_with_part(play, target, &part);
}

static bool do_heal(play *play, int target, const effect_def *effect)
{
    int32_t amount =
        effects_healing(participant_at(play, play->actor), participant_at(play, target), effect,
                        roll_dice(play, &effect->dice));
    TRACE(play, "healing #", amount);
    return damage_heal(play, target, effect->attribute, amount);
}

static bool do_drain(play *play, int target, const effect_def *effect)
{
    const participant *caster = participant_at(play, play->actor),
                      *who = participant_at(play, target);
    int32_t amount =
        empowered(play->pack, caster, caster->damage_factor, roll_dice(play, &effect->dice));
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
    return property_apply(play, target, effect->property);
}

static bool do_inflict(play *play, int target, const effect_def *effect)
{
    return ailment_inflict(play, target, effect);
}

static bool do_cure(play *play, int target, const effect_def *effect)
{
    return ailment_cure(play, target, effect);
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
    /* An ailment's chance takes the hit bonus, so it is rolled with that. */
    return effect->kind == EFFECT_INFLICT ||
           roll_chance(play, effect->chance, "effect roll ~, needs under ~");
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
        if (handlers[effect->kind](play, target, effect))
            worked |= only(target);
    }
    casting->affected |= effect->kind == EFFECT_DAMAGE ? tried : worked;
    if (effect->kind == EFFECT_INFLICT)
        casting->resisted |= tried ^ worked;
    if (effect->kind == EFFECT_DAMAGE && !effect->on_caster) {
        casting->after_damage = true;
        casting->hurt = worked;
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

static void run_effects(play *play, casting *casting, index_range effects, uint16_t script)
{
    for (uint32_t at = 0; at < effects.count; at++)
        run_effect(play, casting, &play->pack->effects[effects.first + at]);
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
    casting casting = {.aim = {only(target), only(target)}, .first_event = play->events->count};
    bool worked = run_effect(play, &casting, effect);
    show_misses(play, &casting);
    return worked;
}

void effects_cast(play *play, pack_index spell, aim aim)
{
    casting casting = {.aim = aim, .first_event = play->events->count};
    play->source = (event_source){SOURCE_SPELL, spell};
    run_effects(play, &casting, play->pack->spells[spell].effects,
                play->pack->spells[spell].script);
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
            worked |= property_apply(play, target, def->properties.entries[at]);
        if (worked)
            casting.affected |= only(target);
    }
    run_effects(play, &casting, def->effects, def->script);
}
