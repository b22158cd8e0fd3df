#include "tests/rules/invariants.h"

#include "common/combat/dice/stacks.h"
#include "common/combat/party/creature.h"
#include "common/combat/status/passive.h"
#include "common/combat/turn/sides.h"
#include "tests/rules/fight.h"

static void check_entries(const pack *pack, const participant *who)
{
    for (int at = 0; at < who->status_count; at++) {
        const status_entry *entry = &who->statuses[at];
        assert_true(entry->turns > 0 || entry->turns == PACK_PERMANENT);
        assert_false(entry->flags & ENTRY_USED);
        assert_true(who->out == OUT_NOT || entry->flags & ENTRY_INNATE);
        assert_int_equal(status_find(pack, who, &pack->effects[entry->effect]), at);
    }
    for (int at = 0; at < who->property_count; at++) {
        assert_true(who->properties[at].turns ||
                    pack->properties[who->properties[at].property].ends == ENDS_AT_TURN_END);
        assert_int_equal(property_find(who, who->properties[at].property), at);
    }
}

static void check_participant(const pack *pack, const participant *who)
{
    assert_in_range(who->values.max_hp, 1, COMBAT_MAX_AMOUNT);
    assert_in_range(who->hp, 0, who->values.max_hp);
    assert_in_range(who->sp, 0, who->values.max_sp);
    assert_in_range(who->stamina, 0, who->values.max_stamina);
    assert_int_equal(who->hp == 0, who->out == OUT_ELIMINATED);
    assert_true(who->out == OUT_NOT || (!who->down && who->ailment == PACK_NONE));
    assert_in_range(who->dice.stacks, 0, stacks_cap(&pack->dice, stacks_tier_of(pack, who)));
    for (int type = 0; type < PACK_MAX_ELEMENTS; type++)
        assert_in_range(who->buildup[type], 0, who->out == OUT_NOT ? 99 : 0);
    check_entries(pack, who);
}

void check_state(const battle *battle)
{
    for (int index = 0; index < BATTLE_MAX_PARTICIPANTS; index++) {
        const participant *who = &battle->participants[index];
        bool in = index < battle->participant_count && who->out == OUT_NOT;
        assert_int_equal(has_bit(battle->party_set, index), in && who->in_party);
        assert_int_equal(has_bit(battle->enemy_set, index), in && !who->in_party);
        if (index < battle->participant_count)
            check_participant(battle->pack, who);
    }
    assert_in_range(count_in(battle->party_set), 0, SIDE_MAX_FIGHTING);
    assert_in_range(count_in(battle->enemy_set), 0, SIDE_MAX_FIGHTING);
    assert_in_range(battle->round, 1, battle->pack->max_rounds);
    assert_int_equal(battle->outcome == OUTCOME_DEFEAT, !heroes_in(battle));
    assert_int_equal(battle->outcome == OUTCOME_VICTORY, heroes_in(battle) && !battle->enemy_set);
    int8_t order[COMBAT_MAX_ORDER];
    int count = combat_order(battle, order);
    assert_true(battle->outcome ? !count : count && order[0] == battle->open);
    for (int at = 0; at < count; at++)
        assert_true(has_bit(everyone_in(battle), order[at]));
    if (battle->waiting)
        assert_true(battle->outcome == OUTCOME_NONE && has_bit(heroes_in(battle), battle->open));
}

void check_events(const battle *battle, const combat_events *events)
{
    for (uint32_t at = 0; at < events->count; at++) {
        const combat_event *event = &events->list[at];
        const attack_report *report = &event->report;
        bool alone = at == 0 || event->kind == EVENT_STATUS || event[-1].kind == EVENT_STATUS;
        assert_true(event->opens_shot || !alone);
        assert_in_range(event->caster + 1, 0, battle->participant_count);
        assert_in_range(event->target + 1, event->kind != EVENT_MISS, battle->participant_count);
        assert_int_equal(report->attempts,
                         report->hits + report->dodged + report->blocked + report->resisted);
        assert_true(report->crits <= report->hits);
        assert_true(!event->down || (event->weak && event->amount > 0 && !event->repelled));
        assert_non_null(event_source_name(battle->pack, event->source));
    }
}

static combat_result expected_of(const combat_option_list *options, const combat_input *input)
{
    for (uint32_t at = 0; at < options->count; at++) {
        const combat_option *option = &options->list[at];
        if (option->kind != input->kind ||
            (input->kind == INPUT_SPELL && option->spell_index != input->spell_index) ||
            (input->kind == INPUT_ITEM && option->entry != input->item))
            continue;
        if (option->blocked != COMBAT_OK || !option->targets)
            return option->blocked;
        bool aimed = input->target == NOBODY ? is_single(option->targets)
                                             : has_bit(option->targets, input->target);
        return aimed ? COMBAT_OK : COMBAT_BAD_TARGET;
    }
    return input->kind == INPUT_SPELL ? COMBAT_NO_SUCH_SPELL : COMBAT_NO_SUCH_ITEM;
}

static void check_input(const battle *battle, const combat_option_list *options,
                        const combat_input *input)
{
    static combat_events events;
    static struct battle copy;
    memcpy(&copy, battle, sizeof copy);
    combat_result result = combat_apply(&copy, input, &events);
    assert_int_equal(result, input->actor == battle->open ? expected_of(options, input)
                                                          : COMBAT_NOT_YOUR_TURN);
    if (result != COMBAT_OK)
        assert_true(memcmp((const char *)&copy, (const char *)battle, sizeof copy) == 0);
}

static void check_list(const battle *battle, combat_option_list options, combat_rng *rng)
{
    for (uint32_t at = 0; at < options.count; at++) {
        const combat_option *option = &options.list[at];
        combat_input input = {.kind = option->kind,
                              .actor = battle->open,
                              .target = first_in(option->targets),
                              .spell_index = option->spell_index,
                              .item = option->entry};
        check_input(battle, &options, &input);

        input.target = (int32_t)rng_below(rng, BATTLE_MAX_PARTICIPANTS + 2) - 1;
        if (rng_below(rng, 2)) {
            input.spell_index = (int32_t)rng_below(rng, 2 * (uint64_t)options.count) - 1;
            input.item = (pack_index)rng_below(rng, battle->pack->counts[PACK_ITEMS] + 1);
            input.actor += rng_below(rng, 4) == 0;
        }
        check_input(battle, &options, &input);
    }
}

void check_options(const battle *battle, combat_rng *rng)
{
    combat_option_list options;
    combat_options(battle, &options);
    assert_int_equal(options.count > 0, battle->waiting);
    check_list(battle, options, rng);
    combat_team_options(battle, &options);
    check_list(battle, options, rng);
}
