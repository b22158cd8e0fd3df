#include "common/text/json_read.h"

#include <ctype.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"

typedef struct scanner {
    const char *at, *end;
    const char *problem;
} scanner;

static bool fail(scanner *in, const char *problem)
{
    in->problem = in->at == in->end ? "the text ends too early" : problem;
    return false;
}

static bool accept(scanner *in, char byte)
{
    if (in->at == in->end || *in->at != byte)
        return false;
    in->at++;
    return true;
}

static void skip_space(scanner *in)
{
    while (in->at < in->end &&
           (*in->at == ' ' || *in->at == '\n' || *in->at == '\r' || *in->at == '\t'))
        in->at++;
}

static bool accept_word(scanner *in, const char *word)
{
    size_t length = strlen(word);
    if ((size_t)(in->end - in->at) < length || memcmp(in->at, word, length) != 0)
        return false;
    in->at += length;
    return true;
}

static bool accept_digits(scanner *in)
{
    const char *start = in->at;
    while (in->at < in->end && *in->at >= '0' && *in->at <= '9')
        in->at++;
    return in->at > start;
}

static bool scan_number(scanner *in)
{
    const char *start = in->at;
    accept(in, '-');
    if (!accept(in, '0') && !accept_digits(in))
        return fail(in, "a value is expected");
    if (accept(in, '.') && !accept_digits(in))
        return fail(in, "a digit is expected");
    if (accept(in, 'e') || accept(in, 'E')) {
        if (!accept(in, '+'))
            accept(in, '-');
        if (!accept_digits(in))
            return fail(in, "a digit is expected");
    }
    return in->at - start <= JSON_MAX_NUMBER_BYTES ||
           fail(in, "a number is longer than 63 characters");
}

/* The four digits after \u, or 0. */
static unsigned scan_code_unit(scanner *in)
{
    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (in->at == in->end || !isxdigit((unsigned char)*in->at))
            return 0;
        digits[i] = *in->at++;
    }
    return (unsigned)strtoul(digits, NULL, 16);
}

static bool scan_escape(scanner *in)
{
    if (!accept(in, 'u')) {
        if (in->at == in->end || !*in->at || !strchr("\"\\/bfnrt", *in->at))
            return fail(in, "an escape is unknown");
        in->at++;
        return true;
    }
    unsigned unit = scan_code_unit(in);
    if (!unit)
        return fail(in, "a \\u escape is malformed or zero");
    if (unit < 0xD800 || unit > 0xDFFF)
        return true;
    if (unit < 0xDC00 && accept_word(in, "\\u") && (scan_code_unit(in) & 0xFC00) == 0xDC00)
        return true;
    return fail(in, "a surrogate stands alone");
}

static bool scan_string(scanner *in)
{
    if (!accept(in, '"'))
        return fail(in, "a key in double quotes is expected");
    while (!accept(in, '"')) {
        if (accept(in, '\\')) {
            if (!scan_escape(in))
                return false;
            continue;
        }
        if (in->at < in->end && *in->at >= ' ' && *in->at <= '~') {
            in->at++;
            continue;
        }
        uint32_t code;
        size_t size = utf8_decode(in->at, (size_t)(in->end - in->at), &code);
        if (!size)
            return fail(in, "the text is not UTF-8");
        if (code < 0x20)
            return fail(in, "a control character is not escaped");
        in->at += size;
    }
    return true;
}

static bool scan_value(scanner *in, int depth_left);

static bool scan_members(scanner *in, char closer, int depth_left)
{
    if (depth_left < 0)
        return fail(in, "it is nested too deeply");
    skip_space(in);
    if (accept(in, closer))
        return true;
    do {
        if (closer == '}') {
            skip_space(in);
            if (!scan_string(in))
                return false;
            skip_space(in);
            if (!accept(in, ':'))
                return fail(in, "a colon is expected");
        }
        if (!scan_value(in, depth_left))
            return false;
        skip_space(in);
    } while (accept(in, ','));
    return accept(in, closer) || fail(in, "a comma or a closing bracket is expected");
}

static bool scan_value(scanner *in, int depth_left)
{
    skip_space(in);
    if (accept(in, '{'))
        return scan_members(in, '}', depth_left - 1);
    if (accept(in, '['))
        return scan_members(in, ']', depth_left - 1);
    if (in->at < in->end && *in->at == '"')
        return scan_string(in);
    return accept_word(in, "true") || accept_word(in, "false") || accept_word(in, "null") ||
           scan_number(in);
}

static int compare_keys(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Sorts, so that an object of many keys stays cheap. */
static bool repeats_a_key(const cJSON *object)
{
    const char *few[32];
    size_t count = (size_t)cJSON_GetArraySize(object), filled = 0;
    const char **keys = count <= COUNT_OF(few) ? few : alloc_zeroed(count, sizeof *keys);
    for (const cJSON *member = object->child; member; member = member->next)
        keys[filled++] = member->string;
    qsort(keys, filled, sizeof *keys, compare_keys);
    bool repeats = false;
    for (size_t i = 1; i < filled && !repeats; i++)
        repeats = strcmp(keys[i - 1], keys[i]) == 0;
    if (keys != few)
        free(keys);
    return repeats;
}

static bool has_duplicate_key(const cJSON *value)
{
    if (cJSON_IsObject(value) && repeats_a_key(value))
        return true;
    for (const cJSON *member = value->child; member; member = member->next)
        if (member->child && has_duplicate_key(member))
            return true;
    return false;
}

cJSON *json_parse(span text, int max_depth, json_problem *problem)
{
    if (!text.data)
        text.data = "";
    scanner in = {text.data, text.data + text.length, NULL};
    if (scan_value(&in, max_depth)) {
        skip_space(&in);
        if (in.at != in.end)
            fail(&in, "there is more after the value");
    }
    cJSON *value = in.problem ? NULL : cJSON_ParseWithLength(text.data, text.length);
    if (value && has_duplicate_key(value)) {
        cJSON_Delete(value);
        value = NULL;
        in.problem = "a key appears twice";
    }
    if (!value)
        *problem = (json_problem){in.problem ? in.problem : "it cannot be read",
                                  (size_t)(in.at - text.data)};
    return value;
}

span json_source_of(span text, const cJSON *object, const cJSON *member)
{
    scanner in = {text.data, text.data + text.length, NULL};
    for (const cJSON *each = object->child;; each = each->next) {
        skip_space(&in);
        in.at++; /* the brace, or a comma */
        skip_space(&in);
        scan_string(&in);
        skip_space(&in);
        accept(&in, ':');
        skip_space(&in);
        const char *start = in.at;
        scan_value(&in, CJSON_NESTING_LIMIT);
        if (each == member)
            return (span){start, (size_t)(in.at - start)};
    }
}

const cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_get_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text ? text : "";
}

int64_t json_get_int(const cJSON *object, const char *key, int64_t fallback)
{
    int64_t number;
    return json_as_int(json_get(object, key), &number) ? number : fallback;
}

bool json_get_bool(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(json_get(object, key));
}

bool json_as_int(const cJSON *value, int64_t *number)
{
    if (!cJSON_IsNumber(value) || !(value->valuedouble >= -0x1p53 && value->valuedouble <= 0x1p53))
        return false;
    *number = (int64_t)value->valuedouble;
    return (double)*number == value->valuedouble;
}
