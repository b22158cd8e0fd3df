#include "server/sim/plan.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

#include "common/combat/party.h"
#include "common/text/alloc.h"

/* How long a hero is taken to think; it decides how far a chain of Dice crits reaches. */
enum { CHOICE_MS = 5000, LISTED_AT_MOST = 12 };

static void add_heroes(buffer *error, const pack *pack)
{
    for (int i = 0; i < pack->heroes.count && i < LISTED_AT_MOST; i++)
        buffer_add_format(error, "%s%s", i ? ", " : "; the pack has ",
                          pack->creatures[pack->heroes.entries[i]].name);
    if (pack->heroes.count > LISTED_AT_MOST)
        buffer_add_text(error, " and more");
}

static pack_index find_creature(const pack *pack, span name, bool heroes, buffer *error)
{
    char *text = alloc_copy(name.data, name.length);
    pack_index found = pack_find(pack, PACK_CREATURES, text);
    if (found == PACK_NONE || (heroes && !pack->creatures[found].playable)) {
        found = PACK_NONE;
        buffer_add_format(error, "there is no %s \"%s\"", heroes ? "hero" : "creature", text);
        if (heroes)
            add_heroes(error, pack);
    }
    free(text);
    return found;
}

/* How many were found, or 0 after an error. */
static int find_creatures(const pack *pack, const char *names, bool heroes, pack_index *found,
                          buffer *error)
{
    int limit = heroes ? PARTY_SEATS : PACK_MAX_ENEMIES;
    for (int count = 0; count < limit; count++) {
        span name = {names, strcspn(names, ",")};
        found[count] = find_creature(pack, name, heroes, error);
        if (found[count] == PACK_NONE)
            return 0;
        if (!names[name.length])
            return count + 1;
        names += name.length + 1;
    }
    buffer_add_format(error, "--%s takes at most %d names", heroes ? "party" : "enemies", limit);
    return 0;
}

static int32_t choose_level(const sim_request *request, int32_t own_level)
{
    if (request->level)
        return request->level;
    int64_t suited = request->enemies ? 0 : 3 * (int64_t)request->powerlevel - 2;
    if (suited > HERO_MAX_LEVEL)
        suited = HERO_MAX_LEVEL;
    return suited > own_level ? (int32_t)suited : own_level;
}

static bool seat_party(sim_plan *plan, const pack *pack, const sim_request *request, buffer *error)
{
    pack_index heroes[PARTY_SEATS] = {0};
    if (request->party) {
        plan->hero_count = find_creatures(pack, request->party, true, heroes, error);
    } else {
        plan->hero_count = pack->heroes.count < PARTY_SEATS ? pack->heroes.count : PARTY_SEATS;
        for (int seat = 0; seat < plan->hero_count; seat++)
            heroes[seat] = pack->heroes.entries[seat];
        if (!plan->hero_count)
            buffer_add_text(error, "the pack has no playable creature");
    }
    party_init(&plan->party, pack);
    for (int seat = 0; seat < plan->hero_count; seat++) {
        combat_result picked = party_pick(&plan->party, seat, heroes[seat]);
        assert(picked == COMBAT_OK);
        hero *hero = &plan->party.heroes[seat];
        hero->level = choose_level(request, hero->level);
    }
    return plan->hero_count > 0;
}

static bool choose_foes(battle_setup *setup, const pack *pack, const sim_request *request,
                        buffer *error)
{
    if (request->enemies) {
        setup->powerlevel = -1;
        setup->enemy_count =
            (uint8_t)find_creatures(pack, request->enemies, false, setup->enemies, error);
        return setup->enemy_count > 0;
    }
    setup->powerlevel = request->powerlevel;
    for (uint32_t i = 0; i < pack->powerlevel_count; i++)
        if (pack->powerlevels[i] == request->powerlevel)
            return true;
    if (!pack->powerlevel_count) {
        buffer_add_text(error, "the pack has no encounter; name foes with --enemies");
        return false;
    }
    buffer_add_format(error, "there is no encounter of powerlevel %d", request->powerlevel);
    for (uint32_t i = 0; i < pack->powerlevel_count && i < LISTED_AT_MOST; i++)
        buffer_add_format(error, "%s%d", i ? ", " : "; the pack has ", pack->powerlevels[i]);
    if (pack->powerlevel_count > LISTED_AT_MOST)
        buffer_add_text(error, " and more");
    return false;
}

/* The core has the last word: an encounter's weights may leave it nothing to pick. */
static bool can_start(const sim_plan *plan, buffer *error)
{
    sim_battle *trial = alloc_zeroed(1, sizeof *trial);
    trial->party = plan->party;
    combat_result result =
        combat_start(&trial->battle, &trial->party, &plan->setup, &trial->events);
    free(trial);
    if (result != COMBAT_OK)
        buffer_add_format(error, "no encounter of powerlevel %d can be picked",
                          plan->setup.powerlevel);
    return result == COMBAT_OK;
}

bool sim_plan_init(sim_plan *plan, const pack *pack, const sim_request *request, buffer *error)
{
    *plan = (sim_plan){.ai = request->ai};
    crypto_generichash(plan->setup.seed, sizeof plan->setup.seed,
                       (const unsigned char *)request->seed, strlen(request->seed), NULL, 0);
    return seat_party(plan, pack, request, error) &&
           choose_foes(&plan->setup, pack, request, error) && can_start(plan, error);
}

void sim_add_party(buffer *out, const sim_plan *plan)
{
    const hero *heroes = plan->party.heroes;
    bool one_level = true;
    for (int seat = 1; seat < plan->hero_count; seat++)
        one_level &= heroes[seat].level == heroes[0].level;
    for (int seat = 0; seat < plan->hero_count; seat++) {
        buffer_add_format(out, "%s%s", seat ? ", " : "",
                          plan->party.pack->creatures[heroes[seat].creature].name);
        if (!one_level || seat == plan->hero_count - 1)
            buffer_add_format(out, " at level %d", heroes[seat].level);
    }
}

void sim_battle_start(sim_battle *playing, const sim_plan *plan, uint64_t number)
{
    /* The seed is a cipher's key, so seeds that differ in one bit give unrelated streams. */
    battle_setup setup = plan->setup;
    for (size_t i = 0; i < sizeof number; i++)
        setup.seed[i] ^= (uint8_t)(number >> (8 * i));
    playing->party = plan->party;
    playing->now_ms = 0;
    combat_result result =
        combat_start(&playing->battle, &playing->party, &setup, &playing->events);
    assert(result == COMBAT_OK);
}

bool sim_battle_step(sim_battle *playing, const sim_plan *plan)
{
    battle *battle = &playing->battle;
    if (battle->outcome != OUTCOME_NONE)
        return false;
    if (battle->waiting)
        playing->now_ms += CHOICE_MS;
    combat_input input = {.kind = battle->waiting ? INPUT_AI : INPUT_CONTINUE,
                          .now_ms = playing->now_ms,
                          .actor = battle->open,
                          .target = NOBODY,
                          .ai = plan->ai};
    combat_result result = combat_apply(battle, &input, &playing->events);
    assert(result == COMBAT_OK);
    return true;
}
