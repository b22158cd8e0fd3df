/* Weapons and armors as items. */
#include "server/import/conversion.h"

enum { MOST_WEARERS = 256, MOST_PARAMETER = 999999 };

const equipment_slot slots_by_type[SLOT_COUNT] = {SLOT_WEAPON, SLOT_OFFHAND, SLOT_HELMET,
                                                  SLOT_ARMOR, SLOT_LEGWEAR};

bool may_wear(const hero_row *hero, const row *gear)
{
    int slot_type = type_of(gear->json, "etypeId");
    if (hero->sealed_slots[slot_type])
        return false;
    if (gear->kind == WEAPONS)
        return hero->weapon_types[type_of(gear->json, "wtypeId")];
    return hero->armor_types[type_of(gear->json, "atypeId")] &&
           !(hero->wields_two && slot_type == SLOT_TYPE_SHIELD);
}

static cJSON *list_wearers(const conversion *work, const row *gear, bool in_offhand)
{
    cJSON *wearers = cJSON_CreateArray();
    for (int at = 0; at < work->hero_count && work->hero_count <= MOST_WEARERS; at++)
        if (may_wear(&work->heroes[at], gear) && (!in_offhand || work->heroes[at].wields_two))
            cJSON_AddItemToArray(wearers, cJSON_CreateString(work->heroes[at].actor->name));
    return wearers;
}

static cJSON *add_gear(conversion *work, row *gear, const char *name, equipment_slot slot,
                       cJSON *wearers)
{
    cJSON *entry = add_entry(work, gear->kind == WEAPONS ? FILE_WEAPONS : FILE_ARMORS, name,
                             json_get_text(gear->json, "description"));
    cJSON_AddStringToObject(entry, "equipmentSlot", slot_name(slot));
    int count = cJSON_GetArraySize(wearers);
    if (!count)
        report_approximate(gear, "anyone may wear it, since no actor's class says who may");
    if (count && count < work->hero_count)
        cJSON_AddItemToObject(entry, "wornBy", wearers);
    else
        cJSON_Delete(wearers);
    for (parameter which = 0; which < PARAM_COUNT; which++) {
        double added = fitted(gear, parameter_names[which],
                              whole_at(list_of(gear->json, "params"), (int)which), -MOST_PARAMETER,
                              MOST_PARAMETER);
        if (added != 0 && which < PARAM_ATK)
            cJSON_AddNumberToObject(entry, which == PARAM_MAX_HP ? "maxHp" : "maxMana", added);
        else if (added != 0)
            cJSON_AddNumberToObject(object_in(entry, "stats"), parameter_names[which], added);
    }
    add_traits(work, entry, gear, gear);
    if (gear->kind != WEAPONS)
        return entry;
    add_flag(entry, work->weapon_flags[type_of(gear->json, "wtypeId")]);
    /* Else it would strike as bare hands do. */
    if (!json_get(entry, "attackElements"))
        add_text_once(list_in(entry, "attackElements"), "True");
    return entry;
}

static void convert_weapon(conversion *work, row *weapon)
{
    cJSON *entry =
        add_gear(work, weapon, weapon->name, SLOT_WEAPON, list_wearers(work, weapon, false));
    cJSON *wearers = list_wearers(work, weapon, true);
    if (!wearers->child || json_get(entry, "twoHanded")) {
        cJSON_Delete(wearers);
        return;
    }
    weapon->offhand_name =
        claim_name(work, &work->taken[PACK_ITEMS], formatted(work, "%s (II)", weapon->name));
    add_gear(work, weapon, weapon->offhand_name, SLOT_OFFHAND, wearers);
}

static void convert_armor(conversion *work, row *armor)
{
    int type = whole_of(armor->json, "etypeId");
    if (type < SLOT_TYPE_SHIELD || type > SLOT_COUNT) {
        report_approximate(armor, "a pack has five slots, so it shares the fifth");
        type = SLOT_COUNT;
    }
    add_gear(work, armor, armor->name, slots_by_type[type - 1], list_wearers(work, armor, false));
}

void convert_gear(conversion *work)
{
    FOR_EACH_ROW (weapon, work, WEAPONS)
        convert_weapon(work, weapon);
    FOR_EACH_ROW (armor, work, ARMORS)
        convert_armor(work, armor);
}
