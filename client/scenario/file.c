#include "client/scenario/file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "client/scenario/pattern.h"

typedef struct checker {
    const char *path;
    buffer *problems;
} checker;

typedef enum key_role { PLAIN, ACTION, CHECK } key_role;

typedef struct key_rule {
    const char *key;
    int types;          /* cJSON's bits */
    const char *wanted; /* in words; with a `|`, also the only strings allowed */
    key_role role;
    int64_t min, max;
} key_rule;

enum { ANY_BOOL = cJSON_True | cJSON_False, PACKS = cJSON_String | cJSON_Object | cJSON_Array };

#define NOTE_RULE                                                                                  \
    {                                                                                              \
        "note", cJSON_String, "a string", PLAIN, 0, 0                                              \
    }
#define TEST_RULES                                                                                 \
    NOTE_RULE, {"name", cJSON_String, "a string", PLAIN, 0, 0},                                    \
        {"pack", PACKS, "a path, an object or a list of them", PLAIN, 0, 0},                       \
        {"server", cJSON_Object, "an object of flags", PLAIN, 0, 0},                               \
    {                                                                                              \
        "steps", cJSON_Array, "a list", PLAIN, 0, 0                                                \
    }

static const key_rule file_rules[] = {
    {"format", cJSON_Number, "1", PLAIN, SCENARIO_FORMAT, SCENARIO_FORMAT},
    TEST_RULES,
    {"setup", cJSON_Array, "a list", PLAIN, 0, 0},
    {"tests", cJSON_Array, "a list", PLAIN, 0, 0},
    {0},
};

static const key_rule test_rules[] = {TEST_RULES, {0}};

static const key_rule step_rules[] = {
    NOTE_RULE,
    {"as", cJSON_String | cJSON_Array, "a client's name or a list of them", PLAIN, 0, 0},
    {"times", cJSON_Number, "a count from 1 to 100000", PLAIN, 1, SCENARIO_MAX_REPEATS},
    {"tries", cJSON_Number, "a count from 1 to 100000", PLAIN, 1, SCENARIO_MAX_REPEATS},
    {"send", cJSON_Object, "a request", ACTION, 0, 0},
    {"raw", cJSON_String | cJSON_Object, "a string", ACTION, 0, 0},
    {"advance", cJSON_Number, "a whole number of milliseconds", ACTION, 0, INT64_MAX},
    {"connect", cJSON_True | cJSON_String, "true|tcp|websocket", ACTION, 0, 0},
    {"disconnect", cJSON_True, "true", ACTION, 0, 0},
    {"restart", cJSON_String, "clean|crash", ACTION, 0, 0},
    {"disk", cJSON_String, "full|free", ACTION, 0, 0},
    {"ok", cJSON_Object, "an object", CHECK, 0, 0},
    {"error", cJSON_String | cJSON_Object, "a code or an object", CHECK, 0, 0},
    {"bye", cJSON_String, "a reason", CHECK, 0, 0},
    {"await", cJSON_Object, "an object", CHECK, 0, 0},
    {"state", cJSON_Object, "an object", CHECK, 0, 0},
    {"pushed", cJSON_Object | cJSON_Array, "a list or an object", CHECK, 0, 0},
    {"shown", cJSON_Object | cJSON_Array, "a list or an object", CHECK, 0, 0},
    {0},
};

/* cJSON leaves valueint unused in an object. */
int scenario_line(const cJSON *object)
{
    return object->valueint;
}

/* Objects open in the text in the order in which a walk of the tree meets them. */
static void mark_lines(cJSON *value, const char **at, int *line)
{
    if (cJSON_IsObject(value)) {
        for (bool quoted = false; quoted || **at != '{'; ++*at) {
            *line += **at == '\n';
            quoted ^= **at == '"';
            *at += **at == '\\';
        }
        ++*at;
        value->valueint = *line;
    }
    for (cJSON *member = value->child; member; member = member->next)
        mark_lines(member, at, line);
}

__attribute__((format(printf, 3, 4))) static void object_to(checker *check, const cJSON *object,
                                                            const char *format, ...)
{
    char words[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    buffer_add_format(check->problems, "%s:%d: %s\n", check->path, scenario_line(object), words);
}

static const key_rule *find_rule(const key_rule *rules, const char *key)
{
    while (rules->key && strcmp(rules->key, key) != 0)
        rules++;
    return rules->key ? rules : NULL;
}

static bool is_among(const char *choices, const char *text)
{
    for (size_t length; (length = strcspn(choices, "|")); choices += length + !!choices[length])
        if (length == strlen(text) && !strncmp(choices, text, length))
            return true;
    return false;
}

static bool obeys(const key_rule *rule, const cJSON *value)
{
    int64_t number;
    if (!(value->type & rule->types))
        return false;
    if (cJSON_IsNumber(value))
        return json_as_int(value, &number) && number >= rule->min && number <= rule->max;
    return !cJSON_IsString(value) || !strchr(rule->wanted, '|') ||
           is_among(rule->wanted, value->valuestring);
}

static void check_keys(checker *check, const cJSON *object, const key_rule *rules)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        const key_rule *rule = find_rule(rules, member->string);
        buffer words = {0};
        if (!rule) {
            for (rule = rules; rule->key; rule++)
                buffer_add_format(&words, "%s%s", rule == rules ? "" : ", ", rule->key);
            object_to(check, object, "\"%s\" is not a key here; these are: %s", member->string,
                      buffer_text(&words));
        } else if (!obeys(rule, member)) {
            object_to(check, object, "\"%s\" must be %s", member->string, rule->wanted);
        } else if (rule->role == CHECK && !pattern_is_valid(member, &words)) {
            object_to(check, object, "in \"%s\", %s", member->string, buffer_text(&words));
        }
        buffer_free(&words);
    }
}

static const cJSON *next_with_role(const cJSON *member, key_role role)
{
    for (; member; member = member->next) {
        const key_rule *rule = find_rule(step_rules, member->string);
        if (rule && rule->role == role)
            break;
    }
    return member;
}

const cJSON *scenario_action(const cJSON *step)
{
    return next_with_role(step->child, ACTION);
}

static bool holds_only(const cJSON *list, int types)
{
    const cJSON *item = list->child;
    while (item && item->type & types)
        item = item->next;
    return list->child && !item;
}

static void check_step(checker *check, const cJSON *step)
{
    size_t before = check->problems->length;
    check_keys(check, step, step_rules);
    const cJSON *action = scenario_action(step), *clients = json_get(step, "as");
    bool asks = action && is_among("send|raw|advance", action->string);
    bool ok = json_get(step, "ok"), error = json_get(step, "error");
    if (action && next_with_role(action->next, ACTION))
        object_to(check, step, "a step does one thing; put \"%s\" in a step of its own",
                  next_with_role(action->next, ACTION)->string);
    if (!action && !next_with_role(step->child, CHECK) && check->problems->length == before)
        object_to(check, step, "this step neither does nor checks anything");
    if (ok && error)
        object_to(check, step, "a reply is either \"ok\" or \"error\"");
    if ((ok || error) && !asks)
        object_to(check, step, "there is a reply to check only after send, raw or advance");
    if (cJSON_IsArray(clients) && !holds_only(clients, cJSON_String))
        object_to(check, step, "\"as\" must list at least one name, and only names");
}

static void check_list(checker *check, const cJSON *owner, const char *key,
                       void (*check_item)(checker *, const cJSON *))
{
    const cJSON *list = json_get(owner, key);
    if (!cJSON_IsArray(list))
        return;
    if (!holds_only(list, cJSON_Object))
        object_to(check, owner, "\"%s\" must list at least one object, and only objects", key);
    for (const cJSON *item = list->child; item; item = item->next)
        if (cJSON_IsObject(item))
            check_item(check, item);
}

/* A scenario may come from anyone, so it chooses no file to write and no address to listen on. */
static void check_flags(checker *check, const cJSON *flags)
{
    for (const cJSON *flag = flags->child; flag; flag = flag->next) {
        const char *name = flag->string;
        if (!*name || *name == '-' || name[strspn(name, "abcdefghijklmnopqrstuvwxyz-")])
            object_to(check, flags, "\"%s\" must be a flag's name, without its dashes", name);
        else if (is_among("host|port|db|data|help", name))
            object_to(check, flags, "\"%s\" is the runner's to set; see \"pack\" and \"store\"",
                      name);
        else if (is_among("store|test-mode", name) && !cJSON_IsBool(flag))
            object_to(check, flags, "\"%s\" must be true or false", name);
        else if (!(flag->type & (ANY_BOOL | cJSON_Number | cJSON_String)))
            object_to(check, flags, "\"%s\" must be a number, a string, true or false", name);
    }
}

static void check_shared_parts(checker *check, const cJSON *owner)
{
    const cJSON *pack = json_get(owner, "pack"), *flags = json_get(owner, "server");
    if (cJSON_IsArray(pack) && !holds_only(pack, cJSON_String | cJSON_Object))
        object_to(check, owner, "\"pack\" must list at least one path or object, and only those");
    if (cJSON_IsObject(flags))
        check_flags(check, flags);
    check_list(check, owner, "steps", check_step);
}

static void check_test(checker *check, const cJSON *test)
{
    check_keys(check, test, test_rules);
    if (!json_get(test, "name") || !json_get(test, "steps"))
        object_to(check, test, "a test needs a \"name\" and \"steps\"");
    check_shared_parts(check, test);
}

static void check_file(checker *check, const cJSON *file)
{
    int64_t format = json_get_int(file, "format", 0);
    if (format > SCENARIO_FORMAT) {
        object_to(check, file, "format %lld needs a newer oncemore; this one reads format %d",
                  (long long)format, SCENARIO_FORMAT);
        return;
    }
    if (!json_get(file, "format"))
        object_to(check, file, "a scenario needs \"format\": %d", SCENARIO_FORMAT);
    check_keys(check, file, file_rules);
    if (!json_get(file, "steps") == !json_get(file, "tests"))
        object_to(check, file, "a scenario has either \"steps\" or \"tests\"");
    check_list(check, file, "setup", check_step);
    check_shared_parts(check, file);
    check_list(check, file, "tests", check_test);
}

static const char *read_bytes(const char *path, buffer *bytes)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    for (size_t count = 1; count && bytes->length <= SCENARIO_MAX_BYTES; bytes->length += count)
        count = fread(buffer_reserve(bytes, BUFSIZ), 1, BUFSIZ, file);
    const char *problem = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    if (bytes->length >= 3 && !memcmp(bytes->data, "\xEF\xBB\xBF", 3))
        buffer_drop_front(bytes, 3);
    return bytes->length > SCENARIO_MAX_BYTES ? "a scenario is at most 4 MiB" : problem;
}

static cJSON *parse(const char *path, buffer *bytes, buffer *problems)
{
    const char *at = buffer_text(bytes);
    json_problem problem = {"a scenario is one object", 0};
    cJSON *file = json_parse(buffer_span(bytes), SCENARIO_MAX_DEPTH, &problem);
    int line = 1;
    if (cJSON_IsObject(file)) {
        mark_lines(file, &at, &line);
        return file;
    }
    cJSON_Delete(file);
    size_t line_start = 0;
    for (size_t i = 0; i < problem.offset; i++) {
        line += at[i] == '\n';
        line_start = at[i] == '\n' ? i + 1 : line_start;
    }
    buffer_add_format(problems, "%s:%d:%zu: %s\n", path, line, problem.offset - line_start + 1,
                      problem.what);
    return NULL;
}

cJSON *scenario_read(const char *path, buffer *problems)
{
    buffer bytes = {0};
    const char *unreadable = read_bytes(path, &bytes);
    if (unreadable)
        buffer_add_format(problems, "%s: %s\n", path, unreadable);
    cJSON *file = unreadable ? NULL : parse(path, &bytes, problems);
    buffer_free(&bytes);
    size_t before = problems->length;
    if (file)
        check_file(&(checker){path, problems}, file);
    if (problems->length == before)
        return file;
    cJSON_Delete(file);
    return NULL;
}
