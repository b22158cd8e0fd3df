#include "protocol/fields.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/text/utf8.h"
#include "protocol/player_name.h"

enum { INSTANCE_MAX_BYTES = 64 };

const char *field_check_printable(const char *text)
{
    return utf8_is_printable(text, strlen(text)) ? NULL : "free of control characters";
}

const char *field_check_player_name(const char *text)
{
    const char *expected = field_check_printable(text);
    if (expected || player_name_is_visible(text))
        return expected;
    return "more than spaces and invisible characters";
}

const char *field_check_instance(const char *text)
{
    return strlen(text) <= INSTANCE_MAX_BYTES ? NULL : "at most 64 bytes long";
}

void field_reject(incoming *request, const char *key, const char *expected)
{
    if (request->error)
        return;
    request->error = ERROR_BAD_REQUEST;
    snprintf(request->problem, sizeof request->problem, "\"%s\" must be %s.", key, expected);
}

bool field_is_given(const incoming *request, const char *key)
{
    const cJSON *value = json_get(request->document, key);
    return value && !cJSON_IsNull(value);
}

bool field_is_worded(const incoming *request, const char *key)
{
    return *json_get_text(request->document, key);
}

static const cJSON *find(incoming *request, const char *key, need need)
{
    const cJSON *value = json_get(request->document, key);
    if (value && !cJSON_IsNull(value))
        return value;
    if (need == REQUIRED)
        field_reject(request, key, "given");
    return NULL;
}

bool field_flag(incoming *request, const char *key, need need)
{
    const cJSON *value = find(request, key, need);
    if (value && !cJSON_IsBool(value))
        field_reject(request, key, "true or false");
    return cJSON_IsTrue(value);
}

const char *field_text(incoming *request, const char *key, need need, text_rules rules)
{
    const cJSON *value = find(request, key, need);
    const char *text = cJSON_GetStringValue(value);
    if (value && !text)
        field_reject(request, key, "a string");
    if (!text || (!*text && rules.may_be_blank))
        return NULL;
    size_t characters = utf8_count(text);
    if (characters < rules.min || (rules.max && characters > rules.max)) {
        char length[64];
        snprintf(length, sizeof length, "%zu to %zu characters long", rules.min, rules.max);
        field_reject(request, key, length);
    }
    const char *expected = rules.check ? rules.check(text) : NULL;
    if (expected)
        field_reject(request, key, expected);
    return text;
}

int64_t field_whole(incoming *request, const char *key, need need, int64_t min, int64_t max,
                    int64_t fallback)
{
    const cJSON *value = find(request, key, need);
    int64_t number;
    if (!value)
        return fallback;
    if (!json_as_int(value, &number)) {
        field_reject(request, key, "a whole number");
        return fallback;
    }
    if (number >= min && number <= max)
        return number;
    char range[64];
    snprintf(range, sizeof range, "from %" PRId64 " to %" PRId64, min, max);
    field_reject(request, key, range);
    return fallback;
}

int32_t field_index(incoming *request, const char *key, need need)
{
    int64_t number = field_whole(request, key, need, INT64_MIN, INT64_MAX, -1);
    return number < -1 || number > INT32_MAX ? INT32_MAX : (int32_t)number;
}

request_target field_target(incoming *request, const char *key, need need)
{
    const char *name = cJSON_GetStringValue(json_get(request->document, key));
    if (name)
        return (request_target){NOBODY, *name ? name : NULL};
    return (request_target){field_index(request, key, need), NULL};
}

int field_word(incoming *request, const char *key, need need, const char *const *words,
               int fallback)
{
    const char *word =
        field_text(request, key, need, (text_rules){.may_be_blank = need == OPTIONAL});
    if (!word)
        return fallback;
    for (int i = 0; words[i]; i++)
        if (name_equals(words[i], word))
            return i;
    buffer expected = {0};
    for (int i = 0; words[i]; i++)
        buffer_add_format(&expected, "%s%s", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
    field_reject(request, key, buffer_text(&expected));
    buffer_free(&expected);
    return fallback;
}

uint8_t field_names(incoming *request, const char *key, need need, const char **names, int max)
{
    const cJSON *list = find(request, key, need);
    const cJSON *name = cJSON_IsArray(list) ? list->child : list;
    uint8_t count = 0;
    for (; name != list && cJSON_IsString(name) && count < max; name = name->next)
        names[count++] = name->valuestring;
    if (name) {
        char expected[48];
        snprintf(expected, sizeof expected, "a list of 1 to %d names", max);
        field_reject(request, key, expected);
    }
    return count;
}
