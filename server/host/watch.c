#include "server/host/watch.h"

#include <fts.h>
#include <sodium.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/text/alloc.h"

enum { POLL_MS = 150, MAX_DEPTH = 16, MAX_FILES = 50000 };

typedef struct fingerprint {
    unsigned char bytes[crypto_generichash_BYTES_MIN];
} fingerprint;

struct watcher {
    uv_timer_t timer;
    uv_work_t work;
    char **folders; /* ends with NULL */
    void (*changed)(void *context);
    void *context;
    fingerprint loaded, previous, latest;
    bool stopping;
};

/* A store, a log or an editor's own files may lie among a pack's, and must not cause a reload. */
static bool is_pack_file(const FTSENT *file)
{
    static const char *const endings[] = {".json", ".lua", ".png", ".jpg", ".jpeg", ".webp"};
    if (file->fts_level <= 1)
        return !file->fts_level || strcasecmp(file->fts_name, "pack.json") == 0;
    const char *ending = strrchr(file->fts_name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
        if (strcasecmp(ending, endings[i]) == 0)
            return true;
    return false;
}

static void add_file(crypto_generichash_state *hash, const FTSENT *file)
{
    const struct stat *status = file->fts_statp;
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    crypto_generichash_update(hash, (const unsigned char *)file->fts_path, file->fts_pathlen);
    crypto_generichash_update(hash, (const unsigned char *)facts, sizeof facts);
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void scan(uv_work_t *work)
{
    watcher *watcher = work->data;
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, sizeof watcher->latest);
    FTS *tree = fts_open(watcher->folders, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    FTSENT *file;
    for (int seen = 0; tree && seen < MAX_FILES && (file = fts_read(tree)); seen++) {
        bool is_foreign = file->fts_level &&
                          (file->fts_name[0] == '.' || strcmp(file->fts_name, "node_modules") == 0);
        if (is_foreign || file->fts_level > MAX_DEPTH)
            fts_set(tree, file, FTS_SKIP);
        else if (file->fts_info == FTS_F && is_pack_file(file))
            add_file(&hash, file);
    }
    if (tree)
        fts_close(tree);
    crypto_generichash_final(&hash, watcher->latest.bytes, sizeof watcher->latest);
}

static bool are_same(const fingerprint *left, const fingerprint *right)
{
    return memcmp(left->bytes, right->bytes, sizeof left->bytes) == 0;
}

static void free_watcher(uv_handle_t *timer)
{
    watcher *watcher = timer->data;
    free(watcher->folders);
    free(watcher);
}

static void start_scan(uv_timer_t *timer);

static void take_scan(uv_work_t *work, int status)
{
    (void)status;
    watcher *watcher = work->data;
    if (watcher->stopping) {
        uv_close((uv_handle_t *)&watcher->timer, free_watcher);
        return;
    }
    uv_timer_start(&watcher->timer, start_scan, POLL_MS, 0);
    bool stood_still = are_same(&watcher->latest, &watcher->previous);
    watcher->previous = watcher->latest;
    if (stood_still && !are_same(&watcher->latest, &watcher->loaded)) {
        watcher->loaded = watcher->latest;
        watcher->changed(watcher->context);
    }
}

static void start_scan(uv_timer_t *timer)
{
    watcher *watcher = timer->data;
    uv_queue_work(timer->loop, &watcher->work, scan, take_scan);
}

watcher *watcher_start(uv_loop_t *loop, const char *const *folders, size_t count,
                       void (*changed)(void *context), void *context)
{
    watcher *watcher = alloc_zeroed(1, sizeof *watcher);
    watcher->folders = alloc_zeroed(count + 1, sizeof *watcher->folders);
    for (size_t i = 0; i < count; i++)
        watcher->folders[i] = (char *)folders[i];
    watcher->changed = changed;
    watcher->context = context;
    uv_timer_init(loop, &watcher->timer);
    watcher->timer.data = watcher->work.data = watcher;
    scan(&watcher->work);
    watcher->loaded = watcher->previous = watcher->latest;
    uv_timer_start(&watcher->timer, start_scan, POLL_MS, 0);
    return watcher;
}

void watcher_stop(watcher *watcher)
{
    if (!watcher)
        return;
    watcher->stopping = true;
    if (uv_is_active((uv_handle_t *)&watcher->timer)) /* else a scan is under way */
        uv_close((uv_handle_t *)&watcher->timer, free_watcher);
}
