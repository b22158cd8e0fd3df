#include "server/net/files.h"

#include <stdlib.h>
#include <uthash.h>

#include "common/text/alloc.h"
#include "server/net/spans.h"

typedef struct cached_file {
    const embedded_file *file;
    document document;
    UT_hash_handle hh;
} cached_file;

const embedded_file *file_find(const embedded_file *table, span path)
{
    for (; table->path; table++)
        if (span_is(path, table->path))
            return table;
    return NULL;
}

static const char *type_of(span path)
{
    if (span_take_suffix(&path, ".js"))
        return "text/javascript; charset=utf-8";
    if (span_take_suffix(&path, ".css"))
        return "text/css; charset=utf-8";
    if (span_take_suffix(&path, ".json"))
        return "application/json";
    return span_take_suffix(&path, ".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

const document *file_cache_get(file_cache *cache, const embedded_file *file)
{
    cached_file *cached;
    HASH_FIND_PTR(cache->by_file, &file, cached);
    if (!cached) {
        cached = alloc_zeroed(1, sizeof *cached);
        cached->file = file;
        cached->document =
            document_prepare(type_of(span_of(file->path)), (span){file->data, file->length});
        HASH_ADD_PTR(cache->by_file, file, cached);
    }
    return &cached->document;
}

void file_cache_free(file_cache *cache)
{
    cached_file *each = cache->by_file;
    HASH_CLEAR(hh, cache->by_file);
    for (cached_file *next; each; each = next) {
        next = each->hh.next;
        document_free(&each->document);
        free(each);
    }
}
