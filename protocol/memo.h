/* Much of a dump is the same in every round and every room: a spell's label, a creature's stats.
 * Such a run of JSON values is written once, and copied from then on. */
#ifndef ONCEMORE_PROTOCOL_MEMO_H
#define ONCEMORE_PROTOCOL_MEMO_H

#include "common/text/json_outline.h"

enum { MEMO_MAX_BYTES = 1 << 20 }; /* past this it starts afresh */

/* Zero it before its first use. */
typedef struct memo {
    struct memo_entry *entries;
    size_t bytes;
    buffer scratch;
    json_outline outline;
} memo;

/* It is given nothing but its source, so its text cannot go stale while the source is the same. */
typedef void memo_writer(buffer *out, const void *source);

/* Declares a source with its padding zeroed, which an initialiser need not do. */
#define MEMO_SOURCE(type, name)                                                                    \
    type name;                                                                                     \
    memset(&(name), 0, sizeof(name))

/* Adds the one or more values that `write` makes of these `size` bytes. Whatever they point at must
 * stay as it is until memo_clear. `memo` may be NULL. */
void memo_write(memo *memo, buffer *out, memo_writer *write, const void *source, size_t size);

/* Also frees all that it holds. */
void memo_clear(memo *memo);

#endif
