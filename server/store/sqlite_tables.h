/* Moving the journal into SQLite's tables. */
#ifndef ONCEMORE_STORE_SQLITE_TABLES_H
#define ONCEMORE_STORE_SQLITE_TABLES_H

#include "server/store/sqlite_file.h"

/* One transaction. After a failure the journal still holds everything. */
bool sqlite_fold(sqlite_file *file, journal *pending);

#endif
