#include "protocol/request_fields.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/text/utf8.h"

void old_reject(request *request, const char *key, const char *expected)
{
    if (request->error)
        return;
    request->error = ERROR_BAD_REQUEST;
    snprintf(request->problem, sizeof request->problem, "\"%s\" must be %s.", key, expected);
}

const cJSON *old_find(request *request, const char *key, need need)
{
    const cJSON *value = json_get(request->document, key);
    if (value && !cJSON_IsNull(value))
        return value;
    if (need == REQUIRED)
        old_reject(request, key, "given");
    return NULL;
}

const char *old_text(request *request, const char *key, need need)
{
    const cJSON *value = old_find(request, key, need);
    if (value && !cJSON_IsString(value))
        old_reject(request, key, "a string");
    return cJSON_GetStringValue(value);
}

const char *old_choice(request *request, const char *key)
{
    const char *text = old_text(request, key, OPTIONAL);
    return text && *text ? text : NULL;
}

const char *old_shown_text(request *request, const char *key, size_t max_characters)
{
    const char *text = old_text(request, key, REQUIRED);
    if (text && (!*text || utf8_count(text) > max_characters)) {
        char expected[48];
        snprintf(expected, sizeof expected, "1 to %zu characters long", max_characters);
        old_reject(request, key, expected);
    } else if (text && !utf8_is_printable(text, strlen(text))) {
        old_reject(request, key, "free of control characters");
    }
    return text;
}

bool old_flag(request *request, const char *key, need need)
{
    const cJSON *value = old_find(request, key, need);
    if (value && !cJSON_IsBool(value))
        old_reject(request, key, "true or false");
    return cJSON_IsTrue(value);
}

int64_t old_whole(request *request, const char *key, need need, int64_t fallback)
{
    const cJSON *value = old_find(request, key, need);
    int64_t number = fallback;
    if (value && !json_as_int(value, &number))
        old_reject(request, key, "a whole number");
    return number;
}

int64_t old_ranged(request *request, const char *key, need need, int64_t min, int64_t max)
{
    int64_t number = old_whole(request, key, need, min);
    if (number >= min && number <= max)
        return number;
    char expected[64];
    snprintf(expected, sizeof expected, "from %" PRId64 " to %" PRId64, min, max);
    old_reject(request, key, expected);
    return min;
}

int32_t old_index(request *request, const char *key)
{
    int64_t number = old_whole(request, key, OPTIONAL, -1);
    return number < -1 || number > INT32_MAX ? INT32_MAX : (int32_t)number;
}
