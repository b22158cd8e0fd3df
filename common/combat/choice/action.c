#include "common/combat/choice/action.h"

#include "common/combat/choice/cooldown.h"
#include "common/combat/choice/cost.h"
#include "common/combat/choice/teamwork.h"

#include "common/combat/effect/effects.h"
#include "common/combat/party/bag.h"
#include "common/combat/party/spellbook.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/passive.h"
#include "common/combat/turn/aftermath.h"
#include "common/combat/turn/sides.h"

combat_result action_check_spell(const battle *battle, const spell_def *spell, script_meter *meter)
{
    const participant *who = &battle->participants[battle->open];
    if (cooldown_of(who, (pack_index)(spell - battle->pack->spells)))
        return COMBAT_COOLDOWN;
    if (!cost_is_affordable(battle, who, spell))
        return COMBAT_CANNOT_PAY;
    bool allowed = formula_holds(battle, who, spell->delivery.usable) &&
                   hook_allows(battle, battle->open, spell->script, meter);
    return allowed ? COMBAT_OK : COMBAT_NOT_USABLE;
}

bool action_allows_item(const battle *battle, const item_def *item, script_meter *meter)
{
    return formula_holds(battle, &battle->participants[battle->open], item->delivery.usable) &&
           hook_allows(battle, battle->open, item->script, meter);
}

static combat_result check_pick(const battle *battle, participant_set valid, choice *choice)
{
    if (choice->target == NOBODY && is_single(valid))
        choice->target = first_in(valid);
    bool allowed = choice->target >= 0 && choice->target < battle->participant_count &&
                   has_bit(valid, choice->target);
    return allowed ? COMBAT_OK : COMBAT_BAD_TARGET;
}

static combat_result check_target(const battle *battle, target_scope scope, choice *choice)
{
    if (!scope_needs_pick(scope))
        return sides_in_scope(battle, battle->open, scope, false) ? COMBAT_OK : COMBAT_BAD_TARGET;
    return check_pick(battle, sides_in_scope(battle, battle->open, scope, false), choice);
}

combat_result action_check(const play *play, const combat_input *input, choice *choice)
{
    const battle *battle = play->battle;
    script_meter *meter = &play->events->script_work;
    meter_allow(meter, WORK_FOR_THINKING);
    const pack *pack = battle->pack;
    const participant *who = &battle->participants[battle->open];
    *choice = (struct choice){.kind = input->kind, .entry = PACK_NONE, .target = input->target};
    switch (input->kind) {
    case INPUT_SPELL: {
        spellbook book = spellbook_of(battle, who);
        const spell_def *spell = spellbook_castable(&book, input->spell_index);
        if (!spell)
            return COMBAT_NO_SUCH_SPELL;
        choice->entry = (pack_index)(spell - pack->spells);
        combat_result result = action_check_spell(battle, spell, meter);
        return result ? result : check_target(battle, spell->target, choice);
    }
    case INPUT_ITEM:
        if (!bag_count(&battle->bag, input->item) ||
            pack->items[input->item].type != ITEM_CONSUMABLE)
            return COMBAT_NO_SUCH_ITEM;
        if (!action_allows_item(battle, &pack->items[input->item], meter))
            return COMBAT_NOT_USABLE;
        choice->entry = input->item;
        return check_target(battle, pack->items[input->item].target, choice);
    case INPUT_ATTACK:
        return check_target(battle, TARGET_ONE_ENEMY, choice);
    case INPUT_PASS:
        return COMBAT_OK;
    default: {
        combat_result result = teamwork_check(battle, input->kind);
        if (result || input->kind != INPUT_BATON)
            return result;
        return check_pick(battle, teamwork_baton_targets(battle), choice);
    }
    }
}

target_scope action_scope(const pack *pack, const choice *choice)
{
    if (choice->kind == INPUT_SPELL)
        return pack->spells[choice->entry].target;
    if (choice->kind == INPUT_ITEM)
        return pack->items[choice->entry].target;
    return choice->kind == INPUT_ATTACK ? TARGET_ONE_ENEMY : TARGET_SELF;
}

static void resolve(play *play, choice choice, bool pays)
{
    target_scope scope = action_scope(play->pack, &choice);
    if (play->pack->hook && scope_needs_pick(scope))
        choice.target = hook_retarget(play, choice.target);
    if (choice.kind == INPUT_ATTACK) {
        effects_attack(play, choice.target, pays);
        return;
    }
    aim aim = effects_aim(play->battle, play->actor, scope, choice.target, choice.turncoat);
    if (choice.kind == INPUT_SPELL)
        effects_cast(play, choice.entry, aim);
    else
        effects_use_item(play, choice.entry, aim);
}

void action_resolve(play *play, choice choice)
{
    resolve(play, choice, false);
}

static void pay(play *play, const choice *choice)
{
    participant *who = participant_at(play, play->actor);
    if (choice->kind == INPUT_ITEM)
        bag_take(&play->battle->bag, choice->entry);
    if (choice->kind != INPUT_SPELL)
        return;
    cost_pay(play->battle, who, &play->pack->spells[choice->entry]);
    /* The count falls as a turn starts, so it begins one above the turns that it blocks. */
    int32_t cooldown = play->pack->spells[choice->entry].cooldown;
    if (cooldown)
        cooldown_start(who, choice->entry, (uint8_t)(cooldown + 1));
}

void action_perform(play *play, const choice *choice)
{
    uint32_t first_event = play->events->count;
    meter_allow(&play->events->script_work, WORK_FOR_EFFECTS);
    play->battle->actions++;
    play->knocked_down = false;
    play->source = (event_source){SOURCE_NONE, 0};
    switch (choice->kind) {
    case INPUT_PASS:
        show_alone(play, EVENT_PASS, play->actor);
        break;
    case INPUT_GUARD:
        if (play->pack->rules.guard == PACK_NONE)
            teamwork_guard(play);
        else
            effects_cast(play, play->pack->rules.guard, (aim){only(play->actor), 0, false});
        break;
    case INPUT_BATON:
        teamwork_pass_baton(play, choice->target);
        break;
    case INPUT_ALL_OUT:
        teamwork_all_out(play);
        break;
    default:
        pay(play, choice);
        resolve(play, *choice, true);
    }
    if (first_event < play->events->count)
        play->events->list[first_event].opens_action = true;
    aftermath_of_action(play, first_event);
}

void action_activate_passives(const play *outer, int holder)
{
    spellbook book = spellbook_of(outer->battle, participant_at(outer, holder));
    play play = *outer;
    play.actor = holder;
    play.opening = true;
    play.used_some = 0;
    uint32_t first_event = play.events->count;
    for (int at = 0; at < book.count; at++) {
        const spell_def *learned = spellbook_learned(&book, at);
        if (!learned || !learned->passive)
            continue;
        pack_index spell = spellbook_entry(&book, at).spell;
        target_scope scope = learned->target;
        /* Nobody is there to pick, so one ally is the holder and one enemy is the first. */
        participant_set valid = sides_in_scope(play.battle, holder, scope, false);
        int picked = has_bit(valid, holder) ? holder : first_in(valid);
        if (valid)
            effects_cast(&play, spell, effects_aim(play.battle, holder, scope, picked, false));
        status_spend_uses(&play);
        play.events->count = first_event;
    }
}

void action_enter(play *play, int index)
{
    action_activate_passives(play, index);
    participant *who = participant_at(play, index);
    struct play entering = *play;
    entering.actor = entering.target = index;
    exchange alone = exchange_rolled(&entering, index, index);
    creature_gain_stamina(
        who, (int64_t)exchange_whole(&alone, play->pack->rules.start_stamina, who->stamina) -
                 who->stamina);
}
