/* Who is connected to a room. Membership follows the seats, and only once those are stored. */
#ifndef ONCEMORE_ROOMS_RUNTIME_MEMBERS_H
#define ONCEMORE_ROOMS_RUNTIME_MEMBERS_H

#include "protocol/bye.h"
#include "server/rooms/runtime/room.h"

const char *members_name_of(const session *member);

/* Who is connected at the place that this session was granted, or NULL. */
session *members_displaced_by(const room *room, const session *session);

/* Sends away those who lost their place, and moves `requester` in or out as its grant says. */
void members_follow_seats(room *room, session *requester);

void members_remove(room *room, session *member);

/* Takes the session out of its room and out of any queue. A commit that is under way goes on. */
void members_withdraw(session *session);

/* Withdraws it, unanswered, and closes the connection. */
void members_dismiss(session *session, bye_reason reason);

#endif
