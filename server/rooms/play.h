/* The room's door to the combat core, the same for players, bots and timers. */
#ifndef ONCEMORE_ROOMS_PLAY_H
#define ONCEMORE_ROOMS_PLAY_H

#include "server/rooms/room.h"

/* Applies an input at the room's time, and keeps what it showed for the broadcast and the replay.
 */
combat_result play_input(room *room, combat_input *input);
combat_result play_start(room *room, battle_setup *setup);

/* Random, or in a seeded room made from its seed and `number`. */
void play_draw_seed(room *room, int64_t number, uint8_t seed[COMBAT_SEED_BYTES]);

/* The seat's hero in the running battle takes the seat's name. */
void play_rename(room *room, int seat);

/* The tactician's choice for the open hero. */
combat_input play_tactician(const room *room);

bool play_is_due(const room *room);

/* Fires the timers that are due and plays the bots' turns, as far as fits about one message. */
void play_automatically(room *room);

/* Between battles, moves to the server's current pack if it can. True if it did. */
bool play_follow_pack(room *room);

/* Requests, in choices.c. */
verdict start_battle(room *room, session *session);
verdict act(room *room, session *session);
verdict retreat(room *room, session *session);
verdict take_dice_roll(room *room, session *session);
verdict take_dice_share(room *room, session *session);
verdict advance_clock(room *room, session *session);

#endif
