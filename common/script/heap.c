#include "common/script/heap.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

heap heap_open(size_t size)
{
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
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
