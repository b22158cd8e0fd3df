#include "client/scenario/pattern.h"

#include <regex.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { SHOWN_CHARACTERS = 400, SHOWN_DIFFERENCES = 12 };

typedef struct matcher {
    cJSON *saved;
    buffer *diff; /* NULL while it only tries */
    buffer path;
    int differences;
} matcher;

static bool match(matcher *state, const cJSON *pattern, const cJSON *value);

void object_set(cJSON *object, const char *key, const cJSON *value)
{
    cJSON *copy = cJSON_Duplicate(value, true);
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, copy);
}

void pattern_describe(buffer *out, const cJSON *value)
{
    char *text = value && !cJSON_IsNull(value) ? cJSON_PrintUnformatted(value) : NULL;
    const char *shown = text ? text : "nothing";
    size_t length = utf8_prefix(shown, SHOWN_CHARACTERS);
    utf8_add_printable(out, shown, length);
    buffer_add_text(out, shown[length] ? "…" : "");
    free(text);
}

static bool differ(matcher *state, const cJSON *pattern, const cJSON *value)
{
    buffer *diff = state->diff;
    if (diff && ++state->differences <= SHOWN_DIFFERENCES) {
        utf8_add_printable(diff, state->path.data, state->path.length);
        buffer_add_text(diff, "\n  - expected ");
        pattern_describe(diff, pattern);
        buffer_add_text(diff, "\n  + received ");
        pattern_describe(diff, value);
        buffer_add_char(diff, '\n');
    }
    return false;
}

static bool fits(const matcher *state, const cJSON *pattern, const cJSON *value)
{
    matcher trial = {.saved = state->saved};
    bool result = match(&trial, pattern, value);
    buffer_free(&trial.path);
    return result;
}

static bool save(const matcher *state, const cJSON *operand, const cJSON *value)
{
    if (value)
        object_set(state->saved, operand->valuestring, value);
    return value != NULL;
}

static bool is_not(const matcher *state, const cJSON *operand, const cJSON *value)
{
    return !fits(state, operand, value);
}

static bool is_exactly(const matcher *state, const cJSON *operand, const cJSON *value)
{
    (void)state;
    return cJSON_Compare(operand, value, true);
}

static bool is_in_range(const matcher *state, const cJSON *operand, const cJSON *value)
{
    (void)state;
    if (!cJSON_IsNumber(operand) || !cJSON_IsNumber(value))
        return false;
    double number = value->valuedouble, bound = operand->valuedouble;
    if (!strcmp(operand->string, "$above"))
        return number > bound;
    if (!strcmp(operand->string, "$below"))
        return number < bound;
    return strcmp(operand->string, "$min") == 0 ? number >= bound : number <= bound;
}

static bool has_length(const matcher *state, const cJSON *operand, const cJSON *value)
{
    if (!cJSON_IsString(value) && !cJSON_IsArray(value) && !cJSON_IsObject(value))
        return false;
    cJSON length = {.type = cJSON_Number};
    length.valuedouble =
        cJSON_IsString(value) ? (double)utf8_count(value->valuestring) : cJSON_GetArraySize(value);
    return fits(state, operand, &length);
}

static bool contains(const matcher *state, const cJSON *operand, const cJSON *value)
{
    if (cJSON_IsString(value))
        return cJSON_IsString(operand) && strstr(value->valuestring, operand->valuestring);
    for (const cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next)
        if (fits(state, operand, item))
            return true;
    return false;
}

static bool is_like(const matcher *state, const cJSON *operand, const cJSON *value)
{
    (void)state;
    regex_t expression;
    if (!cJSON_IsString(operand) || !cJSON_IsString(value) ||
        regcomp(&expression, operand->valuestring, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    bool like = regexec(&expression, value->valuestring, 0, NULL, 0) == 0;
    regfree(&expression);
    return like;
}

static const struct pattern_operator {
    const char *name;
    bool (*holds)(const matcher *, const cJSON *operand, const cJSON *value);
} operators[] = {
    {"$save", save},         {"$not", is_not},        {"$exactly", is_exactly},
    {"$min", is_in_range},   {"$max", is_in_range},   {"$above", is_in_range},
    {"$below", is_in_range}, {"$length", has_length}, {"$contains", contains},
    {"$matches", is_like},
};

static const struct pattern_operator *find_operator(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (!strcmp(operators[i].name, name))
            return &operators[i];
    return NULL;
}

/* A list's item goes by its position or by its name. */
static const cJSON *child_of(const cJSON *value, const char *key)
{
    if (!cJSON_IsArray(value))
        return json_get(value, key);
    char *end;
    long index = strtol(key, &end, 10);
    bool numbered = end != key && !*end;
    index += numbered && index < 0 ? cJSON_GetArraySize(value) : 0;
    const cJSON *item = value->child;
    while (item && (numbered ? index-- != 0 : strcmp(json_get_text(item, "name"), key) != 0))
        item = item->next;
    return item;
}

static const cJSON *descendant_of(const cJSON *value, const char *path)
{
    const cJSON *found = child_of(value, path);
    for (const char *dot = strchr(path, '.'); dot && !found; dot = strchr(dot + 1, '.')) {
        char *key = alloc_copy(path, (size_t)(dot - path));
        const cJSON *child = child_of(value, key);
        free(key);
        if (child)
            return descendant_of(child, dot + 1);
    }
    return found;
}

static bool match_child(matcher *state, const char *key, const cJSON *pattern, const cJSON *value)
{
    size_t mark = state->path.length;
    buffer_add_format(&state->path, ".%s", key);
    bool result = match(state, pattern, value);
    state->path.length = mark;
    return result;
}

static bool match_object(matcher *state, const cJSON *pattern, const cJSON *value)
{
    bool all = true, has_members = cJSON_IsObject(value) || cJSON_IsArray(value);
    if (!pattern->child && !cJSON_IsObject(value))
        return differ(state, pattern, value);
    for (const cJSON *member = pattern->child; member; member = member->next) {
        const struct pattern_operator *test = find_operator(member->string);
        if (test ? !test->holds(state, member, value) : !has_members)
            return differ(state, pattern, value);
        if (!test)
            all &= match_child(state, member->string, member, descendant_of(value, member->string));
    }
    return all;
}

static bool match_list(matcher *state, const cJSON *pattern, const cJSON *value)
{
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != cJSON_GetArraySize(pattern))
        return differ(state, pattern, value);
    bool all = true;
    const cJSON *wanted = pattern->child, *item = value->child;
    for (int index = 0; wanted && item; wanted = wanted->next, item = item->next) {
        char key[INT_TEXT_BYTES];
        *format_int(key, index++) = '\0';
        all &= match_child(state, key, wanted, item);
    }
    return all;
}

static bool match(matcher *state, const cJSON *pattern, const cJSON *value)
{
    if (cJSON_IsObject(pattern))
        return match_object(state, pattern, value);
    if (cJSON_IsArray(pattern))
        return match_list(state, pattern, value);
    return (cJSON_IsNull(pattern) ? !value : cJSON_Compare(pattern, value, true)) ||
           differ(state, pattern, value);
}

bool pattern_match(const cJSON *pattern, const cJSON *value, const char *name, cJSON *saved,
                   buffer *diff)
{
    matcher state = {.saved = saved, .diff = diff};
    buffer_add_text(&state.path, name);
    bool result = match(&state, pattern, value);
    if (state.differences > SHOWN_DIFFERENCES)
        buffer_add_format(diff, "and %d more\n", state.differences - SHOWN_DIFFERENCES);
    buffer_free(&state.path);
    return result;
}

static bool is_expression(const cJSON *operand)
{
    regex_t expression;
    if (!cJSON_IsString(operand) || regcomp(&expression, operand->valuestring, REG_EXTENDED) != 0)
        return false;
    regfree(&expression);
    return true;
}

static const char *operand_problem(const cJSON *operand)
{
    const struct pattern_operator *test = find_operator(operand->string);
    const char *text = cJSON_GetStringValue(operand);
    if (!strcmp(operand->string, "$lower") || !strcmp(operand->string, "$repeat"))
        return NULL;
    if (!test)
        return "is not an operator";
    if (test->holds == save && (!text || !*text || *text == '$'))
        return "takes a name, without a $";
    if (test->holds == is_in_range && !cJSON_IsNumber(operand) && !(text && *text == '$'))
        return "takes a number";
    if (test->holds == is_like && !is_expression(operand))
        return "takes a POSIX extended regular expression";
    return NULL;
}

bool pattern_is_valid(const cJSON *pattern, buffer *problem)
{
    for (const cJSON *member = pattern->child; member; member = member->next) {
        const char *wrong =
            member->string && *member->string == '$' ? operand_problem(member) : NULL;
        if (wrong)
            buffer_add_format(problem, "\"%s\" %s", member->string, wrong);
        if (wrong || !pattern_is_valid(member, problem))
            return false;
    }
    return true;
}
