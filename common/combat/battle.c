/* Loading a battle, and the gate that every input passes. */
#include "common/combat/ai/ai.h"
#include "common/combat/bag.h"
#include "common/combat/sides.h"
#include "common/combat/stacks.h"
#include "common/combat/turn.h"

#include <assert.h>

static_assert(sizeof(battle) <= 14 * 1024, "a server keeps one for each room");

static play begin_play(battle *battle, combat_events *events, int64_t now_ms)
{
    events->count = 0;
    return (play){.battle = battle,
                  .pack = battle->pack,
                  .events = events,
                  .now_ms = clamp(now_ms, 0, COMBAT_MAX_TIME_MS),
                  .actor = NOBODY,
                  .target = NOBODY};
}

static combat_result check_setup(const party *party, const battle_setup *setup)
{
    const pack *pack = party->pack;
    bool has_hero = false;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        has_hero |= party->heroes[seat].creature != PACK_NONE;
    if (!has_hero)
        return COMBAT_NO_SUCH_HERO;
    if (setup->enemy_count > PACK_MAX_ENEMIES)
        return COMBAT_NO_SUCH_ENCOUNTER;
    for (int at = 0; at < setup->enemy_count; at++)
        if (setup->enemies[at] >= pack->counts[PACK_CREATURES])
            return COMBAT_NO_SUCH_ENCOUNTER;
    bool has_foes = setup->enemy_count > 0;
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
            bag_add(&party->bag, inventory.entries[at]);
    }
}

static participant *add_participant(battle *battle, const hero *who, int seat)
{
    participant *added = &battle->participants[battle->participant_count++];
    creature_enter(battle->pack, who, seat, added);
    return added;
}

static void add_foes(battle *battle, index_list foes)
{
    for (int at = 0; at < foes.count; at++) {
        int namesakes = 0, earlier = 0;
        for (int other = 0; other < foes.count; other++) {
            namesakes += foes.entries[other] == foes.entries[at];
            earlier += foes.entries[other] == foes.entries[at] && other < at;
        }
        hero foe = creature_as_given(battle->pack, foes.entries[at]);
        add_participant(battle, &foe, NOBODY)->letter = (char)(namesakes > 1 ? 'A' + earlier : 0);
    }
}

/* Participants are large, so the order is found first and each is then moved only once. */
static void sort_by_dexterity(battle *battle)
{
    participant *all = battle->participants;
    int source[BATTLE_MAX_PARTICIPANTS];
    for (int index = 0; index < battle->participant_count; index++) {
        int32_t dexterity = all[index].values.stats[STAT_DEXTERITY];
        int place = index;
        for (; place > 0 && all[source[place - 1]].values.stats[STAT_DEXTERITY] < dexterity;
             place--)
            source[place] = source[place - 1];
        source[place] = index;
    }
    for (int start = 0; start < battle->participant_count; start++) {
        if (source[start] == start)
            continue;
        participant displaced = all[start];
        for (int place = start, from = NOBODY; from != start; place = from) {
            from = source[place];
            all[place] = from == start ? displaced : all[from];
            source[place] = place;
        }
    }
}

static void activate_passives(play *play)
{
    play->opening = true;
    for (play->actor = 0; play->actor < play->battle->participant_count; play->actor++)
        action_activate_passives(play);
    play->opening = false;
    sides_eliminate_fallen(play);
    play->events->count = 0;
}

combat_result combat_start(battle *battle, party *party, const battle_setup *setup,
                           combat_events *events)
{
    events->count = 0;
    combat_result result = check_setup(party, setup);
    if (result != COMBAT_OK)
        return result;

    memset(battle, 0, sizeof *battle);
    battle->pack = party->pack;
    memcpy(battle->rng.seed, setup->seed, sizeof setup->seed);
    play play = begin_play(battle, events, setup->now_ms);
    index_list foes = {setup->enemies, setup->enemy_count};
    battle->powerlevel = -1;
    battle->encounter = PACK_NONE;
    if (!setup->enemy_count) {
        battle->powerlevel = setup->powerlevel;
        battle->encounter = pick_encounter(&play, setup->powerlevel);
        foes = party->pack->encounters[battle->encounter].enemies;
    }

    stock_bag(party);
    battle->bag = party->bag;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (party->heroes[seat].creature != PACK_NONE)
            add_participant(battle, &party->heroes[seat], seat);
    add_foes(battle, foes);
    sort_by_dexterity(battle);
    sides_gather(battle);
    activate_passives(&play);
    turn_open_first(&play);
    turn_run_loop(&play);
    return COMBAT_OK;
}

static combat_result apply_choice(play *play, const combat_input *input)
{
    if (!play->battle->waiting || input->actor != play->battle->open)
        return COMBAT_NOT_YOUR_TURN;
    choice choice;
    if (input->kind == INPUT_AI) {
        choice = ai_choose(play, input->ai, input->stands_in);
    } else {
        combat_result result = action_check(play->battle, input, &choice);
        if (result != COMBAT_OK)
            return result;
    }
    turn_take(play, &choice);
    turn_run_loop(play);
    return COMBAT_OK;
}

combat_result combat_apply(battle *battle, const combat_input *input, combat_events *events)
{
    play play = begin_play(battle, events, input->now_ms);
    if (battle->outcome != OUTCOME_NONE || (unsigned)input->kind >= INPUT_KIND_COUNT)
        return COMBAT_WRONG_PHASE;
    if (input->kind == INPUT_CONTINUE) {
        if (battle->waiting)
            return COMBAT_WRONG_PHASE;
        turn_run_loop(&play);
        return COMBAT_OK;
    }
    bool about_dice = input->kind == INPUT_DICE_ROLL || input->kind == INPUT_DICE_SHARE;
    if (input->actor < 0 || input->actor >= battle->participant_count)
        return about_dice ? COMBAT_WRONG_PHASE : COMBAT_NOT_YOUR_TURN;
    play.actor = input->actor;
    return about_dice ? stacks_apply_input(&play, input) : apply_choice(&play, input);
}

int combat_find_seat(const battle *battle, int seat)
{
    for (int index = 0; seat != NOBODY && index < battle->participant_count; index++)
        if (battle->participants[index].seat == seat)
            return index;
    return NOBODY;
}
