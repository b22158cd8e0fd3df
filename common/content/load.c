#include "common/content/load.h"

#include <sodium.h>
#include <stdlib.h>

#include "common/content/loader.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"

/* A bundle wraps its entries, and their lone values, in a few more levels than their files did. */
enum { BUNDLE_EXTRA_NESTING = 8 };

static loader begin_load(void)
{
    pack_storage *storage = alloc_zeroed(1, sizeof *storage);
    storage->pack.storage = storage;
    return (loader){.storage = storage,
                    .format = 1,
                    .suggestion_budget = SUGGESTION_BUDGET,
                    .limits = {PACK_MAX_NESTING, PACK_MAX_VALUES}};
}

static void read_entry(loader *loader, pack_kind kind, const entry *entry, entry_draft *draft)
{
    memset(draft, 0, sizeof *draft);
    loader->draft = draft;
    loader->kind = kind;
    loader->is_replaced = !entry->is_live;
    enter_entry(loader, entry);
    read_record(loader, pack_kinds[kind].table, entry->source, draft);
    loader->draft = NULL;
}

/* Gives the kind's table, and writes its list to `json`. */
static void *read_kind(loader *loader, pack_kind kind, buffer *json)
{
    size_t size = pack_kinds[kind].table->size, count = loader->storage->pack.counts[kind];
    char *table = arena_alloc(&loader->storage->arena, count * size);
    check_ids(loader, kind);
    loader->out = json;
    json_list(json, pack_kinds[kind].folder);
    for (size_t i = 0; i < count; i++) {
        entry_draft draft;
        read_entry(loader, kind, live_entry(&loader->shelves[kind], i), &draft);
        memcpy(table + i * size, &draft, size);
        if (kind == PACK_ITEMS)
            loader->weapon_types[i] = draft.attack_types;
    }
    json_end_list(json);
    loader->storage->tables[kind] = table;
    return table;
}

static void read_tables(loader *loader, buffer *lists)
{
    pack_storage *storage = loader->storage;
    pack *pack = &storage->pack;
    loader->weapon_types =
        arena_alloc(&loader->scratch, pack->counts[PACK_ITEMS] * sizeof(attack_types));
    /* Items come before the creatures that wear them, and encounters before journeys. */
    pack->items = loader->items = read_kind(loader, PACK_ITEMS, &lists[PACK_ITEMS]);
    pack->creatures = read_kind(loader, PACK_CREATURES, &lists[PACK_CREATURES]);
    pack->properties = read_kind(loader, PACK_PROPERTIES, &lists[PACK_PROPERTIES]);
    pack->spells = read_kind(loader, PACK_SPELLS, &lists[PACK_SPELLS]);
    pack->ailments = read_kind(loader, PACK_AILMENTS, &lists[PACK_AILMENTS]);
    pack->encounters = read_kind(loader, PACK_ENCOUNTERS, &lists[PACK_ENCOUNTERS]);
    pack->journeys = read_kind(loader, PACK_JOURNEYS, &lists[PACK_JOURNEYS]);
    pack->scripts = read_kind(loader, PACK_SCRIPTS, &lists[PACK_SCRIPTS]);
    settle_unplaced_items(loader);
    pack->attack_count = (uint32_t)(storage->attacks.length / sizeof(attack_def));
    pack->effect_count = (uint32_t)(storage->effects.length / sizeof(effect_def));
}

/* Entries that were replaced, or have no usable name, are not kept but may hold more mistakes. */
static void check_unused_entries(loader *loader)
{
    pack_storage *storage = loader->storage;
    size_t attack_bytes = storage->attacks.length, effect_bytes = storage->effects.length;
    for (pack_kind kind = 0; kind < PACK_KIND_COUNT; kind++) {
        const buffer *entries = &loader->shelves[kind].entries;
        for (size_t i = 0; i < entry_count(entries); i++) {
            entry_draft draft;
            if (!entry_at(entries, i)->is_live)
                read_entry(loader, kind, entry_at(entries, i), &draft);
            loader->out->length = 0;
            storage->attacks.length = attack_bytes;
            storage->effects.length = effect_bytes;
        }
    }
}

static void list_heroes(pack *pack)
{
    uint32_t count = pack->counts[PACK_CREATURES];
    pack_index *heroes = arena_alloc(&pack->storage->arena, count * sizeof *heroes);
    for (uint32_t i = 0; i < count; i++)
        if (pack->creatures[i].playable)
            heroes[pack->heroes.count++] = (pack_index)i;
    pack->heroes.entries = heroes;
}

static int by_size(const void *left, const void *right)
{
    return *(const int32_t *)left - *(const int32_t *)right;
}

static void list_powerlevels(pack *pack)
{
    uint32_t count = pack->counts[PACK_ENCOUNTERS];
    int32_t *levels = arena_alloc(&pack->storage->arena, count * sizeof *levels);
    for (uint32_t i = 0; i < count; i++)
        levels[i] = pack->encounters[i].powerlevel;
    qsort(levels, count, sizeof *levels, by_size);
    for (uint32_t i = 0; i < count; i++)
        if (!i || levels[i] != levels[pack->powerlevel_count - 1])
            levels[pack->powerlevel_count++] = levels[i];
    pack->powerlevels = levels;
}

/* Stored replays name a pack by its hash, so a kind from journeys on is left out while empty. */
static void add_lists(buffer *document, const pack *pack, const buffer *lists, bool with_scripts)
{
    for (pack_kind kind = 0; kind < PACK_KIND_COUNT; kind++)
        if ((pack->counts[kind] || kind < PACK_JOURNEYS) && (with_scripts || kind != PACK_SCRIPTS))
            buffer_add(document, lists[kind].data, lists[kind].length);
    json_end_document(document);
}

/* A `stored` bundle stays as it is, however this release would have written it. */
static void publish(pack_storage *storage, const buffer *lists, span stored)
{
    pack *pack = &storage->pack;
    pack->attacks = (const attack_def *)buffer_text(&storage->attacks);
    pack->effects = (const effect_def *)buffer_text(&storage->effects);
    list_heroes(pack);
    list_powerlevels(pack);

    json_object(&storage->catalog, NULL);
    write_looks(&storage->catalog, &pack->looks);
    write_catalog_rules(&storage->catalog, pack);
    add_lists(&storage->catalog, pack, lists, false);
    pack->catalog = buffer_text(&storage->catalog);
    pack->catalog_length = storage->catalog.length;

    if (stored.data) {
        storage->bundle.length = 0;
        buffer_add(&storage->bundle, stored.data, stored.length);
    } else {
        add_lists(&storage->bundle, pack, lists, true);
    }
    pack->bundle = buffer_text(&storage->bundle);
    pack->bundle_length = storage->bundle.length;
    crypto_generichash(pack->hash, sizeof pack->hash, (const uint8_t *)pack->bundle,
                       pack->bundle_length, NULL, 0);
}

void free_loader(loader *loader)
{
    for (shelf *shelf = loader->shelves; shelf < loader->shelves + PACK_KIND_COUNT; shelf++) {
        buffer_free(&shelf->entries);
        buffer_free(&shelf->live);
        name_map_free(&shelf->ids);
        name_map_free(&shelf->unreadable);
    }

    buffer_free(&loader->settings);
    buffer_free(&loader->locales);
    buffer_free(&loader->rules_json);
    buffer_free(&loader->mentions);
    name_map_free(&loader->defined_names);
    buffer_free(&loader->converted);
    buffer_free(&loader->text);
    buffer_free(&loader->key);
    arena_free(&loader->scratch);
}

static pack *finish_load(loader *loader, pack_report *report, void *context)
{
    buffer discarded = {0}, lists[PACK_KIND_COUNT] = {0};
    index_art(loader->storage);
    if (!loader->gave_up) {
        read_rules(loader);
        read_tables(loader, lists);
        finish_rules(loader);
        check_mentions(loader);
        loader->out = &discarded;
        check_unused_entries(loader);
        read_settings(loader);
    }
    loader->out = NULL;
    buffer_free(&discarded);
    if (!loader->found.errors)
        publish(loader->storage, lists, loader->stored);
    if (!loader->gave_up)
        read_locales(loader);
    pack *result = &loader->storage->pack;
    if (loader->found.errors) {
        pack_free(result);
        result = NULL;
    } else {
        publish_looks(loader->storage);
    }
    for (int kind = 0; kind < PACK_KIND_COUNT; kind++)
        buffer_free(&lists[kind]);
    diagnostics_deliver(&loader->found, report, context);
    free_loader(loader);
    return result;
}

pack *load_layers(const char *const *folders, size_t count, span builtin, pack_report *report,
                  void *context)
{
    loader loader = begin_load();
    loader.builtin = builtin;
    add_program_locales(&loader);
    if (!count)
        read_layer(&loader, "builtin");
    for (size_t i = 0; i < count && !loader.gave_up; i++)
        read_layer(&loader, folders[i]);
    return finish_load(&loader, report, context);
}

pack *pack_load(const char *const *folders, size_t count, pack_report *report, void *context)
{
    return load_layers(folders, count, (span){0}, report, context);
}

/* Takes the lists of entries out of the bundle, which leaves a pack.json. */
static void split_bundle(loader *loader, node *bundle)
{
    add_settings(loader, bundle);
    for (node **link = &bundle->first; *link && !loader->gave_up;) {
        pack_kind kind = 0;
        while (kind < PACK_KIND_COUNT && strcmp((*link)->key, pack_kinds[kind].folder) != 0)
            kind++;
        if (kind == PACK_KIND_COUNT) {
            link = &(*link)->next;
        } else {
            add_entries(loader, kind, *link);
            *link = (*link)->next;
        }
    }
}

void read_bundle(loader *loader, span text)
{
    loader->found.origin.file = "stored pack";
    node *bundle = parse_whole_file(loader, text);
    if (bundle && node_member(bundle, "format"))
        split_bundle(loader, bundle);
    else if (!loader->found.errors)
        diagnose_error(&loader->found, bundle, "this is not a bundle: it has no format");
}

pack *pack_load_bundle(const char *text, size_t length, pack_report *report, void *context)
{
    loader loader = begin_load();
    loader.limits = (tree_limits){PACK_MAX_NESTING + BUNDLE_EXTRA_NESTING, SIZE_MAX};
    loader.stored = (span){text, length};
    read_bundle(&loader, loader.stored);
    return finish_load(&loader, report, context);
}

void pack_free(pack *pack)
{
    if (!pack)
        return;
    if (pack->free_hook)
        pack->free_hook(pack->hook);
    pack_storage *storage = pack->storage;
    for (int kind = 0; kind < PACK_KIND_COUNT; kind++)
        name_map_free(&storage->names[kind]);
    name_map_free(&storage->tags);
    name_map_free(&storage->held_names);
    free_languages(storage);
    buffer_free(&storage->art);
    buffer_free(&storage->attacks);
    buffer_free(&storage->effects);
    buffer_free(&storage->bundle);
    buffer_free(&storage->catalog);
    arena_free(&storage->arena);
    free(storage);
}
