/* Version 1, a released format. record.h has the shared parts.
 *
 * battle:      the seed's 32 bytes, the stream's position, powerlevel, optional encounter, round,
 *              actions, open, once_more_count, outcome, BATTLE_ flags, bag,
 *              if SETTLED: xp, for each of the four seats: from, to; then the loot as a bag;
 *              participant_count, the participants, blocks
 * participant: creature, seat, letter (1 for A), level, hp, sp, stamina, out, HAS_ flags,
 *              if HAS_EQUIPMENT: equipment
 *              if HAS_AILMENT:   ailment, turns
 *              if HAS_BUILDUP:   the fresh types, the types above 0, the amount of each of those
 *              if HAS_DICE:      dice
 *              status_count, for each: effect, turns, uses x 2 + innate
 *              property_count, for each: property x 2 + innate, turns
 *              blocks
 *
 * Derived values and the two sides are worked out again, by the rules of the release that reads. */
#include "common/combat/save/record.h"
#include "common/combat/status/buildup.h"
#include "common/combat/status/passive.h"
#include "common/combat/turn/sides.h"

enum {
    BATTLE_WAITING = 1,
    BATTLE_TURN_STARTED = 2,
    BATTLE_SETTLED = 4,
    BATTLE_HAS_BLOCKS = 8,
    BATTLE_FLAGS = 15
};
enum {
    HAS_EQUIPMENT = 1,
    HAS_BUILDUP = 2,
    HAS_DICE = 4,
    HAS_AILMENT = 8,
    IS_DOWN = 16,
    IS_STEADY = 32,
    HAS_BLOCKS = 64,
    PARTICIPANT_FLAGS = 127
};
enum { ALL_ELEMENTS = (1 << ELEMENT_COUNT) - 1 };

static int flags_of(const participant *who)
{
    static const uint8_t no_buildup[ELEMENT_COUNT] = {0};
    const dice_state *dice = &who->dice;
    pack_index worn = PACK_NONE;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        worn &= who->equipment[slot];
    bool has_buildup = who->fresh_buildup || memcmp(who->buildup, no_buildup, ELEMENT_COUNT) != 0;
    bool has_dice = dice->ready_at_ms || dice->chain_until_ms || dice->stacks || dice->sevens ||
                    dice->rolls_used;
    return (worn != PACK_NONE) * HAS_EQUIPMENT | has_buildup * HAS_BUILDUP | has_dice * HAS_DICE |
           (who->ailment != PACK_NONE) * HAS_AILMENT | who->down * IS_DOWN |
           who->steady * IS_STEADY;
}

static char *put_buildup(char *at, const participant *who)
{
    element_set types = buildup_types(who);
    at = binary_format_int(at, who->fresh_buildup);
    at = binary_format_int(at, types);
    FOR_EACH_IN (type, types)
        at = binary_format_int(at, who->buildup[type]);
    return at;
}

static char *put_entries(char *at, const participant *who)
{
    at = binary_format_int(at, who->status_count);
    for (int place = 0; place < who->status_count; place++) {
        status_entry entry = who->statuses[place];
        at = binary_format_int(at, entry.effect);
        at = binary_format_int(at, entry.turns);
        at = binary_format_int(at, entry.uses * 2 + (entry.flags & ENTRY_INNATE));
    }
    at = binary_format_int(at, who->property_count);
    for (int place = 0; place < who->property_count; place++) {
        property_entry entry = who->properties[place];
        at = binary_format_int(at, entry.property * 2 + (entry.flags & ENTRY_INNATE));
        at = binary_format_int(at, entry.turns);
    }
    return at;
}

static void put_participant(buffer *out, const participant *who)
{
    enum { FIXED_NUMBERS = 9 + SLOT_COUNT + 2 + 2 + ELEMENT_COUNT + 5 + 2 };
    char *at = record_begin(out, FIXED_NUMBERS + 3 * (size_t)who->status_count +
                                     2 * (size_t)who->property_count);
    unsigned blocks = record_blocks_used(participant_blocks, who);
    int flags = flags_of(who) | (blocks ? HAS_BLOCKS : 0);
    at = binary_format_int(at, who->creature);
    at = binary_format_int(at, who->seat);
    at = binary_format_int(at, who->letter ? who->letter - 'A' + 1 : 0);
    at = binary_format_int(at, who->level);
    at = binary_format_int(at, who->hp);
    at = binary_format_int(at, who->sp);
    at = binary_format_int(at, who->stamina);
    at = binary_format_int(at, who->out);
    at = binary_format_int(at, flags);
    if (flags & HAS_EQUIPMENT)
        at = record_put_equipment(at, who->equipment);
    if (flags & HAS_AILMENT)
        at = binary_format_int(binary_format_int(at, who->ailment), who->ailment_turns);
    if (flags & HAS_BUILDUP)
        at = put_buildup(at, who);
    if (flags & HAS_DICE)
        at = record_put_dice(at, &who->dice);
    record_end(out, put_entries(at, who));
    record_put_blocks(out, participant_blocks, blocks, who);
}

static void put_rewards(buffer *out, const battle_rewards *rewards)
{
    binary_put_int(out, rewards->xp);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        binary_put_int(out, rewards->levels[seat].from);
        binary_put_int(out, rewards->levels[seat].to);
    }
    record_put_bag(out, &rewards->loot);
}

void save_battle(buffer *out, const battle *battle)
{
    unsigned blocks = record_blocks_used(battle_blocks, battle);
    buffer_add(out, battle->rng.seed, sizeof battle->rng.seed);
    char *at = binary_format_int(record_begin(out, 9), (int64_t)battle->rng.position);
    at = binary_format_int(at, battle->powerlevel);
    at = record_put_index(at, battle->encounter);
    at = binary_format_int(at, battle->round);
    at = binary_format_int(at, battle->actions);
    at = binary_format_int(at, battle->open);
    at = binary_format_int(at, battle->once_more_count);
    at = binary_format_int(at, battle->outcome);
    at = binary_format_int(
        at, battle->waiting * BATTLE_WAITING | battle->turn_started * BATTLE_TURN_STARTED |
                battle->settled * BATTLE_SETTLED | (blocks ? BATTLE_HAS_BLOCKS : 0));
    record_end(out, at);
    record_put_bag(out, &battle->bag);
    if (battle->settled)
        put_rewards(out, &battle->rewards);
    binary_put_int(out, battle->participant_count);
    for (int index = 0; index < battle->participant_count; index++)
        put_participant(out, &battle->participants[index]);
    record_put_blocks(out, battle_blocks, blocks, battle);
}

static int16_t get_turns(binary_reader *in)
{
    return (int16_t)record_get(in, PACK_PERMANENT, INT16_MAX);
}

static void get_buildup(binary_reader *in, participant *who)
{
    who->fresh_buildup = (element_set)record_get(in, 0, ALL_ELEMENTS);
    FOR_EACH_IN (type, record_get(in, 0, ALL_ELEMENTS))
        who->buildup[type] = (uint8_t)record_get(in, 1, BUILDUP_OVERLOAD - 1);
}

static void get_entries(binary_reader *in, const pack *pack, participant *who)
{
    for (int left = record_get(in, 0, PARTICIPANT_MAX_STATUSES); left > 0; left--) {
        status_entry entry = {.effect =
                                  (uint32_t)binary_get_int(in, 0, (int64_t)pack->effect_count - 1)};
        entry.turns = get_turns(in);
        int32_t packed = record_get(in, 0, UINT8_MAX * 2 + 1);
        entry.uses = (uint8_t)(packed / 2);
        entry.flags = packed & ENTRY_INNATE;
        if (!in->failed && record_require(in, pack->effects[entry.effect].list != LIST_NONE))
            status_append(pack, who, entry);
    }
    who->property_count = (uint8_t)record_get(in, 0, PARTICIPANT_MAX_PROPERTIES);
    for (int place = 0; place < who->property_count; place++) {
        int32_t packed = record_get(in, 0, (int32_t)pack->counts[PACK_PROPERTIES] * 2 - 1);
        who->properties[place].property = (pack_index)(packed / 2);
        who->properties[place].flags = packed & ENTRY_INNATE;
        who->properties[place].turns = get_turns(in);
    }
}

static void get_participant(binary_reader *in, const pack *pack, participant *who)
{
    memset(who, 0, sizeof *who);
    who->first_creature = who->creature = record_get_index(in, pack, PACK_CREATURES);
    who->seat = (int8_t)record_get(in, NOBODY, PARTY_SEATS - 1);
    who->in_party = has_seat(who);
    int32_t letter = record_get(in, 0, BATTLE_MAX_PARTICIPANTS);
    who->letter = (char)(letter ? 'A' + letter - 1 : 0);
    who->level = record_get(in, 0, RECORD_MAX_LEVEL);
    who->hp = record_get(in, 0, COMBAT_MAX_AMOUNT);
    who->sp = record_get(in, 0, COMBAT_MAX_AMOUNT);
    who->stamina = record_get(in, 0, COMBAT_MAX_AMOUNT);
    who->out = (out_reason)record_get(in, OUT_NOT, OUT_FLED);
    int32_t flags = record_get(in, 0, PARTICIPANT_FLAGS);
    who->down = flags & IS_DOWN;
    who->steady = flags & IS_STEADY;
    who->ailment = PACK_NONE;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        who->equipment[slot] = PACK_NONE;
    if (flags & HAS_EQUIPMENT)
        record_get_equipment(in, pack, who->equipment);
    if (flags & HAS_AILMENT) {
        who->ailment = record_get_index(in, pack, PACK_AILMENTS);
        who->ailment_turns = get_turns(in);
    }
    if (flags & HAS_BUILDUP)
        get_buildup(in, who);
    if (flags & HAS_DICE)
        record_get_dice(in, &who->dice);
    get_entries(in, pack, who);
    if (flags & HAS_BLOCKS)
        record_get_blocks(in, pack, participant_blocks, who);
    if (!record_require(in, (who->hp == 0) == (who->out == OUT_ELIMINATED)))
        return;
    creature_learn_spells(pack, who);
    creature_derive(pack, who);
}

static void get_rewards(binary_reader *in, const pack *pack, battle_rewards *rewards)
{
    rewards->xp = record_get(in, 0, COMBAT_MAX_AMOUNT);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        level_gain *gain = &rewards->levels[seat];
        gain->from = record_get(in, 0, RECORD_MAX_LEVEL);
        gain->to = record_get(in, gain->from, (int32_t)greater(gain->from, HERO_MAX_LEVEL));
    }
    record_get_bag(in, pack, &rewards->loot);
}

static bool seats_are_sound(const battle *battle)
{
    unsigned seats = 0;
    for (int index = 0; index < battle->participant_count; index++) {
        const participant *who = &battle->participants[index];
        if (!has_seat(who))
            continue;
        if (has_bit(seats, who->seat))
            return false;
        seats |= 1U << who->seat;
    }
    return seats && count_in(battle->enemy_set) <= SIDE_MAX_FIGHTING &&
           count_in(battle->party_set) <= SIDE_MAX_FIGHTING;
}

/* What the turn loop takes for granted. */
static bool turn_is_sound(const battle *battle)
{
    if (battle->open >= battle->participant_count)
        return false;
    if (battle->outcome != OUTCOME_NONE)
        return !battle->waiting;
    if (battle->waiting && !(battle->turn_started && has_bit(heroes_in(battle), battle->open)))
        return false;
    return !battle->settled && heroes_in(battle) && battle->enemy_set &&
           has_bit(everyone_in(battle), battle->open);
}

bool restore_battle(binary_reader *in, const pack *pack, battle *battle)
{
    memset(battle, 0, offsetof(struct battle, participants));
    battle->pack = pack;
    binary_get_bytes(in, battle->rng.seed, sizeof battle->rng.seed);
    battle->rng.position = (uint64_t)binary_get_int(in, 0, INT64_MAX);
    battle->powerlevel = record_get(in, -1, INT32_MAX);
    battle->encounter = record_get_optional(in, pack, PACK_ENCOUNTERS);
    battle->round = record_get(in, 1, (int32_t)greater(1, pack->max_rounds));
    battle->actions = (uint32_t)binary_get_int(in, 0, UINT32_MAX);
    battle->open = (int8_t)record_get(in, 0, BATTLE_MAX_PARTICIPANTS - 1);
    battle->once_more_count = (uint8_t)record_get(in, 0, COMBAT_MAX_ONCE_MORE);
    battle->outcome = (battle_outcome)record_get(in, OUTCOME_NONE, OUTCOME_DRAW);
    int32_t flags = record_get(in, 0, BATTLE_FLAGS);
    battle->waiting = flags & BATTLE_WAITING;
    battle->turn_started = flags & BATTLE_TURN_STARTED;
    battle->settled = flags & BATTLE_SETTLED;
    record_get_bag(in, pack, &battle->bag);
    if (battle->settled)
        get_rewards(in, pack, &battle->rewards);
    battle->participant_count = (uint8_t)record_get(in, 1, BATTLE_MAX_PARTICIPANTS);
    for (int index = 0; index < battle->participant_count; index++)
        get_participant(in, pack, &battle->participants[index]);
    if (flags & BATTLE_HAS_BLOCKS)
        record_get_blocks(in, pack, battle_blocks, battle);
    sides_gather(battle);
    return record_require(in, seats_are_sound(battle) && turn_is_sound(battle));
}
