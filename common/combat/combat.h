/* The combat core. It is pure: no I/O, clock, globals or allocation, so the same seed and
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
    COMBAT_NOT_USABLE, /* the pack says so, or it is not the moment for a team move */
    COMBAT_RESULT_COUNT
} combat_result;

typedef struct battle_setup {
    uint8_t seed[COMBAT_SEED_BYTES];
    int64_t now_ms;
    int32_t powerlevel; /* counts when there are neither enemies nor an encounter */
    uint8_t enemy_count;
    pack_index enemies[PACK_MAX_ENEMIES];
    bool has_encounter; /* fight this one, in place of a draw */
    pack_index encounter;
    boon_list boons;
    milli foe_hp, foe_damage;       /* factors of up to COMBAT_MAX_FOE_FACTOR; 0 counts as 1 */
    milli reward_bonus;             /* a percent more XP and loot, or less */
    const char *names[PARTY_SEATS]; /* for battle.names */
} battle_setup;

enum { COMBAT_MAX_FOE_FACTOR = 100 * MILLI };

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
    INPUT_GUARD,
    INPUT_BATON,
    INPUT_ALL_OUT,
    INPUT_RETREAT, /* every hero flees, at any time */
    INPUT_KIND_COUNT
} input_kind;

/* Whether it is one of the things that a player may choose on a turn. */
bool input_is_choice(input_kind kind);
bool input_has_actor(input_kind kind);

typedef struct combat_input {
    input_kind kind;
    int64_t now_ms;
    int32_t actor;       /* a participant's index; see input_has_actor */
    int32_t target;      /* a participant's index, or NOBODY when left out */
    int32_t spell_index; /* the place in the creature's whole list */
    pack_index item;
    int32_t stacks;
    ai_kind ai;
    bool stands_in; /* the AI plays for a person, so it spares rare items */
    uint8_t people; /* bit n: a person plays seat n, so the tactician hands it the baton */
} combat_input;

/* Both calls replace the contents of `events`, and run the turn loop until a hero must choose, the
 * battle ends or one of these two amounts is reached; after the last, apply INPUT_CONTINUE.
 * A refusal changes nothing, the random stream included. */
enum { COMBAT_EVENTS_PER_CALL = 64, COMBAT_SCRIPT_WORK_PER_CALL = 150000 };
combat_result combat_start(battle *battle, party *party, const battle_setup *setup,
                           combat_events *events);
combat_result combat_apply(battle *battle, const combat_input *input, combat_events *events);

/* Call once when the battle is over: carries the bag, Dice, XP, levels and loot back. */
void combat_settle(battle *battle, party *party);

/* Why a choice can do a target no good. */
typedef enum waste {
    WASTE_NONE,
    WASTE_IMMUNE,
    WASTE_DRAINS,
    WASTE_REPELS,
    WASTE_FULL,
    WASTE_USELESS,
    WASTE_KIND_COUNT
} waste;

typedef struct combat_option {
    input_kind kind;
    int32_t spell_index; /* -1 unless a spell */
    pack_index entry;    /* the spell, the item or the weapon; else PACK_NONE */
    target_scope scope;
    element element; /* of its first damage, or ELEMENT_NONE */
    int32_t hp_cost, sp_cost, stamina_cost, item_count;
    participant_set targets; /* empty when none is to be picked */
    combat_result blocked;
    int32_t ready_in;           /* turns of its cooldown */
    participant_set knockdowns; /* whom it would knock down if it landed */
    participant_set wasted;
    uint8_t wastes[BATTLE_MAX_PARTICIPANTS]; /* a `waste` for each of `wasted` */
} combat_option;

typedef struct combat_option_list {
    uint32_t count;
    combat_option list[PACK_MAX_SPELLS + BAG_CAPACITY + 2];
} combat_option_list;

/* Each choice of the open hero, with the refusal that combat_apply would give it, if any: the
 * attack, the spells, the items, then the pass. Empty unless the battle is waiting. */
void combat_options(const battle *battle, combat_option_list *options);

/* The same for guard, baton and all-out attack. Each is there only if the pack has it. */
void combat_team_options(const battle *battle, combat_option_list *options);

/* Whose turns come next, the open one first. Returns how many; none once the battle is over. */
enum { COMBAT_MAX_ORDER = BATTLE_MAX_PARTICIPANTS + 1 };
int combat_order(const battle *battle, int8_t order[COMBAT_MAX_ORDER]);

/* The index of this seat's hero, or NOBODY. */
int combat_find_seat(const battle *battle, int seat);

#endif
