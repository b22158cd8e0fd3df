#include "common/content/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/text/alloc.h"

enum { BLOCK_BYTES = 32 * 1024 };

typedef struct arena_block {
    struct arena_block *next;
    int64_t bytes[];
} arena_block;

static char *add_block(arena *arena, size_t size)
{
    arena_block *block = alloc_zeroed(1, sizeof *block + size);
    block->next = arena->blocks;
    arena->blocks = block;
    return (char *)block->bytes;
}

void *arena_alloc(arena *arena, size_t size)
{
    size = (size + sizeof(int64_t) - 1) & ~(sizeof(int64_t) - 1);
    if (size > BLOCK_BYTES / 4)
        return add_block(arena, size);
    if (size >= arena->left) {
        arena->next = add_block(arena, BLOCK_BYTES);
        arena->left = BLOCK_BYTES;
    }
    void *start = arena->next;
    arena->next += size;
    arena->left -= size;
    return start;
}

char *arena_copy(arena *arena, const void *bytes, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, bytes, length);
    return copy;
}

char *arena_text(arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

void arena_free(arena *arena)
{
    while (arena->blocks) {
        arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    arena->left = 0;
}
