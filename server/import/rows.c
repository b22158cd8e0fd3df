/* Which rows of the database go into the pack, and under what names. */
#include <math.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/import/conversion.h"

static const struct {
    pack_kind names_with;
    const char *noun;
} kinds[TABLE_COUNT] = {
    [ACTORS] = {PACK_CREATURES, "Actor"},  [CLASSES] = {PACK_JOURNEYS, "Class"},
    [SKILLS] = {PACK_SPELLS, "Skill"},     [ITEMS] = {PACK_ITEMS, "Item"},
    [WEAPONS] = {PACK_ITEMS, "Weapon"},    [ARMORS] = {PACK_ITEMS, "Armor"},
    [STATES] = {PACK_PROPERTIES, "State"}, [ENEMIES] = {PACK_CREATURES, "Enemy"},
    [TROOPS] = {PACK_ENCOUNTERS, "Troop"},
};

const cJSON *list_of(const cJSON *object, const char *key)
{
    const cJSON *list = json_get(object, key);
    return cJSON_IsArray(list) ? list : NULL;
}

/* A tool may have saved it as text, which the engine's JavaScript would compare as a number. */
double number_in(const cJSON *value)
{
    const double most = 2e9;
    double number =
        cJSON_IsString(value) ? strtod(value->valuestring, NULL) : cJSON_GetNumberValue(value);
    return isnan(number) ? 0 : fmin(fmax(number, -most), most);
}

double number_of(const cJSON *object, const char *key)
{
    return number_in(json_get(object, key));
}

int whole_of(const cJSON *object, const char *key)
{
    return (int)number_of(object, key);
}

int whole_at(const cJSON *list, int place)
{
    return (int)number_in(cJSON_GetArrayItem(list, place));
}

int type_of(const cJSON *object, const char *key)
{
    int type = whole_of(object, key);
    return type > 0 && type < MAX_TYPES ? type : 0;
}

static row *any_row(const conversion *work, table kind, int64_t id)
{
    return id > 0 && id < work->row_counts[kind] && work->rows[kind][id].json
               ? &work->rows[kind][id]
               : NULL;
}

row *row_at(const conversion *work, table kind, int64_t id)
{
    row *found = any_row(work, kind, id);
    return found && found->name && !found->is_skipped ? found : NULL;
}

static void mention(conversion *work, table kind, int id)
{
    row *found = any_row(work, kind, id);
    if (found)
        found->is_named_elsewhere = true;
}

static void mention_all(conversion *work, const cJSON *list, const char *key, table kind)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        mention(work, kind, key ? whole_of(item, key) : (int)number_in(item));
}

static void mention_states(conversion *work, const cJSON *list, int code)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        if (whole_of(item, "code") == code)
            mention(work, STATES, whole_of(item, "dataId"));
}

static void mention_what_it_uses(conversion *work, const row *user)
{
    const cJSON *json = user->json;
    mention_all(work, list_of(json, "members"), "enemyId", ENEMIES);
    mention_all(work, list_of(json, "actions"), "skillId", SKILLS);
    mention_all(work, list_of(json, "learnings"), "skillId", SKILLS);
    mention_states(work, list_of(json, "effects"), EFFECT_ADD_STATE);
    mention_states(work, list_of(json, "traits"), TRAIT_ATTACK_STATE);
    mention(work, CLASSES, whole_of(json, "classId"));
    int slot = 0;
    const cJSON *worn;
    cJSON_ArrayForEach (worn, list_of(json, "equips"))
        mention(work, slot++ ? ARMORS : WEAPONS, (int)number_in(worn));
}

/* A row without a real name stays only if the game would miss it. */
static void name_rows(conversion *work, table kind)
{
    for (row *each = work->rows[kind]; each < work->rows[kind] + work->row_counts[kind]; each++) {
        if (!each->json)
            continue;
        const char *name = clean_name(work, json_get_text(each->json, "name"));
        bool is_needed =
            each->is_named_elsewhere || cJSON_GetArraySize(list_of(each->json, "members"));
        if (is_blank_or_separator(name) && !is_needed)
            continue;
        bool is_usable = *name && name[strspn(name, " _-")];
        each->name = is_usable ? name : formatted(work, "%s %d", kinds[kind].noun, each->id);
        mention_what_it_uses(work, each);
    }
}

/* Every first bearer of a name has it before any other is numbered. */
static void make_names_unique(conversion *work)
{
    buffer twins = {0};
    for (table kind = 0; kind < TABLE_COUNT; kind++) {
        FOR_EACH_ROW (each, work, kind) {
            name_map *taken = &work->taken[kinds[kind].names_with];
            if (name_map_get(taken, each->name))
                buffer_add(&twins, &each, sizeof(row *));
            else
                claim_name(work, taken, each->name);
        }
    }
    for (size_t at = 0; at < twins.length / sizeof(row *); at++) {
        row *twin = ((row **)twins.data)[at];
        twin->name = claim_name(work, &work->taken[kinds[twin->kind].names_with], twin->name);
    }
    buffer_free(&twins);
}

void gather_rows(conversion *work)
{
    /* Those that name others come before them. */
    static const table order[] = {TROOPS, ACTORS,  ENEMIES, CLASSES, SKILLS,
                                  ITEMS,  WEAPONS, ARMORS,  STATES};
    for (table kind = 0; kind < TABLE_COUNT; kind++) {
        const cJSON *list = work->project->tables[kind], *json;
        work->rows[kind] =
            arena_alloc(&work->arena, (size_t)cJSON_GetArraySize(list) * sizeof(row) + 1);
        cJSON_ArrayForEach (json, list) {
            int id = work->row_counts[kind]++;
            work->rows[kind][id] =
                (row){.json = id && cJSON_IsObject(json) ? json : NULL, .kind = kind, .id = id};
        }
    }
    mention(work, SKILLS, ATTACK_SKILL);
    mention(work, SKILLS, GUARD_SKILL);
    mention(work, STATES, DEATH_STATE);
    mention_all(work, list_of(work->project->system, "partyMembers"), NULL, ACTORS);
    for (size_t at = 0; at < COUNT_OF(order); at++)
        name_rows(work, order[at]);
    make_names_unique(work);
}
