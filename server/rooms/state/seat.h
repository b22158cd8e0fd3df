/* One of a room's four places, and the secrets that open it. */
#ifndef ONCEMORE_ROOMS_STATE_SEAT_H
#define ONCEMORE_ROOMS_STATE_SEAT_H

#include "common/combat/combat.h"
#include "protocol/limits.h"
#include "server/rooms/state/secrets.h"

enum { SPECTATOR = -1, SEAT_MAX_DEVICES = 8 };

/* Snapshots hold these numbers. */
typedef enum seat_holder { SEAT_FREE, SEAT_PLAYER, SEAT_BOT } seat_holder;

/* A client that has held the seat. It has a token of its own once it has returned by its key. */
typedef struct device {
    token_hash key, token;
} device;

typedef struct seat {
    seat_holder holder;
    int commander;    /* of a bot's seat: the player who chooses for it, or NOBODY */
    bool automatic;   /* Auto is on */
    bool paced;       /* and its client asks for each of the bot's turns */
    int64_t occupant; /* differs for everyone who has sat in the room; 0 while it is free */
    char name[PLAYER_NAME_SIZE];
    unsigned won_before; /* bit n: it won a battle while the player of seat n was online */
    /* Since the player dropped: on the room's clock, and with pauses counted too. */
    int64_t away_ms, away_or_paused_ms;

    token_hash token, address;
    int device_count;
    device devices[SEAT_MAX_DEVICES]; /* oldest first */
} seat;

static inline seat seat_held_by(seat_holder holder)
{
    return (seat){.holder = holder, .commander = NOBODY};
}

bool seat_opens_to_token(const seat *seat, const token_hash *token);

/* The index of the device with this key, or NOBODY. */
int seat_find_device(const seat *seat, const token_hash *key);

/* Past SEAT_MAX_DEVICES the oldest is forgotten. Does nothing without a key. */
void seat_add_device(seat *seat, const token_hash *key);

/* Voids every other token and every key. */
void seat_set_token(seat *seat, token_hash token);

/* The address and the newest key. */
identity seat_identity(const seat *seat);

#endif
