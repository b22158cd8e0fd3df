/* The core's state as bytes. It holds outcomes, not inputs, so it opens under corrected rules.
 * The container that holds these records carries COMBAT_SAVE_VERSION. A reader checks every value
 * and index against the pack, and on anything wrong sets `failed` and returns false. */
#ifndef ONCEMORE_COMBAT_SAVE_H
#define ONCEMORE_COMBAT_SAVE_H

#include "common/combat/combat.h"
#include "common/text/binary.h"

enum { COMBAT_SAVE_VERSION = 2 };

/* A reader takes the version that the container carried, and refuses one that it does not know. */

void save_party(buffer *out, const party *party);
bool restore_party_of(binary_reader *in, int version, const pack *pack, party *party);

void save_battle(buffer *out, const battle *battle);
bool restore_battle_of(binary_reader *in, int version, const pack *pack, battle *battle);

void save_setup(buffer *out, const battle_setup *setup);
bool restore_setup_of(binary_reader *in, int version, const pack *pack, battle_setup *setup);

/* Only for an input that the battle accepted. */
void save_input(buffer *out, const combat_input *input);
bool restore_input_of(binary_reader *in, int version, const battle *battle, combat_input *input);

void save_events(buffer *out, const combat_events *events);
bool restore_events_of(binary_reader *in, int version, const battle *battle, combat_events *events);

#endif
