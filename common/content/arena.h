/* Many small allocations that are freed together. A zeroed arena is an empty one. */
#ifndef ONCEMORE_CONTENT_ARENA_H
#define ONCEMORE_CONTENT_ARENA_H

#include <stddef.h>

typedef struct arena {
    struct arena_block *blocks;
    char *next;
    size_t left;
} arena;

/* Zeroed, and never NULL. */
void *arena_alloc(arena *arena, size_t size);

/* A copy with a NUL after it. */
char *arena_copy(arena *arena, const void *bytes, size_t length);
char *arena_text(arena *arena, const char *text);

void arena_free(arena *arena);

#endif
