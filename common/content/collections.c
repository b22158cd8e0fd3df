/* The shapes of a field: one value, a map, or the several kinds of list. An empty list or map
 * counts as absent. */
#include "common/content/loader.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"

void apply_default(const field *field, char *target)
{
    char *slot = target + field->offset;
    if (field->type == VALUE_DESCRIPTION && field->size)
        *(const char **)slot = "";
    if (!field->fallback || (field->shape != SHAPE_ONE && field->shape != SHAPE_MAP))
        return;
    int64_t number = (int64_t)field->fallback * (field->type == VALUE_DECIMAL ? MILLI : 1);
    size_t count = field->shape == SHAPE_MAP ? field->choices->count : 1;
    for (size_t i = 0; i < count; i++)
        store_number(slot + i * field->size, field->size, number);
}

static void match_map_key(loader *loader, const choices *keys, const node *member,
                          const node **given)
{
    size_t mark = field_enter(&loader->found, member->key);
    int choice = find_choice(loader, keys, member->key);
    if (choice < 0)
        diagnose_warning(&loader->found, member, "unknown key, ignored%s",
                         suggest_choice(loader, keys, member->key).text);
    else if (given[choice])
        diagnose_error(&loader->found, member, "duplicate key: %s is also on line %d",
                       keys->names[choice], given[choice]->line);
    else
        given[choice] = member;
    field_leave(&loader->found, mark);
}

static void read_map(loader *loader, const field *field, const node *value, char *slots)
{
    const choices *keys = choices_in(loader, field->choices);
    if (value->type != NODE_OBJECT) {
        diagnose_error(&loader->found, value, "expected an object like {\"%s\": …}, not %s",
                       keys->names[0], excerpt_of_value(value).text);
        return;
    }
    const node *given[MAX_CHOICES] = {0};
    for (const node *member = value->first; member; member = member->next)
        match_map_key(loader, keys, member, given);
    json_object(loader->out, NULL);
    for (size_t i = 0; i < keys->count; i++) {
        if (!given[i])
            continue;
        size_t mark = field_enter(&loader->found, given[i]->key);
        json_key(loader->out, keys->names[i]);
        read_value(loader, field, given[i], slots + i * field->size);
        field_leave(&loader->found, mark);
    }
    json_end_object(loader->out);
}

static const node *first_item(const node *value)
{
    return value->type == NODE_LIST ? value->first : value;
}

static const node *next_item(const node *value, const node *item)
{
    return value->type == NODE_LIST ? item->next : NULL;
}

static size_t count_items(loader *loader, const field *field, const node *value)
{
    size_t count = 0;
    for (const node *item = first_item(value); item; item = next_item(value, item))
        count += item->type != NODE_NULL || field->shape == SHAPE_PLACES;
    if (count <= field->most)
        return count;
    diagnose_error(&loader->found, value, "this lists %zu; the limit is %d", count, field->most);
    return field->most;
}

/* Reads `count` items into slots of `field->size` bytes each. */
static void read_items(loader *loader, const field *field, const node *value, char *slots,
                       size_t count)
{
    json_list(loader->out, NULL);
    size_t place = 0, filled = 0;
    for (const node *item = first_item(value); item && filled < count;
         item = next_item(value, item), place++) {
        if (item->type == NODE_NULL) {
            filled += field->shape == SHAPE_PLACES;
            continue;
        }
        size_t mark =
            item == value ? loader->found.field.length : field_enter_item(&loader->found, place);
        read_value(loader, field, item, slots + filled++ * field->size);
        field_leave(&loader->found, mark);
    }
    json_end_list(loader->out);
}

static void read_set(loader *loader, const field *set, const node *value, void *slot, size_t count)
{
    field each = *set;
    each.size = sizeof(uint8_t);
    char *chosen = arena_alloc(&loader->scratch, count);
    read_items(loader, &each, value, chosen, count);
    int64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= INT64_C(1) << chosen[i];
    store_number(slot, set->size, bits);
}

static void read_run(loader *loader, const field *field, const node *value, index_range *range,
                     size_t count)
{
    pack_storage *storage = loader->storage;
    buffer *pool = field->table == &attack_table ? &storage->attacks : &storage->effects;
    *range = (index_range){(uint32_t)(pool->length / field->size), (uint32_t)count};
    char *slots = memset(buffer_reserve(pool, count * field->size), 0, count * field->size);
    pool->length += count * field->size;
    read_items(loader, field, value, slots, count);
}

static bool means_every_ailment(const loader *loader, const node *item)
{
    return item->type == NODE_STRING && name_equals(item->text, "ALL") &&
           !name_map_get(&loader->storage->names[PACK_AILMENTS], "ALL");
}

static void read_ailments(loader *loader, const field *field, const node *value, ailment_set *set,
                          size_t count)
{
    for (const node *item = first_item(value); item; item = next_item(value, item))
        set->all |= count == 1 && means_every_ailment(loader, item);
    if (set->all) {
        json_string(loader->out, NULL, "ALL");
        return;
    }
    pack_index *listed = arena_alloc(&loader->storage->arena, count * sizeof *listed);
    read_items(loader, field, value, (char *)listed, count);
    set->listed.entries = listed;
    set->listed.count = (uint16_t)count;
}

/* A filter of one word is natural to write, as `"ward": "ALL"` is. */
static bool takes_lone_value(const field *field)
{
    return field->shape == SHAPE_SET || field->shape == SHAPE_AILMENTS;
}

static void read_list(loader *loader, const field *field, const node *value, char *target)
{
    if (value->type != NODE_LIST && !takes_lone_value(field)) {
        diagnose_error(&loader->found, value, "expected a list in [ ], not %s",
                       excerpt_of_value(value).text);
        /* It still counts as given, so that it is not also reported as missing. */
        json_raw(loader->out, NULL, "[]", 2);
        return;
    }
    size_t count = count_items(loader, field, value);
    if (!count)
        return;
    void *slot = target + field->offset;
    if (field->shape == SHAPE_SET) {
        read_set(loader, field, value, slot, count);
    } else if (field->shape == SHAPE_RUN) {
        read_run(loader, field, value, slot, count);
    } else if (field->shape == SHAPE_AILMENTS) {
        read_ailments(loader, field, value, slot, count);
    } else {
        if (field->shape == SHAPE_LIST) {
            char *items = arena_alloc(&loader->storage->arena, count * field->size);
            memcpy(slot, &items, sizeof items);
            slot = items;
        }
        read_items(loader, field, value, slot, count);
        if (field->count_offset)
            store_number(target + field->count_offset, sizeof(uint16_t), (int64_t)count);
    }
}

void read_field(loader *loader, const field *field, const node *value, char *target)
{
    if (field->shape == SHAPE_ONE)
        read_value(loader, field, value, target + field->offset);
    else if (field->shape == SHAPE_MAP)
        read_map(loader, field, value, target + field->offset);
    else
        read_list(loader, field, value, target);
}
