/* What a battle was given, its set-up and its inputs, as a replay's JSON and back. Reading changes
 * a value that is out of range, which then shows as a difference. */
#ifndef ONCEMORE_PROTOCOL_REPLAY_GIVEN_H
#define ONCEMORE_PROTOCOL_REPLAY_GIVEN_H

#include "common/text/json_read.h"
#include "protocol/blurb.h"

typedef struct replay_start {
    seat_names names;
    party party;
    battle_setup setup;
} replay_start;

/* The member "setup", which leaves out the seed. */
void replay_write_start(buffer *out, const replay_start *start);
bool replay_read_start(const cJSON *given, const pack *pack, replay_start *start);

/* The members `seat` and `name`. Reading returns the seat, or NOBODY. */
void replay_write_name(buffer *out, const seat_names *names, int seat);
int replay_read_name(const cJSON *entry, seat_names *names);

/* The members of an input. Reading gives false for an unknown action. */
void replay_write_input(buffer *out, const pack *pack, const combat_input *input);
bool replay_read_input(const cJSON *given, const pack *pack, combat_input *input);

#endif
