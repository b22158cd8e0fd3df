/* Checks a room's promises from outside: `seq` and `turn` never fall, and a choice counts once.
 * A room's sockets are read in any order, so each player is held only to what it has seen itself,
 * or to what the others had seen before it asked to resume. */
#ifndef ONCEMORE_LOAD_LEDGER_H
#define ONCEMORE_LOAD_LEDGER_H

#include "client/load/tally.h"

enum { LEDGER_MEMORY = 64 };

typedef struct room_ledger {
    int64_t turn;     /* the highest that any player has seen */
    int64_t setbacks; /* so that one which every player sees is counted once */
    int64_t acknowledged, recent_turns[LEDGER_MEMORY];
} room_ledger;

typedef struct player_ledger {
    int64_t seq, turn, setbacks;
    int64_t acknowledged_turn;
} player_ledger;

void ledger_resuming(const room_ledger *room, player_ledger *player);

/* `turn` is 0 before the first battle. */
void ledger_state(room_ledger *room, player_ledger *player, int64_t seq, int64_t turn,
                  load_tally *tally);

/* A choice for `turn` got its `ok`; the room stood at `turn_when_sent` when it was last sent. */
void ledger_acknowledged(room_ledger *room, player_ledger *player, int64_t turn,
                         int64_t turn_when_sent, load_tally *tally);

/* The server no longer knows the room or the seat. */
void ledger_room_gone(const room_ledger *room, load_tally *tally);

#endif
