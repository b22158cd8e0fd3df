/* Copying a SQLite store out while it is served, and back in while it is not. */
#ifndef ONCEMORE_STORE_BACKUP_H
#define ONCEMORE_STORE_BACKUP_H

#include <stdbool.h>

#include "common/text/buffer.h"

#define REPLACED_STORE_SUFFIX ".before-restore"

/* On a failure, `problem` has one line and neither file has changed. */

/* An earlier backup of that name is replaced, but no other kind of file. */
bool store_back_up(const char *store_path, const char *backup_path, buffer *problem);

/* The store keeps its owner. What it held, if anything, stays beside it under the suffix above. */
bool store_restore(const char *store_path, const char *backup_path, bool *kept_old,
                   buffer *problem);

#endif
