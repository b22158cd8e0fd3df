#include "client/load/skim.h"

#include <stdlib.h>

static const char *past_space(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    return at;
}

static const char *past_string(const char *at)
{
    for (at++; *at != '"'; at++)
        if (!*at || (*at == '\\' && !*++at))
            return NULL;
    return at + 1;
}

static const char *past_value(const char *at)
{
    if (*at == '"')
        return past_string(at);
    if (*at != '{' && *at != '[') {
        while (*at > ' ' && *at != ',' && *at != '}' && *at != ']')
            at++;
        return at;
    }
    int depth = 0;
    do {
        if (*at == '"') {
            at = past_string(at);
        } else {
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
            at = *at ? at + 1 : NULL;
        }
    } while (at && depth);
    return at;
}

const char *skim_next(const char *item)
{
    const char *end = item ? past_value(item) : NULL;
    if (!end)
        return NULL;
    end = past_space(end);
    return *end == ',' ? past_space(end + 1) : NULL;
}

const char *skim_member(const char *object, const char *key)
{
    if (!object || *(object = past_space(object)) != '{')
        return NULL;
    size_t length = strlen(key);
    for (const char *name = past_space(object + 1); name && *name == '"';) {
        const char *end = past_string(name), *colon = end ? past_space(end) : "";
        if (*colon != ':')
            break;
        const char *value = past_space(colon + 1);
        if ((size_t)(end - name) == length + 2 && !memcmp(name + 1, key, length))
            return value;
        name = skim_next(value);
    }
    return NULL;
}

const char *skim_first(const char *list)
{
    if (!list || *list != '[')
        return NULL;
    const char *item = past_space(list + 1);
    return *item == ']' ? NULL : item;
}

const char *skim_item(const char *list, int64_t index)
{
    const char *item = index < 0 ? NULL : skim_first(list);
    for (; item && index > 0; index--)
        item = skim_next(item);
    return item;
}

span skim_source(const char *value)
{
    const char *end = value ? past_value(value) : NULL;
    return end ? (span){value, (size_t)(end - value)} : (span){"", 0};
}

int64_t skim_int(const char *value, int64_t fallback)
{
    char *end = NULL;
    int64_t number = value ? strtoll(value, &end, 10) : 0;
    return end != value ? number : fallback;
}

bool skim_is_true(const char *value)
{
    return value && *value == 't';
}

bool skim_is(const char *value, const char *text)
{
    size_t length = strlen(text);
    return value && *value == '"' && !strncmp(value + 1, text, length) && value[length + 1] == '"';
}

void skim_text(const char *value, char *text, size_t size)
{
    span source = skim_source(value && *value == '"' ? value : NULL);
    size_t length = 0;
    for (size_t i = 1; i + 1 < source.length && length + 1 < size; i++) {
        i += source.data[i] == '\\';
        if (source.data[i] >= ' ' && source.data[i] <= '~')
            text[length++] = source.data[i];
    }
    text[length] = '\0';
}
