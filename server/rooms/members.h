/* Who is connected to a room. Membership follows the seats, and only once those are stored. */
#ifndef ONCEMORE_ROOMS_MEMBERS_H
#define ONCEMORE_ROOMS_MEMBERS_H

#include "server/rooms/room.h"

bool members_any_online(const room *room);
const char *members_name_of(const session *member);

/* Sends away those who lost their seat, and lets `requester` in or out as its request says. */
void members_follow_seats(room *room, session *requester);

void members_remove(room *room, session *member);

/* Gives the session a new token for its reply, and returns the hash to keep. */
token_hash issue_token(session *session);

/* Sets the session's granted seat, and pass, from its request's token; false if it fits none. */
bool members_redeem_token(room *room, session *session);

#endif
