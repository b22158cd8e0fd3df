/* Allocation that ends the program when memory runs out, so that callers need no failure path. */
#ifndef ONCEMORE_TEXT_ALLOC_H
#define ONCEMORE_TEXT_ALLOC_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *alloc_zeroed(size_t count, size_t size);
void *alloc_resize(void *block, size_t size);

/* Zeroed, for a large block that is mostly left so: a page takes no memory until it is written. */
void *alloc_pages(size_t size);
void free_pages(void *block, size_t size);

/* A copy with a NUL after it. */
char *alloc_copy(const void *bytes, size_t length);

#endif
