/* record.h has the shared parts.
 *
 * participant: creature, seat, letter (1 for A), level, hp, sp, stamina, out, flags,
 *              if HAS_EQUIPMENT: equipment
 *              if HAS_AILMENT:   ailment, turns
 *              if HAS_BUILDUP:   the fresh types, the types above 0, the amount of each of those
 *              if HAS_DICE:      dice
 *              status_count, for each: effect, turns, uses x 2 + innate
 *              property_count, for each: property x 2 + innate, turns, extra stacks
 *              first_creature, summoned, in_party, hp_factor, damage_factor, guarding
 *              the count of cooldowns, for each: spell, turns
 *              the count of memories, for each: key, value
 *
 * Derived values are worked out again, by the rules of the release that reads. */
#include "common/combat/choice/cooldown.h"
#include "common/combat/party/creature.h"
#include "common/combat/save/record.h"
#include "common/combat/status/buildup.h"
#include "common/combat/status/passive.h"

enum {
    HAS_EQUIPMENT = 1,
    HAS_BUILDUP = 2,
    HAS_DICE = 4,
    HAS_AILMENT = 8,
    IS_DOWN = 16,
    IS_STEADY = 32,
    PARTICIPANT_FLAGS = 63,
    V1_PARTICIPANT_HAS_BLOCKS = 64
};

static int flags_of(const participant *who)
{
    static const uint8_t no_buildup[PACK_MAX_ELEMENTS] = {0};
    const dice_state *dice = &who->dice;
    pack_index worn = PACK_NONE;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        worn &= who->equipment[slot];
    bool has_buildup =
        who->fresh_buildup || memcmp(who->buildup, no_buildup, PACK_MAX_ELEMENTS) != 0;
    bool has_dice = dice->ready_at_ms || dice->chain_until_ms || dice->stacks || dice->sevens ||
                    dice->rolls_used;
    return (worn != PACK_NONE) * HAS_EQUIPMENT | has_buildup * HAS_BUILDUP | has_dice * HAS_DICE |
           (who->ailment != PACK_NONE) * HAS_AILMENT | who->down * IS_DOWN |
           who->steady * IS_STEADY;
}

static char *put_buildup(char *at, const pack *pack, const participant *who)
{
    element_set types = buildup_types(pack, who);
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
        at = binary_format_int(at, entry.extra_stacks);
    }
    return at;
}

static char *put_cooldowns_and_memory(char *at, const participant *who)
{
    at = binary_format_int(at, who->cooldowns.count);
    for (int place = 0; place < who->cooldowns.count; place++) {
        at = binary_format_int(at, who->cooldowns.spells[place]);
        at = binary_format_int(at, who->cooldowns.turns[place]);
    }
    at = binary_format_int(at, who->memory.count);
    for (int place = 0; place < who->memory.count; place++) {
        at = binary_format_int(at, (int64_t)who->memory.keys[place]);
        at = binary_format_int(at, who->memory.values[place]);
    }
    return at;
}

void record_put_participant(buffer *out, const pack *pack, const participant *who)
{
    enum { FIXED_NUMBERS = 9 + SLOT_COUNT + 2 + 2 + PACK_MAX_ELEMENTS + 5 + 2 + 8 };
    char *at =
        record_begin(out, FIXED_NUMBERS + 3 * (size_t)(who->status_count + who->property_count) +
                              2 * (size_t)(who->cooldowns.count + who->memory.count));
    int flags = flags_of(who);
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
        at = put_buildup(at, pack, who);
    if (flags & HAS_DICE)
        at = record_put_dice(at, &who->dice);
    at = put_entries(at, who);
    at = binary_format_int(at, who->first_creature);
    at = binary_format_int(at, who->summoned);
    at = binary_format_int(at, who->in_party);
    at = binary_format_int(at, who->hp_factor);
    at = binary_format_int(at, who->damage_factor);
    at = binary_format_int(at, who->guarding);
    record_end(out, put_cooldowns_and_memory(at, who));
}

static int16_t get_turns(binary_reader *in)
{
    return (int16_t)record_get(in, PACK_PERMANENT, INT16_MAX);
}

static void get_buildup(binary_reader *in, const pack *pack, participant *who)
{
    int32_t all = (1 << pack->rules.element_count) - 1;
    who->fresh_buildup = (element_set)record_get(in, 0, all);
    FOR_EACH_IN (type, record_get(in, 0, all))
        who->buildup[type] = (uint8_t)record_get(in, 1, BUILDUP_OVERLOAD - 1);
}

static void get_entries(binary_reader *in, int version, const pack *pack, participant *who)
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
        if (version > 1 && !in->failed)
            who->properties[place].extra_stacks =
                (uint8_t)record_get(in, 0, pack->properties[packed / 2].max_stacks - 1);
    }
}

void record_get_origin(binary_reader *in, const pack *pack, participant *who)
{
    who->first_creature = record_get_index(in, pack, PACK_CREATURES);
    who->summoned = record_get(in, 0, who->seat == NOBODY);
    who->in_party = record_get(in, who->in_party, who->in_party || who->summoned);
}

void record_get_scale(binary_reader *in, participant *who)
{
    who->hp_factor = record_get(in, 0, COMBAT_MAX_AMOUNT);
    who->damage_factor = record_get(in, 0, COMBAT_MAX_AMOUNT);
}

static void get_cooldowns(binary_reader *in, const pack *pack, participant *who)
{
    for (int left = record_get(in, 0, PARTICIPANT_MAX_COOLDOWNS); left > 0; left--) {
        pack_index spell = record_get_index(in, pack, PACK_SPELLS);
        cooldown_start(who, spell, (uint8_t)record_get(in, 1, UINT8_MAX));
    }
}

void record_get_memory(binary_reader *in, participant *who)
{
    who->memory.count = (uint8_t)record_get(in, 0, PARTICIPANT_MAX_MEMORIES);
    for (int at = 0; at < who->memory.count; at++) {
        who->memory.keys[at] = (uint64_t)binary_get_int(in, INT64_MIN, INT64_MAX);
        who->memory.values[at] = record_get(in, INT32_MIN, INT32_MAX);
    }
}

void record_get_participant(binary_reader *in, int version, const battle *battle, participant *who)
{
    const pack *pack = battle->pack;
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
    int32_t flags =
        record_get(in, 0, PARTICIPANT_FLAGS | (version == 1 ? V1_PARTICIPANT_HAS_BLOCKS : 0));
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
        get_buildup(in, pack, who);
    if (flags & HAS_DICE)
        record_get_dice(in, &who->dice);
    get_entries(in, version, pack, who);
    if (flags & V1_PARTICIPANT_HAS_BLOCKS)
        version_1_get_participant(in, pack, who);
    if (version > 1) {
        record_get_origin(in, pack, who);
        record_get_scale(in, who);
        who->guarding = record_get(in, 0, 1);
        get_cooldowns(in, pack, who);
        record_get_memory(in, who);
    }
    if (!record_require(in, (who->hp == 0) == (who->out == OUT_ELIMINATED)))
        return;
    creature_derive(battle, who);
}
