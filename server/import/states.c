/* States and buffs as properties. */
#include <math.h>

#include "server/import/conversion.h"

enum { REMOVED_AT_ACTION_END = 1, REMOVED_AT_TURN_END, MOST_TURNS = 9999 };

/* On a timeline each battler counts its own turns, and a duration loses one before the turn. */
static void add_duration(conversion *work, row *state, cJSON *entry)
{
    int timing = whole_of(state->json, "autoRemovalTiming");
    if (timing != REMOVED_AT_ACTION_END && timing != REMOVED_AT_TURN_END)
        return;
    double least =
        fitted(state, "duration", fmax(1, whole_of(state->json, "minTurns")), 1, MOST_TURNS);
    double most =
        fitted(state, "duration", fmax(least, whole_of(state->json, "maxTurns")), 1, MOST_TURNS);
    bool until_next_turn = state->lasts_until_next_turn && timing == REMOVED_AT_TURN_END;
    int extra = work->has_timeline && !until_next_turn;
    cJSON_AddNumberToObject(entry, "duration", least + extra);
    if (most > least)
        cJSON_AddNumberToObject(entry, "maxDuration", most + extra);
    if (!work->has_timeline && !until_next_turn)
        cJSON_AddStringToObject(entry, "ends",
                                timing == REMOVED_AT_TURN_END ? "ROUND_END" : "TURN_END");
}

static void convert_state(conversion *work, row *state)
{
    static const char *const controls[] = {NULL, "BERSERK", "CONFUSED", "CHARMED", "STUNNED"};
    const cJSON *json = state->json;
    cJSON *entry = add_entry(work, FILE_STATES, state->name, "");
    int restriction = (int)fitted(state, "restriction", whole_of(json, "restriction"), 0, 4);
    cJSON_AddStringToObject(entry, "type", state->is_harmful || restriction ? "DEBUFF" : "BUFF");
    if (state->id == DEATH_STATE) {
        cJSON_AddTrueToObject(entry, "eliminates");
        return;
    }
    add_duration(work, state, entry);
    cJSON_AddTrueToObject(entry, "endsWhenEliminated");
    if (restriction)
        cJSON_AddStringToObject(entry, "control", controls[restriction]);
    if (json_get_bool(json, "removeByDamage"))
        cJSON_AddNumberToObject(entry, "breakChance",
                                fitted(state, "chance", number_of(json, "chanceByDamage"), 0, 100));
    if (json_get_bool(json, "removeByRestriction"))
        cJSON_AddTrueToObject(entry, "endsWhenControlled");
    add_traits(work, entry, state, state);
}

static void add_buff(conversion *work, parameter which, bool is_down)
{
    cJSON *entry = add_entry(work, FILE_BUFFS, work->buffs[which][is_down], "");
    double factor = is_down ? 0.75 : 1.25;
    cJSON_AddStringToObject(entry, "type", is_down ? "DEBUFF" : "BUFF");
    cJSON_AddNumberToObject(entry, "duration", 5);
    if (!work->has_timeline)
        cJSON_AddStringToObject(entry, "ends", "TURN_END");
    cJSON_AddNumberToObject(entry, "maxStacks", 2);
    cJSON_AddStringToObject(entry, "opposite", work->buffs[which][!is_down]);
    if (which < PARAM_ATK)
        cJSON_AddNumberToObject(
            entry, which == PARAM_MAX_HP ? "maxHpPercentage" : "maxManaPercentage", factor);
    else
        cJSON_AddNumberToObject(object_in(entry, "statFactors"), parameter_names[which], factor);
}

void convert_states(conversion *work)
{
    FOR_EACH_ROW (state, work, STATES)
        convert_state(work, state);
    for (parameter which = 0; which < PARAM_COUNT; which++)
        for (int is_down = 0; is_down < 2 && work->buffs[which][0]; is_down++)
            add_buff(work, which, is_down);
}
