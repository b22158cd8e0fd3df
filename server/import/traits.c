/* The engine's traits as a pack's modifiers. */
#include <math.h>

#include "server/import/conversion.h"

enum { MOST_LISTED = 64, MOST_FACTOR = 1000, PARTY_ABILITY_GOLD = 4 };

/* One trait on its way into an entry. */
typedef struct trait_use {
    conversion *work;
    cJSON *entry;
    const row *source;
    row *blamed;
    int id;
    double value;
} trait_use;

static cJSON *number_member(cJSON *object, const char *key, double first)
{
    cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    return found ? found : cJSON_AddNumberToObject(object, key, first);
}

static void multiply(const trait_use *use, cJSON *object, const char *key)
{
    cJSON *factor = number_member(object, key, 1);
    double product =
        fitted(use->blamed, "factor", factor->valuedouble * use->value, 0, MOST_FACTOR);
    cJSON_SetNumberValue(factor, product);
}

static void add(const trait_use *use, cJSON *object, const char *key, double amount, double most)
{
    cJSON *sum = number_member(object, key, 0);
    double total = fitted(use->blamed, key, sum->valuedouble + amount, -most, most);
    cJSON_SetNumberValue(sum, total);
}

static bool has_room(const trait_use *use, const char *key, int most)
{
    if (cJSON_GetArraySize(list_of(use->entry, key)) < most)
        return true;
    report_approximate(use->blamed, "it has more than %d %s", most, key);
    return false;
}

/* NULL if the list is full. */
static cJSON *odds_for(const trait_use *use, const char *key, int most, const char *property)
{
    cJSON *odds;
    cJSON_ArrayForEach (odds, list_of(use->entry, key))
        if (strcmp(json_get_text(odds, "property"), property) == 0)
            return odds;
    if (!has_room(use, key, most))
        return NULL;
    odds = add_object_to(list_in(use->entry, key));
    cJSON_AddStringToObject(odds, "property", property);
    return odds;
}

void add_flag(cJSON *entry, const char *flag)
{
    if (flag)
        add_text_once(list_in(entry, "flags"), flag);
}

static void carry_flag(const trait_use *use, const char *flag)
{
    if (flag && has_room(use, "flags", MOST_LISTED - 1))
        add_flag(use->entry, flag);
}

static void change_parameter(const trait_use *use, parameter which)
{
    bool multiplies = which < PARAM_COUNT || parameter_multiplies(which);
    bool is_creature = use->blamed->kind == ACTORS || use->blamed->kind == ENEMIES;
    if (use->value == multiplies || which == PARAM_FDR)
        return;
    if (which < PARAM_ATK)
        multiply(use, use->entry, which == PARAM_MAX_HP ? "maxHpPercentage" : "maxManaPercentage");
    else if (which == PARAM_TRG)
        add(use, use->entry, is_creature ? "baseStaminaRegen" : "staminaRegen",
            round(100 * use->value), 1000);
    else if (!use->work->has_stat[which])
        report_approximate(use->blamed, "%s has no place among a pack's %d stats",
                           parameter_names[which], PACK_MAX_STATS);
    else if (multiplies)
        multiply(use, object_in(use->entry, "statFactors"), parameter_names[which]);
    else if (which == PARAM_ACTIONS &&
             fmod(number_of(json_get(use->entry, "stats"), "actions"), 1) != 0 &&
             fmod(use->value, 1) != 0)
        report_approximate(use->blamed, "only one of its chances of another action is rolled");
    else
        add(use, object_in(use->entry, "stats"), parameter_names[which], use->value, 1000);
}

static void change_rate(const trait_use *use, const char *property)
{
    cJSON *rate =
        property && use->value != 1 ? odds_for(use, "propertyRates", MOST_LISTED, property) : NULL;
    if (rate)
        multiply(use, rate, "factor");
}

static void resist_state(const trait_use *use, const row *state)
{
    if (has_room(use, "immunities", MOST_LISTED))
        add_text_once(list_in(use->entry, "immunities"), state->name);
    if (state->id != DEATH_STATE || json_get(use->entry, "endure"))
        return;
    cJSON_AddTrueToObject(use->entry, "endure");
    report_approximate(use->blamed, "whoever cannot die stays at 1 HP, not at 0");
}

static void use_state_trait(const trait_use *use, trait_code code, const row *state)
{
    cJSON *odds = code == TRAIT_ATTACK_STATE
                      ? odds_for(use, "attackProperties", PACK_MAX_PROPERTIES, state->name)
                      : NULL;
    if (odds)
        add(use, odds, "chance", 100 * use->value, 1000);
    else if (code == TRAIT_STATE_RATE)
        change_rate(use, state->name);
    else if (code == TRAIT_STATE_RESIST)
        resist_state(use, state);
}

static void use_skill_trait(const trait_use *use, trait_code code, const row *skill)
{
    bool is_own =
        use->source->kind == ACTORS || use->source->kind == CLASSES || use->source->kind == ENEMIES;
    if (code == TRAIT_ADD_SKILL && !is_own)
        carry_flag(use, skill->grant_flag);
    if (code != TRAIT_SEAL_SKILL)
        return;
    carry_flag(use, skill->seal_flag);
    if (skill->id <= GUARD_SKILL)
        report_approximate(use->blamed, "the actions attack and guard cannot be sealed");
}

/* An actor's and a class's are in `wornBy`, and an enemy wears nothing. */
static void use_equipment_trait(const trait_use *use, trait_code code)
{
    table kind = use->source->kind;
    if (kind == WEAPONS && code == TRAIT_SEAL_SLOT && use->id == SLOT_TYPE_SHIELD) {
        if (use->blamed == use->source && !json_get(use->entry, "twoHanded"))
            cJSON_AddTrueToObject(use->entry, "twoHanded");
    } else if (kind != ENEMIES && code == TRAIT_LOCK_SLOT) {
        report_approximate(use->blamed, "equipment is never locked");
    } else if (kind != ENEMIES && kind != ACTORS && kind != CLASSES) {
        report_approximate(use->blamed, "it does not change what its holder may wear");
    }
}

static void use_special_trait(const trait_use *use)
{
    enum { SPECIAL_AUTO_BATTLE = 0 };
    if (use->id == SPECIAL_GUARD || use->id == SPECIAL_SUBSTITUTE)
        carry_flag(use, use->id == SPECIAL_GUARD ? use->work->guard_flag : use->work->cover_flag);
    else if (use->source->kind != ENEMIES)
        report_approximate(use->blamed, "%s",
                           use->id == SPECIAL_AUTO_BATTLE ? "its holder does not fight by itself"
                                                          : "TP is not kept from battle to battle");
}

static void use_trait(const trait_use *use, trait_code code, int type)
{
    conversion *work = use->work;
    const row *state = row_at(work, STATES, use->id), *skill = row_at(work, SKILLS, use->id);
    switch (code) {
    case TRAIT_ELEMENT_RATE:
        if (use->value != 1 && use->id > 0 &&
            strcmp(element_text(work, use->blamed, use->id), "True") != 0)
            multiply(use, object_in(use->entry, "resistanceFactors"), work->elements[type]);
        break;
    case TRAIT_ATTACK_ELEMENT:
        add_text_once(list_in(use->entry, "attackElements"),
                      element_text(work, use->blamed, use->id));
        break;
    case TRAIT_DEBUFF_RATE:
        change_rate(use, use->id >= 0 && use->id < PARAM_COUNT ? work->buffs[use->id][1] : NULL);
        break;
    case TRAIT_STATE_RATE:
    case TRAIT_STATE_RESIST:
    case TRAIT_ATTACK_STATE:
        if (state)
            use_state_trait(use, code, state);
        break;
    case TRAIT_SEAL_SKILL_TYPE:
        carry_flag(use, work->type_seal_flags[type]);
        break;
    case TRAIT_ADD_SKILL:
    case TRAIT_SEAL_SKILL:
        if (skill)
            use_skill_trait(use, code, skill);
        break;
    case TRAIT_WEAPON_TYPE:
    case TRAIT_ARMOR_TYPE:
    case TRAIT_LOCK_SLOT:
    case TRAIT_SEAL_SLOT:
    case TRAIT_DUAL_WIELD:
        use_equipment_trait(use, code);
        break;
    case TRAIT_SPECIAL:
        use_special_trait(use);
        break;
    case TRAIT_PARTY: /* the others are about meeting enemies on a map */
        if (use->id >= PARTY_ABILITY_GOLD && use->source->kind != ENEMIES)
            report_approximate(use->blamed, "it does not double gold or drops");
        break;
    case TRAIT_ATTACK_SPEED:
    case TRAIT_ADD_SKILL_TYPE:
    case TRAIT_COLLAPSE:
        break;
    default:
        report_approximate(use->blamed, "its trait %d is not imported", (int)code);
    }
}

void add_traits(conversion *work, cJSON *entry, const row *source, row *blamed)
{
    const cJSON *trait;
    cJSON_ArrayForEach (trait, list_of(source->json, "traits")) {
        trait_use use = {
            work, entry, source, blamed, whole_of(trait, "dataId"), number_of(trait, "value")};
        parameter which = parameter_of_trait(trait);
        if (which == PARAM_ALL)
            use_trait(&use, (trait_code)whole_of(trait, "code"), type_of(trait, "dataId"));
        else
            change_parameter(&use, which);
    }
}
