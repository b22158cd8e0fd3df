/* The one block that holds a whole Lua state. Nothing in it is freed or collected: a call starts
 * from a copy of the state's bytes, so it can see nothing that another call did. */
#ifndef ONCEMORE_SCRIPT_HEAP_H
#define ONCEMORE_SCRIPT_HEAP_H

#include "common/text/buffer.h"

/* No Lua object lies in the first bytes, so their addresses can serve as light userdata. */
enum { HEAP_RESERVED_BYTES = 64 };

typedef struct heap {
    char *start;
    size_t size, used, limit;
} heap;

heap heap_open(size_t size);
void heap_close(heap *heap);

/* As realloc, but NULL beyond `limit`. */
void *heap_resize(heap *heap, void *block, size_t old_size, size_t new_size);

/* An image holds addresses, so it fits only the heap that it came from. */
void heap_save(const heap *heap, buffer *image);
void heap_restore(heap *heap, const buffer *image);

#endif
