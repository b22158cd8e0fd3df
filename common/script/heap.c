#include "common/script/heap.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

static char *map(char *at, size_t size)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED_NOREPLACE : 0);
    char *mapped = mmap(at, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return mapped == MAP_FAILED ? NULL : mapped;
}

/* Lua hashes an object by the low 32 bits of its address, and hashes decide when a table grows and
 * what `#` says of one with holes. So every heap starts where those bits are 0. */
heap heap_open(size_t size)
{
    const uint64_t step = (uint64_t)UINT32_MAX + 1;
    char *anywhere = map(NULL, size), *start = NULL;
    if (anywhere) {
        munmap(anywhere, size);
        for (char *at = anywhere - (uintptr_t)anywhere % step; !start && (uintptr_t)at > step;
             at -= step)
            start = map(at, size);
    }
    if (!start) {
        perror("oncemore: no memory for scripts");
        abort();
    }
    return (heap){start, size, HEAP_RESERVED_BYTES, size};
}

void heap_close(heap *heap)
{
    munmap(heap->start, heap->size);
}

static size_t rounded(size_t size)
{
    return (size + sizeof(double) - 1) & ~(sizeof(double) - 1);
}

void *heap_resize(heap *heap, void *block, size_t old_size, size_t new_size)
{
    if (new_size > heap->size)
        return NULL;
    char *end = heap->start + heap->used;
    bool is_last = block && (char *)block + rounded(old_size) == end;
    if (!is_last && new_size <= old_size)
        return new_size ? block : NULL;
    char *placed = is_last ? block : end;
    size_t used = (size_t)(placed - heap->start) + rounded(new_size);
    if (used > heap->limit)
        return NULL;
    heap->used = used;
    if (block && !is_last)
        memcpy(placed, block, old_size);
    return new_size ? placed : NULL;
}

void heap_save(const heap *heap, buffer *image)
{
    buffer_free(image);
    buffer_add(image, heap->start, heap->used);
}

void heap_restore(heap *heap, const buffer *image)
{
    memcpy(heap->start, image->data, image->length);
    heap->used = image->length;
}
