/* What the saved records share. Every number is one binary_format_int; an index that may be
 * PACK_NONE is written as -1 then. */
#ifndef ONCEMORE_COMBAT_RECORD_H
#define ONCEMORE_COMBAT_RECORD_H

#include "common/combat/arithmetic.h"
#include "common/combat/save.h"

enum { RECORD_MAX_LEVEL = 1000000 };

/* A writer reserves room once for the most numbers that it may write, and then only moves `at`. */
static inline char *record_begin(buffer *out, size_t most_numbers)
{
    return buffer_reserve(out, most_numbers * BINARY_INT_MAX_BYTES);
}

static inline void record_end(buffer *out, const char *at)
{
    out->length = (size_t)(at - out->data);
}

static inline char *record_put_index(char *at, pack_index index)
{
    return binary_format_int(at, index == PACK_NONE ? -1 : index);
}

static inline int32_t record_get(binary_reader *in, int32_t min, int32_t max)
{
    return (int32_t)binary_get_int(in, min, max);
}

static inline bool record_require(binary_reader *in, bool condition)
{
    in->failed |= !condition;
    return !in->failed;
}

/* After a failure the index may be out of range: look nothing up before checking `failed`. */
static inline pack_index record_get_index(binary_reader *in, const pack *pack, pack_kind kind)
{
    return (pack_index)record_get(in, 0, (int32_t)pack->counts[kind] - 1);
}

static inline pack_index record_get_optional(binary_reader *in, const pack *pack, pack_kind kind)
{
    return (pack_index)record_get(in, -1, (int32_t)pack->counts[kind] - 1);
}

static inline bool record_knows_version(binary_reader *in, int version)
{
    return record_require(in, version >= 1 && version <= COMBAT_SAVE_VERSION);
}

/* Later versions hold these parts in every record. Version 1 held them as optional blocks. */
void record_get_level(binary_reader *in, party *party);
void record_get_vitals(binary_reader *in, party *party);
void record_get_boons(binary_reader *in, const pack *pack, battle_setup *setup);
void record_get_difficulty(binary_reader *in, battle_setup *setup);
void record_get_stakes(binary_reader *in, battle *battle);
void record_get_chain(binary_reader *in, battle *battle);
void record_get_origin(binary_reader *in, const pack *pack, participant *who);
void record_get_scale(binary_reader *in, participant *who);
void record_get_memory(binary_reader *in, participant *who);

/* version_1.c reads those blocks, which follow a record whose flags say so. */
void version_1_get_party(binary_reader *in, bool has_blocks, party *party);
void version_1_get_setup(binary_reader *in, const pack *pack, battle_setup *setup);
void version_1_get_battle(binary_reader *in, battle *battle);
void version_1_get_participant(binary_reader *in, const pack *pack, participant *who);

void record_put_participant(buffer *out, const pack *pack, const participant *who);
void record_get_participant(binary_reader *in, int version, const battle *battle, participant *who);

/* build: BUILD_ flags, given_stats, each of those; and as the flags say: max_hp, max_sp, the count
 * of spells and each of those */
void record_put_build(buffer *out, const hero_build *build);
void record_get_build(binary_reader *in, const pack *pack, hero_build *build);

/* bag: kinds, then for each: item, count */
void record_put_bag(buffer *out, const bag *bag);
void record_get_bag(binary_reader *in, const pack *pack, bag *bag);

/* equipment: an optional item for each of the five slots */
char *record_put_equipment(char *at, const pack_index *equipment);
void record_get_equipment(binary_reader *in, const pack *pack, pack_index *equipment);

/* dice: ready_at_ms, chain_until_ms, stacks, sevens, rolls_used */
char *record_put_dice(char *at, const dice_state *dice);
void record_get_dice(binary_reader *in, dice_state *dice);

#endif
