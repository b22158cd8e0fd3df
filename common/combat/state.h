/* The state of a party and of a battle: flat, copyable, and pointing only at the pack. */
#ifndef ONCEMORE_COMBAT_STATE_H
#define ONCEMORE_COMBAT_STATE_H

#include "common/combat/rng.h"
#include "common/content/pack.h"

enum {
    COMBAT_RULES_VERSION = 1, /* rises whenever the same seed and inputs would play differently */
    PARTY_SEATS = 4,
    BATTLE_MAX_PARTICIPANTS = PARTY_SEATS + PACK_MAX_ENEMIES,
    PARTICIPANT_MAX_STATUSES = 64,
    PARTICIPANT_MAX_PROPERTIES = 32,
    BAG_MAX_KINDS = 64,
    BAG_MAX_COUNT = 9999,
    HERO_MAX_LEVEL = 30,
    NOBODY = -1,
    COMBAT_MAX_AMOUNT = 1000000000, /* damage, maxima and XP stop here */
    COMBAT_MAX_ONCE_MORE = 8,
};

typedef uint16_t participant_set; /* bit n is participant n */

typedef struct bag_entry {
    pack_index item;
    uint16_t count;
} bag_entry;

typedef struct bag {
    uint16_t kinds;
    bag_entry entries[BAG_MAX_KINDS];
} bag;

typedef struct dice_state {
    int64_t ready_at_ms, chain_until_ms;
    int32_t stacks, sevens, rolls_used;
} dice_state;

/* What a seat carries from battle to battle. */
typedef struct hero {
    pack_index creature; /* PACK_NONE: the seat is free */
    pack_index equipment[SLOT_COUNT];
    int32_t level, xp;
    dice_state dice;
} hero;

typedef struct party {
    const pack *pack;
    hero heroes[PARTY_SEATS];
    uint8_t stocked_seats; /* bit n: seat n has added its inventory to the bag */
    bag bag;
} party;

/* A creature with its level, equipment and properties counted in; nothing is clamped. */
typedef struct derived_values {
    int32_t max_hp, max_sp, max_stamina;
    int32_t stats[STAT_COUNT];
    int32_t resistances[ELEMENT_COUNT];
    milli crit, dodge, block, magic_resist, accuracy, magic_accuracy;
    int32_t hp_regen, sp_regen, stamina_regen;
    element_set buildup_immunity;
} derived_values;

/* The flags of status and property entries. */
enum {
    ENTRY_INNATE = 1, /* the holder's own, so it outlasts an elimination */
    ENTRY_USED = 2,   /* it changed an outcome of the action under way */
};

enum { STATUS_LIST_COUNT = EFFECT_KIND_COUNT - EFFECT_ALTER_ATTACK };

/* The kind of its effect says which of the four status lists an entry belongs to. */
typedef struct status_entry {
    uint32_t effect; /* in pack.effects */
    int16_t turns;   /* or PACK_PERMANENT */
    uint8_t uses;    /* 0: unlimited */
    uint8_t flags;
} status_entry;

typedef struct property_entry {
    pack_index property;
    int16_t turns; /* or PACK_PERMANENT */
    uint8_t flags;
} property_entry;

typedef enum out_reason { OUT_NOT, OUT_ELIMINATED, OUT_FLED } out_reason;

typedef struct participant {
    pack_index creature;
    int8_t seat; /* NOBODY for a foe */
    char letter; /* 'A', 'B', … among foes of one name, else 0 */
    int32_t level, hp, sp, stamina;
    out_reason out;
    bool down, steady;
    pack_index ailment;
    int16_t ailment_turns;
    pack_index equipment[SLOT_COUNT];
    element_set fresh_buildup;
    uint8_t buildup[ELEMENT_COUNT];
    dice_state dice;
    derived_values values;
    uint32_t active_spells, passive_spells; /* bit n: it has learned the creature's spell n */
    uint8_t status_count, property_count;
    uint64_t lists[STATUS_LIST_COUNT];               /* bit n: statuses[n] is in this list */
    status_entry statuses[PARTICIPANT_MAX_STATUSES]; /* oldest first */
    property_entry properties[PARTICIPANT_MAX_PROPERTIES];
} participant;

typedef enum battle_outcome {
    OUTCOME_NONE,
    OUTCOME_VICTORY,
    OUTCOME_DEFEAT,
    OUTCOME_DRAW
} battle_outcome;

typedef struct level_gain {
    int32_t from, to; /* both 0 for a seat that did not fight */
} level_gain;

typedef struct battle_rewards {
    int32_t xp; /* for each hero */
    level_gain levels[PARTY_SEATS];
    bag loot;
} battle_rewards;

typedef struct battle {
    const pack *pack;
    combat_rng rng;
    int32_t powerlevel;   /* -1 for chosen enemies */
    pack_index encounter; /* PACK_NONE for chosen enemies */
    int32_t round;
    uint32_t actions; /* spells, attacks, items and passes so far, of both sides */
    int8_t open;
    uint8_t once_more_count;
    bool turn_started; /* participants[open] is past the start of its turn */
    bool settled;
    bool waiting; /* a hero must choose for participants[open] */
    battle_outcome outcome;
    participant_set party_set, enemy_set; /* `iparty` and `ienemy` */
    bag bag;
    battle_rewards rewards; /* filled by combat_settle after a victory */
    uint8_t participant_count;
    participant participants[BATTLE_MAX_PARTICIPANTS];
} battle;

#endif
