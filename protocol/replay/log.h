/* A replay as it is stored: compact records, appended while the battle runs. They hold what each
 * input showed, so turning them into JSON never plays the battle again.
 *
 *   opening  format, save version, rules version, pack hash, language, names, party, set-up,
 *            battle, result
 *   step     RECORD_STEP, save version, recasts, input, the battle if it recasts, result
 *   seat     RECORD_SEAT, seat, name
 *   end      RECORD_END or RECORD_END_TRUNCATED, outcome
 *   result   round, each participant's HP, SP and stamina, events
 *
 * A step recasts if someone was summoned or transformed in it. Format 1 has no language, and a
 * result of save version 1 no stamina. */
#ifndef ONCEMORE_PROTOCOL_REPLAY_LOG_H
#define ONCEMORE_PROTOCOL_REPLAY_LOG_H

#include "protocol/blurb.h"

enum {
    REPLAY_FORMAT = 1,              /* of the JSON */
    REPLAY_LOG_FORMAT = 2,          /* of these records */
    REPLAY_LOG_MAX_BYTES = 4 << 20, /* later steps are left out */
    REPLAY_MAX_BYTES = 256 << 20,   /* of a file that is read */
    REPLAY_MAX_VALUES = 12000000,
    REPLAY_MAX_DEPTH = 16,
};

/* Stored: add at the end only. A log may be begun by one release and ended by the next, so each
 * step says in which version it is saved. */
typedef enum replay_record {
    RECORD_VERSION_1_STEP, /* input, result */
    RECORD_END,
    RECORD_END_TRUNCATED,
    RECORD_SEAT,
    RECORD_VERSION_1_RECAST, /* input, battle, result */
    RECORD_STEP,
    RECORD_KIND_COUNT
} replay_record;

/* `party` is as it stood before combat_start; `battle` and `events` are what that gave. */
void replay_log_opening(buffer *out, const seat_names *names, const party *party,
                        const battle_setup *setup, const battle *battle,
                        const combat_events *events);
void replay_log_step(buffer *out, const combat_input *input, const battle *battle,
                     const combat_events *events);
/* Between steps: someone else has the seat from here on. */
void replay_log_seat(buffer *out, int seat, const char *name);
void replay_log_end(buffer *out, battle_outcome outcome, bool truncated);

bool replay_log_pack_hash(span log, uint8_t hash[PACK_HASH_BYTES]);

/* Appends the replay's JSON; false if the log is damaged or unfinished. */
bool replay_log_to_json(span log, const pack *pack, const char *id, buffer *out);

/* The same with the blurbs in the room's language, as the pack `translations` has it. */
bool replay_log_to_translated_json(span log, const pack *pack, const struct pack *translations,
                                   const char *id, buffer *out);

#endif
