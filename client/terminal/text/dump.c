#include "client/terminal/text/dump.h"

enum { LARGEST = 1000000000 };

const cJSON *dump_first(const cJSON *object, const char *key)
{
    const cJSON *list = json_get(object, key);
    return list ? list->child : NULL;
}

int dump_count(const cJSON *object, const char *key)
{
    return cJSON_GetArraySize(json_get(object, key));
}

const cJSON *dump_at(const cJSON *object, const char *key, int index)
{
    return cJSON_GetArrayItem(json_get(object, key), index);
}

int dump_value(const cJSON *number, int fallback)
{
    int64_t value;
    if (!json_as_int(number, &value))
        return fallback;
    return value > LARGEST ? LARGEST : value < -LARGEST ? -LARGEST : (int)value;
}

int dump_int(const cJSON *object, const char *key, int fallback)
{
    return dump_value(json_get(object, key), fallback);
}

double dump_real(const cJSON *object, const char *key)
{
    const cJSON *number = json_get(object, key);
    return cJSON_IsNumber(number) ? number->valuedouble : 0;
}

const char *dump_string(const cJSON *string)
{
    return cJSON_IsString(string) ? string->valuestring : "";
}

const char *dump_key(const cJSON *member)
{
    return member->string ? member->string : "";
}

int dump_place_of(const cJSON *object, const char *key, int number)
{
    int place = 0;
    FOR_EACH_IN (entry, object, key) {
        if (dump_value(entry, -1) == number)
            return place;
        place++;
    }
    return -1;
}

bool dump_is(const cJSON *object, const char *key, const char *text)
{
    return strcmp(json_get_text(object, key), text) == 0;
}

const cJSON *dump_seat(const cJSON *room, int seat)
{
    FOR_EACH_IN (entry, room, "seats") {
        if (seat >= 0 && dump_int(entry, "seat", -1) == seat)
            return entry;
    }
    return NULL;
}

const cJSON *dump_participant(const cJSON *battle, int index)
{
    return index < MAX_PARTICIPANTS ? dump_at(battle, "participants", index) : NULL;
}

const cJSON *dump_vitals(const cJSON *journey, const cJSON *seat)
{
    FOR_EACH_IN (hero, journey, "heroes") {
        if (dump_is(journey, "outcome", "") &&
            dump_int(hero, "seat", -1) == dump_int(seat, "seat", -2))
            return hero;
    }
    return json_get(seat, "vitals");
}

int dump_index_of_seat(const cJSON *battle, int seat)
{
    for (int i = 0; seat >= 0 && i < MAX_PARTICIPANTS; i++)
        if (dump_int(dump_participant(battle, i), "seat", -1) == seat)
            return i;
    return -1;
}

const char *dump_item_group(const cJSON *item)
{
    return *json_get_text(item, "slot") ? json_get_text(item, "slot") : "consumable";
}

bool dump_is_hero(const cJSON *participant)
{
    return dump_int(participant, "seat", -1) >= 0;
}

bool dump_in_party(const cJSON *participant)
{
    return dump_is_hero(participant) || dump_is(participant, "side", "party");
}

bool dump_is_bot(const cJSON *seat)
{
    return dump_is(seat, "presence", "bot");
}

bool dump_is_out(const cJSON *participant)
{
    return *json_get_text(participant, "out");
}

int dump_resistance(const cJSON *participant, const char *element)
{
    return dump_int(json_get(participant, "resistances"), element, 100);
}

bool dump_differs(const cJSON *before, const cJSON *after, const char *key)
{
    const cJSON *old = json_get(before, key), *new = json_get(after, key);
    return (old || new) && !cJSON_Compare(old, new, true);
}
