#include "server/host/documents.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

#include "common/content/language.h"
#include "common/content/load.h"
#include "common/text/alloc.h"
#include "protocol/replay/log.h"
#include "server/host/page.h"
#include "server/log/log.h"

enum {
    KEPT_BYTES = 32 << 20,
    KEPT_PACKS = 4,
    REPLAY_KEPT_MS = 10000, /* the store may drop it at any time */
    FOUND = 200,
    NOT_FOUND = 404,
    UNAVAILABLE = 503,
};

static const char json_type[] = "application/json";

typedef struct entry {
    documents *all;
    char *key;
    UT_hash_handle hh;
    struct entry *prev, *next; /* among those that are ready, or that wait for the store */

    document_kind kind;
    const char *type;
    buffer body;
    document document;
    bool is_ready;
    uint64_t ready_at_ms;

    buffer askers; /* of exchange pointers */
    store_job log, bundle;
    uv_work_t work;
} entry;

struct documents {
    uv_loop_t *loop;
    store *store;
    bool stopping;
    unsigned reloads;
    const pack *current;
    uv_mutex_t current_lock; /* held to change it, and by the thread that words a replay from it */

    entry *by_key;
    entry *ready; /* the least recently used first */
    size_t ready_bytes;

    /* The first is being served. One at a time bounds the memory that long replays can take, and
     * lets its thread have the packs to itself. */
    entry *from_store;
    pack *packs[KEPT_PACKS];
    int next_pack;
};

documents *documents_open(uv_loop_t *loop, store *store, const pack *current)
{
    documents *all = alloc_zeroed(1, sizeof *all);
    all->loop = loop;
    all->store = store;
    all->current = current;
    uv_mutex_init(&all->current_lock);
    return all;
}

static size_t size_of(const entry *entry)
{
    return sizeof *entry + entry->body.capacity + entry->document.gzipped.capacity;
}

static void forget(entry *entry)
{
    documents *all = entry->all;
    if (entry->is_ready) {
        DL_DELETE(all->ready, entry);
        all->ready_bytes -= size_of(entry);
    }
    HASH_DEL(all->by_key, entry); // NOLINT(clang-analyzer-*): misreads uthash
    buffer_free(&entry->body);
    document_free(&entry->document);
    free(entry->key);
    free(entry);
}

static void keep(entry *entry)
{
    documents *all = entry->all;
    while (all->ready && all->ready_bytes + size_of(entry) > KEPT_BYTES)
        forget(all->ready); // NOLINT(clang-analyzer-unix.Malloc): misreads utlist
    entry->is_ready = true;
    entry->ready_at_ms = uv_now(all->loop);
    all->ready_bytes += size_of(entry);
    DL_APPEND(all->ready, entry);
}

static void answer(entry *entry, int status)
{
    exchange **askers = (exchange **)(void *)entry->askers.data;
    for (size_t i = 0; i < entry->askers.length / sizeof(exchange *); i++)
        net_answer_document(askers[i], status, &entry->document);
    buffer_free(&entry->askers);
    buffer_free(&entry->log.found);
    buffer_free(&entry->bundle.found);
    if (status == FOUND && (entry->kind != DOCUMENT_REPLAY || size_of(entry) <= KEPT_BYTES / 2))
        keep(entry);
    else
        forget(entry);
}

/* From the store. */

static void fetch_first(documents *all);

static void end_fetch(entry *entry, int status)
{
    documents *all = entry->all;
    DL_DELETE(all->from_store, entry);
    answer(entry, status);
    fetch_first(all);
}

static const pack *kept_pack(const entry *entry)
{
    for (int i = 0; i < KEPT_PACKS; i++) {
        const pack *kept = entry->all->packs[i];
        if (kept && memcmp(kept->hash, entry->bundle.packs[0].hash, PACK_HASH_BYTES) == 0)
            return kept;
    }
    return NULL;
}

static const pack *parse_pack(entry *entry)
{
    documents *all = entry->all;
    pack **place = &all->packs[all->next_pack];
    all->next_pack = (all->next_pack + 1) % KEPT_PACKS;
    pack_free(*place);
    return *place =
               pack_load_bundle(entry->bundle.found.data, entry->bundle.found.length, NULL, NULL);
}

/* Only the current pack has translations. */
static bool write_replay(entry *entry, const pack *played)
{
    documents *all = entry->all;
    uv_mutex_lock(&all->current_lock);
    bool written = replay_log_to_translated_json(buffer_span(&entry->log.found), played,
                                                 all->current ? all->current : played,
                                                 entry->log.replay_id, &entry->body);
    uv_mutex_unlock(&all->current_lock);
    return written;
}

static bool write_body(entry *entry)
{
    const pack *pack = kept_pack(entry);
    if (!pack && !(pack = parse_pack(entry)))
        return false;
    if (entry->kind == DOCUMENT_REPLAY)
        return write_replay(entry, pack);
    if (entry->kind == DOCUMENT_CATALOG)
        buffer_add(&entry->body, pack->catalog, pack->catalog_length);
    else
        buffer_add(&entry->body, pack->bundle, pack->bundle_length);
    return true;
}

static void render(uv_work_t *work)
{
    entry *entry = work->data;
    if (write_body(entry))
        entry->document = document_prepare(json_type, buffer_span(&entry->body));
}

static void take_rendered(uv_work_t *work, int status)
{
    (void)status;
    entry *entry = work->data;
    if (!entry->document.type)
        LOG(LOG_ERROR, entry->kind == DOCUMENT_REPLAY ? "replay_unreadable" : "pack_unreadable",
            "replay", entry->log.replay_id);
    end_fetch(entry, entry->document.type ? FOUND : UNAVAILABLE);
}

static void take_bundle(store_job *job)
{
    entry *entry = job->owner;
    if (job->status == STORE_OK)
        uv_queue_work(entry->all->loop, &entry->work, render, take_rendered);
    else
        end_fetch(entry, job->status == STORE_NOT_FOUND && entry->kind != DOCUMENT_REPLAY
                             ? NOT_FOUND
                             : UNAVAILABLE);
}

static void fetch_pack(entry *entry)
{
    if (kept_pack(entry))
        uv_queue_work(entry->all->loop, &entry->work, render, take_rendered);
    else
        store_submit(entry->all->store, &entry->bundle);
}

static void take_log(store_job *job)
{
    entry *entry = job->owner;
    if (job->status == STORE_OK &&
        replay_log_pack_hash(buffer_span(&job->found), entry->bundle.packs[0].hash))
        fetch_pack(entry);
    else
        end_fetch(entry, job->status == STORE_NOT_FOUND ? NOT_FOUND : UNAVAILABLE);
}

static void fetch_first(documents *all)
{
    while (all->from_store && all->stopping) {
        entry *first = all->from_store;
        DL_DELETE(all->from_store, first);
        answer(first, UNAVAILABLE);
    }
    if (all->from_store && all->from_store->kind == DOCUMENT_REPLAY)
        store_submit(all->store, &all->from_store->log);
    else if (all->from_store)
        fetch_pack(all->from_store);
}

static void fetch(entry *entry, const char *name)
{
    size_t length = strlen(name);
    entry->log = (store_job){.kind = STORE_READ_REPLAY, .done = take_log, .owner = entry};
    entry->bundle = (store_job){.kind = STORE_READ_PACK, .done = take_bundle, .owner = entry};
    if (length !=
        (entry->kind == DOCUMENT_REPLAY ? STORE_REPLAY_ID_SIZE - 1 : 2 * PACK_HASH_BYTES)) {
        answer(entry, NOT_FOUND);
        return;
    }
    if (entry->kind == DOCUMENT_REPLAY)
        memcpy(entry->log.replay_id, name, length);
    else
        sodium_hex2bin(entry->bundle.packs[0].hash, PACK_HASH_BYTES, name, length, NULL, NULL,
                       NULL);
    DL_APPEND(entry->all->from_store, entry);
    if (entry->all->from_store == entry)
        fetch_first(entry->all);
}

/* From the current pack, which a reload may free, so the work is done on a copy. */

static void prepare(uv_work_t *work)
{
    entry *entry = work->data;
    entry->document = document_prepare(entry->type, buffer_span(&entry->body));
}

static void take_prepared(uv_work_t *work, int status)
{
    (void)status;
    answer(work->data, FOUND);
}

static void copy(entry *entry, const char *type, span body)
{
    entry->type = type;
    entry->body = (buffer){.data = alloc_copy(body.data, body.length),
                           .length = body.length,
                           .capacity = body.length + 1};
    uv_queue_work(entry->all->loop, &entry->work, prepare, take_prepared);
}

static void make(entry *entry, const pack *current, const char *name, bool is_current)
{
    document_kind kind = entry->kind;
    const art_file *art = kind == DOCUMENT_ART ? pack_find_art(current, name) : NULL;
    buffer page = {0};
    if (art) {
        copy(entry, art->media_type, (span){art->data, art->length});
    } else if (kind == DOCUMENT_LOCALE && pack_has_language(current, name)) {
        copy(entry, json_type, language_json(pack_language(current, name)));
    } else if (kind == DOCUMENT_ART || kind == DOCUMENT_LOCALE) {
        answer(entry, NOT_FOUND);
    } else if (kind == DOCUMENT_PAGE) {
        write_page(&page, current);
        copy(entry, "text/html; charset=utf-8", buffer_span(&page));
    } else if (kind == DOCUMENT_REPLAY || !is_current) {
        fetch(entry, name);
    } else if (kind == DOCUMENT_CATALOG) {
        copy(entry, json_type, (span){current->catalog, current->catalog_length});
    } else {
        copy(entry, json_type, (span){current->bundle, current->bundle_length});
    }
    buffer_free(&page);
}

static entry *find_entry(documents *all, const char *key)
{
    entry *found;
    HASH_FIND_STR(all->by_key, key, found);
    if (!found || !found->is_ready || found->kind != DOCUMENT_REPLAY ||
        uv_now(all->loop) - found->ready_at_ms < REPLAY_KEPT_MS)
        return found;
    forget(found);
    return NULL;
}

void documents_find(documents *all, document_kind kind, const char *name, exchange *exchange)
{
    const pack *current = all->current;
    char hash[2 * PACK_HASH_BYTES + 1];
    sodium_bin2hex(hash, sizeof hash, current->hash, PACK_HASH_BYTES);
    if (kind == DOCUMENT_CATALOG && !*name)
        name = hash;
    if (kind == DOCUMENT_LOCALE && pack_has_language(current, name))
        name = language_name(pack_language(current, name)); /* one copy for pt, pt-BR and pt-PT */
    buffer key = {0};
    buffer_add_format(&key, "%d %u %s", kind, all->reloads, name);
    entry *found = find_entry(all, buffer_text(&key));
    if (found && found->is_ready) {
        DL_DELETE(all->ready, found);
        DL_APPEND(all->ready, found);
        net_answer_document(exchange, FOUND, &found->document);
    } else if (found) {
        buffer_add(&found->askers, (const void *)&exchange, sizeof(struct exchange *));
    } else {
        entry *added = alloc_zeroed(1, sizeof *added);
        *added = (entry){.all = all, .key = alloc_copy(key.data, key.length), .kind = kind};
        added->work.data = added;
        HASH_ADD_KEYPTR(hh, all->by_key, added->key, key.length, added);
        buffer_add(&added->askers, (const void *)&exchange, sizeof(struct exchange *));
        make(added, current, name, strcmp(name, hash) == 0);
    }
    buffer_free(&key);
}

void documents_use_pack(documents *all, const pack *current)
{
    uv_mutex_lock(&all->current_lock);
    all->current = current;
    uv_mutex_unlock(&all->current_lock);
    all->reloads++; /* for those that are still being made */
    while (all->ready)
        forget(all->ready); // NOLINT(clang-analyzer-unix.Malloc): misreads utlist
}

void documents_stop(documents *all)
{
    all->stopping = true;
    documents_use_pack(all, NULL);
}

void documents_free(documents *all)
{
    documents_use_pack(all, NULL);
    uv_mutex_destroy(&all->current_lock);
    for (int i = 0; i < KEPT_PACKS; i++)
        pack_free(all->packs[i]);
    free(all);
}
