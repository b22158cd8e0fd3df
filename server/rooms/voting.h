/* A room's journey: its requests, and the vote at each stop. */
#ifndef ONCEMORE_ROOMS_VOTING_H
#define ONCEMORE_ROOMS_VOTING_H

#include "server/rooms/room.h"

verdict start_journey(room *room, session *session);
verdict take_vote(room *room, session *session);
verdict abandon_journey(room *room, session *session);

void voting_settle(room *room);

/* An open vote has a deadline while there is more than one player. */
void voting_keep_deadline(room *room);

/* A running journey carries the HP and SP that `test.party` gave as its own wounds. */
void voting_take_given_vitals(room_state *state);

#endif
