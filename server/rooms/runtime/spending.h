/* What requests cost of their sender's budgets. Errands cost nothing. */
#ifndef ONCEMORE_ROOMS_SPENDING_H
#define ONCEMORE_ROOMS_SPENDING_H

#include "server/rooms/runtime/room.h"

/* These give ERROR_RATE_LIMITED, with its reason set as the request's problem, or ERROR_NONE. */
error_code spending_check(session *session, budget_kind kind);
error_code spending_check_room(session *session);
error_code spending_check_guess(session *session);
error_code spending_take_chat(session *speaker);

void spending_add(session *session, budget_kind kind);
void spending_add_room(session *session);

/* Counts a wrong code, token or password, and returns the error to give for it. */
error_code spending_guessed_wrong(session *session, error_code code);

/* A long battle costs as much as several, and a journey's fights start unasked, so a room can owe
 * a battle. That falls on the last player who made it play, and it plays on once it is paid. */
void spending_name_payer(room *room, const session *player);
bool spending_settle(room *room);

/* Both, for a player's input. */
error_code spending_take_play(room *room, session *player);

#endif
