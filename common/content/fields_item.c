/* Items and properties, which share their modifiers. */
#include "common/content/loader.h"

#define MODIFIER(owner, member)                                                                    \
    .offset = offsetof(owner, modifiers) + offsetof(modifiers, member),                            \
    .size = MEMBER_SIZE(modifiers, member)

/* clang-format off */
#define MODIFIER_FIELDS(owner)                                                                     \
    {"stats", "statModifiers", .type = VALUE_STAT, .min = -MAX_STAT, .max = MAX_STAT,              \
     MAP_BY(stat_choices), MODIFIER(owner, stats[0])},                                             \
    {"resistances", WHOLE(-MAX_RESISTANCE, MAX_RESISTANCE), MAP_BY(element_choices),               \
     MODIFIER(owner, resistances[0])},                                                             \
    {"resBuildUp", BUILDUP},                                                                       \
    {"crit", CHANCE, MODIFIER(owner, crit)},                                                       \
    {"dodge", CHANCE, MODIFIER(owner, dodge)},                                                     \
    {"block", CHANCE, MODIFIER(owner, block)},                                                     \
    {"magicResist", CHANCE, MODIFIER(owner, magic_resist)},                                        \
    {"accuracy", CHANCE, MODIFIER(owner, accuracy)},                                               \
    {"magicAccuracy", CHANCE, MODIFIER(owner, magic_accuracy)},                                    \
    {"hpRegen", SIGNED_AMOUNT, MODIFIER(owner, hp_regen)},                                         \
    {"manaRegen", SIGNED_AMOUNT, MODIFIER(owner, sp_regen)},                                       \
    {"staminaRegen", SIGNED_AMOUNT, MODIFIER(owner, stamina_regen)},                               \
    {"maxHp", SIGNED_AMOUNT, MODIFIER(owner, max_hp)},                                             \
    {"maxMana", SIGNED_AMOUNT, MODIFIER(owner, max_sp)},                                           \
    {"maxStamina", SIGNED_AMOUNT, MODIFIER(owner, max_stamina)},                                   \
    {"maxHpPercentage", FACTOR, MODIFIER(owner, max_hp_factor)},                                   \
    {"maxManaPercentage", FACTOR, MODIFIER(owner, max_sp_factor)},                                 \
    {"maxStaminaPercentage", FACTOR, MODIFIER(owner, max_stamina_factor)},                         \
    {"rewardBonus", CHANCE, MODIFIER(owner, reward_bonus)},                                        \
    TRAIT_FIELDS(owner, modifiers.traits)
/* clang-format on */

enum { MAX_WEARERS = 256, MAX_STACKS = 9 };

static const field property_rate_fields[] = {
    {"property", REFERENCE(PACK_PROPERTIES), .required = true, AT(property_odds, property)},
    {"factor", FACTOR, AT(property_odds, value)},
};
const field_table property_rate_table = {"propertyRate", FIELDS(property_rate_fields)};

static const field attack_property_fields[] = {
    {"property", REFERENCE(PACK_PROPERTIES), .required = true, AT(property_odds, property)},
    {"chance", CHANCE, .fallback = 100, AT(property_odds, value)},
};
const field_table attack_property_table = {"attackProperty", FIELDS(attack_property_fields),
                                           .shorthand = true};

void finish_traits(const record *record, traits *traits)
{
    traits->given =
        record_given(record, "statFactors") || record_given(record, "resistanceFactors") ||
        traits->endure || traits->attack_elements || traits->property_rates.count ||
        traits->attack_properties.count || traits->immunities.count || traits->flag_count;
}

element_set buildup_immunity(const entry_draft *draft)
{
    unsigned immune = 0;
    for (int i = 0; i < PACK_MAX_ELEMENTS; i++)
        immune |= (unsigned)(draft->buildup[i] < 0) << i;
    return (element_set)immune;
}

static void finish_modifiers(loader *loader, const record *record, modifiers *modifiers)
{
    const entry_draft *draft = record->target;
    finish_traits(record, &modifiers->traits);
    modifiers->buildup_immunity = buildup_immunity(draft);
    for (int i = 0; i < PACK_MAX_ELEMENTS; i++)
        if (draft->buildup[i] > 0) {
            record_warning(loader, record, "resBuildUp", "only -1, for immunity, counts here");
            break;
        }
}

static const char *const item_type_names[] = {"WEAPON", "EQUIPMENT", "CONSUMABLE"};
static const char *const rarity_names[] = {"COMMON", "UNCOMMON", "RARE", "EPIC", "LEGENDARY"};
static const char *const weapon_class_names[] = {"MELEE", "RANGED", "MAGIC"};
static const choices item_type_choices = {CHOICES(item_type_names)};
static const choices rarity_choices = {CHOICES(rarity_names)};
static const choices weapon_class_choices = {CHOICES(weapon_class_names)};

static const field item_fields[] = {
    ENTRY_FIELDS(item_def),
    {"itemType", CHOICE(item_type_choices), .fallback = ITEM_EQUIPMENT, AT(item_def, type)},
    {"rarity", .type = VALUE_RANK, .choices = &rarity_choices, AT(item_def, rarity)},
    {"equipmentSlot", CHOICE(slot_choices), .fallback = SLOT_NONE, AT(item_def, slot)},
    MODIFIER_FIELDS(item_def),
    {"properties", REFERENCES(PACK_PROPERTIES, PACK_MAX_PROPERTIES, item_def, properties)},

    {"weaponClass", CHOICE(weapon_class_choices), AT(item_def, weapon_class)},
    {"primaryStat", CHOICE(stat_choices), AT(entry_draft, primary_stat)},
    {"magicStatBonuses", SET_OF(stat_choices), AT(item_def, magic_stats)},
    {"finesse", BOOLEAN, AT(item_def, finesse)},
    {"twoHanded", BOOLEAN, AT(item_def, two_handed)},
    {"damageType", ELEMENT, AT(entry_draft, attack_types.first)},
    {"damageType2", ELEMENT, AT(entry_draft, attack_types.first_secondary)},
    {"magicElement", ELEMENT, AT(entry_draft, attack_types.second)},
    {"magicElement2", ELEMENT, AT(entry_draft, attack_types.second_secondary)},
    {"attacks", ATTACKS(item_def, attacks)},
    {"versatileAttacks", ATTACKS(item_def, versatile_attacks)},

    {"healingDice", DICE, AT(item_def, healing_dice)},
    {"target", CHOICE(target_choices), AT(item_def, target)},
    {"effects", EFFECTS(item_def)},
    {"script", SCRIPT(item_def)},
    {"wornBy", REFERENCES(PACK_CREATURES, MAX_WEARERS, item_def, worn_by)},
    DELIVERY_FIELDS(item_def),
};

static const char *const weapon_keys[] = {"attacks", "versatileAttacks", "weaponClass", NULL};
static const char *const consumable_keys[] = {"healingDice", "effects", "target", NULL};

static const char *first_given(const record *record, const char *const *keys)
{
    while (*keys && !record_given(record, *keys))
        keys++;
    return *keys;
}

static item_type infer_type(const record *record, const item_def *item)
{
    if (item->slot == SLOT_WEAPON || first_given(record, weapon_keys))
        return ITEM_WEAPON;
    bool is_used = first_given(record, consumable_keys) || record_given(record, "script");
    return item->slot == SLOT_NONE && is_used ? ITEM_CONSUMABLE : ITEM_EQUIPMENT;
}

static void finish_item(loader *loader, const record *record)
{
    const entry_draft *draft = record->target;
    item_def *item = record->target;
    finish_modifiers(loader, record, &item->modifiers);
    check_status_names(loader, record, item->effects);
    if (record_given(record, "primaryStat"))
        item->primary_stat = (stat_set)(1U << draft->primary_stat);
    if (!record_given(record, "target") && !item->effects.count)
        item->target = TARGET_ONE_ALLY;
    if (!record_given(record, "itemType"))
        item->type = infer_type(record, item);
    if (item->type == ITEM_WEAPON && item->slot == SLOT_NONE)
        item->slot = SLOT_WEAPON;
    finish_delivery(record, item->target, &item->delivery);
    if (draft->attack_types.first != ELEMENT_NONE)
        item->modifiers.traits.attack_elements |= 1U << draft->attack_types.first;

    if (item->type == ITEM_CONSUMABLE && item->slot != SLOT_NONE) {
        record_warning(loader, record, "equipmentSlot", "ignored: a consumable is not worn");
        item->slot = SLOT_NONE;
    }
    if (item->type == ITEM_CONSUMABLE && first_given(record, weapon_keys))
        record_warning(loader, record, first_given(record, weapon_keys), "only a weapon uses this");
    if (item->type != ITEM_CONSUMABLE && first_given(record, consumable_keys))
        record_warning(loader, record, first_given(record, consumable_keys),
                       "only a consumable uses this");
    else if (item->type == ITEM_EQUIPMENT && item->slot != SLOT_NONE &&
             record_given(record, "script"))
        record_warning(loader, record, "script", "only a consumable or a weapon uses this");
}

const field_table item_table = {"item", FIELDS(item_fields), sizeof(item_def),
                                .finish = finish_item};

/* Call once the creatures have shown where they wear the items that name no slot. */
void settle_unplaced_items(loader *loader)
{
    for (uint32_t i = 0; i < loader->storage->pack.counts[PACK_ITEMS]; i++) {
        item_def *item = &loader->items[i];
        const entry *entry = live_entry(&loader->shelves[PACK_ITEMS], i);
        if (item->type != ITEM_EQUIPMENT || item->slot != SLOT_NONE)
            continue;
        bool has_type = node_member(entry->source, "itemType");
        item->type = has_type ? ITEM_EQUIPMENT : ITEM_CONSUMABLE;
        item->slot = has_type ? SLOT_ARMOR : SLOT_NONE;
        if (node_member(entry->source, "equipmentSlot"))
            continue;
        enter_entry(loader, entry);
        record_warning(loader, &(record){.table = &item_table, .source = entry->source},
                       has_type ? "equipmentSlot" : "itemType",
                       has_type ? "missing, so this is worn as ARMOR"
                                : "missing, so this counts as a CONSUMABLE");
    }
}

static const char *const property_type_names[] = {"BUFF", "DEBUFF", "TRAIT", "IMMUNITY"};
static const choices property_type_choices = {CHOICES(property_type_names)};

static const char *const end_names[] = {"TURN_START", "TURN_END", "ROUND_END"};
static const choices end_choices = {CHOICES(end_names)};

static const field property_fields[] = {
    ENTRY_FIELDS(property_def),
    {"type", CHOICE(property_type_choices), .fallback = PROPERTY_TRAIT, AT(property_def, type)},
    {"duration", TURNS, AT(property_def, duration)},
    MODIFIER_FIELDS(property_def),
    {"damageDice", DICE, AT(property_def, damage.dice)},
    {"damageType", ELEMENT, AT(property_def, damage_element)},
    {"script", SCRIPT(property_def)},
    {"formula", "damageFormula", FORMULA(SEES_TARGET), AT(property_def, damage.formula)},
    {"variance", PERCENT, AT(property_def, damage.variance)},
    {"maxDuration", WHOLE(1, MAX_TURNS), AT(property_def, max_duration)},
    {"ends", CHOICE(end_choices), AT(property_def, ends)},
    {"control", CHOICE(control_choices), AT(property_def, control)},
    {"breakChance", PERCENT, AT(property_def, break_chance)},
    {"endsWhenControlled", BOOLEAN, AT(property_def, ends_when_controlled)},
    {"endsWhenEliminated", BOOLEAN, AT(property_def, ends_when_eliminated)},
    {"maxStacks", WHOLE(1, MAX_STACKS), .fallback = 1, AT(property_def, max_stacks)},
    {"opposite", REFERENCE(PACK_PROPERTIES), AT(property_def, opposite)},
    {"eliminates", BOOLEAN, AT(property_def, eliminates)},
};

static void finish_property(loader *loader, const record *record)
{
    property_def *property = record->target;
    finish_modifiers(loader, record, &property->modifiers);
    finish_amount(loader, record, "formula", &property->damage);
    property->name_id = define_name(loader, property->name);
    if (amount_is_given(&property->damage) && !record_given(record, "damageType"))
        record_error(loader, record, "damageType",
                     property->damage.formula ? "a formula needs a damageType"
                                              : "damageDice needs a damageType");
    if (property->max_duration &&
        (property->duration == PACK_PERMANENT || property->max_duration < property->duration))
        record_error(loader, record, "maxDuration", "this needs a duration that is no longer");
}

const field_table property_table = {"property", FIELDS(property_fields), sizeof(property_def),
                                    .finish = finish_property};
