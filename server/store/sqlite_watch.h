/* Noticing that a store's files were deleted, replaced or overwritten. SQLite itself would go on
 * writing to files that no later start can find. */
#ifndef ONCEMORE_STORE_SQLITE_WATCH_H
#define ONCEMORE_STORE_SQLITE_WATCH_H

#include "server/store/sqlite_file.h"

/* Call after the server's own writes. */
void sqlite_note_files(sqlite_file *file);

/* What has happened to them since, or NULL. */
const char *sqlite_find_tampering(const sqlite_file *file);

/* Then what the log holds belongs to another file, and must not be moved into this one. */
bool sqlite_was_overwritten(const sqlite_file *file);

#endif
