/* A small battle for a rule test, one at a time. Packs are JSON with ' in place of ".
 *
 * Heroes are Hero, You, Third and Fourth, with 1,000 HP and 100 SP. Foes are Foe, Other and Last,
 * with 10,000 HP; they pass unless they have spells. Nobody misses or crits unless told to. Every
 * roll must be scripted with ROLLS, and every scripted roll must be used. */
#ifndef ONCEMORE_TESTS_RULES_FIGHT_H
#define ONCEMORE_TESTS_RULES_FIGHT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/combat/party.h"
#include "common/text/alloc.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define SPELL(name, target, effects)                                                               \
    "{'name':'" name "','target':'" target "','effects':[" effects "]}"
#define PRICED(name, cost, effects)                                                                \
    "{'name':'" name "','target':'ONE_ENEMY','cost':{" cost "},'effects':[" effects "]}"
#define PASSIVE(name, fields) "{'name':'" name "','passive':true,'effects':[{" fields "}]}"
#define KNOWS(spells) "'spells':[" spells "]"
#define BURN(more) "{'do':'damage','element':'FIRE','dice':40" more "}"
#define AGI SPELL("Agi", "ONE_ENEMY", BURN(""))
#define MARAGI SPELL("Maragi", "ALL_ENEMY", BURN(""))
#define SLAY SPELL("Slay", "ONE_ALLY", "{'do':'damage','element':'TRUE','percent':100}")
#define RECARM SPELL("Recarm", "DEAD", "{'do':'revive','percent':50}")
#define SLASH(dice, more)                                                                          \
    "'attacks':[{'name':'Slash','damageType':'SLASHING','physicalDamageDice':'" dice "'" more "}]"
#define WEAK_TO_FIRE "'resistances':{'FIRE':150}"

/* Chance rolls that succeed and fail, whatever the chance. */
enum { LUCKY = 0, UNLUCKY = 99999 };

typedef struct fight_plan {
    const char *heroes[PARTY_SEATS],
        *foes[3]; /* members; spells are defined where they are known */
    const char *items, *properties, *ailments, *encounters, *settings;
    bool unscripted; /* roll from the stream */
} fight_plan;

typedef struct fight_state {
    pack *pack;
    party party;
    battle_setup setup;
    battle battle;
    combat_events events; /* of the latest call */
    int64_t now_ms;
} fight_state;

extern fight_state fight;

pack *pack_from_text(const char *text);
pack *pack_from_plan(const fight_plan *plan);

#define PREPARE(...) fight_prepare(&(fight_plan){__VA_ARGS__})
#define FIGHT(...) (PREPARE(__VA_ARGS__), start())
#define ROLLS(...) script((const int32_t[]){__VA_ARGS__}, COUNT_OF(((int32_t[]){__VA_ARGS__})))

void fight_prepare(const fight_plan *plan);
void script(const int32_t *rolls, size_t count);
void start(void);
void rematch(void);

int index_of(const char *name);
participant *who(const char *name);
pack_index item_named(const char *name);

/* Each plays on until a hero must choose, and returns what was shown: shots parted by " | " and
 * their actions by ", ". A foe's pass is left out. A target may be NULL. */
const char *act(combat_input input, const char *target);
const char *cast(const char *spell, const char *target);
const char *attack(const char *target);
const char *use(const char *item, const char *target);
const char *pass(void);
const char *think(bool stands_in);
const char *story(void);

/* Applies one input as it is, at the fight's time. */
combat_result submit(combat_input input);

/* The open hero's option for this spell, or with NULL for the attack. */
const combat_option *option_for(const char *spell);

/* The latest call's first event of this kind. */
const combat_event *first_event(event_kind kind);

#endif
