/* Gathers the entries of every layer, and gives each name its index. */
#include <strings.h>

#include "common/content/encoding.h"
#include "common/content/loader.h"
#include "common/content/numbers.h"

void enter_entry(loader *loader, const entry *entry)
{
    loader->found.origin = entry->origin;
    loader->found.entry = entry->name;
}

/* Gives what could be read, and says in `complete` whether that is all. */
static node *parse_file(loader *loader, span text, bool *complete)
{
    tree parsed = tree_read(text, &loader->scratch, &loader->limits);
    *complete = !parsed.problem;
    if (parsed.problem) {
        diagnose_error(&loader->found, &parsed.problem_at, "%s", parsed.problem);
        loader->gave_up |= !loader->limits.values_left;
    } else if (!parsed.root && text.length && memchr(text.data, '/', text.length)) {
        diagnose_warning(&loader->found, NULL, "the file holds only comments");
    } else if (!parsed.root) {
        diagnose_error(&loader->found, &(node){.line = 1, .column = 1}, "the file is empty");
    }
    return parsed.root && parsed.root->type != NODE_NULL ? parsed.root : NULL;
}

node *parse_whole_file(loader *loader, span bytes)
{
    bool complete;
    node *root = parse_file(loader, encoding_to_utf8(bytes, &loader->converted), &complete);
    return complete ? root : NULL;
}

static void report_twin(loader *loader, const entry *later, const char *key, const entry *earlier)
{
    enter_entry(loader, later);
    size_t mark = field_enter(&loader->found, key);
    diagnose_error(&loader->found, node_member(later->source, key),
                   "duplicate %s: \"%s\" has it too, at %s:%d", key, excerpt_of(earlier->name).text,
                   earlier->origin.file, earlier->source->line);
    field_leave(&loader->found, mark);
    loader->found.entry = NULL;
}

/* A new name goes last; one from an earlier layer is replaced in its place. */
static void give_index(loader *loader, pack_kind kind, entry *added, uint32_t number)
{
    pack_storage *storage = loader->storage;
    shelf *shelf = &loader->shelves[kind];
    uint32_t *place = name_map_put(&storage->names[kind], &storage->arena,
                                   name_key(&loader->scratch, kind, added->name));
    if (*place) {
        entry *earlier = live_entry(shelf, *place - 1);
        if (earlier->origin.layer == added->origin.layer) {
            report_twin(loader, added, "name", earlier);
            return;
        }
        earlier->is_live = false;
        ((uint32_t *)shelf->live.data)[*place - 1] = number;
    } else {
        buffer_add(&shelf->live, &number, sizeof number);
        *place = ++storage->pack.counts[kind];
    }
    added->index = (pack_index)(*place - 1);
    added->is_live = true;
}

static void index_id(loader *loader, shelf *shelf, entry *added, uint32_t number)
{
    uint32_t *last = name_map_put(&shelf->ids, &loader->scratch, added->id);
    const entry *earlier = *last ? entry_at(&shelf->entries, *last - 1) : NULL;
    if (earlier && earlier->origin.layer == added->origin.layer) {
        report_twin(loader, added, "id", earlier);
        return;
    }
    added->same_id = *last;
    *last = number + 1;
}

static void add_entry(loader *loader, pack_kind kind, const node *source)
{
    shelf *shelf = &loader->shelves[kind];
    const node *name = node_member(source, "name"), *id = node_member(source, "id");
    entry added = {.source = source, .origin = loader->found.origin, .index = PACK_NONE};
    uint32_t number = (uint32_t)entry_count(&shelf->entries);
    if (name && name->type == NODE_STRING && *fold_key(loader, name->text)) {
        /* A name that is too long is refused later. Uncut, each reference would copy all of it. */
        added.name = arena_text(&loader->scratch, excerpt_of(trim_name(loader, name->text)).text);
        give_index(loader, kind, &added, number);
    }
    added.id = id && added.is_live ? id_key(loader, id) : NULL;
    if (added.id)
        index_id(loader, shelf, &added, number);
    buffer_add(&shelf->entries, &added, sizeof added);

    shelf->in_layer++;
    if (shelf->in_layer > PACK_MAX_ENTRIES ||
        loader->storage->pack.counts[kind] > PACK_MAX_ENTRIES) {
        diagnose_error(&loader->found, source, "there are too many %s; the limit is %d",
                       pack_kinds[kind].folder, PACK_MAX_ENTRIES);
        loader->gave_up = true;
    }
}

void add_entries(loader *loader, pack_kind kind, const node *one_or_list)
{
    if (one_or_list->type != NODE_LIST) {
        add_entry(loader, kind, one_or_list);
        return;
    }
    for (const node *item = one_or_list->first; item && !loader->gave_up; item = item->next)
        if (item->type != NODE_NULL)
            add_entry(loader, kind, item);
}

/* Finds what follows each "name" and "id" without parsing, in a file that cannot be parsed. */
static void note_unreadable_names(loader *loader, shelf *shelf, span text)
{
    const char *at = arena_copy(&loader->scratch, text.data, text.length);
    while ((at = strchr(at, '"'))) {
        at++;
        if (strncasecmp(at, "name\"", 5) != 0 && strncasecmp(at, "id\"", 3) != 0)
            continue;
        at = strchr(at, '"') + 1;
        at += strspn(at, " \t\r\n:");
        bool quoted = *at == '"';
        at += quoted;
        size_t length = strcspn(at, quoted ? "\"\r\n" : "\",} \r\n");
        if (shelf->unreadable.count < 10 * PACK_MAX_ENTRIES)
            name_map_intern(&shelf->unreadable, &loader->scratch,
                            arena_copy(&loader->scratch, at, length));
        at += length;
    }
}

void add_entry_file(loader *loader, pack_kind kind, span bytes)
{
    span text = encoding_to_utf8(bytes, &loader->converted);
    bool complete;
    const node *root = parse_file(loader, text, &complete);
    if (!complete)
        note_unreadable_names(loader, &loader->shelves[kind], text);
    if (root && (complete || root->type == NODE_LIST))
        add_entries(loader, kind, root);
}

void add_settings(loader *loader, const node *object)
{
    const node *format = node_member(object, "format");
    decimal number;
    if (!format || !format->text || !decimal_parse(format->text, &number))
        number.thousandths = MILLI;
    if (format && number.thousandths > PACK_FORMAT * MILLI) {
        size_t mark = field_enter(&loader->found, "format");
        diagnose_error(&loader->found, format,
                       "format %s needs a newer Oncemore; this version reads format %d",
                       excerpt_of(format->text).text, PACK_FORMAT);
        field_leave(&loader->found, mark);
        loader->gave_up = true;
    } else if (number.thousandths / MILLI > loader->format) {
        loader->format = (int32_t)(number.thousandths / MILLI);
    }
    entry added = {.source = object, .origin = loader->found.origin};
    buffer_add(&loader->settings, &added, sizeof added);
}

/* Ids may repeat from layer to layer, as long as only one of their entries stays. */
void check_ids(loader *loader, pack_kind kind)
{
    const buffer *entries = &loader->shelves[kind].entries;
    for (size_t i = 0; i < entry_count(entries); i++) {
        const entry *later = entry_at(entries, i), *earlier = later;
        while (later->is_live && earlier->same_id) {
            earlier = entry_at(entries, earlier->same_id - 1);
            if (earlier->is_live) {
                report_twin(loader, later, "id", earlier);
                break;
            }
        }
    }
}
