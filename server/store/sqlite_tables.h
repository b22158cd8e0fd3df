/* Moving the journal into SQLite's tables, and removing what has expired from them. */
#ifndef ONCEMORE_STORE_SQLITE_TABLES_H
#define ONCEMORE_STORE_SQLITE_TABLES_H

#include "server/store/sqlite_file.h"
#include "server/store/store.h"

/* One transaction. After a failure the journal still holds everything. */
bool sqlite_fold(sqlite_file *file, journal *pending);

typedef enum sweep_result { SWEEP_FAILED, SWEEP_MORE, SWEEP_DONE } sweep_result;

/* Removes one slice. The journal must be empty, or a pack that only it names would go too. */
sweep_result sqlite_sweep(sqlite_file *file, const journal *pending, const store_options *options);

#endif
