/* The members of a dump, which the state and a replay share. */
#ifndef ONCEMORE_PROTOCOL_DUMP_PARTS_H
#define ONCEMORE_PROTOCOL_DUMP_PARTS_H

#include "common/combat/dice.h"
#include "common/text/json_write.h"
#include "protocol/blurb.h"
#include "protocol/memo.h"

/* What is left out when a pack at its limits would not fit a message in full. */
typedef struct dump_detail {
    size_t description_characters;
    int statuses; /* listed for one participant, and as many properties */
    int items;    /* kinds listed in the bag and among the options */
    memo *memo;   /* or NULL */
} dump_detail;

/* How the source of a memo's text names a pack. Another pack may come to have the same address. */
typedef struct pack_source {
    const pack *pack;
    uint64_t hash;
} pack_source;

static inline pack_source source_of_pack(const pack *pack)
{
    pack_source source = {pack, 0};
    memcpy(&source.hash, pack->hash, sizeof source.hash);
    return source;
}

extern const dump_detail full_detail;

void write_participant_members(buffer *out, const battle *battle, const seat_names *names,
                               int index, int64_t now_ms, const dump_detail *detail);
void write_participant(buffer *out, const battle *battle, const seat_names *names, int index,
                       int64_t now_ms, const dump_detail *detail);
void write_participants(buffer *out, const battle *battle, const seat_names *names, int64_t now_ms,
                        const dump_detail *detail);
void write_dice(buffer *out, const dice_view *dice);

void add_participant_set(buffer *out, participant_set set);

/* As one value, which a patch replaces whole. */
ALWAYS_INLINE void write_participant_set(buffer *out, const char *key, participant_set set)
{
    json_key(out, key);
    add_participant_set(out, set);
}

/* `options` and `teamoptions`. */
void write_all_options(buffer *out, const battle *battle, const language *language,
                       const dump_detail *detail);
void write_no_options(buffer *out); /* both lists, empty */

void write_worded_cost(buffer *out, const language *language, int32_t hp, int32_t sp,
                       int32_t stamina);
void write_description(buffer *out, const char *description, size_t max_characters);

void write_equipment(buffer *out, const pack *pack, const pack_index equipment[SLOT_COUNT]);
void write_bag(buffer *out, const pack *pack, const bag *bag, const dump_detail *detail);
/* Only each entry's `item` and `count`. */
void write_item_counts(buffer *out, const char *key, const pack *pack, const bag *bag);
void write_rewards(buffer *out, const battle *battle, const seat_names *names);

#endif
