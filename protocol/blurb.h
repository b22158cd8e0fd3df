/* Names and sentences for what happens in a battle, as plain text. */
#ifndef ONCEMORE_PROTOCOL_BLURB_H
#define ONCEMORE_PROTOCOL_BLURB_H

#include "common/combat/combat.h"
#include "common/content/language.h"
#include "protocol/limits.h"

/* The players behind a battle's heroes. Where a name is empty, the creature's stands in. */
typedef struct seat_names {
    char of[PARTY_SEATS][PLAYER_NAME_SIZE];
    const language *language; /* of the blurbs */
} seat_names;

/* A bot is named after its hero, as in "Warden 2", and that part is translated. */
void add_seat_name(buffer *out, const language *language, const char *name, const char *hero);

/* `names` may be NULL. The name is never translated. */
void add_participant_name(buffer *out, const battle *battle, const seat_names *names, int index);

/* The creature that the target was when this happened. */
const char *target_creature_name(const battle *battle, const combat_event *event);

void add_blurb(buffer *out, const battle *battle, const seat_names *names,
               const combat_event *event);

#endif
