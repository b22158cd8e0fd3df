/* Finding things in the server's dump. Any argument may be NULL or of the wrong type. */
#ifndef ONCEMORE_TERMINAL_DUMP_H
#define ONCEMORE_TERMINAL_DUMP_H

#include "common/text/json_read.h"

enum { MAX_SEATS = 4, MAX_PARTICIPANTS = 32 };

/* The resistance from which the protocol calls an element a weakness. */
enum { WEAKNESS = 150 };

/* Declares `item` and walks the list or object at `key`. */
#define FOR_EACH_IN(item, object, key)                                                             \
    for (const cJSON *(item) = dump_first(object, key); item; (item) = (item)->next)

const cJSON *dump_first(const cJSON *object, const char *key);
int dump_count(const cJSON *object, const char *key);
const cJSON *dump_at(const cJSON *object, const char *key, int index);

/* Whole numbers are cut to a billion either way, so that sums of a few cannot overflow. */
int dump_value(const cJSON *number, int fallback);
int dump_int(const cJSON *object, const char *key, int fallback);
double dump_real(const cJSON *object, const char *key);
const char *dump_string(const cJSON *string);
const char *dump_key(const cJSON *member);

/* Where a list of numbers has this one, or -1. */
int dump_place_of(const cJSON *object, const char *key, int number);

bool dump_is(const cJSON *object, const char *key, const char *text);
bool dump_differs(const cJSON *before, const cJSON *after, const char *key);

const cJSON *dump_seat(const cJSON *room, int seat);
const cJSON *dump_participant(const cJSON *battle, int index);

/* A seat's HP and SP while a journey goes on or a match waits, or NULL. */
const cJSON *dump_vitals(const cJSON *journey, const cJSON *seat);

/* The participant that a seat plays, or -1. */
int dump_index_of_seat(const cJSON *battle, int seat);

/* An item's slot, or "consumable". */
const char *dump_item_group(const cJSON *item);

bool dump_is_bot(const cJSON *seat);
bool dump_is_hero(const cJSON *participant);

/* A hero, or a summon on their side. */
bool dump_in_party(const cJSON *participant);
bool dump_is_out(const cJSON *participant);
int dump_resistance(const cJSON *participant, const char *element);

#endif
