#include "common/content/default_rules.h"

#include "common/content/loader.h"
#include "common/text/utf8.h"

static const element_def elements[DEFAULT_ELEMENT_COUNT] = {
    {"Bludgeoning", NULL, GROUP_PHYSICAL, "#dcae7e", "bludgeoning"},
    {"Piercing", NULL, GROUP_PHYSICAL, "#a9c4dc", "piercing"},
    {"Slashing", NULL, GROUP_PHYSICAL, "#f2a9a0", "slashing"},
    {"Fire", NULL, GROUP_MAGICAL, "#ff7d47", "fire"},
    {"Water", NULL, GROUP_MAGICAL, "#52a4ff", "water"},
    {"Wind", NULL, GROUP_MAGICAL, "#7ce8c4", "wind"},
    {"Ice", NULL, GROUP_MAGICAL, "#9be5ff", "ice"},
    {"Nature", NULL, GROUP_MAGICAL, "#93d14e", "nature"},
    {"Lightning", NULL, GROUP_MAGICAL, "#ffe03d", "lightning"},
    {"Light", NULL, GROUP_MAGICAL, "#fff0b0", "light"},
    {"Darkness", NULL, GROUP_MAGICAL, "#bb8cff", "darkness"},
    {"True", NULL, GROUP_NONE, "#c9bfdc", "true"},
};

const choice_alias default_element_aliases[] = {
    {"STRIKE", ELEMENT_BLUDGEONING},
    {"PIERCE", ELEMENT_PIERCING},
    {"SLASH", ELEMENT_SLASHING},
    {"ELEC", ELEMENT_LIGHTNING},
    {"DARK", ELEMENT_DARKNESS},
    {"ALMIGHTY", ELEMENT_TRUE},
    {NULL, 0},
};

static const struct {
    const char *name, *label;
    int32_t usual;
} stats[DEFAULT_STAT_COUNT] = {
    {"Strength", "STR", 10},     {"Dexterity", "DEX", 10}, {"Constitution", "CON", 10},
    {"Intelligence", "INT", 10}, {"Wisdom", "WIS", 10},    {"Charisma", "CHA", 10},
    {"Luck", "LCK", 1},
};

static const creature_stat roles[ROLE_COUNT] = {
    [ROLE_MIGHT] = STAT_STRENGTH,     [ROLE_FINESSE] = STAT_DEXTERITY,
    [ROLE_VIGOR] = STAT_CONSTITUTION, [ROLE_MAGIC] = STAT_INTELLIGENCE,
    [ROLE_SPIRIT] = STAT_WISDOM,      [ROLE_FORTUNE] = STAT_LUCK,
};

attack_def default_attack(const pack_rules *rules)
{
    attack_part bare = {.amount.dice = {.given = true, .count = 1, .sides = 4},
                        .element =
                            rules->physical ? __builtin_ctz(rules->physical) : rules->true_element,
                        .multiplier = MILLI,
                        .buildup_factor = MILLI,
                        .on_hit_property = PACK_NONE};
    return (attack_def){.name = "Attack", .times = 1, .parts = {bare}};
}

void default_settings(pack_rules *rules)
{
    *rules = (pack_rules){.crit_multiplier = 2 * MILLI,
                          .levels = {.max = 30, .per_powerlevel = 3},
                          .knockdown = true,
                          .buildup = true,
                          .attack = PACK_NONE,
                          .guard = PACK_NONE};
}

void default_elements(pack_rules *rules)
{
    rules->has_own_elements = rules->element_count;
    if (!rules->has_own_elements) {
        memcpy(rules->elements, elements, sizeof elements);
        rules->element_count = DEFAULT_ELEMENT_COUNT;
    }
    element found = 0;
    while (found < rules->element_count &&
           !name_equals(rules->elements[found].name, elements[ELEMENT_TRUE].name))
        found++;
    if (found == rules->element_count)
        rules->elements[rules->element_count++] = elements[ELEMENT_TRUE];
    rules->true_element = found;
}

void default_stats(pack_rules *rules)
{
    rules->has_own_stats = rules->stat_count;
    for (int role = 0; role < ROLE_COUNT; role++)
        rules->roles[role] = rules->has_own_stats ? STAT_NONE : roles[role];
    for (int at = 0; !rules->has_own_stats && at < DEFAULT_STAT_COUNT; at++)
        rules->stats[rules->stat_count++] = (stat_def){.name = stats[at].name,
                                                       .label = stats[at].label,
                                                       .usual = stats[at].usual * MILLI,
                                                       .average = 10 * MILLI,
                                                       .min = -PACK_MAX_STAT * MILLI,
                                                       .max = PACK_MAX_STAT * MILLI};
}

void default_formulas(loader *loader, pack_rules *rules)
{
    const quantity *xp = &rules->levels.xp;
    if (!xp->value && !xp->level_count && !xp->formula)
        rules->levels.xp.formula = compile_default(loader, "20 * a.level + 10");
    if (!rules->speed && find_choice(loader, &stat_choices, "dexterity") >= 0)
        rules->speed = compile_default(loader, "a.dexterity");
}
