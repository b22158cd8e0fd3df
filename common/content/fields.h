/* The keys of a pack, as one table for each kind of object. A table drives reading, ranges,
 * defaults, suggestions and the bundle's spelling and order. Stored bundles must load for ever:
 * never remove a key, narrow a range or change a default. */
#ifndef ONCEMORE_CONTENT_FIELDS_H
#define ONCEMORE_CONTENT_FIELDS_H

#include "common/content/pack.h"
#include "common/content/tree.h"

typedef enum value_type {
    VALUE_WHOLE,
    VALUE_DECIMAL, /* stored in thousandths */
    VALUE_TURNS,   /* whole and above 0, or PACK_PERMANENT */
    VALUE_BOOL,
    VALUE_DICE,
    VALUE_CHOICE,
    VALUE_REFERENCE,
    VALUE_NAME,
    VALUE_DESCRIPTION,
    VALUE_TAG,   /* a name, stored as a number */
    VALUE_LABEL, /* a free choice, for clients */
    VALUE_ID,
    VALUE_SCRIPT, /* a reference, stored as 1 + its index */
    VALUE_RANK,   /* a choice that only labels: an unknown word counts as the last */
    VALUE_SOURCE, /* a script's text */
    VALUE_COLOR,  /* stored as the text "#rrggbb" */
    VALUE_PICTURE,
    VALUE_LANGUAGE,
    VALUE_RECORD,
    VALUE_STAT, /* in thousandths; its range holds for the default stats, which are whole */
    VALUE_FORMULA,
    VALUE_FLAG,  /* a name, stored as a name_id */
    VALUE_RULES, /* passed over, since read_rules has read it */
} value_type;

/* What a formula may name. A number that sees anything is stored as a `quantity`. */
typedef enum formula_sight {
    SEES_NOTHING,
    SEES_LEVEL,
    SEES_CASTER,
    SEES_AMOUNT,
    SEES_TARGET
} formula_sight;

typedef enum field_shape {
    SHAPE_ONE,
    SHAPE_MAP,      /* an object whose keys are `choices`, into an array */
    SHAPE_SET,      /* a list of choices, into bits */
    SHAPE_LIST,     /* into a pointer, with the length at `count_offset` */
    SHAPE_ARRAY,    /* into an array, with the length at `count_offset` */
    SHAPE_PLACES,   /* into an array in which a null keeps its place */
    SHAPE_RUN,      /* attacks or effects, into an index_range */
    SHAPE_AILMENTS, /* a list or "ALL", into an ailment_set */
} field_shape;

typedef struct choice_alias {
    const char *name;
    int value;
} choice_alias;

/* A name's place is its value. */
typedef struct choices {
    const char *const *names;
    size_t count;
    const choice_alias *aliases; /* NULL, or ends with a NULL name */
    const char *const *folded;   /* NULL for the program's own words, which are ASCII */
    enum {
        WORDS_FIXED,
        WORDS_ELEMENTS,
        WORDS_FILTERS,
        WORDS_STATS,
        WORDS_HIT_TYPES,
        WORDS_COUNT
    } of_pack; /* if not fixed, each pack has its own, and `count` is the most */
} choices;

struct loader;
struct record;

typedef struct field {
    const char *key, *alias;
    value_type type;
    field_shape shape;
    bool required;
    bool drops_zero; /* it counts as absent then, also in the bundle */
    formula_sight sees;
    uint32_t only; /* bit n: it applies when the table's first field is choice n; 0: always */
    int32_t min, max, fallback; /* in whole units, also for a decimal */
    uint16_t most;              /* items in a list */
    size_t offset, size;        /* `size` is one value's; 0 for a value that is not stored */
    size_t count_offset;
    const choices *choices;
    pack_kind refers_to;
    const struct field_table *table;
    void (*then)(struct loader *loader, const struct record *record); /* given or not */
} field;

enum { TABLE_MAX_FIELDS = 64 };

/* An object while it is read. */
typedef struct record {
    const struct field_table *table;
    const node *source;
    const node *given[TABLE_MAX_FIELDS];
    void *target;
} record;

typedef struct field_table {
    const char *noun;
    const field *fields;
    size_t count;
    size_t size;
    bool has_variants; /* the first field decides which others apply */
    bool shorthand;    /* a plain value stands for the first field */
    bool written_short;
    bool is_switch; /* its struct starts with `enabled`, which true and false set alone */
    void (*prepare)(struct loader *loader, void *target);
    /* Defaults and checks that involve several fields. */
    void (*finish)(struct loader *loader, const record *record);
} field_table;

/* The types that a weapon or a creature lends to its attacks. */
typedef struct attack_types {
    element first, first_secondary, second, second_secondary;
} attack_types;

/* An entry, and the keys of it that its struct does not keep as they are. */
typedef struct entry_draft {
    union {
        creature_def creature;
        item_def item;
        property_def property;
        spell_def spell;
        ailment_def ailment;
        encounter_def encounter;
        journey_def journey;
        script_def script;
    };
    attack_types attack_types;
    int16_t buildup[PACK_MAX_ELEMENTS];
    creature_stat primary_stat;
} entry_draft;

extern const field_table creature_table, item_table, property_table, spell_table, ailment_table,
    encounter_table, journey_table, script_table, attack_table, effect_table, settings_table,
    rules_table, hit_type_table, property_rate_table, attack_property_table;

typedef struct kind_info {
    const char *folder;
    const field_table *table;
} kind_info;

extern const kind_info pack_kinds[PACK_KIND_COUNT];

/* In `filter_choices`, these follow the pack's elements. */
enum { FILTER_HEAL, FILTER_PHYSICAL, FILTER_MAGICAL, FILTER_EXTRAS };
enum { MAX_CHOICES = PACK_MAX_ELEMENTS + FILTER_EXTRAS };

extern const choices element_choices, filter_choices, stat_choices, hit_type_choices, slot_choices,
    target_choices, control_choices, order_choices;
extern const choices theme_choices;

/* For writing tables. */

enum {
    MAX_AMOUNT = 1000000,
    MAX_REWARD = 1000000000,
    MAX_STAT = 99,
    MAX_TRAIT_ENTRIES = 64,
    MAX_LEVEL = 1000,
    MAX_RESISTANCE = 10000,
    MAX_TURNS = 30000,
};

// NOLINTNEXTLINE(bugprone-sizeof-expression): a member may well be a pointer
#define MEMBER_SIZE(owner, member) sizeof(((owner *)0)->member)
#define AT(owner, member) .offset = offsetof(owner, member), .size = MEMBER_SIZE(owner, member)
#define ITEMS_AT(owner, member, item) .offset = offsetof(owner, member), .size = sizeof(item)

#define WHOLE(low, high) .type = VALUE_WHOLE, .min = (low), .max = (high)
#define DECIMAL(low, high) .type = VALUE_DECIMAL, .min = (low), .max = (high)
#define AMOUNT WHOLE(0, MAX_AMOUNT)
#define SIGNED_AMOUNT WHOLE(-MAX_AMOUNT, MAX_AMOUNT)
#define CHANCE DECIMAL(-1000, 1000)
#define PERCENT DECIMAL(0, 100)
#define FACTOR DECIMAL(0, 1000), .fallback = 1
#define WEIGHT DECIMAL(0, 1000000), .fallback = 1
#define TIMES WHOLE(1, PACK_MAX_TIMES), .fallback = 1
#define TURNS .type = VALUE_TURNS, .min = 1, .max = MAX_TURNS, .fallback = PACK_PERMANENT
#define BOOLEAN .type = VALUE_BOOL
#define DICE .type = VALUE_DICE
#define FORMULA(sight) .type = VALUE_FORMULA, .sees = (sight)
#define CHOICE(from) .type = VALUE_CHOICE, .choices = &(from)
#define ELEMENT CHOICE(element_choices), .fallback = ELEMENT_NONE
#define SET_OF(from) CHOICE(from), .shape = SHAPE_SET, .most = 32
#define MAP_BY(from) .shape = SHAPE_MAP, .choices = &(from)
#define REFERENCE(kind) .type = VALUE_REFERENCE, .refers_to = (kind), .fallback = PACK_NONE
#define RECORD(of) .type = VALUE_RECORD, .table = &(of)
#define LIST(limit, owner, count)                                                                  \
    .shape = SHAPE_LIST, .most = (limit), .count_offset = offsetof(owner, count)
#define REFERENCES(kind, limit, owner, member)                                                     \
    REFERENCE(kind), .shape = SHAPE_LIST, .most = (limit), ITEMS_AT(owner, member, pack_index),    \
                     .count_offset = offsetof(owner, member) + offsetof(index_list, count)
#define ATTACKS(owner, member)                                                                     \
    RECORD(attack_table), .shape = SHAPE_RUN, .most = PACK_MAX_ATTACKS,                            \
                          ITEMS_AT(owner, member, attack_def)
#define EFFECTS(owner)                                                                             \
    RECORD(effect_table), .shape = SHAPE_RUN, .most = PACK_MAX_EFFECTS,                            \
                          ITEMS_AT(owner, effects, effect_def)
#define SCRIPT(owner) .type = VALUE_SCRIPT, AT(owner, script)
#define FOE_FACTOR DECIMAL(0, 10), .fallback = 1
#define BUILDUP WHOLE(-1, 100), MAP_BY(element_choices), ITEMS_AT(entry_draft, buildup, int16_t)

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in brackets. */
#define ODDS(table, limit, owner, member)                                                          \
    RECORD(table), LIST(limit, owner, member.count), ITEMS_AT(owner, member, property_odds)
#define TRAIT_FIELDS(owner, at)                                                                    \
    {"statFactors", FACTOR, MAP_BY(stat_choices), AT(owner, at.stat_factors[0])},                  \
    {"resistanceFactors", FACTOR, MAP_BY(element_choices), AT(owner, at.resistance_factors[0])},   \
    {"propertyRates", ODDS(property_rate_table, MAX_TRAIT_ENTRIES, owner, at.property_rates)},     \
    {"immunities", REFERENCES(PACK_PROPERTIES, MAX_TRAIT_ENTRIES, owner, at.immunities)},          \
    {"attackElements", SET_OF(element_choices), AT(owner, at.attack_elements)},                    \
    {"attackProperties",                                                                           \
     ODDS(attack_property_table, PACK_MAX_PROPERTIES, owner, at.attack_properties)},               \
    {"flags", .type = VALUE_FLAG, LIST(MAX_TRAIT_ENTRIES, owner, at.flag_count),                   \
     ITEMS_AT(owner, at.flags, uint32_t)},                                                         \
    {"endure", BOOLEAN, AT(owner, at.endure)}
/* NOLINTEND(bugprone-macro-parentheses) */
#define DELIVERY_FIELDS(owner)                                                                     \
    {"hitType", CHOICE(hit_type_choices), .fallback = HIT_TYPE_NONE, AT(owner, delivery.hit_type)},\
    {"hitChance", CHANCE, .fallback = 100, AT(owner, delivery.hit_chance)},                        \
    {"repeats", FORMULA(SEES_CASTER), AT(owner, delivery.repeats)},                                \
    {"staminaGain", FORMULA(SEES_TARGET), AT(owner, delivery.stamina_gain)},                       \
    {"usable", FORMULA(SEES_CASTER), AT(owner, delivery.usable)},                                  \
    {"element", ELEMENT, AT(owner, delivery.element)}
#define ENTRY_FIELDS(owner)                                                                        \
    {"name", .type = VALUE_NAME, .required = true, AT(owner, name)},                               \
    {"id", .type = VALUE_ID},                                                                      \
    {"description", .type = VALUE_DESCRIPTION, AT(owner, description)}
/* clang-format on */

#define FIELDS(list) .fields = (list), .count = sizeof(list) / sizeof((list)[0])
#define CHOICES(list) .names = (list), .count = sizeof(list) / sizeof((list)[0])

#endif
