#include "common/combat/choice/options.h"

#include "common/combat/choice/action.h"
#include "common/combat/choice/cooldown.h"
#include "common/combat/choice/cost.h"
#include "common/combat/choice/prospect.h"
#include "common/combat/choice/teamwork.h"
#include "common/combat/effect/attack.h"
#include "common/combat/effect/hits.h"
#include "common/combat/party/spellbook.h"
#include "common/combat/script/hook.h"
#include "common/combat/turn/sides.h"

/* Against the first foe, where that matters. */
static element first_element(const battle *battle, index_range effects, const delivery *delivery)
{
    const effect_def *all = battle->pack->effects;
    exchange exchange =
        exchange_expected(battle, &battle->participants[battle->open],
                          sides_first_opponent(battle, &battle->participants[battle->open]));
    for (uint32_t at = effects.first; at < effects.first + effects.count; at++)
        if (all[at].kind == EFFECT_DAMAGE && !all[at].on_caster)
            return effect_element(&exchange, &all[at]);
    return delivery->element;
}

static combat_option *add_option(const battle *battle, combat_option_list *options, input_kind kind,
                                 target_scope scope)
{
    combat_option *option = &options->list[options->count++];
    *option = (combat_option){.kind = kind,
                              .spell_index = -1,
                              .entry = PACK_NONE,
                              .scope = scope,
                              .element = ELEMENT_NONE};
    participant_set reach = sides_in_scope(battle, battle->open, scope, false);
    option->targets = scope_needs_pick(scope) ? reach : 0;
    option->blocked = reach ? COMBAT_OK : COMBAT_BAD_TARGET;
    return option;
}

/* The pick is made later, so the likeliest attack stands for it. */
static void add_attack(const battle *battle, const participant *who, combat_option_list *options)
{
    attack_choices choices;
    attack_list_choices(battle->pack, who, &choices);
    const attack_part *parts = attack_likeliest(&choices)->parts;

    combat_option *option = add_option(battle, options, INPUT_ATTACK, TARGET_ONE_ENEMY);
    if (choices.weapon)
        option->entry = who->equipment[SLOT_WEAPON];
    if (battle->pack->rules.attack != PACK_NONE) {
        const spell_def *spell = &battle->pack->spells[battle->pack->rules.attack];
        option->element = first_element(battle, spell->effects, &spell->delivery);
    } else if (amount_is_given(&parts[0].amount) || amount_is_given(&parts[1].amount)) {
        option->element = parts[amount_is_given(&parts[0].amount) ? 0 : 1].element;
    }
}

/* An option that the meter leaves unasked is offered. It is asked when it is chosen. */
static void add_spells(const battle *battle, const participant *who, script_meter *meter,
                       combat_option_list *options)
{
    const pack *pack = battle->pack;
    spellbook book = spellbook_of(battle, who);
    FOR_EACH_CASTABLE (at, spell, &book) {
        combat_option *option = add_option(battle, options, INPUT_SPELL, spell->target);
        option->spell_index = at;
        option->entry = (pack_index)(spell - pack->spells);
        option->element = first_element(battle, spell->effects, &spell->delivery);
        option->hp_cost = cost_in_hp(who, spell);
        option->sp_cost = cost_in_sp(battle, who, spell);
        option->stamina_cost = spell->stamina_cost;
        option->ready_in = (int32_t)lesser(cooldown_of(who, option->entry), spell->cooldown);
        bool is_asked = !meter_is_spent(meter);
        combat_result refusal = action_check_spell(battle, spell, meter);
        if (refusal && (is_asked || refusal != COMBAT_NOT_USABLE))
            option->blocked = refusal;
    }
}

static void add_items(const battle *battle, script_meter *meter, combat_option_list *options)
{
    for (int at = 0; at < battle->bag.kinds; at++) {
        bag_entry entry = battle->bag.entries[at];
        const item_def *item = &battle->pack->items[entry.item];
        if (item->type != ITEM_CONSUMABLE)
            continue;
        combat_option *option = add_option(battle, options, INPUT_ITEM, item->target);
        option->entry = entry.item;
        option->element = first_element(battle, item->effects, &item->delivery);
        option->item_count = entry.count;
        if (!meter_is_spent(meter) && !action_allows_item(battle, item, meter))
            option->blocked = COMBAT_NOT_USABLE;
    }
}

void options_list(const battle *battle, script_meter *meter, combat_option_list *options)
{
    options->count = 0;
    const participant *who = &battle->participants[battle->open];
    add_attack(battle, who, options);
    add_spells(battle, who, meter, options);
    add_items(battle, meter, options);
    for (uint32_t at = 0; at < options->count; at++)
        prospect_of_option(battle, &options->list[at]);
    add_option(battle, options, INPUT_PASS, TARGET_SELF);
}

void combat_options(const battle *battle, combat_option_list *options)
{
    options->count = 0;
    if (battle->waiting)
        options_list(battle, &(script_meter){.limit = WORK_FOR_OPTIONS}, options);
}

void combat_team_options(const battle *battle, combat_option_list *options)
{
    options->count = 0;
    if (!battle->waiting || teamwork_check(battle, INPUT_GUARD) != COMBAT_OK)
        return;
    add_option(battle, options, INPUT_GUARD, TARGET_SELF);
    if (!battle->pack->teamwork.enabled || !battle->pack->rules.knockdown)
        return;
    combat_option *baton = add_option(battle, options, INPUT_BATON, TARGET_ONE_ALLY);
    baton->blocked = teamwork_check(battle, INPUT_BATON);
    baton->targets = teamwork_baton_targets(battle);
    combat_option *all_out = add_option(battle, options, INPUT_ALL_OUT, TARGET_ALL_ENEMY);
    all_out->blocked = teamwork_check(battle, INPUT_ALL_OUT);
    all_out->element = battle->pack->rules.true_element;
    if (!all_out->blocked)
        prospect_of_option(battle, all_out);
}
