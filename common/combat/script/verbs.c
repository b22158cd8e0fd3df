#include "common/combat/script/verbs.h"

#include "common/combat/choice/action.h"
#include "common/combat/dice/stacks.h"
#include "common/combat/effect/effects.h"
#include "common/combat/party/bag.h"
#include "common/combat/status/passive.h"
#include "common/combat/turn/roster.h"
#include "common/combat/turn/sides.h"

int32_t verb_effect(play *play, int target, const effect_def *effect)
{
    uint32_t first_event = play->events->count;
    if (!effects_apply_one(play, target, effect))
        return 0;
    if (effect->kind != EFFECT_DAMAGE && effect->kind != EFFECT_HEAL &&
        effect->kind != EFFECT_DRAIN)
        return 1;
    /* Each of those shows its amount first. */
    int32_t amount = first_event < play->events->count ? play->events->list[first_event].amount : 0;
    return amount < 0 ? -amount : amount;
}

/* A script may aim at either side. */
static bool act_freely(play *play, choice choice)
{
    target_scope scope = action_scope(play->pack, &choice);
    if (scope_needs_pick(scope) && choice.target == NOBODY) {
        participant_set valid = sides_in_scope(play->battle, play->actor, scope, false);
        if (!valid)
            return false;
        choice.target = roll_target(play, valid);
    }
    out_reason out = scope_needs_pick(scope) ? participant_at(play, choice.target)->out : OUT_NOT;
    if (scope == TARGET_ANY_ALLY ? out == OUT_FLED
                                 : out != (scope == TARGET_DEAD ? OUT_ELIMINATED : OUT_NOT))
        return false;
    event_source source = play->source;
    action_resolve(play, choice);
    play->source = source;
    return true;
}

bool verb_cast(play *play, pack_index spell, int target)
{
    return act_freely(play, (choice){INPUT_SPELL, spell, target, false});
}

bool verb_attack(play *play, int target)
{
    return act_freely(play, (choice){INPUT_ATTACK, PACK_NONE, target, false});
}

/* Its own if no namesake has that. The first of its kind has no letter and stands for A; 0 is
 * returned for it. */
static char free_letter(const battle *battle, int index, pack_index creature)
{
    unsigned taken = 0;
    for (int other = 0; other < battle->participant_count; other++) {
        const participant *who = &battle->participants[other];
        if (other != index && who->creature == creature && !has_seat(who))
            taken |= 1U << (who->letter ? who->letter - 'A' : 0);
    }
    char own = battle->participants[index].letter;
    if (own && !has_bit(taken, own - 'A'))
        return own;
    return (char)(taken ? 'A' + first_in(~taken) : 0);
}

int verb_summon(play *play, pack_index creature)
{
    battle *battle = play->battle;
    int index = battle->participant_count;
    if (index == BATTLE_MAX_PARTICIPANTS || !sides_have_room(battle, play->actor))
        return NOBODY;
    participant *added = roster_add(battle, creature, participant_at(play, play->actor)->in_party);
    added->summoned = true;
    added->letter = free_letter(battle, index, creature);
    sides_gather(battle);
    show_alone(play, EVENT_SUMMONED, index);
    action_enter(play, index);
    hook_run_all(play, &(hook_call){.kind = HOOK_ONSTART, .holder = index});
    return index;
}

/* One that is eliminated stands for this, so that it has them if it is revived. */
static void activate_new_passives(play *play, int target)
{
    participant *who = participant_at(play, target);
    out_reason out = who->out;
    who->out = OUT_NOT;
    who->hp = who->values.max_hp;
    sides_gather(play->battle);
    action_activate_passives(play, target);
    if (out != OUT_NOT)
        sides_withdraw(play, target, out);
}

void verb_transform(play *play, int target, pack_index creature)
{
    participant *who = participant_at(play, target);
    if (who->out == OUT_FLED)
        return;
    combat_event *event = show_alone(play, EVENT_TRANSFORMED, target);
    event->status = (event_source){SOURCE_CREATURE, creature};
    const participant old = *who;
    hero form = creature_as_given(play->pack, creature);
    if (has_seat(who))
        form.level = (int32_t)greater(form.level, who->level);
    else
        who->letter = free_letter(play->battle, target, creature);
    passive_drop_innate(who);
    creature_take_form(play->battle, &form, who);
    who->dice.stacks = (int32_t)lesser(
        who->dice.stacks, stacks_cap(&play->pack->dice, stacks_tier_of(play->pack, who)));
    activate_new_passives(play, target);

    const derived_values *values = &who->values;
    who->hp = (int32_t)greater(old.hp > 0, same_share(old.hp, old.values.max_hp, values->max_hp));
    who->sp = same_share(old.sp, old.values.max_sp, values->max_sp);
    who->stamina = same_share(old.stamina, old.values.max_stamina, values->max_stamina);
    who->lost_hp = old.lost_hp;
    event->amount = values->max_hp;
    event->left = who->hp;
}

bool verb_loot(play *play, pack_index item)
{
    if (!bag_add(play->pack, &play->battle->bag, item))
        return false;
    show_alone(play, EVENT_LOOT, play->actor)->status = (event_source){SOURCE_ITEM, item};
    return true;
}

void verb_flee(play *play, int target)
{
    const participant *who = participant_at(play, target);
    if (who->out == OUT_NOT && who->hp > 0)
        sides_remove(play, target, OUT_FLED, play->source);
}

void verb_say(play *play, const char *text, size_t length)
{
    size_t kept = (size_t)lesser((int64_t)length, COMBAT_SAY_SIZE - 1);
    while (kept < length && kept > 0 && (text[kept] & 0xC0) == 0x80)
        kept--;
    combat_event *event = show_alone(play, EVENT_SAY, play->actor);
    memcpy(event->text, text, kept);
    event->text[kept] = '\0';
}

/* A trial gives every roll alike, on which a script that rolls until it is lucky would never stop.
 * So each of its own calls steps on by the golden ratio, which spreads them evenly. Returns the
 * quantile, or 0 outside a trial. A single die or a chance may decide anything, so it leaves doubt.
 */
static int64_t next_quantile(play *play, bool leaves_doubt)
{
    roll_script *script = play->events->script;
    if (!script || !script->quantile)
        return 0;
    script->in_doubt |= leaves_doubt;
    return 1 + (script->quantile + 617 * (int64_t)script->used++) % (MILLI - 1);
}

int32_t verb_roll(play *play, const dice_expression *dice)
{
    int64_t quantile = next_quantile(play, dice->count == 1);
    if (!quantile || dice->sides <= 0)
        return roll_dice(play, dice);
    int64_t outcomes = (int64_t)dice->count * (dice->sides - 1) + 1;
    return saturate(greater(0, dice->bonus + dice->count + outcomes * quantile / MILLI));
}

bool verb_chance(play *play, milli chance)
{
    int64_t quantile = next_quantile(play, chance > 0 && chance < MILLI_100_PERCENT);
    if (!quantile)
        return roll_chance(play, chance, "the script's roll ~, needs under ~");
    return quantile * 100 < chance;
}

/* FNV-1a. Stored battles hold these. */
static uint64_t key_of(span name)
{
    uint64_t key = UINT64_C(0xCBF29CE484222325);
    for (size_t at = 0; at < name.length; at++)
        key = (key ^ (unsigned char)name.data[at]) * UINT64_C(0x100000001B3);
    return key;
}

static int place_in_memory(const script_memory *memory, uint64_t key)
{
    int at = 0;
    while (at < memory->count && memory->keys[at] != key)
        at++;
    return at;
}

int32_t memory_get(const participant *who, span name)
{
    int at = place_in_memory(&who->memory, key_of(name));
    return at < who->memory.count ? who->memory.values[at] : 0;
}

bool memory_set(participant *who, span name, int32_t value)
{
    script_memory *memory = &who->memory;
    uint64_t key = key_of(name);
    int at = place_in_memory(memory, key);
    if (at == PARTICIPANT_MAX_MEMORIES)
        return !value;
    memory->count = (uint8_t)greater(memory->count, at + 1);
    if (!value) {
        memory->count--;
        key = at < memory->count ? memory->keys[memory->count] : 0;
        value = at < memory->count ? memory->values[memory->count] : 0;
    }
    memory->keys[at] = key;
    memory->values[at] = value;
    return true;
}

bool participant_has(const pack *pack, const participant *who, const char *name)
{
    uint32_t name_id = pack_find_status(pack, name);
    return name_id && participant_holds(pack, who, name_id);
}
