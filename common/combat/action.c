#include "common/combat/action.h"

#include "common/combat/attack.h"
#include "common/combat/bag.h"
#include "common/combat/cost.h"
#include "common/combat/effects.h"
#include "common/combat/passive.h"
#include "common/combat/sides.h"

const spell_def *action_castable(const pack *pack, const participant *who, int spell_index)
{
    if (spell_index < 0 || spell_index >= PACK_MAX_SPELLS ||
        !has_bit(who->active_spells, spell_index))
        return NULL;
    return &pack->spells[pack->creatures[who->creature].spells[spell_index].spell];
}

static combat_result check_target(const battle *battle, target_scope scope, choice *choice)
{
    if (!scope_needs_pick(scope))
        return COMBAT_OK;
    participant_set valid = sides_in_scope(battle, battle->open, scope, false);
    if (choice->target == NOBODY && is_single(valid))
        choice->target = first_in(valid);
    bool allowed = choice->target >= 0 && choice->target < battle->participant_count &&
                   has_bit(valid, choice->target);
    return allowed ? COMBAT_OK : COMBAT_BAD_TARGET;
}

combat_result action_check(const battle *battle, const combat_input *input, choice *choice)
{
    const pack *pack = battle->pack;
    const participant *who = &battle->participants[battle->open];
    *choice = (struct choice){.kind = input->kind, .entry = PACK_NONE, .target = input->target};
    switch (input->kind) {
    case INPUT_SPELL: {
        const spell_def *spell = action_castable(pack, who, input->spell_index);
        if (!spell)
            return COMBAT_NO_SUCH_SPELL;
        if (!cost_is_affordable(who, spell))
            return COMBAT_CANNOT_PAY;
        choice->entry = (pack_index)(spell - pack->spells);
        return check_target(battle, spell->target, choice);
    }
    case INPUT_ITEM:
        if (!bag_count(&battle->bag, input->item) ||
            pack->items[input->item].type != ITEM_CONSUMABLE)
            return COMBAT_NO_SUCH_ITEM;
        choice->entry = input->item;
        return check_target(battle, pack->items[input->item].target, choice);
    case INPUT_ATTACK:
        return check_target(battle, TARGET_ONE_ENEMY, choice);
    default:
        return COMBAT_OK;
    }
}

static aim aim_of(const play *play, const choice *choice, target_scope scope)
{
    return effects_aim(play->battle, play->actor, scope, choice->target, choice->turncoat);
}

void action_perform(play *play, const choice *choice)
{
    const pack *pack = play->pack;
    uint32_t first_event = play->events->count;
    play->battle->actions++;
    play->knocked_down = false;
    play->source = (event_source){SOURCE_NONE, 0};
    switch (choice->kind) {
    case INPUT_SPELL:
        cost_pay(participant_at(play, play->actor), &pack->spells[choice->entry]);
        effects_cast(play, choice->entry, aim_of(play, choice, pack->spells[choice->entry].target));
        break;
    case INPUT_ITEM:
        bag_take(&play->battle->bag, choice->entry);
        effects_use_item(play, choice->entry,
                         aim_of(play, choice, pack->items[choice->entry].target));
        break;
    case INPUT_ATTACK:
        attack_perform(play, choice->target);
        break;
    default:
        show_alone(play, EVENT_PASS, play->actor);
    }
    play->events->list[first_event].opens_action = true;
    status_spend_uses(play);
    sides_eliminate_fallen(play);
}

void action_activate_passives(play *play)
{
    const participant *who = participant_at(play, play->actor);
    const creature_def *creature = &play->pack->creatures[who->creature];
    FOR_EACH_IN (at, who->passive_spells) {
        const known_spell *known = &creature->spells[at];
        const spell_def *spell = &play->pack->spells[known->spell];
        /* Nobody is there to pick, so one ally is the holder and one enemy is the first. */
        participant_set valid = sides_in_scope(play->battle, play->actor, spell->target, false);
        choice choice = {.target = has_bit(valid, play->actor) ? play->actor : first_in(valid)};
        if (valid)
            effects_cast(play, known->spell, aim_of(play, &choice, spell->target));
        status_spend_uses(play);
        play->events->count = 0;
    }
}
