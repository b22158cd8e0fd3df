/* Enemies as foes, and troops as encounters. */
#include <math.h>

#include "common/combat/state.h"
#include "server/import/conversion.h"

enum { MOST_PARAMETER = 1000000 };
enum { IF_TURN = 1, IF_HP, IF_MP, IF_STATE, IF_PARTY_LEVEL, IF_SWITCH };

/* MV picks an enemy's action before it counts the turn, and MZ after. */
static const char *turn_condition(conversion *work, int first, int every)
{
    int late = !work->is_mz;
    if (every <= 0)
        return formatted(work, "battle.round == %d", first + late);
    int from = (first > 0 ? first : every) + late;
    return formatted(work, "battle.round >= %d && battle.round %% %d == %d", from, every,
                     from % every);
}

static const char *share_condition(conversion *work, const char *pool, double least, double most)
{
    const char *share = formatted(work, "a.%s / a.max%s", pool, pool);
    return formatted(work, "%s >= %s && %s <= %s", share, number_text(work, least), share,
                     number_text(work, most));
}

/* "" if it always holds, and NULL if it never does. */
static const char *condition_of(conversion *work, row *enemy, const cJSON *action)
{
    double first = number_of(action, "conditionParam1"),
           second = number_of(action, "conditionParam2");
    const row *state = row_at(work, STATES, (int)first);
    switch (whole_of(action, "conditionType")) {
    case IF_TURN:
        return turn_condition(work, (int)fmin(first, 1e6), (int)fmin(second, 1e6));
    case IF_HP:
        return share_condition(work, "hp", first, second);
    case IF_MP:
        return share_condition(work, "sp", first, second);
    case IF_STATE:
        return state ? has_text(work, 'a', state->name) : NULL;
    case IF_PARTY_LEVEL:
        return formatted(work, "battle.partylevel >= %s", number_text(work, first));
    case IF_SWITCH:
        report_approximate(enemy, "it never takes an action that waits for switch %d", (int)first);
        return NULL;
    default:
        return "";
    }
}

static void add_actions(conversion *work, row *enemy, cJSON *entry)
{
    cJSON *spells = list_in(entry, "spells");
    const cJSON *action;
    int count = 0;
    cJSON_AddNumberToObject(entry, "attackWeight", 0);
    cJSON_ArrayForEach (action, list_of(enemy->json, "actions")) {
        const row *skill = row_at(work, SKILLS, whole_of(action, "skillId"));
        const char *condition = skill ? condition_of(work, enemy, action) : NULL;
        if (!condition)
            continue;
        if (++count > PACK_MAX_SPELLS) {
            report_approximate(enemy, "it has only its first %d actions", PACK_MAX_SPELLS);
            return;
        }
        cJSON *known = add_object_to(spells);
        cJSON_AddStringToObject(known, "name", skill->name);
        cJSON_AddNumberToObject(known, "rating",
                                fitted(enemy, "rating", whole_of(action, "rating"), 1, 100));
        if (*condition)
            cJSON_AddStringToObject(known, "when", condition);
        if (skill->reads_own_level)
            report_approximate(
                enemy, "%s reads its level, which is 1 here and makes the amount 0 in the engine",
                skill->name);
    }
}

static void add_drops(conversion *work, row *enemy, cJSON *entry)
{
    static const table tables[] = {ITEMS, WEAPONS, ARMORS};
    const cJSON *drop;
    cJSON_ArrayForEach (drop, list_of(enemy->json, "dropItems")) {
        int kind = whole_of(drop, "kind");
        if (kind < 1 || kind > 3)
            continue;
        const row *item = row_at(work, tables[kind - 1], whole_of(drop, "dataId"));
        if (!item || cJSON_GetArraySize(list_of(entry, "loot")) == PACK_MAX_LOOT) {
            report_approximate(enemy, "%s",
                               item ? "it has too many drops" : "one of its drops is a blank row");
            continue;
        }
        cJSON *loot = add_object_to(list_in(entry, "loot"));
        cJSON_AddStringToObject(loot, "item", item->name);
        cJSON_AddNumberToObject(loot, "chance", 100 / fmax(1, number_of(drop, "denominator")));
    }
}

static void add_picture(conversion *work, const cJSON *json, cJSON *entry)
{
    bool from_side = json_get_bool(work->project->system, "optSideView");
    const char *sprite =
        take_picture(work, from_side ? "sv_enemies" : "enemies",
                     from_side ? "enemies" : "sv_enemies", json_get_text(json, "battlerName"));
    if (!sprite)
        return;
    cJSON_AddStringToObject(entry, "sprite", sprite);
    if (from_side)
        cJSON_AddTrueToObject(object_in(entry, "extra"), "mirror");
    if (whole_of(json, "battlerHue"))
        cJSON_AddNumberToObject(object_in(entry, "extra"), "hueShift",
                                whole_of(json, "battlerHue") % 360);
}

static void convert_enemy(conversion *work, row *enemy)
{
    const cJSON *json = enemy->json;
    cJSON *entry = add_entry(work, FILE_ENEMIES, enemy->name, "");
    for (parameter which = 0; which < PARAM_COUNT; which++) {
        double value =
            fitted(enemy, parameter_names[which],
                   fmax(which == PARAM_MAX_HP, whole_at(list_of(json, "params"), (int)which)), 0,
                   MOST_PARAMETER);
        if (which < PARAM_ATK)
            cJSON_AddNumberToObject(entry, which == PARAM_MAX_HP ? "maxHp" : "maxMana", value);
        else
            cJSON_AddNumberToObject(object_in(entry, "stats"), parameter_names[which], value);
    }
    cJSON_AddNumberToObject(entry, "maxStamina", 100 * work->has_tp);
    add_traits(work, entry, enemy, enemy);
    add_flag(entry, work->enemy_flag);
    if (!json_get(entry, "attackElements"))
        add_text_once(list_in(entry, "attackElements"), "True");
    add_actions(work, enemy, entry);
    cJSON_AddNumberToObject(entry, "enemyXp",
                            fitted(enemy, "EXP", whole_of(json, "exp"), 0, COMBAT_MAX_AMOUNT));
    cJSON_AddNumberToObject(entry, "money",
                            fitted(enemy, "gold", whole_of(json, "gold"), 0, COMBAT_MAX_AMOUNT));
    add_drops(work, enemy, entry);
    add_picture(work, json, entry);
}

void convert_enemies(conversion *work)
{
    FOR_EACH_ROW (enemy, work, ENEMIES)
        convert_enemy(work, enemy);
}

static bool has_events(const cJSON *troop)
{
    enum { COMMENT = 108, MORE_COMMENT = 408 };
    const cJSON *page, *command;
    cJSON_ArrayForEach (page, list_of(troop, "pages")) {
        cJSON_ArrayForEach (command, list_of(page, "list")) {
            int code = whole_of(command, "code");
            if (code && code != COMMENT && code != MORE_COMMENT)
                return true;
        }
    }
    return false;
}

cJSON *add_encounter(conversion *work, const char *name, cJSON *enemies)
{
    const cJSON *system = work->project->system;
    const char *floor =
        take_picture(work, "battlebacks1", NULL, json_get_text(system, "battleback1Name"));
    const char *wall =
        take_picture(work, "battlebacks2", NULL, json_get_text(system, "battleback2Name"));
    cJSON *entry = add_entry(work, FILE_TROOPS, name, "");
    cJSON_AddNumberToObject(entry, "powerlevel", 1);
    cJSON_AddItemToObject(entry, "enemies", enemies);
    if (floor || wall)
        cJSON_AddStringToObject(entry, "backdropsprite", floor ? floor : wall);
    if (floor && wall)
        cJSON_AddStringToObject(object_in(entry, "extra"), "backdropOverlay", wall);
    return entry;
}

static void convert_troop(conversion *work, row *troop)
{
    cJSON *enemies = cJSON_CreateArray();
    const cJSON *member;
    cJSON_ArrayForEach (member, list_of(troop->json, "members")) {
        const row *enemy = row_at(work, ENEMIES, whole_of(member, "enemyId"));
        if (enemy && json_get_bool(member, "hidden"))
            report_approximate(troop, "%s, whom an event brings in, never comes", enemy->name);
        else if (enemy && cJSON_GetArraySize(enemies) == PACK_MAX_ENEMIES)
            report_approximate(troop, "only its first %d enemies come", PACK_MAX_ENEMIES);
        else if (enemy)
            cJSON_AddItemToArray(enemies, cJSON_CreateString(enemy->name));
    }
    if (!enemies->child) {
        cJSON_Delete(enemies);
        report_skipped(troop, "it starts with no enemy");
        return;
    }
    add_encounter(work, troop->name, enemies);
    if (has_events(troop->json))
        report_approximate(troop, "its battle events are not imported");
}

void convert_troops(conversion *work)
{
    FOR_EACH_ROW (troop, work, TROOPS)
        convert_troop(work, troop);
}
