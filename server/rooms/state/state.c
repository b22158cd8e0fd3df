#include "server/rooms/state/state.h"

#include <sodium.h>

#include "common/combat/party.h"

void state_init(room_state *state, const pack *pack)
{
    state->turn_seconds = DEFAULT_TURN_SECONDS;
    state->start_at_ms = NO_DEADLINE;
    state_clear_plan(state);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        state->seats[seat] = seat_held_by(SEAT_FREE);
    party_init(&state->party, pack);
}

void state_set_seed(room_state *state, const char *text)
{
    state->seeded = true;
    crypto_generichash(state->seed, sizeof state->seed, (const uint8_t *)text, strlen(text), NULL,
                       0);
}

pack_pair state_packs(const room_state *state)
{
    return (pack_pair){
        {state->party.pack, state->battles ? state->battle.pack : state->party.pack}};
}

store_progress state_progress(const room_state *state)
{
    if (state->is_match)
        return STORE_HAS_PLAYED;
    if (state->has_won)
        return STORE_HAS_WON;
    return state->battles || journey_exists(&state->journey) ? STORE_HAS_PLAYED : STORE_UNPLAYED;
}

int state_count_players(const room_state *state)
{
    int players = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        players += state->seats[seat].holder == SEAT_PLAYER;
    return players;
}

bool state_seat_is_fighting(const room_state *state, int seat)
{
    return state_is_fighting(state) && combat_find_seat(&state->battle, seat) != NOBODY;
}

int state_player_of(const room_state *state, int seat)
{
    return state->seats[seat].holder == SEAT_PLAYER ? seat : state->seats[seat].commander;
}

int state_find_key(const room_state *state, const token_hash *key)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (seat_find_device(&state->seats[seat], key) != NOBODY)
            return seat;
    return NOBODY;
}

bool state_has_banned(const room_state *state, const identity *who)
{
    for (const identity *ban = state->bans; ban < state->bans + state->ban_count; ban++)
        if (hashes_match(&ban->key, &who->key) || hashes_match(&ban->address, &who->address))
            return true;
    return false;
}

void state_add_ban(room_state *state, const identity *who)
{
    if (state->ban_count == ROOM_MAX_BANS)
        memmove(state->bans, state->bans + 1, (size_t)--state->ban_count * sizeof *state->bans);
    state->bans[state->ban_count++] = *who;
}

void state_clear_plan(room_state *state)
{
    state->planned = NO_PLAN;
    state->planned_encounter = PACK_NONE;
}

bool state_move_to_pack(room_state *state, const pack *pack)
{
    const struct pack *from = state->party.pack;
    if (!party_move_to_pack(&state->party, pack))
        return false;
    journey_move_to_pack(&state->journey, pack);
    pack_index *planned = &state->planned_encounter;
    if (*planned != PACK_NONE) {
        *planned = pack_find(pack, PACK_ENCOUNTERS, from->encounters[*planned].name);
        state->planned = *planned == PACK_NONE ? NO_PLAN : pack->encounters[*planned].powerlevel;
    }
    return true;
}

reclaimed_gear state_gear_reclaimed_by(const room_state *state, int seat)
{
    party without = state->party;
    party_vacate(&without, seat);
    reclaimed_gear gear = {0};
    for (int other = 0; other < PARTY_SEATS; other++) {
        for (int slot = 0; slot < SLOT_COUNT && other != seat; slot++) {
            pack_index item = state->party.heroes[other].equipment[slot];
            if (item == without.heroes[other].equipment[slot])
                continue;
            gear.list[gear.count].seat = other;
            gear.list[gear.count++].item = item;
        }
    }
    return gear;
}

void point_at_names(const char *pointers[PARTY_SEATS], const seat_names *names)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        pointers[seat] = names->of[seat];
}
