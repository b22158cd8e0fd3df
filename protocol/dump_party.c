#include "common/combat/arithmetic.h"
#include "common/text/json_write.h"
#include "protocol/dump_parts.h"

void write_equipment(buffer *out, const pack *pack, const pack_index equipment[SLOT_COUNT])
{
    json_object(out, "equipment");
    for (equipment_slot slot = 0; slot < SLOT_COUNT; slot++)
        if (equipment[slot] != PACK_NONE)
            json_string(out, slot_name(slot), pack->items[equipment[slot]].name);
    json_end_object(out);
}

static void begin_bag_entry(buffer *out, const pack *pack, const bag_entry *entry)
{
    json_object(out, NULL);
    json_string(out, "item", pack->items[entry->item].name);
    json_int(out, "count", entry->count);
}

typedef struct bag_entry_source {
    pack_source in;
    size_t description_characters;
    bag_entry entry;
} bag_entry_source;

static void write_bag_entry(buffer *out, const void *bytes)
{
    const bag_entry_source *source = bytes;
    const item_def *item = &source->in.pack->items[source->entry.item];
    begin_bag_entry(out, source->in.pack, &source->entry);
    json_word(out, "slot", slot_name(item->slot));
    write_description(out, item->description, source->description_characters);
    json_end_object(out);
}

void write_bag(buffer *out, const pack *pack, const bag *bag, const dump_detail *detail)
{
    MEMO_SOURCE(bag_entry_source, source);
    source.in = source_of_pack(pack);
    source.description_characters = detail->description_characters;
    json_list(out, "bag");
    for (int i = 0; i < bag->kinds && i < detail->items; i++) {
        source.entry = bag->entries[i];
        memo_write(detail->memo, out, write_bag_entry, &source, sizeof source);
    }
    json_end_list(out);
}

void write_item_counts(buffer *out, const char *key, const pack *pack, const bag *bag)
{
    json_list(out, key);
    for (int i = 0; i < bag->kinds; i++) {
        begin_bag_entry(out, pack, &bag->entries[i]);
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_level_up(buffer *out, const battle *battle, const seat_names *names, int index)
{
    const participant *who = &battle->participants[index];
    const creature_def *creature = &battle->pack->creatures[who->first_creature];
    level_gain gain = battle->rewards.levels[who->seat];
    json_object(out, NULL);
    json_int(out, "seat", who->seat);
    json_string(out, "name", names->of[who->seat]);
    json_int(out, "from", gain.from);
    json_int(out, "to", gain.to);
    json_list(out, "spells");
    bool has_own_spells =
        has_bit(battle->built_seats, who->seat) && battle->builds[who->seat].has_spells;
    for (int i = 0; i < creature->spell_count && !has_own_spells; i++) {
        const known_spell *known = &creature->spells[i];
        if (known->level > gain.from && known->level <= gain.to)
            json_string(out, NULL, battle->pack->spells[known->spell].name);
    }
    json_end_list(out);
    int32_t tier = dice_tier_at(creature, gain.to);
    json_int(out, "dicetier", tier > dice_tier_at(creature, gain.from) ? tier : -1);
    json_end_object(out);
}

void write_rewards(buffer *out, const battle *battle, const seat_names *names)
{
    json_object(out, "rewards");
    json_int(out, "xp", battle->rewards.xp);
    json_int(out, "money", battle->rewards.money);
    write_item_counts(out, "loot", battle->pack, &battle->rewards.loot);
    json_list(out, "levelups");
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        int index = combat_find_seat(battle, seat);
        if (index != NOBODY && battle->rewards.levels[seat].to > battle->rewards.levels[seat].from)
            write_level_up(out, battle, names, index);
    }
    json_end_list(out);
    json_end_object(out);
}
