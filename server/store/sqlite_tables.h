/* Moving the journal into SQLite's tables, and removing what has expired or has no space. */
#ifndef ONCEMORE_STORE_SQLITE_TABLES_H
#define ONCEMORE_STORE_SQLITE_TABLES_H

#include "server/store/sqlite_file.h"
#include "server/store/store.h"

/* One transaction. After a failure the journal still holds everything. */
bool sqlite_fold(sqlite_file *file, journal *pending);

typedef enum sweep_result { SWEEP_FAILED, SWEEP_MORE, SWEEP_DONE } sweep_result;

/* Removes one slice of what has expired, and of the oldest replays if space is short. */
sweep_result sqlite_sweep(sqlite_file *file, const journal *pending, const store_options *options);

/* In use, and so without the pages that are free for later rows. */
int64_t sqlite_used_bytes(sqlite_file *file);

/* Whether the store is past its cap, or has nearly all the space that the disk can give it. */
bool sqlite_is_short_of_space(sqlite_file *file, const store_options *options);

#endif
