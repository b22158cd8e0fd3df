/* record.h has the shared parts.
 *
 * party: for each of the four seats: optional creature, and if there is one: level, xp, equipment,
 *        dice; then stocked_seats, bag, level, xp, vitals, money, and the build of each hero
 * vitals: for each of the four seats: given, and if so: hp, sp, stamina */
#include "common/combat/party.h"
#include "common/combat/party/bag.h"
#include "common/combat/save/record.h"

enum { V1_PARTY_HAS_BLOCKS = 1 << PARTY_SEATS };
enum { BUILD_MAX_HP = 1, BUILD_MAX_SP = 2, BUILD_SPELLS = 4, BUILD_FLAGS = 7 };

void record_put_bag(buffer *out, const bag *bag)
{
    char *at = binary_format_int(record_begin(out, 1 + 2 * (size_t)bag->kinds), bag->kinds);
    for (int kind = 0; kind < bag->kinds; kind++) {
        at = binary_format_int(at, bag->entries[kind].item);
        at = binary_format_int(at, bag->entries[kind].count);
    }
    record_end(out, at);
}

void record_get_bag(binary_reader *in, const pack *pack, bag *bag)
{
    bag->kinds = 0;
    for (int kinds = record_get(in, 0, BAG_CAPACITY); kinds > 0; kinds--) {
        bag_entry entry = {.item = record_get_index(in, pack, PACK_ITEMS)};
        entry.count = (uint16_t)record_get(in, 1, UINT16_MAX);
        if (record_require(in, !bag_count(bag, entry.item)))
            bag->entries[bag->kinds++] = entry;
    }
}

char *record_put_equipment(char *at, const pack_index *equipment)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        at = record_put_index(at, equipment[slot]);
    return at;
}

void record_get_equipment(binary_reader *in, const pack *pack, pack_index *equipment)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        equipment[slot] = record_get_optional(in, pack, PACK_ITEMS);
}

char *record_put_dice(char *at, const dice_state *dice)
{
    at = binary_format_int(at, dice->ready_at_ms);
    at = binary_format_int(at, dice->chain_until_ms);
    at = binary_format_int(at, dice->stacks);
    at = binary_format_int(at, dice->sevens);
    return binary_format_int(at, dice->rolls_used);
}

void record_get_dice(binary_reader *in, dice_state *dice)
{
    dice->ready_at_ms = binary_get_int(in, 0, COMBAT_MAX_TIME_MS);
    dice->chain_until_ms = binary_get_int(in, 0, COMBAT_MAX_TIME_MS);
    dice->stacks = record_get(in, 0, COMBAT_MAX_AMOUNT);
    dice->sevens = record_get(in, 0, COMBAT_MAX_AMOUNT);
    dice->rolls_used = record_get(in, 0, COMBAT_MAX_AMOUNT);
}

void record_put_build(buffer *out, const hero_build *build)
{
    binary_put_int(out, build->has_max_hp * BUILD_MAX_HP | build->has_max_sp * BUILD_MAX_SP |
                            build->has_spells * BUILD_SPELLS);
    binary_put_int(out, build->given_stats);
    FOR_EACH_IN (stat, build->given_stats)
        binary_put_int(out, build->stats[stat]);
    if (build->has_max_hp)
        binary_put_int(out, build->max_hp);
    if (build->has_max_sp)
        binary_put_int(out, build->max_sp);
    if (build->has_spells)
        binary_put_int(out, build->spell_count);
    for (int at = 0; build->has_spells && at < build->spell_count; at++)
        binary_put_int(out, build->spells[at]);
}

void record_get_build(binary_reader *in, const pack *pack, hero_build *build)
{
    int32_t flags = record_get(in, 0, BUILD_FLAGS);
    *build = (hero_build){.has_max_hp = flags & BUILD_MAX_HP,
                          .has_max_sp = flags & BUILD_MAX_SP,
                          .has_spells = flags & BUILD_SPELLS};
    build->given_stats = (stat_set)record_get(in, 0, (1 << pack->rules.stat_count) - 1);
    FOR_EACH_IN (stat, build->given_stats)
        build->stats[stat] = record_get(in, -PACK_MAX_STAT * MILLI, PACK_MAX_STAT * MILLI);
    if (build->has_max_hp)
        build->max_hp = record_get(in, 1, COMBAT_MAX_AMOUNT);
    if (build->has_max_sp)
        build->max_sp = record_get(in, 0, COMBAT_MAX_AMOUNT);
    if (build->has_spells)
        build->spell_count = (uint8_t)record_get(in, 0, BUILD_MAX_SPELLS);
    for (int at = 0; at < build->spell_count; at++)
        build->spells[at] = record_get_index(in, pack, PACK_SPELLS);
}

static void put_vitals(buffer *out, const party *party)
{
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

void record_get_vitals(binary_reader *in, party *party)
{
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

void record_get_level(binary_reader *in, party *party)
{
    party->level = record_get(in, 0, RECORD_MAX_LEVEL);
    party->xp = record_get(in, 0, COMBAT_MAX_AMOUNT);
}

void save_party(buffer *out, const party *party)
{
    enum { HERO_NUMBERS = 3 + SLOT_COUNT + 5 };
    char *at = record_begin(out, PARTY_SEATS * HERO_NUMBERS + 1);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        const hero *who = &party->heroes[seat];
        at = record_put_index(at, who->creature);
        if (who->creature == PACK_NONE)
            continue;
        at = binary_format_int(at, who->level);
        at = binary_format_int(at, who->xp);
        at = record_put_equipment(at, who->equipment);
        at = record_put_dice(at, &who->dice);
    }
    record_end(out, binary_format_int(at, party->stocked_seats));
    record_put_bag(out, &party->bag);
    binary_put_int(out, party->level);
    binary_put_int(out, party->xp);
    put_vitals(out, party);
    binary_put_int(out, party->money);
    for (const hero *who = party->heroes; who < party->heroes + PARTY_SEATS; who++)
        if (who->creature != PACK_NONE)
            record_put_build(out, &who->build);
}

bool restore_party_of(binary_reader *in, int version, const pack *pack, party *party)
{
    if (!record_knows_version(in, version))
        return false;
    party_init(party, pack);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        hero *who = &party->heroes[seat];
        who->creature = record_get_optional(in, pack, PACK_CREATURES);
        if (who->creature == PACK_NONE)
            continue;
        record_require(in, pack->creatures[who->creature].playable);
        who->level = record_get(in, 0, RECORD_MAX_LEVEL);
        who->xp = record_get(in, 0, COMBAT_MAX_AMOUNT);
        record_get_equipment(in, pack, who->equipment);
        record_get_dice(in, &who->dice);
    }
    int32_t flags = record_get(in, 0, PARTY_ALL_SEATS | (version == 1 ? V1_PARTY_HAS_BLOCKS : 0));
    party->stocked_seats = flags & PARTY_ALL_SEATS;
    record_get_bag(in, pack, &party->bag);
    if (version == 1) {
        version_1_get_party(in, flags & V1_PARTY_HAS_BLOCKS, party);
    } else {
        record_get_level(in, party);
        record_get_vitals(in, party);
        party->money = record_get(in, 0, COMBAT_MAX_AMOUNT);
        for (hero *who = party->heroes; who < party->heroes + PARTY_SEATS; who++)
            if (who->creature != PACK_NONE)
                record_get_build(in, pack, &who->build);
    }
    return !in->failed;
}
