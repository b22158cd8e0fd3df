/* The room's clock and the timers on it: the deadlines, a bot's cover, the host's absence and a
 * match's start. */
#ifndef ONCEMORE_ROOMS_RUNTIME_CLOCK_H
#define ONCEMORE_ROOMS_RUNTIME_CLOCK_H

#include "server/rooms/runtime/room.h"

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
int64_t clock_until_match_starts(const room *room);
int64_t clock_until_match_step(const room *room); /* it starts, or someone has entered */
int64_t clock_until_next_timer(const room *room);

/* Whether the open hero's seat is, for now, the bot's to play. */
bool clock_open_seat_is_automatic(const room *room);

/* Bit n: the open vote waits for the player of seat n. */
unsigned clock_awaited_voters(const room *room);

/* A player has entered the match, and the others' time runs out even if nobody stays. */
bool clock_match_is_counting_down(const room *room);

#endif
