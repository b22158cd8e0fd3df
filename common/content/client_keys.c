/* Keys that no table has: those for clients pass through, sorted and without nulls, so that the
 * way a file was saved does not change the pack's hash. */
#include <stdlib.h>

#include "common/content/loader.h"
#include "common/content/numbers.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"

static const char *const client_words[] = {"tooltip", "sprite", "portrait",
                                           "icon",    "extra",  "$schema"};
static const char backdrop_key[] = "backdropsprite";

typedef struct sorted_member {
    const char *order;
    const node *member;
} sorted_member;

static int by_order(const void *left_item, const void *right_item)
{
    const sorted_member *left = left_item, *right = right_item;
    int order = strcmp(left->order, right->order);
    if (!order)
        order = left->member->line - right->member->line;
    return order ? order : left->member->column - right->member->column;
}

static void sort_members(loader *loader, sorted_member *members, size_t count)
{
    qsort(members, count, sizeof *members, by_order);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(members[i - 1].order, members[i].order) != 0)
            continue;
        size_t mark = field_enter(&loader->found, members[i].member->key);
        diagnose_error(&loader->found, members[i].member, "duplicate key: it is also on line %d",
                       members[i - 1].member->line);
        field_leave(&loader->found, mark);
    }
}

static void write_value(loader *loader, const node *value);

static void write_member(loader *loader, const char *key, const node *member)
{
    size_t mark = field_enter(&loader->found, member->key);
    json_string(loader->out, NULL, key);
    loader->out->data[loader->out->length - 1] = ':';
    write_value(loader, member);
    field_leave(&loader->found, mark);
}

static void write_object(loader *loader, const node *object)
{
    size_t count = 0;
    for (const node *member = object->first; member; member = member->next)
        count++;
    sorted_member *members = arena_alloc(&loader->scratch, count * sizeof *members), *at = members;
    for (const node *member = object->first; member; member = member->next)
        *at++ = (sorted_member){member->key, member};
    sort_members(loader, members, count);
    json_object(loader->out, NULL);
    for (size_t i = 0; i < count; i++)
        write_member(loader, members[i].order, members[i].member);
    json_end_object(loader->out);
}

static void write_value(loader *loader, const node *value)
{
    buffer *out = loader->out;
    decimal number;
    if (value->type == NODE_OBJECT) {
        write_object(loader, value);
    } else if (value->type == NODE_LIST) {
        json_list(out, NULL);
        for (const node *item = value->first; item; item = item->next)
            write_value(loader, item);
        json_end_list(out);
    } else if (value->type == NODE_STRING) {
        json_string(out, NULL, value->text);
    } else if (value->type == NODE_NUMBER && decimal_parse(value->text, &number) && number.exact) {
        json_milli(out, NULL, number.thousandths);
    } else if (value->type != NODE_NULL) {
        json_raw(out, NULL, value->text, strlen(value->text));
    }
}

/* How the catalog spells this key, or NULL if it is not for clients. */
static const char *client_key(const sorted_member *other)
{
    for (size_t i = 0; i < COUNT_OF(client_words); i++)
        if (strcmp(other->order, client_words[i]) == 0)
            return client_words[i];
    size_t length = strlen(other->order), ending = strlen("sprite");
    bool is_sprite = length > ending && strcmp(other->order + length - ending, "sprite") == 0;
    return is_sprite ? other->member->key : NULL;
}

static void warn_of_unknown(loader *loader, const field_table *table, const node *member)
{
    suggestion search = suggestion_begin(member->key, &loader->suggestion_budget);
    for (size_t i = 0; i < table->count; i++)
        suggestion_offer(&search, table->fields[i].key);
    for (size_t i = 0; i < COUNT_OF(client_words); i++)
        suggestion_offer(&search, client_words[i]);
    size_t mark = field_enter(&loader->found, member->key);
    diagnose_warning(&loader->found, member, "unknown key, ignored%s",
                     suggestion_end(&search).text);
    field_leave(&loader->found, mark);
}

static bool names_picture(const field_table *table, const char *key)
{
    if (strcmp(key, "sprite") == 0 || strcmp(key, "portrait") == 0)
        return table == &creature_table;
    return strcmp(key, "icon") == 0 || (table == &encounter_table && !strcmp(key, backdrop_key));
}

static void write_picture(loader *loader, const char *key, const node *member)
{
    node shown = *member;
    /* A plain word names one of the browser's drawings. */
    if (member->type == NODE_STRING && strpbrk(member->text, "./\\")) {
        size_t mark = field_enter(&loader->found, member->key);
        const char *path = check_picture(loader, member, false);
        field_leave(&loader->found, mark);
        shown.text = path ? path : member->text;
    }
    write_member(loader, key, &shown);
}

void read_other_keys(loader *loader, const field_table *table, buffer *members)
{
    const node *const *nodes = (const node *const *)members->data;
    size_t count = members->length / sizeof(const node *);
    if (!count)
        return;
    sorted_member *others = arena_alloc(&loader->scratch, count * sizeof *others);
    for (size_t i = 0; i < count; i++)
        others[i] = (sorted_member){arena_text(&loader->scratch, fold_key(loader, nodes[i]->key)),
                                    nodes[i]};
    sort_members(loader, others, count);
    for (size_t i = 0; i < count; i++) {
        const char *key = client_key(&others[i]);
        if (names_picture(table, others[i].order))
            write_picture(loader, others[i].order, others[i].member);
        else if (key)
            write_member(loader, key, others[i].member);
        else
            warn_of_unknown(loader, table, others[i].member);
    }
}
