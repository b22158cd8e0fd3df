/* The words and rules of the game being played, from its catalog and the room's language. There is
 * one game to a process. Until they arrive, names are as written and every mechanic is on. */
#ifndef ONCEMORE_TERMINAL_TERMS_H
#define ONCEMORE_TERMINAL_TERMS_H

#include "client/terminal/text/dump.h"

/* These take the document over. NULL forgets the last. */
void terms_use_catalog(cJSON *catalog);
void terms_use_locale(cJSON *locale);

/* The texts that follow last for a few calls, which is enough for one format string. */

/* A name, a description, or "HP", "SP" or "Stamina". */
const char *term(const char *text);

/* The translation of a text in the dump. */
const char *term_at(const cJSON *object, const char *key);

/* A participant's or a seat's name: a creature's is translated, and a player's is not. */
const char *term_fighter(const cJSON *who);

/* "4 SP" in the game's word for SP. */
const char *term_cost(const char *cost);

/* These take the lower-case key that the dump uses. A hidden stat gives NULL. */
const char *term_element(const char *key);
const char *term_short_element(const char *key);
const char *term_stat(const char *key);
const char *element_style(const char *key);

/* "" in a game without money. */
const char *term_currency(void);

/* Whether a person who typed this meant that name, as written or as translated. */
bool term_is_meant(const char *typed, const char *name);

typedef enum mechanic {
    MECHANIC_ALWAYS,
    MECHANIC_KNOCKDOWN,
    MECHANIC_BUILDUP,
    MECHANIC_GUARD,
    MECHANIC_TEAM_MOVES, /* the baton and the all-out attack */
    MECHANIC_DICE,
    MECHANIC_STAMINA_COSTS,
    MECHANIC_HIT_ROLLS, /* against dodge, block and magic resist */
    MECHANIC_CRIT_VALUE,
} mechanic;

bool game_has(mechanic mechanic);

/* The catalog's, each with a `name` and a `description`; follow `next` from the first. */
const cJSON *terms_first_encounter(void);
int terms_powerlevel(const cJSON *encounter);
const cJSON *terms_foes(const cJSON *encounter);

#endif
