/* Copying a SQLite store out while it is served, and back in while it is not. */
#ifndef ONCEMORE_STORE_BACKUP_H
#define ONCEMORE_STORE_BACKUP_H

#include <stdbool.h>

#include "common/text/buffer.h"

/* Neither destroys the only copy of anything: a file that is in the way gets a new name, which
 * `kept` then holds. On a failure, `problem` has one line and neither file has changed. */

/* Only an earlier backup of the same store is simply replaced. */
bool store_back_up(const char *store_path, const char *backup_path, buffer *kept, buffer *problem);

/* The store keeps its owner. */
bool store_restore(const char *store_path, const char *backup_path, buffer *kept, buffer *problem);

#endif
