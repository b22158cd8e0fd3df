#include <assert.h>
#include <isa-l/crc64.h>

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

void write_participant_set(buffer *out, const char *key, participant_set set)
{
    json_key(out, key); /* as one value, which a patch replaces whole */
    buffer_add_char(out, '[');
    FOR_EACH_IN (index, set) {
        if (index >= 10)
            buffer_add_char(out, (char)('0' + index / 10));
        buffer_add(out, (const char[]){(char)('0' + index % 10), ','}, 2);
    }
    out->length -= set != 0;
    buffer_add(out, "],", 2);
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

static void write_status_list(buffer *out, const pack *pack, const participant *who,
                              status_list_kind list, const dump_detail *detail)
{
    for (int i = 0; i < who->status_count && i < detail->statuses; i++) {
        const status_entry *entry = &who->statuses[i];
        const effect_def *effect = &pack->effects[entry->effect];
        if (effect->list == list)
            write_entry(out, effect->status.name, entry->turns, entry->uses, 1);
    }
}

static void write_status_lists(buffer *out, const pack *pack, const participant *who,
                               const dump_detail *detail)
{
    json_list(out, "attackstatus");
    write_status_list(out, pack, who, LIST_ATTACK, detail);
    json_end_list(out);
    json_list(out, "defendstatus");
    write_status_list(out, pack, who, LIST_DEFENSE, detail);
    json_end_list(out);
    json_list(out, "dodgestatus");
    write_status_list(out, pack, who, LIST_HIT, detail);
    json_end_list(out);
    json_list(out, "turnstatus");
    write_status_list(out, pack, who, LIST_TURN, detail);
    if (who->ailment != PACK_NONE)
        write_entry(out, pack->ailments[who->ailment].name, who->ailment_turns, 0, 1);
    json_end_list(out);
    json_list(out, "properties");
    for (int i = 0; i < who->property_count && i < detail->statuses; i++)
        write_entry(out, pack->properties[who->properties[i].property].name,
                    who->properties[i].turns, 0, 1 + who->properties[i].extra_stacks);
    json_end_list(out);
}

static void write_derived_values(buffer *out, const pack *pack, const derived_values *values)
{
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

static void write_condition(buffer *out, const pack *pack, const participant *who)
{
    json_int(out, "hp", who->hp);
    json_int(out, "maxhp", who->values.max_hp);
    json_int(out, "sp", who->sp);
    json_int(out, "maxsp", who->values.max_sp);
    json_int(out, "stamina", who->stamina);
    json_int(out, "maxstamina", who->values.max_stamina);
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

/* All that a participant's text follows from. The text is written from this alone, and is reused
 * while these bytes stay the same, so a field cannot go stale. Keep pointers out of it. */
typedef struct participant_source {
    uint8_t pack_hash[PACK_HASH_BYTES];
    participant who;
    char name[PLAYER_NAME_SIZE + PACK_MAX_NAME_BYTES];
    bool has_dice;
    dice_view dice;
    dump_detail detail;
} participant_source;

static void gather_source(participant_source *source, buffer *scratch, const battle *battle,
                          const seat_names *names, int index, int64_t now_ms,
                          const dump_detail *detail)
{
    memset(source, 0, sizeof *source);
    memcpy(source->pack_hash, battle->pack->hash, PACK_HASH_BYTES);
    source->who = battle->participants[index];
    size_t start = scratch->length;
    add_participant_name(scratch, battle, names, index);
    assert(scratch->length - start < sizeof source->name);
    memcpy(source->name, scratch->data + start, scratch->length - start);
    scratch->length = start;
    source->has_dice = dice_view_of_participant(battle, index, now_ms, &source->dice);
    source->detail = *detail;
}

static void write_source(buffer *out, const pack *pack, const participant_source *source)
{
    const participant *who = &source->who;
    json_string(out, "name", source->name);
    json_string(out, "creature", pack->creatures[who->creature].name);
    json_int(out, "seat", who->seat);
    if (who->summoned)
        json_word(out, "side", who->in_party ? "party" : "enemy");
    json_int(out, "level", who->level);
    write_condition(out, pack, who);
    write_derived_values(out, pack, &who->values);
    write_status_lists(out, pack, who, &source->detail);
    if (source->has_dice)
        write_dice(out, &source->dice);
}

void write_participant_members(buffer *out, const battle *battle, const seat_names *names,
                               int index, int64_t now_ms, const dump_detail *detail)
{
    participant_source source;
    gather_source(&source, out, battle, names, index, now_ms, detail);
    write_source(out, battle->pack, &source);
}

void write_participant(buffer *out, const battle *battle, const seat_names *names, int index,
                       int64_t now_ms, const dump_detail *detail)
{
    participant_source source;
    gather_source(&source, out, battle, names, index, now_ms, detail);
    if (out->outline &&
        json_repeat_item(out, crc64_ecma_refl(0, (const unsigned char *)&source, sizeof source)))
        return;
    json_object(out, NULL);
    write_source(out, battle->pack, &source);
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
