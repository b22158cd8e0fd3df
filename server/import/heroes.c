/* An actor and its class as a hero. */
#include <math.h>

#include "common/combat/state.h"
#include "server/import/conversion.h"

enum { FACE_COLUMNS = 4, BATTLER_COLUMNS = 9, MOST_PARAMETER = 999999, MAX_SLOTS = 64 };

static void read_permissions(hero_row *hero, const row *source)
{
    const cJSON *trait;
    cJSON_ArrayForEach (trait, list_of(source->json, "traits")) {
        int code = whole_of(trait, "code"), type = type_of(trait, "dataId");
        hero->weapon_types[type] |= code == TRAIT_WEAPON_TYPE;
        hero->armor_types[type] |= code == TRAIT_ARMOR_TYPE;
        hero->sealed_slots[type] |= code == TRAIT_SEAL_SLOT;
        hero->skill_types[type] |= code == TRAIT_ADD_SKILL_TYPE;
        hero->wields_two |= code == TRAIT_DUAL_WIELD && type == 1;
    }
}

static void gather_hero(conversion *work, row *actor, bool *gathered)
{
    if (!actor || gathered[actor->id])
        return;
    gathered[actor->id] = true;
    row *job = row_at(work, CLASSES, whole_of(actor->json, "classId"));
    if (!job || !list_of(job->json, "params")) {
        report_skipped(actor, "it has no class");
        return;
    }
    hero_row *hero = &work->heroes[work->hero_count++];
    *hero = (hero_row){.actor = actor, .job = job};
    read_permissions(hero, actor);
    read_permissions(hero, job);
}

void gather_heroes(conversion *work)
{
    size_t most = (size_t)work->row_counts[ACTORS] + 1;
    bool *gathered = arena_alloc(&work->arena, most);
    work->heroes = arena_alloc(&work->arena, most * sizeof(hero_row));
    const cJSON *starters = list_of(work->project->system, "partyMembers");
    for (int at = 0; at < PARTY_SEATS; at++)
        gather_hero(work, row_at(work, ACTORS, whole_at(starters, at)), gathered);
    work->starting_count = work->hero_count ? work->hero_count : 1;
    FOR_EACH_ROW (actor, work, ACTORS)
        gather_hero(work, actor, gathered);
    bool *is_used = arena_alloc(&work->arena, (size_t)work->row_counts[CLASSES] + 1);
    for (int at = 0; at < work->hero_count; at++)
        is_used[work->heroes[at].job->id] = true;
    FOR_EACH_ROW (job, work, CLASSES)
        if (!is_used[job->id])
            report_skipped(job, "no actor starts with it");
}

static bool seals_slot(const row *gear, int slot_type)
{
    const cJSON *trait;
    const cJSON *traits = gear ? list_of(gear->json, "traits") : NULL;
    cJSON_ArrayForEach (trait, traits)
        if (whole_of(trait, "code") == TRAIT_SEAL_SLOT && whole_of(trait, "dataId") == slot_type)
            return true;
    return false;
}

/* By slot. The engine takes off what does not fit, as the game starts. */
static void find_starting_gear(const conversion *work, const hero_row *hero, row **worn)
{
    int slots = cJSON_GetArraySize(list_of(work->project->system, "equipTypes")) - 1;
    for (int slot = 0; slot < slots && slot < MAX_SLOTS; slot++) {
        int type = slot == 1 && hero->wields_two ? SLOT_TYPE_WEAPON : slot + 1;
        row *gear = row_at(work, type == SLOT_TYPE_WEAPON ? WEAPONS : ARMORS,
                           whole_at(list_of(hero->actor->json, "equips"), slot));
        if (gear && may_wear(hero, gear) && whole_of(gear->json, "etypeId") == type)
            worn[slot] = gear;
    }
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        for (int other = 0; other < MAX_SLOTS && worn[slot]; other++)
            if (seals_slot(worn[other], whole_of(worn[slot]->json, "etypeId")))
                worn[slot] = NULL;
}

/* What finds no slot becomes a part of the hero: its traits at once, its parameters in `built_in`.
 */
static void add_gear_to(conversion *work, const hero_row *hero, row **worn, cJSON *entry,
                        int *built_in)
{
    for (int slot = 0; slot < MAX_SLOTS; slot++) {
        const row *gear = worn[slot];
        if (!gear)
            continue;
        const char *name = slot == 1 && gear->kind == WEAPONS ? gear->offhand_name : gear->name;
        if (slot < SLOT_COUNT && name && !(slot == 1 && seals_slot(worn[0], SLOT_TYPE_SHIELD))) {
            cJSON_AddStringToObject(entry, slot_name(slots_by_type[slot]), name);
            continue;
        }
        report_approximate(hero->actor, "it has no slot for %s, whose effects it keeps for good",
                           gear->name);
        add_traits(work, entry, gear, hero->actor);
        for (int which = 0; which < PARAM_COUNT; which++)
            built_in[which] += whole_at(list_of(gear->json, "params"), which) % MOST_PARAMETER;
    }
}

static cJSON *curve_of(const hero_row *hero, parameter which, int last_level, int built_in)
{
    const cJSON *table = cJSON_GetArrayItem(list_of(hero->job->json, "params"), (int)which);
    const cJSON *value = cJSON_IsArray(table) ? cJSON_GetArrayItem(table, 1) : NULL;
    cJSON *curve = cJSON_CreateArray();
    for (int level = 1; level <= last_level && (value || level == 1); level++) {
        double own = floor(number_in(value));
        cJSON_AddItemToArray(
            curve, cJSON_CreateNumber(fitted(hero->actor, parameter_names[which], own + built_in,
                                             which == PARAM_MAX_HP, MOST_PARAMETER)));
        value = value ? value->next : NULL;
    }
    return curve;
}

/* All the EXP that this level takes, by the four numbers of a class's curve. */
static double total_exp(const cJSON *numbers, double level)
{
    double base = whole_at(numbers, 0), extra = whole_at(numbers, 1);
    double early = whole_at(numbers, 2), late = whole_at(numbers, 3);
    double growth = base * pow(level - 1, 0.9 + early / 250) * level * (level + 1);
    return floor(growth / (6 + level * level / 50 / fmax(late, 1)) + (level - 1) * extra + 0.5);
}

static void add_growth(const hero_row *hero, cJSON *entry, int last_level, const int *built_in)
{
    cJSON_AddItemToObject(entry, "maxHp",
                          curve_of(hero, PARAM_MAX_HP, last_level, built_in[PARAM_MAX_HP]));
    cJSON_AddItemToObject(entry, "maxMana",
                          curve_of(hero, PARAM_MAX_MP, last_level, built_in[PARAM_MAX_MP]));
    for (parameter which = PARAM_ATK; which < PARAM_COUNT; which++)
        cJSON_AddItemToObject(object_in(entry, "stats"), parameter_names[which],
                              curve_of(hero, which, last_level, built_in[which]));
    const cJSON *numbers = list_of(hero->job->json, "expParams");
    for (int level = 1; level < last_level; level++) {
        double needed = total_exp(numbers, level + 1) - total_exp(numbers, level);
        cJSON_AddItemToArray(
            list_in(entry, "xp"),
            cJSON_CreateNumber(fitted(hero->actor, "EXP curve", needed, 1, COMBAT_MAX_AMOUNT)));
    }
}

static void teach(conversion *work, const hero_row *hero, cJSON *spells, const row *skill,
                  int level, const char *flag)
{
    if (!skill || skill->id <= GUARD_SKILL)
        return;
    int count = 0;
    const cJSON *known;
    cJSON_ArrayForEach (known, spells) {
        if (strcmp(json_get_text(known, "name"), skill->name) == 0 &&
            whole_of(known, "level") <= level)
            return;
        count++;
    }
    if (count == PACK_MAX_SPELLS) {
        report_approximate(hero->actor, "it has only its first %d skills", PACK_MAX_SPELLS);
        return;
    }
    cJSON *added = add_object_to(spells);
    cJSON_AddStringToObject(added, "name", skill->name);
    if (level > 1)
        cJSON_AddNumberToObject(added, "level",
                                fitted(hero->actor, "skill's level", level, 1, PACK_MAX_LEVEL));
    if (flag)
        cJSON_AddStringToObject(added, "when", has_text(work, 'a', flag));
    else if (!hero->skill_types[type_of(skill->json, "stypeId")])
        report_approximate(hero->actor, "it can use skills whose type it has no command for");
}

static void add_skills(conversion *work, const hero_row *hero, cJSON *entry)
{
    cJSON *spells = list_in(entry, "spells");
    const cJSON *each;
    for (int of_class = 0; of_class < 2; of_class++)
        cJSON_ArrayForEach (each, list_of((of_class ? hero->job : hero->actor)->json, "traits"))
            if (whole_of(each, "code") == TRAIT_ADD_SKILL)
                teach(work, hero, spells, row_at(work, SKILLS, whole_of(each, "dataId")), 1, NULL);
    cJSON_ArrayForEach (each, list_of(hero->job->json, "learnings"))
        teach(work, hero, spells, row_at(work, SKILLS, whole_of(each, "skillId")),
              whole_of(each, "level"), NULL);
    const row *const *granted = (const row *const *)work->granted_skills.data;
    for (size_t at = 0; at < work->granted_skills.length / sizeof(row *) && at <= PACK_MAX_SPELLS;
         at++)
        teach(work, hero, spells, row_at(work, SKILLS, granted[at]->id), 1,
              granted[at]->grant_flag);
}

static void add_frame(cJSON *entry, const char *key, int columns, int index)
{
    cJSON *frame = object_in(object_in(entry, "extra"), key);
    cJSON_AddNumberToObject(frame, "columns", columns);
    cJSON_AddNumberToObject(frame, "index", index);
}

static void add_pictures(conversion *work, const cJSON *actor, cJSON *entry)
{
    const char *face = take_picture(work, "faces", NULL, json_get_text(actor, "faceName"));
    const char *body = take_picture(work, "sv_actors", NULL, json_get_text(actor, "battlerName"));
    if (face) {
        cJSON_AddStringToObject(entry, "portrait", face);
        add_frame(entry, "portraitFrame", FACE_COLUMNS, type_of(actor, "faceIndex"));
    }
    if (body) {
        cJSON_AddStringToObject(entry, "sprite", body);
        add_frame(entry, "spriteFrame", BATTLER_COLUMNS, 1);
        cJSON_AddTrueToObject(object_in(entry, "extra"), "mirror");
    }
}

static void convert_hero(conversion *work, const hero_row *hero)
{
    row *actor = hero->actor, *worn[MAX_SLOTS] = {0};
    cJSON *entry = add_entry(work, FILE_HEROES, actor->name, json_get_text(actor->json, "profile"));
    int given_last = whole_of(actor->json, "maxLevel");
    int last_level =
        (int)fitted(actor, "last level", given_last ? given_last : LAST_LEVEL, 1, LAST_LEVEL);
    int built_in[PARAM_COUNT] = {0};
    cJSON_AddTrueToObject(entry, "playable");
    cJSON_AddNumberToObject(
        entry, "level",
        fitted(actor, "level", whole_of(actor->json, "initialLevel"), 1, last_level));
    if (last_level != LAST_LEVEL)
        cJSON_AddNumberToObject(entry, "maxLevel", last_level);
    cJSON_AddNumberToObject(entry, "maxStamina", 100 * work->has_tp);
    add_pictures(work, actor->json, entry);
    find_starting_gear(work, hero, worn);
    add_gear_to(work, hero, worn, entry, built_in);
    add_traits(work, entry, actor, actor);
    size_t reported = actor->why.length;
    add_traits(work, entry, hero->job, actor);
    if (actor->why.length > reported)
        report_approximate(hero->job, "some of its traits are approximate, as its actors say");
    add_growth(hero, entry, last_level, built_in);
    add_skills(work, hero, entry);
}

void convert_heroes(conversion *work)
{
    for (int at = 0; at < work->hero_count; at++)
        convert_hero(work, &work->heroes[at]);
}
