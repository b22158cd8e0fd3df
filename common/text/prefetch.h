/* A busy server's rooms do not fit the processor's cache, and one miss takes as long as hundreds of
 * instructions. Misses that are asked for ahead of need overlap with each other and with work. */
#ifndef ONCEMORE_TEXT_PREFETCH_H
#define ONCEMORE_TEXT_PREFETCH_H

#include "common/text/buffer.h"

enum { CACHE_LINE_BYTES = 64 };

/* Only a hint: any address will do, NULL too. Inlined, or GCC drops the call as having no effect.
 */
ALWAYS_INLINE void prefetch(const void *start, size_t size)
{
    for (size_t at = 0; at < size; at += CACHE_LINE_BYTES)
        __builtin_prefetch((const void *)((uintptr_t)start + at), 0, 2); // NOLINT(*-int-to-ptr)
}

#endif
