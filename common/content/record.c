/* Reads an object by its field table, and writes it again in canonical form. */
#include <assert.h>

#include "common/content/loader.h"
#include "common/text/json_write.h"

static bool is_key_of(const field *field, const char *folded)
{
    return is_word(folded, field->key) || (field->alias && is_word(folded, field->alias));
}

/* A bit for the choice in the first field; none if that is missing or wrong. */
static uint32_t find_variant(loader *loader, const field_table *table, const node *source)
{
    const node *first = table->has_variants ? node_member(source, table->fields[0].key) : NULL;
    if (!first || first->type != NODE_STRING)
        return 0;
    int choice = find_choice(loader, table->fields[0].choices, first->text);
    return choice < 0 ? 0 : 1U << choice;
}

static bool applies(const field *field, uint32_t variant)
{
    return !field->only || field->only & variant;
}

/* False for a key that no field of the table has. */
static bool match_member(loader *loader, record *record, uint32_t variant, const node *member)
{
    const field_table *table = record->table;
    const char *folded = fold_key(loader, member->key);
    bool known = false;
    size_t i = 0;
    for (; i < table->count; i++) {
        if (!is_key_of(&table->fields[i], folded))
            continue;
        known = true;
        if (applies(&table->fields[i], variant))
            break;
    }
    if (i < table->count && !record->given[i]) {
        record->given[i] = member;
        return true;
    }
    size_t mark = field_enter(&loader->found, member->key);
    if (i < table->count)
        diagnose_error(&loader->found, member, "duplicate key: %s is also on line %d",
                       table->fields[i].key, record->given[i]->line);
    else if (known && variant)
        diagnose_warning(&loader->found, member, "%s does not use this key, so it is ignored",
                         table->fields[0].choices->names[__builtin_ctz(variant)]);
    field_leave(&loader->found, mark);
    return known;
}

static bool is_empty_value(const char *written, size_t length)
{
    return !length || (length == 3 && memcmp(written, "{},", 3) == 0);
}

static void read_given(loader *loader, record *record, size_t number)
{
    const field *field = &record->table->fields[number];
    const node *value = record->given[number];
    buffer *out = loader->out;
    size_t mark = value == record->source ? loader->found.field.length
                                          : field_enter(&loader->found, value->key);
    size_t before_key = out->length;
    json_key(out, field->key);
    size_t after_key = out->length;
    read_field(loader, field, value, record->target);
    size_t written = out->length - after_key;
    if (is_empty_value(out->data + after_key, written))
        out->length = before_key;
    if (!written && field->most)
        record->given[number] = NULL;
    field_leave(&loader->found, mark);
}

static void read_fields(loader *loader, record *record, uint32_t variant)
{
    const field_table *table = record->table;
    for (size_t i = 0; i < table->count && loader->draft; i++)
        apply_default(&table->fields[i], record->target);
    if (table->prepare)
        table->prepare(loader, record->target);
    for (size_t i = 0; i < table->count; i++) {
        const field *field = &table->fields[i];
        if (record->given[i])
            read_given(loader, record, i);
        if (field->required && !record->given[i] && applies(field, variant))
            record_error(loader, record, field->key, "this is required, but missing");
        if (field->then)
            field->then(loader, record);
    }
}

/* Turns {"name":"Agi"}, which starts at `start`, into "Agi". */
static void shorten(buffer *out, size_t start, const char *key)
{
    size_t opening = strlen(key) + strlen("{\"\":"), closing = strlen("},");
    size_t length = out->length - start - opening - closing;
    memmove(out->data + start, out->data + start + opening, length);
    out->length = start + length;
    buffer_add_char(out, ',');
}

static bool gives_only_first(const record *record)
{
    for (size_t i = 1; i < record->table->count; i++)
        if (record->given[i])
            return false;
    return true;
}

void read_record(loader *loader, const field_table *table, const node *source, void *target)
{
    assert(table->count <= TABLE_MAX_FIELDS);
    record record = {.table = table, .source = source, .target = target};
    uint32_t variant = find_variant(loader, table, source);
    buffer others = {0};
    if (table->is_switch) {
        static const field enabled = {BOOLEAN};
        *(bool *)target = true;
        if (source->type != NODE_OBJECT) {
            read_value(loader, &enabled, source, target);
            return;
        }
    }
    if (source->type == NODE_OBJECT) {
        for (const node *member = source->first; member; member = member->next)
            if (!match_member(loader, &record, variant, member))
                buffer_add(&others, &member, sizeof(const node *));
    } else if (table->shorthand) {
        record.given[0] = source;
    } else {
        diagnose_error(&loader->found, source, "expected an object in { }, not %s",
                       excerpt_of_value(source).text);
        return;
    }

    buffer *out = loader->out;
    size_t start = out->length;
    json_object(out, NULL);
    read_fields(loader, &record, variant);
    size_t fields_end = out->length;
    read_other_keys(loader, table, &others);
    bool is_plain = fields_end > start + 1 && out->length == fields_end;
    json_end_object(out);
    if (table->written_short && is_plain && gives_only_first(&record))
        shorten(out, start, table->fields[0].key);
    buffer_free(&others);
    if (table->finish && (variant || !table->has_variants))
        table->finish(loader, &record);
}

const node *record_given(const record *record, const char *key)
{
    for (size_t i = 0; i < record->table->count; i++)
        if (record->given[i] && strcmp(record->table->fields[i].key, key) == 0)
            return record->given[i];
    return NULL;
}

static void diagnose_field(loader *loader, const record *record, const char *key, bool is_error,
                           const char *message)
{
    const node *given = record_given(record, key);
    size_t mark = field_enter(&loader->found, key);
    (is_error ? diagnose_error : diagnose_warning)(&loader->found, given ? given : record->source,
                                                   "%s", message);
    field_leave(&loader->found, mark);
}

void record_error(loader *loader, const record *record, const char *key, const char *message)
{
    diagnose_field(loader, record, key, true, message);
}

void record_warning(loader *loader, const record *record, const char *key, const char *message)
{
    diagnose_field(loader, record, key, false, message);
}
