/* Skills as spells, and items as consumables. */
#include <math.h>

#include "common/text/alloc.h"
#include "server/import/conversion.h"

enum { HIT_CERTAIN, HIT_PHYSICAL, HIT_MAGICAL };
enum { HP_DAMAGE = 1, MP_DAMAGE, HP_RECOVERY, MP_RECOVERY, HP_DRAIN, MP_DRAIN };
enum { OCCASION_MENU = 2, MOST_COST = 1000000, MOST_CURED = 64 };

static const char luck[] = "max(1 + (a.luk - b.luk) / 1000, 0)";

/* By the engine's number. The last three are MZ's. */
static const struct scope {
    const char *target;
    int picks;
    bool reaches_dead;
} scopes[] = {
    {"SELF", 0, false},         {"ONE_ENEMY", 1, false},    {"ALL_ENEMY", 1, false},
    {"RANDOM_ENEMY", 1, false}, {"RANDOM_ENEMY", 2, false}, {"RANDOM_ENEMY", 3, false},
    {"RANDOM_ENEMY", 4, false}, {"ONE_ALLY", 1, false},     {"ALL_ALLY", 1, false},
    {"DEAD", 1, true},          {"ALL_DEAD", 1, true},      {"SELF", 1, false},
    {"ANY_ALLY", 1, true},      {"ALL_ALLY", 1, true},      {"ALL", 1, false},
};

typedef struct usable {
    conversion *work;
    row *row;
    cJSON *effects;
    int hit_type;
    bool revives;
} usable;

static cJSON *add_effect(usable *use, const char *kind)
{
    cJSON *effect = add_object_to(use->effects);
    cJSON_AddStringToObject(effect, "do", kind);
    return effect;
}

static void add_amount(cJSON *effect, const char *attribute, const char *formula)
{
    if (strcmp(attribute, "HP") != 0)
        cJSON_AddStringToObject(effect, "attribute", attribute);
    cJSON_AddStringToObject(effect, "formula", formula);
}

static const char *multiplied(conversion *work, const char *formula, const char *factors)
{
    return *factors ? formatted(work, "(%s)%s", formula, factors) : formula;
}

static cJSON *add_recovery(usable *use, const cJSON *damage, const char *attribute,
                           const char *formula)
{
    conversion *work = use->work;
    int element = whole_of(damage, "elementId");
    const char *rate =
        use->hit_type == HIT_CERTAIN
            ? ""
            : times_stat(work, 'b', use->hit_type == HIT_PHYSICAL ? PARAM_PDR : PARAM_MDR);
    cJSON *effect = add_effect(use, "heal");
    add_amount(
        effect, attribute,
        multiplied(work, formula, formatted(work, "%s%s", times_stat(work, 'b', PARAM_REC), rate)));
    if (element < 0 || (element && work->element_has_rates[type_of(damage, "elementId")]))
        report_approximate(use->row, "element rates do not change what it restores");
    if (json_get_bool(damage, "critical"))
        report_approximate(use->row, "what it restores is never critical");
    return effect;
}

static cJSON *add_harm(usable *use, int element, bool may_crit, const char *attribute,
                       const char *formula)
{
    cJSON *effect = add_effect(use, "damage");
    /* The first element is that of bare hands. */
    cJSON_AddStringToObject(effect, "element",
                            element_text(use->work, use->row, element < 0 ? 1 : element));
    if (element < 0)
        cJSON_AddTrueToObject(effect, "useAttackElements");
    add_amount(effect, attribute, formula);
    if (!may_crit)
        cJSON_AddNumberToObject(effect, "crit", 0);
    return effect;
}

static void add_damage(usable *use, const cJSON *damage)
{
    int type = whole_of(damage, "type");
    if (type < HP_DAMAGE || type > MP_DRAIN)
        return;
    const char *formula = translate_formula(use->work, use->row, json_get_text(damage, "formula"));
    const char *attribute = type % 2 ? "HP" : "SP";
    if (!formula)
        return;
    use->revives |= type == HP_RECOVERY;
    cJSON *effect = type == HP_RECOVERY || type == MP_RECOVERY
                        ? add_recovery(use, damage, attribute, formula)
                        : add_harm(use, whole_of(damage, "elementId"),
                                   json_get_bool(damage, "critical"), attribute, formula);
    if (number_of(damage, "variance") != 0)
        cJSON_AddNumberToObject(
            effect, "variance",
            fitted(use->row, "variance", number_of(damage, "variance"), 0, 100));
    if (type >= HP_DRAIN)
        cJSON_AddNumberToObject(effect, "leech", 100);
}

static void add_gain(usable *use, bool of_hp, double share, double points)
{
    conversion *work = use->work;
    bool is_loss = share < 0 || (share == 0 && points < 0);
    double sign = is_loss ? -1 : 1;
    const char *of_maximum =
        formatted(work, "b.%s * %s", of_hp ? "maxhp" : "maxsp", number_text(work, sign * share));
    const char *amount =
        share == 0    ? number_text(work, sign * points)
        : points == 0 ? of_maximum
                      : formatted(work, "%s + %s", of_maximum, number_text(work, sign * points));
    const char *factors =
        formatted(work, "%s%s", times_stat(work, 'b', PARAM_REC),
                  use->row->kind == ITEMS ? times_stat(work, 'a', PARAM_PHA) : "");
    const char *formula = multiplied(work, amount, factors), *attribute = of_hp ? "HP" : "SP";
    if (is_loss) {
        add_harm(use, 0, false, attribute, formula);
        report_approximate(use->row, "a negative recovery counts as damage, which a guard lessens");
    } else if (share != 0 || points != 0) {
        add_amount(add_effect(use, "heal"), attribute, formula);
        use->revives |= of_hp;
    }
}

static void add_chance(usable *use, cJSON *effect, double rate, bool takes_luck)
{
    double percent = fitted(use->row, "chance", 100 * rate, 0, 1000);
    if (takes_luck)
        cJSON_AddStringToObject(
            effect, "chance",
            formatted(use->work, "%s * %s", number_text(use->work, percent), luck));
    else if (percent != 100)
        cJSON_AddNumberToObject(effect, "chance", percent);
}

static cJSON *add_property(usable *use, const char *property, double rate, bool is_sure)
{
    cJSON *effect = add_effect(use, "property");
    cJSON_AddStringToObject(effect, "property", property);
    add_chance(use, effect, rate, !is_sure);
    if (is_sure)
        cJSON_AddTrueToObject(effect, "sure");
    return effect;
}

/* Sure removals in a row are one effect. */
static void add_cure(usable *use, const char *property, double rate)
{
    cJSON *last = use->effects->child ? use->effects->child->prev : NULL;
    if (rate < 1 || !list_of(last, "properties") || json_get(last, "chance") ||
        cJSON_GetArraySize(list_of(last, "properties")) == MOST_CURED) {
        last = add_effect(use, "cure");
        add_chance(use, last, fmin(rate, 1), false);
    }
    add_text_once(list_in(last, "properties"), property);
}

static void add_state_effect(usable *use, effect_code code, int id, double rate)
{
    const row *state = row_at(use->work, STATES, id);
    if (code == EFFECT_ADD_STATE && id == 0)
        add_chance(use, add_effect(use, "attackProperties"), rate, true);
    else if (state && code == EFFECT_ADD_STATE)
        add_property(use, state->name, rate, use->hit_type == HIT_CERTAIN);
    else if (state && id != DEATH_STATE)
        add_cure(use, state->name, rate);
    else if (state && rate < 1)
        report_approximate(use->row, "it never fails to revive");
    use->revives |= code == EFFECT_REMOVE_STATE && id == DEATH_STATE;
}

static void add_buff_effect(usable *use, effect_code code, int id, double turns)
{
    bool is_down = code == EFFECT_ADD_DEBUFF || code == EFFECT_REMOVE_DEBUFF;
    const char *buff = id >= 0 && id < PARAM_COUNT ? use->work->buffs[id][is_down] : NULL;
    if (buff && code >= EFFECT_REMOVE_BUFF)
        add_cure(use, buff, 1);
    else if (buff)
        cJSON_AddNumberToObject(add_property(use, buff, 1, !is_down), "turns",
                                fitted(use->row, "number of turns", floor(turns), 1, 9999) +
                                    use->work->has_timeline);
}

static void add_listed_effect(usable *use, const cJSON *effect)
{
    effect_code code = (effect_code)whole_of(effect, "code");
    int id = whole_of(effect, "dataId");
    double first = number_of(effect, "value1");
    if (code == EFFECT_RECOVER_HP || code == EFFECT_RECOVER_MP)
        add_gain(use, code == EFFECT_RECOVER_HP, first, number_of(effect, "value2"));
    else if (code == EFFECT_GAIN_TP)
        add_amount(add_effect(use, "heal"), "STAMINA",
                   number_text(use->work, fitted(use->row, "gain of TP", first, 0, 1000)));
    else if (code == EFFECT_ADD_STATE || code == EFFECT_REMOVE_STATE)
        add_state_effect(use, code, id, first);
    else if (code >= EFFECT_ADD_BUFF && code <= EFFECT_REMOVE_DEBUFF)
        add_buff_effect(use, code, id, first);
    else if (code == EFFECT_ESCAPE)
        add_effect(use, "flee");
    else if (code == EFFECT_COMMON_EVENT)
        report_approximate(use->row, "common event %d is not imported", id);
    else if (code == EFFECT_GROW || code == EFFECT_LEARN)
        report_approximate(use->row, "it does not %s for good",
                           code == EFFECT_GROW ? "raise a parameter" : "teach a skill");
    else
        report_approximate(use->row, "its effect %d is not imported", (int)code);
}

static void add_effects(usable *use, cJSON *entry, const struct scope *scope)
{
    const cJSON *json = use->row->json, *effect;
    use->effects = cJSON_AddArrayToObject(entry, "effects");
    if (scope->picks)
        add_damage(use, json_get(json, "damage"));
    /* Without a target, only a common event runs. */
    cJSON_ArrayForEach (effect, list_of(json, "effects"))
        if (scope->picks || whole_of(effect, "code") == EFFECT_COMMON_EVENT)
            add_listed_effect(use, effect);
    if (scope->reaches_dead && use->revives) {
        cJSON *revival = cJSON_CreateObject();
        cJSON_AddStringToObject(revival, "do", "revive");
        cJSON_AddNumberToObject(revival, "percent", 0);
        cJSON_InsertItemInArray(use->effects, 0, revival);
    }
    while (cJSON_GetArrayItem(use->effects, PACK_MAX_EFFECTS)) {
        cJSON_DeleteItemFromArray(use->effects, PACK_MAX_EFFECTS);
        report_approximate(use->row, "only its first %d effects count", PACK_MAX_EFFECTS);
    }
}

static void add_delivery(usable *use, cJSON *entry, const struct scope *scope)
{
    static const char *const hit_types[] = {"Certain", "Physical", "Magical"};
    conversion *work = use->work;
    const cJSON *json = use->row->json;
    double each = fmax(1, floor(number_of(json, "repeats")));
    double repeats = fitted(use->row, "number of hits", each * scope->picks, 0, PACK_MAX_TIMES);
    cJSON_AddStringToObject(entry, "hitType", hit_types[use->hit_type]);
    if (json_get(json, "successRate") && number_of(json, "successRate") != 100)
        cJSON_AddNumberToObject(
            entry, "hitChance",
            fitted(use->row, "success rate", number_of(json, "successRate"), 0, 1000));
    if (use->row->kind == SKILLS && use->row->id == ATTACK_SKILL && work->has_stat[PARAM_STRIKES])
        cJSON_AddStringToObject(entry, "repeats",
                                formatted(work, "%g + max(a.strikes, 0)", repeats));
    else if (repeats > 1)
        cJSON_AddNumberToObject(entry, "repeats", repeats);
    if (each > 1 && strcmp(scope->target, "RANDOM_ENEMY") == 0)
        report_approximate(use->row, "each repeat picks a new random target");
    if (work->has_tp && whole_of(json, "tpGain"))
        cJSON_AddStringToObject(
            entry, "staminaGain",
            formatted(work, "%d%s", whole_of(json, "tpGain"), times_stat(work, 'a', PARAM_TCR)));
}

static void add_costs(conversion *work, row *skill, cJSON *entry)
{
    static const char *const keys[][2] = {{"mpCost", "sp"}, {"tpCost", "stamina"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        int cost = whole_of(skill->json, keys[i][0]);
        if (cost)
            cJSON_AddNumberToObject(object_in(entry, "cost"), keys[i][1],
                                    fitted(skill, "cost", cost, 0, MOST_COST));
        if (cost && skill->id <= GUARD_SKILL)
            report_approximate(skill, "the actions attack and guard cost nothing");
    }
    const int types[] = {type_of(skill->json, "requiredWtypeId1"),
                         type_of(skill->json, "requiredWtypeId2")};
    const char *const any_of[] = {work->enemy_flag, work->weapon_flags[types[0]],
                                  work->weapon_flags[types[1]]};
    const char *const none_of[] = {work->type_seal_flags[type_of(skill->json, "stypeId")],
                                   skill->seal_flag};
    const char *condition = "";
    for (size_t i = 0; (types[0] || types[1]) && i < COUNT_OF(any_of); i++)
        if (any_of[i])
            condition = formatted(work, "%s%s%s", condition, *condition ? " || " : "",
                                  has_text(work, 'a', any_of[i]));
    if (types[0] || types[1])
        condition = formatted(work, "(%s)", *condition ? condition : "false");
    for (size_t i = 0; i < COUNT_OF(none_of); i++)
        if (none_of[i])
            condition = formatted(work, "%s%s!%s", condition, *condition ? " && " : "",
                                  has_text(work, 'a', none_of[i]));
    if (*condition)
        cJSON_AddStringToObject(entry, "usable", condition);
}

static const struct scope *scope_of(row *each)
{
    enum { ONE_ENEMY = 1, USER = 11 };
    int number = whole_of(each->json, "scope");
    int needed = each->kind != SKILLS       ? number
                 : each->id == ATTACK_SKILL ? ONE_ENEMY
                 : each->id == GUARD_SKILL  ? USER
                                            : number;
    if (needed < 0 || needed >= (int)COUNT_OF(scopes))
        needed = 0;
    if (needed != number)
        report_approximate(each, "its scope becomes %s", scopes[needed].target);
    return &scopes[needed];
}

static bool does_anything(const cJSON *json)
{
    return whole_of(json_get(json, "damage"), "type") ||
           cJSON_GetArraySize(list_of(json, "effects"));
}

static void convert_usable(conversion *work, row *each)
{
    bool is_skill = each->kind == SKILLS;
    bool is_for_battle = whole_of(each->json, "occasion") < OCCASION_MENU;
    if (is_skill && !is_for_battle && each->id > GUARD_SKILL) {
        report_skipped(each, "it cannot be used in battle");
        return;
    }
    cJSON *entry = add_entry(work, is_skill ? FILE_SKILLS : FILE_ITEMS, each->name,
                             json_get_text(each->json, "description"));
    if (!is_skill)
        cJSON_AddStringToObject(entry, "itemType", "CONSUMABLE");
    if (!is_skill && !is_for_battle) {
        cJSON_AddNumberToObject(entry, "usable", 0);
        if (does_anything(each->json))
            report_approximate(each, "it cannot be used in battle, and does nothing outside one");
        return;
    }
    int hit_type = whole_of(each->json, "hitType");
    usable use = {work, each, NULL,
                  hit_type == HIT_PHYSICAL || hit_type == HIT_MAGICAL ? hit_type : HIT_CERTAIN,
                  false};
    const struct scope *scope = scope_of(each);
    cJSON_AddStringToObject(entry, "target", scope->target);
    if (is_skill)
        add_costs(work, each, entry);
    else if (cJSON_IsFalse(json_get(each->json, "consumable")))
        report_approximate(each, "it is used up");
    if (scope->picks)
        add_delivery(&use, entry, scope);
    add_effects(&use, entry, scope);
}

void convert_usables(conversion *work)
{
    for (table kind = SKILLS; kind <= ITEMS; kind++)
        FOR_EACH_ROW (each, work, kind)
            convert_usable(work, each);
}
