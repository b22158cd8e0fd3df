/* The combat core. It is pure: no I/O, clock, floats, globals or allocation, so the same seed and
 * inputs give the same battle everywhere. docs/rules.md has the rules. */
#ifndef ONCEMORE_COMBAT_COMBAT_H
#define ONCEMORE_COMBAT_COMBAT_H

#include "common/combat/event.h"
#include "common/combat/state.h"

typedef enum combat_result {
    COMBAT_OK,
    COMBAT_WRONG_PHASE,
    COMBAT_NOT_YOUR_TURN,
    COMBAT_NO_SUCH_HERO,
    COMBAT_NO_SUCH_ENCOUNTER,
    COMBAT_NO_SUCH_SPELL,
    COMBAT_NO_SUCH_ITEM,
    COMBAT_BAD_TARGET,
    COMBAT_CANNOT_PAY,
    COMBAT_NO_DICE,
    COMBAT_COOLDOWN,
    COMBAT_DICE_FULL,
    COMBAT_BAG_FULL,
    COMBAT_HANDS_FULL, /* an offhand beside a two-handed weapon */
    COMBAT_RESULT_COUNT
} combat_result;

typedef struct battle_setup {
    uint8_t seed[COMBAT_SEED_BYTES];
    int64_t now_ms;
    int32_t powerlevel; /* counts when enemy_count is 0 */
    uint8_t enemy_count;
    pack_index enemies[PACK_MAX_ENEMIES];
} battle_setup;

/* Stored replays hold these numbers: add at the end only. */
typedef enum input_kind {
    INPUT_SPELL,
    INPUT_ATTACK,
    INPUT_ITEM,
    INPUT_PASS,
    INPUT_AI,       /* `ai` chooses for the waiting hero, after rolling its Dice */
    INPUT_CONTINUE, /* goes on with a battle that is neither waiting nor over */
    INPUT_DICE_ROLL,
    INPUT_DICE_SHARE,
    INPUT_KIND_COUNT
} input_kind;

typedef struct combat_input {
    input_kind kind;
    int64_t now_ms;
    int32_t actor;       /* a participant's index; INPUT_CONTINUE has none */
    int32_t target;      /* a participant's index, or NOBODY when left out */
    int32_t spell_index; /* the place in the creature's whole list */
    pack_index item;
    int32_t stacks;
    ai_kind ai;
    bool stands_in; /* the AI plays for a person, so it spares rare items */
} combat_input;

/* Both calls replace the contents of `events`, and run the turn loop until a hero must choose, the
 * battle ends or COMBAT_EVENTS_PER_CALL is passed; after the last, apply INPUT_CONTINUE.
 * A refusal changes nothing, the random stream included. */
enum { COMBAT_EVENTS_PER_CALL = 64 };
combat_result combat_start(battle *battle, party *party, const battle_setup *setup,
                           combat_events *events);
combat_result combat_apply(battle *battle, const combat_input *input, combat_events *events);

/* Call once when the battle is over: carries the bag, Dice, XP, levels and loot back. */
void combat_settle(battle *battle, party *party);

typedef struct combat_option {
    input_kind kind;     /* INPUT_SPELL to INPUT_PASS */
    int32_t spell_index; /* -1 unless a spell */
    pack_index entry;    /* the spell, the item or the weapon; else PACK_NONE */
    target_scope scope;
    element element; /* of its first damage, or ELEMENT_NONE */
    int32_t hp_cost, sp_cost, stamina_cost, item_count;
    participant_set targets; /* empty when none is to be picked */
    combat_result blocked;
} combat_option;

typedef struct combat_option_list {
    uint32_t count;
    combat_option list[PACK_MAX_SPELLS + BAG_MAX_KINDS + 2];
} combat_option_list;

/* Each choice of the open hero, with the refusal that combat_apply would give it, if any: the
 * attack, the spells, the items, then the pass. Empty unless the battle is waiting. */
void combat_options(const battle *battle, combat_option_list *options);

/* The index of this seat's hero, or NOBODY. */
int combat_find_seat(const battle *battle, int seat);

#endif
