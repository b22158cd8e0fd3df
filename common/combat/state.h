/* The state of a party and of a battle: flat, copyable, and pointing only at the pack. */
#ifndef ONCEMORE_COMBAT_STATE_H
#define ONCEMORE_COMBAT_STATE_H

#include "common/combat/rng.h"
#include "common/content/pack.h"

enum {
    COMBAT_RULES_VERSION = 2, /* rises whenever the same seed and inputs would play differently */
    PARTY_SEATS = 4,
    PARTY_ALL_SEATS = (1 << PARTY_SEATS) - 1,
    BATTLE_MAX_PARTICIPANTS = 16, /* with every summon that there has been */
    SIDE_MAX_FIGHTING = PACK_MAX_ENEMIES,
    PARTICIPANT_MAX_MEMORIES = 8,
    PARTICIPANT_MAX_STATUSES = 64,
    PARTICIPANT_MAX_PROPERTIES = 32,
    PARTICIPANT_MAX_COOLDOWNS = 48,
    BAG_DEFAULT_KINDS = 64,
    BAG_MAX_KINDS = 512,
    BAG_MAX_COUNT = 9999,
    /* A hero who leaves cannot be refused, so what it wore may pass those two limits. */
    BAG_CAPACITY = BAG_MAX_KINDS + 2 * PARTY_SEATS * SLOT_COUNT,
    BUILD_MAX_SPELLS = 128,
    NOBODY = -1,
    COMBAT_MAX_AMOUNT = 1000000000, /* damage, maxima and XP stop here */
    COMBAT_MAX_ONCE_MORE = 8,
    COMBAT_MAX_BOONS = 16,
};

typedef uint16_t participant_set; /* bit n is participant n */

typedef struct bag_entry {
    pack_index item;
    uint16_t count;
} bag_entry;

typedef struct bag {
    uint16_t kinds;
    bag_entry entries[BAG_CAPACITY];
} bag;

typedef struct dice_state {
    int64_t ready_at_ms, chain_until_ms;
    int32_t stacks, sevens, rolls_used;
} dice_state;

typedef enum dice_advice {
    ADVICE_KEEP_STACKING,
    ADVICE_USE_NOW,
    ADVICE_USE_NEXT,
    ADVICE_EVALUATE
} dice_advice;

/* What a hero starts its next battle with: -1 for full, and no more than the maximum. At 0 HP it
 * starts eliminated. */
typedef struct hero_vitals {
    bool given;
    int32_t hp, sp, stamina;
} hero_vitals;

/* Properties that every hero holds for a whole battle. */
typedef struct boon_list {
    uint8_t count;
    pack_index properties[COMBAT_MAX_BOONS];
} boon_list;

/* What a backend gives a hero in place of its creature's own at that level, before gear. */
typedef struct hero_build {
    bool has_max_hp, has_max_sp, has_spells;
    uint8_t spell_count;
    stat_set given_stats;
    int32_t max_hp, max_sp;
    milli stats[PACK_MAX_STATS];
    pack_index spells[BUILD_MAX_SPELLS];
} hero_build;

static inline bool build_is_given(const hero_build *build)
{
    return build->has_max_hp || build->has_max_sp || build->has_spells || build->given_stats;
}

/* What a seat carries from battle to battle. */
typedef struct hero {
    pack_index creature; /* PACK_NONE: the seat is free */
    pack_index equipment[SLOT_COUNT];
    int32_t level, xp;
    dice_state dice;
    hero_vitals vitals;
    hero_build build;
} hero;

typedef struct party {
    const pack *pack;
    hero heroes[PARTY_SEATS];
    uint8_t stocked_seats; /* bit n: seat n has added its inventory to the bag */
    int32_t level, xp;     /* the highest hero's at the latest victory; 0 before any */
    int32_t money;
    bag bag;
} party;

/* A creature with its level, equipment and properties counted in. Only stats are clamped. */
typedef struct derived_values {
    int32_t max_hp, max_sp, max_stamina;
    milli stats[PACK_MAX_STATS];
    int32_t resistances[PACK_MAX_ELEMENTS];
    milli crit, dodge, block, magic_resist, accuracy, magic_accuracy;
    int32_t hp_regen, sp_regen, stamina_regen;
    element_set buildup_immunity, attack_elements;
    ailment_control control; /* by its properties */
    uint32_t castable;       /* bit n: the spell at place n, if `castable_is_known` */
    bool castable_is_known, has_traits, has_script, endures;
} derived_values;

/* The flags of status and property entries. */
enum {
    ENTRY_INNATE = 1, /* the holder's own, so it outlasts an elimination */
    ENTRY_USED = 2,   /* it changed an outcome of the action under way */
};

enum { STATUS_LIST_COUNT = LIST_COUNT };

/* Its effect says which of the four status lists an entry belongs to. */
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
    uint8_t extra_stacks; /* beyond the first */
} property_entry;

typedef enum out_reason { OUT_NOT, OUT_ELIMINATED, OUT_FLED } out_reason;

/* A script's named numbers. A name is kept as its hash, and a value of 0 takes no place. */
typedef struct script_memory {
    uint8_t count;
    int32_t values[PARTICIPANT_MAX_MEMORIES];
    uint64_t keys[PARTICIPANT_MAX_MEMORIES];
} script_memory;

/* The spells that are not ready, also those that only an earlier form knew. */
typedef struct cooldown_list {
    uint8_t count;
    uint8_t turns[PARTICIPANT_MAX_COOLDOWNS]; /* each above 0 */
    pack_index spells[PARTICIPANT_MAX_COOLDOWNS];
} cooldown_list;

typedef struct participant {
    pack_index creature;
    int8_t seat; /* NOBODY for a foe or a summon */
    char letter; /* 'A', 'B', … among foes of one name, else 0 */
    int32_t level, hp, sp, stamina;
    out_reason out;
    bool down, steady, guarding;
    bool in_party, summoned;
    uint8_t baton_passes;           /* how often the baton that it holds was passed */
    pack_index first_creature;      /* `creature` before any transformation */
    milli hp_factor, damage_factor; /* a foe's scale; 0 when there is none */
    pack_index ailment;
    int16_t ailment_turns;
    pack_index equipment[SLOT_COUNT];
    element_set fresh_buildup;
    uint8_t buildup[PACK_MAX_ELEMENTS];
    dice_state dice;
    derived_values values;

    uint8_t status_count, property_count;
    uint64_t lists[STATUS_LIST_COUNT];               /* bit n: statuses[n] is in this list */
    status_entry statuses[PARTICIPANT_MAX_STATUSES]; /* oldest first */
    property_entry properties[PARTICIPANT_MAX_PROPERTIES];
    cooldown_list cooldowns;
    bool lost_hp; /* since its `onhurt` last had the chance to run; not saved */
    script_memory memory;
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
    int32_t money;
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
    uint8_t actions_left; /* of this turn, after the one to come */
    uint8_t turns_left;   /* of this round, after the open one; 0 in a fixed order */
    int8_t queue[BATTLE_MAX_PARTICIPANTS];   /* whose they are, the next one last */
    int64_t gauges[BATTLE_MAX_PARTICIPANTS]; /* on a timeline */
    bool turn_started; /* participants[open] has been through the start of its turn */
    bool settled;
    bool waiting; /* a hero must choose for participants[open] */
    battle_outcome outcome;
    participant_set party_set, enemy_set; /* `iparty` and `ienemy` */
    participant_set summon_set;           /* fighting or not */
    participant_set chain_set;            /* who has had the baton; empty until it is passed */
    int8_t chain_starter;
    bool just_passed;         /* the open hero was handed its once more, so it cannot hand it on */
    milli foe_hp, foe_damage; /* the scale of foes that enter; 0 when there is none */
    milli reward_bonus;
    /* Optional and not saved: what scripts call each seat's hero. The rules never read them. */
    const char *names[PARTY_SEATS];
    uint8_t participant_count;
    uint8_t built_seats; /* bit n: builds[n] counts */
    bag bag;
    participant participants[BATTLE_MAX_PARTICIPANTS]; /* only the first count are set */
    hero_build builds[PARTY_SEATS];
    battle_rewards rewards; /* set only once it is `settled`, and blank unless it was won */
} battle;

#endif
