#include "client/scenario/values.h"

#include <ctype.h>

enum { MAX_REPEATED_BYTES = 1 << 20 };

static cJSON *expand_text(const char *text, const cJSON *saved, buffer *problem)
{
    if (text[0] != '$' || text[1] == '$')
        return cJSON_CreateString(text + (text[0] == '$'));
    const cJSON *value = json_get(saved, text + 1);
    if (value)
        return cJSON_Duplicate(value, true);
    buffer_add_format(problem, "%s has no value yet; these do:", text);
    for (value = saved->child; value; value = value->next)
        buffer_add_format(problem, " $%s", value->string);
    buffer_add_char(problem, '\n');
    return NULL;
}

static cJSON *lower(const cJSON *operand, buffer *problem)
{
    if (!cJSON_IsString(operand)) {
        buffer_add_text(problem, "$lower takes a string\n");
        return NULL;
    }
    cJSON *result = cJSON_CreateString(operand->valuestring);
    for (char *at = result->valuestring; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return result;
}

static cJSON *repeat(const cJSON *operand, buffer *problem)
{
    const char *piece = cJSON_GetStringValue(cJSON_GetArrayItem(operand, 0));
    int64_t count;
    if (!piece || !*piece || !json_as_int(cJSON_GetArrayItem(operand, 1), &count) || count < 0 ||
        (size_t)count > MAX_REPEATED_BYTES / strlen(piece)) {
        buffer_add_text(problem, "$repeat takes a string and a count, for at most 1 MiB\n");
        return NULL;
    }
    buffer text = {0};
    while (count--)
        buffer_add_text(&text, piece);
    cJSON *result = cJSON_CreateString(buffer_text(&text));
    buffer_free(&text);
    return result;
}

cJSON *values_expand(const cJSON *source, const cJSON *saved, buffer *problem)
{
    if (cJSON_IsString(source))
        return expand_text(source->valuestring, saved, problem);
    cJSON *copy = cJSON_Duplicate(source, false);
    for (const cJSON *member = source->child; member; member = member->next) {
        cJSON *expanded = values_expand(member, saved, problem);
        if (!expanded) {
            cJSON_Delete(copy);
            return NULL;
        }
        if (cJSON_IsObject(source))
            cJSON_AddItemToObject(copy, member->string, expanded);
        else
            cJSON_AddItemToArray(copy, expanded);
    }
    const cJSON *lowered = json_get(copy, "$lower"), *repeated = json_get(copy, "$repeat");
    if (!lowered && !repeated)
        return copy;
    cJSON *result = lowered ? lower(lowered, problem) : repeat(repeated, problem);
    cJSON_Delete(copy);
    return result;
}
