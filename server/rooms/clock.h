/* The room's clock and the timers on it: the deadlines, a bot's cover and the host's absence. */
#ifndef ONCEMORE_ROOMS_CLOCK_H
#define ONCEMORE_ROOMS_CLOCK_H

#include "server/rooms/room.h"

#define NEVER INT64_MAX

/* Brings a real clock up to now. Call it before anything that starts or stops the clock. */
void clock_tick(room *room);

/* Lets time pass: nothing moves unless a player is online or a match is about to start, and only
 * the host's absence in a pause. */
void clock_pass(room *room, int64_t elapsed_ms);

/* For a choice that is asked for now; NO_DEADLINE if the room has none. */
int64_t clock_next_deadline(const room *room);

/* The open choice's; and when the bot will cover for an absent player, if that is sooner. Either
 * may be NO_DEADLINE. */
int64_t clock_deadline(const room *room);
int64_t clock_cover_at(const room *room);

/* From when any player may take the host's role, or NO_DEADLINE; and starting that wait afresh. */
int64_t clock_claim_at(const room *room);
void clock_renew_host(room *room);

/* Each is 0 when it is due, and NEVER if it is not running. */
int64_t clock_until_bot_plays(const room *room);
int64_t clock_until_vote_ends(const room *room);
int64_t clock_until_new_host(const room *room);
int64_t clock_until_next_timer(const room *room);

/* Whether the open hero's seat is, for now, the bot's to play. */
bool clock_open_seat_is_automatic(const room *room);

#endif
