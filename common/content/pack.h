/* A pack: the game's content as immutable tables. docs/packs.md describes the fields.
 *
 * Stored rooms and replays name entries by index, so the order of every table is part of the
 * storage format: it is the order of the pack's bundle. */
#ifndef ONCEMORE_CONTENT_PACK_H
#define ONCEMORE_CONTENT_PACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/content/rules.h"

enum {
    PACK_HASH_BYTES = 32,
    PACK_MAX_ENTRIES = 10000,
    PACK_MAX_NAME_BYTES = 96,
    PACK_MAX_DESCRIPTION_BYTES = 2000,
    PACK_MAX_SPELLS = 250,    /* of a creature */
    PACK_MAX_EFFECTS = 16,    /* of a spell or an item */
    PACK_MAX_PROPERTIES = 16, /* of a creature or an item */
    PACK_MAX_ATTACKS = 32,
    PACK_MAX_LOOT = 32,
    PACK_MAX_ENEMIES = 8,
    PACK_MAX_TIMES = 20,
    PACK_DICE_TIERS = 4,
    PACK_MAX_SCRIPT_BYTES = 64 * 1024,
    PACK_MAX_STOPS = 24, /* of a journey */
    PACK_MAX_OFFERS = 8, /* of a stop */
    PACK_MAX_BOONS = 8,  /* that a party holds */
    PACK_SMALL_PARTIES = 3,
    PACK_PERMANENT = -1, /* in place of a number of turns */
};

typedef enum pack_kind {
    PACK_CREATURES,
    PACK_ITEMS,
    PACK_PROPERTIES,
    PACK_SPELLS,
    PACK_AILMENTS,
    PACK_ENCOUNTERS,
    PACK_JOURNEYS,
    PACK_SCRIPTS,
    PACK_KIND_COUNT
} pack_kind;

enum { WEAKNESS_RESISTANCE = 150, BUILDUP_OVERLOAD = 100 };

typedef enum equipment_slot {
    SLOT_HELMET,
    SLOT_ARMOR,
    SLOT_LEGWEAR,
    SLOT_WEAPON,
    SLOT_OFFHAND,
    SLOT_COUNT,
    SLOT_NONE = SLOT_COUNT
} equipment_slot;

typedef enum attribute { ATTRIBUTE_HP, ATTRIBUTE_SP, ATTRIBUTE_STAMINA } attribute;

typedef enum target_scope {
    TARGET_SELF,
    TARGET_ONE_ENEMY,
    TARGET_ALL_ENEMY,
    TARGET_ONE_ALLY,
    TARGET_ALL_ALLY,
    TARGET_DEAD,
    TARGET_ALL,
    TARGET_RANDOM_ENEMY,
    TARGET_ALL_DEAD,
    TARGET_ANY_ALLY,
    TARGET_SCOPE_COUNT
} target_scope;

typedef enum ai_kind { AI_RANDOM, AI_TACTICIAN, AI_BEGINNER } ai_kind;

/* Lower-case names, as the protocol spells them. The NONE values give "". */
struct pack;
const char *stat_name(const struct pack *pack, creature_stat stat);
const char *element_name(const struct pack *pack, element element);
const char *attribute_name(attribute attribute);
const char *slot_name(equipment_slot slot);
const char *target_scope_name(target_scope scope);

/* `count`d`sides` + `bonus`; a plain number has no count. */
typedef struct dice_expression {
    bool given;
    int16_t count, sides;
    int32_t bonus;
} dice_expression;

/* How much a blow or a heal comes to. A formula takes the place of the dice. */
typedef struct amount_def {
    dice_expression dice;
    milli variance; /* a percent */
    const formula *formula;
} amount_def;

static inline bool amount_is_given(const amount_def *amount)
{
    return amount->dice.given || amount->formula;
}

typedef struct index_list {
    const pack_index *entries;
    uint16_t count;
} index_list;

static inline bool index_list_has(index_list list, pack_index wanted)
{
    for (int at = 0; at < list.count; at++)
        if (list.entries[at] == wanted)
            return true;
    return false;
}

typedef struct ailment_set {
    bool all;
    index_list listed;
} ailment_set;

typedef struct property_odds {
    pack_index property;
    milli value; /* a factor or a chance */
} property_odds;

typedef struct odds_list {
    const property_odds *entries;
    uint16_t count;
} odds_list;

/* What a creature, an item or a property may do to its holder besides adding. */
typedef struct traits {
    bool given; /* else all is as if nothing were */
    bool endure;
    element_set attack_elements;
    odds_list property_rates, attack_properties;
    index_list immunities;
    const uint32_t *flags; /* each a name_id */
    uint16_t flag_count;
    milli stat_factors[PACK_MAX_STATS], resistance_factors[PACK_MAX_ELEMENTS];
} traits;

/* What an item or a property adds to its holder. */
typedef struct modifiers {
    milli stats[PACK_MAX_STATS];
    int32_t resistances[PACK_MAX_ELEMENTS];
    milli crit, dodge, block, magic_resist, accuracy, magic_accuracy;
    int32_t hp_regen, sp_regen, stamina_regen;
    int32_t max_hp, max_sp, max_stamina;
    milli max_hp_factor, max_sp_factor, max_stamina_factor; /* MILLI when not given */
    element_set buildup_immunity;
    milli reward_bonus;
    traits traits;
} modifiers;

typedef struct attack_part {
    amount_def amount; /* not given: the attack lacks this part */
    element element;   /* already resolved against the weapon's */
    milli accuracy, multiplier, buildup_factor;
    dice_expression secondary_dice;
    element secondary_element;
    pack_index on_hit_property;
} attack_part;

typedef struct attack_def {
    const char *name;
    milli weight, crit_bonus;
    int32_t times, stamina_cost;
    const formula *hit, *crit; /* or NULL, for the rules' */
    attack_part parts[2];      /* physicalDamageDice, then magicDamageDice */
} attack_def;

/* A run of pack.attacks or pack.effects. */
typedef struct index_range {
    uint32_t first, count;
} index_range;

typedef enum status_list_kind {
    LIST_ATTACK,
    LIST_DEFENSE,
    LIST_HIT,
    LIST_TURN,
    LIST_COUNT,
    LIST_NONE = LIST_COUNT
} status_list_kind;

/* A row for each effect: its constant, the stem of its functions in the core, its word in a pack,
 * and the status list that it adds to. Add at the end, so that the constants keep their values. */
#define EFFECT_KINDS(ROW)                                                                          \
    ROW(EFFECT_DAMAGE, damage, "damage", LIST_NONE)                                                \
    ROW(EFFECT_HEAL, heal, "heal", LIST_NONE)                                                      \
    ROW(EFFECT_DRAIN, drain, "drain", LIST_NONE)                                                   \
    ROW(EFFECT_INFLICT, inflict, "inflict", LIST_NONE)                                             \
    ROW(EFFECT_CURE, cure, "cure", LIST_NONE)                                                      \
    ROW(EFFECT_REVIVE, revive, "revive", LIST_NONE)                                                \
    ROW(EFFECT_STAND_UP, stand_up, "standUp", LIST_NONE)                                           \
    ROW(EFFECT_DISPEL, dispel, "dispel", LIST_NONE)                                                \
    ROW(EFFECT_PROPERTY, property, "property", LIST_NONE)                                          \
    ROW(EFFECT_ALTER_ATTACK, status, "alterAttack", LIST_ATTACK)                                   \
    ROW(EFFECT_ALTER_DEFENSE, status, "alterDefense", LIST_DEFENSE)                                \
    ROW(EFFECT_ALTER_HIT, status, "alterHit", LIST_HIT)                                            \
    ROW(EFFECT_REGEN, status, "regen", LIST_TURN)                                                  \
    ROW(EFFECT_ATTACK_PROPERTIES, attack_properties, "attackProperties", LIST_NONE)                \
    ROW(EFFECT_FLEE, flee, "flee", LIST_NONE)

#define EFFECT_CONSTANT(kind, stem, word, list) kind,
typedef enum effect_kind { EFFECT_KINDS(EFFECT_CONSTANT) EFFECT_KIND_COUNT } effect_kind;

/* The entry that an effect adds to its status list. */
typedef struct status_def {
    const char *name;
    uint32_t name_id;     /* equal for the names of whatever is held, if they compare equal */
    int32_t turns;        /* or PACK_PERMANENT */
    int32_t uses;         /* 0: unlimited */
    element_set elements; /* 0: no filter */
    milli multiplier, crit_multiplier; /* MILLI when not given */
    milli repel;
    bool drain, endure, steady;
    ailment_set ward;
    milli hit, evade;
    milli hp_percent, sp_percent;
} status_def;

typedef struct effect_def {
    effect_kind kind;
    quantity chance;
    bool on_caster;
    pack_index if_ailment;

    element element;
    attribute attribute;
    amount_def amount; /* not given: `percent` counts */
    milli percent;
    int32_t times;
    bool has_hit_chance;
    milli hit_chance; /* 100 % when not given */
    stat_set stats;
    milli accuracy, crit_bonus, multiplier, buildup_factor;
    const formula *hit, *crit; /* or NULL, for the rules' */
    bool uses_attack_elements;
    milli leech;

    pack_index ailment, property;
    int32_t property_turns; /* 0: the property's own */
    bool is_sure;
    index_list properties; /* that `cure` removes */
    ailment_set ailments;  /* what `cure` lifts, or the filter of an `alterHit` (empty: none) */
    uint32_t tag_id;       /* of a status, or what `dispel` removes; 0: none */
    status_def status;
    status_list_kind list;
} effect_def;

/* How a spell or a consumable reaches its targets. Any of the formulas may be NULL. */
typedef struct delivery {
    bool is_plain;   /* its effects run once, and make their own rolls */
    bool rolls_once; /* for each target, before the effects */
    int hit_type;
    milli hit_chance;
    const formula *repeats, *stamina_gain, *usable;
    element element; /* for clients, or ELEMENT_NONE */
} delivery;

typedef struct spell_def {
    const char *name, *description;
    target_scope target;
    bool passive;
    int32_t sp_cost, stamina_cost;
    milli hp_percent_cost;
    index_range effects;
    delivery delivery;
    int32_t cooldown; /* in the caster's turns */
    uint16_t script;  /* 1 + its index, or 0 for none; the same on other entries */
} spell_def;

typedef enum item_type { ITEM_WEAPON, ITEM_EQUIPMENT, ITEM_CONSUMABLE } item_type;
typedef enum weapon_class { WEAPON_MELEE, WEAPON_RANGED, WEAPON_MAGIC } weapon_class;
typedef enum item_rarity {
    RARITY_COMMON,
    RARITY_UNCOMMON,
    RARITY_RARE,
    RARITY_EPIC,
    RARITY_LEGENDARY
} item_rarity;

typedef struct item_def {
    const char *name, *description;
    item_type type;
    item_rarity rarity;
    equipment_slot slot; /* SLOT_NONE for a consumable */
    modifiers modifiers;
    index_list properties;
    index_list worn_by; /* empty: anyone */

    weapon_class weapon_class;
    stat_set primary_stat, magic_stats; /* 0 when not given */
    bool finesse, two_handed;
    index_range attacks, versatile_attacks;

    dice_expression healing_dice;
    target_scope target; /* of a consumable */
    index_range effects;
    delivery delivery;
    uint16_t script;
} item_def;

typedef enum property_type {
    PROPERTY_BUFF,
    PROPERTY_DEBUFF,
    PROPERTY_TRAIT,
    PROPERTY_IMMUNITY
} property_type;

/* Of several, the last counts. */
typedef enum ailment_control {
    CONTROL_NONE,
    CONTROL_RANDOM,
    CONTROL_BERSERK,
    CONTROL_TURNCOAT,
    CONTROL_CONFUSED,
    CONTROL_CHARMED,
    CONTROL_STUNNED,
    CONTROL_COUNT
} ailment_control;

typedef enum property_end { ENDS_AT_TURN_START, ENDS_AT_TURN_END, ENDS_AT_ROUND_END } property_end;

typedef struct property_def {
    const char *name, *description;
    uint32_t name_id;
    property_type type;
    int32_t duration; /* or PACK_PERMANENT */
    int32_t max_duration, max_stacks;
    property_end ends;
    ailment_control control;
    milli break_chance;
    bool ends_when_controlled, ends_when_eliminated, eliminates;
    pack_index opposite;
    modifiers modifiers;
    amount_def damage;
    element damage_element;
    uint16_t script;
} property_def;

typedef struct ailment_def {
    const char *name, *description;
    uint32_t name_id;
    int32_t turns; /* or PACK_PERMANENT */
    ailment_control control;
    milli flee_chance, skip_chance, hp_loss_percent;
    bool helpless;
} ailment_def;

typedef struct known_spell {
    pack_index spell;
    int32_t level;
    milli weight;
    int32_t rating;      /* 0: its weight counts */
    const formula *when; /* or NULL */
} known_spell;

typedef struct loot_drop {
    pack_index item;
    milli chance;
} loot_drop;

/* The fields marked "or -1" are -1 when the pack does not give them. */
typedef struct creature_def {
    const char *name, *description;
    int32_t level;
    int32_t max_level;                    /* or -1 */
    quantity xp;                          /* all zero when not given */
    quantity max_hp, max_sp, max_stamina; /* or -1 */
    int32_t base_hp, hp_dice, base_max_sp, base_max_stamina;
    int32_t current_hp, current_sp, current_stamina; /* or -1 */
    quantity stats[PACK_MAX_STATS];                  /* in thousandths */
    int32_t resistances[PACK_MAX_ELEMENTS];
    element_set buildup_immunity;
    int16_t opening_buildup[PACK_MAX_ELEMENTS]; /* the `resBuildUp` values above 0 */
    milli crit, dodge, block, magic_resist, accuracy, magic_accuracy;
    int32_t hp_regen, sp_regen, stamina_regen;
    milli max_hp_factor, max_sp_factor;
    traits traits;
    index_list properties;
    pack_index equipment[SLOT_COUNT];
    index_range attacks;
    const known_spell *spells;
    uint16_t spell_count;
    milli attack_weight;
    ai_kind ai;

    bool playable;
    const creature_stat *growth;
    uint16_t growth_count;
    index_list inventory;
    int32_t dice_levels[PACK_DICE_TIERS];
    uint16_t dice_level_count;

    int32_t enemy_xp, money;
    const loot_drop *loot;
    uint16_t loot_count;
    uint16_t script;
} creature_def;

typedef struct encounter_def {
    const char *name, *description;
    int32_t powerlevel;
    milli weight;
    index_list enemies;
} encounter_def;

typedef struct script_def {
    const char *name;
    const char *file; /* for messages: where it was read from */
    const char *text; /* UTF-8, with LF line ends */
    size_t length;
} script_def;

/* Factors on the foes' HP and on the damage that they deal. */
typedef struct foe_scale {
    milli hp, damage;
} foe_scale;

/* Stored journeys hold the numbers of these two enums: add at the end only. */
typedef enum offer_kind {
    OFFER_FIGHT,
    OFFER_ELITE,
    OFFER_BOSS,
    OFFER_REST,
    OFFER_TREASURE,
    OFFER_BOON,
    OFFER_KIND_COUNT
} offer_kind;

typedef enum journey_difficulty {
    DIFFICULTY_STORY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT
} journey_difficulty;

/* Lower-case, as the protocol spells them. */
const char *offer_kind_name(offer_kind kind);
const char *difficulty_name(journey_difficulty difficulty);

static inline bool offer_is_fight(offer_kind kind)
{
    return kind == OFFER_FIGHT || kind == OFFER_ELITE || kind == OFFER_BOSS;
}

/* What one of a stop's choices is drawn from. */
typedef struct offer_def {
    offer_kind kind;
    int32_t powerlevel; /* -1 if `encounters` lists them */
    index_list encounters, loot, boons;
    foe_scale foes;
    milli reward_bonus;
    milli percent; /* of HP and SP, that a rest restores */
} offer_def;

typedef struct stop_def {
    const char *name; /* NULL when not given */
    const offer_def *offers;
    uint16_t offer_count;
} stop_def;

typedef struct journey_def {
    const char *name, *description;
    int32_t level;
    milli revive_percent; /* of its HP, with which a fallen hero comes back */
    foe_scale difficulties[DIFFICULTY_COUNT];
    index_list properties; /* that every hero holds on the way */
    index_list boons;
    const stop_def *stops;
    uint16_t stop_count;
} journey_def;

typedef struct teamwork_rules {
    bool enabled;
    milli guard_factor;                      /* on the damage that a guarding hero takes */
    milli baton_bonus;                       /* percent, for each pass */
    int32_t all_out_base, all_out_per_level; /* damage from each hero who joins in */
    milli all_out_bonus; /* percent on their sum, for each hero after the first */
} teamwork_rules;

/* Factors on how many of an encounter's foes come, on their HP and on their damage. */
typedef struct fight_scale {
    milli foes, hp, damage;
} fight_scale;

typedef struct art_file {
    const char *path; /* under art/ */
    const char *media_type;
    const char *data;
    size_t length;
} art_file;

typedef enum theme_color {
    THEME_BACKGROUND,
    THEME_PANEL,
    THEME_TEXT,
    THEME_PAPER,
    THEME_INK,
    THEME_PRIMARY,
    THEME_ACCENT,
    THEME_COLOR_COUNT
} theme_color;

/* A game's own face. What the pack does not give is NULL. */
typedef struct pack_looks {
    const char *title, *tagline;
    const char *logo, *icon, *title_backdrop; /* "art/…", of pictures that exist */
    const char *theme[THEME_COLOR_COUNT];     /* "#rrggbb" */
    const char *language;                     /* the default one; never NULL */
    const char *const *languages;
    size_t language_count;
    const char *json; /* all of the above, and safe inside a page's <script> */
} pack_looks;

typedef struct dice_tier {
    milli crit_per_stack;
    int32_t max_stacks, cooldown_ms;
} dice_tier;

typedef struct dice_rules {
    int32_t rolls_per_turn; /* -1: no cap */
    dice_tier tiers[PACK_DICE_TIERS];
    milli chain_crit; /* tier 2 */
    int32_t chain_ms, seven_every, max_sevens;
    milli seven_bonus;
    int32_t sure_crit_stacks, max_shared_stacks; /* tier 3 */
    milli overflow_per_stack;
} dice_rules;

typedef struct pack {
    const char *name;
    uint8_t hash[PACK_HASH_BYTES]; /* BLAKE2b-256 of the bundle */
    /* The layers merged into one JSON document that loads as this very pack. */
    const char *bundle;
    size_t bundle_length;
    /* The text of /catalog.json. */
    const char *catalog;
    size_t catalog_length;

    pack_rules rules;
    int32_t max_rounds;
    pack_index overloads[PACK_MAX_ELEMENTS];
    dice_rules dice;

    uint32_t counts[PACK_KIND_COUNT];
    const creature_def *creatures;
    const item_def *items;
    const property_def *properties;
    const spell_def *spells;
    const ailment_def *ailments;
    const encounter_def *encounters;

    const attack_def *attacks;
    const effect_def *effects;
    uint32_t attack_count, effect_count;
    attack_def unarmed; /* of a creature that has no attack */

    index_list heroes;          /* the playable creatures, in the pack's order */
    const int32_t *powerlevels; /* those that have an encounter, rising */
    uint32_t powerlevel_count;

    struct pack_storage *storage;

    teamwork_rules teamwork;
    fight_scale party_scale[PACK_SMALL_PARTIES]; /* for one, two and three heroes */
    const journey_def *journeys;
    const script_def *scripts;
    pack_looks looks;

    /* What runs the scripts, if anything does. pack_free calls `free_hook` when it is set. */
    struct combat_hook *hook;
    void (*free_hook)(struct combat_hook *hook);
} pack;

/* The entry with this name, compared without case, spaces, `_` or `-`; else PACK_NONE. */
pack_index pack_find(const pack *pack, pack_kind kind, const char *name);

/* The `tag_id` of a tag, and the `name_id` of a status, a property, an ailment or a flag; else 0.
 */
uint32_t pack_find_tag(const pack *pack, const char *name);
uint32_t pack_find_status(const pack *pack, const char *name);

/* Compared in the same way; else STAT_NONE. */
creature_stat pack_find_stat(const pack *pack, const char *name);

/* The picture at this path under art/, compared as Windows and macOS compare paths; else NULL.
 * A pack from a bundle has none. */
const art_file *pack_find_art(const pack *pack, const char *path);

#endif
