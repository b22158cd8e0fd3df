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

/* To store something more, give it a row with the next tag in its record's table of blocks, which
 * a row of zeros ends. If any block is used, the record sets a flag and all that are used follow
 * it, within one counted span. So a record that uses none is as release 1 wrote it, and a reader
 * refuses a block that it does not know. A released block never changes. */
typedef struct record_block {
    int tag;
    bool (*is_used)(const void *record);
    void (*put)(buffer *out, const void *record);
    void (*get)(binary_reader *in, const pack *pack, void *record);
} record_block;

extern const record_block party_blocks[], setup_blocks[], battle_blocks[], participant_blocks[];

/* The level of a party that has no block for it. */
void record_derive_level(party *party);

/* Bit n: blocks[n] is used. */
unsigned record_blocks_used(const record_block *blocks, const void *record);
void record_put_blocks(buffer *out, const record_block *blocks, unsigned used, const void *record);
void record_get_blocks(binary_reader *in, const pack *pack, const record_block *blocks,
                       void *record);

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
