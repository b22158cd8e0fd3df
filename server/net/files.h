/* The files that are compiled into the program. Each is prepared when it is first asked for. */
#ifndef ONCEMORE_NET_FILES_H
#define ONCEMORE_NET_FILES_H

#include "common/text/embedded.h"
#include "server/net/document.h"

extern const embedded_file web_files[], library_files[], schema_files[];

typedef struct file_cache {
    struct cached_file *by_file;
} file_cache;

/* NULL if the table has none at this path. */
const embedded_file *file_find(const embedded_file *table, span path);

const document *file_cache_get(file_cache *cache, const embedded_file *file);
void file_cache_free(file_cache *cache);

#endif
