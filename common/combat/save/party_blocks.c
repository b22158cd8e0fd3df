/* The optional blocks of a party and of a set-up. */
#include "common/combat/party/level.h"
#include "common/combat/save/record.h"

void record_derive_level(party *party)
{
    party->level = party->xp = 0;
    if (party->stocked_seats)
        level_record_highest(party);
}

/* level, xp; without it, those of the highest hero if the party has fought */
static bool uses_level(const void *record)
{
    const party *party = record;
    struct party derived = *party;
    record_derive_level(&derived);
    return derived.level != party->level || derived.xp != party->xp;
}

static void put_level(buffer *out, const void *record)
{
    const party *party = record;
    binary_put_int(out, party->level);
    binary_put_int(out, party->xp);
}

static void get_level(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    party *party = record;
    party->level = record_get(in, 0, RECORD_MAX_LEVEL);
    party->xp = record_get(in, 0, COMBAT_MAX_AMOUNT);
}

/* for each of the four seats: given, and if so: hp, sp, stamina */
static bool uses_vitals(const void *record)
{
    const party *party = record;
    bool given = false;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        given |= party->heroes[seat].vitals.given;
    return given;
}

static void put_vitals(buffer *out, const void *record)
{
    const party *party = record;
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        const hero_vitals *vitals = &party->heroes[seat].vitals;
        binary_put_int(out, vitals->given);
        if (!vitals->given)
            continue;
        binary_put_int(out, clamp(vitals->hp, -1, COMBAT_MAX_AMOUNT));
        binary_put_int(out, clamp(vitals->sp, -1, COMBAT_MAX_AMOUNT));
        binary_put_int(out, clamp(vitals->stamina, -1, COMBAT_MAX_AMOUNT));
    }
}

static void get_vitals(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    party *party = record;
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        hero_vitals *vitals = &party->heroes[seat].vitals;
        vitals->given = record_get(in, 0, 1);
        if (!vitals->given)
            continue;
        vitals->hp = record_get(in, -1, COMBAT_MAX_AMOUNT);
        vitals->sp = record_get(in, -1, COMBAT_MAX_AMOUNT);
        vitals->stamina = record_get(in, -1, COMBAT_MAX_AMOUNT);
    }
}

const record_block party_blocks[] = {
    {1, uses_level, put_level, get_level},
    {2, uses_vitals, put_vitals, get_vitals},
    {0},
};

/* encounter */
static bool uses_encounter(const void *record)
{
    const battle_setup *setup = record;
    return setup->has_encounter;
}

static void put_encounter(buffer *out, const void *record)
{
    const battle_setup *setup = record;
    binary_put_int(out, setup->encounter);
}

static void get_encounter(binary_reader *in, const pack *pack, void *record)
{
    battle_setup *setup = record;
    setup->has_encounter = true;
    setup->encounter = record_get_index(in, pack, PACK_ENCOUNTERS);
}

/* count, the properties */
static bool uses_boons(const void *record)
{
    const battle_setup *setup = record;
    return setup->boons.count;
}

static void put_boons(buffer *out, const void *record)
{
    const battle_setup *setup = record;
    binary_put_int(out, setup->boons.count);
    for (int at = 0; at < setup->boons.count; at++)
        binary_put_int(out, setup->boons.properties[at]);
}

static void get_boons(binary_reader *in, const pack *pack, void *record)
{
    battle_setup *setup = record;
    setup->boons.count = (uint8_t)record_get(in, 1, COMBAT_MAX_BOONS);
    for (int at = 0; at < setup->boons.count; at++)
        setup->boons.properties[at] = record_get_index(in, pack, PACK_PROPERTIES);
}

/* foe_hp, foe_damage, reward_bonus */
static bool uses_difficulty(const void *record)
{
    const battle_setup *setup = record;
    return setup->foe_hp || setup->foe_damage || setup->reward_bonus;
}

static void put_difficulty(buffer *out, const void *record)
{
    const battle_setup *setup = record;
    binary_put_int(out, setup->foe_hp);
    binary_put_int(out, setup->foe_damage);
    binary_put_int(out, setup->reward_bonus);
}

static void get_difficulty(binary_reader *in, const pack *pack, void *record)
{
    (void)pack;
    battle_setup *setup = record;
    setup->foe_hp = record_get(in, INT32_MIN, INT32_MAX);
    setup->foe_damage = record_get(in, INT32_MIN, INT32_MAX);
    setup->reward_bonus = record_get(in, INT32_MIN, INT32_MAX);
}

const record_block setup_blocks[] = {
    {1, uses_encounter, put_encounter, get_encounter},
    {2, uses_boons, put_boons, get_boons},
    {3, uses_difficulty, put_difficulty, get_difficulty},
    {0},
};
