/* record.h has the shared parts.
 *
 * party: for each of the four seats: optional creature, and if there is one: level, xp, equipment,
 *        dice; then stocked_seats, bag, level, xp, vitals
 * vitals: for each of the four seats: given, and if so: hp, sp, stamina */
#include "common/combat/party.h"
#include "common/combat/party/bag.h"
#include "common/combat/save/record.h"

enum { V1_PARTY_HAS_BLOCKS = 1 << PARTY_SEATS };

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
    }
    return !in->failed;
}
