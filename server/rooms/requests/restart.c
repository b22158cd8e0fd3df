/* Under --watch, the latest fight once more on the newest pack, as it began. */
#include <assert.h>

#include "common/combat/party.h"
#include "server/rooms/runtime/fight.h"
#include "server/rooms/runtime/news.h"
#include "server/rooms/runtime/scheduler.h"

/* The heroes go back to how they went in. Those who have come or gone since stay so. */
static error_code move_party(const room_state *state, const pack *pack, party *party)
{
    *party = state->opening.party;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_FREE)
            party_vacate(party, seat);
    if (!party_move_to_pack(party, pack))
        return ERROR_NO_SUCH_HERO;
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        if (state->seats[seat].holder == SEAT_FREE || party->heroes[seat].creature != PACK_NONE)
            continue;
        const char *name = state->party.pack->creatures[state->party.heroes[seat].creature].name;
        if (party_pick(party, seat, pack_find(pack, PACK_CREATURES, name)) != COMBAT_OK)
            return ERROR_NO_SUCH_HERO;
    }
    return ERROR_NONE;
}

/* A fight that was drawn by its powerlevel is drawn again, so that its dice fall the same. */
static bool move_foes(const pack *from, const pack *to, battle_setup *setup)
{
    bool has_foes = setup->enemy_count > 0;
    for (pack_index *foe = setup->enemies; foe < setup->enemies + setup->enemy_count; foe++) {
        *foe = pack_find(to, PACK_CREATURES, from->creatures[*foe].name);
        has_foes &= *foe != PACK_NONE;
    }
    if (setup->enemy_count)
        return has_foes;
    if (setup->has_encounter) {
        setup->encounter = pack_find(to, PACK_ENCOUNTERS, from->encounters[setup->encounter].name);
        return setup->encounter != PACK_NONE;
    }
    for (uint32_t i = 0; i < to->powerlevel_count; i++)
        has_foes |= to->powerlevels[i] == setup->powerlevel;
    return has_foes;
}

static verdict restart_fight(room *room, session *session)
{
    room_state *state = &room->state;
    const fight_opening *opening = &state->opening;
    const pack *pack = room->hub->pack;
    if (!opening->is_kept || (journey_is_running(&state->journey) && !state->journey.owns_battle))
        return refuse_with(session, ERROR_WRONG_PHASE, "There is no fight to restart.");
    party party;
    if (move_party(state, pack, &party))
        return refuse_with(session, ERROR_NO_SUCH_HERO,
                           "The new pack lacks one of the party's heroes or items.");
    bool is_of_journey = journey_exists(&opening->journey);
    journey journey = is_of_journey ? opening->journey : state->journey;
    journey_move_to_pack(&journey, pack);
    battle_setup setup = opening->setup;
    if (is_of_journey && !journey_prepare_fight(&journey, &party, &setup))
        return refuse_with(session, ERROR_NO_SUCH_JOURNEY,
                           "The new pack lacks this journey, or something on its route so far.");
    if (!is_of_journey && !move_foes(opening->party.pack, pack, &setup))
        return refuse_with(session, ERROR_NO_SUCH_ENCOUNTER, "The new pack lacks these foes.");
    state->party = party;
    state->journey = journey;
    news_add(room, NEWS_RESTARTED, session->seat);
    combat_result result = fight_start(room, &setup);
    assert(result == COMBAT_OK);
    (void)result;
    return changed();
}

static void queue_if_watching(session *session)
{
    if (session->hub->config.watch)
        scheduler_enqueue(session->room, session);
    else
        session_refuse(session, session_explain(session, ERROR_UNKNOWN_TYPE,
                                                "Only a server with --watch restarts fights."));
}

const route battle_restart_route = {.begin = queue_if_watching, .change = restart_fight};
