/* What happened, as shots of actions. */
#ifndef ONCEMORE_COMBAT_EVENT_H
#define ONCEMORE_COMBAT_EVENT_H

#include "common/content/pack.h"

/* Stored replays hold these numbers: add at the end only. */
typedef enum event_kind {
    EVENT_DAMAGE,
    EVENT_MISS,
    EVENT_STATUS,
    EVENT_OVERLOAD,
    EVENT_ONCE_MORE,
    EVENT_GET_UP,
    EVENT_SKIP,
    EVENT_PASS,
    EVENT_ELIMINATED,
    EVENT_FLED,
    EVENT_REVIVED,
    EVENT_DICE,
    EVENT_GUARD,
    EVENT_BATON,   /* `amount` is the chain's bonus, a percent in thousandths */
    EVENT_ALL_OUT, /* `amount` is the set of those who strike */
    EVENT_SAY,
    EVENT_SUMMONED,
    EVENT_TRANSFORMED, /* `status` is the new creature, `amount` its max HP */
    EVENT_FIZZLE,
    EVENT_LOOT, /* `status` is the item */
    EVENT_KIND_COUNT
} event_kind;

typedef enum source_kind {
    SOURCE_NONE,
    SOURCE_SPELL,
    SOURCE_ITEM,
    SOURCE_ATTACK,  /* in pack.attacks */
    SOURCE_UNARMED, /* the 1d4 of a creature that has no attack */
    SOURCE_STATUS,  /* in pack.effects */
    SOURCE_PROPERTY,
    SOURCE_AILMENT,
    SOURCE_REGEN, /* the summed regen at the start of a turn */
    SOURCE_DICE,
    SOURCE_CREATURE, /* its script */
    SOURCE_ALL_OUT,
    SOURCE_KIND_COUNT
} source_kind;

typedef struct event_source {
    source_kind kind;
    uint32_t index;
} event_source;

const char *event_source_name(const pack *pack, event_source source);

/* A source of this kind has an index below this. */
uint32_t event_source_count(const pack *pack, source_kind kind);

typedef enum status_change { STATUS_APPLIED, STATUS_ENDED, STATUS_CURED } status_change;

typedef struct attack_report {
    uint8_t attempts, hits, crits, dodged, blocked, resisted;
    bool dual;
    int32_t stacks, stat_bonus;
    milli multiplier;
    int32_t raw, after_crit, extra;
} attack_report;

enum { COMBAT_SAY_SIZE = 160 };

typedef struct combat_event {
    event_kind kind;
    bool opens_shot;   /* else it is shown together with the one before */
    bool opens_action; /* the first event of a spell, an attack, an item or a pass */
    int8_t caster, target;
    event_source source;

    element element; /* ELEMENT_NONE for healing and drains */
    attribute attribute;
    int32_t amount; /* damage, negative for healing; for EVENT_DICE the stacks gained */
    int32_t left;   /* the target's HP or SP afterwards (also when revived), or its stacks */
    bool weak, down, repelled, drained, secondary, has_report;
    attack_report report;

    event_source status;
    status_change change;

    /* 1 + the creature that each then was, in a pack whose scripts could change that; else 0. */
    uint16_t caster_form, target_form;
    char text[COMBAT_SAY_SIZE]; /* set only for EVENT_SAY */
} combat_event;

enum { COMBAT_MAX_EVENTS = 8192 };

/* Stands in for the stream, in tests. A die takes its face, a to-hit roll 0..100 and a weighted
 * pick a number below the summed weights; a chance takes 0..99,999 and succeeds if that is below
 * its thousandths. What is certain is not rolled. */
typedef struct roll_script {
    const int32_t *rolls;
    size_t count, used;
    bool failed; /* a roll was missing or out of its range */
    /* For the tactician's trials. Above 0, every roll falls this far up its range. */
    milli quantile;
    bool in_doubt; /* a chance was rolled that another quantile could have turned */
} roll_script;

/* The work of scripts during one call into the core, counted in Lua instructions. */
typedef struct script_meter {
    uint64_t spent;
    uint64_t limit; /* no script begins once this much is spent */
} script_meter;

struct combat_trace;

/* Large: keep one for each thread, not one for each battle. Zero it before its first use. */
typedef struct combat_events {
    /* Optional, and left as they are by every call. See trace.h. */
    void (*trace)(void *context, const struct combat_trace *trace);
    void *trace_context;
    roll_script *script;

    script_meter script_work;
    uint32_t count;
    combat_event list[COMBAT_MAX_EVENTS];
    combat_event spill; /* takes what scripts show beyond that */
} combat_events;

#endif
