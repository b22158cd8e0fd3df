/* The room's door to the combat core, the same for players, bots and timers. */
#ifndef ONCEMORE_ROOMS_RUNTIME_FIGHT_H
#define ONCEMORE_ROOMS_RUNTIME_FIGHT_H

#include "server/rooms/runtime/room.h"

/* Both happen at the room's time, and keep what they showed for the broadcast and the replay. */
combat_result fight_input(room *room, combat_input *input);
combat_result fight_start(room *room, battle_setup *setup);

/* Random, or in a seeded room made from its seed and `number`. */
void fight_draw_seed(room *room, int64_t number, uint8_t seed[COMBAT_SEED_BYTES]);

/* The seat's hero in the running battle takes the seat's name. */
void fight_rename(room *room, int seat);

/* The tactician's choice for the open hero. */
combat_input fight_tactician(const room *room);

/* Between battles, moves to the server's current pack if it can. True if it did. */
bool fight_follow_pack(room *room);

#endif
