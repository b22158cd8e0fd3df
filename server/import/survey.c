/* A look over the whole database before anything is written, so that the pack gets only the stats,
 * elements, buffs and flags that the game uses. */
#include "common/text/alloc.h"
#include "server/import/conversion.h"

const char *const parameter_names[PARAM_ALL] = {
    "mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk", "hit",     "eva",
    "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg", "tgr",     "grd",
    "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr", "strikes", "actions"};

parameter parameter_of_trait(const cJSON *trait)
{
    int id = whole_of(trait, "dataId");
    switch (whole_of(trait, "code")) {
    case TRAIT_PARAM:
        return id >= 0 && id < PARAM_COUNT ? (parameter)id : PARAM_ALL;
    case TRAIT_EX_PARAM:
        return id >= 0 && id <= PARAM_TRG - PARAM_HIT ? (parameter)(PARAM_HIT + id) : PARAM_ALL;
    case TRAIT_SP_PARAM:
        return id >= 0 && id <= PARAM_EXR - PARAM_TGR ? (parameter)(PARAM_TGR + id) : PARAM_ALL;
    case TRAIT_ATTACK_TIMES:
        return PARAM_STRIKES;
    case TRAIT_EXTRA_ACTION:
        return PARAM_ACTIONS;
    default:
        return PARAM_ALL;
    }
}

const char *times_stat(conversion *work, char side, parameter which)
{
    return work->has_stat[which] ? formatted(work, " * %c.%s", side, parameter_names[which]) : "";
}

const char *element_text(conversion *work, row *user, int id)
{
    if (id > 0 && id < MAX_TYPES && work->elements[id])
        return work->elements[id];
    if (id > 0)
        report_approximate(user, "element %d has no place among a pack's %d", id,
                           PACK_MAX_ELEMENTS - 1);
    return "True";
}

static void name_flag(conversion *work, const char **flag, const char *verb, const char *what)
{
    if (!*flag)
        *flag = claim_name(work, &work->taken[PACK_PROPERTIES],
                           formatted(work, "%s%s%s", verb, *what ? " " : "", what));
}

static const char *type_name(conversion *work, const char *list, int type)
{
    const char *name = system_name(work, list_of(work->project->system, list), type);
    return *name ? name : formatted(work, "type %d", type);
}

static void name_buffs(conversion *work, int which)
{
    if (which < 0 || which >= PARAM_COUNT)
        return;
    const cJSON *terms = list_of(json_get(work->project->system, "terms"), "params");
    const char *term = system_name(work, terms, which);
    for (int down = 0; down < 2; down++)
        name_flag(work, &work->buffs[which][down], *term ? term : parameter_names[which],
                  down ? "↓" : "↑");
}

static void survey_skill_trait(conversion *work, const row *source, int code, row *skill)
{
    bool comes_and_goes =
        source->kind == WEAPONS || source->kind == ARMORS || source->kind == STATES;
    if (code == TRAIT_SEAL_SKILL) {
        name_flag(work, &skill->seal_flag, "Seals", skill->name);
    } else if (comes_and_goes && !skill->grant_flag) {
        name_flag(work, &skill->grant_flag, "Gives", skill->name);
        buffer_add(&work->granted_skills, &skill, sizeof(row *));
    }
}

static void survey_trait(conversion *work, const row *source, const cJSON *trait)
{
    int code = whole_of(trait, "code"), id = whole_of(trait, "dataId"),
        type = type_of(trait, "dataId");
    parameter which = parameter_of_trait(trait);
    if (which != PARAM_ALL)
        work->has_stat[which] |= number_of(trait, "value") != parameter_multiplies(which);
    else if (code == TRAIT_ELEMENT_RATE)
        work->element_is_used[type] = work->element_has_rates[type] = true;
    else if (code == TRAIT_ATTACK_ELEMENT)
        work->element_is_used[type] = true;
    else if (code == TRAIT_ATTACK_STATE && row_at(work, STATES, id))
        row_at(work, STATES, id)->is_harmful = true;
    else if (code == TRAIT_SEAL_SKILL_TYPE && type)
        name_flag(work, &work->type_seal_flags[type], "Seals", type_name(work, "skillTypes", type));
    else if ((code == TRAIT_ADD_SKILL || code == TRAIT_SEAL_SKILL) && row_at(work, SKILLS, id))
        survey_skill_trait(work, source, code, row_at(work, SKILLS, id));
    else if (code == TRAIT_SPECIAL && id == SPECIAL_GUARD)
        name_flag(work, &work->guard_flag, "Guarding", "");
    else if (code == TRAIT_SPECIAL && id == SPECIAL_SUBSTITUTE)
        name_flag(work, &work->cover_flag, "Covering", "");
}

static void survey_traits(conversion *work, const row *source)
{
    const cJSON *trait;
    cJSON_ArrayForEach (trait, list_of(source->json, "traits"))
        survey_trait(work, source, trait);
}

static void survey_usable(conversion *work, const row *usable, bool *needed_weapons)
{
    enum { LAST_HOSTILE_SCOPE = 6, SCOPE_USER = 11 };
    const cJSON *json = usable->json, *damage = json_get(json, "damage"), *effect;
    int scope = whole_of(json, "scope");
    work->has_tp |= whole_of(json, "tpCost") > 0 || strstr(json_get_text(damage, "formula"), "tp");
    work->element_is_used[type_of(damage, "elementId")] = true;
    needed_weapons[type_of(json, "requiredWtypeId1")] = true;
    needed_weapons[type_of(json, "requiredWtypeId2")] = true;
    cJSON_ArrayForEach (effect, list_of(json, "effects")) {
        int code = whole_of(effect, "code"), id = whole_of(effect, "dataId");
        row *state = code == EFFECT_ADD_STATE ? row_at(work, STATES, id) : NULL;
        if (code == EFFECT_ADD_BUFF || code == EFFECT_ADD_DEBUFF)
            name_buffs(work, id);
        if (!state)
            continue;
        state->is_harmful |= scope >= 1 && scope <= LAST_HOSTILE_SCOPE;
        /* Such a skill would have come first in its round, and so covered all of it. */
        state->lasts_until_next_turn |= scope == SCOPE_USER && whole_of(json, "speed") > 0;
    }
}

/* The used ones have their places first. */
static void name_elements(conversion *work)
{
    const cJSON *names = list_of(work->project->system, "elements");
    int room = PACK_MAX_ELEMENTS - 1;
    claim_name(work, &work->elements_taken, "True");
    work->element_is_used[1] = true; /* of bare hands */
    for (int pass = 0; pass < 2; pass++) {
        for (int id = 1; id < MAX_TYPES && room; id++) {
            const char *name = system_name(work, names, id);
            if (work->elements[id] || !(pass ? *name : work->element_is_used[id]))
                continue;
            work->elements[id] = claim_name(work, &work->elements_taken,
                                            *name ? name : formatted(work, "Element %d", id));
            room--;
        }
    }
}

static void settle_stats(conversion *work)
{
    static const parameter expendable[] = {PARAM_EXR, PARAM_PHA, PARAM_CEV};
    for (parameter which = 0; which <= PARAM_CRI; which++)
        work->has_stat[which] = which >= PARAM_ATK;
    /* TP regen is a modifier, and there is no floor to take damage from. */
    work->has_stat[PARAM_TRG] = work->has_stat[PARAM_FDR] = false;
    int count = 0;
    for (parameter which = 0; which < PARAM_ALL; which++)
        count += work->has_stat[which];
    for (size_t at = 0; at < COUNT_OF(expendable) && count > PACK_MAX_STATS; at++) {
        count -= work->has_stat[expendable[at]];
        work->has_stat[expendable[at]] = false;
    }
}

void survey_project(conversion *work)
{
    static const table bearers[] = {WEAPONS, ARMORS, STATES, ENEMIES};
    bool needed_weapons[MAX_TYPES] = {0};
    work->has_tp = json_get_bool(work->project->system, "optDisplayTp");
    for (int at = 0; at < work->hero_count; at++) {
        survey_traits(work, work->heroes[at].actor);
        survey_traits(work, work->heroes[at].job);
    }
    for (size_t at = 0; at < COUNT_OF(bearers); at++)
        FOR_EACH_ROW (each, work, bearers[at])
            if (each->kind != STATES || each->id != DEATH_STATE)
                survey_traits(work, each);
    for (table kind = SKILLS; kind <= ITEMS; kind++)
        FOR_EACH_ROW (each, work, kind)
            survey_usable(work, each, needed_weapons);
    FOR_EACH_ROW (weapon, work, WEAPONS) {
        int type = type_of(weapon->json, "wtypeId");
        if (type && needed_weapons[type])
            name_flag(work, &work->weapon_flags[type], "Wields",
                      type_name(work, "weaponTypes", type));
    }
    FOR_EACH_ROW (enemy, work, ENEMIES)
        name_flag(work, &work->enemy_flag, "Enemy", "");
    name_elements(work);
    settle_stats(work);
}
