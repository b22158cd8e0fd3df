#include "protocol/body.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/content/suggest.h"
#include "common/text/utf8.h"

enum { SHOWN_CHARACTERS = 24, SUGGESTION_STEPS = 1000000 };

void body_reject(const body_object *object, const char *key, const char *format, ...)
{
    if (*object->problem)
        return;
    int length = snprintf(object->problem, BODY_PROBLEM_SIZE, "\"%s%s\" ", object->path, key);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(object->problem + length, BODY_PROBLEM_SIZE - (size_t)length, format, arguments);
    va_end(arguments);
}

/* The caller's own text, short and clean enough for a message. */
static const char *shown(buffer *out, const char *text)
{
    size_t length = utf8_prefix(text, SHOWN_CHARACTERS);
    utf8_add_printable(out, text, length);
    buffer_add_text(out, text[length] ? "..." : "");
    return buffer_text(out);
}

static void reject_unknown_key(const body_object *object, const char *key, const char *const *keys)
{
    int64_t steps = SUGGESTION_STEPS;
    suggestion search = suggestion_begin(key, &steps);
    for (; *keys; keys++)
        suggestion_offer(&search, *keys);
    hint hint = suggestion_end(&search);
    buffer name = {0};
    body_reject(object, shown(&name, key), "is not a known key%s", *hint.text ? hint.text : ".");
    buffer_free(&name);
}

static void check_keys(const body_object *object, const char *const *keys)
{
    for (const cJSON *member = object->json->child; member && !*object->problem;
         member = member->next) {
        const char *const *known = keys;
        while (*known && strcmp(*known, member->string) != 0)
            known++;
        if (!*known)
            reject_unknown_key(object, member->string, keys);
    }
}

body_object body_open(const cJSON *json, const char *const *keys, char *problem)
{
    body_object object = {.json = cJSON_IsObject(json) ? json : NULL, .problem = problem};
    snprintf(problem, BODY_PROBLEM_SIZE, "%s",
             object.json ? "" : "The body must be a JSON object.");
    if (object.json && keys)
        check_keys(&object, keys);
    return object;
}

body_object body_open_inner(const body_object *parent, const char *key, int index,
                            const cJSON *json, const char *const *keys)
{
    char name[24];
    if (index < 0)
        snprintf(name, sizeof name, "%.10s", key);
    else
        snprintf(name, sizeof name, "%.10s[%d]", key, index);
    body_object object = {.json = cJSON_IsObject(json) ? json : NULL, .problem = parent->problem};
    snprintf(object.path, sizeof object.path, "%.20s%s.", parent->path, name);
    if (!object.json)
        body_reject(parent, name, "must be an object.");
    else if (keys)
        check_keys(&object, keys);
    return object;
}

const cJSON *body_member(const body_object *object, const char *key)
{
    const cJSON *value = json_get(object->json, key);
    return cJSON_IsNull(value) ? NULL : value;
}

void body_require(const body_object *object, const char *key)
{
    const cJSON *value = body_member(object, key);
    if (!value || (cJSON_IsString(value) && !*value->valuestring))
        body_reject(object, key, "must be given.");
}

int64_t body_int(const body_object *object, const char *key, int64_t min, int64_t max,
                 int64_t fallback)
{
    const cJSON *value = body_member(object, key);
    int64_t number;
    if (value && json_as_int(value, &number) && number >= min && number <= max)
        return number;
    if (value)
        body_reject(object, key, "must be a whole number from %" PRId64 " to %" PRId64 ".", min,
                    max);
    return fallback;
}

bool body_flag(const body_object *object, const char *key)
{
    const cJSON *value = body_member(object, key);
    if (value && !cJSON_IsBool(value))
        body_reject(object, key, "must be true or false.");
    return cJSON_IsTrue(value);
}

const char *body_text(const body_object *object, const char *key, size_t max_characters)
{
    const cJSON *value = body_member(object, key);
    const char *text = cJSON_GetStringValue(value);
    if (text && utf8_count(text) <= max_characters && utf8_is_printable(text, strlen(text)))
        return *text ? text : NULL;
    if (value)
        body_reject(object, key,
                    "must be a string of up to %zu characters, none of them a control.",
                    max_characters);
    return NULL;
}

const cJSON *body_list(const body_object *object, const char *key, int min, int max)
{
    const cJSON *value = body_member(object, key);
    if (!value)
        return NULL;
    int count = cJSON_GetArraySize(value);
    if (cJSON_IsArray(value) && count >= min && count <= max)
        return value->child;
    body_reject(object, key, "must be a list of %d to %d.", min, max);
    return NULL;
}

/* The kinds that a body can name. */
static const char *const nouns[PACK_KIND_COUNT] = {[PACK_CREATURES] = "creature",
                                                   [PACK_ITEMS] = "item",
                                                   [PACK_SPELLS] = "spell",
                                                   [PACK_ENCOUNTERS] = "encounter"};

static const char *name_of_entry(const pack *pack, pack_kind kind, uint32_t index)
{
    switch (kind) {
    case PACK_ITEMS:
        return pack->items[index].name;
    case PACK_SPELLS:
        return pack->spells[index].name;
    case PACK_ENCOUNTERS:
        return pack->encounters[index].name;
    default:
        return pack->creatures[index].name;
    }
}

static hint suggest_entry(const pack *pack, pack_kind kind, const char *typed)
{
    int64_t steps = SUGGESTION_STEPS;
    suggestion search = suggestion_begin(typed, &steps);
    for (uint32_t i = 0; i < pack->counts[kind]; i++)
        suggestion_offer(&search, name_of_entry(pack, kind, i));
    return suggestion_end(&search);
}

pack_index body_entry(const body_object *object, const char *key, const cJSON *name,
                      const pack *pack, pack_kind kind)
{
    const char *typed = cJSON_GetStringValue(name), *noun = nouns[kind];
    pack_index found = typed ? pack_find(pack, kind, typed) : PACK_NONE;
    if (!typed) {
        body_reject(object, key, "must name one %s of the pack.", noun);
    } else if (found == PACK_NONE && !*object->problem) {
        hint hint = suggest_entry(pack, kind, typed);
        buffer text = {0};
        body_reject(object, key, "is \"%s\", but the pack has no such %s%s", shown(&text, typed),
                    noun, *hint.text ? hint.text : ".");
        buffer_free(&text);
    }
    return found;
}
