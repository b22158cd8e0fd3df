/* The rules of a pack that gives none. Only this header and its source name an element or a stat.
 * Stored battles hold these numbers. */
#ifndef ONCEMORE_CONTENT_DEFAULT_RULES_H
#define ONCEMORE_CONTENT_DEFAULT_RULES_H

#include "common/content/rules.h"

enum {
    STAT_STRENGTH,
    STAT_DEXTERITY,
    STAT_CONSTITUTION,
    STAT_INTELLIGENCE,
    STAT_WISDOM,
    STAT_CHARISMA,
    STAT_LUCK,
    DEFAULT_STAT_COUNT
};

enum {
    ELEMENT_BLUDGEONING,
    ELEMENT_PIERCING,
    ELEMENT_SLASHING,
    ELEMENT_FIRE,
    ELEMENT_WATER,
    ELEMENT_WIND,
    ELEMENT_ICE,
    ELEMENT_NATURE,
    ELEMENT_LIGHTNING,
    ELEMENT_LIGHT,
    ELEMENT_DARKNESS,
    ELEMENT_TRUE,
    DEFAULT_ELEMENT_COUNT
};

#endif
