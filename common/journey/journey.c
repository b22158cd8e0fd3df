#include "common/journey/journey.h"

#include "common/combat/arithmetic.h"
#include "common/combat/party.h"
#include "common/combat/party/bag.h"
#include "common/journey/draw.h"

enum { MAX_REWARD_BONUS = 1000 * MILLI };

_Static_assert(2 * PACK_MAX_BOONS <= COMBAT_MAX_BOONS, "a battle takes all that heroes hold");

const char *journey_choice_name(const pack *pack, const journey_choice *choice)
{
    if (offer_is_fight(choice->kind))
        return pack->encounters[choice->encounter].name;
    if (choice->kind == OFFER_TREASURE)
        return pack->items[choice->item].name;
    return choice->kind == OFFER_BOON ? pack->properties[choice->boon].name : "Rest";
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

bool journey_all_voted(const journey *journey, unsigned voters)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (voters >> seat & 1 && journey->votes[seat] == NO_VOTE)
            return false;
    return voters && journey_is_voting(journey);
}

static int leading_choice(const journey *journey, int host_seat)
{
    /* The host's vote weighs a little more, which counts only in a tie. */
    int weights[JOURNEY_MAX_CHOICES] = {0}, leader = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (journey->votes[seat] != NO_VOTE)
            weights[journey->votes[seat]] += seat == host_seat ? 3 : 2;
    for (int choice = 1; choice < journey->choice_count; choice++)
        if (weights[choice] > weights[leader])
            leader = choice;
    return leader;
}

static bool is_seated(const party *party, int seat)
{
    return party->heroes[seat].creature != PACK_NONE;
}

boon_list journey_held_properties(const journey *journey)
{
    boon_list held = journey->boons;
    index_list own = journey_definition(journey)->properties;
    for (int i = 0; i < own.count; i++)
        held.properties[held.count++] = own.entries[i];
    return held;
}

hero_gauges journey_gauges(const journey *journey, const party *party, int seat)
{
    derived_values values;
    boon_list held = journey_held_properties(journey);
    party_hero_values(party, seat, &held, &values);
    const seat_wounds *wounds = &journey->wounds[seat];
    return (hero_gauges){(int32_t)greater(1, values.max_hp - wounds->hp), values.max_hp,
                         (int32_t)greater(0, values.max_sp - wounds->sp), values.max_sp};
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

static void prepare_fight(journey *journey, const journey_choice *choice, party *party,
                          battle_setup *setup)
{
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
        if (!is_seated(party, seat))
            continue;
        hero_gauges gauges = journey_gauges(journey, party, seat);
        party->heroes[seat].vitals =
            (hero_vitals){.given = true, .hp = gauges.hp, .sp = gauges.sp, .stamina = -1};
    }
}

static void rest(journey *journey, const party *party, milli percent)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        seat_wounds *wounds = &journey->wounds[seat];
        if (!is_seated(party, seat)) {
            *wounds = (seat_wounds){0};
            continue;
        }
        hero_gauges now = journey_gauges(journey, party, seat);
        wounds->hp = (int32_t)greater(0, now.max_hp - now.hp - percent_of(now.max_hp, percent));
        wounds->sp = (int32_t)greater(0, now.max_sp - now.sp - percent_of(now.max_sp, percent));
    }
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
    choice->is_left_behind = choice->item != PACK_NONE && !bag_add(&party->bag, choice->item);
    return choice->item != PACK_NONE && !choice->is_left_behind;
}

bool journey_settle(journey *journey, party *party, int host_seat, battle_setup *setup)
{
    journey_choice *choice = &journey->route[journey->taken++];
    *choice = journey->choices[leading_choice(journey, host_seat)];
    if (offer_is_fight(choice->kind)) {
        prepare_fight(journey, choice, party, setup);
        journey->owns_battle = true;
        enter_phase(journey, JOURNEY_FIGHTING);
        return true;
    }
    if (choice->kind == OFFER_REST)
        rest(journey, party, journey_offer(journey, choice)->percent);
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

static void carry_wounds(journey *journey, const party *party, const participant *who)
{
    seat_wounds *wounds = &journey->wounds[who->seat];
    boon_list held = journey_held_properties(journey);
    derived_values own;
    hero_vitals left = party_vitals_left(party, who, &held, &own);
    wounds->hp = (int32_t)greater(0, own.max_hp - left.hp);
    wounds->sp = (int32_t)greater(0, own.max_sp - left.sp);
    if (who->out != OUT_ELIMINATED || !is_seated(party, who->seat))
        return;
    int32_t max_hp = journey_gauges(journey, party, who->seat).max_hp;
    wounds->hp = max_hp - percent_of(max_hp, journey_definition(journey)->revive_percent);
}

void journey_finish_fight(journey *journey, battle *battle, party *party)
{
    if (journey->phase != JOURNEY_FIGHTING)
        return;
    for (int index = 0; index < battle->participant_count; index++)
        if (battle->participants[index].seat != NOBODY)
            carry_wounds(journey, party, &battle->participants[index]);
    if (battle->outcome != OUTCOME_VICTORY) {
        enter_phase(journey, JOURNEY_LOST);
        return;
    }
    journey_choice *choice = &journey->route[journey->stop];
    if (take_prize(choice, party)) {
        battle->bag = party->bag;
        bag_add(&battle->rewards.loot, choice->item);
    }
    move_on(journey);
}
