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

const choices element_choices = {.count = PACK_MAX_ELEMENTS, .of_pack = WORDS_ELEMENTS};
const choices filter_choices = {.count = MAX_CHOICES, .of_pack = WORDS_FILTERS};
const choices stat_choices = {.count = PACK_MAX_STATS, .of_pack = WORDS_STATS};
const choices hit_type_choices = {.count = PACK_MAX_HIT_TYPES, .of_pack = WORDS_HIT_TYPES};

static const char *const control_names[CONTROL_COUNT] = {
    "NONE", "RANDOM", "BERSERK", "TURNCOAT", "CONFUSED", "CHARMED", "STUNNED"};
const choices control_choices = {CHOICES(control_names)};

static const char *const slot_names[SLOT_COUNT] = {"HELMET", "ARMOR", "LEGWEAR", "WEAPON",
                                                   "OFFHAND"};
const choices slot_choices = {CHOICES(slot_names)};

static const char *const target_names[TARGET_SCOPE_COUNT] = {
    "SELF", "ONE_ENEMY", "ALL_ENEMY",    "ONE_ALLY", "ALL_ALLY",
    "DEAD", "ALL",       "RANDOM_ENEMY", "ALL_DEAD", "ANY_ALLY"};
const choices target_choices = {CHOICES(target_names)};

const char *stat_name(const pack *pack, creature_stat stat)
{
    return (unsigned)stat < pack->rules.stat_count ? pack->rules.stats[stat].key : "";
}

const char *element_name(const pack *pack, element element)
{
    return (unsigned)element < pack->rules.element_count ? pack->rules.elements[element].key : "";
}

const char *attribute_name(attribute attribute)
{
    return attribute == ATTRIBUTE_HP ? "hp" : attribute == ATTRIBUTE_SP ? "sp" : "stamina";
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
        "self", "one_enemy", "all_enemy",    "one_ally", "all_ally",
        "dead", "all",       "random_enemy", "all_dead", "any_ally"};
    return (unsigned)scope < TARGET_SCOPE_COUNT ? names[scope] : "";
}

const char *pack_kind_name(pack_kind kind)
{
    return (unsigned)kind < PACK_KIND_COUNT ? pack_kinds[kind].folder : "";
}
