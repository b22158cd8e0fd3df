/* The host's say over which battle is fought. */
#include <sodium.h>

#include "server/rooms/requests/named.h"
#include "server/rooms/runtime/fight.h"
#include "server/rooms/runtime/spending.h"

static verdict plan_battle(room *room, session *session)
{
    room_state *state = &room->state;
    const pack *pack = state->party.pack;
    const room_plan_request *request = &session->request.as.room_plan;
    pack_index encounter =
        request->encounter ? named_encounter(room, session, request->encounter) : PACK_NONE;
    bool is_offered = request->encounter ? encounter != PACK_NONE : request->powerlevel == NO_PLAN;
    for (uint32_t i = 0; i < pack->powerlevel_count && !request->encounter; i++)
        is_offered |= pack->powerlevels[i] == request->powerlevel;
    if (!is_offered)
        return refused(ERROR_NO_SUCH_ENCOUNTER);
    state->planned =
        request->encounter ? pack->encounters[encounter].powerlevel : request->powerlevel;
    state->planned_encounter = encounter;
    return changed();
}

const route room_plan_route = {.change = plan_battle};

static error_code name_foes(const room *room, session *session, battle_setup *setup)
{
    const pack *pack = room->state.party.pack;
    const battle_start_request *request = &session->request.as.battle_start;
    if (request->encounter && (request->enemies_count || request->powerlevel != NO_PLAN))
        return session_explain(session, ERROR_BAD_REQUEST,
                               "\"encounter\" cannot go with \"powerlevel\" or \"enemies\".");
    if (request->encounter) {
        pack_index encounter = named_encounter(room, session, request->encounter);
        if (encounter == PACK_NONE)
            return ERROR_NO_SUCH_ENCOUNTER;
        *setup = (battle_setup){.powerlevel = pack->encounters[encounter].powerlevel,
                                .has_encounter = true,
                                .encounter = encounter};
        return ERROR_NONE;
    }
    *setup = (battle_setup){.powerlevel = request->enemies_count ? -1 : request->powerlevel,
                            .enemy_count = request->enemies_count};
    for (int i = 0; i < request->enemies_count; i++) {
        setup->enemies[i] = pack_find(pack, PACK_CREATURES, request->enemies[i]);
        if (setup->enemies[i] == PACK_NONE)
            return session_explain(session, ERROR_NO_SUCH_ENCOUNTER,
                                   "One of the enemies is not a creature of the pack.");
    }
    return ERROR_NONE;
}

static verdict start_battle(room *room, session *session)
{
    battle_setup setup;
    error_code error = name_foes(room, session, &setup);
    if (!error)
        error = spending_check(session, BUDGET_BATTLES);
    if (error)
        return refused(error);
    fight_draw_seed(room, room->state.battles, setup.seed);
    error = error_of_combat(fight_start(room, &setup));
    if (error)
        return refused(error);
    spending_add(session, BUDGET_BATTLES);
    spending_name_payer(room, session);
    return changed();
}

const route battle_start_route = {.change = start_battle};

static verdict retreat(room *room, session *session)
{
    const char *asked = session->request.as.battle_retreat.seedhash;
    char own[2 * SEED_HASH_BYTES + 1];
    sodium_bin2hex(own, sizeof own, room->output.seed_hash, SEED_HASH_BYTES);
    if (asked && strcmp(asked, own) != 0)
        return refuse_with(session, ERROR_STALE_TURN, "That battle is over.");
    combat_input input = {.kind = INPUT_RETREAT, .actor = NOBODY, .target = NOBODY};
    return changed_unless(error_of_combat(fight_input(room, &input)));
}

const route battle_retreat_route = {.change = retreat};
