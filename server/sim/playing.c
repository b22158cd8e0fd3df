#include "server/sim/playing.h"

#include <assert.h>

#include "common/combat/party.h"

/* How long a hero is taken to think; it decides how far a chain of Dice crits reaches. */
enum { CHOICE_MS = 5000, REST_BELOW_PERCENT = 60 };

void sim_begin(sim_playing *playing, const sim_plan *plan, uint64_t number)
{
    /* The seed is a cipher's key, so seeds that differ in one bit give unrelated streams. */
    memcpy(playing->seed, plan->setup.seed, sizeof playing->seed);
    for (size_t i = 0; i < sizeof number; i++)
        playing->seed[i] ^= (uint8_t)(number >> (8 * i));
    playing->plan = plan;
    playing->party = plan->party;
    playing->battles = 0;
    playing->now_ms = 0;
    if (!plan->is_journey) {
        playing->journey.pack = NULL;
        playing->journey.phase = JOURNEY_VOTING;
        return;
    }
    journey_start(&playing->journey, plan->party.pack, plan->journey, plan->difficulty,
                  playing->seed);
    playing->votes = (combat_rng){0};
    memcpy(playing->votes.seed, playing->seed, sizeof playing->seed);
}

static bool is_weary(const sim_playing *playing)
{
    int64_t hp = 0, max_hp = 0, sp = 0, max_sp = 0;
    for (int seat = 0; seat < playing->plan->hero_count; seat++) {
        hero_gauges gauges = journey_gauges(&playing->journey, &playing->party, seat);
        hp += gauges.hp;
        max_hp += gauges.max_hp;
        sp += gauges.sp;
        max_sp += gauges.max_sp;
    }
    return hp * 100 < max_hp * REST_BELOW_PERCENT || sp * 100 < max_sp * REST_BELOW_PERCENT;
}

/* A weary party rests if it can, and shuns an elite. Otherwise any choice is as likely. */
static int choose_way(sim_playing *playing)
{
    const journey *journey = &playing->journey;
    bool weary = is_weary(playing);
    int ways[JOURNEY_MAX_CHOICES], count = 0;
    for (int i = 0; i < journey->choice_count; i++) {
        if (weary && journey->choices[i].kind == OFFER_REST)
            return i;
        if (!weary || journey->choices[i].kind != OFFER_ELITE)
            ways[count++] = i;
    }
    return count ? ways[rng_below(&playing->votes, (uint64_t)count)] : 0;
}

static bool travel_to_fight(sim_playing *playing, battle_setup *setup)
{
    journey *journey = &playing->journey;
    while (journey_is_voting(journey)) {
        for (int seat = 0; seat < playing->plan->hero_count; seat++)
            party_outfit(&playing->party, seat);
        journey_vote(journey, 0, choose_way(playing));
        if (journey_settle(journey, &playing->party, 0, setup))
            return true;
    }
    return false;
}

static void after_call(sim_playing *playing)
{
    journey_observe(&playing->journey, &playing->battle, &playing->events);
    if (playing->battle.outcome == OUTCOME_NONE)
        return;
    combat_settle(&playing->battle, &playing->party);
    journey_finish_fight(&playing->journey, &playing->battle, &playing->party);
}

bool sim_next_battle(sim_playing *playing)
{
    battle_setup setup = playing->plan->setup;
    memcpy(setup.seed, playing->seed, sizeof setup.seed);
    if (playing->plan->is_journey ? !travel_to_fight(playing, &setup) : playing->battles > 0)
        return false;
    setup.now_ms = playing->now_ms;
    playing->battles++;
    playing->hero_acted = false;
    combat_result result =
        combat_start(&playing->battle, &playing->party, &setup, &playing->events);
    assert(result == COMBAT_OK);
    after_call(playing);
    return true;
}

bool sim_step(sim_playing *playing)
{
    const sim_plan *plan = playing->plan;
    battle *battle = &playing->battle;
    if (battle->outcome != OUTCOME_NONE)
        return false;
    combat_input input = {
        .kind = INPUT_CONTINUE, .actor = battle->open, .target = NOBODY, .ai = plan->ai};
    if (battle->waiting) {
        playing->now_ms += CHOICE_MS;
        playing->hero_acted = true;
        input.kind =
            battle->participants[battle->open].seat == plan->idle_seat ? INPUT_PASS : INPUT_AI;
    }
    input.now_ms = playing->now_ms;
    combat_result result = combat_apply(battle, &input, &playing->events);
    assert(result == COMBAT_OK);
    after_call(playing);
    return true;
}
