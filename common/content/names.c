/* The words that packs and the protocol use for the enums of pack.h. */
#include "common/content/fields.h"
#include "common/content/load.h"

const kind_info pack_kinds[PACK_KIND_COUNT] = {
    [PACK_CREATURES] = {"creatures", &creature_table},
    [PACK_ITEMS] = {"items", &item_table},
    [PACK_PROPERTIES] = {"properties", &property_table},
    [PACK_SPELLS] = {"spells", &spell_table},
    [PACK_AILMENTS] = {"ailments", &ailment_table},
    [PACK_ENCOUNTERS] = {"encounters", &encounter_table},
    [PACK_JOURNEYS] = {"journeys", &journey_table},
    [PACK_SCRIPTS] = {"scripts", &script_table},
};

static const char *const element_names[FILTER_COUNT] = {
    "BLUDGEONING", "PIERCING", "SLASHING", "FIRE", "WATER", "WIND",     "ICE",     "NATURE",
    "LIGHTNING",   "LIGHT",    "DARKNESS", "TRUE", "HEAL",  "PHYSICAL", "MAGICAL",
};
static const choice_alias element_aliases[] = {
    {"STRIKE", ELEMENT_BLUDGEONING},
    {"PIERCE", ELEMENT_PIERCING},
    {"SLASH", ELEMENT_SLASHING},
    {"ELEC", ELEMENT_LIGHTNING},
    {"DARK", ELEMENT_DARKNESS},
    {"ALMIGHTY", ELEMENT_TRUE},
    {NULL, 0},
};
const choices element_choices = {element_names, ELEMENT_COUNT, element_aliases};
const choices filter_choices = {element_names, FILTER_COUNT, element_aliases};

static const char *const stat_names[STAT_COUNT] = {
    "STRENGTH", "DEXTERITY", "CONSTITUTION", "INTELLIGENCE", "WISDOM", "CHARISMA", "LUCK"};
const choices stat_choices = {CHOICES(stat_names)};

static const char *const slot_names[SLOT_COUNT] = {"HELMET", "ARMOR", "LEGWEAR", "WEAPON",
                                                   "OFFHAND"};
const choices slot_choices = {CHOICES(slot_names)};

static const char *const target_names[TARGET_SCOPE_COUNT] = {
    "SELF", "ONE_ENEMY", "ALL_ENEMY", "ONE_ALLY", "ALL_ALLY", "DEAD", "ALL"};
const choices target_choices = {CHOICES(target_names)};

const char *stat_name(creature_stat stat)
{
    static const char *const names[STAT_COUNT] = {
        "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma", "luck"};
    return (unsigned)stat < STAT_COUNT ? names[stat] : "";
}

const char *element_name(element element)
{
    static const char *const names[ELEMENT_COUNT] = {
        "bludgeoning", "piercing", "slashing",  "fire",  "water",    "wind",
        "ice",         "nature",   "lightning", "light", "darkness", "true"};
    return (unsigned)element < ELEMENT_COUNT ? names[element] : "";
}

const char *slot_name(equipment_slot slot)
{
    static const char *const names[SLOT_COUNT] = {"helmet", "armor", "legwear", "weapon",
                                                  "offhand"};
    return (unsigned)slot < SLOT_COUNT ? names[slot] : "";
}

const char *target_scope_name(target_scope scope)
{
    static const char *const names[TARGET_SCOPE_COUNT] = {
        "self", "one_enemy", "all_enemy", "one_ally", "all_ally", "dead", "all"};
    return (unsigned)scope < TARGET_SCOPE_COUNT ? names[scope] : "";
}

const char *pack_kind_name(pack_kind kind)
{
    return (unsigned)kind < PACK_KIND_COUNT ? pack_kinds[kind].folder : "";
}
