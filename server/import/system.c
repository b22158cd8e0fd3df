/* The engine's own rules, and the game's title and terms, as pack.json and a locale. */
#include "common/content/language.h"
#include "common/text/alloc.h"
#include "server/import/conversion.h"

static const cJSON *terms_of(const conversion *work, const char *list)
{
    return list_of(json_get(work->project->system, "terms"), list);
}

static void add_stats(conversion *work, cJSON *rules)
{
    for (parameter which = PARAM_ATK; which < PARAM_ALL; which++) {
        if (!work->has_stat[which])
            continue;
        cJSON *stat = add_object_to(list_in(rules, "stats"));
        cJSON_AddStringToObject(stat, "name", parameter_names[which]);
        if (which >= PARAM_COUNT) {
            cJSON_AddNumberToObject(stat, "default", parameter_multiplies(which));
            cJSON_AddTrueToObject(stat, "hidden");
            continue;
        }
        const char *label = system_name(work, terms_of(work, "params"), (int)which);
        if (*label)
            cJSON_AddStringToObject(stat, "label", label);
        cJSON_AddNumberToObject(stat, "min", !work->is_mz);
        if (!work->is_mz)
            cJSON_AddNumberToObject(stat, "max", 999);
        cJSON_AddTrueToObject(stat, "whole");
    }
}

/* The editor has no colours for elements, but most games keep its first nine in their order. */
static void add_elements(conversion *work, cJSON *rules)
{
    static const char *const colors[] = {"#dcae7e", "#ff7d47", "#9be5ff", "#ffe03d", "#52a4ff",
                                         "#c79a5b", "#7ce8c4", "#fff0b0", "#bb8cff", "#f2a9a0"};
    for (int id = 1; id < MAX_TYPES; id++) {
        if (!work->elements[id])
            continue;
        cJSON *element = add_object_to(list_in(rules, "elements"));
        cJSON_AddStringToObject(element, "name", work->elements[id]);
        cJSON_AddStringToObject(element, "color", colors[(size_t)(id - 1) % COUNT_OF(colors)]);
    }
}

static cJSON *add_hit_type(conversion *work, cJSON *rules, const char *name, const char *rate)
{
    cJSON *type = add_object_to(list_in(rules, "hitTypes"));
    cJSON_AddStringToObject(type, "name", name);
    const char *guard = work->guard_flag ? formatted(work, "(%s ? 0.5%s : 1)",
                                                     has_text(work, 'b', work->guard_flag),
                                                     work->has_stat[PARAM_GRD] ? " / b.grd" : "")
                                         : "1";
    cJSON_AddStringToObject(type, "damage", formatted(work, "%s%s", guard, rate));
    return type;
}

static void add_if_used(conversion *work, cJSON *to, parameter which, const char *key,
                        const char *formula)
{
    if (work->has_stat[which])
        cJSON_AddStringToObject(to, key, formula);
}

static void add_hit_types(conversion *work, cJSON *rules)
{
    add_hit_type(work, rules, "Certain", "");
    cJSON *physical = add_hit_type(work, rules, "Physical", times_stat(work, 'b', PARAM_PDR));
    cJSON *magical = add_hit_type(work, rules, "Magical", times_stat(work, 'b', PARAM_MDR));
    cJSON_AddStringToObject(physical, "hit", "100 * clamp(a.hit, 0, 1) * (1 - clamp(b.eva, 0, 1))");
    add_if_used(work, physical, PARAM_CNT, "counter", "100 * b.cnt");
    add_if_used(work, magical, PARAM_MEV, "hit", "100 * (1 - clamp(b.mev, 0, 1))");
    add_if_used(work, magical, PARAM_MRF, "reflect", "100 * b.mrf");
    if (!work->cover_flag)
        return;
    const char *cover =
        formatted(work, "%s && b.hp < b.maxhp / 4", has_text(work, 'a', work->cover_flag));
    cJSON_AddStringToObject(physical, "cover", cover);
    cJSON_AddStringToObject(magical, "cover", cover);
}

static bool dead_gain_nothing(const conversion *work)
{
    const row *death = row_at(work, STATES, DEATH_STATE);
    const cJSON *trait;
    const cJSON *traits = death ? list_of(death->json, "traits") : NULL;
    cJSON_ArrayForEach (trait, traits)
        if (parameter_of_trait(trait) == PARAM_EXR && number_of(trait, "value") == 0)
            return true;
    return false;
}

static void add_turn_rules(conversion *work, cJSON *rules)
{
    bool regen_kills = json_get_bool(work->project->system, "optSlipDeath");
    cJSON_AddStringToObject(rules, "order", work->has_timeline ? "timeline" : "round");
    cJSON_AddStringToObject(
        rules, "speed", work->has_timeline ? "sqrt(a.agi) + 1" : "a.agi + roll(0, 4 + a.agi / 4)");
    add_if_used(work, rules, PARAM_ACTIONS, "extraActions",
                "floor(a.actions) + (roll(1, 100) <= round(100 * (a.actions % 1)))");
    add_if_used(work, rules, PARAM_HRG, "hpRegen",
                regen_kills ? "a.maxhp * a.hrg" : "max(a.maxhp * a.hrg, 1 - a.hp)");
    add_if_used(work, rules, PARAM_MRG, "manaRegen", "a.maxsp * a.mrg");
    add_if_used(work, rules, PARAM_MCR, "manaCost", "a.mcr");
    add_if_used(work, rules, PARAM_TGR, "aggro", "a.tgr");
    if (!work->has_tp)
        return;
    cJSON_AddStringToObject(rules, "startStamina", "roll(0, 24)");
    cJSON_AddStringToObject(
        rules, "staminaOnHurt",
        formatted(work, "50 * amount / a.maxhp%s", times_stat(work, 'a', PARAM_TCR)));
}

static void add_rules(conversion *work, cJSON *rules)
{
    const row *attack = row_at(work, SKILLS, ATTACK_SKILL),
              *guard = row_at(work, SKILLS, GUARD_SKILL);
    const char *currency = clean_name(work, json_get_text(work->project->system, "currencyUnit"));
    add_elements(work, rules);
    add_stats(work, rules);
    add_hit_types(work, rules);
    cJSON_AddStringToObject(rules, "hit", "100");
    cJSON_AddStringToObject(
        rules, "crit", work->has_stat[PARAM_CEV] ? "100 * a.cri * (1 - b.cev)" : "100 * a.cri");
    cJSON_AddNumberToObject(rules, "critMultiplier", 3);
    add_turn_rules(work, rules);
    cJSON *levels = object_in(rules, "levels");
    cJSON_AddNumberToObject(levels, "max", LAST_LEVEL);
    cJSON_AddNumberToObject(levels, "perPowerlevel", 1);
    cJSON_AddStringToObject(levels, "xpFactor",
                            formatted(work, "%s%s", dead_gain_nothing(work) ? "(a.hp > 0)" : "1",
                                      times_stat(work, 'a', PARAM_EXR)));
    if (currency[strspn(currency, " _-")])
        cJSON_AddStringToObject(rules, "currency", currency);
    cJSON_AddFalseToObject(rules, "knockdown");
    cJSON_AddFalseToObject(rules, "buildup");
    cJSON_AddTrueToObject(rules, "roundMaxima");
    if (attack)
        cJSON_AddStringToObject(rules, "attack", attack->name);
    if (guard)
        cJSON_AddStringToObject(rules, "guard", guard->name);
}

static void add_term(conversion *work, const char *ours, const char *theirs)
{
    if (*theirs)
        cJSON_AddStringToObject(work->terms, ours, theirs);
}

static void add_terms(conversion *work)
{
    enum { SHORT_HP = 3, SHORT_MP = 5, SHORT_TP = 7 };
    static const char *const slots[SLOT_COUNT][2] = {{"Weapon", "No weapon"},
                                                     {"Offhand", "No offhand"},
                                                     {"Helmet", "No helmet"},
                                                     {"Armor", "No armor"},
                                                     {"Legwear", "No legwear"}};
    add_term(work, "HP", system_name(work, terms_of(work, "basic"), SHORT_HP));
    add_term(work, "SP", system_name(work, terms_of(work, "basic"), SHORT_MP));
    add_term(work, "Stamina", system_name(work, terms_of(work, "basic"), SHORT_TP));
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const char *name =
            system_name(work, list_of(work->project->system, "equipTypes"), slot + 1);
        add_term(work, slots[slot][0], name);
        add_term(work, slots[slot][1], *name ? formatted(work, "%s: —", name) : "");
    }
}

/* The region counts only where it tells two ways of writing apart. */
static void add_language(conversion *work)
{
    char tag[LANGUAGE_TAG_SIZE];
    if (!language_tag(json_get_text(work->project->system, "locale"), tag))
        strcpy(tag, "en");
    if (strncmp(tag, "zh", 2) != 0 && strncmp(tag, "pt", 2) != 0)
        tag[strcspn(tag, "-")] = '\0';
    cJSON_AddStringToObject(work->settings, "language", tag);
}

static void note_plugins(conversion *work)
{
    const cJSON *plugin;
    cJSON_ArrayForEach (plugin, work->project->plugins)
        if (json_get_bool(plugin, "status"))
            report_note(work,
                        formatted(work,
                                  "The plugin %s is not imported, nor what it reads from notes.",
                                  clean_name(work, json_get_text(plugin, "name"))));
}

void convert_system(conversion *work)
{
    const cJSON *system = work->project->system;
    const char *title = clean_name(work, json_get_text(system, "gameTitle"));
    const char *backdrop = take_picture(work, "titles1", NULL, json_get_text(system, "title1Name"));
    title = title[strspn(title, " _-")] ? title : "Untitled";
    cJSON_AddNumberToObject(work->settings, "format", 2);
    cJSON_AddStringToObject(work->settings, "name", title);
    cJSON_AddStringToObject(work->settings, "title", title);
    if (backdrop)
        cJSON_AddStringToObject(work->settings, "titleBackdrop", backdrop);
    add_language(work);
    add_rules(work, object_in(work->settings, "rules"));
    add_terms(work);
    note_plugins(work);
}
