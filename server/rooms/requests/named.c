#include "server/rooms/requests/named.h"

int named_seat(const session *session, int seat)
{
    return seat == NOBODY ? session->seat : seat;
}

error_code check_occupant(const room *room, session *session, int seat, bool has_occupant,
                          int64_t occupant)
{
    if (has_occupant && occupant != room->state.seats[seat].occupant)
        return session_explain(session, ERROR_STALE_TURN, "That seat has changed hands.");
    return ERROR_NONE;
}

error_code check_is_taken(const room *room, session *session, int seat)
{
    if (room->state.seats[seat].holder == SEAT_FREE)
        return session_explain(session, ERROR_BAD_REQUEST,
                               "\"seat\" must be a seat that is taken.");
    return ERROR_NONE;
}

error_code check_plays(const room *room, session *session, int seat)
{
    int player = state_player_of(&room->state, seat);
    if (player == session->seat)
        return ERROR_NONE;
    if (check_is_taken(room, session, seat))
        return ERROR_BAD_REQUEST;
    return session_explain(session, ERROR_NOT_ALLOWED,
                           player == NOBODY ? "A bot plays that hero. Take command of it first."
                                            : "That is another player's hero.");
}

static pack_index find_hero(const pack *pack, const char *name)
{
    pack_index named = pack_find(pack, PACK_CREATURES, name);
    return named != PACK_NONE && pack->creatures[named].playable ? named : PACK_NONE;
}

static pack_index rarest_hero(const party *party)
{
    const pack *pack = party->pack;
    pack_index best = PACK_NONE;
    for (int i = 0, fewest = PARTY_SEATS + 1; i < pack->heroes.count && fewest; i++) {
        int holders = 0;
        for (int seat = 0; seat < PARTY_SEATS; seat++)
            holders += party->heroes[seat].creature == pack->heroes.entries[i];
        if (holders < fewest) {
            fewest = holders;
            best = pack->heroes.entries[i];
        }
    }
    return best;
}

pack_index named_hero(const room *room, session *session, const char *name)
{
    if (!name)
        return rarest_hero(&room->state.party);
    pack_index hero = find_hero(room->state.party.pack, name);
    if (hero == PACK_NONE && find_hero(room->hub->pack, name) != PACK_NONE)
        session_explain(session, ERROR_NO_SUCH_HERO,
                        "This room is kept on an older pack, which does not have that hero.");
    return hero;
}

pack_index named_encounter(const room *room, session *session, const char *name)
{
    pack_index encounter = pack_find(room->state.party.pack, PACK_ENCOUNTERS, name);
    if (encounter == PACK_NONE)
        session_explain(session, ERROR_NO_SUCH_ENCOUNTER,
                        "The room's pack has no encounter of that name.");
    return encounter;
}

error_code take_language(room *room, session *session, const char *tag)
{
    char read[LANGUAGE_TAG_SIZE] = "";
    if (tag && *tag && !language_tag(tag, read))
        return session_explain(session, ERROR_BAD_REQUEST,
                               "\"language\" must be a language's tag, such as \"pt-BR\".");
    memcpy(room->state.language, read, sizeof read);
    return ERROR_NONE;
}
