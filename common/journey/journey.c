#include "common/journey/journey.h"

#include "common/combat/arithmetic.h"
#include "common/combat/party.h"
#include "common/combat/party/bag.h"
#include "common/content/language.h"
#include "common/journey/draw.h"
#include "common/journey/wounds.h"

enum { MAX_REWARD_BONUS = 1000 * MILLI };

_Static_assert(2 * PACK_MAX_BOONS <= COMBAT_MAX_BOONS, "a battle takes all that heroes hold");

const char *journey_choice_name(const pack *pack, const journey_choice *choice)
{
    if (offer_is_fight(choice->kind))
        return pack->encounters[choice->encounter].name;
    if (choice->kind == OFFER_TREASURE)
        return pack->items[choice->item].name;
    return choice->kind == OFFER_BOON ? pack->properties[choice->boon].name : TEXT("Rest");
}

bool journey_difficulty_find(const char *word, journey_difficulty *difficulty)
{
    for (journey_difficulty each = 0; each < DIFFICULTY_COUNT; each++)
        if (strcmp(word, difficulty_name(each)) == 0) {
            *difficulty = each;
            return true;
        }
    return false;
}

static void enter_phase(journey *journey, journey_phase phase)
{
    journey->phase = phase;
    journey->deadline_ms = -1;
    journey->choice_count = 0;
    memset(journey->choices, 0, sizeof journey->choices);
    memset(journey->votes, NO_VOTE, sizeof journey->votes);
    if (phase == JOURNEY_VOTING)
        draw_choices(journey);
}

static void move_on(journey *journey)
{
    bool is_last = journey->taken == journey_definition(journey)->stop_count;
    if (!is_last)
        journey->stop++;
    enter_phase(journey, is_last ? JOURNEY_WON : JOURNEY_VOTING);
}

void journey_start(journey *journey, const pack *pack, pack_index index,
                   journey_difficulty difficulty, const uint8_t seed[COMBAT_SEED_BYTES])
{
    memset(journey, 0, sizeof *journey);
    journey->pack = pack;
    journey->index = index;
    journey->difficulty = difficulty;
    memcpy(journey->seed, seed, sizeof journey->seed);
    enter_phase(journey, JOURNEY_VOTING);
}

void journey_abandon(journey *journey)
{
    if (journey_is_running(journey))
        enter_phase(journey, JOURNEY_ABANDONED);
}

bool journey_vote(journey *journey, int seat, int choice)
{
    if (choice < 0 || choice >= journey->choice_count)
        return false;
    journey->votes[seat] = (int8_t)choice;
    return true;
}

void journey_withdraw_vote(journey *journey, int seat)
{
    if (journey_exists(journey))
        journey->votes[seat] = NO_VOTE;
}

bool journey_has_votes(const journey *journey)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (journey->votes[seat] != NO_VOTE)
            return journey_is_voting(journey);
    return false;
}

/* Returns the choice that wins, and notes why. */
static int count_votes(journey *journey, int host_seat)
{
    int votes[JOURNEY_MAX_CHOICES] = {0}, cast = 0, leader = 0, leaders = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        if (journey->votes[seat] != NO_VOTE) {
            votes[journey->votes[seat]]++;
            cast++;
        }
    }
    for (int choice = 1; choice < journey->choice_count; choice++)
        if (votes[choice] > votes[leader])
            leader = choice;
    for (int choice = 0; choice < journey->choice_count; choice++)
        leaders += votes[choice] == votes[leader];
    int hosts = (int)journey->votes[host_seat];
    if (!cast)
        journey->settled_by = SETTLED_BY_DEFAULT;
    else if (leaders == 1)
        journey->settled_by = votes[leader] == cast ? SETTLED_BY_AGREEMENT : SETTLED_BY_MAJORITY;
    else if (hosts != NO_VOTE && votes[hosts] == votes[leader])
        journey->settled_by = SETTLED_BY_HOST;
    else
        journey->settled_by = SETTLED_BY_ORDER;
    return journey->settled_by == SETTLED_BY_HOST ? hosts : leader;
}

boon_list journey_held_properties(const journey *journey)
{
    boon_list held = journey->boons;
    index_list own = journey_definition(journey)->properties;
    for (int i = 0; i < own.count; i++)
        held.properties[held.count++] = own.entries[i];
    return held;
}

/* In thousandths, and never 0, which a setup takes for no factor. */
static milli factor_of(milli first, milli second)
{
    return (milli)greater(1, (int64_t)first * second / MILLI);
}

/* A small party meets fewer foes, but needs the same levels to keep up with the road. */
static milli reward_bonus_for(const party *party, const encounter_def *encounter, milli offered)
{
    int64_t all = 0, met = 0;
    for (int i = 0, count = party_foe_count(party, encounter); i < encounter->enemies.count; i++) {
        int32_t xp = party->pack->creatures[encounter->enemies.entries[i]].enemy_xp;
        all += xp;
        met += i < count ? xp : 0;
    }
    int64_t percent = greater(0, MILLI_100_PERCENT + offered);
    return (milli)lesser((met ? percent * all / met : percent) - MILLI_100_PERCENT,
                         MAX_REWARD_BONUS);
}

bool journey_prepare_fight(const journey *journey, party *party, battle_setup *setup)
{
    const journey_choice *choice = &journey->route[journey->stop];
    if (journey->phase != JOURNEY_FIGHTING || !offer_is_fight(choice->kind) ||
        choice->offer >= journey_definition(journey)->stops[journey->stop].offer_count ||
        !offer_is_fight(journey_offer(journey, choice)->kind))
        return false;
    const offer_def *offer = journey_offer(journey, choice);
    const encounter_def *encounter = &journey->pack->encounters[choice->encounter];
    foe_scale difficulty = journey_definition(journey)->difficulties[journey->difficulty];
    *setup =
        (battle_setup){.powerlevel = encounter->powerlevel,
                       .has_encounter = true,
                       .encounter = choice->encounter,
                       .boons = journey_held_properties(journey),
                       .foe_hp = factor_of(offer->foes.hp, difficulty.hp),
                       .foe_damage = factor_of(offer->foes.damage, difficulty.damage),
                       .reward_bonus = reward_bonus_for(party, encounter, offer->reward_bonus)};
    draw_battle_seed(journey, setup->seed);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        if (party->heroes[seat].creature == PACK_NONE)
            continue;
        hero_gauges gauges = journey_gauges(journey, party, seat);
        party->heroes[seat].vitals =
            (hero_vitals){.given = true, .hp = gauges.hp, .sp = gauges.sp, .stamina = -1};
    }
    return true;
}

static void grant_boon(boon_list *boons, pack_index boon)
{
    for (int i = 0; i < boons->count; i++)
        if (boons->properties[i] == boon)
            return;
    if (boons->count < PACK_MAX_BOONS)
        boons->properties[boons->count++] = boon;
}

/* A prize that the bag has no room for is left behind, and the route says so. */
static bool take_prize(journey_choice *choice, party *party)
{
    choice->is_left_behind =
        choice->item != PACK_NONE && !bag_add(party->pack, &party->bag, choice->item);
    return choice->item != PACK_NONE && !choice->is_left_behind;
}

bool journey_settle(journey *journey, party *party, int host_seat, battle_setup *setup)
{
    journey_choice *choice = &journey->route[journey->taken++];
    *choice = journey->choices[count_votes(journey, host_seat)];
    if (offer_is_fight(choice->kind)) {
        journey->owns_battle = true;
        enter_phase(journey, JOURNEY_FIGHTING);
        return journey_prepare_fight(journey, party, setup);
    }
    if (choice->kind == OFFER_REST)
        wounds_rest(journey, party, journey_offer(journey, choice)->percent);
    else if (choice->kind == OFFER_BOON)
        grant_boon(&journey->boons, choice->boon);
    else
        take_prize(choice, party);
    move_on(journey);
    return false;
}

void journey_observe(journey *journey, const battle *battle, const combat_events *events)
{
    if (journey->phase == JOURNEY_FIGHTING)
        combat_tally(journey->tallies, battle, events);
}

void journey_clear_tally(journey *journey, int seat)
{
    journey->tallies[seat] = (seat_tally){0};
}

void journey_finish_fight(journey *journey, battle *battle, party *party)
{
    if (journey->phase != JOURNEY_FIGHTING)
        return;
    for (int index = 0; index < battle->participant_count; index++)
        if (battle->participants[index].seat != NOBODY)
            wounds_carry(journey, party, &battle->participants[index]);
    if (battle->outcome != OUTCOME_VICTORY) {
        enter_phase(journey, JOURNEY_LOST);
        return;
    }
    journey_choice *choice = &journey->route[journey->stop];
    if (take_prize(choice, party)) {
        battle->bag = party->bag;
        bag_add(party->pack, &battle->rewards.loot, choice->item);
    }
    move_on(journey);
}
