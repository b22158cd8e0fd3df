#include "server/sim/plan.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

#include "common/combat/party.h"
#include "common/text/alloc.h"
#include "protocol/match.h"
#include "server/sim/playing.h"

enum { LISTED_AT_MOST = 12 };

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

static int32_t choose_level(const sim_plan *plan, const sim_request *request, const hero *who)
{
    const pack *pack = plan->party.pack;
    if (request->level)
        return request->level;
    int64_t span = pack->rules.levels.per_powerlevel;
    int64_t suited = request->enemies ? 0 : span * (plan->setup.powerlevel - 1) + 1;
    if (plan->is_journey)
        suited = pack->journeys[plan->journey].level;
    if (suited > level_highest(pack, who->creature))
        suited = level_highest(pack, who->creature);
    return suited > who->level ? (int32_t)suited : who->level;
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
    if (plan->hero_count && request->level > pack->rules.levels.max &&
        request->level > level_highest(pack, heroes[0])) {
        buffer_add_format(error, "--level must be at most %d, the pack's last",
                          pack->rules.levels.max);
        return false;
    }
    party_init(&plan->party, pack);
    for (int seat = 0; seat < plan->hero_count; seat++) {
        combat_result picked = party_pick(&plan->party, seat, heroes[seat]);
        assert(picked == COMBAT_OK);
        hero *hero = &plan->party.heroes[seat];
        hero->level = choose_level(plan, request, hero);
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
    if (request->encounter) {
        setup->encounter = pack_find(pack, PACK_ENCOUNTERS, request->encounter);
        setup->has_encounter = setup->encounter != PACK_NONE;
        if (setup->has_encounter)
            setup->powerlevel = pack->encounters[setup->encounter].powerlevel;
        else
            buffer_add_format(error, "there is no encounter \"%s\"", request->encounter);
        return setup->has_encounter;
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
    /* Without scripts, so that this trial adds nothing to their failures. */
    pack unscripted = *plan->party.pack;
    unscripted.hook = NULL;
    sim_playing *trial = alloc_zeroed(1, sizeof *trial);
    trial->party = plan->party;
    trial->party.pack = &unscripted;
    combat_result result =
        combat_start(&trial->battle, &trial->party, &plan->setup, &trial->events);
    free(trial);
    if (result != COMBAT_OK)
        buffer_add_format(error, "no encounter of powerlevel %d can be picked",
                          plan->setup.powerlevel);
    return result == COMBAT_OK;
}

static bool choose_journey(sim_plan *plan, const pack *pack, const char *name, buffer *error)
{
    uint32_t count = pack->counts[PACK_JOURNEYS];
    plan->journey = pack_find(pack, PACK_JOURNEYS, name);
    if (plan->journey != PACK_NONE)
        return true;
    buffer_add_format(error, "there is no journey \"%s\"", name);
    for (uint32_t i = 0; i < count && i < LISTED_AT_MOST; i++)
        buffer_add_format(error, "%s%s", i ? ", " : "; the pack has ", pack->journeys[i].name);
    if (count > LISTED_AT_MOST)
        buffer_add_text(error, " and more");
    return false;
}

static bool take_match(sim_plan *plan, const pack *pack, const cJSON *setup, buffer *error)
{
    match_body body;
    char problem[MATCH_PROBLEM_SIZE];
    if (!match_read(setup, pack, &body, problem)) {
        buffer_add_format(error, "--setup: %s", problem);
        return false;
    }
    party_init(&plan->party, pack);
    match_fill_party(&body.party, &plan->party, NULL);
    plan->hero_count = body.party.seat_count;
    plan->setup = body.fight;
    if (plan->setup.enemy_count)
        plan->setup.powerlevel = -1;
    return true;
}

static bool choose_idler(sim_plan *plan, const char *name, buffer *error)
{
    pack_index creature = pack_find(plan->party.pack, PACK_CREATURES, name);
    for (plan->idle_seat = 0; plan->idle_seat < plan->hero_count; plan->idle_seat++)
        if (plan->party.heroes[plan->idle_seat].creature == creature)
            return true;
    buffer_add_format(error, "--idle: the party has no hero \"%s\"", name);
    return false;
}

bool sim_plan_init(sim_plan *plan, const pack *pack, const sim_request *request, buffer *error)
{
    *plan = (sim_plan){.ai = request->ai,
                       .idle_seat = NOBODY,
                       .is_journey = request->journey != NULL,
                       .difficulty = request->difficulty};
    if (plan->is_journey && !choose_journey(plan, pack, request->journey, error))
        return false;
    bool needs_foes = !plan->is_journey && !request->setup;
    /* A pack without heroes is told so first, by seat_party. */
    if (needs_foes && pack->heroes.count && !choose_foes(&plan->setup, pack, request, error))
        return false;
    if (request->setup ? !take_match(plan, pack, request->setup, error)
                       : !seat_party(plan, pack, request, error))
        return false;
    if (request->idle && !choose_idler(plan, request->idle, error))
        return false;
    crypto_generichash(plan->setup.seed, sizeof plan->setup.seed,
                       (const unsigned char *)request->seed, strlen(request->seed), NULL, 0);
    return plan->is_journey || can_start(plan, error);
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
