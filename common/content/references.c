/* From a name or an id to an index. */
#include <stdlib.h>

#include "common/content/file_names.h"
#include "common/content/loader.h"
#include "common/content/numbers.h"
#include "common/text/utf8.h"

const char *name_key(arena *arena, pack_kind kind, const char *name)
{
    return kind == PACK_SCRIPTS ? path_key(arena, name) : name;
}

const char *id_key(loader *loader, const node *value)
{
    decimal number;
    if (value->type != NODE_NUMBER && value->type != NODE_STRING)
        return NULL;
    if (!decimal_parse(value->text, &number))
        return value->text;
    if (!number.exact || !decimal_is_whole(number))
        return NULL;
    /* Keys lose their hyphens as names do, so a minus needs another sign. */
    char digits[1 + INT_TEXT_BYTES] = "\n";
    char *end = format_int(digits + (number.thousandths < 0), llabs(number.thousandths / MILLI));
    return arena_copy(&loader->scratch, digits, (size_t)(end - digits));
}

const char *entry_name(const loader *loader, pack_kind kind, size_t index)
{
    if (!loader->is_finished)
        return live_entry(&loader->shelves[kind], index)->name;
    /* Every kind's struct starts with its name. */
    const char *row = loader->storage->tables[kind] + index * pack_kinds[kind].table->size;
    return *(const char *const *)row;
}

static pack_index find_by_name(const loader *loader, pack_kind kind, const char *name)
{
    return pack_find(&loader->storage->pack, kind, name);
}

/* An id means what it meant in the layer that uses it. So a mod may replace an entry under another
 * id, or under none, and the references of earlier layers follow. */
static pack_index find_by_id(const loader *loader, pack_kind kind, const char *id)
{
    const shelf *shelf = &loader->shelves[kind];
    pack_index index = PACK_NONE;
    for (uint32_t number = id ? name_map_get(&shelf->ids, id) : 0; number;) {
        const entry *holder = entry_at(&shelf->entries, number - 1);
        index = holder->index;
        if (holder->origin.layer <= loader->found.origin.layer)
            break;
        number = holder->same_id;
    }
    return index;
}

static void report_dangling(loader *loader, pack_kind kind, const node *value)
{
    suggestion search = suggestion_begin(value->text, &loader->suggestion_budget);
    uint32_t count = value->type == NODE_STRING ? loader->storage->pack.counts[kind] : 0;
    for (uint32_t i = 0; i < count; i++)
        if (!suggestion_offer(&search, entry_name(loader, kind, i)))
            break;
    hint hint = suggestion_end(&search);
    if (kind == PACK_SCRIPTS && !*hint.text &&
        (strstr(value->text, ".lua") || strstr(value->text, "scripts/")))
        hint = (struct hint){"; name it without scripts/ and .lua"};
    diagnose_error(&loader->found, value, "there is no %s %s%s%s", pack_kinds[kind].table->noun,
                   value->type == NODE_NUMBER ? "with id " : "", excerpt_of_value(value).text,
                   hint.text);
}

pack_index resolve_reference(loader *loader, pack_kind kind, const node *value)
{
    if (value->type != NODE_STRING && value->type != NODE_NUMBER) {
        diagnose_error(&loader->found, value, "expected a name or an id, not %s",
                       excerpt_of_value(value).text);
        return PACK_NONE;
    }
    pack_index index =
        value->type == NODE_STRING ? find_by_name(loader, kind, value->text) : PACK_NONE;
    if (index == PACK_NONE)
        index = find_by_id(loader, kind, id_key(loader, value));
    /* One syntax error is enough: what its file would have defined is not reported as missing. */
    if (index == PACK_NONE && !name_map_get(&loader->shelves[kind].unreadable, value->text))
        report_dangling(loader, kind, value);
    return index;
}

pack_index pack_find(const pack *pack, pack_kind kind, const char *name)
{
    arena room = {0};
    uint32_t place = name_map_get(&pack->storage->names[kind], name_key(&room, kind, name));
    arena_free(&room);
    return place ? (pack_index)(place - 1) : PACK_NONE;
}

uint32_t pack_find_tag(const pack *pack, const char *name)
{
    return name_map_get(&pack->storage->tags, name);
}

uint32_t pack_find_status(const pack *pack, const char *name)
{
    return name_map_get(&pack->storage->held_names, name);
}

creature_stat pack_find_stat(const pack *pack, const char *name)
{
    for (creature_stat stat = 0; stat < pack->rules.stat_count; stat++)
        if (name_equals(pack->rules.stats[stat].name, name))
            return stat;
    return STAT_NONE;
}
