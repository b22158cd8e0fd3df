#include "common/combat/turn/opening.h"

#include "common/combat/party.h"
#include "common/combat/party/bag.h"
#include "common/combat/script/hook.h"
#include "common/combat/turn/aftermath.h"
#include "common/combat/turn/order.h"
#include "common/combat/turn/roster.h"
#include "common/combat/turn/sides.h"
#include "common/combat/turn/turn.h"

static int count_heroes(const party *party)
{
    int count = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        count += party->heroes[seat].creature != PACK_NONE;
    return count;
}

static bool are_all_below(const pack_index *entries, int count, int most, uint32_t limit)
{
    for (int at = 0; at < count && count <= most; at++)
        if (entries[at] >= limit)
            return false;
    return count <= most;
}

static combat_result check_setup(const party *party, const battle_setup *setup)
{
    const pack *pack = party->pack;
    if (!count_heroes(party))
        return COMBAT_NO_SUCH_HERO;
    if (!are_all_below(setup->boons.properties, setup->boons.count, COMBAT_MAX_BOONS,
                       pack->counts[PACK_PROPERTIES]))
        return COMBAT_NO_SUCH_ITEM;
    if (!are_all_below(setup->enemies, setup->enemy_count, PACK_MAX_ENEMIES,
                       pack->counts[PACK_CREATURES]) ||
        (setup->has_encounter && setup->encounter >= pack->counts[PACK_ENCOUNTERS]))
        return COMBAT_NO_SUCH_ENCOUNTER;
    bool has_foes = setup->enemy_count > 0 || setup->has_encounter;
    for (uint32_t at = 0; at < pack->powerlevel_count; at++)
        has_foes |= pack->powerlevels[at] == setup->powerlevel;
    return has_foes ? COMBAT_OK : COMBAT_NO_SUCH_ENCOUNTER;
}

/* If all of a powerlevel's weights are 0, they count as equal. */
static pack_index pick_encounter(play *play, int32_t powerlevel)
{
    const encounter_def *encounters = play->pack->encounters;
    uint32_t count = play->pack->counts[PACK_ENCOUNTERS];
    int64_t total = 0, candidates = 0;
    for (uint32_t at = 0; at < count; at++) {
        if (encounters[at].powerlevel == powerlevel) {
            total += encounters[at].weight;
            candidates++;
        }
    }
    int64_t roll = candidates > 1 ? roll_between(play, 0, (total ? total : candidates) - 1) : 0;
    if (candidates > 1 && total)
        TRACE(play, "encounter pick ~ of ~", roll, total);
    for (pack_index at = 0;; at++) {
        if (encounters[at].powerlevel == powerlevel)
            roll -= total ? encounters[at].weight : 1;
        if (roll < 0)
            return at;
    }
}

static void stock_bag(party *party)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        pack_index creature = party->heroes[seat].creature;
        if (creature == PACK_NONE || has_bit(party->stocked_seats, seat))
            continue;
        party->stocked_seats |= (uint8_t)(1U << seat);
        index_list inventory = party->pack->creatures[creature].inventory;
        for (int at = 0; at < inventory.count; at++)
            bag_add(party->pack, &party->bag, inventory.entries[at]);
    }
}

/* 0 if the two leave a foe as it is. */
static milli combined_factor(milli given, milli by_party)
{
    int32_t product =
        times_factor(given > 0 ? lesser(given, COMBAT_MAX_FOE_FACTOR) : MILLI, by_party);
    return product == MILLI ? 0 : (milli)greater(1, product);
}

static fight_scale scale_for(const party *party)
{
    int heroes = count_heroes(party);
    return heroes && heroes < PARTY_SEATS ? party->pack->party_scale[heroes - 1]
                                          : (fight_scale){MILLI, MILLI, MILLI};
}

int party_foe_count(const party *party, const encounter_def *encounter)
{
    int64_t count = encounter->enemies.count;
    return (int)lesser(greater(1, (count * scale_for(party).foes + MILLI - 1) / MILLI), count);
}

/* Settles which fight it is and its scale, and returns the foes. */
static index_list choose_foes(play *play, const battle_setup *setup, const party *party)
{
    battle *battle = play->battle;
    index_list foes = {setup->enemies, setup->enemy_count};
    fight_scale scale = {MILLI, MILLI, MILLI};
    if (!setup->enemy_count) {
        battle->encounter =
            setup->has_encounter ? setup->encounter : pick_encounter(play, setup->powerlevel);
        battle->powerlevel = play->pack->encounters[battle->encounter].powerlevel;
        foes = play->pack->encounters[battle->encounter].enemies;
        foes.count = (uint16_t)party_foe_count(party, &play->pack->encounters[battle->encounter]);
        scale = scale_for(party);
    }
    battle->foe_hp = combined_factor(setup->foe_hp, scale.hp);
    battle->foe_damage = combined_factor(setup->foe_damage, scale.damage);
    return foes;
}

static void add_heroes(battle *battle, const party *party, const boon_list *boons)
{
    battle->bag = party->bag;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (party->heroes[seat].creature != PACK_NONE)
            roster_add_hero(battle, &party->heroes[seat], seat, boons);
}

static void add_foes(battle *battle, index_list foes)
{
    for (int at = 0; at < foes.count; at++) {
        int namesakes = 0, earlier = 0;
        for (int other = 0; other < foes.count; other++) {
            namesakes += foes.entries[other] == foes.entries[at];
            earlier += foes.entries[other] == foes.entries[at] && other < at;
        }
        roster_add(battle, foes.entries[at], false)->letter =
            (char)(namesakes > 1 ? 'A' + earlier : 0);
    }
}

static int32_t vital_within(int32_t given, int32_t maximum)
{
    return given < 0 ? maximum : (int32_t)lesser(given, maximum);
}

static void apply_vitals(play *play, const party *party)
{
    FOR_EACH_IN (index, heroes_in(play->battle)) {
        participant *who = participant_at(play, index);
        const hero_vitals *vitals = &party->heroes[who->seat].vitals;
        if (!vitals->given)
            continue;
        who->hp = vital_within(vitals->hp, who->values.max_hp);
        who->sp = vital_within(vitals->sp, who->values.max_sp);
        who->stamina = vital_within(vitals->stamina, who->values.max_stamina);
    }
}

/* All that happens before anything is shown. */
static void line_up(play *play, const party *party)
{
    order_line_up(play);
    sides_gather(play->battle);
    FOR_EACH_IN (index, everyone_in(play->battle))
        action_enter(play, index);
    apply_vitals(play, party);
    sides_eliminate_fallen(play);
    play->events->count = 0;
}

void opening_preview(battle *battle, const party *party, const boon_list *boons,
                     combat_events *scratch)
{
    roster_clear(battle, party->pack);
    play play = play_begin(battle, scratch, 0);
    play.trial = true;
    add_heroes(battle, party, boons);
    line_up(&play, party);
}

combat_result combat_start(battle *battle, party *party, const battle_setup *setup,
                           combat_events *events)
{
    events->count = 0;
    combat_result result = check_setup(party, setup);
    if (result != COMBAT_OK)
        return result;

    roster_clear(battle, party->pack);
    memcpy(battle->rng.seed, setup->seed, sizeof setup->seed);
    play play = play_begin(battle, events, setup->now_ms);
    index_list foes = choose_foes(&play, setup, party);
    battle->reward_bonus = saturate(setup->reward_bonus);
    memcpy(battle->names, setup->names, sizeof battle->names);
    stock_bag(party);
    add_heroes(battle, party, &setup->boons);
    add_foes(battle, foes);
    line_up(&play, party);
    if (play.pack->hook) {
        /* A summon has had its `onstart` already. */
        FOR_EACH_IN (index, everyone_in(battle) & ~battle->summon_set)
            hook_run_all(&play, &(hook_call){.kind = HOOK_ONSTART, .holder = index});
        aftermath_settle(&play);
    }
    turn_open_first(&play);
    turn_run_loop(&play);
    return COMBAT_OK;
}
