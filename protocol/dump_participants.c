#include "common/combat/party/creature.h"
#include "common/text/json_write.h"
#include "protocol/dump_parts.h"
#include "protocol/words.h"

void write_dice(buffer *out, const dice_view *dice)
{
    json_object(out, "dice");
    json_int(out, "tier", dice->tier);
    json_int(out, "stacks", dice->stacks);
    json_int(out, "max", dice->max_stacks);
    json_int(out, "sevens", dice->sevens);
    json_int(out, "rolls", dice->rolls_left);
    json_milli(out, "critbonus", dice->crit_bonus);
    json_int(out, "readyat", dice->ready_at_ms);
    json_word(out, "advice", advice_words[dice->advice]);
    json_end_object(out);
}

void add_participant_set(buffer *out, participant_set set)
{
    char *at = buffer_reserve(out, sizeof "[]," + BATTLE_MAX_PARTICIPANTS * sizeof "15");
    *at++ = '[';
    FOR_EACH_IN (index, set) {
        if (index >= 10)
            *at++ = (char)('0' + index / 10);
        *at++ = (char)('0' + index % 10);
        *at++ = ',';
    }
    at -= set != 0;
    *at = ']';
    json_end_with(out, at + 1, ',');
}

static void write_entry(buffer *out, const char *name, int turns, int uses, int stacks)
{
    json_object(out, NULL);
    json_string(out, "name", name);
    json_int(out, "turns", turns);
    if (uses)
        json_int(out, "uses", uses);
    if (stacks > 1)
        json_int(out, "stacks", stacks);
    json_end_object(out);
}

static void write_statuses(buffer *out, const pack *pack, const participant *who,
                           status_list_kind list, const dump_detail *detail)
{
    for (int i = 0; i < who->status_count && i < detail->statuses; i++) {
        const status_entry *entry = &who->statuses[i];
        const effect_def *effect = &pack->effects[entry->effect];
        if (effect->list == list)
            write_entry(out, effect->status.name, entry->turns, entry->uses, 1);
    }
    if (list == LIST_TURN && who->ailment != PACK_NONE)
        write_entry(out, pack->ailments[who->ailment].name, who->ailment_turns, 0, 1);
}

ALWAYS_INLINE void write_status_list(buffer *out, const char *key, const pack *pack,
                                     const participant *who, status_list_kind list,
                                     const dump_detail *detail)
{
    if (!who->lists[list] && (list != LIST_TURN || who->ailment == PACK_NONE)) {
        json_raw(out, key, "[]", 2); /* the usual case, for half the work */
        return;
    }
    json_list(out, key);
    write_statuses(out, pack, who, list, detail);
    json_end_list(out);
}

static void write_status_lists(buffer *out, const pack *pack, const participant *who,
                               const dump_detail *detail)
{
    write_status_list(out, "attackstatus", pack, who, LIST_ATTACK, detail);
    write_status_list(out, "defendstatus", pack, who, LIST_DEFENSE, detail);
    write_status_list(out, "dodgestatus", pack, who, LIST_HIT, detail);
    write_status_list(out, "turnstatus", pack, who, LIST_TURN, detail);
    json_list(out, "properties");
    for (int i = 0; i < who->property_count && i < detail->statuses; i++)
        write_entry(out, pack->properties[who->properties[i].property].name,
                    who->properties[i].turns, 0, 1 + who->properties[i].extra_stacks);
    json_end_list(out);
}

/* What a participant is, as opposed to how it fares. */
typedef struct profile_source {
    pack_source in;
    derived_values values;
    int32_t level;
    pack_index creature;
    int8_t seat;
} profile_source;

static void write_profile(buffer *out, const void *bytes)
{
    const profile_source *source = bytes;
    const pack *pack = source->in.pack;
    const derived_values *values = &source->values;
    json_string(out, "creature", pack->creatures[source->creature].name);
    json_int(out, "seat", source->seat);
    json_int(out, "level", source->level);
    json_int(out, "maxhp", values->max_hp);
    json_int(out, "maxsp", values->max_sp);
    json_int(out, "maxstamina", values->max_stamina);
    json_object(out, "stats");
    for (creature_stat stat = 0; stat < pack->rules.stat_count; stat++)
        json_milli(out, stat_name(pack, stat), values->stats[stat]);
    json_end_object(out);
    json_milli(out, "crit", values->crit);
    json_milli(out, "dodge", values->dodge);
    json_milli(out, "block", values->block);
    json_milli(out, "magicresist", values->magic_resist);
    json_object(out, "resistances");
    for (element type = 0; type < pack->rules.element_count; type++)
        if (values->resistances[type] != 100)
            json_int(out, element_name(pack, type), values->resistances[type]);
    json_end_object(out);
}

static void add_profile(buffer *out, const pack *pack, const participant *who, memo *memo)
{
    MEMO_SOURCE(profile_source, source);
    source.in = source_of_pack(pack);
    source.values = who->values;
    source.level = who->level;
    source.creature = who->creature;
    source.seat = who->seat;
    memo_write(memo, out, write_profile, &source, sizeof source);
}

static void write_condition(buffer *out, const pack *pack, const participant *who)
{
    json_int(out, "hp", who->hp);
    json_int(out, "sp", who->sp);
    json_int(out, "stamina", who->stamina);
    json_string(out, "status", who->ailment == PACK_NONE ? "" : pack->ailments[who->ailment].name);
    json_bool(out, "down", who->down);
    if (who->steady)
        json_bool(out, "steady", true);
    if (who->guarding)
        json_bool(out, "guarding", true);
    if (who->baton_passes)
        json_milli(out, "baton", baton_bonus_of(pack, who));
    json_word(out, "out", out_words[who->out]);
    json_object(out, "buildup");
    for (element type = 0; type < pack->rules.element_count; type++)
        if (who->buildup[type])
            json_int(out, element_name(pack, type), who->buildup[type]);
    json_end_object(out);
}

void write_participant_members(buffer *out, const battle *battle, const seat_names *names,
                               int index, int64_t now_ms, const dump_detail *detail)
{
    const participant *who = &battle->participants[index];
    size_t name = json_begin_plain_text(out, "name");
    add_participant_name(out, battle, names, index);
    json_end_plain_text(out, name);
    add_profile(out, battle->pack, who, detail->memo);
    if (who->summoned)
        json_word(out, "side", who->in_party ? "party" : "enemy");
    write_condition(out, battle->pack, who);
    write_status_lists(out, battle->pack, who, detail);
    dice_view dice;
    if (dice_view_of_participant(battle, index, now_ms, &dice))
        write_dice(out, &dice);
}

void write_participant(buffer *out, const battle *battle, const seat_names *names, int index,
                       int64_t now_ms, const dump_detail *detail)
{
    json_object(out, NULL);
    write_participant_members(out, battle, names, index, now_ms, detail);
    json_end_object(out);
}

void write_participants(buffer *out, const battle *battle, const seat_names *names, int64_t now_ms,
                        const dump_detail *detail)
{
    json_list(out, "participants");
    for (int index = 0; index < battle->participant_count; index++)
        write_participant(out, battle, names, index, now_ms, detail);
    json_end_list(out);
}
