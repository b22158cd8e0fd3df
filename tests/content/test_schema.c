/* data/pack.schema.json and the manual must say what the field tables say. */
#include <stdio.h>

#include "common/content/loader.h"
#include "common/text/json_read.h"
#include "tests/content/workshop.h"

typedef struct references {
    cJSON *schema;
    buffer manual;
    pack *defaults;
} references;

static int open_references(void **state)
{
    references *all = *state = test_calloc(1, sizeof *all);
    buffer text = read_whole_file(ONCEMORE_SOURCE_DIR "/data/pack.schema.json");
    json_problem problem;
    all->schema = json_parse(buffer_span(&text), 32, &problem);
    buffer_free(&text);
    all->manual = read_whole_file(ONCEMORE_SOURCE_DIR "/docs/packs.md");
    buffer more = read_whole_file(ONCEMORE_SOURCE_DIR "/docs/own-rules.md");
    buffer_add_text(&all->manual, buffer_text(&more));
    buffer_free(&more);
    buffer_text(&all->manual);
    all->defaults = pack_load(NULL, 0, NULL, NULL);
    return all->schema ? 0 : -1;
}

static int close_references(void **state)
{
    references *all = *state;
    cJSON_Delete(all->schema);
    buffer_free(&all->manual);
    pack_free(all->defaults);
    test_free(all);
    return 0;
}

static const cJSON *definition(const references *all, const char *name)
{
    return json_get(json_get(all->schema, "definitions"), name);
}

/* A keyword of this schema, or of the one that it builds on. */
static const cJSON *keyword(const references *all, const cJSON *schema, const char *word)
{
    if (!schema || json_get(schema, word))
        return json_get(schema, word);
    const char *slash = strrchr(json_get_text(schema, "$ref"), '/');
    const cJSON *base =
        slash ? definition(all, slash + 1) : cJSON_GetArrayItem(json_get(schema, "allOf"), 0);
    return keyword(all, base, word);
}

static bool lists(const cJSON *list, const char *text)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        if (cJSON_IsString(item) && strcmp(item->valuestring, text) == 0)
            return true;
    return false;
}

static void expect(bool agrees, const field *field, const char *what)
{
    if (!agrees)
        fail_msg("%s differs for %s", what, field->key);
}

static bool is_number(const cJSON *value, int expected)
{
    return cJSON_IsNumber(value) && value->valueint == expected;
}

/* Those that each pack chooses are only offered, from the defaults. */
static const choices *choices_of(const references *all, const field *field)
{
    return choices_in(&(loader){.storage = all->defaults->storage}, field->choices);
}

static void compare_table(const references *all, const field_table *table);

static void compare_value(const references *all, const field *field, const cJSON *schema)
{
    if (field->type == VALUE_WHOLE || field->type == VALUE_DECIMAL)
        expect(is_number(keyword(all, schema, "minimum"), field->min), field, "the minimum");
    if (field->max)
        expect(is_number(keyword(all, schema, "maximum"),
                         field->type == VALUE_STAT ? PACK_MAX_STAT : field->max),
               field, "the maximum");
    if (field->max && field->shape == SHAPE_ONE && field->fallback > 0)
        expect(is_number(json_get(schema, "default"), field->fallback), field, "the default");
    for (size_t i = 0; (field->type == VALUE_CHOICE || field->type == VALUE_RANK) &&
                       i < choices_of(all, field)->count;
         i++)
        expect(lists(keyword(all, schema, field->choices->of_pack ? "examples" : "enum"),
                     choices_of(all, field)->names[i]),
               field, "the enum");
    if (field->table) {
        expect(keyword(all, schema, "properties") ==
                   json_get(definition(all, field->table->noun), "properties"),
               field, "the definition");
        compare_table(all, field->table);
    }
}

static void compare_field(const references *all, const field *field, const cJSON *schema)
{
    expect(*json_get_text(schema, "description"), field, "the key or its description");
    if (field->shape == SHAPE_MAP) {
        for (size_t i = 0; i < choices_of(all, field)->count; i++)
            expect(json_get(keyword(all, schema, "properties"), choices_of(all, field)->names[i]),
                   field, "the set of keys");
        schema = json_get(schema, "additionalProperties");
    } else if (field->shape != SHAPE_ONE) {
        const cJSON *forms = json_get(schema, "anyOf");
        const cJSON *list = forms ? cJSON_GetArrayItem(forms, 0) : schema;
        expect(is_number(json_get(list, "maxItems"), field->most), field, "the length");
        schema = json_get(list, "items");
    }
    compare_value(all, field, schema);

    char quoted[64];
    snprintf(quoted, sizeof quoted, "`%s`", field->key);
    assert_contains(all->manual.data, quoted);
}

static bool has_key(const field_table *table, const char *key)
{
    for (const field *field = table->fields; field < table->fields + table->count; field++)
        if (strcmp(field->key, key) == 0 || (field->alias && strcmp(field->alias, key) == 0))
            return true;
    return false;
}

static void compare_table(const references *all, const field_table *table)
{
    const cJSON *schema = definition(all, table->noun), *property;
    const cJSON *properties = json_get(schema, "properties");
    for (const field *field = table->fields; field < table->fields + table->count; field++) {
        compare_field(all, field, json_get(properties, field->key));
        expect(lists(json_get(schema, "required"), field->key) == (field->required && !field->only),
               field, "being required");
    }
    cJSON_ArrayForEach (property, properties)
        if (!has_key(table, property->string))
            fail_msg("only the schema has %s.%s", table->noun, property->string);
}

static void the_schema_and_the_manual_have_the_keys_of_every_folder(void **state)
{
    for (int kind = 0; kind < PACK_KIND_COUNT; kind++) {
        if (kind == PACK_SCRIPTS)
            continue;
        assert_non_null(definition(*state, pack_kinds[kind].folder));
        compare_table(*state, pack_kinds[kind].table);
    }
}

static void the_schema_and_the_manual_have_the_keys_of_pack_json(void **state)
{
    compare_table(*state, &settings_table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schema_and_the_manual_have_the_keys_of_every_folder),
        cmocka_unit_test(the_schema_and_the_manual_have_the_keys_of_pack_json),
    };
    return cmocka_run_group_tests(tests, open_references, close_references);
}
