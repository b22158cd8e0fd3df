#include <cJSON.h>
#include <stdlib.h>

#include "common/content/load.h"
#include "common/text/buffer.h"
#include "tests/rules/fight.h"

static const char *with_double_quotes(buffer *text)
{
    for (size_t at = 0; at < text->length; at++)
        if (text->data[at] == '\'')
            text->data[at] = '"';
    return buffer_text(text);
}

static void print_error_only(void *context, const pack_diagnostic *diagnostic)
{
    (void)context;
    if (diagnostic->is_error)
        print_error("%s\n", diagnostic->text);
}

pack *pack_from_text(const char *text)
{
    buffer json = {0};
    buffer_add_text(&json, text);
    const char *bundle = with_double_quotes(&json);
    pack *loaded = pack_load_bundle(bundle, json.length, print_error_only, NULL);
    buffer_free(&json);
    assert_non_null(loaded);
    return loaded;
}

static cJSON *parse(char opening, const char *inside, char closing)
{
    buffer text = {0};
    buffer_add_format(&text, "%c%s%c", opening, inside ? inside : "", closing);
    cJSON *value = cJSON_Parse(with_double_quotes(&text));
    if (!value)
        fail_msg("not JSON: %s", text.data);
    buffer_free(&text);
    return value;
}

static void add_missing(cJSON *object, const char *members)
{
    cJSON *defaults = parse('{', members, '}'), *member = NULL;
    cJSON_ArrayForEach (member, defaults)
        if (!cJSON_HasObjectItem(object, member->string))
            cJSON_AddItemToObject(object, member->string, cJSON_Duplicate(member, true));
    cJSON_Delete(defaults);
}

/* Moves each definition to `spells`, leaving a reference with its weight and level. */
static void hoist_spells(cJSON *creature, cJSON *spells)
{
    static const char *const keys[] = {"target",   "cost",        "passive",   "effects",
                                       "cooldown", "hitType",     "hitChance", "repeats",
                                       "usable",   "staminaGain", "element"};
    cJSON *known = NULL, *earlier = NULL;
    cJSON_ArrayForEach (known, cJSON_GetObjectItem(creature, "spells")) {
        cJSON *name = cJSON_GetObjectItem(known, "name"), *spell = cJSON_CreateObject();
        cJSON_AddItemToObject(spell, "name", cJSON_Duplicate(name, false));
        for (size_t at = 0; at < COUNT_OF(keys); at++)
            cJSON_AddItemToObject(spell, keys[at], cJSON_DetachItemFromObject(known, keys[at]));
        cJSON_ArrayForEach (earlier, spells)
            if (cJSON_Compare(cJSON_GetObjectItem(earlier, "name"), name, true))
                break;
        if (earlier)
            cJSON_Delete(spell);
        else
            cJSON_AddItemToArray(spells, spell);
    }
}

static void add_creature(cJSON *root, const char *name, const char *members, bool playable)
{
    cJSON *creature = parse('{', members, '}');
    cJSON_AddStringToObject(creature, "name", name);
    if (!cJSON_HasObjectItem(creature, "baseHp"))
        add_missing(creature, playable ? "'maxHp':1000" : "'maxHp':10000");
    add_missing(creature, playable ? "'playable':true" : "'attackWeight':0");
    add_missing(creature, "'accuracy':500,'magicAccuracy':500");
    hoist_spells(creature, cJSON_GetObjectItem(root, "spells"));
    cJSON_AddItemToArray(cJSON_GetObjectItem(root, "creatures"), creature);
}

pack *pack_from_plan(const fight_plan *plan)
{
    static const char *const heroes[] = {"Hero", "You", "Third", "Fourth"};
    static const char *const foes[] = {"Foe", "Other", "Last"};
    cJSON *root = parse('{', plan->settings, '}');
    add_missing(root, "'format':1,'creatures':[],'spells':[]");
    cJSON_AddItemToObject(root, "items", parse('[', plan->items, ']'));
    cJSON_AddItemToObject(root, "properties", parse('[', plan->properties, ']'));
    cJSON_AddItemToObject(root, "ailments", parse('[', plan->ailments, ']'));
    cJSON_AddItemToObject(root, "encounters", parse('[', plan->encounters, ']'));
    for (size_t at = 0; at < COUNT_OF(heroes) && (!at || plan->heroes[at]); at++)
        add_creature(root, heroes[at], plan->heroes[at], true);
    for (size_t at = 0; at < COUNT_OF(foes) && (!at || plan->foes[at]); at++)
        add_creature(root, foes[at], plan->foes[at], false);

    char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    pack *loaded = pack_from_text(text);
    free(text);
    return loaded;
}
