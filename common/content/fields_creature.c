/* Creatures and the encounters that they make up. */
#include <stdio.h>

#include "common/content/loader.h"

enum { MAX_INVENTORY = 32, MAX_GROWTH = 64, MAX_HELD_PROPERTIES = 32 };
enum { ABSENT = -1 };

static const field known_spell_fields[] = {
    {"name", "id", REFERENCE(PACK_SPELLS), .required = true, AT(known_spell, spell)},
    {"weight", WEIGHT, AT(known_spell, weight)},
    {"level", WHOLE(0, MAX_LEVEL), AT(known_spell, level)},
    {"rating", WHOLE(1, 100), AT(known_spell, rating)},
    {"when", FORMULA(SEES_CASTER), AT(known_spell, when)},
};
static const field_table known_spell_table = {"knownSpell", FIELDS(known_spell_fields),
                                              .shorthand = true, .written_short = true};

static const field loot_fields[] = {
    {"item", REFERENCE(PACK_ITEMS), .required = true, AT(loot_drop, item)},
    {"chance", CHANCE, .fallback = 100, AT(loot_drop, chance)},
};
static const field_table loot_table = {"loot", FIELDS(loot_fields), .shorthand = true};

static const char *const ai_names[] = {[AI_RANDOM] = "random", [AI_TACTICIAN] = "tactician"};
static const choices ai_choices = {CHOICES(ai_names)};

#define OWN(member) AT(creature_def, member)
#define OWN_ITEMS(member, item) ITEMS_AT(creature_def, member, item)

static const field creature_fields[] = {
    ENTRY_FIELDS(creature_def),
    {"size", .type = VALUE_LABEL},
    {"creatureType", .type = VALUE_LABEL},
    {"playable", BOOLEAN, OWN(playable)},
    {"level", WHOLE(0, MAX_LEVEL), .fallback = 1, OWN(level)},
    {"maxHp", WHOLE(1, MAX_AMOUNT), .sees = SEES_LEVEL, .fallback = ABSENT, OWN(max_hp)},
    {"baseHp", AMOUNT, OWN(base_hp)},
    {"hpDice", WHOLE(0, 100000), OWN(hp_dice)},
    {"maxMana", AMOUNT, .sees = SEES_LEVEL, .fallback = ABSENT, OWN(max_sp)},
    {"baseMaxMana", AMOUNT, .fallback = 100, OWN(base_max_sp)},
    {"maxStamina", AMOUNT, .sees = SEES_LEVEL, .fallback = ABSENT, OWN(max_stamina)},
    {"baseMaxStamina", AMOUNT, .fallback = 100, OWN(base_max_stamina)},
    {"currentHp", AMOUNT, .fallback = ABSENT, OWN(current_hp)},
    {"currentMana", AMOUNT, .fallback = ABSENT, OWN(current_sp)},
    {"currentStamina", AMOUNT, .fallback = ABSENT, OWN(current_stamina)},
    {"stats", .type = VALUE_STAT, .max = MAX_STAT, .sees = SEES_LEVEL, MAP_BY(stat_choices),
     OWN_ITEMS(stats, quantity)},
    {"resistances", WHOLE(-MAX_RESISTANCE, MAX_RESISTANCE), .fallback = 100,
     MAP_BY(element_choices), OWN_ITEMS(resistances, int32_t)},
    {"resBuildUp", BUILDUP},
    {"baseCrit", CHANCE, OWN(crit)},
    {"baseDodge", CHANCE, OWN(dodge)},
    {"baseBlock", CHANCE, OWN(block)},
    {"baseMagicResist", CHANCE, OWN(magic_resist)},
    {"accuracy", CHANCE, OWN(accuracy)},
    {"magicAccuracy", CHANCE, OWN(magic_accuracy)},
    {"baseHpRegen", SIGNED_AMOUNT, OWN(hp_regen)},
    {"baseManaRegen", SIGNED_AMOUNT, OWN(sp_regen)},
    {"baseStaminaRegen", SIGNED_AMOUNT, OWN(stamina_regen)},
    {"properties", REFERENCES(PACK_PROPERTIES, PACK_MAX_PROPERTIES, creature_def, properties)},
    {"helmet", REFERENCE(PACK_ITEMS), OWN(equipment[SLOT_HELMET])},
    {"armor", REFERENCE(PACK_ITEMS), OWN(equipment[SLOT_ARMOR])},
    {"legwear", REFERENCE(PACK_ITEMS), OWN(equipment[SLOT_LEGWEAR])},
    {"weapon", REFERENCE(PACK_ITEMS), OWN(equipment[SLOT_WEAPON])},
    {"offhand", REFERENCE(PACK_ITEMS), OWN(equipment[SLOT_OFFHAND])},
    {"defaultDamageType", ELEMENT, AT(entry_draft, attack_types.first)},
    {"attacks", ATTACKS(creature_def, attacks)},
    {"attackWeight", WEIGHT, OWN(attack_weight)},
    {"spells", RECORD(known_spell_table), LIST(PACK_MAX_SPELLS, creature_def, spell_count),
     OWN_ITEMS(spells, known_spell)},
    {"ai", CHOICE(ai_choices), OWN(ai)},
    {"growth", CHOICE(stat_choices), LIST(MAX_GROWTH, creature_def, growth_count),
     OWN_ITEMS(growth, creature_stat)},
    {"inventory", REFERENCES(PACK_ITEMS, MAX_INVENTORY, creature_def, inventory)},
    {"diceLevels", WHOLE(0, MAX_LEVEL), .shape = SHAPE_ARRAY, .most = PACK_DICE_TIERS,
     OWN_ITEMS(dice_levels, int32_t), .count_offset = offsetof(creature_def, dice_level_count)},
    {"enemyXp", WHOLE(0, MAX_REWARD), OWN(enemy_xp)},
    {"loot", RECORD(loot_table), LIST(PACK_MAX_LOOT, creature_def, loot_count),
     OWN_ITEMS(loot, loot_drop)},
    {"script", SCRIPT(creature_def)},
    {"money", WHOLE(0, MAX_REWARD), OWN(money)},
    {"xp", WHOLE(0, MAX_REWARD), .sees = SEES_LEVEL, .drops_zero = true, OWN(xp)},
    {"maxLevel", WHOLE(1, PACK_MAX_LEVEL), .fallback = ABSENT, OWN(max_level)},
    {"maxHpPercentage", FACTOR, OWN(max_hp_factor)},
    {"maxManaPercentage", FACTOR, OWN(max_sp_factor)},
    TRAIT_FIELDS(creature_def, traits),
};

static void prepare_creature(loader *loader, void *target)
{
    const pack_rules *rules = &loader->storage->pack.rules;
    for (creature_stat stat = 0; stat < rules->stat_count; stat++)
        ((creature_def *)target)->stats[stat].value = rules->stats[stat].usual;
}

static void check_slot(loader *loader, const record *record, equipment_slot slot, item_def *item)
{
    /* An item that names no slot goes where it is first worn. */
    if (item->type == ITEM_EQUIPMENT && item->slot == SLOT_NONE) {
        item->slot = slot;
        item->type = slot == SLOT_WEAPON ? ITEM_WEAPON : ITEM_EQUIPMENT;
    }
    if (item->slot == slot)
        return;
    char message[PACK_MAX_NAME_BYTES + 64];
    snprintf(message, sizeof message, "\"%s\" %s%s", item->name ? item->name : "",
             item->slot == SLOT_NONE ? "is a consumable, and cannot be worn" : "is for the slot ",
             slot_name(item->slot));
    record_error(loader, record, slot_name(slot), message);
}

static void check_equipment(loader *loader, const record *record, const pack_index *equipment)
{
    for (equipment_slot slot = 0; slot < SLOT_COUNT; slot++)
        if (equipment[slot] != PACK_NONE)
            check_slot(loader, record, slot, &loader->items[equipment[slot]]);
    if (equipment[SLOT_WEAPON] != PACK_NONE && equipment[SLOT_OFFHAND] != PACK_NONE &&
        loader->items[equipment[SLOT_WEAPON]].two_handed)
        record_warning(loader, record, "offhand", "ignored: the weapon is two-handed");
}

/* The core gives no more than it has room for. */
static void check_property_count(loader *loader, const record *record, const creature_def *creature)
{
    size_t count = creature->properties.count;
    for (equipment_slot slot = 0; slot < SLOT_COUNT; slot++)
        if (creature->equipment[slot] != PACK_NONE)
            count += loader->items[creature->equipment[slot]].properties.count;
    if (count > MAX_HELD_PROPERTIES)
        record_warning(loader, record, "properties",
                       "with its equipment's these are over 32, which is all that it can hold");
}

static void finish_creature(loader *loader, const record *record)
{
    const entry_draft *draft = record->target;
    creature_def *creature = record->target;
    if (!record_given(record, "maxHp") && !record_given(record, "baseHp"))
        record_error(loader, record, "maxHp", "a creature needs maxHp or baseHp");
    finish_traits(record, &creature->traits);
    creature->buildup_immunity = buildup_immunity(draft);
    for (int i = 0; i < PACK_MAX_ELEMENTS; i++)
        if (draft->buildup[i] > 0)
            creature->opening_buildup[i] = draft->buildup[i];
    for (int i = 1; i < creature->dice_level_count; i++)
        if (creature->dice_levels[i] < creature->dice_levels[i - 1]) {
            record_error(loader, record, "diceLevels", "a tier cannot come before the one below");
            break;
        }
    check_property_count(loader, record, creature);
    if (!loader->is_replaced)
        check_equipment(loader, record, creature->equipment);
}

const field_table creature_table = {"creature", FIELDS(creature_fields), sizeof(creature_def),
                                    .prepare = prepare_creature, .finish = finish_creature};

static const field encounter_fields[] = {
    ENTRY_FIELDS(encounter_def),
    {"powerlevel", WHOLE(0, 10000), .fallback = 1, AT(encounter_def, powerlevel)},
    {"weight", WEIGHT, AT(encounter_def, weight)},
    {"enemies", REFERENCES(PACK_CREATURES, PACK_MAX_ENEMIES, encounter_def, enemies),
     .required = true},
};

const field_table encounter_table = {"encounter", FIELDS(encounter_fields),
                                     .size = sizeof(encounter_def)};
