/* The optional blocks of a battle and of a participant. */
#include "common/combat/save/record.h"

/* foe_hp, foe_damage, reward_bonus */
static bool uses_stakes(const void *record)
{
    const battle *battle = record;
    return battle->foe_hp || battle->foe_damage || battle->reward_bonus;
}

static void put_stakes(buffer *out, const void *record)
{
    const battle *battle = record;
    binary_put_int(out, battle->foe_hp);
    binary_put_int(out, battle->foe_damage);
    binary_put_int(out, battle->reward_bonus);
}

static void get_stakes(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    battle *battle = record;
    battle->foe_hp = record_get(in, 0, COMBAT_MAX_AMOUNT);
    battle->foe_damage = record_get(in, 0, COMBAT_MAX_AMOUNT);
    battle->reward_bonus = record_get(in, -COMBAT_MAX_AMOUNT, COMBAT_MAX_AMOUNT);
}

/* chain_set, chain_starter, just_passed */
static bool uses_chain(const void *record)
{
    const battle *battle = record;
    return battle->chain_set;
}

static void put_chain(buffer *out, const void *record)
{
    const battle *battle = record;
    binary_put_int(out, battle->chain_set);
    binary_put_int(out, battle->chain_starter);
    binary_put_int(out, battle->just_passed);
}

static void get_chain(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    battle *battle = record;
    battle->chain_set = (participant_set)record_get(in, 1, (1 << battle->participant_count) - 1);
    battle->chain_starter = (int8_t)record_get(in, 0, battle->participant_count - 1);
    battle->just_passed = record_get(in, 0, 1);
    if (record_require(in, count_in(battle->chain_set) <= PARTY_SEATS &&
                               battle->open < battle->participant_count))
        battle->participants[battle->open].baton_passes =
            (uint8_t)(count_in(battle->chain_set) - 1);
}

const record_block battle_blocks[] = {
    {1, uses_stakes, put_stakes, get_stakes},
    {2, uses_chain, put_chain, get_chain},
    {0},
};

/* first_creature, summoned, in_party */
static bool uses_origin(const void *record)
{
    const participant *who = record;
    return who->summoned || who->first_creature != who->creature;
}

static void put_origin(buffer *out, const void *record)
{
    const participant *who = record;
    binary_put_int(out, who->first_creature);
    binary_put_int(out, who->summoned);
    binary_put_int(out, who->in_party);
}

static void get_origin(binary_reader *in, const pack *pack, void *record)
{
    participant *who = record;
    who->first_creature = record_get_index(in, pack, PACK_CREATURES);
    who->summoned = record_get(in, 0, who->seat == NOBODY);
    who->in_party = record_get(in, who->in_party, who->in_party || who->summoned);
}

/* hp_factor, damage_factor */
static bool uses_scale(const void *record)
{
    const participant *who = record;
    return who->hp_factor || who->damage_factor;
}

static void put_scale(buffer *out, const void *record)
{
    const participant *who = record;
    binary_put_int(out, who->hp_factor);
    binary_put_int(out, who->damage_factor);
}

static void get_scale(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    participant *who = record;
    who->hp_factor = record_get(in, 0, COMBAT_MAX_AMOUNT);
    who->damage_factor = record_get(in, 0, COMBAT_MAX_AMOUNT);
}

/* guarding */
static bool uses_guard(const void *record)
{
    const participant *who = record;
    return who->guarding;
}

static void put_guard(buffer *out, const void *record)
{
    const participant *who = record;
    binary_put_int(out, who->guarding);
}

static void get_guard(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    participant *who = record;
    who->guarding = record_get(in, 1, 1);
}

/* the set of spells, the turns of each */
static bool uses_cooldowns(const void *record)
{
    const participant *who = record;
    return who->cooling_spells;
}

static void put_cooldowns(buffer *out, const void *record)
{
    const participant *who = record;
    binary_put_int(out, who->cooling_spells);
    FOR_EACH_IN (at, who->cooling_spells)
        binary_put_int(out, who->cooldowns[at]);
}

static void get_cooldowns(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    participant *who = record;
    who->cooling_spells = (uint32_t)binary_get_int(in, 1, UINT32_MAX);
    FOR_EACH_IN (at, who->cooling_spells)
        who->cooldowns[at] = (uint8_t)record_get(in, 1, UINT8_MAX);
}

/* count, for each: key, value */
static bool uses_memory(const void *record)
{
    const participant *who = record;
    return who->memory.count;
}

static void put_memory(buffer *out, const void *record)
{
    const participant *who = record;
    binary_put_int(out, who->memory.count);
    for (int at = 0; at < who->memory.count; at++) {
        binary_put_int(out, (int64_t)who->memory.keys[at]);
        binary_put_int(out, who->memory.values[at]);
    }
}

static void get_memory(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    participant *who = record;
    who->memory.count = (uint8_t)record_get(in, 1, PARTICIPANT_MAX_MEMORIES);
    for (int at = 0; at < who->memory.count; at++) {
        who->memory.keys[at] = (uint64_t)binary_get_int(in, INT64_MIN, INT64_MAX);
        who->memory.values[at] = record_get(in, INT32_MIN, INT32_MAX);
    }
}

const record_block participant_blocks[] = {
    {1, uses_origin, put_origin, get_origin}, {2, uses_scale, put_scale, get_scale},
    {3, uses_guard, put_guard, get_guard},    {4, uses_cooldowns, put_cooldowns, get_cooldowns},
    {5, uses_memory, put_memory, get_memory}, {0},
};
