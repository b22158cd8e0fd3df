/* A pack's rules: its elements, stats, levels and formulas. docs/own-rules.md describes them. */
#ifndef ONCEMORE_CONTENT_RULES_H
#define ONCEMORE_CONTENT_RULES_H

#include <stdbool.h>
#include <stdint.h>

/* A decimal in thousandths: a factor of 1.5 is 1500 and a chance of 2.5 % is 2500. */
typedef int32_t milli;
enum { MILLI = 1000, MILLI_100_PERCENT = 100 * MILLI };

typedef uint16_t pack_index;
enum { PACK_NONE = 0xFFFF };

typedef struct formula formula;

/* A number that a list by level or a formula may stand in for. */
typedef struct quantity {
    int32_t value;
    uint16_t level_count;
    const int32_t *by_level; /* from level 1 */
    const formula *formula;
} quantity;

enum {
    PACK_MAX_STATS = 24,
    PACK_MAX_ELEMENTS = 24 + 1, /* with True */
    PACK_MAX_HIT_TYPES = 8,
    PACK_MAX_STAT = 1000000,
    PACK_MAX_LEVEL = 999,
};

/* Places in the rules' tables. */
typedef int creature_stat;
typedef int element;
enum { STAT_NONE = -1, ELEMENT_NONE = PACK_MAX_ELEMENTS, HIT_TYPE_NONE = -1 };

typedef uint32_t stat_set;    /* bit n is stat n */
typedef uint32_t element_set; /* bit n is element n */
enum { ELEMENTS_HEAL = 1 << PACK_MAX_ELEMENTS };

typedef enum element_group { GROUP_NONE, GROUP_PHYSICAL, GROUP_MAGICAL } element_group;

/* Here and for a stat, `key` is the name in lower case, which needs no escaping in JSON. */
typedef struct element_def {
    const char *name, *key;
    element_group group;
    const char *color, *icon; /* or NULL */
} element_def;

typedef struct stat_def {
    const char *name, *key, *label;
    milli usual;   /* of a creature that gives none */
    milli average; /* its bonus is what it has above this */
    milli min, max;
    bool whole, hidden;
} stat_def;

/* What the default rules take from stats. In a pack with its own stats, no stat has a role. */
typedef enum stat_role {
    ROLE_MIGHT,   /* physical damage */
    ROLE_FINESSE, /* dodge; ranged and finesse weapons */
    ROLE_VIGOR,   /* HP, stamina and magic resist */
    ROLE_MAGIC,   /* magical damage and SP */
    ROLE_SPIRIT,  /* healing, magic resist and stamina regen */
    ROLE_FORTUNE, /* crit */
    ROLE_COUNT
} stat_role;

/* Any of its formulas may be NULL. */
typedef struct hit_type {
    const char *name;
    const formula *counter, *reflect, *cover, *hit, *damage;
} hit_type;

typedef enum turn_order { ORDER_FIXED, ORDER_ROUND, ORDER_TIMELINE } turn_order;

typedef struct level_rules {
    int32_t max, per_powerlevel;
    quantity xp;
    const formula *xp_factor;
} level_rules;

/* A formula that the pack does not give is NULL. */
typedef struct pack_rules {
    element_set physical, magical;
    uint16_t element_count, stat_count, hit_type_count;
    element true_element;
    creature_stat roles[ROLE_COUNT];
    bool are_given, has_own_elements, has_own_stats;
    bool has_damage_formulas; /* so what a stat is worth cannot be told without trying it */

    const formula *hit, *crit;
    milli crit_multiplier;
    turn_order order;
    const formula *speed, *extra_actions, *aggro;
    const formula *hp_regen, *sp_regen, *stamina_regen;
    const formula *start_stamina, *stamina_on_hurt, *sp_cost;
    level_rules levels;
    const char *currency; /* "" in a game without money */
    bool knockdown, buildup, rounds_maxima;
    pack_index attack, guard; /* spells, or PACK_NONE */

    element_def elements[PACK_MAX_ELEMENTS];
    stat_def stats[PACK_MAX_STATS];
    hit_type hit_types[PACK_MAX_HIT_TYPES];
} pack_rules;

#endif
