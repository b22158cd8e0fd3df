/* record.h has the shared parts.
 *
 * battle:      the seed's 32 bytes, the stream's position, powerlevel, optional encounter, round,
 *              actions, open, once_more_count, outcome, BATTLE_ flags, bag,
 *              if SETTLED: xp, for each of the four seats: from, to; the loot as a bag; money;
 *              built_seats, the build of each of those,
 *              participant_count, the participants, foe_hp, foe_damage, reward_bonus,
 *              chain_set, and if that is not empty: chain_starter, just_passed;
 *              actions_left, turns_left, the queue; on a timeline, each participant's gauge */
#include "common/combat/save/record.h"
#include "common/combat/turn/order.h"
#include "common/combat/turn/sides.h"

enum {
    BATTLE_WAITING = 1,
    BATTLE_TURN_STARTED = 2,
    BATTLE_SETTLED = 4,
    BATTLE_FLAGS = 7,
    V1_BATTLE_HAS_BLOCKS = 8
};

static void put_rewards(buffer *out, const battle_rewards *rewards)
{
    binary_put_int(out, rewards->xp);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        binary_put_int(out, rewards->levels[seat].from);
        binary_put_int(out, rewards->levels[seat].to);
    }
    record_put_bag(out, &rewards->loot);
    binary_put_int(out, rewards->money);
}

static void put_order(buffer *out, const battle *battle)
{
    binary_put_int(out, battle->actions_left);
    binary_put_int(out, battle->turns_left);
    for (int at = 0; at < battle->turns_left; at++)
        binary_put_int(out, battle->queue[at]);
    for (int index = 0;
         battle->pack->rules.order == ORDER_TIMELINE && index < battle->participant_count; index++)
        binary_put_int(out, battle->gauges[index]);
}

void save_battle(buffer *out, const battle *battle)
{
    buffer_add(out, battle->rng.seed, sizeof battle->rng.seed);
    char *at = binary_format_int(record_begin(out, 9), (int64_t)battle->rng.position);
    at = binary_format_int(at, battle->powerlevel);
    at = record_put_index(at, battle->encounter);
    at = binary_format_int(at, battle->round);
    at = binary_format_int(at, battle->actions);
    at = binary_format_int(at, battle->open);
    at = binary_format_int(at, battle->once_more_count);
    at = binary_format_int(at, battle->outcome);
    at = binary_format_int(at, battle->waiting * BATTLE_WAITING |
                                   battle->turn_started * BATTLE_TURN_STARTED |
                                   battle->settled * BATTLE_SETTLED);
    record_end(out, at);
    record_put_bag(out, &battle->bag);
    if (battle->settled)
        put_rewards(out, &battle->rewards);
    binary_put_int(out, battle->built_seats);
    FOR_EACH_IN (seat, battle->built_seats)
        record_put_build(out, &battle->builds[seat]);
    binary_put_int(out, battle->participant_count);
    for (int index = 0; index < battle->participant_count; index++)
        record_put_participant(out, battle->pack, &battle->participants[index]);
    binary_put_int(out, battle->foe_hp);
    binary_put_int(out, battle->foe_damage);
    binary_put_int(out, battle->reward_bonus);
    binary_put_int(out, battle->chain_set);
    if (battle->chain_set) {
        binary_put_int(out, battle->chain_starter);
        binary_put_int(out, battle->just_passed);
    }
    put_order(out, battle);
}

void record_get_stakes(binary_reader *in, battle *battle)
{
    battle->foe_hp = record_get(in, 0, COMBAT_MAX_AMOUNT);
    battle->foe_damage = record_get(in, 0, COMBAT_MAX_AMOUNT);
    battle->reward_bonus = record_get(in, -COMBAT_MAX_AMOUNT, COMBAT_MAX_AMOUNT);
}

void record_get_chain(binary_reader *in, battle *battle)
{
    battle->chain_set = (participant_set)record_get(in, 0, (1 << battle->participant_count) - 1);
    if (!battle->chain_set)
        return;
    battle->chain_starter = (int8_t)record_get(in, 0, battle->participant_count - 1);
    battle->just_passed = record_get(in, 0, 1);
    if (record_require(in, count_in(battle->chain_set) <= PARTY_SEATS &&
                               battle->open < battle->participant_count))
        battle->participants[battle->open].baton_passes =
            (uint8_t)(count_in(battle->chain_set) - 1);
}

static void get_order(binary_reader *in, battle *battle)
{
    turn_order order = battle->pack->rules.order;
    battle->actions_left = (uint8_t)record_get(in, 0, COMBAT_MAX_ONCE_MORE);
    battle->turns_left =
        (uint8_t)record_get(in, 0, order == ORDER_FIXED ? 0 : battle->participant_count - 1);
    for (int at = 0; at < battle->turns_left; at++)
        battle->queue[at] = (int8_t)record_get(in, 0, battle->participant_count - 1);
    for (int index = 0; order == ORDER_TIMELINE && index < battle->participant_count; index++)
        battle->gauges[index] = binary_get_int(in, 0, 2 * GAUGE_FULL);
}

static void get_rewards(binary_reader *in, int version, const pack *pack, battle_rewards *rewards)
{
    *rewards = (battle_rewards){0};
    rewards->xp = record_get(in, 0, COMBAT_MAX_AMOUNT);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        level_gain *gain = &rewards->levels[seat];
        gain->from = record_get(in, 0, RECORD_MAX_LEVEL);
        gain->to = record_get(in, gain->from, RECORD_MAX_LEVEL);
    }
    record_get_bag(in, pack, &rewards->loot);
    if (version > 1)
        rewards->money = record_get(in, 0, COMBAT_MAX_AMOUNT);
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

bool restore_battle_of(binary_reader *in, int version, const pack *pack, battle *battle)
{
    if (!record_knows_version(in, version))
        return false;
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
    int32_t flags = record_get(in, 0, BATTLE_FLAGS | (version == 1 ? V1_BATTLE_HAS_BLOCKS : 0));
    battle->waiting = flags & BATTLE_WAITING;
    battle->turn_started = flags & BATTLE_TURN_STARTED;
    battle->settled = flags & BATTLE_SETTLED;
    record_get_bag(in, pack, &battle->bag);
    if (battle->settled)
        get_rewards(in, version, pack, &battle->rewards);
    if (version > 1)
        battle->built_seats = (uint8_t)record_get(in, 0, PARTY_ALL_SEATS);
    FOR_EACH_IN (seat, battle->built_seats)
        record_get_build(in, pack, &battle->builds[seat]);
    battle->participant_count = (uint8_t)record_get(in, 1, BATTLE_MAX_PARTICIPANTS);
    for (int index = 0; index < battle->participant_count; index++)
        record_get_participant(in, version, battle, &battle->participants[index]);
    if (flags & V1_BATTLE_HAS_BLOCKS)
        version_1_get_battle(in, battle);
    if (version > 1) {
        record_get_stakes(in, battle);
        record_get_chain(in, battle);
        get_order(in, battle);
    }
    sides_gather(battle);
    return record_require(in, seats_are_sound(battle) && turn_is_sound(battle));
}
