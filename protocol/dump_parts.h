/* The members of a dump, which the state and a replay share. */
#ifndef ONCEMORE_PROTOCOL_DUMP_PARTS_H
#define ONCEMORE_PROTOCOL_DUMP_PARTS_H

#include "common/combat/dice.h"
#include "protocol/blurb.h"

/* What is left out when a pack at its limits would not fit a message in full. */
typedef struct dump_detail {
    size_t description_characters;
    int statuses; /* listed for one participant, and as many properties */
    int items;    /* kinds listed in the bag and among the options */
} dump_detail;

extern const dump_detail full_detail;

void write_participant_members(buffer *out, const battle *battle, const seat_names *names,
                               int index, int64_t now_ms, const dump_detail *detail);
void write_participant(buffer *out, const battle *battle, const seat_names *names, int index,
                       int64_t now_ms, const dump_detail *detail);
void write_participants(buffer *out, const battle *battle, const seat_names *names, int64_t now_ms,
                        const dump_detail *detail);
void write_dice(buffer *out, const dice_view *dice);
void write_participant_set(buffer *out, const char *key, participant_set set);

/* `options` and `teamoptions`. */
void write_all_options(buffer *out, const battle *battle, const language *language,
                       const dump_detail *detail);
void write_no_options(buffer *out); /* both lists, empty */

void write_worded_cost(buffer *out, const language *language, int32_t hp, int32_t sp,
                       int32_t stamina);
void write_description(buffer *out, const char *description, const dump_detail *detail);

void write_equipment(buffer *out, const pack *pack, const hero *hero);
void write_bag(buffer *out, const pack *pack, const bag *bag, const dump_detail *detail);
/* Only each entry's `item` and `count`. */
void write_item_counts(buffer *out, const char *key, const pack *pack, const bag *bag);
void write_rewards(buffer *out, const battle *battle, const seat_names *names);

#endif
