#include "common/combat/party.h"

#include "common/combat/dice/stacks.h"
#include "common/combat/party/bag.h"
#include "common/combat/party/creature.h"
#include "common/combat/turn/roster.h"

static const hero no_hero = {
    .creature = PACK_NONE,
    .equipment = {PACK_NONE, PACK_NONE, PACK_NONE, PACK_NONE, PACK_NONE},
};

void party_init(party *party, const pack *pack)
{
    memset(party, 0, sizeof *party);
    party->pack = pack;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        party->heroes[seat] = no_hero;
}

/* NULL for a seat that is free or does not exist. */
static hero *hero_at(party *party, int seat)
{
    bool taken = seat >= 0 && seat < PARTY_SEATS && party->heroes[seat].creature != PACK_NONE;
    return taken ? &party->heroes[seat] : NULL;
}

/* Takes one such item from the party: from the bag, else from one who has borrowed it. */
static void reclaim(party *party, pack_index item, int slot)
{
    if (bag_take(&party->bag, item))
        return;
    hero *wearer = NULL;
    for (hero *who = party->heroes; who < party->heroes + PARTY_SEATS; who++)
        if (who->equipment[slot] == item &&
            (!wearer || creature_as_given(party->pack, who->creature).equipment[slot] != item))
            wearer = who;
    if (wearer)
        wearer->equipment[slot] = PACK_NONE;
}

/* False if the bag had to pass its limits. */
static bool send_off(party *party, hero *who)
{
    hero gone = *who, given = creature_as_given(party->pack, who->creature);
    *who = no_hero;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (given.equipment[slot] != PACK_NONE && given.equipment[slot] != gone.equipment[slot])
            reclaim(party, given.equipment[slot], slot);
    bool fits = true;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        pack_index worn = gone.equipment[slot];
        if (worn != PACK_NONE && worn != given.equipment[slot] &&
            !bag_add(party->pack, &party->bag, worn)) {
            bag_cram(&party->bag, worn);
            fits = false;
        }
    }
    return fits;
}

combat_result party_pick(party *party, int seat, pack_index creature)
{
    const pack *pack = party->pack;
    if (seat < 0 || seat >= PARTY_SEATS || creature >= pack->counts[PACK_CREATURES] ||
        !pack->creatures[creature].playable)
        return COMBAT_NO_SUCH_HERO;
    hero picked = creature_as_given(pack, creature);
    const hero *old = hero_at(party, seat);
    if (old) {
        if (old->creature == creature)
            return COMBAT_OK;
        picked.level = old->level;
        picked.xp = old->xp;
        /* The stacks were the old hero's, but a change of hero must not refill the allowance. */
        picked.dice.ready_at_ms = old->dice.ready_at_ms;
        picked.dice.rolls_used = old->dice.rolls_used;
        struct party without = *party;
        if (!send_off(&without, &without.heroes[seat]))
            return COMBAT_BAG_FULL;
        *party = without;
    } else if (party->level >= picked.level) {
        picked.level = party->level;
        picked.xp = party->xp;
    }
    party->heroes[seat] = picked;
    return COMBAT_OK;
}

void party_vacate(party *party, int seat)
{
    hero *who = hero_at(party, seat);
    if (who)
        send_off(party, who);
}

void party_hero_values(const party *party, int seat, const boon_list *boons, derived_values *values)
{
    battle alone;
    roster_clear(&alone, party->pack);
    *values = roster_add_hero(&alone, &party->heroes[seat], seat, boons)->values;
}

static bool wields_two_handed(const pack *pack, const hero *who)
{
    pack_index weapon = who->equipment[SLOT_WEAPON];
    return weapon != PACK_NONE && pack->items[weapon].two_handed;
}

static bool take_off(const pack *pack, hero *who, equipment_slot slot, bag *bag)
{
    if (who->equipment[slot] != PACK_NONE && !bag_add(pack, bag, who->equipment[slot]))
        return false;
    who->equipment[slot] = PACK_NONE;
    return true;
}

combat_result party_equip(party *party, int seat, pack_index item)
{
    hero *who = hero_at(party, seat);
    if (!who)
        return COMBAT_NO_SUCH_HERO;
    const item_def *items = party->pack->items;
    bag rest = party->bag;
    if (!bag_take(&rest, item) || items[item].slot == SLOT_NONE)
        return COMBAT_NO_SUCH_ITEM;
    if (items[item].worn_by.count && !index_list_has(items[item].worn_by, who->creature))
        return COMBAT_NOT_USABLE;
    equipment_slot slot = items[item].slot;
    if (slot == SLOT_OFFHAND && wields_two_handed(party->pack, who))
        return COMBAT_HANDS_FULL;

    hero changed = *who;
    bool needs_both_hands = slot == SLOT_WEAPON && items[item].two_handed;
    if (!take_off(party->pack, &changed, slot, &rest) ||
        (needs_both_hands && !take_off(party->pack, &changed, SLOT_OFFHAND, &rest)))
        return COMBAT_BAG_FULL;
    changed.equipment[slot] = item;
    *who = changed;
    party->bag = rest;
    return COMBAT_OK;
}

combat_result party_unequip(party *party, int seat, equipment_slot slot)
{
    hero *who = hero_at(party, seat);
    if (!who)
        return COMBAT_NO_SUCH_HERO;
    if ((unsigned)slot >= SLOT_COUNT || who->equipment[slot] == PACK_NONE)
        return COMBAT_NO_SUCH_ITEM;
    return take_off(party->pack, who, slot, &party->bag) ? COMBAT_OK : COMBAT_BAG_FULL;
}

static dice_holder holder_in_seat(party *party, int seat)
{
    hero *who = hero_at(party, seat);
    if (!who)
        return (dice_holder){NULL, TIER_NONE};
    return (dice_holder){&who->dice,
                         stacks_tier_at(&party->pack->creatures[who->creature], who->level)};
}

combat_result party_roll_dice(party *party, int seat, int64_t now_ms)
{
    return stacks_roll(&party->pack->dice, holder_in_seat(party, seat), now_ms);
}

combat_result party_share_dice(party *party, int seat, int to_seat, int32_t stacks, int64_t now_ms)
{
    return stacks_share(&party->pack->dice, holder_in_seat(party, seat),
                        holder_in_seat(party, to_seat), stacks, now_ms);
}

static bool move_item(const pack *from, const pack *to, pack_index *item)
{
    *item = pack_find(to, PACK_ITEMS, from->items[*item].name);
    return *item != PACK_NONE;
}

static bool move_build(const pack *from, const pack *to, hero_build *build)
{
    const hero_build old = *build;
    build->given_stats = 0;
    FOR_EACH_IN (stat, old.given_stats) {
        creature_stat moved = pack_find_stat(to, from->rules.stats[stat].name);
        if (moved == STAT_NONE)
            return false;
        build->given_stats |= 1U << moved;
        build->stats[moved] = old.stats[stat];
    }
    for (int at = 0; at < old.spell_count; at++) {
        build->spells[at] = pack_find(to, PACK_SPELLS, from->spells[old.spells[at]].name);
        if (build->spells[at] == PACK_NONE)
            return false;
    }
    return true;
}

static bool move_hero(const pack *from, const pack *to, hero *who)
{
    who->creature = pack_find(to, PACK_CREATURES, from->creatures[who->creature].name);
    if (who->creature == PACK_NONE || !to->creatures[who->creature].playable ||
        !move_build(from, to, &who->build))
        return false;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        pack_index *item = &who->equipment[slot];
        if (*item == PACK_NONE)
            continue;
        equipment_slot old_slot = from->items[*item].slot;
        if (!move_item(from, to, item) || to->items[*item].slot != old_slot)
            return false;
    }
    int32_t tier = stacks_tier_at(&to->creatures[who->creature], who->level);
    who->dice.stacks = (int32_t)lesser(who->dice.stacks, stacks_cap(&to->dice, tier));
    return true;
}

bool party_move_to_pack(party *party, const pack *pack)
{
    struct party moved = *party;
    moved.pack = pack;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (hero_at(party, seat) && !move_hero(party->pack, pack, &moved.heroes[seat]))
            return false;
    for (int at = 0; at < moved.bag.kinds; at++)
        if (!move_item(party->pack, pack, &moved.bag.entries[at].item))
            return false;
    /* A weapon may need both hands in the new pack. */
    for (hero *who = moved.heroes; who < moved.heroes + PARTY_SEATS; who++)
        if (wields_two_handed(pack, who) && !take_off(party->pack, who, SLOT_OFFHAND, &moved.bag))
            return false;
    *party = moved;
    return true;
}
